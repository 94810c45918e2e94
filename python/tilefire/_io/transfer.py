"""Getting elements into arrays and out of them: from the host, and between types."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._binding.arguments import rank_and_dims
from .._binding.library import lib
from .._engine.array import Array
from .._engine.dtypes import dtype_code
from .._engine.memory import Order
from .._engine.operands import ArrayLike, check_plain, device_for, first_within, pointers_to, upload
from .._runtime.device import DeviceLike, resolve

__all__ = [
    "array", "asanyarray", "asarray", "asarray_chkfinite", "ascontiguousarray", "asfortranarray", "astype", "copy",
    "eval", "require", "share_host",
]  # fmt: skip

# NumPy's names for what `require` can ask for. Every array is aligned and an Array.
_REQUIREMENTS = {
    "C": "C", "C_CONTIGUOUS": "C", "CONTIGUOUS": "C", "F": "F", "F_CONTIGUOUS": "F", "FORTRAN": "F",
    "W": "W", "WRITEABLE": "W", "O": "O", "OWNDATA": "O", "A": "A", "ALIGNED": "A", "E": "A", "ENSUREARRAY": "A",
}  # fmt: skip


def _of_array(x: Array, dtype: DTypeLike | None, order: Order, device: DeviceLike | None, copy: bool | None) -> Array:
    result = x[...] if x._is_scalar else x
    result = result._converted(dtype_code(x.dtype if dtype is None else dtype), order, bool(copy))
    if device is not None:
        result = result.to_device(device).astype(result.dtype, order, copy=False)
    if copy is False and result is not x:
        raise ValueError("asarray: a change of type, order or device needs a copy")
    return result


def asarray(
    a: object,
    dtype: DTypeLike | None = None,
    order: Order = None,
    *,
    device: DeviceLike | None = None,
    copy: bool | None = None,
    like: object = None,
) -> Array:
    """An array of anything that `numpy.asarray` reads. Arrays within lists are joined on the device.

    An Array of the right type, order and device is returned as it is, unless `copy` is true. Host memory is copied,
    unless `copy` is false: then it is shared, as by `share_host`, or else the call fails with ValueError.
    """
    if isinstance(a, Array):
        return _of_array(a, dtype, order, device if like is None else device_for(device, like), copy)
    device = device_for(device, first_within(a) if like is None else like)
    if copy is not False:
        x = Array(upload(a, device, dtype), device)
        return x if order is None else x.astype(x.dtype, order, copy=False)
    check_plain(a)
    if not device.info.is_cpu:
        raise ValueError(f"asarray: {device.info.name} cannot use host memory without a copy")
    return share_host(np.asarray(a, dtype, order, copy=False), device=device)


asanyarray = asarray


def array(
    object: object,
    dtype: DTypeLike | None = None,
    *,
    copy: bool | None = True,
    order: Order = "K",
    subok: bool = False,
    ndmin: int = 0,
    ndmax: int = 0,
    device: DeviceLike | None = None,
    like: Any = None,
) -> Array:
    """As `asarray`, but a copy by default. It gets leading axes up to `ndmin`, and may not have more than `ndmax`."""
    x = asarray(object, dtype, None if order == "K" else order, device=device, copy=copy, like=like)
    if 0 < ndmax < max(x.ndim, ndmin):
        raise ValueError(f"array: {max(x.ndim, ndmin)} axes are more than ndmax, which is {ndmax}")
    return x[(None,) * (ndmin - x.ndim)] if x.ndim < ndmin else x


def asarray_chkfinite(a: object, dtype: DTypeLike | None = None, order: Order = None) -> Array:
    """As `asarray`, but NaN or infinity is a ValueError. It waits for the device."""
    x = asarray(a, dtype, order)
    if x.dtype.kind in "fc" and not x._unary(lib.tlf_isfinite).all():
        raise ValueError("asarray_chkfinite: the array holds NaN or infinity")
    return x


def ascontiguousarray(a: object, dtype: DTypeLike | None = None, *, like: object = None) -> Array:
    """`a` if it is row-major without gaps, and otherwise a copy that is. Of `x.T`, this is the tiled transpose."""
    return array(a, dtype, copy=None, order="C", ndmin=1, like=like)


def asfortranarray(a: object, dtype: DTypeLike | None = None, *, like: object = None) -> Array:
    """`a` if it is column-major without gaps, and otherwise a copy that is."""
    return array(a, dtype, copy=None, order="F", ndmin=1, like=like)


def require(
    a: object, dtype: DTypeLike | None = None, requirements: Iterable[str] | None = None, *, like: object = None
) -> Array:
    """`a` if it has the type and the `flags` that are named, such as "C" and "W", and otherwise a copy that has."""
    flags = {_REQUIREMENTS[each.upper()] for each in requirements or ()}
    if flags >= {"C", "F"}:
        raise ValueError("require: an array cannot be asked to be both row-major and column-major")
    order: Order = "F" if "F" in flags else "C" if "C" in flags else "A"
    x = asarray(a, dtype, order, like=like)
    return x if all(x.flags[each] for each in flags) else x.copy(order)


def share_host(host: NDArray[Any], /, *, device: DeviceLike | None = None) -> Array:
    """An array over the memory of `host`, which it and its views keep alive. Only a CPU device can do this.

    Each side sees the other's writes. So a call that uses the array finishes before it returns, and is not lazy.
    """
    if not isinstance(host, np.ndarray):
        raise TypeError(f"share_host: a {type(host).__name__} is not a NumPy array")
    check_plain(host)
    code = dtype_code(host.dtype)
    if not (host.flags.c_contiguous and host.flags.aligned and host.flags.writeable and host.dtype.isnative):
        raise ValueError("share_host: the array must be C-contiguous, aligned, writable and in native byte order")
    device = resolve(device)
    return Array(lib.tlf_share_host(device, code, *rank_and_dims(host.shape), host.ctypes.data), device, host)


def astype(x: ArrayLike, dtype: DTypeLike, /, *, copy: bool = True, device: DeviceLike | None = None) -> Array:
    """`x` in another type. With `copy=False`, it is `x` itself if nothing has to change.

    Integers wrap. Floats truncate into integers, saturating, with NaN as 0. Complex numbers lose their imaginary part.
    """
    x = x if isinstance(x, Array) else asarray(x, device=device)
    x = x._converted(dtype_code(dtype), "K", copy)
    return x if device is None else x.to_device(device)


def copy(a: ArrayLike, order: Order = "K", subok: bool = False) -> Array:
    """A copy, whose axes by default lie in memory as those of `a` do. `a.copy()` is row-major."""
    return array(a, order=order)


def eval(*arrays: Array) -> None:
    """Launches the work that lazy arrays stand for, without waiting.

    No answer depends on it. It saves computing a result again in each kernel that reads it. Large arrays of one shape
    that read the same input are computed in one pass over it.
    """
    for x in arrays:
        if not isinstance(x, Array):
            raise TypeError(f"eval: a {type(x).__name__} is not an Array")
    if len(arrays) == 1:
        lib.tlf_eval(arrays[0])
    else:
        lib.tlf_eval_all(len(arrays), pointers_to(arrays))
