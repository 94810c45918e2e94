"""Distributions that are a formula of uniform or normal values. The formula is lazy, so it fuses with what follows."""

import math

from .._elementwise.functions import copysign, exp, expm1, log, sqrt, tan
from .._elementwise.logic import where
from .._engine.array import Array
from .._engine.operands import ArrayLike, device_for
from .._runtime.device import DeviceLike
from .basic import Basic
from .draw import Size, Type, size_for


class Transformed(Basic):
    def standard_exponential(
        self,
        size: Size = None,
        dtype: Type = None,
        method: str = "zig",
        out: Array | None = None,
        *,
        device: DeviceLike | None = None,
    ) -> Array:
        """Exponential floats with mean 1. Every `method` gives the same."""
        size = size_for("standard_exponential", size, out)
        draw, _ = self._plan("standard_exponential", size, dtype, device_for(device, out))
        return draw.result(draw.exponential(), out)

    def exponential(
        self, scale: ArrayLike = 1.0, size: Size = None, *, dtype: Type = None, device: DeviceLike | None = None
    ) -> Array:
        """Exponential floats with mean `scale`."""
        draw, [scale] = self._plan("exponential", size, dtype, device, scale=scale)
        return draw.result(draw.exponential() * scale)

    def rayleigh(
        self, scale: ArrayLike = 1.0, size: Size = None, *, dtype: Type = None, device: DeviceLike | None = None
    ) -> Array:
        """The lengths of vectors in a plane whose parts are normal, with standard deviation `scale`."""
        draw, [scale] = self._plan("rayleigh", size, dtype, device, scale=scale)
        return draw.result(sqrt(2 * draw.exponential()) * scale)

    def weibull(
        self, a: ArrayLike, size: Size = None, *, dtype: Type = None, device: DeviceLike | None = None
    ) -> Array:
        """Weibull floats of shape `a`: exponential ones to the power 1 / a."""
        draw, [a] = self._plan("weibull", size, dtype, device, a=a)
        return draw.result(where(a == 0, 0, exp(log(draw.exponential()) / a)))

    def pareto(self, a: ArrayLike, size: Size = None, *, dtype: Type = None, device: DeviceLike | None = None) -> Array:
        """Pareto floats of the second kind, which start at 0. The chance of passing x is (1 + x) ** -a."""
        draw, [a] = self._plan("pareto", size, dtype, device, a=a)
        return draw.result(expm1(draw.exponential() / a))

    def power(self, a: ArrayLike, size: Size = None, *, dtype: Type = None, device: DeviceLike | None = None) -> Array:
        """Floats from 0 to 1. The chance of one below x is x ** a."""
        draw, [a] = self._plan("power", size, dtype, device, a=a)
        return draw.result(exp(-draw.exponential() / a))

    def gumbel(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: Type = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """Gumbel floats, as the largest of many values is, with mode `loc`."""
        draw, [loc, scale] = self._plan("gumbel", size, dtype, device, loc=loc, scale=scale)
        return draw.result(loc - log(draw.exponential()) * scale)

    def laplace(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: Type = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """Floats that lie an exponential distance, of mean `scale`, to either side of `loc`."""
        draw, [loc, scale] = self._plan("laplace", size, dtype, device, loc=loc, scale=scale)
        u = draw.centred()
        return draw.result(copysign(log(1 - 2 * abs(u)), u) * scale + loc)

    def logistic(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: Type = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """Floats whose chance of lying below x is the sigmoid of (x - loc) / scale."""
        draw, [loc, scale] = self._plan("logistic", size, dtype, device, loc=loc, scale=scale)
        u = draw.centred()
        return draw.result(log((0.5 + u) / (0.5 - u)) * scale + loc)

    def standard_cauchy(self, size: Size = None, *, dtype: Type = None, device: DeviceLike | None = None) -> Array:
        """Cauchy floats, of which half lie between -1 and 1."""
        draw, _ = self._plan("standard_cauchy", size, dtype, device)
        return draw.result(tan(draw.centred() * math.pi))

    def triangular(
        self,
        left: ArrayLike,
        mode: ArrayLike,
        right: ArrayLike,
        size: Size = None,
        *,
        dtype: Type = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """Floats whose density rises in a line from `left` to `mode`, and falls in one to `right`."""
        draw, [left, mode, right] = self._plan("triangular", size, dtype, device, left=left, mode=mode, right=right)
        u, peak = draw.uniform(), (mode - left) / (right - left)
        rises = u < peak
        inward = sqrt(where(rises, u * peak, (1 - u) * (1 - peak))) * (right - left)
        return draw.result(where(rises, left + inward, right - inward))

    def lognormal(
        self,
        mean: ArrayLike = 0.0,
        sigma: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: Type = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """Floats whose logarithms are normal, with this mean and standard deviation."""
        draw, [mean, sigma] = self._plan("lognormal", size, dtype, device, mean=mean, sigma=sigma)
        return draw.result(exp(draw.normal() * sigma + mean))

    def wald(
        self,
        mean: ArrayLike,
        scale: ArrayLike,
        size: Size = None,
        *,
        dtype: Type = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """Inverse Gaussian floats, whose variance is mean ** 3 / scale."""
        draw, [mean, scale] = self._plan("wald", size, dtype, device, mean=mean, scale=scale)
        # One of a quadratic's two roots (Michael, Schucany and Haas, 1976), from the one in which nothing cancels.
        y = draw.normal() ** 2 * (mean / (2 * scale))
        root = 1 + y + sqrt(y) * sqrt(y + 2)
        return draw.result(where(draw.uniform() * (root + 1) <= root, mean / root, mean * root))
