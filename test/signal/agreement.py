"""How the tests of transforms compare a result with SciPy's."""

import numpy as np

import tilefire as tl


def noise(*shape, dtype=np.float32, seed=0):
    values = np.random.default_rng([seed, *shape]).normal(size=(2, *shape))
    kind = np.dtype(dtype).kind
    return (values[0] + 1j * values[1] if kind == "c" else values[0] if kind == "f" else abs(values[0]) * 20).astype(
        dtype
    )


def assert_agrees(actual, expected, roundings=32):
    """The same shapes and types, and values within so many roundings of the largest, as a transform's errors are."""
    if isinstance(expected, tuple):
        assert isinstance(actual, tuple)
        for pair in zip(actual, expected, strict=True):
            assert_agrees(*pair, roundings)
        return
    assert isinstance(actual, tl.Array)
    expected = np.asarray(expected)
    eps = np.finfo(expected.dtype).eps if expected.dtype.kind in "fc" else 0
    largest = np.abs(expected[np.isfinite(expected)]).max(initial=0)
    np.testing.assert_allclose(np.asarray(actual), expected, rtol=0, atol=roundings * eps * largest, strict=True)


def assert_like(signal, name, *arguments, **options):
    """One function, on the same arguments, in Tilefire and in SciPy's module."""
    assert_agrees(getattr(tl.signal, name)(*arguments, **options), getattr(signal, name)(*arguments, **options))
