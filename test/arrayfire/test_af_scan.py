"""Running results and differences, against NumPy."""

import arrayfire as af
import numpy as np
import pytest
from checks import assert_same, assert_types, c32, f32, full_only, refused, s32, scattered, u32
from layer import c, upload

HOST = scattered(5, 4)
KEYS = np.tile(s32([[7], [7], [2], [7], [7]]), 4)
OPERATIONS = {
    af.BINARYOP.ADD: (np.add, 0),
    af.BINARYOP.MUL: (np.multiply, 1),
    af.BINARYOP.MIN: (np.fmin, np.inf),
    af.BINARYOP.MAX: (np.fmax, -np.inf),
}


def running(host, operation, inclusive):
    function, identity = OPERATIONS[operation]
    return function.accumulate(host if inclusive else np.insert(host[:-1], 0, identity, axis=0))


@full_only
@pytest.mark.parametrize("inclusive", [True, False])
@pytest.mark.parametrize("operation", OPERATIONS)
def test_each_operation(operation, inclusive):
    assert_same(af.scan(upload(HOST), 0, operation, inclusive), running(HOST, operation, inclusive))


@pytest.mark.parametrize(("operation", "inclusive"), [(af.BINARYOP.ADD, True), (af.BINARYOP.MAX, False)])
def test_keys_start_new_runs(operation, inclusive):
    expected = np.vstack([running(run, operation, inclusive) for run in np.split(HOST, [2, 3])])
    assert_same(af.scan_by_key(upload(KEYS), upload(HOST), 0, operation, inclusive), expected)


def test_sums():
    for dim in range(3):
        assert_same(af.accum(upload(HOST), dim), HOST[..., None].cumsum(dim))
    assert_same(af.sat(upload(HOST)), HOST.cumsum(0).cumsum(1))
    assert_same(af.accum(upload(np.full(5, 200, np.uint8))), u32([200, 400, 600, 800, 1000]))


@full_only
def test_extremes_skip_nan_and_go_by_magnitude():
    assert_same(af.scan(upload(f32([2, np.nan, 1, 3, 0])), 0, af.BINARYOP.MIN), f32([2, 2, 1, 1, 0]))
    assert_same(af.scan(upload(f32([np.nan, 2, np.nan, 1, 0])), 0, af.BINARYOP.MIN), f32([np.inf, 2, 2, 1, 0]))
    z = upload(c32([1j, -3, 2, 3 + 4j, 1]))
    assert_same(af.scan(z, 0, af.BINARYOP.MAX), c32([1j, -3, -3, 3 + 4j, 3 + 4j]))
    assert_same(af.scan(z, 0, af.BINARYOP.MAX, False), c32([0, 1j, -3, -3, 3 + 4j]))


@full_only
@pytest.mark.parametrize("dim", [0, 1])
def test_differences(dim):
    x = upload(HOST)
    assert_same((af.diff1(x, dim), af.diff2(x, dim)), (np.diff(HOST, 1, dim), np.diff(HOST, 2, dim)))
    assert af.diff2(x[:2, :2], dim).is_empty()


def test_result_types():
    assert_types(lambda dtype: af.accum(upload(np.ones(0, dtype))), "IiIiIiIlLffdFD")
    assert_types(lambda dtype: af.diff1(upload(np.ones(3, dtype))), "?bBhHiIlLefdFD")


def test_refusals():
    with refused(af.ERR.ARG, "operation", 4):
        c.af_scan(HOST, 0, 4, True)
    with refused(af.ERR.SIZE, "[4 5 1 1]", "[5 4 1 1]"):
        c.af_scan_by_key(KEYS.T, HOST, 0, 0, True)
