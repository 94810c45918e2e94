"""The analytic signal, resampling by transforms, and trends, against SciPy."""

import numpy as np
import pytest
from agreement import assert_agrees, assert_like, noise
from support import full_only, layouts, refused, scattered

import tilefire as tl

signal = pytest.importorskip("scipy.signal")


def test_hilbert():
    for n, length in ((1, None), (2, None), (15, None), (16, None), (16, 9), (15, 32)):
        assert_like(signal, "hilbert", noise(n), length)


@pytest.mark.parametrize("dtype", "fF")
def test_resampling_between_odd_and_even_lengths(dtype):
    for n in (1, 2, 7, 8):
        for num in (1, 2, 4, 5, 7, 8, 15, 16):
            assert_like(signal, "resample", noise(n, dtype=dtype), num)


def test_resampling_keeps_the_nyquist_frequency():
    x = np.float32([3, -1, 4, 0])
    assert_agrees(tl.signal.resample(tl.signal.resample(x, 10), 4), x)
    assert_agrees(tl.signal.resample(np.complex64([1, 5, 2, 0]), 2), np.complex64([1.5, 2.5]))


@full_only
@pytest.mark.parametrize("dtype", "fdF")
def test_resampling_options(dtype):
    for n in (11, 12):
        x = noise(n, 3, dtype=dtype)
        for window in ("hann", ("kaiser", 4), 5.0, noise(n, dtype="d"), lambda f: 1 / (1 + 9 * f * f)):
            for num in (8, 20):
                # In SciPy, a window widens a complex signal but not a real one.
                expected = signal.resample(x, num, window=window).astype(dtype)
                assert_agrees(tl.signal.resample(x, num, window=window), expected)
        assert_like(signal, "resample", x, 8, domain="freq")
        assert_like(signal, "resample", x, 8, t=np.arange(n) / 4 + 2)


def test_trends():
    x = noise(3, 50) + np.arange(50, dtype=np.float32) / 10
    for options in ({}, {"type": "constant"}, {"bp": 20}, {"bp": [30, 10, 11, 50]}):
        assert_like(signal, "detrend", x, **options)


@full_only
@pytest.mark.parametrize(("name", "arguments"), [("hilbert", ()), ("resample", (9,)), ("detrend", ())])
def test_axes_views_and_types(name, arguments):
    host = scattered(6, 7, 8)
    for axis in (0, 1, -1):
        expected = getattr(signal, name)(host, *arguments, axis=axis)
        for x in layouts(host):
            assert_agrees(getattr(tl.signal, name)(x, *arguments, axis=axis), expected)
    for dtype in "dehB" + "D" * (name != "hilbert"):
        assert_like(signal, name, noise(12, dtype=dtype), *arguments)


def test_no_signals():
    x = noise(0, 6)
    assert tl.signal.hilbert(x).shape == tl.signal.detrend(x).shape == tl.signal.detrend(x, 0).shape == (0, 6)
    assert tl.signal.resample(x, 4, axis=1).shape == (0, 4)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda x: tl.signal.hilbert(x * 1j), ["must be real"]),
        (lambda x: tl.signal.hilbert(x, 0), ["length 0"]),
        (lambda x: tl.signal.hilbert(x[:0]), ["length 0"]),
        (lambda x: tl.signal.resample(x, 0), ["num 0"]),
        (lambda x: tl.signal.resample(x[:0], 3), ["length 0"]),
        (lambda x: tl.signal.resample(x, 3, domain="space"), ["domain", "space"]),
        (lambda x: tl.signal.resample(x, 3, window=x[1:]), ["(7,)", "8 frequencies"]),
        (lambda x: tl.signal.detrend(x, type="cubic"), ["type", "cubic"]),
        (lambda x: tl.signal.detrend(x, bp=9), ["breakpoint 9"]),
        (lambda x: tl.signal.detrend(x, 1), ["axis 1"]),
    ],
)
def test_errors(call, words):
    with refused(ValueError, *words):
        call(tl.asarray(noise(8)))
