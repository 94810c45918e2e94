"""Signal processing, with the names and meanings of `scipy.signal`."""

from ._signal.convolution import (
    choose_conv_method,
    convolve,
    convolve2d,
    correlate,
    correlate2d,
    correlation_lags,
    fftconvolve,
    oaconvolve,
)
from ._signal.densities import coherence, csd, periodogram, welch
from ._signal.fourier import hilbert, resample
from ._signal.short_time import istft, spectrogram, stft
from ._signal.trends import detrend
from ._signal.windows import get_window

__all__ = [
    "convolve", "correlate", "choose_conv_method", "fftconvolve", "oaconvolve", "convolve2d", "correlate2d",
    "correlation_lags", "get_window", "stft", "istft", "spectrogram", "periodogram", "welch", "csd", "coherence",
    "hilbert", "resample", "detrend",
]  # fmt: skip
