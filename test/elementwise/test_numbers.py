"""The parts of numbers, the composed functions, emath and the windows, against NumPy."""

import numpy as np
import pytest
from support import DTYPES, assert_alike, calls, full_only, outcome, scattered

import tilefire as tl

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

EXACT = [
    "fmod",
    "gcd",
    "lcm",
    "bitwise_count",
    "modf",
    "frexp",
    "ldexp",
    "spacing",
    "heaviside",
    "fix",
    "isposinf",
    "isneginf",
    "isreal",
    "iscomplex",
]
ROUNDED = ["float_power", "logaddexp2", "angle", "i0"]


def awkward(dtype):
    if dtype.kind in "biu":
        ends = [] if dtype.kind == "b" else [np.iinfo(dtype).min, np.iinfo(dtype).max]
        return np.concatenate([np.array([0, 1, -1, 6, -15, 35]).astype(dtype), np.array(ends, dtype)])
    if dtype.kind == "c":
        return np.array([1, 2j, -1.5, -3 - 1j, 0.5 + 0.25j], dtype)
    limits = np.finfo(dtype)
    sizes = np.array([0, 1, 0.75, 2.5, 6, limits.smallest_subnormal * 3, limits.tiny, limits.max, np.inf], dtype)
    return np.concatenate([sizes, -sizes, [np.nan]], dtype=dtype)


def check(name, *hosts):
    expected = outcome(getattr(np, name), *hosts)
    for module in (tl, np):
        actual = outcome(getattr(module, name), *(tl.asarray(each) if np.ndim(each) else each for each in hosts))
        if isinstance(expected, type):
            assert actual is TypeError
            continue
        for ours, theirs in zip(
            *((each if isinstance(each, tuple) else [each]) for each in (actual, expected)), strict=True
        ):
            found = np.asarray(ours)
            if name in ROUNDED:
                limits = np.finfo(theirs.dtype)
                np.testing.assert_allclose(found, theirs, 8 * limits.eps, limits.tiny, strict=True)
            else:
                np.testing.assert_array_equal(found, theirs, strict=True)
                assert (np.signbit(found) == np.signbit(theirs))[theirs == 0].all()


@pytest.mark.parametrize("dtype", [pytest.param(t, marks=() if t.char == "f" else full_only) for t in DTYPES], ids=str)
@pytest.mark.parametrize("name", EXACT + ROUNDED)
def test_awkward_values_of_every_type(name, dtype):
    x = awkward(dtype)
    if name == "ldexp":
        check(name, x[:, None], np.int32([0, 1, -2, 30, -140, 270, -1070, 2090, 2**31 - 1, -(2**31)]))
    elif getattr(getattr(np, name), "nin", 1) == 2:
        check(name, x[:, None], x)
        check(name, x, 3)
    else:
        check(name, x[abs(x.astype("D")) < 8] if name == "i0" else x)


HOSTS = {"f": scattered(3, 4), "m": scattered(3, 4, dtype=np.int64), "z": scattered(3, 4) + 1e-20j}
QUICK = calls("""
    gcd(m, 6); lcm(m, m[0]); bitwise_count(m); gcd.reduce(m * 6, 1); sinc(f / 16); emath.sqrt(f * f); angle(f, True)
    bartlett(5); hanning(1); hamming(0); hamming(6); isposinf(f, f > 0); heaviside(f[0, 0], 0.5); real_if_close(m)
""")
FULL = calls("""
    emath.sqrt(f); emath.sqrt(m); emath.log(f); emath.log2(m); emath.log10(z); emath.logn(2, f)
    emath.logn(m * m + 2, 8); emath.power(m * m + 1, -2); emath.power(f - 0.5, 0.5); emath.power(m * m, 2)
    emath.arccos(f); emath.arcsin(f / 8); emath.arctanh(f + 0.5); emath.sqrt(f[:0]); real_if_close(z)
    real_if_close(z, 1e-30); real_if_close(z + 1e-3j, 1e5); sinc(z / 16); sinc(m * 0); sinc(f[0, 0] / 16); angle(z)
    i0(m); i0(f[0, 0]); lcm.reduce(m[0] + 9); ldexp(1.5, m); logaddexp2.reduce(f + 9, 1); logaddexp2.reduce(f[:0])
    logaddexp2(f + 9, m); float_power(2, m); frexp(f[0, 0]); modf(f[0, 0]); spacing(f[0, 0]); ldexp(f, 3); fmod(m, 2.5)
    heaviside(m, f); float_power(f, 2, dtype="D"); kaiser(12, 14); kaiser(1, 3); kaiser(0, 3); kaiser(5, 0)
    blackman(-3); hanning(8); bartlett(4.0); hamming(4.5); blackman(9)[1:-1]; isneginf([1, -np.inf]); isreal(z[0, 0])
    fix(m[0, 0] / 3)
""")


@pytest.mark.parametrize("call", [*QUICK, *(pytest.param(call, marks=full_only) for call in FULL)])
def test_calls_by_either_name(call):
    arrays, expected = {name: tl.asarray(host) for name, host in HOSTS.items()}, eval(f"np.{call}", {"np": np} | HOSTS)
    actual = eval(f"np.{call}", {"np": tl} | arrays)
    assert_alike(actual, expected)
    assert isinstance(actual, tl.Scalar) == isinstance(expected, np.generic)
    if arrays.keys() & set(compile(call, "", "eval").co_names):
        assert_alike(eval(f"np.{call}", {"np": np} | arrays), expected)
