""".npz archives, against the ones that NumPy itself writes and reads."""

import io
import os
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile

import numpy as np
import pytest
from support import DTYPES, assert_same, counting, refused

import tilefire as tl

HOSTS = {dtype.name: counting(2, 3, dtype=dtype) for dtype in DTYPES} | {"none": counting(0, 2), "one": counting()}


@pytest.mark.parametrize("library", [tl, np])
@pytest.mark.parametrize(("name", "method"), [("savez", ZIP_STORED), ("savez_compressed", ZIP_DEFLATED)])
def test_numpy_reads_what_is_written(tmp_path, library, name, method):
    arrays = {key: tl.asarray(host) for key, host in HOSTS.items()}
    getattr(library, name)(tmp_path / "data", arrays["int32"][1], [1.5], label="run", **arrays)
    assert os.listdir(tmp_path) == ["data.npz"]
    with np.load(tmp_path / "data.npz") as archive:
        np.testing.assert_equal(dict(archive), HOSTS | {"arr_0": [4, 5, 6], "arr_1": [1.5], "label": "run"})
        assert {member.compress_type for member in archive.zip.infolist()} == {method}


def test_reading_what_numpy_writes(tmp_path, other_device):
    np.savez_compressed(tmp_path / "data", **HOSTS)
    with tl.load(tmp_path / "data.npz", device=other_device) as archive:
        assert archive.files == list(archive) == list(HOSTS)
        for name, x in archive.items():
            assert_same(x, HOSTS[name])
        assert (archive.f.int8.device, archive.get("absent"), "one" in archive) == (other_device, None, True)
        with refused(KeyError, "absent"):
            archive["absent"]
    assert archive.zip is None


def test_an_open_file_stays_open():
    file = io.BytesIO()
    tl.savez(file, x=tl.asarray([1, 2]), allow_pickle=False)
    file.seek(0)
    with tl.load(file) as archive:
        assert (archive.files, archive["x"].tolist()) == (["x"], [1, 2])
    assert not file.closed


class Marker:
    """Unpickling it would make a folder."""

    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_nothing_is_ever_pickled_or_unpickled(tmp_path):
    objects = np.array([Marker(tmp_path / "unpickled")])
    np.savez(tmp_path / "a", objects=objects, words=["a"], numbers=[1])
    np.save(tmp_path / "a", objects)
    with tl.load(tmp_path / "a.npz", allow_pickle=True) as archive, open(tmp_path / "a.npy", "rb") as file:
        assert archive["numbers"].tolist() == [1]
        assert archive["words"].tolist() == ["a"]
        for read in (lambda: archive["objects"], lambda: tl.load(file, allow_pickle=True)):
            with refused(ValueError, "pickled", "never"):
                read()
    with refused(TypeError, "pickle"):
        tl.load(tmp_path / "a.npy", allow_pickle=True)
    for write in (tl.save, tl.savez):
        with refused(TypeError, "objects"):
            write(tmp_path / "b", objects, allow_pickle=True)
    assert sorted(os.listdir(tmp_path)) == ["a.npy", "a.npz"]


def test_a_long_header_needs_leave():
    file = io.BytesIO()
    tl.savez(file, [1])
    file.seek(0)
    with refused(ValueError, "max_header_size"):
        tl.load(file, max_header_size=10)["arr_0"]


def test_an_archive_that_is_cut_short(tmp_path):
    tl.savez(tmp_path / "a", [1])
    os.truncate(tmp_path / "a.npz", 100)
    with refused(BadZipFile):
        tl.load(tmp_path / "a.npz")
