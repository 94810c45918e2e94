"""Histograms and bincount, against NumPy."""

import numpy as np
import pytest
from support import assert_all_same, assert_close, assert_same, full_only, layouts, refused, scattered

import tilefire as tl

# From -8 to 8, so many lie on an edge.
HOST = scattered(7, 43)
WEIGHTS = scattered(7, 43, reach=3) + 4
EDGES = np.float32([-6, -5.5, 0, 0, 1, 7])
NUMBERS = abs(scattered(301, reach=11, dtype=np.int32))


@full_only
@pytest.mark.parametrize(
    "options",
    [{"bins": 1}, {"bins": 16}, {"bins": np.int64(4), "range": (-2, 6)}, {"bins": 2, "range": (3, 3)}, {"bins": EDGES}],
)
def test_bins(options):
    assert_same(tl.histogram_bin_edges(HOST, **options), np.histogram_bin_edges(HOST, **options))
    assert_all_same(tl.histogram(HOST, **options), np.histogram(HOST, **options))
    assert_all_same(tl.histogram(HOST, **options, weights=WEIGHTS), np.histogram(HOST, **options, weights=WEIGHTS))


@full_only
@pytest.mark.parametrize("options", [{}, {"bins": 5003}, {"bins": 77, "range": (-1.3, 2.1)}])
def test_edges_that_are_rounded(options):
    host = np.random.default_rng(0).standard_normal(100_003, np.float32)
    (counts, edges), expected = tl.histogram(host, **options), np.histogram_bin_edges(host, **options)
    np.testing.assert_allclose(np.asarray(edges), expected, rtol=0, atol=2 * np.spacing(expected[-1]), strict=True)
    assert_same(counts, np.histogram(host, np.asarray(edges))[0])
    assert "range" in options or np.asarray(counts).sum() == host.size


@full_only
@pytest.mark.parametrize("weights", [None, WEIGHTS])
def test_density(weights):
    options = {"bins": np.unique(EDGES), "density": True, "weights": weights}
    assert_close(tl.histogram(HOST, **options)[0], np.histogram(HOST, **options)[0], ulps=4)


@full_only
def test_nan_is_left_out():
    gapped = np.where(np.eye(7, 43), np.float32("nan"), HOST)
    kept = ~np.isnan(gapped)
    assert_all_same(tl.histogram(gapped, 4), np.histogram(HOST[kept], 4))
    assert_all_same(tl.histogram(gapped, 4, weights=WEIGHTS), np.histogram(HOST[kept], 4, weights=WEIGHTS[kept]))


@full_only
def test_views_and_lazy_inputs():
    for x in layouts(HOST):
        assert_all_same(tl.histogram(x, tl.asarray(EDGES)), np.histogram(HOST, EDGES))


def test_no_elements_or_just_one_value():
    for host in (HOST[:0], np.float32([5, 5])):
        assert_all_same(tl.histogram(host, 4), np.histogram(host, 4))
        assert_all_same(tl.histogram(host, 4, weights=host), np.histogram(host, 4, weights=host))


@pytest.mark.parametrize("dtype", ["i4", "u1", "f2", "f4", "f8"])
def test_the_type_of_the_edges(dtype):
    for limits in (None, (0, 1), (np.float64(0), 1.0), (np.int8(0), np.int8(1))):
        host = np.zeros(0, dtype)
        assert tl.histogram_bin_edges(host, 4, limits).dtype == np.histogram_bin_edges(host, 4, limits).dtype


@full_only
def test_integers_and_their_weights():
    weights = NUMBERS.astype(np.int16)
    assert_all_same(tl.histogram(NUMBERS, 4), np.histogram(NUMBERS, 4))
    assert_all_same(
        tl.histogram(NUMBERS, [0, 3, 9], weights=weights), np.histogram(NUMBERS, [0, 3, 9], weights=weights)
    )


@full_only
@pytest.mark.parametrize("minlength", [0, 5, 20_001])
def test_bincount(minlength):
    weights = WEIGHTS.ravel()
    assert_same(tl.bincount(NUMBERS, minlength=minlength), np.bincount(NUMBERS, minlength=minlength))
    assert_same(tl.bincount(NUMBERS, weights, minlength), np.bincount(NUMBERS, weights, minlength))
    assert_same(tl.bincount(NUMBERS[:0], minlength=minlength), np.zeros(minlength, np.int64))


@full_only
def test_weights_are_summed_in_double_precision():
    assert_same(tl.bincount(np.int32([1, 1, 1]), np.float32([2**24, 1, 2])), [0.0, 2**24 + 3])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("histogram(HOST, 0)", ValueError, ["bins 0"]),
        ("histogram(HOST, 2.5)", TypeError, []),
        ("histogram(HOST, 'many')", ValueError, ["many", "auto"]),
        ("histogram(HOST, EDGES[::-1])", ValueError, ["fall"]),
        ("histogram(HOST, HOST)", ValueError, [(7, 43)]),
        ("histogram(HOST, range=(1, 0))", ValueError, ["1.0 to 0.0"]),
        ("histogram(HOST, range=(0, np.inf))", ValueError, ["finite"]),
        ("histogram(np.float32([0, np.inf]))", ValueError, ["finite"]),
        ("histogram(HOST, weights=WEIGHTS.T)", ValueError, [(43, 7), (7, 43)]),
        ("histogram([1j])", TypeError, ["complex"]),
        ("bincount(HOST)", TypeError, ["integers"]),
        ("bincount(np.int32([1, -2]))", ValueError, [-2]),
        ("bincount(NUMBERS, minlength=-1)", ValueError, [-1]),
        ("bincount(NUMBERS, [1, 2])", ValueError, ["(2)", "(301)"]),
    ],
)
def test_refusals(call, error, words):
    with refused(error, *words):
        eval(f"tl.{call}")
