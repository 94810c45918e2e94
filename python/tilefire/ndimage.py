"""Filters, geometry, morphology and measurements of N-dimensional images, as in `scipy.ndimage`.

These arguments mean the same in every function that has them:

- `output` is the result's type, by default the input's, or an array to write it to, which may be the input.
- `mode` is what lies beyond the edges: "reflect", "constant" for `cval`, "nearest", "mirror", "wrap", "grid-mirror",
  "grid-constant" or "grid-wrap". A separable filter also takes one for each axis.
- `origin` moves a window towards lower indices.
- `axes` are those to work along, by default all. A size, a sigma or an origin is one for all of them, or one for each.
"""

from typing import TYPE_CHECKING

from ._engine.absent import refuse as _refuse
from ._ndimage.binary import (
    binary_closing,
    binary_dilation,
    binary_erosion,
    binary_fill_holes,
    binary_hit_or_miss,
    binary_opening,
    binary_propagation,
)
from ._ndimage.derivatives import (
    gaussian_gradient_magnitude,
    gaussian_laplace,
    generic_gradient_magnitude,
    generic_laplace,
    laplace,
    prewitt,
    sobel,
)
from ._ndimage.fourier import fourier_ellipsoid, fourier_gaussian, fourier_shift, fourier_uniform
from ._ndimage.geometry import affine_transform, map_coordinates, rotate, shift, spline_filter, spline_filter1d, zoom
from ._ndimage.grey import (
    black_tophat,
    grey_closing,
    grey_dilation,
    grey_erosion,
    grey_opening,
    morphological_gradient,
    morphological_laplace,
    white_tophat,
)
from ._ndimage.measurements import (
    center_of_mass,
    extrema,
    histogram,
    maximum,
    maximum_position,
    mean,
    median,
    minimum,
    minimum_position,
    standard_deviation,
    sum,
    sum_labels,
    variance,
)
from ._ndimage.ranks import (
    maximum_filter,
    maximum_filter1d,
    median_filter,
    minimum_filter,
    minimum_filter1d,
    percentile_filter,
    rank_filter,
)
from ._ndimage.regions import distance_transform_edt, find_objects, label
from ._ndimage.structures import generate_binary_structure, iterate_structure
from ._ndimage.sums import (
    convolve,
    convolve1d,
    correlate,
    correlate1d,
    gaussian_filter,
    gaussian_filter1d,
    uniform_filter,
    uniform_filter1d,
)

__all__ = [
    "correlate", "convolve", "correlate1d", "convolve1d", "uniform_filter", "uniform_filter1d", "gaussian_filter",
    "gaussian_filter1d", "sobel", "prewitt", "generic_laplace", "generic_gradient_magnitude", "laplace",
    "gaussian_laplace", "gaussian_gradient_magnitude", "minimum_filter", "maximum_filter", "minimum_filter1d",
    "maximum_filter1d", "rank_filter", "percentile_filter", "median_filter", "fourier_gaussian", "fourier_uniform",
    "fourier_shift", "fourier_ellipsoid", "map_coordinates", "affine_transform", "shift", "zoom", "rotate",
    "spline_filter", "spline_filter1d", "generate_binary_structure", "iterate_structure", "binary_erosion",
    "binary_dilation", "binary_opening", "binary_closing", "binary_propagation", "binary_fill_holes",
    "binary_hit_or_miss", "grey_erosion", "grey_dilation", "grey_opening", "grey_closing", "white_tophat",
    "black_tophat", "morphological_gradient", "morphological_laplace", "label", "find_objects",
    "distance_transform_edt", "sum_labels", "sum", "mean", "variance", "standard_deviation", "median", "minimum",
    "maximum", "minimum_position", "maximum_position", "extrema", "center_of_mass", "histogram",
]  # fmt: skip

if not TYPE_CHECKING:  # to which a __getattr__ would make any name one of ours

    def __getattr__(name: str) -> object:
        _refuse("scipy.ndimage", "module 'tilefire.ndimage'", name)


del TYPE_CHECKING
