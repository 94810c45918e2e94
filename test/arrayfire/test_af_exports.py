"""The library against its headers, and the check that every function is tested."""

import ctypes as ct
import re
import shutil
import subprocess
import sys
from pathlib import Path

import arrayfire as af
import numpy as np
import pytest
from checks import assert_near, counting, f32, full_only, noise
from declared import ABSENT, CONSTANTS, FUNCTIONS, HEADERS
from layer import c, last_error, raw, upload

HERE = Path(__file__).parent
LIBRARIES = ["libaf.so.3", "libafopencl.so.3"]


@pytest.mark.parametrize("library", LIBRARIES)
def test_exports_are_the_declared_functions(library):
    maps = Path("/proc/self/maps").read_text().splitlines()
    (path,) = {line.split(maxsplit=5)[5] for line in maps if line.endswith(library)}
    listing = subprocess.check_output(["nm", "--dynamic", "--defined-only", "--format=posix", path], text=True)
    assert sorted(line.split()[0] for line in listing.splitlines()) == sorted([*FUNCTIONS, *ABSENT])
    assert raw.af_get_revision().startswith(b"tilefire-")


def test_both_libraries_give_the_same_functions():
    assert af.get_backend() == "unified"
    af.set_backend("opencl")
    libraries = [ct.CDLL(library) for library in LIBRARIES]
    for name in FUNCTIONS:
        assert len({ct.cast(library[name], ct.c_void_p).value for library in libraries}) == 1, name


@full_only
@pytest.mark.parametrize(("backend", "library"), [("unified", LIBRARIES[0]), ("opencl", LIBRARIES[1])])
def test_the_package_runs_each_family_through_each_library(backend, library, request):
    request.addfinalizer(lambda: af.backend.set_unsafe("unified"))
    af.backend.set_unsafe(backend)
    assert Path(af.backend.get()._name).name == library

    a, b, image = f32(np.triu(noise(7, 7)) + 4 * np.eye(7)), noise(7, 3), counting(7, 6)
    assert_near(af.fft(upload(b)), np.fft.fft(b, axis=0).astype("F"))
    assert_near(af.solve(upload(a), upload(b)), np.linalg.solve(a, b))
    assert_near(af.matmul(af.create_sparse_from_dense(upload(a)), upload(b)), a @ b)
    shift = upload(f32([[1, 0], [0, 1], [2, 1]]))
    assert_near(af.transform(upload(image), shift), np.pad(image[2:, 1:], [(0, 2), (0, 1)]))


def test_an_absent_function_says_so():
    for name in ABSENT:
        assert raw[name]() == af.ERR.NOT_SUPPORTED.value
        assert last_error().startswith(f"{name}: Tilefire has no ")
    with pytest.raises(RuntimeError, match="af_create_features: Tilefire has no feature detectors"):
        af.Features()
    assert not af.is_image_io_available()
    c.af_set_enable_stacktrace(1)


def test_the_package_names_no_other_function():
    text = "".join(path.read_text() for path in Path(af.__file__).parent.glob("*.py"))
    assert set(re.findall(r"\.(af(?:cl)?_\w+)\(", text)) - {*FUNCTIONS, *ABSENT} == set()


@pytest.mark.parametrize(
    ("prefix", "enumeration"),
    [
        ("", af.Dtype),
        ("AF_ERR_", af.ERR),
        ("AF_PAD_", af.PAD),
        ("AF_BINARY_", af.BINARYOP),
        ("AF_CONV_", af.CONV_MODE),
        ("AF_CONV_", af.CONV_DOMAIN),
        ("AF_", af.MATCH),
        ("AF_", af.CSPACE),
        ("AF_MOMENT_", af.MOMENT),
        ("AF_FLUX_", af.FLUX),
        ("AF_DIFFUSION_", af.DIFFUSION),
        ("AF_ITERATIVE_DECONV_", af.ITERATIVE_DECONV),
        ("AF_MAT_", af.MATPROP),
        ("AF_INTERP_", af.INTERP),
        ("AF_NORM_", af.NORM),
        ("AF_STORAGE_", af.STORAGE),
        ("AF_CONV_GRADIENT_", af.CONV_GRADIENT),
        ("AF_TOPK_", af.TOPK),
        ("AF_VARIANCE_", af.VARIANCE),
        ("AF_RANDOM_ENGINE_", af.RANDOM_ENGINE),
    ],
)
def test_constants_are_the_packages(prefix, enumeration):
    shared = {name: each.value for name, each in enumeration.__members__.items() if prefix + name in CONSTANTS}
    assert len(shared) >= 2
    assert {name: CONSTANTS[prefix + name] for name in shared} == shared


SMALL_SUITE = {
    "test_first.py": "def test_first():\n    c.af_init()\n",
    "test_second.py": "def test_second():\n    c.af_get_device()\n",
    "test_sweep.py": "@pytest.mark.sweep\ndef test_sweep():\n    c.af_get_backend_count()\n",
}


@full_only
@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["-p", "xdist", "--numprocesses=2", "--dist=loadfile"], 1, "no test calls af_abs,"),
        ([], 1, "no test calls af_abs,"),
        (["-k", "not second"], 0, "only a whole, full run"),
    ],
)
def test_an_untested_function_fails_a_whole_run(tmp_path, options, status, words):
    folder = tmp_path / "test/arrayfire"
    shutil.copytree(HERE, folder, ignore=shutil.ignore_patterns("test_*"))
    shutil.copytree(HEADERS[-1].parent, tmp_path / "src/compat/arrayfire/include")
    for name, text in SMALL_SUITE.items():
        (folder / name).write_text("import pytest\nfrom layer import c\n" + text)
    command = [sys.executable, "-B", "-m", "pytest", *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert (done.returncode, words in done.stdout) == (status, True), done.stdout
    if status:
        assert " af_get_backend_count," in done.stdout
        assert " af_init," not in done.stdout and " af_get_device," not in done.stdout
