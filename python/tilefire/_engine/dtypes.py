"""The element types. They are NumPy's own dtypes, so the two libraries' types mix freely."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

__all__ = [
    "bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64",
    "float16", "float32", "float64", "complex64", "complex128",
]  # fmt: skip

bool = np.dtype(np.bool)
int8 = np.dtype(np.int8)
int16 = np.dtype(np.int16)
int32 = np.dtype(np.int32)
int64 = np.dtype(np.int64)
uint8 = np.dtype(np.uint8)
uint16 = np.dtype(np.uint16)
uint32 = np.dtype(np.uint32)
uint64 = np.dtype(np.uint64)
float16 = np.dtype(np.float16)
float32 = np.dtype(np.float32)
float64 = np.dtype(np.float64)
complex64 = np.dtype(np.complex64)
complex128 = np.dtype(np.complex128)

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
        raise TypeError(f"{given} is not a type that Tilefire has; it has {', '.join(__all__)}")
    return code
