"""What the tests share."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tilefire as tl

ROOT = Path(__file__).parents[2]

DTYPES = [np.dtype(code) for code in "?bhilBHILefdFD"]

# For tests that build many kernels, or run for long.
FULL = os.environ.get("TILEFIRE_TEST_FULL") == "1"
full_only = pytest.mark.skipif(not FULL, reason="only with --full")


def counting(*shape, dtype=np.int32):
    """1, 2, 3... so that every element differs from the others and from padding."""
    return np.arange(1, np.prod(shape, dtype=int) + 1).astype(dtype).reshape(shape)


def scattered(*shape, reach=8, dtype=np.float32):
    """Small whole numbers in no order: they have ties, and their sums of products are exact."""
    return np.random.default_rng([reach, *shape]).integers(-reach, reach + 1, shape).astype(dtype)


def layouts(host):
    """Arrays equal to `host`: at an offset, stepped in reverse, transposed and lazy. Each is checked after its use."""
    spaced = np.repeat(host[..., ::-1], 2, axis=-1)
    for x in (
        tl.asarray(np.stack([np.zeros_like(host), host]))[1],
        tl.asarray(spaced)[..., ::-2],
        tl.asarray(host.T.copy()).T,
        tl.asarray(host - 1) + 1,
    ):
        yield x
        assert_same(x, host)


def refused(error, *words):
    """Expects an error whose message has these words, in this order."""
    return pytest.raises(error, match=".*".join(re.escape(str(word)) for word in words) or None)


def assert_same(actual, expected):
    """The same shape, type and values."""
    assert isinstance(actual, tl.Array)
    np.testing.assert_array_equal(np.asarray(actual), np.asarray(expected), strict=True)


def assert_all_same(actual, expected):
    """As `assert_same`, for each of several results."""
    assert isinstance(actual, tuple)
    for ours, numpys in zip(actual, expected, strict=True):
        assert_same(ours, numpys)


def assert_close(actual, expected, ulps):
    """The same shape and type, and values within so many of that type's rounding errors."""
    assert isinstance(actual, tl.Array)
    expected = np.asarray(expected)
    np.testing.assert_allclose(np.asarray(actual), expected, rtol=ulps * np.finfo(expected.dtype).eps, strict=True)


def assert_alike(actual, expected):
    """Any result of ours against another library's: an array to float32's precision, a Python value, or several."""
    if isinstance(expected, (tuple, list)):
        assert isinstance(actual, (tuple, list))
        assert getattr(actual, "_fields", None) == getattr(expected, "_fields", None)
        for pair in zip(actual, expected, strict=True):
            assert_alike(*pair)
    elif hasattr(expected, "__array_namespace__"):
        assert isinstance(actual, tl.Array)
        host = expected if isinstance(expected, (np.ndarray, np.generic)) else np.from_dlpack(expected)
        np.testing.assert_allclose(np.asarray(actual), host, rtol=1e-6, strict=True)
    else:
        assert (actual, type(actual)) == (expected, type(expected))


def calls(text):
    """The expressions between line ends and semicolons."""
    return re.split(r"\s*[;\n]\s*", text.strip())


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


def run_python(*arguments, **environment):
    """A new interpreter's exit status and output."""
    command = [sys.executable, "-B", *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=300)


def outcome(function, *arguments):
    """The result, or the class of the error."""
    try:
        return function(*arguments)
    except (TypeError, ValueError, IndexError, OverflowError) as error:
        return type(error)
