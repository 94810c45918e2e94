"""The iterative solvers, beside SciPy's and beside dense solutions."""

import inspect

import numpy as np
import pytest
from support import assert_same, calls, full_only, refused, scattered

import tilefire as tl
from tilefire.sparse import csr_array, linalg
from tilefire.sparse.linalg import LinearOperator, aslinearoperator, bicgstab, cg, eigsh, gmres, lsqr

scipy_sparse = pytest.importorskip("scipy.sparse")
scipy_linalg = pytest.importorskip("scipy.sparse.linalg")

N = 37
TYPES = ["float32", *(pytest.param(name, marks=full_only) for name in ("float64", "complex64", "complex128"))]
SOLVERS = [cg, bicgstab, gmres]


def banded(dtype="float32", hermitian=True):
    above = -1 + 0.5j if "complex" in dtype else -1.0
    diagonals = [np.conj(above) if hermitian else 0.5, np.linspace(3, 9, N), above]
    return scipy_sparse.diags_array(diagonals, offsets=[-2, 0, 2], shape=(N, N), dtype=dtype).tocsr()


def system(solver, dtype="float32"):
    return banded(dtype, solver is cg), scattered(N, dtype=dtype)


def assert_near(actual, expected, tolerance=1e-4):
    assert isinstance(actual, tl.Array)
    assert actual.shape == np.shape(expected)
    assert np.linalg.norm(np.asarray(actual) - expected) <= tolerance * np.linalg.norm(expected)


def test_parameters_are_scipys():
    def parameters(function):
        return [(each.name, each.kind, each.default) for each in inspect.signature(function).parameters.values()]

    for function in (*SOLVERS, lsqr, eigsh, linalg.norm):
        theirs = parameters(getattr(scipy_linalg, function.__name__))
        assert parameters(function)[: len(theirs)] == theirs


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("solver", SOLVERS)
def test_steps_are_scipys(solver, dtype):
    a, b = system(solver, dtype)
    options = {"callback_type": "pr_norm", "restart": 4} if solver is gmres else {}
    steps, their_steps = [], []
    x, info = solver(csr_array(a), b, callback=steps.append, **options)
    expected, _ = getattr(scipy_linalg, solver.__name__)(a, b, callback=their_steps.append, **options)
    assert (info, x.dtype, len(steps)) == (0, dtype, len(their_steps))
    assert_near(x, expected, 1e-5)


@full_only
@pytest.mark.parametrize("solver", SOLVERS)
def test_kinds_of_matrix_and_preconditioner(solver):
    a, b = system(solver)
    expected, diagonal = np.linalg.solve(a.toarray(), b), tl.asarray(a.diagonal())
    ours = csr_array(a)
    for matrix in (a, a.toarray(), ours.tocsc(), ours.tocoo(), ours.toarray(), scipy_linalg.aslinearoperator(a)):
        assert_near(solver(matrix, b[:, None])[0], expected)
    for m in (tl.sparse.diags_array(1 / diagonal), LinearOperator((N, N), lambda r: 1e-3 * r / diagonal)):
        for guess in (None, b, "Mb"):
            x, info = solver(ours, b, guess, M=m)
            assert info == 0
            assert_near(x, expected)


@full_only
@pytest.mark.parametrize("solver", SOLVERS)
def test_starts_and_ends(solver):
    a, b = system(solver)
    options = {"maxiter": 2, "rtol": 0} | ({"restart": 2} if solver is gmres else {})
    x, info = solver(a, b, **options)
    assert info == 2
    assert_near(x, getattr(scipy_linalg, solver.__name__)(a, b, **options)[0])
    assert_same(solver(a, 0 * b, b)[0], 0 * b)
    assert_near(solver(tl.sparse.eye_array(N, dtype="f"), b)[0], b)
    assert solver(a, np.nan * b, maxiter=3)[1] != 0
    assert solver(0 * a, b, maxiter=3)[1] != 0
    assert solver(np.eye(2, dtype=int), [1, 2])[0].dtype == np.float64

    given = tl.asarray(b)
    x, info = solver(a, given, given, atol=1e9)
    x[...] = 0
    assert_same(given, b)


@full_only
@pytest.mark.parametrize("matrix", [banded(), 2 * np.eye(N, dtype=np.float32)], ids=["banded", "exact"])
def test_steps_that_cg_takes_after_its_goal_change_nothing(matrix, monkeypatch):
    results = []
    for steps in (1, 50):
        monkeypatch.setattr(tl._sparse.solvers.gradients, "_steps_between_waits", lambda _, steps=steps: steps)
        results.append(cg(matrix, scattered(N), maxiter=40))
    assert results[0][1] == results[1][1] == 0
    assert_same(results[0][0], results[1][0])


@full_only
def test_gmres_callbacks():
    a, b = system(gmres)
    norms, iterates = [], []
    assert gmres(a, b, callback=norms.append, maxiter=3)[1] == len(norms) == 3
    x, _ = gmres(a, b, restart=3, callback=iterates.append, callback_type="x")
    assert_same(iterates[-1], x)


@pytest.mark.parametrize("dtype", TYPES)
def test_lsqr(dtype):
    a, b = banded(dtype, False)[:, :20], scattered(N, dtype=dtype)
    x, stop, *_ = lsqr(a, b)
    assert (x.dtype, stop) == (dtype, 2)
    assert_near(x, np.linalg.lstsq(a.toarray(), b)[0])


@full_only
@pytest.mark.parametrize("columns", [20, N])
@pytest.mark.parametrize(
    "options", [{}, {"damp": 0.7, "calc_var": True}, {"iter_lim": 3}, {"conlim": 4}, {"x0": 1}], ids=str
)
def test_lsqr_reports_as_scipy_does(columns, options):
    a, b = banded("float64", False)[:, :columns], scattered(N, dtype=float)
    options = {"atol": 1e-3, "btol": 1e-3} | options | ({"x0": b[:columns]} if "x0" in options else {})
    theirs = list(scipy_linalg.lsqr(a, b, **options))
    theirs[3] = np.linalg.norm(b - a @ theirs[0])  # which with damping SciPy only estimates
    for actual, expected in zip(lsqr(a, b, **options), theirs, strict=True):
        np.testing.assert_allclose(np.asarray(actual), expected, rtol=1e-6)
    assert lsqr(a, 0 * b)[1:3] == (0, 0)
    assert_near(lsqr(np.eye(N), b)[0], b)


@pytest.mark.parametrize("dtype", TYPES)
def test_eigsh(dtype):
    a = banded(dtype)
    w, v = eigsh(a, 3)
    assert (w.dtype, v.dtype) == (np.finfo(dtype).dtype, dtype)
    tolerance, v = 100 * np.finfo(dtype).eps, np.asarray(v)
    assert_near(w, np.linalg.eigvalsh(a.toarray())[-3:], tolerance)
    assert np.abs(a @ v - v * np.asarray(w)).max() < 9 * tolerance
    assert np.abs(v.conj().T @ v - np.eye(3)).max() < tolerance


@full_only
@pytest.mark.parametrize(
    "options",
    calls("""
        which='LM'; which='SM'; which='LA'; which='SA'; which='BE'; sigma=0.3; sigma=-9; M=m; M=m, sigma=-9
        M=m, Minv=np.linalg.inv(m); sigma=9, OPinv=np.linalg.inv(a - 9 * np.eye(N)); v0=np.ones(N), ncv=9, tol=1e-12
    """),
)
def test_eigsh_options(options):
    a, m = banded("float64").toarray() - 5 * np.eye(N), np.diag(np.linspace(1, 2, N))
    options = eval(f"dict({options})", globals() | {"a": a, "m": m})
    assert_near(
        eigsh(a, 3, return_eigenvectors=False, **options), np.sort(scipy_linalg.eigsh(a, 3, **options)[0]), 1e-9
    )


@full_only
def test_eigsh_of_repeated_and_zero_eigenvalues():
    path = np.diag([1.0, *[2] * 10, 1]) - np.eye(12, k=1) - np.eye(12, k=-1)
    for a in (np.kron(path, np.eye(12)) + np.kron(np.eye(12), path), np.eye(N), np.zeros((N, N)), path[:4, :4]):
        w, v = map(np.asarray, eigsh(csr_array(a), 4, which="SA"))
        np.testing.assert_allclose(w, np.linalg.eigvalsh(a)[:4], atol=1e-12)
        np.testing.assert_allclose(v.T @ v, np.eye(4), atol=1e-12)
    with pytest.raises(linalg.ArpackNoConvergence) as caught:
        eigsh(banded("float64"), 3, ncv=5, maxiter=1)
    assert caught.value.eigenvectors.shape == (N, 0)


@full_only
@pytest.mark.parametrize(
    "expression",
    calls("""
        p @ x; p * x; p(x); p @ m; p.H @ y; p.T @ y; y @ p; p.rmatvec(y); p.matvec(x[:, None]); p.rmatmat(p @ m)
        (2j * p).H @ y; (p / 2 - p) @ m; (p.H @ p) ** 2 @ x; (-p + p * 3).T @ y
    """),
)
@pytest.mark.filterwarnings("ignore:Calling `matvec` on:FutureWarning")  # SciPy's own, from 1.18
def test_operators(expression):
    a = scattered(4, 3) + 1j * scattered(4, 3, reach=3)
    names = {"x": scattered(3), "y": scattered(4), "m": scattered(3, 2)}
    expected = eval(expression, names | {"p": scipy_linalg.aslinearoperator(a)})
    dense = tl.asarray(a)

    class Subclass(LinearOperator):
        def _matmat(self, x):
            return dense @ x

        def _adjoint(self):
            return aslinearoperator(dense.T.conj())

    of_functions = LinearOperator((4, 3), lambda x: dense @ x, lambda y: dense.T.conj() @ y)
    for p in (aslinearoperator(csr_array(a)), of_functions, Subclass(None, (4, 3))):
        assert_near(eval(expression, names | {"p": p}), expected)


@full_only
def test_norms():
    a = banded(hermitian=False)[:, :20]
    for order, axis in [(each, None) for each in (None, "fro", 1, -1, 2, np.inf, -np.inf)] + [
        (None, 0), (1, 1), (3, 0), (np.inf, 1), (0, 0), (1, (1, 0)),
    ]:  # fmt: skip
        assert_near(linalg.norm(csr_array(a), order, axis), np.linalg.norm(a.toarray(), order, axis))


@pytest.mark.parametrize(
    ("expression", "error", "words"),
    [
        ("cg(a[:5], b)", ValueError, "square"),
        ("cg(a, b[:5])", ValueError, "b has shape (5,)"),
        ("cg(a, b, b[:5])", ValueError, "x0 has shape (5,)"),
        ("cg(a, b, M=a[:5, :5])", ValueError, "M has shape (5, 5)"),
        ("bicgstab(a, b, atol=-1)", ValueError, "atol is -1"),
        ("gmres(a, b, callback_type='y')", ValueError, "callback_type"),
        ("cg('a', b)", TypeError, "str"),
        ("lsqr(LinearOperator(a.shape, abs, dtype='f'), b)", NotImplementedError, "rmatvec"),
        ("aslinearoperator(a) @ b[:5]", ValueError, "(5,)"),
        ("eigsh(a, 0)", ValueError, "k 0"),
        ("eigsh(a, which='LR')", ValueError, "'LM'"),
        ("norm(b)", TypeError, "not sparse"),
    ],
)
def test_errors(expression, error, words):
    with refused(error, words):
        eval(expression, vars(linalg) | {"a": banded(), "b": scattered(N)})
