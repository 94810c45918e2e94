"""A transform or a product launches as many kernels through the layer as Tilefire's own call does."""

import ctypes as ct

import numpy as np
import pytest
from checks import full_only, noise
from layer import c, raw, upload
from scipy import sparse

BACKWARD, ORTHO, FORWARD = range(3)
SIDE = 96


class Stats(ct.Structure):
    _fields_ = [(name, ct.c_uint64) for name in ("size", "builds", "cache_loads", "launches")]


class FftOptions(ct.Structure):
    _fields_ = [("size", ct.c_size_t), ("lengths", ct.c_void_p), ("norm", ct.c_int)]


def tlf(name, *arguments):
    """The Tilefire that the layer has loaded, as if every function gave a pointer."""
    function = raw[f"tlf_{name}"]
    function.restype = ct.c_void_p
    return function(*(ct.c_void_p(value) if isinstance(value, int) else value for value in arguments))


def inside(x):
    """A handle starts with Tilefire's array."""
    return ct.cast(x.arr, ct.POINTER(ct.c_void_p))[0]


def launches(like, work):
    """Of a second run, since the first may fill tables."""
    stats, counts = Stats(ct.sizeof(Stats)), []
    for _ in range(2):
        scope = tlf("scope_open")
        work()
        tlf("scope_close", scope)
        tlf("get_stats", tlf("context_of", inside(like)), ct.byref(stats))
        counts.append(stats.launches)
    return counts[1] - counts[0]


def assert_same_launches(like, through_layer, direct):
    def evaluate_directly():
        result = direct()
        assert result
        tlf("eval", result)

    assert launches(like, lambda: c.af_eval(through_layer())) == launches(like, evaluate_directly)


@pytest.mark.parametrize(
    ("name", "factor", "norm"),
    [
        ("fft", 1, BACKWARD),
        ("ifft", 1 / 12, BACKWARD),
        ("ifft", 1, FORWARD),
        ("fft", 12**-0.5, ORTHO),
    ],
)
def test_transforms(name, factor, norm):
    x, options = upload(noise(12, 3, dtype="F")), FftOptions(ct.sizeof(FftOptions), None, norm)
    assert_same_launches(
        x,
        lambda: getattr(c, f"af_{name}")(x, factor, 0),
        lambda: tlf(f"{name}n", inside(x), 1, None, ct.byref(options)),
    )


@full_only
@pytest.mark.parametrize("factor", [1, 2**-22, 0.3])
def test_transforms_of_large_images(factor):
    """An unusual factor is fused only where a pass would cost more than building a kernel that has it."""
    x = upload(noise(2048, 2048))
    half = c.af_fft2_r2c(x, 1, 0, 0)
    assert_same_launches(x, lambda: c.af_fft2(x, factor, 0, 0), lambda: tlf("fftn", inside(x), 2, None, None))
    assert_same_launches(x, lambda: c.af_fft2_r2c(x, factor, 0, 0), lambda: tlf("rfftn", inside(x), 2, None, None))
    assert_same_launches(
        x, lambda: c.af_fft2_c2r(half, factor, False), lambda: tlf("irfftn", inside(half), 2, None, None)
    )


@full_only
@pytest.mark.parametrize("form", [0, 1])
def test_dense_products(form):
    x = upload(noise(SIDE, SIDE))
    assert_same_launches(x, lambda: c.af_matmul(x, x, form, 0), lambda: tlf("matmul", inside(x), inside(x)))


@full_only
@pytest.mark.parametrize("columns", [1, SIDE])
def test_sparse_products(columns):
    lines, b = sparse.csr_array(np.triu(noise(SIDE, SIDE), 80)), upload(noise(SIDE, columns))
    values, offsets, indices = parts = [upload(part) for part in (lines.data, lines.indptr, lines.indices)]
    a = c.af_create_sparse_array(SIDE, SIDE, *parts, 1)

    def shaped(x, *dims):
        return tlf("reshape", inside(x), len(dims), (ct.c_int64 * len(dims))(*dims))

    scope = tlf("scope_open")
    matrix = tlf("sparse_from_rows", SIDE, SIDE, shaped(offsets, -1), shaped(indices, -1), shaped(values, -1))
    factor = tlf("swap_axes", shaped(b, SIDE, SIDE), 0, 1) if columns > 1 else shaped(b, -1)
    try:
        assert_same_launches(b, lambda: c.af_matmul(a, b, 0, 0), lambda: tlf("sparse_times_dense", matrix, factor))
    finally:
        tlf("scope_close", scope)
