"""Getting elements into arrays and out of them: from the host, and between types."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._binding.arguments import rank_and_dims
from .._binding.library import lib
from .._engine.array import Array
from .._engine.dtypes import dtype_code
from .._engine.operands import ArrayLike, check_plain, pointers_to, upload
from .._runtime.device import Device, resolve

__all__ = ["array", "asarray", "ascontiguousarray", "astype", "copy", "eval", "share_host"]


def asarray(
    obj: object,
    /,
    dtype: DTypeLike | None = None,
    order: str | None = None,
    *,
    device: Device | None = None,
    copy: bool | None = None,
) -> Array:
    """An array of anything that `numpy.asarray` reads.

    An Array of the right type and device is returned as it is, unless `copy` is true. Host memory is copied, unless
    `copy` is false: then it is shared, as by `share_host`, or else the call fails with ValueError.
    """
    if order in ("C", "F"):
        x = asarray(obj, dtype, device=device, copy=copy)
        return x._view(lib.tlf_contiguous(x)) if order == "C" else asarray(x.T, order="C").T
    if isinstance(obj, Array):
        x = obj[...] if obj._is_scalar else obj
        result = astype(x, x.dtype if dtype is None else dtype, copy=bool(copy), device=device)
        if copy is False and result is not obj:
            raise ValueError("asarray: a change of type or device needs a copy")
        return result

    device = resolve(device)
    if copy is not False:
        return Array(upload(obj, device, dtype), device)
    check_plain(obj)
    if not device.info.is_cpu:
        raise ValueError(f"asarray: {device.info.name} cannot use host memory without a copy")
    return share_host(np.asarray(obj, dtype, copy=False), device=device)


def array(
    obj: object, /, dtype: DTypeLike | None = None, *, device: Device | None = None, copy: bool | None = True
) -> Array:
    """As `asarray`, but a copy by default."""
    return asarray(obj, dtype, device=device, copy=copy)


def share_host(host: NDArray[Any], /, *, device: Device | None = None) -> Array:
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


def astype(x: ArrayLike, dtype: DTypeLike, /, *, copy: bool = True, device: Device | None = None) -> Array:
    """`x` in another type. With `copy=False`, it is `x` itself if nothing has to change.

    Integers wrap. Floats truncate into integers, saturating, with NaN as 0. Complex numbers lose their imaginary part.
    """
    x = x if isinstance(x, Array) else asarray(x, device=device)
    code = dtype_code(dtype)
    if copy or code != dtype_code(x.dtype):
        x = type(x)(lib.tlf_cast(x, code), x.device)
    return x if device is None else x.to_device(device)


def copy(x: ArrayLike, /) -> Array:
    """A copy whose axes lie in memory as those of `x` do. `x.copy()` is row-major."""
    return array(x)


def ascontiguousarray(x: ArrayLike, /, dtype: DTypeLike | None = None) -> Array:
    """A view if `x` is row-major without gaps, and otherwise a copy that is. Of `x.T`, this is the tiled transpose."""
    x = asarray(x, dtype)
    return x._view(lib.tlf_contiguous(x)) if x.ndim else x[None]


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
