"""Past 2^31 and 2^32 elements, each answer is right or is an error."""

import arrayfire as af
import numpy as np
import pytest
from checks import assert_same, full_only, refused, sequences, u32
from layer import Refusal, c, upload

pytestmark = full_only

COUNT = 2**31 + 6


def u8(values):
    return np.asarray(values, np.uint8)


def constant(value, count):
    try:
        return c.af_constant(value, 1, (count,), "B")
    except Refusal as refusal:
        assert refusal.args[0] == af.ERR.NO_MEM.value, refusal
        pytest.skip("the device has no buffer so large")


def test_a_stored_array():
    x = constant(0, COUNT)
    c.af_assign_seq(x, x, *sequences((COUNT - 3, COUNT - 2, 1)), u8([200, 7]))
    assert x.elements() == COUNT
    assert_same(x[COUNT - 4 :], u8([0, 200, 7, 0]))
    assert_same(af.flip(x)[:4], u8([0, 7, 200, 0]))
    assert_same(af.moddims(x, 2, COUNT // 2)[:, -1], u8([7, 0]))
    assert_same(af.lookup(x, upload(u32([COUNT - 2, 5]))), u8([7, 0]))
    assert (af.sum(x), af.count(x), af.imax(x)) == (207, 2, (200, COUNT - 3))
    assert_same(af.where(x), u32([COUNT - 3, COUNT - 2]))
    assert_same(af.count(af.iszero(x), 0), u32(COUNT - 2))
    assert_same(af.histogram(x, 2, 0, 256), u32([COUNT - 1, 1]))


def test_counts_that_32_bits_cannot_hold():
    x = constant(1, 2**32 + 6)
    assert af.sum(x) == af.count(x) == 2**32 + 6
    for function, *arguments in [
        (c.af_sum, 0),
        (c.af_count, 0),
        (c.af_accum, 0),
        (c.af_sum_all_array,),
        (c.af_imax, 0),
        (c.af_imax_all,),
        (c.af_sort_index, 0, True),
        (c.af_where,),
        (c.af_histogram, 2, 0, 2),
    ]:
        with refused(af.ERR.SIZE, 2**32 + 6, "u32"):
            function(x, *arguments)
