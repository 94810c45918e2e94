"""`reduce` and `accumulate`, for any ufunc of two arrays.

The library's own folds serve where there is one. Another associative function goes by halves, in a few passes over
the elements, and any other takes a step for each element along the axis.
"""

import functools
import itertools
import math
from typing import Any, SupportsIndex

from numpy.typing import DTypeLike

import tilefire as tl

from .._binding.arguments import Ints, axis_index, axis_indices
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, available, folding_type, stored
from .._engine.ufunc import checked_mask, ufunc

# By the reduction: the scan that goes with it, and whether that skips NaN. Truths are scanned as bools.
SCANS: dict[str, tuple[Any, bool]] = {
    "sum": ("sum", False), "prod": ("prod", False), "min": ("min", False), "max": ("max", False),
    "nanmin": ("min", True), "nanmax": ("max", True), "all": ("min", False), "any": ("max", False),
}  # fmt: skip


def in_folded_type(function: ufunc[Array], x: Array, dtype: DTypeLike | None, out: object) -> Array:
    """`x` in the type that the function both takes and gives."""
    if dtype is None and function._fold in ("sum", "prod"):
        dtype = folding_type(x, None, out)
    if dtype is None:
        dtype = available(function.resolve_dtypes((None, x.dtype, None), reduction=True, casting="unsafe")[0], x.device)
    return x.astype(dtype, copy=False)


def _by_halves(function: ufunc[Array], x: Array) -> Array:
    while (length := len(x)) > 1:
        half = length // 2
        pairs = function(x[:half], x[half : 2 * half])
        x = tl.concat([pairs, x[-1:]]) if length % 2 else pairs
    return x[0]


def _along_first(function: ufunc[Array], x: Array, initial: ArrayLike | None, mask: Array | None) -> Array:
    identity = None if function.identity is None else as_array(function.identity, x).astype(x.dtype)
    start = identity if initial is None else tl.asarray(initial, x.dtype, device=x.device)
    if start is not None:
        x = tl.concat(
            [
                tl.broadcast_to(start, (1, *x.shape[1:])),
                x if mask is None or identity is None else tl.where(mask, x, identity),
            ]
        )
    elif mask is not None or len(x) == 0:
        needy = "an empty axis" if mask is None else "where"
        raise ValueError(f"{function.__name__}.reduce has no identity, so {needy} needs an initial value")

    if mask is not None and identity is None:
        so_far = x[0]
        for row, counts in zip(x[1:], mask, strict=True):
            so_far = tl.where(counts, function(so_far, row), so_far)
        return so_far
    if function is tl.subtract:
        return x[0] - tl.sum(x[1:], 0, x.dtype)
    return _by_halves(function, x) if function._is_associative else functools.reduce(function, x)


def reduce(
    function: ufunc[Array],
    array: ArrayLike,
    axis: Ints | None,
    dtype: DTypeLike | None,
    out: Array | None,
    keepdims: bool,
    initial: ArrayLike | None,
    where: ArrayLike,
) -> Array:
    x = as_array(array, out, where)
    fold: Any = function._fold and getattr(tl, function._fold)
    if function._fold in ("sum", "prod"):
        return stored(fold(x, axis, folding_type(x, dtype, out), None, keepdims, initial, where), out)
    x = in_folded_type(function, x, dtype, out)
    if function._fold in ("all", "any"):
        truth: Array = fold(x, axis, None, keepdims, where=where)
        return stored(truth if initial is None else function(truth, initial), out)
    if fold:
        return stored(fold(x, axis, None, keepdims, initial, where), out)

    axes = range(x.ndim) if axis is None or (x.ndim == 0 and axis in (0, -1)) else axis_indices(axis, x.ndim)
    if len(axes) > 1 and not function._is_associative:
        raise ValueError(f"{function.__name__}.reduce depends on the order of the elements, so it takes one axis")
    kept = [length for i, length in enumerate(x.shape) if i not in axes]

    def lined_up(each: Array) -> Array:
        moved = tl.moveaxis(tl.broadcast_to(each, x.shape), axes, range(len(axes)))
        return moved.reshape((math.prod(x.shape[i] for i in axes), *kept))

    mask = None if where is True else lined_up(checked_mask(where, x))
    result = _along_first(function, lined_up(x), initial, mask).astype(x.dtype)
    return stored(tl.expand_dims(result, tuple(axes)) if keepdims and axes else result[()], out)


def _running_by_halves(function: ufunc[Array], x: Array) -> Array:
    """The odd places are the scan of the pairs, and each even one follows from the odd one before it."""
    result = x.copy()
    if len(x) > 1:
        odd = _running_by_halves(function, function(x[: len(x) - 1 : 2], x[1::2]))
        result[1::2] = odd
        result[2::2] = function(odd[: (len(x) - 1) // 2], x[2::2])
    return result


def accumulate(
    function: ufunc[Array], array: ArrayLike, axis: SupportsIndex, dtype: DTypeLike | None, out: Array | None
) -> Array:
    x = in_folded_type(function, as_array(array, out), dtype, out)
    if x.ndim == 0:
        raise TypeError(f"{function.__name__}.accumulate needs an array with an axis")
    axis = axis_index(axis, x.ndim)
    if function._fold:
        op, skip_nan = SCANS[function._fold]
        return stored(tl.scan(x, op, axis=axis, skip_nan=skip_nan).astype(x.dtype, copy=False), out)
    x = tl.moveaxis(x, axis, 0)
    if function is tl.subtract:
        running = tl.cumsum(tl.concat([x[:1], -x[1:]]), 0, x.dtype)
    elif function._is_associative or len(x) < 2:
        running = _running_by_halves(function, x)
    else:
        running = tl.stack(list(itertools.accumulate(x, function)))
    return stored(tl.moveaxis(running, 0, axis), out)
