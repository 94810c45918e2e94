"""Labels and the measurements of labelled objects in `tilefire.ndimage`."""

import numpy as np
import pytest
from image_oracle import assert_matches, check, noise, scipys
from support import assert_same, full_only

import tilefire as tl
from tilefire import ndimage

IMAGE, BLOBS = noise(13, 37, dtype=float), noise(13, 37, seed=1) < 0.5
LABELS, COUNT = scipys.label(BLOBS)
STATISTICS = ["sum", "sum_labels", "mean", "variance", "standard_deviation", "minimum", "maximum", "center_of_mass"]
ORDERS = ["median", "minimum_position", "maximum_position", "extrema"]


def test_label():
    check("label", BLOBS)
    check("label", BLOBS, np.ones((3, 3)))
    output = tl.empty(BLOBS.shape, tl.int32)
    assert ndimage.label(BLOBS, output=output) == COUNT
    assert_same(output, LABELS)


def test_all_ones_are_one_component():
    labels, count = ndimage.label(np.ones((13, 37), bool))
    assert count == 1
    assert_same(labels, np.ones((13, 37), np.int32))


@pytest.mark.parametrize("name", ["sum", "mean", "variance", "center_of_mass"])
def test_sums_by_label(name):
    check(name, IMAGE, LABELS, [3, 1, 0, COUNT + 5, 3])


@full_only
@pytest.mark.parametrize("shape", [(70,), (9, 1, 33), (4, 5, 6, 7)])
def test_labels_and_boxes_in_any_rank(shape):
    x = noise(*shape) < 0.4
    check("label", x, output=np.uint16)
    check("label", x, scipys.generate_binary_structure(x.ndim, 2))
    check("find_objects", scipys.label(x)[0])


@full_only
def test_find_objects():
    for max_label in (0, 3, COUNT + 2):
        check("find_objects", np.where(LABELS == 2, -1, LABELS), max_label)
    check("find_objects", noise(13, 37, dtype=np.uint8), 300)
    check("find_objects", np.zeros((3, 4), np.int32), 2)
    check("find_objects", np.array(2, np.int32))
    assert ndimage.find_objects(np.zeros((0, 4), np.int32)) == []


@full_only
@pytest.mark.parametrize("name", STATISTICS + ORDERS)
def test_each_way_to_choose_elements(name):
    check(name, IMAGE)
    check(name, IMAGE, LABELS)
    check(name, IMAGE, LABELS, 3)
    check(name, IMAGE, LABELS, np.arange(COUNT, -1, -1))
    check(name, IMAGE, LABELS[5], LABELS[5, :4])


@full_only
@pytest.mark.parametrize("name", STATISTICS + ORDERS)
@pytest.mark.parametrize("factor", [2**50, -7, 0.5])
def test_labels_that_are_huge_negative_or_floats(name, factor):
    index = np.array([5, 1, 2, 5])
    ours = getattr(ndimage, name)(IMAGE, LABELS.astype(int) * factor, index * factor)
    assert_matches(ours, getattr(scipys, name)(IMAGE, LABELS, index))


@full_only
@pytest.mark.parametrize("name", [*STATISTICS, "median"])
def test_integers(name):
    x = noise(13, 37, dtype=np.uint8)
    check(name, x, LABELS, [1, 2, 4])
    check(name, x, LABELS)


@full_only
def test_labels_that_do_not_occur():
    index = [COUNT + 1, 2, -1]
    for name in STATISTICS:
        check(name, IMAGE, LABELS, index)
    assert np.isnan(ndimage.median(IMAGE, LABELS, index).tolist()).tolist() == [True, False, True]
    check("sum", IMAGE, LABELS, [[1, 2], [3, 4]])
    for name in ("sum", "mean", "median", "minimum"):
        assert getattr(ndimage, name)(IMAGE, LABELS, []).shape == (0,)
    assert ndimage.center_of_mass(IMAGE, LABELS, []) == ndimage.maximum_position(IMAGE, LABELS, []) == []
    assert ndimage.maximum(IMAGE[:0], LABELS[:0], [1]).tolist() == [0]


@full_only
def test_ties_go_to_the_first_and_nan_spreads():
    x, labels = [1, 1, 2, np.nan, 0], [1, 1, 2, 2, 2]
    assert ndimage.maximum_position(x, labels, [1, 2]) == ndimage.minimum_position(x, labels, [1, 2]) == [(0,), (3,)]
    for measure in (ndimage.minimum, ndimage.median):
        assert_same(measure(x, labels, [1, 2]), [1, np.nan])


@full_only
def test_histogram():
    x = np.round(IMAGE * 10)
    for chosen in [(), (LABELS,), (LABELS, 3), (LABELS, [3, COUNT + 1, 0])]:
        check("histogram", x, 1, 9, 4, *chosen)
