"""Samples and comparisons that the tests of images share."""

import numpy as np
from checks import HAS_DOUBLES, four_dims
from layer import read

PIXEL_TYPES = [np.float32, np.uint8, np.int16, *[np.float64] * HAS_DOUBLES]


def noise(*dims, dtype=np.float32, top=255, seed=0):
    return np.random.default_rng([seed, *dims]).uniform(0, top, dims).astype(dtype)


def promoted(dtype):
    return np.float64 if dtype == np.float64 else np.float32


def for_each_image(function, images):
    """Applies a function of one matrix of doubles to a batch."""
    images = four_dims(images).astype(float)
    return np.stack(
        [np.stack([function(image) for image in batch.transpose(2, 0, 1)], 2) for batch in np.moveaxis(images, 3, 0)], 3
    )


def assert_near(actual, expected, dtype=np.float32, tolerance=1e-5):
    """The type and the dims, and the values to within a fraction of the largest."""
    actual, expected = read(actual), four_dims(expected)
    assert (actual.dtype, actual.shape) == (dtype, expected.shape)
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance * np.abs(expected).max())
