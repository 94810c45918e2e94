"""Distributions of vectors, which lie along the result's last axis."""

import operator
import warnings
from collections.abc import Callable

import numpy as np

from .._array.arranging import concat
from .._array.creation import zeros
from .._array.views import broadcast_to, moveaxis, reshape
from .._binding.arguments import as_tuple, choice
from .._binding.library import lib
from .._elementwise.arithmetic import maximum, minimum
from .._elementwise.functions import exp, sqrt
from .._elementwise.logic import where
from .._engine.array import Array
from .._engine.operands import ArrayLike, device_for
from .._factor.spectra import eigh, svd
from .._factor.triangular import cholesky
from .._io.transfer import ascontiguousarray
from .._runtime.device import DeviceLike
from .basic import Basic
from .domains import CHANCE, refuse_faults
from .draw import INT64, Draw, Size, Type, given, shape_for

# Gives the first of two groups its share of their joint counts: (draw, counts, first weights, second weights).
Divide = Callable[[Draw, Array, Array, Array], Array]


def _by_chance(draw: Draw, counts: Array, first: Array, second: Array) -> Array:
    lesser = minimum(first, second)  # whose chance has all its digits
    share = draw.sample(lib.tlf_random_binomial, counts, where(lesser > 0, lesser / (first + second), 0))
    return where(first <= second, share, counts - share)


def _without_replacement(draw: Draw, counts: Array, first: Array, second: Array) -> Array:
    return draw.sample(lib.tlf_random_hypergeometric, first, second, counts)


def _shares(draw: Draw, total: Array, weights: Array, divide: Divide) -> Array:
    """`total` dealt out along the first axis. Groups are joined in pairs, so k of them take log k steps."""
    pairs = len(weights) // 2
    if pairs == 0:
        return broadcast_to(total, (1, *draw.shape))
    first, odd_one, second = weights[:pairs], weights[pairs:-pairs], weights[-pairs:]
    joined = _shares(draw, total, concat([first + second, odd_one]), divide)
    share = divide(draw.resized(pairs, *draw.shape), joined[:pairs], first, second)
    return concat([share, joined[pairs:], joined[:pairs] - share])


def _deal(draw: Draw, total: Array, weights: Array, divide: Divide) -> Array:
    weights = reshape(weights, (1,) * (len(draw.shape) + 1 - weights.ndim) + weights.shape)
    counts = moveaxis(_shares(draw, total, moveaxis(weights, -1, 0), divide), 0, -1)
    return ascontiguousarray(counts) if weights.shape[-1] > 1 else counts.copy()


def _by_svd(cov: Array, tol: float) -> tuple[Array, Array | bool]:
    left, values, right = svd(cov)
    slack = tol * (1 + abs(cov)) + _rounding(values)
    return left * sqrt(values), (abs((right.T * values) @ right - cov) <= slack).all()


def _by_eigh(cov: Array, tol: float) -> tuple[Array, Array | bool]:
    values, vectors = eigh(cov)
    return vectors * sqrt(abs(values)), (values >= -tol - _rounding(values)).all()


def _rounding(spectrum: Array) -> Array:
    """What a factorisation may be off by, which in float32 is more than the usual `tol`."""
    return abs(spectrum).max() * (8 * len(spectrum) * float(np.finfo(spectrum.dtype).eps))


# Each gives F for which F @ F.T is the covariance, and whether that was a valid one.
_FACTORS: dict[str, Callable[[Array, float], tuple[Array, Array | bool]]] = {
    "svd": _by_svd,
    "eigh": _by_eigh,
    "cholesky": lambda cov, _: (cholesky(cov), True),
}


class Multivariate(Basic):
    def multivariate_normal(
        self,
        mean: ArrayLike,
        cov: ArrayLike,
        size: Size = None,
        check_valid: str = "warn",
        tol: float = 1e-8,
        *,
        method: str = "svd",
        dtype: Type = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """Normal vectors with this mean and covariance, which is factored by "svd", "eigh" or "cholesky".

        `check_valid` is "warn", "raise" or "ignore", for a matrix that is not positive semidefinite to within `tol`.
        """
        factor_of = choice(method, "method", _FACTORS)
        checks = choice(check_valid, "check_valid", {"warn": True, "raise": True, "ignore": False})
        draw, _ = self._plan("multivariate_normal", size, dtype, device_for(device, mean, cov))
        mean, cov = draw.parameter(given(mean)), draw.parameter(given(cov))
        if mean.ndim != 1 or cov.shape != mean.shape * 2 or not mean.size:
            raise ValueError(f"multivariate_normal: shapes {mean.shape} and {cov.shape} are not (n,) and (n, n), n > 0")
        factor, is_valid = factor_of(cov, tol)
        if checks and not is_valid:
            message = "multivariate_normal: the covariance is not symmetric positive-semidefinite"
            if check_valid == "raise":
                raise ValueError(message)
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return draw.resized(*draw.shape, len(mean)).normal() @ factor.T + mean

    def dirichlet(
        self, alpha: ArrayLike, size: Size = None, *, dtype: Type = None, device: DeviceLike | None = None
    ) -> Array:
        """Vectors of shares that add up to 1, whose means are in proportion to `alpha`."""
        draw, [alpha] = self._plan("dirichlet", None, dtype, device, alpha=alpha)
        if alpha.ndim != 1:
            raise ValueError(f"dirichlet: alpha of shape {alpha.shape} is not a vector")
        logs = draw.resized(*as_tuple(() if size is None else size), len(alpha)).log_gamma(alpha)
        if not logs.size:
            return logs
        # The two bounds matter only if every alpha is 0, which gives zeros.
        parts = exp(logs - maximum(logs.max(-1, keepdims=True), float(np.finfo(draw.dtype).min)))
        return parts / maximum(parts.sum(-1, keepdims=True), 1)

    def multinomial(
        self, n: ArrayLike, pvals: ArrayLike, size: Size = None, *, device: DeviceLike | None = None
    ) -> Array:
        """How often each outcome comes up in `n` trials. The last has whatever chance the others leave.

        The chances lie along the last axis of `pvals`, whose other axes broadcast with `n`.
        """
        draw, [n] = self._plan("multinomial", None, None, device_for(device, n, pvals), n=n)
        if (chances := given(pvals)).shape[-1:] in ((), (0,)):
            raise ValueError(f"multinomial: pvals of shape {chances.shape} has no outcomes")
        weights, tolerance = draw.parameter(chances), max(1e-12, 8 * draw.precision_of(pvals))
        others, last = weights[..., :-1], weights[..., -1:]
        too_much = (others if isinstance(chances, Array) else chances[..., :-1]).sum(-1) > 1 + tolerance
        found = [(CHANCE.is_broken(chances), f"pvals {CHANCE.demand}"), (too_much, "pvals[:-1] adds up to more than 1")]
        refuse_faults("multinomial", found)

        rest = 1 - others.sum(-1, keepdims=True)
        weights = concat([others, where(abs(rest - last) <= tolerance, last, maximum(rest, 0))], axis=-1)
        return _deal(draw.resized(*shape_for("multinomial", size, n.shape, weights.shape[:-1])), n, weights, _by_chance)

    def multivariate_hypergeometric(
        self,
        colors: ArrayLike,
        nsample: int,
        size: Size = None,
        method: str = "marginals",
        *,
        device: DeviceLike | None = None,
    ) -> Array:
        """How many of each colour are among `nsample` items taken without replacement, from so many of each.

        `method` is "marginals" or "count", which give the same.
        """
        choice(method, "method", {"marginals": 0, "count": 0})
        name, taken = "multivariate_hypergeometric", operator.index(nsample)
        draw, [total] = self._plan(name, size, None, device_for(device, colors), nsample=taken)
        counts = colors if isinstance(colors, Array) else np.asarray(colors)
        if counts.ndim != 1 or (counts.size and counts.dtype.kind not in "iu"):
            raise ValueError(f"{name}: colors of shape {counts.shape} and {counts.dtype} is not a vector of integers")
        counts = counts.astype(INT64)
        overflows = (counts < 0) | (counts.cumsum() < 0)
        found = [
            (overflows, "colors must be 0 or more, with a sum below 2**63"),
            (counts.sum() < taken, "nsample is more than there are"),
        ]
        refuse_faults(name, found)
        if not counts.size:
            return zeros((*draw.shape, 0), INT64, device=draw.device)
        return _deal(draw, total, draw.parameter(counts, INT64), _without_replacement)
