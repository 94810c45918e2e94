"""Estimates of the power at each frequency, over the whole of a signal."""

from typing import Literal, SupportsIndex, TypeAlias

import numpy as np

from .._array.creation import empty
from .._array.views import broadcast_shapes, moveaxis
from .._binding.arguments import axis_index
from .._elementwise.arithmetic import from_parts
from .._engine.array import Array, as_array, as_arrays
from .._engine.operands import ArrayLike
from .._sort.quantiles import median
from .segments import (
    Detrend,
    Length,
    Scaling,
    Segments,
    WindowLike,
    complex_type,
    in_samples,
    real_type,
    segment_window,
    squared_magnitude,
    zero_padded,
)

Average: TypeAlias = Literal["mean", "median"]


def _lined_up(signals: list[Array], axis: SupportsIndex) -> list[Array]:
    """The signals in one precision, and along their last axes, which zeros bring to one length."""
    signals = [moveaxis(x, axis, -1) for x in signals]
    broadcast_shapes(*(x.shape[:-1] for x in signals))
    types = {False: real_type(*signals), True: complex_type(*signals)}
    samples = max(x.shape[-1] for x in signals)
    return [zero_padded(x, 0, samples - x.shape[-1]).astype(types[x.dtype.kind == "c"], copy=False) for x in signals]


def _nothing(signals: list[Array], axis: SupportsIndex) -> tuple[Array, Array]:
    lines = [moveaxis(x, axis, -1) for x in signals]
    shape = (*broadcast_shapes(*(x.shape[:-1] for x in lines)), min(x.shape[-1] for x in lines))
    first, second = (moveaxis(empty(shape, device=lines[0].device), -1, axis) for _ in range(2))
    return first, second


def _averaged(power: Array, average: str) -> Array:
    """Over the segments."""
    if average == "mean":
        return power.mean(-2)
    if power.dtype.kind == "c":
        return from_parts(_averaged(power.real, average), _averaged(power.imag, average))
    # The power of noise is distributed exponentially, and the median of such values is this share of their mean.
    terms = np.arange(1, (power.shape[-2] - 1) // 2 * 2 + 2)
    return median(power, -2) / float(np.sum((-1.0) ** (terms + 1) / terms))


def _segment_spectra(
    signals: list[Array],
    fs: float,
    window: WindowLike,
    lengths: tuple[Length, Length, Length],
    detrend: Detrend,
    is_onesided: bool,
    scaling: str,
    axis: SupportsIndex,
) -> tuple[Segments, list[Array]]:
    nperseg, noverlap, nfft = lengths
    signals = _lined_up(signals, axis)
    is_onesided = is_onesided and all(x.dtype.kind != "c" for x in signals)
    segments = Segments.checked(segment_window(window, nperseg, signals[0].shape[-1]), noverlap, nfft, is_onesided)
    return segments, [segments.spectra(x, detrend, scaling, fs) for x in signals]


def csd(
    x: ArrayLike,
    y: ArrayLike,
    fs: float = 1.0,
    window: WindowLike = "hann_periodic",
    nperseg: Length = None,
    noverlap: Length = None,
    nfft: Length = None,
    detrend: Detrend = "constant",
    return_onesided: bool = True,
    scaling: Scaling = "density",
    axis: SupportsIndex = -1,
    average: Average = "mean",
) -> tuple[Array, Array]:
    """The frequencies, and the cross spectral density: as `welch`, of conj(X) Y. The shorter signal is padded."""
    signals = [as_array(x)] if x is y else list(as_arrays(x, y))
    if average not in ("mean", "median"):
        raise ValueError(f"average {average!r} is not 'mean' or 'median'")
    if any(each.size == 0 for each in signals):
        return _nothing(signals, axis)
    lengths = nperseg, noverlap, nfft
    segments, spectra = _segment_spectra(signals, fs, window, lengths, detrend, return_onesided, scaling, axis)
    power = squared_magnitude(spectra[0]) if x is y else spectra[0].conj() * spectra[1]
    density = segments.with_mirror_power(_averaged(power, average))
    return segments.frequencies(fs, density.device), moveaxis(density, -1, axis)


def welch(
    x: ArrayLike,
    fs: float = 1.0,
    window: WindowLike = "hann_periodic",
    nperseg: Length = None,
    noverlap: Length = None,
    nfft: Length = None,
    detrend: Detrend = "constant",
    return_onesided: bool = True,
    scaling: Scaling = "density",
    axis: SupportsIndex = -1,
    average: Average = "mean",
) -> tuple[Array, Array]:
    """The frequencies, and the power at each, averaged over segments: by default of 256 that overlap by half."""
    return csd(x, x, fs, window, nperseg, noverlap, nfft, detrend, return_onesided, scaling, axis, average)


def periodogram(
    x: ArrayLike,
    fs: float = 1.0,
    window: WindowLike | None = "boxcar",
    nfft: Length = None,
    detrend: Detrend = "constant",
    return_onesided: bool = True,
    scaling: Scaling = "density",
    axis: SupportsIndex = -1,
) -> tuple[Array, Array]:
    """As `welch`, with one segment: the whole signal, cut or padded with zeros to `nfft`."""
    x = as_array(x)
    length = x.shape[axis_index(axis, x.ndim)]
    if nfft is not None:
        length = min(length, in_samples(nfft, "nfft"))
    x = moveaxis(moveaxis(x, axis, -1)[..., :length], -1, axis)
    return welch(
        x, fs, "boxcar" if window is None else window, length, 0, nfft, detrend, return_onesided, scaling, axis
    )


def coherence(
    x: ArrayLike,
    y: ArrayLike,
    fs: float = 1.0,
    window: WindowLike = "hann_periodic",
    nperseg: Length = None,
    noverlap: Length = None,
    nfft: Length = None,
    detrend: Detrend = "constant",
    axis: SupportsIndex = -1,
) -> tuple[Array, Array]:
    """The frequencies, and at each the share of the power of `y` that is a linear function of `x`, from 0 to 1."""
    signals = list(as_arrays(x, y))
    if any(each.size == 0 for each in signals):
        return _nothing(signals, axis)
    lengths = nperseg, noverlap, nfft
    segments, (first, second) = _segment_spectra(signals, fs, window, lengths, detrend, True, "density", axis)
    cross = abs((first.conj() * second).mean(-2))
    # The shorter signal is padded for the cross power alone.
    counts = (max(each.shape[axis] - len(segments.window), 0) // segments.step + 1 for each in signals)
    powers = [squared_magnitude(each[..., :n, :]).mean(-2) for each, n in zip((first, second), counts, strict=True)]
    # Dividing first keeps the square of a power, which single precision may not hold, from being formed.
    share = (cross / powers[0]) * (cross / powers[1])
    return segments.frequencies(fs, share.device), moveaxis(share, -1, axis)
