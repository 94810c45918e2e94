"""Patches, filters and measures of images, against NumPy and SciPy."""

import arrayfire as af
import numpy as np
import pytest
from checks import assert_close, assert_same, counting, f32, full_only, refused, s32, scattered, u32
from layer import c, upload
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage

IMAGES = scattered(7, 6, 2, reach=20)
PLAN = (3, 2, 2, 1, 1, 0)  # window, stride and padding


def patches_of(images):
    windows = sliding_window_view(np.pad(images, [(1, 1), (0, 0), (0, 0)]), (3, 2), (0, 1))[::2]
    return windows.transpose(3, 4, 0, 1, 2).reshape((6, -1, 2), order="F")


@pytest.mark.parametrize("as_columns", [True, False])
def test_patches(as_columns):
    def turned(patches):
        return patches if as_columns else patches.swapaxes(0, 1)

    assert_same(af.unwrap(upload(IMAGES), *PLAN, as_columns), turned(patches_of(IMAGES)))

    patches, sources = scattered(6, 20, 2), s32(patches_of(counting(7, 6, 2)))
    sums = f32(np.bincount(sources.ravel(), patches.ravel())[1:].reshape(IMAGES.shape, order="F"))
    x, out = upload(turned(patches)), upload(IMAGES)
    c.af_wrap_v2(out, x, 7, 6, *PLAN, as_columns)
    assert_same((af.wrap(x, 7, 6, *PLAN, as_columns), c.af_wrap_v2(x, 7, 6, *PLAN, as_columns)), (sums, sums))
    assert_same(out, IMAGES + sums)


@full_only
@pytest.mark.parametrize("border", [af.PAD.ZERO, af.PAD.SYM])
@pytest.mark.parametrize(
    ("ours", "reference", "outside"),
    [
        (af.minfilt, ndimage.minimum_filter, np.inf),
        (af.maxfilt, ndimage.maximum_filter, -np.inf),
        (af.medfilt2, ndimage.median_filter, 0),
    ],
)
def test_box_filters(ours, reference, outside, border):
    expected = reference(IMAGES, (3, 5, 1), mode="mirror" if border == af.PAD.SYM else "constant", cval=outside)
    assert_same(ours(upload(IMAGES), 3, 5, border), expected)


@full_only
def test_other_medians():
    x = upload(IMAGES)
    assert_same(af.medfilt(x, 3, 5), ndimage.median_filter(IMAGES, (3, 5, 1), mode="constant"))
    assert_same(af.medfilt1(x, 3, af.PAD.SYM), ndimage.median_filter(IMAGES, (3, 1, 1), mode="mirror"))
    column = IMAGES[:, 0, 0]
    assert_same(af.medfilt2(upload(column), 3, 3, af.PAD.SYM), ndimage.median_filter(column, 3, mode="mirror"))


@full_only
@pytest.mark.parametrize(
    ("erode", "dilate", "mask"),
    [
        (af.erode, af.dilate, f32([[1, 1, 0], [0, 1, 0], [0, 1, 0]])[..., None]),
        (af.erode, af.dilate, f32([[1, 0, 0, 1], [0, 0, 2, 0]])[..., None]),
        (af.erode3, af.dilate3, f32(counting(3, 3, 3) % 4 == 2)),
    ],
    ids=["odd", "even", "volume"],
)
def test_morphology_takes_the_mask_as_it_lies(erode, dilate, mask):
    x, edges = upload(IMAGES), {"footprint": mask, "mode": "constant"}
    assert_same(erode(x, upload(mask)), ndimage.minimum_filter(IMAGES, cval=np.inf, **edges))
    assert_same(dilate(x, upload(mask)), ndimage.maximum_filter(IMAGES, cval=-np.inf, **edges))


@full_only
def test_gradients():
    assert_same(af.gradient(upload(IMAGES)), np.gradient(IMAGES, axis=(0, 1)))
    column = IMAGES[:, 0, 0]
    assert_same(af.gradient(upload(column)), (np.gradient(column), 0 * column))


@full_only
@pytest.mark.parametrize(("given", "result"), [(np.float32, f32), (np.uint8, s32)])
def test_sobel(given, result):
    image = (6 * IMAGES[..., 0] + 120).astype(given)
    expected = tuple(ndimage.sobel(result(image), dim, mode="mirror") for dim in range(2))
    assert_same(af.sobel_derivatives(upload(image)), expected)


@full_only
@pytest.mark.parametrize(("given", "sigmas"), [((1.5, 0.75), (1.5, 0.75)), ((0, 0), (1.25, 1))])
def test_gaussian_kernels(given, sigmas):
    rows, columns = np.ogrid[-2:3, -1.5:2]
    weights = np.exp(-((rows / sigmas[0]) ** 2 + (columns / sigmas[1]) ** 2) / 2)
    assert_close(af.gaussian_kernel(5, 4, *given), weights / weights.sum())


@full_only
@pytest.mark.parametrize("sigma", [1e-3, 1e-30])
def test_a_narrow_gaussian_is_its_centre(sigma):
    assert_close(af.gaussian_kernel(5, 4, sigma, sigma), np.outer([0, 0, 1, 0, 0], [0, 0.5, 0.5, 0]))


@full_only
def test_histograms_count_outliers_in_the_end_bins():
    images = IMAGES + 0.5
    counts = u32([np.histogram(image.clip(-8, 12), 5, (-8, 12))[0] for image in images.T]).T
    assert_same(af.histogram(upload(images), 5, -8, 12), counts[:, None])
    assert_same(af.histogram(upload(images[..., 0]), 5, -8, 12), counts[:, 0])


@pytest.mark.parametrize(
    ("error", "function", "arguments"),
    [
        (af.ERR.ARG, c.af_unwrap, (IMAGES, 8, 2, 1, 1, 0, 0, True)),
        (af.ERR.ARG, c.af_unwrap, (IMAGES, 2, 2, 0, 1, 0, 0, True)),
        (af.ERR.ARG, c.af_unwrap, (IMAGES, 2, 2, 1, 1, 2, 0, True)),
        (af.ERR.SIZE, c.af_wrap, (IMAGES, 7, 6, *PLAN, True)),
        (af.ERR.ARG, c.af_minfilt, (IMAGES, 0, 3, 0)),
        (af.ERR.ARG, c.af_medfilt1, (IMAGES, 3, 4)),
        (af.ERR.ARG, c.af_medfilt, (IMAGES, 3, 3, 4)),
        (af.ERR.SIZE, c.af_erode, (IMAGES, IMAGES)),
        (af.ERR.ARG, c.af_sobel_operator, (IMAGES, 5)),
        (af.ERR.ARG, c.af_gaussian_kernel, (0, 3, 1, 1)),
        (af.ERR.ARG, c.af_histogram, (IMAGES, 0, 0, 1)),
    ],
)
def test_refusals(error, function, arguments):
    with refused(error, f"{function.args[0]}:"):
        function(*arguments)
