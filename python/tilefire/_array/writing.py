"""Functions that write to an array where it lies. Among repeated indices, the last wins."""

from typing import Any, SupportsIndex

import numpy as np

import tilefire as tl

from .._binding.arguments import as_axis
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import WEAK, ArrayLike, assigned, available, check_target, device_of, stored
from .._engine.subscripts import index_array
from .._engine.ufunc import checked_mask
from .._io.transfer import asarray
from .arranging import as_integers, cast_by_rule, cycled
from .creation import arange, zeros
from .grids import side_of_cube
from .indexing import Mode, by_mode, coordinates_of
from .views import broadcast_to, diagonal, reshape

__all__ = ["copyto", "put", "put_along_axis", "putmask", "place", "fill_diagonal"]


def _values_for(x: Array, values: ArrayLike) -> Array:
    """Read as an assignment to `x` would read them."""
    handle = assigned(values, x)
    if isinstance(handle, Array):
        return handle
    return x._array(lib.tlf_full_like(zeros(handle.shape, x.dtype, device=x.device), handle))


def _write_flat(x: Array, places: Array, values: Array) -> None:
    try:
        line = reshape(x, -1, copy=False)
    except ValueError:
        x[coordinates_of(places, x.shape)] = values
    else:
        line[places] = values


def _mask_for(x: Array, mask: ArrayLike, name: str) -> Array:
    truths = as_array(mask, check_target(x, name))
    if truths.size != x.size:
        raise ValueError(f"{name}: the mask has {truths.size} elements, and the array {x.size}")
    return reshape(truths.astype(bool, copy=False), x.shape)


def copyto(dst: Any, src: ArrayLike, casting: str = "same_kind", where: ArrayLike = True) -> None:
    """Writes `src` to the elements of `dst` for which `where` is true, if the rule `casting` allows its type.

    Both broadcast to the shape of `dst`, which may also be a NumPy array.
    """
    if not isinstance(dst, np.ndarray):
        check_target(dst, "copyto")
    device = device_of(dst, src, where)
    if type(src) in WEAK:
        src = asarray(src, available(np.result_type(dst.dtype, src), device), device=device)
    values = cast_by_rule(src if isinstance(src, Array) else asarray(src, device=device), dst.dtype, casting)
    while values.ndim > dst.ndim and len(values) == 1:
        values = values[0]
    if where is not True:
        values = tl.where(broadcast_to(checked_mask(where, values), dst.shape), values, dst)
    stored(values, dst, broadcast=True)


def put(a: Array, ind: ArrayLike, v: ArrayLike, mode: Mode = "raise") -> None:
    """Writes the values `v`, over again if they are too few, to row-major places in `a`. `mode` is as in `take`."""
    places = by_mode(reshape(as_integers(ind, check_target(a, "put")), -1), a.size, mode, "put")
    values = _values_for(a, v)
    if values.size:
        _write_flat(a, places, cycled(values, len(places)))


def put_along_axis(arr: Array, indices: ArrayLike, values: ArrayLike, axis: SupportsIndex | None = -1) -> None:
    """Writes `values` to the elements that `take_along_axis` would read."""
    check_target(arr, "put_along_axis")
    if axis is not None:
        lib.tlf_put_along_axis(arr, as_axis(axis), index_array(indices, arr.device), assigned(values, arr))
        return
    places = as_array(indices, arr)
    if places.ndim != 1:
        raise ValueError(f"put_along_axis: with no axis, indices of shape {places.shape} must be a vector")
    if places.dtype.kind not in "iu":
        raise IndexError(f"put_along_axis: indices of {places.dtype} are not integers")
    _write_flat(arr, places, _values_for(arr, values))


def putmask(a: Array, /, mask: ArrayLike, values: ArrayLike) -> None:
    """Where `mask` is true, writes the element of `values` at the same row-major place. They repeat if too few."""
    truths, source = _mask_for(a, mask, "putmask"), _values_for(a, values)
    if isinstance(values, (Array, np.ndarray)) and values.ndim:
        source = cast_by_rule(source, a.dtype, "safe")
    if source.size:
        spread = source if source.shape == a.shape else reshape(cycled(source, a.size), a.shape)
        a[...] = tl.where(truths, spread.astype(a.dtype, copy=False), a)


def place(arr: Array, mask: ArrayLike, vals: ArrayLike) -> None:
    """Writes `vals` in turn to the elements for which `mask` is true. They repeat if too few. It undoes `extract`."""
    truths, values = _mask_for(arr, mask, "place"), _values_for(arr, vals)
    if values.size == 1:
        arr[truths] = reshape(values, ())
    elif count := int(tl.count_nonzero(truths)):
        if values.size == 0:
            raise ValueError(f"place: there are no values for the {count} places")
        arr[truths] = cycled(values, count)


def fill_diagonal(a: Array, val: ArrayLike, wrap: bool = False) -> None:
    """Writes `val`, which repeats if it is too short, to the main diagonal of a matrix or a cube.

    With `wrap`, the diagonal of a tall matrix starts again, a row after it has left by the right.
    """
    if check_target(a, "fill_diagonal").ndim != 2:
        side_of_cube(a, "fill_diagonal")
    elif wrap and a.shape[0] > a.shape[1] + 1:
        put(a, arange(0, a.size, a.shape[1] + 1, device=a.device), val)
        return
    line, values = a, _values_for(a, val)
    while line.ndim > 1:
        line = diagonal(line)
    if values.size:
        line[...] = cycled(values, len(line))
