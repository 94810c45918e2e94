"""Derivatives and integrals of samples on a grid."""

from typing import Any, SupportsIndex

from .._array.arranging import concat, diff
from .._binding.arguments import Ints, as_tuple, axis_index, axis_indices, bounded
from .._binding.library import lib
from .._elementwise.common_type import as_floats
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike

__all__ = ["gradient", "trapezoid"]


def _part(x: Array, axis: int, start: int | None, stop: int | None) -> Array:
    return x[(slice(None),) * axis + (slice(start, stop),)]


def _along(vector: Array, axis: int, rank: int) -> Array:
    return vector.reshape(vector.size, *(1,) * (rank - 1 - axis))


def _is_number(value: object) -> bool:
    return isinstance(value, (int, float)) or getattr(value, "ndim", None) == 0


def _steps(spacing: Any, f: Array, axis: int) -> Array | float:
    """The distances between neighbours, laid along the axis, or the one distance if they are all equal."""
    if _is_number(spacing):
        return float(spacing)
    places = as_array(spacing, f)
    if places.shape != (f.shape[axis],):
        raise ValueError(f"gradient: coordinates of shape {places.shape} do not match axis {axis} of shape {f.shape}")
    steps = diff(as_floats(places))
    return float(steps[0]) if (steps == steps[0]).all() else _along(steps, axis, f.ndim)


def _at_end(f: Array, steps: Array | float, axis: int, order: int, is_last: bool) -> Array:
    """The slope there of the line through the two nearest samples, or of the parabola through three."""
    outer, inner = ((-1, None), (-2, -1)) if is_last else ((0, 1), (1, 2))
    near, far = (_part(steps, 0, *each) if isinstance(steps, Array) else steps for each in (outer, inner))
    rises = diff(_part(f, axis, -3, None) if is_last else _part(f, axis, 0, 3), axis=axis)
    slope = _part(rises, axis, *outer) / near
    return slope if order == 1 else slope + (slope - _part(rises, axis, *inner) / far) * near / (near + far)


def _derivative(f: Array, spacing: ArrayLike, axis: int, order: int) -> Array:
    if f.shape[axis] <= order:
        raise ValueError(f"gradient: axis {axis} has length {f.shape[axis]}, and at least {order + 1} is needed")
    steps = _steps(spacing, f, axis)
    if order == 1 and isinstance(steps, float):
        return f._result(lib.tlf_gradient(f, axis, steps))
    earlier, middle, later = (_part(f, axis, *each) for each in ((0, -2), (1, -1), (2, None)))
    if isinstance(steps, Array):
        # The slope of the parabola through three samples is a mean of the two chords'. The shorter counts more.
        before, after = steps[:-1], steps[1:]
        inside = ((middle - earlier) * (after / before) + (later - middle) * (before / after)) / (before + after)
    else:
        inside = (later - earlier) / (2 * steps)
    parts = _at_end(f, steps, axis, order, is_last=False), inside, _at_end(f, steps, axis, order, is_last=True)
    return concat([part.astype(f.dtype, copy=False) for part in parts], axis)


def gradient(
    f: ArrayLike, *varargs: ArrayLike, axis: Ints | None = None, edge_order: SupportsIndex = 1
) -> Array | tuple[Array, ...]:
    """The derivative along each axis in `axis`, by default all, or just the one if there is one axis.

    The further arguments are the spacing of the samples: one distance for every axis, or for each a distance or a
    vector of coordinates. The differences are central, and at the ends one-sided, of `edge_order` 1 or 2.
    """
    f, order = as_floats(as_array(f, *varargs)), bounded(edge_order, "edge_order", 1, 2)
    axes = axis_indices(range(f.ndim) if axis is None else as_tuple(axis), f.ndim)
    is_shared = len(varargs) < 2 and all(map(_is_number, varargs))
    if not is_shared and len(varargs) != len(axes):
        raise TypeError(f"gradient: {len(varargs)} spacings were given for {len(axes)} axes")
    spacings = (varargs or (1,)) * len(axes) if is_shared else varargs
    slopes = tuple(_derivative(f, spacing, along, order) for spacing, along in zip(spacings, axes, strict=True))
    return slopes[0] if len(slopes) == 1 else slopes


def trapezoid(y: ArrayLike, x: ArrayLike | None = None, dx: ArrayLike = 1.0, axis: SupportsIndex = -1) -> Array:
    """The integral along an axis by the trapezoid rule, in one pass.

    The samples are `dx` apart, or else lie at `x`, which is a vector along that axis or broadcasts with `y`.
    """
    y = as_array(y, x, dx)
    along = axis_index(axis, y.ndim)
    if x is not None:
        x = as_array(x, y)
        dx = _along(diff(x), along, y.ndim) if x.ndim == 1 else diff(x, axis=axis)
    return ((_part(y, along, 1, None) + _part(y, along, None, -1)) * dx / 2.0).sum(axis)
