"""Removing a mean or a straight line from a signal."""

import itertools
import math
from typing import Literal, SupportsIndex

import numpy as np

from .._array.arranging import concat
from .._array.creation import arange
from .._array.views import moveaxis
from .._binding.arguments import Ints, as_tuple, bounded
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, available


def _less_line(x: Array) -> Array:
    """A constant and a ramp about the middle are orthogonal, so least squares fits each of them alone."""
    n = x.shape[-1]
    centred = x - x.mean(-1, keepdims=True)
    if n < 2:
        return centred
    ramp = arange(1 - n, n, 2, device=x.device).astype(x.real.dtype) * math.sqrt(3 / (n**3 - n))
    return centred - ramp * (centred * ramp).sum(-1, keepdims=True)


def detrend(
    data: ArrayLike,
    axis: SupportsIndex = -1,
    type: Literal["linear", "constant"] = "linear",
    bp: Ints = 0,
    overwrite_data: bool = False,
) -> Array:
    """`data` less its mean along an axis, or less the straight line that fits it best.

    A new line starts at each of the indices `bp`. `data` is never overwritten.
    """
    x = as_array(data)
    if type in ("constant", "c"):
        return x - x.mean(axis, keepdims=True)
    if type not in ("linear", "l"):
        raise ValueError(f"detrend: type {type!r} is not 'linear' or 'constant'")
    x = moveaxis(x if x.dtype.char in "fdFD" else x.astype(available(np.dtype(float), x.device)), axis, -1)
    n = x.shape[-1]
    edges = sorted({0, n, *(bounded(point, "detrend: breakpoint", 0, n) for point in as_tuple(bp))})
    pieces = [_less_line(x[..., start:stop]) for start, stop in itertools.pairwise(edges)] or [x.copy()]
    return moveaxis(concat(pieces, -1) if len(pieces) > 1 else pieces[0], -1, axis)
