"""Spectra that change with time: the short-time Fourier transform, its inverse, and the spectrogram."""

import warnings
from typing import Literal, SupportsIndex

from .._array.arranging import concat
from .._array.creation import arange, empty
from .._array.padding import pad
from .._array.views import broadcast_to, moveaxis
from .._binding.arguments import INT64_MAX, axis_index
from .._elementwise.functions import atan2
from .._elementwise.logic import where
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .._fft.one_axis import ifft, irfft
from .._fold.phases import unwrap_phases
from .._image.patches import wrap
from .._io.transfer import asarray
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
    window_gain,
    zero_padded,
)

# Where the squares of the windows add up to less than this, the signal is lost.
_LEAST_COVER = 1e-10


def _is_onesided(x: Array, wanted: bool) -> bool:
    if wanted and x.dtype.kind == "c":
        warnings.warn("the signal is complex, so its spectrum has both sides", stacklevel=3)
    return wanted and x.dtype.kind != "c"


def _density_as_psd(scaling: str) -> str:
    """These two functions have another name for a density than the rest do."""
    if scaling not in ("psd", "spectrum"):
        raise ValueError(f"scaling {scaling!r} is not 'spectrum' or 'psd'")
    return "density" if scaling == "psd" else scaling


def _nothing(x: Array) -> tuple[Array, Array, Array]:
    return empty(x.shape, device=x.device), empty(x.shape, device=x.device), empty(x.shape, device=x.device)


def _extended(x: Array, boundary: str, reach: int) -> Array:
    """`reach` more samples at each end, other than zeros."""
    if boundary == "odd":
        return concat([2 * x[..., :1] - x[..., reach:0:-1], x, 2 * x[..., -1:] - x[..., -2 : -reach - 2 : -1]], -1)
    return pad(x, [(0, 0)] * (x.ndim - 1) + [(reach, reach)], "reflect" if boundary == "even" else "edge")


def stft(
    x: ArrayLike,
    fs: float = 1.0,
    window: WindowLike = "hann_periodic",
    nperseg: Length = 256,
    noverlap: Length = None,
    nfft: Length = None,
    detrend: Detrend = False,
    return_onesided: bool = True,
    boundary: Literal["even", "odd", "constant", "zeros"] | None = "zeros",
    padded: bool = True,
    axis: SupportsIndex = -1,
    scaling: Literal["spectrum", "psd"] = "spectrum",
) -> tuple[Array, Array, Array]:
    """The frequencies, the times, and the spectrum of each segment. Frequency replaces `axis`, and time comes last.

    Segments overlap by half unless `noverlap` says otherwise. A `boundary` extends the signal so that the first is
    centred on its start, and `padded` adds zeros to fill the last.
    """
    x, kind = as_array(x), _density_as_psd(scaling)
    if boundary not in ("even", "odd", "constant", "zeros", None):
        raise ValueError(f"boundary {boundary!r} is not 'even', 'odd', 'constant', 'zeros' or None")
    if x.size == 0:
        return _nothing(x)
    axis = axis_index(axis, x.ndim)
    x = moveaxis(x, axis, -1)
    taper = segment_window(window, nperseg, x.shape[-1])
    segments = Segments.checked(taper, noverlap, nfft, _is_onesided(x, return_onesided))
    reach = len(taper) // 2 if boundary else 0
    filling = (len(taper) - x.shape[-1] - 2 * reach) % segments.step % len(taper) if padded else 0
    if boundary and boundary != "zeros":
        x, reach = _extended(x if x.dtype.kind == "c" else x.astype(real_type(x), copy=False), boundary, reach), 0
    spectra = segments.spectra(zero_padded(x, reach, reach + filling), detrend, kind, fs)
    times = segments.times(spectra, 0 if boundary else len(taper) / 2, fs)
    return segments.frequencies(fs, x.device), times, moveaxis(spectra, -1, axis)


def _overlap_added(frames: Array, step: int) -> Array:
    """(..., segments, length) -> (..., samples)"""
    count, length = frames.shape[-2:]
    return wrap(frames, (1, length + (count - 1) * step), (1, length), stride=(1, step))[..., 0, :]


def istft(
    Zxx: ArrayLike,
    fs: float = 1.0,
    window: WindowLike = "hann_periodic",
    nperseg: Length = None,
    noverlap: Length = None,
    nfft: Length = None,
    input_onesided: bool = True,
    boundary: bool = True,
    time_axis: SupportsIndex = -1,
    freq_axis: SupportsIndex = -2,
    scaling: Literal["spectrum", "psd"] = "spectrum",
) -> tuple[Array, Array]:
    """The times, and the signal whose `stft` is nearest to `Zxx`. It warns if the windows leave a sample uncovered."""
    spectra = as_array(Zxx)
    if spectra.ndim < 2:
        raise ValueError(f"istft: shape {spectra.shape} needs an axis of frequencies and one of times")
    time_axis, freq_axis = axis_index(time_axis, spectra.ndim), axis_index(freq_axis, spectra.ndim)
    spectra = moveaxis(spectra, (time_axis, freq_axis), (-2, -1)).astype(complex_type(spectra), copy=False)
    implied = 2 * (spectra.shape[-1] - 1) if input_onesided else spectra.shape[-1]
    length = in_samples(implied if nperseg is None else nperseg, "nperseg")
    if nfft is None:
        nfft = length if input_onesided and length == implied + 1 else implied
    segments = Segments.checked(segment_window(window, length, INT64_MAX), noverlap, nfft, input_onesided)
    gain = window_gain(segments.window, _density_as_psd(scaling), fs)

    taper = asarray(segments.window, real_type(spectra), device=spectra.device)
    frames = (irfft if input_onesided else ifft)(spectra, segments.nfft)[..., :length]
    sums = _overlap_added(frames * (taper * gain), segments.step)
    cover = _overlap_added(broadcast_to(taper * taper, frames.shape[-2:]), segments.step)
    if boundary:
        inner = slice(length // 2, len(cover) - length // 2)
        sums, cover = sums[..., inner], cover[inner]
    if (cover <= _LEAST_COVER).any():
        warnings.warn("the windows leave some samples uncovered (the NOLA condition), so those are lost", stacklevel=2)
    signal = sums / where(cover > _LEAST_COVER, cover, 1)
    times = arange(len(cover), device=cover.device) / float(fs)
    return times, moveaxis(signal, -1, time_axis - (freq_axis < time_axis))


def spectrogram(
    x: ArrayLike,
    fs: float = 1.0,
    window: WindowLike = ("tukey_periodic", 0.25),
    nperseg: Length = None,
    noverlap: Length = None,
    nfft: Length = None,
    detrend: Detrend = "constant",
    return_onesided: bool = True,
    scaling: Scaling = "density",
    axis: SupportsIndex = -1,
    mode: Literal["psd", "complex", "magnitude", "angle", "phase"] = "psd",
) -> tuple[Array, Array, Array]:
    """The frequencies, the times, and the power in each segment. Frequency replaces `axis`, and time comes last.

    Segments overlap by an eighth unless `noverlap` says otherwise. The other modes give the spectra themselves, their
    magnitudes, their angles, or their angles unwrapped along the frequencies.
    """
    x = as_array(x)
    if mode not in ("psd", "complex", "magnitude", "angle", "phase"):
        raise ValueError(f"mode {mode!r} is not 'psd', 'complex', 'magnitude', 'angle' or 'phase'")
    if x.size == 0:
        return _nothing(x)
    axis = axis_index(axis, x.ndim)
    x = moveaxis(x, axis, -1)
    taper = segment_window(window, nperseg, x.shape[-1])
    overlap = len(taper) // 8 if noverlap is None else noverlap
    segments = Segments.checked(taper, overlap, nfft, _is_onesided(x, return_onesided))
    values = segments.spectra(x, detrend, scaling, fs)
    if mode == "psd":
        values = segments.with_mirror_power(squared_magnitude(values))
    elif mode == "magnitude":
        values = abs(values)
    elif mode != "complex":
        values = atan2(values.imag, values.real)
        values = unwrap_phases(values) if mode == "phase" else values
    return segments.frequencies(fs, x.device), segments.times(values, len(taper) / 2, fs), moveaxis(values, -1, axis)
