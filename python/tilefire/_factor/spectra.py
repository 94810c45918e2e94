"""Eigenvalues and singular values. A matrix that holds a NaN or an infinity is a LinAlgError."""

from typing import Any, Literal, NamedTuple, overload

from .._array.indexing import take_along_axis
from .._binding import abi
from .._binding.arguments import choice
from .._binding.library import lib
from .._elementwise.logic import where
from .._engine.array import Array
from .._engine.operands import ArrayLike
from .._sort.sorting import argsort, sort
from .stacks import BY_COMPLETE, BY_UPPER, factors, matrices


class EighResult(NamedTuple):
    """The named tuple that `eigh` gives: `eigenvalues` and `eigenvectors`."""

    eigenvalues: Array
    eigenvectors: Array


class EigResult(NamedTuple):
    """The named tuple that `eig` gives: `eigenvalues` and `eigenvectors`."""

    eigenvalues: Array
    eigenvectors: Array


class SVDResult(NamedTuple):
    """The named tuple that `svd` gives: `U`, `S` and `Vh`."""

    U: Array
    S: Array
    Vh: Array


_TRIANGLES = {"L": False, "U": True}
_DRIVERS = dict.fromkeys(("gesdd", "gesvd"))


def _triangle(operation: str, uplo: object, lower: bool) -> abi.HermitianOptions:
    if not isinstance(uplo, str):  # which is where SciPy takes a second matrix
        raise TypeError(f"{operation}: UPLO must be 'L' or 'U', and not a {type(uplo).__name__}")
    return BY_UPPER[choice(uplo.upper(), f"{operation}: UPLO", _TRIANGLES) or not lower]


def eigh(
    a: ArrayLike, UPLO: str = "L", *, lower: bool = True, overwrite_a: bool = False, check_finite: bool = False
) -> EighResult:
    """The real eigenvalues of Hermitian matrices, from the least, and orthonormal eigenvectors as columns.

    Only the lower triangle is read, or with "U" or SciPy's `lower=False`, the upper one.
    """
    options = _triangle("eigh", UPLO, lower)
    return EighResult(*factors(lib.tlf_eigh, matrices("eigh", a, check_finite), (True, True), options))


def eigvalsh(
    a: ArrayLike, UPLO: str = "L", *, lower: bool = True, overwrite_a: bool = False, check_finite: bool = False
) -> Array:
    """The eigenvalues of `eigh`, which take less time without the vectors."""
    options = _triangle("eigvalsh", UPLO, lower)
    return factors(lib.tlf_eigh, matrices("eigvalsh", a, check_finite), (True, False), options)[0]


def _eig(a: Array, with_vectors: bool) -> list[Array]:
    found = factors(lib.tlf_eig, a, (True, with_vectors))
    return found if a.dtype.kind == "c" or found[0].imag.any() else [each.real for each in found]


def eig(a: ArrayLike, *, overwrite_a: bool = False, check_finite: bool = False) -> EigResult:
    """The eigenvalues of square matrices, in no order, and eigenvectors of length 1 as columns.

    Both are real if `a` is, and so is every eigenvalue in the stack. Otherwise both are complex.
    """
    return EigResult(*_eig(matrices("eig", a, check_finite), with_vectors=True))


def eigvals(a: ArrayLike, *, overwrite_a: bool = False, check_finite: bool = False) -> Array:
    """The eigenvalues of `eig`, which take less time without the vectors."""
    return _eig(matrices("eigvals", a, check_finite), with_vectors=False)[0]


def _hermitian_svd(a: Array) -> SVDResult:
    """The singular values are the sizes of the eigenvalues, whose signs go to the right-hand vectors."""
    values, vectors = eigh(a)
    order = argsort(abs(values), descending=True)
    values, left = take_along_axis(values, order, -1), take_along_axis(vectors, order[..., None, :], -1)
    return SVDResult(left, abs(values), where(values[..., None, :] < 0, -left, left).conj().mT)


@overload
def svd(
    a: ArrayLike, full_matrices: bool = ..., compute_uv: Literal[True] = ..., hermitian: bool = ...
) -> SVDResult: ...
@overload
def svd(a: ArrayLike, full_matrices: bool = ..., *, compute_uv: Literal[False], hermitian: bool = ...) -> Array: ...
@overload
def svd(
    a: ArrayLike,
    full_matrices: bool = ...,
    compute_uv: bool = ...,
    hermitian: bool = ...,
    *,
    overwrite_a: bool = ...,
    check_finite: bool = ...,
    lapack_driver: str = ...,
) -> Any: ...
def svd(
    a: ArrayLike,
    full_matrices: bool = True,
    compute_uv: bool = True,
    hermitian: bool = False,
    *,
    overwrite_a: bool = False,
    check_finite: bool = False,
    lapack_driver: str = "gesdd",
) -> Any:
    """U, S and Vh, for which `a` is U diag(S) Vh, or without `compute_uv`, only S. K is the lesser of M and N.

    S is real (..., K), from the greatest. U and Vh are square and unitary, or without `full_matrices`, are cut to
    (..., M, K) and (..., K, N). If `hermitian`, they come from `eigh` of the lower triangle.
    """
    choice(lapack_driver, "svd: lapack_driver", _DRIVERS)
    a = matrices("svd", a, check_finite, square=hermitian)
    if hermitian:
        return _hermitian_svd(a) if compute_uv else sort(abs(eigvalsh(a)), descending=True)
    found = factors(lib.tlf_svd, a, (compute_uv, True, compute_uv), BY_COMPLETE[bool(full_matrices)])
    return SVDResult(*found) if compute_uv else found[0]


def svdvals(x: ArrayLike, /, *, overwrite_a: bool = False, check_finite: bool = False) -> Array:
    """The singular values of `svd`, which take less time without the vectors."""
    x = matrices("svdvals", x, check_finite, square=False)
    return factors(lib.tlf_svd, x, (False, True, False), BY_COMPLETE[False])[0]
