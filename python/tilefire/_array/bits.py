"""Truths kept as bits, eight to a byte."""

from typing import Literal, SupportsIndex

from .._binding import abi
from .._binding.arguments import INT64_MAX, bounded, choice
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike
from .arranging import along_or_flat
from .padding import pad

__all__ = ["packbits", "unpackbits"]


def _options(bitorder: str) -> abi.BitsOptions:
    return abi.BitsOptions(lowest_first=choice(bitorder, "bitorder", {"big": False, "little": True}))


def packbits(a: ArrayLike, /, axis: SupportsIndex | None = None, bitorder: Literal["big", "little"] = "big") -> Array:
    """A bit for each integer or bool along an axis, or in the flattened array, which is set unless that is zero.

    Each eight make a uint8, from its highest bit down, or with "little", from its lowest up. Spare bits are 0.
    """
    x, axis = along_or_flat(as_array(a), axis)
    return x._array(lib.tlf_pack_bits(x, axis, _options(bitorder)))


def unpackbits(
    a: ArrayLike,
    /,
    axis: SupportsIndex | None = None,
    count: SupportsIndex | None = None,
    bitorder: Literal["big", "little"] = "big",
) -> Array:
    """The inverse of `packbits`: eight uint8, each 0 or 1, for each uint8.

    `count` is how many to give along the axis, with zeros after the last, or if negative, how many to leave out.
    """
    x, axis = along_or_flat(as_array(a), axis)
    bits = x._array(lib.tlf_unpack_bits(x, axis, _options(bitorder)))
    if count is None:
        return bits
    wanted, length = bounded(count, "count", -bits.shape[axis], INT64_MAX), bits.shape[axis]
    if wanted > length:
        return pad(bits, {axis: (0, wanted - length)})
    return bits[(slice(None),) * axis + (slice(wanted),)]
