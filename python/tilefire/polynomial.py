"""Series in six bases, with the names and meanings of `numpy.polynomial`.

What grows with the data runs on the device: values, Vandermonde matrices and fits. The algebra of a few coefficients,
such as products, derivatives, roots and changes of basis, is NumPy's own and runs on the host. The classes extend
NumPy's, so their `coef`, `domain` and `window` are NumPy's arrays.
"""

# The methods take and give our arrays where NumPy's have theirs.
# mypy: disable-error-code="misc"

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.polynomial import set_default_printstyle

from ._array.spacing import linspace
from ._engine.array import Array, as_array
from ._engine.operands import ArrayLike, promoted
from ._polynomial import functions
from ._polynomial.bases import BASES, series
from ._polynomial.fitting import samples
from ._polynomial.modules import module_of

__all__ = [
    "Chebyshev", "Hermite", "HermiteE", "Laguerre", "Legendre", "Polynomial", "chebyshev", "hermite", "hermite_e",
    "laguerre", "legendre", "polynomial", "set_default_printstyle",
]  # fmt: skip


def _span(x: Array) -> Any:
    """The corners of the least box around the points. It is given some width if they are all one."""
    parts = (x.real, x.imag) if x.dtype.kind == "c" else (x,)
    ends = np.array([[part.min().item(), part.max().item()] for part in parts], x.real.dtype)
    corners = ends[0] + 1j * ends[1] if len(ends) == 2 else ends[0]
    return corners + [-1, 1] if corners[0] == corners[1] else corners


_Series: Any = object  # to a type checker, whichever of NumPy's classes follows the mixin


class _OnDevice(_Series):
    """The methods of a series that take points."""

    _prefix: ClassVar[str]

    def _in_window(self, x: Array) -> Array:
        offset, scale = self.mapparms()
        x = x.astype(promoted(x, scale.dtype), copy=False)
        return x if (offset, scale) == (0, 1) else offset.item() + scale.item() * x

    def __call__(self, arg: Any) -> Any:
        """The value at each element of an array. That of a number on the host, or of a series, is NumPy's."""
        if not isinstance(arg, (Array, np.ndarray, Sequence)):
            return super().__call__(arg)
        return series(BASES[self._prefix], self.coef, self._in_window(as_array(arg)))

    def linspace(self, n: int = 100, domain: Any = None) -> tuple[Array, Array]:
        """`n` evenly spaced points from one end of the domain to the other, and the values there."""
        start, stop = np.asarray(self.domain if domain is None else domain).tolist()
        x = linspace(start, stop, n)
        return x, self(x)

    @classmethod
    def fit(
        cls,
        x: ArrayLike,
        y: ArrayLike,
        deg: int | Sequence[int],
        domain: Any = None,
        rcond: float | None = None,
        full: bool = False,
        w: ArrayLike | None = None,
        window: Any = None,
        symbol: str = "x",
    ) -> Any:
        """The series that is nearest to the points in least squares. Only its coefficients come to the host.

        `domain` is by default the span of `x`, and if it is empty, that of the class. The rest is as in `polyfit` of
        this package.
        """
        x, y, w = samples(x, y, w)
        domain = _span(x) if domain is None else domain if len(domain) else None
        mapped = cls(0, domain, window)._in_window(x)
        found = functions.fit(BASES[cls._prefix], mapped, y, deg, rcond, full, w)
        result = cls(np.asarray(found[0] if full else found), domain, window, symbol)
        return (result, found[1]) if full else result


class Polynomial(_OnDevice, np.polynomial.Polynomial):
    """A series of the powers of x."""

    _prefix = "poly"


class Chebyshev(_OnDevice, np.polynomial.Chebyshev):
    """A series of Chebyshev's polynomials of the first kind."""

    _prefix = "cheb"


class Legendre(_OnDevice, np.polynomial.Legendre):
    """A series of Legendre's polynomials."""

    _prefix = "leg"


class Laguerre(_OnDevice, np.polynomial.Laguerre):
    """A series of Laguerre's polynomials."""

    _prefix = "lag"


class Hermite(_OnDevice, np.polynomial.Hermite):
    """A series of the physicists' Hermite polynomials."""

    _prefix = "herm"


class HermiteE(_OnDevice, np.polynomial.HermiteE):
    """A series of the probabilists' Hermite polynomials."""

    _prefix = "herme"


polynomial = module_of(Polynomial, "polynomial")
chebyshev = module_of(Chebyshev, "chebyshev")
legendre = module_of(Legendre, "legendre")
laguerre = module_of(Laguerre, "laguerre")
hermite = module_of(Hermite, "hermite")
hermite_e = module_of(HermiteE, "hermite_e")
