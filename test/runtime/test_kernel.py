"""Kernels of the user's own."""

import gc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import assert_same, counting, full_only

import tilefire as tl

# One source, so one build.
SOURCE = """
kernel void saxpy(global float *y, global const float *x, float a)
{
    const size_t i = get_global_id(0);
    y[i] += a * x[i];
}

kernel void number(global int *x, KParam layout, int first)
{
    const long i = get_global_id(0);
    if (i < kparam_size(layout))
        x[kparam_at(layout, i)] = first + i;
}

kernel void coordinates(global int *out)
{
    const size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    out[(z * get_global_size(1) + y) * get_global_size(0) + x] = 100 * z + 10 * y + x;
}

kernel void reverse_groups(global int *x, local int *scratch)
{
    scratch[get_local_id(0)] = x[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    x[get_global_id(0)] = scratch[get_local_size(0) - 1 - get_local_id(0)];
}

kernel __attribute__((reqd_work_group_size(8, 1, 1))) void ranks(global int *out)
{
    out[get_global_id(0)] = get_local_id(0);
}

kernel void histogram(global int *bins, global const uchar *values)
{
    atomic_inc(&bins[values[get_global_id(0)]]);
}

kernel void values(global long *out, char small, ulong large, int4 vector, float2 complex_number)
{
    out[0] = small, out[1] = large >> 32, out[2] = vector.w, out[3] = complex_number.y;
}
"""

COLLECTIVES = """
#include <tilefire/collectives.cl>

kernel void summarize(global int *sums, global int *peaks, global const int *x, local int *scratch)
{
    const size_t i = get_global_id(0);
    sums[i] = group_int_add_scan_inclusive(x[i], scratch);
    peaks[i] = group_int_max_reduce(x[i], scratch);
}
"""


def kernel(name):
    return tl.Kernel(SOURCE, name)


def floats(*shape):
    return counting(*shape, dtype=np.float32)


@pytest.mark.parametrize("a", [0.5, 3, np.float64(0.25), np.int8(-2), True])
def test_arrays_and_a_number(a):
    y, x = tl.ones(1000, tl.float32), tl.asarray(floats(1000))
    kernel("saxpy")(y, x, a, grid=1000)
    assert_same(y, 1 + float(a) * floats(1000))
    assert_same(x, floats(1000))


def test_a_scalar_from_the_device():
    y, x = tl.zeros(4, tl.float32), tl.asarray(floats(4))
    kernel("saxpy")(y, x, x[-1], grid=4)
    assert_same(y, 4 * floats(4))


def test_values_of_other_types():
    out = tl.zeros(4, tl.int64)
    kernel("values")(out, -128, 2**64 - 1, tl.asarray(counting(4)), 2 + 7j, grid=1)
    assert out.tolist() == [-128, 2**32 - 1, 4, 7]


@full_only
def test_a_bare_pointer_sees_any_view_as_dense():
    host = floats(6, 8)
    y, x = tl.asarray(host), tl.asarray(floats(3, 4))
    kernel("saxpy")(y[1::2, ::-2].T, (x * x).T, 10, grid=12)
    host[1::2, ::-2] += 10 * floats(3, 4) ** 2
    assert_same(y, host)


@pytest.mark.parametrize("view", [lambda x: x, lambda x: x[1:, ::-2, 1::3].T, lambda x: x[1, 2, 3, ...]])
def test_a_layout_places_a_view_in_its_buffer(view):
    host = np.zeros((3, 4, 5), np.int32)
    x = tl.asarray(host)
    kernel("number")(view(x), 1, grid=64)
    view(host)[...] = counting(*view(host).shape)
    assert_same(x, host)


def test_a_write_shows_in_views_but_not_in_earlier_results():
    y = tl.asarray(floats(4))
    tail, doubled = y[2:], y + y
    kernel("saxpy")(y, y, 9, grid=4)
    assert (y.tolist(), tail.tolist(), doubled.tolist()) == ([10, 20, 30, 40], [30, 40], [2, 4, 6, 8])


def test_a_write_to_shared_memory_is_there_on_return(cpu):
    host = floats(1000)
    y = tl.share_host(host, device=cpu)
    saxpy = tl.Kernel(SOURCE, "saxpy", device=cpu)
    for factor in (2, 4):
        saxpy(y, y, 1, grid=1000)
        np.testing.assert_array_equal(host, factor * floats(1000))


@pytest.mark.parametrize("group", [None, (3, 2, 1)])
def test_a_grid_starts_with_the_fastest_dimension(group):
    out = tl.zeros((2, 4, 6), tl.int32)
    kernel("coordinates")(out, grid=(6, 4, 2), group=group)
    assert_same(out, np.fromfunction(lambda z, y, x: 100 * z + 10 * y + x, (2, 4, 6), dtype=np.int32))


def test_an_empty_grid_runs_nothing():
    x = tl.asarray(counting(4))
    kernel("number")(x, 9, grid=0)
    kernel("number")(x[:0], 9, grid=64)
    assert_same(x, counting(4))


def test_local_memory():
    x = tl.asarray(counting(5, 64))
    kernel("reverse_groups")(x, 64 * 4, grid=x.size, group=64)
    assert_same(x, counting(5, 64)[:, ::-1])


def test_a_required_group_is_the_default():
    out = tl.zeros(24, tl.int32)
    kernel("ranks")(out, grid=24)
    assert out.tolist() == [*range(8)] * 3


def test_atomics():
    values, bins = np.random.default_rng(0).integers(0, 256, 50_000, np.uint8), tl.zeros(256, tl.int32)
    kernel("histogram")(bins, tl.asarray(values), grid=values.size)
    assert_same(bins, np.bincount(values).astype(np.int32))


@pytest.mark.parametrize("group", [1, 50, 256])
def test_collectives(group):
    x = np.random.default_rng(0).integers(-999, 999, (3, group), np.int32)
    sums, peaks = tl.zeros(x.shape, tl.int32), tl.zeros(x.shape, tl.int32)
    tl.Kernel(COLLECTIVES, "summarize")(sums, peaks, tl.asarray(x), 4 * group, grid=x.size, group=group)
    assert_same(sums, x.cumsum(1, np.int32))
    assert_same(peaks, x.max(1, keepdims=True).repeat(group, 1))


@pytest.mark.parametrize(
    ("defines", "expected"),
    [
        ({"T": "int", "VALUE": 7, "NEGATE": False}, np.int32([7])),
        ({"T": "float", "VALUE": "(1.0f / 4)", "NEGATE": True}, np.float32([-0.25])),
    ],
)
def test_defines(defines, expected):
    out = tl.zeros(1, expected.dtype)
    tl.Kernel("kernel void put(global T *x) { *x = NEGATE ? -VALUE : VALUE; }", "put", defines=defines)(out, grid=1)
    assert_same(out, expected)


def test_a_source_is_built_once():
    kernel("saxpy")
    before = tl.stats()
    kernel("saxpy"), kernel("ranks")
    assert [tl.stats()[name] - before[name] for name in ("builds", "cache_loads")] == [0, 0]


def test_a_kernel_and_its_input_may_go_before_it_has_run():
    y, saxpy = tl.zeros(1000, tl.float32), kernel("saxpy")
    for _ in range(100):
        saxpy(y, tl.asarray(floats(1000)), 1, grid=1000)
    del saxpy
    gc.collect()
    assert_same(y, 100 * floats(1000))


def test_threads_share_a_kernel():
    saxpy, x = kernel("saxpy"), tl.asarray(floats(1000))

    def run(a):
        y = tl.asarray(np.zeros(1000, np.float32))
        for _ in range(50):
            saxpy(y, x, a, grid=1000)
        return y

    with ThreadPoolExecutor(4) as pool:
        for a, y in enumerate(pool.map(run, range(8))):
            assert_same(y, 50 * a * floats(1000))


@full_only
@pytest.mark.parametrize(
    ("source", "name", "defines", "message"),
    [
        ("kernel void f(global int *x)\n{\n    *x = missing;\n}", "f", {"A": 1}, "source:3:.*missing"),
        ("#include <tilefire/collectives.cl>\nkernel void f() { missing; }", "f", {}, "source:2:.*missing"),
        ("\n#include <more.cl>", "f", {}, "line 2 of the source includes a file"),
        (SOURCE, "daxpy", {}, 'no kernel "daxpy", only .*saxpy'),
        (SOURCE, "two words", {}, '"two words" is not an identifier'),
        (SOURCE, "saxpy", {"1st": 1}, '"1st" is not an identifier'),
        (SOURCE, "saxpy", {"A": "1\n2"}, "define A has a line break"),
        (SOURCE + "\0", "saxpy", {}, "source"),
        (SOURCE + " " * 2**20, "saxpy", {}, "longer than 1 MiB"),
    ],
    ids=["error", "error after include", "include", "absent", "name", "define", "value", "zero byte", "long"],
)
def test_a_bad_source_is_refused(source, name, defines, message):
    with pytest.raises(ValueError, match=message):
        tl.Kernel(source, name, defines=defines)


@pytest.mark.parametrize(
    ("name", "arguments", "error", "message"),
    [
        ("number", lambda x: [x], ValueError, "number takes 2 arguments, and 1 were given"),
        ("number", lambda x: [x, 1, 2], ValueError, "number takes 2 arguments, and 3 were given"),
        ("number", lambda x: [x, 0.5], TypeError, "int first cannot take a float"),
        ("number", lambda x: [x, 2**31], OverflowError, str(2**31)),
        ("number", lambda x: [x, x], ValueError, "first is one value"),
        ("number", lambda x: [1, 1], TypeError, r"int \*x cannot take a number"),
        ("number", lambda x: [counting(8), 1], TypeError, "host array"),
        ("number", lambda x: [[1, 2], 1], TypeError, "list"),
        ("number", lambda x: [tl.broadcast_to(x, (2, 8)), 1], ValueError, "broadcast"),
        ("number", lambda x: [x[(None,) * 8], 1], ValueError, "9 axes, and a KParam holds 8"),
        ("saxpy", lambda x: [x, x, 1], TypeError, r"float \*y cannot take i32"),
        ("reverse_groups", lambda x: [x, x], TypeError, "scratch takes an integer"),
        ("reverse_groups", lambda x: [x, 0], ValueError, "0 bytes of local memory"),
        ("reverse_groups", lambda x: [x, 2**30], ValueError, "local memory, and the device has"),
    ],
)
def test_bad_arguments_are_named_and_nothing_runs(name, arguments, error, message):
    x = tl.asarray(-counting(8))
    with pytest.raises(error, match=message):
        kernel(name)(*arguments(x), grid=8)
    assert_same(x, -counting(8))


@pytest.mark.parametrize(
    ("name", "grid", "group", "message"),
    [
        ("coordinates", (), None, "grid has 0 dimensions"),
        ("coordinates", (1, 1, 1, 1), None, "grid has 4 dimensions"),
        ("coordinates", -1, None, "-1"),
        ("coordinates", (4, 2), 4, "differ in their number of dimensions"),
        ("coordinates", 8, 0, "0 in dimension 0 is below 1"),
        ("coordinates", 8, 3, "8 in dimension 0 is not a multiple of the group's 3"),
        ("coordinates", 8, 2**20, "more than the device's"),
        ("ranks", 8, 4, "ranks requires 8"),
        ("ranks", 4, None, "not a multiple of the group's 8"),
    ],
)
def test_bad_grids_are_named(name, grid, group, message):
    with pytest.raises(ValueError, match=message):
        kernel(name)(tl.zeros(8, tl.int32), grid=grid, group=group)


def test_a_kernel_takes_only_its_own_devices_arrays(other_device):
    out = tl.zeros(8, tl.int32, device=other_device)
    with pytest.raises(ValueError, match="another context"):
        kernel("ranks")(out, grid=8)
    tl.Kernel(SOURCE, "ranks", device=other_device)(out, grid=8)
    assert out.tolist() == [*range(8)]
