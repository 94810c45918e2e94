"""Times every elementwise function of real numbers beside NumPy's or SciPy's, and checks each result."""

import argparse
import dataclasses
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import scipy.special
from timing import Copy, finished

import tilefire as tl

ELEMENTS = 1 << 22
SLOW = 0.7  # of the peer's speed
ULPS = 32  # the 16 that OpenCL allows at most, and as many for the peer

Interval = tuple[float, float]
SIGNED, POSITIVE, UNIT = (-9.0, 9.0), (0.01, 9.0), (-0.99, 0.99)


@dataclasses.dataclass(frozen=True)
class Case:
    name: str
    ours: Callable[..., tl.Array]
    peer: Callable[..., Any]
    operands: tuple[Interval, ...]  # each is drawn evenly from its interval
    ulps: int = ULPS
    has_zeros: bool = False  # near which its terms cancel, so that the error is absolute


def in_numpy(names: str, *operands: Interval, **accuracy: Any) -> list[Case]:
    return [Case(name, getattr(tl, name), getattr(np, name), operands, **accuracy) for name in names.split()]


def in_scipy(names: str, *operands: Interval, **accuracy: Any) -> list[Case]:
    return [
        Case(name, getattr(tl.special, name), getattr(scipy.special, name), operands, **accuracy)
        for name in names.split()
    ]


CASES = (
    *in_numpy("floor ceil trunc round", SIGNED),
    *in_numpy("sqrt log log2 log10 log1p", POSITIVE),
    Case("rsqrt", tl.rsqrt, lambda x: 1 / np.sqrt(x), (POSITIVE,)),
    *in_numpy("cbrt exp exp2 expm1 sin cos tan atan sinh cosh tanh asinh", SIGNED),
    *in_numpy("asin acos atanh", UNIT),
    *in_numpy("acosh", (1, 9)),
    Case("sigmoid", tl.sigmoid, scipy.special.expit, (SIGNED,)),
    Case("erf", tl.erf, scipy.special.erf, (SIGNED,)),
    Case("erfc", tl.erfc, scipy.special.erfc, ((-4, 4),)),  # SciPy's error grows with the square of x
    Case("gamma", tl.gamma, scipy.special.gamma, (POSITIVE,)),
    Case("lgamma", tl.lgamma, scipy.special.gammaln, (POSITIVE,), has_zeros=True),
    *in_numpy("pow", POSITIVE, SIGNED),
    Case("x ** 3", lambda x: x**3, lambda x: x**3, (POSITIVE,)),
    Case("x ** 1.5", lambda x: x**1.5, lambda x: x**1.5, (POSITIVE,)),
    *in_numpy("atan2 hypot nextafter copysign heaviside", SIGNED, SIGNED),
    *in_numpy("logaddexp logaddexp2", SIGNED, SIGNED, has_zeros=True),
    *in_numpy("remainder floor_divide fmod", SIGNED, POSITIVE),
    *in_numpy("float_power", POSITIVE, SIGNED),
    *in_numpy("spacing", SIGNED),
    Case("modf", lambda x: tl.modf(x)[0], lambda x: np.modf(x)[0], (SIGNED,)),
    Case("frexp", lambda x: tl.frexp(x)[0], lambda x: np.frexp(x)[0], (SIGNED,)),
    *in_numpy("sinc", SIGNED, has_zeros=True),
    *in_scipy("erfcx ndtr log_ndtr", (-4, 4)),
    *in_scipy("erfinv", UNIT),
    *in_scipy("erfcinv ndtri logit entr", (0.001, 0.999)),
    *in_scipy("log_expit gammasgn i0 i1 i0e i1e", SIGNED),
    *in_scipy("k0 k1 k0e k1e", POSITIVE),
    *in_scipy("digamma j0 j1 y0 y1", POSITIVE, has_zeros=True),
    *in_scipy("xlogy xlog1py rel_entr", POSITIVE, POSITIVE),
    *in_scipy("beta gammainc gammaincc", POSITIVE, POSITIVE, ulps=1024),  # for SciPy's error
    *in_scipy("betaln", POSITIVE, POSITIVE, ulps=256, has_zeros=True),
    *in_scipy("softmax log_softmax logsumexp", SIGNED),
)


def measure(case: Case, dtype: str, copy: Copy) -> dict[str, Any]:
    rng = np.random.default_rng(0)
    host = [rng.uniform(*interval, ELEMENTS).astype(dtype) for interval in case.operands]
    operands = [tl.asarray(each, device=copy.device) for each in host]
    calls = {"ours": lambda: finished(case.ours(*operands)), "peer": lambda: case.peer(*host)}

    tolerance = case.ulps * float(np.finfo(dtype).eps)
    floor = tolerance if case.has_zeros else 0
    np.testing.assert_allclose(np.asarray(calls["ours"]()), calls["peer"](), tolerance, floor, err_msg=case.name)

    seconds, _ = copy.race(calls, budget=0.2)
    return {"function": case.name, "dtype": dtype, **seconds, "ratio": seconds["peer"] / seconds["ours"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="TEXT", help="functions whose name contains this")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results there")
    options = parser.parse_args()
    cases = [case for case in CASES if options.only in case.name]
    if not cases:
        parser.error(f"no function's name contains {options.only!r}")

    device = tl.default_device()
    dtypes = ("float32", "float64") if device.info.has_f64 else ("float32",)
    print(f"{device.info.name}, driver {device.info.driver}; milliseconds for {ELEMENTS:,} elements")
    print(f"{'':14}" + "".join(f"{dtype:>12}{'peer':>8}{'ratio':>8}" for dtype in dtypes))
    copy, rows = Copy(device, ELEMENTS), []
    for case in cases:
        found = [measure(case, dtype, copy) for dtype in dtypes]
        cells = (f"{row['ours'] * 1e3:12.2f}{row['peer'] * 1e3:8.2f}{row['ratio']:8.2f}" for row in found)
        print(f"{case.name:14}" + "".join(cells), flush=True)
        rows += found
    print(f"{sum(row['ratio'] < SLOW for row in rows)} of {len(rows)} are under {SLOW} of the peer's speed.")
    if options.json:
        options.json.write_text(json.dumps({"device": device.info.name, "driver": device.info.driver, "rows": rows}))


if __name__ == "__main__":
    main()
