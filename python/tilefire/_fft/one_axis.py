"""Fourier transforms along one axis."""

from typing import SupportsIndex

from .._binding import abi
from .._binding.arguments import as_axis
from .._binding.library import Function, lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, stored
from .arguments import Norm, length_code, norm_code
from .hermitian import conjugated, opposite

__all__ = ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"]


def _transform(
    function: Function, operation: str, x: Array, n: SupportsIndex | None, axis: SupportsIndex, norm: Norm
) -> Array:
    if n is None and (norm == "backward" or norm is None) and type(axis) is int and abs(axis) <= abi.MAX_RANK:
        return Array(function.bare(x._as_parameter_, axis, None), x._device, None, x._rank)
    options = abi.FftOptions(length=length_code(operation, n), norm=norm_code(operation, norm))
    return x._array(function(x, as_axis(axis), options))


def _delivered(result: Array, axis: SupportsIndex, out: Array | None) -> Array:
    """As in NumPy, a line may be repeated to fill `out`, but an element may not be repeated to fill a line."""
    if out is None:
        return result
    room = getattr(out, "shape", ())
    return stored(result, out, broadcast=len(room) == result.ndim and room[axis] == result.shape[axis])


def fft(
    a: ArrayLike,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """The discrete Fourier transform of each line along an axis, after cutting it or padding it with zeros to `n`.

    `norm` says which of the transform and its inverse is divided by `n`. With "ortho", each is divided by the square
    root. `overwrite_x` and `workers` are accepted for programs written for SciPy, and have no effect.
    """
    return _delivered(_transform(lib.tlf_fft, "fft", as_array(a, out), n, axis, norm), axis, out)


def ifft(
    a: ArrayLike,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """The inverse of `fft`."""
    return _delivered(_transform(lib.tlf_ifft, "ifft", as_array(a, out), n, axis, norm), axis, out)


def rfft(
    a: ArrayLike,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """The first `n // 2 + 1` elements of the `fft` of real lines. The others would be their conjugates."""
    return _delivered(_transform(lib.tlf_rfft, "rfft", as_array(a, out), n, axis, norm), axis, out)


def irfft(
    a: ArrayLike,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """The real lines of length `n` whose `rfft` is `a`.

    From m elements, the default length is 2 (m - 1), so an odd length has to be given.
    """
    return _delivered(_transform(lib.tlf_irfft, "irfft", as_array(a, out), n, axis, norm), axis, out)


def hfft(
    a: ArrayLike,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """The `fft` of conjugate-symmetric lines, from their first halves. It is real, and `n` is as in `irfft`."""
    result = _transform(lib.tlf_irfft, "hfft", conjugated(as_array(a, out)), n, axis, opposite(norm))
    return _delivered(result, axis, out)


def ihfft(
    a: ArrayLike,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """The inverse of `hfft`: the first `n // 2 + 1` elements of the `ifft` of real lines."""
    result = _transform(lib.tlf_rfft, "ihfft", as_array(a, out), n, axis, opposite(norm))
    return _delivered(conjugated(result), axis, out)
