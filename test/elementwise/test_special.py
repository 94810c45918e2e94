"""tl.special against SciPy: types, edge values and dispatch. special_test.c measures the errors."""

import math
import pickle

import numpy as np
import pytest
from support import assert_alike, assert_close, calls, full_only, layouts, refused, scattered

import tilefire as tl

scipy_special = pytest.importorskip("scipy.special", reason="SciPy is the oracle")
pytest.importorskip("scipy", minversion="1.16", reason="older versions have other edge values")
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

UFUNCS = [name for name in tl.special.__all__ if isinstance(getattr(tl.special, name), tl.ufunc)]
EDGES = [-np.inf, -20.25, -3, -2, -1.5, -1, -0.5, -0.0, 0, 1e-9, 0.25, 0.5, 1, 1.5, 2, 3, 20, np.inf, np.nan]


def assert_near(actual, expected, ulps=256):
    """SciPy's own errors are as large as that."""
    assert isinstance(actual, tl.Array)
    tolerance = np.finfo(expected.dtype).eps * (ulps if expected.dtype.char in "dD" else 16)
    np.testing.assert_allclose(np.asarray(actual), expected, tolerance, strict=True)


@pytest.mark.parametrize("dtype", ["f", pytest.param("d", marks=full_only)])
@pytest.mark.parametrize("name", UFUNCS)
def test_edge_values_by_either_name(name, dtype):
    ours, theirs, x = getattr(tl.special, name), getattr(scipy_special, name), np.array(EDGES, dtype)
    hosts = [x] if ours.nin == 1 else np.broadcast_arrays(x[:, None], x)
    if name.startswith("beta"):  # SciPy gives either infinity for a pole beside another pole or NaN
        is_open = np.all([np.isnan(each) | (each <= 0) & (each == np.floor(each)) for each in hosts], 0)
        hosts = [each[~is_open] for each in hosts]
    # In its Array API mode, SciPy wraps most of its ufuncs in functions that do not dispatch.
    for function in (ours, theirs) if isinstance(theirs, np.ufunc) else (ours,):
        assert_near(function(*map(tl.asarray, hosts)), theirs(*hosts))


@full_only
@pytest.mark.parametrize("a", [1e3, 1e5, 1e10, 1e20, 1e300])
def test_gammainc_of_a_large_shape(a):
    x = np.append(a + math.sqrt(a) * np.linspace(-4, 4, 33), [a / 4, a * 4, 1e-300, 1e308])
    for name in ("gammainc", "gammaincc"):
        assert_near(getattr(tl.special, name)(a, x)[:33], getattr(scipy_special, name)(a, x)[:33], 1 << 12)
    assert tl.special.gammainc(a, x[-2:]).tolist() == [0, 1]


HOSTS = {
    "f": scattered(4, 5), "w": scattered(5, reach=2), "m": scattered(4, 5, dtype=np.int64), "inf": np.inf,
    "z": (scattered(4, 5) + 1j * scattered(5)).astype("D"),
    "edges": np.float32([[-np.inf, -np.inf], [np.inf, 1], [np.nan, 1], [0, -40], [1e30, 1e30], [-np.inf, 2]]),
}  # fmt: skip
QUICK = calls("softmax(f, 1); logsumexp(f, 1); logsumexp(edges, 1); ndtr(f[0, 0]); logit(f[0, 0] * 0 + 0.75)")
FULL = calls("""
    softmax(m); softmax(edges, -1); log_softmax(m, (0, 1)); log_softmax(edges, 1); softmax([1, 2]); logsumexp(3)
    logsumexp(m); logsumexp(f, 0, keepdims=True); logsumexp(m, 1, w); logsumexp(m, 1, w, return_sign=True)
    logsumexp(m, b=0.5); logsumexp(f[0, 0], b=w + 3); logsumexp(f[:0], 0); logsumexp(f[:0], 1); logsumexp(z, 1)
    logsumexp(z, 0, return_sign=True); logsumexp(edges, 1, return_sign=True); logsumexp([inf, 1], b=[0, 2])
    logsumexp([1, 1], b=[1, -1], return_sign=True); logsumexp([2, 2, 1], b=[1, -1, -3], return_sign=True)
    erf(m); gamma(5); erfinv([0.5]); xlogy(z, z); xlog1py(0, z); log1p(z); expm1(z); sinc(m + 0.5); j0(f[:0])
    gammainc(2, m); betaln(m * m + 1, 1e3); erf(m, dtype="f"); xlogy(f, m); xlogy(2, 3)
""")


@pytest.mark.parametrize("call", [*QUICK, *(pytest.param(call, marks=full_only) for call in FULL)])
def test_calls(call):
    arrays = {name: tl.asarray(host) if np.ndim(host) else host for name, host in HOSTS.items()}
    actual, expected = eval(f"s.{call}", {"s": tl.special} | arrays), eval(f"s.{call}", {"s": scipy_special} | HOSTS)
    assert_alike(actual, expected)
    assert isinstance(actual, tl.Scalar) == isinstance(expected, np.generic)


def test_types_and_keywords():
    x = tl.asarray(HOSTS["f"])
    assert tl.special.gammainc(2.5, x).dtype == np.float32
    assert tl.special.erfinv(x.astype("b")).dtype == np.float64
    assert tl.special.expit(x, out=x, where=x > 0) is x
    assert pickle.loads(pickle.dumps(tl.special.digamma)) is tl.special.psi
    with refused(TypeError, "erf", "complex64"):
        tl.special.erf(x * 1j)


@full_only
def test_views():
    for x in layouts(HOSTS["f"]):
        assert_near(tl.special.ndtr(x), scipy_special.ndtr(HOSTS["f"]))


@full_only
def test_the_far_tail_of_erfcinv_is_smooth():
    """A fitted ratio can hide a pole, which spoils only a narrow range."""
    tails = np.exp(-np.linspace(9, 700, 200_000))
    assert_close(tl.special.erfcinv(tails), scipy_special.erfcinv(tails), ulps=16)
