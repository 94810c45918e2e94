"""The names and parameters of `tilefire.ndimage`, and the arguments that its functions share."""

import dataclasses
import inspect

import numpy as np
import pytest
from image_oracle import assert_matches, check, noise, scipys
from support import assert_same, full_only, refused

import tilefire as tl
from tilefire import ndimage
from tilefire._engine.absent import REASONS

IMAGE = noise(13, 37)


def parameters(function):
    return [(each.name, each.kind, each.default) for each in inspect.signature(function).parameters.values()]


@pytest.mark.parametrize("name", [name for name in scipys.__all__ if callable(getattr(scipys, name))])
def test_each_of_scipys_functions_has_its_parameters_or_a_reason(name):
    if name in ndimage.__all__:
        assert parameters(getattr(ndimage, name)) == parameters(getattr(scipys, name))
    else:
        with refused(AttributeError, name, REASONS[f"scipy.ndimage.{name}"]):
            getattr(ndimage, name)


def test_output_may_be_an_array_or_the_input():
    expected = scipys.uniform_filter(IMAGE)
    x = tl.asarray(IMAGE)
    for output in (tl.empty_like(x), np.empty_like(IMAGE), x):
        assert ndimage.uniform_filter(x, output=output) is output
        assert_matches(tl.asarray(output), expected)


def test_a_filter_that_does_nothing_gives_a_copy():
    x = tl.asarray(IMAGE)
    for result in (ndimage.gaussian_filter(x, 0), ndimage.minimum_filter(x, 1), ndimage.laplace(x, axes=())):
        assert_same(result, IMAGE)
        result[...] = 0
    assert_same(x, IMAGE)


@pytest.mark.parametrize("shape", [(), (0,), (3, 0)])
def test_empty_arrays_and_rank_0(shape):
    x = np.ones(shape, np.float32)
    for name in ("gaussian_filter", "uniform_filter", "median_filter", "maximum_filter", "grey_opening"):
        check(name, x, 3)
    for name in ("laplace", "binary_erosion", "binary_dilation", "binary_fill_holes", "label", "spline_filter"):
        check(name, x)
    check("correlate", x, np.full((3,) * x.ndim, 2))
    if shape:
        check("zoom", x, 2)
        check("shift", x, 1)
        check("distance_transform_edt", x)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("uniform_filter(x, (3, 3, 3))", ValueError, "size has 3 values"),
        ("uniform_filter(x, 3, mode='edge')", ValueError, "mode 'edge'"),
        ("uniform_filter(x, 3, origin=2)", ValueError, "origin 2"),
        ("uniform_filter(x, 3, axes=(0, -2))", ValueError, "twice"),
        ("uniform_filter(x, 3, axes=2)", ValueError, "axis 2"),
        ("uniform_filter(x, 3, tl.empty(4))", ValueError, "shape (4,)"),
        ("uniform_filter(x + 1j, 3, x)", TypeError, "complex"),
        ("uniform_filter1d(x, 0)", ValueError, "size 0"),
        ("gaussian_filter(x, 1, -1)", ValueError, "order -1"),
        ("gaussian_filter(x, 1e12, 1)", ValueError, "radius"),
        ("gaussian_filter1d(x, 0)", ValueError, "sigma 0"),
        ("correlate(x, [1, 2])", ValueError, "must have 2 axes"),
        ("correlate1d(x, [])", ValueError, "empty"),
        ("median_filter(x)", ValueError, "neither a size nor a footprint"),
        ("median_filter(x, 3, mode=['wrap', 'mirror'])", ValueError, "separable"),
        ("minimum_filter(x, footprint=[[0, 0]])", ValueError, "only zeros"),
        ("minimum_filter(x + 1j, 3)", TypeError, "no order"),
        ("rank_filter(x, 9, 3)", ValueError, "rank 9"),
        ("percentile_filter(x, 101, 3)", ValueError, "percentile 101"),
        ("grey_erosion(x, footprint=[[1, 1]], structure=[[1]])", ValueError, "structure has shape"),
        ("binary_erosion(x, mask=x[0])", ValueError, "mask has shape"),
        ("binary_erosion(x, iterations=1.5)", TypeError, "integer"),
        ("shift(x, 1, order=6)", ValueError, "order 6"),
        ("zoom(x, -1)", ValueError, "zoom -1"),
        ("rotate(x, 10, axes=(0,))", ValueError, "not two"),
        ("rotate(x, np.nan)", ValueError, "angle nan"),
        ("map_coordinates(x, [[1.0]])", ValueError, "2 axes"),
        ("affine_transform(x, np.ones((3, 3)))", ValueError, "last row"),
        ("affine_transform(x, np.ones(3))", ValueError, "shape (3,)"),
        ("label(x, np.ones((3, 5)))", ValueError, "shape (3, 3)"),
        ("label(x, np.tri(3))", ValueError, "symmetric"),
        ("label(np.arange(600) % 2, output=np.uint8)", ValueError, "300 labels"),
        ("find_objects(x)", TypeError, "integers"),
        ("distance_transform_edt(x, return_distances=False)", ValueError, "both false"),
    ],
)
def test_bad_arguments(call, error, words):
    with refused(error, words):
        eval(f"ndimage.{call}", globals(), {"x": tl.asarray(IMAGE)})


@full_only
def test_tables_go_to_the_device_of_the_image(other_device):
    x, cross = tl.asarray(IMAGE, device=other_device), scipys.generate_binary_structure(2, 1)
    labels, _ = ndimage.label(x > 0.5)
    for result in (
        ndimage.correlate(x, cross),
        ndimage.grey_dilation(x, structure=cross),
        ndimage.binary_fill_holes(x, ndimage.generate_binary_structure(2, 1)),
        ndimage.zoom(x, 2),
        ndimage.fourier_shift(x, 1),
        ndimage.median(x, labels, [1, 2]),
        ndimage.extrema(x, labels, [1, 2])[0],
    ):
        assert result.device is other_device


@full_only
def test_without_float64_integers_are_computed_in_float32(monkeypatch):
    device = tl.Device(separate=True)
    monkeypatch.setattr(device, "info", dataclasses.replace(device.info, has_f64=False))
    flat = tl.full((9, 40), 255, tl.uint8, device=device)
    for result in (ndimage.gaussian_filter(flat, 1.3), ndimage.uniform_filter(flat, 7), ndimage.zoom(flat, 2.9)):
        assert_same(result, np.full(result.shape, 255, np.uint8))
    assert ndimage.spline_filter(flat).dtype == ndimage.fourier_gaussian(flat, 1).dtype == np.float32
