"""What the solvers share: their arguments, and the scalars of their steps."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import tilefire as tl

from ..._binding.library import lib
from ..._engine.array import Array
from ..._runtime.device import Device
from ..arguments import device_among, inexact
from .operators import LinearOperator, as_operator

_vdot, _where = lib.tlf_vdot.bare, lib.tlf_where.bare


def inner(x: Array, y: Array) -> Array:
    """`tilefire.vdot`, by a shorter path."""
    return tl.Scalar(_vdot(x._as_parameter_, y._as_parameter_), x._device, None, 0)


def either(condition: Array, x: Array, y: Array) -> Array:
    """`tilefire.where` of scalars, by a shorter path."""
    return tl.Scalar(_where(condition._as_parameter_, x._as_parameter_, y._as_parameter_), x._device, None, 0)


def squares(x: Array) -> Array:
    """The square of the norm."""
    return inner(x, x).real if x.dtype.kind == "c" else inner(x, x)


def length(x: Array) -> Array:
    return tl.sqrt(squares(x))


def fetch(*scalars: Array) -> Any:
    """Their values, for one wait."""
    return tl.stack(scalars).tolist()


def device_of_problem(*parts: object) -> Device:
    """That of the first operator or array that has one."""
    held = (each._device for each in parts if isinstance(each, LinearOperator))
    return next(filter(None, held), None) or device_among(*parts)


def as_vector(given: object, name: str, count: int, device: Device) -> Array:
    x = given if isinstance(given, Array) else tl.asarray(given, device=device)
    if x.shape not in ((count,), (count, 1)):
        raise ValueError(f"{name} has shape {x.shape}, and the matrix needs a vector of {count}")
    return x.reshape(count)


def as_square(given: object, name: str, device: Device, order: int | None = None) -> LinearOperator:
    a = as_operator(given, device)
    order = a.shape[0] if order is None else order
    if a.shape != (order, order):
        raise ValueError(f"{name} has shape {a.shape}, and must be square, of order {order}")
    return a


@dataclass(frozen=True)
class System:
    """`A x = b`, with a first guess, and a preconditioner that is near the inverse of A."""

    A: LinearOperator
    M: LinearOperator | None
    b: Array
    b_norm: float
    guess: Array | None
    goal: float  # the norm of the residual at which to stop
    most_steps: int

    @property
    def epsilon(self) -> float:
        return float(np.finfo(self.b.dtype).eps)

    def precondition(self, r: Array) -> Array:
        return r if self.M is None else self.M.matvec(r)

    def residual(self, x: Array) -> Array:
        r = self.b - self.A.matvec(x)
        tl.eval(r)
        return r

    def start(self) -> tuple[Array, Array]:
        """The first x, and its residual. If b is 0, so is the solution, whatever the guess."""
        if self.guess is None or self.b_norm == 0:
            return tl.zeros_like(self.b), self.b
        return self.guess, self.residual(self.guess)


def read_system(A: object, b: object, x0: object, M: object, rtol: float, atol: float, maxiter: int | None) -> System:
    if not (rtol >= 0 and atol >= 0):
        raise ValueError(f"rtol is {rtol} and atol is {atol}, and neither may be below 0")
    if maxiter is not None and maxiter < 1:
        raise ValueError(f"maxiter is {maxiter}, and must be at least 1")
    device = device_of_problem(A, b, x0, M)
    a = as_square(A, "A", device)
    order = a.shape[0]
    m = None if M is None else as_square(M, "M", device, order)
    right = as_vector(b, "b", order, device)
    right = right.astype(inexact(device, a.dtype, right.dtype))
    if isinstance(x0, str):
        if x0 != "Mb":
            raise ValueError(f"x0 is {x0!r}, and must be a vector or 'Mb'")
        x0 = right if m is None else m.matvec(right)
    guess = None if x0 is None else as_vector(x0, "x0", order, device).astype(right.dtype)
    b_norm = float(length(right))
    return System(a, m, right, b_norm, guess, max(float(atol), float(rtol) * b_norm), maxiter or max(10 * order, 1))
