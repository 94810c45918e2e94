"""Conjugate gradients, and their stabilised form for matrices that are not Hermitian."""

from collections.abc import Callable

import tilefire as tl

from ..._engine.array import Array
from ..._runtime.device import Device
from .systems import either, fetch, inner, read_system, squares

_LOST_SHADOW, _STALLED = -10, -11  # SciPy's codes


def _steps_between_waits(device: Device) -> int:
    """A GPU stands idle from the end of a wait until the next launch, so it is given several steps at a time."""
    return 8 if device.info.is_gpu else 1


def cg(
    A: object,
    b: object,
    x0: object = None,
    *,
    rtol: float = 1e-5,
    atol: float = 0.0,
    maxiter: int | None = None,
    M: object = None,
    callback: Callable[[Array], object] | None = None,
) -> tuple[Array, int]:
    """(x, info): the solution of `A @ x = b` by conjugate gradients, for a Hermitian, positive definite `A`.

    `A` is anything that `aslinearoperator` takes, as is the preconditioner `M`, which should be near its inverse. The
    search starts at `x0`, and ends when the residual's norm is within `max(rtol * norm(b), atol)`. Then `info` is 0.
    Otherwise it is `maxiter`, by default 10 steps for each unknown. `callback` is given x after each step.
    """
    system = read_system(A, b, x0, M, rtol, atol, maxiter)
    x, r = system.start()
    stride = 1 if callback else _steps_between_waits(x.device)
    zero = tl.zeros_like(x, shape=())
    p, rho = None, zero
    for step in range(system.most_steps):
        # Once it is done the factors are 0, so steps that are taken before the host learns of it change nothing.
        r_squares = squares(r)
        is_done = r_squares <= system.goal * system.goal
        if step % stride == 0 and is_done:
            return x, 0
        z = system.precondition(r)
        last_rho, rho = rho, (r_squares if z is r else inner(r, z))
        p = z.copy() if p is None else z + either(is_done, zero, rho / last_rho) * p
        tl.eval(x, p)  # in one pass, since both read the last p

        q = system.A.matvec(p)
        alpha = either(is_done, zero, rho / inner(p, q))
        tl.eval(alpha)
        x, r = x + alpha * p, r - alpha * q
        tl.eval(r)
        if callback:
            callback(x)
    return x, 0 if is_done else system.most_steps


def bicgstab(
    A: object,
    b: object,
    x0: object = None,
    *,
    rtol: float = 1e-5,
    atol: float = 0.0,
    maxiter: int | None = None,
    M: object = None,
    callback: Callable[[Array], object] | None = None,
) -> tuple[Array, int]:
    """As `cg`, for any square `A`, by van der Vorst's BiCGSTAB. `info` is negative if the method breaks down."""
    system = read_system(A, b, x0, M, rtol, atol, maxiter)
    x, r = system.start()
    goal, tiny = system.goal * system.goal, system.epsilon**2
    shadow, p, rho = r, r, squares(r)
    if (first_squares := float(rho)) <= goal:
        return x, 0
    for _ in range(system.most_steps):
        p_hat = system.precondition(p)
        v = system.A.matvec(p_hat)
        slope = inner(shadow, v)
        alpha = rho / slope
        s = r - alpha * v
        tl.eval(s)
        s_hat = system.precondition(s)
        t = system.A.matvec(s_hat)
        omega = inner(t, s) / squares(t)
        halfway = x + alpha * p_hat
        next_x, r = halfway + omega * s_hat, s - omega * t
        tl.eval(next_x, r)
        rho, last_rho = inner(shadow, r), rho

        # The whole step is queued before any of it is judged, so that there is one wait.
        slope_size, s_squares, omega_size, r_squares, rho_size = map(
            abs, fetch(slope, squares(s), omega, squares(r), rho)
        )
        if slope_size == 0:
            return x, _STALLED
        if s_squares <= goal:
            return halfway, 0
        x = next_x
        if callback:
            callback(x)
        if r_squares <= goal:
            return x, 0
        if rho_size < tiny * first_squares:
            return x, _LOST_SHADOW
        if not omega_size > 0:
            return x, _STALLED
        p = r + (rho / last_rho) * (alpha / omega) * (p - omega * v)
        tl.eval(p)
    return x, system.most_steps
