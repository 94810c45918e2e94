"""Gustafsson's initial states for filtering both ways.

The result is linear in the two initial states. So is the difference between filtering forwards first and backwards
first, and least squares finds the states that make it smallest. The matrix of that problem follows from the filter
alone, and is factored on the host. The signal meets only its factors, on the device.
"""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .._array.arranging import concat
from .._array.creation import zeros
from .._array.matrices import eye
from .._binding.arguments import INT64_MAX, bounded
from .._engine.array import Array
from .._runtime.device import Device
from .recursive import filter_type, lfilter, on_device


def _responses(b: NDArray[Any], a: NDArray[Any], order: int, reach: int, device: Device) -> list[NDArray[Any]]:
    """A row for each element of the state: the output that it causes alone, and that reversed and filtered again."""
    free, _ = lfilter(b, a, zeros((order, reach), device=device), zi=eye(order, device=device))
    return [np.asarray(free), np.asarray(lfilter(b, a, free[:, ::-1]))]


def _apart(early: NDArray[Any], late: NDArray[Any]) -> NDArray[Any]:
    """The rows of both, where the first acts only on the start of a line, and the second only on its end."""
    return np.block([[early, np.zeros_like(late)], [np.zeros_like(early), late]])


def filter_both_ways(b: NDArray[Any], a: NDArray[Any], x: Array, irlen: SupportsIndex | None) -> Array:
    """Along the last axis."""
    length, order = x.shape[-1], max(len(b), len(a)) - 1
    reach = length if irlen is None else bounded(irlen, "irlen", 1, INT64_MAX)
    forwards_first = lfilter(b, a, lfilter(b, a, x)[..., ::-1])[..., ::-1]
    if order == 0 or x.size == 0:
        return forwards_first
    gap = lfilter(b, a, lfilter(b, a, x[..., ::-1])[..., ::-1]) - forwards_first

    ends_meet = length <= 2 * reach
    free, again = _responses(b, a, order, length if ends_meet else reach, x.device)
    join = (lambda early, late: np.vstack([early, late])) if ends_meet else _apart
    on_result = join(again[:, ::-1], free[:, ::-1])
    on_gap = on_result - join(free, again)

    left, sizes, right = np.linalg.svd(on_gap, full_matrices=False)
    kept = sizes > sizes[0] * np.finfo(sizes.dtype).eps
    dtype = filter_type(gap)
    directions = on_device(right[kept].conj().T, dtype, x.device)
    corrections = on_device((left[:, kept] / sizes[kept]).conj().T @ on_result, dtype, x.device)
    if ends_meet:
        return forwards_first + gap @ directions @ corrections
    added = concat([gap[..., :reach], gap[..., -reach:]], axis=-1) @ directions @ corrections
    forwards_first[..., :reach] += added[..., :reach]
    forwards_first[..., -reach:] += added[..., reach:]
    return forwards_first
