"""Matrix products, contractions and conv2d, against NumPy and SciPy. The elements are whole, so results are exact."""

import numpy as np
import pytest
from support import DTYPES, assert_same, full_only, layouts, refused, scattered

import tilefire as tl

A, B, C = scattered(17, 33), scattered(33, 19), scattered(17, 19)


@full_only
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((5,), (5,)), ((3, 5), (5,)), ((5,), (5, 4)), ((3, 5), (5, 4)), ((2, 1, 3, 5), (3, 5, 4)), ((3, 1), (1, 4)),
        ((3, 0), (0, 4)), ((0, 5), (5, 4)), ((0, 17, 33), (33, 19)), ((17, 0), (0, 19)),
        ((17, 33), (33, 19)), ((129, 65), (65, 67)), ((3, 17, 33), (33, 19)), ((2, 1, 17, 33), (3, 33, 19)),
        ((9, 9001), (9001, 10)),
    ],
)  # fmt: skip
def test_shapes(first, second):
    a, b = scattered(*first), scattered(*second, reach=7)
    assert_same(tl.matmul(a, b), a @ b)


def test_views_and_lazy_inputs():
    for a in layouts(A):
        for b in layouts(B):
            assert_same(a @ b, A @ B)
    assert_same(tl.asarray(A)[3:, 5:] @ tl.asarray(B)[5:, 1:-2], A[3:, 5:] @ B[5:, 1:-2])
    assert_same(tl.broadcast_to(A[0], (17, 33)) @ B, A[[0] * 17] @ B)


def test_operators():
    square = scattered(33, 33)
    x = same = tl.asarray(A)
    assert_same(x @ B, A @ B)
    assert_same(A @ tl.asarray(B), A @ B)
    assert_same(x.dot(B), A @ B)
    x @= square
    assert x is same
    assert_same(x, A @ square)


def test_integers_wrap():
    a, b = A.astype(np.int32) * 2**27, B.astype(np.int32)
    assert_same(tl.matmul(a, b), a @ b)


@full_only
@pytest.mark.parametrize("dtype", ["?", "u1", "i8", "f2", "f8", "c8"])
def test_other_types(dtype):
    side = 5 if dtype == "c8" else 17
    a, b = (abs(scattered(side, side, reach=reach)).astype(dtype) for reach in (3, 4))
    if dtype == "c8":
        a, b = a + 1j * b, b - 2j * a
    assert_same(tl.matmul(a, b), a @ b)
    assert_same(tl.vecdot(a, b), np.vecdot(a, b))


@pytest.mark.parametrize("name", ["matmul", "dot", "vecdot", "outer", "tensordot"])
def test_result_types(name):
    # With no results there is nothing to build.
    shapes = {"vecdot": [(0, 2), (2,)], "tensordot": [(0, 2, 2), (2, 2)]}.get(name, [(0, 2), (2, 2)])
    for first in DTYPES:
        for second in (first, np.int8, np.float32):
            a, b = np.ones(shapes[0], first), np.ones(shapes[1], second)
            assert_same(getattr(tl, name)(a, b), getattr(np, name)(a, b))


@pytest.mark.parametrize("side", [4, 17])
def test_gemm(side):
    a, b, c = A[:side].copy(), B[:, :side].copy(), C[:side, :side].copy()
    out = tl.asarray(c)
    earlier = out + 1
    assert tl.gemm(a, b, out, alpha=np.float64(0.5), beta=-2) is out
    assert_same(out, 0.5 * (a @ b) - 2 * c)
    assert_same(earlier, c + 1)
    assert_same(tl.gemm(a, b, tl.asarray(c * np.nan)), a @ b)


@pytest.mark.parametrize("view", [np.s_[2:19, 3:22], np.s_[16::-1, :38:2]])
def test_gemm_into_a_view_leaves_the_rest(view):
    host = scattered(21, 41)
    x = tl.asarray(host)
    tl.gemm(A, B, x[view], beta=1)
    host[view] += A @ B
    assert_same(x, host)


@full_only
def test_gemm_works_in_a_type_that_holds_the_answer():
    large = np.full((20, 20), 2_000_000_000, np.int32)
    total = tl.gemm(large, np.ones_like(large), tl.zeros((20, 20), dtype=tl.uint64))
    assert_same(total, np.full((20, 20), 40_000_000_000, np.uint64))
    small = np.full((2, 2), 2**-10, np.float16)
    assert_same(tl.gemm(small, small, tl.asarray(small), alpha=0, beta=2**17), np.full_like(small, 128))


@pytest.mark.parametrize("dtype", [np.float32, np.int8])
def test_a_broadcast_operand_is_copied_or_cast_once(dtype):
    weights = scattered(128, 64).astype(dtype)
    device = tl.Device(memory_limit=1 << 20, separate=True)
    rows = scattered(200, 2, 128)
    spaced = tl.asarray(np.repeat(weights, 2, axis=1), device=device)[:, ::2]
    assert_same(tl.asarray(rows, device=device) @ tl.broadcast_to(spaced, (200, 128, 64)), rows @ weights)


def test_gemm_into_its_operand():
    host = scattered(17, 17)
    x = tl.asarray(host)
    tl.gemm(x, x.T, x.T, beta=1)
    assert_same(x, (host @ host.T).T + host)


@pytest.mark.parametrize(("first", "second"), [((5,), (5,)), ((2, 3, 5), (5,)), ((3, 5), (2, 5, 4)), ((), (3,))])
def test_dot(first, second):
    a, b = scattered(*first), scattered(*second, reach=7)
    assert_same(tl.dot(a, b), np.dot(a, b))


def test_vecdot():
    assert_same(tl.vecdot(A, A[0]), np.vecdot(A, A[0]))
    assert_same(tl.vecdot(A, C[:, :1], axis=0), np.vecdot(A, C[:, :1], axis=0))
    assert tl.vecdot(np.complex64([1j, 2]), np.complex64([3j, 1 + 1j])).item() == 5 + 2j


def test_outer():
    assert_same(tl.outer(A[:2], B[0]), np.outer(A[:2], B[0]))


@pytest.mark.parametrize("axes", [0, 1, 2, (0, 2), ([2, 0], [1, -1]), ((), ()), [(1, 0, 2), (0, 2, 1)]])
def test_tensordot(axes):
    a, b = scattered(2, 3, 3), scattered(3, 3, 2, reach=7)
    assert_same(tl.tensordot(a, b, axes=axes), np.tensordot(a, b, axes))


def test_tensordot_takes_a_tall_slice_as_a_batch_with_no_copy():
    images = scattered(3, 4, 35, 33)
    window, weights = tl.asarray(images)[:, 1:3, 1:34], tl.asarray(B)
    before = tl.stats()["launches"]
    tl.eval(tl.tensordot(window.copy(), weights, axes=1))
    with_copy = tl.stats()["launches"] - before
    assert_same(tl.tensordot(window, weights, axes=1), np.tensordot(images[:, 1:3, 1:34], B, 1))
    assert tl.stats()["launches"] - before - with_copy < with_copy


def convolved(images, filters, stride=1, padding=0, dilation=1):
    """SciPy's correlation of each padded image with each dilated filter, at every stride."""
    signal = pytest.importorskip("scipy.signal")
    (down, across), (top, left), (tall, wide) = (np.broadcast_to(each, 2) for each in (stride, padding, dilation))
    count, channels, height, width = filters.shape
    spread = np.zeros((count, channels, (height - 1) * tall + 1, (width - 1) * wide + 1), filters.dtype)
    spread[..., ::tall, ::wide] = filters
    padded = np.pad(images.reshape(-1, *images.shape[-3:]), [(0, 0), (0, 0), (top, top), (left, left)])
    maps = np.array([[signal.correlate(image, each, "valid", "direct")[0] for each in spread] for image in padded])
    return maps.reshape(*images.shape[:-3], *maps.shape[1:])[..., ::down, ::across]


IMAGES, FILTERS = scattered(3, 2, 11, 13), scattered(9, 2, 3, 3)
SPACING = {"stride": (2, 3), "padding": (4, 1), "dilation": (1, 2)}


@pytest.mark.parametrize("options", [{}, {"stride": 2}, {"padding": 1}, {"dilation": 2}, SPACING])
def test_conv2d(options):
    assert_same(tl.conv2d(IMAGES, FILTERS, **options), convolved(IMAGES, FILTERS, **options))


def test_conv2d_with_any_batch():
    for images in (IMAGES[0], IMAGES[:, None]):
        assert_same(tl.conv2d(images, FILTERS), convolved(images, FILTERS))
    assert_same(tl.conv2d(IMAGES[:0], FILTERS), np.zeros((0, 9, 9, 11), np.float32))


def test_conv2d_with_one_oblong_filter():
    filters = scattered(1, 2, 2, 3)
    assert_same(tl.conv2d(IMAGES, filters), convolved(IMAGES, filters))


def test_conv2d_of_views_and_lazy_inputs():
    for images, filters in zip(layouts(IMAGES), layouts(FILTERS), strict=True):
        assert_same(tl.conv2d(images, filters), convolved(IMAGES, FILTERS))


def test_conv2d_in_groups():
    filters = scattered(6, 1, 3, 3)
    halves = [convolved(IMAGES[:, g : g + 1], filters[3 * g : 3 * g + 3], **SPACING) for g in (0, 1)]
    assert_same(tl.conv2d(IMAGES, filters, groups=2, scratch_bytes=1, **SPACING), np.concatenate(halves, axis=1))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("matmul(A, C)", ValueError, [(17, 33), (17, 19)]),
        ("matmul(tl.ones((2, 3, 4)), tl.ones((5, 4, 3)))", ValueError, [(2, 3, 4), (5, 4, 3)]),
        ("asarray(A) @ 2", ValueError, [(17, 33), ()]),
        ("asarray(A) @ 'B'", TypeError, []),
        ("asarray(A).__imatmul__(B)", ValueError, [(17, 19), (17, 33)]),
        ("zeros((0, 33), int).__imatmul__(B)", TypeError, ["float64", "int64"]),
        ("gemm(A, B, tl.asarray(A))", ValueError, [(17, 19), (17, 33)]),
        ("gemm(A, B, C)", TypeError, ["ndarray"]),
        ("gemm(A, B, tl.zeros((17, 19), int))", TypeError, []),
        ("gemm(A, B, tl.asarray(C), alpha=1j)", TypeError, ["alpha"]),
        ("gemm(A, B, tl.asarray(C), beta=[1])", TypeError, ["beta"]),
        ("gemm(A, B, tl.broadcast_to(C[0], (17, 19)))", ValueError, ["broadcast"]),
        ("dot(A, C)", ValueError, [(17, 33), (17, 19)]),
        ("vecdot(A, C)", ValueError, [(17, 33), (17, 19)]),
        ("tensordot(A, B)", ValueError, [(17, 33), (33, 19)]),
        ("tensordot(A, B, 3)", ValueError, [(17, 33), (33, 19)]),
        ("tensordot(A, B, -1)", ValueError, [-1]),
        ("tensordot(A, B, ([0, 1], [0]))", ValueError, ["one length"]),
        ("tensordot(A, B, ([1, 1], [0, 0]))", ValueError, ["twice"]),
        ("tensordot(A, B, (2, 0))", IndexError, ["axis 2"]),
        ("conv2d(IMAGES, FILTERS[:, :1])", ValueError, [(3, 2, 11, 13), (9, 1, 3, 3)]),
        ("conv2d(IMAGES, FILTERS, dilation=6)", ValueError, ["larger"]),
        ("conv2d(IMAGES, FILTERS, groups=0)", ValueError, ["groups 0"]),
        ("conv2d(IMAGES, FILTERS, stride=0)", ValueError, ["stride 0"]),
        ("conv2d(IMAGES, FILTERS, scratch_bytes=0)", ValueError, ["scratch_bytes 0"]),
    ],
)
def test_refusals(call, error, words):
    with refused(error, *words):
        eval(f"tl.{call}")
