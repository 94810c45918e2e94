"""Rolling windows, against NumPy working out each window alone in higher precision."""

import warnings

import numpy as np
import pytest
from numpy import inf, nan
from numpy.lib.stride_tricks import sliding_window_view
from support import assert_close, assert_same, counting, full_only

import tilefire as tl


def series(*shape, dtype=np.float32):
    """Values around 1, so that long products stay in range, with gaps both short and long."""
    rng = np.random.default_rng(0)
    values = np.exp(rng.normal(0, 0.2, shape)).astype(dtype)
    values[rng.random(shape) < 0.1] = nan
    values.flat[40:70] = nan
    return values


def windows_of(x, before, after, axis=-1):
    """Each element's window, along a new last axis. Places past an end hold NaN."""
    length = x.shape[axis]
    before, after = (length if reach is None else min(reach, length) for reach in (before, after))
    widths = [(0, 0)] * x.ndim
    widths[axis] = before, after
    return sliding_window_view(np.pad(x.astype(np.longdouble), widths, constant_values=nan), before + after + 1, axis)


def assert_rolled(actual, op, windows, min_count, dtype=np.float32):
    """The error allowed in a window comes from its own values, so one that has left it cannot hide there."""
    count = np.sum(~np.isnan(windows), -1)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # of empty windows
        expected = np.where(count < min_count, nan, getattr(np, f"nan{op}")(windows, -1))
        size = np.sqrt(np.nansum(windows**2, -1) / np.maximum(count, 1))
        scale = {"sum": size * count, "prod": abs(expected) * count, "var": size * abs(expected) ** 0.5}.get(op, size)
    assert (actual.shape, actual.dtype) == (expected.shape, dtype)
    actual, known = np.asarray(actual), ~np.isnan(expected)
    np.testing.assert_array_equal(np.isnan(actual), ~known)
    allowed = (0 if op in ("min", "max") else 8 * np.finfo(dtype).eps) * scale
    assert np.argwhere(known & (abs(actual - expected) > allowed)).tolist() == []


@full_only
@pytest.mark.parametrize("op", ["sum", "prod", "min", "max", "mean", "var", "std"])
def test_each_operation(op):
    x = series(700)
    assert_rolled(getattr(tl.rolling(x, (5, 3)), op)(), op, windows_of(x, 5, 3), 1)


@full_only
@pytest.mark.parametrize("op", ["sum", "max", "std"])
@pytest.mark.parametrize("reach", [(20, 30), (None, 0), (0, None), (None, None)], ids=str)
def test_each_shape_of_range(op, reach):
    x = series(700)
    assert_rolled(getattr(tl.rolling(x, reach), op)(), op, windows_of(x, *reach), 1)


@full_only
@pytest.mark.parametrize("reach", [(0, 0), (1, 0), (0, 31), (16, 16), (256, 0), (700, 900), (None, 7), (2**63 - 1, 1)])
def test_windows_from_one_value_to_more_than_there_are(reach):
    x = series(1201)
    assert_rolled(tl.rolling(x, reach).sum(), "sum", windows_of(x, *reach), 1)


def test_a_long_series_stays_accurate_to_its_end():
    x = series(300_007)
    assert_rolled(tl.rolling(x, 10, min_count=5).mean(), "mean", windows_of(x, 9, 0), 5)


def test_a_length_wants_a_full_window_and_a_pair_wants_one_value():
    x = np.float32([1, 2, 4, nan, nan, nan, 8, 16, 32])
    assert_same(tl.rolling(x, 3).sum(), np.float32([nan, nan, 7, nan, nan, nan, nan, nan, 56]))
    assert_same(tl.rolling(x, (2, 0)).sum(), np.float32([1, 3, 7, 6, 4, nan, 8, 24, 56]))
    assert_same(tl.rolling(x, 3, min_count=2).sum(), np.float32([nan, 3, 7, 6, nan, nan, nan, 24, 56]))
    assert_same(tl.rolling(x, (None, 0), min_count=4).sum(), np.float32([nan] * 6 + [15, 31, 63]))
    assert_same(tl.rolling(x, 10).sum(), np.full(9, nan, np.float32))


@full_only
@pytest.mark.parametrize(("op", "empty"), [("sum", 0), ("prod", 1), ("min", nan), ("mean", nan), ("var", nan)])
def test_an_empty_window_with_a_min_count_of_zero(op, empty):
    assert_same(getattr(tl.rolling(np.float32([3, nan, nan]), 2, min_count=0), op)()[2], np.float32(empty))


@full_only
def test_ddof_needs_more_values_than_itself():
    windows = tl.rolling(np.float32([1, 3, 5, 7]), (2, 0))
    assert_close(windows.var(), np.float32([0, 1, 8 / 3, 8 / 3]), 4)
    assert_close(windows.var(ddof=1), np.float32([nan, 2, 4, 4]), 4)
    assert_close(windows.var(ddof=1.5), np.float32([nan, 4, 16 / 3, 16 / 3]), 4)
    assert_close(windows.std(ddof=2), np.sqrt(np.float32([nan, nan, 8, 8])), 4)


def test_count_counts_whatever_min_count_is():
    x = series(700)
    assert_same(tl.rolling(x, 20).count(), np.sum(~np.isnan(windows_of(x, 19, 0)), -1))
    assert_same(tl.rolling(np.float32([inf, nan, 0, -inf]), (0, None)).count(), [3, 2, 2, 1])
    assert_same(tl.rolling(counting(5), (1, 1), min_count=3).count(), [2, 3, 3, 3, 2])


@full_only
def test_integers_give_floats():
    assert_same(tl.rolling(np.uint8([200, 250, 255, 1]), 2).sum(), [nan, 450, 505, 256])
    assert_same(tl.rolling([2**40, 2**40 + 1, -5], 2).max(), [nan, 2**40 + 1, 2**40 + 1])


def test_half_floats_keep_their_type():
    x = series(700, dtype=np.float16)
    assert_rolled(tl.rolling(x, (5, 3)).mean(), "mean", windows_of(x, 5, 3), 1, np.float16)


def test_complex_numbers():
    x = np.complex64([1 + 2j, 3 - 1j, complex(5, nan), 2j])
    assert_same(tl.rolling(x, (1, 0)).sum(), np.complex64([1 + 2j, 4 + 1j, 3 - 1j, 2j]))


@full_only
def test_extremes_of_wide_integers_are_exact_or_refused():
    x = np.int64([2**62 + 1, 2**62 + 3, -(2**62) - 1, -5])
    assert_same(tl.rolling(x, 2, min_count=1).max(), x[[0, 1, 1, 3]])
    assert_same(tl.rolling(x, (1, 1)).min(), x[[0, 2, 2, 2]])
    assert_same(tl.rolling(x // 2**10, 2).max(), [nan, *(x[[1, 1, 3]] // 2**10)])
    with pytest.raises(ValueError, match="min_count 1"):
        tl.rolling(x, 2).max()


@pytest.mark.parametrize("axis", [0, 1, -1])
def test_each_axis(axis):
    x = series(19, 45, 67)
    assert_rolled(tl.rolling(x, (4, 2), axis=axis).sum(), "sum", windows_of(x, 4, 2, axis), 1)


@full_only
@pytest.mark.parametrize(
    "view",
    [lambda x: x[3::2, ::-3], lambda x: x.T, lambda x: x * x],
    ids=["stepped", "transposed", "lazy"],
)
def test_views_and_lazy_input(view):
    host = series(37, 131)
    x = tl.asarray(host)
    assert_rolled(tl.rolling(view(x), 6, min_count=3).sum(), "sum", windows_of(view(host), 5, 0), 3)
    assert_same(x, host)


@pytest.mark.parametrize("shape", [(0,), (3, 0), (0, 3)])
def test_empty_arrays(shape):
    assert_same(tl.rolling(np.zeros(shape, np.float32), 2).mean(), np.zeros(shape, np.float32))


@full_only
def test_huge_values_leave_no_trace_in_a_deviation():
    last = tl.rolling([1200, 1.3e17, 1.5e17, 1995, 1990], 2).std(ddof=1)[-1]
    assert_close(last, np.sqrt(12.5), 4)
    assert tl.rolling([1000.0] + [0] * 19, 10).std()[10:].tolist() == [0] * 10


def test_a_tiny_deviation_is_not_rounded_to_zero():
    assert_close(tl.rolling([1e-8, 2e-8, 3e-8], 3).std(ddof=1), [nan, nan, 1e-8], 4)


def test_infinity_leaves_no_trace_in_a_sum():
    assert_same(tl.rolling(np.float32([1, 2, 3, inf, 4, 5, 6]), 2).sum(), np.float32([nan, 3, 5, inf, inf, 9, 11]))


def test_max_skips_nan():
    assert_same(tl.rolling(np.float32([0, 1, nan, 3, 4]), 4, min_count=1).max(), np.float32([0, 1, 1, 3, 4]))


@pytest.mark.parametrize(
    ("window", "options", "error", "message"),
    [
        (0, {}, ValueError, "window 0"),
        (2**63, {}, ValueError, f"window {2**63}"),
        (2.5, {}, TypeError, "integer"),
        (None, {}, TypeError, "integer"),
        ((1, 2, 3), {}, ValueError, "not an integer or a pair"),
        ((-1, 0), {}, ValueError, "-1 before to 0 after ends before it starts"),
        ((0, -(2**63)), {}, ValueError, f"after {-(2**63)}"),
        (3, {"min_count": -1}, ValueError, "min_count -1 is below 0"),
        (3, {"min_count": 4}, ValueError, "min_count 4 is more than the window's 3 values"),
        (3, {"axis": 1}, IndexError, "axis 1"),
    ],
)
def test_bad_arguments_are_named(window, options, error, message):
    with pytest.raises(error, match=message):
        tl.rolling(counting(5), window, **options).sum()


def test_a_single_number_has_no_axis():
    with pytest.raises(IndexError, match="axis -1"):
        tl.rolling(1.0, 1).sum()


@full_only
def test_random_windows():
    hypothesis = pytest.importorskip("hypothesis")
    st = hypothesis.strategies
    from hypothesis.extra import numpy as hnp

    # Sizes far apart, whose squares still fit in f32.
    values = st.sampled_from([nan, 0, 2.0**40, -(2.0**-30)]) | st.integers(-(10**6), 10**6).map(lambda n: n / 1024)
    arrays = hnp.arrays(np.float32, hnp.array_shapes(max_dims=2, max_side=40), elements=values)
    reaches = st.none() | st.integers(0, 45)

    @hypothesis.settings(max_examples=200)
    @hypothesis.given(arrays, st.sampled_from(["sum", "std"]), reaches, reaches, st.data())
    def check(x, op, before, after, data):
        axis = data.draw(st.integers(-x.ndim, x.ndim - 1))
        min_count = data.draw(st.integers(0, 5 if None in (before, after) else min(before + after + 1, 5)))
        rolled = tl.rolling(x, (before, after), axis=axis, min_count=min_count)
        assert_rolled(getattr(rolled, op)(), op, windows_of(x, before, after, axis), min_count)

    check()


@full_only
@pytest.mark.parametrize("interpolation", ["linear", "lower", "higher", "nearest", "midpoint"])
@pytest.mark.parametrize("reach", [(3, 3), (40, 20), (None, 0)], ids=str)
def test_quantiles(reach, interpolation):
    x = abs(series(2, 150, dtype=np.float64))
    windows = windows_of(x, *reach).astype(x.dtype)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # of empty windows
        expected = np.nanquantile(windows, [0, 0.3, 0.5, 1], -1, method=interpolation)
    expected[:, np.sum(~np.isnan(windows), -1) < 5] = nan
    for q, each in zip((0, 0.3, 0.5, 1), expected, strict=True):
        assert_close(tl.rolling(x, reach, min_count=5).quantile(q, interpolation), each, 4)
        assert_close(tl.rolling(x.T, reach, axis=0, min_count=5).quantile(q, interpolation), each.T, 4)


@full_only
def test_medians():
    x = np.float32([5, 1, nan, 4, inf, inf, -inf])
    assert_same(tl.rolling(x, 2).median(), np.float32([nan, 3, nan, nan, inf, inf, nan]))
    assert_same(tl.rolling(x.astype(np.float16), (1, 1)).median(), np.float16([3, 3, 2.5, inf, inf, inf, nan]))
    assert_same(tl.rolling([1, 4, 2], 2, min_count=0).median(), [1, 2.5, 3])
    assert_same(tl.rolling(x[:0], 50).median(), x[:0])
    with pytest.raises(ValueError, match="hazen"):
        tl.rolling(x, 2).quantile(0.5, "hazen")
