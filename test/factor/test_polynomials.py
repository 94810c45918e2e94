"""poly1d, its functions and tilefire.polynomial, against NumPy."""

import importlib
import inspect
import pickle

import numpy as np
import pytest
from support import calls, full_only, outcome, refused

import tilefire as tl
from tilefire._polynomial.bases import BASES

RANDOM = np.random.default_rng(0)
HOSTS = {
    "x": np.linspace(-0.9, 0.8, 40), "y": RANDOM.normal(size=40), "w": RANDOM.uniform(1, 2, 40),
    "Y": RANDOM.normal(size=(40, 20)), "c": RANDOM.normal(size=5), "C": RANDOM.normal(size=(3, 4, 2)),
    "f": np.float32([1, -2, 0.5]), "i": np.int8([0, 1, -3, 2, 0]), "z": np.array([1j, 2, -1j]),
}  # fmt: skip
NAMES = ["polynomial", "chebyshev", "legendre", "laguerre", "hermite", "hermite_e"]
MODULES = dict(zip(NAMES, BASES, strict=True))
CLASSES = ["Polynomial", "Chebyshev", "Legendre", "Laguerre", "Hermite", "HermiteE"]


def assert_agree(actual, expected):
    """Arrays are on the device, and within 1e-11 of the largest element, or in single precision 1e-5."""
    if isinstance(expected, (tuple, list)):
        assert type(actual) is type(expected)
        for pair in zip(actual, expected, strict=True):
            assert_agree(*pair)
    elif isinstance(expected, np.poly1d):
        assert isinstance(actual, tl.poly1d)
        assert_agree(actual.coeffs, expected.coeffs)
    elif isinstance(expected, np.polynomial._polybase.ABCPolyBase):
        assert type(actual) is getattr(tl.polynomial, type(expected).__name__)
        for part in ("coef", "domain", "window"):
            assert_agree(tl.asarray(getattr(actual, part)), getattr(expected, part))
    elif isinstance(expected, (np.ndarray, np.number)):
        assert isinstance(actual, tl.Array) or not isinstance(expected, np.ndarray)
        bound = (1e-5 if expected.dtype.char in "fF" else 1e-11) * np.abs(expected).max(initial=0)
        np.testing.assert_allclose(np.asarray(actual), expected, rtol=0, atol=bound, strict=True)
    else:
        assert actual == expected


def result(call, library, convert):
    arrays = {name: convert(host) for name, host in HOSTS.items()}
    return outcome(eval, call, {"np": np, "lib": library} | arrays)


def check(call):
    print(call)  # which pytest shows after a failure
    assert_agree(result(call, tl, tl.asarray), result(call, np, np.array))


def test_values_and_algebra():
    for call in calls("""
        lib.polyval(c, x); np.polyval([1, 2, 3], x); lib.polyder(c); lib.poly1d(c)(x); lib.poly1d(c) / 2
        lib.polynomial.Legendre([1, 2, 3], [0, 4])(x); lib.polynomial.chebyshev.chebval(x, c)
    """):
        check(call)


@full_only
@pytest.mark.parametrize(
    "call",
    calls("""
    polyval(f, f); polyval(i, i); polyval([1, 2], f); polyval(f, 2); polyval([], f); polyval(z, Y.T); polyval(c, x[:0])
    polyval(y, x); polyval(C[0], f[:2]); polyval(c[0], x); polyval(f, f[0]); polyval([True], i > 0)
    polyadd(f, 1); polyadd(i, f); polysub(f, c); polysub(c[:0], z); polymul(i, i); polymul(i * 0, f); polymul(c[:0], 2)
    polydiv(c, f); polydiv(f, f[:2]); polydiv(i, i[1:]); polydiv(f, c); polydiv(f, 2); polydiv(c, z)
    polyder(f); polyder(i, 2); polyder(i, 9); polyder(f, 0); polyder(f, -1); polyint(f); polyint(i, 2, [1, 2])
    polyint(f, 0); polyint(f, 3, [1, 2]); polyint(f, 2, 1); polyint(f, 1, 1j); polyint(f, -1)
    poly(c); poly(i); poly(f); poly(z); poly(z[:2]); poly(c[:0]); poly(Y[:4, :4]); poly(Y)
    roots(i); roots(i * 0); roots(c[:1]); roots(i[3:]); roots(f); roots(Y)
    polyfit(x, y, 3); polyfit(x, y, 0); polyfit(x, y, 2, full=True); polyfit(x, Y[:, :2], 2, None, True, w)
    polyfit(x, Y, 2, full=True, w=w); polyfit(x, y, 3, w=w, cov=True); polyfit(x, Y[:, :3], 1, cov=True)
    polyfit(x, Y, 1, cov="unscaled"); polyfit(x, y + 1j * w, 2, cov=True); polyfit(f, f * f * f, 1, full=True)
    polyfit(i, [1, 5, 2, 4, 3], 1); polyfit(x, y, 5, 0.2, True); polyfit(f, f, 2, cov=True); polyfit(x + 1j * w, y, 2)
    polyfit(x, y, -1); polyfit(Y, y, 1); polyfit(x[:0], y[:0], 1); polyfit(x, c, 1); polyfit(x, y, 1, w=c)
"""),
)
def test_functions(call):
    check(f"lib.{call}")
    check(f"np.{call}")


@full_only
@pytest.mark.parametrize(
    "call",
    calls("""
    p; p + q; p - 1; 1 - p; 2.5 * q; q * f[0]; p * q; [1, 2] * p; p / q; 2 / q; [1, 0, 0, 0] / q; p**0; q**3; p**-1
    p(q); p(2); q(f); p.deriv(2); p.integ(2, [1, 2]); p.r; p.o; len(p); list(p); p[1]; p[9]; p[-1]; p == p
    -p; +p; p != q; p == 1; lib.roots(c[:0])
    p - p; str(p); repr(q); str(lib.poly1d(f, True, "t")); lib.poly1d(q); lib.poly1d(Y); lib.polyadd(f, p); lib.roots(p)
    lib.polyval(p, x); lib.polyder(p); lib.polyint(p); lib.polydiv(c, q); np.asarray(p).tolist(); lib.poly1d([])
"""),
)
def test_poly1d(call):
    check(f"(lambda p, q: {call})(lib.poly1d(i), lib.poly1d(f))")


@full_only
def test_writing_to_a_poly1d():
    p = tl.poly1d([1.0, 2])
    p[3], p[0] = 4, 5
    p.coeffs *= 2
    assert pickle.loads(pickle.dumps(p)).c.tolist() == [8, 0, 2, 10]
    with refused(AttributeError):
        p.coeffs = [1]


@full_only
def test_a_poor_fit_warns_at_the_callers_line():
    for fit in (tl.polyfit, tl.polynomial.legendre.legfit):
        with pytest.warns(np.exceptions.RankWarning, match="rank of 2") as caught:
            fit([1, 2] * 20, HOSTS["y"], 3)
        assert caught[0].filename == __file__


@full_only
def test_a_badly_scaled_fit_is_as_good_as_numpys():
    x = np.linspace(1990, 2030, 5000)
    y = np.sin(x / 9)
    ours, numpys = (np.abs(np.polyval(np.asarray(lib.polyfit(x, y, 4)), x) - y).max() for lib in (tl, np))
    assert ours == pytest.approx(numpys, rel=1e-4)


@full_only
@pytest.mark.parametrize(("name", "prefix"), MODULES.items())
def test_modules(name, prefix):
    for call in calls("""
        val(x, c); val(f, f); val(2, f); val(i, [1, 2, 3]); val(x, 3); val(Y[:2], C); val(f[:2], C, False); val(x, z)
        val(x[:0], c); val(x, []); val2d(x, w, C); val2d(x, w, C[0]); val2d(x, f, C); val3d(x, w, y, C)
        grid2d(x, c, C); grid3d(c, f, Y[:2, :3], C); vander(x, 4); vander(f, 0); vander(2, 2); vander(i, 2)
        val2d(1, 2, C[0]); vander(C, 2)
        vander(x, -1); vander(x, 1.5); vander2d(x, w, [1, 2]); vander3d(x, w, y, [2, 1, 2]); vander2d(x, w, [1])
        fit(x, y, 3); fit(x, Y[:, :2], [3, 0], None, True, w); fit(f, f * f, 1); fit(x, y, -1); fit(x, y, 1.5)
        add(c, f); mul(c, [1, 2]); div(c, f); der(C, axis=1); int(c, 2, k=[1, 2], lbnd=c[0]); fromroots(f); roots(c)
    """):
        check(f"lib.polynomial.{name}.{prefix}{call}")
    own = "valfromroots(x, c); valfromroots(f[:2], C, False)" if prefix == "poly" else "weight(x); gauss(4)"
    for call in calls(own):
        check(f"lib.polynomial.{name}.{prefix}{call}")


@full_only
@pytest.mark.parametrize("name", CLASSES)
@pytest.mark.parametrize(
    "call",
    calls("""
    S(c)(x); S(f)(f); S(c, [0, 2], [1, 3])(Y); S(c)([1, 2]); S(c)(0.5); S(c)(x[0]); S(c)(S(f)); S(c).linspace(5)
    S(c) * S(f) + 1; S(c).deriv(); S(c).convert(kind=lib.polynomial.Hermite); str(S(f)); S.fromroots(c); S.fit(x, y, 3)
    S.fit(x, y, [0, 2], [], full=True, w=w); S.fit(x, y, 2, [x.min(), 2], window=[0, 1]); S.fit(i, c, 1)
    S.fit(x + 1j * w, y, 1); S.fit(x * 0, y, 0); S.fit(x.astype("f4"), y, 1)
"""),
)
def test_classes(name, call):
    check(f"(lambda S: {call})(lib.polynomial.{name})")


@full_only
def test_interpolating_a_function_of_device_arrays():
    check("lib.polynomial.Chebyshev.interpolate(lib.sin, 5, [0, 2])")
    check("lib.polynomial.chebyshev.chebinterpolate(lib.exp, 5)")


@pytest.mark.parametrize("name", MODULES)
def test_a_module_can_be_imported_and_has_numpys_names(name):
    ours, numpys = importlib.import_module(f"tilefire.polynomial.{name}"), getattr(np.polynomial, name)
    for each in numpys.__all__:
        mine, theirs = getattr(ours, each), getattr(numpys, each)
        if callable(theirs):
            assert list(inspect.signature(mine).parameters) == list(inspect.signature(theirs).parameters)
            assert mine is not theirs and mine.__doc__ and mine.__name__ == each
