"""Values spread evenly between two bounds, or between each pair of two arrays of bounds. They are lazy."""

import math
from typing import Any, Literal, SupportsIndex, overload

import numpy as np
from numpy.typing import DTypeLike

import tilefire as tl

from .._binding import abi
from .._binding.arguments import INT64_MAX, bounded
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.dtypes import dtype_code
from .._engine.operands import ArrayLike, available, device_for
from .._runtime.device import DeviceLike
from .arranging import common_dtype
from .creation import arange
from .views import moveaxis

__all__ = ["linspace", "logspace", "geomspace"]

_REAL_NUMBERS = (int, float, np.integer, np.floating)


def _counting_down_axis_0(count: int, beside: Array) -> Array:
    return arange(count, device=beside.device)[(...,) + (None,) * beside.ndim]


def _between(start: Array, stop: Array, count: int, steps: int) -> Array:
    """Along a new first axis. `stop` is reached, exactly, after `steps`."""
    distance = stop - start
    at, step = _counting_down_axis_0(count, distance), distance / steps
    taken = at.astype(distance.real.dtype)
    values = tl.where(
        step == 0, taken / steps * distance, taken * step
    )  # a step may underflow where their sum does not
    return tl.where(at == steps, stop, values + start)


@overload
def linspace(
    start: ArrayLike,
    stop: ArrayLike,
    num: SupportsIndex = ...,
    endpoint: bool = ...,
    retstep: Literal[False] = ...,
    dtype: DTypeLike | None = ...,
    axis: SupportsIndex = ...,
    *,
    device: DeviceLike | None = ...,
) -> Array: ...
@overload
def linspace(
    start: ArrayLike,
    stop: ArrayLike,
    num: SupportsIndex = ...,
    endpoint: bool = ...,
    retstep: bool = ...,
    dtype: DTypeLike | None = ...,
    axis: SupportsIndex = ...,
    *,
    device: DeviceLike | None = ...,
) -> Any: ...
def linspace(
    start: Any,
    stop: Any,
    num: SupportsIndex = 50,
    endpoint: bool = True,
    retstep: bool = False,
    dtype: DTypeLike | None = None,
    axis: SupportsIndex = 0,
    *,
    device: DeviceLike | None = None,
) -> Any:
    """`num` evenly spaced values from `start` to `stop`, or short of `stop` if `endpoint` is false.

    The bounds may be arrays, which broadcast, and the values then run along a new `axis`. An integer type takes their
    floors. With `retstep`, the result is the values and the step between them.
    """
    device = device_for(device, start, stop)
    count = bounded(num, "num", 0, INT64_MAX)
    steps = count - bool(endpoint)
    working = available(common_dtype([start, stop, 1.0], device), device)
    wanted = working if dtype is None else np.dtype(dtype)
    if working.kind == "c" and wanted.kind != "c":
        raise TypeError(f"linspace: complex bounds need a complex type, not {wanted}")

    if isinstance(start, _REAL_NUMBERS) and isinstance(stop, _REAL_NUMBERS) and axis in (0, -1) and not retstep:
        is_typed = isinstance(start, np.generic) or isinstance(stop, np.generic)
        options = abi.LinspaceOptions(exclude_stop=not endpoint, working_type=dtype_code(working if is_typed else None))
        return Array(lib.tlf_linspace(device, dtype_code(wanted), float(start), float(stop), count, options), device)

    first, last = (tl.asarray(bound, working, device=device) for bound in (start, stop))
    values = moveaxis(_between(first, last, count, max(steps, 1)), 0, axis)
    values = (tl.floor(values) if wanted.kind in "iu" else values).astype(wanted, copy=False)
    return (values, (last - first) / steps if steps > 0 else math.nan) if retstep else values


def logspace(
    start: ArrayLike,
    stop: ArrayLike,
    num: SupportsIndex = 50,
    endpoint: bool = True,
    base: ArrayLike = 10.0,
    dtype: DTypeLike | None = None,
    axis: SupportsIndex = 0,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """`base` to the power of each value of `linspace`. An array of bases broadcasts with the bounds."""
    device = device_for(device, start, stop, base)
    exponents = linspace(start, stop, num, endpoint, device=device)
    bases = base if isinstance(base, (int, float)) else as_array(base, exponents)
    added = max(getattr(bases, "ndim", 0) + 1 - exponents.ndim, 0)
    powers = moveaxis(tl.pow(bases, exponents[(slice(None),) + (None,) * added]), 0, axis)
    return powers if dtype is None else powers.astype(dtype, copy=False)


def geomspace(
    start: ArrayLike,
    stop: ArrayLike,
    num: SupportsIndex = 50,
    endpoint: bool = True,
    dtype: DTypeLike | None = None,
    axis: SupportsIndex = 0,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """As `linspace`, but each value is the last times a constant. The ends are exact, and neither may be 0."""
    device = device_for(device, start, stop)
    if not (np.all(start) and np.all(stop)):
        raise ValueError("geomspace: a bound is 0, and no ratio leads to it or from it")
    bounds = [tl.asarray(bound, device=device) for bound in (start, stop)]
    working = available(np.result_type(*(each.dtype for each in bounds), 1.0, np.dtype(dtype)), device)
    first, last = (bound.astype(working, copy=False) for bound in bounds)

    # With the start turned onto the positive axis, a complex spiral takes the short way round.
    direction = tl.sign(first)
    values = direction * logspace(tl.log10(first / direction), tl.log10(last / direction), num, endpoint)
    at = _counting_down_axis_0(len(values), first + last)
    if endpoint:
        values = tl.where(at == len(values) - 1, last, values)
    return moveaxis(tl.where(at == 0, first, values), 0, axis).astype(working if dtype is None else dtype, copy=False)
