"""What stands between square brackets, as the list that `tlf_get` and `tlf_set` read."""

import operator
from typing import SupportsIndex, cast

import numpy as np

from .._binding import abi
from .._binding.arguments import INT64_MAX, as_int64
from .._runtime.device import Device
from .handle import Handle
from .operands import check_plain, upload


def index_array(indices: object, device: Device) -> Handle:
    """Integers or a mask, on the device."""
    if isinstance(indices, Handle):
        return indices
    check_plain(indices)
    host = np.asarray(indices)
    if host.size == 0 and not isinstance(indices, np.ndarray):
        host = host.astype(np.int64)  # NumPy reads [] as floats
    if host.dtype.kind not in "biu":
        raise IndexError(
            "an index is an integer of up to 64 bits, a slice, None, an ellipsis, or an array of integers or bool, "
            f"and this {type(indices).__name__} holds {host.dtype}"
        )
    return Handle(upload(host, device), device)


def _bound(value: SupportsIndex | None, missing: int) -> int:
    # No axis is longer than INT64_MAX, so clamping changes no slice. It also keeps clear of TLF_EDGE.
    return missing if value is None else max(-INT64_MAX, min(operator.index(value), INT64_MAX))


def _is_integer(entry: object) -> bool:
    """A bool is a mask of rank 0, and an array stays an array even at rank 0."""
    if isinstance(entry, Handle):
        return entry._is_scalar and entry.dtype.kind in "iu"
    return not isinstance(entry, (bool, np.bool, np.ndarray)) and hasattr(entry, "__index__")


class Subscripts:
    """The C list for one key. It holds the key's arrays, which the list only points to."""

    def __init__(self, key: object, device: Device) -> None:
        self.arrays: list[Handle] = []
        entries = [self._read(entry, device) for entry in (key if isinstance(key, tuple) else (key,))]
        self.entries = (abi.Subscript * len(entries))(*entries)

    def _read(self, entry: object, device: Device) -> abi.Subscript:
        if entry is None:
            return abi.Subscript(abi.NEW_AXIS)
        if entry is Ellipsis:
            return abi.Subscript(abi.ELLIPSIS)
        if isinstance(entry, slice):
            start, stop = _bound(entry.start, abi.EDGE), _bound(entry.stop, abi.EDGE)
            return abi.Subscript(abi.RANGE, start, stop, _bound(entry.step, 1))
        if _is_integer(entry):
            return abi.Subscript(abi.AT, as_int64(cast("SupportsIndex", entry), "index", IndexError))
        self.arrays.append(index_array(entry, device))
        return abi.Subscript(abi.BY_ARRAY, array=self.arrays[-1]._as_parameter_)
