"""Putting numbers in order, and searching them. Every sort is stable, and NaN comes last in either direction."""

from typing import Literal, SupportsIndex

from .._array.indexing import take_along_axis
from .._array.stacking import atleast_1d
from .._array.views import ravel
from .._binding import abi
from .._binding.arguments import Ints, as_axis, as_int64, choice, int64s
from .._binding.library import Function, lib
from .._engine.array import Array, as_array, as_arrays, results
from .._engine.dtypes import complex64, complex128, int32, int64
from .._engine.operands import ArrayLike, promoted
from .._engine.subscripts import index_array

__all__ = [
    "argpartition", "argsort", "lexsort", "partition", "searchsorted", "sort", "sort_by_key", "sort_complex", "topk",
]  # fmt: skip

# NumPy's algorithms, of which it reads only the first letter. A stable sort gives what any of them may.
_KINDS = ("quicksort", "mergesort", "heapsort", "stable")


def _lines(a: ArrayLike, axis: SupportsIndex | None, order: None) -> tuple[Array, int]:
    if order is not None:
        raise ValueError(f"order {order!r} names the fields of records, and an array of numbers has none")
    return (ravel(a), 0) if axis is None else (as_array(a), as_axis(axis))


def _sort(function: Function, x: Array, axis: int, kind: str | None, descending: bool) -> Array:
    if kind is not None and not any(str(kind).lower().startswith(name[0]) for name in _KINDS):
        raise ValueError(f"kind {kind!r} is not one of {', '.join(map(repr, _KINDS))}")
    return x._result(function(x, axis, abi.SortOptions(descending=descending)))


def sort(
    a: ArrayLike,
    axis: SupportsIndex | None = -1,
    kind: str | None = None,
    order: None = None,
    *,
    descending: bool = False,
    stable: bool | None = True,
) -> Array:
    """Each line along an axis in order, or with None, the flattened array. `kind` and `stable` change nothing."""
    return _sort(lib.tlf_sort, *_lines(a, axis, order), kind, descending)


def argsort(
    a: ArrayLike,
    axis: SupportsIndex | None = -1,
    kind: str | None = None,
    order: None = None,
    *,
    descending: bool = False,
    stable: bool | None = True,
) -> Array:
    """The places from which `sort` takes its elements. Equal ones keep their order, even if `descending`."""
    return _sort(lib.tlf_argsort, *_lines(atleast_1d(a), axis, order), kind, descending)


def sort_complex(a: ArrayLike) -> Array:
    """`sort` along the last axis, as complex numbers: by their real parts, and then by their imaginary ones."""
    x = sort(a)
    is_narrow = x.dtype.kind in "iu" and x.dtype.itemsize <= 2
    return x if x.dtype.kind == "c" else x.astype(promoted(x, complex64 if is_narrow else complex128))


def _partition(function: Function, x: Array, axis: int, kth: Ints, kind: str) -> Array:
    choice(kind, "kind", {"introselect": None})
    places = int64s(kth.tolist() if isinstance(kth, Array) else kth, "kth")
    return x._result(function(x, len(places), places, axis))


def partition(
    a: ArrayLike, kth: Ints, axis: SupportsIndex | None = -1, kind: str = "introselect", order: None = None
) -> Array:
    """Each line rearranged so that each place in `kth` holds what `sort` would put there.

    Nothing before such a place is greater, and nothing after it is less. The order is otherwise open, and may differ
    from NumPy's and between devices.
    """
    return _partition(lib.tlf_partition, *_lines(a, axis, order), kth, kind)


def argpartition(
    a: ArrayLike, kth: Ints, axis: SupportsIndex | None = -1, kind: str = "introselect", order: None = None
) -> Array:
    """The places from which `partition` takes its elements."""
    return _partition(lib.tlf_argpartition, *_lines(atleast_1d(a), axis, order), kth, kind)


def lexsort(keys: ArrayLike, axis: SupportsIndex = -1) -> Array:
    """The places that put lines in order by the last of `keys`, and ties in order by the one before it, and so on.

    `keys` is a sequence of arrays of one shape, or an array whose first axis runs over them.
    """
    given = keys if isinstance(keys, (list, tuple)) else as_array(keys)
    columns = [as_array(key, *given) for key in given]
    if not columns:
        raise TypeError("lexsort: there are no keys")
    if any(column.shape != columns[0].shape for column in columns):
        raise ValueError(f"lexsort: the keys have different shapes, {[column.shape for column in columns]}")
    if columns[0].ndim == 0:
        return argsort(columns[0], axis)[0]

    # Places of 4 bytes move with their keys, where wider ones would be looked up afterwards.
    places = argsort(columns[0], axis).astype(int32 if columns[0].size < 2**31 else int64)
    for column in columns[1:]:
        _, places = sort_by_key(take_along_axis(column, places, axis), places, axis=axis)
    return places.astype(int64)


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
    a: ArrayLike,
    v: ArrayLike,
    side: Literal["left", "right"] = "left",
    sorter: ArrayLike | None = None,
    *,
    axis: SupportsIndex = -1,
) -> Array:
    """Where each element of `v` would go in `a`, which ascends: before its equals, or on the "right", after them.

    If `a` is a vector, `v` has any shape. Otherwise each line of `v` along `axis` is looked up in its own line of
    `a`, and their other lengths agree. `sorter` is the `argsort` of an `a` that is not in order.
    """
    options = abi.SearchsortedOptions(right=choice(side, "side", {"left": False, "right": True}))
    table, values = as_arrays(a, v)
    if sorter is not None:
        sorter = index_array(sorter, table.device)
        if sorter.shape != table.shape:
            raise ValueError(f"searchsorted: a sorter of shape {sorter.shape} does not match shape {table.shape}")
        table = take_along_axis(table, sorter, axis)
    return table._result(lib.tlf_searchsorted(table, values, as_axis(axis), options))
