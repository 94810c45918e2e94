"""Which frequency each element of a spectrum stands for, and which lengths are quick to transform."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike

from .._array.arranging import roll
from .._array.creation import arange
from .._binding.arguments import Ints, as_int64, as_tuple, axis_index
from .._binding.library import lib
from .._elementwise.logic import where
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, device_for
from .._runtime.device import DeviceLike

__all__ = ["fftfreq", "rfftfreq", "fftshift", "ifftshift", "next_fast_len"]


def _frequencies(
    operation: str, n: SupportsIndex, d: Any, dtype: DTypeLike | None, device: DeviceLike | None, *, is_half: bool
) -> Array:
    # The classes of these errors are NumPy's.
    if not isinstance(n, SupportsIndex) or (length := operator.index(n)) < 0:
        raise ValueError(f"{operation}: length {n!r} is not an integer of at least 1")
    if length == 0:
        raise ZeroDivisionError(f"{operation}: length 0 is below 1")
    if dtype is not None and np.dtype(dtype).kind != "f":
        raise ValueError(f"{operation}: {np.dtype(dtype)} is not a real floating type")
    cycles = arange(length // 2 + 1 if is_half else length, device=device_for(device, d))
    if not is_half:
        cycles = where(cycles < (length + 1) // 2, cycles, cycles - length)
    frequencies: Array = cycles * (1.0 / (length * d))
    return frequencies if dtype is None else frequencies.astype(dtype, copy=False)


def fftfreq(
    n: SupportsIndex, d: ArrayLike = 1.0, device: DeviceLike | None = None, *, dtype: DTypeLike | None = None
) -> Array:
    """The frequency of each element of the `fft` of `n` samples that are `d` apart. The negative ones come last."""
    return _frequencies("fftfreq", n, d, dtype, device, is_half=False)


def rfftfreq(
    n: SupportsIndex, d: ArrayLike = 1.0, device: DeviceLike | None = None, *, dtype: DTypeLike | None = None
) -> Array:
    """The frequency of each element of the `rfft` of `n` samples that are `d` apart. None is negative."""
    return _frequencies("rfftfreq", n, d, dtype, device, is_half=True)


def _rolled_by_half(x: Array, axes: Ints | None, direction: int) -> Array:
    listed = range(x.ndim) if axes is None else [axis_index(axis, x.ndim) for axis in as_tuple(axes)]
    return roll(x, [direction * (x.shape[axis] // 2) for axis in listed], listed)


def fftshift(x: ArrayLike, axes: Ints | None = None) -> Array:
    """A spectrum in order of rising frequency along the `axes`, by default all, so that 0 is in the middle."""
    return _rolled_by_half(as_array(x), axes, 1)


def ifftshift(x: ArrayLike, axes: Ints | None = None) -> Array:
    """The inverse of `fftshift`, from which it differs on axes of odd length."""
    return _rolled_by_half(as_array(x), axes, -1)


def next_fast_len(target: SupportsIndex, real: bool = False) -> int:
    """The first length from `target` on that has no prime factor above 11, or for `real` data above 5."""
    length: int = lib.tlf_fast_length(as_int64(target, "next_fast_len: target", OverflowError), bool(real))
    if length < 0:
        raise ValueError(f"next_fast_len: target {target} is outside 0 to 2^62")
    return length
