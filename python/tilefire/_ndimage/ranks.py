"""The filters that choose one element of each window by its rank."""

from typing import SupportsIndex

from .._binding.arguments import INT64_MAX, Ints, bounded
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .arguments import Mode, Modes
from .outputs import Output, Target
from .windows import greatest, least, ranked, window_of


def minimum_filter(
    input: ArrayLike,
    size: Ints | None = None,
    footprint: ArrayLike | None = None,
    output: Output = None,
    mode: Modes = "reflect",
    cval: float = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The least value in a box of that `size`, or under a `footprint`. The cost of a box does not grow with it."""
    x = as_array(input, output, footprint)
    target, window = Target(output, x), window_of(x, size, footprint, None, mode, cval, origin, axes)
    return target.deliver(least(x, window, target.dtype))


def maximum_filter(
    input: ArrayLike,
    size: Ints | None = None,
    footprint: ArrayLike | None = None,
    output: Output = None,
    mode: Modes = "reflect",
    cval: float = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The greatest value in a box of that `size`, or under a `footprint`. The cost of a box does not grow with it."""
    x = as_array(input, output, footprint)
    target, window = Target(output, x), window_of(x, size, footprint, None, mode, cval, origin, axes)
    return target.deliver(greatest(x, window, target.dtype))


def minimum_filter1d(
    input: ArrayLike,
    size: SupportsIndex,
    axis: SupportsIndex = -1,
    output: Output = None,
    mode: Mode = "reflect",
    cval: float = 0.0,
    origin: SupportsIndex = 0,
) -> Array:
    """The least of `size` neighbours along one axis."""
    return minimum_filter(input, bounded(size, "size", 1, INT64_MAX), None, output, mode, cval, origin, axes=axis)


def maximum_filter1d(
    input: ArrayLike,
    size: SupportsIndex,
    axis: SupportsIndex = -1,
    output: Output = None,
    mode: Mode = "reflect",
    cval: float = 0.0,
    origin: SupportsIndex = 0,
) -> Array:
    """The greatest of `size` neighbours along one axis."""
    return maximum_filter(input, bounded(size, "size", 1, INT64_MAX), None, output, mode, cval, origin, axes=axis)


def rank_filter(
    input: ArrayLike,
    rank: SupportsIndex,
    size: Ints | None = None,
    footprint: ArrayLike | None = None,
    output: Output = None,
    mode: Mode = "reflect",
    cval: float = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The element of each window that has `rank` others below it. A negative rank counts from the greatest."""
    x = as_array(input, output, footprint)
    target, window = Target(output, x), window_of(x, size, footprint, None, mode, cval, origin, axes)
    place = bounded(rank, "rank", -window.count, window.count - 1) % window.count
    return target.deliver(ranked(x, window, place, target.dtype))


def percentile_filter(
    input: ArrayLike,
    percentile: float,
    size: Ints | None = None,
    footprint: ArrayLike | None = None,
    output: Output = None,
    mode: Mode = "reflect",
    cval: float = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The element of each window that has that percentage of them below it. A negative one counts back from 100."""
    if not -100 <= percentile <= 100:
        raise ValueError(f"percentile {percentile} is outside -100 to 100")
    x = as_array(input, output, footprint)
    target, window = Target(output, x), window_of(x, size, footprint, None, mode, cval, origin, axes)
    below = int(window.count * float(percentile + 100 if percentile < 0 else percentile) / 100)
    return target.deliver(ranked(x, window, min(below, window.count - 1), target.dtype))


def median_filter(
    input: ArrayLike,
    size: Ints | None = None,
    footprint: ArrayLike | None = None,
    output: Output = None,
    mode: Mode = "reflect",
    cval: float = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The middle element of each window: of an even count, the upper.

    Along one axis, the cost grows only with the logarithm of the size.
    """
    return percentile_filter(input, 50, size, footprint, output, mode, cval, origin, axes=axes)
