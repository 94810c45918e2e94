"""Spreadsheet columns, against pandas."""

import itertools

import numpy as np
import pytest
from numpy import inf, nan
from support import assert_close, assert_same, full_only, layouts, refused

import tilefire as tl


@pytest.fixture(scope="module")
def pd():
    return pytest.importorskip("pandas")


def table(rows, columns=3, dtype=np.float64, seed=0):
    """Columns with gaps: at the start, short, and longer than a weight lasts in a float32."""
    rng = np.random.default_rng(seed)
    values = rng.normal(5, 2, (rows, columns)).astype(dtype)
    values[rng.random(values.shape) < 0.15] = nan
    values[:3, 0] = values[50:450, -1] = nan
    return values


def assert_agrees(actual, frame, dtype=np.float64):
    assert actual.dtype == dtype
    tolerance = 1e-10 if dtype == np.float64 else 2e-5
    np.testing.assert_allclose(np.asarray(actual), frame.to_numpy(), rtol=tolerance, atol=tolerance)


def test_known_values():
    x = np.array([nan, 4, nan, nan, 1, 7], np.float32)
    assert_close(tl.ewm(x, alpha=0.5).mean(), np.array([nan, 4, 4, 4, 12 / 9, 124 / 25], np.float32), 4)
    assert_same(tl.ffill(x), np.array([nan, 4, 4, 4, 1, 7], np.float32))


def test_refusals():
    x = tl.ones(4, tl.float32)
    with refused(ValueError, "exactly one", "given 2"):
        tl.ewm(x, span=3, alpha=0.5)
    for name, value in [("alpha", 0), ("alpha", 1.5), ("span", 0.5), ("com", -1), ("halflife", 0), ("span", nan)]:
        with refused(ValueError, name, value):
            tl.ewm(x, **{name: value})
    with refused(TypeError, "ewm", "c64"):
        tl.ewm(x.astype(tl.complex64), span=3).mean()
    with refused(ValueError, "limit", 0):
        tl.ffill(x, limit=0)
    with refused(ValueError, "ends before it starts"):
        tl.rolling(x, (1, -2)).sum()
    with refused(ValueError, "closed", "pair"):
        tl.rolling(x, (1, 1), closed="left")
    with refused(ValueError, "rolling_cov", "(4)", "(5)"):
        tl.rolling(x, 2).cov(tl.ones(5))


@full_only
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(("adjust", "ignore_nan"), list(itertools.product([True, False], repeat=2)))
def test_exponential_weights(pd, dtype, adjust, ignore_nan):
    host = table(3001, dtype=dtype)
    host[20, 1] = inf
    for rate, least in [({"span": 20}, 0), ({"halflife": 900}, 5), ({"com": 9.5}, 1)]:
        ours = tl.ewm(host, axis=0, adjust=adjust, ignore_nan=ignore_nan, min_count=least, **rate)
        theirs = pd.DataFrame(host).ewm(adjust=adjust, ignore_na=ignore_nan, min_periods=least, **rate)
        assert_agrees(ours.mean(), theirs.mean(), dtype)
        assert_agrees(ours.var(bias=True), theirs.var(bias=True), dtype)
        # After the long gap, pandas finds the correction by a subtraction that leaves no digits.
        assert_agrees(ours.std()[:, :2], theirs.std()[[0, 1]], dtype)


@full_only
def test_exponential_weights_along_a_long_row(pd):
    host = table(1_000_003, 1, np.float32)
    for alpha in (1, 0.7, 0.01, 1e-6):
        assert_agrees(tl.ewm(host[:, 0], alpha=alpha).mean(), pd.DataFrame(host).ewm(alpha=alpha).mean()[0], np.float32)


@full_only
def test_exponential_weights_at_the_edges():
    assert_same(tl.ewm(np.full(999, 0.1), span=7).var()[1:], np.zeros(998))
    assert_same(tl.ewm(np.arange(3), alpha=1).mean(), np.arange(3.0))
    assert_same(tl.ewm(np.ones((2, 0), np.float16), span=2, adjust=False).std(), np.ones((2, 0), np.float16))
    faded = tl.ewm(np.array([1e30, *[1] * 400], np.float32), alpha=0.5).mean()
    assert_same(faded[-100:], np.ones(100, np.float32))


@full_only
@pytest.mark.parametrize("limit", [None, 1, 30, 10**9])
def test_filling(pd, limit):
    host = np.round(8 * table(700, dtype=np.float32))
    frame = pd.DataFrame(host)
    for x in itertools.islice(layouts(host), 4 if limit is None else 1):
        assert_same(tl.ffill(x, axis=0, limit=limit), frame.ffill(limit=limit).to_numpy())
    assert_same(tl.bfill(host, axis=0, limit=limit), frame.bfill(limit=limit).to_numpy())


@full_only
def test_filling_other_types():
    assert_same(tl.ffill(np.array([1j, complex(5, nan), 2], np.complex64)), np.array([1j, 1j, 2], np.complex64))
    whole = tl.arange(3)
    tl.ffill(whole)[...] = 0
    assert_same(whole, np.arange(3))


@full_only
@pytest.mark.parametrize("closed", ["right", "left", "both", "neither"])
def test_closed_ends(pd, closed):
    host = table(600)
    ours, theirs = (
        tl.rolling(host, 9, axis=0, min_count=4, closed=closed),
        pd.DataFrame(host).rolling(9, 4, closed=closed),
    )
    for op in ("sum", "max", "median"):
        assert_agrees(getattr(ours, op)(), getattr(theirs, op)())
    assert_same(ours.count(), pd.DataFrame(host).rolling(9, 0, closed=closed).count().to_numpy(np.int64))


@full_only
def test_windows_away_from_the_element():
    x = np.array([3, 1, 4, 1, 5], np.int32)
    assert_same(tl.rolling(x, 2, closed="left").mean(), np.array([nan, nan, 2, 2.5, 2.5]))
    assert_same(tl.rolling(x, (None, -1)).max(), np.array([nan, 3, 3, 4, 4]))
    assert_same(tl.rolling(x, (-2, 3), min_count=0).sum(), np.array([5.0, 6, 5, 0, 0]))
    assert_same(tl.rolling(x, (2**63 - 1, -(2**62))).count(), np.zeros(5, np.int64))
    assert_same(tl.rolling(np.array([2**60, 1]), (0, 0)).max(), np.array([2**60, 1]))
    with refused(ValueError, "rounded"):
        tl.rolling(np.array([2**60, 1]), (1, -1)).max()


@full_only
@pytest.mark.parametrize(("window", "least"), [(20, 20), (20, 5), (5000, 10)])
def test_covariance_and_correlation(pd, window, least):
    x, y = table(9001), table(9001, 1, seed=1)
    ours, theirs = tl.rolling(x, window, axis=0, min_count=least), pd.DataFrame(x).rolling(window, least)
    assert_agrees(ours.cov(y), theirs.cov(pd.Series(y[:, 0])))
    assert_agrees(ours.corr(y), theirs.corr(pd.Series(y[:, 0])))
    assert_agrees(
        tl.rolling(x[:, 0], window, min_count=least).cov(y[:, 0], 0), theirs.cov(pd.Series(y[:, 0]), ddof=0)[0]
    )


@full_only
def test_covariance_loses_nothing_to_an_offset_or_to_what_has_left():
    steps = np.array([0, 1, 3, 2, 5, 4], np.float32)
    x, y = steps + 2**20, steps * -(2.0**-20)
    x[0] = 1e30
    expected = np.array([-2, -0.5, -4.5, -0.5], np.float32) * 2.0**-20
    assert_close(tl.rolling(x, 2).cov(y)[2:], expected, 4)
    assert_close(tl.rolling(x, 3).corr(y)[3:], np.full(3, -1, np.float32), 4)
    assert_same(tl.rolling(x, 3).corr(np.float32(0.1)), np.full(6, nan, np.float32))
