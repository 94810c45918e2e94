"""Discrete Fourier transforms, with the names and meanings of `numpy.fft`, and more from `scipy.fft`.

This is also the `fft` extension of the Array API standard. float16, float32 and complex64 are transformed in single
precision, and other types in double, if the device has it.
"""

from ._fft.cosines import dct, dctn, dst, dstn, idct, idctn, idst, idstn
from ._fft.frequencies import fftfreq, fftshift, ifftshift, next_fast_len, rfftfreq
from ._fft.one_axis import fft, hfft, ifft, ihfft, irfft, rfft
from ._fft.several_axes import fft2, fftn, hfft2, hfftn, ifft2, ifftn, ihfft2, ihfftn, irfft2, irfftn, rfft2, rfftn

__all__ = [
    "fft", "ifft", "rfft", "irfft", "hfft", "ihfft",
    "fft2", "ifft2", "rfft2", "irfft2", "hfft2", "ihfft2",
    "fftn", "ifftn", "rfftn", "irfftn", "hfftn", "ihfftn",
    "dct", "idct", "dst", "idst", "dctn", "idctn", "dstn", "idstn",
    "fftfreq", "rfftfreq", "fftshift", "ifftshift", "next_fast_len",
]  # fmt: skip
