"""Ownership of a C array, what it can be asked, and its way back to the host."""

import ctypes
import math
import struct
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

import tilefire as tl

from .._binding import abi
from .._binding.library import last_error, lib, take_text
from .._runtime.device import Device
from .dtypes import DTYPES

_ELEMENT_BYTES = ctypes.c_size_t(16)
_Element = ctypes.c_char * _ELEMENT_BYTES.value
_UNPACKERS = {dtype: struct.Struct(dtype.char).unpack_from for dtype in DTYPES.values() if dtype.kind != "c"}


class Handle:
    """Owns one `tlf_array`: the part of Array that computes nothing.

    ctypes finds the pointer in `_as_parameter_`. So C functions are given the object itself, which keeps a
    temporary alive until the call returns. What never changes is asked for once: `_rank` is -1 until it is known.
    """

    __slots__ = ("__weakref__", "_as_parameter_", "_device", "_dtype", "_owner", "_rank", "_shape")
    _shape: tuple[int, ...] | None
    _dtype: np.dtype[Any] | None
    _is_scalar = False
    _release = lib.tlf_release.bare  # kept here because the module's names may be gone when the interpreter exits

    def __init__(self, pointer: Any, device: Device | None = None, owner: object = None, rank: int = -1) -> None:
        # `pointer` is what a C function has just returned. `owner` is its base, which keeps foreign memory alive.
        if not isinstance(device, Device):
            raise TypeError("an array is made by a function, such as tilefire.empty(shape, dtype) or tilefire.asarray")
        if not pointer:
            raise last_error()
        self._as_parameter_ = pointer
        self._device = device
        self._owner = owner
        self._rank = rank
        self._shape = self._dtype = None

    def __del__(self) -> None:
        try:
            pointer = self._as_parameter_
        except AttributeError:  # __init__ raised
            return
        self._release(pointer)

    @property
    def device(self) -> Device:
        """The device that holds the elements."""
        return self._device

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of the elements."""
        if self._dtype is None:
            self._dtype = DTYPES[lib.tlf_dtype_of.bare(self._as_parameter_)]
        return self._dtype

    @property
    def ndim(self) -> int:
        """The number of axes."""
        if self._rank < 0:
            self._rank = lib.tlf_rank.bare(self._as_parameter_)
        return self._rank

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each axis."""
        if self._shape is None:
            self._shape = tuple(lib.tlf_dims.bare(self._as_parameter_)[: self.ndim]) if self._rank else ()
        return self._shape

    @property
    def size(self) -> int:
        """The number of elements."""
        return math.prod(self.shape)

    @property
    def strides(self) -> tuple[int, ...]:
        """The distance between neighbours along each axis, in bytes."""
        itemsize = self.itemsize
        return tuple(stride * itemsize for stride in lib.tlf_strides(self)[: self.ndim])

    @property
    def itemsize(self) -> int:
        """The bytes in one element."""
        return self.dtype.itemsize

    @property
    def nbytes(self) -> int:
        """The bytes that a copy would take."""
        return self.size * self.itemsize

    def __len__(self) -> int:
        if self.ndim == 0:
            raise TypeError("an array of rank 0 has no length")
        return self.shape[0]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """A copy on the host, for `numpy.asarray`. It waits for the device."""
        if copy is False:
            raise ValueError("an array cannot reach the host without a copy")
        host = np.empty(self.shape, self.dtype)
        lib.tlf_to_host(self, host.ctypes.data, host.nbytes)
        return host if dtype is None else host.astype(dtype, copy=False)

    def _bytes(self) -> Any:
        room = _Element()
        if lib.tlf_to_host.bare(self._as_parameter_, room, _ELEMENT_BYTES):
            raise last_error()
        return room

    def _element(self) -> Any:
        """The only element, as NumPy's scalar."""
        return np.frombuffer(self._bytes().raw, self.dtype, 1)[0]

    def tolist(self) -> Any:
        """The elements, as nested lists of Python numbers."""
        return self.__array__().tolist()

    def item(self: Any, *args: Any) -> Any:
        """An element, as a Python number: the only one, that at a place in row-major order, or that at an index."""
        if args:
            key = args[0] if len(args) == 1 else args
            return (self if isinstance(key, tuple) else self.flat)[key].item()
        if self._rank and self.size != 1:
            raise ValueError(f"an array of shape {self.shape} is not one value")
        unpack = _UNPACKERS.get(self.dtype)
        return unpack(self._bytes())[0] if unpack else self._element().item()

    def _scalar(self) -> Any:
        if self.ndim:
            raise TypeError(f"only an array of rank 0 converts to a number, and this has shape {self.shape}")
        return self.item()

    def __bool__(self) -> bool:
        if self._rank and self.size != 1:
            raise ValueError(f"the truth of an array of shape {self.shape} is ambiguous; use any() or all()")
        return bool(self.item())

    def __int__(self) -> int:
        return int(self._scalar())

    def __float__(self) -> float:
        return float(self._scalar())

    def __complex__(self) -> complex:
        return complex(self._scalar())

    def __index__(self) -> int:
        if self.dtype.kind not in "iu":
            raise TypeError(f"an array of {self.dtype} is not an integer")
        return int(self._scalar())

    def _text(self, **options: int) -> str:
        return take_text(lib.tlf_to_text(self, abi.PrintOptions(**options)))

    def __str__(self) -> str:
        return tl._io.printing.text_of(self)

    def __repr__(self) -> str:
        prefix = f"{type(self).__name__}("
        text = tl._io.printing.text_of(self, prefix)
        hides_shape = "..." in text or (self.size == 0 and self.ndim > 1)
        shape = f", shape={self.shape}" if hides_shape else ""
        return f"{prefix}{text}{shape}, dtype={self.dtype})"

    def __format__(self, specification: str) -> str:
        return format(self._scalar(), specification) if specification else str(self)
