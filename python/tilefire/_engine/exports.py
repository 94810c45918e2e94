"""The package's `__all__`, which `help` and `from tilefire import *` go by."""

import builtins
import sys
from collections.abc import Iterable

import numpy as np


def exported(names: Iterable[str]) -> list[str]:
    """Those of `names` that NumPy exports too, and the other public ones unless Python has a use for them.

    A program that is written for `from numpy import *` expects to lose `sum` and `random`, but not `eval` or `signal`.
    """
    modules = {name for name in sys.stdlib_module_names if f"tilefire.{name}" in sys.modules}
    numpys, pythons = set(np.__all__), {*vars(builtins), *modules}
    return sorted(name for name in names if name in numpys or not (name.startswith("_") or name in pythons))
