"""What the benchmarks in Python share: calls that take turns, and the copy that they are measured against."""

import math
import statistics
import time
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import TypeVar

import numpy as np

import tilefire as tl

Call = Callable[[], object]  # does the work, and waits for it

Name = TypeVar("Name", bound=Hashable)
FEWEST_ROUNDS, MOST_ROUNDS = 3, 41


def finished(result: tl.Array) -> tl.Array:
    tl.eval(result)
    tl.sync(result.device)
    return result


def seconds_of(call: Call) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


class Copy:
    """The fastest on this device of a few of the copies in baseline.cl."""

    def __init__(self, device: tl.Device, elements: int) -> None:
        on_gpu = device.info.is_gpu
        source = Path(__file__).with_name("baseline.cl").read_text()
        self.device = device
        self.queued = 4 if on_gpu else 1  # so that the cost of a call does not make the copy look slow
        self.source = finished(tl.random.default_rng(0).random(elements, dtype=tl.float32, device=device))
        self.target = finished(tl.zeros_like(self.source))

        def form(name: str, floats_per_item: int, group: int, *arguments: int) -> Call:
            kernel = tl.Kernel(source, name, defines={"STREAMING": not on_gpu}, device=device)
            return lambda: kernel(self.target, self.source, *arguments, grid=elements // floats_per_item, group=group)

        forms = (
            [form("copy_16", 4, 128), form("copy_16", 4, 256), form("copy_32", 8, 256)]
            if on_gpu
            else [form(name, 1 << 18, 1, 1 << 18) for name in ("copy_chunk", "stream_chunk")]
        )
        self.form = min(forms, key=lambda each: min(self.seconds(each) for _ in range(7)))
        self.target[...] = -1
        self.form()
        np.testing.assert_array_equal(np.asarray(self.target[::4099]), np.asarray(self.source[::4099]))

    def seconds(self, form: Call) -> float:
        start = time.perf_counter()
        for _ in range(self.queued):
            form()
        tl.sync(self.device)
        return (time.perf_counter() - start) / self.queued

    def race(self, calls: Mapping[Name, Call], budget: float) -> tuple[dict[Name, float], float]:
        """The median seconds of each warm call, and the bytes a second of the copy, which takes turns with them."""
        times: dict[Name, list[float]] = {name: [] for name in calls}
        copies: list[float] = []
        deadline = time.perf_counter() + budget
        while len(copies) < FEWEST_ROUNDS or (len(copies) < MOST_ROUNDS and time.perf_counter() < deadline):
            copies.append(self.seconds(self.form))
            for name, call in calls.items():
                times[name].append(seconds_of(call))
        medians = {name: statistics.median(each) for name, each in times.items()}
        return medians, 2 * self.source.nbytes / statistics.median(copies)


def side_for(device: tl.Device) -> int:
    """S, as scripts/bench chooses it: six arrays of S x S floats must fit."""
    most = min(device.info.max_array_bytes, device.info.memory_bytes // 6) // 4
    return min(1 << 14 if device.info.is_gpu else 1 << 13, 1 << math.isqrt(most).bit_length() - 1)
