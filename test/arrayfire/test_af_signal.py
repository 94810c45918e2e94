"""Convolutions and filters, against SciPy."""

import arrayfire as af
import numpy as np
import pytest
from checks import assert_near, assert_same, f32, full_only, noise, refused, s32, scattered
from layer import c, read, upload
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


@full_only
@pytest.mark.parametrize("domain", af.CONV_DOMAIN)
@pytest.mark.parametrize("dtype", "fi")
def test_every_domain_gives_the_same(dtype, domain):
    x, taps = scattered(9).astype(dtype), scattered(3).astype(dtype)
    assert_near(af.convolve1(upload(x), upload(taps), SAME, domain), convolved(x, taps, SAME))


@full_only
@pytest.mark.parametrize("mode", [SAME, EXPAND])
@pytest.mark.parametrize(
    ("function", "dims", "widths", "dtype"),
    [
        (c.af_fft_convolve1, (11,), (4,), "f"),
        (c.af_fft_convolve1, (3,), (8,), "f"),
        (c.af_fft_convolve2, (7, 6), (2, 5), "F"),
        (c.af_fft_convolve3, (5, 4, 3), (3, 3, 2), "f"),
    ],
)
def test_transforms_of_each_rank(function, dims, widths, dtype, mode):
    x, taps = noise(*dims, dtype=dtype), noise(*widths, dtype=dtype)
    assert_near(function(x, taps, mode), convolved(x, taps, mode))


@full_only
def test_a_large_filter_is_transformed_unless_sums_are_asked_for():
    """Only direct sums of whole numbers are exact."""
    x, taps = scattered(500_000), scattered(3000)
    expected = convolved(x, taps, SAME)
    assert_same(c.af_convolve1(x, taps, SAME, af.CONV_DOMAIN.SPATIAL), expected)
    chosen = c.af_convolve1(x, taps, SAME, af.CONV_DOMAIN.AUTO)
    assert_near(chosen, expected)
    assert (read(chosen).ravel() != expected).any()


@full_only
def test_a_large_float_filter_keeps_the_whole_sums_of_integers():
    x, taps = s32(scattered(50_000)), scattered(3000)
    assert_same(c.af_convolve1(x, taps, SAME, af.CONV_DOMAIN.AUTO), s32(convolved(x, taps, SAME)))


BATCHES = [((2, 1), (1, 1)), ((1, 1), (2, 1)), ((2, 1), (2, 1)), ((2, 1), (1, 3))]


def by_columns(function, *arrays):
    signature = ",".join(f"(n{i})" for i in range(len(arrays))) + "->(n)"
    return np.vectorize(function, signature=signature)(*(x.T for x in arrays)).T.astype(arrays[0].dtype)


@full_only
@pytest.mark.parametrize("dtype", "fF")
@pytest.mark.parametrize(("signals", "filters"), BATCHES)
def test_filters_of_batches(signals, filters, dtype):
    x, b, a = noise(13, *signals, dtype=dtype), noise(4, *filters, dtype=dtype), noise(3, *filters, dtype=dtype)
    a[0] += 5
    assert_near(c.af_fft_convolve1(x, b, SAME), by_columns(lambda x, b: convolved(x, b, SAME), x, b))
    assert_near(c.af_fir(b, x), by_columns(lambda b, x: signal.lfilter(b, 1, x), b, x))
    assert_near(c.af_iir(b, a, x), by_columns(signal.lfilter, b, a, x))
    assert_near(c.af_iir(b, a[:1], x), by_columns(signal.lfilter, b, a[:1], x))


@pytest.mark.parametrize(("signals", "filters"), BATCHES)
def test_batches_broadcast(signals, filters):
    x, taps = scattered(9, *signals), scattered(3, *filters)
    expected = by_columns(lambda a, b: convolved(a, b, SAME), x, taps)
    assert_same(af.convolve1(upload(x), upload(taps)), expected)


@full_only
@pytest.mark.parametrize("mode", [SAME, EXPAND])
@pytest.mark.parametrize(("dims", "dtype"), [((7, 6), "f"), ((7, 6), "b"), ((70, 60), "f")])
def test_small_and_large_images_with_their_own_filters(dims, dtype, mode):
    x, taps = scattered(*dims, 3, reach=9).astype(dtype), scattered(4, 3, 3, reach=9).astype(dtype)
    expected = np.dstack([convolved(f32(x[..., i]), f32(taps[..., i]), mode) for i in range(3)])
    assert_same(c.af_convolve2(x, taps, mode, af.CONV_DOMAIN.SPATIAL), s32(expected).astype(dtype))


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


@full_only
@pytest.mark.parametrize(("stride", "padding", "dilation"), [((1, 1), (0, 0), (1, 1)), ((2, 3), (3, 1), (1, 2))])
def test_a_networks_gradients(stride, padding, dilation):
    """The convolution is linear in each operand, so its derivative by an element is its value at a unit array."""

    def forward(images, filters):
        padded = np.pad(images, [(padding[0],) * 2, (padding[1],) * 2, (0, 0), (0, 0)])
        reach = [step * (width - 1) + 1 for step, width in zip(dilation, filters.shape, strict=False)]
        windows = np.lib.stride_tricks.sliding_window_view(padded, reach, (0, 1))
        windows = windows[:: stride[0], :: stride[1], ..., :: dilation[0], :: dilation[1]]
        return np.einsum("xycnij,ijcf->xyfn", windows, filters[::-1, ::-1])

    def derivative(function, like):
        units = np.eye(like.size).reshape(-1, *like.shape)
        return f32([np.sum(incoming * function(unit)) for unit in units]).reshape(like.shape)

    images, filters = scattered(7, 6, 2, 3), scattered(3, 2, 2, 4)
    output = forward(images, filters)
    incoming = scattered(*output.shape)
    arguments = images, filters, output, 2, stride, 2, padding, 2, dilation
    by_filter, by_data = af.CONV_GRADIENT.FILTER, af.CONV_GRADIENT.DATA
    assert_same(
        c.af_convolve2_gradient_nn(incoming, *arguments, by_filter),
        derivative(lambda unit: forward(images, unit), filters),
    )
    assert_same(
        c.af_convolve2_gradient_nn(incoming, *arguments, by_data),
        derivative(lambda unit: forward(unit, filters), images),
    )
    with refused(af.ERR.SIZE, "differ"):
        c.af_convolve2_gradient_nn(incoming[1:], *arguments, by_data)


def test_refusals():
    with refused(af.ERR.ARG, "dim 1"):
        c.af_iir(scattered(3, 3), f32([1]), scattered(9, 2))
    with refused(af.ERR.ARG, "s32", "f32"):
        c.af_iir(f32([1]), s32([1]), scattered(9))
    with refused(af.ERR.BATCH, "dim 1"):
        c.af_convolve1(scattered(9, 2), scattered(3, 3), SAME, 0)
    with refused(af.ERR.ARG, "mode", 2):
        c.af_convolve2(scattered(7, 6), scattered(3, 3), 2, 0)
    with refused(af.ERR.SIZE, "vector"):
        c.af_convolve2_sep(scattered(3, 3), scattered(3), scattered(7, 6), SAME)
    with refused(af.ERR.SIZE, "channels"):
        c.af_convolve2_nn(scattered(7, 6, 2), scattered(3, 3, 3), 1, (1,), 1, (0,), 1, (1,))
