"""Cosine and sine transforms, with the arguments of `scipy.fft`."""

from typing import SupportsIndex

from .._binding import abi
from .._binding.arguments import Ints, as_axis, as_int
from .._binding.library import Function, lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .arguments import Lengths, Norm, axes_and_lengths, length_code, norm_code

__all__ = ["dct", "idct", "dst", "idst", "dctn", "idctn", "dstn", "idstn"]


def _ends_code(orthogonalize: bool | None) -> int:
    return abi.DCT_ENDS["by norm" if orthogonalize is None else "orthogonal" if orthogonalize else "plain"]


def _one_axis(
    function: Function,
    operation: str,
    x: ArrayLike,
    type: SupportsIndex,
    n: SupportsIndex | None,
    axis: SupportsIndex,
    norm: Norm,
    orthogonalize: bool | None,
) -> Array:
    x = as_array(x)
    options = abi.DctOptions(
        length=length_code(operation, n), norm=norm_code(operation, norm), ends=_ends_code(orthogonalize)
    )
    return x._array(function(x, as_int(type, f"{operation}: type"), as_axis(axis), options))


def _several_axes(
    function: Function,
    operation: str,
    x: ArrayLike,
    type: SupportsIndex,
    s: Lengths | None,
    axes: Ints | None,
    norm: Norm,
    orthogonalize: bool | None,
) -> Array:
    x = as_array(x)
    listed, lengths = axes_and_lengths(operation, x, s, axes)
    options = abi.DctnOptions(lengths=lengths, norm=norm_code(operation, norm), ends=_ends_code(orthogonalize))
    return x._array(function(x, as_int(type, f"{operation}: type"), len(listed), listed, options))


def dct(
    x: ArrayLike,
    /,
    type: SupportsIndex = 2,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = "backward",
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
) -> Array:
    """The discrete cosine transform of type 1, 2, 3 or 4 of each line along an axis, cut or padded to `n`.

    `orthogonalize` weights the ends of a line so that the matrix is orthogonal, and by default does so if `norm` is
    "ortho". The other arguments are as in `fft`. The two parts of complex input are transformed apart.
    """
    return _one_axis(lib.tlf_dct, "dct", x, type, n, axis, norm, orthogonalize)


def idct(
    x: ArrayLike,
    /,
    type: SupportsIndex = 2,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = "backward",
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
) -> Array:
    """The inverse of the `dct` that has the same arguments."""
    return _one_axis(lib.tlf_idct, "idct", x, type, n, axis, norm, orthogonalize)


def dst(
    x: ArrayLike,
    /,
    type: SupportsIndex = 2,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = "backward",
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
) -> Array:
    """The discrete sine transform of type 1, 2, 3 or 4, with the arguments of `dct`."""
    return _one_axis(lib.tlf_dst, "dst", x, type, n, axis, norm, orthogonalize)


def idst(
    x: ArrayLike,
    /,
    type: SupportsIndex = 2,
    n: SupportsIndex | None = None,
    axis: SupportsIndex = -1,
    norm: Norm = "backward",
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
) -> Array:
    """The inverse of the `dst` that has the same arguments."""
    return _one_axis(lib.tlf_idst, "idst", x, type, n, axis, norm, orthogonalize)


def dctn(
    x: ArrayLike,
    /,
    type: SupportsIndex = 2,
    s: Lengths | None = None,
    axes: Ints | None = None,
    norm: Norm = "backward",
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
) -> Array:
    """`dct` along each of the `axes`, which must differ. They and `s` are as in `fftn`."""
    return _several_axes(lib.tlf_dctn, "dctn", x, type, s, axes, norm, orthogonalize)


def idctn(
    x: ArrayLike,
    /,
    type: SupportsIndex = 2,
    s: Lengths | None = None,
    axes: Ints | None = None,
    norm: Norm = "backward",
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
) -> Array:
    """The inverse of the `dctn` that has the same arguments."""
    return _several_axes(lib.tlf_idctn, "idctn", x, type, s, axes, norm, orthogonalize)


def dstn(
    x: ArrayLike,
    /,
    type: SupportsIndex = 2,
    s: Lengths | None = None,
    axes: Ints | None = None,
    norm: Norm = "backward",
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
) -> Array:
    """`dst` along each of the `axes`, which must differ. They and `s` are as in `fftn`."""
    return _several_axes(lib.tlf_dstn, "dstn", x, type, s, axes, norm, orthogonalize)


def idstn(
    x: ArrayLike,
    /,
    type: SupportsIndex = 2,
    s: Lengths | None = None,
    axes: Ints | None = None,
    norm: Norm = "backward",
    overwrite_x: bool = False,
    workers: int | None = None,
    orthogonalize: bool | None = None,
) -> Array:
    """The inverse of the `dstn` that has the same arguments."""
    return _several_axes(lib.tlf_idstn, "idstn", x, type, s, axes, norm, orthogonalize)
