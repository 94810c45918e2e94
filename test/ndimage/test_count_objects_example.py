"""examples/count_objects.py, on its own scene and on photographs."""

import runpy
import sys

import numpy as np
import pytest
from support import ROOT, full_only, refused

Image = pytest.importorskip("PIL.Image")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the example in an empty folder, and gives its table."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["count_objects.py", *arguments])
        runpy.run_path(str(ROOT / "examples/count_objects.py"), run_name="__main__")
        summary, _, *rows = capsys.readouterr().out.splitlines()
        assert int(summary.split()[0]) == len(rows)
        return np.array([row.split() for row in rows], float)

    return run


@full_only
def test_the_sample_scene_has_five_washers(run):
    row, column, height, width, area, radius, _ = run().T
    np.testing.assert_allclose(row, [50, 60, 130, 170, 190], atol=0.5)
    np.testing.assert_allclose(column, [60, 200, 270, 140, 50], atol=0.5)
    for measured in (height / 2, width / 2, np.sqrt(area / np.pi), radius):
        np.testing.assert_allclose(measured, [30, 20, 25, 35, 15], atol=1)


@full_only
def test_a_photograph_of_coins(run):
    coins = pytest.importorskip("skimage.data").coins()
    Image.fromarray(coins).convert("RGB").save("colour.jpg", quality=95)
    Image.fromarray(257 * (255 - coins).astype(np.uint16)).save("negative.png")
    assert len(run("colour.jpg")) == len(run("--dark", "negative.png")) == 24


@full_only
def test_a_blank_picture_has_no_objects(run):
    Image.new("L", (40, 30), 128).save("blank.png")
    assert len(run("blank.png")) == 0


def test_a_file_that_is_not_a_picture(run, tmp_path):
    (tmp_path / "notes.txt").write_text("not a picture")
    for name in ("notes.txt", "missing.png"):
        with refused(SystemExit, "cannot read", name):
            run(name)
