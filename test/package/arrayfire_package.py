"""usage: arrayfire_package.py FOLDER

Checks that PyPI's `arrayfire` package loads both of the libraries in a folder, and that they have one state.
"""

import ctypes
import sys
from pathlib import Path

import arrayfire as af

folder = Path(sys.argv[1]).resolve()
mapped = {line.split(maxsplit=5)[5] for line in Path("/proc/self/maps").read_text().splitlines() if "/libaf" in line}
assert mapped == {str(folder / "libaf.so.3"), str(folder / "libafopencl.so.3")}, mapped
assert af.get_backend() == "unified"

for seed, (setter, getter) in enumerate([("unified", "opencl"), ("opencl", "unified")], 7):
    af.backend.set_unsafe(setter)
    af.set_seed(seed)
    squares = af.range(4) * af.range(4)
    af.backend.set_unsafe(getter)
    assert (af.get_seed(), af.sum(squares)) == (seed, 14)

# The name without a version is the one that Julia's binding opens.
found = ctypes.c_ulonglong()
assert ctypes.CDLL("libaf.so").af_get_seed(ctypes.byref(found)) == 0
assert found.value == seed
