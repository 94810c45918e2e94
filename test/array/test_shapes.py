"""Views, and the functions that move elements."""

import numpy as np
import pytest
from support import assert_same, counting, full_only

import tilefire as tl

HOST = counting(2, 3, 4)


def in_both(call):
    """The results of one expression, in which `xp` is each library and `x` an array of it."""
    x, host = tl.asarray(HOST), HOST.copy()
    return x, eval(call, {"xp": tl, "x": x}), host, eval(call, {"xp": np, "x": host})


VIEWS = [
    "x.reshape(6, 4)",
    "x.reshape((-1, 2))",
    "xp.reshape(x, 24)",
    "x.ravel()",
    "xp.ascontiguousarray(x[1])",
    "x.transpose()",
    "x.transpose(1, 0, 2)",
    "x.transpose((1, 0, -1))",
    "xp.permute_dims(x, (1, 0, 2))",
    "xp.matrix_transpose(x)",
    "x.swapaxes(0, -2)",
    "xp.moveaxis(x, 0, -1)",
    "xp.moveaxis(x, (0, 2), (1, 0))",
    "xp.flip(x)",
    "xp.flip(x, (0, 1))",
    "xp.flip(x, ())",
    "x[:1, :, :1].squeeze()",
    "xp.squeeze(x[:1, :1], axis=-2)",
    "xp.expand_dims(x, axis=-1)",
    "xp.expand_dims(x, (0, -2))",
]


@pytest.mark.parametrize("call", VIEWS)
def test_views(call):
    x, view, host, host_view = in_both(call)
    assert_same(view, host_view)
    corner = (-1,) * view.ndim
    view[corner] = host_view[corner] = 0
    assert_same(x, host)


COPIES = [
    "x.T.reshape(-1)",
    "x[..., ::2].ravel()",
    "x.flatten()",
    "xp.ascontiguousarray(x[0].T)",
    "xp.concat([x, x[:1]])",
    "xp.concat((x, x[..., :1]), axis=-1)",
    "xp.concat([x, x[0]], axis=None)",
    "xp.concat([x[0, 0], [0.5]])",
    "xp.stack([x[0], x[1]], axis=1)",
    "xp.tile(x[0], (2, 1, 2))",
    "xp.tile(x[0], 2)",
    "x.repeat(2)",
    "xp.repeat(x, 2, axis=1)",
    "xp.repeat(x, [2, 0, 1], axis=1)",
    "xp.repeat(x, xp.asarray(2), axis=1)",
    "xp.roll(x, 5)",
    "xp.roll(x, -1, axis=1)",
    "xp.roll(x, (1, 6), axis=(0, 2))",
    "xp.roll(x, 1, axis=(1, 1))",
    "xp.roll(x, 1, axis=())",
    "xp.diff(x[0] * x[0])",
    "xp.diff(x[0] * x[0], n=2, axis=0)",
    "xp.diff(x[0], prepend=x[1, 0, 0], append=x[1])",
    "xp.pad(x[0], 1)",
    "xp.pad(x[0], (1, 2), constant_values=7)",
    "xp.pad(x[0], [(1, 2), (3, 1)], constant_values=[(-1, -2), (-3, -4)])",
    "xp.pad(x[0], 1, constant_values=(8, 9))",
    *(f"xp.pad(x[0], [(7, 0), (2, 9)], {mode!r})" for mode in ("edge", "symmetric", "reflect", "wrap")),
]


@full_only
@pytest.mark.parametrize("call", COPIES)
def test_copies(call):
    x, result, _, expected = in_both(call)
    x.fill(0)
    assert_same(result, expected)


@pytest.mark.parametrize("call", ["x.diagonal()", "x.diagonal(1, 2, 1)", "xp.broadcast_to(x[0, 0], (2, 4))"])
def test_views_that_numpy_makes_read_only(call):
    x, view, host, host_view = in_both(call)
    x[0] = host[0] = 0
    assert_same(view, host_view)


def test_functions_that_give_several_views():
    x = tl.asarray(HOST)
    for view, expected in zip(tl.unstack(x, axis=-2), np.moveaxis(HOST, 1, 0), strict=True):
        assert_same(view, expected)
    for view, expected in zip(
        tl.broadcast_arrays(x[0, :, :1], HOST[0, 0]), np.broadcast_arrays(HOST[0, :, :1], HOST[0, 0]), strict=True
    ):
        assert_same(view, expected)


def test_reshape_can_insist():
    x = tl.asarray(HOST)
    copied, viewed = x.reshape(-1, copy=True), x[..., ::2].reshape(-1, copy=False)
    x[0, 0, 0] = 0
    assert (int(copied[0]), int(viewed[0])) == (1, 0)
    with pytest.raises(ValueError, match="needs a copy"):
        x.T.reshape(-1, copy=False)


def test_roll_by_any_amount():
    assert tl.roll(counting(3), 3 * 2**70 + 1).tolist() == [3, 1, 2]
    assert tl.roll(counting(0), 1).shape == (0,)


@full_only
def test_transposes_that_move_elements():
    host = counting(2, 3, 3)
    x = tl.asarray(host)
    moved = tl.transpose_copy(x)
    assert moved.strides == host.strides
    assert_same(moved, host.mT)
    tl.transpose_in_place(x)
    assert_same(x, host.mT)

    z = tl.asarray(np.complex64([[1j, 2j], [3j, 4j]]))
    tl.transpose_in_place(z, conjugate=True)
    assert z.tolist() == [[-1j, -3j], [-2j, -4j]]


@full_only
@pytest.mark.parametrize("columns", [False, True])
def test_unwrap_and_its_adjoint(columns):
    options = {"stride": (2, 1), "padding": (1, 2), "dilation": (1, 2), "columns": columns}
    images = counting(2, 5, 6)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(images, [(0, 0), (1, 1), (2, 2)]), (2, 5), (1, 2))
    expected = windows[:, ::2, :, :, ::2].reshape(2, -1, 6)
    expected = expected.mT if columns else expected
    assert_same(tl.unwrap(images, (2, 3), **options), expected)

    # Each element of `expected` is the number of the pixel that it came from, or 0 for padding.
    patches = counting(*expected.shape)
    sums = np.bincount(expected.ravel(), patches.ravel(), minlength=images.size + 1)[1:]
    assert_same(tl.wrap(patches, (5, 6), (2, 3), **options), sums.astype(np.int32).reshape(images.shape))


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("x.reshape(5, -1)", ValueError),
        ("x.transpose(0, 0, 1)", ValueError),
        ("x[0, 0].mT", ValueError),
        ("x.squeeze(0)", ValueError),
        ("tl.flip(x, (0, -3))", ValueError),
        ("tl.moveaxis(x, (0, 1), 2)", ValueError),
        ("tl.broadcast_arrays(x, x.T)", ValueError),
        ("tl.concat([])", ValueError),
        ("tl.stack([x, x.T])", ValueError),
        ("tl.roll(x, (1, 2), (0, 1, 2))", ValueError),
        ("tl.repeat(x, -1)", ValueError),
        ("tl.pad(x, -1)", ValueError),
        ("tl.pad(x, 1.5)", TypeError),
        ("tl.pad(x, (1, 2, 3))", ValueError),
        ("tl.pad(x, 1, 'middle')", ValueError),
        ("tl.pad(x, 1, 'edge', constant_values=1)", ValueError),
        ("tl.unwrap(x, (1, 1, 1))", ValueError),
        ("tl.unwrap(x, 1, stride=0)", ValueError),
        ("tl.unwrap(x, 1, dilation=(1, 0))", ValueError),
        ("tl.transpose_in_place(x)", ValueError),
        ("tl.transpose_in_place(HOST)", TypeError),
    ],
)
def test_refusals(call, error):
    with pytest.raises(error):
        eval(call, globals(), {"x": tl.asarray(HOST)})
