"""Calling a Python function on the parts of an array. It is given arrays on the device, and nothing is copied back."""

from collections.abc import Callable, Sequence
from numbers import Number
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike

import tilefire as tl

from .._array.creation import arange, empty, full, zeros_like
from .._array.views import broadcast_to, expand_dims, moveaxis
from .._binding.arguments import Ints, as_tuple, axis_index
from .._elementwise.logic import where
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, available, device_for
from .._runtime.device import DeviceLike

__all__ = ["apply_along_axis", "apply_over_axes", "fromfunction", "piecewise"]

# These do to every line along `axis=` what they do to a vector.
_TAKE_AN_AXIS = frozenset((
    "all", "amax", "amin", "any", "argmax", "argmin", "argsort", "average", "count_nonzero", "cumprod", "cumsum",
    "diff", "max", "mean", "median", "min", "nanmax", "nanmean", "nanmedian", "nanmin", "nanstd", "nansum", "nanvar",
    "norm", "prod", "ptp", "sort", "std", "sum", "var",
))  # fmt: skip


def _takes_an_axis(function: Callable[..., Any]) -> bool:
    name = getattr(function, "__name__", "")
    return name in _TAKE_AN_AXIS and function in [getattr(home, name, None) for home in (tl, np, tl.linalg, np.linalg)]


def apply_along_axis(
    func1d: Callable[..., Any], axis: SupportsIndex, arr: ArrayLike, *args: Any, **kwargs: Any
) -> Array:
    """Calls `func1d(line, *args, **kwargs)` on each line along an axis. The axes of its results take that one's place.

    The first result sets the type. This is a loop in Python, so an `axis=` is far faster where there is one. For the
    common reductions, sorts and scans without further arguments, it is used.
    """
    x = as_array(arr)
    axis = axis_index(axis, x.ndim)
    lines = moveaxis(x, axis, -1)
    batch = lines.shape[:-1]
    if 0 in batch:
        raise ValueError(f"apply_along_axis: shape {x.shape} has no lines along axis {axis}, so the result is unknown")
    if not (args or kwargs) and _takes_an_axis(func1d):
        return as_array(func1d(x, axis=axis))[...]

    out = None
    for place in np.ndindex(batch):
        result = func1d(lines[place], *args, **kwargs)
        if out is None:
            first = as_array(result, x)
            out = empty(batch + first.shape, first.dtype, device=x.device)
        out[place] = result
    assert out is not None
    return moveaxis(out, range(len(batch), out.ndim), range(axis, axis + out.ndim - len(batch)))


def apply_over_axes(func: Callable[[Array, int], Any], a: ArrayLike, axes: Ints) -> Array:
    """Calls `func(a, axis)` for each of the axes in turn, on the last result. An axis that it drops is put back."""
    x = as_array(a)
    for axis in as_tuple(axes):
        axis = axis_index(axis, x.ndim)
        result = as_array(func(x, axis), x)
        if result.ndim not in (x.ndim, x.ndim - 1):
            raise ValueError(f"apply_over_axes: the function turned shape {x.shape} into {result.shape}")
        x = result if result.ndim == x.ndim else expand_dims(result[...], axis)
    return x


def fromfunction(
    function: Callable[..., Any],
    shape: Sequence[int],
    *,
    dtype: DTypeLike = float,
    like: object = None,
    device: DeviceLike | None = None,
    **kwargs: Any,
) -> Any:
    """Calls `function` once, with an array of this shape for each axis, which holds every element's index along it.

    Those are lazy, so they take no memory.
    """
    device, dims = device_for(device, like), as_tuple(shape)
    dtype = available(np.dtype(float), device) if dtype is float else dtype
    lines = [arange(length, device=device)[(..., *[None] * (len(dims) - 1 - axis))] for axis, length in enumerate(dims)]
    return function(*(broadcast_to(line, dims).astype(dtype) for line in lines), **kwargs)


def _conditions(condlist: Any, x: Array) -> list[Array]:
    """One condition may be given without a list around it."""
    if not isinstance(condlist, (list, tuple)):
        condlist = as_array(condlist, x)
        is_one = condlist.ndim == 0 or (condlist.ndim == 1 and x.ndim > 0)
    else:
        is_one = x.ndim > 0 and not (isinstance(condlist[0], (list, tuple)) or getattr(condlist[0], "shape", ()) != ())
    return [as_array(each, x).astype(bool, copy=False) for each in ([condlist] if is_one else condlist)]


def piecewise(x: ArrayLike, condlist: Any, funclist: Sequence[Any], *args: Any, **kw: Any) -> Array:
    """Where a condition holds, the value or the function that goes with it. The result has the type of `x`.

    The last condition that holds wins. Where none does, the result is 0, or comes from one more entry in `funclist`. A
    function is called as `f(x[condition], *args, **kw)`, which waits for the count; `where` is lazy, and is faster.
    """
    x = as_array(x)[...]
    conditions = _conditions(condlist, x)
    if len(funclist) == len(conditions) + 1:
        rest = ~conditions[0]
        for condition in conditions[1:]:
            rest = rest & ~condition
        conditions.append(rest)
    if len(funclist) != len(conditions):
        count = len(conditions)
        raise ValueError(f"piecewise: {count} conditions need {count} or {count + 1} functions, not {len(funclist)}")

    y = zeros_like(x)
    for condition, piece in zip(conditions, funclist, strict=True):
        if callable(piece):
            if (chosen := x[condition]).size:
                y[condition] = piece(chosen, *args, **kw)
        elif condition.shape == x.shape and (isinstance(piece, Number) or getattr(piece, "shape", None) == ()):
            y = where(condition, full((), piece, x.dtype, device=x.device), y)
        else:
            y[condition] = piece
    return y
