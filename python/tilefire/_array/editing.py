"""Arrays with slices put in or taken out."""

from typing import Any, SupportsIndex, cast

import numpy as np

import tilefire as tl

from .._binding.arguments import Ints, axis_index, axis_indices, bounded, choice
from .._engine.array import Array, as_array
from .._engine.dtypes import int64
from .._engine.operands import ArrayLike
from .._io.transfer import asarray
from .arranging import concat, stack
from .creation import allocated, arange, ones
from .indexing import flatnonzero
from .stacking import with_rank
from .views import flip, moveaxis, reshape

__all__ = ["insert", "delete", "trim_zeros"]


def _along(x: Array, axis: SupportsIndex | None) -> tuple[Array, int, tuple[slice, ...]]:
    """The array to edit, the axis, and the start of a key for that."""
    x, axis = (reshape(x, -1), 0) if axis is None else (x, axis_index(axis, x.ndim))
    return x, axis, (slice(None),) * axis


def _is_number(obj: object) -> bool:
    return hasattr(obj, "__index__") and not isinstance(obj, (bool, np.bool)) and not getattr(obj, "ndim", 0)


def _indices(obj: Any, x: Array, name: str) -> Array:
    indices = as_array(obj, x)
    if indices.size == 0 and not hasattr(obj, "dtype"):
        return indices.astype(int64)
    if indices.dtype.kind not in "biu":
        raise IndexError(f"{name}: indices of {indices.dtype} are not integers or bool")
    if indices.dtype == bool and indices.ndim != 1:
        raise ValueError(f"{name}: a mask of shape {indices.shape} is not a vector")
    return indices


def delete(arr: ArrayLike, obj: ArrayLike | slice, axis: SupportsIndex | None = None) -> Array:
    """A copy without the slices along an axis that `obj` names: an index, a slice, indices or a mask.

    With no axis, the array is flattened first.
    """
    x, axis, before = _along(as_array(arr, obj), axis)
    length, key = x.shape[axis], cast("Any", obj)
    if _is_number(key):
        index = bounded(key, "index", -length, length - 1, IndexError) % length
        key = slice(index, index + 1)
    if isinstance(key, slice) and key.step in (None, 1):
        start, stop, _ = key.indices(length)
        return concat([x[*before, :start], x[*before, max(start, stop) :]], axis)

    if not isinstance(key, slice):
        key = _indices(key, x, "delete")
        if key.dtype == bool and len(key) != length:
            raise ValueError(f"delete: a mask of length {len(key)} does not fit an axis of {length}")
    kept = ones(length, bool, device=x.device)
    kept[key] = False
    return x[*before, kept]


def _lengthened(x: Array, axis: int, added: int) -> Array:
    return allocated((*x.shape[:axis], x.shape[axis] + added, *x.shape[axis + 1 :]), x.dtype, x.device)


def _insert_at_one_place(x: Array, axis: int, index: SupportsIndex, values: Array) -> Array:
    start = bounded(index, "index", -x.shape[axis], x.shape[axis], IndexError)
    start += x.shape[axis] * (start < 0)
    result, before = _lengthened(x, axis, values.shape[axis]), (slice(None),) * axis
    stop = start + values.shape[axis]
    result[*before, :start] = x[*before, :start]
    result[*before, start:stop] = values
    result[*before, stop:] = x[*before, start:]
    return result


def _insert_at_each(x: Array, axis: int, indices: Array, values: Array) -> Array:
    length = x.shape[axis]
    places = tl.where(indices < 0, indices + length, indices)
    if ((places < 0) | (places > length)).any():
        raise IndexError(f"insert: an index is outside {-length} to {length}")

    # Each new slice moves along by the number of new ones before it.
    counting = arange(len(places), device=x.device)
    in_order, order = tl.sort_by_key(places, counting)
    places[order] = in_order + counting
    result, before = _lengthened(x, axis, len(places)), (slice(None),) * axis
    is_old = ones(result.shape[axis], bool, device=x.device)
    is_old[places] = False
    result[*before, places] = values
    result[*before, is_old] = x
    return result


def insert(arr: ArrayLike, obj: ArrayLike | slice, values: ArrayLike, axis: SupportsIndex | None = None) -> Array:
    """A copy with `values` put in along an axis, before the slices that `obj` names, as it would for `delete`.

    At a single index, all the values go in together. At several, each takes one slice of them. With no axis, the array
    is flattened first.
    """
    x, axis, _ = _along(as_array(arr, obj, values), axis)
    new = asarray(values, x.dtype, device=x.device)
    if _is_number(obj):
        return _insert_at_one_place(x, axis, cast("int", obj), moveaxis(with_rank(new, x.ndim), 0, axis))
    if isinstance(obj, slice):
        indices = arange(*obj.indices(x.shape[axis]), device=x.device)
    else:
        indices = _indices(obj, x, "insert")
        indices = flatnonzero(indices) if indices.dtype == bool else indices.astype(int64, copy=False)
    if indices.ndim != 1:
        raise ValueError(f"insert: indices of shape {indices.shape} are not a number or a vector")
    if len(indices) == 1:
        return _insert_at_one_place(x, axis, indices[0], with_rank(new, x.ndim))
    return _insert_at_each(x, axis, indices, new)


def trim_zeros(filt: ArrayLike, trim: str = "fb", axis: Ints | None = None) -> Array:
    """A view without the slices of zeros at the front ("f") and the back ("b") of the given axes, or of all.

    It waits for the device. A list of numbers gives a list.
    """
    x = as_array(filt)
    ends = {"f": (True, False), "b": (False, True), "fb": (True, True), "bf": (True, True)}
    front, back = choice(trim.lower(), "trim", ends)
    key = [slice(None)] * x.ndim
    for each in range(x.ndim) if axis is None else axis_indices(axis, x.ndim):
        others = [other for other in range(x.ndim) if other != each]
        used = tl.any(x, others) if others else x != 0
        marks = [used.any(), used.argmax(), flip(used).argmax()] if x.size else []
        found, leading, trailing = stack(marks).tolist() if marks else (False, 0, 0)
        key[each] = slice(leading * front, len(used) - trailing * back) if found else slice(0)
    return cast("Array", filt[key[0]]) if isinstance(filt, (list, tuple)) and x.ndim == 1 else x[*key, ...]
