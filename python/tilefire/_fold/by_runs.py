"""`reduceat` and `at`, for any ufunc. Both come down to runs of equal keys, which are taken in order.

So no result depends on the order in which a device's items happen to run.
"""

from collections.abc import Iterator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike

import tilefire as tl

from .._binding import abi
from .._binding.arguments import axis_index
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, available, check_target, stored
from .._engine.subscripts import subscripts
from .._engine.ufunc import ufunc
from .._runtime.device import Device
from .by_ufunc import SCANS, in_folded_type

# Summing into every element takes less time than sorting, until there are this many elements for each index.
_SPARSE = 8


def _key_type(count: int) -> type[np.signedinteger[Any]]:
    return np.int32 if count < 2**31 else np.int64


def _places_in_runs(keys: Array) -> Array:
    return tl.scan(keys, "count", keys=keys, exclusive=True)


def _turns(keys: Array) -> Iterator[Array]:
    """Where the first of each run is, then where the second is, and so on."""
    places = _places_in_runs(keys)
    order, start = tl.argsort(places), 0
    for count in tl.bincount(places).tolist():
        yield order[start : start + count]
        start += count


def _fold_runs(function: ufunc[Array], keys: Array, values: Array) -> tuple[Array, Array]:
    """The key of each run, and the function's fold of its values, which lie along the first axis."""
    if function._fold:
        op, skip_nan = SCANS[function._fold]
        keys, folded = tl.reduce_by_key(keys, values, op, axis=0, skip_nan=skip_nan)
        return keys, folded.astype(values.dtype, copy=False)

    running = values.copy()
    if function._is_associative:
        places = _places_in_runs(keys).reshape(-1, *[1] * (values.ndim - 1))
        for step in (1 << power for power in range(int(places.max()).bit_length())):
            later = running[step:]
            later[...] = tl.where(places[step:] >= step, function(running[:-step], later), later)
    else:
        turns = _turns(keys)
        next(turns)
        for turn in turns:
            running[turn] = function(running[turn - 1], running[turn])
    is_last = tl.append(keys[1:] != keys[:-1], True)
    return keys[is_last], running[is_last]


def _fold_segments(fold: str, values: Array, offsets: Array) -> Array:
    op, skip_nan = SCANS[fold]
    options = abi.ReduceOptions(skip_nan=skip_nan)
    folded = values._result(lib.tlf_reduce_segments(values, offsets, abi.KEYED_OPS[op], 0, options))
    return folded.astype(values.dtype, copy=False)


def reduceat(
    function: ufunc[Array],
    array: ArrayLike,
    indices: ArrayLike,
    axis: SupportsIndex,
    dtype: DTypeLike | None,
    out: Array | None,
) -> Array:
    x = in_folded_type(function, as_array(array, indices, out), dtype, out)
    axis = axis_index(axis, x.ndim)
    x, starts = tl.moveaxis(x, axis, 0), as_array(indices, x)
    if starts.ndim != 1 or (starts.size and starts.dtype.kind not in "iu"):
        raise TypeError(f"{function.__name__}.reduceat: the indices must be a vector of integers")
    if starts.size == 0:
        return stored(tl.moveaxis(x[:0].copy(), 0, axis), out)
    starts = starts.astype(np.int64, copy=False)
    if ((starts < 0) | (starts >= len(x))).any():
        raise IndexError(f"{function.__name__}.reduceat: an index is outside 0 to {len(x) - 1}")

    steps = tl.diff(starts, append=len(x))
    rises = bool((steps > 0).all())
    if rises and function._fold:
        return stored(tl.moveaxis(_fold_segments(function._fold, x, tl.append(starts, len(x))), 0, axis), out)
    if rises:
        marks, first = tl.zeros(len(x), np.uint8, device=x.device), int(starts[0])
        marks[starts] = 1
        keys, values = marks[first:].cumsum(dtype=np.uint8), x[first:]  # a key need only differ from its neighbours
    else:
        lengths = tl.maximum(steps, 1)
        keys = tl.repeat(tl.arange(len(starts), dtype=_key_type(len(starts)), device=x.device), lengths)
        shifts = starts - tl.scan(lengths, "sum", exclusive=True)
        values = x[tl.arange(len(keys), device=x.device) + shifts[keys]]
    return stored(tl.moveaxis(_fold_runs(function, keys, values)[1], 0, axis), out)


def _add_to_all(a: Array, places: Array, values: Array) -> None:
    """Adding a 0 would take the sign off a -0."""
    totals = a._result(lib.tlf_weighted_bincount(places, values, a.size)).reshape(a.shape)
    totals = totals if a.dtype.kind in "fc" else totals.astype(a.dtype, copy=False)
    a[...] = tl.where(totals == 0, a, (a + totals).astype(a.dtype, copy=False))


def _change(function: ufunc[Array], a: Array, places: Array, *operands: Array) -> None:
    """No place comes twice."""
    key = tl.unravel_index(places, a.shape) if a.ndim > 1 else places
    a[key] = function(a[key], *operands).astype(a.dtype, copy=False)


def _roomy(dtype: np.dtype[Any], function: ufunc[Array], device: Device) -> np.dtype[Any]:
    """The type to fold values in. Their total may be out of range where its result with the element is not."""
    if dtype.kind not in "fc":
        return dtype
    return available(np.result_type(dtype, np.float64 if function is tl.multiply else np.float32), device)


def at(function: ufunc[Array], a: Array, indices: Any, b: ArrayLike | None) -> None:
    count, packed, _, _arrays = subscripts(indices, check_target(a, f"{function.__name__}.at").device)
    places = a._array(lib.tlf_places(a, count, packed)).astype(_key_type(a.size), copy=False)
    operands = [] if b is None else [tl.broadcast_to(as_array(b, a), places.shape).ravel()]
    result = function(tl.empty(0, a.dtype, device=a.device), *(each[:0] for each in operands)).dtype
    a, places = a if a.ndim else a[None], places.ravel()
    if places.size == 0:
        return

    # Each step's result is cast to the type of `a`. If that only rounds or wraps, the values can be folded first.
    kinds = {result.kind, a.dtype.kind}
    is_sum = function in (tl.add, tl.subtract) and "b" not in kinds and (len(kinds) == 1 or kinds == {"i", "u"})
    if not is_sum and not (function._is_associative and len(kinds) == 1):
        keys, order = tl.sort_by_key(places, tl.arange(len(places), device=a.device))
        for turn in _turns(keys):
            _change(function, a, keys[turn], *(each[order[turn]] for each in operands))
        return
    values = operands[0].astype(_roomy(result, function, a.device), copy=False)
    function, values = (tl.add, -values) if function is tl.subtract else (function, values)
    if is_sum and a.size <= _SPARSE * len(places):
        _add_to_all(a, places, values)
        return
    keys, values = tl.sort_by_key(places, values)
    if function is tl.multiply:  # from the element itself, or a 0 there might meet a product that has overflowed
        is_first = tl.append(True, keys[1:] != keys[:-1])
        keys, values = _fold_runs(function, keys, tl.where(is_first, a.ravel()[keys] * values, values))
        tl.put(a, keys, values.astype(a.dtype, copy=False))
    else:
        _change(function, a, *_fold_runs(function, keys, values))
