"""Each parameter of NumPy's functions that order, count and summarise, by our names and through NumPy's."""

import warnings

import numpy as np
import pytest
from support import DTYPES, assert_same, calls, full_only, layouts, outcome, scattered

import tilefire as tl

RANDOM = np.random.default_rng(0)
IS_RECENT = np.lib.NumpyVersion(np.__version__) >= "2.4.0"
ARRAYS = {
    "v": scattered(40),
    "w": abs(scattered(40, reach=3)),
    "i": scattered(40, reach=5, dtype=np.int32),
    "m": scattered(3, 40, reach=4),
    "cube": scattered(3, 4, 5, reach=50),
    "gaps": np.where(np.tri(3, 40, 1) + np.eye(3, 40, 9), np.nan, scattered(3, 40)).astype(np.float32),
    "z": (scattered(40, reach=2) + 1j * scattered(40)).astype(np.complex64),
    "grid": np.cumsum(RANDOM.random(40) + 0.1),
    "skewed": RANDOM.gamma(2, size=900),
    "odd": np.array([-np.inf, -1, 0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, np.inf, np.nan]),
}

QUICK = """
    sort(a=v, order=None, stable=True); argsort(a=v, kind="merge"); lexsort((v, w)); searchsorted(a=sort(v), v=w)
    median(a=m, axis=1, overwrite_input=True); quantile(a=v, q=0.3, method="hazen"); digitize(v, sort(w))
"""

FULL = """
    argsort(v[0]); sort(m, None, "stable"); searchsorted(v, w, "right", argsort(v)); sort_complex(z); sort_complex(m)
    sort_complex(i.astype("i2")); sort_complex(i); lexsort(m); lexsort(cube, 0); lexsort((z, i)); lexsort((v[:0],))
    lexsort(v); lexsort((v,)); lexsort((m, gaps), axis=-1); lexsort(([2, 1, 2], i[:3]))
    partition(v[:0], 0); partition(m[:0], 3); partition(m, -1, None)[-1]; argpartition(v[0], 0)
    partition(z, i[:2] ** 2)[i[:2] ** 2]; partition(gaps, [1, 39], kind="introselect")[:, [1, 39]]

    unique(ar=i, sorted=True); unique_counts(i); isin(element=m, test_elements=w, kind="sort")
    isin(i, [1, 2], kind="table", invert=True); union1d(ar1=v, ar2=i); intersect1d(ar1=v, ar2=i, return_indices=True)
    setdiff1d(m, w); setdiff1d(grid[::-1], grid[:7], True); setdiff1d(gaps, gaps); setdiff1d(i, []); setdiff1d(v[:0], v)
    setxor1d(m, i); setxor1d(gaps, odd); setxor1d(grid[:9], grid[4:], assume_unique=True); setxor1d(v[:0], v[:0])

    digitize(m, [-2, 0, 0, 3]); digitize(m, [3, 0, 0, -2]); digitize(odd, [0, 1, 3], True); digitize(odd, [3, 1], True)
    digitize(v, []); digitize(v, [1, 1]); digitize(v[0], [0]); digitize(v[:0], [0, 1]); digitize(2.5, grid)

    histogram(a=v, bins=4, range=(v.min(), v.max()), density=True); histogram(v[:0], "auto"); histogram(v * 0, "fd")
    histogram(v, "sqrt", (50, 60)); histogram(i > 0, "sturges"); histogram_bin_edges(a=v, bins=[0, 1], weights=w)
    histogram((i * 25).astype("i1"), "rice"); histogram(v[:2], "doane"); histogram(v[:1], "stone")
    histogram2d(v, w); histogram2d(v, i, (3, 4), density=True); histogram2d(v, w, [-1, 0, 2, 2], weights=grid)
    histogram2d(v, w, [2, [0, 1, 3]], [(-4, 4), None]); histogram2d(v[:0], w[:0], 2); histogram2d(v, w, arange(4))
    histogramdd(m.T, 2); histogramdd([v, w, i], (2, 3, 4), density=True, weights=w); histogramdd(v, 4)
    histogramdd(gaps.T, 4, [(-8, 8)] * 3); histogramdd([v, w], [[-9, 0, 9], [0, 3]]); histogramdd(m.T, i[:3] * 0 + 2)

    median(m, 0, zeros_like(v)); median(m, 1, zeros_like(i[:3])); nanmedian(gaps, 1, None, False, True)
    quantile(m, [0.2, 0.9], 1, zeros_like(m[:2, :3]), True, "weibull"); percentile(cube, 30, (0, 2), keepdims=True)
    quantile(v, [0, 0.3, 0.5, 1], method="inverted_cdf", weights=w); quantile(i, 0, method="inverted_cdf", weights=w)
    percentile(m, [[10, 50]], 1, method="inverted_cdf", weights=grid, keepdims=True)
    quantile(cube, 0.4, (2, 0), method="inverted_cdf", weights=abs(cube[:, 0].T))
    quantile(gaps, 0.5, 0, method="inverted_cdf", weights=abs(m) + 1)
    quantile(m, 1, method="inverted_cdf", weights=m > 0)
    nanquantile(gaps, [0, 0.6, 1], 1, method="inverted_cdf", weights=abs(m))
    nanpercentile(gaps, 50, 0, method="inverted_cdf", weights=abs(m) + 1)
    quantile(grid[:10], (arange(11) / 10).astype("f"), method="inverted_cdf", weights=[1] * 10)

    average(a=m, axis=1, weights=z, returned=True); ptp(a=m, axis=0, out=zeros_like(v)); ptp(m, 1, None, True)
    trace(a=cube, out=zeros_like(v[:5])); corrcoef(x=m, y=v); cov(m=m, fweights=w); cov(m, v, aweights=grid)
    cov(m.T, None, False, True, None, abs(i), grid); cov(v, fweights=w, aweights=grid, ddof=2); cov(z, v, aweights=w)
    cov(m, aweights=w, dtype=complex)

    gradient(v, edge_order=2); gradient(cube, 0.5, edge_order=2); gradient(m, 2, grid); gradient(i, grid, edge_order=2)
    gradient(m, [0, 1, 3], axis=0, edge_order=2); gradient(z, grid); gradient(odd, arange(14)); gradient(v[:2], [1, 4])
    gradient(v, grid[0]); gradient(v[0]); gradient(m.T, grid, (0, 5, 6), edge_order=2)
    trapezoid(v); trapezoid(m, grid); trapezoid(m, dx=0.25, axis=0); trapezoid(cube, cube * cube, axis=1)
    trapezoid(i, i); trapezoid(z, w); trapezoid(v[:1]); trapezoid(m[:, :0]); trapezoid(m, [0, 1, 5], axis=0)

    interp(m, grid - 9, v); interp(grid, grid, v); interp(i, sort(w), v, -1, 99); interp(2.5, grid, i)
    interp(v[:0], grid, v)
    interp(m, grid - 9, z, 1j, right=z[0]); interp(m * 9, grid, v, period=-7.5); interp(v, [3, 1], z[:2], period=4)
    interp(odd, [0, 1, 2, 3, 4], [1, inf, inf, nan, 2]); interp(odd, [-inf, 0, 1, inf], [1, 1, -inf, 3])
    interp(odd, [1], [7], 5, 9); interp(odd, [0, 1, 1, 4, 4], [0, 1, 2, 3, 4])
    interp(odd, [0, 4], [1j, complex(inf, 2)])
    interp(skewed, linspace(0, 6, 40), v); interp(sort(skewed), grid / 3, v); interp(skewed[::-3] * 2, grid, w)
"""

REFUSED = """
    sort(v, order="x"); sort(v, kind="x"); sort(v[0]); partition(v, 40); partition(v, -41); partition(v, 1.5)
    partition(v, 1, kind="x"); argpartition(v, 1, 1); argpartition(v, 1, order="x"); lexsort((v, w[1:])); lexsort(m[:0])
    lexsort(m, 1); isin(v, w, kind="table"); isin(i, i, kind="x"); digitize(z, [1]); digitize(v, v); digitize(v, m)
    histogram(v, "x"); histogram(v, "fd", weights=w); histogram(odd[:-1], "fd"); histogram_bin_edges(v, [1, 0])
    histogram_bin_edges(v, m); histogram_bin_edges(v, weights=m); histogram2d(v, w[1:]); histogram2d(v, w, (2, 0))
    histogramdd(m.T, (2, 2)); histogramdd(m.T, 2.5); histogramdd(m.T, range=[(0, 1)]); histogramdd([v], [[1, 0]])
    quantile(v, 0.5, weights=w); quantile(v, 0.5, method="inverted_cdf", weights=v)
    quantile(m, 0.5, method="inverted_cdf", weights=w); quantile(m, 0.5, 0, method="inverted_cdf", weights=w)
    median(m, 0, zeros_like(v[:3])); cov(m, fweights=grid); cov(m, aweights=v); gradient(v, edge_order=3)
    gradient(m, grid); gradient(v, grid[1:]); gradient(v[:2], edge_order=2); gradient(v, m); trapezoid(v, grid[3:])
    interp(v, grid, v[1:]); interp(v, [], []); interp(v, m, m); interp(z, grid, v); interp(v, grid, v, period=0)
    interp(v, grid, v, 1j)
"""


def run(call, names, convert):
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return eval(call, names | {name: convert(array) for name, array in ARRAYS.items()})


def namespaces():
    """Ours, and NumPy's own, which dispatch. Functions that only make an array are NumPy's in both."""
    yield vars(tl) | {name: getattr(np, name) for name in ("arange", "linspace")}
    yield vars(np)


def assert_agree(ours, numpys):
    if isinstance(numpys, (tuple, list)):
        assert isinstance(ours, list if isinstance(numpys, list) else tuple)
        for pair in zip(ours, numpys, strict=True):
            assert_agree(*pair)
        return
    assert isinstance(ours, tl.Array)
    assert isinstance(ours, tl.Scalar) == (not isinstance(numpys, np.ndarray))
    numpys = np.asarray(numpys)
    if numpys.dtype.kind not in "fc":
        return assert_same(ours, numpys)
    # Differences cancel, so the error is measured against the largest result.
    error = 16 * np.finfo(numpys.dtype).eps * abs(numpys[np.isfinite(numpys)]).max(initial=0)
    np.testing.assert_allclose(np.asarray(ours), numpys, rtol=0, atol=error, strict=True)


def check(call):
    for names in namespaces():
        assert_agree(run(call, names, tl.asarray), run(call, vars(np), np.array))


@pytest.mark.parametrize("call", [*calls(QUICK), *(pytest.param(call, marks=full_only) for call in calls(FULL))])
def test_results(call):
    if not IS_RECENT and any(word in call for word in ("sorted=", "auto", "nanquantile", "nanpercentile")):
        pytest.skip("NumPy has changed this since")
    check(call)


@full_only
@pytest.mark.parametrize("call", calls(REFUSED))
def test_errors(call):
    numpys = outcome(run, call, vars(np), np.array)
    assert issubclass(outcome(run, call, next(namespaces()), tl.asarray), numpys)


@full_only
@pytest.mark.parametrize("rule", ["auto", "fd", "doane", "scott", "stone", "rice", "sturges", "sqrt"])
def test_bin_rules(rule):
    if rule == "auto" and not IS_RECENT:
        pytest.skip("NumPy has changed this since")
    for values in ("skewed", "skewed.astype('f')", "(skewed * 90).astype('i')", "m"):
        check(f"histogram({values}, {rule!r})")
    check(f"histogram(skewed, {rule!r}, (1, 4))")


@full_only
@pytest.mark.parametrize("dtype", DTYPES)
def test_partitions_of_each_type(dtype):
    host, kth = scattered(3, 301, reach=90).astype(dtype), [-1, 150, 7, 150]
    for ours in (
        np.partition(tl.asarray(host), kth),
        np.take_along_axis(host, np.asarray(tl.argpartition(host, kth)), 1),
    ):
        np.testing.assert_array_equal(np.asarray(ours)[:, kth], np.sort(host)[:, kth], strict=True)
        np.testing.assert_array_equal(np.sort(np.asarray(ours)[:, :150]), np.sort(host)[:, :150])


@full_only
def test_views_and_lazy_inputs():
    host = scattered(200, 3, reach=90)
    for x in layouts(host):
        assert_same(tl.partition(x, 77, 0)[77], np.sort(host, 0)[77])
        assert_same(tl.lexsort(x.T), np.lexsort(host.T))
        assert_same(tl.interp(x, [-64, 0, 64], x[0]), np.interp(host, [-64, 0, 64], host[0]))
        assert_same(tl.rolling(x, 41, axis=0).median()[40], np.median(host[:41], 0))
