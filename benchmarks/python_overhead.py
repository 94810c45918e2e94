"""What a lazy operation costs from Python, with the result's release, before anything is evaluated."""

import statistics
import timeit

import numpy as np

import tilefire as tl

CALLS = 20_000
RUNS = 31
STATEMENTS = ("a + b", "a + 1", "tl.add(a, b)", "np.add(a, b)")


def main() -> None:
    host = np.arange(100, dtype=np.float32)
    a, b = tl.asarray(host), tl.asarray(host)
    np.testing.assert_array_equal(np.asarray(a + b), host + host)

    # They take turns, so that a busy moment on the machine does not fall on one of them.
    names = {"a": a, "b": b, "tl": tl, "np": np}
    rounds = [[timeit.timeit(each, globals=names, number=CALLS) for each in STATEMENTS] for _ in range(RUNS)]

    print(f"{a.device.info.name}, {a.size} elements, median of {RUNS} runs")
    for statement, seconds in zip(STATEMENTS, zip(*rounds, strict=True), strict=True):
        print(f"{statement:14}{statistics.median(seconds) / CALLS * 1e6:6.2f} us")


if __name__ == "__main__":
    main()
