"""Templates and nearest neighbours, against NumPy and SciPy."""

import arrayfire as af
import numpy as np
import pytest
from checks import LAYOUTS, assert_same, f32, full_only, refused, u32
from layer import c, read
from pictures import PIXEL_TYPES, assert_near, for_each_image, noise, promoted
from scipy.spatial.distance import cdist

SAD, SSD, SHD = af.MATCH.SAD, af.MATCH.SSD, af.MATCH.SHD
MEASURES = [SAD, af.MATCH.ZSAD, af.MATCH.LSAD, SSD, af.MATCH.ZSSD, af.MATCH.LSSD]
IMAGE, TEMPLATE = noise(11, 7), noise(4, 3)


def matched(images, template, measure):
    def compare(window):
        shifted, scaled = template - template.mean() + window.mean(), template / template.mean() * window.mean()
        errors = window - {"Z": shifted, "L": scaled, "S": template}[measure.name[0]]
        return (abs(errors) ** (2 if measure.name.endswith("SSD") else 1)).sum()

    def match(image):
        padded = np.pad(image, [(0, width), (0, height)])
        scores = [compare(padded[x : x + width, y : y + height]) for x, y in np.ndindex(image.shape)]
        return np.reshape(scores, image.shape)

    width, height = template.shape
    template = template.astype(float)
    return for_each_image(match, images)


@full_only
@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("dims", [(4, 3), (13, 1)])
def test_templates(dims, measure):
    images, template = noise(11, 7, 3, 2), noise(*dims)
    assert_near(c.af_match_template(images, template, measure), matched(images, template, measure))


@full_only
@pytest.mark.parametrize("dtype", PIXEL_TYPES)
def test_templates_of_each_type(dtype):
    image, template = IMAGE.astype(dtype), TEMPLATE.astype(dtype)
    assert_near(c.af_match_template(image, template, SSD), matched(image, template, SSD), promoted(dtype))


@full_only
@pytest.mark.parametrize("layout", LAYOUTS)
def test_views(layout):
    image, template = LAYOUTS[layout](IMAGE), LAYOUTS[layout](TEMPLATE)
    assert_near(c.af_match_template(image, template, SAD), matched(IMAGE, TEMPLATE, SAD))
    assert_same(c.af_nearest_neighbour(image, IMAGE, 0, 1, SSD)[0], u32([range(7)]))


@full_only
@pytest.mark.parametrize("measure", [SAD, af.MATCH.ZSSD, af.MATCH.LSAD])
def test_windows_are_not_stored(measure):
    image = noise(150, 150)
    c.af_device_gc()
    before = c.af_device_mem_info()[0]
    scores = read(c.af_match_template(image, image[40:70, 90:120], measure))[..., 0, 0]
    assert np.unravel_index(scores.argmin(), scores.shape) == (40, 90)
    assert c.af_device_mem_info()[0] - before < 50 * image.nbytes


def nearest(distances, count, dtype):
    order = distances.argsort(0, kind="stable")[:count]
    return u32(order), np.take_along_axis(distances, order, 0).astype(dtype)


@full_only
@pytest.mark.parametrize(("measure", "metric"), [(SAD, "cityblock"), (SSD, "sqeuclidean")])
@pytest.mark.parametrize(("dtype", "widened"), ["ff", "BI", "hi", "LL"])
def test_nearest_neighbours(dtype, widened, measure, metric):
    queries, known = noise(5, 13).round().astype(dtype), noise(37, 13).round().astype(dtype)
    expected = nearest(cdist(known, queries, metric), 4, widened)
    assert_same(c.af_nearest_neighbour(queries, known, 1, 4, measure), expected)
    assert_same(c.af_nearest_neighbour(queries.T, known.T, 0, 4, measure), expected)


@full_only
@pytest.mark.parametrize("dtype", "BHIL")
def test_differing_bits(dtype):
    queries, known = (noise(count, 16, dtype=np.uint8) for count in (5, 37))
    counts = np.unpackbits(known[:, None] ^ queries, axis=2).sum(2)
    assert_same(c.af_hamming_matcher(queries.view(dtype), known.view(dtype), 1, 3), nearest(counts, 3, np.uint32))


@full_only
def test_more_queries_than_one_block():
    known = f32([np.arange(9000), np.zeros(9000)])
    chosen = np.random.default_rng(0).integers(0, 9000, (1, 2000))
    found = c.af_nearest_neighbour(known[:, chosen[0]] + f32(0.25), known, 0, 1, SAD)
    assert_same(found, (u32(chosen), f32(np.full(chosen.shape, 0.5))))


@pytest.mark.parametrize(
    ("error", "function", "arguments"),
    [
        (af.ERR.ARG, c.af_match_template, (IMAGE, TEMPLATE, af.MATCH.NCC)),
        (af.ERR.ARG, c.af_match_template, (IMAGE, u32(TEMPLATE), SAD)),
        (af.ERR.SIZE, c.af_match_template, (IMAGE, noise(2, 2, 2), SAD)),
        (af.ERR.SIZE, c.af_nearest_neighbour, (IMAGE, TEMPLATE, 0, 1, SAD)),
        (af.ERR.SIZE, c.af_nearest_neighbour, (IMAGE, IMAGE, 2, 1, SAD)),
        (af.ERR.SIZE, c.af_nearest_neighbour, (IMAGE, IMAGE, 0, 8, SAD)),
        (af.ERR.ARG, c.af_nearest_neighbour, (IMAGE, IMAGE, 0, 1, af.MATCH.ZSAD)),
        (af.ERR.DIFF_TYPE, c.af_nearest_neighbour, (IMAGE, u32(IMAGE), 0, 1, SAD)),
        (af.ERR.DIFF_TYPE, c.af_nearest_neighbour, (IMAGE, IMAGE, 0, 1, SHD)),
    ],
)
def test_refusals(error, function, arguments):
    with refused(error, f"{function.args[0]}:"):
        function(*arguments)
