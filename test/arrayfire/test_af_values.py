"""Arrays are values: no write shows through another handle, and how an array is held changes no result."""

import ctypes as ct

import arrayfire as af
import numpy as np
import pytest
from checks import FULL, LAYOUTS, SPAN, assert_same, counting, f32, full_only, scattered, sequences, u32
from layer import c, upload
from opencl_calls import contents, write
from scipy import ndimage, signal

HOST = counting(4, 4)
KEPT = HOST % 3 == 0
ROW_ZEROED = HOST * f32([[1], [0], [1], [1]])
ONE = f32(1).tobytes()


def assign_by_array(x):
    indices = af.index._Index4()
    indices[0] = af.Index(upload(u32([1])))
    c.af_assign_gen(x, x, 2, indices.pointer, 0 * HOST[:1])


def write_through_pointer(x):
    write(x.device_ptr(), -HOST)
    af.unlock_array(x)


# Every function that changes an array, and what it leaves.
WRITES = {
    "assign_seq": (lambda x: c.af_assign_seq(x, x, *sequences((1, 1, 1), SPAN), 0 * HOST[:1]), ROW_ZEROED),
    "assign_gen": (assign_by_array, ROW_ZEROED),
    "write_all": (lambda x: c.af_write_array(x, bytes(64), 64, af.Source.host), 0 * HOST),
    "write_some": (lambda x: c.af_write_array(x, bytes(12), 12, af.Source.host), HOST * (HOST > 3)),
    "replace": (lambda x: c.af_replace(x, KEPT, 0 * HOST), HOST * KEPT),
    "replace_scalar": (lambda x: c.af_replace_scalar(x, KEPT, 0), HOST * KEPT),
    "replace_long": (lambda x: c.af_replace_scalar_long(x, KEPT, 0), HOST * KEPT),
    "replace_ulong": (lambda x: c.af_replace_scalar_ulong(x, KEPT, 0), HOST * KEPT),
    "transpose": (af.transpose_inplace, HOST.T),
    "gemm": (lambda x: c.af_gemm(x, 0, 0, ONE, HOST, HOST, ONE), HOST @ HOST + HOST),
    "wrap": (lambda x: c.af_wrap_v2(x, HOST, 4, 4, 4, 1, 1, 1, 0, 0, True), 2 * HOST),
    "device_ptr": (write_through_pointer, -HOST),
}

# Results that may share their operand's memory, or read it later.
DERIVED = {
    "retain": (af.Array, HOST),
    "index": (lambda x: x[:, 1:], HOST[:, 1:]),
    "flat": (af.flat, HOST.ravel("F")),
    "cast": (lambda x: af.cast(x, af.Dtype.f32), HOST),
    "real": (af.real, HOST),
    "join": (lambda x: af.join(0, x, upload(f32([]))), HOST),
    "tile": (lambda x: af.tile(x, 1), HOST),
    "add": (lambda x: x + x, 2 * HOST),
}


@full_only
@pytest.mark.parametrize("name", WRITES)
def test_a_write_shows_through_its_own_handle_alone(name):
    change, expected = WRITES[name]
    for derive, unchanged in DERIVED.values():
        x = upload(HOST)
        other, handle = derive(x), x.arr.value
        change(x)
        assert x.arr.value == handle
        assert_same((x, other), (expected, unchanged))


@full_only
@pytest.mark.parametrize("name", [name for name in WRITES if name not in ("gemm", "wrap")])  # see test_af_outputs.py
def test_a_write_to_a_result_leaves_its_source(name):
    change, expected = WRITES[name]
    source = upload(np.hstack([-HOST, HOST]))
    for x in (source[:, 4:], af.maxof(source, source)[:, 4:]):
        change(x)
        assert_same((x, source), (expected, np.hstack([-HOST, HOST])))


@full_only
@pytest.mark.parametrize("name", [name for name in WRITES if name != "device_ptr"])
def test_a_write_to_a_locked_array_goes_into_its_buffer(name):
    change, expected = WRITES[name]
    x = upload(HOST)
    memory, earlier = x.device_ptr(), x + x
    change(x)
    np.testing.assert_array_equal(contents(memory, HOST), expected)
    af.unlock_array(x)
    assert_same((x, earlier), (expected, 2 * HOST))


def test_an_assignment_to_another_handle_leaves_lhs():
    x = upload(HOST)
    assert_same((c.af_assign_seq(x, *sequences((1, 1, 1), SPAN), 0 * HOST[:1]), x), (ROW_ZEROED, HOST))


def test_an_assignment_in_place_reads_the_old_values():
    x = upload(HOST)
    c.af_assign_seq(x, x, *sequences((-1, 0, -1), SPAN), x)
    assert_same(x, HOST[::-1])
    c.af_assign_seq(x, x, *sequences(SPAN, (1, 3, 1)), x[:, :3])
    assert_same(x, HOST[::-1, [0, 0, 1, 2]])


def test_a_result_may_take_its_operands_place():
    x = upload(HOST)
    place = ct.c_void_p(x.arr.value)
    c.af_add(ct.byref(place), place, place, False)
    assert_same(x, HOST)
    c.af_release_array(x.arr)
    x.arr = place
    assert_same(x, 2 * HOST)


GRID, TAPS = scattered(5, 4), scattered(3, 3)
READS = {
    "multiply": (lambda x: x * x, GRID * GRID),
    "flat": (af.flat, GRID.ravel("F")),
    "index": (lambda x: c.af_index(x, *sequences((2, 17, 3))), GRID.ravel("F")[2:18:3]),
    "lookup": (lambda x: c.af_lookup(x, u32([3, 0, 3]), 0), GRID[[3, 0, 3]]),
    "sum": (lambda x: af.sum(x, 0), GRID.sum(0, keepdims=True)),
    "imax": (lambda x: upload(f32(af.imax(x))), f32([GRID.max(), GRID.ravel("F").argmax()])),
    "transpose": (af.transpose, GRID.T),
}
if FULL:
    READS |= {
        "accum": (af.accum, GRID.cumsum(0)),
        "sort": (af.sort, np.sort(GRID, 0)),
        "unique": (af.set_unique, np.unique(GRID)),
        "where": (af.where, u32(np.flatnonzero(GRID.T))),
        "median": (lambda x: af.median(x, 0), np.median(GRID, 0, keepdims=True)),
        "matmul": (lambda x: af.matmulTN(x, x), GRID.T @ GRID),
        "shift": (lambda x: af.shift(x, 2, 1), np.roll(GRID, (2, 1), (0, 1))),
        "join": (lambda x: af.join(0, x, x), np.vstack([GRID, GRID])),
        "unwrap": (lambda x: af.unwrap(x, 5, 2, 1, 2), GRID.reshape((10, 2), order="F")),
        "maxfilt": (af.maxfilt, ndimage.maximum_filter(GRID, 3)),
        "convolve": (lambda x: af.convolve2(x, upload(TAPS)), signal.convolve2d(GRID, TAPS, "same")),
    }


@full_only
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", READS)
def test_views_and_lazy_inputs(name, layout):
    function, expected = READS[name]
    x = LAYOUTS[layout](GRID)
    assert_same((function(x), x), (expected, GRID))
