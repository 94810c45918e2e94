"""usage: first_steps.py

A transform, a solve and products by the libraries that the manylinux wheel carries, which must be the ones loaded.
"""

import sys
from pathlib import Path

import numpy as np

import tilefire as tl

random = np.random.default_rng(0)
signal, matrix = random.random(1000), random.random((200, 200)) + 200 * np.eye(200)
np.testing.assert_allclose(tl.fft.fft(signal).get(), np.fft.fft(signal), atol=1e-9)
np.testing.assert_allclose(tl.linalg.solve(matrix, signal[:200]).get(), np.linalg.solve(matrix, signal[:200]))
for engine in ("openblas", "clblast"):
    x = tl.asarray(matrix, device=tl.Device("cpu", products=engine))
    np.testing.assert_allclose((x @ x).get(), matrix @ matrix)

mapped = {Path(line.split(maxsplit=5)[-1]) for line in Path("/proc/self/maps").read_text().splitlines()}
for name in ("libtilefire_openblas", "libtilefire_clblast", "libOpenCL-"):
    assert any(path.name.startswith(name) and path.is_relative_to(sys.prefix) for path in mapped), name
