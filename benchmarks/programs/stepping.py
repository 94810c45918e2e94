"""Time stepping by slices, in one, two and three dimensions."""

import numpy as np

from .program import Arguments, Array, Module, Program, Results


def string_1d(xp: Module, u: Array, steps: int) -> Results:
    """A damped string with fixed ends is released from rest, and a pickup records one point of it."""
    v = xp.zeros_like(u)
    pickup = xp.zeros(steps)
    dt, damping = 0.5, 0.999
    for step in range(steps):
        v[1:-1] += dt * (u[2:] - 2 * u[1:-1] + u[:-2])
        v *= damping
        u += dt * v
        pickup[step] = u[len(u) // 3]
    return u, pickup


def plucked_string(rng: np.random.Generator, n: int, steps: int) -> Arguments:
    return np.sin(np.linspace(0, np.pi, n)) * (1 + 0.1 * rng.random(n)), steps


def heat_2d(xp: Module, t: Array, source: Array, steps: int) -> Results:
    """Heat spreads through a plate with two insulated edges and two at a fixed temperature."""
    alpha = 0.2
    for _ in range(steps):
        laplacian = t[2:, 1:-1] + t[:-2, 1:-1] + t[1:-1, 2:] + t[1:-1, :-2] - 4 * t[1:-1, 1:-1]
        t[1:-1, 1:-1] += alpha * laplacian + source[1:-1, 1:-1]
        t[0] = t[1]
        t[-1] = t[-2]
    return (t,)


def heated_plate(rng: np.random.Generator, n: int, steps: int) -> Arguments:
    return rng.random((n, n)), 0.01 * rng.random((n, n)), steps


def shallow_water_2d(xp: Module, h: Array, steps: int) -> Results:
    """Water sloshes in a closed basin, on a staggered grid with depths at the centres and velocities at the faces."""
    ny, nx = h.shape
    u = xp.zeros((ny, nx + 1))
    v = xp.zeros((ny + 1, nx))
    flux_x = xp.zeros_like(u)
    flux_y = xp.zeros_like(v)
    g, dt, dx = 9.81, 0.05, 1.0
    for _ in range(steps):
        u[:, 1:-1] -= g * dt / dx * (h[:, 1:] - h[:, :-1])
        v[1:-1, :] -= g * dt / dx * (h[1:, :] - h[:-1, :])
        flux_x[:, 1:-1] = 0.5 * (h[:, 1:] + h[:, :-1]) * u[:, 1:-1]
        flux_y[1:-1, :] = 0.5 * (h[1:, :] + h[:-1, :]) * v[1:-1, :]
        h -= dt / dx * (flux_x[:, 1:] - flux_x[:, :-1] + flux_y[1:, :] - flux_y[:-1, :])
    return h, u, v


def rippled_basin(rng: np.random.Generator, n: int, steps: int) -> Arguments:
    return 1 + 0.02 * rng.random((n, n)), steps


def acoustic_3d(xp: Module, p: Array, speed: Array, steps: int) -> Results:
    """A pressure wave crosses a block in which the speed of sound varies."""
    previous = p.copy()
    courant = (0.3 * speed[1:-1, 1:-1, 1:-1]) ** 2
    for _ in range(steps):
        centre = p[1:-1, 1:-1, 1:-1]
        laplacian = (
            p[2:, 1:-1, 1:-1]
            + p[:-2, 1:-1, 1:-1]
            + p[1:-1, 2:, 1:-1]
            + p[1:-1, :-2, 1:-1]
            + p[1:-1, 1:-1, 2:]
            + p[1:-1, 1:-1, :-2]
            - 6 * centre
        )
        previous[1:-1, 1:-1, 1:-1] = 2 * centre - previous[1:-1, 1:-1, 1:-1] + courant * laplacian
        p, previous = previous, p
    return (p,)


def noisy_block(rng: np.random.Generator, n: int, steps: int) -> Arguments:
    return rng.standard_normal((n, n, n)), rng.uniform(1, 1.5, (n, n, n)), steps


def poisson_2d(xp: Module, b: Array, most_steps: int) -> Results:
    """Conjugate gradients solve Poisson's equation without a matrix, and test for convergence at each step."""
    x = xp.zeros_like(b)
    r = b.copy()
    p = xp.pad(r, 1)
    rr = xp.sum(r * r)
    for _ in range(most_steps):
        ap = 4 * p[1:-1, 1:-1] - p[2:, 1:-1] - p[:-2, 1:-1] - p[1:-1, 2:] - p[1:-1, :-2]
        alpha = rr / xp.sum(p[1:-1, 1:-1] * ap)
        x += alpha * p[1:-1, 1:-1]
        r -= alpha * ap
        rr_new = xp.sum(r * r)
        if xp.sqrt(rr_new) < 1e-8:
            break
        p[1:-1, 1:-1] = r + rr_new / rr * p[1:-1, 1:-1]
        rr = rr_new
    return (x,)


def charges(rng: np.random.Generator, n: int, steps: int) -> Arguments:
    return rng.standard_normal((n, n)), steps


PROGRAMS = [
    Program(string_1d, plucked_string, gpu=(50_000, 500), cpu=(50_000, 300), tiny=(40, 5)),
    Program(heat_2d, heated_plate, gpu=(2048, 50), cpu=(1500, 10), tiny=(12, 3), large=True),
    Program(shallow_water_2d, rippled_basin, gpu=(600, 200), cpu=(300, 60), tiny=(10, 3)),
    Program(acoustic_3d, noisy_block, gpu=(160, 36), cpu=(128, 6), tiny=(7, 3), large=True),
    Program(poisson_2d, charges, gpu=(1000, 150), cpu=(1024, 15), tiny=(12, 4), large=True),
]
