"""The filters that are weighted sums: correlations, and the box and Gaussian blurs."""

import ctypes
import math
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._binding.arguments import INT64_MAX, Ints, bounded
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .arguments import Axes, Floats, Mode, Modes, border_of, on_host
from .outputs import Output, Target, truncated_sums
from .windows import box, filter_options, mirrored_origins

Table: TypeAlias = Array | NDArray[Any]

_LEAST_SIGMA = 1e-15  # at or below which SciPy leaves an axis alone
_MOST_RADIUS = 2**24  # as in the library


def weighted(
    x: Array,
    weights: Table,
    border: int,
    cval: complex,
    target: Target,
    origins: Sequence[int] = (),
    *,
    skip_zeros: bool = False,
) -> Array:
    """The sum of each window times the weights, which line up with the last axes, in the target's type."""
    if isinstance(weights, Array):
        table = weights.astype(target.working, copy=False)
    else:
        table = as_array(np.ascontiguousarray(weights, target.working), x)
    options = filter_options(x, cval, origins, skip_zeros=skip_zeros)
    return truncated_sums(x._array(lib.tlf_weighted_filter(x, table, border, options)), target.dtype)


def weighted_along(x: Array, vector: NDArray[Any], axis: int, border: int, cval: complex, target: Target) -> Array:
    return weighted(x, vector.reshape(-1, *(1,) * (x.ndim - 1 - axis)), border, cval, target)


def _correlation(
    input: ArrayLike,
    weights: ArrayLike,
    output: Output,
    mode: Mode,
    cval: complex,
    origin: Ints,
    axes: Ints | None,
    *,
    flips: bool,
    skip_zeros: bool,
) -> Array:
    x = as_array(input, output, weights)
    table: Any = weights if isinstance(weights, Array) else on_host(weights)
    target, chosen, border = Target(output, x, is_complex=table.dtype.kind == "c"), Axes(x, axes), border_of(mode)
    table, origins = table.reshape(chosen.table_shape(table.shape, "weights")), chosen.spread(origin, "origin", 0)
    if flips:
        table, origins = table[(slice(None, None, -1),) * x.ndim], mirrored_origins(table.shape, origins)
    else:
        table = table.conj()
    if x.ndim == 0:
        return target.deliver(weighted(x[None], table[None], border, cval, target).reshape(()))
    may_have_zeros = skip_zeros and (isinstance(table, Array) or not table.all())
    return target.deliver(weighted(x, table, border, cval, target, origins, skip_zeros=may_have_zeros))


def correlate(
    input: ArrayLike,
    weights: ArrayLike,
    output: Output = None,
    mode: Mode = "reflect",
    cval: complex = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The sum of each window times the conjugates of the weights. A weight of 0 ignores even a NaN.

    The sums are direct. For large weights, `tilefire.signal.correlate` is faster.
    """
    return _correlation(input, weights, output, mode, cval, origin, axes, flips=False, skip_zeros=True)


def convolve(
    input: ArrayLike,
    weights: ArrayLike,
    output: Output = None,
    mode: Mode = "reflect",
    cval: complex = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """As `correlate`, with the weights mirrored and not conjugated."""
    return _correlation(input, weights, output, mode, cval, origin, axes, flips=True, skip_zeros=True)


def correlate1d(
    input: ArrayLike,
    weights: ArrayLike,
    axis: SupportsIndex = -1,
    output: Output = None,
    mode: Mode = "reflect",
    cval: complex = 0.0,
    origin: SupportsIndex = 0,
) -> Array:
    """The sum of the neighbours along one axis times the conjugates of a vector of weights."""
    return _correlation(input, weights, output, mode, cval, origin, axis, flips=False, skip_zeros=False)


def convolve1d(
    input: ArrayLike,
    weights: ArrayLike,
    axis: SupportsIndex = -1,
    output: Output = None,
    mode: Mode = "reflect",
    cval: complex = 0.0,
    origin: SupportsIndex = 0,
) -> Array:
    """As `correlate1d`, with the weights reversed and not conjugated."""
    return _correlation(input, weights, output, mode, cval, origin, axis, flips=True, skip_zeros=False)


def uniform_filter(
    input: ArrayLike,
    size: Ints = 3,
    output: Output = None,
    mode: Modes = "reflect",
    cval: complex = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The mean of a box. Its cost does not grow with the size."""
    x = as_array(input, output)
    target, window = Target(output, x), box(x, Axes(x, axes), size, mode, cval, origin)
    for each in window.passes(axis_by_axis=not target.is_inexact):
        x = truncated_sums(each.run_box(lib.tlf_uniform_filter, x.astype(target.working, copy=False)), target.dtype)
    return target.deliver(x)


def uniform_filter1d(
    input: ArrayLike,
    size: SupportsIndex,
    axis: SupportsIndex = -1,
    output: Output = None,
    mode: Mode = "reflect",
    cval: complex = 0.0,
    origin: SupportsIndex = 0,
) -> Array:
    """The mean of `size` neighbours along one axis."""
    return uniform_filter(input, bounded(size, "size", 1, INT64_MAX), output, mode, cval, origin, axes=axis)


def _gaussian_weights(
    sigma: float, order: SupportsIndex, truncate: float, radius: SupportsIndex | None
) -> NDArray[Any]:
    """A derivative of the sampled bell, reversed for a correlation. The recurrence is that of Hermite's polynomials."""
    if radius is None and not math.isfinite(truncate * sigma):
        raise ValueError(f"sigma {sigma} times truncate {truncate} is not finite")
    reach = bounded(int(truncate * sigma + 0.5) if radius is None else radius, "radius", 0, _MOST_RADIUS)
    places = np.arange(reach, -reach - 1, -1.0)
    bell = np.exp(-0.5 * (places / sigma) ** 2)
    earlier, weights = 0.0, bell / bell.sum()
    for step in range(bounded(order, "order", 0, _MOST_RADIUS)):
        earlier, weights = weights, -(places * weights + step * earlier) / sigma**2
    return np.asarray(weights)


def gaussian_filter(
    input: ArrayLike,
    sigma: Floats,
    order: Ints = 0,
    output: Output = None,
    mode: Modes = "reflect",
    cval: complex = 0.0,
    truncate: float = 4.0,
    *,
    radius: SupportsIndex | Iterable[SupportsIndex | None] | None = None,
    axes: Ints | None = None,
) -> Array:
    """The Gaussian blur, or its derivative of that `order` along each axis. A sigma of 0 leaves its axis alone.

    The weights reach `truncate` sigmas to each side, or `radius` elements.
    """
    x = as_array(input, output)
    target, chosen = Target(output, x), Axes(x, axes)
    sigmas = [float(each) if each > _LEAST_SIGMA else 0.0 for each in chosen.spread(sigma, "sigma", 0)]
    orders, radii, borders = (
        chosen.spread(order, "order", 0),
        chosen.spread(radius, "radius", None),
        chosen.borders(mode),
    )
    blurred = [axis for axis in chosen.listed if sigmas[axis]]

    is_plain = radius is None and truncate > 0 and not any(orders)
    if is_plain and target.is_inexact and len({borders[axis] for axis in blurred}) == 1:
        x, options = x.astype(target.working, copy=False), filter_options(x, cval, (), truncate=truncate)
        doubles = (ctypes.c_double * x.ndim)(*sigmas)
        return target.deliver(x._array(lib.tlf_gaussian_filter(x, x.ndim, doubles, borders[blurred[0]], options)))
    for axis in blurred:
        weights = _gaussian_weights(sigmas[axis], orders[axis], truncate, radii[axis])
        x = weighted_along(x, weights, axis, borders[axis], cval, target)
    return target.deliver(x)


def gaussian_filter1d(
    input: ArrayLike,
    sigma: float,
    axis: SupportsIndex = -1,
    order: SupportsIndex = 0,
    output: Output = None,
    mode: Mode = "reflect",
    cval: complex = 0.0,
    truncate: float = 4.0,
    *,
    radius: SupportsIndex | None = None,
) -> Array:
    """`gaussian_filter` along one axis."""
    if not sigma > 0:
        raise ValueError(f"sigma {sigma} is not above 0")
    return gaussian_filter(input, sigma, order, output, mode, cval, truncate, radius=radius, axes=axis)
