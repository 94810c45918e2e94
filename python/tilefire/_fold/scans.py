"""Running sums, products and extremes along one axis. Types and accuracy are those of the reductions."""

from typing import SupportsIndex

from numpy.typing import DTypeLike

from .._array.padding import pad
from .._array.views import ravel
from .._binding import abi
from .._binding.arguments import as_axis, axis_index, choice
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.dtypes import dtype_code
from .._engine.operands import ArrayLike, folding_type, stored
from .keyed import Op

__all__ = ["scan", "cumulative_sum", "cumulative_prod", "cumsum", "cumprod", "nancumsum", "nancumprod"]


def scan(
    x: ArrayLike,
    op: Op,
    *,
    axis: SupportsIndex | None = -1,
    exclusive: bool = False,
    reverse: bool = False,
    keys: ArrayLike | None = None,
    skip_nan: bool = False,
    dtype: DTypeLike | None = None,
) -> Array:
    """The running "sum", "prod", "min" or "max" along an axis, or with None, of the flattened array.

    If `exclusive`, each result leaves its own element out, so the first is the operation's identity. `reverse` runs
    from the end. A sum or product is computed in `dtype`, if that is given.

    With `keys`, the scan starts afresh at each run of equal keys, and `op` is any that `reduce_by_key` takes. The keys
    have the shape of `x`, or are a vector that serves every line. "var" and "std" divide by the count.
    """
    x = as_array(x, keys)
    keys = None if keys is None else as_array(keys, x)
    if axis is None:
        keys = ravel(keys) if keys is not None and keys.shape == x.shape else keys
        x, axis = ravel(x), 0
    options = abi.ScanOptions(exclusive=exclusive, reverse=reverse, skip_nan=skip_nan, dtype=dtype_code(dtype))
    if keys is None:
        return x._result(lib.tlf_scan(x, choice(op, "op", abi.SCANS), as_axis(axis), options))
    return x._result(lib.tlf_scan_by_key(keys, x, choice(op, "op", abi.KEYED_OPS), as_axis(axis), options))


def _cumulative(
    x: ArrayLike, op: Op, axis: SupportsIndex | None, dtype: DTypeLike | None, initial: bool, out: Array | None
) -> Array:
    x = as_array(x, out)
    if axis is None and x.ndim > 1:
        raise ValueError(f"cumulative_{op}: an array of shape {x.shape} needs an axis")
    result = scan(x, op, axis=axis, dtype=folding_type(x, dtype, out))
    if initial:
        widths = [(0, 0)] * result.ndim
        widths[0 if axis is None else axis_index(axis, x.ndim)] = (1, 0)
        result = pad(result, widths, constant_values=op == "prod")
    return stored(result, out)


def cumulative_sum(
    x: ArrayLike,
    /,
    *,
    axis: SupportsIndex | None = None,
    dtype: DTypeLike | None = None,
    include_initial: bool = False,
    out: Array | None = None,
) -> Array:
    """The running sum along an axis, which only a vector may leave out. `include_initial` puts a 0 first."""
    return _cumulative(x, "sum", axis, dtype, include_initial, out)


def cumulative_prod(
    x: ArrayLike,
    /,
    *,
    axis: SupportsIndex | None = None,
    dtype: DTypeLike | None = None,
    include_initial: bool = False,
    out: Array | None = None,
) -> Array:
    """The running product along an axis, which only a vector may leave out. `include_initial` puts a 1 first."""
    return _cumulative(x, "prod", axis, dtype, include_initial, out)


def _running(
    x: ArrayLike, op: Op, axis: SupportsIndex | None, dtype: DTypeLike | None, out: Array | None, skip_nan: bool = False
) -> Array:
    x = as_array(x, out)
    dtype = folding_type(x, dtype, out)
    return stored(scan(x if x.ndim else x[None], op, axis=axis, dtype=dtype, skip_nan=skip_nan), out)


def cumsum(
    a: ArrayLike, axis: SupportsIndex | None = None, dtype: DTypeLike | None = None, out: Array | None = None
) -> Array:
    """The running sum along an axis, or of the flattened array."""
    return _running(a, "sum", axis, dtype, out)


def cumprod(
    a: ArrayLike, axis: SupportsIndex | None = None, dtype: DTypeLike | None = None, out: Array | None = None
) -> Array:
    """The running product along an axis, or of the flattened array."""
    return _running(a, "prod", axis, dtype, out)


def nancumsum(
    a: ArrayLike, axis: SupportsIndex | None = None, dtype: DTypeLike | None = None, out: Array | None = None
) -> Array:
    """As `cumsum`, skipping NaN."""
    return _running(a, "sum", axis, dtype, out, skip_nan=True)


def nancumprod(
    a: ArrayLike, axis: SupportsIndex | None = None, dtype: DTypeLike | None = None, out: Array | None = None
) -> Array:
    """As `cumprod`, skipping NaN."""
    return _running(a, "prod", axis, dtype, out, skip_nan=True)
