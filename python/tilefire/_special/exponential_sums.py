"""Sums of exponentials along axes. The largest exponent is taken out first, so that none overflows."""

import math
from typing import Literal, overload

from .._array.stacking import atleast_1d
from .._array.views import broadcast_arrays
from .._binding.arguments import Ints
from .._elementwise.arithmetic import inexact, sign
from .._elementwise.common_type import arrays_of, with_common_type
from .._elementwise.functions import exp, log, log1p
from .._elementwise.logic import isfinite, where
from .._engine.array import Array
from .._engine.operands import ArrayLike


def softmax(x: ArrayLike, axis: Ints | None = None) -> Array:
    """`exp(x)`, scaled so that its sum along the axes is 1. By default that is the sum of all elements."""
    x = inexact(x)
    powers = exp(x - x.max(axis, keepdims=True))
    return powers / powers.sum(axis, keepdims=True)


def _finite(top: Array) -> Array:
    return where(isfinite(top), top, 0)


def log_softmax(x: ArrayLike, axis: Ints | None = None) -> Array:
    """`log(softmax(x, axis))`, which stays finite where that would round to 0."""
    x = inexact(x)
    shifted = x - _finite(x.max(axis, keepdims=True))
    return shifted - log(exp(shifted).sum(axis, keepdims=True))


def _parts(a: Array, b: Array | None, axis: Ints | None) -> tuple[Array, Array, Array]:
    """The largest exponent, the sum of the terms that have it, and that of the rest. Both are over its exponential."""
    if b is not None:
        a = where(b == 0, -math.inf, a)
    top = a.real.max(axis, keepdims=True, initial=None if a.size else -math.inf)
    is_top = a == top
    powers = where(is_top, 0, exp(a - top))
    leading, others = (is_top.astype(a.dtype), powers) if b is None else (where(is_top, b, 0), b * powers)
    return top, leading.sum(axis, keepdims=True), others.sum(axis, keepdims=True)


@overload
def logsumexp(
    a: ArrayLike,
    axis: Ints | None = None,
    b: ArrayLike | None = None,
    keepdims: bool = False,
    return_sign: Literal[False] = False,
) -> Array: ...
@overload
def logsumexp(
    a: ArrayLike,
    axis: Ints | None = None,
    b: ArrayLike | None = None,
    keepdims: bool = False,
    return_sign: bool = False,
) -> Array | tuple[Array, Array]: ...
def logsumexp(
    a: ArrayLike,
    axis: Ints | None = None,
    b: ArrayLike | None = None,
    keepdims: bool = False,
    return_sign: bool = False,
) -> Array | tuple[Array, Array]:
    """`log(sum(b * exp(a)))` along the axes, without overflow, and accurate when one term dwarfs the rest.

    A negative sum gives NaN. With `return_sign`, the results are the logarithm of the sum's magnitude, and its sign.
    """
    given, common = with_common_type(*((a,) if b is None else (a, b)))
    x, *weights = broadcast_arrays(*map(atleast_1d, arrays_of(common if common.kind in "fc" else float, *given)))
    top, leading, others = _parts(x, weights[0] if weights else None, axis)

    total = leading + others
    if return_sign:
        is_complex = x.dtype.kind == "c"
        size = log(abs(total)) if is_complex else _log_of_sum(leading * sign(total), others * sign(total))
        direction = where(top == -math.inf, 0, sign(total))
        return _shaped(top + size, axis, keepdims), _shaped(direction, axis, keepdims)
    return _shaped(top + _log_of_sum(leading, others), axis, keepdims)


def _log_of_sum(leading: Array, others: Array) -> Array:
    return where(abs(others) < leading.real, log(leading) + log1p(others / leading), log(leading + others))


def _shaped(kept: Array, axis: Ints | None, keepdims: bool) -> Array:
    return kept if keepdims else kept.squeeze(axis)[()]
