"""Grey morphology."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from .._binding.arguments import Ints
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .arguments import Modes
from .outputs import Output, Target, truncated
from .windows import Window, greatest, least, window_of

Operation: TypeAlias = Callable[[Array, Window, np.dtype[Any]], Array]


def _dilated(x: Array, window: Window, dtype: np.dtype[Any]) -> Array:
    return greatest(x, window.mirrored(), dtype)


def _opened(x: Array, window: Window, dtype: np.dtype[Any]) -> Array:
    return _dilated(least(x, window, x.dtype), window, dtype)


def _closed(x: Array, window: Window, dtype: np.dtype[Any]) -> Array:
    return least(_dilated(x, window, x.dtype), window, dtype)


def _minus(a: Array, b: Array) -> Array:
    return a ^ b if a.dtype == b.dtype == bool else a - b


def _peaks(x: Array, window: Window, dtype: np.dtype[Any]) -> Array:
    return _minus(x, _opened(x, window, dtype))


def _valleys(x: Array, window: Window, dtype: np.dtype[Any]) -> Array:
    return _minus(_closed(x, window, dtype), x)


def _gradient(x: Array, window: Window, dtype: np.dtype[Any]) -> Array:
    return _minus(_dilated(x, window, dtype), least(x, window, dtype))


def _laplace(x: Array, window: Window, dtype: np.dtype[Any]) -> Array:
    middle = truncated(x, dtype)
    return _minus(_minus(_dilated(x, window, dtype), middle), _minus(middle, least(x, window, dtype)))


def _apply(
    operation: Operation,
    input: ArrayLike,
    size: Ints | None,
    footprint: ArrayLike | None,
    structure: ArrayLike | None,
    output: Output,
    mode: Modes,
    cval: float,
    origin: Ints,
    axes: Ints | None,
) -> Array:
    x = as_array(input, output, footprint, structure)
    target, window = Target(output, x), window_of(x, size, footprint, structure, mode, cval, origin, axes)
    return target.deliver(operation(x, window, target.dtype))


def grey_erosion(
    input: ArrayLike,
    size: Ints | None = None,
    footprint: ArrayLike | None = None,
    structure: ArrayLike | None = None,
    output: Output = None,
    mode: Modes = "reflect",
    cval: float = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The minimum in a box of that `size`, or under a `footprint`, after the heights in `structure` are subtracted."""
    return _apply(least, input, size, footprint, structure, output, mode, cval, origin, axes)


def grey_dilation(
    input: ArrayLike,
    size: Ints | None = None,
    footprint: ArrayLike | None = None,
    structure: ArrayLike | None = None,
    output: Output = None,
    mode: Modes = "reflect",
    cval: float = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The maximum under the mirror image of the window of `grey_erosion`, after the heights are added."""
    return _apply(_dilated, input, size, footprint, structure, output, mode, cval, origin, axes)


def grey_opening(
    input: ArrayLike,
    size: Ints | None = None,
    footprint: ArrayLike | None = None,
    structure: ArrayLike | None = None,
    output: Output = None,
    mode: Modes = "reflect",
    cval: float = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The dilation of the erosion, which levels the peaks that the window does not fit in."""
    return _apply(_opened, input, size, footprint, structure, output, mode, cval, origin, axes)


def grey_closing(
    input: ArrayLike,
    size: Ints | None = None,
    footprint: ArrayLike | None = None,
    structure: ArrayLike | None = None,
    output: Output = None,
    mode: Modes = "reflect",
    cval: float = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The erosion of the dilation, which fills the valleys that the window does not fit in."""
    return _apply(_closed, input, size, footprint, structure, output, mode, cval, origin, axes)


def white_tophat(
    input: ArrayLike,
    size: Ints | None = None,
    footprint: ArrayLike | None = None,
    structure: ArrayLike | None = None,
    output: Output = None,
    mode: Modes = "reflect",
    cval: float = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The input less its `grey_opening`: the narrow peaks, without their background."""
    return _apply(_peaks, input, size, footprint, structure, output, mode, cval, origin, axes)


def black_tophat(
    input: ArrayLike,
    size: Ints | None = None,
    footprint: ArrayLike | None = None,
    structure: ArrayLike | None = None,
    output: Output = None,
    mode: Modes = "reflect",
    cval: float = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The `grey_closing` less the input: the depths of the narrow valleys."""
    return _apply(_valleys, input, size, footprint, structure, output, mode, cval, origin, axes)


def morphological_gradient(
    input: ArrayLike,
    size: Ints | None = None,
    footprint: ArrayLike | None = None,
    structure: ArrayLike | None = None,
    output: Output = None,
    mode: Modes = "reflect",
    cval: float = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The `grey_dilation` less the `grey_erosion`."""
    return _apply(_gradient, input, size, footprint, structure, output, mode, cval, origin, axes)


def morphological_laplace(
    input: ArrayLike,
    size: Ints | None = None,
    footprint: ArrayLike | None = None,
    structure: ArrayLike | None = None,
    output: Output = None,
    mode: Modes = "reflect",
    cval: float = 0.0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """The sum of the `grey_dilation` and the `grey_erosion`, less twice the input."""
    return _apply(_laplace, input, size, footprint, structure, output, mode, cval, origin, axes)
