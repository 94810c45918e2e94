"""Files of arrays, against the format written out byte by byte."""

import contextlib
import os
import resource
import signal
import struct
from concurrent.futures import ThreadPoolExecutor

import arrayfire as af
import numpy as np
import pytest
from checks import DEVICE_TYPES, assert_same, counting, f32, four_dims, full_only, refused, s32
from layer import Refusal, c, read, type_code, upload

FIRST, SECOND = counting(3, 2), s32([7, -8])


def entry(key, host):
    data = host.tobytes("F")
    header = struct.pack("<qB4q", 33 + len(data), type_code(host.dtype), *four_dims(host).shape)
    return struct.pack("<i", len(key)) + key + header + data


def file_of(*entries):
    return struct.pack("<Bi", 1, len(entries)) + b"".join(entries)


BOTH = file_of(entry(b"first", FIRST), entry(b"second", SECOND))


@pytest.fixture
def path(tmp_path):
    (tmp_path / "arrays").write_bytes(BOTH)
    return tmp_path / "arrays"


def test_saving_replaces_and_appending_adds(path):
    assert af.save_array("first", upload(FIRST), str(path)) == 0
    assert path.read_bytes() == file_of(entry(b"first", FIRST))
    assert af.save_array("second", upload(SECOND), str(path), append=True) == 1
    assert path.read_bytes() == BOTH


@pytest.mark.parametrize("start_afresh", [os.remove, lambda path: path.write_bytes(b"")], ids=["missing", "empty"])
def test_appending_starts_a_file(path, start_afresh):
    start_afresh(path)
    assert c.af_save_array(b"", FIRST, bytes(path), True) == 0
    assert path.read_bytes() == file_of(entry(b"", FIRST))


def test_reading(path):
    name = bytes(path)
    c.af_save_array(b"second", FIRST, name, True)
    assert_same(tuple(c.af_read_array_index(name, index) for index in range(3)), (FIRST, SECOND, FIRST))
    assert_same(c.af_read_array_key(name, b"second"), SECOND)
    assert [c.af_read_array_key_check(name, key) for key in (b"first", b"second", b"firs", b"third")] == [0, 1, -1, -1]


def test_every_type_and_no_elements(path):
    for host in [*(counting(2, 1, 3, 2, dtype=dtype) for dtype in DEVICE_TYPES), f32([]), counting(3, 0)]:
        c.af_save_array(b"x", host, bytes(path), False)
        assert path.read_bytes() == file_of(entry(b"x", host))
        assert_same(c.af_read_array_index(bytes(path), 0), host)


@full_only
def test_a_view_is_saved_densely(path):
    c.af_save_array(b"x", upload(FIRST)[::-1, :], bytes(path), False)
    assert path.read_bytes() == file_of(entry(b"x", FIRST[::-1]))


def test_what_is_not_there(path):
    with refused(af.ERR.INVALID_ARRAY, path, "no key", "third"):
        c.af_read_array_key(bytes(path), b"third")
    with refused(af.ERR.ARG, "index 2", "2 arrays"):
        c.af_read_array_index(bytes(path), 2)
    with refused(af.ERR.ARG, "cannot be opened", "No such file"):
        c.af_read_array_key_check(bytes(path) + b"~", b"first")
    with refused(af.ERR.ARG, "cannot be opened"):
        c.af_save_array(b"x", FIRST, bytes(path / "below"), False)
    with refused(af.ERR.ARG, "not a regular file"):
        c.af_read_array_index(bytes(path.parent), 0)


def test_a_file_cut_anywhere(path):
    for length in range(len(BOTH)):
        path.write_bytes(BOTH[:length])
        with refused(af.ERR.ARG, path, "cut short", length):
            c.af_read_array_key(bytes(path), b"second")
    assert_same(c.af_read_array_key(bytes(path), b"first"), FIRST)


@pytest.mark.parametrize(
    ("position", "code", "value", "words"),
    [
        (0, "B", 2, "version 2"),
        (1, "i", -1, "count -1"),
        (1, "i", 2**31 - 1, "cut short"),
        (5, "i", -5, "length -5"),
        (5, "i", 2**31 - 1, "cut short"),
        (14, "q", -(2**63), "damaged"),
        (22, "B", 14, "type 14"),
        (23, "q", -3, "[-3 2 1 1]"),
        (23, "q", 2**62 + 3, "damaged"),
    ],
)
def test_a_damaged_file_is_neither_read_nor_changed(path, position, code, value, words):
    damaged = bytearray(BOTH)
    struct.pack_into("<" + code, damaged, position, value)
    path.write_bytes(damaged)
    with refused(af.ERR.ARG, path, words):
        c.af_read_array_key_check(bytes(path), b"third")
    with refused(af.ERR.ARG, path, words):
        c.af_save_array(b"third", FIRST, bytes(path), True)
    assert path.read_bytes() == damaged


@contextlib.contextmanager
def files_of_at_most(size):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)  # again, since a driver's LLVM takes it for a crash
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_failed_append_loses_nothing(path):
    x = upload(FIRST)
    c.af_save_array(b"x", x, bytes(path.with_name("other")), False)  # a driver writes files while it compiles
    for room in range(len(entry(b"third", FIRST))):
        with pytest.raises(Refusal, match="cannot be written"), files_of_at_most(len(BOTH) + room):
            c.af_save_array(b"third", x, bytes(path), True)
        assert path.read_bytes() == BOTH


def test_an_append_replaces_what_a_killed_one_left(path):
    path.write_bytes(BOTH + entry(b"lost", counting(50))[:-9])
    assert c.af_save_array(b"third", SECOND, bytes(path), True) == 2
    assert path.read_bytes() == file_of(entry(b"first", FIRST), entry(b"second", SECOND), entry(b"third", SECOND))


def test_threads_append_in_turn(path):
    with ThreadPoolExecutor(4) as pool:
        indices = list(pool.map(lambda n: c.af_save_array(b"n", np.int32([n]), bytes(path), True), range(12)))
    assert [read(c.af_read_array_index(bytes(path), index)).item() for index in indices] == list(range(12))
