"""What `help` lists, and what `import *` gives."""

import builtins
import importlib
import pydoc
import re
import sys

import numpy as np
import pytest
from support import full_only, run_python

import tilefire as tl

SUBMODULES = "emath fft lib.stride_tricks linalg ndimage opencl random signal sparse sparse.linalg special testing"


def test_every_public_name_is_exported_unless_python_has_it():
    assert {name for name in vars(tl) if name[0] != "_"} - {*tl.__all__, "dask"} == {"eval", "signal"}


def test_a_star_hides_only_what_numpys_does():
    ours, numpys = {}, {}
    exec("from tilefire import *", ours)
    exec("from numpy import *", numpys)
    assert (ours.keys() - numpys.keys()) & {*vars(builtins), *sys.stdlib_module_names} == {"profile"}
    assert {name for name in numpys if hasattr(tl, name)} - ours.keys() == set()
    assert (ours["sum"], ours["polynomial"], ours["pi"]) == (tl.sum, tl.polynomial, np.pi)


@full_only
def test_the_slow_modules_wait_for_their_first_use():
    done = run_python("-c", "import sys, tilefire; print({'tilefire.testing', 'tilefire.polynomial'} & {*sys.modules})")
    assert done.stdout == "set()\n"


@pytest.mark.parametrize(
    "path", [pytest.param("tilefire", marks=full_only), *(f"tilefire.{name}" for name in SUBMODULES.split())]
)
def test_help_lists_every_function(path):
    module = importlib.import_module(path)
    listed = re.findall(r"^    (?:class )?(\w+)(?:\(| = )", pydoc.plaintext.docmodule(module), re.M)
    functions = {name for name in module.__all__ if callable(getattr(module, name))}
    assert functions
    assert functions - set(listed) == set()
