"""Joining, repeating, shifting and transposing: elements moved to new places in memory."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike

from .._binding import abi
from .._binding.arguments import INT64_MAX, Ints, as_axis, as_int, as_int64, as_tuple, axis_index, bounded, int64s
from .._binding.library import Function, lib
from .._engine.array import Array, as_array
from .._engine.dtypes import int64
from .._engine.operands import WEAK, ArrayLike, available, check_target, device_of, pointers_to, stored
from .._io.transfer import asarray
from .._runtime.device import Device
from .creation import zeros
from .views import broadcast_to, ravel, reshape

__all__ = [
    "concat", "concatenate", "stack", "tile", "repeat", "resize", "roll", "diff", "ediff1d", "transpose_copy",
    "transpose_in_place",
]  # fmt: skip


def gathered(arrays: Iterable[ArrayLike], out: Array | None = None) -> list[Array]:
    """All on the device of the first that is there already."""
    given = list(arrays)
    device = device_of(*given, out)
    return [x if isinstance(x, Array) else asarray(x, device=device) for x in given]


def common_dtype(values: Iterable[Any], device: Device) -> np.dtype[Any]:
    """The type that holds them all, in which Python's numbers are weak."""
    types = (
        each if type(each) in WEAK else (each if hasattr(each, "dtype") else asarray(each, device=device)).dtype
        for each in values
    )
    return available(np.result_type(*types), device)


def cast_by_rule(x: Array, dtype: DTypeLike, casting: Any) -> Array:
    if not np.can_cast(x.dtype, dtype, casting):
        raise TypeError(f"{x.dtype} cannot be cast to {np.dtype(dtype)} by the rule {casting!r}")
    return x.astype(dtype, copy=False)


def _join(
    function: Function,
    parts: Sequence[Array],
    axis: SupportsIndex,
    out: Array | None,
    dtype: DTypeLike | None,
    casting: Any,
) -> Array:
    if out is not None and dtype is not None:
        raise TypeError("out has a type of its own, so dtype cannot be given with it")
    device, dtype = device_of(*parts), getattr(out, "dtype", dtype)
    if parts and (dtype is not None or casting != "same_kind"):
        common = common_dtype(parts, device) if dtype is None else dtype
        parts = [cast_by_rule(part, common, casting) for part in parts]
    return stored(Array(function(len(parts), pointers_to(parts), as_axis(axis)), device), out)


def concat(
    arrays: Iterable[ArrayLike],
    /,
    axis: SupportsIndex | None = 0,
    out: Array | None = None,
    *,
    dtype: DTypeLike | None = None,
    casting: str = "same_kind",
) -> Array:
    """Joins arrays along an axis that they have. With None, they are flattened first.

    Each is cast to `dtype`, to the type of `out`, or else to their common type, if the rule `casting` allows that.
    """
    if axis is not None:
        return _join(lib.tlf_concat, gathered(arrays, out), axis, out, dtype, casting)
    parts = gathered(with_typed_numbers(list(arrays)), out)
    return _join(lib.tlf_concat, [reshape(part, -1) for part in parts], 0, out, dtype, casting)


concatenate = concat  # NumPy's name


def with_typed_numbers(values: Sequence[Any]) -> Sequence[Any]:
    """With each of Python's numbers as an array of the common type."""
    if not any(type(each) in WEAK for each in values):
        return values
    device = device_of(*values)
    dtype = common_dtype(values, device)
    return [asarray(each, dtype, device=device) if type(each) in WEAK else each for each in values]


def stack(
    arrays: Iterable[ArrayLike],
    axis: SupportsIndex = 0,
    out: Array | None = None,
    *,
    dtype: DTypeLike | None = None,
    casting: str = "same_kind",
) -> Array:
    """As `concat`, but joins arrays of one shape along a new axis."""
    return _join(lib.tlf_stack, gathered(arrays, out), axis, out, dtype, casting)


def along_or_flat(x: Array, axis: SupportsIndex | None) -> tuple[Array, int]:
    """For a function that flattens `x` if it is given no axis, and takes a single number for a vector."""
    if axis is None or x.ndim == 0:
        return reshape(x, -1), 0 if axis is None else axis_index(axis, 1)
    return x, axis_index(axis, x.ndim)


def tile(A: ArrayLike, reps: Ints) -> Array:
    """Repeats the whole of `A` along its last axes. Axes are added in front if it has too few."""
    x = as_array(A)
    counts = int64s(reps, "count")
    return x._array(lib.tlf_tile(x, len(counts), counts))


def repeat(a: ArrayLike, repeats: ArrayLike, axis: SupportsIndex | None = None) -> Array:
    """Repeats each element along an axis, or of the flattened array. `repeats` is one count, or one for each."""
    x, axis = along_or_flat(as_array(a, repeats), axis)
    if isinstance(repeats, (int, float, np.integer)):
        return x._result(lib.tlf_repeat(x, axis, as_int64(int(repeats), "count")))
    counts = as_integers(repeats, x)
    return x._result(lib.tlf_repeat_each(x, axis, counts if counts.ndim else counts[None]))


def as_integers(values: ArrayLike, beside: Array) -> Array:
    """Counts or indices, among which a bool is 0 or 1. Only an array of floats stays so, to be refused."""
    x = as_array(values, beside)
    return x.astype(int64) if x.dtype == bool or (x.dtype.kind == "f" and not hasattr(values, "dtype")) else x


def cycled(x: Array, count: int) -> Array:
    """A vector of `count` elements, from as many rounds of those of `x` as that takes. It may be a view."""
    line = reshape(x, -1)
    if len(line) == 1:
        return broadcast_to(line, count)
    return (line if count <= len(line) else tile(line, -(-count // len(line))))[:count]


def resize(a: ArrayLike, new_shape: Ints) -> Array:
    """A new array of any shape, filled with the elements of `a` over and over, or with zeros if it has none."""
    x, shape = as_array(a), [bounded(length, "length", 0, INT64_MAX) for length in as_tuple(new_shape)]
    if x.size == 0:
        return zeros(shape, x.dtype, device=x.device)
    return reshape(cycled(x, math.prod(shape)).astype(x.dtype), shape)


def roll(a: ArrayLike, shift: Ints, axis: Ints | None = None) -> Array:
    """Moves element i to i + shift, around the end of each given axis, or of the flattened array."""
    x = as_array(a)
    if axis is None:
        return reshape(roll(ravel(x), shift, 0), x.shape)
    shifts, axes = as_tuple(shift), as_tuple(axis)
    (count,) = np.broadcast_shapes(len(shifts), len(axes))
    for i in range(count):
        along = axis_index(axes[i % len(axes)], x.ndim)
        x = x._result(lib.tlf_roll(x, along, shifts[i % len(shifts)] % max(x.shape[along], 1)))
    return x if count else x.copy()


def diff(
    a: ArrayLike,
    n: SupportsIndex = 1,
    axis: SupportsIndex = -1,
    prepend: ArrayLike | None = None,
    append: ArrayLike | None = None,
) -> Array:
    """`a[1:] - a[:-1]` along an axis, `n` times over, after joining `prepend` and `append` to its ends."""
    x = as_array(a, prepend, append)
    if n != 0 and (prepend is not None or append is not None):
        axis = axis_index(axis, x.ndim)
        layer = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
        parts = [as_array(part, x) for part in (prepend, x, append) if part is not None]
        x = concat([part if part.ndim else broadcast_to(part, layer) for part in parts], axis)
    return x._result(lib.tlf_diff(x, as_axis(axis), as_int(n, "n")))


def ediff1d(ary: ArrayLike, to_end: ArrayLike | None = None, to_begin: ArrayLike | None = None) -> Array:
    """The differences of neighbours in the flattened array, with `to_begin` and `to_end` joined to their ends."""
    x = reshape(as_array(ary, to_end, to_begin), -1)
    parts = [as_array(part, x) for part in (to_begin, x[1:] - x[:-1], to_end) if part is not None]
    return concat(parts, None, dtype=x.dtype) if len(parts) > 1 else parts[0]


def transpose_copy(x: ArrayLike, /, *, conjugate: bool = False) -> Array:
    """(..., M, N) -> a new row-major (..., N, M), conjugated in the same pass if asked."""
    x = as_array(x)
    return x._result(lib.tlf_transpose(x, abi.TransposeOptions(conjugate=conjugate)))


def transpose_in_place(x: Array, /, *, conjugate: bool = False) -> None:
    """Transposes each matrix of (..., N, N) where it lies."""
    lib.tlf_transpose_in_place(check_target(x, "transpose_in_place"), abi.TransposeOptions(conjugate=conjugate))
