"""Indexing by functions. To take or put out of range is an IndexError at once, so the call waits for the device."""

import functools
import math
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, SupportsIndex, TypeAlias

import tilefire as tl

from .._binding.arguments import INT64_MAX, Ints, as_axis, as_tuple, bounded, choice
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.dtypes import int64, uint64
from .._engine.operands import ArrayLike, stored
from .._engine.subscripts import index_array
from .arranging import along_or_flat, as_integers, gathered
from .orders import order_letter
from .views import ravel, reshape

__all__ = [
    "take", "take_along_axis", "compress", "extract", "argwhere", "nonzero", "flatnonzero", "unravel_index",
    "ravel_multi_index",
]  # fmt: skip

Mode: TypeAlias = Literal["raise", "wrap", "clip"]

_MODES: dict[Mode, Callable[[Array, int], Array]] = {
    "raise": lambda indices, length: indices,
    "wrap": lambda indices, length: indices.astype(int64) % length,
    "clip": lambda indices, length: tl.clip(indices.astype(int64), 0, length - 1),
}


def by_mode(indices: Array, length: int, mode: Mode, name: str) -> Array:
    """The indices, brought into range unless the mode is "raise"."""
    if indices.dtype.kind not in "biu":
        raise TypeError(f"{name}: indices of {indices.dtype} are not integers")
    return choice(mode, "mode", _MODES)(indices, length)


def check_inside(indices: Sequence[Array], lengths: Sequence[int], name: str) -> None:
    """Fails if any of each array of indices is negative, or reaches its length. It waits once for all."""
    pairs = zip(indices, lengths, strict=True)
    outside = [(each.astype(uint64).max() >= length, length) for each, length in pairs if each.size]
    if outside and functools.reduce(operator.or_, (found for found, _ in outside)):
        length = next(length for found, length in outside if found)
        raise ValueError(f"{name}: an index is outside 0 to {length - 1}")


def take(
    a: ArrayLike, indices: ArrayLike, axis: SupportsIndex | None = None, out: Array | None = None, mode: Mode = "raise"
) -> Array:
    """The elements at `indices` along an axis, or in the flattened array.

    An index out of range is an error, or by `mode`, goes round the axis ("wrap") or to its nearer end ("clip").
    """
    x, axis = along_or_flat(as_array(a, indices, out), axis)
    places = by_mode(as_integers(indices, x), x.shape[axis], mode, "take")
    if mode == "wrap":
        tl.eval(places)  # a division inside the gather would hold up each load
    return stored(x._result(lib.tlf_take(x, axis, places)), out)


def take_along_axis(arr: ArrayLike, indices: ArrayLike, axis: SupportsIndex | None = -1) -> Array:
    """Each line of `arr` along an axis, indexed by the same line of `indices`. The other axes broadcast."""
    x = as_array(arr, indices)
    if axis is None:
        x, axis = ravel(x), 0
    return x._result(lib.tlf_take_along_axis(x, as_axis(axis), index_array(indices, x.device)))


def compress(condition: ArrayLike, a: ArrayLike, axis: SupportsIndex | None = None, out: Array | None = None) -> Array:
    """The slices along an axis, or the elements, for which a vector is not zero. Those past its end are left out."""
    x, axis = along_or_flat(as_array(a, condition, out), axis)
    mask = as_array(condition, x).astype(bool, copy=False)
    if mask.ndim != 1:
        raise ValueError(f"compress: a condition of shape {mask.shape} is not a vector")
    if len(mask) != x.shape[axis]:
        return take(x, flatnonzero(mask), axis, out)
    return stored(x[(slice(None),) * axis + (mask,)], out)


def extract(condition: ArrayLike, arr: ArrayLike) -> Array:
    """The elements of `arr` for which `condition` is not zero, with both flattened."""
    return compress(ravel(as_array(condition, arr)), arr)


def argwhere(a: ArrayLike) -> Array:
    """(count, rank): the coordinates of each element that is not zero, in row-major order."""
    x = as_array(a)
    return x._result(lib.tlf_nonzero(x)).T if x.ndim else argwhere(x[None])[:, :0]


def nonzero(a: ArrayLike) -> tuple[Array, ...]:
    """The coordinates of the elements that are not zero, as a vector for each axis."""
    x = as_array(a)
    return tuple(x._result(lib.tlf_nonzero(x)))


def flatnonzero(a: ArrayLike) -> Array:
    """The row-major places of the elements that are not zero."""
    return nonzero(reshape(a, -1))[0]


def _strides(shape: Sequence[int], order: str | None) -> list[int]:
    is_row_major = order_letter(order, "CF") == "C"
    return [math.prod(shape[axis + 1 :] if is_row_major else shape[:axis]) for axis in range(len(shape))]


def coordinates_of(places: Array, shape: Sequence[int], order: str | None = "C") -> tuple[Array, ...]:
    """A place out of range shows on the slowest axis, and a negative one counts from the end."""
    places, strides = places.astype(int64, copy=False), _strides(shape, order)
    slowest = 0 if order_letter(order, "CF") == "C" else len(shape) - 1
    passed = [places // stride if stride != 1 else +places for stride in strides]
    return tuple(each if axis == slowest else each % shape[axis] for axis, each in enumerate(passed))


def unravel_index(indices: ArrayLike, shape: Ints, order: str | None = "C") -> tuple[Array, ...]:
    """Places in `shape` as coordinates, an array for each axis. They count in row-major ("C") or column-major order."""
    lengths = _lengths(shape)
    places = by_mode(as_array(indices), math.prod(lengths), "raise", "unravel_index")
    check_inside([places], [math.prod(lengths)], "unravel_index")
    return coordinates_of(places, lengths, order)


def _lengths(shape: Ints) -> list[int]:
    lengths = [bounded(length, "length", 0, INT64_MAX) for length in as_tuple(shape)]
    bounded(math.prod(lengths), "size", 0, INT64_MAX)
    return lengths


def ravel_multi_index(
    multi_index: Iterable[ArrayLike], dims: Ints, mode: Mode | Sequence[Mode] = "raise", order: str | None = "C"
) -> Array:
    """The inverse of `unravel_index`.

    `mode` is as in `take`, for all axes or for each, but "raise" refuses a negative index.
    """
    given, lengths = gathered(multi_index), _lengths(dims)
    modes = [mode] * len(lengths) if isinstance(mode, str) else mode
    if not len(given) == len(modes) == len(lengths):
        raise ValueError(
            f"ravel_multi_index: shape {tuple(lengths)} has {len(given)} coordinates and {len(modes)} modes"
        )
    fitted = [by_mode(*each, "ravel_multi_index") for each in zip(given, lengths, modes, strict=True)]
    strict = [axis for axis, each in enumerate(modes) if each == "raise" or lengths[axis] == 0]
    check_inside([fitted[axis] for axis in strict], [lengths[axis] for axis in strict], "ravel_multi_index")
    terms = (
        each.astype(int64, copy=False) * stride for each, stride in zip(fitted, _strides(lengths, order), strict=True)
    )
    return functools.reduce(operator.add, terms) if given else as_array(0)[()]
