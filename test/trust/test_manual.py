"""The package against the manual. scripts/docs checks that every public name is described."""

import os
import re
import runpy
import subprocess
from pathlib import Path

import pytest
from support import ROOT, full_only

import tilefire as tl
from tilefire._binding.library import lib

PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/*.md")])


def test_every_name_of_linalg_is_documented():
    assert set(tl.linalg.__all__) - set(re.findall(r"`(\w+)`", (ROOT / "docs/linalg.md").read_text())) == set()


def blocks(page, language):
    """Each block of code, with the block of text that follows it directly, if there is one."""
    return re.findall(rf"```{language}\n(.*?)```(?:\s*```text\n(.*?)```)?", page.read_text(), re.S)


def python_examples(page):
    """A block that imports nothing carries on from the one before."""
    examples = []
    for block in blocks(page, "python"):
        if not examples or re.search(r"^import |^from ", block[0], re.M):
            examples.append([])
        examples[-1].append(block)
    return examples


COMPILERS = {
    "c": [os.environ.get("CC", "cc"), "-xc"],
    "cpp": [os.environ.get("CXX", "c++"), "-std=c++17", "-xc++"],
}


def programs(page):
    return [(language, *block) for language in COMPILERS for block in blocks(page, language) if "int main(" in block[0]]


def on_every_page(find):
    return [pytest.param(each, id=f"{page.stem}-{n}") for page in PAGES for n, each in enumerate(find(page), 1)]


@full_only
@pytest.mark.parametrize("example", on_every_page(python_examples))
def test_examples_print_what_the_pages_say(example, capsys, tmp_path, monkeypatch):
    for module in re.findall(r"^(?:import|from) (\w+)", example[0][0], re.M):
        pytest.importorskip(module)
    monkeypatch.chdir(tmp_path)
    names = {}
    for code, printed in example:
        exec(code, names)
        assert capsys.readouterr().out == printed


@full_only
@pytest.mark.parametrize("program", on_every_page(programs))
def test_programs_print_what_the_pages_say(program, tmp_path):
    (language, code, printed), library, built = program, Path(lib._name).resolve(), tmp_path / "program"
    command = [*COMPILERS[language], "-Wall", "-Werror", f"-I{ROOT}/include", "-", "-xnone", library]
    subprocess.run([*command, f"-Wl,-rpath,{library.parent}", "-o", built], input=code, text=True, check=True)
    assert subprocess.check_output(built, text=True, cwd=tmp_path) == printed


HEADER = """/* What it is for. */
#ifndef TILEFIRE_SAMPLE_H
#define TILEFIRE_SAMPLE_H

/* Both; see TLF_MOST. */
TLF_API int tlf_first(void);
TLF_API int tlf_second(int a,
                       int b); /* in bytes */
/* Its own. */
typedef int tlf_callback(void);

/* A note. */

#define TLF_MOST 4

typedef struct tlf_sample_opts {
    size_t size;
    int low, high; /* two lines;
                    * of text */

    /* Above. */
    bool (*done)(void);
} tlf_sample_opts;

#endif
"""


def test_the_reference_gives_each_declaration_its_own_comment():
    reader = runpy.run_path(str(ROOT / "docs/site/c_comments.py"))
    found = reader["declarations"](HEADER)
    assert [(each.name, each.comment, each.remark, each.note) for each in found] == [
        ("tlf_first", "Both; see TLF_MOST.", "", ""),
        ("tlf_second", "Both; see TLF_MOST.", "in bytes", ""),
        ("tlf_callback", "Its own.", "", ""),
        ("TLF_MOST", "Both; see TLF_MOST.", "", "A note."),
        ("tlf_sample_opts", "", "", "A note."),
    ]
    fields = [("int low, high;", "two lines;\nof text"), ("bool (*done)(void);", "Above.")]
    assert reader["members"](found[-1].code) == fields
