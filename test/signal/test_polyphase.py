"""upfirdn and resample_poly, against SciPy."""

import numpy as np
import pytest
from support import assert_same, full_only, layouts, refused, scattered

import tilefire as tl

signal = pytest.importorskip("scipy.signal")

MODES = ["constant", "edge", "symmetric", "reflect", "wrap", "antisymmetric", "antireflect", "smooth", "line"]
RATIOS = [(1, 1), (3, 1), (1, 4), (3, 2), (4, 6), (7, 31), (50, 3)]


def whole(*shape):
    return scattered(*shape, dtype=np.float64)


def compare(name, *arguments, **options):
    """Within 20 roundings of the largest result."""
    actual, expected = (getattr(each, name)(*arguments, **options) for each in (tl.signal, signal))
    assert isinstance(actual, tl.Array)
    slack = 20 * np.finfo(expected.dtype).eps * np.abs(expected).max(initial=0)
    np.testing.assert_allclose(np.asarray(actual), expected, rtol=0, atol=slack, strict=True)


@pytest.mark.parametrize("mode", MODES)
def test_modes_and_ratios(mode):
    for up, down in RATIOS:
        for length, taps in ((2, 1), (2, 19), (5, 40), (101, 12)):
            compare("upfirdn", whole(taps), whole(length), up, down, mode=mode, cval=3)


@pytest.mark.parametrize("axis", [0, 1, -1])
def test_any_axis_of_any_view(axis):
    host, h = whole(9, 4, 11), whole(7)
    for x, taps in zip(layouts(host), layouts(h), strict=True):
        assert_same(tl.signal.upfirdn(taps, x, 3, 2, axis, "smooth"), signal.upfirdn(h, host, 3, 2, axis, "smooth"))


@pytest.mark.parametrize("mode", ["reflect", "antireflect", "smooth", "line"])
def test_one_element_has_no_slope(mode):
    assert_same(tl.signal.upfirdn([1.0, 1, 1], [2.0], mode=mode), np.full(3, 6.0))


def test_nan_reaches_what_it_does_in_scipy():
    x = whole(30)
    x[[0, 14]] = np.nan
    for mode in ("constant", "antireflect"):
        assert_same(tl.signal.upfirdn(whole(5), x, 2, mode=mode), signal.upfirdn(whole(5), x, 2, mode=mode))


def test_empty_signals():
    assert_same(tl.signal.upfirdn([1.0, 2, 3], np.zeros(0), cval=2), np.full(2, 12.0))
    assert_same(tl.signal.upfirdn([1.0, 2], np.zeros(0), 5), np.zeros(0))
    assert_same(tl.signal.upfirdn([1.0, 2], np.zeros((0, 3))), np.zeros((0, 4)))
    assert_same(tl.signal.resample_poly(np.zeros((0, 2)), 3, 2, padtype="mean"), np.zeros((0, 2)))


@full_only
def test_factors_whose_product_passes_32_bits():
    compare("upfirdn", whole(200_000), whole(50), 70_001, 70_000)


@full_only
def test_large_views():
    host, h = whole(3, 50_000), whole(33)
    for x in layouts(host):
        assert_same(tl.signal.upfirdn(h, x, 2, 3), signal.upfirdn(h, host, 2, 3))


@full_only
@pytest.mark.parametrize("dtype", "?hifdFD")
def test_result_types(dtype):
    x = (whole(40) + 1j * whole(41)[1:]).astype(dtype) if dtype in "FD" else whole(40).astype(dtype)
    for h in (scattered(9), whole(9), scattered(9, dtype="h"), scattered(9) * np.complex64(1 + 2j)):
        compare("upfirdn", h, x, 2, 3, mode="line")
    compare("upfirdn", scattered(9, dtype="F"), x, cval=1 + 2j)
    compare("resample_poly", x, 2, 3)
    compare("resample_poly", x, 2, 3, window=scattered(9))
    for padtype in ("mean", "median", "minimum", "maximum") if dtype != "?" else ():
        compare("resample_poly", x, 2, 3, padtype=padtype)


@pytest.mark.parametrize(("up", "down"), [*RATIOS, (5, 5), (160, 147), (3.0, 2.0)])
def test_resampling(up, down):
    for length in (1, 2, 100):
        compare("resample_poly", whole(length, 2), up, down)
        compare("resample_poly", whole(length), up, down, window=[1.0, 2, 4, 1])
    compare("resample_poly", whole(3, 50), up, down, -1, "hamming", cval=2)
    compare("resample_poly", whole(50), up, down, window=("tukey", 0.3))
    compare("resample_poly", whole(50), up, down, window=8.0)


@pytest.mark.parametrize(
    "padtype", [*MODES, "mean", *(pytest.param(each, marks=full_only) for each in ("median", "minimum", "maximum"))]
)
def test_padtypes(padtype):
    compare("resample_poly", whole(3, 30) + 5, 3, 2, 1, padtype=padtype)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("upfirdn([], x)", ValueError, ["upfirdn", "(0)", "not empty"]),
        ("upfirdn([[1.0]], x)", ValueError, ["(1, 1)", "vector"]),
        ("upfirdn(x, x, 0)", ValueError, ["up 0"]),
        ("upfirdn(x, x, 1, 2**31)", ValueError, ["down 2147483648", "2147483647"]),
        ("upfirdn(x, x, axis=1)", np.exceptions.AxisError, ["axis 1"]),
        ("upfirdn(x, x, mode='mean')", ValueError, ["'mean'", "'line'"]),
        ("upfirdn(x, x, cval=1j)", TypeError, ["complex"]),
        ("upfirdn(x, x[:0], mode='edge')", ValueError, ["empty"]),
        ("resample_poly(x, 1.5, 1)", ValueError, ["up 1.5"]),
        ("resample_poly(x, 1, 2**22 + 1)", ValueError, ["4194305", "4194304"]),
        ("resample_poly(x, 1, 2, padtype='odd')", ValueError, ["'odd'", "'median'"]),
        ("resample_poly(x, 1, 2, padtype='mean', cval=1)", ValueError, ["cval", "'mean'"]),
        ("resample_poly(x, 1, 2, window=[[1.0]])", ValueError, ["window has shape (1, 1)"]),
    ],
)
def test_errors(call, error, words):
    with refused(error, *words):
        eval(call, vars(tl.signal) | {"x": np.ones(4)})
