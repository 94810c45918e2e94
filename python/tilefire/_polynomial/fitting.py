"""Least-squares fits of a series to points."""

import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.exceptions import RankWarning

from .._array.arranging import concat, gathered, stack
from .._elementwise.common_type import as_floats
from .._elementwise.logic import where
from .._engine.array import Array
from .._engine.operands import ArrayLike, promoted
from .._factor.least_squares import lstsq
from .._factor.systems import inv
from .._factor.triangular import qr
from .._fold.statistics import vector_norm
from .bases import POWERS, terms

__all__ = ["polyfit"]


class Fit(NamedTuple):
    coefficients: Array
    report: list[Any]  # the residuals, the rank, the singular values and rcond
    matrix: Array  # with columns of length 1. It may have fewer rows than the problem's, but has its inner products.
    lengths: Array  # which those columns had


def samples(x: ArrayLike, y: ArrayLike, w: ArrayLike | None) -> tuple[Array, Array, Array | None]:
    """The points and their weights, checked, as floats on one device."""
    x, y, *weights = map(as_floats, gathered([x, y] if w is None else [x, y, w]))
    if x.ndim != 1 or x.size == 0:
        raise TypeError(f"fit: x has shape {x.shape}, and must be a vector that is not empty")
    if y.ndim not in (1, 2) or len(y) != len(x):
        raise TypeError(f"fit: y has shape {y.shape}, and must be a vector or a matrix of {len(x)} rows, as x has")
    if weights and weights[0].shape != x.shape:
        raise TypeError(f"fit: w has shape {weights[0].shape}, and must have that of x, {x.shape}")
    return x, y, weights[0] if weights else None


def _problem(columns: Sequence[Array], y: Array) -> tuple[Array, Array]:
    """A matrix and right-hand sides with the same least-squares solution as `columns` and `y`.

    [columns y] is Q R, and Q changes no length. So R will do, and is all that is scaled and solved when it is short.
    """
    sides, count = y.reshape(len(y), -1), len(columns)
    if sides.shape[1] > count + 8 or len(y) < 2 * (count + sides.shape[1]):
        return stack(columns).T, y
    r = qr(concat([*(column[None] for column in columns), sides.T]).T, "r")
    return r[:, :count], r[:, count:] if y.ndim == 2 else r[:, count]


def fit(x: Array, columns: Sequence[Array], y: Array, w: Array | None, rcond: float | None, *, warn: bool) -> Fit:
    """The multiples of `columns`, which are functions of `x`, whose sum is nearest to `y`."""
    cutoff = len(x) * np.finfo(x.dtype).eps if rcond is None else rcond
    if w is not None:
        columns, y = [column * w for column in columns], (y.T * w).T
    matrix, y = _problem(columns, y)
    lengths = vector_norm(matrix, axis=0)
    lengths = where(lengths == 0, 1, lengths)
    matrix = matrix / lengths
    solution, residuals, rank, values = lstsq(matrix, y, float(cutoff))
    if warn and int(rank) < len(columns):
        message = f"the fit is poorly conditioned: {len(columns)} coefficients have a rank of {int(rank)}"
        warnings.warn(message, RankWarning, stacklevel=3)
    return Fit((solution.T / lengths).T, [residuals, rank, values, cutoff], matrix, lengths)


def _covariance(found: Fit, points: int, is_scaled: bool) -> Array:
    inverse = inv(found.matrix.conj().T @ found.matrix) / (found.lengths[:, None] * found.lengths)
    if found.coefficients.ndim == 2:
        inverse = inverse[..., None]
    if not is_scaled:
        return inverse
    if points <= len(inverse):
        raise ValueError(f"polyfit: {points} points leave no residuals to scale the covariance of {len(inverse)} terms")
    residuals: Array = found.report[0]
    return inverse * (residuals / (points - len(inverse)))


def polyfit(
    x: ArrayLike,
    y: ArrayLike,
    deg: int,
    rcond: float | None = None,
    full: bool = False,
    w: ArrayLike | None = None,
    cov: bool | str = False,
) -> Any:
    """The polynomial of degree `deg` that is nearest to the points in least squares, with the highest power first.

    `y` may have a column for each of several fits. `w` multiplies each point's error before that is squared. Singular
    values below `rcond` times the greatest are dropped, with a `RankWarning`. With `full`, there is no warning, and the
    residuals, the rank, the singular values and `rcond` follow the coefficients. With `cov`, their covariance follows
    them, scaled by the residuals unless it is "unscaled". As in NumPy, it works in double precision.
    """
    if deg < 0:
        raise ValueError(f"polyfit: deg {deg} is below 0")
    x, y, w = samples(x, y, w)
    powers = terms(POWERS, x.astype(promoted(x, float), copy=False), int(deg))
    found = fit(x, powers[::-1], y, w, rcond, warn=not full)
    if full or not cov:
        return (found.coefficients, *found.report) if full else found.coefficients
    covariance = _covariance(found, len(x), cov != "unscaled")
    return found.coefficients, covariance if x.dtype.kind == "c" else covariance.real
