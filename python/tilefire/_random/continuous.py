"""Distributions of floats that need rejection: the gamma distribution, those made from it, and angles."""

import math

import numpy as np

from .._binding.library import lib
from .._elementwise.arithmetic import maximum, minimum, rint
from .._elementwise.functions import exp, log, sigmoid, sqrt
from .._elementwise.logic import where
from .._engine.array import Array
from .._engine.operands import ArrayLike, device_for
from .._runtime.device import DeviceLike
from .basic import Basic
from .draw import Draw, Size, Type, size_for


def log_gamma_ratio(draw: Draw, above: Array, below: Array) -> Array:
    """The logarithm of a ratio of gamma values, which is right even where both would underflow."""
    # For shapes so small that the logarithms overflow too, only the sign shows. That follows their proportion.
    lift = maximum(1, 1024 * float(np.finfo(draw.dtype).smallest_normal) / maximum(above, below))
    return draw.log_gamma(above * lift) - draw.log_gamma(below * lift)


def noncentral_shape(draw: Draw, df: Array, nonc: Array) -> Array:
    """The shape of a gamma value that is half of a noncentral chi-square one: df / 2, and a Poisson count."""
    mean = nonc / 2
    held = minimum(mean, 2.0**62)  # beyond this a count is normal, so its deviation can be scaled up
    count = draw.sample(lib.tlf_random_poisson, held).astype(draw.dtype)
    return df / 2 + where(mean == held, count, mean + (count - held) * sqrt(mean / held))


class Continuous(Basic):
    def standard_gamma(
        self,
        shape: ArrayLike,
        size: Size = None,
        dtype: Type = None,
        out: Array | None = None,
        *,
        device: DeviceLike | None = None,
    ) -> Array:
        """Gamma floats whose mean and variance are both `shape`."""
        size = size_for("standard_gamma", size, out)
        draw, [shape] = self._plan("standard_gamma", size, dtype, device_for(device, out, shape), shape=shape)
        return draw.result(draw.gamma(shape), out)

    def gamma(
        self,
        shape: ArrayLike,
        scale: ArrayLike = 1.0,
        size: Size = None,
        *,
        dtype: Type = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """Gamma floats with mean shape * scale, and variance shape * scale ** 2."""
        draw, [shape, scale] = self._plan("gamma", size, dtype, device, shape=shape, scale=scale)
        return draw.result(draw.gamma(shape) * scale)

    def beta(
        self, a: ArrayLike, b: ArrayLike, size: Size = None, *, dtype: Type = None, device: DeviceLike | None = None
    ) -> Array:
        """Beta floats, from 0 to 1, with mean a / (a + b)."""
        draw, [a, b] = self._plan("beta", size, dtype, device, a=a, b=b)
        return draw.result(sigmoid(log_gamma_ratio(draw, a, b)))

    def chisquare(
        self, df: ArrayLike, size: Size = None, *, dtype: Type = None, device: DeviceLike | None = None
    ) -> Array:
        """Sums of the squares of `df` standard normal values. `df` need not be whole."""
        draw, [df] = self._plan("chisquare", size, dtype, device, df=df)
        return draw.result(draw.gamma(df / 2) * 2)

    def noncentral_chisquare(
        self, df: ArrayLike, nonc: ArrayLike, size: Size = None, *, dtype: Type = None, device: DeviceLike | None = None
    ) -> Array:
        """Sums of the squares of `df` normal values of variance 1, the squares of whose means add up to `nonc`."""
        draw, [df, nonc] = self._plan("noncentral_chisquare", size, dtype, device, df=df, nonc=nonc)
        return draw.result(draw.gamma(noncentral_shape(draw, df, nonc)) * 2)

    def f(
        self,
        dfnum: ArrayLike,
        dfden: ArrayLike,
        size: Size = None,
        *,
        dtype: Type = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """Ratios of two chi-square values, each divided by its degrees of freedom."""
        draw, [dfnum, dfden] = self._plan("f", size, dtype, device, dfnum=dfnum, dfden=dfden)
        return draw.result(exp(log_gamma_ratio(draw, dfnum / 2, dfden / 2)) * (dfden / dfnum))

    def noncentral_f(
        self,
        dfnum: ArrayLike,
        dfden: ArrayLike,
        nonc: ArrayLike,
        size: Size = None,
        *,
        dtype: Type = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """As `f`, with a noncentral chi-square value in the numerator."""
        draw, [dfnum, dfden, nonc] = self._plan(
            "noncentral_f", size, dtype, device, dfnum=dfnum, dfden=dfden, nonc=nonc
        )
        ratio = exp(draw.log_gamma(noncentral_shape(draw, dfnum, nonc)) - draw.log_gamma(dfden / 2))
        return draw.result(ratio * (dfden / dfnum))

    def standard_t(
        self, df: ArrayLike, size: Size = None, *, dtype: Type = None, device: DeviceLike | None = None
    ) -> Array:
        """Student's t, with `df` degrees of freedom."""
        draw, [df] = self._plan("standard_t", size, dtype, device, df=df)
        return draw.result(draw.normal() * exp((log(df / 2) - draw.log_gamma(df / 2)) / 2))

    def vonmises(
        self,
        mu: ArrayLike,
        kappa: ArrayLike,
        size: Size = None,
        *,
        dtype: Type = None,
        device: DeviceLike | None = None,
    ) -> Array:
        """Angles from -pi to pi that gather about `mu`, and more closely as `kappa` grows."""
        draw, [mu, kappa] = self._plan("vonmises", size, dtype, device, mu=mu, kappa=kappa)
        angle = draw.sample(lib.tlf_random_von_mises, kappa) + mu
        return draw.result(angle - rint(angle / math.tau) * math.tau)
