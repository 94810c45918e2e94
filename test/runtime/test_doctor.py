"""`python -m tilefire doctor`, with drivers that work and drivers that do not."""

import re
import subprocess

import pytest
from support import full_only, run_python

from tilefire._binding.drivers import Driver, drivers
from tilefire._doctor import checks, report, survey


@pytest.fixture
def vendors(tmp_path, monkeypatch):
    """An empty folder, where the programs that a test starts look for their drivers."""
    if any(driver.source == "tlf_add_driver" for driver in drivers()):  # which also starts this process's loader first
        pytest.skip("tilefire[cpu] is installed")
    monkeypatch.delenv("OCL_ICD_FILENAMES", raising=False)
    monkeypatch.delenv("TILEFIRE_DEVICE", raising=False)
    monkeypatch.setenv("OCL_ICD_VENDORS", str(tmp_path))
    return tmp_path


@pytest.fixture
def working_library():
    libraries = [driver.library for driver in drivers() if driver.platforms]
    return libraries[0] if libraries else pytest.skip("the loader has its own place for drivers")


def refusal():
    """The report of a doctor that has found no device."""
    done = run_python("-m", "tilefire", "doctor")
    assert (done.returncode, done.stderr) == (1, "")
    assert "pocl-opencl-icd" in done.stdout
    assert "tilefire[cpu]" in done.stdout
    return done.stdout


@full_only
def test_with_no_driver_it_says_what_to_install(vendors):
    text = refusal()
    assert "None is registered" in text
    assert f"OCL_ICD_VENDORS={vendors}" in text


@full_only
def test_a_missing_driver_is_named(vendors):
    (vendors / "gone.icd").write_text("libgone.so\n")
    assert f"libgone.so, named by {vendors}/gone.icd\n     did not load: libgone.so: cannot open" in refusal()


@full_only
def test_a_driver_that_cannot_load_names_what_it_lacks(vendors):
    for name, *linked in [("needed",), ("driver", "-Wl,--no-as-needed", "-L.", "-lneeded")]:
        subprocess.run(
            ["cc", "-shared", "-o", f"lib{name}.so", "-x", "c", "/dev/null", *linked], cwd=vendors, check=True
        )
    (vendors / "libneeded.so").unlink()
    (vendors / "broken.icd").write_text(f"{vendors}/libdriver.so\n")
    assert refusal().count("did not load: libneeded.so: cannot open") == 2  # in the list, and in the error


@full_only
def test_a_driver_that_only_one_kind_of_loader_would_find_is_used(vendors, working_library):
    (vendors / "gone.icd").write_text("libgone.so\n")
    done = run_python("-m", "tilefire", OCL_ICD_FILENAMES=working_library)
    assert done.returncode == 0, done.stderr
    assert "(default)" in done.stdout


@full_only
def test_the_driver_of_the_extra_is_found_by_its_record(vendors, monkeypatch):
    record = vendors / "site/intel_opencl_rt-1.0.dist-info/RECORD"
    record.parent.mkdir(parents=True)
    record.write_text("../lib/libintelocl.so-gdb.py,,\n../lib/libintelocl.so,,\n")
    monkeypatch.setenv("PYTHONPATH", str(vendors / "site"), prepend=":")
    assert f"{vendors}/lib/libintelocl.so, installed with pip" in refusal()


def build_driver(vendors, name, lists_platforms):
    source = f"""int list(int room, void *ids, int *count) {{ {lists_platforms} }}
        void *clGetExtensionFunctionAddress(char *name) {{ return name[2] == 'I' && name[5] == 'G' ? list : 0; }}"""
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-o", vendors / f"lib{name}.so", "-x", "c", "-"], input=source.encode(), check=True
    )
    (vendors / f"{name}.icd").write_text(f"{vendors}/lib{name}.so\n")


@full_only
def test_a_driver_without_its_gpu_is_not_called_missing(vendors):
    build_driver(vendors, "idle", "*count = 0; return -1001;")
    assert 'libidle.so" is installed but finds no GPU' in refusal()


@full_only
def test_a_driver_that_crashes_is_named(vendors, working_library):
    build_driver(vendors, "faulty", "__builtin_trap();")
    (vendors / "good.icd").write_text(working_library)
    done = run_python("-m", "tilefire", "doctor")
    assert done.returncode == 1
    assert f"{vendors}/faulty.icd fails in that way" in done.stdout
    assert "good.icd" not in done.stdout


@full_only
def test_a_cache_that_cannot_be_written_is_named():
    done = run_python("-m", survey.__name__, TILEFIRE_CACHE_DIR="/dev/null/cache")
    assert "cannot be kept in /dev/null/cache" in done.stdout


@full_only
def test_a_library_that_does_not_load_is_absent_with_its_reason(tmp_path, monkeypatch, capsys):
    (tmp_path / "libclblast.so.1").write_text("not a library")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path), prepend=":")
    assert report._check("CLBlast")
    assert re.search(r"absent +CLBlast.*\n.*file too short", capsys.readouterr().out)


@full_only
def test_every_family_passes():
    done = run_python("-m", "tilefire", "doctor")
    assert done.returncode == 0, done.stdout
    assert [line.split()[1] for line in done.stdout.splitlines() if line.startswith("  ok ")] == list(checks.CHECKS)


def test_a_driver_with_a_newer_cpp_library_is_told_how_to_get_it(tmp_path):
    failure = "/lib/libstdc++.so.6: version `CXXABI_1.3.15' not found"
    (tmp_path / "libstdc++.so.6").touch()
    lines = survey._driver_lines(Driver(f"{tmp_path}/driver/libdriver.so", "some.icd", failure, 0))
    assert lines.endswith(f"set LD_PRELOAD={tmp_path}/libstdc++.so.6")


def test_a_wrong_answer_fails_its_check(monkeypatch):
    monkeypatch.setitem(checks.CHECKS, "array", lambda xp, x: x if xp is checks.np else x.get().T)
    with pytest.raises(AssertionError, match="Mismatched"):
        checks.run("array")


@full_only
def test_a_family_that_fails_crashes_or_hangs_does_not_stop_the_rest(tmp_path, monkeypatch, capsys):
    (tmp_path / "faulty_checks.py").write_text(
        "import os, sys, time\n"
        "if sys.argv[1] == 'array': sys.exit('wrong answer')\n"
        "if sys.argv[1] == 'fold': os.kill(os.getpid(), 9)\n"
        "if sys.argv[1] == 'sort': time.sleep(60)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    monkeypatch.setattr(checks, "__name__", "faulty_checks")
    monkeypatch.setattr(report, "_MOST_SECONDS", 10)
    assert not report.examine()
    text = capsys.readouterr().out
    assert all(part in text for part in ("wrong answer", "signal 9", "not finished", "failed: array, fold, sort."))
    assert text.count("  ok ") == len(checks.CHECKS) - 3
