"""Arrays as sets of their elements. A call whose result's length depends on the elements waits for the device."""

from typing import Any, NamedTuple, SupportsIndex

from .._array.arranging import concat
from .._array.indexing import take
from .._array.views import ravel
from .._binding import abi
from .._binding.arguments import as_axis, choice
from .._binding.library import lib
from .._engine.array import Array, as_array, as_arrays, results
from .._engine.operands import ArrayLike
from .._io.transfer import asarray
from .sorting import searchsorted

__all__ = [
    "unique", "unique_values", "unique_counts", "unique_inverse", "unique_all", "isin", "union1d", "intersect1d",
    "setdiff1d", "setxor1d",
]  # fmt: skip


class UniqueCountsResult(NamedTuple):
    values: Array
    counts: Array


class UniqueInverseResult(NamedTuple):
    values: Array
    inverse_indices: Array


class UniqueAllResult(NamedTuple):
    values: Array
    indices: Array
    inverse_indices: Array
    counts: Array


def unique(
    ar: ArrayLike,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: SupportsIndex | None = None,
    *,
    equal_nan: bool = True,
    sorted: bool = True,
) -> Any:
    """The distinct elements, ascending. With an axis, the distinct slices along it, in dictionary order.

    All NaN are one value if `equal_nan`, but a slice that holds one equals no other. `sorted` changes nothing.

    If more is asked for, the result is a tuple that goes on with the place where each value first occurs, the places
    in the values that rebuild `ar`, and how often each occurs.
    """
    x = as_array(ar)
    wanted = True, return_index, return_inverse, return_counts
    options = abi.UniqueOptions(distinct_nans=not equal_nan or (axis is not None and x.ndim > 1))
    if axis is None:
        found = results(lib.tlf_unique_all, x, wanted=wanted, options=options)
    else:
        found = results(lib.tlf_unique_along, x, as_axis(axis), wanted=wanted, options=options)
    return found[0] if len(found) == 1 else tuple(found)


def unique_values(x: ArrayLike) -> Array:
    """The distinct elements, ascending. Each NaN is distinct."""
    values: Array = unique(x, equal_nan=False)
    return values


def unique_counts(x: ArrayLike) -> UniqueCountsResult:
    """As `unique_values`, with how often each occurs."""
    return UniqueCountsResult(*unique(x, return_counts=True, equal_nan=False))


def unique_inverse(x: ArrayLike) -> UniqueInverseResult:
    """As `unique_values`, with the places for which `values[inverse_indices]` is `x`."""
    return UniqueInverseResult(*unique(x, return_inverse=True, equal_nan=False))


def unique_all(x: ArrayLike) -> UniqueAllResult:
    """As `unique_inverse` and `unique_counts`, with the row-major place where each value first occurs."""
    return UniqueAllResult(*unique(x, return_index=True, return_inverse=True, return_counts=True, equal_nan=False))


def isin(
    element: ArrayLike,
    test_elements: ArrayLike,
    assume_unique: bool = False,
    invert: bool = False,
    *,
    kind: str | None = None,
) -> Array:
    """Whether each element equals one of `test_elements`, or if `invert`, none.

    `assume_unique` and `kind` change nothing, though as in NumPy the kind "table" is only for bool and integers.
    """
    x1, x2 = as_arrays(element, test_elements)
    kinds = choice(kind, "kind", {None: "biufc", "sort": "biufc", "table": "biu"})
    if x1.dtype.kind not in kinds or x2.dtype.kind not in kinds:
        raise ValueError(f"isin: kind {kind!r} is for bool and integers, and not {x1.dtype} and {x2.dtype}")
    found = x1._result(lib.tlf_isin(x1, x2))
    return asarray(~found if invert else found)


def union1d(ar1: ArrayLike, ar2: ArrayLike) -> Array:
    """The distinct elements that are in either array, ascending."""
    x1, x2 = as_arrays(ar1, ar2)
    return x1._result(lib.tlf_union(x1, x2))


def _first_places(x: Array, members: Array) -> Array:
    values, first = unique(x, return_index=True)
    return take(first, searchsorted(values, members))


def intersect1d(ar1: ArrayLike, ar2: ArrayLike, assume_unique: bool = False, return_indices: bool = False) -> Any:
    """The distinct elements that are in both arrays, ascending. `assume_unique` changes nothing.

    With `return_indices`, the result is a tuple that goes on with their first places in each flattened array.
    """
    x1, x2 = as_arrays(ar1, ar2)
    shared = x1._result(lib.tlf_intersection(x1, x2))
    return (shared, _first_places(x1, shared), _first_places(x2, shared)) if return_indices else shared


def _members(x: Array, assume_unique: bool) -> Array:
    return ravel(x) if assume_unique else unique(x)


def setdiff1d(ar1: ArrayLike, ar2: ArrayLike, assume_unique: bool = False) -> Array:
    """The distinct elements of `ar1` that are not in `ar2`: ascending, or if `assume_unique`, as they came."""
    members = _members(as_array(ar1, ar2), assume_unique)
    return members[isin(members, ar2, invert=True)]


def setxor1d(ar1: ArrayLike, ar2: ArrayLike, assume_unique: bool = False) -> Array:
    """The distinct elements that are in just one of the arrays, ascending. `assume_unique` saves sorting each first."""
    values, counts = unique_counts(concat([_members(x, assume_unique) for x in as_arrays(ar1, ar2)]))
    return values[counts == 1]
