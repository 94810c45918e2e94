"""Single numbers on a device."""

from collections.abc import Callable
from numbers import Number
from typing import Any, Self, SupportsIndex

from .._binding.library import lib
from .array import Array
from .operands import ArrayLike

__all__ = ["Scalar"]


@Number.register
class Scalar(Array):
    """What NumPy gives as a scalar, such as `x.sum()` or `x[0, 0]`. It stays on the device until its value is needed.

    It is an array of rank 0 that never changes. So `+=` makes a new one, it can be a key of a dict, and it prints as
    NumPy's scalar does. `asarray` of it is an array that can be written to.
    """

    __slots__ = ("_fetched",)
    _is_scalar = True

    def _view(self, pointer: Any) -> Array:
        view = Array(pointer, self._device)
        return self._result(lib.tlf_cast(view, lib.tlf_dtype_of(view)))

    def _value(self) -> Any:
        """NumPy's scalar. It is kept, since the hash of a NaN goes by identity."""
        if not hasattr(self, "_fetched"):
            self._fetched: Any = self._element()
        return self._fetched

    def item(self, *args: Any) -> Any:
        """The value, as a Python number."""
        return self._value().item(*args)

    def is_integer(self) -> bool:
        """Whether the value is a whole number."""
        return bool(self._value().is_integer())

    def __getitem__(self, key: object) -> Array:
        return self._array(lib.tlf_cast(self, lib.tlf_dtype_of(self)))[key]

    def __setitem__(self, key: object, value: ArrayLike) -> None:
        raise TypeError("a scalar cannot be written to; asarray of it can")

    def __hash__(self) -> int:
        return hash(self._value())

    def __str__(self) -> str:
        return str(self._value())

    def __repr__(self) -> str:
        return repr(self._value())

    def __format__(self, specification: str) -> str:
        return format(self._value(), specification)

    def __round__(self, ndigits: SupportsIndex | None = None) -> Any:
        return round(self._value()) if ndigits is None else self.round(ndigits)

    def __trunc__(self) -> int:
        return int(self)

    def __copy__(self) -> Self:
        return self

    def _times(self, other: Any, multiply: Callable[[Any], Array]) -> Any:
        """As with Python's own numbers, `[0] * n` is a longer list."""
        return other * self.__index__() if isinstance(other, (list, tuple)) else multiply(other)

    def __mul__(self, other: ArrayLike) -> Any:
        return self._times(other, super().__mul__)

    def __rmul__(self, other: ArrayLike) -> Any:
        return self._times(other, super().__rmul__)
