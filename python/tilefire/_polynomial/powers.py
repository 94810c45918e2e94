"""NumPy's `poly1d` and its functions. A polynomial is a vector of coefficients on the device, highest power first."""

import functools
from collections.abc import Iterator
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._array.arranging import concat, gathered
from .._array.creation import arange, ones, zeros, zeros_like
from .._array.indexing import flatnonzero
from .._array.matrices import eye
from .._array.padding import pad
from .._elementwise.common_type import as_floats
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, promoted
from .._engine.scalar import Scalar
from .._factor.spectra import eigvals
from .._image.convolution import convolve
from .._sort.sorting import sort
from .bases import POWERS, coefficients, series

__all__ = ["poly", "poly1d", "polyadd", "polyder", "polydiv", "polyint", "polymul", "polysub", "polyval", "roots"]

Coefficients: TypeAlias = "ArrayLike | poly1d"

_NUMBERS = (int, float, complex, np.number, Scalar)


def _plain(p: Any) -> Any:
    return p.coeffs if isinstance(p, (poly1d, np.poly1d)) else p


def _vectors(*polynomials: Coefficients) -> list[Array]:
    vectors = [p if p.ndim else p[None] for p in gathered(map(_plain, polynomials))]
    for p in vectors:
        if p.ndim > 1:
            raise ValueError(f"coefficients of shape {p.shape} are not a vector")
    return vectors


def _like(result: Array, *given: object) -> Any:
    return poly1d(result) if any(isinstance(p, (poly1d, np.poly1d)) for p in given) else result


def _trimmed(p: Array, matters: Array | None = None) -> Array:
    """`p` from the first coefficient that matters, or else its last. It waits for the device to find that."""
    if len(p) < 2:
        return p if len(p) else zeros(1, p.dtype, device=p.device)
    is_last = arange(len(p), device=p.device) == len(p) - 1
    return p[int(((p != 0 if matters is None else matters) | is_last).argmax()) :]


def polyval(p: Coefficients, x: Coefficients) -> Any:
    """The polynomial's value at each element of `x`, by Horner's method. Of a `poly1d`, it is the composition."""
    p = _plain(p)
    if isinstance(x, poly1d):
        return functools.reduce(lambda sum, c: sum * x + c, as_array(p, x.coeffs), poly1d(zeros_like(x.coeffs)))
    x = as_array(x, p)
    c = coefficients(p, x)
    return series(POWERS, c[::-1], x) if len(c) else zeros_like(x)


def _aligned(a1: Coefficients, a2: Coefficients) -> list[Array]:
    vectors = _vectors(a1, a2)
    return [pad(p, (max(map(len, vectors)) - len(p), 0)) for p in vectors]


def polyadd(a1: Coefficients, a2: Coefficients) -> Any:
    """The sum of two polynomials. Here and in its kin, the result is a `poly1d` if either of them is."""
    first, second = _aligned(a1, a2)
    return _like(first + second, a1, a2)


def polysub(a1: Coefficients, a2: Coefficients) -> Any:
    """The difference of two polynomials."""
    first, second = _aligned(a1, a2)
    return _like(first - second, a1, a2)


def polymul(a1: Coefficients, a2: Coefficients) -> Any:
    """The product of two polynomials, less their leading zeros."""
    first, second = map(_trimmed, _vectors(a1, a2))
    return _like(convolve(first, second), a1, a2)


def polydiv(u: Coefficients, v: Coefficients) -> tuple[Any, Any]:
    """The quotient and the remainder, by long division. The remainder loses leading coefficients of 1e-8 or less."""
    rest, divisor = map(as_floats, _vectors(u, v))
    rest, steps = rest.astype(promoted(rest, divisor.dtype)), len(rest) - len(divisor) + 1
    quotient, reciprocal = zeros(max(steps, 1), rest.dtype, device=rest.device), 1 / divisor[0]
    for k in range(steps):
        quotient[k] = reciprocal * rest[k]
        rest[k : k + len(divisor)] -= quotient[k] * divisor
    return _like(quotient, u, v), _like(_trimmed(rest, ~(abs(rest) <= 1e-8)), u, v)


def _order(m: int, operation: str) -> int:
    if m < 0:
        raise ValueError(f"{operation}: the order {m} is below 0")
    return int(m)


def _countdown(c: Array) -> Array:
    """One more than the power of each coefficient."""
    return arange(len(c), 0, -1, device=c.device).astype(promoted(c, np.int64))


def polyder(p: Coefficients, m: int = 1) -> Any:
    """The derivative of order `m`."""
    (c,) = _vectors(p)
    for _ in range(_order(m, "polyder")):
        c = c[:-1] * _countdown(c[:-1])
    return _like(c, p)


def polyint(p: Coefficients, m: int = 1, k: ArrayLike | None = None) -> Any:
    """The integral of order `m`. `k` has the constant of each integration in turn, or one for all. The default is 0."""
    order = _order(m, "polyint")
    c, constants = _vectors(p, 0.0 if k is None else k)
    if 1 != len(constants) < order:
        raise ValueError(f"polyint: {order} integrations need 1 constant or {order}, and k has {len(constants)}")
    for step in range(order):
        c = concat([c / _countdown(c), constants[step % len(constants), None]])
    return _like(c, p)


def poly(seq_of_zeros: ArrayLike) -> Any:
    """The polynomial that has these roots and starts with 1. Of a square matrix, the characteristic polynomial.

    It is real if the complex roots come in conjugate pairs.
    """
    given = as_array(seq_of_zeros)
    if given.ndim == 2 and given.shape[0] == given.shape[1] != 0:
        given = eigvals(given)
    if given.ndim != 1:
        raise ValueError(f"poly: shape {given.shape} is not that of a vector, or of a square matrix that is not empty")
    if given.size == 0:
        return 1.0
    given = given if given.dtype.char in "fdFD" else given.astype(promoted(given, float))
    c = concat([ones(1, given.dtype, device=given.device), zeros_like(given)])
    for root in given:
        c[1:] -= root * c[:-1]
    return c.real.copy() if c.dtype.kind == "c" and (sort(given) == sort(given.conj())).all() else c


def roots(p: Coefficients) -> Array:
    """The roots of a polynomial, in no order: the eigenvalues of its companion matrix."""
    c = as_floats(_vectors(p)[0])
    present = flatnonzero(c)
    if len(present) < 2:
        return zeros(len(c) - 1 - int(present[0]) if len(present) else 0, device=c.device)
    first, last = int(present[0]), int(present[-1])
    companion = eye(last - first, k=-1, dtype=c.dtype, device=c.device)
    companion[0] = -c[first + 1 : last + 1] / c[first]
    return pad(eigvals(companion), (0, len(c) - 1 - last))


class poly1d:
    """A polynomial, from its coefficients with the highest power first, or if `r` is true, from its roots.

    It can be called, and has arithmetic. `p[k]` is the coefficient of power k. `variable` is the name that it prints.
    """

    __hash__ = None  # type: ignore[assignment]

    def __init__(self, c_or_r: Coefficients, r: bool = False, variable: str | None = None) -> None:
        self._coeffs: Array = _trimmed(_vectors(poly(_plain(c_or_r)) if r else c_or_r)[0])
        self.variable: str = variable or getattr(c_or_r, "variable", "x")

    @property
    def coeffs(self) -> Array:
        """The coefficients, without leading zeros."""
        return self._coeffs

    @coeffs.setter
    def coeffs(self, value: Array) -> None:
        if value is not self._coeffs:  # which it is after `p.coeffs *= 2`
            raise AttributeError("the coefficients of a poly1d can be written to, but not replaced")

    @property
    def order(self) -> int:
        """The degree."""
        return len(self._coeffs) - 1

    @property
    def roots(self) -> Array:
        """As `tilefire.roots`."""
        return roots(self)

    c = coef = coefficients = coeffs
    o, r = order, roots

    def deriv(self, m: int = 1) -> "poly1d":
        """As `tilefire.polyder`."""
        return poly1d(polyder(self._coeffs, m))

    def integ(self, m: int = 1, k: ArrayLike = 0) -> "poly1d":
        """As `tilefire.polyint`."""
        return poly1d(polyint(self._coeffs, m, k))

    def __call__(self, val: Coefficients) -> Any:
        return polyval(self, val)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self._coeffs.__array__(dtype, copy)

    def __repr__(self) -> str:
        return repr(np.poly1d(self.__array__()))

    def __str__(self) -> str:
        return str(np.poly1d(self.__array__(), variable=self.variable))

    def __len__(self) -> int:
        return self.order

    def __iter__(self) -> Iterator[Array]:
        return iter(self._coeffs)

    def __getitem__(self, power: int) -> Array:
        return self._coeffs[self.order - power] if 0 <= power <= self.order else zeros_like(self._coeffs)[0]

    def __setitem__(self, power: int, value: ArrayLike) -> None:
        if _order(power, "poly1d") > self.order:
            self._coeffs = pad(self._coeffs, (power - self.order, 0))
        self._coeffs[self.order - power] = value

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, poly1d):
            return NotImplemented
        return self.order == other.order and bool((self._coeffs == other._coeffs).all())

    def __pos__(self) -> Self:
        return self

    def __neg__(self) -> "poly1d":
        return poly1d(-self._coeffs)

    def __add__(self, other: Coefficients) -> Any:
        return polyadd(self, other)

    def __sub__(self, other: Coefficients) -> Any:
        return polysub(self, other)

    def __rsub__(self, other: Coefficients) -> Any:
        return polysub(other, self)

    def __mul__(self, other: Any) -> Any:
        return poly1d(self._coeffs * other) if isinstance(other, _NUMBERS) else polymul(self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: Any) -> Any:
        return poly1d(self._coeffs / other) if isinstance(other, _NUMBERS) else polydiv(self, other)

    def __rtruediv__(self, other: Any) -> Any:
        return poly1d(other / self._coeffs) if isinstance(other, _NUMBERS) else polydiv(other, self)

    def __pow__(self, power: int) -> "poly1d":
        if power < 0 or power != int(power):
            raise ValueError(f"poly1d: the power {power} is not a whole number of at least 0")
        one = ones(1, np.int64, device=self._coeffs.device)
        return poly1d(functools.reduce(convolve, [self._coeffs] * int(power), one))
