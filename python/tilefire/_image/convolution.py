"""NumPy's convolutions of vectors, and what those in `tilefire.signal` share with them."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from .._binding import abi
from .._binding.arguments import choice
from .._binding.library import Function, lib
from .._engine.array import Array, as_array, as_arrays
from .._engine.operands import ArrayLike, pointers_to
from .stencil import Mode, filled

__all__ = ["convolve", "convolve_separable", "correlate"]

Extent: TypeAlias = Literal["full", "same", "valid"]


def kernel_for(x: Array, kernel: ArrayLike, name: str) -> Array:
    """Weights or a mask with an axis for each of `x`, less its first ones of length 1: to the library, a batch."""
    kernel = as_array(kernel, x)
    if kernel.ndim != x.ndim:
        raise ValueError(
            f"the {name}, of shape {kernel.shape}, must have an axis for each of shape {x.shape}; a length of 1 leaves "
            "an axis alone"
        )
    while kernel.ndim > 3 and len(kernel) == 1:
        kernel = kernel[0]
    return kernel


def sum_options(x: Array, mode: str, boundary: str, cval: complex) -> tuple[int, abi.Sized]:
    options = filled(abi.ConvolveOptions, cval, x, border=choice(boundary, "boundary", abi.SCIPY_BORDERS))
    return choice(mode, "mode", abi.EXTENTS), options


def weighted_sums(
    function: Function, x: ArrayLike, weights: ArrayLike, mode: str, boundary: str = "constant", cval: complex = 0
) -> Array:
    x, weights = as_arrays(x, weights)
    sums = x._result(function(x, kernel_for(x, weights, "weights"), *sum_options(x, mode, boundary, cval)))
    return sums != 0 if x.dtype == weights.dtype == bool else sums


def _vectors(name: str, first: ArrayLike, second: ArrayLike) -> list[Array]:
    vectors = [each if each.ndim else each[None] for each in as_arrays(first, second)]
    for each in vectors:
        if each.ndim > 1:
            raise ValueError(f"{name}: shape {each.shape} is not a vector's; tilefire.signal.{name} takes more axes")
        if each.size == 0:
            raise ValueError(f"{name}: a vector is empty")
    return vectors


def convolve(a: ArrayLike, v: ArrayLike, mode: Extent = "full") -> Array:
    """The convolution of two vectors: all of it, the "same" length as the longer, or just the "valid" part."""
    longer, shorter = sorted(_vectors("convolve", a, v), key=len, reverse=True)
    return weighted_sums(lib.tlf_convolve, longer, shorter, mode)


def correlate(a: ArrayLike, v: ArrayLike, mode: Extent = "valid") -> Array:
    """Element k is the sum over n of `a[n + k] * conj(v[n])`. The modes are those of `convolve`."""
    a, v = _vectors("correlate", a, v)
    if len(a) >= len(v):
        return weighted_sums(lib.tlf_correlate, a, v, mode)
    return weighted_sums(lib.tlf_correlate, v, a, mode)[::-1].conj().copy()


def convolve_separable(
    x: ArrayLike, vectors: Sequence[ArrayLike], mode: Extent = "full", *, boundary: Mode = "constant", cval: complex = 0
) -> Array:
    """Convolves each of the last axes in turn with its own vector: for an image, (vertical, horizontal).

    The other arguments are those of `tilefire.signal.convolve`.
    """
    x = as_array(x, *vectors)
    arrays = [as_array(vector, x) for vector in vectors]
    options = sum_options(x, mode, boundary, cval)
    return x._result(lib.tlf_convolve_separable(x, len(arrays), pointers_to(arrays), *options))
