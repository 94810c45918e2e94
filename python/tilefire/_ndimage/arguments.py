"""The arguments that SciPy's image functions share: axes, values for each axis, modes and small tables."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._binding import abi
from .._binding.arguments import Ints, axis_indices, choice
from .._engine.array import Array
from .._engine.operands import check_plain

Mode: TypeAlias = Literal[
    "reflect", "constant", "nearest", "mirror", "wrap", "grid-mirror", "grid-constant", "grid-wrap"
]
Modes: TypeAlias = Mode | Sequence[Mode]
Floats: TypeAlias = float | Iterable[float]

CONSTANT = abi.BORDERS["constant"]

_BORDERS = abi.SCIPY_BORDERS | {
    "grid-mirror": abi.BORDERS["symmetric"],
    "grid-constant": CONSTANT,
    "grid-wrap": abi.BORDERS["wrap"],
}


def border_of(mode: Any) -> int:
    """The tlf_border that a filter takes `mode` for."""
    if not isinstance(mode, str):
        raise TypeError(f"mode {mode!r} is not a string; only a separable filter takes one for each axis")
    return choice(mode, "mode", _BORDERS)


def on_host(table: object, dtype: DTypeLike | None = None) -> NDArray[Any]:
    """A small table, where it can be inspected. If it is on a device, this waits."""
    check_plain(table)
    return np.asarray(table, dtype)


class Axes:
    """The axes of an array that a function works along, in the order that they were given."""

    def __init__(self, x: Array, axes: Ints | None = None) -> None:
        self.rank = x.ndim
        self.listed = list(range(self.rank)) if axes is None else axis_indices(axes, self.rank)

    def each(self, values: Any, name: str) -> list[Any]:
        """A value for each of these axes, from one for all or one for each."""
        if not isinstance(values, (list, tuple)):
            values = values.tolist() if hasattr(values, "tolist") else values
            if isinstance(values, str) or not hasattr(values, "__iter__"):
                return [values] * len(self.listed)
        listed = list(values)
        if len(listed) != len(self.listed):
            raise ValueError(f"{name} has {len(listed)} values, and there are {len(self.listed)} axes")
        return listed

    def spread(self, values: Any, name: str, elsewhere: object) -> list[Any]:
        """The same for every axis of the array."""
        spread = [elsewhere] * self.rank
        for axis, value in zip(self.listed, self.each(values, name), strict=True):
            spread[axis] = value
        return spread

    def borders(self, mode: Modes) -> list[int]:
        """A tlf_border for every axis of the array."""
        if isinstance(mode, str):
            return [border_of(mode)] * self.rank
        return [border_of(each) for each in self.spread(mode, "mode", "reflect")]

    def table_shape(self, shape: Sequence[int], name: str) -> list[int]:
        """That of a table, with a length of 1 at the other axes. As in SciPy, its axes keep the array's order."""
        if len(shape) != len(self.listed) or 0 in shape:
            raise ValueError(f"the {name}, of shape {shape}, must have {len(self.listed)} axes and not be empty")
        lengths = dict(zip(sorted(self.listed), shape, strict=True))
        return [lengths.get(axis, 1) for axis in range(self.rank)]
