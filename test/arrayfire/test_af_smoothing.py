"""Smoothing, equalising and deconvolving, against NumPy and SciPy."""

import arrayfire as af
import numpy as np
import pytest
from checks import LAYOUTS, assert_same, f32, full_only, refused, u32
from layer import c
from numpy.lib.stride_tricks import sliding_window_view
from pictures import PIXEL_TYPES, assert_near, for_each_image, noise, promoted
from scipy import fft, ndimage

IMAGE = noise(11, 7)


def bilateral(image, spatial, chromatic):
    radius = max(1, int(1.5 * spatial))
    windows = sliding_window_view(np.pad(image, radius, "edge"), (2 * radius + 1,) * 2)
    distances = ((np.indices(windows.shape[2:]) - radius) ** 2).sum(0)
    weights = np.exp(-distances / (2 * spatial**2) - (windows - image[..., None, None]) ** 2 / (2 * chromatic**2))
    return np.average(windows, (2, 3), weights)


@full_only
@pytest.mark.parametrize(("dtype", "spatial"), [*((dtype, 1.5) for dtype in PIXEL_TYPES), (np.float32, 20)])
def test_bilateral(dtype, spatial):
    images = noise(11, 7, 3, 2, dtype=dtype)
    expected = for_each_image(lambda image: bilateral(image, min(spatial, 11.5), 40), images)
    assert_near(c.af_bilateral(images, spatial, 40, True), expected, promoted(dtype))


@full_only
def test_a_sigma_of_zero_smooths_nothing():
    assert_same((c.af_bilateral(IMAGE, 0, 40, False), c.af_bilateral(IMAGE, 1, 0, False)), (IMAGE, IMAGE))


def mean_shift(image, radius, chromatic, iterations, real):
    """Of one image, with channels."""
    points = np.dstack([*np.indices(image.shape[:2]), image]).reshape(image[..., 0].size, -1).astype(real)

    def seek(centre):
        for _ in range(iterations):
            gaps = points - centre
            alike = points[(abs(gaps[:, :2]).max(1) <= radius) & ((gaps[:, 2:] ** 2).sum(1) <= chromatic**2)]
            if len(alike) == 0:
                break
            mean = np.trunc(alike.sum(0) * (real(1) / real(len(alike))))
            move, centre = mean - centre, mean
            if not move[:2].any() or abs(move[:2]).sum() + (move[2:] ** 2).sum() <= 1:
                break
        return centre[2:]

    return np.reshape([seek(point) for point in points], image.shape)


@pytest.mark.parametrize(
    ("dtype", "channels"),
    [(np.float32, 3), *(pytest.param(dtype, 1, marks=full_only) for dtype in PIXEL_TYPES)],
)
def test_mean_shift(dtype, channels):
    images = noise(11, 7, 3, 2).round().astype(dtype)
    expected = np.empty_like(images)
    for first, member in np.ndindex(3 // channels, 2):
        part = np.s_[:, :, first : first + channels, member]
        expected[part] = mean_shift(images[part], 2, 40 * channels, 5, promoted(dtype))
    assert_same(c.af_mean_shift(images, 1.5, 40 * channels, 5, channels == 3), expected)


def diffuse(image, timestep, conductance, flux, equation):
    scale = 2 * conductance**2 * np.mean(sum(slope**2 for slope in np.gradient(image)))
    padded = np.pad(image, 2, "edge")
    rises, squares = [], []
    for axis, step in [(0, 1), (0, -1), (1, 1), (1, -1)]:
        neighbour = np.roll(padded, step, axis)
        rises.append(neighbour - padded)
        squares.append(rises[-1] ** 2 + np.gradient((neighbour + padded) / 2, axis=1 - axis) ** 2)
    d, g = np.array(rises)[:, 2:-2, 2:-2], np.array(squares)[:, 2:-2, 2:-2]
    if equation == af.DIFFUSION.MCDE:
        speed = (np.exp(-g / scale) * d / np.sqrt(g + 1e-10)).sum(0)
        return image + timestep * speed * np.linalg.norm(d * (d * speed > 0), axis=0)
    return image + timestep * (d * (1 / (1 + g / scale) if flux == af.FLUX.QUADRATIC else np.exp(-g / scale))).sum(0)


@full_only
@pytest.mark.parametrize("dtype", PIXEL_TYPES)
@pytest.mark.parametrize("equation", [af.DIFFUSION.DEFAULT, af.DIFFUSION.MCDE])
@pytest.mark.parametrize("flux", [af.FLUX.DEFAULT, af.FLUX.QUADRATIC])
def test_diffusion(flux, equation, dtype):
    expected = images = (noise(11, 7, 2, 2) * [[1, 0.5], [0.25, 0.1]]).astype(dtype)
    for _ in range(3):
        expected = for_each_image(lambda image: diffuse(image, 0.125, 0.75, flux, equation), expected)
    assert_near(c.af_anisotropic_diffusion(images, 0.125, 0.75, 3, flux, equation), expected, promoted(dtype))


@full_only
def test_a_flat_image_does_not_diffuse():
    flat = f32(np.full((11, 7), 3))
    assert_same(c.af_anisotropic_diffusion(flat, 0.125, 1, 2, 0, 0), flat)


@full_only
@pytest.mark.parametrize("dtype", PIXEL_TYPES)
def test_difference_of_gaussians(dtype):
    def blur(radius):
        sigma = (2 * radius + 1) / 4
        return ndimage.gaussian_filter(images.astype(float), sigma, mode="constant", radius=radius, axes=(0, 1))

    images = noise(11, 7, 3, dtype=dtype)
    assert_near(c.af_dog(images, 1, 6), blur(1) - blur(6), promoted(dtype))


@full_only
@pytest.mark.parametrize("dtype", PIXEL_TYPES)
def test_equalising(dtype):
    images = (noise(11, 7, 3, top=4) ** 2).astype(dtype)
    counts = np.bincount(images.astype(int).ravel(), minlength=17)
    rise = f32(counts.cumsum() - counts[0])
    levels = rise * (f32(16) / rise[-1])
    assert_same(c.af_hist_equal(images, u32(counts)), levels[images.astype(int)].astype(dtype))


KERNEL = noise(4, 3, top=1 / 6) + np.pad(f32([[0.5]]), [(2, 1), (1, 1)])

# 13 + 4 grows to 18, and 8 + 3 to 12.
BLURRED = noise(13, 8)
PADDED = np.pad(BLURRED.astype(float), [(2, 3), (2, 2)], "edge")
CROP = np.s_[2:-3, 2:-2]


def blur(image):
    return ndimage.correlate(image, KERNEL[::-1, ::-1], mode="wrap", origin=(-1, 0))


def blur_backwards(image):
    return ndimage.correlate(image, KERNEL, mode="wrap")


@full_only
@pytest.mark.parametrize("method", [af.INVERSE_DECONV.DEFAULT, af.INVERSE_DECONV.TIKHONOV])
def test_inverse_deconvolution(method):
    gamma, observed, transfer = 0.25, fft.fft2(PADDED), fft.fft2(blur(np.pad([[1.0]], [(0, 17), (0, 11)])))
    damping = gamma if method == af.INVERSE_DECONV.TIKHONOV else gamma / (abs(observed) ** 2 - gamma)
    divisor = abs(transfer) ** 2 + damping
    expected = fft.ifft2(observed * transfer.conj() / divisor * (abs(divisor) >= gamma)).real
    assert_near(c.af_inverse_deconv(BLURRED, KERNEL, gamma, method), expected[CROP])


@full_only
def test_iterative_deconvolution():
    landweber = lucy = PADDED
    for _ in range(4):
        landweber = landweber + 0.5 * blur_backwards(PADDED - blur(landweber))
        lucy = lucy * blur_backwards(PADDED / blur(lucy))
    for method, expected in enumerate([landweber, landweber, lucy]):
        assert_near(c.af_iterative_deconv(BLURRED, KERNEL, 4, 0.5, method), expected[CROP])
    assert_same(c.af_iterative_deconv(0 * BLURRED, KERNEL, 2, 1, 2), 0 * BLURRED)


@full_only
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (c.af_bilateral, (1.5, 40, False)),
        (c.af_mean_shift, (1.5, 40, 3, False)),
        (c.af_anisotropic_diffusion, (0.125, 1, 2, 0, 0)),
        (c.af_inverse_deconv, (KERNEL, 0.25, 1)),
    ],
)
def test_views(function, arguments, layout):
    image = IMAGE.round()
    assert_near(function(LAYOUTS[layout](image), *arguments), function(image, *arguments).to_ndarray())


@pytest.mark.parametrize(
    ("error", "function", "arguments"),
    [
        (af.ERR.TYPE, c.af_bilateral, (IMAGE * np.complex64(1), 1, 1, False)),
        (af.ERR.ARG, c.af_mean_shift, (IMAGE, -1, 1, 1, False)),
        (af.ERR.ARG, c.af_mean_shift, (IMAGE, 1, 1, 0, False)),
        (af.ERR.SIZE, c.af_mean_shift, (IMAGE, 1, 1, 1, True)),
        (af.ERR.ARG, c.af_anisotropic_diffusion, (IMAGE, 0.1, 0, 1, 0, 0)),
        (af.ERR.ARG, c.af_anisotropic_diffusion, (IMAGE, 0.1, 1, 1, 3, 0)),
        (af.ERR.ARG, c.af_hist_equal, (IMAGE, u32(np.ones((2, 2))))),
        (af.ERR.ARG, c.af_dog, (IMAGE, -1, -1)),
        (af.ERR.SIZE, c.af_inverse_deconv, (noise(3, 3, 2), KERNEL, 1, 0)),
        (af.ERR.ARG, c.af_inverse_deconv, (IMAGE, KERNEL, 0, 0)),
        (af.ERR.ARG, c.af_iterative_deconv, (IMAGE, KERNEL, 0, 1, 0)),
        (af.ERR.ARG, c.af_iterative_deconv, (IMAGE, KERNEL, 1, np.inf, 0)),
    ],
)
def test_refusals(error, function, arguments):
    with refused(error, f"{function.args[0]}:"):
        function(*arguments)
