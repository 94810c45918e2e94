"""Paige and Saunders's LSQR (ACM Transactions on Mathematical Software 8, 1982), whose names the scalars have."""

import math

import numpy as np

import tilefire as tl

from ..._engine.array import Array
from ..arguments import inexact
from .operators import as_operator
from .systems import as_vector, device_of_problem, fetch, length


def _normalised(x: Array) -> tuple[Array, Array]:
    """The unit vector, or zeros, and the norm."""
    norm = length(x)
    unit = x / tl.where(norm > 0, norm, 1)
    tl.eval(unit)
    return unit, norm


def _rotation(a: float, b: float) -> tuple[float, float, float]:
    """The cosine and sine that turn (a, b) into (r, 0), and r."""
    r = math.hypot(a, b)
    return (a / r, b / r, r) if r else (1.0, 0.0, 0.0)


class _SolutionNorm:
    """The norm of x without reading it, by rotations that make the bidiagonal factor lower triangular."""

    def __init__(self) -> None:
        self._cosine, self._sine, self._last, self._settled = -1.0, 0.0, 0.0, 0.0

    def update(self, rho: float, theta: float, phi: float) -> float:
        diagonal, right = -self._cosine * rho, phi - self._sine * rho * self._last
        norm = math.hypot(self._settled, right / diagonal)
        self._cosine, self._sine, gamma = _rotation(diagonal, theta)
        self._last = right / gamma
        self._settled = math.hypot(self._settled, self._last)
        return norm


def lsqr(
    A: object,
    b: object,
    damp: float = 0.0,
    atol: float = 1e-6,
    btol: float = 1e-6,
    conlim: float = 1e8,
    iter_lim: int | None = None,
    show: bool = False,
    calc_var: bool = False,
    x0: object = None,
) -> tuple[Array, int, int, float, float, float, float, float, float, Array]:
    """Minimises `norm(A @ x - b)**2 + damp**2 * norm(x - x0)**2`, for an `A` of any shape and rank.

    `atol` and `btol` are the relative errors of `A` and `b`, and `conlim` is the largest condition number to go on
    with. `iter_lim` is by default 2 steps for each unknown. `show` prints a line at each. The results are:

        x       the solution
        istop   0 if the start solves it; 1 if x solves the system, 2 if it solves the least squares problem, and 3 if
                conlim was passed; 4, 5 and 6 for the same at the limit of the precision; 7 if iter_lim was reached
        itn     the number of steps
        r1norm  the norm of the residual r
        r2norm  the same, with the damping term
        anorm   an estimate of the Frobenius norm of the damped matrix
        acond   an estimate of its condition number
        arnorm  an estimate of the norm of the gradient
        xnorm   the norm of x - x0
        var     with calc_var, an estimate of the diagonal of the inverse of the normal matrix
    """
    device = device_of_problem(A, b, x0)
    a = as_operator(A, device)
    rows, columns = a.shape
    right = as_vector(b, "b", rows, device)
    right = right.astype(inexact(device, a.dtype, right.dtype))
    epsilon, damp = float(np.finfo(right.dtype).eps), float(damp)
    x = tl.zeros_like(right, shape=columns) if x0 is None else as_vector(x0, "x0", columns, device).astype(right.dtype)
    var = tl.zeros_like(x.real)

    u, u_norm = _normalised(right if x0 is None else right - a.matvec(x))
    v, v_norm = _normalised(a.rmatvec(u))
    w = v
    b_norm, phi_bar, alpha = fetch(length(right), u_norm, v_norm)
    b_norm = b_norm or phi_bar
    rho_bar, r_norm, gradient_norm = alpha, phi_bar, alpha * phi_bar
    a_norm = inverse_norm = damping_norm = x_norm = 0.0
    solution_norm, stop, steps = _SolutionNorm(), 0, 0
    most_steps = 2 * columns if iter_lim is None else iter_lim

    while gradient_norm != 0 and not stop and steps < most_steps:
        steps += 1
        # A step of Golub and Kahan's bidiagonalisation, for one wait.
        u, u_norm = _normalised(a.matvec(v) - v_norm * u)
        v, v_norm = _normalised(a.rmatvec(u) - u_norm * v)
        last_alpha, (beta, alpha, w_norm) = alpha, fetch(u_norm, v_norm, length(w))
        a_norm = math.hypot(a_norm, last_alpha, beta, damp)

        # One rotation removes the damping, and another the element below the diagonal.
        cosine, sine, rho_bar = _rotation(rho_bar, damp)
        damping_norm, phi_bar = math.hypot(damping_norm, sine * phi_bar), cosine * phi_bar
        cosine, sine, rho = _rotation(rho_bar, beta)
        theta, rho_bar, phi, phi_bar = sine * alpha, -cosine * alpha, cosine * phi_bar, sine * phi_bar

        if calc_var:
            var += abs(w / rho) ** 2
        x, w = x + (phi / rho) * w, v - (theta / rho) * w
        tl.eval(x, w)

        inverse_norm = math.hypot(inverse_norm, w_norm / rho)
        x_norm = solution_norm.update(rho, theta, phi)
        r_norm, gradient_norm = math.hypot(phi_bar, damping_norm), alpha * abs(sine * phi)
        reasons = (
            r_norm <= btol * b_norm + atol * a_norm * x_norm,
            gradient_norm <= atol * a_norm * r_norm,
            0 < conlim <= a_norm * inverse_norm,
            r_norm <= epsilon / 2 * (b_norm + a_norm * x_norm),
            gradient_norm <= epsilon / 2 * a_norm * r_norm,
            a_norm * inverse_norm >= 2 / epsilon,
            steps >= most_steps,
        )
        stop = next((number for number, holds in enumerate(reasons, 1) if holds), 0)
        if show:
            print(f"lsqr: step {steps}, residual {r_norm:.3e}, gradient {gradient_norm:.3e}")

    plain_squares = r_norm * r_norm - (damp * x_norm) ** 2
    plain_norm = math.copysign(math.sqrt(abs(plain_squares)), plain_squares)
    return x, stop, steps, plain_norm, r_norm, a_norm, a_norm * inverse_norm, gradient_norm, x_norm, var
