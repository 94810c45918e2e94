"""Scans and reductions by key, against NumPy's reductions of each run."""

import itertools

import numpy as np
import pytest
from support import DTYPES, assert_all_same, assert_close, assert_same, full_only, layouts, refused, scattered

import tilefire as tl

KEYS = np.int32([4, 4, 4, -1, 7, 7, 7, 7, 4, 4, 0, 0, 0])
HOST = scattered(3, 13, reach=3)
GAPPED = np.where(np.eye(3, 13, 4), np.float32("nan"), HOST)
OPS = ["sum", "prod", "min", "max", "count", "mean", "var", "std", "argmin", "argmax", "any", "all", "count_nonzero"]


def runs(keys):
    """The start and the end of each."""
    return list(itertools.pairwise([0, *np.flatnonzero(np.diff(keys)) + 1, len(keys)]))


def fold(op, host, start, end, **options):
    part = host[..., start:end]
    if op == "count":
        return np.full(part.shape[:-1], end - start)
    result = getattr(np, op)(part, axis=-1, **options)
    return result + start if "arg" in op else result


def reduced(op, keys, host, **options):
    return np.stack([fold(op, host, *run, **options) for run in runs(keys)], -1)


def scanned(op, keys, host):
    return np.stack([fold(op, host, start, at + 1) for start, end in runs(keys) for at in range(start, end)], -1)


def check(op, result, expected):
    if op in ("mean", "var", "std"):
        assert_close(result, expected, ulps=4)
    else:
        assert_same(result, expected)


@full_only
@pytest.mark.parametrize("op", OPS)
def test_reductions(op):
    keys, results = tl.reduce_by_key(KEYS, GAPPED, op)
    assert_same(keys, np.int32([4, -1, 7, 4, 0]))
    check(op, results, reduced(op, KEYS, GAPPED))


@full_only
@pytest.mark.parametrize("op", OPS)
def test_scans(op):
    check(op, tl.scan(GAPPED, op, keys=KEYS), scanned(op, KEYS, GAPPED))


@full_only
def test_skipping_nan():
    assert_same(tl.reduce_by_key(KEYS, GAPPED, "sum", skip_nan=True)[1], reduced("nansum", KEYS, GAPPED))
    assert_same(tl.reduce_by_key(KEYS, GAPPED, "count", skip_nan=True)[1], reduced("sum", KEYS, ~np.isnan(GAPPED)))
    assert_same(tl.scan(GAPPED, "sum", keys=KEYS, skip_nan=True), scanned("nansum", KEYS, GAPPED))


@full_only
def test_degrees_of_freedom():
    assert_close(tl.reduce_by_key(KEYS, HOST, "var", ddof=0.5)[1], reduced("var", KEYS, HOST, ddof=0.5), ulps=4)


@full_only
def test_exclusive_and_reverse_scans():
    assert_same(tl.scan(HOST, "sum", keys=KEYS, exclusive=True), scanned("sum", KEYS, HOST) - HOST)
    assert_same(tl.scan(HOST, "sum", keys=KEYS, reverse=True), scanned("sum", KEYS[::-1], HOST[:, ::-1])[:, ::-1])


def test_a_key_for_each_element():
    keys = scattered(3, 13, reach=1, dtype=np.int32)
    assert_same(tl.scan(HOST, "sum", keys=keys), [scanned("sum", *line) for line in zip(keys, HOST, strict=True)])
    assert_same(tl.scan(HOST, "sum", keys=keys, axis=None), scanned("sum", keys.ravel(), HOST.ravel()))


def test_another_axis():
    assert_same(tl.scan(HOST.T, "sum", keys=KEYS, axis=0), scanned("sum", KEYS, HOST).T)
    assert_same(tl.reduce_by_key(KEYS, HOST.T, "sum", axis=0)[1], reduced("sum", KEYS, HOST).T)


@full_only
def test_views_and_lazy_inputs():
    for x in layouts(HOST):
        assert_same(tl.reduce_by_key(KEYS, x, "sum")[1], reduced("sum", KEYS, HOST))


def test_long_and_short_runs():
    keys = np.repeat(np.arange(8, dtype=np.int32), [1, 255, 256, 257, 70_001, 1, 1, 30_000])
    host = scattered(len(keys))
    assert_all_same(tl.reduce_by_key(keys, host, "sum"), (np.unique(keys), reduced("sum", keys, host)))
    assert_same(tl.scan(host, "sum", keys=keys), np.concat([host[start:end].cumsum() for start, end in runs(keys)]))


def test_nan_keys_make_one_run():
    keys = np.float32([1, np.nan, np.nan, 1])
    assert_all_same(tl.reduce_by_key(keys, np.float32([1, 2, 3, 4]), "sum"), (keys[[0, 1, 3]], np.float32([1, 5, 4])))


@pytest.mark.parametrize("op", OPS)
def test_result_types(op):
    # With no lines there is nothing more to build.
    for dtype in DTYPES[:-2] if op[-3:] in ("min", "max") else DTYPES:
        host = np.ones((0, 13), dtype)
        assert_same(tl.reduce_by_key(KEYS, host, op)[1], reduced(op, KEYS, host))
        assert_same(tl.scan(host, op, keys=KEYS), scanned(op, KEYS, host))


def test_no_keys_and_a_given_type():
    assert_all_same(tl.reduce_by_key(KEYS[:0], HOST[:, :0], "sum", dtype=tl.int8), (KEYS[:0], np.zeros((3, 0), "i1")))
    assert_same(tl.scan(HOST[:, :0], "sum", keys=KEYS[:0], dtype=tl.int8), np.zeros((3, 0), "i1"))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("reduce_by_key(KEYS[:5], HOST, 'sum')", ValueError, ["(5)", (3, 13)]),
        ("reduce_by_key(KEYS, HOST, 'median')", ValueError, ["median", "count_nonzero"]),
        ("reduce_by_key(KEYS, HOST, 'sum', axis=2)", IndexError, ["axis 2"]),
        ("scan(HOST, 'sum', keys=KEYS[:5])", ValueError, ["(5)", (3, 13)]),
        ("scan(HOST, 'sum', keys=HOST.T, axis=None)", ValueError, [(13, 3)]),
        ("scan(HOST, 'argmin', keys=KEYS, exclusive=True)", ValueError, ["exclusive"]),
    ],
)
def test_refusals(call, error, words):
    with refused(error, *words):
        eval(f"tl.{call}")
