"""Signal processing, with the names and meanings of `scipy.signal`."""

from ._binding.library import lib
from ._engine.array import Array
from ._engine.operands import ArrayLike
from ._image.convolution import Extent, weighted_sums
from ._image.stencil import Mode

__all__ = ["convolve", "correlate"]


def convolve(
    x: ArrayLike, weights: ArrayLike, mode: Extent = "full", *, boundary: Mode = "constant", cval: complex = 0
) -> Array:
    """The convolution of two arrays of one rank, by direct sums. The "same" mode gives the shape of `x`.

    Only the last 3 axes of `weights` may be longer than 1. `boundary` is what lies beyond `x`, by the names of
    scipy.ndimage, and `cval` what a constant one holds.
    """
    return weighted_sums(lib.tlf_convolve, x, weights, mode, boundary, cval)


def correlate(
    x: ArrayLike, weights: ArrayLike, mode: Extent = "full", *, boundary: Mode = "constant", cval: complex = 0
) -> Array:
    """`convolve` with the weights flipped and conjugated."""
    return weighted_sums(lib.tlf_correlate, x, weights, mode, boundary, cval)
