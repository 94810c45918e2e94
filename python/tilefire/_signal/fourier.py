"""Signals that are made by changing a whole spectrum: the analytic signal, and resampling."""

from collections.abc import Callable
from typing import Any, Literal, SupportsIndex

import numpy as np

from .._array.creation import arange, zeros
from .._array.views import moveaxis
from .._binding.arguments import INT64_MAX, bounded
from .._elementwise.logic import where
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .._fft.frequencies import fftfreq
from .._fft.one_axis import fft, ifft, irfft, rfft
from .._io.transfer import asarray
from .segments import WindowLike, complex_type, with_mirror_images
from .windows import host_window


def hilbert(x: ArrayLike, N: SupportsIndex | None = None, axis: SupportsIndex = -1) -> Array:
    """The analytic signal, whose real part is `x`, cut or padded to `N`, and whose imaginary part is its transform."""
    x = moveaxis(as_array(x), axis, -1)
    if x.dtype.kind == "c":
        raise ValueError(f"hilbert: the signal is {x.dtype}, and must be real")
    length = bounded(x.shape[-1] if N is None else N, "hilbert: length", 1, INT64_MAX)
    # The negative frequencies are the zeros that the inverse pads with.
    spectrum = rfft(x, length)
    return moveaxis(ifft(with_mirror_images(spectrum, length), length), -1, axis)


def _response(window: Any, n: int, spectrum: Array) -> Array:
    """The factor for each of `n` frequencies, in the order of `fft` and the precision of the spectrum."""
    if callable(window):
        values = as_array(window(fftfreq(n, device=spectrum.device)), spectrum)
    elif getattr(window, "ndim", 0):
        values = as_array(window, spectrum)
    else:
        values = asarray(np.fft.fftshift(host_window(window, n, True)), spectrum.real.dtype, device=spectrum.device)
    if values.shape != (n,):
        raise ValueError(f"resample: the window has shape {values.shape}, and there are {n} frequencies")
    return values.astype(spectrum.dtype if values.dtype.kind == "c" else spectrum.real.dtype, copy=False)


def _resampled_real(x: Array, num: int, window: Any) -> Array:
    n = x.shape[-1]
    spectrum = whole = rfft(x, norm="forward")
    bins = arange(whole.shape[-1], device=x.device)
    if window is not None:
        response = _response(window, n, whole)
        spectrum = whole * ((response[: len(bins)] + response[-bins]) / 2)
    # At the Nyquist frequency of the shorter length, a wave and its mirror image become one, or one becomes the two.
    if num != n and min(num, n) % 2 == 0:
        spectrum = spectrum * where(bins == min(num, n) // 2, np.float32(2 if num < n else 0.5), np.float32(1))
    return irfft(spectrum, num, norm="forward")


def _resampled_spectrum(spectrum: Array, num: int, window: Any) -> Array:
    n = spectrum.shape[-1]
    if window is not None:
        spectrum = spectrum * _response(window, n, spectrum)
    shared = min(num, n)
    half, negatives = shared // 2, (shared - 1) // 2
    resized = zeros((*spectrum.shape[:-1], num), spectrum.dtype, device=spectrum.device)
    resized[..., : half + 1] = spectrum[..., : half + 1]
    resized[..., num - negatives :] = spectrum[..., n - negatives :]
    if shared % 2 == 0 and num < n:
        resized[..., half] = spectrum[..., half] + spectrum[..., -half]
    elif shared % 2 == 0 and num > n:
        resized[..., half] = resized[..., -half] = spectrum[..., half] / 2
    return ifft(resized, norm="forward")


def resample(
    x: ArrayLike,
    num: SupportsIndex,
    t: ArrayLike | None = None,
    axis: SupportsIndex = 0,
    window: WindowLike | Callable[[Array], ArrayLike] | None = None,
    domain: Literal["time", "freq"] = "time",
) -> Array | tuple[Array, Array]:
    """`num` samples of the periodic signal that has the spectrum of `x`, or with the "freq" domain, the spectrum `x`.

    `window` multiplies the spectrum: a window as for `get_window`, a vector in the order of `fft`, or a function of
    the frequencies. Given the evenly spaced times `t` of the old samples, it also returns those of the new.
    """
    if domain not in ("time", "freq"):
        raise ValueError(f"resample: domain {domain!r} is not 'time' or 'freq'")
    x, num = moveaxis(as_array(x, t), axis, -1), bounded(num, "resample: num", 1, INT64_MAX)
    n = bounded(x.shape[-1], "resample: the signal's length", 1, INT64_MAX)
    if domain == "freq":
        scaled = x / n
        samples = _resampled_spectrum(scaled.astype(complex_type(scaled), copy=False), num, window)
    elif x.dtype.kind == "c":
        samples = _resampled_spectrum(fft(x, norm="forward"), num, window)
    else:
        samples = _resampled_real(x, num, window)
    if t is None:
        return moveaxis(samples, -1, axis)
    t = as_array(t, x)
    return moveaxis(samples, -1, axis), t[0] + (t[1] - t[0]) * (n / num) * arange(num, device=x.device)
