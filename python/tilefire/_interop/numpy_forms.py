"""NumPy's functions that the package has in another form, or that only make sense under NumPy's name.

Parameters before the slash are filled by position, and the others by NumPy's names: see numpy_functions. An `order`
that only chooses a layout is ignored.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

import tilefire as tl

from .._array.arranging import gathered
from .._binding.arguments import choice
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, stored
from .._fold.phases import unwrap_phases
from .._runtime.device import Device


def shape(x: Array, /) -> tuple[int, ...]:
    return x.shape


def ndim(x: Array, /) -> int:
    return x.ndim


def size(x: Array, /, axis: Any = None) -> int:
    return int(np.size(np.broadcast_to(False, x.shape), axis))


def iscomplexobj(x: Array, /) -> bool:
    return x.dtype.kind == "c"


def isrealobj(x: Array, /) -> bool:
    return x.dtype.kind != "c"


def can_cast(x: Array, to: Any, /, casting: Any = "safe") -> bool:
    return np.can_cast(x.dtype, to, casting)


def save(file: Any, x: Array, /, allow_pickle: bool = True) -> None:
    tl.save(file, x)


unwrap = unwrap_phases


def copy(x: Array, /, order: str = "K") -> Array:
    return x.copy() if order == "C" else tl.copy(x)


def copyto(target: Any, source: ArrayLike, /, casting: Any = "same_kind", where: ArrayLike = True) -> None:
    like = next(each for each in (target, source, where) if isinstance(each, Array))
    if type(source) in (int, float, complex):
        source = np.asarray(source, np.result_type(target.dtype, source))
    values = as_array(source, like)
    if where is not True and np.can_cast(values.dtype, target.dtype, casting):
        values = tl.where(where, values.astype(target.dtype, copy=False), target)
    stored(values, target, broadcast=True, casting=casting)


def array(
    values: object, /, dtype: Any = None, order: str = "K", copy: bool | None = True, ndmin: int = 0, *, device: Device
) -> Array:
    x = tl.asarray(values, dtype, device=device, copy=copy)
    return x[(None,) * (ndmin - x.ndim)] if x.ndim < ndmin else x


def asarray(
    values: object, /, dtype: Any = None, order: str = "K", copy: bool | None = None, *, device: Device
) -> Array:
    return tl.asarray(values, dtype, device=device, copy=copy)


asanyarray = asarray


def eye(rows: int, /, M: int | None = None, k: int = 0, dtype: Any = None, *, device: Device) -> Array:
    return tl.eye(rows, M, k, dtype, device=device)


def full_like(x: Array, fill_value: ArrayLike, /, dtype: Any = None, order: str = "K", shape: Any = None) -> Array:
    if shape is None and order != "C":
        return tl.full_like(x, fill_value, dtype)
    return tl.full(
        x.shape if shape is None else shape, fill_value, x.dtype if dtype is None else dtype, device=x.device
    )


def zeros_like(x: Array, /, dtype: Any = None, order: str = "K", shape: Any = None) -> Array:
    return full_like(x, False, dtype, order, shape)


def ones_like(x: Array, /, dtype: Any = None, order: str = "K", shape: Any = None) -> Array:
    return full_like(x, True, dtype, order, shape)


empty_like = zeros_like


def meshgrid(*vectors: ArrayLike, copy: bool = True, sparse: bool = False, indexing: Any = "xy") -> tuple[Array, ...]:
    flat = [tl.ravel(each) for each in gathered(vectors)]
    axes = list(range(len(flat)))
    if choice(indexing, "indexing", {"xy": True, "ij": False}):
        axes[:2] = reversed(axes[:2])
    lines = [x.reshape([-1 if i == axis else 1 for i in range(len(flat))]) for x, axis in zip(flat, axes, strict=True)]
    return tuple(grid.astype(grid.dtype, copy=copy) for grid in (lines if sparse else tl.broadcast_arrays(*lines)))


def where(condition: ArrayLike, *choices: ArrayLike) -> Any:
    return tl.where(condition, *choices) if choices else tl.nonzero(condition)


def clip(x: ArrayLike, /, a_min: Any = None, a_max: Any = None, min: Any = None, max: Any = None) -> Array:
    low, high = min if a_min is None else a_min, max if a_max is None else a_max
    return tl.clip(x, low, high)


def _as_type(arrays: Iterable[ArrayLike], dtype: Any, casting: Any) -> list[Array]:
    parts = gathered(arrays)
    for part in parts if dtype is not None else ():
        if not np.can_cast(part.dtype, dtype, casting):
            raise TypeError(f"{part.dtype} cannot be cast to {np.dtype(dtype)} by the rule {casting!r}")
    return parts if dtype is None else [part.astype(dtype, copy=False) for part in parts]


def concatenate(arrays: Iterable[ArrayLike], /, axis: Any = 0, dtype: Any = None, casting: Any = "same_kind") -> Array:
    return tl.concat(_as_type(arrays, dtype, casting), axis)


def stack(arrays: Iterable[ArrayLike], /, axis: Any = 0, dtype: Any = None, casting: Any = "same_kind") -> Array:
    return tl.stack(_as_type(arrays, dtype, casting), axis)


def qr(x: Array, /, mode: str = "reduced") -> Any:
    return tl.linalg.qr(x, "e" if mode == "economic" else mode)  # a word that has SciPy's meaning there


def flipud(x: Array, /) -> Array:
    return tl.flip(x, 0)


def fliplr(x: Array, /) -> Array:
    return tl.flip(x, 1)
