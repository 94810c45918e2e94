"""The faults of shape for which NumPy raises LinAlgError, where the library would give a plain ValueError."""

from numpy.linalg import LinAlgError

from .._engine.array import Array


def check_matrices(operation: str, a: Array, *, square: bool = False) -> None:
    if a.ndim < 2:
        raise LinAlgError(f"{operation}: shape {a.shape} has too few axes; matrices need at least 2")
    if square and a.shape[-2] != a.shape[-1]:
        raise LinAlgError(f"{operation}: the matrices of shape {a.shape} are not square")
