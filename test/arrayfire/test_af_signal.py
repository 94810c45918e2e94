"""Convolutions, against SciPy."""

import arrayfire as af
import numpy as np
import pytest
from checks import assert_same, f32, full_only, refused, s32, scattered
from layer import c, upload
from scipy import signal

SAME, EXPAND = af.CONV_MODE.DEFAULT, af.CONV_MODE.EXPAND


def convolved(x, taps, mode):
    full = signal.convolve(x, taps, method="direct")
    middle = tuple(slice(width // 2, width // 2 + length) for width, length in zip(taps.shape, x.shape, strict=True))
    return full if mode == EXPAND else full[middle]


@full_only
@pytest.mark.parametrize("mode", [SAME, EXPAND])
@pytest.mark.parametrize(
    ("function", "dims", "widths"),
    [
        (af.convolve1, (9,), (3,)),
        (af.convolve1, (9,), (4,)),
        (af.convolve2, (7, 6), (3, 5)),
        (af.convolve2, (7, 6), (2, 3)),
        (af.convolve3, (5, 4, 3), (3, 3, 2)),
    ],
)
def test_each_rank(function, dims, widths, mode):
    x, taps = scattered(*dims), scattered(*widths)
    assert_same(function(upload(x), upload(taps), mode), convolved(x, taps, mode))


@pytest.mark.parametrize("domain", af.CONV_DOMAIN)
def test_every_domain_gives_the_same(domain):
    x, taps = scattered(9), scattered(3)
    assert_same(af.convolve1(upload(x), upload(taps), SAME, domain), convolved(x, taps, SAME))


@pytest.mark.parametrize(
    ("signals", "filters"), [((2, 1), (1, 1)), ((1, 1), (2, 1)), ((2, 1), (2, 1)), ((2, 1), (1, 3))]
)
def test_batches_broadcast(signals, filters):
    x, taps = scattered(9, *signals), scattered(3, *filters)
    expected = np.vectorize(lambda a, b: convolved(a, b, SAME), signature="(n),(k)->(n)")(x.T, taps.T).T
    assert_same(af.convolve1(upload(x), upload(taps)), expected)


@pytest.mark.parametrize(("mode", "width"), [(SAME, 5), (SAME, 4), (EXPAND, 4)])
def test_separable(mode, width):
    x, down, across = scattered(7, 6), f32([1, 2, -3]), scattered(width)
    result = af.convolve2_separable(upload(down), upload(across), upload(x), mode)
    assert_same(result, convolved(x, np.outer(down, across), mode))


def test_an_empty_filter_leaves_the_signal():
    x, nothing = scattered(7, 6), f32([])
    assert_same((c.af_convolve2(x, nothing, SAME, 0), c.af_convolve2_sep(f32([2]), nothing, x, SAME)), (x, x))


def test_integers_keep_their_type():
    assert_same(af.convolve1(upload(s32([2, 4, 8, 16])), upload(f32([0.5, 1, 0.5]))), s32([4, 9, 18, 20]))


def test_a_networks_convolution_flips_its_filters():
    images, filters = scattered(7, 6, 2, 2), scattered(3, 2, 2, 3)
    padded, dilated = np.pad(images, [(1, 1), (0, 0), (0, 0), (0, 0)]), np.insert(filters, 1, 0, axis=1)
    expected = np.empty((4, 4, 3, 2), np.float32)
    for k, n in np.ndindex(3, 2):
        expected[..., k, n] = sum(signal.convolve2d(padded[..., i, n], dilated[..., i, k], "valid") for i in (0, 1))[
            ::2
        ]
    assert_same(af.convolve2NN(upload(images), upload(filters), (2, 1), (1, 0), (1, 2)), expected)


@full_only
def test_a_short_list_is_filled_out_with_1():
    images, filters = scattered(7, 6, 2, 2), scattered(3, 2, 2, 3)
    for count, pair in [(1, (2, 1)), (0, (1, 1))]:
        expected = af.convolve2NN(upload(images), upload(filters), pair, pair, pair).to_ndarray()
        assert_same(c.af_convolve2_nn(images, filters, *(count, (2, 9)) * 3), expected)


def test_refusals():
    with refused(af.ERR.BATCH, "dim 1"):
        c.af_convolve1(scattered(9, 2), scattered(3, 3), SAME, 0)
    with refused(af.ERR.ARG, "mode", 2):
        c.af_convolve2(scattered(7, 6), scattered(3, 3), 2, 0)
    with refused(af.ERR.SIZE, "vector"):
        c.af_convolve2_sep(scattered(3, 3), scattered(3), scattered(7, 6), SAME)
    with refused(af.ERR.SIZE, "channels"):
        c.af_convolve2_nn(scattered(7, 6, 2), scattered(3, 3, 3), 1, (1,), 1, (0,), 1, (1,))
