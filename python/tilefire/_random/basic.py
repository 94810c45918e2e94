"""What all generators are built on: a state, and bits, integers, and uniform and normal values."""

import ctypes
import operator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .._binding.arguments import bounded
from .._binding.library import lib
from .._elementwise.logic import isfinite
from .._engine.array import Array
from .._engine.operands import ArrayLike, device_for, holds_arrays
from .._runtime.device import DeviceLike
from .domains import COUNT, DOMAINS, refuse_faults
from .draw import FLOAT64, INT64, Draw, Given, Size, Type, faults, float_type, given, shape_for, size_for, where_it_is
from .philox import Philox4x32


def _limits(dtype: np.dtype[Any]) -> tuple[int, int]:
    if dtype.kind not in "biu":
        raise TypeError(f"integers: {dtype} is not bool or an integer type")
    return (0, 1) if dtype.kind == "b" else (int(np.iinfo(dtype).min), int(np.iinfo(dtype).max))


def _whole(bound: Any) -> Any:
    """A bound without its fraction. Python's integers stay as they are, since no type has them all."""
    bound = where_it_is(bound) if holds_arrays(bound) else bound
    if isinstance(bound, (Array, np.ndarray)) and (bound.ndim or isinstance(bound, Array)):
        return bound if bound.dtype == np.uint64 else bound.astype(INT64)
    is_several = isinstance(bound, (list, tuple, range))
    return np.frompyfunc(int, 1, 1)(np.asarray(bound, object)) if is_several else int(bound)


def _included(bound: Any, name: str, beyond: int, dtype: np.dtype[Any]) -> tuple[Given, tuple[Any, str]]:
    """`bound - beyond` as `dtype`, and the fault if it does not fit."""
    lowest, highest = (limit + beyond for limit in _limits(dtype))
    x = bound if isinstance(bound, Array) else np.asarray(bound)
    fault = np.logical_or(x < lowest, x > highest), f"{name} is outside {lowest} to {highest}"
    if isinstance(x, Array):
        return (x - beyond).astype(dtype), fault
    refuse_faults("integers", [fault])
    return np.asarray(x - beyond, dtype), fault


class Basic:
    _philox: Philox4x32
    _domains = DOMAINS

    @property
    def state(self) -> tuple[int, int, int]:
        """(seed, stream, position). Setting it to an earlier value repeats what followed."""
        return self._philox._words

    @state.setter
    def state(self, state: tuple[int, int, int]) -> None:
        self._philox._words = state

    def __repr__(self) -> str:
        return "<tilefire.random.{} seed={} stream={} position={}>".format(type(self).__name__, *self.state)

    def _draw(self, operation: str, size: Size, dtype: Type, device: DeviceLike | None, *values: Any) -> Draw:
        """For parameters that are arrays already, here or on the host."""
        device = device_for(device, *values)
        shape = shape_for(operation, size, *(x.shape for x in values))
        return Draw(self._philox._rng, shape, float_type(dtype, device), device, size is not None)

    def _plan(
        self, operation: str, size: Size, dtype: Type, device: DeviceLike | None, **parameters: ArrayLike
    ) -> tuple[Draw, list[Array]]:
        """The draw, and the parameters, checked and on its device."""
        domain = self._domains.get(operation, {})
        counts = {name: INT64 for name in parameters if domain.get(name) is COUNT}
        values = {name: given(value, counts.get(name, FLOAT64)) for name, value in parameters.items()}
        draw = self._draw(operation, size, dtype, device, *values.values())
        if draw.dtype.char not in ("efd" if operation in ("uniform", "normal") else "fd"):
            raise TypeError(f"{operation}: {draw.dtype} is not float32 or float64")
        arrays = {name: draw.parameter(x, counts.get(name)) for name, x in values.items()}
        refuse_faults(operation, faults(domain, values, arrays))
        return draw, list(arrays.values())

    def bits(self, size: Size = None, dtype: DTypeLike = np.uint32, *, device: DeviceLike | None = None) -> Array:
        """The generator's bytes as they are, in an integer type."""
        draw = self._draw("bits", size, INT64 if dtype is None else dtype, device)
        return draw.typed(draw.plain(lib.tlf_random_bits))

    def random(
        self, size: Size = None, dtype: Type = None, out: Array | None = None, *, device: DeviceLike | None = None
    ) -> Array:
        """Floats spread evenly over [0, 1)."""
        draw = self._draw("random", size_for("random", size, out), dtype, device_for(device, out))
        return draw.result(draw.uniform(), out)

    def standard_normal(
        self, size: Size = None, dtype: Type = None, out: Array | None = None, *, device: DeviceLike | None = None
    ) -> Array:
        """Normal floats with mean 0 and variance 1."""
        draw = self._draw("standard_normal", size_for("standard_normal", size, out), dtype, device_for(device, out))
        return draw.result(draw.normal(), out)

    def uniform(
        self,
        low: ArrayLike = 0.0,
        high: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: Type = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """Floats spread evenly from `low` to `high`. As in NumPy, rounding can give `high` itself."""
        draw, [start, stop] = self._plan("uniform", size, dtype, device, low=low, high=high)
        if isinstance(low, (int, float)) and isinstance(high, (int, float)):  # whose difference is then rounded once
            span: Any = float(high) - float(low)
            is_finite: Any = np.isfinite(span)
        else:
            is_finite = isfinite(span := stop - start).all()
        if not is_finite:
            raise OverflowError("uniform: high - low is not finite")
        return draw.result(draw.uniform() * span + start)

    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: Type = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """Normal floats with mean `loc` and standard deviation `scale`."""
        draw, [loc, scale] = self._plan("normal", size, dtype, device, loc=loc, scale=scale)
        return draw.result(draw.normal() * scale + loc)

    def integers(
        self,
        low: ArrayLike,
        high: ArrayLike | None = None,
        size: Size = None,
        dtype: DTypeLike = np.int64,
        endpoint: bool = False,
        *,
        device: DeviceLike | None = None,
    ) -> Array:
        """Integers from `low` up to `high`, which is included only with `endpoint`. One bound alone is `high`."""
        bounds = [_whole(bound) for bound in ((0, low) if high is None else (low, high))]
        arrays = [bound for bound in bounds if not isinstance(bound, int)]
        draw = self._draw("integers", size, INT64 if dtype is None else dtype, device, *arrays)
        limits, beyond = _limits(draw.dtype), int(not endpoint)
        if 0 in draw.shape:
            return draw.plain(lib.tlf_random_integers, 0, 0)
        deliver = draw.result if dtype is int or dtype is bool else draw.typed
        if arrays:
            return deliver(_between_arrays(draw, bounds[0], bounds[1], beyond))
        if bounds[1] - beyond < bounds[0]:
            raise ValueError(f"integers: there are none from {bounds[0]} to {bounds[1] - beyond}")
        # Those of a uint64 travel in the bits of an int64.
        least = ctypes.c_int64(bounded(bounds[0], "integers: low", *limits)).value
        most = ctypes.c_int64(bounded(bounds[1], "integers: high", limits[0], limits[1] + beyond) - beyond).value
        return deliver(draw.plain(lib.tlf_random_integers, least, most))

    def bytes(self, length: int) -> bytes:
        """So many random bytes, on the host."""
        return np.asarray(self.bits(operator.index(length), np.uint8)).tobytes()


def _between_arrays(draw: Draw, low: Any, high: Any, beyond: int) -> Array:
    least, low_fault = _included(low, "low", 0, draw.dtype)
    most, high_fault = _included(high, "high", beyond, draw.dtype)
    refuse_faults("integers", [low_fault, high_fault, (least > most, "there are none from low to high")])
    values = draw.between(*(draw.parameter(end.astype(INT64), INT64) for end in (least, most)))
    return values.astype(draw.dtype, copy=False)
