"""The array class, and the steps that every function over it shares."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from types import GenericAlias
from typing import Any, SupportsIndex, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike

# The methods are shorthand for the package's functions, which in turn need this class. They look them up when called.
import tilefire as tl

from .._binding import abi
from .._binding.arguments import as_axis
from .._binding.library import Function, last_error, lib
from .._runtime.device import Device, DeviceLike, resolve
from .absent import Absent
from .dtypes import DTYPES, dtype_code
from .memory import Order, check_stream, settled_order
from .operands import ArrayLike, assigned, check_target, device_of, first_within, operands, stored, upload
from .protocols import Protocols
from .subscripts import subscripts
from .swaps import is_subscript_statement, refuse_swap_of_views

__all__ = ["Array", "ArrayLike", "ndarray"]

_get, _get_value, _set = lib.tlf_get.bare, lib.tlf_get_value.bare, lib.tlf_set.bare

Method = TypeVar("Method", bound=Callable[..., Any])


class _Shorthand:
    """Stands for a method until its first use, by when the package is whole, and then makes way for it."""

    def __init__(self, find: Callable[[], Any]) -> None:
        self._find = find

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        setattr(self._owner, self._name, function := self._find())
        return function.__get__(instance, owner)


def _shorthand(find: Callable[[], Method]) -> Method:
    return cast("Method", _Shorthand(find))


class Array(Protocols):
    """An N-dimensional array on a device, which behaves as NumPy's does.

    Make one with `asarray` or a function such as `zeros`, and read it with `get`, `numpy.asarray`, `tolist` or `item`.
    """

    __slots__ = ()

    def __class_getitem__(cls, parameters: Any) -> GenericAlias:
        return GenericAlias(cls, parameters)

    def _array(self, pointer: Any) -> Array:
        """As `_result`, where NumPy gives an array even if it has no axes."""
        return Array(pointer, self._device)

    def __getitem__(self, key: object) -> Array:
        count, packed, dropped, arrays = subscripts(key, self._device)
        if arrays:
            return self._result(lib.tlf_get(self, count, packed))
        rank = (self._rank if self._rank >= 0 else self.ndim) - dropped
        if rank == 0 and dropped == count:  # NumPy gives a scalar, and later writes to either must not reach the other
            return tl.Scalar(_get_value(self._as_parameter_, count, packed), self._device, None, 0)
        base = self._owner if type(self._owner) is Array else self
        return Array(_get(self._as_parameter_, count, packed), self._device, base, rank)

    def __setitem__(self, key: object, value: ArrayLike) -> None:
        if not isinstance(value, Array):
            values = assigned(value, self)
        elif type(key) is int and not value._is_scalar and not is_subscript_statement(sys._getframe().f_back):
            refuse_swap_of_views(self, values := value)
        else:
            values = value
        count, packed, _, _arrays = subscripts(key, self._device)
        if _set(self._as_parameter_, count, packed, values._as_parameter_):
            raise last_error()

    def __iter__(self) -> Iterator[Array]:
        return (self[index] for index in range(len(self)))

    def __contains__(self, value: ArrayLike) -> bool:
        return bool(tl.any(self == value))

    @property
    def T(self) -> Array:
        """A view with the axes in reverse order."""
        return tl.transpose(self)

    @property
    def mT(self) -> Array:
        """A view with the last two axes swapped."""
        return tl.matrix_transpose(self)

    @property
    def real(self) -> Array:
        """A view of the real part."""
        return tl.real(self)

    @real.setter
    def real(self, values: ArrayLike) -> None:
        check_target(self, "real").real[...] = values

    @property
    def imag(self) -> Array:
        """A view of the imaginary part. That of a real array is zeros, and is read-only."""
        return tl.imag(self)

    @imag.setter
    def imag(self, values: ArrayLike) -> None:
        if self.dtype.kind != "c":
            raise TypeError(f"an array of {self.dtype} has no imaginary part to set")
        check_target(self, "imag").imag[...] = values

    def to_device(self, device: DeviceLike, /, stream: None = None) -> Array:
        """This array if it is on `device`, and otherwise a copy there."""
        check_stream(stream)
        device = resolve(device)
        return self if device is self._device else type(self)(lib.tlf_to_context(self, device), device)

    def fill(self, value: ArrayLike) -> None:
        """Writes `value` to every element."""
        lib.tlf_assign(check_target(self, "fill"), assigned(value, self))

    @property
    def flat(self) -> tl.flatiter:
        """The elements in row-major order, to go through, to index or to assign to."""
        return tl.flatiter(self)

    @flat.setter
    def flat(self, values: ArrayLike) -> None:
        self.flat[:] = values

    def flatten(self, order: Order = "C") -> Array:
        """As `tilefire.ravel`, but always a copy."""
        line = self.ravel(order)
        return line.copy() if lib.tlf_shares_storage(line, self) else line

    def reshape(self, *shape: Any, order: Any = "C", copy: bool | None = None) -> Array:
        """As `tilefire.reshape`. The lengths may also be given one by one."""
        return tl.reshape(self, shape[0] if len(shape) == 1 else shape, order, copy=copy)

    def transpose(self, *axes: Any) -> Array:
        """As `tilefire.transpose`. The axes may also be given one by one."""
        return tl.transpose(self, axes[0] if len(axes) == 1 else axes or None)

    def astype(
        self, dtype: DTypeLike, order: Order = "K", casting: Any = "unsafe", subok: bool = True, copy: bool = True
    ) -> Array:
        """As `tilefire.astype`, in any order of axes in memory, and only if the rule `casting` allows it."""
        if casting != "unsafe" and not np.can_cast(self.dtype, dtype, casting):
            raise TypeError(f"astype: casting={casting!r} does not allow a cast from {self.dtype} to {np.dtype(dtype)}")
        return self._converted(dtype_code(dtype), order, copy)

    def _converted(self, code: int, order: Order, copy: bool) -> Array:
        letter = "K" if order is None or order == "K" else settled_order(order, self)
        if not copy and DTYPES.get(code) == self.dtype and (letter == "K" or order == "A" or self.flags[letter]):
            return self
        if letter == "F" and self.ndim > 1:
            return self.T._converted(code, "C", True).T
        cast = type(self)(lib.tlf_cast(self, code), self._device)
        return cast if letter == "K" else type(self)(lib.tlf_contiguous(cast), self._device)

    def copy(self, order: Order = "C") -> Array:
        """A copy, which by default is row-major."""
        if order == "C":
            return type(self)(lib.tlf_copy(self), self._device)
        return self._converted(dtype_code(self.dtype), order, True)

    # These are the package's functions, with the array as their first argument.
    ravel = _shorthand(lambda: tl.ravel)
    squeeze = _shorthand(lambda: tl.squeeze)
    swapaxes = _shorthand(lambda: tl.swapaxes)
    diagonal = _shorthand(lambda: tl.diagonal)
    repeat = _shorthand(lambda: tl.repeat)
    take = _shorthand(lambda: tl.take)
    choose = _shorthand(lambda: tl.choose)
    put = _shorthand(lambda: tl.put)
    nonzero = _shorthand(lambda: tl.nonzero)
    round = _shorthand(lambda: tl.round)
    sum = _shorthand(lambda: tl.sum)
    prod = _shorthand(lambda: tl.prod)
    mean = _shorthand(lambda: tl.mean)
    var = _shorthand(lambda: tl.var)
    std = _shorthand(lambda: tl.std)
    min = _shorthand(lambda: tl.min)
    max = _shorthand(lambda: tl.max)
    any = _shorthand(lambda: tl.any)
    all = _shorthand(lambda: tl.all)
    argmin = _shorthand(lambda: tl.argmin)
    argmax = _shorthand(lambda: tl.argmax)
    cumsum = _shorthand(lambda: tl.cumsum)
    cumprod = _shorthand(lambda: tl.cumprod)
    argsort = _shorthand(lambda: tl.argsort)
    argpartition = _shorthand(lambda: tl.argpartition)
    searchsorted = _shorthand(lambda: tl.searchsorted)
    dot = _shorthand(lambda: tl.dot)
    trace = _shorthand(lambda: tl.trace)

    ctypes, data, getfield, setfield = Absent(), Absent(), Absent(), Absent()

    def conj(self) -> Array:
        """As `tilefire.conj`, but a real array is returned as it is."""
        return tl.conj(self) if self.dtype.kind == "c" else self

    conjugate = conj

    def clip(
        self, min: ArrayLike | None = None, max: ArrayLike | None = None, out: Array | None = None, **kwargs: Any
    ) -> Array:
        """As `tilefire.clip`."""
        return tl.clip(self, min, max, out, **kwargs)

    def compress(self, condition: ArrayLike, axis: SupportsIndex | None = None, out: Array | None = None) -> Array:
        """As `tilefire.compress`."""
        return tl.compress(condition, self, axis, out)

    def sort(
        self,
        axis: SupportsIndex = -1,
        kind: str | None = None,
        order: None = None,
        *,
        descending: bool = False,
        stable: bool | None = True,
    ) -> None:
        """Writes the result of `tilefire.sort` over this array."""
        lib.tlf_assign(self, tl.sort(self, as_axis(axis), kind, order, descending=descending, stable=stable))

    def partition(self, kth: Any, axis: SupportsIndex = -1, kind: Any = "introselect", order: None = None) -> None:
        """Writes the result of `tilefire.partition` over this array."""
        lib.tlf_assign(self, tl.partition(self, kth, as_axis(axis), kind, order))


ndarray = Array


def computed(pointer: Any, device: Device) -> Array:
    """As `Array._result`, where there is no array at hand."""
    rank = lib.tlf_rank.bare(pointer)
    return (Array if rank else tl.Scalar)(pointer, device, None, rank)


def as_array(value: object, *beside: object) -> Array:
    """`value` if it is an array, and otherwise a copy on the device of the first array `beside` it."""
    if isinstance(value, Array):
        return value
    device = device_of(*beside, first_within(value))
    return Array(upload(value, device), device)


def as_arrays(first: object, second: object) -> tuple[Array, Array]:
    """Both on one device. Unlike an elementwise operand, a Python number keeps the type that NumPy gives it."""
    return as_array(first, second), as_array(second, first)


def results(
    function: Function, x: Array, *arguments: object, options: abi.Sized, wanted: Sequence[bool] = (True, True)
) -> list[Array]:
    """Calls a C function that puts several results in slots, and gives those that are `wanted`."""
    slots = [abi.ARRAY() if is_wanted else None for is_wanted in wanted]
    function(x, *arguments, *slots, options)
    return [x._result(slot) for slot in slots if slot is not None]


def apply(function: Function, *values: object, out: Array | None = None) -> Array:
    """Calls an elementwise function of the C library."""
    first = values[0]
    if out is None and isinstance(first, Array):
        if len(values) == 1:
            return first._unary(function)
        if len(values) == 2 and (result := first._forward(function, values[1])) is not NotImplemented:
            return result
    handles = operands(values, function, out)
    return stored(computed(function(*handles), handles[0]._device), out, broadcast=True)
