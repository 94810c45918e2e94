"""Sums of products, in the operands' common type. Integers wrap, and float16 is computed in float32."""

from collections.abc import Iterable
from typing import SupportsIndex

from .._array.views import moveaxis
from .._binding.arguments import Ints, as_axis, as_int, axis_list
from .._binding.library import Function, lib
from .._engine.array import Array, as_array, as_arrays
from .._engine.operands import ArrayLike, check_target, stored, weak

__all__ = [
    "cross",
    "dot",
    "gemm",
    "inner",
    "kron",
    "matmul",
    "matvec",
    "outer",
    "tensordot",
    "vdot",
    "vecdot",
    "vecmat",
]


def _product(function: Function, x1: ArrayLike, x2: ArrayLike, *arguments: object, out: Array | None = None) -> Array:
    x1 = as_array(x1, x2, out)
    return stored(x1._result(function(x1, as_array(x2, x1), *arguments)), out)


def matmul(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """`x1 @ x2`: (..., M, K) and (..., K, N) -> (..., M, N), where the leading axes broadcast.

    A vector on the left is one row, and on the right one column, and that axis is dropped from the result.
    """
    return _product(lib.tlf_matmul, x1, x2, out=out)


def gemm(a: ArrayLike, b: ArrayLike, out: Array, *, alpha: complex = 1, beta: complex = 0) -> Array:
    """Writes `alpha * (a @ b) + beta * out` to `out`, and returns that.

    `out` has the product's shape. It may be any view, and may overlap `a` or `b`. If `beta` is 0, what it held does not
    matter, even NaN, and if `alpha` is 0, `a` and `b` are not read. If its type is wider than theirs, the sums are that
    wide.
    """
    check_target(out, "gemm")
    lib.tlf_gemm(
        out, weak(alpha, out, "gemm: alpha"), as_array(a, out), as_array(b, out), weak(beta, out, "gemm: beta")
    )
    return out


def dot(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Sums over the last axis of `x1` and the last but one of `x2`, or its only one. With rank 0, a plain product."""
    return _product(lib.tlf_dot, x1, x2, out=out)


def vecdot(x1: ArrayLike, x2: ArrayLike, /, *, axis: SupportsIndex = -1, out: Array | None = None) -> Array:
    """sum(conj(x1) * x2) along `axis` of each. The other axes broadcast."""
    return _product(lib.tlf_vecdot, x1, x2, as_axis(axis), out=out)


def outer(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """The lazy matrix of every element of `x1` times every element of `x2`, each in row-major order."""
    return _product(lib.tlf_outer, x1, x2, out=out)


def inner(a: ArrayLike, b: ArrayLike, /) -> Array:
    """Sums over the last axis of each, with no conjugate. With rank 0, a plain product."""
    return _product(lib.tlf_inner, a, b)


def vdot(a: ArrayLike, b: ArrayLike, /) -> Array:
    """sum(conj(a) * b) over all the elements, each in row-major order. Only the sizes need agree."""
    return _product(lib.tlf_vdot, a, b)


def matvec(x1: ArrayLike, x2: ArrayLike, /, out: Array | None = None) -> Array:
    """Matrices times vectors: (..., M, N) and (..., N) -> (..., M), where the leading axes broadcast."""
    return _product(lib.tlf_matvec, x1, x2, out=out)


def vecmat(x1: ArrayLike, x2: ArrayLike, /, out: Array | None = None) -> Array:
    """Conjugated vectors times matrices: (..., M) and (..., M, N) -> (..., N), where the leading axes broadcast."""
    return _product(lib.tlf_vecmat, x1, x2, out=out)


def kron(a: ArrayLike, b: ArrayLike) -> Array:
    """The Kronecker product: a block like `b` for each element of `a`. The lower rank gains leading axes."""
    return _product(lib.tlf_kron, a, b)


def cross(
    a: ArrayLike,
    b: ArrayLike,
    axisa: SupportsIndex = -1,
    axisb: SupportsIndex = -1,
    axisc: SupportsIndex = -1,
    axis: SupportsIndex | None = None,
) -> Array:
    """The lazy cross product of the vectors along `axisa` and `axisb`, laid along `axisc`. `axis` sets all three.

    The other axes broadcast. A vector of length 2 lies in the plane z = 0, and if both do, the result is z alone.
    """
    a, b = as_arrays(a, b)
    if axis is not None:
        axisa = axisb = axisc = axis
    a, b = (x if x.ndim == 0 or along == -1 else moveaxis(x, along, -1) for x, along in ((a, axisa), (b, axisb)))
    product = a._array(lib.tlf_cross(a, b, -1))
    return product if axisc == -1 or a.shape[-1] == b.shape[-1] == 2 else moveaxis(product, -1, axisc)


def tensordot(x1: ArrayLike, x2: ArrayLike, /, axes: SupportsIndex | Iterable[Ints] = 2) -> Array:
    """Sums over pairs of axes. The result has the other axes of `x1`, and then those of `x2`.

    `axes` is (axes of `x1`, axes of `x2`), or n for the last n of `x1` and the first n of `x2`.
    """
    x1, x2 = as_arrays(x1, x2)
    if not isinstance(axes, Iterable):
        count = as_int(axes, "axes")
        if not 0 <= count <= min(x1.ndim, x2.ndim):
            raise ValueError(f"tensordot: shapes {x1.shape} and {x2.shape} cannot be summed over {count} axes")
        axes = range(-count, 0), range(count)
    sides = [axis_list(side) for side in axes]
    if len(sides) != 2 or len(sides[0]) != len(sides[1]):
        raise ValueError(f"tensordot: axes {axes} are not two lists of one length")
    return x1._array(lib.tlf_tensordot(x1, x2, len(sides[0]), *sides))
