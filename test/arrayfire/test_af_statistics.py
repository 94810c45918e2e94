"""Statistics, against NumPy."""

import arrayfire as af
import numpy as np
import pytest
from checks import assert_close, assert_types, c32, f32, full_only, refused, s32, scattered
from layer import c, upload
from pytest import approx

HOST, OTHER = scattered(5, 4), scattered(5, 4, seed=1)
WEIGHTS = abs(OTHER) + 1
DOWN = {"axis": 0, "keepdims": True}
BIASES = [(af.VARIANCE.DEFAULT, 0, 1), (af.VARIANCE.SAMPLE, 1, 1), (af.VARIANCE.POPULATION, 0, 0)]


def near(value):
    return approx(float(value), rel=1e-5)


def covariances(ddof):
    return [[np.cov(x, y, ddof=ddof)[0, 1] for x, y in zip(HOST.T, OTHER.T, strict=True)]]


@pytest.mark.parametrize(("ours", "reference"), [(af.mean, np.mean), (af.median, np.median)])
def test_centres(ours, reference):
    for dim in range(2):
        assert_close(ours(upload(HOST), dim=dim), reference(HOST, dim, keepdims=True))
    assert ours(upload(HOST + 0.25)) == near(reference(HOST + 0.25))


@full_only
@pytest.mark.parametrize(("bias", "ddof", "ddof_of_variance_along"), BIASES)
def test_spreads(bias, ddof, ddof_of_variance_along):
    x = upload(HOST)
    assert_close(af.var(x, bias, dim=0), HOST.var(ddof=ddof_of_variance_along, **DOWN))
    assert_close(af.stdev(x, bias, dim=0), HOST.std(ddof=ddof, **DOWN))
    for ours, reference in [(af.var, np.var), (af.stdev, np.std)]:
        assert ours(x, bias) == near(reference(HOST, ddof=ddof))
    mean, variance = af.meanvar(x, None, bias, 0)
    assert_close(mean, HOST.mean(**DOWN))
    assert_close(variance, HOST.var(ddof=ddof_of_variance_along, **DOWN))
    assert_close(af.cov(x, upload(OTHER), bias), covariances(ddof))


@pytest.mark.parametrize(("is_biased", "ddof"), [(True, 1), (False, 0)])
def test_the_older_forms(is_biased, ddof):
    assert_close(c.af_var(HOST, is_biased, 0), HOST.var(ddof=ddof, **DOWN))
    assert c.af_var_all(HOST, is_biased) == (near(HOST.var(ddof=ddof)), 0)
    assert_close(c.af_cov(HOST, OTHER, is_biased), covariances(ddof))
    assert_close(c.af_stdev(HOST, 0), HOST.std(**DOWN))
    assert c.af_stdev_all(HOST) == (near(HOST.std()), 0)


def weighted(axis):
    mean = np.average(HOST, axis, WEIGHTS, keepdims=True)
    return mean, np.average((HOST - mean) ** 2, axis, WEIGHTS, keepdims=True)


@full_only
def test_weights_apply_to_each_squared_deviation():
    x, w = upload(HOST), upload(WEIGHTS)
    for results in [(af.mean(x, w, 0), af.var(x, weights=w, dim=0)), af.meanvar(x, w, dim=0)]:
        for pair in zip(results, weighted(0), strict=True):
            assert_close(*pair)
    assert [af.mean(x, w), af.var(x, weights=w)] == [near(value.item()) for value in weighted(None)]


def test_correlation():
    assert af.corrcoef(upload(HOST), upload(OTHER)) == near(np.corrcoef(HOST.ravel(), OTHER.ravel())[0, 1])


def test_the_covariance_of_two_rows():
    assert_close(af.cov(upload(HOST[:, :1].T), upload(OTHER[:, :1].T)), covariances(0)[0][0])


@full_only
def test_integers_and_complex_numbers():
    assert_close(af.mean(upload(s32([1, 2, 4, 4])), dim=0), 2.75)
    assert af.mean(upload(c32([1 + 2j, 3, -1j, 4 + 1j]))) == approx(2 + 0.5j)


def test_result_types():
    for function in (c.af_mean, c.af_stdev):
        assert_types(lambda dtype, function=function: function(np.ones((1, 0), dtype), 0), "fffffffddefdFD")
    assert_types(lambda dtype: c.af_median(np.ones((1, 0), dtype), 0), "fffffffddefd--")


def test_statistics_of_nothing_are_nan():
    x = upload(f32([]))
    for function in (af.mean, af.var, af.stdev, af.median):
        assert np.isnan(function(x)), function
        assert_close(function(x, dim=0), np.nan)
    assert np.isnan([af.mean(x, x), af.var(x, weights=x), af.corrcoef(x, x)]).all()
    assert_close(af.cov(x, x), np.nan)


def test_refusals():
    with refused(af.ERR.ARG, "bias", 3):
        c.af_var_v2(HOST, 3, 0)
    with refused(af.ERR.SIZE, "broadcast"):
        c.af_mean_weighted(HOST, HOST.T, 0)
    with refused(af.ERR.DIFF_TYPE, "f32", "s32"):
        c.af_corrcoef(HOST, s32(HOST))
