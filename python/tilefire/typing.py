"""Names for annotations, as in `numpy.typing`."""

from typing import TypeAlias

from numpy.typing import DTypeLike

from ._engine.array import Array
from ._engine.operands import ArrayLike

__all__ = ["ArrayLike", "DTypeLike", "NDArray"]

NDArray: TypeAlias = Array
