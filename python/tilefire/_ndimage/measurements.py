"""Statistics of labelled objects."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

import tilefire as tl

from .._binding.arguments import INT64_MAX, bounded
from .._engine.array import Array
from .._engine.operands import ArrayLike
from .groups import Extreme, Groups, Selection, grouped, in_double


def sum_labels(input: ArrayLike, labels: ArrayLike | None = None, index: ArrayLike | None = None) -> Array:
    """The sum of the elements that have each label in `index`. `labels` broadcasts with `input`.

    One label gives a scalar. Without an index, all the elements whose labels are above 0 are taken together, and
    without labels, all the elements. The other measurements choose their elements in the same way.
    """
    x, groups = grouped(input, labels, index)
    return groups.sum(x)


def sum(input: ArrayLike, labels: ArrayLike | None = None, index: ArrayLike | None = None) -> Array:
    """The older name of `sum_labels`."""
    return sum_labels(input, labels, index)


def mean(input: ArrayLike, labels: ArrayLike | None = None, index: ArrayLike | None = None) -> Array:
    """The mean for each label, or NaN for one that does not occur. The arguments are those of `sum_labels`."""
    x, groups = grouped(input, labels, index)
    return groups.mean(x)


def variance(input: ArrayLike, labels: ArrayLike | None = None, index: ArrayLike | None = None) -> Array:
    """The mean square of the differences from each label's `mean`."""
    x, groups = grouped(input, labels, index)
    return groups.variance(x)


def standard_deviation(input: ArrayLike, labels: ArrayLike | None = None, index: ArrayLike | None = None) -> Array:
    """The root of each label's `variance`."""
    return tl.sqrt(variance(input, labels, index))


def median(input: ArrayLike, labels: ArrayLike | None = None, index: ArrayLike | None = None) -> Array:
    """The median for each label, or NaN for one that does not occur. The arguments are those of `sum_labels`."""
    x, groups = grouped(input, labels, index)
    return groups.median(x)


def minimum(input: ArrayLike, labels: ArrayLike | None = None, index: ArrayLike | None = None) -> Array:
    """The least value for each label, or 0 for a listed one that does not occur."""
    x, groups = grouped(input, labels, index)
    return groups.extreme(x, "min")


def maximum(input: ArrayLike, labels: ArrayLike | None = None, index: ArrayLike | None = None) -> Array:
    """The greatest value for each label, or 0 for a listed one that does not occur."""
    x, groups = grouped(input, labels, index)
    return groups.extreme(x, "max")


def _as_points(coordinates: NDArray[Any], groups: Selection | Groups) -> Any:
    """From a row for each axis, to a tuple for each label."""
    points = list(map(tuple, coordinates.T.tolist()))
    return points if isinstance(groups, Groups) else points[0]


def _positions(x: Array, groups: Selection | Groups, which: Extreme) -> Any:
    places = np.asarray(groups.place(x, which)).ravel()
    return _as_points(np.array(np.unravel_index(places, x.shape or (1,)))[: x.ndim], groups)


def minimum_position(input: ArrayLike, labels: ArrayLike | None = None, index: ArrayLike | None = None) -> Any:
    """Where each label's `minimum` first occurs: a tuple of ints, or for several labels a list of them."""
    return _positions(*grouped(input, labels, index), "min")


def maximum_position(input: ArrayLike, labels: ArrayLike | None = None, index: ArrayLike | None = None) -> Any:
    """Where each label's `maximum` first occurs: a tuple of ints, or for several labels a list of them."""
    return _positions(*grouped(input, labels, index), "max")


def extrema(
    input: ArrayLike, labels: ArrayLike | None = None, index: ArrayLike | None = None
) -> tuple[Array, Array, Any, Any]:
    """The results of `minimum`, `maximum`, `minimum_position` and `maximum_position`."""
    x, groups = grouped(input, labels, index)
    return (
        groups.extreme(x, "min"),
        groups.extreme(x, "max"),
        _positions(x, groups, "min"),
        _positions(x, groups, "max"),
    )


def center_of_mass(input: ArrayLike, labels: ArrayLike | None = None, index: ArrayLike | None = None) -> Any:
    """The mean position of each label, weighted by `input`: a tuple of floats, or for several labels a list of them."""
    x, groups = grouped(input, labels, index)
    masses = in_double(x)
    grids = tl.ix_(*(tl.arange(length, dtype=masses.dtype, device=x.device) for length in x.shape))
    moments = tl.stack([groups.sum(each).ravel() for each in (masses, *(masses * grid for grid in grids))])
    return _as_points(np.asarray(moments[1:] / moments[0]), groups)


def histogram(
    input: ArrayLike,
    min: float,
    max: float,
    bins: SupportsIndex,
    labels: ArrayLike | None = None,
    index: ArrayLike | None = None,
) -> Array | list[Array | None]:
    """The counts in equal bins from `min` to `max`. Several labels give a list, with None for one that is absent."""
    if not min <= max:
        raise ValueError(f"histogram: min {min} is not at most max {max}")
    x, groups = grouped(input, labels, index, compact=True)
    edges = tl.linspace(min, max, bounded(bins, "bins", 1, INT64_MAX) + 1, device=x.device)
    if isinstance(groups, Selection):
        return tl.histogram(groups.chosen(x), edges)[0]
    rows = groups.histograms(x, edges).reshape(-1, len(edges) - 1)
    return [row if count else None for row, count in zip(rows, groups.count().ravel().tolist(), strict=True)]
