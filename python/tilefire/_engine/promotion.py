"""Questions about types: their limits, their kinds, and what they combine into. The answers are NumPy's."""

import dataclasses
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from .dtypes import DTYPES, dtype_code
from .handle import Handle
from .operands import available, holds_arrays
from .scalar_types import numpys_own

__all__ = [
    "can_cast", "common_type", "finfo", "iinfo", "iscomplexobj", "isdtype", "isrealobj", "isscalar", "min_scalar_type",
    "result_type",
]  # fmt: skip

Kind: TypeAlias = str | np.dtype[Any] | type[np.generic]


@dataclasses.dataclass(frozen=True)
class FloatInfo:
    bits: int
    eps: float
    max: float
    min: float
    smallest_normal: float
    dtype: np.dtype[Any]

    @property
    def tiny(self) -> float:
        """NumPy's name for `smallest_normal`."""
        return self.smallest_normal

    def __getattr__(self, name: str) -> Any:
        """The rest, such as `resolution`, are NumPy's."""
        if name.startswith("_") or name == "dtype":
            raise AttributeError(name)
        return getattr(np.finfo(self.dtype), name)


@dataclasses.dataclass(frozen=True)
class IntegerInfo:
    bits: int
    max: int
    min: int
    dtype: np.dtype[Any]


def _dtype_of(value: Any) -> np.dtype[Any]:
    is_array = isinstance(value, (Handle, np.ndarray, np.generic))
    return DTYPES[dtype_code(np.dtype(value.dtype if is_array else value))]


def finfo(type: DTypeLike | Handle, /) -> FloatInfo:
    """The limits of a float type, or of the parts of a complex one, as Python's numbers."""
    limits = np.finfo(_dtype_of(type))
    return FloatInfo(
        limits.bits, float(limits.eps), float(limits.max), float(limits.min), float(limits.tiny), limits.dtype
    )


def iinfo(type: DTypeLike | Handle, /) -> IntegerInfo:
    """The limits of an integer type."""
    limits = np.iinfo(_dtype_of(type))
    return IntegerInfo(limits.bits, limits.max, limits.min, limits.dtype)


def isdtype(dtype: np.dtype[Any] | type[np.generic], kind: Kind | tuple[Kind, ...]) -> bool:
    """Whether `dtype` is `kind`, or any of a tuple of them.

    A kind is a type, "bool", "signed integer", "unsigned integer", "integral", "real floating", "complex floating"
    or "numeric".
    """
    kinds = kind if isinstance(kind, tuple) else (kind,)
    return np.isdtype(numpys_own(dtype), tuple(map(numpys_own, kinds)))


def can_cast(from_: DTypeLike | Handle, to: DTypeLike, casting: Any = "safe") -> bool:
    """Whether the rule allows the cast. By default, whether `from_` and `to` promote to `to`."""
    return np.can_cast(_dtype_of(from_), _dtype_of(to), casting)


def common_type(*arrays: Any) -> Any:
    """The float or complex type that holds them all, where integers count as float64."""
    return np.common_type(*(np.empty(0, each.dtype) for each in arrays))


def min_scalar_type(a: Any, /) -> np.dtype[Any]:
    """The smallest type of its kind that holds a number. An array with axes gives its own type."""
    if isinstance(a, Handle):
        return a.dtype if a.ndim else np.min_scalar_type(a._element())
    return np.min_scalar_type(a)


def isscalar(element: object) -> bool:
    """Whether it is a number or a string of Python's or NumPy's, or a `Scalar`."""
    return element._is_scalar if isinstance(element, Handle) else np.isscalar(element)


def iscomplexobj(x: Any) -> bool:
    """Whether its type is complex, whatever its values."""
    if isinstance(x, (list, tuple)) and holds_arrays(x):
        return any(map(iscomplexobj, x))
    return x.dtype.kind == "c" if isinstance(x, Handle) else np.iscomplexobj(x)


def isrealobj(x: Any) -> bool:
    """Whether its type is not complex."""
    return not iscomplexobj(x)


def result_type(*arrays_and_dtypes: DTypeLike | Handle | complex) -> np.dtype[Any]:
    """The type of a sum of these, in which Python's numbers are weak. An array's device may lack the widest types."""
    given = [each if type(each) in (bool, int, float, complex) else _dtype_of(each) for each in arrays_and_dtypes]
    common = np.result_type(*given)
    return next((available(common, each.device) for each in arrays_and_dtypes if isinstance(each, Handle)), common)
