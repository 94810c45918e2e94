"""Views with strides of the caller's choosing, and questions about where elements lie."""

import math
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._binding.arguments import Ints, as_tuple, axis_index, int64s, rank_and_dims
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike

__all__ = ["isfortran", "may_share_memory", "shares_memory"]

_MADE_UP_ADDRESS = 1 << 12


def as_strided(
    x: ArrayLike,
    shape: Ints | None = None,
    strides: Ints | None = None,
    subok: bool = False,
    writeable: bool = True,
    *,
    check_bounds: bool | None = None,
) -> Array:
    """A view of the storage of `x` from its first element, with any shape, and any strides in bytes.

    One that would reach outside the storage is a ValueError, whatever `check_bounds` says. One whose elements may
    overlap is read-only.
    """
    x = as_array(x)
    lengths = x.shape if shape is None else as_tuple(shape)
    if strides is None:
        packed = [x.itemsize * math.prod(lengths[axis + 1 :]) for axis in range(len(lengths))]
        strides = packed if x.flags.c_contiguous else x.strides
    steps = as_tuple(strides)
    if len(steps) != len(lengths) or any(step % x.itemsize for step in steps):
        raise ValueError(f"as_strided: strides {steps} are not a multiple of {x.itemsize} for each axis of {lengths}")
    view = x._view(lib.tlf_strided(x, *rank_and_dims(lengths), int64s([s // x.itemsize for s in steps], "stride")))
    return view if writeable else view._view(lib.tlf_read_only(view))


def sliding_window_view(
    x: ArrayLike, window_shape: Ints, axis: Ints | None = None, *, subok: bool = False, writeable: bool = False
) -> Array:
    """A view of every window of this shape along the axes, by default all. The window's own axes come last.

    For a sum, a mean or an extreme of long windows, `rolling` does less work.
    """
    x, window = as_array(x), as_tuple(window_shape)
    axes = range(x.ndim) if axis is None else [axis_index(each, x.ndim) for each in as_tuple(axis)]
    if len(axes) != len(window):
        raise ValueError(f"sliding_window_view: window {window} does not have a length for each of {len(axes)} axes")
    counts = list(x.shape)
    for each, length in zip(axes, window, strict=True):
        if not 0 <= length <= counts[each]:
            raise ValueError(f"sliding_window_view: length {length} is outside 0 to {counts[each]}, on axis {each}")
        counts[each] -= length - 1
    return as_strided(x, (*counts, *window), (*x.strides, *(x.strides[each] for each in axes)), writeable=writeable)


def isfortran(a: ArrayLike) -> bool:
    """Whether it is column-major without gaps, and not also row-major."""
    return as_array(a).flags.fnc


def _outline(x: Any) -> NDArray[Any]:
    """For NumPy's search for common bytes, which reads none: an array with the same layout, at some address."""
    if not isinstance(x, Array):
        return np.asarray(x)
    start = _MADE_UP_ADDRESS
    if isinstance(host := x._lender, np.ndarray):
        first = x.base if isinstance(x.base, Array) else x
        start = host.ctypes.data - lib.tlf_offset(first) * first.itemsize
    data = (start + lib.tlf_offset(x) * x.itemsize, True)
    interface = {"version": 3, "shape": x.shape, "typestr": x.dtype.str, "strides": x.strides, "data": data}
    return np.asarray(SimpleNamespace(__array_interface__=interface))


def _are_in_one_space(a: object, b: object) -> bool:
    if isinstance(a, Array) and isinstance(b, Array) and lib.tlf_shares_storage(a, b):
        return True
    return all(not isinstance(x, Array) or isinstance(x._lender, np.ndarray) for x in (a, b))


def shares_memory(a: ArrayLike, b: ArrayLike, /, max_work: Any = -1) -> bool:
    """Whether any element of one lies where one of the other does. `max_work` limits the search, as in NumPy."""
    return _are_in_one_space(a, b) and np.shares_memory(_outline(a), _outline(b), max_work)


def may_share_memory(a: ArrayLike, b: ArrayLike, /, max_work: Any = 0) -> bool:
    """Whether the spans of memory that the two lie in overlap."""
    return _are_in_one_space(a, b) and np.may_share_memory(_outline(a), _outline(b), max_work)
