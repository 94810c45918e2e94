"""What the tests share."""

from pathlib import Path

import numpy as np

import tilefire as tl

ROOT = Path(__file__).parents[2]

DTYPES = [np.dtype(code) for code in "?bhilBHILefdFD"]


def counting(*shape, dtype=np.int32):
    """1, 2, 3... so that every element differs from the others and from padding."""
    return np.arange(1, np.prod(shape, dtype=int) + 1).astype(dtype).reshape(shape)


def assert_same(actual, expected):
    """The same shape, type and values."""
    assert isinstance(actual, tl.Array)
    np.testing.assert_array_equal(np.asarray(actual), np.asarray(expected), strict=True)


def assert_close(actual, expected, ulps):
    """The same shape and type, and values within so many of that type's rounding errors."""
    assert isinstance(actual, tl.Array)
    expected = np.asarray(expected)
    np.testing.assert_allclose(np.asarray(actual), expected, rtol=ulps * np.finfo(expected.dtype).eps, strict=True)


def read_together(vectors, dtype):
    """The values of many lazy vectors of one length, as NumPy arrays of `dtype`, from one kernel for each dozen."""
    rows = []
    for start in range(0, len(vectors), 12):
        group = vectors[start : start + 12]
        selector = tl.asarray(np.arange(len(group), dtype=np.int32).reshape(-1, 1))
        table = tl.zeros((), dtype)
        for row, vector in enumerate(group):
            table = tl.where(selector == row, vector.astype(dtype, copy=False), table)
        rows.extend(np.asarray(table))
    return rows


def outcome(function, *arguments):
    """The result, or the class of the error."""
    try:
        return function(*arguments)
    except (TypeError, ValueError, IndexError, OverflowError) as error:
        return type(error)
