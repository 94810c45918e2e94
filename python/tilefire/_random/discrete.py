"""Distributions of counts, which are int64."""

from .._binding.library import lib
from .._elementwise.arithmetic import ceil, maximum, minimum
from .._elementwise.functions import log1p
from .._engine.array import Array
from .._engine.operands import ArrayLike
from .._runtime.device import DeviceLike
from .basic import Basic
from .domains import MOST_MEAN
from .draw import INT64, Size, given


class Discrete(Basic):
    def poisson(self, lam: ArrayLike = 1.0, size: Size = None, *, device: DeviceLike | None = None) -> Array:
        """Poisson counts with mean `lam`."""
        draw, [lam] = self._plan("poisson", size, None, device, lam=lam)
        return draw.result(draw.sample(lib.tlf_random_poisson, lam))

    def binomial(self, n: ArrayLike, p: ArrayLike, size: Size = None, *, device: DeviceLike | None = None) -> Array:
        """The successes in `n` trials, each with chance `p`."""
        draw, [n, p] = self._plan("binomial", size, None, device, n=n, p=p)
        return draw.result(draw.sample(lib.tlf_random_binomial, n, p))

    def negative_binomial(
        self, n: ArrayLike, p: ArrayLike, size: Size = None, *, device: DeviceLike | None = None
    ) -> Array:
        """The failures before the `n`th success, where each trial has chance `p`. `n` need not be whole."""
        draw, [n, p] = self._plan("negative_binomial", size, None, device, n=n, p=p)
        mean = minimum(draw.gamma(n) * ((1 - p) / p), MOST_MEAN * (1 - 2**-23))
        return draw.result(draw.sample(lib.tlf_random_poisson, mean))

    def geometric(self, p: ArrayLike, size: Size = None, *, device: DeviceLike | None = None) -> Array:
        """The trials up to and including the first success, where each has chance `p`."""
        draw, [p] = self._plan("geometric", size, None, device, p=p)
        return draw.result(maximum(ceil(draw.exponential() / -log1p(-p)), 1).astype(INT64))

    def hypergeometric(
        self,
        ngood: ArrayLike,
        nbad: ArrayLike,
        nsample: ArrayLike,
        size: Size = None,
        *,
        device: DeviceLike | None = None,
    ) -> Array:
        """The good items among `nsample` that are taken, without replacement, from `ngood` good and `nbad` bad ones."""
        draw, [ngood, nbad, nsample] = self._plan(
            "hypergeometric", size, None, device, ngood=ngood, nbad=nbad, nsample=nsample
        )
        return draw.result(draw.sample(lib.tlf_random_hypergeometric, ngood, nbad, nsample))

    def logseries(self, p: ArrayLike, size: Size = None, *, device: DeviceLike | None = None) -> Array:
        """Counts from 1, where the chance of k is in proportion to p ** k / k."""
        draw, [p] = self._plan("logseries", size, None, device, p=p)
        below_one = minimum(p, 1 - 2 * draw.half_step)  # even after rounding to float32
        return draw.result(draw.sample(lib.tlf_random_log_series, below_one))

    def zipf(self, a: ArrayLike, size: Size = None, *, device: DeviceLike | None = None) -> Array:
        """Counts from 1 to the largest int64, where the chance of k is in proportion to k ** -a."""
        draw, _ = self._plan("zipf", size, None, device, a=a)
        return draw.result(draw.sample(lib.tlf_random_zipf, draw.parameter(given(a) - 1)))
