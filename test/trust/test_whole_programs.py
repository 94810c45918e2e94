"""The benchmark's whole programs give NumPy's results at their tiny sizes."""

import sys

import numpy as np
import pytest
from support import ROOT, full_only

import tilefire as tl

with pytest.MonkeyPatch.context() as patch:
    patch.setattr(sys, "path", [str(ROOT / "benchmarks"), *sys.path])
    from programs import PROGRAMS
    from programs.program import checked_error, copied_to

CHEAP = ("string_1d", "time_warping")


@pytest.mark.parametrize("name", [name if name in CHEAP else pytest.param(name, marks=full_only) for name in PROGRAMS])
def test_a_whole_program_agrees_with_numpy(name):
    program = PROGRAMS[name]
    results = program.run(tl, *copied_to(tl, program.arguments("tiny")))
    checked_error(name, [np.asarray(each) for each in results], program.reference("tiny"))
