"""Fourier transforms along several axes. Each is one call, so the library can plan all of its passes together."""

from numpy.exceptions import AxisError

from .._binding import abi
from .._binding.arguments import Ints
from .._binding.library import Function, lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, stored
from .arguments import Lengths, Norm, axes_and_lengths, norm_code
from .hermitian import conjugated, opposite

__all__ = [
    "fftn", "ifftn", "rfftn", "irfftn", "hfftn", "ihfftn", "fft2", "ifft2", "rfft2", "irfft2", "hfft2", "ihfft2",
]  # fmt: skip

_LAST_TWO = (-2, -1)


def _transform(function: Function, operation: str, x: Array, s: Lengths | None, axes: Ints | None, norm: Norm) -> Array:
    if s is None and (norm == "backward" or norm is None) and (axes is _LAST_TWO or (axes is None and x.ndim)):
        count = x.ndim if axes is None else len(_LAST_TWO)
        return Array(function.bare(x._as_parameter_, count, None, None), x._device, None, x._rank)
    listed, lengths = axes_and_lengths(operation, x, s, axes)
    if not listed and function in (lib.tlf_rfftn, lib.tlf_irfftn):
        # NumPy raises an IndexError and SciPy a ValueError, and this is both.
        raise AxisError(f"{operation}: 0 axes were given, and at least 1 is needed")
    options = abi.FftnOptions(lengths=lengths, norm=norm_code(operation, norm))
    return x._array(function(x, len(listed), listed, options))


def fftn(
    a: ArrayLike,
    s: Lengths | None = None,
    axes: Ints | None = None,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """`fft` along each of the `axes`, to the length that stands in the same place in `s`.

    A length of -1 is that of the input. By default the axes are as many of the last ones as `s` has lengths, or all.
    """
    return stored(_transform(lib.tlf_fftn, "fftn", as_array(a, out), s, axes, norm), out)


def ifftn(
    a: ArrayLike,
    s: Lengths | None = None,
    axes: Ints | None = None,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """The inverse of `fftn`."""
    return stored(_transform(lib.tlf_ifftn, "ifftn", as_array(a, out), s, axes, norm), out)


def rfftn(
    a: ArrayLike,
    s: Lengths | None = None,
    axes: Ints | None = None,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """`fftn` of real input, with the axis that is listed last halved as by `rfft`."""
    return stored(_transform(lib.tlf_rfftn, "rfftn", as_array(a, out), s, axes, norm), out)


def irfftn(
    a: ArrayLike,
    s: Lengths | None = None,
    axes: Ints | None = None,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """The inverse of `rfftn`. `s` is the lengths of the result, and the last has the default that `irfft` gives it."""
    return stored(_transform(lib.tlf_irfftn, "irfftn", as_array(a, out), s, axes, norm), out)


def hfftn(
    x: ArrayLike,
    /,
    s: Lengths | None = None,
    axes: Ints | None = None,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """`fftn` of conjugate-symmetric input, from the half that `ihfftn` gives. It is real, and `s` is as in `irfftn`."""
    return stored(_transform(lib.tlf_irfftn, "hfftn", conjugated(as_array(x, out)), s, axes, opposite(norm)), out)


def ihfftn(
    x: ArrayLike,
    /,
    s: Lengths | None = None,
    axes: Ints | None = None,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """`ifftn` of real input, with the axis that is listed last halved as by `ihfft`."""
    return stored(conjugated(_transform(lib.tlf_rfftn, "ihfftn", as_array(x, out), s, axes, opposite(norm))), out)


def fft2(
    a: ArrayLike,
    s: Lengths | None = None,
    axes: Ints | None = _LAST_TWO,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """`fftn`, by default along the last two axes."""
    return stored(_transform(lib.tlf_fftn, "fft2", as_array(a, out), s, axes, norm), out)


def ifft2(
    a: ArrayLike,
    s: Lengths | None = None,
    axes: Ints | None = _LAST_TWO,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """`ifftn`, by default along the last two axes."""
    return stored(_transform(lib.tlf_ifftn, "ifft2", as_array(a, out), s, axes, norm), out)


def rfft2(
    a: ArrayLike,
    s: Lengths | None = None,
    axes: Ints | None = _LAST_TWO,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """`rfftn`, by default along the last two axes."""
    return stored(_transform(lib.tlf_rfftn, "rfft2", as_array(a, out), s, axes, norm), out)


def irfft2(
    a: ArrayLike,
    s: Lengths | None = None,
    axes: Ints | None = _LAST_TWO,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """`irfftn`, by default along the last two axes."""
    return stored(_transform(lib.tlf_irfftn, "irfft2", as_array(a, out), s, axes, norm), out)


def hfft2(
    x: ArrayLike,
    /,
    s: Lengths | None = None,
    axes: Ints | None = _LAST_TWO,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """`hfftn`, by default along the last two axes."""
    return stored(_transform(lib.tlf_irfftn, "hfft2", conjugated(as_array(x, out)), s, axes, opposite(norm)), out)


def ihfft2(
    x: ArrayLike,
    /,
    s: Lengths | None = None,
    axes: Ints | None = _LAST_TWO,
    norm: Norm = "backward",
    out: Array | None = None,
    *,
    overwrite_x: bool = False,
    workers: int | None = None,
) -> Array:
    """`ihfftn`, by default along the last two axes."""
    return stored(conjugated(_transform(lib.tlf_rfftn, "ihfft2", as_array(x, out), s, axes, opposite(norm))), out)
