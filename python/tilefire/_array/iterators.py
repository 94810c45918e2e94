"""Going through elements one by one. Each is a `Scalar`, so it stays on the device until its value is needed."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

import tilefire as tl

from .._binding.arguments import bounded
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike

__all__ = ["broadcast", "flatiter", "ndenumerate"]


def _compared(comparison: Callable[[Any, Any], Any]) -> Callable[[flatiter, object], Any]:
    return lambda self, other: comparison(self.copy(), other.copy() if isinstance(other, flatiter) else other)


class flatiter:
    """What `x.flat` gives: the elements in row-major order, whatever their order in memory.

    It is indexed as a vector is. Values that are assigned through it repeat if there are too few.
    """

    def __init__(self, base: Array) -> None:
        self.base, self.index = base, 0

    @property
    def coords(self) -> tuple[int, ...]:
        """The index in the array of the next element."""
        return self._coords(self.index)

    def _coords(self, place: int) -> tuple[int, ...]:
        shape = self.base.shape
        return tuple(place // math.prod(shape[axis + 1 :]) % length for axis, length in enumerate(shape))

    def _locate(self, key: Any) -> tuple[Array, Any]:
        """An array and a key for it, which name the elements without a copy of them all."""
        x, size = self.base if self.base.ndim else self.base[None], len(self)
        if isinstance(key, (int, np.integer)) and not isinstance(key, bool):
            return self.base, self._coords(bounded(key, "flat: index", -size, size - 1, IndexError) % size)
        if x.ndim == 1 or x.flags.c_contiguous:
            return x.reshape(-1), key
        places = tl.arange(size, device=x.device)[key]
        return x, tl.unravel_index(places, x.shape)

    def __getitem__(self, key: Any) -> Array:
        x, key = self._locate(key)
        found = x[key]
        return found if found.base is None else found.copy()

    def __setitem__(self, key: Any, values: ArrayLike) -> None:
        x, key = self._locate(key)
        given = tl.asarray(values, x.dtype, device=x.device)
        if given.size == 1:
            x[key] = given.reshape(())
        elif given.size:
            shape = x[key].shape
            if not shape:
                raise ValueError(f"flat: {given.size} values do not fit one element")
            x[key] = tl.resize(given, shape)

    def copy(self) -> Array:
        """The elements, as a vector of their own."""
        return self.base.flatten()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.base.__array__(dtype, copy).ravel()

    def __len__(self) -> int:
        return self.base.size

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Array:
        if self.index >= len(self):
            raise StopIteration
        self.index += 1
        return self[self.index - 1]

    __hash__ = None  # type: ignore[assignment]
    __eq__, __ne__ = _compared(operator.eq), _compared(operator.ne)
    __lt__, __le__, __gt__, __ge__ = map(_compared, (operator.lt, operator.le, operator.gt, operator.ge))


def ndenumerate(arr: ArrayLike) -> Iterator[tuple[tuple[int, ...], Array]]:
    """Each index in row-major order, with the element there."""
    x = as_array(arr)
    return ((index, x[index]) for index in np.ndindex(x.shape))


class broadcast:
    """The `shape`, `ndim` and `size` that some arrays broadcast to. Going through it gives an element of each."""

    def __init__(self, *arrays: ArrayLike) -> None:
        spread = tl.broadcast_arrays(*arrays)
        self.iters, self.numiter = tuple(each.flat for each in spread), len(spread)
        self.shape = spread[0].shape if spread else ()
        self.ndim = self.nd = len(self.shape)
        self.size, self.index = math.prod(self.shape), 0

    def reset(self) -> None:
        """Goes back to the first elements."""
        self.index = 0
        for each in self.iters:
            each.index = 0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> tuple[Array, ...]:
        if self.index >= self.size:
            raise StopIteration
        self.index += 1
        return tuple(map(next, self.iters))
