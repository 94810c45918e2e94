"""Square systems, from their matrices or from their factors."""

from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import numpy as np

from .._array.matrices import tril, triu
from .._binding import abi
from .._binding.arguments import choice
from .._binding.library import lib
from .._engine.array import Array, as_array, as_arrays
from .._engine.dtypes import float32, float64
from .._engine.operands import ArrayLike, available
from .stacks import BY_UPPER, matrices, require_finite

Trans: TypeAlias = Literal[0, 1, 2, "N", "T", "C"]

_SYSTEMS: dict[Any, int] = {0: 0, 1: 1, 2: 2, "N": 0, "T": 1, "C": 2}  # tlf_system


def _general(a: Array, b: Array) -> Array:
    return a._array(lib.tlf_solve(a, b))


def _positive_definite(a: Array, b: Array, lower: bool) -> Array:
    # The factor is found before it meets `b`, so it must have their common precision already.
    types = [np.promote_types(x.dtype, float32 if x.dtype.kind in "fc" else float64) for x in (a, b)]
    a = a.astype(available(np.result_type(*types), a.device), copy=False)
    options = BY_UPPER[not lower]
    return a._array(lib.tlf_cho_solve(a._array(lib.tlf_cholesky(a, options)), b, options))


def _symmetric(a: Array, b: Array, lower: bool) -> Array:
    half = a if lower else a.mT
    return _general(tril(half) + tril(half, -1).mT, b)


def _hermitian(a: Array, b: Array, lower: bool) -> Array:
    beside = tril(a, -1) if lower else triu(a, 1)
    return _general(beside + beside.mT.conj() + tril(triu(a.real)), b)


# By SciPy's `assume_a`. Each reads only the elements that its structure has.
_STRUCTURES: dict[str, Callable[[Array, Array, bool], Array]] = {
    **dict.fromkeys(("general", "gen", "banded"), lambda a, b, _: _general(a, b)),
    **dict.fromkeys(("positive definite", "pos"), _positive_definite),
    **dict.fromkeys(("symmetric", "sym"), _symmetric),
    **dict.fromkeys(("hermitian", "her"), _hermitian),
    "lower triangular": lambda a, b, _: solve_triangular(a, b, lower=True, check_finite=False),
    "upper triangular": lambda a, b, _: solve_triangular(a, b, check_finite=False),
    "diagonal": lambda a, b, _: solve_triangular(triu(tril(a)), b, check_finite=False),
    "tridiagonal": lambda a, b, _: _general(triu(tril(a, 1), -1), b),
}


def solve(
    a: ArrayLike,
    b: ArrayLike,
    *,
    assume_a: str | None = None,
    lower: bool = False,
    overwrite_a: bool = False,
    overwrite_b: bool = False,
    check_finite: bool = False,
) -> Array:
    """The x for which `a @ x` is `b`. `a` is (..., N, N), and `b` is (..., N, K), or else one vector of N.

    `assume_a` names a structure, as in SciPy, and what lies outside it is not read. For "pos", "sym" and "her", that
    is the lower triangle, or if `lower`, the upper one. A singular matrix is a LinAlgError.
    """
    a = matrices("solve", as_array(a, b))
    b = as_array(b, a)
    if check_finite:
        require_finite("solve", a, b)
    if assume_a is None:
        return _general(a, b)
    return choice(assume_a, "solve: assume_a", _STRUCTURES)(a, b, lower)


def inv(a: ArrayLike, *, overwrite_a: bool = False, check_finite: bool = False) -> Array:
    """The inverse of each matrix. A singular one is a LinAlgError."""
    a = matrices("inv", a, check_finite)
    return Array(lib.tlf_inv.bare(a._as_parameter_), a._device)


def solve_triangular(
    a: ArrayLike,
    b: ArrayLike,
    trans: Trans = 0,
    lower: bool = False,
    unit_diagonal: bool = False,
    overwrite_b: bool = False,
    check_finite: bool = True,
) -> Array:
    """As `solve`, for the upper triangle of `a`, or the `lower` one. A `unit_diagonal` counts as ones.

    With a `trans` of 1 or "T" the system has that triangle's transpose, and with 2 or "C" its conjugate transpose.
    """
    system = choice(trans, "solve_triangular: trans", _SYSTEMS)
    a, b = as_arrays(a, b)
    if check_finite:
        require_finite("solve_triangular", a, b)
    options = abi.TriangularOptions(upper=not lower, unit_diagonal=unit_diagonal, system=system)
    return a._array(lib.tlf_solve_triangular(a, b, options))


def lu_solve(
    lu_and_piv: tuple[ArrayLike, ArrayLike],
    b: ArrayLike,
    trans: Trans = 0,
    overwrite_b: bool = False,
    check_finite: bool = True,
) -> Array:
    """As `solve`, given what `lu_factor` made of the matrices. `trans` is as in `solve_triangular`."""
    system = choice(trans, "lu_solve: trans", _SYSTEMS)
    packed, pivots = lu_and_piv
    packed = as_array(packed, pivots, b)
    b = as_array(b, packed)
    if check_finite:
        require_finite("lu_solve", b)
    return packed._array(lib.tlf_lu_solve(packed, as_array(pivots, packed), b, system))


def cho_solve(
    c_and_lower: tuple[ArrayLike, bool], b: ArrayLike, overwrite_b: bool = False, check_finite: bool = True
) -> Array:
    """As `solve`, given what `cho_factor` made of the matrices."""
    factor, lower = c_and_lower
    sides = set(map(bool, np.asarray(lower).flat))  # SciPy's cho_factor gives one for each matrix
    if len(sides) > 1:
        raise ValueError("cho_solve: the factors of a stack must be all lower or all upper")
    factor, b = as_arrays(factor, b)
    if check_finite:
        require_finite("cho_solve", factor, b)
    return factor._array(lib.tlf_cho_solve(factor, b, BY_UPPER[False in sides]))
