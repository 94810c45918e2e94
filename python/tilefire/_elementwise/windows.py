"""NumPy's symmetric windows. They are lazy expressions of the position, so a product with one stores no window."""

import math
from collections.abc import Callable

from .._array.creation import arange, full, ones
from .._binding.library import lib
from .._engine.array import Array, apply
from .._runtime.device import DeviceLike
from .functions import cos, exp, sqrt

__all__ = ["bartlett", "blackman", "hamming", "hanning", "kaiser"]


def _window(points: float, device: DeviceLike | None, shape: Callable[[Array], Array]) -> Array:
    """`shape` takes each point's distance from the middle, on a scale that has the ends at 1."""
    span = float(points) - 1
    if span <= 0:
        return ones(int(span == 0), device=device)
    return shape(abs(arange(-span, span + 1, 2, device=device)) / span)


def bartlett(M: float, *, device: DeviceLike | None = None) -> Array:
    """A triangle of `M` points, whose ends are 0."""
    return _window(M, device, lambda r: 1 - r)


def blackman(M: float, *, device: DeviceLike | None = None) -> Array:
    """Blackman's window of `M` points: a constant and two cosines, with the weights 0.42, 0.5 and 0.08."""
    return _window(M, device, lambda r: 0.42 + 0.5 * cos(math.pi * r) + 0.08 * cos(math.tau * r))


def hamming(M: float, *, device: DeviceLike | None = None) -> Array:
    """A raised cosine of `M` points, whose ends are 0.08."""
    return _window(M, device, lambda r: 0.54 + 0.46 * cos(math.pi * r))


def hanning(M: float, *, device: DeviceLike | None = None) -> Array:
    """Hann's window: a raised cosine of `M` points, whose ends are 0."""
    return _window(M, device, lambda r: 0.5 + 0.5 * cos(math.pi * r))


def kaiser(M: float, beta: float, *, device: DeviceLike | None = None) -> Array:
    """Kaiser's window of `M` points. A larger `beta` gives lower side lobes, and a wider main one."""
    height = abs(float(beta))

    def shape(r: Array) -> Array:  # scaled, since i0 itself overflows float32 at 92
        x = height * sqrt((1 - r) * (1 + r))
        return apply(lib.tlf_i0e, x) * exp(x - height) / apply(lib.tlf_i0e, full((), height, r.dtype, device=r.device))

    return _window(M, device, shape)
