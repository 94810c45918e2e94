"""examples/poisson.py, whose error must fall as the method's order says."""

import runpy
import sys

import pytest
from support import ROOT, full_only


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["poisson.py", *map(str, arguments)])
        runpy.run_path(str(ROOT / "examples/poisson.py"), run_name="__main__")
        return capsys.readouterr().out

    return run


@full_only
@pytest.mark.parametrize("axes", [1, 2, 3])
def test_half_the_spacing_gives_a_quarter_of_the_error(run, axes):
    coarse, fine = (float(run(points, "--axes", axes).split()[-1]) for points in (7, 15))
    assert 3.5 < coarse / fine < 4.5


@full_only
def test_the_manual_shows_what_it_prints(run):
    assert run(63) in (ROOT / "docs/examples.md").read_text()


def test_a_grid_needs_points(run, capsys):
    with pytest.raises(SystemExit):
        run(0)
    assert "cannot have 0 points" in capsys.readouterr().err
