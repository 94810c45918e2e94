"""Python's operators on arrays.

These are the hot path of a program that builds expressions: an operator is one C call and one new object.
"""

from __future__ import annotations

from ctypes import c_double, c_int64
from numbers import Number
from typing import TYPE_CHECKING, Any

import numpy as np

import tilefire as tl

from .._binding.arguments import INT64_MAX
from .._binding.library import Function, last_error, lib
from .handle import Handle
from .operands import OPERAND_TYPES, ArrayLike, operand, stored

if TYPE_CHECKING:
    from .array import Array

_with_real, _with_int, _update = lib.tlf_with_real.bare, lib.tlf_with_int.bare, lib.tlf_update.bare


def checked_power(result: Array, exponent: Any) -> Array:
    """Refuses integers to negative powers, which the library truncates. It waits if only the device knows."""
    if (
        result is not NotImplemented
        and not isinstance(exponent, (int, float))
        and result.dtype.kind == "i"
        and result.size
    ):
        exponent = exponent if isinstance(exponent, Handle) else np.asarray(exponent)
        if exponent.dtype.kind == "i" and exponent.min() < 0:
            raise ValueError(f"pow: {result.dtype} is an integer type, and a power is below 0")
    return result


class Operators(Handle):
    """The operators of Array."""

    __slots__ = ()

    def _result(self, pointer: Any) -> Array:
        """Takes over an array that was computed from this one. As in NumPy, one without axes is a scalar."""
        rank = lib.tlf_rank.bare(pointer)
        return (tl.Array if rank else tl.Scalar)(pointer, self._device, None, rank)

    def _unary(self, function: Function) -> Array:
        rank = self._rank if self._rank >= 0 else self.ndim
        return (tl.Array if rank else tl.Scalar)(function.bare(self._as_parameter_), self._device, None, rank)

    def _forward(self, function: Function, other: Any, reflected: bool = False) -> Array:
        """An elementwise function of this array and `other`, or if `reflected`, of `other` and this array."""
        rank = self._rank if self._rank >= 0 else self.ndim
        if type(other) is float:
            pointer = _with_real(function, self._as_parameter_, c_double(other), reflected)
        elif type(other) is int and -INT64_MAX <= other <= INT64_MAX:
            pointer = _with_int(function, self._as_parameter_, c_int64(other), reflected)
        else:
            if not isinstance(other, Handle):
                if not isinstance(other, OPERAND_TYPES):
                    return NotImplemented  # type: ignore[no-any-return]
                other = operand(other, self, function)
            if other._rank != rank:
                rank = max(rank, other.ndim)
            own, others = self._as_parameter_, other._as_parameter_
            pointer = function.bare(others, own) if reflected else function.bare(own, others)
        return (tl.Array if rank else tl.Scalar)(pointer, self._device, None, rank)

    def _update(self, function: Function, other: object) -> Any:
        if self._is_scalar:
            return self._forward(function, other)
        if not isinstance(other, Handle):
            if not isinstance(other, OPERAND_TYPES):
                return NotImplemented
            other = operand(other, self, function)
        if _update(function, self._as_parameter_, other._as_parameter_):
            raise last_error()
        return self

    def _in_place(self, result: Array) -> Any:
        return result if result is NotImplemented or self._is_scalar else stored(result, self)

    def _product(self, other: object, reflected: bool = False) -> Array:
        if not isinstance(other, OPERAND_TYPES):
            return NotImplemented  # type: ignore[no-any-return]
        factor = operand(other, self)
        own, others = self._as_parameter_, factor._as_parameter_
        return self._result(lib.tlf_matmul.bare(others, own) if reflected else lib.tlf_matmul.bare(own, others))

    def _equality(self, function: Function, name: str, other: object) -> Any:
        """An object that is no number, and has no answer of its own, differs from every element."""
        result = self._forward(function, other)
        if result is NotImplemented:
            result = getattr(type(other), name)(other, self)
        if result is not NotImplemented:
            return result
        if isinstance(other, Number):
            raise TypeError(f"an array cannot be compared with a {type(other).__name__}; convert that to a float")
        return NotImplemented if self._is_scalar else tl.full_like(self, name == "__ne__", bool)[()]

    def __neg__(self) -> Array:
        return self._unary(lib.tlf_neg)

    def __pos__(self) -> Array:
        return self._unary(lib.tlf_positive)

    def __abs__(self) -> Array:
        return self._unary(lib.tlf_abs)

    def __invert__(self) -> Array:
        return self._unary(lib.tlf_bitwise_invert)

    def __eq__(self, other: object) -> Any:
        return self._equality(lib.tlf_equal, "__eq__", other)

    def __ne__(self, other: object) -> Any:
        return self._equality(lib.tlf_not_equal, "__ne__", other)

    def __lt__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_less, other)

    def __le__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_less_equal, other)

    def __gt__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_greater, other)

    def __ge__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_greater_equal, other)

    def __add__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_add, other)

    def __radd__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_add, other, True)

    def __iadd__(self, other: ArrayLike) -> Any:
        return self._update(lib.tlf_add, other)

    def __sub__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_sub, other)

    def __rsub__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_sub, other, True)

    def __isub__(self, other: ArrayLike) -> Any:
        return self._update(lib.tlf_sub, other)

    def __mul__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_mul, other)

    def __rmul__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_mul, other, True)

    def __imul__(self, other: ArrayLike) -> Any:
        return self._update(lib.tlf_mul, other)

    def __truediv__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_div, other)

    def __rtruediv__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_div, other, True)

    def __itruediv__(self, other: ArrayLike) -> Any:
        return self._update(lib.tlf_div, other)

    def __floordiv__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_floor_div, other)

    def __rfloordiv__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_floor_div, other, True)

    def __ifloordiv__(self, other: ArrayLike) -> Any:
        return self._update(lib.tlf_floor_div, other)

    def __mod__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_remainder, other)

    def __rmod__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_remainder, other, True)

    def __imod__(self, other: ArrayLike) -> Any:
        return self._update(lib.tlf_remainder, other)

    def __pow__(self, other: ArrayLike) -> Array:
        if type(other) is int and other == 2 and not self._is_scalar:  # as in NumPy, where bools then give int8
            return self._unary(lib.tlf_square)
        return checked_power(self._forward(lib.tlf_pow, other), other)

    def __rpow__(self, other: ArrayLike) -> Array:
        return checked_power(self._forward(lib.tlf_pow, other, True), self)

    def __ipow__(self, other: ArrayLike) -> Any:
        return self._in_place(self.__pow__(other))

    def __matmul__(self, other: ArrayLike) -> Array:
        return self._product(other)

    def __rmatmul__(self, other: ArrayLike) -> Array:
        return self._product(other, True)

    def __imatmul__(self, other: ArrayLike) -> Any:
        return self._in_place(self._product(other))

    def __and__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_bitwise_and, other)

    def __rand__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_bitwise_and, other, True)

    def __iand__(self, other: ArrayLike) -> Any:
        return self._update(lib.tlf_bitwise_and, other)

    def __or__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_bitwise_or, other)

    def __ror__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_bitwise_or, other, True)

    def __ior__(self, other: ArrayLike) -> Any:
        return self._update(lib.tlf_bitwise_or, other)

    def __xor__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_bitwise_xor, other)

    def __rxor__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_bitwise_xor, other, True)

    def __ixor__(self, other: ArrayLike) -> Any:
        return self._update(lib.tlf_bitwise_xor, other)

    def __lshift__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_left_shift, other)

    def __rlshift__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_left_shift, other, True)

    def __ilshift__(self, other: ArrayLike) -> Any:
        return self._update(lib.tlf_left_shift, other)

    def __rshift__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_right_shift, other)

    def __rrshift__(self, other: ArrayLike) -> Array:
        return self._forward(lib.tlf_right_shift, other, True)

    def __irshift__(self, other: ArrayLike) -> Any:
        return self._update(lib.tlf_right_shift, other)

    def __divmod__(self, other: ArrayLike) -> tuple[Array, Array]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[Array, Array]:
        return other // self, other % self
