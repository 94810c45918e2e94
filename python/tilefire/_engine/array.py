"""The array class, and the steps that every function over it shares."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import Any, Literal, SupportsIndex

from numpy.typing import DTypeLike

# The methods are shorthand for the package's functions, which in turn need this class. They look them up when called.
import tilefire as tl

from .._binding import abi
from .._binding.arguments import Ints, as_axis
from .._binding.library import Function, last_error, lib
from .._runtime.device import Device, resolve
from .operands import ArrayLike, assigned, check_target, device_of, operands, stored, upload
from .protocols import Protocols
from .subscripts import subscripts
from .swaps import is_subscript_statement, refuse_swap_of_views

__all__ = ["Array", "ArrayLike"]

_get, _get_value, _set = lib.tlf_get.bare, lib.tlf_get_value.bare, lib.tlf_set.bare


class Array(Protocols):
    """An N-dimensional array on a device, which behaves as NumPy's does.

    Make one with `asarray` or a function such as `zeros`, and read it with `numpy.asarray`, `tolist` or `item`.
    """

    __slots__ = ()

    def _array(self, pointer: Any) -> Array:
        """As `_result`, where NumPy gives an array even if it has no axes."""
        return Array(pointer, self._device)

    def _view(self, pointer: Any) -> Array:
        """Takes over an array that may share this one's storage, and so must keep the owner of that alive."""
        return Array(pointer, self._device, self._owner)

    def __getitem__(self, key: object) -> Array:
        count, packed, dropped, arrays = subscripts(key, self._device)
        if arrays:
            return self._result(lib.tlf_get(self, count, packed))
        rank = (self._rank if self._rank >= 0 else self.ndim) - dropped
        if rank == 0 and dropped == count:  # NumPy gives a scalar, and later writes to either must not reach the other
            return tl.Scalar(_get_value(self._as_parameter_, count, packed), self._device, None, 0)
        return Array(_get(self._as_parameter_, count, packed), self._device, self._owner, rank)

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

    def to_device(self, device: Device, /, stream: None = None) -> Array:
        """This array if it is on `device`, and otherwise a copy there."""
        if stream is not None:
            raise ValueError("a device has one queue, so stream must be None")
        device = resolve(device)
        return self if device is self._device else type(self)(lib.tlf_to_context(self, device), device)

    def fill(self, value: ArrayLike) -> None:
        """Writes `value` to every element."""
        lib.tlf_assign(check_target(self, "fill"), assigned(value, self))

    def flatten(self) -> Array:
        """A copy with one axis, in row-major order."""
        return self.copy().ravel()

    def reshape(self, *shape: Any, copy: bool | None = None) -> Array:
        """As `tilefire.reshape`. The lengths may also be given one by one."""
        return tl.reshape(self, shape[0] if len(shape) == 1 else shape, copy=copy)

    def transpose(self, *axes: Any) -> Array:
        """As `tilefire.transpose`. The axes may also be given one by one."""
        return tl.transpose(self, axes[0] if len(axes) == 1 else axes or None)

    def astype(self, dtype: DTypeLike, *, copy: bool = True) -> Array:
        """As `tilefire.astype`."""
        return tl.astype(self, dtype, copy=copy)

    def copy(self) -> Array:
        """A row-major copy."""
        return type(self)(lib.tlf_copy(self), self._device)

    def ravel(self) -> Array:
        """As `tilefire.ravel`."""
        return tl.ravel(self)

    def squeeze(self, axis: Ints | None = None) -> Array:
        """As `tilefire.squeeze`."""
        return tl.squeeze(self, axis)

    def swapaxes(self, axis1: SupportsIndex, axis2: SupportsIndex) -> Array:
        """As `tilefire.swapaxes`."""
        return tl.swapaxes(self, axis1, axis2)

    def diagonal(self, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Array:
        """As `tilefire.diagonal`."""
        return tl.diagonal(self, offset, axis1, axis2)

    def repeat(self, repeats: ArrayLike, axis: SupportsIndex | None = None) -> Array:
        """As `tilefire.repeat`."""
        return tl.repeat(self, repeats, axis)

    def take(self, indices: ArrayLike, axis: SupportsIndex | None = None) -> Array:
        """As `tilefire.take`."""
        return tl.take(self, indices, axis)

    def nonzero(self) -> tuple[Array, ...]:
        """As `tilefire.nonzero`."""
        return tl.nonzero(self)

    def conj(self) -> Array:
        """As `tilefire.conj`, but a real array is returned as it is."""
        return tl.conj(self) if self.dtype.kind == "c" else self

    def round(self, decimals: SupportsIndex = 0) -> Array:
        """As `tilefire.round`."""
        return tl.round(self, decimals)

    def clip(self, min: ArrayLike | None = None, max: ArrayLike | None = None) -> Array:
        """As `tilefire.clip`."""
        return tl.clip(self, min, max)

    def sum(self, axis: Ints | None = None, *, dtype: DTypeLike | None = None, keepdims: bool = False) -> Array:
        """As `tilefire.sum`."""
        return tl.sum(self, axis, dtype=dtype, keepdims=keepdims)

    def prod(self, axis: Ints | None = None, *, dtype: DTypeLike | None = None, keepdims: bool = False) -> Array:
        """As `tilefire.prod`."""
        return tl.prod(self, axis, dtype=dtype, keepdims=keepdims)

    def mean(self, axis: Ints | None = None, *, dtype: DTypeLike | None = None, keepdims: bool = False) -> Array:
        """As `tilefire.mean`."""
        return tl.mean(self, axis, dtype=dtype, keepdims=keepdims)

    def var(
        self,
        axis: Ints | None = None,
        *,
        dtype: DTypeLike | None = None,
        ddof: float = 0,
        keepdims: bool = False,
        weights: ArrayLike | None = None,
    ) -> Array:
        """As `tilefire.var`."""
        return tl.var(self, axis, dtype=dtype, ddof=ddof, keepdims=keepdims, weights=weights)

    def std(
        self,
        axis: Ints | None = None,
        *,
        dtype: DTypeLike | None = None,
        ddof: float = 0,
        keepdims: bool = False,
        weights: ArrayLike | None = None,
    ) -> Array:
        """As `tilefire.std`."""
        return tl.std(self, axis, dtype=dtype, ddof=ddof, keepdims=keepdims, weights=weights)

    def min(self, axis: Ints | None = None, *, keepdims: bool = False) -> Array:
        """As `tilefire.min`."""
        return tl.min(self, axis, keepdims=keepdims)

    def max(self, axis: Ints | None = None, *, keepdims: bool = False) -> Array:
        """As `tilefire.max`."""
        return tl.max(self, axis, keepdims=keepdims)

    def any(self, axis: Ints | None = None, *, keepdims: bool = False) -> Array:
        """As `tilefire.any`."""
        return tl.any(self, axis, keepdims=keepdims)

    def all(self, axis: Ints | None = None, *, keepdims: bool = False) -> Array:
        """As `tilefire.all`."""
        return tl.all(self, axis, keepdims=keepdims)

    def argmin(self, axis: SupportsIndex | None = None, *, keepdims: bool = False) -> Array:
        """As `tilefire.argmin`."""
        return tl.argmin(self, axis, keepdims=keepdims)

    def argmax(self, axis: SupportsIndex | None = None, *, keepdims: bool = False) -> Array:
        """As `tilefire.argmax`."""
        return tl.argmax(self, axis, keepdims=keepdims)

    def cumsum(self, axis: SupportsIndex | None = None, *, dtype: DTypeLike | None = None) -> Array:
        """As `tilefire.cumsum`."""
        return tl.cumsum(self, axis, dtype=dtype)

    def cumprod(self, axis: SupportsIndex | None = None, *, dtype: DTypeLike | None = None) -> Array:
        """As `tilefire.cumprod`."""
        return tl.cumprod(self, axis, dtype=dtype)

    def sort(
        self, axis: SupportsIndex = -1, kind: str | None = None, *, descending: bool = False, stable: bool | None = True
    ) -> None:
        """Writes the result of `tilefire.sort` over this array."""
        lib.tlf_assign(self, tl.sort(self, as_axis(axis), kind, descending=descending, stable=stable))

    def argsort(
        self,
        axis: SupportsIndex | None = -1,
        kind: str | None = None,
        *,
        descending: bool = False,
        stable: bool | None = True,
    ) -> Array:
        """As `tilefire.argsort`."""
        return tl.argsort(self, axis, kind, descending=descending, stable=stable)

    def searchsorted(
        self, values: ArrayLike, /, side: Literal["left", "right"] = "left", sorter: ArrayLike | None = None
    ) -> Array:
        """As `tilefire.searchsorted`."""
        return tl.searchsorted(self, values, side, sorter)

    def dot(self, other: ArrayLike, /) -> Array:
        """As `tilefire.dot`."""
        return tl.dot(self, other)


def computed(pointer: Any, device: Device) -> Array:
    """As `Array._result`, where there is no array at hand."""
    rank = lib.tlf_rank.bare(pointer)
    return (Array if rank else tl.Scalar)(pointer, device, None, rank)


def as_array(value: object, *beside: object) -> Array:
    """`value` if it is an array, and otherwise a copy on the device of the first array `beside` it."""
    if isinstance(value, Array):
        return value
    device = device_of(*beside)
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
