"""Factorisations with a triangular factor: LU and its determinants, Cholesky's, and QR."""

import functools
import sys
import warnings
from typing import Any, Literal, NamedTuple, overload

import numpy as np

from .._array.creation import arange
from .._array.indexing import take_along_axis
from .._binding.arguments import choice
from .._binding.library import lib
from .._engine.array import Array
from .._engine.operands import ArrayLike
from .stacks import BY_COMPLETE, BY_UPPER, factors, matrices


class SlogdetResult(NamedTuple):
    """The named tuple that `slogdet` gives: `sign` and `logabsdet`."""

    sign: Array
    logabsdet: Array


class QRResult(NamedTuple):
    """The named tuple that `qr` gives: `Q` and `R`."""

    Q: Array
    R: Array


class LinAlgWarning(RuntimeWarning):
    """`lu_factor` met a singular matrix. In a program that has imported `scipy.linalg`, this is also its warning."""


@functools.cache
def _warning_class(scipys: type[Warning] | None) -> type[Warning]:
    return type("LinAlgWarning", (LinAlgWarning, scipys), {}) if scipys else LinAlgWarning


def det(a: ArrayLike, *, overwrite_a: bool = False, check_finite: bool = False) -> Array:
    """The determinant of each matrix. Where that might overflow or underflow, use `slogdet`."""
    a = matrices("det", a, check_finite)
    return a._result(lib.tlf_det.bare(a._as_parameter_))


def slogdet(a: ArrayLike) -> SlogdetResult:
    """Each determinant as a sign, which may be complex, and the logarithm of its size. 0 gives 0 and -inf."""
    return SlogdetResult(*factors(lib.tlf_slogdet, matrices("slogdet", a), (True, True)))


def lu(
    a: ArrayLike, permute_l: bool = False, overwrite_a: bool = False, check_finite: bool = True, p_indices: bool = False
) -> tuple[Array, ...]:
    """(p, l, u) for which `p @ l @ u` is `a`: a permutation, a lower triangle with a unit diagonal, and an upper one.

    `permute_l` gives (p @ l, u). With `p_indices`, `p` lists the row of `l @ u` that each row of `a` is.
    """
    rows, lower, upper = factors(lib.tlf_lu, matrices("lu", a, check_finite, square=False), (True, True, True))
    if permute_l:
        return take_along_axis(lower, rows[..., None], -2), upper
    if p_indices:
        return rows, lower, upper
    columns = arange(rows.shape[-1], dtype=rows.dtype, device=rows.device)
    return (rows[..., None] == columns).astype(np.finfo(upper.dtype).dtype), lower, upper


def lu_factor(a: ArrayLike, overwrite_a: bool = False, check_finite: bool = True) -> tuple[Array, Array]:
    """(lu, piv) for `lu_solve`: U with L below its diagonal, and the row that step i swapped with row i.

    It waits for the device, to give a LinAlgWarning if a matrix is singular.
    """
    packed, pivots = factors(lib.tlf_lu_factor, matrices("lu_factor", a, check_finite, square=False), (True, True))
    is_zero = packed.diagonal(0, -2, -1) == 0
    if is_zero.any():
        *place, step = map(int, np.unravel_index(int(is_zero.argmax()), is_zero.shape))
        matrix = f"matrix ({', '.join(map(str, place))}) of the stack" if place else "the matrix"
        category = _warning_class(getattr(sys.modules.get("scipy.linalg"), "LinAlgWarning", None))
        warnings.warn(f"lu_factor: {matrix} is singular: U[{step}, {step}] is exactly zero", category, stacklevel=2)
    return packed, pivots


def cholesky(
    a: ArrayLike,
    /,
    *,
    upper: bool = False,
    lower: bool | None = None,
    overwrite_a: bool = False,
    check_finite: bool = False,
) -> Array:
    """The lower triangle L for which `L @ L.mT.conj()` is `a`, or with `upper`, the conjugate transpose of that.

    Only the same triangle of `a` is read. `lower=False` is SciPy's way to ask for the upper one. A matrix that is not
    positive definite is a LinAlgError.
    """
    if lower is not None:
        if lower and upper:
            raise ValueError("cholesky: the factor cannot be both lower and upper")
        upper = not lower
    a = matrices("cholesky", a, check_finite)
    return a._array(lib.tlf_cholesky(a, BY_UPPER[bool(upper)]))


def cho_factor(
    a: ArrayLike, lower: bool = False, overwrite_a: bool = False, check_finite: bool = True
) -> tuple[Array, bool]:
    """(c, lower) for `cho_solve`, where `c` is the upper factor of `cholesky`, or the `lower` one."""
    return cholesky(matrices("cho_factor", a, check_finite), upper=not lower), bool(lower)


# "economic" is SciPy's. NumPy has deprecated its own meaning of that word, which is "e" here, and "full".
_QR_MODES = {mode: mode for mode in ("reduced", "complete", "r", "raw", "e")}
_QR_MODES |= dict.fromkeys(("economic", "full", "f"), "reduced")


@overload
def qr(
    a: ArrayLike,
    mode: Literal["reduced", "complete", "economic"] = ...,
    *,
    overwrite_a: bool = ...,
    check_finite: bool = ...,
) -> QRResult: ...
@overload
def qr(a: ArrayLike, mode: Literal["r"], *, overwrite_a: bool = ..., check_finite: bool = ...) -> Array: ...
@overload
def qr(a: ArrayLike, mode: str, *, overwrite_a: bool = ..., check_finite: bool = ...) -> Any: ...
def qr(a: ArrayLike, mode: str = "reduced", *, overwrite_a: bool = False, check_finite: bool = False) -> Any:
    """Q with orthonormal columns and an upper triangle R, for which `Q @ R` is `a`. K is the lesser of M and N.

    "reduced" or "economic" gives (..., M, K) and (..., K, N), "complete" gives (..., M, M) and (..., M, N), and "r"
    only the reduced R. "raw" gives the transpose of LAPACK's form, (..., N, M), and the K scales of its reflections.
    """
    form = choice(mode, "qr: mode", _QR_MODES)
    if mode in ("full", "f", "e"):
        advice = "raw" if mode == "e" else "reduced"
        warnings.warn(f"qr: NumPy has deprecated this mode; use {advice!r}", DeprecationWarning, stacklevel=2)
    a = matrices("qr", a, check_finite, square=False)
    if form in ("raw", "e"):
        packed, scales = factors(lib.tlf_qr_factor, a, (True, True))
        return (packed.mT, scales) if form == "raw" else packed
    found = factors(lib.tlf_qr, a, (form != "r", True), BY_COMPLETE[form == "complete"])
    return found[0] if form == "r" else QRResult(*found)
