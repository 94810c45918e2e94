"""Padding. The library does the modes that only copy. For the others it leaves zeros, which are then written over.

That goes axis by axis, so a corner is made from the borders of the earlier axes.
"""

import functools
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

import tilefire as tl

from .._binding import abi
from .._binding.arguments import INT64_MAX, axis_index, bounded, choice, int64s
from .._binding.library import Function, lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, assigned
from .spacing import linspace
from .views import moveaxis

__all__ = ["pad"]

Pairs: TypeAlias = Sequence[Sequence[Any]]

# Is given lines along axis 0, of which so many elements are the array's and the rest are to be filled, and the value
# of the mode's keyword for this side.
Filler: TypeAlias = Callable[[Array, int, Any], None]


def _has_entries(values: Any) -> bool:
    return isinstance(values, (list, tuple, range)) or getattr(values, "ndim", 0) > 0


def _pairs(values: Any, rank: int, name: str) -> Pairs:
    """NumPy's shorthand for a (before, after) on each axis. The numbers stay what they were, and where they were."""
    if not _has_entries(values):
        return [(values, values)] * rank
    rows = [list(row) for row in values] if all(map(_has_entries, values)) else [list(values)]
    if len(rows) not in (1, rank) or any(len(row) not in (1, 2) or any(map(_has_entries, row)) for row in rows):
        raise ValueError(f"pad: {name} {values} is not a number, a pair, or {rank} pairs")
    return [(row[0], row[-1]) for row in (rows * rank)[:rank]]


def _widths(pad_width: Any, rank: int) -> Pairs:
    if isinstance(pad_width, Mapping):
        named = {axis_index(axis, rank): _pairs(width, 1, "pad_width")[0] for axis, width in pad_width.items()}
        pad_width = [named.get(axis, (0, 0)) for axis in range(rank)]
    return [(operator.index(before), operator.index(after)) for before, after in _pairs(pad_width, rank, "pad_width")]


def _padded(x: Array, widths: Pairs, function: Function, border: object) -> Array:
    before, after = (int64s([pair[side] for pair in widths], "width") for side in (0, 1))
    return x._array(function(x, x.ndim, before, after, border))


def _constant(lines: Array, length: int, value: Any) -> None:
    lines[length:] = value


def _ramp(lines: Array, length: int, end: Any) -> None:
    lines[length:] = linspace(end, lines[length - 1], len(lines) - length, endpoint=False, dtype=lines.dtype)[::-1]


def _statistic(name: str, lines: Array, length: int, reach: Any) -> None:
    reach = length if reach is None else min(bounded(round(reach), "stat_length", 0, INT64_MAX), length)
    value = getattr(tl, name)(lines[length - reach : length], axis=0)
    lines[length:] = tl.round(value) if lines.dtype.kind in "iu" else value


def _odd_reflection(skipped: int, lines: Array, length: int, _: Any) -> None:
    """Turns what is there half round about its last element, which nearly doubles it each time."""
    if length == 1:
        lines[1:] = lines[0]
    while 1 < length < len(lines):
        count = min(length - skipped, len(lines) - length)
        lines[length : length + count] = 2 * lines[length - 1] - lines[: length - skipped][::-1][:count]
        length += count


# The keyword of each mode, its default, and what fills a side where the library does not.
_MODES: dict[str, tuple[str | None, Any, Filler | None]] = {
    "constant": ("constant_values", 0, _constant),
    "empty": (None, None, None),
    "edge": (None, None, None),
    "wrap": (None, None, None),
    "reflect": ("reflect_type", "even", functools.partial(_odd_reflection, 1)),
    "symmetric": ("reflect_type", "even", functools.partial(_odd_reflection, 0)),
    "linear_ramp": ("end_values", 0, _ramp),
    "maximum": ("stat_length", None, functools.partial(_statistic, "max")),
    "minimum": ("stat_length", None, functools.partial(_statistic, "min")),
    "mean": ("stat_length", None, functools.partial(_statistic, "mean")),
    "median": ("stat_length", None, functools.partial(_statistic, "median")),
}


def _fill_sides(padded: Array, shape: Sequence[int], widths: Pairs, fill: Filler, settings: Pairs) -> None:
    middle = [slice(before, before + length) for (before, _), length in zip(widths, shape, strict=True)]
    for axis, length in enumerate(shape):
        lines = moveaxis(padded[(slice(None),) * (axis + 1) + tuple(middle[axis + 1 :])], axis, 0)
        outwards = lines[: middle[axis].stop][::-1], lines[middle[axis].start :]
        for side, setting in zip(outwards, settings[axis], strict=True):
            if len(side) > length and side.size:
                fill(side, length, setting)


def _call_for_each_line(padded: Array, widths: Pairs, function: Callable[..., object], options: dict[str, Any]) -> None:
    for axis, width in enumerate(widths):
        lines = moveaxis(padded, axis, -1)
        for index in np.ndindex(lines.shape[:-1]):
            function(lines[*index, ...], width, axis, options)


def pad(array: ArrayLike, pad_width: Any, mode: str | Callable[..., object] = "constant", **kwargs: Any) -> Array:
    """Adds elements around an array.

    `pad_width` is a number, a pair (before, after), a pair for each axis, or a dict of those by axis. The numbers that
    a mode's keyword takes may be given for each side and axis in the first three ways.

    - "constant": `constant_values`, by default 0.
    - "edge": the nearest element.
    - "wrap": the elements from the other end.
    - "reflect" and "symmetric": a mirror image, without the edge or with it. With `reflect_type="odd"`, its values are
      mirrored about that of the edge too.
    - "linear_ramp": even steps from the edge to `end_values`, by default 0.
    - "maximum", "minimum", "mean" and "median": that of the nearest `stat_length` elements, by default of all.
    - "empty": values that are not specified.

    `mode` may also be a `function(line, (before, after), axis, kwargs)` that writes the ends of a line. It is called
    for each line along each axis, which is slow if there are many.
    """
    x = as_array(array)
    widths = _widths(pad_width, x.ndim)
    if callable(mode):
        padded = _padded(x, widths, lib.tlf_pad, abi.BORDERS["constant"])
        _call_for_each_line(padded, widths, mode, kwargs)
        return padded

    keyword, default, fill = choice(mode, "mode", _MODES)
    if stray := kwargs.keys() - {keyword}:
        raise ValueError(f"pad: mode {mode!r} takes no {min(stray)}")
    setting = next((value for value in kwargs.values() if value is not None), default)
    if mode == "constant" and kwargs and not _has_entries(setting):
        return _padded(x, widths, lib.tlf_pad_with, assigned(setting, x))
    is_even = keyword == "reflect_type" and choice(setting, keyword, {"even": True, "odd": False})
    if fill is None or is_even or (mode == "constant" and not kwargs):
        return _padded(x, widths, lib.tlf_pad, abi.BORDERS.get(mode, abi.BORDERS["constant"]))
    if mode != "constant" and any(length == 0 and any(pair) for length, pair in zip(x.shape, widths, strict=True)):
        raise ValueError(f"pad: shape {x.shape} has an empty axis, which only a constant can extend")
    padded = _padded(x, widths, lib.tlf_pad, abi.BORDERS["constant"])
    _fill_sides(padded, x.shape, widths, fill, _pairs(setting, x.ndim, str(keyword)))
    return padded
