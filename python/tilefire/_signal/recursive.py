"""Recursive filters. Their coefficients are read on the host, and the signal stays on its device."""

from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from .._binding import abi
from .._binding.arguments import as_axis, as_int
from .._binding.library import Function, lib
from .._engine.array import Array, as_array, results
from .._engine.operands import ArrayLike, available, check_plain
from .._io.transfer import asarray
from .._runtime.device import Device

__all__ = ["lfilter", "sosfilt"]


def on_host(coefficients: ArrayLike, name: str) -> NDArray[Any]:
    check_plain(coefficients)
    host = np.asarray(coefficients)
    if host.dtype.kind not in "biufc" or host.dtype.char in "gG":
        raise TypeError(f"{name} is of {host.dtype}, and must hold numbers of at most double precision")
    return host


def on_device(host: NDArray[Any], dtype: np.dtype[Any], device: Device) -> Array:
    return asarray(host.astype(available(dtype, device)), device=device)


def beside(x: Array, values: ArrayLike, name: str) -> Array:
    """Taps or a state on the device of `x`. SciPy gives them in float64, which a device without that must round."""
    if isinstance(values, Array):
        return values
    host = on_host(values, name)
    return on_device(host, host.dtype, x.device)


def polynomial(coefficients: ArrayLike, name: str) -> NDArray[Any]:
    host = np.atleast_1d(on_host(coefficients, name))
    if host.ndim != 1 or host.size == 0:
        raise ValueError(f"{name} has shape {host.shape}, and must be a vector that is not empty")
    return host


def sections(sos: ArrayLike) -> NDArray[Any]:
    host = np.atleast_2d(on_host(sos, "sos"))
    if host.ndim != 2 or host.shape[1] != 6:
        raise ValueError(f"sos has shape {host.shape}, and must have a row of 6 for each section")
    return host


def filter_type(*operands: Array | NDArray[Any]) -> np.dtype[Any]:
    """Their common type. SciPy refuses integers and float16, which here become float64 and float32."""
    common = np.result_type(*(each.dtype for each in operands))
    return np.promote_types(common, np.float32 if common.kind in "fc" else np.float64)


def _run(
    functions: tuple[Function, Function],
    lists: list[NDArray[Any]],
    x: ArrayLike,
    axis: SupportsIndex,
    zi: ArrayLike | None,
) -> Array | tuple[Array, Array]:
    """Calls the first of the C functions, or if there is a state, the second."""
    x = as_array(x, zi)
    states = [] if zi is None else [beside(x, zi, "zi")]
    x = x.astype(available(filter_type(x, *lists, *states), x.device), copy=False)
    is_complex = any(each.dtype.kind == "c" for each in lists)
    doubles = [np.ascontiguousarray(each, complex if is_complex else float) for each in lists]
    arguments: list[object] = [as_axis(axis)]
    for each in doubles:
        arguments += as_int(len(each), "the count of coefficients"), each.ctypes.data_as(abi.DOUBLES)
    options = abi.RecursiveOptions(complex_coefficients=is_complex)
    if not states:
        return x._result(functions[0](x, *arguments, options))
    y, final = results(functions[1], x, *states, *arguments, options=options)
    return y, final


@overload
def lfilter(b: ArrayLike, a: ArrayLike, x: ArrayLike, axis: SupportsIndex = -1, zi: None = None) -> Array: ...
@overload
def lfilter(b: ArrayLike, a: ArrayLike, x: ArrayLike, axis: SupportsIndex, zi: ArrayLike) -> tuple[Array, Array]: ...
@overload
def lfilter(b: ArrayLike, a: ArrayLike, x: ArrayLike, *, zi: ArrayLike) -> tuple[Array, Array]: ...
def lfilter(
    b: ArrayLike, a: ArrayLike, x: ArrayLike, axis: SupportsIndex = -1, zi: ArrayLike | None = None
) -> Array | tuple[Array, Array]:
    """The y for which `a[0] y[n] + a[1] y[n - 1] + ...` equals `b[0] x[n] + b[1] x[n - 1] + ...`, along an axis.

    `zi` is the state to start from: the shape of `x`, with `max(len(a), len(b)) - 1` elements along the axis. With it,
    the result is y and the state at the end. A narrow filter of high order is far more accurate in `sosfilt`.
    """
    return _run((lib.tlf_lfilter, lib.tlf_lfilter_from), [polynomial(b, "b"), polynomial(a, "a")], x, axis, zi)


@overload
def sosfilt(sos: ArrayLike, x: ArrayLike, axis: SupportsIndex = -1, zi: None = None) -> Array: ...
@overload
def sosfilt(sos: ArrayLike, x: ArrayLike, axis: SupportsIndex, zi: ArrayLike) -> tuple[Array, Array]: ...
@overload
def sosfilt(sos: ArrayLike, x: ArrayLike, *, zi: ArrayLike) -> tuple[Array, Array]: ...
def sosfilt(
    sos: ArrayLike, x: ArrayLike, axis: SupportsIndex = -1, zi: ArrayLike | None = None
) -> Array | tuple[Array, Array]:
    """Passes `x` through one filter of the second order for each row of `sos`, which is (b0, b1, b2, 1, a1, a2).

    `zi` is the state to start from: an axis for the sections, and then the shape of `x` with 2 elements along the axis.
    With it, the result is y and the state at the end.
    """
    return _run((lib.tlf_sosfilt, lib.tlf_sosfilt_from), [sections(sos)], x, axis, zi)
