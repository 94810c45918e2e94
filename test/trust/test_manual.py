"""The package against the manual."""

import inspect
import re

import pytest
from support import ROOT, full_only

import tilefire as tl

PUBLIC = {name: value for name, value in vars(tl).items() if not name.startswith("_")}


def test_every_public_name_is_documented():
    manual = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", (ROOT / "docs/python.md").read_text()))))
    assert {*PUBLIC, *tl.random.__all__} - manual == set()
    members = [*PUBLIC.items(), *inspect.getmembers(tl.Array), *inspect.getmembers(tl.random.Generator)]
    assert [name for name, value in members if inspect.isfunction(value) and name[0] != "_" and not value.__doc__] == []


def test_every_name_of_linalg_is_documented():
    assert set(tl.linalg.__all__) - set(re.findall(r"`(\w+)`", (ROOT / "docs/linalg.md").read_text())) == set()


def examples():
    """Each block of Python, with the block of text that follows it directly, if there is one."""
    for page in (
        "README.md",
        "docs/python.md",
        "docs/interop.md",
        "docs/windows.md",
        "docs/signal.md",
        "docs/filtering.md",
        "docs/kernels.md",
        "docs/fft.md",
        "docs/linalg.md",
        "docs/files.md",
    ):
        blocks = re.findall(r"```python\n(.*?)```(?:\s*```text\n(.*?)```)?", (ROOT / page).read_text(), re.S)
        for number, block in enumerate(blocks, 1):
            yield pytest.param(*block, id=f"{page}-{number}")


@full_only
@pytest.mark.parametrize(("code", "printed"), list(examples()))
def test_examples_print_what_the_pages_say(code, printed, capsys, tmp_path, monkeypatch):
    for module in re.findall(r"^(?:import|from) (\w+)", code, re.M):
        pytest.importorskip(module)
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out == printed
