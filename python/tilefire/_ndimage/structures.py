"""Structuring elements."""

import functools
import operator
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

import tilefire as tl

from .._binding.arguments import Ints, bounded
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .arguments import Axes, on_host
from .windows import greatest, shaped

_MOST_AXES = 16


@functools.lru_cache(maxsize=16)
def host_structure(rank: int, connectivity: int) -> NDArray[np.bool]:
    steps = functools.reduce(np.add.outer, [np.array([1, 0, 1], np.int8)] * rank, np.zeros((), np.int8))
    return np.asarray(steps <= connectivity)


def generate_binary_structure(rank: SupportsIndex, connectivity: SupportsIndex) -> Array:
    """A 3 x 3 x ... array that is true where at most `connectivity` coordinates differ from the centre's."""
    return as_array(host_structure(bounded(rank, "rank", 0, _MOST_AXES), max(operator.index(connectivity), 1)))


def iterate_structure(
    structure: ArrayLike, iterations: SupportsIndex, origin: Ints | None = None
) -> Array | tuple[Array, list[int]]:
    """The structure that does in one step what `structure` does in `iterations`. Given an origin, also the new one."""
    grown, count = as_array(structure).astype(bool), operator.index(iterations)
    if count < 2:
        return grown
    axes = Axes(grown)
    window = shaped(grown, axes, on_host(structure, bool), "constant", 0, 0).mirrored()
    grown = tl.pad(grown, [((count - 1) * (size // 2), (count - 1) * ((size - 1) // 2)) for size in grown.shape])
    for _ in range(count - 1):
        grown = greatest(grown, window, grown.dtype)
    return grown if origin is None else (grown, [count * each for each in axes.each(origin, "origin")])
