"""Products and transposes, against NumPy."""

import arrayfire as af
import numpy as np
import pytest
from checks import assert_same, c32, counting, f32, full_only, refused, s32, scattered
from layer import c, upload

A, B, C = scattered(5, 4), scattered(4, 3), scattered(5, 3)
Z = c32(A + 1j * scattered(5, 4, seed=1))
NONE, TRANS, CTRANS, CONJ = af.MATPROP.NONE, af.MATPROP.TRANS, af.MATPROP.CTRANS, 4  # the package has no CONJ


@pytest.mark.parametrize(
    ("function", "a", "b"), [(af.matmul, A, B), (af.matmulTN, A.T, B), (af.matmulNT, A, B.T), (af.matmulTT, A.T, B.T)]
)
def test_each_form(function, a, b):
    assert_same(function(upload(a), upload(b)), A @ B)


@full_only
def test_a_large_product():
    a, b = scattered(130, 70), scattered(70, 150)
    assert_same(af.matmul(upload(a), upload(b)), a @ b)


def test_batches_broadcast():
    a, b = scattered(5, 4, 2, 1), scattered(4, 3, 1, 3)
    assert_same(af.matmul(upload(a), upload(b)), np.einsum("ijp,jkq->ikpq", a[..., 0], b[:, :, 0]))


def test_no_terms_make_zeros():
    assert_same(af.matmul(upload(A[:, :0]), upload(B[:0])), 0 * C)


def test_gemm():
    a, b, out = upload(A), upload(B), upload(C)
    assert_same(af.gemm(a, b, alpha=2, beta=5), 2 * A @ B)
    af.gemm(a.T, b, alpha=2, beta=-3, lhs_opts=TRANS, C=out)
    assert_same(out, 2 * A @ B - 3 * C)


def test_gemm_into_one_of_its_factors():
    square = scattered(4, 4)
    x = upload(square)
    af.gemm(x, x, beta=1, C=x)
    assert_same(x, square @ square + square)


def test_dot():
    x, y = upload(A[:, 0]), upload(A[:, 1])
    assert_same(af.dot(x, y), A[:, 0] @ A[:, 1])
    assert af.dot(x, y, return_scalar=True) == A[:, 0] @ A[:, 1]


@full_only
def test_conjugates():
    z, w = Z[:, 0], Z[:, 1]
    assert complex(*c.af_dot_all(z, w, CONJ, NONE)) == np.vdot(z, w)
    assert_same(af.matmul(upload(z), upload(w), CTRANS), np.vdot(z, w))
    assert_same((upload(Z).H, upload(z).H), (Z.conj().T, z.conj()[None]))


@pytest.mark.parametrize("dims", [(5, 4), (5, 1), (1, 4), (37, 35, 2, 3), (0, 3)])
def test_transposes(dims):
    host = counting(*dims)
    assert_same(upload(host).T, host.swapaxes(0, 1))


@full_only
def test_transposes_in_place():
    for host, conjugate in [(counting(37, 37, 2), False), (Z[:4], True)]:
        x = upload(host)
        af.transpose_inplace(x, conjugate)
        assert_same(x, host.swapaxes(0, 1).conj())


def test_refusals():
    one = f32([1]).tobytes()
    with refused(af.ERR.SIZE, "[5 4 1 1]", "[5 4 1 1]"):
        c.af_matmul(A, A, NONE, NONE)
    with refused(af.ERR.DIFF_TYPE, "f32", "s32"):
        c.af_matmul(A, s32(B), NONE, NONE)
    with refused(af.ERR.NOT_SUPPORTED, 32):
        c.af_matmul(A, B, af.MATPROP.UPPER, NONE)
    with refused(af.ERR.SIZE, "af_gemm"):
        c.af_gemm(A, NONE, NONE, one, A, B, one)
    with refused(af.ERR.SIZE, "vector"):
        c.af_dot(A, A, NONE, NONE)
    with refused(af.ERR.SIZE, "square"):
        c.af_transpose_inplace(A, False)
