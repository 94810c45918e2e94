"""One call of a generator: its shape, type and device, its parameters, and the values that it is composed from."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._array.creation import full
from .._binding import abi
from .._binding.arguments import Ints, as_tuple, rank_and_dims
from .._binding.library import Function, lib
from .._elementwise.arithmetic import maximum
from .._elementwise.functions import log
from .._engine.array import Array, computed
from .._engine.dtypes import dtype_code
from .._engine.operands import available, check_plain, holds_arrays, stored
from .._io.transfer import asarray
from .._runtime.device import Device
from .domains import Domain

Size: TypeAlias = Ints | None
Type: TypeAlias = DTypeLike | None
Given: TypeAlias = Array | NDArray[Any]

INT64, FLOAT64 = np.dtype(np.int64), np.dtype(np.float64)


def where_it_is(value: object) -> Given:
    """As an array. A list of arrays on a device is joined there."""
    check_plain(value)
    if isinstance(value, Array):
        return value
    return asarray(value) if holds_arrays(value) else np.asarray(value)


def given(value: object, dtype: np.dtype[Any] = FLOAT64) -> Given:
    """A parameter as an array, where it is. On the host it takes `dtype`."""
    x = where_it_is(value)
    if x.dtype.kind == "c" or value is None:
        raise TypeError(f"a parameter is {'None' if value is None else x.dtype}, and must be real")
    with np.errstate(invalid="ignore"):
        return x if isinstance(x, Array) else np.asarray(value, dtype)


def float_type(dtype: Type, device: Device) -> np.dtype[Any]:
    return available(FLOAT64, device) if dtype is None else np.dtype(dtype)


def shape_for(operation: str, size: Size, *shapes: tuple[int, ...]) -> tuple[int, ...]:
    """That of a result whose parameters have these shapes."""
    joint = np.broadcast_shapes(*shapes) if any(shapes) else ()
    if size is None:
        return joint
    shape = as_tuple(size)
    if joint and np.broadcast_shapes(joint, shape) != shape:
        raise ValueError(f"{operation}: parameters of shape {joint} do not broadcast to size {shape}")
    return shape


def size_for(operation: str, size: Size, out: Array | None) -> Size:
    if out is None:
        return size
    if not isinstance(out, (Array, np.ndarray)):
        raise TypeError(f"{operation}: out is a {type(out).__name__}, and must be an array")
    if size is not None and as_tuple(size) != out.shape:
        raise ValueError(f"{operation}: size {size} is not the shape of out, {out.shape}")
    return tuple(out.shape)


@dataclasses.dataclass
class Draw:
    """Each method that gives random values takes new ones from the generator."""

    rng: abi.Rng
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    device: Device
    has_size: bool = True

    def resized(self, *shape: int) -> Draw:
        return dataclasses.replace(self, shape=shape)

    def parameter(self, x: Given, dtype: Type = None) -> Array:
        """`x` on the device. A single number travels as a kernel's argument."""
        dtype = self.dtype if dtype is None else dtype
        if isinstance(x, Array) or x.ndim:
            return asarray(x, dtype, device=self.device)
        return full((), x.item(), dtype, device=self.device)

    def precision_of(self, value: object) -> float:
        """The epsilon of a parameter's own float type, or of the draw's if that is coarser."""
        own = getattr(value, "dtype", self.dtype)
        return max(float(np.finfo(each).eps) for each in (own, self.dtype) if each.kind == "f")

    def typed(self, values: Array) -> Array:
        """Without axes, it is a scalar only if no size was given."""
        if self.shape or values.ndim:
            return values
        return values[...] if self.has_size else values[()]

    def result(self, values: Array, out: Array | None = None) -> Array:
        """As in NumPy, a single value is Python's own number. So it is weak, and its comparisons add up."""
        if out is not None:
            return stored(values, out, casting="no")
        values = self.typed(values)
        return cast("Array", values.item()) if values._is_scalar else values

    def plain(self, function: Function, *bounds: int) -> Array:
        """By a C function that takes no arrays."""
        pointer = function(self.device, self.rng, dtype_code(self.dtype), *rank_and_dims(self.shape), *bounds)
        return computed(pointer, self.device)

    def sample(self, function: Function, *parameters: Array) -> Array:
        """By a C function whose parameters are arrays."""
        pointer = function(self.rng, dtype_code(self.dtype), *rank_and_dims(self.shape), *parameters)
        return computed(pointer, self.device)

    def between(self, least: Array, most: Array) -> Array:
        return computed(lib.tlf_random_between(self.rng, *rank_and_dims(self.shape), least, most), self.device)

    def permutation(self, count: int) -> Array:
        return Array(lib.tlf_random_permutation(self.device, self.rng, *rank_and_dims(self.shape), count), self.device)

    def uniform(self) -> Array:
        return self.plain(lib.tlf_random_uniform)

    def normal(self) -> Array:
        return self.plain(lib.tlf_random_normal)

    def gamma(self, shape: Array) -> Array:
        return self.sample(lib.tlf_random_gamma, shape)

    def log_gamma(self, shape: Array) -> Array:
        return self.sample(lib.tlf_random_log_gamma, shape)

    @property
    def half_step(self) -> float:
        """Half the distance between neighbouring uniform values."""
        return float(np.finfo(self.dtype).eps) / 4

    def centred(self) -> Array:
        """Uniform and symmetric about 0, and never as far as 1/2 from it."""
        return (self.uniform() - 0.5) + self.half_step

    def exponential(self) -> Array:
        """Never 0, and never infinite."""
        return -log(maximum(self.uniform(), self.half_step))


def faults(domain: Domain, values: Mapping[str, Given], arrays: Mapping[str, Array]) -> Iterator[tuple[Any, str]]:
    """For `refuse_faults`. `arrays` are the same parameters on the device, for a rule that has one there anyway."""
    for key, rule in domain.items():
        names = key.split()
        is_on_device = any(isinstance(values[name], Array) for name in names)
        shown = [name if is_on_device or values[name].ndim else f"{name} = {values[name].item()}" for name in names]
        with np.errstate(all="ignore"):
            mask = rule.is_broken(*((arrays if is_on_device else values)[name] for name in names))
        yield mask, f"{' and '.join(shown)} {rule.demand}"
