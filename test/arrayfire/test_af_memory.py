"""Buffers shared with the program, who holds references to them, and the accounts."""

import ctypes as ct

import arrayfire as af
import numpy as np
import pytest
from checks import LAYOUTS, assert_same, buffers_in_use, counting, f32, lazy, refused
from layer import c, raw, upload
from opencl_calls import assert_references, buffer_of, contents, release, retained, size_of, write

HOST = counting(5, 4)


def over(memory):
    return af.Array(memory, HOST.shape, "f", is_device=True)


def assert_holds(memory, expected):
    np.testing.assert_array_equal(contents(memory, expected), expected)


def test_an_array_takes_over_a_reference():
    with buffer_of(HOST) as memory:
        x = over(retained(memory))
        assert_references(memory, 2)
        assert x.raw_ptr() == memory
        assert_same(x, HOST)
        write(memory, -HOST)
        assert_same(x, -HOST)
        del x


def test_locking_gives_the_reference_back():
    with buffer_of(HOST) as memory:
        x = over(memory)
        af.lock_array(x)
        del x
        assert_holds(memory, HOST)


def test_a_refused_buffer_stays_the_programs():
    with buffer_of(HOST) as memory, refused(af.ERR.ARG, "af_device_array"):
        c.af_device_array(memory, 1, (21,), "f")


def test_strides_over_a_buffer():
    with buffer_of(HOST) as memory:
        x = af.Array(retained(memory), (2, 3), "f", is_device=True, offset=3, strides=(2, 5))
        assert_same(x, f32([[4, 9, 14], [6, 11, 16]]))
        del x


def test_writing_from_a_buffer_copies_it():
    x = upload(HOST)
    with buffer_of(-HOST) as memory:
        c.af_write_array(x, memory, 12, af.Source.device)
        write(memory, 0 * HOST)
    assert_same(x, np.where(HOST <= 3, -HOST, HOST))


@pytest.mark.parametrize(
    ("lock", "unlock"), [(af.lock_array, af.unlock_array), (c.af_lock_device_ptr, c.af_unlock_device_ptr)]
)
def test_a_lock_is_one_reference_however_often_it_is_taken(lock, unlock):
    with buffer_of(HOST) as memory:
        x = over(retained(memory))
        for action, count in [(unlock, 2), (lock, 3), (lock, 3), (unlock, 2), (unlock, 2)]:
            action(x)
            assert af.is_locked_array(x) == (count == 3)
            assert_references(memory, count)
        del x


@pytest.mark.parametrize("in_place", [False, True])
def test_unlocking_frees_the_buffer_that_a_write_moved_the_array_from(in_place):
    with buffer_of(HOST) as memory:
        x = over(retained(memory))
        af.lock_array(x)
        view = x[:, 2:]
        for _ in range(2):
            if in_place:
                c.af_write_array(x, f32([9]).ctypes.data, 4, af.Source.host)
            else:
                x[0, 0] = 9
        del view
        assert_holds(memory, HOST)
        af.unlock_array(x)
        assert_references(memory, 1)
        assert_same(x, np.where(HOST == 1, 9, HOST))


def test_any_handle_on_a_buffer_unlocks_it():
    x = upload(HOST)
    earlier = af.Array(x)
    af.lock_array(x)
    af.unlock_array(earlier)
    assert not af.is_locked_array(x)


def test_a_lock_on_a_buffer_is_not_that_of_an_array_which_has_left_it():
    x = upload(HOST)
    x.device_ptr()
    af.unlock_array(x)
    reader = x + x
    c.af_write_array(x, HOST.ctypes.data, 4, af.Source.host)
    del reader
    others = [upload(HOST) for _ in range(8)]
    for other in others:
        af.lock_array(other)
    assert not af.is_locked_array(x)
    af.unlock_array(x)
    assert all(map(af.is_locked_array, others))
    for other in others:
        af.unlock_array(other)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_device_pointer_starts_with_the_elements(layout):
    x = LAYOUTS[layout](HOST)
    memory = x.device_ptr()
    assert af.is_locked_array(x) and x.device_ptr() == memory
    assert_holds(memory, HOST)
    write(memory, -HOST)
    af.unlock_array(x)
    assert_same(x, -HOST)


def test_a_raw_pointer_is_the_whole_buffer_and_is_not_locked():
    x = upload(HOST)
    view = x[:, 2:]
    assert view.raw_ptr() == x.raw_ptr() and not af.is_locked_array(view)
    assert_holds(view.raw_ptr(), HOST)


def test_an_array_over_a_lent_buffer_takes_no_reference():
    x = upload(HOST)
    assert_same(over(x.raw_ptr()), HOST)
    assert_references(x.raw_ptr(), 1)
    assert_same(x, HOST)


def test_a_locked_buffer_outlives_its_array():
    memory = upload(HOST).device_ptr()
    others = [upload(-HOST) for _ in range(8)]
    assert_holds(memory, HOST)
    assert_same(others[-1], -HOST)
    assert_references(memory, 1)
    c.af_free_device_v2(memory)


@pytest.mark.parametrize(
    ("allocate", "free", "unbox"),
    [
        (c.af_alloc_device_v2, c.af_free_device_v2, int),
        (af.alloc_device, af.free_device, lambda box: ct.c_void_p.from_address(box).value),
    ],
    ids=["v2", "boxed"],
)
def test_allocated_buffers(allocate, free, unbox):
    before = buffers_in_use()
    pointer = allocate(HOST.nbytes)
    memory = unbox(pointer)
    assert buffers_in_use() == before + 1
    write(memory, HOST)
    assert_same(over(memory), HOST)
    assert_holds(memory, HOST)
    retained(memory)
    free(pointer)
    assert_references(memory, 1)
    with refused(af.ERR.ARG, "not a buffer"):
        c.af_free_device_v2(memory)
    release(memory)


def test_allocations_round_up_to_the_step():
    usual = c.af_get_mem_step_size()
    c.af_set_mem_step_size(1 << 16)
    step, memory = c.af_get_mem_step_size(), c.af_alloc_device_v2(1)
    c.af_set_mem_step_size(usual)
    assert (usual, step) == (1024, 1 << 16) and size_of(memory) >= step
    c.af_free_device_v2(memory)


@pytest.mark.parametrize(("allocate", "free"), [(af.alloc_host, af.free_host), (af.alloc_pinned, af.free_pinned)])
def test_host_memory(allocate, free):
    address = allocate(HOST.nbytes)
    c.af_get_data_ptr(address, HOST)
    assert ct.string_at(address, HOST.nbytes) == HOST.tobytes("F")
    assert_same(af.Array(address, HOST.shape, "f"), HOST)
    free(address)
    free(allocate(0))


def test_the_accounts():
    af.device_gc()
    before = af.device_mem_info()
    x = upload(np.zeros(1 << 20, np.uint8))
    during = af.device_mem_info()
    assert during["lock"]["buffers"] == before["lock"]["buffers"] + 1
    assert during["lock"]["bytes"] >= before["lock"]["bytes"] + (1 << 20)
    del x
    assert af.device_mem_info() == {"alloc": during["alloc"], "lock": before["lock"]}
    af.device_gc()
    assert af.device_mem_info() == before == {"alloc": before["lock"], "lock": before["lock"]}


def test_a_loop_does_not_grow():
    def work():
        x = lazy(HOST)
        x[1:3, :] = 0.5
        af.sum(af.sort(x))
        assert raw.af_matmul(ct.byref(ct.c_void_p()), x.arr, x.arr, 0, 0) == af.ERR.SIZE.value

    work()
    settled = af.device_mem_info()["lock"]
    for _ in range(50):
        work()
    assert af.device_mem_info()["lock"] == settled


def test_refusals():
    for allocate in (c.af_alloc_host, c.af_alloc_pinned, c.af_alloc_device, c.af_alloc_device_v2):
        with refused(af.ERR.ARG, -1):
            allocate(-1)
        with refused(af.ERR.NO_MEM):
            allocate(1 << 60)
    with refused(af.ERR.ARG, "step"):
        c.af_set_mem_step_size(0)
