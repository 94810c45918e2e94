"""Window functions, against SciPy's."""

import numpy as np
import pytest
from support import refused

import tilefire as tl

signal = pytest.importorskip("scipy.signal")

PLAIN = """barthann bartlett blackman blackmanharris bohman boxcar cosine exponential flattop hamming hann lanczos
    nuttall parzen taylor triang tukey rect sinc hann_periodic hamming_symmetric""".split()  # noqa: SIM905
WITH_PARAMETERS = [
    ("chebwin", 80), ("exponential", None, 3), ("gaussian", 2.5), ("general cosine", [1, 0.6, 0.1]),
    ("general_gaussian", 1.5, 4), ("general_hamming", 0.7), ("kaiser", 8.6), ("taylor", 6, 45, False), ("taylor", 1),
    ("tukey", 0), ("tukey_periodic", 0.25), ("tukey", 1.5), 5, 0.5,
]  # fmt: skip


def assert_like_scipy(*arguments):
    ours = np.asarray(tl.signal.get_window(*arguments))
    np.testing.assert_allclose(ours, signal.get_window(*arguments), rtol=0, atol=1e-12, strict=True)


@pytest.mark.parametrize("window", PLAIN + WITH_PARAMETERS, ids=str)
def test_each_window(window):
    for length in (1, 2, 3, 4, 7, 16, 101):
        assert_like_scipy(window, length)
        assert_like_scipy(window, length, False)


def test_windows_that_have_one_symmetry():
    assert_like_scipy(("kbd", 4), 10, False)
    assert_like_scipy(("exponential", 2, 3), 10)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("hanning", 8), ["'hanning' is not one of", "hann"]),
        (("kaiser", 8), ["takes beta"]),
        ((("hann", 2), 8), ["takes no parameters"]),
        (([1, 2], 8), ["is not a name"]),
        (("hann", 0), ["length 0"]),
        ((("kbd", 4), 8), ["must be symmetric"]),
        ((("kbd", 4), 7, False), ["even length"]),
        ((("exponential", 2), 8, False), ["center at 2"]),
    ],
)
def test_bad_windows(arguments, words):
    with refused(ValueError, *words):
        tl.signal.get_window(*arguments)
    with refused(ValueError):
        signal.get_window(*arguments)
