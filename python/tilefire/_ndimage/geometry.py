"""Values between the elements, by B-splines. Element i is at coordinate i."""

import ctypes
import math
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

import tilefire as tl

from .._binding import abi
from .._binding.arguments import Ints, as_tuple, axis_indices, axis_set, bounded, choice, rank_and_dims
from .._binding.library import Function, lib
from .._engine.array import Array, as_array
from .._engine.dtypes import dtype_code
from .._engine.operands import ArrayLike, available, pointers_to
from .._image.stencil import filled
from .arguments import Axes, Floats, Mode, on_host
from .outputs import Output, Target, can_hold, rounded, truncated_sums

_HIGHEST_ORDER = 5

# By mode: the border, what lies outside, and the border that `spline_filter` takes.
_MODES = {
    "constant": ("reflect", "fill", "reflect"),
    "grid-constant": ("constant", "border", "reflect"),
    "nearest": ("edge", "border", "symmetric"),
    "reflect": ("symmetric", "border", "symmetric"),
    "grid-mirror": ("symmetric", "border", "symmetric"),
    "mirror": ("reflect", "border", "reflect"),
    "wrap": ("reflect", "wrap", "reflect"),
    "grid-wrap": ("wrap", "border", "wrap"),
}


class _Sampler:
    """All that says how an array is sampled, but for the coordinates."""

    def __init__(
        self, x: Array, output: Output, order: SupportsIndex, mode: str, cval: complex, prefilter: bool
    ) -> None:
        if x.ndim == 0:
            raise ValueError("an array of rank 0 has no axes to sample")
        self.target, self._order = Target(output, x), bounded(order, "order", 0, _HIGHEST_ORDER)
        border, outside, _ = choice(mode, "mode", _MODES)
        only_copies = self._order == 0 and self.target.dtype == x.dtype and can_hold(x.dtype, cval)
        self._options = filled(
            abi.SampleOptions,
            cval,
            x,
            border=abi.BORDERS[border],
            outside=abi.OUTSIDES[outside],
            has_coefficients=not prefilter,
            dtype=dtype_code(x.dtype if only_copies else self.target.working),
        )

    def sample(self, function: Function, x: Array, *coordinates: object) -> Array:
        return rounded(x._array(function(x, *coordinates, self._order, self._options)), self.target.dtype)

    def affine(self, x: Array, rows: Sequence[Sequence[float]], shape: Ints) -> Array:
        """Each row has the factors and then the offset for one of the last axes."""
        numbers = [number for row in rows for number in row]
        matrix = (ctypes.c_double * len(numbers))(*numbers)
        return self.sample(lib.tlf_affine_transform, x, len(rows), matrix, *rank_and_dims(shape))


def map_coordinates(
    input: ArrayLike,
    coordinates: ArrayLike,
    output: Output = None,
    order: SupportsIndex = 3,
    mode: Mode = "constant",
    cval: complex = 0.0,
    prefilter: bool = True,
) -> Array:
    """The values at `coordinates`, whose first axis runs over the axes of `input`, and whose others are the result's.

    `order` is 0 for the nearest element, 1 for straight lines, and up to 5. Without `prefilter`, the input is taken to
    have been through `spline_filter`. Coordinates that are a lazy expression are computed as they are used.
    """
    x = as_array(input, output, coordinates)
    sampler, places = _Sampler(x, output, order, mode, cval, prefilter), as_array(coordinates, x)
    if places.shape[:1] != (x.ndim,):
        raise ValueError(f"coordinates of shape {places.shape} must start with the {x.ndim} axes of shape {x.shape}")
    return sampler.target.deliver(sampler.sample(lib.tlf_map_coordinates, x, places))


def _affine_rows(x: Array, matrix: NDArray[Any], offset: Floats, rank: int) -> list[list[float]]:
    """From any of SciPy's forms of a matrix, for a result of that rank."""
    rows: list[list[float]] = (np.diag(matrix) if matrix.ndim == 1 else matrix).tolist()
    if rank == x.ndim and matrix.shape in ((rank, rank + 1), (rank + 1, rank + 1)):
        if rows[rank:] not in ([], [[0] * rank + [1]]):
            raise ValueError(f"the last row of a homogeneous matrix is {rows[rank]}, and must be zeros and then 1")
        return rows[:rank]
    if (matrix.shape * 2 if matrix.ndim == 1 else matrix.shape) != (x.ndim, rank):
        raise ValueError(f"a matrix of shape {matrix.shape} does not take {rank} coordinates to {x.ndim}")
    return [[*row, each] for row, each in zip(rows, Axes(x).each(offset, "offset"), strict=True)]


def affine_transform(
    input: ArrayLike,
    matrix: ArrayLike,
    offset: Floats = 0.0,
    output_shape: Ints | None = None,
    output: Output = None,
    order: SupportsIndex = 3,
    mode: Mode = "constant",
    cval: complex = 0.0,
    prefilter: bool = True,
) -> Array:
    """The array whose element at index i is the value at `matrix @ i + offset`.

    The matrix may also be just its diagonal, or have the offset as one more column, or be homogeneous. The last
    arguments are those of `map_coordinates`.
    """
    x = as_array(input, output)
    sampler = _Sampler(x, output, order, mode, cval, prefilter)
    like = x if sampler.target.array is None else sampler.target.array
    shape = like.shape if output_shape is None else as_tuple(output_shape)
    return sampler.target.deliver(sampler.affine(x, _affine_rows(x, on_host(matrix, float), offset, len(shape)), shape))


def shift(
    input: ArrayLike,
    shift: Floats,
    output: Output = None,
    order: SupportsIndex = 3,
    mode: Mode = "constant",
    cval: complex = 0.0,
    prefilter: bool = True,
) -> Array:
    """Moves the contents towards higher indices. The last arguments are those of `map_coordinates`."""
    x = as_array(input, output)
    sampler, shifts = _Sampler(x, output, order, mode, cval, prefilter), Axes(x).each(shift, "shift")
    rows = [[*(axis == other for other in range(x.ndim)), -float(each)] for axis, each in enumerate(shifts)]
    return sampler.target.deliver(sampler.affine(x, rows, x.shape))


def _zoomed_places(x: Array, length: int, count: int, grid_mode: bool) -> Array:
    steps = tl.arange(count, dtype=available(np.dtype(float), x.device), device=x.device)
    if grid_mode:
        return (steps + 0.5) * (length / max(count, 1)) - 0.5
    return tl.minimum(steps * ((length - 1) / max(count - 1, 1)), length - 1)  # which rounding could pass


def zoom(
    input: ArrayLike,
    zoom: Floats,
    output: Output = None,
    order: SupportsIndex = 3,
    mode: Mode = "constant",
    cval: complex = 0.0,
    prefilter: bool = True,
    *,
    grid_mode: bool = False,
) -> Array:
    """Multiplies the length of each axis by a factor. The other arguments are those of `map_coordinates`.

    The centres of the first and the last elements stay in place. With `grid_mode` their outer edges do, and then the
    modes to use are "grid-constant" and "grid-wrap" rather than "constant" and "wrap".
    """
    x = as_array(input, output)
    sampler, factors = _Sampler(x, output, order, mode, cval, prefilter), Axes(x).each(zoom, "zoom")
    if not all(0 <= factor < math.inf for factor in factors):
        raise ValueError(f"zoom {zoom} is negative or not finite")
    if prefilter and all(factor == 1 for factor in factors):
        return sampler.target.deliver(x)
    vectors = [
        _zoomed_places(x, length, round(length * float(factor)), grid_mode)
        for length, factor in zip(x.shape, factors, strict=True)
    ]
    return sampler.target.deliver(sampler.sample(lib.tlf_sample_grid, x, x.ndim, pointers_to(vectors)))


def _cosine_and_sine(degrees: float) -> tuple[float, float]:
    """Exact at right angles, where the least error would move an edge outside."""
    if not math.isfinite(degrees):
        raise ValueError(f"angle {degrees} is not finite")
    rest = math.remainder(degrees, 90)
    cosine, sine = math.cos(math.radians(rest)), math.sin(math.radians(rest))
    for _ in range(round((degrees - rest) / 90) % 4):
        cosine, sine = -sine, cosine
    return cosine, sine


def rotate(
    input: ArrayLike,
    angle: float,
    axes: Ints = (1, 0),
    reshape: bool = True,
    output: Output = None,
    order: SupportsIndex = 3,
    mode: Mode = "constant",
    cval: complex = 0.0,
    prefilter: bool = True,
) -> Array:
    """Turns each plane of two `axes` anticlockwise about its centre, by `angle` degrees.

    With `reshape`, the result is large enough to hold all of it. The last arguments are those of `map_coordinates`.
    """
    x = as_array(input, output)
    sampler, plane = _Sampler(x, output, order, mode, cval, prefilter), sorted(axis_indices(axes, x.ndim))
    if len(plane) != 2:
        raise ValueError(f"axes {axes} are not two")
    cosine, sine = _cosine_and_sine(float(angle))
    turn, lengths = ((cosine, sine), (-sine, cosine)), [x.shape[axis] for axis in plane]
    height, width = [int(abs(a) * lengths[0] + abs(b) * lengths[1] + 0.5) for a, b in turn] if reshape else lengths
    rows = [
        (a, b, (length - 1) / 2 - (a * (height - 1) + b * (width - 1)) / 2)
        for (a, b), length in zip(turn, lengths, strict=True)
    ]
    if plane[0] == x.ndim - 2:
        return sampler.target.deliver(sampler.affine(x, rows, (height, width)))
    planes = sampler.affine(tl.moveaxis(x, plane, (-2, -1)), rows, (height, width))
    return sampler.target.deliver(tl.moveaxis(planes, (-2, -1), plane))


def _coefficients(input: ArrayLike, order: SupportsIndex, axes: Ints | None, output: Output, mode: str) -> Array:
    x = as_array(input, output)
    target, listed = Target(output, x), Axes(x, axes).listed
    degree, border = bounded(order, "order", 0, _HIGHEST_ORDER), abi.BORDERS[choice(mode, "mode", _MODES)[2]]
    for together in [listed] if target.is_inexact else [[axis] for axis in listed]:
        x = x.astype(target.working, copy=False)
        x = truncated_sums(x._array(lib.tlf_spline_filter(x, axis_set(together), degree, border)), target.dtype)
    return target.deliver(x)


def spline_filter(
    input: ArrayLike, order: SupportsIndex = 3, output: Output = np.float64, mode: Mode = "mirror"
) -> Array:
    """The coefficients of the spline that passes through the elements, to sample often with `prefilter=False`."""
    return _coefficients(input, order, None, output, mode)


def spline_filter1d(
    input: ArrayLike,
    order: SupportsIndex = 3,
    axis: SupportsIndex = -1,
    output: Output = np.float64,
    mode: Mode = "mirror",
) -> Array:
    """`spline_filter` along one axis."""
    return _coefficients(input, order, axis, output, mode)
