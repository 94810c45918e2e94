"""Fourier transforms, against NumPy."""

import arrayfire as af
import numpy as np
import pytest
from checks import HAS_DOUBLES, LAYOUTS, assert_near, assert_same, f32, full_only, noise, refused, s32
from layer import c, upload

TYPES = "FD" if HAS_DOUBLES else "F"


def function(name, rank, ending=""):
    return getattr(c, f"af_{name}{rank if rank > 1 else ''}{ending}")


def test_the_package_transforms_and_inverts():
    x = noise(12, 3, dtype="F")
    spectrum = af.fft(upload(x))
    assert_near(spectrum, np.fft.fft(x, axis=0))
    assert_near(af.ifft(spectrum), x)


@full_only
@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("rank", [1, 2, 3])
def test_each_rank_of_a_batch(rank, dtype):
    x, axes, own = noise(17, 6, 5, 2, dtype=dtype), tuple(range(rank)), [0] * rank
    for name, expected in [("fft", np.fft.fftn(x, axes=axes)), ("ifft", np.fft.ifftn(x, axes=axes, norm="forward"))]:
        assert_near(function(name, rank)(x, 1, *own), expected)
        target = upload(x)
        retained = c.af_retain_array(target)
        function(name, rank, "_inplace")(target, 1)
        assert_near(target, expected)
        assert_same(retained, x)


@full_only
@pytest.mark.parametrize("factor", [1, 1 / 36, 1 / 6, 0.3, -2, 0])
def test_factors_follow_the_padded_sizes(factor):
    x = noise(7, 5, dtype="F")
    assert_near(c.af_fft2(x, factor, 9, 4), factor * np.fft.fft2(x, (9, 4)))
    assert_near(c.af_ifft2(x, factor, 9, 4), factor * np.fft.ifft2(x, (9, 4), norm="forward"))


@full_only
def test_sizes_count_only_together():
    x = noise(7, 5, dtype="F")
    assert_near(c.af_fft2(x, 1, 9, 0), np.fft.fft2(x))


@full_only
@pytest.mark.parametrize("length", [9, 10])
@pytest.mark.parametrize("rank", [1, 2, 3])
def test_real_data_halves_dim_0(rank, length):
    x, axes = noise(length, 4, 3, 2), tuple(reversed(range(rank)))
    spectrum = function("fft", rank, "_r2c")(x, 0.5, *[0] * rank)
    assert_near(spectrum, 0.5 * np.fft.rfftn(x, axes=axes))
    assert_near(function("fft", rank, "_c2r")(spectrum, 2 / np.prod(x.shape[:rank]).item(), length % 2), x)


@full_only
@pytest.mark.parametrize("layout", LAYOUTS)
def test_views(layout):
    x = noise(7, 6)
    assert_near(c.af_fft2(LAYOUTS[layout](x), 1, 0, 0), np.fft.fft2(x))


def test_refusals():
    c.af_set_fft_plan_cache_size(3)
    with refused(af.ERR.TYPE, "s32"):
        c.af_fft(s32([1, 2]), 1, 0)
    with refused(af.ERR.TYPE, "f32", "complex"):
        c.af_fft_inplace(f32([1, 2]), 1)
    with refused(af.ERR.TYPE, "c32", "real"):
        c.af_fft_r2c(noise(4, dtype="F"), 1, 0)
    with refused(af.ERR.SIZE, "[2 1 1 1]"):
        c.af_fft2(f32([1, 2]), 1, 0, 0)
    with refused(af.ERR.SIZE, "one frequency"):
        c.af_fft_c2r(noise(1, dtype="F"), 1, False)
