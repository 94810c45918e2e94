"""Arrays from rules. They are lazy. The default type is float64, or float32 on a device without it."""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .._binding.arguments import Ints, as_int64, as_tuple, rank_and_dims
from .._binding.library import lib
from .._engine.array import Array
from .._engine.dtypes import dtype_code
from .._engine.operands import ArrayLike, assigned, device_for, to_numpy, unpermuted
from .._runtime.device import Device, DeviceLike, resolve
from .orders import axes_in, order_letter
from .views import transpose

__all__ = ["zeros", "ones", "empty", "full", "zeros_like", "ones_like", "empty_like", "full_like", "arange"]


def zeros(
    shape: Ints,
    dtype: DTypeLike | None = None,
    order: str | None = "C",
    *,
    device: DeviceLike | None = None,
    like: object = None,
) -> Array:
    """An array of zeros, row-major ("C") or column-major ("F"). It is made on `device`, or on that of `like`."""
    device = resolve(device) if like is None else device_for(device, like)
    if order != "C" and order_letter(order, "CF") == "F":
        return transpose(zeros(as_tuple(shape)[::-1], dtype, device=device))
    return Array(lib.tlf_zeros(device, dtype_code(dtype), *rank_and_dims(shape)), device)


def ones(
    shape: Ints,
    dtype: DTypeLike | None = None,
    order: str | None = "C",
    *,
    device: DeviceLike | None = None,
    like: object = None,
) -> Array:
    """As `zeros`, with ones."""
    device = resolve(device) if like is None else device_for(device, like)
    if order != "C" and order_letter(order, "CF") == "F":
        return transpose(ones(as_tuple(shape)[::-1], dtype, device=device))
    return Array(lib.tlf_ones(device, dtype_code(dtype), *rank_and_dims(shape)), device)


def empty(
    shape: Ints,
    dtype: DTypeLike | None = None,
    order: str | None = "C",
    *,
    device: DeviceLike | None = None,
    like: object = None,
) -> Array:
    """An array to be written to. Its values are not specified."""
    return zeros(shape, dtype, order, device=device, like=like)


def allocated(shape: Ints, dtype: DTypeLike, device: Device) -> Array:
    """For a caller that will write every element, in parts. `empty` would be filled before the first."""
    return Array(lib.tlf_empty(device, dtype_code(dtype), *rank_and_dims(shape)), device)


def _filled(shape: tuple[int, ...], value: ArrayLike, dtype: DTypeLike, axes: list[int], device: Device) -> Array:
    """`axes` go from the slowest in memory to the fastest."""
    blank = zeros([shape[axis] for axis in axes], dtype, device=device)
    values = assigned(value, blank)
    if axes == sorted(axes):
        return blank._array(lib.tlf_full_like(blank, values))
    if values.ndim == 0:
        return blank._array(unpermuted(blank._array(lib.tlf_full_like(blank, values)), axes))
    result = blank._array(unpermuted(blank, axes))
    lib.tlf_assign(result, values)
    return result


def full(
    shape: Ints,
    fill_value: ArrayLike,
    dtype: DTypeLike | None = None,
    order: str | None = "C",
    *,
    device: DeviceLike | None = None,
    like: object = None,
) -> Array:
    """As `zeros`, with `fill_value`, and by default in that value's type."""
    device = device_for(device, fill_value if like is None else like)
    if dtype is None:
        dtype = (fill_value if isinstance(fill_value, Array) else to_numpy(fill_value, device)).dtype
    dims = as_tuple(shape)
    axes = sorted(range(len(dims)), reverse=order_letter(order, "CF") == "F")
    return _filled(dims, fill_value, dtype, axes, device)


def full_like(
    a: ArrayLike,
    fill_value: ArrayLike,
    dtype: DTypeLike | None = None,
    order: str | None = "K",
    subok: bool = True,
    shape: Ints | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """`fill_value`, by default with the type, the order of axes in memory, the shape and the device of `a`."""
    device = device_for(device, a, fill_value)
    model = a if isinstance(a, Array) else to_numpy(a, device)
    dims, letter = model.shape if shape is None else as_tuple(shape), order_letter(order, "KCFA", "K")
    axes = axes_in(letter, model)
    if len(dims) != model.ndim:
        axes = sorted(range(len(dims)), reverse=letter == "F" or (letter == "A" and axes != sorted(axes)))
    return _filled(dims, fill_value, model.dtype if dtype is None else dtype, axes, device)


def zeros_like(
    a: ArrayLike,
    dtype: DTypeLike | None = None,
    order: str | None = "K",
    subok: bool = True,
    shape: Ints | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """As `full_like`, with zeros."""
    return full_like(a, 0, dtype, order, subok, shape, device=device)


def ones_like(
    a: ArrayLike,
    dtype: DTypeLike | None = None,
    order: str | None = "K",
    subok: bool = True,
    shape: Ints | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """As `full_like`, with ones."""
    return full_like(a, 1, dtype, order, subok, shape, device=device)


def empty_like(
    prototype: ArrayLike,
    dtype: DTypeLike | None = None,
    order: str | None = "K",
    subok: bool = True,
    shape: Ints | None = None,
    *,
    device: DeviceLike | None = None,
) -> Array:
    """As `full_like`, with values that are not specified."""
    return full_like(prototype, 0, dtype, order, subok, shape, device=device)


def arange(
    start: float | None = None,
    stop: float | None = None,
    step: float | None = 1,
    dtype: DTypeLike | None = None,
    *,
    device: DeviceLike | None = None,
    like: object = None,
) -> Array:
    """`start`, `start + step` and so on, short of `stop`. One bound alone is the stop. Integers give int64."""
    device = device_for(device, like, start, stop, step)
    if stop is None:
        start, stop = 0, start
    given = (0 if start is None else start, stop, 1 if step is None else step)
    bounds: list[Any] = [bound.item() if isinstance(bound, (Array, np.ndarray)) else bound for bound in given]
    if all(isinstance(bound, Integral) for bound in bounds):
        return Array(lib.tlf_arange(device, dtype_code(dtype), *(as_int64(each, "bound") for each in bounds)), device)
    if dtype is None or np.dtype(dtype).kind not in "iu":
        return Array(lib.tlf_arange_real(device, dtype_code(dtype), *map(float, bounds)), device)

    # The floats give the count, and the whole parts of the first two give the values.
    low, high, distance = map(float, bounds)
    counting = arange(len(arange(low, high, distance, device=device)), device=device)
    return (counting * (int(low + distance) - int(low)) + int(low)).astype(dtype)
