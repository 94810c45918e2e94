"""Least squares, the pseudoinverse and the rank: all from the singular values that are above a cutoff."""

from enum import Enum

import numpy as np
from numpy.linalg import LinAlgError

from .._binding import abi
from .._binding.library import lib
from .._engine.array import Array, as_array, results
from .._engine.handle import Handle
from .._engine.operands import ArrayLike, available, operand
from .stacks import matrices, require_finite

__all__ = ["lstsq", "matrix_rank", "pinv"]


class _Unset(Enum):
    """A default that None does not stand for."""

    UNSET = 0


def _epsilon(*arrays: Array) -> float:
    """That of the type in which these are factored together."""
    dtypes = [x.dtype if x.dtype.kind in "fc" else np.dtype(float) for x in arrays]
    return float(np.finfo(available(np.result_type(np.float32, *dtypes), arrays[0].device)).eps)


def _cutoffs(a: Array, hermitian: bool, **given: ArrayLike | None) -> tuple[abi.CutoffOptions, list[Handle]]:
    """The options, and the arrays that they point to, which must outlive the call."""
    arrays = {name: operand(value, a) for name, value in given.items() if value is not None}
    pointers = {name: x._as_parameter_ for name, x in arrays.items()}
    return abi.CutoffOptions(hermitian=bool(hermitian), **pointers), list(arrays.values())


def lstsq(
    a: ArrayLike, b: ArrayLike, rcond: float | None = None, *, cond: float | None = None, check_finite: bool = False
) -> tuple[Array, Array, Array, Array]:
    """(x, residuals, rank, singular values), where x is the shortest for which `a @ x` is nearest to `b`.

    `a` is (..., M, N), and `b` is (..., M, K) or one vector of M. A singular value counts as 0 unless it is above
    `rcond` times the greatest. By default that is about epsilon times the longer side, and an `rcond` that is not
    between 0 and 1 stands for the rounding error. `cond` is SciPy's name for it.

    The residuals are the squared distances that are left. For one matrix they are empty unless M is above N and the
    rank is N. For stacks, which NumPy does not take, they are always there.
    """
    a = matrices("lstsq", as_array(a, b), square=False)
    b, rcond = as_array(b, a), cond if rcond is None else rcond
    if check_finite:
        require_finite("lstsq", a, b)
    rows, columns = a.shape[-2:]
    if b.ndim == 0 or b.shape[-min(b.ndim, 2)] != rows:
        raise LinAlgError(f"lstsq: right-hand sides of shape {b.shape} do not have the {rows} rows of shape {a.shape}")
    if rcond is not None:
        rcond = _epsilon(a, b) / 2 if rcond <= 0 or rcond >= 1 else float(rcond)
    options, _arrays = _cutoffs(a, False, relative=rcond)
    x, residuals, rank, values = results(lib.tlf_lstsq, a, b, options=options, wanted=[True] * 4)
    if a.ndim == 2 and b.ndim <= 2:
        residuals = residuals.reshape(-1)[: None if rows > columns and int(rank) == columns else 0]
    return x, residuals, rank.astype(np.int32), values


def pinv(
    a: ArrayLike,
    rcond: ArrayLike | None = None,
    hermitian: bool = False,
    *,
    rtol: ArrayLike | _Unset | None = _Unset.UNSET,
    atol: ArrayLike | None = None,
    check_finite: bool = False,
) -> Array:
    """Moore and Penrose's inverse of each matrix: (..., M, N) -> (..., N, M).

    A singular value counts as 0 unless it is above `rcond` times the greatest, and each matrix may have its own. By
    default that is 1e-15, or in single precision the default of `lstsq`. `rtol` is another name for it, where None is
    epsilon times the longer side. It must also be above `atol`. With `hermitian`, only the lower triangle is read.
    """
    a = matrices("pinv", a, check_finite, square=hermitian)
    if rtol is not _Unset.UNSET:
        if rcond is not None:
            raise ValueError("pinv: rcond and rtol are two names for one thing, and both are given")
        rcond = max(a.shape[-2:]) * _epsilon(a) if rtol is None else rtol
    elif rcond is None and _epsilon(a) < 1e-15:
        rcond = 1e-15
    options, _arrays = _cutoffs(a, hermitian, relative=rcond, absolute=atol)
    return a._result(lib.tlf_pinv(a, options))


def matrix_rank(
    A: ArrayLike, tol: ArrayLike | None = None, hermitian: bool = False, *, rtol: ArrayLike | None = None
) -> Array:
    """How many singular values of each matrix are above `tol`, or else above `rtol` times the greatest.

    Each matrix may have its own, and by default `rtol` is epsilon times the longer side. With `hermitian`, only the
    lower triangle is read. A vector or a number has rank 1 unless it is all zeros.
    """
    if tol is not None and rtol is not None:
        raise ValueError("matrix_rank: tol and rtol are both given, and only one may be")
    a = as_array(A)
    if a.ndim < 2:
        return a.any().astype(np.int64)
    a = matrices("matrix_rank", a, square=hermitian)
    options, _arrays = _cutoffs(a, hermitian, relative=rtol, absolute=tol)
    return a._result(lib.tlf_matrix_rank(a, options))
