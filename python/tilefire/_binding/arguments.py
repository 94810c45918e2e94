"""Python values as C arguments.

ctypes wraps an integer that does not fit, and C stops reading a string at a NUL. So whatever a user gives passes
through here. Whether a value makes sense is for the library to say.
"""

import ctypes
import operator
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, SupportsIndex, TypeAlias, TypeVar, cast

from numpy.exceptions import AxisError

from . import abi

Ints: TypeAlias = SupportsIndex | Iterable[SupportsIndex]
Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Name = TypeVar("Name")
Chosen = TypeVar("Chosen")

INT64_MAX = 2**63 - 1
UINT64_MAX = 2**64 - 1


class OpenCLObject(Protocol):
    """One of PyOpenCL's."""

    @property
    def int_ptr(self) -> int: ...


def bounded(value: SupportsIndex, name: str, least: int, most: int, error: type[Exception] = ValueError) -> int:
    number = operator.index(value)
    if not least <= number <= most:
        raise error(f"{name} {number} is outside {least} to {most}")
    return number


def as_int(value: SupportsIndex, name: str, error: type[Exception] = ValueError) -> int:
    return bounded(value, name, -(2**31), 2**31 - 1, error)


def as_int64(value: SupportsIndex, name: str, error: type[Exception] = ValueError) -> int:
    return bounded(value, name, -INT64_MAX - 1, INT64_MAX, error)


def as_uint64(value: SupportsIndex, name: str) -> int:
    return bounded(value, name, 0, UINT64_MAX)


def as_axis(axis: SupportsIndex) -> int:
    return as_int(axis, "axis", AxisError)


def as_tuple(values: Ints) -> tuple[int, ...]:
    """One integer or several."""
    given: Any = values
    # An array has __index__ and __iter__ whatever its rank, so only trying tells which it is.
    try:
        return (operator.index(given),)
    except TypeError:
        if not isinstance(given, Iterable):
            raise
    return tuple(map(operator.index, given))


def int64s(values: Ints, name: str) -> ctypes.Array[ctypes.c_int64]:
    numbers = [as_int64(value, name) for value in as_tuple(values)]
    return (ctypes.c_int64 * len(numbers))(*numbers)


def rank_and_dims(shape: Ints) -> tuple[int, ctypes.Array[ctypes.c_int64]]:
    dims = int64s(shape, "length")
    return len(dims), dims


def axis_index(axis: SupportsIndex, rank: int) -> int:
    """The axis counted from the front, for a function that does its own bookkeeping."""
    number = operator.index(axis)
    if not -rank <= number < rank:
        raise AxisError(f"axis {number} is out of range for rank {rank}")
    return number % rank


def axis_indices(axes: Ints, rank: int) -> list[int]:
    indices = [axis_index(axis, rank) for axis in as_tuple(axes)]
    if len(set(indices)) < len(indices):
        raise ValueError(f"axes {axes} name one axis twice")
    return indices


def axis_set(axes: Ints | None) -> int:
    """A tlf_axes. None is every axis."""
    if axes is None:
        return abi.ALL_AXES
    if type(axes) is int:
        return abi.axis_bit(axes)
    given = as_tuple(axes)
    if len(set(given)) < len(given):  # which a set of bits could not show to the library
        raise ValueError(f"axes {given} name one axis twice")
    bits = 0
    for axis in given:
        bits |= abi.axis_bit(axis)
    return bits or abi.NO_AXES


def axis_list(axes: Ints) -> ctypes.Array[ctypes.c_int]:
    numbers = [as_axis(axis) for axis in as_tuple(axes)]
    return (ctypes.c_int * len(numbers))(*numbers)


def choice(value: Name, name: str, choices: Mapping[Name, Chosen]) -> Chosen:
    if value not in choices:
        raise ValueError(f"{name} {value!r} is not one of {', '.join(map(repr, choices))}")
    return choices[value]


def c_string(text: Path, name: str) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise ValueError(f"{name} {text!r:.200} has an embedded NUL")
    return encoded


def opencl_handle(value: object, kind: str) -> int:
    """The handle in an object of this class of PyOpenCL's. A driver may crash on a handle of another kind."""
    if isinstance(value, getattr(sys.modules.get("pyopencl"), kind, ())):
        return cast("OpenCLObject", value).int_ptr
    raise TypeError(f"a {type(value).__name__} is not a pyopencl.{kind}")
