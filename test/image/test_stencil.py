"""Stencils, against SciPy and np.pad. The values are small integers, so every sum is exact."""

import numpy as np
import pytest
from support import assert_same, counting, full_only

import tilefire as tl

ndimage = pytest.importorskip("scipy.ndimage")

LAPLACIAN = "return at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1) - 4 * at(0, 0);"


def noise(*shape, dtype=np.float32):
    return np.random.default_rng(0).integers(-99, 100, shape).astype(dtype)


def laplacian(x):
    return ndimage.laplace(x, mode="constant", axes=(-2, -1))


def weighted_sum(weights):
    """A body that correlates with these."""
    terms = []
    for index, weight in np.ndenumerate(weights):
        offsets = ", ".join(str(i - side // 2) for i, side in zip(index, weights.shape, strict=True))
        terms.append(f"{weight} * at({offsets})")
    return f"return {' + '.join(terms)};"


@full_only
@pytest.mark.parametrize("mode", ["constant", "nearest", "reflect", "mirror", "wrap"])
def test_each_mode(mode):
    x, weights = noise(131, 1100), counting(3, 5)
    actual = tl.stencil(x, weighted_sum(weights), (1, 2), mode=mode, cval=7)
    assert_same(actual, ndimage.correlate(x, weights, mode=mode, cval=7))


@full_only
@pytest.mark.parametrize(("mode", "numpys"), [("reflect", "symmetric"), ("mirror", "reflect"), ("wrap", "wrap")])
def test_a_radius_longer_than_the_array(mode, numpys):
    weights = counting(15)
    for length in (1, 2, 3, 7):
        x = noise(length, dtype=np.int32)
        expected = np.correlate(np.pad(x, 7, numpys), weights)
        assert_same(tl.stencil(x, weighted_sum(weights), 7, mode=mode), expected)


@full_only
@pytest.mark.parametrize(
    ("shape", "sides"), [((5003,), (5,)), ((3, 2, 301), (5,)), ((3, 37, 70), (3, 5)), ((2, 13, 21, 70), (3, 3, 3))]
)
def test_one_to_three_axes_with_a_batch_before_them(shape, sides):
    x, weights = noise(*shape), counting(*sides)
    actual = tl.stencil(x, weighted_sum(weights), [side // 2 for side in sides], mode="mirror")
    assert_same(actual, ndimage.correlate(x, np.array(weights, ndmin=x.ndim), mode="mirror"))


def test_a_radius_too_large_for_any_tile():
    x = noise(50, 70)
    assert_same(tl.stencil(x, "return at(-401, 333);", 401, mode="wrap"), np.roll(x, (401, -333), (0, 1)))


@full_only
@pytest.mark.parametrize(
    ("body", "shifts"),
    [
        ("return at(1);", (0, 0, 1)),
        ("return at (min(1, 2),\n(0), max(-1, -2));", (1, 0, -1)),
        ("// at(1)\n/* at(1, 2, 3)\n*/ return (float)(1) * convert_float(1) * at(1 /* up, down */, 0);", (0, 1, 0)),
    ],
)
def test_one_radius_serves_as_many_axes_as_the_body_reads(body, shifts):
    x = noise(4, 5, 6)
    assert_same(tl.stencil(x, body, 1, mode="wrap"), np.roll(x, np.negative(shifts), (0, 1, 2)))


def test_here_is_the_position_in_row_major_order():
    assert_same(tl.stencil(tl.zeros((70, 3, 5), tl.int32).T, "return here + 1;", 0), counting(5, 3, 70))


def test_the_game_of_life_moves_a_glider():
    body = """
        int alive = -at(0, 0);
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++)
                alive += at(dy, dx);
        return alive == 3 || (alive == 2 && at(0, 0));
    """
    start = np.pad(np.uint8([[0, 1, 0], [0, 0, 1], [1, 1, 1]]), (0, 6))
    board = tl.asarray(start)
    for _ in range(4 * 8):
        assert tl.stencil(board, body, 1, mode="wrap", out=board) is board
    assert_same(board, np.roll(start, (8, 8), (0, 1)))


@full_only
@pytest.mark.parametrize("dtype", [np.float16, np.complex64])
def test_the_result_has_the_inputs_type(dtype):
    x = noise(9, 11, dtype=dtype)
    if dtype is np.complex64:
        x.imag = x.real[::-1]
    assert_same(tl.stencil(x, LAPLACIAN, 1), laplacian(x.astype(np.result_type(x, np.float64))).astype(dtype))


@full_only
@pytest.mark.parametrize(
    "view",
    [lambda x: x[3:], lambda x: x[::2, ::-3], lambda x: x.T, lambda x: x * x, lambda x: x[:0]],
    ids=["offset", "stepped", "transposed", "lazy", "empty"],
)
def test_views_and_lazy_input(view):
    host = noise(37, 70)
    x = tl.asarray(host)
    assert_same(tl.stencil(view(x), LAPLACIAN, 1), laplacian(view(host)))
    assert_same(x, host)


def test_new_values_of_parameters_build_nothing():
    x, body = noise(300), "return gain * at(1) + bias;"
    shifted = np.append(x[1:], np.float32(0))
    assert_same(tl.stencil(x, body, 1, params={"gain": 0.5, "bias": 1}), 0.5 * shifted + 1)
    before = tl.stats()
    for gain, bias in [(3, -0.25), (np.float64(0.125), np.int8(2))]:
        actual = tl.stencil(x, body, 1, params={"gain": gain, "bias": bias})
        assert_same(actual, float(gain) * shifted + float(bias))
    assert [tl.stats()[name] - before[name] for name in ("builds", "cache_loads")] == [0, 0]


def test_numbers_beside_integers_are_longs_and_floats():
    actual = tl.stencil(counting(4), "return (large >> 40) + at(0) * share;", 0, params={"large": 2**42, "share": 0.5})
    assert_same(actual, np.int32([4, 5, 5, 6]))


def test_arrays_as_parameters():
    x, weights, source = noise(20, 30), np.int16([1, 2, 5]), noise(30, 20)
    body = "return w[0] * at(-1) + w[1] * at(0) + w[2] * at(1) + source[here] - top;"
    params = {"w": weights, "source": tl.asarray(source).T, "top": tl.max(x)}
    expected = ndimage.correlate1d(x, weights, mode="constant") + source.T - x.max()
    assert_same(tl.stencil(x, body, 1, params=params), expected)


def test_writing_over_the_input_shows_in_its_views_but_not_in_earlier_results():
    host = noise(131, 1100)
    x = tl.asarray(host)
    rows, doubled = x[5:], x + x
    tl.stencil(x, LAPLACIAN, 1, out=x)
    assert_same(x, laplacian(host))
    assert_same(rows, laplacian(host)[5:])
    assert_same(doubled, host + host)


def test_an_output_that_overlaps_the_input():
    host = noise(37, 70)
    x = tl.asarray(host)
    tl.stencil(x[:-1], LAPLACIAN, 1, out=x[1:])
    assert_same(x, np.vstack([host[:1], laplacian(host[:-1])]))


def test_an_output_of_another_type():
    x, out = noise(37, 70), tl.zeros((37, 70), tl.int32)
    tl.stencil(x, LAPLACIAN, 1, out=out)
    assert_same(out, laplacian(x).astype(np.int32))


@full_only
def test_a_computed_offset_past_the_radius_is_an_error():
    x = np.float32([1, 2, -1, -1000])
    with pytest.raises(IndexError, match="radius"):
        tl.stencil(x, "return at((int)at(0));", 1)


@full_only
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("T sum = at(0);\n\nreturn sum + missing;", r"stencil:3:.*missing"),
        ("T sum = at(0);\r\nsum += at(2);\r\nreturn sum;", r"(?s)stencil:2:.*offset_is_past_the_radius"),
        ("T sum = at(0);\nreturn sum + at(0, 1);", r"stencil:2:"),
        ('\n#include "more.cl"\nreturn at(0);', "line 2 of the body includes a file"),
        ("at(0);", "no return statement"),
    ],
)
def test_a_bad_body_is_refused_by_its_own_line_numbers(body, message):
    x = tl.asarray(noise(5))
    with pytest.raises(ValueError, match=message):
        tl.stencil(x, body, 1, out=x)
    assert_same(x, noise(5))


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"radius": -1}, ValueError, "radius -1"),
        ({"radius": 1.5}, TypeError, "integer"),
        ({"radius": ()}, ValueError, "radius for 0 axes"),
        ({"radius": (1, 1, 1)}, ValueError, r"radius for 3 axes, and shape \(3, 4\) has 2"),
        ({"mode": "edge"}, ValueError, "mode.*edge"),
        ({"cval": 2**31}, OverflowError, "i32"),
        ({"params": {"two words": 1}}, ValueError, '"two words" is not an identifier'),
        ({"params": {"here": 1}}, ValueError, '"here" has a name that is taken'),
        ({"params": {f"p{i}": i for i in range(17)}}, ValueError, "17 parameters"),
        ({"body": "return 0;\0"}, ValueError, "body"),
        ({"out": counting(3, 4)}, TypeError, "out: a ndarray"),
    ],
)
def test_bad_arguments_are_named(options, error, message):
    with pytest.raises(error, match=message):
        tl.stencil(counting(3, 4), **{"body": LAPLACIAN, "radius": 1, **options})


def test_bad_outputs_are_refused(other_device):
    x = tl.asarray(counting(3, 4))
    with pytest.raises(ValueError, match=r"output has shape \(4, 3\)"):
        tl.stencil(x, LAPLACIAN, 1, out=x.T)
    with pytest.raises(ValueError, match="broadcast"):
        tl.stencil(x, LAPLACIAN, 1, out=tl.broadcast_to(x[0], (3, 4)))
    with pytest.raises(ValueError, match="context"):
        tl.stencil(x, LAPLACIAN, 1, out=x.to_device(other_device))
