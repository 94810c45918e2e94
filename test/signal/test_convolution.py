"""Convolution by transforms, and the choice of method, against SciPy."""

import numpy as np
import pytest
from agreement import assert_agrees, assert_like, noise
from support import assert_same, full_only, layouts, refused, scattered

import tilefire as tl

signal = pytest.importorskip("scipy.signal")

EXTENTS = ("full", "same", "valid")
BY_TRANSFORMS = ("fftconvolve", "oaconvolve")


def long_pair(dtype=np.float32):
    """Vectors for which transforms are the cheaper. A GPU needs far more weights for that than a CPU does."""
    taps = 500 if tl.signal.choose_conv_method(tl.ones(30_000, "f"), tl.ones(500, "f")) == "fft" else 20_000
    return scattered(30_000, dtype=dtype), scattered(taps, dtype=dtype)


@pytest.mark.parametrize("name", BY_TRANSFORMS)
@pytest.mark.parametrize("extent", EXTENTS)
def test_vectors(name, extent):
    for n, k in ((1, 1), (1, 4), (5, 1), (2, 2), (9, 4), (4, 9), (3, 40), (64, 64), (5000, 10), (10, 5000)):
        assert_like(signal, name, noise(n), noise(k, seed=1), extent)


@full_only
@pytest.mark.parametrize("name", BY_TRANSFORMS)
@pytest.mark.parametrize("extent", EXTENTS)
@pytest.mark.parametrize(
    ("first", "second", "axes"),
    [
        ((700, 30), (4, 5), None),
        ((4, 5), (700, 30), None),
        ((600, 5000), (6, 3), None),
        ((3, 5000), (3, 8), 1),
        ((1, 40), (4, 8), -1),
        ((1, 40), (4, 8), None),
        ((700, 3, 9), (4, 1, 2), (0, 2)),
        ((4, 3, 4, 5), (2, 3, 2, 2), None),
    ],
)
def test_axes_and_broadcasting(name, extent, first, second, axes):
    x, weights = noise(*first), noise(*second, seed=1)
    assert_agrees(getattr(tl.signal, name)(x, weights, extent, axes), signal.fftconvolve(x, weights, extent, axes))


@full_only
def test_each_operand_may_be_the_longer_on_one_axis():
    for extent in ("full", "same"):
        for shapes in ((900, 3), (4, 50)), ((2, 9000), (1500, 4)):
            x, weights = (noise(*shape) for shape in shapes)
            assert_agrees(tl.signal.oaconvolve(x, weights, extent), signal.fftconvolve(x, weights, extent))


@full_only
@pytest.mark.parametrize("types", ["dd", "FF", "fF", "Fd", "ee", "hf", "BB", "??"])
def test_types(types):
    x, weights = noise(50, dtype=types[0]), noise(7, dtype=types[1])
    # SciPy's transform of a single-precision operand is no more precise for being multiplied by a double.
    dtype = signal.fftconvolve(x, weights).dtype
    assert_agrees(tl.signal.fftconvolve(x, weights), signal.fftconvolve(x.astype(dtype), weights.astype(dtype)))
    for name in ("convolve", "correlate"):
        ours = getattr(tl.signal, name)
        assert_agrees(ours(x, weights, method="fft"), np.asarray(ours(x, weights, method="direct")))


@full_only
def test_views_and_lazy_operands():
    x, weights = scattered(600, 12), scattered(3, 4)
    for view, other in zip(layouts(x), layouts(weights), strict=True):
        assert_agrees(tl.signal.oaconvolve(view, other), signal.fftconvolve(x, weights))
        assert_agrees(tl.signal.fftconvolve(view, other), signal.fftconvolve(x, weights))
    repeated = tl.broadcast_to(tl.asarray(x[0]), x.shape)
    assert_agrees(tl.signal.oaconvolve(repeated, weights), signal.fftconvolve(np.asarray(repeated), weights))


@pytest.mark.parametrize("name", BY_TRANSFORMS)
def test_empty_arrays_and_scalars(name):
    assert_like(signal, name, noise(0), noise(3))
    assert_like(signal, name, noise(2, 3), noise(2, 0))
    assert_like(signal, name, np.float32(2), np.float32(3))


@full_only
@pytest.mark.parametrize("boundary", ["constant", "nearest", "reflect", "mirror", "wrap"])
def test_transforms_see_the_boundary_that_direct_sums_do(boundary):
    for n, k in ((9000, 6), (5, 12), (1, 3)):
        for extent in EXTENTS:
            arguments, options = (scattered(n), scattered(k), extent), {"boundary": boundary, "cval": 3}
            expected = np.asarray(tl.signal.convolve(*arguments, "direct", **options))
            assert_agrees(tl.signal.convolve(*arguments, "fft", **options), expected)


def test_the_choice_follows_the_cost():
    x, weights = long_pair()
    assert tl.signal.choose_conv_method(x, weights) == "fft"
    assert tl.signal.choose_conv_method(x, weights[:3]) == "direct"
    assert tl.signal.choose_conv_method(x[:100], weights[:100]) == "direct"
    assert_same(tl.signal.convolve(x, weights), tl.signal.convolve(x, weights, method="fft"))
    assert_like(signal, "correlate", x, weights, "same")
    method, times = tl.signal.choose_conv_method(x[:9], weights[:4], measure=True)
    assert times.keys() == {"fft", "direct"}
    assert times[method] == min(times.values())


@pytest.mark.parametrize("bad", [np.nan, pytest.param(np.inf, marks=full_only), 1e38])
def test_the_choice_spreads_nothing_that_direct_sums_do_not(bad):
    x, weights = long_pair()
    x[:30] = bad
    weights = abs(weights) / 1024
    assert not np.isfinite(np.asarray(tl.signal.convolve(x, weights, method="fft"))[len(weights) + 30])
    assert np.isfinite(np.asarray(sums := tl.signal.convolve(x, weights))[len(weights) + 30 :]).all()
    assert_same(sums, tl.signal.convolve(x, weights, method="direct"))
    assert_same(tl.signal.convolve(weights, x), tl.signal.convolve(weights, x, method="direct"))


@full_only
@pytest.mark.parametrize(
    ("dtype", "scale", "method"),
    [
        (np.int64, 500, "fft"),
        (np.int64, 2**25 + 1, "direct"),
        (np.int8, 9, "fft"),
        (np.uint8, 1, "fft"),
        (bool, True, "fft"),
    ],
)
def test_the_choice_keeps_integers_exact(dtype, scale, method):
    x, weights = (each.astype(dtype) * scale for each in long_pair(np.int64))
    assert tl.signal.choose_conv_method(x, weights) == method
    assert_same(tl.signal.convolve(x, weights), np.convolve(x.astype(np.int64), weights.astype(np.int64)).astype(dtype))


@full_only
def test_weights_of_four_axes():
    assert_like(signal, "convolve", noise(4, 3, 4, 5), noise(2, 3, 2, 2))
    x = noise(4, 3, 4, 5)
    x[0, 0, 0, 0] = np.nan
    assert int(tl.isnan(tl.signal.convolve(x, noise(2, 3, 2, 2))).sum()) == 24


@full_only
def test_direct_sums_take_over_when_memory_runs_out():
    x, weights = long_pair()
    device = tl.Device(memory_limit=4 << 20, separate=True)
    ours = tl.asarray(x, device=device), tl.asarray(weights, device=device)
    assert tl.signal.choose_conv_method(*ours) == "fft"
    room = 2 * x.nbytes + 3 * weights.nbytes + (32 << 10)  # the operands, the result, and the weights flipped
    ballast = tl.asarray(np.zeros((4 << 20) - room, np.uint8), device=device)
    with refused(MemoryError):
        tl.signal.convolve(*ours, method="fft")
    assert_same(tl.signal.convolve(*ours), np.convolve(x, weights))
    del ballast


def test_the_two_correlations_centre_differently():
    x, weights = np.float32([[1, 2, 3, 4]]), np.float32([[1, 10]])
    assert_same(tl.signal.correlate(x, weights, "same"), np.float32([[10, 21, 32, 43]]))
    assert_same(tl.signal.correlate2d(x, weights, "same"), np.float32([[21, 32, 43, 4]]))


@full_only
@pytest.mark.parametrize("name", ["convolve2d", "correlate2d"])
@pytest.mark.parametrize("boundary", ["fill", "wrap", "symm"])
def test_matrices(name, boundary):
    for shape in ((3, 3), (2, 3), (3, 4), (4, 2), (7, 8)):
        for extent in EXTENTS:
            assert_like(signal, name, scattered(5, 6), scattered(*shape), extent, boundary, 2)
    assert_like(signal, name, noise(5, 6, dtype="F"), noise(2, 3, dtype="F"), "same", boundary, 1j)
    assert_like(signal, name, noise(150, 200, dtype="d"), noise(40, 41, dtype="d"), "same", boundary, 2)


@pytest.mark.parametrize("extent", EXTENTS)
def test_lags(extent):
    for n in range(1, 6):
        for k in range(1, 6):
            assert_same(tl.signal.correlation_lags(n, k, extent), signal.correlation_lags(n, k, extent))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda x: tl.signal.fftconvolve(x, x[0]), ["as many axes"]),
        (lambda x: tl.signal.fftconvolve(x, x, "middle"), ["mode", "middle"]),
        (lambda x: tl.signal.fftconvolve(x, x.T, "valid"), ["no result is valid"]),
        (lambda x: tl.signal.oaconvolve(x, x.T, axes=0), ["do not broadcast along axis 1"]),
        (lambda x: tl.signal.oaconvolve(x, x, axes=2), ["axis 2"]),
        (lambda x: tl.signal.oaconvolve(x, x, axes=(1, -1)), ["twice"]),
        (lambda x: tl.signal.oaconvolve(x, x, axes=()), ["axes is empty"]),
        (lambda x: tl.signal.convolve(x, x, method="fast"), ["method", "fast"]),
        (lambda x: tl.signal.convolve2d(x[0], x[0]), ["2 axes"]),
        (lambda x: tl.signal.correlate2d(x, x, boundary="mirror"), ["boundary", "mirror"]),
        (lambda x: tl.signal.correlation_lags(3, 2, "most"), ["mode", "most"]),
    ],
)
def test_errors(call, words):
    with refused(ValueError, *words):
        call(tl.asarray(noise(2, 3)))
