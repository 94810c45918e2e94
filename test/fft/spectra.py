"""What the tests of the transforms share."""

import numpy as np

import tilefire as tl

NORMS = (None, "backward", "ortho", "forward")


def noise(*shape, dtype=np.float32):
    """Values that fill their type's digits, and have power at every frequency."""
    real, imaginary = np.random.default_rng(shape).standard_normal((2, *shape))
    return (real + 1j * imaginary if np.dtype(dtype).kind == "c" else real).astype(dtype)


def relative_error(actual, expected):
    """The RMS of the difference, over that of `expected`."""
    difference = np.asarray(actual).astype(np.clongdouble) - expected
    return float(np.sqrt(np.sum(abs(difference) ** 2) / np.sum(abs(expected.astype(np.clongdouble)) ** 2)))


def assert_near(actual, expected, case=None):
    """The same shape and type, and a relative RMS error of at most 4 epsilons, which leaves room for the oracle's."""
    assert isinstance(actual, tl.Array), case
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype), case
    if expected.any():
        assert relative_error(actual, expected) <= 4 * np.finfo(expected.dtype).eps, case
    else:
        assert not np.asarray(actual).any(), case
