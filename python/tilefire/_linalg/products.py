"""Sums of products, in the operands' common type. Integers wrap, and float16 is computed in float32."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from .._array.views import expand_dims, moveaxis
from .._binding.arguments import Ints, as_axis, as_int, as_tuple, axis_list
from .._binding.library import Function, lib
from .._engine.array import Array, as_array, as_arrays
from .._engine.operands import ArrayLike, check_target, stored, weak
from .._engine.ufunc import composed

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


def _core(function: Function, x1: ArrayLike, x2: ArrayLike, axes: Any) -> Array:
    """A product of the last axes, or of those that `axes` lists for each operand and for the result."""
    if axes is None:
        return _product(function, x1, x2)
    lists = [as_tuple(each) for each in axes]
    if len(lists) != 3:
        raise ValueError(f"axes {axes} must list those of two operands and a result")
    left, right = (moveaxis(x, own, range(-len(own), 0)) for x, own in zip(as_arrays(x1, x2), lists, strict=False))
    return moveaxis(_product(function, left, right), range(-len(lists[2]), 0), lists[2])[()]


@composed(signature="(n?,k),(k,m?)->(n?,m?)")
def matmul(x1: ArrayLike, x2: ArrayLike, /, *, axes: Any = None) -> Array:
    """`x1 @ x2`: (..., M, K) and (..., K, N) -> (..., M, N), where the leading axes broadcast.

    A vector on the left is one row, and on the right one column, and that axis is dropped from the result.
    """
    return _core(lib.tlf_matmul, x1, x2, axes)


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


def dot(a: ArrayLike, b: ArrayLike, out: Array | None = None) -> Array:
    """Sums over the last axis of `a` and the last but one of `b`, or its only one. With rank 0, a plain product."""
    return _product(lib.tlf_dot, a, b, out=out)


@composed(signature="(n),(n)->()")
def vecdot(x1: ArrayLike, x2: ArrayLike, /, *, axis: SupportsIndex = -1, keepdims: bool = False) -> Array:
    """sum(conj(x1) * x2) along `axis` of each. The other axes broadcast."""
    sums = _product(lib.tlf_vecdot, x1, x2, as_axis(axis))
    return expand_dims(sums, axis) if keepdims else sums


def outer(a: ArrayLike, b: ArrayLike, out: Array | None = None) -> Array:
    """The lazy matrix of every element of `a` times every element of `b`, each in row-major order."""
    return _product(lib.tlf_outer, a, b, out=out)


def inner(a: ArrayLike, b: ArrayLike, /) -> Array:
    """Sums over the last axis of each, with no conjugate. With rank 0, a plain product."""
    return _product(lib.tlf_inner, a, b)


def vdot(a: ArrayLike, b: ArrayLike, /) -> Array:
    """sum(conj(a) * b) over all the elements, each in row-major order. Only the sizes need agree."""
    return _product(lib.tlf_vdot, a, b)


@composed(signature="(m,n),(n)->(m)")
def matvec(x1: ArrayLike, x2: ArrayLike, /, *, axes: Any = None) -> Array:
    """Matrices times vectors: (..., M, N) and (..., N) -> (..., M), where the leading axes broadcast."""
    return _core(lib.tlf_matvec, x1, x2, axes)


@composed(signature="(n),(n,m)->(m)")
def vecmat(x1: ArrayLike, x2: ArrayLike, /, *, axes: Any = None) -> Array:
    """Conjugated vectors times matrices: (..., M) and (..., M, N) -> (..., N), where the leading axes broadcast."""
    return _core(lib.tlf_vecmat, x1, x2, axes)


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


def tensordot(a: ArrayLike, b: ArrayLike, axes: SupportsIndex | Iterable[Ints] = 2) -> Array:
    """Sums over pairs of axes. The result has the other axes of `a`, and then those of `b`.

    `axes` is (axes of `a`, axes of `b`), or n for the last n of `a` and the first n of `b`.
    """
    a, b = as_arrays(a, b)
    if not isinstance(axes, Iterable):
        count = as_int(axes, "axes")
        if not 0 <= count <= min(a.ndim, b.ndim):
            raise ValueError(f"tensordot: shapes {a.shape} and {b.shape} cannot be summed over {count} axes")
        axes = range(-count, 0), range(count)
    sides = [axis_list(side) for side in axes]
    if len(sides) != 2 or len(sides[0]) != len(sides[1]):
        raise ValueError(f"tensordot: axes {axes} are not two lists of one length")
    return a._array(lib.tlf_tensordot(a, b, len(sides[0]), *sides))
