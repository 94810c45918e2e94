"""Text, raw bytes and iterators, against NumPy's readers and writers."""

import io
import os
import stat
import urllib.request

import numpy as np
import pytest
from support import assert_same, calls, counting, refused

import tilefire as tl

TABLE = "1,2.5\n3,4\n"
VALUES = np.array([[1, 2.5], [3, 4]])
READERS = [tl.loadtxt, tl.genfromtxt]

CALLS = calls(r"""
    loadtxt(["1 2", "# note", "3 4"]); loadtxt([b"7"]); loadtxt(["7"], np.int8, ndmin=2); loadtxt(["1+2j"], complex)
    loadtxt(["a|b", "1|2 % c", "3|4", "5|6"], "f4", "%", "|", {1: len}, 1, (1, 0), False, 0, None, 2)
    genfromtxt(["1,,3", "4,x,6"], delimiter=","); genfromtxt(["1 2", "3 4"], None); genfromtxt(["123"], delimiter=1)
    genfromtxt(["a", "1,NA", "2,3", "z"], int, "#", ",", 1, 1, None, "NA", -1, ndmin=2)
    fromstring("1, 2, 3", int, 2, sep=","); fromstring(b"1.5 2", sep=" "); fromiter(range(9), "u1", 3)
    fromiter([(1, 2), (3, 4)], (float, 2)); fromiter([], int); frombuffer(bytes(range(16)))
    frombuffer(bytes(range(16)), "i2", 3, 1); frombuffer(bytearray(), "?")
""")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.txt"


@pytest.mark.parametrize("call", CALLS)
def test_readers_agree_with_numpy(call, other_device):
    expected, like = eval(f"np.{call}"), tl.zeros(1, device=other_device)
    assert_same(eval(f"tl.{call}"), expected)
    beside = eval(f"np.{call[:-1]}, like=like)")
    assert (beside.device, beside.shape) == (like.device, expected.shape)


def test_quotes_and_columns_of_several_types():
    lines = ["n,x", "1,2.5", "3,4"]
    assert_same(tl.loadtxt(['"1",2.5', "3,4"], delimiter=",", quotechar='"'), VALUES)
    for n, x in (
        tl.loadtxt(lines, "i8,f8", delimiter=",", skiprows=1, unpack=True),
        tl.genfromtxt(lines, None, delimiter=",", names=True, unpack=True),
    ):
        assert_same(n, [1, 3])
        assert_same(x, [2.5, 4])
    with refused(TypeError, "records of n, x", "unpack=True"):
        tl.genfromtxt(lines, delimiter=",", names=True)
    with refused(TypeError, "masked"):
        tl.genfromtxt(lines, usemask=True)


def test_raw_files(path):
    counting(6).astype(">i2").tofile(path)
    assert_same(tl.fromfile(path, ">i2", 2, offset=4), np.int16([3, 4]))
    with path.open("rb") as file:
        assert [tl.fromfile(file, ">i2", 2).tolist() for _ in range(2)] == [[1, 2], [3, 4]]
    path.write_text("1 2\r\n3\r\n", "utf-8-sig")
    assert_same(tl.fromfile(path, int, sep=" "), [1, 2, 3])
    with refused(ValueError, "frombuffer"):
        tl.fromstring(b"12")


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize(
    "text", ["\ufeff" + TABLE, "\ufeff# é\n" + TABLE, TABLE.replace("\n", "\r\n"), TABLE + "\r\n\n", TABLE[:-1]]
)
def test_text_as_it_is_saved(path, read, text):
    path.write_bytes(text.encode())
    with path.open(encoding="utf-8") as opened, path.open("rb") as raw:
        for source in (path, str(path), bytes(path), opened, raw, text.splitlines()):
            assert_same(read(source, delimiter=","), VALUES)
        assert not (opened.closed or raw.closed)


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_another_encoding_is_read_if_it_is_named(path, read, encoding):
    path.write_text(TABLE + "# °C", encoding)
    assert_same(read(path, delimiter=",", encoding=encoding), VALUES)
    for source in (path, io.BytesIO(path.read_bytes()))[: 1 if encoding == "cp1252" else 2]:
        with refused(ValueError, "encoding", "utf-16", "cp1252"):
            read(source, delimiter=",")


def test_the_wrong_delimiter_is_not_silent():
    with pytest.warns(UserWarning, match="',' the text's delimiter"):
        assert_same(tl.genfromtxt(["1;2", "3;4"], delimiter=","), [np.nan, np.nan])


def test_a_warning_names_the_file(path):
    path.touch()
    with pytest.warns(UserWarning, match="table.txt"):
        assert tl.loadtxt(path).shape == (0,)


def test_a_path_is_never_a_url(tmp_path, monkeypatch):
    """To NumPy any scheme makes a URL. This one is made up, and what would open it is replaced."""
    opened, name = [], "made-up://folder/table.txt"
    monkeypatch.setattr(urllib.request, "urlopen", lambda url: opened.append(url) or io.BytesIO(b"9"))
    monkeypatch.chdir(tmp_path)
    for read in (*READERS, tl.load, tl.fromfile, lambda name: tl.savetxt(name, [1])):
        with refused(FileNotFoundError, *["no URL"] * (read in READERS), name):
            read(name)
    os.makedirs("made-up:/folder")
    tl.savetxt(name, [1, 2])
    assert (tl.loadtxt(name).tolist(), opened) == ([1, 2], [])
    assert (np.loadtxt(name).tolist(), set(opened)) == (9, {name})


@pytest.mark.parametrize("library", [tl, np])
@pytest.mark.parametrize("suffix", [".csv", ".gz", ".bz2", ".xz"])
def test_text_is_written_and_read_again(path, library, suffix):
    path = path.with_suffix(suffix)
    library.savetxt(path, tl.asarray(VALUES / 3), delimiter=",", header="x,y")
    assert_same(tl.loadtxt(path, delimiter=","), VALUES / 3)
    np.testing.assert_array_equal(np.loadtxt(path, delimiter=","), VALUES / 3)
    assert os.listdir(path.parent) == [path.name]


@pytest.mark.parametrize("kind", [io.StringIO, io.BytesIO])
def test_the_text_is_numpys(kind):
    ours, numpys, options = kind(), kind(), (["%d", "%.2f"], ";", "\r\n", "top", "end", "% ")
    tl.savetxt(ours, tuple(tl.asarray(VALUES)), *options)
    np.savetxt(numpys, VALUES, *options)
    assert ours.getvalue() == numpys.getvalue()


@pytest.mark.parametrize("has_other_name", [False, True])
def test_a_file_keeps_its_rights_and_names_and_survives_a_failure(path, has_other_name):
    path.write_text("the old text")
    path.chmod(0o640)
    link, other = path.with_name("link"), path.with_name("other")
    link.symlink_to(path)
    (other.hardlink_to if has_other_name else other.symlink_to)(path)
    with refused(ValueError, "NaN"):
        tl.savetxt(link, [1, np.nan], "%d")
    assert path.read_text() == "the old text"
    tl.savetxt(link, [1], "%d")
    assert (other.read_text(), stat.S_IMODE(path.stat().st_mode), link.is_symlink()) == ("1\n", 0o640, True)
    assert len(os.listdir(path.parent)) == 3


def test_an_archive_survives_a_failure(tmp_path, monkeypatch):
    tl.savez(tmp_path / "a", x=[1])
    monkeypatch.setattr(tl.Array, "__array__", lambda *_: 1 / 0)
    with refused(ZeroDivisionError):
        tl.savez(tmp_path / "a", x=[2], y=tl.zeros(1))
    with tl.load(tmp_path / "a.npz") as archive:
        assert (archive.files, os.listdir(tmp_path)) == (["x"], ["a.npz"])


def test_a_pipe_is_written_to_and_not_replaced(path):
    os.mkfifo(path)
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        tl.savetxt(path, [1, 2], "%d")
        assert pipe.read() == "1\n2\n"
