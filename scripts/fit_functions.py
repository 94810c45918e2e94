"""Derives the constants of the CPU's math functions, and writes them to src/kernels/functions/coefficients.cl.

usage: scripts/fit_functions.py (needs mpmath)
"""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mpmath import mp  # type: ignore[import-not-found, import-untyped, unused-ignore]

Real = Any  # mpmath's

mp.dps = 100  # the normal equations lose half of these at most
NODES = 120

HEADER = """\
/* Written by scripts/fit_functions.py. Each table is a polynomial from its constant term up, fitted by weighted least
 * squares at Chebyshev's nodes. The errors are the largest that it causes in a result, before any rounding. */

// clang-format off
#if OWN_FUNCTIONS"""


@dataclass(frozen=True)
class Fit:
    name: str
    formula: str
    interval: tuple[float, float]
    function: Callable[[Real], Real]
    weight: Callable[[Real], Real]  # turns an error in the function into one in the result
    terms: tuple[int, int]  # for f32 and f64
    is_ratio: bool = False  # of two polynomials, each with that many terms


def of_square(function: Callable[[Real], Real]) -> Callable[[Real], Real]:
    return lambda z: function(mp.sqrt(z))


def exp_rest(x: Real) -> Real:
    return (mp.expm1(x) - x) / x**2


def scaled_erfc(x: Real) -> Real:
    return mp.exp(x * x) * mp.erfc(x)


def stirling_rest(v: Real) -> Real:
    x = 1 / v
    return x * (mp.loggamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * mp.pi) / 2)


# fmt: off
FITS = (
    Fit("EXP", "(e^x - 1 - x) / x^2", (-0.347, 0.347), exp_rest, abs, (5, 10)),
    Fit("WIDE_EXP", "(e^x - 1 - x) / x^2", (-0.347, 0.347), exp_rest, lambda x: x * x, (6, 10)),
    Fit("LOG", "2 (atanh s - s) / s^3, where x = s^2", (0, 0.0295),
        of_square(lambda s: 2 * (mp.atanh(s) - s) / s**3), lambda z: z / 2, (3, 7)),
    Fit("WIDE_LOG", "2 (atanh s - s - s^3 / 3) / s^5, where x = s^2", (0, 0.0295),
        of_square(lambda s: 2 * (mp.atanh(s) - s - s**3 / 3) / s**5), lambda z: z * z / 2, (3, 7)),
    Fit("CBRT", "x^(1/3)", (0.353, 2.83), mp.cbrt, lambda x: 1 / mp.cbrt(x), (5, 5)),
    Fit("SIN", "(sin r - r) / r^3, where x = r^2", (0, 0.617),
        of_square(lambda r: (mp.sin(r) - r) / r**3), lambda z: z, (3, 6)),
    Fit("COS", "(cos r - 1) / r^2, where x = r^2", (0, 0.617),
        of_square(lambda r: (mp.cos(r) - 1) / r**2), lambda z: z / mp.cos(mp.sqrt(z)), (4, 7)),
    Fit("SINPI", "(sin(pi r) / pi - r) / r^3, where x = r^2", (0, 0.25),
        of_square(lambda r: (mp.sinpi(r) / mp.pi - r) / r**3), lambda z: z / mp.sincpi(mp.sqrt(z)), (4, 8)),
    Fit("ATAN", "(atan t - t) / t^3, where x = t^2", (0, 0.25),
        of_square(lambda t: (mp.atan(t) - t) / t**3), lambda z: z, (5, 12)),
    Fit("ERF", "erf(t) / t - 1, where x = t^2", (0, 1), of_square(lambda t: mp.erf(t) / t - 1), lambda _: 1, (7, 12)),
    Fit("ERFC", "e^(x^2) erfc x", (0, 28), scaled_erfc, lambda x: 1 / scaled_erfc(x), (6, 11), is_ratio=True),
    Fit("STIRLING", "w (log gamma w - (w - 1/2) log w + w - log(2 pi) / 2), where x = 1 / w", (0, 1),
        stirling_rest, lambda v: v, (4, 8), is_ratio=True),
    Fit("LGAMMA", "log gamma(1 + x) / (x (x - 1))", (0, 2),
        lambda x: mp.loggamma(1 + x) / (x * (x - 1)), lambda _: 2, (4, 8), is_ratio=True),
)
# fmt: on


def value_at(x: Real, polynomial: list[Real]) -> Real:
    return mp.fdot(polynomial, [x**power for power in range(len(polynomial))])


def solve(fit: Fit, terms: int) -> tuple[list[Real], list[Real], Real]:
    """The numerator, the denominator and their largest error.

    A ratio p / q is made linear by minimising (p - f q) / q', where q' is the denominator of the round before.
    """
    low, high = map(mp.mpf, fit.interval)
    nodes = [low + (high - low) * (1 + mp.cospi(mp.mpf(2 * i + 1) / (2 * NODES))) / 2 for i in range(NODES)]
    samples = [(x, fit.function(x), fit.weight(x)) for x in nodes]
    below = [mp.one]
    for _ in range(4 if fit.is_ratio else 1):
        rows, wanted = [], []
        for x, f, weight in samples:
            powers = [weight / value_at(x, below) * x**power for power in range(terms)]
            rows.append(powers + [-f * each for each in powers[1:] if fit.is_ratio])
            wanted.append(f * powers[0])
        solution = list(mp.lu_solve(mp.matrix(rows), mp.matrix(wanted)))
        above, below = solution[:terms], [mp.one, *solution[terms:]]
    if min(value_at(x, below) for x in nodes) <= 0:  # a zero beside the pole hides it from every node
        raise ValueError(f"the ratio of {terms} terms on {fit.interval} has a pole there; try another count")
    return above, below, max(weight * abs(value_at(x, above) / value_at(x, below) - f) for x, f, weight in samples)


def table(name: str, values: list[Real]) -> str:
    numbers = ", ".join(repr(float(each)) for each in values)
    return textwrap.fill(f"static constant double {name}[] = {{{numbers}}};", 120, subsequent_indent="    ")


def fitted(fit: Fit) -> Iterator[str]:
    results = [solve(fit, terms) for terms in fit.terms]
    errors = " and ".join(f"2^{float(mp.log(error, 2)):.1f}" for *_, error in results)
    yield f"\n/* {fit.formula}, from {fit.interval[0]} to {fit.interval[1]}. Errors: {errors}. */"
    for dtype, (above, below, _) in zip(("f32", "f64"), results, strict=True):
        if fit.is_ratio:
            yield table(f"{fit.name}_ABOVE_{dtype}", above)
            yield table(f"{fit.name}_BELOW_{dtype}", below)
        else:
            yield table(f"{fit.name}_{dtype}", above)


def pieces(value: Real, *last_places: int) -> list[Real]:
    """Numbers that add up to `value`: a multiple of 2^-place for each place, and then what is left."""
    found: list[Real] = []
    for place in last_places:
        found.append(mp.floor((value - sum(found)) * 2**place) / 2**place)
    return [*found, value - sum(found)]


def constants() -> Iterator[str]:
    yield "\n/* Constants in pieces, of which all but the last are short, so that their products are exact. */"
    for name, value, places in (
        ("LN2", mp.log(2), (15, 41)),
        ("LOG10_2", mp.log10(2), (15, 41)),
        ("QUARTER_PI", mp.pi / 4, (22, 51)),
    ):
        for dtype, place in zip(("f32", "f64"), places, strict=True):
            yield table(f"{name}_{dtype}", pieces(value, place))
    yield table("HALF_PI_PIECES", pieces(mp.pi / 2, 26, 53, 83))
    yield table("TURNS_IN_A_RADIAN", pieces(1 / (2 * mp.pi), 30, 58, 86, 114, 142))


if __name__ == "__main__":
    target = Path(__file__).parents[1] / "src/kernels/functions/coefficients.cl"
    lines = [HEADER, *constants(), *(line for fit in FITS for line in fitted(fit)), "#endif\n"]
    target.write_text("\n".join(lines))
