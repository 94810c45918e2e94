"""Putting numbers in order, and searching them. Every sort is stable, and NaN comes last in either direction."""

from typing import Literal, SupportsIndex

from .._array.indexing import take_along_axis
from .._array.views import ravel
from .._binding import abi
from .._binding.arguments import as_axis, as_int64, choice
from .._binding.library import Function, lib
from .._engine.array import Array, as_array, as_arrays, results
from .._engine.operands import ArrayLike
from .._engine.subscripts import index_array

__all__ = ["argsort", "searchsorted", "sort", "sort_by_key", "topk"]

# NumPy's algorithms. A stable sort gives what any of them may.
_KINDS = dict.fromkeys(("quicksort", "mergesort", "heapsort", "stable"), 0)


def _sort(function: Function, x: ArrayLike, axis: SupportsIndex | None, kind: str | None, descending: bool) -> Array:
    if kind is not None:
        choice(kind, "kind", _KINDS)
    x = as_array(x)
    if axis is None:
        x, axis = ravel(x), 0
    return x._result(function(x, as_axis(axis), abi.SortOptions(descending=descending)))


def sort(
    x: ArrayLike,
    /,
    axis: SupportsIndex | None = -1,
    kind: str | None = None,
    *,
    descending: bool = False,
    stable: bool | None = True,
) -> Array:
    """Each line along an axis in order, or with None, the flattened array. `kind` and `stable` change nothing."""
    return _sort(lib.tlf_sort, x, axis, kind, descending)


def argsort(
    x: ArrayLike,
    /,
    axis: SupportsIndex | None = -1,
    kind: str | None = None,
    *,
    descending: bool = False,
    stable: bool | None = True,
) -> Array:
    """The places from which `sort` takes its elements. Equal ones keep their order, even if `descending`."""
    return _sort(lib.tlf_argsort, x, axis, kind, descending)


def sort_by_key(
    keys: ArrayLike, values: ArrayLike, *, axis: SupportsIndex = -1, descending: bool = False
) -> tuple[Array, Array]:
    """(keys, values): the keys sorted, and the values, of any type, moved as their keys were.

    The keys have the shape of the values, or are a vector that orders every line along `axis`.
    """
    keys, values = as_arrays(keys, values)
    options = abi.SortOptions(descending=descending)
    sorted_keys, sorted_values = results(lib.tlf_sort_by_key, keys, values, as_axis(axis), options=options)
    return sorted_keys, sorted_values


def topk(x: ArrayLike, k: SupportsIndex, *, axis: SupportsIndex = -1, largest: bool = True) -> tuple[Array, Array]:
    """(values, indices): the `k` largest of each line along an axis, or the smallest, with the best first.

    Among equals the earliest are taken, and NaN only when the numbers have run out.
    """
    options = abi.TopkOptions(smallest=not largest)
    values, indices = results(lib.tlf_topk, as_array(x), as_int64(k, "k"), as_axis(axis), options=options)
    return values, indices


def searchsorted(
    x1: ArrayLike,
    x2: ArrayLike,
    /,
    side: Literal["left", "right"] = "left",
    sorter: ArrayLike | None = None,
    *,
    axis: SupportsIndex = -1,
) -> Array:
    """Where each element of `x2` would go in `x1`, which ascends: before its equals, or on the "right", after them.

    If `x1` is a vector, `x2` has any shape. Otherwise each line of `x2` along `axis` is looked up in its own line of
    `x1`, and their other lengths agree. `sorter` is the `argsort` of an `x1` that is not in order.
    """
    options = abi.SearchsortedOptions(right=choice(side, "side", {"left": False, "right": True}))
    x1, x2 = as_arrays(x1, x2)
    if sorter is not None:
        sorter = index_array(sorter, x1.device)
        if sorter.shape != x1.shape:
            raise ValueError(f"searchsorted: a sorter of shape {sorter.shape} does not match shape {x1.shape}")
        x1 = take_along_axis(x1, sorter, axis)
    return x1._result(lib.tlf_searchsorted(x1, x2, as_axis(axis), options))
