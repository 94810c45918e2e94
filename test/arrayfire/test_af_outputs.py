"""Results that go into an array of the program's, which may be a part of a larger one."""

import arrayfire as af
import numpy as np
import pytest
from checks import assert_same, counting, f32, full_only, refused, s32
from layer import c, upload

PARENT, HOST = counting(8, 6), counting(4, 4)
ONE = f32(1).tobytes()

# What each adds to its output.
OUTPUTS = {
    "gemm": (lambda out: c.af_gemm(out, 0, 0, ONE, HOST, HOST, ONE), HOST @ HOST),
    "wrap": (lambda out: c.af_wrap_v2(out, HOST, 4, 4, 4, 1, 1, 1, 0, 0, True), HOST),
}


@full_only
@pytest.mark.parametrize("part", [np.s_[2:6, 1:5], np.s_[::2, 2:]], ids=["block", "stepped"])
@pytest.mark.parametrize("hold", [upload, lambda host: upload(host - 1) + 1], ids=["stored", "lazy"])
@pytest.mark.parametrize("name", OUTPUTS)
def test_a_part_reaches_its_parent(name, hold, part):
    change, added = OUTPUTS[name]
    parent, expected = hold(PARENT), PARENT.copy()
    out = af.Array(parent[part])
    handle = out.arr.value
    change(out)
    expected[part] += added
    assert out.arr.value == handle
    assert_same((parent, out), (expected, expected[part]))


# Results that ArrayFire gives memory of their own.
SEPARATE = {
    "flip": af.flip,
    "reorder": lambda x: af.reorder(x, 0, 1, 3, 2),
    "transpose": lambda x: af.moddims(af.flat(x).T, 8, 6),
    "add": lambda x: x + x,
}


@full_only
@pytest.mark.parametrize("name", SEPARATE)
def test_no_other_array_is_reached(name):
    change, _ = OUTPUTS["gemm"]
    source = upload(PARENT)
    result = SEPARATE[name](source)
    change(result[:4, :4])
    assert_same(source, PARENT)

    result, expected = SEPARATE[name](source), SEPARATE[name](upload(PARENT)).to_ndarray()
    change(source[:4, :4])
    assert_same(result, expected)


@full_only
@pytest.mark.parametrize("name", OUTPUTS)
def test_an_unfit_part_is_left_alone(name):
    change, _ = OUTPUTS[name]
    parent = upload(PARENT)
    with refused(af.ERR.SIZE, "[3 4 1 1]"):
        change(parent[:3, :4])
    with refused(af.ERR.DIFF_TYPE, "s32"):
        change(upload(s32(HOST)))
    assert_same(parent, PARENT)
