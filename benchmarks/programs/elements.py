"""Dynamic programming, in loops over single elements."""

import numpy as np

from .program import Arguments, Array, Module, Program, Results


def time_warping(xp: Module, a: Array, b: Array) -> Results:
    """Each cell is the cost of the best alignment of the start of one series with the start of the other."""
    n, m = len(a), len(b)
    cost = xp.full((n + 1, m + 1), xp.inf)
    cost[0, 0] = 0
    for i in range(1, n + 1):
        for j in range(1, m + 1):
            best = xp.minimum(cost[i - 1, j - 1], xp.minimum(cost[i - 1, j], cost[i, j - 1]))
            cost[i, j] = abs(a[i - 1] - b[j - 1]) + best
    return (cost[1:, 1:],)


def two_series(rng: np.random.Generator, n: int) -> Arguments:
    return rng.standard_normal(n).cumsum(), rng.standard_normal(n).cumsum()


def matrix_chain(xp: Module, sides: Array) -> Results:
    """Each cell is the fewest multiplications that a run of matrices needs, over every place to split the run."""
    n = len(sides) - 1
    cost = xp.zeros((n, n), dtype=xp.int64)
    for length in range(1, n):
        for i in range(n - length):
            j = i + length
            splits = cost[i, i:j] + cost[i + 1 : j + 1, j] + sides[i] * sides[i + 1 : j + 1] * sides[j + 1]
            cost[i, j] = splits.min()
    return (cost,)


def matrix_sides(rng: np.random.Generator, n: int) -> Arguments:
    return (rng.integers(2, 100, n + 1),)


PROGRAMS = [
    Program(time_warping, two_series, gpu=(30,), cpu=(24,), tiny=(4,)),
    Program(matrix_chain, matrix_sides, gpu=(40,), cpu=(30,), tiny=(5,)),
]
