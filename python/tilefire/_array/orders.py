"""NumPy's letters for an order of elements: "C" is row-major, "F" column-major, and "A" and "K" follow an array."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from .._engine.array import Array
from .._engine.operands import memory_order


def order_letter(order: str | None, allowed: str, usual: str = "C") -> str:
    if order is None:
        return usual
    if not isinstance(order, str):
        raise TypeError(f"order is a {type(order).__name__}, and must be a letter")
    if len(order) != 1 or order.upper() not in allowed:
        raise ValueError(f"order {order!r} is not one of {', '.join(map(repr, allowed))}")
    return order.upper()


def _is_dense(shape: Sequence[int], strides: Sequence[int], step: int) -> bool:
    """With the first axis the fastest."""
    for length, stride in zip(shape, strides, strict=True):
        if length > 1 and stride != step:
            return False
        step *= length
    return True


def axes_in(letter: str, x: Array | NDArray[Any]) -> list[int]:
    """The axes of `x` from the slowest to the fastest, in the order of that letter."""
    if letter == "K":
        return memory_order(x)
    if letter == "A" and _is_dense(x.shape, x.strides, x.itemsize):
        letter = "C" if _is_dense(x.shape[::-1], x.strides[::-1], x.itemsize) else "F"
    return sorted(range(x.ndim), reverse=letter == "F")


def is_column_major(order: str | None, x: Array) -> bool:
    """For a function that takes "C", "F" and "A"."""
    letter = order_letter(order, "CFA")
    return letter == "F" or axes_in(letter, x) != list(range(x.ndim))
