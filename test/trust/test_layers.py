"""The lint check that keeps the layers apart, on trees of one file."""

import pytest
from support import ROOT, run_python


def check(tree, source, text):
    (tree / source).parent.mkdir(parents=True, exist_ok=True)
    (tree / source).write_text(text)
    return run_python(ROOT / "scripts/layers.py", tree)


@pytest.mark.parametrize(
    ("source", "header"),
    [
        ("src/core/shape.c", "engine/array.h"),
        ("src/engine/array.c", "api/common/options.h"),
        ("src/backend/opencl/runtime/pool.c", "backend/opencl/compiler/program.h"),
        ("src/api/sort/sets.c", "api/fold/keyed.h"),
        ("src/api/sort/sets.c", "backend/fold.h"),
        ("src/api/sort/sets.c", "backend/opencl/runtime/pool.h"),
        ("src/backend/opencl/image/wrap.c", "kernels/fold/embedded.h"),
        ("src/compat/arrayfire/fold/scan.c", "core/dtype.h"),
        ("examples/heat.c", "engine/array.h"),
    ],
)
def test_an_include_up_or_across_is_named(tmp_path, source, header):
    done = check(tmp_path, source, f'#include <stdio.h>\n#include "{header}"\n')
    assert done.returncode == 1
    assert done.stderr == f"{source}:2: {source.rpartition('/')[0]} may not include {header}\n"


def test_a_relative_path_is_no_way_round(tmp_path):
    check(tmp_path, "src/api/fold/keyed.h", "")
    result = check(tmp_path, "src/api/sort/sets.c", '#include "../fold/keyed.h"')
    assert "may not include api/fold/keyed.h" in result.stderr


def test_a_new_folder_must_be_given_a_place(tmp_path):
    assert "src/api/other has no row" in check(tmp_path, "src/api/other/thing.c", "").stderr


def test_includes_down_and_within_a_family_pass(tmp_path):
    headers = ("api/sort/sort.h", "api/common/axes.h", "engine/scope.h", "backend/sort.h", "core/dtype.h")
    done = check(tmp_path, "src/api/sort/sets.c", "".join(f'#include "{header}"\n' for header in headers))
    assert (done.returncode, done.stderr) == (0, "")
