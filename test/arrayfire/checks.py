"""Samples and comparisons that the tests share."""

import contextlib
import ctypes as ct
import os
import re

import arrayfire as af
import numpy as np
import pytest
from layer import DTYPES, Refusal, Seq, c, dtype_of, read, upload

FULL = os.environ.get("TILEFIRE_TEST_FULL") == "1"
full_only = pytest.mark.skipif(not FULL, reason="only with --full")

HAS_DOUBLES = af.is_dbl_supported()
DEVICE_TYPES = [dtype for dtype in DTYPES if HAS_DOUBLES or dtype.char not in "dD"]
SPAN = (1, 1, 0)


def f32(values):
    return np.asarray(values, np.float32)


def c32(values):
    return np.asarray(values, np.complex64)


def s32(values):
    return np.asarray(values, np.int32)


def u32(values):
    return np.asarray(values, np.uint32)


def counting(*dims, dtype=np.float32):
    """1, 2, 3... in the order of memory."""
    return np.arange(1, np.prod(dims) + 1).astype(dtype).reshape(dims, order="F")


def scattered(*dims, seed=0, reach=4):
    """Small whole numbers in no order: they have ties, and their sums of products are exact."""
    return f32(np.random.default_rng([seed, *dims]).integers(-reach, reach + 1, dims))


def noise(*dims, dtype="f", seed=0):
    """Normal numbers of a float or complex type."""
    real, imaginary = np.random.default_rng([seed, *dims]).standard_normal((2, *dims))
    return (real + 1j * imaginary if np.dtype(dtype).kind == "c" else real).astype(dtype)


def sequences(*triples):
    """The count and the list that af_index takes."""
    return len(triples), (Seq * len(triples))(*triples)


def handles(*arrays):
    return (ct.c_void_p * len(arrays))(*(x.arr for x in arrays))


def lazy(host):
    return upload(host - 1) + upload(np.ones_like(host))


# Other ways to hold a matrix.
LAYOUTS = {
    "offset": lambda host: upload(np.hstack([host + 50, host]))[:, host.shape[1] :],
    "stepped": lambda host: upload(np.stack([host + 50, host], axis=1).reshape(-1, host.shape[1]))[1::2, :],
    "reversed": lambda host: upload(host[::-1, ::-1])[::-1, ::-1],
    "lazy": lazy,
}


def four_dims(host):
    host = np.asarray(host)
    return host.reshape(host.shape + (1,) * (4 - host.ndim))


def assert_same(actual, expected):
    """The same dims, type and values; for a tuple, in each of its arrays."""
    if isinstance(expected, tuple):
        for pair in zip(actual, expected, strict=True):
            assert_same(*pair)
    else:
        np.testing.assert_array_equal(read(actual), four_dims(expected), strict=True)


def assert_close(actual, expected):
    """An array of f32 or c32, against values of any precision."""
    expected = four_dims(c32(expected) if np.iscomplexobj(expected) else f32(expected))
    np.testing.assert_allclose(read(actual), expected, rtol=1e-5, atol=1e-6, strict=True)


def assert_near(actual, expected):
    """The same dims and type, and errors that are small beside the largest value, as those of a transform are."""
    expected = four_dims(expected)
    tolerance = (
        100 * np.finfo(expected.dtype).eps * np.abs(expected).max(initial=0) if expected.dtype.kind in "fc" else 0
    )
    np.testing.assert_allclose(read(actual), expected, rtol=0, atol=tolerance, strict=True)


def read_together(columns):
    """The values of lazy columns of one type and length, from one kernel."""
    selector = upload(s32([range(len(columns))]))
    table = columns[0]
    for number, column in enumerate(columns[1:], 1):
        table = af.select(selector == upload(s32(number)), column, table)
    return list(read(table)[:, :, 0, 0].T)


def assert_all_close(pairs):
    """For each name, a lazy column against its values, which have its type."""
    for (name, (_, expected)), actual in zip(pairs.items(), read_together([x for x, _ in pairs.values()]), strict=True):
        if actual.dtype.kind in "fc":
            np.testing.assert_allclose(actual, expected, rtol=1e-5, atol=1e-6, err_msg=name, strict=True)
        else:
            np.testing.assert_array_equal(actual, expected, err_msg=name, strict=True)


def assert_types(function, results):
    """`results` has the type for each of ?bBhHiIlLefdFD in turn, or - where that is not tried."""
    for given, expected in zip("?bBhHiIlLefdFD", results, strict=True):
        if expected != "-" and np.dtype(given) in DEVICE_TYPES and np.dtype(expected) in DEVICE_TYPES:
            assert dtype_of(function(np.dtype(given))) == np.dtype(expected), np.dtype(given)


@contextlib.contextmanager
def refused(error, *words):
    """Expects a call through `c` to give this code, and a message with these words in this order."""
    with pytest.raises(Refusal) as caught:
        yield
    code, message = caught.value.args
    assert code == error.value, message
    assert re.search(".*".join(re.escape(str(word)) for word in words), message), message


def buffers_in_use():
    return c.af_device_mem_info()[3]


def cache_directory():
    length = ct.c_size_t()
    c.af_get_kernel_cache_directory(ct.byref(length), None)
    path = ct.create_string_buffer(length.value)
    c.af_get_kernel_cache_directory(ct.byref(length), path)
    return path.value
