"""usage: first_steps.py

A transform, a solve and products by the libraries that the manylinux wheel carries, which must be the ones loaded.
"""

import itertools
import sys
from pathlib import Path

import numpy as np

import tilefire as tl

random = np.random.default_rng(0)
signal, matrix = random.random(1000), random.random((200, 200)) + 200 * np.eye(200)
np.testing.assert_allclose(tl.fft.fft(signal).get(), np.fft.fft(signal), atol=1e-9)
np.testing.assert_allclose(tl.linalg.solve(matrix, signal[:200]).get(), np.linalg.solve(matrix, signal[:200]))

# Each type of scalar is passed to a library in its own way, and CLBlast has other functions for stacks.
for engine in ("openblas", "clblast"):
    device = tl.Device("cpu", products=engine)
    for dtype, shape in itertools.product(map(np.dtype, "fdFD"), [(70, 70), (3, 20, 20)]):
        host = (random.random(shape) * (1 + 2j if dtype.kind == "c" else 1)).astype(dtype)
        x = tl.asarray(host, device=device)
        np.testing.assert_allclose((x @ x).get(), host @ host, rtol=1e-4)

mapped = {Path(line.split(maxsplit=5)[-1]) for line in Path("/proc/self/maps").read_text().splitlines()}
for name in ("libtilefire_openblas", "libtilefire_clblast", "libOpenCL-"):
    assert any(path.name.startswith(name) and path.is_relative_to(sys.prefix) for path in mapped), name
