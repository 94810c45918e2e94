"""The two classes of generator, which have the same distributions."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from .._binding.arguments import INT64_MAX
from .._engine.array import Array
from .._engine.operands import ArrayLike
from .._runtime.device import DeviceLike
from .basic import Basic
from .choosing import Choosing
from .continuous import Continuous
from .discrete import Discrete
from .domains import DOMAINS
from .draw import Size, Type
from .multivariate import Multivariate
from .philox import NAME, Philox4x32, Seed
from .transformed import Transformed

Source: TypeAlias = Seed | Philox4x32 | Basic | np.random.Generator | np.random.RandomState


def philox_of(source: Source, stream: int = 0) -> Philox4x32:
    """One of ours is shared, and anything else seeds a new one."""
    if isinstance(source, (Basic, Philox4x32)):
        if stream:
            raise ValueError("a stream can be chosen only along with a seed")
        return source._philox if isinstance(source, Basic) else source
    if isinstance(source, (np.random.Generator, np.random.RandomState)):
        source = np.random.default_rng(source).bit_generator
    return Philox4x32(source, stream=stream)


class Generator(Transformed, Continuous, Discrete, Multivariate, Choosing):
    """A stream of random numbers, with the methods of NumPy's Generator. Threads may share one.

    It takes whatever `default_rng` does, by position or as `seed`. Each `stream` of one seed is independent of the
    others, which suits workers. Parameters are numbers or arrays that broadcast to `size`, and a `size` of None gives
    their shape. Floats are float64 if the device has that, and `dtype` can ask for float32.
    """

    def __init__(self, bit_generator: Source = None, *, seed: Source = None, stream: int = 0) -> None:
        if bit_generator is not None and seed is not None:
            raise TypeError("Generator: give bit_generator or seed, and not both")
        self._philox = philox_of(seed if bit_generator is None else bit_generator, stream)

    @property
    def bit_generator(self) -> Philox4x32:
        """What holds the state. It is never one of NumPy's, which only give seeds."""
        return self._philox

    def spawn(self, n_children: int) -> list[Self]:
        """New generators, independent of this one, of each other and of those that it spawned before."""
        return [type(self)(child) for child in self._philox.spawn(n_children)]


def default_rng(seed: Source = None) -> Generator:
    """A new Generator, or the one that is given.

    `seed` is an integer, several, a `SeedSequence` or a bit generator. By default it comes from the system, anew in
    each forked process.
    """
    return seed if isinstance(seed, Generator) else Generator(seed)


class RandomState(Transformed, Continuous, Discrete, Multivariate, Choosing):
    """A Generator's numbers under NumPy's older names. `seed` is whatever `default_rng` takes."""

    _domains = DOMAINS | {"uniform": {}}  # here, `high` may be below `low`

    def __init__(self, seed: Source = None) -> None:
        self._philox = philox_of(seed)

    def seed(self, seed: Seed = None) -> None:
        """Starts again from this seed, or from one that the system gives."""
        self._philox._restart(seed)

    def get_state(self, legacy: bool = True) -> Any:
        """What `set_state` takes to repeat the numbers that follow: a tuple laid out as NumPy's is, or else a dict."""
        seed, stream, position = self.state
        return (NAME, np.array([seed, stream], np.uint64), position, 0, 0.0) if legacy else self._philox.state

    def set_state(self, state: Sequence[Any] | Mapping[str, Any]) -> None:
        """Goes back to a result of `get_state`."""
        if not isinstance(state, Mapping):
            name, key, position, *_ = state
            state = {"bit_generator": name, "state": {"seed": key[0], "stream": key[1], "position": position}}
        self._philox.state = state

    def random_sample(self, size: Size = None, *, dtype: Type = None, device: DeviceLike | None = None) -> Array:
        """Floats spread evenly over [0, 1)."""
        return self.random(size, dtype, device=device)

    def rand(self, *shape: int, dtype: Type = None, device: DeviceLike | None = None) -> Array:
        """As `random`, with the lengths given one by one."""
        return self.random(shape or None, dtype, device=device)

    def randn(self, *shape: int, dtype: Type = None, device: DeviceLike | None = None) -> Array:
        """As `standard_normal`, with the lengths given one by one."""
        return self.standard_normal(shape or None, dtype, device=device)

    def randint(
        self,
        low: ArrayLike,
        high: ArrayLike | None = None,
        size: Size = None,
        dtype: DTypeLike = int,
        *,
        device: DeviceLike | None = None,
    ) -> Array:
        """Integers from `low` to below `high`. One bound alone is `high`."""
        return self.integers(low, high, size, dtype, device=device)

    def random_integers(
        self, low: ArrayLike, high: ArrayLike | None = None, size: Size = None, *, device: DeviceLike | None = None
    ) -> Array:
        """Integers from `low` to `high`, both included, or with one bound, from 1 to that. NumPy deprecates it."""
        warnings.warn("random_integers is deprecated; use randint", DeprecationWarning, stacklevel=2)
        low, high = (1, low) if high is None else (low, high)
        return self.integers(low, high, size, endpoint=True, device=device)

    def tomaxint(self, size: Size = None, *, device: DeviceLike | None = None) -> Array:
        """Integers from 0 to the largest int64."""
        return self.integers(0, INT64_MAX, size, int, endpoint=True, device=device)
