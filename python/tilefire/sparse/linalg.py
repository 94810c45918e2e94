"""Iterative solvers, with the names and meanings of `scipy.sparse.linalg`."""

from typing import TYPE_CHECKING

from .._engine.absent import refuse as _refuse
from .._sparse.norms import norm
from .._sparse.solvers.eigenvalues import ArpackNoConvergence, eigsh
from .._sparse.solvers.gmres import gmres
from .._sparse.solvers.gradients import bicgstab, cg
from .._sparse.solvers.least_squares import lsqr
from .._sparse.solvers.operators import LinearOperator, aslinearoperator

__all__ = [
    "LinearOperator", "aslinearoperator", "cg", "bicgstab", "gmres", "lsqr", "eigsh", "ArpackNoConvergence", "norm",
]  # fmt: skip

if not TYPE_CHECKING:  # to which a __getattr__ would make any name one of ours

    def __getattr__(name: str) -> object:
        _refuse("scipy.sparse.linalg", "module 'tilefire.sparse.linalg'", name)
