"""Sets of points: masks, gathers, and every pair at once."""

import numpy as np

from .program import Arguments, Array, Module, Program, Results


def bouncing(xp: Module, height: Array, velocity: Array, steps: int) -> Results:
    """Balls fall through the air, and masks pick out those that have hit the floor."""
    bounces = xp.zeros(len(height), dtype=xp.int64)
    g, drag, dt = 9.81, 0.05, 0.02
    for _ in range(steps):
        velocity -= dt * (g + drag * velocity * xp.abs(velocity))
        height += dt * velocity
        hit = height < 0
        height[hit] = -height[hit]
        velocity[hit] *= -0.8
        bounces[hit] += 1
    return height, velocity, bounces


def thrown_balls(rng: np.random.Generator, n: int, steps: int) -> Arguments:
    return rng.random(n), rng.normal(0, 4, n), steps


def page_rank(xp: Module, source: Array, target: Array, n: int, steps: int) -> Results:
    """Rank flows along a list of links, by a gather and a weighted count."""
    degree = xp.bincount(source, minlength=n)
    dangling = degree == 0
    rank = xp.full(n, 1 / n)
    for _ in range(steps):
        share = rank / xp.maximum(degree, 1)
        received = xp.bincount(target, weights=share[source], minlength=n)
        rank = 0.15 / n + 0.85 * (received + rank[dangling].sum() / n)
    return (rank,)


def links(rng: np.random.Generator, n: int, steps: int) -> Arguments:
    return rng.integers(0, n, 4 * n), (n * rng.random(4 * n) ** 2).astype(np.int64), n, steps


def n_body(xp: Module, position: Array, velocity: Array, mass: Array, steps: int) -> Results:
    """Every body pulls on every other, with softened gravity."""
    dt, softening = 0.01, 0.1
    for _ in range(steps):
        offset = position[None, :, :] - position[:, None, :]
        squared = xp.sum(offset**2, axis=2) + softening**2
        pull = mass * squared**-1.5
        velocity += dt * xp.sum(pull[:, :, None] * offset, axis=1)
        position += dt * velocity
    return position, velocity


def cluster_of_stars(rng: np.random.Generator, n: int, steps: int) -> Arguments:
    return rng.standard_normal((n, 3)), 0.1 * rng.standard_normal((n, 3)), rng.random(n) / n, steps


def k_means(xp: Module, points: Array, k: int, steps: int) -> Results:
    """Each point joins its nearest centre, and each centre moves to the mean of its points."""
    centres = points[:k].copy()
    for _ in range(steps):
        distances = ((points[:, None, :] - centres[None, :, :]) ** 2).sum(axis=2)
        labels = distances.argmin(axis=1)
        for j in range(k):
            centres[j] = points[labels == j].mean(axis=0)
    return centres, labels


def blobs(rng: np.random.Generator, n: int, k: int, steps: int) -> Arguments:
    return rng.normal(0, 2, (k, 8))[rng.integers(0, k, n)] + rng.standard_normal((n, 8)), k, steps


PROGRAMS = [
    Program(bouncing, thrown_balls, gpu=(1_000_000, 100), cpu=(1_000_000, 15), tiny=(50, 5), large=True),
    Program(page_rank, links, gpu=(500_000, 60), cpu=(300_000, 10), tiny=(60, 3), large=True),
    Program(n_body, cluster_of_stars, gpu=(1000, 32), cpu=(1000, 3), tiny=(9, 2), large=True),
    Program(k_means, blobs, gpu=(100_000, 12, 20), cpu=(50_000, 8, 5), tiny=(40, 3, 2), large=True),
]
