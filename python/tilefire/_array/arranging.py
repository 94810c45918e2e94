"""Joining, repeating, shifting, padding and transposing: elements moved to new places in memory."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, SupportsIndex

import numpy as np

from .._binding import abi
from .._binding.arguments import Ints, as_axis, as_int, as_int64, as_tuple, axis_index, choice, int64s
from .._binding.library import Function, lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, assigned, check_target, device_of, pointers_to, stored
from .._io.transfer import asarray
from .views import broadcast_to, ravel, reshape

__all__ = [
    "concat", "concatenate", "stack", "tile", "repeat", "roll", "diff", "pad", "transpose_copy",
    "transpose_in_place",
]  # fmt: skip


def gathered(arrays: Iterable[ArrayLike], out: Array | None = None) -> list[Array]:
    """All on the device of the first that is there already."""
    given = list(arrays)
    device = device_of(*given, out)
    return [x if isinstance(x, Array) else asarray(x, device=device) for x in given]


def _join(function: Function, parts: Sequence[Array], axis: SupportsIndex) -> Array:
    return Array(function(len(parts), pointers_to(parts), as_axis(axis)), device_of(*parts))


def concat(arrays: Iterable[ArrayLike], /, axis: SupportsIndex | None = 0, *, out: Array | None = None) -> Array:
    """Joins arrays, in their common type, along an axis that they have. With None, they are flattened first."""
    parts = gathered(arrays, out)
    if axis is None:
        parts, axis = [ravel(part) for part in parts], 0
    return stored(_join(lib.tlf_concat, parts, axis), out)


def stack(arrays: Iterable[ArrayLike], /, axis: SupportsIndex = 0, *, out: Array | None = None) -> Array:
    """Joins arrays of one shape, in their common type, along a new axis."""
    return stored(_join(lib.tlf_stack, gathered(arrays, out), axis), out)


def tile(x: ArrayLike, repetitions: Ints, /) -> Array:
    """Repeats the whole of `x` along its last axes. Axes are added in front if it has too few."""
    x = as_array(x)
    counts = int64s(repetitions, "count")
    return x._array(lib.tlf_tile(x, len(counts), counts))


def repeat(x: ArrayLike, repeats: ArrayLike, /, axis: SupportsIndex | None = None) -> Array:
    """Repeats each element along an axis, or of the flattened array. `repeats` is one count, or one for each."""
    x = as_array(x, repeats)
    if axis is None:
        x, axis = ravel(x), 0
    if isinstance(repeats, (int, np.integer)):
        return x._result(lib.tlf_repeat(x, as_axis(axis), as_int64(repeats, "count")))
    counts = as_array(repeats, x)
    return x._result(lib.tlf_repeat_each(x, as_axis(axis), counts if counts.ndim else counts[None]))


def roll(x: ArrayLike, /, shift: Ints, axis: Ints | None = None) -> Array:
    """Moves element i to i + shift, around the end of each given axis, or of the flattened array."""
    x = as_array(x)
    if axis is None:
        return reshape(roll(ravel(x), shift, 0), x.shape)
    shifts, axes = as_tuple(shift), as_tuple(axis)
    (count,) = np.broadcast_shapes(len(shifts), len(axes))
    for i in range(count):
        along = axis_index(axes[i % len(axes)], x.ndim)
        x = x._result(lib.tlf_roll(x, along, shifts[i % len(shifts)] % max(x.shape[along], 1)))
    return x if count else x.copy()


def diff(
    x: ArrayLike,
    /,
    n: SupportsIndex = 1,
    axis: SupportsIndex = -1,
    *,
    prepend: ArrayLike | None = None,
    append: ArrayLike | None = None,
) -> Array:
    """`x[1:] - x[:-1]` along an axis, `n` times over, after joining `prepend` and `append` to its ends."""
    x = as_array(x, prepend, append)
    if n != 0 and (prepend is not None or append is not None):
        axis = axis_index(axis, x.ndim)
        layer = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
        parts = [as_array(part, x) for part in (prepend, x, append) if part is not None]
        x = concat([part if part.ndim else broadcast_to(part, layer) for part in parts], axis)
    return x._result(lib.tlf_diff(x, as_axis(axis), as_int(n, "n")))


def _pairs(values: object, rank: int, name: str) -> Any:
    """NumPy's shorthand for a (before, after) on each axis. As objects, the numbers stay what they were."""
    try:
        return np.broadcast_to(np.asarray(values, object), (rank, 2))
    except ValueError:
        raise ValueError(f"pad: {name} {values} is not a number, a pair, or {rank} pairs") from None


def _pad_with(x: Array, widths: Any, value: object) -> Array:
    before, after = int64s(widths[:, 0], "width"), int64s(widths[:, 1], "width")
    return x._array(lib.tlf_pad_with(x, x.ndim, before, after, assigned(value, x)))


def pad(
    x: ArrayLike,
    /,
    pad_width: Ints | Iterable[Ints],
    mode: Literal["constant", "edge", "symmetric", "reflect", "wrap"] = "constant",
    *,
    constant_values: ArrayLike | None = None,
) -> Array:
    """Adds elements around `x`, as `numpy.pad` does.

    `pad_width` and `constant_values` are each a number, a pair (before, after), or a pair for each axis.
    """
    x = as_array(x)
    border, widths = choice(mode, "mode", abi.BORDERS), _pairs(pad_width, x.ndim, "pad_width")
    if constant_values is None:
        before, after = int64s(widths[:, 0], "width"), int64s(widths[:, 1], "width")
        return x._array(lib.tlf_pad(x, x.ndim, before, after, border))
    if mode != "constant":
        raise ValueError(f"pad: mode {mode!r} takes no constant_values")
    if isinstance(constant_values, (int, float, complex)) or getattr(constant_values, "ndim", None) == 0:
        return _pad_with(x, widths, constant_values)

    # One side at a time, so that a corner has the value of its last axis.
    for side, value in np.ndenumerate(_pairs(constant_values, x.ndim, "constant_values")):
        this_side = np.zeros_like(widths)
        this_side[side] = widths[side]
        x = _pad_with(x, this_side, value)
    return x


def transpose_copy(x: ArrayLike, /, *, conjugate: bool = False) -> Array:
    """(..., M, N) -> a new row-major (..., N, M), conjugated in the same pass if asked."""
    x = as_array(x)
    return x._result(lib.tlf_transpose(x, abi.TransposeOptions(conjugate=conjugate)))


def transpose_in_place(x: Array, /, *, conjugate: bool = False) -> None:
    """Transposes each matrix of (..., N, N) where it lies."""
    lib.tlf_transpose_in_place(check_target(x, "transpose_in_place"), abi.TransposeOptions(conjugate=conjugate))


concatenate = concat  # NumPy's name
