"""Saad and Schultz's GMRES, with restarts."""

import math
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..._binding.arguments import choice
from ..._engine.array import Array
from .krylov import Basis
from .systems import length, read_system


class _Projection:
    """The least squares problem within the basis, on the host. Rotations keep its Hessenberg matrix triangular."""

    def __init__(self, first: NDArray[Any], most: int) -> None:
        self._triangle = np.zeros((most, most), first.dtype)
        self._rotations = np.eye(most + 1, dtype=first.dtype)  # the product of them all
        self._norm = abs(first[0])
        self.count = 0

    @property
    def residual(self) -> float:
        return float(self._norm * abs(self._rotations[self.count, 0]))

    def append(self, column: NDArray[Any]) -> None:
        """Leaves out a column that adds nothing, as the last of a singular matrix may."""
        j = self.count
        column = self._rotations[: j + 2, : j + 2] @ column
        above, below = column[j:]
        if size := math.hypot(abs(above), abs(below)):
            rotation = np.array([[above.conjugate(), below.conjugate()], [-below, above]]) / size
            self._rotations[j : j + 2] = rotation @ self._rotations[j : j + 2]
            self._triangle[: j + 1, j] = *column[:j], size
            self.count += 1

    def solution(self) -> NDArray[Any]:
        n = self.count
        return np.linalg.solve(self._triangle[:n, :n], self._norm * self._rotations[:n, 0])


def gmres(
    A: object,
    b: object,
    x0: object = None,
    *,
    rtol: float = 1e-5,
    atol: float = 0.0,
    restart: int | None = None,
    maxiter: int | None = None,
    M: object = None,
    callback: Callable[[Any], object] | None = None,
    callback_type: Literal["x", "pr_norm", "legacy"] | None = None,
) -> tuple[Array, int]:
    """As `cg`, for any square `A`, by minimising the residual. `M` multiplies on the left.

    It keeps a vector for each step, and starts afresh after `restart` of them, by default 20. `maxiter` counts those
    cycles. With `callback_type` "x", `callback` is given x after each cycle. With "pr_norm", it is given the norm of
    the preconditioned residual over that of `b`, after each step. "legacy", the default, is the same but makes
    `maxiter` count steps.
    """
    kinds = {None: "legacy", "legacy": "legacy", "pr_norm": "pr_norm", "x": "x"}
    kind = choice(callback_type, "gmres: callback_type", kinds)
    if restart is not None and restart < 1:
        raise ValueError(f"gmres: restart is {restart}, and must be at least 1")
    system = read_system(A, b, x0, M, rtol, atol, maxiter)
    x, r = system.start()
    if (r_norm := float(length(r))) <= system.goal:
        return x, 0

    cycle = min(restart or 20, x.size)
    steps_left = system.most_steps * (1 if callback and kind == "legacy" else cycle)
    basis, caution = Basis((cycle + 1, x.size), x.dtype, x.device), 1.0
    for _ in range(system.most_steps):
        # Only the preconditioned residual is known within a cycle. It is to shrink by as much as the true one must.
        projection = _Projection(basis.extend(0, system.precondition(r)), cycle)
        aim = projection.residual * min(system.goal / r_norm, caution)
        for j in range(min(cycle, steps_left)):
            column = basis.extend(j + 1, system.precondition(system.A.matvec(basis.vectors[j])))
            projection.append(column)
            steps_left -= 1
            if callback and kind != "x":
                callback(projection.residual / system.b_norm)
            if projection.residual <= aim or column[-1] == 0:
                caution = max(caution / 4, system.epsilon)  # for if that proves too little
                break
        x = x + basis.combine(projection.solution())
        r = system.residual(x)
        if callback and kind == "x":
            callback(x)
        r_norm, last_norm = float(length(r)), r_norm
        if r_norm <= system.goal:
            return x, 0
        is_stuck = column[-1] == 0 and r_norm >= last_norm
        if is_stuck or not steps_left or math.isnan(r_norm):
            break
    return x, system.most_steps
