"""Queues and buffers shared with PyOpenCL, without a copy. `tilefire.Device(queue)` works on a queue of PyOpenCL's.

Either side may use a shared buffer between calls. So a call that uses it has finished on return, and no result of it
is lazy. Tilefire sees PyOpenCL's later writes if they are on the device's queue, or have finished.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike

from ._binding.arguments import Ints, OpenCLObject, as_tuple, opencl_handle
from ._binding.library import lib
from ._engine.array import Array
from ._interop.sharing import Placement, borrow, lend
from ._io.transfer import asarray
from ._runtime.device import Device, DeviceLike, open_devices, resolve

if TYPE_CHECKING:
    import pyopencl
    import pyopencl.array

__all__ = ["from_buffer", "from_pyopencl", "queue_of", "to_pyopencl"]


def queue_of(device: DeviceLike | None = None) -> "pyopencl.CommandQueue":
    """The in-order queue that all of the device's work goes through. It has a `context` and a `device`."""
    import pyopencl

    return pyopencl.CommandQueue.from_int_ptr(lib.tlf_opencl_queue(resolve(device)))


def to_pyopencl(x: Array, /) -> "pyopencl.array.Array":
    """PyOpenCL's array over the buffer of `x`, on the queue of its device. For a kernel, it has `base_data`."""
    import pyopencl.array

    if not isinstance(x, Array):
        raise TypeError(f"to_pyopencl: a {type(x).__name__} is not an Array")
    x = asarray(x)
    memory = x._lender
    if not isinstance(memory, (pyopencl.MemoryObjectHolder, type(None))):
        raise ValueError("to_pyopencl: PyOpenCL could not keep alive the memory that this array borrows; give a copy")
    place = lend(x)
    if memory is None:
        memory = pyopencl.Buffer.from_int_ptr(place.memory) if place.memory else None
    return pyopencl.array.Array(
        queue_of(x.device), x.shape, x.dtype, data=memory, offset=place.offset, strides=x.strides
    )


def from_buffer(
    memory: OpenCLObject,
    shape: Ints,
    dtype: DTypeLike,
    *,
    strides: Sequence[int] | None = None,
    offset: int = 0,
    device: DeviceLike | None = None,
) -> Array:
    """An array over PyOpenCL's buffer, by default row-major. `strides` and `offset` count bytes.

    `device` has the buffer's OpenCL context. By default, it is the first open one that does.
    """
    place = Placement(opencl_handle(memory, "MemoryObjectHolder"), np.dtype(dtype), as_tuple(shape), strides, offset)
    return borrow(place, open_devices() if device is None else [resolve(device)], memory)


def _device_on(queue: Any) -> Device:
    found = (device for device in open_devices() if lib.tlf_opencl_queue(device) == queue.int_ptr)
    return next(found, None) or Device(queue)


def from_pyopencl(x: "pyopencl.array.Array", /, *, device: DeviceLike | None = None) -> Array:
    """An array over the buffer of PyOpenCL's `x`. By default, its device is one that works on the queue of `x`."""
    import pyopencl.array

    if not isinstance(x, pyopencl.array.Array):
        raise TypeError(f"from_pyopencl: a {type(x).__name__} is not a pyopencl.array.Array")
    x.finish()
    if device is None and x.queue is not None:
        device = _device_on(x.queue)
    if x.base_data is None:  # which is how PyOpenCL holds no elements
        return borrow(Placement(None, x.dtype, x.shape, None, 0), [resolve(device)], None)
    if not isinstance(x.base_data, pyopencl.MemoryObjectHolder):
        raise TypeError("from_pyopencl: the array is in shared virtual memory, and not in a buffer")
    return from_buffer(x.base_data, x.shape, x.dtype, strides=x.strides, offset=x.offset, device=device)
