"""Matrices for the tests of meaning, and comparisons with NumPy's and SciPy's answers."""

import numpy as np
import pytest
from support import assert_same, full_only

import tilefire as tl

# Each type builds its own kernels, so the quick tests keep to one.
TYPES = [np.float64, *(pytest.param(dtype, marks=full_only) for dtype in (np.float32, np.complex64, np.complex128))]


def adjoint(host):
    return host.mT.conj()


def general(*shape, dtype=np.float64):
    """Singular values that are spread from 1 to 2, so that an answer's error is near its residual."""
    rng = np.random.default_rng(shape)
    noise = rng.standard_normal(shape) + (1j * rng.standard_normal(shape) if np.dtype(dtype).kind == "c" else 0)
    if len(shape) < 2:
        return noise.astype(dtype)
    left, values, right = np.linalg.svd(noise, full_matrices=False)
    return (left * np.linspace(1, 2, values.shape[-1]) @ right).astype(dtype)


def definite(*shape, dtype=np.float64):
    root = general(*shape, dtype=dtype)
    return root @ adjoint(root)


def with_junk(host, upper):
    """The upper or the lower triangle of `host`, and NaN in the other."""
    kept = np.tri(host.shape[-1], dtype=bool)
    return np.where(kept.T if upper else kept, host, np.nan)


def assert_near(actual, expected):
    """The same shapes, types and names, and values within 100 rounding errors of the largest."""
    if isinstance(expected, (tuple, list)):
        assert isinstance(actual, tuple)
        assert getattr(actual, "_fields", None) == getattr(expected, "_fields", None)
        for pair in zip(actual, expected, strict=True):
            assert_near(*pair)
        return
    assert isinstance(actual, tl.Array)
    assert isinstance(actual, tl.Scalar) == isinstance(expected, np.generic)
    assert_within(np.asarray(actual), expected)


def assert_within(host, expected):
    eps = np.finfo(expected.dtype).eps if expected.dtype.kind in "fc" else 0
    peak = np.max(np.abs(expected), where=np.isfinite(expected), initial=1)
    np.testing.assert_allclose(host, expected, rtol=0, atol=100 * eps * peak, strict=True)


def agree(oracle, name, *arguments, **keywords):
    """Our function against its namesake in the module `oracle`. The arrays that it is given must not change."""
    given = [tl.asarray(each) if isinstance(each, np.ndarray) else each for each in arguments]
    assert_near(getattr(tl.linalg, name)(*given, **keywords), getattr(oracle, name)(*arguments, **keywords))
    for x, host in zip(given, arguments, strict=True):
        if isinstance(x, tl.Array):
            assert_same(x, host)
