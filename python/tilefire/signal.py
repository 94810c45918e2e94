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
from ._signal.filter_states import lfilter_zi, lfiltic, sosfilt_zi
from ._signal.fourier import hilbert, resample
from ._signal.polyphase import resample_poly, upfirdn
from ._signal.recursive import lfilter, sosfilt
from ._signal.short_time import istft, spectrogram, stft
from ._signal.trends import detrend
from ._signal.windows import get_window
from ._signal.zero_phase import filtfilt, sosfiltfilt

__all__ = [
    "convolve", "correlate", "choose_conv_method", "fftconvolve", "oaconvolve", "convolve2d", "correlate2d",
    "correlation_lags", "get_window", "stft", "istft", "spectrogram", "periodogram", "welch", "csd", "coherence",
    "hilbert", "resample", "detrend", "lfilter", "sosfilt", "filtfilt", "sosfiltfilt", "lfilter_zi", "sosfilt_zi",
    "lfiltic", "upfirdn", "resample_poly",
]  # fmt: skip
