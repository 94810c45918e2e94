"""Arrays from rules, choices between arrays, and the same elements in other places, against NumPy."""

import arrayfire as af
import numpy as np
import pytest
from checks import DEVICE_TYPES, assert_same, c32, counting, f32, four_dims, full_only, refused, s32, scattered
from layer import c, dtype_of, upload

HOST, BLOCK = counting(5, 4), counting(2, 3, 4, 5)
CONDITION = scattered(5, 4) > 0


def test_constants():
    assert_same(af.constant(2.5, 2, 3, 4, 5), np.full_like(BLOCK, 2.5))
    assert_same(af.constant(1 - 2j, 3, dtype=af.Dtype.c32), c32([1 - 2j] * 3))
    assert_same(af.constant(-2.75, 3, dtype=af.Dtype.s32), s32([-2] * 3))
    assert_same(af.constant(1 - 2**63, 3, dtype=af.Dtype.s64), np.full(3, 1 - 2**63))
    assert_same(af.constant(2**64 - 3, 3, dtype=af.Dtype.u64), np.full(3, 2**64 - 3, np.uint64))


@pytest.mark.parametrize("dtype", DEVICE_TYPES, ids=str)
def test_rules_give_the_type_asked_for(dtype):
    made = c.af_constant(1, 1, (3,), dtype), c.af_range(1, (3,), 0, dtype), c.af_iota(1, (3,), 0, None, dtype)
    assert {dtype_of(x) for x in (*made, c.af_identity(2, (3, 3), dtype))} == {dtype}


@full_only
@pytest.mark.parametrize("dim", [-1, 0, 2])
def test_ranges(dim):
    assert_same(af.range(2, 3, 4, 5, dim), f32(np.indices(BLOCK.shape)[max(dim, 0)]))


@full_only
def test_iota_and_identity():
    assert_same(af.iota(5, 4), HOST - 1)
    assert_same(af.iota(5, 4, tile_dims=(2, 3)), np.tile(HOST - 1, (2, 3)))
    assert_same(af.identity(5, 4, 2), f32(np.dstack([np.eye(5, 4)] * 2)))


@pytest.mark.parametrize("offset", [0, 1, -2])
def test_diagonals(offset):
    assert_same(af.diag(upload(HOST), offset), np.diag(HOST, offset))
    assert_same(af.diag(upload(HOST), offset, extract=False), np.dstack([np.diag(line, offset) for line in HOST.T]))


@full_only
@pytest.mark.parametrize(("ours", "reference"), [(af.lower, np.tril), (af.upper, np.triu)])
def test_triangles(ours, reference):
    assert_same(ours(upload(HOST)), reference(HOST))
    assert_same(ours(upload(HOST), True), np.where(np.eye(5, 4), 1, reference(HOST)))


@full_only
def test_choices():
    x, condition = upload(HOST), upload(CONDITION)
    assert_same(af.select(condition, x, upload(-HOST)), np.where(CONDITION, HOST, -HOST))
    assert_same(af.select(condition, 0.5, x), np.where(CONDITION, 0.5, HOST))
    assert_same(af.select(condition, x, 0.5), np.where(CONDITION, HOST, 0.5))
    for other, expected in [(upload(-HOST), -HOST), (0.5, 0.5)]:
        x = upload(HOST)
        af.replace(x, condition, other)
        assert_same(x, np.where(CONDITION, HOST, expected))


@full_only
@pytest.mark.parametrize(
    ("left", "right", "replace", "value"),
    [
        (c.af_select_scalar_l_long, c.af_select_scalar_r_long, c.af_replace_scalar_long, np.int64(1 - 2**63)),
        (c.af_select_scalar_l_ulong, c.af_select_scalar_r_ulong, c.af_replace_scalar_ulong, np.uint64(2**64 - 3)),
    ],
    ids=["signed", "unsigned"],
)
def test_choices_keep_all_64_bits(left, right, replace, value):
    host = HOST.astype(value.dtype)
    x = upload(host)
    assert_same(left(CONDITION, int(value), x), np.where(CONDITION, value, host))
    assert_same(right(CONDITION, x, int(value)), np.where(CONDITION, host, value))
    replace(x, CONDITION, int(value))
    assert_same(x, np.where(CONDITION, host, value))


@full_only
@pytest.mark.parametrize(
    ("function", "arguments", "expected"),
    [
        (af.moddims, (6, 1, 20), BLOCK.reshape((6, 1, 20), order="F")),
        (af.flat, (), BLOCK.ravel("F")),
        (af.flip, (0,), BLOCK[::-1]),
        (af.flip, (2,), BLOCK[:, :, ::-1]),
        (af.reorder, (2, 0, 3, 1), BLOCK.transpose(2, 0, 3, 1)),
        (af.reorder, (0, 3, 1, 2), BLOCK.transpose(0, 3, 1, 2)),
        (af.tile, (2, 1, 3), np.tile(BLOCK, (2, 1, 3, 1))),
        (af.tile, (1, 0), BLOCK[:, :0]),
        (af.shift, (1, -1, 4, 7), np.roll(BLOCK, (1, -1, 4, 7), range(4))),
    ],
)
def test_rearranging(function, arguments, expected):
    assert_same(function(upload(BLOCK), *arguments), expected)


def test_tiling_a_dim_of_length_1():
    assert_same(af.tile(upload(HOST), 1, 1, 3), np.dstack([HOST] * 3))


@pytest.mark.parametrize("dim", [0, 1, 3])
@pytest.mark.parametrize("count", [2, 4])
def test_joining(dim, count):
    parts = [four_dims(HOST + 20 * i) for i in range(count)]
    assert_same(af.join(dim, *map(upload, parts)), np.concatenate(parts, dim))


def test_joining_leaves_empty_arrays_out():
    x, nothing = upload(HOST), upload(s32([]))
    assert_same(af.join(1, nothing, x, nothing, x), np.hstack([HOST, HOST]))
    assert_same((af.join(0, x, nothing), af.join(0, nothing, nothing)), (HOST, s32([])))


@full_only
@pytest.mark.parametrize(("border", "mode"), [(0, "constant"), (1, "symmetric"), (2, "edge"), (3, "wrap")])
def test_padding(border, mode):
    padded = af.pad(upload(HOST), (2, 1, 0, 0), (0, 3, 0, 0), af.PAD(border))
    assert_same(padded, np.pad(HOST, [(2, 0), (1, 3)], mode))


@pytest.mark.parametrize(
    ("error", "function", "arguments"),
    [
        (af.ERR.TYPE, c.af_constant_complex, (1, 2, 1, (3,), "f")),
        (af.ERR.SIZE, c.af_diag_create, (BLOCK, 0)),
        (af.ERR.DIFF_TYPE, c.af_select, (CONDITION, HOST, s32(HOST))),
        (af.ERR.SIZE, c.af_replace, (HOST[:, :1], CONDITION, HOST)),
        (af.ERR.SIZE, c.af_moddims, (HOST, 2, (3, 7))),
        (af.ERR.SIZE, c.af_moddims, (HOST, 3, (2**62, 4, 5))),
        (af.ERR.ARG, c.af_reorder, (HOST, 0, 0, 2, 3)),
        (af.ERR.SIZE, c.af_join, (0, HOST, HOST.T)),
        (af.ERR.DIFF_TYPE, c.af_join, (0, HOST, s32(HOST))),
        (af.ERR.SIZE, c.af_pad, (HOST, 1, (-1,), 1, (1,), 0)),
        (af.ERR.ARG, c.af_pad, (HOST, 1, (1,), 1, (1,), 4)),
    ],
)
def test_refusals(error, function, arguments):
    with refused(error, *function.args):
        function(*arguments)
