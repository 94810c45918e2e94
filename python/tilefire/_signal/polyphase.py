"""Changes of sampling rate by a ratio of integers."""

import math
from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .._binding import abi
from .._binding.arguments import as_axis, axis_index, bounded, choice
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, available
from .._fold import reductions
from .._image.stencil import filled
from .._sort.quantiles import median
from .recursive import beside, on_device, polynomial
from .windows import Window, host_window

__all__ = ["resample_poly", "upfirdn"]

_MOST_FACTOR = 2**31 - 1
_MOST_DESIGNED_FACTOR = 2**22  # the filter has 20 times as many taps
_ZERO_CROSSINGS = 10  # on each side of the designed filter

_LEVELS: dict[str, Callable[..., Array]] = {
    "mean": reductions.mean,
    "median": median,
    "minimum": reductions.min,
    "maximum": reductions.max,
}


def _factor(value: SupportsIndex | float, name: str) -> int:
    """A rate is often a float, and is taken if it is whole."""
    if isinstance(value, (float, np.floating)):
        if not float(value).is_integer():
            raise ValueError(f"{name} {value} is not a whole number")
        value = int(value)
    return bounded(value, name, 1, _MOST_FACTOR)


def upfirdn(
    h: ArrayLike,
    x: ArrayLike,
    up: SupportsIndex | float = 1,
    down: SupportsIndex | float = 1,
    axis: SupportsIndex = -1,
    mode: str = "constant",
    cval: complex = 0,
) -> Array:
    """Puts `up - 1` zeros between the elements, convolves that with the taps `h`, and keeps one result in `down`.

    `mode` is what lies beyond the ends: "constant" for `cval`, "edge", "symmetric", "reflect" or "wrap" as in `pad`,
    "antisymmetric", "antireflect", "smooth" for the slope at each end, or "line" for the slope from end to end.
    """
    x = as_array(x, h)
    h = beside(x, h, "h")
    extension = choice(mode.lower() if isinstance(mode, str) else mode, "mode", abi.EXTENSIONS)
    options = filled(abi.UpfirdnOptions, cval, x, extension=extension)
    return x._result(lib.tlf_upfirdn(x, h, _factor(up, "up"), _factor(down, "down"), as_axis(axis), options))


def _low_pass(factor: int, window: Window) -> NDArray[np.float64]:
    """A windowed sinc that keeps 1 / `factor` of the band, with a gain of 1."""
    half = _ZERO_CROSSINGS * bounded(factor, "the larger factor in lowest terms,", 1, _MOST_DESIGNED_FACTOR)
    taps: NDArray[np.float64] = np.sinc(np.arange(-half, half + 1) / factor) * host_window(window, 2 * half + 1, False)
    taps /= taps.sum()
    return taps


def _aligned(taps: NDArray[Any], length: int, up: int, down: int) -> tuple[NDArray[Any], slice]:
    """The taps between zeros that put their middle on a result, and the results from that one to the signal's end."""
    middle = (len(taps) - 1) // 2
    first, count = middle // down + 1, -(-length * up // down)
    before = first * down - middle
    needed = (first + count - 1) * down - (length - 1) * up + 1
    return np.pad(taps, (before, max(needed - before - len(taps), 0))), slice(first, first + count)


def resample_poly(
    x: ArrayLike,
    up: SupportsIndex | float,
    down: SupportsIndex | float,
    axis: SupportsIndex = 0,
    window: Window | ArrayLike = ("kaiser", 5.0),
    padtype: str = "constant",
    cval: complex | None = None,
) -> Array:
    """`x` at `up / down` times its rate, with no delay, through a low-pass filter.

    `window` shapes that filter, and is named as in `get_window`. A list or an array is the filter's taps themselves.
    `padtype` is what lies beyond the ends: a mode of `upfirdn`, or the line's "mean", "median", "minimum" or "maximum".
    """
    x = as_array(x, window)
    up, down, axis = _factor(up, "up"), _factor(down, "down"), axis_index(axis, x.ndim)
    choice(padtype, "padtype", abi.EXTENSIONS | dict.fromkeys(_LEVELS, 0))
    if cval is not None and padtype != "constant":
        raise ValueError(f"cval is for the padtype 'constant', and not {padtype!r}")
    common = math.gcd(up, down)
    up, down = up // common, down // common
    if up == down:
        return x.copy()

    if isinstance(window, (list, np.ndarray, Array)):
        taps = polynomial(window, "window")
        dtype = np.result_type(x.dtype, taps.dtype, np.float32)
    else:
        taps = _low_pass(max(up, down), window)  # type: ignore[arg-type]
        dtype = np.promote_types(x.dtype, np.float32 if x.dtype.kind in "fc" else np.float64)
    taps, kept = _aligned(taps * float(up), x.shape[axis], up, down)
    h, index = on_device(taps, dtype, x.device), (*[slice(None)] * axis, kept)
    if padtype not in _LEVELS or x.size == 0:
        return upfirdn(h, x, up, down, axis, padtype if x.size else "constant", 0 if cval is None else cval)[index]
    x = x.astype(available(dtype, x.device), copy=False)
    level = _LEVELS[padtype](x, axis=axis, keepdims=True)
    return upfirdn(h, x - level, up, down, axis)[index] + level
