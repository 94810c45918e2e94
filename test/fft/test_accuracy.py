"""The relative RMS error of each transform is within twice SciPy's, against SciPy's in the next wider type."""

import numpy as np
import pytest
import scipy.fft
from support import full_only

import tilefire as tl

NAMES = ("fft", "ifft", "rfft", "irfft")
TYPES = (np.float32, np.float64)


def check(name, dtype, length, size):
    rng = np.random.default_rng(length)
    shape = (max(1, size // length), length // 2 + 1 if name == "irfft" else length)
    x = rng.standard_normal(shape).astype(dtype)
    if name != "rfft":
        x = x + 1j * rng.standard_normal(shape).astype(dtype)
    wider = x.astype(np.result_type(x, np.float64 if dtype is np.float32 else np.longdouble))
    exact, scipys = (getattr(scipy.fft, name)(each, length) for each in (wider, x))
    ours = np.asarray(getattr(tl.fft, name)(tl.asarray(x), length))
    assert (ours.shape, ours.dtype) == (scipys.shape, scipys.dtype)
    assert np.linalg.norm(ours - exact) <= 2 * np.linalg.norm(scipys - exact), f"length {length}"


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("name", NAMES)
def test_lengths_of_each_kind(name, dtype):
    for length in (1, 2, 3, 16, 37, 100, 127, 251, 257, 514, 1000, 1009, 1024, 8224, 10007, 30030):
        check(name, dtype, length, 8192)


@full_only
@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("name", NAMES)
def test_every_length_to_1024(name, dtype):
    for length in range(1, 1025):
        check(name, dtype, length, 8192)


@full_only
@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("name", NAMES)
def test_large_arrays(name, dtype):
    short = (12, 64, 243, 1000, 1009, 1024, 1088, 4096, 8192)
    smooth = (2**22, 10**6, 3**13, 7**7, 2 * 3 * 5 * 7 * 11 * 13 * 17, 31**4)
    awkward = (1000003, 2 * 500009, 2**17 - 2, 257 * 2048, 251 * 4096, 257 * 263, 521 * 1024, 2**20 + 1)
    for length in (*short, *smooth, *awkward):
        check(name, dtype, length, 2**21)


@full_only
def test_the_longest_transform():
    """An impulse at j has the spectrum exp(-2 pi i j k / n), and is lazy, so only the result takes room."""
    length, j = 2**31, 2**31 - 12345
    info = tl.default_device().info
    if info.max_array_bytes < 8 * length or info.memory_bytes < 32 * length:
        pytest.skip("the device is too small")
    impulse = tl.where(tl.arange(length) == j, np.complex64(1), np.complex64(0))
    k = np.arange(length - 1, 0, -1000003)
    np.testing.assert_allclose(
        np.asarray(tl.fft.fft(impulse)[::-1000003]), np.exp(-2j * np.pi * (j * k % length) / length), atol=1e-6
    )
