"""The types by name: `float32`, `double`, `floating` and the rest.

Each stands for NumPy's class of that name and is equal to it. It differs in knowing the device: `uint8(x)` casts an
array where it is, and `isinstance(x.sum(), floating)` is true. The package itself uses NumPy's classes.
"""

import inspect
from typing import TYPE_CHECKING, Any

import numpy as np

import tilefire as tl

from .handle import Handle

__all__ = [
    "bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "float16", "float32", "float64",
    "complex64", "complex128",
    "bool_", "byte", "short", "intc", "int_", "intp", "long", "longlong", "ubyte", "ushort", "uintc", "uint", "uintp",
    "ulong", "ulonglong", "half", "single", "double", "csingle", "cdouble",
    "generic", "number", "integer", "signedinteger", "unsignedinteger", "inexact", "floating", "complexfloating",
]  # fmt: skip


class ScalarClass(type):
    """The class of such a type, whose one base is NumPy's."""

    def __call__(cls, *values: Any) -> Any:
        if len(values) == 1 and isinstance(values[0], (Handle, np.ndarray, list, tuple, range)):
            return tl.asarray(values[0], cls)[()]
        return cls.__bases__[0](*values)

    @property
    def __signature__(cls) -> inspect.Signature:
        return inspect.signature(cls.__bases__[0])

    def __instancecheck__(cls, value: object) -> Any:
        is_on_device = isinstance(value, Handle) and value._is_scalar
        return issubclass(value.dtype.type if is_on_device else type(value), cls)  # type: ignore[attr-defined]

    def __subclasscheck__(cls, other: type) -> Any:
        return issubclass(other, cls.__bases__[0])

    def __eq__(cls, other: object) -> Any:
        return cls is other or cls.__bases__[0] == other

    def __hash__(cls) -> int:
        return hash(cls.__bases__[0])


def numpys_own(given: Any) -> Any:
    """The class that a type of ours stands for, where NumPy would take no other. Anything else stays as it is."""
    return given.__bases__[0] if isinstance(given, ScalarClass) else given


def _standing_for(base: type) -> type:
    description = f"Stands for `numpy.{base.__name__}`, and knows the arrays and scalars on a device."
    return ScalarClass(base.__name__, (base,), {"__module__": "tilefire", "__doc__": description, "__slots__": ()})


if TYPE_CHECKING:
    from numpy import (  # isort: skip
        bool, bool_, byte, cdouble, complex64, complex128, complexfloating, csingle, double, float16, float32, float64,
        floating, generic, half, inexact, int8, int16, int32, int64, int_, intc, integer, intp, long, longlong, number,
        short, signedinteger, single, ubyte, uint, uint8, uint16, uint32, uint64, uintc, uintp, ulong, ulonglong,
        unsignedinteger, ushort,
    )  # fmt: skip
else:
    _BY_BASE = {base: _standing_for(base) for base in {getattr(np, name) for name in __all__}}
    globals().update({name: _BY_BASE[getattr(np, name)] for name in __all__})
