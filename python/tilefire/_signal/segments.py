"""The spectra of overlapping segments of a signal, of which every estimate of a spectrum is made."""

import dataclasses
import math
import warnings
from collections.abc import Callable
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np

from .._array.creation import arange
from .._array.padding import pad
from .._binding.arguments import INT64_MAX, as_int64, bounded
from .._binding.library import lib
from .._elementwise.logic import where
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, available
from .._fft.frequencies import fftfreq, rfftfreq
from .._fft.one_axis import fft, rfft
from .._io.transfer import asarray
from .._runtime.device import Device
from .trends import detrend
from .windows import Floats, Window, host_window

WindowLike: TypeAlias = Window | ArrayLike
Detrend: TypeAlias = Literal["constant", "linear", False] | Callable[[Array], ArrayLike] | None
Scaling: TypeAlias = Literal["density", "spectrum"]
Length: TypeAlias = SupportsIndex | float | None

USUAL_LENGTH = 256


def in_samples(length: SupportsIndex | float, name: str, least: int = 1) -> int:
    """A length is often worked out from a rate, so a float is taken, and rounded down."""
    return bounded(int(length) if isinstance(length, (float, np.floating)) else length, name, least, INT64_MAX)


def real_type(*signals: Array) -> np.dtype[Any]:
    """Single precision if that holds the signals, and otherwise double."""
    return available(np.finfo(np.result_type(np.float32, *(x.dtype for x in signals))).dtype, signals[0].device)


def complex_type(*signals: Array) -> np.dtype[Any]:
    return np.result_type(real_type(*signals), np.complex64)


def zero_padded(x: Array, before: int, after: int) -> Array:
    return pad(x, [(0, 0)] * (x.ndim - 1) + [(before, after)]) if before or after else x


def with_mirror_images(half: Array, length: int) -> Array:
    """Half of a spectrum of that length, doubled at each frequency that has a negative: all but 0 and Nyquist's."""
    bins = arange(half.shape[-1], device=half.device)
    return half * where((bins == 0) | (2 * bins == length), np.float32(1), np.float32(2))


def segment_window(window: WindowLike, nperseg: Length, samples: int) -> Floats:
    """The coefficients for a signal of so many samples. A named window is shortened to fit it."""
    length = None if nperseg is None else in_samples(nperseg, "nperseg")
    if isinstance(window, (str, tuple)):
        length = length or USUAL_LENGTH
        if length > samples:
            warnings.warn(f"nperseg {length} is more than the {samples} samples, so it is {samples}", stacklevel=3)
        return host_window(window, min(length, samples), True)
    values = np.asarray(window)
    if values.ndim != 1 or not 1 <= len(values) <= samples:
        raise ValueError(f"the window has shape {values.shape}, and must be a vector of 1 to {samples} elements")
    if length not in (None, len(values)):
        raise ValueError(f"the window has {len(values)} elements, and nperseg is {length}")
    return values.astype(np.float64, casting="same_kind")


def window_gain(window: Floats, scaling: str, fs: float) -> float:
    """What a transform is divided by, so that its square is a density, or else the power of a wave."""
    if scaling not in ("density", "spectrum"):
        raise ValueError(f"scaling {scaling!r} is not 'density' or 'spectrum'")
    if not fs > 0:
        raise ValueError(f"the sampling rate fs is {fs}, and must be above 0")
    return math.sqrt(fs * (window @ window)) if scaling == "density" else abs(float(window.sum()))


@dataclasses.dataclass(frozen=True)
class Segments:
    """How a signal is cut up along its last axis, and how each segment is transformed."""

    window: Floats
    step: int
    nfft: int
    is_onesided: bool

    @classmethod
    def checked(cls, window: Floats, noverlap: Length, nfft: Length, is_onesided: bool) -> "Segments":
        length = len(window)
        overlap = length // 2 if noverlap is None else in_samples(noverlap, "noverlap", -INT64_MAX)
        if overlap >= length:
            raise ValueError(f"noverlap {overlap} is not less than nperseg, {length}")
        points = length if nfft is None else in_samples(nfft, "nfft")
        if points < length:
            raise ValueError(f"nfft {nfft} is less than nperseg, {length}")
        return cls(window, length - overlap, points, is_onesided)

    def spectra(self, x: Array, trend: Detrend, scaling: str, fs: float) -> Array:
        """(..., samples) -> (..., segments, frequencies). The segments are a view, so they are never stored."""
        gain = window_gain(self.window, scaling, fs)
        x = x if x.dtype.kind == "c" else x.astype(real_type(x), copy=False)
        frames = x._view(lib.tlf_sliding_windows(x, -1, len(self.window), as_int64(self.step, "the step")))
        if trend:
            frames = as_array(trend(frames), x) if callable(trend) else detrend(frames, type=trend)
        # A periodogram's boxcar is as long as the signal, and not worth a transfer.
        distinct = self.window[:1] if self.window.min() == self.window.max() else self.window
        tapered = frames * asarray(distinct / gain, real_type(x), device=x.device)
        return (rfft if self.is_onesided else fft)(tapered, self.nfft)

    def with_mirror_power(self, power: Array) -> Array:
        return with_mirror_images(power, self.nfft) if self.is_onesided else power

    def frequencies(self, fs: float, device: Device) -> Array:
        return (rfftfreq if self.is_onesided else fftfreq)(self.nfft, 1 / fs, device)

    def times(self, spectra: Array, first: float, fs: float) -> Array:
        """When the middle of each segment is, given the sample at the middle of the first."""
        return (arange(spectra.shape[-2], device=spectra.device) * self.step + float(first)) / fs


def squared_magnitude(spectra: Array) -> Array:
    return spectra.real * spectra.real + spectra.imag * spectra.imag
