"""The values that each distribution's parameters may have. As in NumPy, most let NaN through to the result."""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from operator import or_
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from .._engine.array import Array

# Ten standard deviations short of 2^63.
MOST_MEAN = 2.0**63 - 10 * 2.0**31.5


class Rule(NamedTuple):
    """`is_broken` takes NumPy's arrays or ours, so that what is on the host is checked without a wait."""

    demand: str
    is_broken: Callable[..., Any]


# By the names of the parameters that each rule takes.
Domain: TypeAlias = Mapping[str, Rule]

NOT_NEGATIVE = Rule("must not be negative", lambda x: x < 0)
POSITIVE = Rule("must be above 0", lambda x: x <= 0)
COUNT = Rule("must be 0 or more", lambda x: x < 0)  # which also makes the parameter an integer
CHANCE = Rule("must be from 0 to 1", lambda p: ~((p >= 0) & (p <= 1)))
SOME_CHANCE = Rule("must be above 0, and at most 1", lambda p: ~((p > 0) & (p <= 1)))
IN_ORDER = Rule("must be in that order", lambda first, second: first > second)

DOMAINS: dict[str, Domain] = {
    "uniform": {"low high": IN_ORDER},
    **dict.fromkeys(["normal", "exponential", "laplace", "logistic", "gumbel", "rayleigh"], {"scale": NOT_NEGATIVE}),
    **dict.fromkeys(["pareto", "power"], {"a": POSITIVE}),
    **dict.fromkeys(["chisquare", "standard_t"], {"df": POSITIVE}),
    "lognormal": {"sigma": NOT_NEGATIVE},
    "weibull": {"a": NOT_NEGATIVE},
    "triangular": {"left mode": IN_ORDER, "mode right": IN_ORDER, "left right": Rule("must differ", np.equal)},
    "wald": {"mean": POSITIVE, "scale": POSITIVE},
    "vonmises": {"kappa": NOT_NEGATIVE},
    "standard_gamma": {"shape": NOT_NEGATIVE},
    "gamma": {"shape": NOT_NEGATIVE, "scale": NOT_NEGATIVE},
    "beta": {"a": POSITIVE, "b": POSITIVE},
    "f": {"dfnum": POSITIVE, "dfden": POSITIVE},
    "noncentral_chisquare": {"df": POSITIVE, "nonc": NOT_NEGATIVE},
    "noncentral_f": {"dfnum": POSITIVE, "dfden": POSITIVE, "nonc": NOT_NEGATIVE},
    "poisson": {"lam": Rule(f"must be from 0 to {MOST_MEAN:.10g}", lambda lam: ~((lam >= 0) & (lam <= MOST_MEAN)))},
    "binomial": {"n": COUNT, "p": CHANCE},
    "negative_binomial": {
        "n": Rule("must be above 0", lambda n: ~(n > 0)),
        "p": SOME_CHANCE,
        "n p": Rule("would give counts beyond int64", lambda n, p: (n + 10 * n**0.5) * (1 - p) > MOST_MEAN * p),
    },
    "geometric": {"p": SOME_CHANCE},
    "hypergeometric": {
        **dict.fromkeys(["ngood", "nbad", "nsample"], COUNT),
        "ngood nbad nsample": Rule("must have nsample <= ngood + nbad < 2**63", lambda a, b, taken: a + b < taken),
    },
    "zipf": {"a": Rule("must be above 1", lambda a: ~(a > 1))},
    "logseries": {"p": Rule("must be at least 0, and below 1", lambda p: ~((p >= 0) & (p < 1)))},
    "dirichlet": {"alpha": NOT_NEGATIVE},
    "multinomial": {"n": COUNT},
    "multivariate_hypergeometric": {"nsample": COUNT},
}


def refuse_faults(operation: str, faults: Iterable[tuple[Any, str]]) -> None:
    """Raises the message of a mask that has a true element. All those on the device share one wait."""
    masks = [(mask.any(), message) for mask, message in faults]
    on_device = [flag for flag, _ in masks if isinstance(flag, Array)]
    device_has_one = bool(on_device) and bool(reduce(or_, on_device))
    for flag, message in masks:
        if (device_has_one or not isinstance(flag, Array)) and flag:
            raise ValueError(f"{operation}: {message}")
