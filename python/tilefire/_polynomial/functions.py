"""The functions that each module of `numpy.polynomial` has for points, written once for any basis."""

import functools
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._array.arranging import gathered, stack
from .._array.creation import full as filled
from .._array.creation import zeros
from .._array.views import moveaxis
from .._elementwise.common_type import as_floats
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, available, device_of, promoted
from . import fitting
from .bases import Recurrence, clenshaw, coefficients, series, terms


def _points(x: ArrayLike, c: Any) -> Array:
    """A Python number takes the precision of the coefficients."""
    if type(x) not in (int, float, complex) or not hasattr(c, "dtype"):
        return as_array(x, c)
    device = device_of(c)
    return filled((), x, available(np.result_type(c.dtype, x, 1.0), device), device=device)


def _against(c: Any, x: Array, tensor: bool) -> Any:
    """`c` with at least one axis, and with `tensor`, room for those of `x` after its own."""
    c = c if c.ndim else c[None]
    return c.reshape(c.shape + (1,) * x.ndim) if tensor and c.ndim > 1 else c


def val(basis: Recurrence, x: ArrayLike, c: ArrayLike, tensor: bool = True) -> Array:
    """The series with coefficients `c`, from degree 0 up, at each element of `x`.

    Further axes of `c` hold more series. With `tensor` each meets every point, and otherwise they broadcast.
    """
    x = _points(x, c)
    given = coefficients(c, x)
    if given.dtype.kind not in "fc":
        given = given.astype(available(np.dtype(float), x.device))
    return series(basis, _against(given, x, tensor), x)


def polyvalfromroots(x: ArrayLike, r: ArrayLike, tensor: bool = True) -> Array:
    """The product of `x - r[k]` over k. Further axes of `r` are as those of `c` in `polyval`."""
    x = _points(x, r)
    r = as_floats(as_array(r, x))
    r = r if r.ndim else r[None]
    if not tensor and x.ndim >= r.ndim:
        raise ValueError(f"polyvalfromroots: without tensor, x of shape {x.shape} needs fewer axes than r, {r.shape}")
    return (x - (r.reshape(r.shape + (1,) * x.ndim) if tensor else r)).prod(axis=0)


def _at_points(basis: Recurrence, c: ArrayLike, *coordinates: ArrayLike) -> Array:
    *points, c = gathered([*coordinates, c])
    if len({x.shape for x in points}) > 1:
        raise ValueError(f"coordinates of shapes {', '.join(str(x.shape) for x in points)} are not of the same points")
    return _nested(basis, c, points)


def _nested(basis: Recurrence, c: Array, points: Sequence[Array]) -> Array:
    """The series in the last coordinate, whose coefficients are series in the others. None of those need be stored."""
    *others, last = points
    if not others:
        return val(basis, last, c)
    inner = [_nested(basis, part, others) for part in moveaxis(c, len(others), 0)]
    return clenshaw(basis, inner, last.astype(promoted(last, inner[0].dtype), copy=False))


def val2d(basis: Recurrence, x: ArrayLike, y: ArrayLike, c: ArrayLike) -> Array:
    """At each point (x, y), the sum of `c[i, j] * P[i](x) * P[j](y)`."""
    return _at_points(basis, c, x, y)


def val3d(basis: Recurrence, x: ArrayLike, y: ArrayLike, z: ArrayLike, c: ArrayLike) -> Array:
    """At each point (x, y, z), the sum of `c[i, j, k] * P[i](x) * P[j](y) * P[k](z)`."""
    return _at_points(basis, c, x, y, z)


def grid2d(basis: Recurrence, x: ArrayLike, y: ArrayLike, c: ArrayLike) -> Array:
    """A series in two variables, at every pair of an element of `x` and one of `y`."""
    return val(basis, y, val(basis, as_array(x, y, c), c))


def grid3d(basis: Recurrence, x: ArrayLike, y: ArrayLike, z: ArrayLike, c: ArrayLike) -> Array:
    """A series in three variables, at every triple of elements of `x`, `y` and `z`."""
    return val(basis, z, grid2d(basis, as_array(x, y, z, c), y, c))


def vander(basis: Recurrence, x: ArrayLike, deg: int) -> Array:
    """The terms of degree 0 to `deg` at each element of `x`, along a new last axis."""
    if operator.index(deg) < 0:
        raise ValueError(f"vander: deg {deg} is below 0")
    x = as_floats(as_array(x))
    return moveaxis(stack(terms(basis, x if x.ndim else x[None], deg)), 0, -1)


def _products(basis: Recurrence, deg: Sequence[int], *coordinates: ArrayLike) -> Array:
    points = gathered(coordinates)
    if len(deg) != len(points) or len({x.shape for x in points}) > 1:
        raise ValueError(f"vander: {len(points)} coordinates need one shape, and a degree each in {deg}")

    def outer(first: Array, second: Array) -> Array:
        products = first[..., None] * second[..., None, :]
        return products.reshape(*first.shape[:-1], first.shape[-1] * second.shape[-1])

    return functools.reduce(outer, (vander(basis, x, degree) for x, degree in zip(points, deg, strict=True)))


def vander2d(basis: Recurrence, x: ArrayLike, y: ArrayLike, deg: Sequence[int]) -> Array:
    """Each `P[i](x) * P[j](y)` up to the two degrees, along a new last axis, on which j varies fastest."""
    return _products(basis, deg, x, y)


def vander3d(basis: Recurrence, x: ArrayLike, y: ArrayLike, z: ArrayLike, deg: Sequence[int]) -> Array:
    """Each `P[i](x) * P[j](y) * P[k](z)` up to the three degrees, along a new last axis, on which k varies fastest."""
    return _products(basis, deg, x, y, z)


def fit(
    basis: Recurrence,
    x: ArrayLike,
    y: ArrayLike,
    deg: int | Sequence[int],
    rcond: float | None = None,
    full: bool = False,
    w: ArrayLike | None = None,
) -> Any:
    """The coefficients, from degree 0 up, of the series that is nearest to the points in least squares.

    `deg` is the highest degree, or lists those to use. The rest is as in `tilefire.polyfit`, but what `full` adds is
    one list.
    """
    given = np.asarray(deg)
    if given.ndim > 1 or given.size == 0 or given.dtype.kind not in "iu":
        raise TypeError(f"fit: deg is {deg}, and must be an integer or a vector of them")
    if given.min() < 0:
        raise ValueError(f"fit: deg {given.min()} is below 0")
    degrees = sorted(given.tolist()) if given.ndim else list(range(given + 1))
    x, y, w = fitting.samples(x, y, w)
    columns = terms(basis, x, degrees[-1])
    found = fitting.fit(x, [columns[k] for k in degrees], y, w, rcond, warn=not full)
    c = found.coefficients
    if given.ndim:
        c = zeros((len(columns), *c.shape[1:]), c.dtype, device=c.device)
        c[degrees] = found.coefficients
    return (c, found.report) if full else c


# By what follows the prefix in NumPy's names.
FOR_POINTS = {each.__name__: each for each in (val, val2d, val3d, grid2d, grid3d, vander, vander2d, vander3d, fit)}
