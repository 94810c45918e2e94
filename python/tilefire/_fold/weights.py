"""The weights of a statistic, lined up with its elements."""

from .._array.views import expand_dims, moveaxis
from .._binding.arguments import Ints, axis_indices
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike


def weights_for(x: Array, weights: ArrayLike, axes: Ints | None) -> Array:
    """Weights that have the lengths of `axes`, in that order, are laid along them. Any others are left to broadcast."""
    weights = as_array(weights, x)
    if axes is None or weights.shape == x.shape:
        return weights
    places = axis_indices(axes, x.ndim)
    if weights.shape != tuple(x.shape[place] for place in places):
        return weights
    return moveaxis(expand_dims(weights, range(weights.ndim, x.ndim)), range(weights.ndim), places)
