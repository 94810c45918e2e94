"""DLPack, in both directions.

A capsule's destructor may run while an exception is in flight, and a tensor's deleter on any thread, so neither can be
a ctypes callback. NumPy therefore makes every capsule, with its own C functions, and ours are then pointed at OpenCL.
"""

import ctypes
from ctypes import POINTER, c_char_p, c_int32, c_int64, c_uint8, c_uint16, c_uint32, c_uint64, c_void_p, py_object
from typing import Any

import numpy as np

from .._binding.library import lib
from .._engine.array import Array
from .._engine.handle import Handle
from .._io.transfer import asarray
from .._runtime.device import Device, DeviceLike, open_devices, resolve
from .sharing import Placement, borrow, lend

__all__ = ["from_dlpack"]

_CPU, _OPENCL = 1, 4
_KINDS = {0: "i", 1: "u", 2: "f", 5: "c", 6: "b"}
_READ_ONLY, _COPIED = 1, 2
_VERSION = (1, 0)


class _Tensor(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p), ("device_type", c_int32), ("device_id", c_int32), ("rank", c_int32), ("kind", c_uint8),
        ("bits", c_uint8), ("lanes", c_uint16), ("shape", POINTER(c_int64)), ("strides", POINTER(c_int64)),
        ("byte_offset", c_uint64),
    )  # fmt: skip


class _Versioned(ctypes.Structure):
    _fields_ = (
        ("major", c_uint32), ("minor", c_uint32), ("manager", c_void_p), ("deleter", c_void_p), ("flags", c_uint64),
        ("tensor", _Tensor),
    )  # fmt: skip


_has_name = ctypes.PYFUNCTYPE(ctypes.c_int, py_object, c_char_p)(("PyCapsule_IsValid", ctypes.pythonapi))
_address = ctypes.PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))


def _open(capsule: object) -> tuple[_Tensor, _Versioned | None]:
    if not _has_name(capsule, b"dltensor_versioned"):
        return _Tensor.from_address(_address(capsule, b"dltensor")), None
    header = _Versioned.from_address(_address(capsule, b"dltensor_versioned"))
    if header.major != _VERSION[0]:
        raise BufferError(f"DLPack {header.major}.{header.minor} is not version {_VERSION[0]}")
    return header.tensor, header


class _Outline:
    """To NumPy, an array like `x`, which keeps that alive. Nothing reads its elements."""

    def __init__(self, x: Handle) -> None:
        self.x = x
        self.__array_interface__ = {
            "version": 3, "typestr": x.dtype.str, "shape": x.shape, "strides": x.strides,
            "data": (id(self), not lib.tlf_is_writable(x)),
        }  # fmt: skip


def place_of(x: Handle) -> tuple[int, int]:
    return _OPENCL, x.device.info.index


def export(
    x: Any, stream: object, max_version: tuple[int, int] | None, place: tuple[int, int] | None, copy: bool | None
) -> object:
    """`Array.__dlpack__`. It waits for the device, since DLPack has no way to name a queue."""
    if stream is not None:
        raise ValueError("OpenCL has no streams, so stream must be None")
    kind, index = place or place_of(x)
    moves = (kind, index) != place_of(x)
    if kind not in (_CPU, _OPENCL):
        raise BufferError(f"an array can go to the CPU or to OpenCL, and not to DLPack's device type {kind}")
    if moves and copy is False:
        raise BufferError(f"an array on device {place_of(x)} cannot reach {place} without a copy")

    if kind == _CPU:
        capsule = x.__array__().__dlpack__(max_version=max_version)
    else:
        x = asarray(x)
        x = x.to_device(index) if moves else x.copy() if copy else x
        lent = lend(x)
        capsule = np.asarray(_Outline(x)).__dlpack__(max_version=max_version)
        tensor, _ = _open(capsule)
        tensor.data, tensor.byte_offset, tensor.device_type, tensor.device_id = lent.memory, lent.offset, kind, index
    _, header = _open(capsule)
    if header and (moves or copy):
        header.flags |= _COPIED
    return capsule


def _from_opencl(producer: Any, device: Device | None, copy: bool | None) -> Array:
    try:
        capsule = producer.__dlpack__(max_version=_VERSION)
    except TypeError:  # from before DLPack had versions
        capsule = producer.__dlpack__()
    tensor, header = _open(capsule)
    if tensor.kind not in _KINDS or tensor.lanes != 1 or tensor.bits % 8:
        raise BufferError(f"DLPack's type {tensor.kind}, of {tensor.lanes} x {tensor.bits} bits, is not one of ours")
    dtype = np.dtype(f"{_KINDS[tensor.kind]}{tensor.bits // 8}")
    strides = [stride * dtype.itemsize for stride in tensor.strides[: tensor.rank]] if tensor.strides else None
    place = Placement(tensor.data, dtype, tensor.shape[: tensor.rank], strides, tensor.byte_offset)

    # The capsule is kept and not marked as used, so its own destructor calls the deleter when the last view goes.
    shared = borrow(place, [*filter(None, [device]), *open_devices()], capsule)
    if header and header.flags & _READ_ONLY:
        if copy is False:
            raise ValueError("from_dlpack: the tensor is read-only, so it needs a copy")
        copy = True
    return asarray(shared, device=device, copy=copy)


def from_dlpack(x: Any, /, *, device: DeviceLike | None = None, copy: bool | None = None) -> Array:
    """An array of any object that has `__dlpack__`.

    An OpenCL buffer is shared, unless `copy` is true. Anything else comes through the host, by the rules of `asarray`,
    to `device` or the default.
    """
    device = None if device is None else resolve(device)
    if isinstance(x, Array):  # which need not stop being lazy
        return asarray(x[...], device=device, copy=copy)
    if not hasattr(x, "__dlpack_device__"):
        raise AttributeError(f"from_dlpack: a {type(x).__module__}.{type(x).__name__} does not have DLPack's methods")
    kind, _ = x.__dlpack_device__()
    if kind == _OPENCL:
        return _from_opencl(x, device, copy)
    if kind != _CPU and copy is False:
        raise ValueError(f"from_dlpack: a tensor on DLPack's device type {int(kind)} needs a copy")
    host = np.from_dlpack(x) if kind == _CPU else np.from_dlpack(x, device="cpu")
    return asarray(host, device=device, copy=copy)
