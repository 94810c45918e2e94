"""Random numbers, made on the device by Philox 4x32-10.

One seed gives the same bits, uniform values and integers on every device. Normal values differ by the rounding of
the device's functions. The streams are not NumPy's.
"""

import ctypes
import operator
import os
import secrets
import weakref

import numpy as np
from numpy.typing import DTypeLike

from ._array.views import broadcast_to
from ._binding import abi
from ._binding.arguments import Ints, as_int64, as_uint64, rank_and_dims
from ._binding.library import Function, lib
from ._engine.array import Array, computed
from ._engine.dtypes import dtype_code
from ._engine.operands import ArrayLike, device_of
from ._io.transfer import asarray
from ._runtime.device import Device, resolve

__all__ = ["Generator", "bits", "default_rng", "integers", "normal", "random", "seed", "standard_normal", "uniform"]


def _parameter(value: ArrayLike, values: Array) -> Array | float:
    """A distribution's parameter, in a form that changes neither the type nor the shape of `values`."""
    if isinstance(value, (int, float)):
        return float(value)
    return broadcast_to(asarray(value, values.dtype, device=values.device), values.shape)


class Generator:
    """A stream of random numbers, in the style of NumPy's Generator. Threads may share one.

    `seed` has up to 64 bits, and by default comes from the system, anew in each forked process. Each `stream` of one
    seed is independent of the others, which suits workers. In the methods, a `size` of None gives the shape of the
    parameters.
    """

    def __init__(self, seed: int | None = None, *, stream: int = 0) -> None:
        self._restart(seed, stream)

    def _restart(self, seed: int | None, stream: int) -> None:
        self.state = (secrets.randbits(64) if seed is None else seed, stream, 0)
        if seed is None:
            _unseeded.add(self)

    @property
    def state(self) -> tuple[int, int, int]:
        """(seed, stream, position). Setting it to an earlier value repeats what followed."""
        return self._rng.seed, self._rng.stream, self._rng.position

    @state.setter
    def state(self, state: tuple[int, int, int]) -> None:
        seed, stream, position = state
        self._rng = abi.Rng(as_uint64(seed, "seed"), as_uint64(stream, "stream"), as_uint64(position, "position"))
        _unseeded.discard(self)

    def __repr__(self) -> str:
        return "<tilefire.random.Generator seed={} stream={} position={}>".format(*self.state)

    def _draw(
        self, function: Function, size: Ints | None, dtype: DTypeLike | None, device: Device | None, *bounds: int
    ) -> Array:
        device = resolve(device)
        shape = rank_and_dims(() if size is None else size)
        return computed(function(device, self._rng, dtype_code(dtype), *shape, *bounds), device)

    def _draw_for(
        self,
        function: Function,
        parameters: tuple[ArrayLike, ArrayLike],
        size: Ints | None,
        dtype: DTypeLike | None,
        device: Device | None,
    ) -> tuple[Array, Array | float, Array | float]:
        if size is None:
            size = np.broadcast_shapes(*map(np.shape, parameters))
        values = self._draw(function, size, dtype, device or device_of(*parameters))
        return values, _parameter(parameters[0], values), _parameter(parameters[1], values)

    def bits(self, size: Ints | None = None, dtype: DTypeLike = np.uint32, *, device: Device | None = None) -> Array:
        """The generator's bytes as they are, in an integer type."""
        return self._draw(lib.tlf_random_bits, size, dtype, device)

    def random(
        self, size: Ints | None = None, dtype: DTypeLike | None = None, *, device: Device | None = None
    ) -> Array:
        """Floats spread evenly over [0, 1)."""
        return self._draw(lib.tlf_random_uniform, size, dtype, device)

    def standard_normal(
        self, size: Ints | None = None, dtype: DTypeLike | None = None, *, device: Device | None = None
    ) -> Array:
        """Normal floats with mean 0 and variance 1."""
        return self._draw(lib.tlf_random_normal, size, dtype, device)

    def uniform(
        self,
        low: ArrayLike = 0.0,
        high: ArrayLike = 1.0,
        size: Ints | None = None,
        *,
        dtype: DTypeLike | None = None,
        device: Device | None = None,
    ) -> Array:
        """Floats spread evenly from `low` to `high`. As in NumPy, rounding can give `high` itself."""
        values, start, stop = self._draw_for(lib.tlf_random_uniform, (low, high), size, dtype, device)
        return values * (stop - start) + start

    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Ints | None = None,
        *,
        dtype: DTypeLike | None = None,
        device: Device | None = None,
    ) -> Array:
        """Normal floats with mean `loc` and standard deviation `scale`."""
        if isinstance(scale, (int, float)) and scale < 0:
            raise ValueError(f"normal: scale {scale} is negative")
        values, mean, deviation = self._draw_for(lib.tlf_random_normal, (loc, scale), size, dtype, device)
        return values * deviation + mean

    def integers(
        self,
        low: int,
        high: int | None = None,
        size: Ints | None = None,
        dtype: DTypeLike = np.int64,
        endpoint: bool = False,
        *,
        device: Device | None = None,
    ) -> Array:
        """Integers from `low` up to `high`, which is included only with `endpoint`. One bound alone is `high`."""
        if high is None:
            low, high = 0, low
        bounds = (low, operator.index(high) - (not endpoint))
        if dtype_code(dtype) == dtype_code(np.uint64):  # whose bounds travel in the bits of an int64
            least, most = (ctypes.c_int64(as_uint64(bound, "bound")).value for bound in bounds)
        else:
            least, most = (as_int64(bound, "bound") for bound in bounds)
        return self._draw(lib.tlf_random_integers, size, dtype, device, least, most)


def default_rng(seed: int | Generator | None = None) -> Generator:
    """A new Generator. One that is given is returned as it is."""
    return seed if isinstance(seed, Generator) else Generator(seed)


def _reseed_unseeded() -> None:
    for generator in list(_unseeded):
        generator._restart(None, generator.state[1])


_unseeded: weakref.WeakSet[Generator] = weakref.WeakSet()
os.register_at_fork(after_in_child=_reseed_unseeded)
_shared = Generator()


def seed(seed: int | None = None) -> None:
    """Restarts the generator behind this module's functions."""
    _shared._restart(seed, 0)


bits = _shared.bits
random = _shared.random
standard_normal = _shared.standard_normal
uniform = _shared.uniform
normal = _shared.normal
integers = _shared.integers
