"""The element types. scalar_types.py has their public names."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .absent import TYPE_REASONS

__all__ = [
    "bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64",
    "float16", "float32", "float64", "complex64", "complex128",
]  # fmt: skip

bool = np.bool
int8 = np.int8
int16 = np.int16
int32 = np.int32
int64 = np.int64
uint8 = np.uint8
uint16 = np.uint16
uint32 = np.uint32
uint64 = np.uint64
float16 = np.float16
float32 = np.float32
float64 = np.float64
complex64 = np.complex64
complex128 = np.complex128

# By tlf_dtype, which counts from 1 in the order above.
DTYPES: dict[int, np.dtype[Any]] = dict(enumerate(map(np.dtype, __all__), start=1))
_CODES = {dtype: code for code, dtype in DTYPES.items()}
_AUTO = 0


def dtype_code(dtype: DTypeLike | None) -> int:
    """The tlf_dtype, whatever the byte order. None is the operation's usual type."""
    if dtype is None:
        return _AUTO
    given = np.dtype(dtype)
    code = _CODES.get(given if given.isnative else given.newbyteorder())
    if code is None:
        reason = TYPE_REASONS.get(given.kind, f"it has {', '.join(__all__)}")
        raise TypeError(f"{given} is not a type that Tilefire has: {reason}")
    return code
