"""The functions by which a CuPy program passes between the device and NumPy."""

from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tilefire as tl

from .._engine.array import Array
from .._engine.memory import Order, check_counterpart, check_stream
from .._sparse.base import sparray

__all__ = ["asnumpy", "get_array_module"]


def asnumpy(
    a: object, stream: None = None, order: Order = "C", out: NDArray[Any] | None = None, *, blocking: bool = True
) -> NDArray[Any]:
    """`a` as a NumPy array. An array on a device is copied by `Array.get`, and anything else goes to `numpy.asarray`.

    So a NumPy array that has the right `order` is returned as it is, unless there is an `out` to copy it to.
    """
    if isinstance(a, Array):
        return a.get(stream, order, out, blocking)
    check_stream(stream)
    host = np.asarray(a, order=order)
    if out is None:
        return host
    check_counterpart(out, host, "asnumpy: out")
    out[...] = host
    return out


def get_array_module(*args: object) -> ModuleType:
    """`tilefire` if any argument is one of its arrays, dense or sparse, and otherwise `numpy`."""
    return tl if any(isinstance(each, (Array, sparray)) for each in args) else np
