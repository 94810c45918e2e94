"""The lengths, axes and norms that every transform takes."""

import ctypes
import operator
from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex, TypeAlias

from numpy.exceptions import AxisError

from .._binding import abi
from .._binding.arguments import Ints, as_int64, as_tuple, axis_index, axis_list, choice
from .._engine.array import Array

Norm: TypeAlias = Literal["backward", "ortho", "forward"] | None
Lengths: TypeAlias = SupportsIndex | Iterable[SupportsIndex | None]

DEFAULT_LENGTH = 0  # to the library, so a user's 0 must be refused here


def norm_code(operation: str, norm: Norm) -> int:
    """The tlf_fft_norm."""
    return choice("backward" if norm is None else str(norm), f"{operation}: norm", abi.FFT_NORMS)


def length_code(operation: str, n: SupportsIndex | None) -> int:
    if n is None:
        return DEFAULT_LENGTH
    length = as_int64(n, f"{operation}: length")
    if length < 1:
        raise ValueError(f"{operation}: length {length} is below 1")
    return length


def _listed(s: Any) -> list[int | None]:
    try:
        return list(as_tuple(s))
    except TypeError:
        if not isinstance(s, (list, tuple)):
            raise
    return [None if n is None else operator.index(n) for n in s]


def axes_and_lengths(
    operation: str, x: Array, s: Lengths | None, axes: Ints | None
) -> tuple[ctypes.Array[ctypes.c_int], ctypes.Array[ctypes.c_int64] | None]:
    """The two lists for the library. Without `axes`, there are as many of the last ones as `s` has lengths, or all."""
    if s is None:
        return axis_list(range(x.ndim) if axes is None else axes), None
    given = _listed(s)
    if axes is None and len(given) > x.ndim:
        raise AxisError(f"{operation}: {len(given)} lengths were given for rank {x.ndim}")
    listed = axis_list(range(-len(given), 0) if axes is None else axes)
    if len(given) != len(listed):
        raise ValueError(f"{operation}: s has {len(given)} lengths, and there are {len(listed)} axes")
    # A -1 is not always the default: irfftn would make its last axis nearly twice as long.
    lengths = [
        length_code(operation, x.shape[axis_index(axis, x.ndim)] if n == -1 else n)
        for n, axis in zip(given, listed, strict=True)
    ]
    return listed, (ctypes.c_int64 * len(lengths))(*lengths)
