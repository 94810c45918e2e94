"""Counting the elements of a whole array into bins. These calls wait for the device."""

import math
from typing import Any, SupportsIndex

import numpy as np

from .._array.arranging import diff
from .._array.spacing import linspace
from .._binding.arguments import INT64_MAX, as_int64, bounded
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.dtypes import float64
from .._engine.operands import ArrayLike, available, promoted
from .._engine.promotion import result_type

__all__ = ["bincount", "histogram", "histogram_bin_edges"]


def bincount(x: ArrayLike, /, weights: ArrayLike | None = None, minlength: SupportsIndex = 0) -> Array:
    """How often each of 0, 1, 2... occurs in `x`, up to the largest and in at least `minlength` bins.

    With `weights`, which have the shape of `x`, it is their sum for each, as float64.
    """
    x = as_array(x, weights)
    least = as_int64(minlength, "minlength")
    if weights is None:
        return x._result(lib.tlf_bincount(x, least))
    weights = as_array(weights, x)
    return x._result(lib.tlf_weighted_bincount(x, weights.astype(promoted(weights, float64), copy=False), least))


def _spaced_edges(x: Array, count: int, limits: tuple[float, float]) -> Array:
    low, high = map(float, limits)
    if not (math.isfinite(low) and math.isfinite(high) and low <= high):
        raise ValueError(f"range {low} to {high} must be finite, and must not fall")
    # As in NumPy, the edges are worked out in the limits' own type, and stored in one that holds the elements too.
    first, last = limits
    if low == high:
        first, last = first - 0.5, last + 0.5
    dtype = available(result_type(x, first, last), x.device)
    edges = linspace(first, last, count + 1, dtype=dtype if dtype.kind == "f" else None, device=x.device)
    if not (edges[:-1] < edges[1:]).all():
        raise ValueError(f"{count} bins are too many for the range {low} to {high} in {edges.dtype}")
    return edges


def histogram_bin_edges(
    x: ArrayLike,
    /,
    bins: ArrayLike = 10,
    range: tuple[float, float] | None = None,
    weights: ArrayLike | None = None,
) -> Array:
    """The edges that `histogram` would use: `bins` itself, unless that is a count. `weights` change nothing."""
    x = as_array(x, bins, weights)
    if isinstance(bins, str):
        raise TypeError(f"bins must be a count or a vector of edges, and not {bins!r}")
    given: Any = bins
    if (given.ndim if isinstance(bins, Array) else np.ndim(given)) > 0:
        return as_array(bins, x)
    count = bounded(given, "bins", 1, INT64_MAX - 1)
    return x._result(lib.tlf_histogram_edges(x, count)) if range is None else _spaced_edges(x, count, range)


def histogram(
    x: ArrayLike,
    /,
    bins: ArrayLike = 10,
    range: tuple[float, float] | None = None,
    density: bool | None = False,
    weights: ArrayLike | None = None,
) -> tuple[Array, Array]:
    """(counts, edges). A bin holds its lower edge, and the last its upper too. NaN and what lies outside are left out.

    `bins` is the edges, or a count of equal bins over `range`, which by default runs from the least element to the
    greatest. `weights` have the shape of `x`, and are summed in place of counting. A `density` integrates to 1.
    """
    x = as_array(x, bins, weights)
    edges = histogram_bin_edges(x, bins, range)
    if weights is None:
        counts = x._result(lib.tlf_histogram(x, edges))
    else:
        weights = as_array(weights, x)
        counts = x._result(lib.tlf_weighted_histogram(x, weights, edges)).astype(weights.dtype, copy=False)
    if density:
        counts = counts / diff(edges.astype(promoted(edges, float64), copy=False)) / counts.sum()
    return counts, edges
