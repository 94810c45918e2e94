"""Loops over the rows and columns of a matrix."""

import numpy as np

from .program import Arguments, Array, Module, Program, Results


def elimination(xp: Module, a: Array, b: Array) -> Results:
    """Gaussian elimination and back substitution solve a system that needs no pivoting."""
    n = len(b)
    for k in range(n - 1):
        factors = a[k + 1 :, k] / a[k, k]
        a[k + 1 :, k:] -= xp.outer(factors, a[k, k:])
        b[k + 1 :] -= factors * b[k]
    x = xp.zeros(n)
    for i in reversed(range(n)):
        x[i] = (b[i] - a[i, i + 1 :] @ x[i + 1 :]) / a[i, i]
    return (x,)


def dominant_system(rng: np.random.Generator, n: int) -> Arguments:
    return rng.random((n, n)) + n * np.eye(n), rng.random(n)


def tridiagonal(xp: Module, lower: Array, diagonal: Array, upper: Array, d: Array) -> Results:
    """A recurrence down the rows and another back up solve a tridiagonal system in each column."""
    n = len(d)
    for i in range(1, n):
        w = lower[i] / diagonal[i - 1]
        diagonal[i] -= w * upper[i - 1]
        d[i] -= w * d[i - 1]
    x = xp.empty_like(d)
    x[-1] = d[-1] / diagonal[-1]
    for i in range(n - 2, -1, -1):
        x[i] = (d[i] - upper[i] * x[i + 1]) / diagonal[i]
    return (x,)


def bands(rng: np.random.Generator, n: int, systems: int) -> Arguments:
    lower, diagonal, upper, d = rng.random((4, n, systems))
    return lower, diagonal + 3, upper, d


def gram_schmidt(xp: Module, a: Array) -> Results:
    """Modified Gram-Schmidt makes a QR factorisation, a column at a time."""
    n = a.shape[1]
    q = xp.zeros_like(a)
    r = xp.zeros((n, n))
    for k in range(n):
        r[k, k] = xp.sqrt(xp.sum(a[:, k] ** 2))
        q[:, k] = a[:, k] / r[k, k]
        r[k, k + 1 :] = q[:, k] @ a[:, k + 1 :]
        a[:, k + 1 :] -= q[:, k, None] * r[k, k + 1 :]
    return q, r


def tall_matrix(rng: np.random.Generator, m: int, n: int) -> Arguments:
    return (rng.standard_normal((m, n)),)


def cholesky(xp: Module, a: Array) -> Results:
    """The lower Cholesky factor is found a column at a time."""
    low = xp.zeros_like(a)
    for j in range(len(a)):
        low[j, j] = xp.sqrt(a[j, j] - xp.dot(low[j, :j], low[j, :j]))
        low[j + 1 :, j] = (a[j + 1 :, j] - low[j + 1 :, :j] @ low[j, :j]) / low[j, j]
    return (low,)


def positive_definite(rng: np.random.Generator, n: int) -> Arguments:
    a = rng.random((n, n))
    return (a + a.T + 2 * n * np.eye(n),)


def shortest_paths(xp: Module, distance: Array) -> Results:
    """The distance between every two towns is shortened by way of each town in turn."""
    for k in range(len(distance)):
        distance = xp.minimum(distance, distance[:, k, None] + distance[None, k, :])
    return (distance,)


def roads(rng: np.random.Generator, n: int) -> Arguments:
    lengths = rng.integers(1, 1000, (n, n), dtype=np.int32)
    np.fill_diagonal(lengths, 0)
    return (lengths,)


PROGRAMS = [
    Program(elimination, dominant_system, gpu=(500,), cpu=(300,), tiny=(6,)),
    Program(tridiagonal, bands, gpu=(400, 4000), cpu=(200, 2000), tiny=(5, 7)),
    Program(gram_schmidt, tall_matrix, gpu=(2000, 400), cpu=(600, 150), tiny=(9, 4)),
    Program(cholesky, positive_definite, gpu=(500,), cpu=(300,), tiny=(6,)),
    Program(shortest_paths, roads, gpu=(1200,), cpu=(1000,), tiny=(7,), large=True),
]
