"""Factorisations and systems, against SciPy's LAPACK."""

import arrayfire as af
import numpy as np
import pytest
from checks import HAS_DOUBLES, LAYOUTS, assert_near, assert_same, f32, full_only, noise, refused, s32
from declared import CONSTANTS
from layer import c, read, upload
from scipy import linalg

each_type = pytest.mark.parametrize("dtype", "fFd" if HAS_DOUBLES else "fF")
each_shape = pytest.mark.parametrize("dims", [(7, 7), (9, 4), (3, 8), (1, 1)])
NONE, UPPER, LOWER, UNIT = (CONSTANTS[f"AF_MAT_{name}"] for name in ("NONE", "UPPER", "LOWER", "DIAG_UNIT"))


def matrix(x):
    return read(x)[:, :, 0, 0]


def well_conditioned(order, dtype="f"):
    """Its rows must be swapped."""
    return noise(order, order, dtype=dtype) + order * np.eye(order, dtype=dtype)[::-1]


def test_the_package_solves():
    a, b = well_conditioned(5), noise(5, 2)
    assert af.is_lapack_available()
    assert_near(af.solve(upload(a), upload(b)), np.linalg.solve(a, b))


@full_only
@each_type
@each_shape
def test_lu(dims, dtype):
    a = noise(*dims, dtype=dtype)
    places, lower, upper = linalg.lu(a, p_indices=True)
    packed, swaps, _ = linalg.get_lapack_funcs("getrf", [a])(a)
    for actual, expected in zip(c.af_lu(a), [lower, upper, s32(np.argsort(places))], strict=True):
        assert_near(actual, expected)
    for as_swaps, pivots in [(True, swaps + 1), (False, np.argsort(places))]:
        target = upload(a)
        assert_same(c.af_lu_inplace(target, as_swaps), s32(pivots))
        assert_near(target, packed)


@full_only
@each_type
@each_shape
def test_qr(dims, dtype):
    a = noise(*dims, dtype=dtype)
    (packed, tau), _ = linalg.qr(a, mode="raw")
    for actual, expected in zip(c.af_qr(a), [*linalg.qr(a), tau], strict=True):
        assert_near(actual, expected)
    target = upload(a)
    assert_near(c.af_qr_inplace(target), tau)
    assert_near(target, packed)


@full_only
@each_type
@each_shape
@pytest.mark.parametrize("function", [c.af_svd, c.af_svd_inplace])
def test_svd(function, dims, dtype):
    a = noise(*dims, dtype=dtype)
    u, values, vh = function(a)
    assert_near(values, linalg.svdvals(a))
    u, vh = matrix(u), matrix(vh)
    np.testing.assert_allclose(u @ linalg.diagsvd(read(values).ravel(), *dims) @ vh, a, atol=1e-4)
    for factor in (u, vh):
        np.testing.assert_allclose(factor @ factor.conj().T, np.eye(len(factor)), atol=1e-5)


@full_only
@each_type
@pytest.mark.parametrize("is_upper", [False, True])
def test_cholesky_reads_one_triangle(is_upper, dtype):
    root = well_conditioned(6, dtype)
    is_read = (np.triu if is_upper else np.tril)(np.ones((6, 6), bool))
    a = np.where(is_read, root @ root.conj().T, 99)
    expected, target = linalg.cholesky(a, lower=not is_upper), upload(a)
    factor, info = c.af_cholesky(a, is_upper)
    assert (info, c.af_cholesky_inplace(target, is_upper)) == (0, 0)
    assert_near(factor, expected)
    assert_near(target, np.where(is_read, expected, a))


@full_only
@pytest.mark.parametrize("order", [1, 2, 5, 7])
def test_cholesky_names_the_first_minor_that_is_not_positive(order):
    diagonal = np.full(7, 4, np.float32)
    diagonal[[order - 1, -1]] = -1
    factor, info = c.af_cholesky(np.diag(diagonal), False)
    assert info == order == c.af_cholesky_inplace(np.diag(diagonal), True)
    assert_same(factor, np.diag(f32(2 * (np.arange(1, 8) < order))))


@full_only
@pytest.mark.parametrize("is_upper", [False, True])
def test_a_minor_that_holds_nan_is_not_positive(is_upper):
    factor, info = c.af_cholesky(f32([[4, np.nan, 2], [np.nan, 5, 1], [2, 1, 9]]), is_upper)
    assert info == 2
    assert_same(factor, np.diag(f32([2, 0, 0])))


@full_only
@each_type
@each_shape
def test_solves_and_pseudoinverses_of_batches(dims, dtype):
    a, b = noise(*dims, 2, 3, dtype=dtype), noise(dims[0], 2, 2, 3, dtype=dtype, seed=1)
    a += 4 * np.eye(*dims, dtype=dtype)[..., None, None]
    inverses = np.linalg.pinv(a.T).T
    assert_near(c.af_pinverse(a, 1e-6, NONE), inverses)
    assert_near(c.af_solve(a, b, NONE), (b.T @ inverses.T).T)


@full_only
@pytest.mark.parametrize("properties", [UPPER, LOWER, UPPER | UNIT, LOWER | UNIT])
def test_triangles(properties):
    a, b = well_conditioned(6)[::-1] / 4, noise(6, 3)
    expected = linalg.solve_triangular(a, b, lower=bool(properties & LOWER), unit_diagonal=bool(properties & UNIT))
    assert_near(c.af_solve(a, b, properties), expected)


@full_only
@each_type
def test_square_matrices(dtype):
    a, b = well_conditioned(7, dtype), noise(7, 3, dtype=dtype)
    packed = upload(a)
    swaps = c.af_lu_inplace(packed, True)
    assert_near(c.af_solve_lu(packed, swaps, b, NONE), np.linalg.solve(a, b))
    assert_near(c.af_inverse(a, NONE), np.linalg.inv(a))
    assert complex(*c.af_det(a)) == pytest.approx(np.linalg.det(a), rel=1e-5)
    with refused(af.ERR.SIZE, "pivot is outside 1 to 7"):
        c.af_solve_lu(packed, s32([8] * 7), b, NONE)


@full_only
def test_a_singular_matrix_gives_nan_and_spoils_no_other():
    singular, b = f32([[1, 2], [2, 4]]), f32([[1], [3]])
    x = read(c.af_solve(np.dstack([singular, f32([[2, 0], [0, 4]])]), np.dstack([b, b]), NONE))
    np.testing.assert_array_equal(x[:, 0, :, 0], [[np.nan, 0.5], [np.nan, 0.75]])
    assert np.isnan(read(c.af_inverse(singular, NONE))).all()
    triangle = f32([[2, 0], [1, 0]])
    assert_same(c.af_solve(triangle, b, LOWER), f32([0.5, np.nan]))
    assert np.isnan(read(c.af_solve_lu(triangle, s32([1, 2]), b, NONE))).all()
    assert_near(c.af_solve(f32([[1, 0], [1, 0], [1, 0]]), f32([1, 2, 6]), NONE), f32([3, 0]))


@full_only
def test_tolerances():
    a = np.diag(f32([8, 2, 0.5]))
    assert [c.af_rank(a, tolerance) for tolerance in (0.1, 1, 10)] == [3, 2, 0]
    assert_near(c.af_pinverse(a, 0.03, NONE), np.diag(f32([0.125, 0.5, 0])))


@full_only
@pytest.mark.parametrize("dtype", "fF")
def test_norms(dtype):
    a = noise(7, 4, dtype=dtype)
    expected = {
        f"VECTOR_{name}": np.linalg.norm(a.ravel(), p) for name, p in {1: 1, 2: 2, "INF": np.inf, "P": 3}.items()
    }
    expected |= {f"MATRIX_{name}": np.linalg.norm(a, p) for name, p in {1: 1, 2: 2, "INF": np.inf}.items()}
    expected["MATRIX_L_PQ"] = np.linalg.norm(np.linalg.norm(a, 3, axis=0), 1.5)
    actual = {name: c.af_norm(a, CONSTANTS[f"AF_NORM_{name}"], 3, 1.5) for name in expected}
    assert actual == pytest.approx(expected, rel=1e-5)


@full_only
@pytest.mark.parametrize("layout", LAYOUTS)
def test_views(layout):
    a, b = well_conditioned(5), noise(5, 2)
    target = LAYOUTS[layout](a)
    assert_near(c.af_solve(target, LAYOUTS[layout](b), NONE), np.linalg.solve(a, b))
    c.af_lu_inplace(target, True)
    assert_near(target, linalg.lu_factor(a)[0])


def test_refusals():
    a = noise(3, 3)
    with refused(af.ERR.ARG, "s32"):
        c.af_lu(s32(a))
    with refused(af.ERR.BATCH, "[3 3 2 1]"):
        c.af_qr(noise(3, 3, 2))
    with refused(af.ERR.SIZE, "[3 4 1 1]", "square"):
        c.af_inverse(noise(3, 4), NONE)
    with refused(af.ERR.SIZE, "[3 3 1 1]", "[4 1 1 1]"):
        c.af_solve(a, noise(4), NONE)
    with refused(af.ERR.DIFF_TYPE):
        c.af_solve(a, noise(3, dtype="F"), NONE)
    with refused(af.ERR.NOT_SUPPORTED):
        c.af_solve(a, a, CONSTANTS["AF_MAT_SYM"])
    with refused(af.ERR.ARG, "tolerance"):
        c.af_pinverse(a, -1, NONE)
    with refused(af.ERR.ARG, "norm"):
        c.af_norm(a, 8, 1, 1)
