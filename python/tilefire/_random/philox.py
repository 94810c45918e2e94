"""The state behind every generator, and how a seed becomes one."""

from __future__ import annotations

import copy
import operator
import os
import sys
import weakref
from collections.abc import Mapping, Sequence
from typing import Any, Self, SupportsIndex, TypeAlias

import numpy as np
from numpy.random import BitGenerator, SeedSequence
from numpy.typing import NDArray

from .._binding import abi
from .._binding.arguments import UINT64_MAX, Ints, as_uint64, rank_and_dims
from .._binding.library import lib
from .._engine.array import Array, computed
from .._engine.dtypes import dtype_code
from .._runtime.device import default_device

Seed: TypeAlias = SupportsIndex | Sequence[int] | NDArray[Any] | SeedSequence | BitGenerator | None

NAME = "Philox4x32"
_FIELDS = ("seed", "stream", "position")
_JUMP = 0xD1342543DE82EF95  # odd, so that jumps visit every stream, and unlike the step between a sampler's attempts


def _sequence_of(seed: Seed) -> SeedSequence:
    if isinstance(seed, SeedSequence):
        return seed
    if isinstance(seed, BitGenerator):  # whose own sequence does not tell how far it has jumped or run
        return SeedSequence(seed.random_raw(4).tolist())
    entropy: Any = seed.tolist() if isinstance(seed, (Array, np.ndarray, np.generic)) else seed
    if isinstance(entropy, int) and entropy < 0:
        raise ValueError(f"seed {entropy} is outside the integers from 0 up")
    return SeedSequence(entropy)


def _key_and_stream(sequence: SeedSequence) -> list[int]:
    """An integer of up to 64 bits is the key itself, as it is in C. Any other seed is hashed."""
    if isinstance(sequence.entropy, int) and sequence.entropy <= UINT64_MAX and not sequence.spawn_key:
        return [sequence.entropy, 0]
    return list(map(int, sequence.generate_state(2, np.uint64)))


class Philox4x32:
    """The bit generator of every `Generator` and `RandomState`: a key, a stream, and a position in that stream.

    `seed` is an integer, several, a `SeedSequence` or one of NumPy's bit generators, from which four words are drawn.
    By default it comes from the system, anew in each forked process. Each `stream` of a seed is independent.
    """

    def __init__(self, seed: Seed = None, *, stream: int = 0) -> None:
        self._rng = abi.Rng()
        self._restart(seed, stream)

    def _restart(self, seed: Seed, stream: int = 0) -> None:
        self._sequence, self._chosen_stream = _sequence_of(seed), as_uint64(stream, "stream")
        key, hashed_stream = _key_and_stream(self._sequence)
        self._words = (key, hashed_stream ^ self._chosen_stream, 0)
        if seed is None:
            _unseeded.add(self)

    @property
    def _words(self) -> tuple[int, int, int]:
        return self._rng.seed, self._rng.stream, self._rng.position

    @_words.setter
    def _words(self, words: Sequence[int]) -> None:
        self._rng = abi.Rng(*(as_uint64(word, name) for word, name in zip(words, _FIELDS, strict=True)))
        _unseeded.discard(self)

    @property
    def seed_seq(self) -> SeedSequence:
        """The sequence that it was seeded from, and that its children come from."""
        return self._sequence

    @property
    def state(self) -> dict[str, Any]:
        """A dict of plain numbers. Setting it to an earlier value repeats what followed."""
        return {"bit_generator": NAME, "state": dict(zip(_FIELDS, self._words, strict=True))}

    @state.setter
    def state(self, state: Mapping[str, Any]) -> None:
        if not isinstance(state, Mapping):
            raise TypeError(f"the state is a {type(state).__name__}, and must be a dict")
        if state.get("bit_generator") != NAME:
            raise ValueError(f"the state is that of {state.get('bit_generator')}, and not of {NAME}")
        self._words = [state["state"][name] for name in _FIELDS]

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def spawn(self, n_children: int) -> list[Self]:
        """New bit generators, independent of this one, of each other and of those that it spawned before."""
        return [type(self)(child, stream=self._chosen_stream) for child in self._sequence.spawn(n_children)]

    def advance(self, delta: int) -> Self:
        """Skips so many blocks of 128 bits, and returns itself."""
        seed, stream, position = self._words
        self._words = (seed, stream, (position + operator.index(delta)) & UINT64_MAX)
        return self

    def jumped(self, jumps: int = 1) -> Self:
        """A bit generator so many streams further on, whose numbers this one never reaches."""
        seed, stream, position = self._words
        other = type(self)(seed, stream=(stream + operator.index(jumps) * _JUMP) & UINT64_MAX)
        return other.advance(position)

    def random_raw(self, size: Ints | None = None) -> Array:
        """The next bits, as uint64 on the default device."""
        device, shape = default_device(), rank_and_dims(() if size is None else size)
        return computed(lib.tlf_random_bits(device, self._rng, dtype_code(np.uint64), *shape), device)


def _reseed_unseeded() -> None:
    for each in list(_unseeded):
        each._restart(None, each._chosen_stream)


_unseeded: weakref.WeakSet[Philox4x32] = weakref.WeakSet()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_reseed_unseeded)
