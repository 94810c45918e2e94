"""Estimates of spectra, and the short-time transform, against SciPy."""

import numpy as np
import pytest
from agreement import assert_agrees, assert_like, noise
from support import full_only, layouts, refused, scattered

import tilefire as tl

signal = pytest.importorskip("scipy.signal")

SEGMENTED = ("stft", "spectrogram", "welch")
ALL = (*SEGMENTED, "periodogram")


@pytest.mark.parametrize("name", ALL)
def test_defaults(name):
    assert_like(signal, name, noise(1000))


@pytest.mark.parametrize("name", SEGMENTED)
@pytest.mark.parametrize(
    "options",
    [
        {"nperseg": 31, "fs": 44100},
        {"nperseg": 32, "noverlap": 27, "nfft": 45},
        {"nperseg": 16, "noverlap": 0, "window": ("kaiser", 5), "detrend": "linear"},
        {"nperseg": 20, "window": np.hamming(20), "detrend": False, "scaling": "spectrum"},
        {"nperseg": 16, "return_onesided": False, "detrend": lambda x: x - x[..., :1]},
    ],
    ids=lambda options: " ".join(options),
)
def test_segments(name, options):
    assert_like(signal, name, noise(300), **options)


@full_only
@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("dtype", "dFDehBi?")
def test_types(name, dtype):
    x = noise(600, dtype=dtype) if dtype != "?" else noise(600) > 0
    options = {"return_onesided": dtype not in "FD"}
    # SciPy would take the mean of f16 in f16.
    expected = getattr(signal, name)(x.astype("f") if dtype == "e" else x, **options)
    assert_agrees(getattr(tl.signal, name)(x, **options), expected)


@full_only
@pytest.mark.parametrize("name", ALL)
def test_axes_views_and_lazy_input(name):
    host, options = scattered(20, 24, 30), {} if name == "periodogram" else {"nperseg": 8}
    for axis in (0, 1, -2, -1):
        expected = getattr(signal, name)(host, axis=axis, **options)
        for x in layouts(host):
            assert_agrees(getattr(tl.signal, name)(x, axis=axis, **options), expected)


@pytest.mark.parametrize("name", ALL)
def test_empty_signals(name):
    for shape in ((0,), (3, 0), (0, 5)):
        # SciPy's spectrogram fails on an empty axis, and otherwise gives what its stft does.
        x, oracle = noise(*shape), getattr(signal, name.replace("spectrogram", "stft"))
        ours, scipys = getattr(tl.signal, name)(x), oracle(x)
        assert [(each.shape, each.dtype) for each in ours] == [(each.shape, each.dtype) for each in scipys]


@pytest.mark.parametrize("name", SEGMENTED)
def test_a_short_signal_shortens_the_window(name):
    with pytest.warns(UserWarning, match="nperseg 256 is more than the 100 samples"):
        ours = getattr(tl.signal, name)(noise(100))
    assert_agrees(ours, getattr(signal, name)(noise(100), nperseg=100))


@full_only
def test_a_complex_signal_has_both_sides():
    x = noise(300, dtype="F")
    with pytest.warns(UserWarning, match="both sides"):
        assert_agrees(tl.signal.stft(x), signal.stft(x, return_onesided=False))
    assert_like(signal, "welch", x)


@pytest.mark.parametrize("boundary", ["even", "odd", "constant", "zeros", None])
def test_boundaries(boundary):
    for length in (15, 16, 50):
        for padded in (True, False):
            assert_like(signal, "stft", noise(50), nperseg=length, boundary=boundary, padded=padded, scaling="psd")


@full_only
@pytest.mark.parametrize("mode", ["complex", "magnitude", "angle", "phase"])
def test_spectrogram_modes(mode):
    # Frequencies whose values are real have angles of either pi or -pi, so this signal is complex.
    x, options = noise(300, 2, dtype="D"), {"nperseg": 32, "axis": 0, "mode": mode, "return_onesided": False}
    assert_agrees(tl.signal.spectrogram(x, **options), signal.spectrogram(x, **options), roundings=256)


@full_only
def test_periodograms():
    for options in ({"nfft": 64}, {"nfft": 151}, {"window": "hann", "scaling": "spectrum"}, {"window": None}):
        assert_like(signal, "periodogram", noise(100), 8.0, **options)


@full_only
@pytest.mark.parametrize("average", ["mean", "median"])
def test_cross_spectra(average):
    x, options = noise(500), {"nperseg": 64, "average": average}
    assert_like(signal, "welch", x, **options)
    assert_like(signal, "csd", x, x, **options)
    for y in (noise(500, seed=1), noise(420), noise(530), noise(3, 500)):
        assert_like(signal, "csd", x, y, **options)
    assert_like(signal, "csd", noise(500, dtype="F"), x, **options)
    assert_like(signal, "csd", noise(200, 2, dtype="d"), noise(200, 1, dtype="d"), axis=0, **options)


@full_only
def test_coherence():
    x = noise(2000)
    assert_like(signal, "coherence", x, x + noise(2000, seed=1), 10.0, nperseg=64)
    assert_like(signal, "coherence", x, x[:1500] + noise(1500), 10.0, nperseg=64)


def test_lengths_may_be_floats():
    x = noise(2000)
    assert_like(signal, "welch", x, 100.0, nperseg=0.64 * 100, noverlap=32.0, nfft=np.float64(64))
    with refused(ValueError, "fs is 0", "above 0"):
        tl.signal.welch(x, 0)


@pytest.mark.parametrize(
    "options",
    [{}, {"nperseg": 31}, {"nperseg": 32, "noverlap": 24, "nfft": 48, "fs": 8.0, "scaling": "psd"}],
    ids=str,
)
def test_the_inverse_restores_the_signal(options):
    x = noise(700)
    spectra = tl.signal.stft(x, **options)[2]
    assert_agrees(tl.signal.istft(spectra, **options)[1][:700], x)
    assert_like(signal, "istft", np.asarray(spectra), **options)


@full_only
def test_the_inverse_along_other_axes():
    spectra = noise(9, 5, 17, dtype="D")
    for time_axis, freq_axis in ((-1, -2), (0, 1), (0, 2), (1, 0), (2, 0)):
        for options in ({}, {"input_onesided": False, "boundary": False, "window": "hamming"}):
            options |= {"time_axis": time_axis, "freq_axis": freq_axis}
            times, x = tl.signal.istft(spectra, **options)
            assert_agrees(x, signal.istft(spectra, **options)[1])
            assert times.tolist() == list(range(x.shape[time_axis % 3 - (freq_axis % 3 < time_axis % 3)]))


def test_the_inverse_warns_of_gaps():
    spectra = noise(9, 6, dtype="F")
    with pytest.warns(UserWarning, match="NOLA") as warned:
        assert_like(signal, "istft", spectra, noverlap=0)
    assert len(warned) == 2


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("welch", {"nperseg": 0}, ["nperseg 0"]),
        ("welch", {"noverlap": 256}, ["noverlap 256"]),
        ("welch", {"nfft": 100}, ["nfft 100"]),
        ("welch", {"scaling": "psd"}, ["scaling", "psd"]),
        ("welch", {"average": "mode"}, ["average", "mode"]),
        ("welch", {"detrend": "cubic"}, ["cubic"]),
        ("welch", {"window": np.ones((2, 2))}, ["must be a vector"]),
        ("welch", {"window": np.ones(8), "nperseg": 9}, ["8 elements", "9"]),
        ("spectrogram", {"window": np.ones(301)}, ["1 to 300"]),
        ("spectrogram", {"mode": "power"}, ["mode", "power"]),
        ("periodogram", {"window": np.ones(8)}, ["8 elements", "300"]),
        ("stft", {"boundary": "wrap"}, ["boundary", "wrap"]),
        ("stft", {"scaling": "density"}, ["scaling", "density"]),
        ("stft", {"axis": 1}, ["axis 1"]),
        ("istft", {}, ["an axis of frequencies"]),
    ],
)
def test_errors(name, options, words):
    with refused(ValueError, *words):
        getattr(tl.signal, name)(noise(300), **options)
