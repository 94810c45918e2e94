"""Functions of matrices: powers, chains of products, the exponential, and systems of tensors."""

import math
import operator
from collections.abc import Iterable
from typing import SupportsIndex

from numpy.linalg import LinAlgError

from .._array.views import moveaxis
from .._binding.arguments import as_int, as_tuple
from .._binding.library import lib
from .._engine.array import Array, as_array, as_arrays
from .._engine.operands import ArrayLike, pointers_to, stored
from .._linalg.products import dot
from .stacks import matrices

__all__ = ["expm", "matrix_power", "multi_dot", "tensorinv", "tensorsolve"]

_LONGEST_STRIDE = 2**62  # the library takes a power that fits 64 bits, and a greater one is done in digits of this


def _power(a: Array, n: int) -> Array:
    return a._result(lib.tlf_matrix_power(a, n))


def matrix_power(a: ArrayLike, n: SupportsIndex) -> Array:
    """Each square matrix to the integer power `n`, by repeated squaring. Integers stay exact until they wrap.

    A negative power is one of the inverse, and so is a float.
    """
    a = matrices("matrix_power", a)
    n = operator.index(n)
    if abs(n) < _LONGEST_STRIDE:
        return _power(a, n)
    if n < 0:
        a, n = _power(a, -1), -n
    result = _power(a, n % _LONGEST_STRIDE)
    while n := n // _LONGEST_STRIDE:
        a = _power(a, _LONGEST_STRIDE)
        result = result @ _power(a, n % _LONGEST_STRIDE)
    return result


def multi_dot(arrays: Iterable[ArrayLike], *, out: Array | None = None) -> Array:
    """The product of 2 to 1,024 matrices, in the order that takes the fewest multiplications.

    The first and the last may be vectors. Of just two arrays, it is `dot`.
    """
    given = list(arrays)
    if len(given) < 2:
        raise ValueError(f"multi_dot: a chain of {len(given)} is too short, and must have at least 2 arrays")
    if len(given) == 2:
        return dot(given[0], given[1], out)
    chain = [as_array(x, *given, out) for x in given]
    for place, x in enumerate(chain):
        if x.ndim != 2 and not (x.ndim == 1 and place in (0, len(chain) - 1)):
            raise LinAlgError(
                f"multi_dot: operand {place} has shape {x.shape}, and must be a matrix, or at either end a vector"
            )
    return stored(chain[0]._result(lib.tlf_multi_dot(len(chain), pointers_to(chain))), out)


def _check_tensor(operation: str, a: Array, row_axes: int) -> None:
    sides = math.prod(a.shape[:row_axes]), math.prod(a.shape[row_axes:])
    if sides[0] != sides[1]:
        raise LinAlgError(
            f"{operation}: shape {a.shape}, split after {row_axes} axes, is a matrix of {sides}, which is not square"
        )


def tensorsolve(a: ArrayLike, b: ArrayLike, axes: Iterable[SupportsIndex] | None = None) -> Array:
    """The x for which `tensordot(a, x, x.ndim)` is `b`. Any `axes` of `a` are first moved to its end, in that order."""
    a, b = as_arrays(a, b)
    if axes is not None:
        moved = as_tuple(axes)
        a = moveaxis(a, moved, range(-len(moved), 0))
    _check_tensor("tensorsolve", a, b.ndim)
    return a._array(lib.tlf_tensorsolve(a, b))


def tensorinv(a: ArrayLike, ind: SupportsIndex = 2) -> Array:
    """The inverse of `a` as a matrix whose rows are counted by its first `ind` axes. Those come last in the result."""
    a, ind = as_array(a), as_int(ind, "ind")
    if ind > 0:
        _check_tensor("tensorinv", a, ind)
    return a._array(lib.tlf_tensorinv(a, min(ind, max(a.ndim, 1))))


def expm(A: ArrayLike) -> Array:
    """The exponential of each square matrix, by scaling and squaring. A single number counts as a matrix.

    A matrix that holds a NaN or an infinity gives all NaN, unless it is diagonal.
    """
    a = as_array(A)
    if a.ndim < 2 and a.size == 1:
        a = a.reshape(1, 1)
    return a._array(lib.tlf_expm(matrices("expm", a)))
