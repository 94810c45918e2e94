"""Timing a function whose results are lazy, and whose first calls compile."""

import dataclasses
import math
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from .._binding.arguments import INT64_MAX, bounded
from .._engine.array import Array
from .._io.transfer import eval as evaluate
from .._sparse.base import sparray
from .device import open_devices, stats

__all__ = ["Timing", "benchmark"]

_LEAST_RUNS = 5
_MOST_BUILDING_RUNS = 50  # in a row; a function that compiles at every call is then timed as it is


def _duration(seconds: float, like: float) -> str:
    scale, unit = (1, "s") if like >= 1 else (1e3, "ms") if like >= 1e-3 else (1e6, "us")
    return f"{seconds * scale:.{max(2 - math.floor(math.log10(max(like * scale, 1))), 0)}f} {unit}"


@dataclasses.dataclass(frozen=True, repr=False)
class Timing:
    """What `benchmark` measured, in seconds.

    `times` has the runs that count. `builds` is how many programs were compiled or loaded from the disk, and
    `build_seconds` is how much longer than the median the runs that did so took.
    """

    times: tuple[float, ...]
    builds: int
    build_seconds: float

    @property
    def median(self) -> float:
        """The middle time."""
        return float(np.median(self.times))

    @property
    def spread(self) -> float:
        """Half of the distance between the quartiles of the times. A difference of this size may be noise."""
        low, high = np.quantile(self.times, (0.25, 0.75))
        return float(high - low) / 2

    def __repr__(self) -> str:
        median, runs = self.median, len(self.times)
        text = f"{_duration(median, median)}, spread {_duration(self.spread, median)}, in {runs} run{'s' * (runs > 1)}"
        built = f"{self.builds} build{'s' * (self.builds > 1)} took {_duration(self.build_seconds, self.build_seconds)}"
        return f"{text}; {built} more" if self.builds else text


def _arrays_in(value: object, seen: set[int]) -> Iterator[Array]:
    if isinstance(value, Array):
        yield value
    elif id(value) not in seen:
        seen.add(id(value))
        for member in _members(value):
            yield from _arrays_in(member, seen)


def _members(value: Any) -> Any:
    if isinstance(value, (tuple, list)):
        return value
    if isinstance(value, Mapping):
        return value.values()
    if isinstance(value, sparray):
        return [value.data]
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    return ()


def _wait() -> None:
    for device in open_devices():
        device.synchronize()


def _programs() -> int:
    return sum(counters["builds"] + counters["cache_loads"] for counters in map(stats, open_devices()))


def _run(function: Callable[..., object], arguments: tuple[object, ...]) -> tuple[float, int]:
    """How long one call takes, and how many programs it makes."""
    programs, start = _programs(), time.perf_counter()
    evaluate(*_arrays_in(function(*arguments), set()))
    _wait()
    return time.perf_counter() - start, max(_programs() - programs, 0)


def benchmark(
    function: Callable[..., object], *arguments: object, seconds: float = 1, runs: int | None = None
) -> Timing:
    """Times `function(*arguments)`, up to when the device has computed the arrays that it returns.

        print(tl.benchmark(lambda: tl.exp(x) * 2))

    They may be within tuples, lists, dicts and dataclasses. A lazy result that is not returned is never computed. Lazy
    `arguments` are computed beforehand.

    It runs for about `seconds` and at least 5 times, or else so many `runs`. The first run does not count, since it
    warms the caches, and nor does any that compiles a kernel.
    """
    if not callable(function):
        raise TypeError(f"benchmark needs a function, such as `lambda: x * 2`, and not a {type(function).__name__}")
    if not 0 <= seconds < math.inf:
        raise ValueError(f"seconds is {seconds}, and must be 0 or more, and finite")
    least, span = (_LEAST_RUNS, seconds) if runs is None else (bounded(runs, "runs", 1, INT64_MAX), 0)
    evaluate(*_arrays_in(arguments, set()))
    _wait()

    first, builds = _run(function, arguments)
    building = [first] if builds else []
    times: list[float] = []
    in_a_row, deadline = 0, time.perf_counter() + span
    while len(times) < least or time.perf_counter() < deadline:
        taken, made = _run(function, arguments)
        in_a_row = in_a_row + 1 if made else 0
        if 0 < in_a_row <= _MOST_BUILDING_RUNS:
            building.append(taken)
            builds, deadline = builds + made, deadline + taken
        else:
            times.append(taken)
    median = float(np.median(times))
    return Timing(tuple(times), builds, sum(max(taken - median, 0) for taken in building))
