"""What stands between square brackets, as the list that `tlf_get` and `tlf_set` read."""

import ctypes
import operator
import struct
from typing import Any, SupportsIndex, cast

import numpy as np

from .._binding import abi
from .._binding.abi import AT, EDGE, RANGE
from .._binding.arguments import INT64_MAX, as_int64
from .._runtime.device import Device
from .handle import Handle
from .operands import check_plain, holds_arrays, upload

_pack = struct.Struct(abi.SUBSCRIPT_FORMAT).pack


def index_array(indices: object, device: Device) -> Handle:
    """Integers or a mask, on the device."""
    if isinstance(indices, Handle):
        return indices
    if type(indices) is not np.ndarray and holds_arrays(indices):
        return Handle(upload(indices, device), device)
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


def _read(entry: object, device: Device, arrays: list[Handle]) -> tuple[int, ...]:
    if entry is None or entry is Ellipsis:
        return abi.NEW_AXIS if entry is None else abi.ELLIPSIS, 0, 0, 0, 0
    if isinstance(entry, slice):
        return RANGE, _bound(entry.start, EDGE), _bound(entry.stop, EDGE), _bound(entry.step, 1), 0
    if _is_integer(entry):
        return AT, as_int64(cast("SupportsIndex", entry), "index", IndexError), 0, 0, 0
    arrays.append(index_array(entry, device))
    return abi.BY_ARRAY, 0, 0, 0, ctypes.addressof(arrays[-1]._as_parameter_.contents)


def subscripts(key: Any, device: Device) -> tuple[int, bytes, int, list[Handle]]:
    """The C list for a key: its length, its bytes, how many axes it takes away, and the arrays that it points to.

    Plain integers and slices of them are packed as they are, since loops spend their time on those.
    """
    if type(key) is int and EDGE <= key <= INT64_MAX:
        return 1, _pack(AT, key, 0, 0, 0), 1, []
    entries = key if isinstance(key, tuple) else (key,)
    packed, dropped = b"", 0
    arrays: list[Handle] = []
    for entry in entries:
        try:
            if type(entry) is int:
                packed += _pack(AT, entry, 0, 0, 0)
                dropped += 1
                continue
            if type(entry) is slice and entry.step is None:
                start, stop = entry.start, entry.stop
                if stop is None or (type(stop) is int and stop != EDGE):
                    packed += _pack(RANGE, EDGE if start is None else start, EDGE if stop is None else stop, 1, 0)
                    continue
        except struct.error:
            pass
        fields = _read(entry, device, arrays)
        packed += _pack(*fields)
        dropped += (fields[0] == AT) - (entry is None)
    return len(entries), packed, dropped, arrays
