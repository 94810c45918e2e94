"""The shapes that the elements which are not zero make: their labels, their extents, and distances within them."""

import ctypes
import itertools
import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

import tilefire as tl

from .._binding import abi
from .._binding.library import lib
from .._engine.array import Array, as_array, results
from .._engine.operands import ArrayLike, stored
from .arguments import Axes, Floats, on_host
from .outputs import Output, Target, can_hold


def components(x: Array, structure: NDArray[np.bool] | None) -> tuple[Array, int]:
    """The labels, as int32, and their count."""
    options = abi.LabelOptions()
    if structure is not None:
        if structure.shape != (3,) * x.ndim:
            raise ValueError(f"the structure has shape {structure.shape}, and must have shape {(3,) * x.ndim}")
        options.structure = (ctypes.c_bool * structure.size).from_buffer_copy(structure.tobytes())
    labels, count = results(lib.tlf_label, x, options=options)
    return labels, int(count)


def label(input: ArrayLike, structure: ArrayLike | None = None, output: Output = None) -> Any:
    """(labels, count): the connected components, numbered from 1 in the order of their first elements, and 0 elsewhere.

    `structure` is 3 x 3 x ... and symmetric, and says which neighbours are connected: by default, those that share a
    face. The labels are int32 unless `output` says otherwise. If that is an array, only the count is returned.
    """
    x = as_array(input, output)
    if x.dtype.kind == "c":
        raise TypeError(f"label: {x.dtype} is not a real type")
    target = Target(output, x, np.int32)
    labels, count = components(x, None if structure is None else on_host(structure, bool))
    if not can_hold(target.dtype, count):
        raise ValueError(f"label: {count} labels do not fit in {target.dtype}")
    labels = target.deliver(labels)
    return (labels, count) if target.array is None else count


def _corners(labels: Array, count: int) -> tuple[Array, Array, Array]:
    """The labels from 1 to `count` that occur, and the least and the greatest coordinates of each, as (axes, labels).

    Only the two ends of each run along the last axis matter, so only they are sorted.
    """
    padded = tl.pad(labels, [(0, 0)] * (labels.ndim - 1) + [(1, 1)])
    is_wanted = (labels > 0) & (labels <= count)
    starts = tl.nonzero(is_wanted & (labels != padded[..., :-2]))
    ends = tl.nonzero(is_wanted & (labels != padded[..., 2:]))
    keys = labels[starts]
    order = tl.argsort(keys)
    keys = keys[order]
    found, firsts = tl.reduce_by_key(keys, tl.stack(starts)[:, order], "min")
    return found, firsts, tl.reduce_by_key(keys, tl.stack(ends)[:, order], "max")[1]


def find_objects(input: ArrayLike, max_label: SupportsIndex = 0) -> list[tuple[slice, ...] | None]:
    """For each label from 1 to `max_label`, by default the greatest, the slices of the least box that holds it.

    A label that does not occur has None.
    """
    labels, count = as_array(input), operator.index(max_label)
    if labels.dtype.kind not in "biu":
        raise TypeError(f"find_objects: the labels are {labels.dtype}, and must be integers")
    if count < 1:
        count = int(labels.max()) if labels.size else 0
    boxes: list[tuple[slice, ...] | None] = [None] * count
    if boxes and labels.size:
        found, firsts, lasts = _corners(tl.atleast_1d(labels), count)
        for number, starts, stops in zip(found.tolist(), firsts.T.tolist(), (lasts.T + 1).tolist(), strict=True):
            boxes[number - 1] = tuple(map(slice, starts, stops))[: labels.ndim]
    return boxes


def distance_transform_edt(
    input: ArrayLike,
    sampling: Floats | None = None,
    return_distances: bool = True,
    return_indices: bool = False,
    distances: Array | None = None,
    indices: Array | None = None,
) -> Any:
    """The exact Euclidean distance from each element to the nearest zero, or that zero's coordinates, or both.

    `sampling` is the distance between neighbours along each axis. The coordinates are int32, with one more axis in
    front. A result that is written to `distances` or `indices` is not returned. If there is no zero, the distances are
    infinite and the coordinates are -1.
    """
    wanted, outputs = (return_distances, return_indices), (distances, indices)
    if not any(wanted):
        raise ValueError("distance_transform_edt: return_distances and return_indices are both false")
    for name, is_wanted, output in zip(("distances", "indices"), wanted, outputs, strict=True):
        if output is not None and not is_wanted:
            raise ValueError(f"distance_transform_edt: {name} is given, and return_{name} is false")
    x, options = as_array(input, *outputs), abi.DistanceOptions()
    x = x if x.ndim else x[None]
    if sampling is not None:
        options.spacing = (ctypes.c_double * x.ndim)(*Axes(x).each(sampling, "sampling"))

    made = results(lib.tlf_distance_transform, x, options=options, wanted=wanted)
    returned = []
    for result, output in zip(made, itertools.compress(outputs, wanted), strict=True):
        if output is None:
            returned.append(result)
        else:
            stored(result, output)
    return tuple(returned) if len(returned) > 1 else next(iter(returned), None)
