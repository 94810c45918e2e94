"""What users give to the sparse functions: shapes, indices, and matrices of any origin."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

import tilefire as tl

from .._binding.arguments import Ints, as_tuple, bounded
from .._engine.array import Array
from .._engine.operands import available, device_of, first_within
from .._runtime.device import Device

if TYPE_CHECKING:
    from .base import sparray

Format: TypeAlias = Literal["csr", "csc", "coo"]
Shape: TypeAlias = tuple[int, ...]

_LONGEST = 2**31 - 1  # indices are int32


def issparse(x: object) -> bool:
    """Whether `x` is one of Tilefire's sparse arrays. SciPy's are not."""
    return isinstance(x, tl.sparse.sparray)


def is_scipys(x: object) -> bool:
    """It cannot be unless the program has imported SciPy."""
    scipys = sys.modules.get("scipy.sparse")
    return scipys is not None and bool(scipys.issparse(x))


def device_among(*values: object) -> Device:
    """That of the first array, dense or sparse, or else the default."""
    return device_of(*(each.data if isinstance(each, tl.sparse.sparray) else first_within(each) for each in values))


def as_sparse(x: object, device: Device) -> sparray:
    """`x` if it is a sparse array. One of SciPy's keeps its format if it can, and anything else is dense."""
    if isinstance(x, tl.sparse.sparray):
        return x
    compressed = {"csr": tl.sparse.csr_array, "csc": tl.sparse.csc_array}
    return compressed.get(getattr(x, "format", ""), tl.sparse.coo_array)(x, device=device)


def as_shape(shape: Ints) -> Shape:
    lengths = tuple(bounded(length, "a sparse array's length", 0, _LONGEST) for length in as_tuple(shape))
    if len(lengths) not in (1, 2):
        raise ValueError(f"a sparse array has one axis or two, and cannot have shape {lengths}")
    return lengths


def plane(shape: Shape) -> tuple[int, int]:
    """The shape as a matrix's. A vector is one row."""
    return (1, shape[0]) if len(shape) == 1 else (shape[0], shape[1])


def as_indices(given: object, name: str, device: Device) -> Array:
    indices = given if isinstance(given, Array) else tl.asarray(given, device=device)
    if indices.ndim != 1:
        raise ValueError(f"the {name} have shape {indices.shape}, and must be a vector")
    if indices.size and indices.dtype.kind not in "iu":
        raise TypeError(f"the {name} are of {indices.dtype}, and must be integers")
    return indices.to_device(device) if indices.size else tl.zeros(0, tl.int32, device=device)


def length_for(indices: Array) -> int:
    """The shortest axis that has them all."""
    if not indices.size:
        raise ValueError("a sparse array without entries must be given its shape")
    return max(int(indices.max()) + 1, 0)


def inexact(device: Device, *dtypes: DTypeLike) -> np.dtype[Any]:
    """The common type, in at least single precision. That of integers is the device's widest float."""
    common = np.result_type(*dtypes)
    return available(np.result_type(common, np.float32 if common.kind in "fc" else np.float64), device)
