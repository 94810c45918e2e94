"""Choosing among things, and putting them in a random order."""

import math
import operator
from collections.abc import MutableSequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .._array.indexing import take, take_along_axis
from .._array.views import moveaxis
from .._binding.arguments import as_int64, axis_index
from .._elementwise.functions import log
from .._engine.array import Array
from .._engine.operands import ArrayLike, device_for, device_of, stored
from .._io.transfer import asarray
from .._runtime.device import DeviceLike
from .._sort.sorting import searchsorted, topk
from .basic import Basic
from .domains import refuse_faults
from .draw import INT64, Draw, Given, Size, given, where_it_is


def _pick(things: object, population: Given, places: Array, axis: int) -> Any:
    """Strings and objects cannot go to the device, so their places come to the host."""
    if population.dtype.kind not in "biufc":
        return np.take(population, np.asarray(places), axis)
    return take(asarray(things, device=places.device), places, axis)


def _checked_chances(draw: Draw, p: ArrayLike, count: int, least_possible: int) -> Array:
    chances = given(p)
    if chances.shape != (count,):
        raise ValueError(f"choice: p has shape {chances.shape}, and there are {count} things to choose from")
    weights = draw.parameter(chances)
    x = weights if isinstance(chances, Array) else chances
    found = [
        (~(x >= 0), "p must not be negative or NaN"),
        (abs(x.sum() - 1) > math.sqrt(draw.precision_of(p)), "p does not add up to 1"),
    ]
    if least_possible:
        found.append(((weights > 0).sum() < least_possible, f"fewer than {least_possible} of p are above 0"))
    refuse_faults("choice", found)
    return weights


def _with_chances(draw: Draw, chances: Array) -> Array:
    # Sums of integers are exact in any order. So they never fall, and a chance of 0 has no width.
    ends = (chances * 2.0**62).astype(INT64).cumsum()
    return searchsorted(ends, draw.between(draw.parameter(np.asarray(0), INT64), ends[-1] - 1), "right")


def _distinct_with_chances(draw: Draw, chances: Array, taken: int) -> Array:
    """Each thing arrives after an exponential wait at its own rate (Efraimidis and Spirakis, 2006)."""
    return topk(log(draw.resized(len(chances)).exponential()) - log(chances), taken, largest=False)[1]


class Choosing(Basic):
    def _order(self, count: int, device: DeviceLike | None) -> Array:
        return self._draw("permutation", count, None, device).permutation(count)

    def _places(self, draw: Draw, count: int, replace: bool, p: ArrayLike | None) -> Array:
        taken = math.prod(draw.shape)
        if taken > (count if not replace or count == 0 else math.inf):
            raise ValueError(f"choice: {taken} things cannot be taken from {count}")
        chances = None if p is None else _checked_chances(draw, p, count, 0 if replace else taken)
        if chances is not None and taken:
            places = _with_chances(draw, chances) if replace else _distinct_with_chances(draw, chances, taken)
        elif replace or not taken:
            places = self.integers(count, size=draw.shape, device=draw.device)
        else:
            places = draw.resized(taken).permutation(as_int64(count, "a"))
        return places.reshape(draw.shape)

    def choice(
        self,
        a: ArrayLike,
        size: Size = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: SupportsIndex = 0,
        shuffle: bool = True,
        *,
        device: DeviceLike | None = None,
    ) -> Array:
        """Slices of `a` along an axis, or numbers below `a` if that is an integer, each with its chance in `p`.

        Without `replace`, none is taken twice. They come in the order of their drawing, whatever `shuffle` is.
        """
        population, draw = where_it_is(a), self._draw("choice", size, None, device_for(device, a, p))
        if population.ndim == 0:
            if not isinstance(count := population.item(), int):
                raise ValueError(f"choice: a is {count!r}, and must be an integer or have an axis")
            return draw.result(self._places(draw, max(count, 0), replace, p))
        along = axis_index(axis, population.ndim)
        picked: Array = _pick(a, population, self._places(draw, population.shape[along], replace, p), along)
        return draw.typed(picked) if isinstance(picked, Array) else picked

    def permutation(self, x: ArrayLike, axis: SupportsIndex = 0, *, device: DeviceLike | None = None) -> Array:
        """The slices of `x` along an axis in a random order, or the numbers below `x` if that is an integer."""
        device = device_for(device, x)
        population = where_it_is(x)
        if population.ndim == 0 and population.dtype.kind in "iu":
            return self._order(max(operator.index(population.item()), 0), device)
        along = axis_index(axis, population.ndim)
        picked: Array = _pick(x, population, self._order(population.shape[along], device), along)
        return picked

    def permuted(self, x: ArrayLike, *, axis: SupportsIndex | None = None, out: Array | None = None) -> Array:
        """`x` with each line along an axis in a random order of its own, or with None, all of its elements."""
        x = asarray(x, device=device_of(x, out))
        if axis is None:
            mixed = self.permutation(x.ravel()).reshape(x.shape)
        else:
            lines = moveaxis(x, axis, -1)
            places = self._draw("permuted", lines.shape, None, x.device).permutation(lines.shape[-1])
            mixed = take_along_axis(x, moveaxis(places, -1, axis), axis)
        return stored(mixed, out, casting="safe")

    def shuffle(self, x: Array | MutableSequence[Any] | NDArray[Any], axis: SupportsIndex = 0) -> None:
        """Puts the slices of `x` along an axis in a random order, in place. `x` may also be a list or NumPy's array."""
        if isinstance(x, (Array, np.ndarray)):
            if x.ndim == 0:
                raise TypeError("shuffle: an array without axes has no order")
            along = axis_index(axis, x.ndim)
            order = self._order(x.shape[along], device_of(x))
            x[...] = take(x, order, along) if isinstance(x, Array) else x.take(np.asarray(order), along)
            return
        if axis != 0:
            raise NotImplementedError(f"shuffle: a {type(x).__name__} has only axis 0")
        for place, thing in enumerate([x[source] for source in self._order(len(x), None).tolist()]):
            x[place] = thing
