"""States for recursive filters to start from. Element k of a state is what the past adds to the k-th next result."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._array.creation import zeros
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, available, device_of
from .._image.convolution import convolve
from .._io.transfer import asarray
from .._runtime.device import Device
from .recursive import filter_type, on_device, polynomial, sections

__all__ = ["lfilter_zi", "lfiltic", "sosfilt_zi"]


def _exact_sum(values: NDArray[Any]) -> complex:
    """A narrow filter's coefficients nearly cancel."""
    real = math.fsum(values.real)
    return complex(real, math.fsum(values.imag)) if values.dtype.kind == "c" else real


def _settled(b: NDArray[Any], a: NDArray[Any]) -> tuple[NDArray[Any], complex]:
    """The state and the result that an endless run of ones leads to."""
    if not a.any():
        raise ValueError("every coefficient of the denominator is 0")
    a = np.trim_zeros(a, "f")
    both = np.zeros((2, max(len(b), len(a))), np.result_type(b, a, np.float64))
    both[0, : len(b)], both[1, : len(a)] = b, a
    fed, returned = both / both[1, 0]
    if _exact_sum(returned) == 0:
        raise np.linalg.LinAlgError("the filter has a pole at 1, so its response to a step never settles")
    gain = _exact_sum(fed) / _exact_sum(returned)
    return np.cumsum((fed - gain * returned)[:0:-1])[::-1], gain


def settled_state(b: NDArray[Any], a: NDArray[Any], device: Device) -> Array:
    return on_device(_settled(b, a)[0], filter_type(b, a), device)


def settled_sections(sos: NDArray[Any], device: Device) -> Array:
    states = np.zeros((len(sos), 2), np.result_type(sos, np.float64))
    level: complex = 1
    for state, section in zip(states, sos, strict=True):
        own, gain = _settled(section[:3], section[3:])
        state[:] = level * own
        level *= gain
    return on_device(states, filter_type(sos), device)


def lfilter_zi(b: ArrayLike, a: ArrayLike) -> Array:
    """The state of `lfilter` after an endless run of ones. Scale it by a signal's first value for a calm start."""
    return settled_state(polynomial(b, "b"), polynomial(a, "a"), device_of(b, a))


def sosfilt_zi(sos: ArrayLike) -> Array:
    """As `lfilter_zi`, for `sosfilt`. It has a row of 2 for each section."""
    return settled_sections(sections(sos), device_of(sos))


def lfiltic(b: ArrayLike, a: ArrayLike, y: ArrayLike, x: ArrayLike | None = None) -> Array:
    """The state of `lfilter` after the results `y` and the inputs `x`. Each has the latest first, then zeros."""
    device = device_of(y, x, b, a)
    b, a = polynomial(b, "b"), polynomial(a, "a")
    if a[0] == 0:
        raise ValueError("a[0] is 0, and every result is divided by it")
    outputs = y if isinstance(y, Array) else asarray(y, device=device)
    inputs = zeros(0, outputs.dtype, device=device) if x is None else as_array(x, outputs)
    if outputs.ndim != 1 or inputs.ndim != 1:
        raise ValueError(f"y and x have shapes {outputs.shape} and {inputs.shape}, and must be vectors")
    dtype = available(filter_type(b, a, outputs, inputs), device)

    state = zeros(max(len(b), len(a)) - 1, dtype, device=device)
    for weights, past in ((b[1:] / a[0], inputs), (-(a[1:] / a[0]), outputs)):
        oldest_first = past[: len(weights)][::-1].astype(dtype, copy=False)
        if oldest_first.size:
            state[: len(weights)] += convolve(oldest_first, on_device(weights, dtype, device))[len(oldest_first) - 1 :]
    return state
