"""Choices and orders: that they are valid, and that each is as likely as it should be."""

import itertools
import math

import numpy as np
import pytest
from support import assert_same, counting, full_only

import tilefire as tl

stats = pytest.importorskip("scipy.stats")

LEVEL = 1e-5


def orders(lines, count, seed=0):
    return np.asarray(tl.random.default_rng(seed).permuted(tl.broadcast_to(tl.arange(count), (lines, count)), axis=1))


def evenness(codes, cells):
    return stats.chisquare(np.bincount(codes.ravel(), minlength=cells)).pvalue


@pytest.mark.parametrize("count", [0, 1, 256, 257, 1000, 4097])
def test_a_permutation_has_each_number_once(count):
    assert_same(tl.asarray(np.sort(tl.random.default_rng(1).permutation(count).tolist()), int), np.arange(count))


@full_only
def test_every_order_of_a_few_is_as_likely():
    _, seen = np.unique(orders(120_000, 5), axis=0, return_counts=True)
    assert len(seen) == 120
    assert stats.chisquare(seen).pvalue > LEVEL


def cycles(order):
    """By doubling, each place learns the least in its cycle."""
    least = np.broadcast_to(np.arange(order.shape[1]), order.shape)
    for _ in range(order.shape[1].bit_length()):
        least = np.minimum(least, np.take_along_axis(least, order, 1))
        order = np.take_along_axis(order, order, 1)
    return np.sum(least == np.arange(order.shape[1]), 1)


@full_only
@pytest.mark.parametrize("count", [256, 257, 512, 700])
def test_long_orders_show_no_pattern(count):
    lines = 8000
    order = orders(lines, count, count)
    assert evenness(np.arange(count) * count + order, count**2) > LEVEL
    for gap in 1, 16, 32:  # the cipher's rows have 32 places, so these pairs start with a half in common
        assert evenness((order[:, gap:] - order[:, :-gap]) % count - 1, count - 1) > LEVEL
    seen, k = cycles(order), np.arange(1, count + 1)
    assert stats.binomtest(int(np.sum(seen % 2)), lines).pvalue > LEVEL
    assert abs(seen.mean() - np.sum(1 / k)) < 4.5 * math.sqrt(np.sum(1 / k - 1 / k**2) / lines)


@full_only
def test_one_very_long_order_shows_no_pattern():
    count = 3_000_017
    order = np.asarray(tl.random.default_rng(2).permutation(count))
    assert np.all(np.bincount(order) == 1)
    for first, second in (np.arange(count - 1), order[1:]), (order[:-1], order[1:]):
        assert evenness(first * 100 // count * 100 + second * 100 // count, 10_000) > LEVEL
        assert evenness(first % 64 * 64 + second % 64, 4096) > LEVEL


@full_only
@pytest.mark.parametrize("count", [10**12, 2**63 - 1])
def test_a_sample_of_a_vast_range_costs_only_its_own_size(count):
    sample = np.asarray(tl.random.default_rng(3).choice(count, 50_000, replace=False))
    assert len(np.unique(sample)) == 50_000
    assert min(evenness(sample // (count // 100 + 1), 100), evenness(sample % 128, 128)) > LEVEL


@full_only
def test_choices_follow_their_chances():
    p = np.array([0, 0.5, 0.001, 0, 0.299, 0.2, 0])
    for chances in p, tl.asarray(p, tl.float32):
        seen = np.bincount(tl.random.default_rng(4).choice(7, 200_000, p=chances).tolist(), minlength=7)
        assert not seen[p == 0].any()
        assert stats.chisquare(seen[p > 0], p[p > 0] * 200_000).pvalue > LEVEL


@full_only
def test_weighted_choices_without_replacement_are_drawn_in_turn():
    rng, p = tl.random.default_rng(5), [0.6, 0.3, 0.1, 0]
    drawn = [tuple(rng.choice(4, 2, replace=False, p=p).tolist()) for _ in range(1500)]
    pairs = list(itertools.permutations(range(3), 2))
    expected = [1500 * p[first] * p[second] / (1 - p[first]) for first, second in pairs]
    assert stats.chisquare([drawn.count(pair) for pair in pairs], expected).pvalue > LEVEL


@full_only
@pytest.mark.parametrize("axis", [0, 1, -1])
def test_slices_move_whole(axis):
    host = counting(6, 7, 8)
    expected = host.take(tl.random.default_rng(6).permutation(host.shape[axis]).tolist(), axis)
    assert_same(tl.random.default_rng(6).permutation(host, axis), expected)
    assert_same(tl.random.default_rng(6).choice(host, host.shape[axis], False, axis=axis), expected)
    room = tl.asarray(np.repeat(host, 2, 0))
    tl.random.default_rng(6).shuffle(room[::2], axis)
    assert_same(room[::2], expected)
    assert_same(room[1::2], host)
    tl.random.default_rng(6).shuffle(host, axis)
    assert np.array_equal(host, expected)


@full_only
@pytest.mark.parametrize("axis", [0, -1, None])
def test_permuted_keeps_each_line_and_can_work_in_place(axis):
    x = tl.asarray(host := counting(9, 8))
    expected = tl.random.default_rng(7).permuted(x, axis=axis)
    assert tl.random.default_rng(7).permuted(x, axis=axis, out=x) is x
    assert_same(x, expected)
    assert not np.array_equal(np.asarray(x), host)
    assert np.array_equal(np.sort(np.asarray(x), axis), np.sort(host, axis))


def test_things_that_are_not_numbers_stay_on_the_host():
    letters, order = list("abcdef"), tl.random.default_rng(8).permutation(6).tolist()
    expected = [letters[place] for place in order]
    assert tl.random.default_rng(8).permutation(letters).tolist() == expected
    assert tl.random.default_rng(8).choice(letters, replace=False) == expected[0]
    tl.random.default_rng(8).shuffle(letters)
    assert letters == expected
