"""An array's own cl_mem, lent or borrowed: what DLPack and PyOpenCL have in common."""

import ctypes
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from .._binding import abi
from .._binding.arguments import as_int64, int64s, rank_and_dims
from .._binding.library import lib
from .._engine.array import Array
from .._engine.dtypes import dtype_code
from .._engine.handle import Handle
from .._runtime.device import Device


class Placement(NamedTuple):
    """Where the elements lie. The offset and the strides count bytes, and strides of None are row-major."""

    memory: int | None
    dtype: np.dtype[Any]
    shape: Sequence[int]
    strides: Sequence[int] | None
    offset: int


def lend(x: Handle) -> Placement:
    """Evaluates `x` and waits for it. Its storage then stays in that buffer, and no result of it is lazy."""
    memory = ctypes.c_void_p()
    lib.tlf_opencl_buffer(x, memory)
    return Placement(memory.value, x.dtype, x.shape, x.strides, lib.tlf_offset(x) * x.itemsize if x.size else 0)


def borrow(place: Placement, candidates: Iterable[Device], owner: object) -> Array:
    """An array over the memory, on the first of the devices that has its OpenCL context."""
    code, size = dtype_code(place.dtype), place.dtype.itemsize
    if not place.dtype.isnative:
        raise ValueError(f"{place.dtype} is not in the device's byte order")
    if any(distance % size for distance in (place.offset, *(place.strides or ()))):
        raise ValueError(f"offset {place.offset} and strides {place.strides} are not whole elements of {size} bytes")
    rank, dims = rank_and_dims(place.shape)
    strides = None if place.strides is None else int64s([stride // size for stride in place.strides], "stride")
    if strides is not None and len(strides) != rank:
        raise ValueError(f"strides {place.strides} do not match shape {place.shape}")

    for device in candidates:
        pointer = lib.tlf_opencl_share(
            device, place.memory, code, rank, dims, strides, as_int64(place.offset // size, "offset")
        )
        if pointer or lib.tlf_error_cause() != abi.CAUSES["other context"]:
            return Array(pointer, device, owner)
    raise ValueError("the buffer belongs to another OpenCL context; open a Device on a queue of that context")
