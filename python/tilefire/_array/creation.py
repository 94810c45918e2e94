"""Arrays from rules. They are lazy. The default type is float64, or float32 on a device without it."""

from numbers import Integral
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike

from .._binding import abi
from .._binding.arguments import Ints, as_int64, choice, rank_and_dims
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.dtypes import dtype_code
from .._engine.operands import (
    ArrayLike,
    assigned,
    available,
    device_of,
    memory_order,
    pointers_to,
    to_numpy,
    unpermuted,
)
from .._engine.promotion import result_type
from .._runtime.device import Device, resolve
from .views import diagonal

__all__ = [
    "zeros", "ones", "empty", "full", "zeros_like", "ones_like", "empty_like", "full_like", "arange", "linspace",
    "meshgrid", "eye", "diag", "diag_embed", "tril", "triu",
]  # fmt: skip


def zeros(shape: Ints, dtype: DTypeLike | None = None, *, device: Device | None = None) -> Array:
    """An array of zeros."""
    device = resolve(device)
    return Array(lib.tlf_zeros(device, dtype_code(dtype), *rank_and_dims(shape)), device)


def ones(shape: Ints, dtype: DTypeLike | None = None, *, device: Device | None = None) -> Array:
    """An array of ones."""
    device = resolve(device)
    return Array(lib.tlf_ones(device, dtype_code(dtype), *rank_and_dims(shape)), device)


def empty(shape: Ints, dtype: DTypeLike | None = None, *, device: Device | None = None) -> Array:
    """An array to be written to. Its values are not specified."""
    return zeros(shape, dtype, device=device)


def full(shape: Ints, fill_value: ArrayLike, dtype: DTypeLike | None = None, *, device: Device | None = None) -> Array:
    """An array of `fill_value`, by default in that value's type."""
    device = device_of(fill_value) if device is None else resolve(device)
    if dtype is None:
        dtype = (fill_value if isinstance(fill_value, Array) else to_numpy(fill_value, device)).dtype
    like = zeros(shape, dtype, device=device)
    return like._array(lib.tlf_full_like(like, assigned(fill_value, like)))


def zeros_like(x: ArrayLike, /, dtype: DTypeLike | None = None, *, device: Device | None = None) -> Array:
    """Zeros in the shape of `x`, by default with its type and device."""
    return full_like(x, 0, dtype, device=device)


def ones_like(x: ArrayLike, /, dtype: DTypeLike | None = None, *, device: Device | None = None) -> Array:
    """Ones in the shape of `x`, by default with its type and device."""
    return full_like(x, 1, dtype, device=device)


def empty_like(x: ArrayLike, /, dtype: DTypeLike | None = None, *, device: Device | None = None) -> Array:
    """An array to be written to, in the shape of `x`, by default with its type and device."""
    return zeros_like(x, dtype, device=device)


def full_like(
    x: ArrayLike, /, fill_value: ArrayLike, dtype: DTypeLike | None = None, *, device: Device | None = None
) -> Array:
    """`fill_value` in the shape of `x`, by default with its type and device. The axes lie in memory as its do."""
    device = device_of(x, fill_value) if device is None else resolve(device)
    model = x if isinstance(x, Array) else to_numpy(x, device)
    dtype, order = model.dtype if dtype is None else dtype, memory_order(model)
    filled = full(model.shape, fill_value, dtype, device=device)
    if order == sorted(order):
        return filled
    result = Array(unpermuted(zeros([model.shape[axis] for axis in order], dtype, device=device), order), device)
    result[...] = filled
    return result


def arange(
    start: float,
    /,
    stop: float | None = None,
    step: float = 1,
    dtype: DTypeLike | None = None,
    *,
    device: Device | None = None,
) -> Array:
    """`start`, `start + step` and so on, short of `stop`. One bound alone is the stop. Integers give int64."""
    device = resolve(device)
    given = (0, start, step) if stop is None else (start, stop, step)
    bounds: list[Any] = [bound.item() if isinstance(bound, (Array, np.ndarray)) else bound for bound in given]
    if all(isinstance(bound, Integral) for bound in bounds):
        pointer = lib.tlf_arange(device, dtype_code(dtype), *(as_int64(bound, "bound") for bound in bounds))
    else:
        pointer = lib.tlf_arange_real(device, dtype_code(dtype), *map(float, bounds))
    return Array(pointer, device)


def linspace(
    start: complex,
    stop: complex,
    /,
    num: SupportsIndex = 50,
    *,
    dtype: DTypeLike | None = None,
    device: Device | None = None,
    endpoint: bool = True,
) -> Array:
    """`num` evenly spaced values from `start` to `stop`, or short of `stop` if `endpoint` is false."""
    device = device_of(start, stop) if device is None else resolve(device)
    working = None
    if hasattr(start, "dtype") or hasattr(stop, "dtype"):
        common = available(result_type(start, stop, 1.0), device)
        dtype, working = common if dtype is None else dtype, np.finfo(common).dtype
    count, options = (
        as_int64(num, "num"),
        abi.LinspaceOptions(exclude_stop=not endpoint, working_type=dtype_code(working)),
    )
    first, last = complex(start), complex(stop)

    def spaced(low: float, high: float, dtype: DTypeLike | None) -> Array:
        return Array(lib.tlf_linspace(device, dtype_code(dtype), low, high, count, options), device)

    if not (np.iscomplexobj(start) or np.iscomplexobj(stop)):
        return spaced(first.real, last.real, dtype)
    if dtype is not None and np.dtype(dtype).kind != "c":
        raise TypeError(f"linspace: complex bounds need a complex type, not {np.dtype(dtype)}")
    return spaced(first.real, last.real, dtype) + 1j * spaced(first.imag, last.imag, dtype)


def meshgrid(*arrays: ArrayLike, indexing: Literal["xy", "ij"] = "xy") -> tuple[Array, ...]:
    """A grid for each vector, which holds it along its own axis. With "xy", the first two axes are swapped."""
    options = abi.MeshgridOptions(cartesian=choice(indexing, "indexing", {"xy": True, "ij": False}))
    vectors = [as_array(vector, *arrays) for vector in arrays]
    if not vectors:
        return ()
    grids = (abi.ARRAY * len(vectors))()
    lib.tlf_meshgrid(len(vectors), pointers_to(vectors), grids, options)
    return tuple(vector._view(grid) for vector, grid in zip(vectors, grids, strict=True))


def eye(
    n_rows: SupportsIndex,
    n_cols: SupportsIndex | None = None,
    /,
    k: SupportsIndex = 0,
    dtype: DTypeLike | None = None,
    *,
    device: Device | None = None,
) -> Array:
    """A matrix with ones at (i, i + k), and zeros elsewhere."""
    device = resolve(device)
    rows = as_int64(n_rows, "n_rows")
    columns = rows if n_cols is None else as_int64(n_cols, "n_cols")
    return Array(lib.tlf_eye(device, dtype_code(dtype), rows, columns, as_int64(k, "k")), device)


def diag(x: ArrayLike, /, k: SupportsIndex = 0) -> Array:
    """Of a vector, the matrix that has it on diagonal `k`. Of a matrix, a view of that diagonal."""
    x = as_array(x)
    if x.ndim not in (1, 2):
        raise ValueError(f"diag: shape {x.shape} is not that of a vector or a matrix")
    return diag_embed(x, k) if x.ndim == 1 else diagonal(x, k)


def diag_embed(x: ArrayLike, /, k: SupportsIndex = 0) -> Array:
    """(..., N) -> (..., N + |k|, N + |k|): each vector on diagonal `k` of a matrix of zeros."""
    x = as_array(x)
    return x._result(lib.tlf_diag(x, as_int64(k, "k")))


def tril(x: ArrayLike, /, k: SupportsIndex = 0) -> Array:
    """The matrices (..., M, N), with zeros above diagonal `k`."""
    x = as_array(x)
    return x._result(lib.tlf_tril(x, as_int64(k, "k")))


def triu(x: ArrayLike, /, k: SupportsIndex = 0) -> Array:
    """The matrices (..., M, N), with zeros below diagonal `k`."""
    x = as_array(x)
    return x._result(lib.tlf_triu(x, as_int64(k, "k")))
