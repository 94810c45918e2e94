"""SciPy's convolutions and correlations, by direct sums or by Fourier transforms."""

import ctypes
import time
from typing import Literal, SupportsIndex, TypeAlias

import numpy as np

from .._array.creation import arange, empty
from .._array.views import flip
from .._binding import abi
from .._binding.arguments import INT64_MAX, Ints, axis_set, bounded, choice
from .._binding.library import Function, lib
from .._elementwise.arithmetic import rint
from .._engine.array import Array, as_arrays
from .._engine.operands import ArrayLike, promoted
from .._image.convolution import Extent, kernel_for, sum_options, weighted_sums
from .._image.stencil import Mode, filled
from .._io.transfer import eval
from .._runtime.device import DeviceLike, sync

Method: TypeAlias = Literal["auto", "direct", "fft"]
Boundary: TypeAlias = Literal["fill", "wrap", "symm"]

_BOUNDARIES: dict[str, Mode] = {
    "fill": "constant", "pad": "constant",
    "wrap": "wrap", "circular": "wrap",
    "symm": "reflect", "symmetric": "reflect",
}  # fmt: skip


def _by_transforms(
    function: Function, x: Array, weights: Array, mode: str, axes: Ints | None, boundary: str, cval: complex
) -> Array:
    if x.ndim != weights.ndim:
        raise ValueError(f"shapes {x.shape} and {weights.shape} must have as many axes as each other")
    extent, listed = choice(mode, "mode", abi.EXTENTS), axis_set(axes)
    if listed == abi.NO_AXES:
        raise ValueError("axes is empty; None stands for all of them")
    if x.ndim == 0:
        return x * weights
    if x.size == 0 or weights.size == 0:
        return empty(0, device=x.device)
    options = filled(
        abi.FftconvolveOptions, cval, x, axes=listed, border=choice(boundary, "boundary", abi.SCIPY_BORDERS)
    )
    return x._result(function(x, weights, extent, options))


def fftconvolve(in1: ArrayLike, in2: ArrayLike, mode: Extent = "full", axes: Ints | None = None) -> Array:
    """The convolution along `axes`, by default all, from one transform of each array. Other axes broadcast.

    Integers give floats. Each element's error is in proportion to the largest, and one NaN spoils them all.
    """
    return _by_transforms(lib.tlf_fftconvolve, *as_arrays(in1, in2), mode, axes, "constant", 0)


def oaconvolve(in1: ArrayLike, in2: ArrayLike, mode: Extent = "full", axes: Ints | None = None) -> Array:
    """As `fftconvolve`, from transforms of blocks. That is faster where one array is much larger than the other."""
    return _by_transforms(lib.tlf_oaconvolve, *as_arrays(in1, in2), mode, axes, "constant", 0)


def _in_common_type(x: Array, weights: Array, mode: str, boundary: str, cval: complex) -> Array:
    """Transforms, with the result in the type that direct sums would give."""
    dtype = promoted(x, weights.dtype)
    working = dtype if dtype.kind in "fc" else np.dtype(float)
    x, weights = x.astype(working, copy=False), weights.astype(working, copy=False)
    sums = _by_transforms(lib.tlf_oaconvolve, x, weights, mode, None, boundary, cval)
    # Through the widest integers, so that a narrow type wraps around as it does in a direct sum.
    widest = np.uint64 if dtype == np.uint64 else np.int64
    return (sums if dtype == working else rint(sums).astype(widest)).astype(dtype, copy=False)


def convolve(
    in1: ArrayLike,
    in2: ArrayLike,
    mode: Extent = "full",
    method: Method = "auto",
    *,
    boundary: Mode = "constant",
    cval: complex = 0,
) -> Array:
    """The convolution of two arrays of one rank, in their common type. The "same" mode gives the shape of `in1`.

    The "auto" method takes the cheaper of the other two, but never changes an integer or lets a NaN spread further than
    direct sums would.
    `boundary` is what lies beyond `in1`, by the names of scipy.ndimage, and `cval` what a constant one holds.
    """
    if method not in ("auto", "direct", "fft"):
        raise ValueError(f"method {method!r} is not 'auto', 'direct' or 'fft'")
    x, weights = as_arrays(in1, in2)
    if x.ndim == weights.ndim == 0:
        return x * weights
    # Single precision would get most sums of integers wrong.
    if method == "fft" and (x.device.info.has_f64 or promoted(x, weights.dtype).kind in "fc"):
        return _in_common_type(x, weights, mode, boundary, cval)
    return weighted_sums(
        lib.tlf_auto_convolve if method == "auto" else lib.tlf_convolve, x, weights, mode, boundary, cval
    )


def correlate(
    in1: ArrayLike,
    in2: ArrayLike,
    mode: Extent = "full",
    method: Method = "auto",
    *,
    boundary: Mode = "constant",
    cval: complex = 0,
) -> Array:
    """`convolve` with `in2` flipped and conjugated."""
    x, weights = as_arrays(in1, in2)
    return convolve(x, flip(weights).conj(), mode, method, boundary=boundary, cval=cval)


def _seconds(x: Array, weights: Array, mode: Extent, method: Method) -> float:
    """The best of a few runs, since the first builds the kernels."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        eval(convolve(x, weights, mode, method))
        sync(x.device)
        times.append(time.perf_counter() - start)
    return min(times)


def choose_conv_method(
    in1: ArrayLike, in2: ArrayLike, mode: Extent = "full", measure: bool = False
) -> str | tuple[str, dict[str, float]]:
    """The method that `convolve` would try, "direct" or "fft". With `measure`, the faster and the seconds of each."""
    x, weights = as_arrays(in1, in2)
    if measure:
        times = {"fft": _seconds(x, weights, mode, "fft"), "direct": _seconds(x, weights, mode, "direct")}
        return min(times, key=times.__getitem__), times
    extent, options = sum_options(x, mode, "constant", 0)
    prefers = ctypes.c_bool()
    lib.tlf_convolve_prefers_fft(x, kernel_for(x, weights, "weights"), extent, prefers, options)
    return "fft" if prefers else "direct"


def _images(in1: ArrayLike, in2: ArrayLike, boundary: str) -> tuple[Array, Array, Mode]:
    x, weights = as_arrays(in1, in2)
    if x.ndim != 2 or weights.ndim != 2:
        raise ValueError(f"shapes {x.shape} and {weights.shape} must each have 2 axes")
    if boundary not in _BOUNDARIES:
        raise ValueError(f"boundary {boundary!r} is not one of 'fill', 'wrap', 'symm'")
    return x, weights, _BOUNDARIES[boundary]


def convolve2d(
    in1: ArrayLike, in2: ArrayLike, mode: Extent = "full", boundary: Boundary = "fill", fillvalue: complex = 0
) -> Array:
    """`convolve` of two matrices. Beyond `in1` lies `fillvalue`, or its other side ("wrap"), or its mirror image."""
    x, weights, border = _images(in1, in2, boundary)
    return convolve(x, weights, mode, boundary=border, cval=fillvalue)


def correlate2d(
    in1: ArrayLike, in2: ArrayLike, mode: Extent = "full", boundary: Boundary = "fill", fillvalue: complex = 0
) -> Array:
    """`correlate` of two matrices, with the boundaries of `convolve2d`.

    Where `in2` has an even length, the "same" part starts one element later than that of `correlate`.
    """
    x, weights, border = _images(in1, in2, boundary)
    rows, columns = weights.shape
    if mode != "same" or rows % 2 == columns % 2 == 1:
        return correlate(x, weights, mode, boundary=border, cval=fillvalue)
    full = correlate(x, weights, boundary=border, cval=fillvalue)
    return full[rows // 2 :, columns // 2 :][: x.shape[0], : x.shape[1]].copy()


def correlation_lags(
    in1_len: SupportsIndex, in2_len: SupportsIndex, mode: Extent = "full", *, device: DeviceLike | None = None
) -> Array:
    """The lag of each element of the `correlate` of two vectors of these lengths: how far the second is moved.

    As in SciPy, the "same" lags of an odd length with an even one are 1 more than those of the correlation itself.
    """
    n, k = (bounded(length, "length", 0, INT64_MAX) for length in (in1_len, in2_len))
    firsts, counts = (1 - k, (n + k - 1) // 2 - n // 2 + 1 - k, min(n - k, 0)), (n + k - 1, n, abs(n - k) + 1)
    extent = choice(mode, "mode", abi.EXTENTS)
    return arange(firsts[extent], firsts[extent] + counts[extent], device=device)
