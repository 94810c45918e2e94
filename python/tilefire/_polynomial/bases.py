"""The six bases, each a three-term recurrence, and what follows from that: a series' values and a basis's terms.

Both are elementwise in x, so they are lazy and fuse.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._array.creation import ones_like
from .._engine.array import Array, as_array
from .._engine.operands import promoted, to_numpy

# Gives (a, b, c) for k, where P[k + 1] = (a x + b) P[k] - c P[k - 1], and P[0] is 1. See the NIST Digital Library of
# Mathematical Functions, table 18.9.1.
Recurrence: TypeAlias = Callable[[int], tuple[float, float, float]]

# By the prefix of NumPy's functions.
BASES: dict[str, Recurrence] = {
    "poly": lambda k: (1, 0, 0),
    "cheb": lambda k: (2 if k else 1, 0, 1),
    "leg": lambda k: ((2 * k + 1) / (k + 1), 0, k / (k + 1)),
    "lag": lambda k: (-1 / (k + 1), (2 * k + 1) / (k + 1), k / (k + 1)),
    "herm": lambda k: (2, 0, 2 * k),
    "herme": lambda k: (1, 0, k),
}
POWERS = BASES["poly"]


def coefficients(c: object, x: Array) -> Array | NDArray[Any]:
    """A vector that is on the host stays there: its numbers go to the kernel as arguments, and need no transfer."""
    if isinstance(c, Array):
        return c
    host = np.asarray(c) if type(c) is np.ndarray else to_numpy(c, x.device)
    return host if host.ndim <= 1 else as_array(host, x)


def _times(factor: float, x: Array) -> Array:
    return x if factor == 1 else factor * x


def _step(x: Array, last: Array, before: Array | None, a: float, b: float, c: float) -> Array:
    product = (_times(a, x) + b if b else _times(a, x)) * last
    return product - _times(c, before) if c and before is not None else product


def clenshaw(basis: Recurrence, c: Sequence[Any], x: Array) -> Array:
    """The sum of `c[k] * P[k](x)`, by Clenshaw's method. For the powers of x that is Horner's."""
    last: Array = x * x.dtype.type(0) + c[-1]
    before = None
    for k in reversed(range(len(c) - 1)):
        last, before = _step(x, last, before, *basis(k)[:2], basis(k + 1)[2]) + c[k], last
    return last


def series(basis: Recurrence, c: Array | NDArray[Any], x: Array) -> Array:
    """As `clenshaw`, in the common type of `x` and an array of coefficients."""
    numbers = [c[k, ...] for k in range(len(c))] if isinstance(c, Array) else c.tolist()
    return clenshaw(basis, numbers, x.astype(promoted(x, c.dtype), copy=False))


def terms(basis: Recurrence, x: Array, degree: int) -> list[Array]:
    """P[0](x) to P[degree](x)."""
    found = [ones_like(x)]
    for k in range(degree):
        found.append(_step(x, found[k], found[k - 1] if k else None, *basis(k)))
    return found
