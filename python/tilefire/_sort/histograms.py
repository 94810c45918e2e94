"""Counting the elements of a whole array into bins. These calls wait for the device."""

import math
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np

from .._array.arranging import diff
from .._array.spacing import linspace
from .._binding import abi
from .._binding.arguments import INT64_MAX, as_int64, bounded
from .._binding.library import lib
from .._engine.array import Array, apply, as_array
from .._engine.dtypes import float64, uint8
from .._engine.operands import ArrayLike, available, promoted
from .._engine.promotion import result_type
from .bin_rules import Limits, count_by_rule, on_host
from .sorting import searchsorted

__all__ = ["bincount", "digitize", "histogram", "histogram2d", "histogram_bin_edges", "histogramdd"]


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


def digitize(x: ArrayLike, bins: ArrayLike, right: bool = False) -> Array:
    """The number of each element's bin, where bin 0 lies before the first of the edges `bins`, which rise or fall.

    A bin holds its lower edge, or if `right`, its upper.
    """
    x, edges = as_array(x, bins), as_array(bins, x)
    if "c" in (x.dtype.kind, edges.dtype.kind):
        raise TypeError("digitize: complex numbers have no bins")
    if edges.ndim != 1:
        raise ValueError(f"digitize: edges of shape {edges.shape} are not a vector")
    side: Any = "left" if right else "right"
    if not (edges[1:] < edges[:-1]).any():
        return searchsorted(edges, x, side)
    if (edges[1:] > edges[:-1]).any():
        raise ValueError("digitize: the edges both rise and fall")
    return len(edges) - searchsorted(edges[::-1], x, side)


def _rank(value: Any) -> int:
    return value.ndim if isinstance(value, Array) else np.ndim(value)


def _checked(limits: Limits) -> Limits:
    """Each keeps its type, since NumPy works the edges out in that."""
    low, high = (on_host(limit) if isinstance(limit, Array) else limit for limit in limits)
    if not (math.isfinite(low) and math.isfinite(high) and low <= high):
        raise ValueError(f"range {float(low)} to {float(high)} must be finite, and must not fall")
    return (low - 0.5, high + 0.5) if low == high else (low, high)


def _range_of(x: Array) -> Limits:
    if x.size == 0:
        return 0, 1
    skipping = abi.ReduceOptions(skip_nan=True)
    low, high = (on_host(x._result(end(x, abi.ALL_AXES, skipping))) for end in (lib.tlf_min, lib.tlf_max))
    return (0, 1) if math.isnan(low) else (low, high)


def _even_edges(x: Array, bins: Any, limits: Limits | None, beside: Array | float) -> Array:
    """The edges have a type that holds the limits and what is `beside` them."""
    count = bounded(bins, "bins", 1, INT64_MAX - 1)
    if limits is None and x.size:
        return x._result(lib.tlf_histogram_edges(x, count))
    low, high = (0, 1) if limits is None else _checked(limits)
    dtype = available(result_type(beside, low, high), x.device)
    edges = linspace(low, high, count + 1, dtype=dtype if dtype.kind == "f" else None, device=x.device)
    if not (edges[:-1] < edges[1:]).all():
        raise ValueError(f"{count} bins are too many for the range {float(low)} to {float(high)} in {edges.dtype}")
    return edges


def _given_edges(bins: ArrayLike, x: Array) -> Array:
    edges = as_array(bins, x)
    if edges.ndim != 1:
        raise ValueError(f"edges of shape {edges.shape} are not a vector")
    if (edges[:-1] > edges[1:]).any():
        raise ValueError("the edges fall somewhere")
    return edges


def histogram_bin_edges(
    a: ArrayLike, bins: ArrayLike | str = 10, range: Limits | None = None, weights: ArrayLike | None = None
) -> Array:
    """The edges that `histogram` would use: `bins` itself, unless that is a count or a rule."""
    x = as_array(a, bins, weights)
    if weights is not None and (shape := as_array(weights, x).shape) != x.shape:
        raise ValueError(f"weights of shape {shape} do not match shape {x.shape}")
    if not isinstance(bins, str):
        return _given_edges(bins, x) if _rank(bins) else _even_edges(x, bins, range, x)
    if weights is not None or x.dtype.kind == "c":
        raise TypeError(f"the rule {bins!r} is only for real values without weights")
    x = x.astype(uint8) if x.dtype.kind == "b" else x
    limits = _checked(_range_of(x) if range is None else range)
    return _even_edges(x, count_by_rule(bins, x, limits), limits, x)


def _widths(edges: Array) -> Array:
    return diff(edges if edges.dtype.kind == "f" else edges.astype(promoted(edges, float64)))


def histogram(
    a: ArrayLike,
    bins: ArrayLike | str = 10,
    range: Limits | None = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
) -> tuple[Array, Array]:
    """(counts, edges). A bin holds its lower edge, and the last its upper too. NaN and what lies outside are left out.

    `bins` is the edges, or a count of equal bins over `range`, which by default runs from the least element to the
    greatest. Or it is a rule that finds the count: "auto", "fd", "doane", "scott", "stone", "rice", "sturges" or
    "sqrt". `weights` have the shape of `a`, and are summed in place of counting. A `density` integrates to 1.
    """
    x = as_array(a, bins, weights)
    weights = None if weights is None else as_array(weights, x)
    edges = as_array(bins, x) if _rank(bins) else histogram_bin_edges(x, bins, range, weights)
    if weights is None:
        counts = x._result(lib.tlf_histogram(x, edges))
    else:
        counts = x._result(lib.tlf_weighted_histogram(x, weights, edges)).astype(weights.dtype, copy=False)
    if density:
        counts = counts / _widths(edges).astype(promoted(edges, float64), copy=False) / counts.sum()
    return counts, edges


def _coordinates(sample: Any, *beside: object) -> list[Array]:
    """A vector for each dimension, in one type."""
    if isinstance(sample, (list, tuple)) and sample and _rank(sample[0]):
        given = [as_array(each, *sample, *beside) for each in sample]
        vectors = [each.astype(result_type(*given), copy=False) for each in given]
    else:
        table = as_array(sample, *beside)
        vectors = list(table.T) if table.ndim == 2 else [table]
    if not vectors or any(each.shape != (vectors[0].size,) for each in vectors):
        raise ValueError(f"coordinates of shapes {[each.shape for each in vectors]} are not vectors of one length")
    return vectors


def _for_each(values: Any, name: str, count: int) -> list[Any]:
    if not isinstance(values, (list, tuple)) and _rank(values) == 0:
        return [values] * count
    if len(values) != count:
        raise ValueError(f"{name} has {len(values)} entries, and needs one for each of {count} dimensions")
    return list(values)


def _count_cells(vectors: list[Array], edges: list[Array], weights: ArrayLike | None) -> Array:
    """What lies outside goes to one more cell, which is dropped."""
    shape = [len(each) - 1 for each in edges]
    if min(shape) < 1:
        raise ValueError("each dimension needs at least 2 edges")
    size = bounded(math.prod(shape), "the count of cells", 1, INT64_MAX - 1)
    cells: Any = 0
    inside: Any = True
    for x, along in zip(vectors, edges, strict=True):
        cells = cells * (len(along) - 1) + searchsorted(along[1:-1], x, "right")
        inside = inside & (x >= along[0]) & (x <= along[-1])
    counts = bincount(apply(lib.tlf_where, inside, cells, size), weights, size + 1)
    return counts[:size].reshape(shape).astype(promoted(counts, float64))


def histogramdd(
    sample: ArrayLike,
    bins: ArrayLike = 10,
    range: Sequence[Limits | None] | None = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
) -> tuple[Array, list[Array]]:
    """(counts, edges): `histogram` in several dimensions. The counts are floats, and the edges a list of vectors.

    `sample` is an array with a row for each point, or a list with a vector for each dimension. `bins` is one count for
    them all, or a count or edges for each. `range` has a pair or None for each.
    """
    vectors = _coordinates(sample, bins, weights)
    rank = len(vectors)
    edges = [
        _given_edges(own, x) if _rank(own) else _even_edges(x, own, limits, 1.0)
        for x, own, limits in zip(vectors, _for_each(bins, "bins", rank), _for_each(range, "range", rank), strict=True)
    ]
    counts = _count_cells(vectors, edges, weights)
    if density:
        total = counts.sum()
        for axis, along in enumerate(edges):
            counts = counts / _widths(along).reshape(-1, *(1,) * (rank - 1 - axis))
        counts = counts / total
    return counts, edges


def histogram2d(
    x: ArrayLike,
    y: ArrayLike,
    bins: ArrayLike = 10,
    range: Sequence[Limits | None] | None = None,
    density: bool | None = None,
    weights: ArrayLike | None = None,
) -> tuple[Array, Array, Array]:
    """(counts, x_edges, y_edges): `histogramdd` of two vectors. More than two numbers in `bins` are edges for both."""
    given: Any = bins
    is_shared = (isinstance(bins, (list, tuple)) or _rank(bins)) and len(given) > 2
    counts, (x_edges, y_edges) = histogramdd([x, y], [bins, bins] if is_shared else bins, range, density, weights)
    return counts, x_edges, y_edges
