"""b8 is a C char: it holds any byte, and moves and computes as s8 does."""

import arrayfire as af
import numpy as np
import pytest
from checks import SPAN, assert_same, f32, four_dims, full_only, refused, s32, sequences, u32
from layer import c, dtype_of, read, upload
from opencl_calls import write

BYTES = np.int8([[0, 5, 1, 9], [2, 0, 100, 1], [7, -3, 0, 4], [1, 6, 3, 0]])
TRUTHS = BYTES > 2
ROW = sequences((1, 1, 1), SPAN)


def b8(values):
    return upload(np.int8(values).view(bool))


def compared(truths):
    """The layer knows this one to be 0 or 1, and holds it in another way."""
    x = upload(f32(truths)) > 0
    af.eval(x)
    return x


def assert_bytes(x, expected):
    assert dtype_of(x) == "?"
    np.testing.assert_array_equal(read(x).view(np.int8), four_dims(expected))


def test_bytes_come_back(tmp_path):
    x, path = b8(BYTES), bytes(tmp_path / "arrays")
    c.af_save_array(b"x", x, path, False)
    for same in (x, af.Array(x), c.af_cast(x, "?"), c.af_read_array_index(path, 0)):
        assert_bytes(same, BYTES)
    assert x.is_bool() and not x.is_integer()


def gemm_into_copy(x):
    out = c.af_copy_array(x)
    c.af_gemm(out, 0, 0, np.int8(-2).tobytes(), x, x, np.int8(3).tobytes())
    return out


# Each gives the same bytes for b8 as for s8.
AS_FOR_S8 = {
    "copy": c.af_copy_array,
    "view": lambda x: x[::2, ::-1],
    "lookup": lambda x: c.af_lookup(x, np.int8([3, 0]), 0),
    "flip": af.flip,
    "transpose": af.transpose,
    "join": lambda x: af.join(0, x, x),
    "tile": lambda x: af.tile(x, 2),
    "shift": lambda x: af.shift(x, 1),
    "lower": af.lower,
    "assign": lambda x: c.af_assign_seq(x, *ROW, x[0, :]),
    "select": lambda x: c.af_select(TRUTHS, x, af.flip(x)),
    "select_scalar": lambda x: c.af_select_scalar_r(TRUTHS, x, 42),
    "add": lambda x: x + x,
    "subtract": lambda x: x - af.flip(x),
    "matmul": lambda x: c.af_matmul(x, x, 0, 0),
    "gemm": gemm_into_copy,
    "diff1": af.diff1,
    "diff2": af.diff2,
    "max": lambda x: af.max(x, 0),
    "sort": af.sort,
    "unique": lambda x: af.set_unique(af.flat(x)),
    "medfilt": af.medfilt,
    "minfilt": af.minfilt,
    "dilate": lambda x: c.af_dilate(x, np.ones((3, 3), np.int8)),
    "convolve": lambda x: c.af_convolve1(x, np.int8([1, 1, 1]), 0, 0),
    "wrap": lambda x: af.wrap(x, 3, 3, 2, 2, 1, 1),
    "fft_convolve": lambda x: c.af_fft_convolve1(x, np.int8([1, 1, 1]), 0),
    "fir": lambda x: c.af_fir(np.int8([1, 1]), x),
    "resize": lambda x: c.af_resize(x, 7, 5, af.INTERP.BILINEAR),
    "rotate": lambda x: c.af_rotate(x, 0.5, True, af.INTERP.NEAREST),
    "hist_equal": lambda x: c.af_hist_equal(x, np.int8([1, 2, 0, 0, 1])),
    "mean_shift": lambda x: c.af_mean_shift(x, 1, 3, 1, False),
    "confidence_cc": lambda x: c.af_confidence_cc(x, np.int8([1]), np.int8([1]), 1, 2, 1, 7),
}


@full_only
@pytest.mark.parametrize(("host", "hold"), [(BYTES, b8), (np.int8(TRUTHS), compared)], ids=["bytes", "truths"])
@pytest.mark.parametrize("name", AS_FOR_S8)
def test_as_for_s8(name, host, hold):
    expected = AS_FOR_S8[name](upload(host))
    assert dtype_of(expected) == np.int8
    assert_bytes(AS_FOR_S8[name](hold(host)), read(expected))


@full_only
def test_other_types_get_the_bytes():
    x = b8(BYTES)
    assert_same((c.af_cast(x, "f"), c.af_cast(x, "b"), c.af_add(x, BYTES, False)), (f32(BYTES), BYTES, 2 * BYTES))
    assert_same(af.mean(x, dim=0), f32(BYTES.mean(0, keepdims=True)))
    keys, values = c.af_sort_by_key(np.int8([2, 1]), b8([7, 9]), 0, True)
    assert_same(keys, np.int8([1, 2]))
    assert_bytes(values, [9, 7])


@full_only
def test_where_a_byte_is_only_true_or_false():
    x, truths = b8(BYTES), BYTES != 0
    assert_same((af.sum(x, 0), af.accum(x)), (u32(truths.sum(0, keepdims=True)), u32(truths.cumsum(0))))
    assert af.sum(x) == truths.sum()
    assert_same(c.af_sum_by_key(s32([0, 0, 0, 0]), x, 0)[1], u32(truths.sum(0, keepdims=True)))
    assert_bytes(af.product(b8([2, 3]), 0), [1])
    assert_bytes(c.af_bitnot(x), ~truths)
    assert_bytes(c.af_cast(BYTES, "?"), truths)
    assert_bytes(c.af_assign_seq(x, *sequences(SPAN, SPAN), BYTES), truths)
    with refused(af.ERR.TYPE, "b8 is no index"):
        c.af_lookup(BYTES, b8([2]), 0)


def write_through_pointer(x):
    write(x.device_ptr(), BYTES)
    af.unlock_array(x)


WRITES = {
    "assign": lambda x: c.af_assign_seq(x, x, *sequences(SPAN, SPAN), b8(BYTES)),
    "replace": lambda x: c.af_replace(x, BYTES > 127, b8(BYTES)),
    "write": lambda x: c.af_write_array(x, BYTES.tobytes("F"), BYTES.size, af.Source.host),
    "write_some": lambda x: c.af_write_array(x, BYTES.tobytes("F"), BYTES.size - 1, af.Source.host),
    "pointer": write_through_pointer,
}


@full_only
@pytest.mark.parametrize("locks", [False, True])
@pytest.mark.parametrize("name", WRITES)
def test_a_comparisons_result_takes_any_byte(name, locks):
    x = upload(f32(BYTES)) > 2
    if locks:
        af.lock_array(x)
    WRITES[name](x)
    af.unlock_array(x)
    assert_bytes(c.af_copy_array(x), BYTES)
    assert_same(c.af_cast(x, "f"), f32(BYTES))


@full_only
def test_constants():
    assert_bytes(c.af_constant(7, 1, (2,), "?"), [7, 7])


@full_only
def test_distances_are_between_signed_bytes():
    assert_same(c.af_nearest_neighbour(b8([[-1]]), b8([[5, 1]]), 0, 2, af.MATCH.SAD), (u32([1, 0]), s32([2, 6])))


PARENTS = {
    "upload": lambda: b8(np.zeros((4, 8))),
    "constant": lambda: c.af_constant(0, 2, (4, 8), "?"),
    "handle": lambda: c.af_create_handle(2, (4, 8), "?"),
}
OUTPUTS = {
    "wrap": lambda out: c.af_wrap_v2(out, b8(BYTES), 4, 4, 4, 1, 1, 1, 0, 0, True),
    "transform": lambda out: c.af_transform_v2(out, b8(BYTES), f32(np.eye(3)), 0, 0, af.INTERP.NEAREST, True),
}


@full_only
@pytest.mark.parametrize("made_by", PARENTS)
@pytest.mark.parametrize("name", OUTPUTS)
def test_bytes_reach_the_parent_of_an_output(name, made_by):
    parent = PARENTS[made_by]()
    OUTPUTS[name](parent[:, 4:])
    assert_bytes(parent, np.hstack([0 * BYTES, BYTES]))
