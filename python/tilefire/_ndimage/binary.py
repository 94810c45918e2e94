"""Binary morphology. Any element that is not zero is true."""

import dataclasses
import itertools
import operator
from collections.abc import Callable
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

import tilefire as tl

from .._binding.arguments import Ints
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .arguments import Axes, on_host
from .outputs import Output, Target, array_or_none
from .regions import components
from .structures import host_structure
from .windows import Window, greatest, least, shaped

Step: TypeAlias = Callable[[Array, Window, np.dtype[Any]], Array]

_STEPS_BETWEEN_WAITS = 32  # to learn whether the rest of a given number would change anything


def _truths(input: ArrayLike, *beside: object) -> Array:
    return as_array(input, *beside).astype(bool, copy=False)


def _deliver(result: Array, output: Output, x: Array) -> Array:
    return Target(array_or_none(output), x).deliver(result)


def _structure(structure: ArrayLike | None, axes: Axes) -> NDArray[np.bool]:
    return host_structure(len(axes.listed), 1) if structure is None else on_host(structure, bool)


def _window(x: Array, structure: ArrayLike | None, border_value: int, origin: Ints, axes: Ints | None) -> Window:
    chosen = Axes(x, axes)
    return shaped(x, chosen, _structure(structure, chosen), "constant", bool(border_value), origin)


def _mask(mask: ArrayLike | None, x: Array) -> Array | None:
    if mask is None:
        return None
    truths = _truths(mask, x)
    if truths.shape != x.shape:
        raise ValueError(f"the mask has shape {truths.shape}, and the input {x.shape}")
    return truths


def _repeated_box(window: Window, times: int, shape: tuple[int, ...]) -> Window:
    """The one box that reaches as far as so many steps of this one, or else just past both ends of an axis."""
    sizes, origins = [], []
    for size, origin, length in zip(window.sizes, window.origins, shape, strict=True):
        before, after = (min(times * reach, length + 1) for reach in (size // 2 + origin, (size - 1) // 2 - origin))
        sizes.append(before + 1 + after)
        origins.append(before - sizes[-1] // 2)
    return dataclasses.replace(window, sizes=sizes, origins=origins)


def _repeat(step: Step, x: Array, window: Window, iterations: SupportsIndex, mask: Array | None) -> Array:
    """So many steps, or below 1, steps until nothing changes. They change only what is in the mask."""
    count = operator.index(iterations)
    if count > 1 and mask is None and window.footprint is None:
        return step(x, _repeated_box(window, count, x.shape), x.dtype)
    stride = 1 if count < 1 else _STEPS_BETWEEN_WAITS
    for taken in itertools.count(1):
        earlier, x = x, step(x, window, x.dtype)
        x = x if mask is None else tl.where(mask, x, earlier)
        if taken == count or (taken % stride == 0 and not (x != earlier).any()):
            break
    return x


def _as_connections(window: Window) -> NDArray[np.bool] | None:
    """The window as a structure for `label`, if it is one: centred, symmetric, and no wider than 3."""
    if any(window.origins) or not set(window.sizes) <= {1, 3}:
        return None
    structure = np.zeros((3,) * len(window.sizes), bool)
    middle = tuple(slice(None) if size == 3 else slice(1, 2) for size in window.sizes)
    structure[middle] = True if window.footprint is None else window.footprint
    return structure if structure.flat[structure.size // 2] and (structure == np.flip(structure)).all() else None


def _dilated(x: Array, window: Window, iterations: SupportsIndex, mask: Array | None) -> Array:
    connections = _as_connections(window) if operator.index(iterations) < 1 and x.size > 1 else None
    if connections is None:
        return _repeat(greatest, x, window.mirrored(), iterations, mask)
    # Growth that goes on until it stops fills just those components of the mask that its first step reaches.
    mask = tl.ones_like(x) if mask is None else mask
    labels, count = components(mask, connections)
    is_reached = tl.bincount(labels[greatest(x, window, x.dtype) & mask], minlength=count + 1) > 0
    return x | is_reached[labels]


def binary_erosion(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    iterations: SupportsIndex = 1,
    mask: ArrayLike | None = None,
    output: Output = None,
    border_value: int = 0,
    origin: Ints = 0,
    brute_force: bool = False,
    *,
    axes: Ints | None = None,
) -> Array:
    """True where all the elements under `structure` are. By default those are the element and its nearest neighbours.

    It is repeated `iterations` times, or if that is below 1, until nothing changes. Only elements in `mask` may change,
    and `border_value` surrounds the array. The result is bool unless `output` is an array. `brute_force` is ignored.
    """
    x = _truths(input, output, mask)
    window = _window(x, structure, border_value, origin, axes)
    return _deliver(_repeat(least, x, window, iterations, _mask(mask, x)), output, x)


def binary_dilation(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    iterations: SupportsIndex = 1,
    mask: ArrayLike | None = None,
    output: Output = None,
    border_value: int = 0,
    origin: Ints = 0,
    brute_force: bool = False,
    *,
    axes: Ints | None = None,
) -> Array:
    """True where any element under the mirror image of `structure` is. The arguments are as for `binary_erosion`."""
    x = _truths(input, output, mask)
    window = _window(x, structure, border_value, origin, axes)
    return _deliver(_dilated(x, window, iterations, _mask(mask, x)), output, x)


def binary_opening(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    iterations: SupportsIndex = 1,
    output: Output = None,
    origin: Ints = 0,
    mask: ArrayLike | None = None,
    border_value: int = 0,
    brute_force: bool = False,
    *,
    axes: Ints | None = None,
) -> Array:
    """The `binary_dilation` of the `binary_erosion`, which removes what the structure does not fit in."""
    x = _truths(input, output, mask)
    window, within = _window(x, structure, border_value, origin, axes), _mask(mask, x)
    return _deliver(_dilated(_repeat(least, x, window, iterations, within), window, iterations, within), output, x)


def binary_closing(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    iterations: SupportsIndex = 1,
    output: Output = None,
    origin: Ints = 0,
    mask: ArrayLike | None = None,
    border_value: int = 0,
    brute_force: bool = False,
    *,
    axes: Ints | None = None,
) -> Array:
    """The `binary_erosion` of the `binary_dilation`, which closes the gaps that the structure does not fit in."""
    x = _truths(input, output, mask)
    window, within = _window(x, structure, border_value, origin, axes), _mask(mask, x)
    return _deliver(_repeat(least, _dilated(x, window, iterations, within), window, iterations, within), output, x)


def binary_propagation(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    mask: ArrayLike | None = None,
    output: Output = None,
    border_value: int = 0,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """Dilates within `mask` until nothing changes.

    With a symmetric structure no wider than 3, which holds its centre, the time does not depend on how far that goes.
    """
    return binary_dilation(input, structure, -1, mask, output, border_value, origin, axes=axes)


def binary_fill_holes(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    output: Output = None,
    origin: Ints = 0,
    *,
    axes: Ints | None = None,
) -> Array:
    """Sets the elements that no path of zeros, by the steps in `structure`, connects to the outside."""
    x = _truths(input, output)
    outside = _dilated(tl.zeros_like(x), _window(x, structure, 1, origin, axes), -1, ~x)
    return _deliver(~outside, output, x)


def binary_hit_or_miss(
    input: ArrayLike,
    structure1: ArrayLike | None = None,
    structure2: ArrayLike | None = None,
    output: Output = None,
    origin1: Ints = 0,
    origin2: Ints | None = None,
    *,
    axes: Ints | None = None,
) -> Array:
    """True where all the elements under `structure1` are, and none under `structure2`, by default its complement."""
    x = _truths(input, output)
    wanted = _structure(structure1, Axes(x, axes))
    hits = _window(x, wanted, 0, origin1, axes)
    misses = _window(x, ~wanted if structure2 is None else structure2, 0, origin1 if origin2 is None else origin2, axes)
    return _deliver(least(x, hits, x.dtype) & ~greatest(x, misses, x.dtype), output, x)
