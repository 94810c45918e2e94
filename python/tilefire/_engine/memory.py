"""How an array lies in memory, and the methods that work on its bytes."""

from __future__ import annotations

import os
import pickle
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

import tilefire as tl

from .._binding.arguments import Ints, choice, rank_and_dims
from .._binding.library import lib
from .dtypes import dtype_code
from .handle import Handle
from .operands import assigned, check_plain, check_target
from .operators import Operators

if TYPE_CHECKING:
    from .array import Array

Order = Literal["C", "F", "A", "K"] | None

_FLAG_NAMES = {
    "C": "c_contiguous", "F": "f_contiguous", "O": "owndata", "W": "writeable", "A": "aligned", "X": "writebackifcopy",
}  # fmt: skip


def _is_packed(x: Handle, direction: int) -> bool:
    step = x.itemsize
    for length, stride in zip(x.shape[::direction], x.strides[::direction], strict=True):
        if length != 1 and stride != step:
            return x.size == 0
        step *= length
    return True


class Flags:
    """What `x.flags` gives. Each is also an item, as `x.flags["C_CONTIGUOUS"]` or `x.flags["C"]`."""

    __slots__ = ("_array",)
    aligned, writebackifcopy = True, False

    def __init__(self, array: Memory) -> None:
        self._array = array

    @property
    def c_contiguous(self) -> bool:
        """Whether the array is row-major, without gaps."""
        return _is_packed(self._array, -1)

    @property
    def f_contiguous(self) -> bool:
        """Whether it is column-major, without gaps."""
        return _is_packed(self._array, 1)

    contiguous, fortran = c_contiguous, f_contiguous

    @property
    def fnc(self) -> bool:
        """Whether it is column-major, and not also row-major."""
        return self.f_contiguous and not self.c_contiguous

    @property
    def forc(self) -> bool:
        """Whether it is either."""
        return self.f_contiguous or self.c_contiguous

    @property
    def owndata(self) -> bool:
        """Whether it has no `base`."""
        return self._array.base is None

    @property
    def writeable(self) -> bool:
        """Whether it can be written to. This can be set."""
        return not self._array._is_scalar and bool(lib.tlf_is_writable(self._array))

    @writeable.setter
    def writeable(self, allowed: bool) -> None:
        self._array.setflags(write=allowed)

    @staticmethod
    def _attribute(key: str) -> str:
        name = _FLAG_NAMES.get(key, key.lower())
        if not key.isupper() or name.startswith("_") or not hasattr(Flags, name):
            raise KeyError(f"{key!r} is not a flag")
        return name

    def __getitem__(self, key: str) -> bool:
        return bool(getattr(self, self._attribute(key)))

    def __setitem__(self, key: str, value: bool) -> None:
        setattr(self, self._attribute(key), value)

    def __repr__(self) -> str:
        return "".join(f"  {name.upper()} : {getattr(self, name)}\n" for name in _FLAG_NAMES.values())


def settled_order(order: Order, x: Memory) -> str:
    """The letter "C", "F" or "K". An "A" follows `x`."""
    letter = choice(str(order or "K").upper(), "order", {each: each for each in "CFAK"})
    return letter if letter != "A" else "F" if x.flags.fnc else "C"


def check_stream(stream: object) -> None:
    if stream is not None:
        raise ValueError(f"a device has one queue, so stream must be None, and not {stream!r:.80}")


def check_counterpart(host: object, x: Handle | NDArray[Any], name: str) -> None:
    """Refuses anything but a NumPy array that a transfer could join to `x` without a cast or a broadcast."""
    if not isinstance(host, np.ndarray):
        raise TypeError(f"{name} must be a NumPy array, and not a {type(host).__name__}")
    check_plain(host)
    if host.dtype != x.dtype:
        raise TypeError(f"{name} is of {host.dtype}, and must be of {x.dtype}")
    if host.shape != x.shape:
        raise ValueError(f"{name} has shape {host.shape}, and must have shape {x.shape}")


class Memory(Operators):
    """The part of Array that deals in storage and bytes."""

    __slots__ = ("_writable",)

    def _view(self, pointer: Any) -> Array:
        """Takes over an array that may share this one's storage, and then keeps the first array of that alive."""
        is_shared = lib.tlf_shares_storage.bare(self._as_parameter_, pointer)
        owner = self._owner if type(self._owner) is tl.Array else self
        return tl.Array(pointer, self._device, owner if is_shared else None)

    def _become(self, other: Handle) -> None:
        """Trades handles with an array that is about to be dropped."""
        self._as_parameter_, other._as_parameter_ = other._as_parameter_, self._as_parameter_
        self._rank, self._shape, self._dtype = -1, None, None

    @property
    def _lender(self) -> object:
        """The other library's object whose memory this is, or None."""
        return self._owner._owner if isinstance(self._owner, Handle) else self._owner

    @property
    def base(self) -> Any:
        """The array that this is a view of, or the other library's object whose memory it shares, or None."""
        return self._owner

    @Handle.shape.setter  # type: ignore[attr-defined, untyped-decorator]
    def shape(self, shape: Ints) -> None:
        reshaped = Handle(lib.tlf_reshape(check_target(self, "shape"), *rank_and_dims(shape)), self._device)
        if not lib.tlf_shares_storage(self, reshaped):
            raise AttributeError(f"no view of this array has shape {shape}; use reshape, which can copy")
        self._become(reshaped)

    @property
    def flags(self) -> Flags:
        """Whether the array is contiguous, writable and so on."""
        return Flags(self)

    def setflags(self, write: bool | None = None, align: bool | None = None, uic: bool | None = None) -> None:
        """With `write` false, makes this array and its later views read-only. With it true, undoes that."""
        if uic:
            raise ValueError("setflags: no array is a copy that is written back")
        if write is None or bool(write) == self.flags.writeable or self._is_scalar:
            return
        if not write:
            self._writable = Handle(lib.tlf_read_only(self), self._device)
            self._become(self._writable)
        elif hasattr(self, "_writable"):
            self._become(Handle(lib.tlf_reshape(self._writable, *rank_and_dims(self.shape)), self._device))
            del self._writable
        else:
            raise ValueError("setflags: this view was made read-only, and stays so; take a copy")

    def view(self, dtype: DTypeLike | None = None, type: type | None = None) -> Array:
        """The same bytes, as another type if one is given. One of another size changes the length of the last axis."""
        classes = (None, tl.Array, np.ndarray)
        if type not in classes:
            raise TypeError(f"view: an array on a device cannot be a {type}")
        wanted = self.dtype if any(dtype is each for each in classes) else np.dtype(dtype)
        if not wanted.isnative:
            raise TypeError(f"view: a device has one order of bytes, so for {wanted.str} use byteswap")
        return self._view(lib.tlf_reinterpret(self, dtype_code(wanted)))

    def byteswap(self, inplace: bool = False) -> Array:
        """With the bytes of each real number in reverse order."""
        x = tl.asarray(self)
        parts = tl.ascontiguousarray(x).reshape(-1).view(x.real.dtype)
        swapped = parts[:, None].view(np.uint8)[:, ::-1].copy().reshape(-1).view(x.dtype).reshape(x.shape)
        if not inplace:
            return swapped
        check_target(self, "byteswap")
        x[...] = swapped
        return x

    def resize(self, *new_shape: Any, refcheck: bool = True) -> None:
        """Changes this array's shape. Its elements stay in their order in memory, cut short or followed by zeros."""
        x, shape = tl.asarray(check_target(self, "resize")), new_shape[0] if len(new_shape) == 1 else new_shape
        if not new_shape or shape is None:
            return
        if not x.flags.forc:
            raise ValueError("resize: the array has gaps")
        order: Any = settled_order("A", x)
        resized = tl.zeros(shape, x.dtype, order, device=x.device)
        if resized.size == x.size:
            self._become(x.reshape(shape, order=order))
            return
        if self._owner is not None or (refcheck and lib.tlf_view_count(x) > 1):
            raise ValueError("resize: the array shares its storage with another; use the function resize")
        kept = min(resized.size, x.size)
        resized.ravel(order)[:kept] = x.ravel(order)[:kept]
        self._become(resized)

    def get(
        self, stream: None = None, order: Order = "C", out: NDArray[Any] | None = None, blocking: bool = True
    ) -> NDArray[Any]:
        """A copy on the host, as a NumPy array. It waits for the device, whatever `blocking` says.

        The copy is column-major if `order` is "F", or if that is "A" or "K" and this array is. Given `out`, a NumPy
        array of the same shape and type, the elements go there instead.
        """
        check_stream(stream)
        letter = settled_order(order, self)
        if out is None:
            out = np.empty(self.shape, self.dtype, "F" if letter == "F" or (letter == "K" and self.flags.fnc) else "C")
        check_counterpart(out, self, "get: out")
        if not out.flags.writeable:
            raise ValueError("get: out is read-only")
        if out.flags.forc and out.flags.aligned and self._lender is None:  # borrowed memory may be that of `out`
            lib.tlf_to_host(self if out.flags.c_contiguous else tl.transpose(self), out.ctypes.data, out.nbytes)
        else:
            out[...] = self.__array__()
        return out

    def set(self, arr: NDArray[Any], stream: None = None) -> None:
        """Copies a NumPy array of the same shape and type over this one. `x[...] = arr` also casts and broadcasts."""
        check_stream(stream)
        check_counterpart(arr, check_target(self, "set"), "set: the source")
        lib.tlf_assign(self, assigned(arr, self))

    def tobytes(self, order: Order = "C") -> bytes:
        """The elements' bytes, on the host."""
        return self.__array__().tobytes("F" if settled_order(order, self) == "F" else "C")

    def tofile(self, fid: Any, /, sep: str = "", format: str = "%s") -> None:
        """Writes the elements to a path or an open file, as raw bytes or, given a separator, as text."""
        self.__array__().tofile(fid, sep, format)

    def dumps(self) -> bytes:
        """The array's pickle."""
        return pickle.dumps(self)

    def dump(self, file: str | os.PathLike[str] | BinaryIO) -> None:
        """Writes the array's pickle to a path or an open file."""
        write = Path(file).write_bytes if isinstance(file, (str, os.PathLike)) else file.write
        write(self.dumps())
