"""Comparisons of `tilefire.ndimage` with SciPy's."""

import numpy as np
import pytest

import tilefire as tl

scipys = pytest.importorskip("scipy.ndimage")

MODES = ["reflect", "constant", "nearest", "mirror", "wrap", "grid-mirror", "grid-constant", "grid-wrap"]


def noise(*shape, dtype=np.float32, seed=0):
    """Floats from 0 to 1, integers from 0 to 99, or bools of which most are true."""
    values, kind = np.random.default_rng([seed, *shape]).random((2, *shape)), np.dtype(dtype).kind
    by_kind = {"b": values[0] < 0.7, "f": values[0], "c": values[0] + 1j * values[1]}
    return np.asarray(by_kind.get(kind, 100 * values[0]), dtype)


def assert_matches(ours, theirs, tolerance=None):
    """The same structure, shapes and types. Floats are as close as their type allows, relative to the largest."""
    if isinstance(theirs, (tuple, list)) or getattr(theirs, "dtype", None) == np.dtype(object):
        assert type(ours) is (tuple if isinstance(theirs, tuple) else list)
        for pair in zip(ours, theirs, strict=True):
            assert_matches(*pair, tolerance)
    elif not isinstance(ours, tl.Array):
        assert np.ndim(theirs) == 0
        assert ours == (pytest.approx(theirs, nan_ok=True) if isinstance(ours, float) else theirs)
    elif theirs.dtype.kind in "fc":
        scale = np.max(abs(theirs), initial=1, where=np.isfinite(theirs))
        tolerance = tolerance or (3e-6 if np.finfo(theirs.dtype).bits == 32 else 1e-12)
        np.testing.assert_allclose(np.asarray(ours), theirs, 0, tolerance * scale, strict=True)
    else:
        np.testing.assert_array_equal(np.asarray(ours), theirs, strict=True)


def check(name, x, *arguments, tolerance=None, **keywords):
    """Calls the function of that name in both libraries. `x` is on the host or on the device."""
    with np.errstate(all="ignore"):
        theirs = getattr(scipys, name)(np.asarray(x), *arguments, **keywords)
    assert_matches(getattr(tl.ndimage, name)(tl.asarray(x), *arguments, **keywords), theirs, tolerance)
