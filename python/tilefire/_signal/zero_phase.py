"""Filters that run forwards and then backwards, which squares their gain and cancels their delay."""

import operator
from collections.abc import Callable
from typing import Literal, SupportsIndex, TypeAlias

import numpy as np

from .._array.arranging import concat
from .._array.views import moveaxis
from .._binding.arguments import axis_index
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, available
from .filter_states import settled_sections, settled_state
from .gustafsson import filter_both_ways
from .recursive import filter_type, lfilter, polynomial, sections, sosfilt

__all__ = ["filtfilt", "sosfiltfilt"]

Padding: TypeAlias = Literal["odd", "even", "constant"] | None


def _margin(x: Array, padtype: Padding, padlen: SupportsIndex | None, usual: int) -> int:
    if padtype not in ("odd", "even", "constant", None):
        raise ValueError(f"padtype {padtype!r} is not one of 'odd', 'even', 'constant', None")
    margin = 0 if padtype is None else usual if padlen is None else max(operator.index(padlen), 0)
    if x.shape[-1] <= margin:
        raise ValueError(f"the signal has {x.shape[-1]} elements, and must have more than padlen, which is {margin}")
    return margin


def _lead_in(x: Array, padtype: Padding, margin: int) -> Array:
    """What goes before each line."""
    first, mirrored = x[..., :1], x[..., margin:0:-1]
    if padtype == "constant":
        return first.repeat(margin, axis=-1)
    return 2 * first - mirrored if padtype == "odd" else mirrored


def _there_and_back(
    run: Callable[[Array, Array], tuple[Array, Array]], settled: Array, x: Array, padtype: Padding, margin: int
) -> Array:
    """Filters the last axis. Each pass starts as if its first value had always been there."""
    if x.dtype.kind not in "fc" or x.dtype == np.float16:  # the mirror image of an integer may not fit its type
        x = x.astype(available(filter_type(x, settled), x.device))
    y = x
    if margin:
        y = concat([_lead_in(x, padtype, margin), x, _lead_in(x[..., ::-1], padtype, margin)[..., ::-1]], axis=-1)
    settled = settled.reshape(*settled.shape[:-1], *[1] * (x.ndim - 1), settled.shape[-1])
    for _ in range(2):
        y = run(y, settled * y[..., :1])[0][..., ::-1]
    return y[..., margin : margin + x.shape[-1]]


def filtfilt(
    b: ArrayLike,
    a: ArrayLike,
    x: ArrayLike,
    axis: SupportsIndex = -1,
    padtype: Padding = "odd",
    padlen: SupportsIndex | None = None,
    method: Literal["pad", "gust"] = "pad",
    irlen: SupportsIndex | None = None,
) -> Array:
    """`lfilter` forwards and then backwards.

    The "pad" method first extends each end by `padlen` elements, or by `3 * max(len(a), len(b))`. They are the signal
    turned half way round its end ("odd"), its mirror image ("even") or the value at the end ("constant").

    The "gust" method does not pad. It chooses the two initial states so that the order of the passes matters least.
    `irlen` saves it work, by saying after how many elements the response to an impulse has died away.
    """
    if method not in ("pad", "gust"):
        raise ValueError(f"method {method!r} is not one of 'pad', 'gust'")
    x = as_array(x, b, a)
    b, a, axis = polynomial(b, "b"), polynomial(a, "a"), axis_index(axis, x.ndim)
    lines = moveaxis(x, axis, -1)
    if method == "gust":
        return moveaxis(filter_both_ways(b, a, lines, irlen), -1, axis)
    margin = _margin(lines, padtype, padlen, 3 * max(len(a), len(b)))
    settled = settled_state(b, a, x.device)
    filtered = _there_and_back(lambda y, zi: lfilter(b, a, y, zi=zi), settled, lines, padtype, margin)
    return moveaxis(filtered, -1, axis)


def sosfiltfilt(
    sos: ArrayLike,
    x: ArrayLike,
    axis: SupportsIndex = -1,
    padtype: Padding = "odd",
    padlen: SupportsIndex | None = None,
) -> Array:
    """`sosfilt` forwards and then backwards, padded as in `filtfilt`. The usual `padlen` is 3 * (the order + 1)."""
    x = as_array(x, sos)
    sos, axis = sections(sos), axis_index(axis, x.ndim)
    lines = moveaxis(x, axis, -1)
    order = int(max(np.count_nonzero(sos[:, 2]), np.count_nonzero(sos[:, 5]))) + len(sos)
    margin = _margin(lines, padtype, padlen, 3 * (order + 1))
    settled = settled_sections(sos, x.device)
    filtered = _there_and_back(lambda y, zi: sosfilt(sos, y, zi=zi), settled, lines, padtype, margin)
    return moveaxis(filtered, -1, axis)
