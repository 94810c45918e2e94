"""Runs the tuner twice while another process loads the device, and compares the widths that the two runs store.

Where they differ, the gap is the most by which either run found the other's choice slower than its own. The noise is
the sum of the two widths' spreads, in the run where that is larger, plus the 2% that the tuner takes for no gain. A gap
beyond the noise is a disagreement, and makes the exit status 1. Your own tuning file is neither read nor written.
"""

import argparse
import collections
import contextlib
import math
import multiprocessing
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from multiprocessing.synchronize import Event
from pathlib import Path

import tilefire as tl

LEAST_GAIN = 0.02
SAME, WITHIN_NOISE, DISAGREE = "same", "within noise", "DISAGREE"
LONGEST_BURST, LONGEST_PAUSE = 0.2, 0.1  # seconds


def load_device(started: Event) -> None:
    """Works in bursts of random length, since a steady load would slow every width alike."""
    device = tl.Device(cache_dir="off")
    data = tl.arange(2**26 if device.info.is_gpu else 2**22, dtype=tl.float32, device=device)
    parent = multiprocessing.parent_process()
    while parent and parent.is_alive():
        end = time.monotonic() + random.uniform(0, LONGEST_BURST)
        while time.monotonic() < end:
            float(tl.cumsum(data)[-1])
            started.set()
        time.sleep(random.uniform(0, LONGEST_PAUSE))


@contextlib.contextmanager
def under_load() -> Iterator[None]:
    spawning = multiprocessing.get_context("spawn")  # OpenCL does not survive a fork
    started = spawning.Event()
    process = spawning.Process(target=load_device, args=(started,))
    process.start()
    try:
        while process.is_alive() and not started.wait(0.1):
            pass
        if process.is_alive():
            yield
        if not process.is_alive():
            sys.exit("The process that loads the device failed.")
    finally:
        process.terminate()
        process.join()


def tune_twice(seconds: float | None) -> list[list[tl.TuneStep]]:
    """The second run has the first's compiled kernels, but not its widths."""
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for number in (1, 2):
            device, start = tl.Device(cache_dir=Path(folder), separate=True), time.monotonic()
            steps = tl.tune(device, seconds=seconds)
            changed = sum(step.best != step.built_in for step in steps)
            took = time.monotonic() - start
            print(
                f"Run {number}: {len(steps)} steps in {took:.0f} s, of which {changed} replaced the built-in width",
                flush=True,
            )
            if path := tl.tuning(device).path:
                path.unlink(missing_ok=True)
            runs.append(steps)
    return runs


def gap_and_noise(first: tl.TuneStep, second: tl.TuneStep) -> tuple[float, float]:
    """Both are shares of the time of the other run's choice. A choice that the other run rejected has no time."""
    gaps, noises = [], []
    for run, other in ((first, second.best), (second, first.best)):
        ms = run.ms.get(other, math.nan)
        if math.isnan(ms):
            return math.inf, 0
        gaps.append(1 - run.ms[run.best] / ms)
        noises.append((run.spread_ms[run.best] + run.spread_ms[other]) / ms)
    return max(0, *gaps), max(noises) + LEAST_GAIN


def compare(first: tl.TuneStep, second: tl.TuneStep) -> str:
    """Prints the step's row, and returns its verdict."""
    verdict, figures = SAME, ""
    if first.best != second.best:
        gap, noise = gap_and_noise(first, second)
        verdict, figures = WITHIN_NOISE if gap <= noise else DISAGREE, f": gap {gap:.1%}, noise {noise:.1%}"
    print(f"{first.kernel:20}{first.extent:>12,}{first.built_in:10}{first.best:7}{second.best:7}  {verdict}{figures}")
    return verdict


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, help="the limit of each run (default 100)")
    parser.add_argument("--no-load", action="store_true", help="leave the device as it is")
    options = parser.parse_args()
    device = tl.Device(cache_dir="off")
    if not tl.tuning(device).has_widths:
        sys.exit(f"{device.info.name} runs CPU-shaped kernels, which have no widths; set TILEFIRE_KERNELS=gpu.")
    print(f"Device: {device.info.name}", flush=True)
    with contextlib.nullcontext() if options.no_load else under_load():
        runs = tune_twice(options.seconds)
    if not all(runs):
        sys.exit("A run finished no step; allow more --seconds.")

    print(f"{'kernel':20}{'size':>12}{'built in':>10}{'run 1':>7}{'run 2':>7}")
    again = {(step.kernel, step.extent): step for step in runs[1]}
    pairs = [(step, again[key]) for step in runs[0] if (key := (step.kernel, step.extent)) in again]
    counts = collections.Counter(compare(*pair) for pair in pairs)
    print(
        f"Of the {len(pairs)} steps that both runs reached, out of {runs[0][0].total}, {counts[SAME]} are the same, "
        f"{counts[WITHIN_NOISE]} are within noise and {counts[DISAGREE]} disagree."
    )
    sys.exit(1 if counts[DISAGREE] else 0)


if __name__ == "__main__":
    main()
