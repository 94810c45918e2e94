"""Derives the constants of the special functions, and writes them to src/kernels/functions/special_coefficients.cl.

usage: scripts/fit_special.py (needs mpmath)
"""

import functools
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from fit_functions import Fit, Real, of_square, pieces, scaled_erfc, solve
from mpmath import mp  # type: ignore[import-not-found, import-untyped, unused-ignore]

HEADER = """\
/* Written by scripts/fit_special.py: a template. A polynomial is listed from its constant term up. A ratio is
 * c + x p(x) / q(x), and is listed as c, p and q. Each error is the largest relative one, before any rounding. */

// clang-format off"""

ALMOST_ZERO = mp.mpf(10) ** -24  # where a formula has only a limit at zero
DIGAMMA_ZERO = mp.findroot(mp.digamma, 1.46)


@dataclass(frozen=True)
class Curve:
    """A function from 0 to `end`. Its value at 0 is kept apart, so that only the rest suffers from rounding."""

    name: str
    formula: str
    end: float
    function: Callable[[Real], Real]
    terms: tuple[int, int]  # for f32 and f64
    is_ratio: bool = True


def of_inverse(function: Callable[[Real], Real]) -> Callable[[Real], Real]:
    return lambda v: function(1 / v)


def erfinv_over_y(w: Real) -> Real:
    y = mp.sqrt(-mp.expm1(-w))
    return mp.erfinv(y) / y


def erfcinv_over_s(s: Real) -> Real:
    return mp.findroot(lambda t: mp.log(mp.erfc(t)) + s * s, s) / s


def peak(a: Real) -> Real:
    return mp.exp(a * mp.log(max(a, 1)) - a - mp.loggamma(a + 1))


def hankel(order: int, t: Real) -> Real:
    """P + iQ, of Hankel's expansion."""
    return mp.hankel1(order, t) * mp.sqrt(mp.pi * t / 2) * mp.expj((2 * order + 1) * mp.pi / 4 - t)


def bessel_curves(n: int) -> Iterator[Curve]:
    def scaled_i(t: Real) -> Real:
        return mp.besseli(n, t) * mp.exp(-t)

    def y_rest(t: Real) -> Real:
        return (mp.bessely(n, t) - 2 / mp.pi * (mp.log(t) * mp.besselj(n, t) - n / t)) / t**n

    def k_rest(t: Real) -> Real:
        return (mp.besselk(n, t) + (-1) ** n * mp.log(t) * mp.besseli(n, t) - n / t) / t**n

    over, square, inverse = " / t" * n, "where x = t^2", "where x = 1 / t"
    # fmt: off
    yield Curve(f"J{n}", f"J{n}(t){over}, {square}", 4, of_square(lambda t: mp.besselj(n, t) / t**n), (5, 9), False)
    yield Curve(f"Y{n}", f"Y{n}(t){over} without its singular terms, {square}", 4, of_square(y_rest), (5, 9), False)
    yield Curve(f"P{n}", f"Hankel's P{n}(t), where x = 1 / t^2", 0.25,
                of_square(of_inverse(lambda t: hankel(n, t).real)), (4, 10))
    yield Curve(f"Q{n}", f"Hankel's Q{n}(t) t, where x = 1 / t^2", 0.25,
                of_square(of_inverse(lambda t: hankel(n, t).imag * t)), (4, 10))
    yield Curve(f"I{n}", f"I{n}(t){over}, {square}", 1, of_square(lambda t: mp.besseli(n, t) / t**n), (4, 7), False)
    yield Curve(f"I{n}_NEAR", f"{'x ' * n}e^x / I{n}(x)", 16, lambda t: t**n / scaled_i(t), (8, 14))
    yield Curve(f"I{n}_FAR", f"I{n}(t) sqrt(t) / e^t, {inverse}", 0.0625,
                of_inverse(lambda t: scaled_i(t) * mp.sqrt(t)), (2, 6))
    yield Curve(f"K{n}", f"K{n}(t){over} without its singular terms, {square}", 1, of_square(k_rest), (4, 7), False)
    yield Curve(f"K{n}_FAR", f"K{n}(t) sqrt(t) e^t, {inverse}", 1,
                of_inverse(lambda t: mp.besselk(n, t) * mp.exp(t) * mp.sqrt(t)), (4, 9))
    # fmt: on


# fmt: off
CURVES = (
    Curve("ATANH", "2 (atanh s - s - s^3 / 3) / s^5, where x = s^2", 0.0295,
          of_square(lambda s: 2 * (mp.atanh(s) - s - s**3 / 3) / s**5), (3, 7), False),
    Curve("ERFCX", "(1 / erfcx t - 1) / 2t, where x = 1 / (2 + t)", 0.5,
          lambda v: (1 / scaled_erfc(1 / v - 2) - 1) / (2 / v - 4), (6, 12)),
    Curve("ERFINV_NEAR", "erfinv(y) / y, where x = -log(1 - y^2)", 8.4, erfinv_over_y, (5, 11)),
    Curve("ERFINV_FAR", "erfcinv(e^-s^2) / s, where x = s - 3", 24.3, lambda x: erfcinv_over_s(x + 3), (5, 10)),
    Curve("DIGAMMA_NEAR", "x digamma(x) / (x - its zero)", 3, lambda x: x * mp.digamma(x) / (x - DIGAMMA_ZERO), (4, 8)),
    Curve("DIGAMMA_FAR", "t (log t - digamma t), where x = 1 / t", 0.334,
          of_inverse(lambda t: t * (mp.log(t) - mp.digamma(t))), (3, 7)),
    Curve("SINC", "sin(pi r) / (pi r), where x = r^2", 0.25, of_square(mp.sincpi), (4, 8), False),
    Curve("PEAK_NEAR", "e^-x / gamma(1 + x)", 1, peak, (5, 8)),
    Curve("PEAK_FAR", "sqrt(t) t^t e^-t / gamma(1 + t), where x = 1 / t", 1,
          of_inverse(lambda t: peak(t) * mp.sqrt(t)), (4, 9)),
    Curve("RGAMMA", "(1 / gamma(1 + x) - 1) / (x (1 - x))", 1,
          lambda x: (mp.rgamma(1 + x) - 1) / (x * (1 - x)), (4, 7)),
    *bessel_curves(0),
    *bessel_curves(1),
)
# fmt: on


def fitted(curve: Curve) -> Iterator[tuple[str, list[Real]]]:
    """For each type, a comment and a table."""
    f = functools.cache(curve.function)
    start = f(ALMOST_ZERO)
    size = functools.cache(lambda x: max(abs(f(x)), abs(start)))  # some pass through zero
    fit = Fit("", "", (0, curve.end), lambda x: (f(x) - start) / x, lambda x: x / size(x), curve.terms, curve.is_ratio)
    for terms in curve.terms:
        above, below, error = solve(fit, terms)
        comment = f"{curve.formula}, up to {curve.end}. Error: 2^{float(mp.log(error, 2)):.1f}."
        yield comment, [start, *above, *(below if curve.is_ratio else [])]


def temme_series(count: int) -> list[Real]:
    """The series of eta / mu, where eta^2 / 2 = mu - log(1 + mu). That of mu follows from mu mu' = eta (1 + mu)."""
    mu = [mp.zero, mp.one]
    for n in range(2, count + 1):
        mu.append(mu[n - 1] / (n + 1) - mp.fsum(mu[k] * mu[n + 1 - k] for k in range(2, n)) / 2)
    series = [mp.one]
    for n in range(1, count):
        series.append(-mp.fsum(mu[k + 1] * series[n - k] for k in range(1, n + 1)))
    return series


def tables() -> Iterator[tuple[str, list[tuple[str, list[Real]]]]]:
    yield "LOG_OF_2", [("log 2, in two pieces.", pieces(mp.log(2), place)) for place in (15, 41)]
    yield "TWO_THIRDS", [("2 / 3, likewise.", pieces(mp.mpf(2) / 3, place)) for place in (24, 53)]
    yield "DIGAMMA_ZERO", [("Where digamma is zero, likewise.", pieces(DIGAMMA_ZERO, place)) for place in (23, 52)]
    yield (
        "TEMME",
        [("eta / mu in powers of eta, where eta^2 / 2 = mu - log(1 + mu).", temme_series(n)) for n in (14, 30)],
    )
    for curve in CURVES:
        yield curve.name, list(fitted(curve))


def declaration(name: str, comment: str, values: list[Real], is_double: bool) -> str:
    numbers = ", ".join(repr(float(each)) if is_double else f"{float(each):.8e}f" for each in values)
    return f"/* {comment} */\n" + textwrap.fill(
        f"static constant $ {name}_$[] = {{{numbers}}};", 120, subsequent_indent="    "
    )


if __name__ == "__main__":
    found = list(tables())
    singles, doubles = ([declaration(name, *both[wide], wide) for name, both in found] for wide in (False, True))
    target = Path(__file__).parents[1] / "src/kernels/functions/special_coefficients.cl"
    target.write_text("\n".join([HEADER, "#if IS_DOUBLE_$", *doubles, "#else", *singles, "#endif\n"]))
