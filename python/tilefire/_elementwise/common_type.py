"""The operands of a composed function, brought to one type before its first step."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.dtypes import dtype_code
from .._engine.operands import WEAK, ArrayLike, available, device_of, operands, promoted


def with_common_type(*values: Any) -> tuple[list[Any], np.dtype[Any]]:
    """The values as arrays, except for Python's numbers, which are weak; and the type that they promote to."""
    given = [each if type(each) in WEAK else as_array(each, *values) for each in values]
    return given, np.result_type(*(each.dtype if isinstance(each, Array) else each for each in given))


def arrays_of(dtype: DTypeLike, *given: Any) -> list[Array]:
    """Those values in `dtype`, or the nearest that their device has. A number still needs no transfer."""
    device = device_of(*given)
    wanted = available(np.dtype(dtype), device)
    handles = operands([wanted.type(each) if type(each) in WEAK else each for each in given])
    return [
        each.astype(wanted, copy=False)
        if isinstance(each, Array)
        else Array(lib.tlf_cast(each, dtype_code(wanted)), device)
        for each in handles
    ]


def real_floats(name: str, *values: Any) -> list[Array]:
    """In the narrowest float that holds each of them, for a function of that name which takes no complex numbers."""
    given, common = with_common_type(*values)
    if common.kind == "c":
        raise TypeError(f"{name}: {common} is not a real type")
    floats = [np.result_type(each.dtype, np.float16) if isinstance(each, Array) else each for each in given]
    has_weak = any(type(each) in WEAK for each in given)
    return arrays_of(np.result_type(common, np.float16) if has_weak else np.result_type(*floats), *given)


def as_floats(x: ArrayLike) -> Array:
    """`x`, or if it holds integers or bools, those as the device's default float."""
    x = as_array(x)
    return x if x.dtype.kind in "fc" else x.astype(promoted(x, float))
