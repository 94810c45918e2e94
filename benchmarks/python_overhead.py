"""What a lazy operation costs from Python, with the result's release, before anything is evaluated."""

import statistics
import timeit

import numpy as np

import tilefire as tl

CALLS = 20_000
RUNS = 31


def microseconds(statement: str, names: dict[str, object]) -> float:
    return statistics.median(timeit.repeat(statement, globals=names, number=CALLS, repeat=RUNS)) / CALLS * 1e6


def main() -> None:
    host = np.arange(100, dtype=np.float32)
    a, b = tl.asarray(host), tl.asarray(host)
    np.testing.assert_array_equal(np.asarray(a + b), host + host)

    print(f"{a.device.info.name}, {a.size} elements, median of {RUNS} runs")
    for statement in ("a + b", "a + 1", "tl.add(a, b)", "np.add(a, b)"):
        print(f"{statement:14}{microseconds(statement, {'a': a, 'b': b, 'tl': tl, 'np': np}):6.2f} us")


if __name__ == "__main__":
    main()
