import math
import signal

import pytest
from support import full_only, refused, run_python

import tilefire as tl
from tilefire.__main__ import main

# Stops after one step, as Ctrl-C would.
FIRST_STEP = """
import runpy, signal, sys, tilefire as tl
tune = tl.tune
def interrupted(device, seconds, progress):
    return tune(device, progress=lambda step: (progress(step), signal.raise_signal(signal.SIGINT)))
tl.tune = interrupted
sys.argv[1:] = ["tune"]
runpy.run_module("tilefire", run_name="__main__")
"""


@pytest.fixture(autouse=True)
def interruptible():
    """A shell's background job starts with SIGINT ignored, and so would the programs that it runs."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@full_only
def test_an_error_in_the_callback_ends_the_run_and_keeps_its_steps(tmp_path):
    device = tl.Device(cache_dir=tmp_path, kernels="gpu")
    before, steps = tl.tuning(device), []
    assert (before.state, before.path.parent, before.path.exists()) == ("none", tmp_path / "tuning", False)

    def stop(step):
        steps.append(step)
        signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        tl.tune(device, progress=stop)
    (step,) = steps
    assert (step.done, step.kernel) == (1, "sum of rows")
    assert step.total > 1
    assert all(0 < ms < math.inf for ms in step.ms.values())
    assert step.spread_ms.keys() == step.ms.keys()
    assert step.best == step.built_in or (step.best == step.challenger and step.gain > step.gain_spread)
    stored = () if step.best == step.built_in else (tl.TunedWidth("sum of rows", 16, 63, step.best, step.built_in),)
    reopened = tl.Device(cache_dir=tmp_path, separate=True)
    assert tl.tuning(device).widths == tl.tuning(reopened).widths == stored
    assert tl.tuning(device) == tl.tuning(reopened) == tl.Tuning("in use", before.path)


def test_no_time_gives_no_steps_and_negative_time_is_refused():
    device = tl.Device(cache_dir="off", kernels="gpu", separate=True)
    assert tl.tune(device, seconds=0) == []
    assert tl.tuning(device) == tl.Tuning("none", None)
    with refused(ValueError, "seconds"):
        tl.tune(device, seconds=-1)


@full_only
def test_the_command_stores_winners_and_reports_a_damaged_file(tmp_path):
    def run(*arguments):
        return run_python(*arguments, TILEFIRE_CACHE_DIR=str(tmp_path), TILEFIRE_KERNELS="gpu")

    assert "not tuned" in run("-m", "tilefire").stdout
    tuned = run("-c", FIRST_STEP)
    assert "sum of rows" in tuned.stdout
    assert (tuned.returncode, tuned.stderr) == (1, "tilefire: interrupted; the winners so far are stored\n")
    (path,) = (tmp_path / "tuning").iterdir()
    assert f"tuned: {path}" in run("-m", "tilefire").stdout
    assert f"tuned: {path}" in run("-m", "tilefire", "tune", "--list").stdout

    path.write_bytes(path.read_bytes()[:-1])
    listed = run("-m", "tilefire")
    assert listed.returncode == 0
    assert f"tuning ignored: {path} is damaged" in listed.stdout


def run_command(monkeypatch, capsys, device, *arguments):
    monkeypatch.setattr(tl, "default_device", lambda: device)
    monkeypatch.setattr("sys.argv", ["tilefire", *arguments])
    main()
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


def test_cpu_shaped_kernels_are_not_tuned_and_the_command_says_why(tmp_path, monkeypatch, capsys):
    device = tl.Device(cache_dir=tmp_path, kernels="cpu")
    assert tl.tune(device) == []
    assert "CPU-shaped kernels, which have no tile widths" in run_command(monkeypatch, capsys, device, "tune")[0]
    assert "not tuned" in run_command(monkeypatch, capsys, device, "tune", "--list")
    tuning = tl.tuning(device)
    assert (tuning.has_widths, tuning.widths, tuning.path.exists()) == (False, (), False)


def test_the_command_lists_each_range(tmp_path, monkeypatch, capsys):
    widths = (tl.TunedWidth("stencil", 256, 1023, 32, 64), tl.TunedWidth("wrap", 1024, None, 128, 256))
    monkeypatch.setattr(tl, "tuning", lambda device: tl.Tuning("in use", tmp_path, widths))
    lines = run_command(monkeypatch, capsys, tl.default_device(), "tune", "--list")
    assert lines[-2:] == ["stencil 256 to 1,023 32 64", "wrap 1,024 or more 128 256"]


def test_the_command_needs_a_folder():
    result = run_python("-m", "tilefire", "tune", TILEFIRE_CACHE_DIR="off", TILEFIRE_KERNELS="gpu")
    assert result.returncode == 1
    assert "TILEFIRE_CACHE_DIR" in result.stderr
