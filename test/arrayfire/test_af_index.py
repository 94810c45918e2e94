"""Reading and writing parts of arrays, against NumPy."""

import ctypes as ct

import arrayfire as af
import numpy as np
import pytest
from checks import SPAN, assert_same, counting, f32, full_only, refused, s32, scattered, sequences, u32
from layer import c, raw, upload

HOST, BLOCK = counting(5, 4), counting(3, 4, 2, 5)
ALL = slice(None)
KEYS = [
    np.s_[1:, :, 1, ::2],
    np.s_[::-1, -1, :, 1:3],
    (u32([2, 0]), ALL, ALL, ALL),
    (ALL, s32([3, 1, 0]), 1, s32([4, 2])),
    (u32([2, 0]), slice(1, 3), u32([1, 0]), u32([0, 4, 1])),
]


def on_device(key):
    return tuple(upload(part) if isinstance(part, np.ndarray) else part for part in key)


def grid(key):
    """Each dim is indexed on its own, and is kept."""
    return np.ix_(*(np.atleast_1d(np.arange(length)[part]) for part, length in zip(key, BLOCK.shape, strict=True)))


@full_only
@pytest.mark.parametrize("key", KEYS)
def test_reading_and_writing(key):
    x, expected = upload(BLOCK), BLOCK.copy()
    assert_same(x[on_device(key)], BLOCK[grid(key)])
    x[on_device(key)] = upload(-BLOCK[grid(key)])
    expected[grid(key)] *= -1
    assert_same(x, expected)


@full_only
@pytest.mark.parametrize(
    ("triples", "expected"),
    [
        ([(1, 3, 1), SPAN], HOST[1:4]),
        ([(0, -1, 3), (-2, -2, 0)], HOST[::3, 2:3]),
        ([(-1, 0, -2), (3, 1, -1)], HOST[::-2, 3:0:-1]),
        ([(6, 17, 4)], f32([7, 11, 15])),
        ([(3, 1, 1), SPAN], HOST[:0]),
        ([SPAN, (1, 3, -1)], HOST[:, :0]),
    ],
)
def test_sequences(triples, expected):
    assert_same(c.af_index(HOST, *sequences(*triples)), expected)
    written = c.af_assign_seq(HOST, *sequences(*triples), -expected)
    assert_same(written, np.where(np.isin(HOST, expected), -HOST, HOST))


@full_only
def test_masks():
    mask = scattered(5, 4) > 0
    x, flags = upload(HOST), upload(mask)
    assert_same(af.where(flags), u32(np.flatnonzero(mask.T)))
    assert_same(af.where(upload(np.zeros_like(mask))), u32([]))
    assert_same(x[flags], HOST.T[mask.T])
    x[flags] = 0.5
    assert_same(x, np.where(mask, 0.5, HOST))


def test_a_line_takes_any_line_or_one_value():
    row = sequences((2, 2, 1), SPAN)
    for values in (f32([9, 8, 7, 6]), f32([9])):
        expected = HOST.copy()
        expected[2] = values
        assert_same(c.af_assign_seq(HOST, *row, values), expected)


def test_values_take_the_arrays_type():
    assert_same(c.af_assign_seq(f32([1, 2, 3]), *sequences((1, 2, 1)), s32([8, 9])), f32([1, 8, 9]))


@full_only
@pytest.mark.parametrize(("dim", "kind"), [(0, u32), (1, u32), (0, s32), (0, f32)])
def test_lookup(dim, kind):
    assert_same(af.lookup(upload(HOST), upload(kind([3, 0, 3])), dim), HOST.take([3, 0, 3], dim))


def test_a_mask_is_not_taken_for_positions():
    with refused(af.ERR.TYPE, "af_lookup"):
        c.af_lookup(upload(HOST), upload(np.array([True, False])), 0)


def test_indices_out_of_range_are_mirrored_to_read_and_refused_to_write():
    x, indices = upload(HOST), upload(s32([-2, -1, 2, 5, 7]))
    assert_same((x[indices, :], af.lookup(x, indices)), (HOST[[1, 0, 2, 4, 2]],) * 2)
    with pytest.raises(IndexError, match="af_assign_gen"):
        x[indices, :] = x
    assert_same(x, HOST)


def test_indexers():
    step = raw.af_make_seq(3, 0, -3)
    assert (step.begin, step.end, step.step) == (3, 0, -3)
    x, rows, indices = upload(BLOCK), upload(u32([2, 0])), c.af_create_indexers()
    assert_same(c.af_index_gen(x, 4, indices), BLOCK)
    c.af_set_array_indexer(indices, rows, 0)
    c.af_set_seq_indexer(indices, ct.byref(step), 1, False)
    c.af_set_seq_param_indexer(indices, 1, -1, 2, 3, False)
    assert_same(c.af_index_gen(x, 4, indices), BLOCK[[2, 0], ::-3, :, 1::2])
    with refused(af.ERR.ARG, "dim", 4):
        c.af_set_array_indexer(indices, rows, 4)
    c.af_release_indexers(indices)


@pytest.mark.parametrize(
    ("error", "triples"),
    [
        (af.ERR.SIZE, [(0, 5, 1), SPAN]),
        (af.ERR.SIZE, [SPAN, (-5, 0, 1)]),
        (af.ERR.SIZE, [(0, np.nan, 1)]),
        (af.ERR.SIZE, [(0, np.inf, 1)]),
        (af.ERR.ARG, [(0, 2, 0)]),
        (af.ERR.ARG, [(0, 2, 0.5)]),
        (af.ERR.ARG, [SPAN] * 5),
        (af.ERR.ARG, []),
    ],
)
def test_bad_sequences(error, triples):
    with refused(error, "af_index"):
        c.af_index(HOST, *sequences(*triples))
    with refused(error, "af_assign_seq"):
        c.af_assign_seq(HOST, *sequences(*triples), f32([1]))


def test_values_must_fit():
    with refused(af.ERR.SIZE, "[5 4 1 1]", "[4 5 1 1]"):
        c.af_assign_seq(HOST, *sequences(SPAN, SPAN), HOST.T)


@pytest.mark.parametrize("dims", [(0,), (4, 0), (4, 3)])
@pytest.mark.parametrize("nothing", [f32([]), np.zeros((0, 7), np.complex64)], ids=["alike", "unlike"])
def test_assigning_nothing_to_nothing(dims, nothing):
    host = counting(*dims)
    x, picks = upload(host), af.index._Index4()
    picks[0] = af.Index(upload(u32([])))
    c.af_assign_seq(x, x, *sequences((1, 0, 1), (0, 0, 1)), nothing)
    c.af_assign_seq(x, x, *sequences((1, 0, 1)), nothing)
    c.af_assign_gen(x, x, 1, picks.pointer, nothing)
    assert_same((x, c.af_assign_gen(x, 2, picks.pointer, nothing)), (host, host))
