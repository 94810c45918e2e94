""".npy files, against the ones that NumPy itself writes and reads."""

import errno
import io
import itertools
import os
import pickle

import numpy as np
import pytest
from support import DTYPES, assert_same, counting, refused

import tilefire as tl

SHAPES = [(), (0,), (5,), (2, 0, 3), (2, 3, 4)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "array.npy"


def sample(shape, dtype):
    """Values whose bytes differ, in both parts of a complex number, so that a wrong swap shows."""
    values = counting(*shape) * (3 - 7j if dtype.kind == "c" else 3) if dtype.kind != "b" else counting(*shape) % 3
    return np.asarray(values).astype(dtype)


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_reading_what_numpy_writes(path, dtype):
    for shape, version, order, byte_order in itertools.product(SHAPES, [1, 2, 3], "CF", "<>"):
        host = sample(shape, dtype)
        with path.open("wb") as file:
            np.lib.format.write_array(file, host.astype(dtype.newbyteorder(byte_order), order), (version, 0))
        # Fortran order gives a permuted view, whose transpose reaches the host without a kernel.
        loaded = tl.load(path)
        assert_same(*((loaded.T, host.T) if order == "F" else (loaded, host)))


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_numpy_reads_what_is_written(path, dtype):
    for shape in SHAPES:
        tl.save(path, tl.asarray(sample(shape, dtype)))
        np.testing.assert_array_equal(np.load(path), sample(shape, dtype), strict=True)


def test_saving_views_and_lazy_results(path):
    host = counting(3, 4)
    for make in (lambda x: x.T, lambda x: x[1:], lambda x: x + 1):
        tl.save(path, make(tl.asarray(host)))
        np.testing.assert_array_equal(np.load(path), make(host), strict=True)
    assert os.listdir(path.parent) == [path.name]


def test_kinds_of_path(tmp_path, other_device):
    for path in (tmp_path / "a b.npy", str(tmp_path / "é.npy"), bytes(tmp_path) + b"/\xff.npy"):
        tl.save(path, [1, 2])
        assert os.path.exists(path)
        loaded = tl.load(path, device=other_device)
        assert (loaded.tolist(), loaded.device) == ([1, 2], other_device)


def test_an_embedded_nul_is_refused(path):
    with pytest.raises(ValueError, match="NUL"):
        tl.save(f"{path}\0.bak", [1])
    assert not path.exists()
    np.save(path, [1])
    with pytest.raises(ValueError, match="NUL"):
        tl.load(bytes(path) + b"\0.bak")


def test_the_systems_errors(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing.npy") as caught:
        tl.load(tmp_path / "missing.npy")
    assert caught.value.errno == errno.ENOENT
    with pytest.raises(FileNotFoundError):
        tl.load(bytes(tmp_path) + b"/\xff")
    with pytest.raises(FileNotFoundError):
        tl.save(tmp_path / "missing" / "array.npy", [1])
    with pytest.raises(IsADirectoryError):
        tl.load(tmp_path)
    folder = tmp_path / "folder.npy"
    folder.mkdir()
    with pytest.raises(IsADirectoryError):
        tl.save(folder, [1])


def test_a_path_gets_the_suffix(tmp_path):
    tl.save(tmp_path / "data.v2", [1])
    assert os.listdir(tmp_path) == ["data.v2.npy"]


def test_open_files_hold_one_array_after_another():
    file = io.BytesIO()
    tl.save(file, [1, 2])
    np.save(file, np.float32([[3]]))
    file.seek(0)
    assert (np.load(file).tolist(), tl.load(file).tolist()) == ([1, 2], [[3]])
    with refused(EOFError, "no more"):
        tl.load(file)


def test_a_map_is_a_copy_and_never_writes_to_the_file(path):
    np.save(path, counting(3))
    with refused(ValueError, "read-only"):
        tl.load(path, "r")[0] = 7
    tl.load(path, mmap_mode="c")[...] = tl.load(path, mmap_mode="r")
    for mode in ("r+", "w+", "x"):
        with refused(ValueError, "mmap_mode", mode):
            tl.load(path, mode)
    assert_same(tl.load(path), counting(3))


def test_every_spelling_of_a_type_that_numpy_reads(path):
    codes = [order + code for code in "?bhilqpBHILQPefdFD" for order in ("", "<", ">", "=", "|")]
    for spelling in [*codes, *(name for name, kind in np.sctypeDict.items() if kind in DTYPES)]:
        with open(path, "wb") as file:
            np.lib.format.write_array_header_1_0(file, {"descr": spelling, "fortran_order": False, "shape": (2,)})
            file.write(np.array([0, 3], spelling).tobytes())
        expected = np.load(path)
        assert_same(tl.load(path), expected.astype(expected.dtype.newbyteorder("=")))


@pytest.mark.parametrize(
    ("host", "cause"),
    [
        (np.array([{}, None]), "pickle"),
        (np.zeros(2, "i4,f8"), "structured"),
        (np.array(["text"]), "U4"),
        (np.zeros(2, "M8[s]"), "M8"),
    ],
)
def test_foreign_types(path, host, cause):
    np.save(path, host)
    with pytest.raises(TypeError, match=cause):
        tl.load(path)


def test_foreign_files(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(pickle.dumps([1, 2, 3]))
    with pytest.raises(ValueError, match="pickle"):
        tl.load(path)


def test_a_file_cut_at_any_byte(path):
    np.save(path, counting(2, 3))
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(ValueError, match="cut|empty"):
            tl.load(path)
