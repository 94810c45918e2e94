"""Filters that multiply an array's Fourier transform by their own."""

import math
import operator
from typing import Any, SupportsIndex

import numpy as np

import tilefire as tl

from .._binding.arguments import axis_index
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, available
from .arguments import Axes, Floats
from .outputs import Output, Target


def _cycles(x: Array, widths: Floats, name: str, n: SupportsIndex, axis: SupportsIndex) -> tuple[Array, ...]:
    """For each axis, and laid along it, how many cycles of each frequency fit in its width."""
    halved, whole_length = axis_index(axis, x.ndim), operator.index(n)
    vectors = []
    for each, (length, width) in enumerate(zip(x.shape, Axes(x).each(widths, name), strict=True)):
        steps = tl.arange(length, dtype=available(np.dtype(float), x.device), device=x.device)
        if each == halved and whole_length >= 0:
            vectors.append(steps * width / whole_length)
        else:
            vectors.append(tl.where(2 * steps < length, steps, steps - length) * width / length)
    return tl.ix_(*vectors)


def _multiplied(x: Array, factors: list[Array], output: Output) -> Array:
    is_complex = factors[0].dtype.kind == "c"
    keeps_type = x.dtype.kind == "c" or (x.dtype == np.float32 and not is_complex)
    target = Target(output, x, x.dtype if keeps_type else np.float64, is_complex=is_complex)
    precision: np.dtype[Any] = target.working if is_complex else np.finfo(target.working).dtype
    for factor in factors:
        x = x * factor.astype(precision, copy=False)
    return target.deliver(x)


def fourier_gaussian(
    input: ArrayLike, sigma: Floats, n: SupportsIndex = -1, axis: SupportsIndex = -1, output: Output = None
) -> Array:
    """Multiplies a transform by that of a Gaussian.

    If it is the transform of real data, `axis` is the one that was halved, and `n` is its length before.
    """
    x = as_array(input, output)
    return _multiplied(x, [tl.exp(-2 * (math.pi * each) ** 2) for each in _cycles(x, sigma, "sigma", n, axis)], output)


def fourier_uniform(
    input: ArrayLike, size: Floats, n: SupportsIndex = -1, axis: SupportsIndex = -1, output: Output = None
) -> Array:
    """Multiplies a transform by that of a box. `n` and `axis` are as for `fourier_gaussian`."""
    x = as_array(input, output)
    return _multiplied(x, [tl.sinc(each) for each in _cycles(x, size, "size", n, axis)], output)


def fourier_shift(
    input: ArrayLike, shift: Floats, n: SupportsIndex = -1, axis: SupportsIndex = -1, output: Output = None
) -> Array:
    """Multiplies a transform by that of a shift. `n` and `axis` are as for `fourier_gaussian`."""
    x = as_array(input, output)
    return _multiplied(x, [tl.exp(-1j * math.tau * each) for each in _cycles(x, shift, "shift", n, axis)], output)


def fourier_ellipsoid(
    input: ArrayLike, size: Floats, n: SupportsIndex = -1, axis: SupportsIndex = -1, output: Output = None
) -> Array:
    """Multiplies a transform of 1 to 3 axes by that of an ellipsoid. `n` and `axis` are as for `fourier_gaussian`."""
    x = as_array(input, output)
    if x.ndim > 3:
        raise NotImplementedError(f"fourier_ellipsoid: shape {x.shape} has more than 3 axes")
    if x.ndim < 2:
        return fourier_uniform(x, size, n, axis, output)
    first, *others = (each**2 for each in _cycles(x, size, "size", n, axis))
    r = math.pi * tl.sqrt(sum(others, first))
    if x.ndim == 2:
        return _multiplied(x, [tl.where(r > 0, 2 * tl.special.j1(r) / r, 1)], output)
    # Near 0 the closed form cancels, and its series takes over.
    is_near = r < float(np.finfo(r.dtype).eps) ** (1 / 8)
    ball = tl.where(is_near, 1 - r**2 / 10 + r**4 / 280, 3 * (tl.sin(r) - r * tl.cos(r)) / r**3)
    return _multiplied(x, [ball], output)
