"""tl.linalg against scipy.linalg: its own functions, and its keywords for those that NumPy has too."""

import inspect
import itertools

import numpy as np
import pytest
from matrices import TYPES, agree, assert_near, definite, general, with_junk
from numpy.linalg import LinAlgError
from support import assert_same, counting, full_only, layouts, refused, run_python

import tilefire as tl

scipys = pytest.importorskip("scipy.linalg")

NAMES = ["lu", "lu_factor", "lu_solve", "cho_factor", "cho_solve", "solve_triangular"]
SHAPES = [(4, 4), (2, 5, 3), (2, 1, 3, 5)]
SYSTEMS = [((3, 3), (3,)), ((2, 3, 3), (3,)), ((3, 3), (2, 3, 4)), ((2, 1, 3, 3), (4, 3, 2))]


def check(name, *arguments, **keywords):
    agree(scipys, name, *arguments, **keywords)


# Each way to solve a positive definite system, of which the last takes only its upper triangle.
SOLVERS = [
    lambda linalg, a, b: linalg.lu_solve(linalg.lu_factor(a), b),
    lambda linalg, a, b: linalg.cho_solve(linalg.cho_factor(a), b),
    lambda linalg, a, b: linalg.solve(a, b, assume_a="pos"),
    lambda linalg, a, b: linalg.solve_triangular(a, b),
]


@pytest.mark.parametrize("name", [*NAMES, "expm"])
def test_parameters_and_defaults(name):
    ours, theirs = (inspect.signature(getattr(each, name)).parameters.values() for each in (tl.linalg, scipys))
    assert [(p.name, p.kind, p.default) for p in ours] == [(p.name, p.kind, p.default) for p in theirs]


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("shape", SHAPES)
def test_lu(shape, dtype):
    host = general(*shape, dtype=dtype)
    for permute_l, p_indices in itertools.product((False, True), repeat=2):
        check("lu", host, permute_l, p_indices=p_indices)
    check("lu_factor", host)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize(("a", "b"), SYSTEMS)
def test_solvers_broadcast(a, b, dtype):
    a, b = definite(*a, dtype=dtype), general(*b, dtype=dtype)
    for solver in SOLVERS:
        assert_near(solver(tl.linalg, a, b), solver(scipys, a, b))


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("trans", [0, 1, 2])
def test_lu_solve_takes_scipys_factors(trans, dtype):
    check("lu_solve", scipys.lu_factor(general(2, 4, 4, dtype=dtype)), general(4, 2, dtype=dtype), trans)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("lower", [False, True])
def test_cholesky_factors_go_either_way(lower, dtype):
    a, b = with_junk(definite(2, 4, 4, dtype=dtype), not lower), general(4, 2, dtype=dtype)
    factor, side = tl.linalg.cho_factor(a, lower, check_finite=False)
    assert side is lower
    assert_near(factor, scipys.cholesky(a, lower, check_finite=False))
    check("cholesky", a, lower=lower, check_finite=False)
    check("cho_solve", (np.asarray(factor), side), b)
    check("cho_solve", scipys.cho_factor(a, lower, check_finite=False), b, check_finite=False)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("trans", [0, 1, 2, "N", "T", "C"])
def test_solve_triangular_reads_one_triangle(trans, dtype):
    for lower, unit_diagonal in itertools.product((False, True), repeat=2):
        a = with_junk(general(2, 4, 4, dtype=dtype) + 3 * np.eye(4, dtype=dtype), not lower)
        if unit_diagonal:
            a[:, range(4), range(4)] = 0, np.nan, 5, 1
        check("solve_triangular", a, general(4, 2, dtype=dtype), trans, lower, unit_diagonal, check_finite=False)


@full_only
@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize(
    "structure",
    ["gen", "general", "sym", "symmetric", "her", "hermitian", "pos", "positive definite", "banded", "diagonal",
     "tridiagonal", "lower triangular", "upper triangular"],
)  # fmt: skip
def test_solve_reads_only_the_structure_it_is_told_of(structure, lower, dtype):
    a = general(4, 4, dtype=dtype) + 5 * np.eye(4, dtype=dtype)
    check("solve", a, general(4, 2, dtype=dtype), assume_a=structure, lower=lower)


@full_only
@pytest.mark.parametrize("solver", SOLVERS[2:])
def test_a_system_is_solved_in_the_common_type(solver):
    a = definite(3, 3, dtype=np.float32)
    for b in general(3), general(3, dtype=np.complex128), np.arange(3):
        assert_near(solver(tl.linalg, a, b), solver(scipys, a.astype(np.float64), b))


def test_scipys_keywords_on_numpys_names():
    a, square = general(5, 3), general(3, 3)
    assert_near(tuple(tl.linalg.qr(a, mode="economic", check_finite=False)), scipys.qr(a, mode="economic"))
    check("svd", a, compute_uv=False, lapack_driver="gesvd")
    check("eigvalsh", square, lower=False)


def test_nothing_is_overwritten():
    host = definite(3, 3)
    x = tl.asarray(host)
    for name in [
        "lu",
        "lu_factor",
        "cho_factor",
        "inv",
        "det",
        "cholesky",
        "qr",
        "eigh",
        "eigvalsh",
        "eig",
        "eigvals",
        "svd",
        "svdvals",
    ]:
        getattr(tl.linalg, name)(x, overwrite_a=True)
    tl.linalg.solve(x, x, overwrite_a=True, overwrite_b=True)
    for name, a in ("lu_solve", (x, [0, 1, 2])), ("cho_solve", (x, True)), ("solve_triangular", x):
        getattr(tl.linalg, name)(a, x, overwrite_b=True)
    assert_same(x, host)


@full_only
def test_views():
    a, b = counting(2, 3, 3, dtype=np.float64) % 5 + 12 * np.eye(3), counting(2, 3, 2, dtype=np.float64)
    for x, y in zip(layouts(a), layouts(b), strict=True):
        assert_near(tl.linalg.lu(y), scipys.lu(b))
        for solver in SOLVERS:
            assert_near(solver(tl.linalg, x, y), solver(scipys, a, b))
    for solver in SOLVERS:
        assert_near(solver(tl.linalg, tl.broadcast_to(a[0], a.shape), b), solver(scipys, a[0], b))


@pytest.mark.parametrize("shape", [(0, 0), (3, 0), (2, 0, 3), (0, 3, 2)])
def test_empty_factors_still_multiply(shape):
    *stack, m, n = shape
    k = min(m, n)
    assert [x.shape for x in tl.linalg.lu(np.ones(shape))] == [(*stack, m, m), (*stack, m, k), (*stack, k, n)]
    check("lu", np.ones(shape), permute_l=True)
    assert_near(tl.linalg.lu_factor(np.ones(shape)), (np.ones(shape), np.ones((*stack, k), np.int32)))


@pytest.mark.parametrize(("a", "b"), [((0, 0), (0,)), ((0, 0), (0, 2)), ((3, 3), (3, 0)), ((0, 3, 3), (3,))])
def test_empty_systems(a, b):
    a, b = np.ones(a) + np.eye(a[-1]), np.ones(b)
    for solver in SOLVERS:
        assert_near(solver(tl.linalg, a, b), np.linalg.solve(a, b))


def test_lu_factor_warns_of_a_singular_matrix():
    host = definite(2, 3, 2, 2)
    host[1, 1:] = [[1, 2], [2, 4]]
    check("lu", host)
    with pytest.warns(scipys.LinAlgWarning, match=r"lu_factor: the matrix is singular: U\[1, 1\]"):
        tl.linalg.lu_factor(host[1, 1])
    with pytest.warns(tl.linalg.LinAlgWarning, match=r"matrix \(1, 1\) of the stack is singular") as caught:
        factors = tl.linalg.lu_factor(host)
    assert [each.filename for each in caught] == [__file__]
    with refused(LinAlgError, "lu_solve: matrix (1, 1) of the stack is singular"):
        tl.linalg.lu_solve(factors, np.ones(2))


@full_only
def test_the_warning_does_not_need_scipy():
    done = run_python("-c", "import sys, tilefire as tl; tl.linalg.lu_factor([[0.0]]); print('scipy' in sys.modules)")
    assert done.stdout == "False\n"
    assert "LinAlgWarning: lu_factor: the matrix is singular" in done.stderr


def test_errors_name_the_first_bad_matrix():
    host = definite(2, 3, 2, 2)
    host[1, 1:, 1, 1] = 0
    for solver in SOLVERS[1:]:
        with refused(LinAlgError, "matrix (1, 1) of the stack"):
            solver(tl.linalg, host, np.ones(2))


@pytest.mark.parametrize("value", [np.nan, np.inf])
@pytest.mark.parametrize(
    "call",
    [
        "lu(bad", "lu_factor(bad", "cho_factor(bad", "lu_solve((good, [0, 1]), bad", "cho_solve((bad, False), good",
        "cho_solve((good, False), bad", "solve_triangular(bad, good", "solve_triangular(good, bad", "solve(bad, good",
        "solve(good, bad", "inv(bad", "det(bad", "cholesky(bad", "qr(bad",
    ],
)  # fmt: skip
def test_check_finite(call, value):
    name, given = call.partition("(")[0], {"tl": tl, "good": np.eye(2), "bad": np.array([[4, 1], [value, 3]])}
    with refused(ValueError, f"{name}: the array", "NaN or an infinity") as caught:
        eval(f"tl.linalg.{call})" if name in NAMES else f"tl.linalg.{call}, check_finite=True)", given)
    assert caught.type is ValueError
    if name not in ("cholesky", "lu_factor"):  # which an infinity leaves indefinite, or singular
        eval(f"tl.linalg.{call}, check_finite=False)", given)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("lu(a[0])", ValueError, "lu: shape (2,)"),
        ("cho_factor(a[:1])", ValueError, "not square"),
        ("solve_triangular(a[:1], [1])", ValueError, "not square"),
        ("solve_triangular(a, [1, 2, 3])", ValueError, "2 rows"),
        ("solve_triangular(a, a, trans=3)", ValueError, "solve_triangular: trans 3"),
        ("lu_solve((a, [0, 1]), a, 'H')", ValueError, "lu_solve: trans 'H'"),
        ("lu_solve((a, [0]), a)", ValueError, "pivots"),
        ("lu_solve((a, [0, 2]), a)", IndexError, "pivot is outside 0 to 1"),
        ("lu_solve((a, [0.0, 1.0]), a)", TypeError, "pivots"),
        ("cho_solve(([a, a], [True, False]), a)", ValueError, "all lower or all upper"),
        ("cholesky(a, lower=True, upper=True)", ValueError, "both"),
        ("solve(a, a, assume_a='nice')", ValueError, "solve: assume_a 'nice'"),
        ("svd(a, lapack_driver='other')", ValueError, "svd: lapack_driver 'other'"),
        ("eigh(a, a)", TypeError, "eigh: UPLO"),
    ],
)
def test_bad_arguments(call, error, words):
    with refused(error, words):
        eval(f"tl.linalg.{call}", {"tl": tl, "a": np.eye(2)})
