"""examples/own_operator.py, whose profile must show one launch."""

import json

from support import ROOT, full_only, run_python


@full_only
def test_it_runs_in_one_launch_with_the_built_in_bits(tmp_path):
    run = run_python(ROOT / "examples/own_operator.py", "200003", "--trace", tmp_path / "trace.json")
    assert run.returncode == 0, run.stderr
    assert "Largest difference: 0.0\n" in run.stdout
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert [event["name"] for event in events if event["ph"] == "X"] == ["map: mul, add, gelu"]
