"""Kinds of fault that users of array libraries have met."""

import numpy as np
import pytest
from support import assert_same, counting, full_only

import tilefire as tl


@pytest.mark.parametrize("window", [(17, 17), (19, 23)])
def test_unwrap_with_large_windows(window):
    image = counting(40, 40)
    expected = np.lib.stride_tricks.sliding_window_view(image, window).reshape(-1, window[0] * window[1])
    assert_same(tl.unwrap(image, window), expected)


def test_unwrap_with_a_window_larger_than_the_image():
    assert_same(tl.unwrap(counting(3, 3), 5, padding=1), np.pad(counting(3, 3), 1).reshape(1, 25))
    with pytest.raises(ValueError, match="window 6x6 is larger than the padded image 5x5"):
        tl.unwrap(counting(3, 3), 6, padding=1)


@pytest.mark.parametrize("options", [{"dilation": 8}, {"padding": 2**63 - 2, "stride": 2**63 - 1}])
def test_wrap_with_counts_that_overflow(options):
    launches = tl.stats()["launches"]
    with pytest.raises(ValueError, match="wrap"):
        tl.wrap(tl.ones((12, 4)), (4, 5), 2, **options)
    assert tl.stats()["launches"] == launches


def test_conjugate_transpose_of_a_column():
    assert tl.transpose_copy([[1 + 2j], [3 - 4j]], conjugate=True).tolist() == [[1 - 2j, 3 + 4j]]


def test_matmul_of_a_transpose_and_a_stepped_vector():
    a, b = tl.asarray(np.float32([[1, 7, 5], [2, 2, 3.2]])), tl.asarray(np.float32([0.5, 9, 9, 0.5]))[::3]
    assert_same(a.T @ b, np.float32([1.5, 4.5, 4.1]))


def test_min_with_nan():
    x, gaps = np.float32([1, np.nan, 5, 0.1]), np.full(4, np.nan, np.float32)
    assert np.isnan([float(tl.min(x)), float(tl.nanmin(gaps))]).all()
    assert (int(tl.argmin(x)), float(tl.nanmin(x)), int(tl.nanargmin(x))) == (1, x[3], 3)
    with pytest.raises(ValueError, match="only NaN"):
        tl.nanargmin(gaps)


@full_only
def test_mean_of_more_ones_than_f32_can_count():
    assert float(tl.ones(2**25, tl.float32).mean()) == 1
    assert tl.ones((20_000_000, 2), tl.float32).mean(0).tolist() == [1, 1]


@full_only
def test_long_sums_stay_accurate():
    x, tenth = tl.full(2**26, 0.1, tl.float32), float(np.float32(0.1))
    tl.eval(x)
    assert float(x.sum()) == pytest.approx(2**26 * tenth, rel=1e-6)
    assert x.reshape(-1, 4).sum(0).tolist() == pytest.approx([2**24 * tenth] * 4, rel=1e-6)
    assert float(x.cumsum()[-1]) == pytest.approx(2**26 * tenth, rel=1e-5)


def test_an_integer_sum_is_exact():
    assert int(tl.sum([2**62, 1])) == 2**62 + 1


def test_a_scan_gives_the_same_bits_each_time():
    x = tl.asarray(np.random.default_rng(0).random(10**6, np.float32))
    assert len({np.asarray(x.cumsum()).tobytes() for _ in range(20)}) == 1


def test_a_scan_by_one_long_key():
    ones = tl.asarray(np.ones(41_000, np.float32))
    assert_same(tl.scan(ones, "sum", keys=np.zeros(41_000, np.int32)), counting(41_000, dtype=np.float32))
    assert_same(ones, np.ones(41_000, np.float32))


def test_reducing_by_a_key_that_comes_again():
    keys, values = np.int32([0, 0, 1, 1, 1, 2, 2, 0]), np.float32([1, 2, np.nan, 4, 5, 6, 7, 8])
    keys, sums = tl.reduce_by_key(keys, values, "sum", skip_nan=True)
    assert (keys.tolist(), sums.tolist()) == ([0, 1, 2, 0], [3, 9, 13, 8])


def test_sorting_nan_and_zero_of_either_sign():
    nan, inf = np.nan, np.inf
    assert_same(tl.sort(np.float32([-nan, nan, -inf, inf, -1, 1])), np.float32([-inf, -1, 1, inf, nan, nan]))
    assert tl.argsort(np.float32([0.0, -0.0]), stable=True).tolist() == [0, 1]


def test_topk_beside_nan_and_past_256():
    assert [each.tolist() for each in tl.topk(np.float32([np.nan, np.inf, 3]), 1, largest=False)] == [[3], [2]]
    assert [each.tolist() for each in tl.topk(np.arange(1000, dtype=np.float32), 257)] == [[*range(999, 742, -1)]] * 2


@full_only
def test_indices_beside_slices_and_from_the_end():
    assert tl.arange(10, dtype=tl.int32).reshape(1, 10)[[0], ::2].tolist() == [[0, 2, 4, 6, 8]]
    assert tl.take(np.int32([10, 20, 30]), [-1]).tolist() == [30]


def test_an_assignment_that_overlaps_its_source():
    x = tl.asarray(counting(2, 2))
    x += x.T
    assert x.tolist() == [[2, 5], [5, 8]]


def test_writing_to_a_broadcast_view():
    view = tl.broadcast_to(counting(2), (2, 2))
    with pytest.raises(ValueError, match="broadcast"):
        view[...] = 0
    with pytest.raises(ValueError, match="broadcast"):
        view += 1
    assert view.tolist() == [[1, 2], [1, 2]]


def test_adding_rows_to_columns():
    host = np.int32([[0, 1], [0, 0]])
    assert (tl.asarray(host) + tl.asarray(host.T.copy()).T).tolist() == [[0, 2], [0, 0]]


@full_only
def test_fusion_changes_no_bits():
    a, b = tl.asarray(np.float32([0.1])), tl.asarray(np.float32([0.1]))
    assert (a * a - b * b).item() == 0
    x = tl.asarray(np.int32([2**31 - 1]))
    assert not x + 1 > x


def test_a_lazy_result_ignores_later_writes():
    x = tl.asarray(counting(3))
    y = x + 1
    x[:] = 0
    assert (x.tolist(), y.tolist()) == ([0, 0, 0], [2, 3, 4])


@full_only
def test_long_chains():
    ones = np.ones(4, np.int32)
    t = u = tl.asarray(0 * ones)
    for _ in range(1000):
        t = t + tl.asarray(ones)
        u = u + t
    assert (t.tolist(), u.tolist()) == ([1000] * 4, [500500] * 4)
    first, second = (sum(tl.asarray(ones) for _ in range(46)) for _ in range(2))
    assert (first + second).tolist() == [92] * 4


def test_a_fused_sum_allocates_nothing_the_size_of_its_input():
    device = tl.Device(separate=True)
    a, b = (tl.asarray(np.full(2**20, value, np.float32), device=device) for value in (3, 1))
    before = tl.stats(device)["peak_bytes"]
    assert float(tl.sum((a - b) ** 2)) == 4 * 2**20
    assert tl.stats(device)["peak_bytes"] - before < a.nbytes / 16


@full_only
def test_more_elements_than_32_bits_can_count():
    ones = tl.broadcast_to(np.uint8(1), 2**31 + 5)
    assert (ones.shape, ones.size, len(ones), ones[2**31 :].shape) == ((2**31 + 5,), 2**31 + 5, 2**31 + 5, (5,))
    assert int(ones.sum()) == 2147483653


def test_empty_arrays():
    assert tl.zeros((0, 3)).tolist() == []
    assert tl.nonzero([False, False])[0].shape == (0,)
    assert tl.tile(tl.zeros((1, 0, 1)), 2).shape == (1, 0, 2)
