"""Images to patches and back (im2col and col2im), and the convolution that is made of patches."""

import math
from typing import Any, SupportsIndex

import numpy as np

from .._binding import abi
from .._binding.arguments import INT64_MAX, Ints, as_tuple, bounded
from .._binding.library import lib
from .._engine.array import Array, as_array, as_arrays
from .._engine.operands import ArrayLike
from .._fold.phases import unwrap_phases

__all__ = ["conv2d", "unwrap", "wrap"]


def _pair(values: Ints, name: str, least: int = -INT64_MAX) -> tuple[int, int]:
    numbers = [bounded(value, name, least, INT64_MAX) for value in as_tuple(values)]
    if len(numbers) not in (1, 2):
        raise ValueError(f"{name} {values} is not an integer or a pair")
    return numbers[0], numbers[-1]


def _spacing(stride: Ints, padding: Ints, dilation: Ints) -> dict[str, tuple[int, int]]:
    # To C, a stride or dilation of 0 would mean the default.
    return {
        "stride": _pair(stride, "stride", least=1),
        "padding": _pair(padding, "padding"),
        "dilation": _pair(dilation, "dilation", least=1),
    }


def _options(stride: Ints, padding: Ints, dilation: Ints, columns: bool) -> abi.PatchOptions:
    return abi.PatchOptions(**_spacing(stride, padding, dilation), columns=columns)


def unwrap(
    x: ArrayLike,
    window: Ints | float | None = None,
    axis: SupportsIndex | None = None,
    *,
    discont: float | None = None,
    period: float | None = None,
    stride: Ints = 1,
    padding: Ints = 0,
    dilation: Ints = 1,
    columns: bool = False,
) -> Array:
    """Without a window, unwraps phases as `numpy.unwrap` does. With one, cuts images into patches.

    Phases get whole periods added, by default of 2 pi, so that no step along `axis` is more than half of one. Steps
    below `discont` stay. That may also be the second argument, unless it is an int and `x` has several axes and no
    `axis` or `period` is given.

    Patches go from (..., H, W) to (..., patches, window height * width), both in row-major order. `window`, `stride`,
    `padding` and `dilation` are each an int or a pair (vertical, horizontal), and the padding is zeros. `columns`
    swaps the result's last two axes.
    """
    x = as_array(x)
    second: Any = window
    is_whole = np.ndim(second) > 0 or np.asarray(second).dtype.kind in "iu" or isinstance(second, int)
    if is_whole and (x.ndim > 1 or np.ndim(second) > 0) and axis is None and discont is None and period is None:
        return x._result(lib.tlf_unwrap(x, *_pair(second, "window"), _options(stride, padding, dilation, columns)))
    if (
        (stride, padding, dilation, columns) != (1, 0, 1, False)
        or np.ndim(second)
        or not (second is None or discont is None)
    ):
        raise TypeError(
            "unwrap: give a window of integers for patches of an image, or discont, axis and period for phases"
        )
    return unwrap_phases(
        x,
        second if discont is None else discont,
        -1 if axis is None else axis,
        period=math.tau if period is None else period,
    )


def wrap(
    patches: ArrayLike,
    shape: Ints,
    window: Ints,
    *,
    stride: Ints = 1,
    padding: Ints = 0,
    dilation: Ints = 1,
    columns: bool = False,
) -> Array:
    """The adjoint of `unwrap`: patches back to images of `shape`, which is (H, W). Overlaps add."""
    patches = as_array(patches)
    options = _options(stride, padding, dilation, columns)
    return patches._result(lib.tlf_wrap(patches, *_pair(shape, "shape"), *_pair(window, "window"), options))


def conv2d(
    images: ArrayLike,
    filters: ArrayLike,
    *,
    stride: Ints = 1,
    padding: Ints = 0,
    dilation: Ints = 1,
    groups: SupportsIndex = 1,
    scratch_bytes: SupportsIndex | None = None,
) -> Array:
    """The convolution of neural networks: (..., C, H, W) and (F, C / groups, h, w) -> (..., F, rows, columns).

    The filters are not flipped, and `stride`, `padding` and `dilation` are as for `unwrap`. Each of the `groups`
    has its own share of the channels and of the filters. No patches are stored, so any `scratch_bytes` is enough.
    """
    images, filters = as_arrays(images, filters)
    scratch = 0 if scratch_bytes is None else bounded(scratch_bytes, "scratch_bytes", 1, INT64_MAX)
    options = abi.Conv2dOptions(
        **_spacing(stride, padding, dilation), scratch_bytes=scratch, groups=bounded(groups, "groups", 1, INT64_MAX)
    )
    return images._result(lib.tlf_conv2d(images, filters, options))
