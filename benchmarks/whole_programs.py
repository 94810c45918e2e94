"""Times whole programs in Tilefire and in its peer, which is CuPy on a GPU and NumPy on a CPU.

Each result is checked against NumPy's, and a wrong one fails the run. A time is the median of warm runs, from
arguments that are on the device until every result is evaluated and the queue is empty.
"""

import argparse
import dataclasses
import importlib
import json
import multiprocessing
import os
import statistics
import sys
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
from programs import PROGRAMS, Program
from programs.program import TOLERANCES, Arguments, Module, Results, checked_error, copied_to

import tilefire as tl

OURS = "Tilefire"
FEWEST_WARM_UPS, MOST_WARM_UPS = 2, 4
SMALL_CALLS, SMALL_ROUNDS = 300, 9

# Each statement is on 100 elements. Its value, if it has one to compute, is passed to `evaluate`.
SMALL_STATEMENTS = {
    "a + b": "evaluate(a + b)",
    "a[1:] * 2": "evaluate(a[1:] * 2)",
    "a[3] = a[4]": "a[3] = a[4]",
    "float(a.sum())": "float(a.sum())",
    "a[1:-1]": "a[1:-1]",
    "m[1, 2]": "m[1, 2]",
    "a.shape": "a.shape",
    "a[1:-1] += b[1:-1]": "a[1:-1] += b[1:-1]",
}

Row = dict[str, Any]


@dataclasses.dataclass(frozen=True)
class Library:
    name: str
    xp: Module
    evaluate: Callable[..., None] = lambda *arrays: None
    sync: Callable[[], None] = lambda: None
    to_host: Callable[[Any], np.ndarray] = np.asarray

    def finish(self, values: Arguments) -> None:
        self.evaluate(*(each for each in values if hasattr(each, "shape")))
        self.sync()

    def timed(self, program: Program, host: Arguments) -> tuple[float, int, Results]:
        """The seconds, Tilefire's launches and the results of one run, on a fresh copy of the arguments."""
        arguments = copied_to(self.xp, host)
        self.finish(arguments)
        launches = self.count("launches")
        start = time.perf_counter()
        results = program.run(self.xp, *arguments)
        self.finish(results)
        return time.perf_counter() - start, self.count("launches") - launches, results

    def count(self, *counters: str) -> int:
        return sum(tl.stats()[each] for each in counters) if self.name == OURS else 0

    def warm_up(self, program: Program, host: Arguments, fewest: int) -> Results:
        """Tilefire builds a kernel only once it has been used enough, so this goes on until a run needs no new one."""
        for done in range(1, MOST_WARM_UPS + 1):
            kernels = self.count("builds", "cache_loads")
            *_, results = self.timed(program, host)
            if done >= fewest and self.count("builds", "cache_loads") == kernels:
                break
        return results


def load(name: str) -> Library:
    if name == OURS:
        return Library(name, tl, tl.eval, tl.sync)
    if name == "CuPy":
        cupy = importlib.import_module("cupy")
        return Library(name, cupy, sync=cupy.cuda.runtime.deviceSynchronize, to_host=cupy.asnumpy)
    return Library(name, np)


def fill_cache(library: str, name: str, size: str) -> None:
    load(library).warm_up(PROGRAMS[name], PROGRAMS[name].arguments(size), fewest=1)


def prepare(chosen: list[Program], size: str, libraries: list[str], jobs: int) -> dict[str, Results]:
    """Workers fill the disk caches and compute NumPy's results. They have all ended before any timing starts."""
    context = multiprocessing.get_context("spawn")  # a driver does not survive a fork
    with (
        mock.patch.dict(os.environ, OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1"),
        ProcessPoolExecutor(min(jobs, 3 * len(chosen)), context) as pool,
    ):
        compiling = [name for name in libraries if name != "NumPy"]
        fills = [pool.submit(fill_cache, name, each.name, size) for name in compiling for each in chosen]
        references = {each.name: pool.submit(each.reference, size) for each in chosen}
        for fill in fills:
            if error := fill.exception():  # the same error will show again, under its program's name
                print(f"A worker failed: {error!r}", file=sys.stderr)
        return {name: each.result() for name, each in references.items()}


def measure(program: Program, size: str, ours: Library, peer: Library, reference: Results, runs: int) -> Row:
    host = program.arguments(size)

    def check(library: Library, results: Results) -> float:
        return checked_error(library.name, [library.to_host(each) for each in results], reference)

    check(peer, peer.warm_up(program, host, fewest=1))
    error = check(ours, ours.warm_up(program, host, FEWEST_WARM_UPS))
    builds = ours.count("builds")
    times: dict[str, list[float]] = {ours.name: [], peer.name: []}
    while len(times[ours.name]) < runs:  # they take turns, so that a busy moment does not fall on one of them
        theirs, kernels = peer.timed(program, host)[0], ours.count("builds", "cache_loads")
        seconds, launches, results = ours.timed(program, host)
        if ours.count("builds", "cache_loads") == kernels:  # a rare statement earns its kernel only after many runs
            times[peer.name].append(theirs)
            times[ours.name].append(seconds)
    builds = ours.count("builds") - builds
    ms = {name: 1e3 * statistics.median(each) for name, each in times.items()}
    return {
        "case": program.name,
        "size": getattr(program, size),
        "large": program.large,
        "ms": ms,
        "ratio": ms[peer.name] / ms[ours.name],
        "launches": launches,
        "builds": builds,
        "error": max(error, check(ours, results)),
    }


def small_loop(library: Library, statement: str) -> Callable[[], float]:
    """A function that gives the microseconds of the statement, in a loop that ends with an empty queue."""
    host = np.arange(100, dtype=np.float32)
    a, b, m = arrays = copied_to(library.xp, (host, host, host.reshape(10, 10)))
    if library.name != OURS:  # an eager library should not pay for a call that does nothing
        statement = statement.removeprefix("evaluate")
    names = {"a": a, "b": b, "m": m, "evaluate": library.evaluate}
    timer = timeit.Timer(statement, globals=names)

    def microseconds() -> float:
        library.finish(arrays)
        start = time.perf_counter()
        timer.timeit(SMALL_CALLS)
        library.finish(arrays)
        return (time.perf_counter() - start) / SMALL_CALLS * 1e6

    return microseconds


def measure_small(case: str, ours: Library, peer: Library) -> Row:
    loops = {library.name: small_loop(library, SMALL_STATEMENTS[case]) for library in (ours, peer)}
    rounds = [{name: loop() for name, loop in loops.items()} for _ in range(1 + SMALL_ROUNDS)]
    us = {name: statistics.median(each[name] for each in rounds[1:]) for name in loops}
    return {"case": case, "us": us, "ratio": us[peer.name] / us[ours.name]}


def print_times(row: Row, unit: str, more: str = "") -> None:
    times = "".join(f"{each:10.2f}" for each in row[unit].values())
    print(f"{row['case'] + (' *' if row.get('large') else ''):22}{times}{row['ratio']:8.2f}{more}", flush=True)


def print_summary(title: str, rows: list[Row]) -> None:
    if rows:
        mean = statistics.geometric_mean(row["ratio"] for row in rows)
        worst = min(rows, key=lambda row: row["ratio"])
        print(f"{title} ({len(rows)}): geometric mean {mean:.2f}, worst {worst['ratio']:.2f} ({worst['case']})")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only",
        default="",
        metavar="TEXT",
        help="programs whose name contains this, or any of several with commas between; 'large' stands for those "
        "marked with a star, and 'small' for the statements on 100 elements",
    )
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results there")
    parser.add_argument("--tiny", action="store_true", help="use the sizes that are meant for checking")
    parser.add_argument("--runs", type=int, default=5, help="timed runs of each program (default 5)")
    parser.add_argument("--jobs", type=int, default=min(16, os.cpu_count() or 1), help="worker processes")
    options = parser.parse_args()
    if min(options.runs, options.jobs) < 1:
        parser.error("--runs and --jobs must be at least 1")
    words = options.only.split(",")
    options.small = not options.only or "small" in words
    options.chosen = [
        each
        for each in PROGRAMS.values()
        if any(word in each.name or (word == "large" and each.large) for word in words)
    ]
    if not options.chosen and not options.small:
        parser.error(f"no program's name contains {options.only!r}")
    return options


def main() -> None:
    options, start = parse_options(), time.perf_counter()
    device = tl.default_device().info
    size = "tiny" if options.tiny else "gpu" if device.is_gpu else "cpu"
    ours, peer = load(OURS), load("CuPy" if device.is_gpu else "NumPy")
    versions = {library.name: library.xp.__version__ for library in (ours, peer)}
    print(f"{device.name}, driver {device.driver}; {'; '.join(map(' '.join, versions.items()))}; {size} sizes")
    heading = f"{ours.name:>10}{peer.name:>10}{'ratio':>8}"

    rows: list[Row] = []
    failed: list[str] = []
    if options.chosen:
        print(f"Errors are relative to a result's largest value, and may reach {TOLERANCES}.", flush=True)
        references = prepare(options.chosen, size, list(versions), options.jobs)
        print(f"The references and the caches took {time.perf_counter() - start:.0f} s.")
        print("Launches are those of one run, and builds those after the warm-up. A run with a build is not timed.")
        print(f"\n{'Milliseconds':22}{heading}{'launches':>10}{'builds':>8}{'error':>8}")
        for program in options.chosen:
            try:
                row = measure(program, size, ours, peer, references.pop(program.name), options.runs)
            except Exception as error:  # the other programs are still worth timing
                failed.append(program.name)
                print(f"{program.name:22}FAILED: {error!r}", flush=True)
            else:
                rows.append(row)
                print_times(row, "ms", f"{row['launches']:10}{row['builds']:8}{row['error']:8.0e}")
        print_summary("\nAll programs", rows)
        print_summary("* On a million elements or more", [row for row in rows if row["large"]])

    small: list[Row] = []
    if options.small:
        print(f"\n{'Microseconds':22}{heading}")
        for case in SMALL_STATEMENTS:
            small.append(measure_small(case, ours, peer))
            print_times(small[-1], "us")
    if options.json:
        about = {"device": device.name, "driver": device.driver, "versions": versions, "peer": peer.name, "sizes": size}
        options.json.write_text(json.dumps({**about, "rows": rows, "small": small, "failed": failed}, indent=1))
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
