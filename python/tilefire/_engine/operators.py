"""Python's operators on arrays.

These are the hot path of a program that builds expressions: between two arrays, an operator is one type test, one
C call and one new object.
"""

from typing import Any, Self

from .._binding.library import Function, lib
from .handle import Handle
from .operands import OPERAND_TYPES, ArrayLike, operand, stored


class Operators(Handle):
    """The operators of Array."""

    __slots__ = ()

    def _forward(self, function: Function, other: object) -> Self:
        if not isinstance(other, Handle):
            if not isinstance(other, OPERAND_TYPES):
                return NotImplemented  # type: ignore[no-any-return]
            other = operand(other, self, function)
        return type(self)(function(self._as_parameter_, other._as_parameter_), self._device)

    def _reflected(self, function: Function, other: object) -> Self:
        if not isinstance(other, OPERAND_TYPES):
            return NotImplemented  # type: ignore[no-any-return]
        return type(self)(function(operand(other, self, function), self), self._device)

    def _in_place(self, function: Function, other: object) -> Self:
        result = self._forward(function, other)
        return result if result is NotImplemented else stored(result, self)

    def __neg__(self) -> Self:
        return type(self)(lib.tlf_neg(self), self._device)

    def __pos__(self) -> Self:
        return type(self)(lib.tlf_positive(self), self._device)

    def __abs__(self) -> Self:
        return type(self)(lib.tlf_abs(self), self._device)

    def __invert__(self) -> Self:
        return type(self)(lib.tlf_bitwise_invert(self), self._device)

    def __eq__(self, other: object) -> Self:  # type: ignore[override]
        return self._forward(lib.tlf_equal, other)

    def __ne__(self, other: object) -> Self:  # type: ignore[override]
        return self._forward(lib.tlf_not_equal, other)

    def __lt__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_less, other)

    def __le__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_less_equal, other)

    def __gt__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_greater, other)

    def __ge__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_greater_equal, other)

    def __add__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_add, other)

    def __radd__(self, other: ArrayLike) -> Self:
        return self._reflected(lib.tlf_add, other)

    def __iadd__(self, other: ArrayLike) -> Self:
        return self._in_place(lib.tlf_add, other)

    def __sub__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_sub, other)

    def __rsub__(self, other: ArrayLike) -> Self:
        return self._reflected(lib.tlf_sub, other)

    def __isub__(self, other: ArrayLike) -> Self:
        return self._in_place(lib.tlf_sub, other)

    def __mul__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_mul, other)

    def __rmul__(self, other: ArrayLike) -> Self:
        return self._reflected(lib.tlf_mul, other)

    def __imul__(self, other: ArrayLike) -> Self:
        return self._in_place(lib.tlf_mul, other)

    def __truediv__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_div, other)

    def __rtruediv__(self, other: ArrayLike) -> Self:
        return self._reflected(lib.tlf_div, other)

    def __itruediv__(self, other: ArrayLike) -> Self:
        return self._in_place(lib.tlf_div, other)

    def __floordiv__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_floor_div, other)

    def __rfloordiv__(self, other: ArrayLike) -> Self:
        return self._reflected(lib.tlf_floor_div, other)

    def __ifloordiv__(self, other: ArrayLike) -> Self:
        return self._in_place(lib.tlf_floor_div, other)

    def __mod__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_remainder, other)

    def __rmod__(self, other: ArrayLike) -> Self:
        return self._reflected(lib.tlf_remainder, other)

    def __imod__(self, other: ArrayLike) -> Self:
        return self._in_place(lib.tlf_remainder, other)

    def __pow__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_pow, other)

    def __rpow__(self, other: ArrayLike) -> Self:
        return self._reflected(lib.tlf_pow, other)

    def __ipow__(self, other: ArrayLike) -> Self:
        return self._in_place(lib.tlf_pow, other)

    def __matmul__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_matmul, other)

    def __rmatmul__(self, other: ArrayLike) -> Self:
        return self._reflected(lib.tlf_matmul, other)

    def __imatmul__(self, other: ArrayLike) -> Self:
        return self._in_place(lib.tlf_matmul, other)

    def __and__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_bitwise_and, other)

    def __rand__(self, other: ArrayLike) -> Self:
        return self._reflected(lib.tlf_bitwise_and, other)

    def __iand__(self, other: ArrayLike) -> Self:
        return self._in_place(lib.tlf_bitwise_and, other)

    def __or__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_bitwise_or, other)

    def __ror__(self, other: ArrayLike) -> Self:
        return self._reflected(lib.tlf_bitwise_or, other)

    def __ior__(self, other: ArrayLike) -> Self:
        return self._in_place(lib.tlf_bitwise_or, other)

    def __xor__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_bitwise_xor, other)

    def __rxor__(self, other: ArrayLike) -> Self:
        return self._reflected(lib.tlf_bitwise_xor, other)

    def __ixor__(self, other: ArrayLike) -> Self:
        return self._in_place(lib.tlf_bitwise_xor, other)

    def __lshift__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_left_shift, other)

    def __rlshift__(self, other: ArrayLike) -> Self:
        return self._reflected(lib.tlf_left_shift, other)

    def __ilshift__(self, other: ArrayLike) -> Self:
        return self._in_place(lib.tlf_left_shift, other)

    def __rshift__(self, other: ArrayLike) -> Self:
        return self._forward(lib.tlf_right_shift, other)

    def __rrshift__(self, other: ArrayLike) -> Self:
        return self._reflected(lib.tlf_right_shift, other)

    def __irshift__(self, other: ArrayLike) -> Self:
        return self._in_place(lib.tlf_right_shift, other)

    def __divmod__(self, other: ArrayLike) -> tuple[Self, Self]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[Self, Self]:
        return other // self, other % self
