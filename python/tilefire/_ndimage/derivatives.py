"""The filters that find edges: first derivatives, their magnitude, and Laplacians."""

import functools
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

import tilefire as tl

from .._binding.arguments import Ints, axis_index
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .arguments import CONSTANT, Axes, Floats, Mode, Modes
from .outputs import Output, Target, truncated
from .sums import correlate1d, gaussian_filter, weighted, weighted_along

Derivative: TypeAlias = Callable[..., ArrayLike]

_DIFFERENCE, _SECOND_DIFFERENCE = np.array([-1.0, 0, 1]), np.array([1.0, -2, 1])
_MOST_AXES_AT_ONCE = 3  # with more, the 3^n weights of one pass cost more than a pass for each axis


@functools.cache
def _edge_weights(rank: int, axis: int, middle: int) -> NDArray[Any]:
    vectors = [_DIFFERENCE if each == axis else np.array([1.0, middle, 1]) for each in range(rank)]
    return functools.reduce(np.multiply.outer, vectors)


def _edges(input: ArrayLike, axis: SupportsIndex, output: Output, mode: Modes, cval: complex, middle: int) -> Array:
    """The difference along one axis, smoothed by (1, middle, 1) along the others."""
    x = as_array(input, output)
    target, borders, along = Target(output, x), Axes(x).borders(mode), axis_index(axis, x.ndim)
    # A constant surrounds the result of each pass, which one pass can imitate only if it is 0.
    is_one_sum = target.is_inexact and len(set(borders)) == 1 and (borders[0] != CONSTANT or cval == 0)
    if is_one_sum and x.ndim <= _MOST_AXES_AT_ONCE:
        return target.deliver(weighted(x, _edge_weights(x.ndim, along, middle), borders[0], cval, target))
    x = weighted_along(x, _DIFFERENCE, along, borders[along], cval, target)
    for other in range(x.ndim):
        if other != along:
            x = weighted_along(x, np.array([1, middle, 1]), other, borders[other], cval, target)
    return target.deliver(x)


def sobel(
    input: ArrayLike, axis: SupportsIndex = -1, output: Output = None, mode: Modes = "reflect", cval: complex = 0.0
) -> Array:
    """Correlates `axis` with (-1, 0, 1), and the others with (1, 2, 1). Unsigned integers need a signed `output`."""
    return _edges(input, axis, output, mode, cval, middle=2)


def prewitt(
    input: ArrayLike, axis: SupportsIndex = -1, output: Output = None, mode: Modes = "reflect", cval: complex = 0.0
) -> Array:
    """Correlates `axis` with (-1, 0, 1), and the others with (1, 1, 1). Unsigned integers need a signed `output`."""
    return _edges(input, axis, output, mode, cval, middle=1)


def _along_each(
    x: Array,
    derivative: Derivative,
    target: Target,
    mode: Modes,
    cval: complex,
    arguments: Sequence[Any],
    keywords: Mapping[str, Any] | None,
    axes: Ints | None,
) -> list[Array]:
    chosen = Axes(x, axes)
    return [
        truncated(
            as_array(derivative(x, axis, target.dtype, each, cval, *arguments, **keywords or {}), x), target.dtype
        )
        for axis, each in zip(chosen.listed, chosen.each(mode, "mode"), strict=True)
    ]


def generic_laplace(
    input: ArrayLike,
    derivative2: Derivative,
    output: Output = None,
    mode: Modes = "reflect",
    cval: complex = 0.0,
    extra_arguments: Sequence[Any] = (),
    extra_keywords: Mapping[str, Any] | None = None,
    *,
    axes: Ints | None = None,
) -> Array:
    """The sum over the axes of `derivative2(input, axis, dtype, mode, cval, *extra_arguments, **extra_keywords)`."""
    x = as_array(input, output)
    target = Target(output, x)
    terms = _along_each(x, derivative2, target, mode, cval, extra_arguments, extra_keywords, axes)
    return target.deliver(functools.reduce(operator.add, terms) if terms else x)


def generic_gradient_magnitude(
    input: ArrayLike,
    derivative: Derivative,
    output: Output = None,
    mode: Modes = "reflect",
    cval: complex = 0.0,
    extra_arguments: Sequence[Any] = (),
    extra_keywords: Mapping[str, Any] | None = None,
    *,
    axes: Ints | None = None,
) -> Array:
    """The root of the sum of the squares of `derivative` along the axes. It is called as by `generic_laplace`."""
    x = as_array(input, output)
    target = Target(output, x)
    slopes = _along_each(x, derivative, target, mode, cval, extra_arguments, extra_keywords, axes)
    if not slopes:
        return target.deliver(x)
    squares = functools.reduce(operator.add, (slope * slope for slope in slopes))
    return target.deliver(tl.sqrt(squares.astype(target.working, copy=False)))


@functools.cache
def _laplace_weights(rank: int, axes: tuple[int, ...]) -> NDArray[Any]:
    weights = np.zeros([3 if axis in axes else 1 for axis in range(rank)])
    for axis in axes:
        line = tuple(slice(None) if each == axis else length // 2 for each, length in enumerate(weights.shape))
        weights[line] += _SECOND_DIFFERENCE
    return weights


def _second_difference(x: Array, axis: int, output: Output, mode: Mode, cval: complex) -> Array:
    return correlate1d(x, _SECOND_DIFFERENCE, axis, output, mode, cval)


def laplace(
    input: ArrayLike, output: Output = None, mode: Modes = "reflect", cval: complex = 0.0, *, axes: Ints | None = None
) -> Array:
    """The sum over the axes of the correlations with (1, -2, 1)."""
    x = as_array(input, output)
    target, chosen = Target(output, x), Axes(x, axes)
    borders = chosen.borders(mode)
    if target.is_inexact and len(set(borders)) == 1 and 0 < len(chosen.listed) <= _MOST_AXES_AT_ONCE:
        weights = _laplace_weights(x.ndim, tuple(chosen.listed))
        return target.deliver(weighted(x, weights, borders[0], cval, target, skip_zeros=True))
    return generic_laplace(x, _second_difference, output, mode, cval, axes=chosen.listed)


def _gaussian_derivative(
    x: Array, axis: int, output: Output, mode: Mode, cval: complex, sigma: Floats, order: int, **kwargs: Any
) -> Array:
    return gaussian_filter(x, sigma, [order * (each == axis) for each in range(x.ndim)], output, mode, cval, **kwargs)


def gaussian_laplace(
    input: ArrayLike,
    sigma: Floats,
    output: Output = None,
    mode: Modes = "reflect",
    cval: complex = 0.0,
    *,
    axes: Ints | None = None,
    **kwargs: Any,
) -> Array:
    """The Laplacian of the Gaussian blur. Further keywords are those of `gaussian_filter`."""
    x = as_array(input, output)
    sigmas = Axes(x, axes).spread(sigma, "sigma", 0)
    return generic_laplace(x, _gaussian_derivative, output, mode, cval, (sigmas, 2), kwargs, axes=axes)


def gaussian_gradient_magnitude(
    input: ArrayLike,
    sigma: Floats,
    output: Output = None,
    mode: Modes = "reflect",
    cval: complex = 0.0,
    *,
    axes: Ints | None = None,
    **kwargs: Any,
) -> Array:
    """The length of the gradient of the Gaussian blur. Further keywords are those of `gaussian_filter`."""
    x = as_array(input, output)
    sigmas = Axes(x, axes).spread(sigma, "sigma", 0)
    return generic_gradient_magnitude(x, _gaussian_derivative, output, mode, cval, (sigmas, 1), kwargs, axes=axes)
