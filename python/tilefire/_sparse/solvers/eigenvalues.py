"""A few eigenvalues of a Hermitian matrix, by Wu and Simon's thick-restart Lanczos method."""

from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

import tilefire as tl

from ..._binding.arguments import bounded, choice
from ..._engine.array import Array
from ..arguments import inexact
from .gradients import cg
from .krylov import Basis
from .operators import LinearOperator, Product
from .systems import as_square, as_vector, device_of_problem

Ranking: TypeAlias = Callable[[NDArray[Any]], NDArray[Any]]


def _from_both_ends(values: NDArray[Any]) -> Any:
    places = np.arange(values.size)
    return np.minimum(places + 0.5, places[::-1])


# Of values that rise. The most wanted has the lowest rank.
_RANKINGS: dict[str, Ranking] = {
    "LM": lambda values: -abs(values), "SM": np.abs, "LA": np.negative, "SA": np.positive, "BE": _from_both_ends,
}  # fmt: skip


class ArpackNoConvergence(RuntimeError):
    """`eigsh` ran out of restarts. `eigenvalues` and `eigenvectors` are those it had found. The name is SciPy's."""

    def __init__(self, msg: str, eigenvalues: Array, eigenvectors: Array) -> None:
        super().__init__(msg)
        self.eigenvalues, self.eigenvectors = eigenvalues, eigenvectors


class _Lanczos:
    """A basis, and on the host the operator's projection onto it, which is tridiagonal but for a restart's rows."""

    def __init__(self, product: Product, basis: Basis, start: Array | None, rng: Any) -> None:
        self._product, self._basis, self._rng = product, basis, rng
        self._size, self._kept = len(basis.vectors) - 1, 0
        self._projection = np.zeros((self._size + 1, self._size))  # its lower triangle
        if start is None:
            self._draw(0)
        elif not basis.extend(0, start)[-1]:
            raise ValueError("eigsh: v0 is zero")

    def _draw(self, place: int) -> None:
        like = self._basis.vectors[0]
        self._basis.extend(
            place, self._rng.standard_normal(like.size, tl.float32).to_device(like.device).astype(like.dtype)
        )

    def fill(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """The Ritz values, rising; their vectors, as rows of weights; and the signed norms of their residuals."""
        for j in range(self._kept, self._size):
            column = self._basis.extend(j + 1, self._product(self._basis.vectors[j]))
            if not np.isfinite(column).all():
                raise np.linalg.LinAlgError("eigsh: a product with the matrix is not finite")
            self._projection[j : j + 2, j] = column[j:].real
            if column[-1] == 0:  # the basis spans an invariant subspace, and the search goes on outside that
                self._draw(j + 1)
        values, weights = np.linalg.eigh(self._projection[:-1])
        return values, weights.T, self._projection[-1, -1] * weights[-1]

    def restart(self, values: NDArray[Any], weights: NDArray[Any], residuals: NDArray[Any]) -> None:
        """Keeps these Ritz vectors, and the direction that all their residuals have."""
        self._kept = kept = values.size
        vectors = self._basis.vectors
        vectors[:kept] = self._basis.combine(weights)
        vectors[kept] = vectors[-1]
        self._projection[:] = 0
        self._projection[: kept + 1, :kept] = np.vstack([np.diag(values), residuals])


def _inverse(a: LinearOperator, epsilon: float, name: str) -> Product:
    def solve(b: Array) -> Array:
        x, info = cg(a, b, rtol=epsilon)
        if info:
            raise np.linalg.LinAlgError(f"eigsh: conjugate gradients could not invert the matrix; give {name}")
        return x

    return solve


def eigsh(
    A: object,
    k: int = 6,
    M: object = None,
    sigma: float | None = None,
    which: Literal["LM", "SM", "LA", "SA", "BE"] = "LM",
    v0: object = None,
    ncv: int | None = None,
    maxiter: int | None = None,
    tol: float = 0,
    return_eigenvectors: bool = True,
    Minv: object = None,
    OPinv: object = None,
    mode: Literal["normal"] = "normal",
    rng: Any = None,
) -> Any:
    """(w, v): `k` eigenvalues of a Hermitian `A`, rising, and their vectors as columns. Or else `w` alone.

    `which` asks for the largest or smallest in magnitude ("LM", "SM") or in value ("LA", "SA"), or for some from both
    ends ("BE"). With `sigma` it speaks of `1 / (w - sigma)`, so "LM" gives those nearest to `sigma`. With a positive
    definite `M`, the problem is `A @ v = w * M @ v`. `Minv` is the inverse of `M`, and `OPinv` that of `A - sigma * M`.
    One that is needed and not given is applied by `cg`.

    The basis has `ncv` vectors. It starts from `v0`, or from one that `rng` draws, which by default is always the same.
    `tol` is the relative accuracy, and 0 is the type's. After `maxiter` restarts it raises `ArpackNoConvergence`.
    """
    ranking = choice(which, "eigsh: which", _RANKINGS)
    if mode != "normal":
        raise NotImplementedError(f"eigsh: mode {mode!r} is not supported, and only 'normal' is")
    if (OPinv is not None and sigma is None) or (Minv is not None and (M is None or sigma is not None)):
        raise ValueError("eigsh: OPinv goes with sigma, and Minv with an M and no sigma")
    device = device_of_problem(A, M, v0)
    a = as_square(A, "A", device)
    order = a.shape[0]
    m = None if M is None else as_square(M, "M", device, order)
    k = bounded(k, "eigsh: k", 1, order)
    size = min(order, max(2 * k + 1, 20) if ncv is None else bounded(ncv, "eigsh: ncv", min(k + 1, order), 2**31))
    dtype = inexact(device, a.dtype, (m or a).dtype)
    epsilon = float(np.finfo(dtype).eps)

    def inverse(given: object, of: LinearOperator, name: str) -> Product:
        return _inverse(of, epsilon, name) if given is None else as_square(given, name, device, order).matvec

    first, then = a.matvec, None if m is None else inverse(Minv, m, "Minv")
    if sigma is not None:
        weight = m or a**0
        first, then = weight.matvec, inverse(OPinv, a - float(sigma) * weight, "OPinv")

    basis = Basis((size + 1, order), dtype, device, None if m is None else m.matvec)
    start = None if v0 is None else as_vector(v0, "v0", order, device).astype(dtype)
    lanczos = _Lanczos(
        lambda x: then(first(x)) if then else first(x), basis, start, tl.random.default_rng(0 if rng is None else rng)
    )
    restarts = 10 * order if maxiter is None else bounded(maxiter, "eigsh: maxiter", 1, 2**63)
    for left in reversed(range(restarts)):
        values, weights, residuals = lanczos.fill()
        ranked = np.argsort(ranking(values), kind="stable")
        sizes = np.maximum(abs(values), epsilon ** (1 / 3) * abs(values).max())  # since 0 has no relative accuracy
        is_found = (abs(residuals) <= (tol or epsilon) * sizes) | (size == order)
        found = ranked[:k][is_found[ranked[:k]]]
        if found.size == k or not left:
            break
        kept = ranked[: k + (size - k) // 2]
        lanczos.restart(values[kept], weights[kept], residuals[kept])

    eigenvalues = values[found] if sigma is None else sigma + 1 / values[found]
    rising = np.argsort(eigenvalues)
    w = tl.asarray(eigenvalues[rising].astype(np.finfo(dtype).dtype), device=device)
    if found.size == k and not return_eigenvectors:
        return w
    v = basis.combine(weights[found[rising]]).T
    if found.size < k:
        raise ArpackNoConvergence(f"eigsh: {found.size} of {k} eigenvalues were found in {restarts} restarts", w, v)
    return w, v
