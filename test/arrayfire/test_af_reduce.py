"""Reductions along a dim, of a whole array and by key, against NumPy."""

import arrayfire as af
import numpy as np
import pytest
from checks import assert_same, assert_types, c32, f32, full_only, refused, s32, scattered, u32
from layer import c, upload

HOST = f32([[2, 0, 3, 1], [-1, 0, 3, 2], [4, 0, -2, 2], [-1, 0, 0, -3], [4, 0, 1, 1]])
DENSE = np.where(HOST == 0, 1, HOST)
GAPPED = np.where(np.eye(5, 4), np.nan, DENSE)
KEYS = s32([7, 7, 2, 7, 7])
RUNS = [slice(0, 2), slice(2, 3), slice(3, 5)]
Z = c32([3 + 4j, -6, 1j, 2 - 2j, -1])


def count(host, axis=None, keepdims=False):
    return u32(np.count_nonzero(host, axis, keepdims=keepdims))


def by_runs(reference, host):
    return s32([7, 2, 7]), np.stack([reference(host[run], axis=0) for run in RUNS])


@full_only
@pytest.mark.parametrize(
    ("ours", "to_array", "by_key", "reference", "host"),
    [
        (af.sum, c.af_sum_all_array, af.sumByKey, np.sum, HOST),
        (af.product, c.af_product_all_array, af.productByKey, np.prod, DENSE),
        (af.min, c.af_min_all_array, af.minByKey, np.min, HOST),
        (af.max, c.af_max_all_array, af.maxByKey, np.max, HOST),
        (af.all_true, c.af_all_true_all_array, af.allTrueByKey, np.all, HOST),
        (af.any_true, c.af_any_true_all_array, af.anyTrueByKey, np.any, HOST),
        (af.count, c.af_count_all_array, af.countByKey, count, HOST),
    ],
    ids=["sum", "product", "min", "max", "all", "any", "count"],
)
def test_each_form(ours, to_array, by_key, reference, host):
    x = upload(host)
    assert_same(ours(x, 0), reference(host, axis=0, keepdims=True))
    assert ours(x) == reference(host)
    assert_same(to_array(x), reference(host))
    assert_same(by_key(upload(KEYS), x, 0), by_runs(reference, host))


def test_all_and_any_give_both_answers():
    assert (af.all_true(upload(DENSE)), af.any_true(upload(0 * HOST))) == (1, 0)


@pytest.mark.parametrize("dim", range(4))
def test_each_dim(dim):
    host = scattered(3, 4, 2, 5)
    assert_same(af.sum(upload(host), dim), host.sum(dim, keepdims=True))


def test_keys_along_another_dim():
    keys, sums = by_runs(np.sum, HOST)
    assert_same(af.sumByKey(upload(KEYS), upload(HOST.T), 1), (keys, sums.T))


@full_only
@pytest.mark.parametrize(
    ("ours", "to_array", "by_key", "reference"),
    [
        (af.sum, c.af_sum_nan_all_array, c.af_sum_by_key_nan, np.sum),
        (af.product, c.af_product_nan_all_array, c.af_product_by_key_nan, np.prod),
    ],
    ids=["sum", "product"],
)
def test_a_substitute_for_nan(ours, to_array, by_key, reference):
    x, host = upload(GAPPED), np.nan_to_num(GAPPED, nan=2)
    assert_same(ours(x, 0, nan_val=2), reference(host, axis=0, keepdims=True))
    assert ours(x, nan_val=2) == reference(host)
    assert_same(to_array(x, 2), reference(host))
    assert_same(by_key(KEYS, x, 0, 2), by_runs(reference, host))


@pytest.mark.parametrize(
    ("value", "both", "reference"), [(af.min, af.imin, np.nanargmin), (af.max, af.imax, np.nanargmax)]
)
@pytest.mark.parametrize("host", [HOST, GAPPED], ids=["ties", "gaps"])
def test_extremes_skip_nan_and_take_the_first(value, both, reference, host):
    x, found = upload(host), reference(host, axis=0, keepdims=True)
    assert_same(both(x, 0), (np.take_along_axis(host, found, 0), u32(found)))
    assert_same(value(x, 0), np.take_along_axis(host, found, 0))
    flat = host.ravel("F")
    assert both(x) == (value(x), reference(flat)) == (flat[reference(flat)], reference(flat))


@full_only
def test_complex_numbers():
    z = upload(Z)
    assert (af.sum(z), af.max(z), af.imin(z)) == (Z.sum(), -6, (1j, 2))
    assert_same(af.maxByKey(upload(KEYS), z, 0)[1], c32([-6, 1j, 2 - 2j]))


@full_only
def test_ragged_maxima():
    assert_same(c.af_max_ragged(HOST, u32([[2, 5, 1, 3]]), 0), (f32([[2, 0, 3, 2]]), u32([[0, 0, 0, 1]])))
    gaps = f32([[np.nan, 1], [5, 5]])
    assert_same(c.af_max_ragged(gaps, u32([[1, 0]]), 0), (f32([[np.nan, -np.inf]]), u32([[0, 0]])))


@full_only
def test_narrow_integers_widen():
    assert_same(af.sum(upload(np.full(5, 200, np.uint8)), 0), u32(1000))
    assert af.sum(upload(np.full(5, 2**31 - 1, np.int32))) == 5 * (2**31 - 1)


@full_only
def test_products_of_b8():
    flags = np.array([True, True, True, False, True])
    assert_same(af.productByKey(upload(KEYS), upload(flags), 0)[1], u32([1, 1, 0]))
    assert_same(af.product(upload(flags), 0), np.False_)


@pytest.mark.parametrize(
    ("function", "results"),
    [
        (af.sum, "IiIiIiIlLffdFD"),
        (af.product, "?iIiIiIlLffdFD"),
        (af.max, "?bBhHiIlLefdFD"),
        (af.count, "IIIIIIIIIIIIII"),
        (af.any_true, "??????????????"),
    ],
)
def test_result_types(function, results):
    assert_types(lambda dtype: function(upload(np.ones(0, dtype)), 0), results)


@pytest.mark.parametrize("dims", [(0,), (3, 0)])
def test_nothing_to_reduce(dims):
    host = np.ones(dims, np.float32)
    x = upload(host)
    assert [f(x) for f in (af.sum, af.product, af.count, af.all_true, af.any_true)] == [0, 1, 0, 1, 0]
    assert_same(c.af_sum_all_array(x), f32(0))
    for dim in range(2):
        assert_same((af.sum(x, dim), af.min(x, dim), *af.imax(x, dim)), (host, host, host, u32(host)))
    for function in (c.af_min_all, c.af_max_all, c.af_min_all_array, c.af_max_all_array, c.af_imin_all, c.af_imax_all):
        with refused(af.ERR.SIZE, "no element"):
            function(x)


def test_refusals():
    for dim in (-1, 4):
        with refused(af.ERR.ARG, "af_sum", "dim", dim):
            c.af_sum(HOST, dim)
    with refused(af.ERR.SIZE, "5 keys", "dim 1"):
        c.af_sum_by_key(KEYS, HOST, 1)
    with refused(af.ERR.SIZE, "af_max_ragged"):
        c.af_max_ragged(HOST, u32([1, 2]), 0)
