"""tl.linalg against numpy.linalg: names, shapes, types and errors."""

import inspect
import pickle

import numpy as np
import pytest
from matrices import TYPES, adjoint, agree, assert_near, assert_within, definite, general, with_junk
from numpy.linalg import LinAlgError
from support import DTYPES, assert_same, calls, counting, full_only, layouts, refused

import tilefire as tl
from tilefire._interop.numpy_functions import counterpart

SQUARE = ["inv", "det", "slogdet", "cholesky", "eigh", "eigvalsh", "eig", "eigvals"]
ANY_SHAPE = ["qr", "svd", "svdvals"]
SPECTRA = ["eigh", "eigvalsh", "eig", "eigvals", "svd", "svdvals"]
SHAPES = [(4, 4), (2, 5, 3), (2, 1, 3, 5), (1, 1), (4, 1), (1, 4)]


def check(name, *arguments, **keywords):
    agree(np.linalg, name, *arguments, **keywords)


def parts(result):
    return result if isinstance(result, tuple) else (result,)


def hosts_like(actual, expected):
    """For factors that are not unique: ours on the host, if they have NumPy's names, shapes and types."""
    assert getattr(actual, "_fields", None) == getattr(expected, "_fields", None)
    assert all(isinstance(each, tl.Array) for each in parts(actual))
    assert [(x.shape, x.dtype) for x in parts(actual)] == [(x.shape, x.dtype) for x in parts(expected)]
    return [np.asarray(each) for each in parts(actual)]


def assert_orthonormal(columns):
    products = adjoint(columns) @ columns
    assert_within(products, np.broadcast_to(np.eye(columns.shape[-1], dtype=columns.dtype), products.shape))


@pytest.mark.parametrize("name", [name for name in np.linalg.__all__ if name != "LinAlgError"])
def test_every_name_and_parameter_is_there(name):
    assert name in tl.linalg.__all__
    assert counterpart(getattr(np.linalg, name))
    ours, theirs = (inspect.signature(getattr(each, name)).parameters for each in (tl.linalg, np.linalg))
    for place, wanted in enumerate(theirs.values()):
        have = ours[wanted.name]
        if wanted.kind is wanted.KEYWORD_ONLY:
            assert have.kind is not have.POSITIONAL_ONLY
        else:
            assert (list(ours).index(have.name), have.kind) == (place, wanted.kind)
        assert wanted.default is np._NoValue or have.default == wanted.default


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("name", ["inv", "det", "slogdet"])
def test_inverses_and_determinants(name, dtype):
    for shape in (4, 4), (2, 3, 3, 3), (1, 1):
        check(name, general(*shape, dtype=dtype))


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ((3, 3), (3,)), ((3, 3), (3, 2)), ((3, 3, 3), (3,)), ((3, 3, 3), (3, 3)), ((2, 3, 3), (2, 3, 1)),
        ((3, 3), (2, 3, 4)), ((2, 1, 3, 3), (4, 3, 2)), ((1, 4, 3, 3), (5, 2, 1, 3, 2)), ((1, 1), (1,)),
    ],
)  # fmt: skip
def test_solve_broadcasts(a, b, dtype):
    check("solve", general(*a, dtype=dtype), general(*b, dtype=dtype))


def test_host_values_go_to_the_device_of_the_array(other_device):
    empty = tl.zeros((0, 2, 2), device=other_device)
    assert tl.linalg.solve([[2, 0], [0, 2]], empty).device is other_device
    assert tl.linalg.solve(empty, [1, 2]).device is other_device
    assert_near(tl.linalg.solve([[2.0, 0], [0, 4]], [1.0, 2]), np.array([0.5, 0.5]))


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("upper", [False, True])
def test_cholesky_reads_one_triangle(upper, dtype):
    check("cholesky", with_junk(definite(2, 4, 4, dtype=dtype), upper), upper=upper)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("mode", ["reduced", "complete", "r", "raw"])
def test_qr(mode, dtype):
    for shape in SHAPES:
        check("qr", general(*shape, dtype=dtype), mode)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_modes_of_qr_that_numpy_has_deprecated():
    host = general(5, 3)
    for mode in "full", "f", "e", "economic":
        with pytest.warns(DeprecationWarning, match="^qr: NumPy has deprecated"):
            ours = np.linalg.qr(tl.asarray(host), mode)
        assert_near(ours, np.linalg.qr(host, mode))


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("uplo", ["L", "U", "u"])
def test_eigh_reads_one_triangle(uplo, dtype):
    whole = definite(2, 4, 4, dtype=dtype) - 2 * np.eye(4, dtype=dtype)
    host = with_junk(whole, uplo != "L")
    check("eigvalsh", host, uplo)
    values, vectors = hosts_like(tl.linalg.eigh(host, UPLO=uplo), np.linalg.eigh(host, uplo))
    assert_within(values, np.linalg.eigvalsh(whole))
    assert_within(vectors * values[:, None] @ adjoint(vectors), whole)


def check_eig(host):
    values, vectors = hosts_like(tl.linalg.eig(host), np.linalg.eig(host))
    assert_within(host @ vectors, vectors * values[..., None, :])
    assert_within(np.linalg.norm(vectors, axis=-2), np.ones_like(values.real))
    expected = np.linalg.eigvals(host)
    for found in values, *hosts_like(tl.linalg.eigvals(host), expected):
        nearest = np.abs(found[..., None, :] - expected[..., None]).argmin(-1)
        assert_within(np.take_along_axis(found, nearest, -1), expected)


@pytest.mark.parametrize("dtype", TYPES)
def test_eig_is_real_only_if_the_whole_stack_is(dtype):
    stretch, turn = np.array([[[2, 1], [0, 3]], [[0, -1], [1, 0]]], dtype)
    for host in stretch, turn, np.stack([stretch, turn]), general(2, 5, 5, dtype=dtype):
        check_eig(host)


def check_svd(host, whole, **keywords):
    u, s, vh = hosts_like(tl.linalg.svd(host, **keywords), np.linalg.svd(host, **keywords))
    k = s.shape[-1]
    assert_within(s, np.linalg.svdvals(whole))
    assert_within(u[..., :k] * s[..., None, :] @ vh[..., :k, :], whole)
    assert_orthonormal(u)
    assert_orthonormal(adjoint(vh))
    check("svd", host, compute_uv=False, **keywords)


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("shape", SHAPES)
def test_svd(shape, dtype):
    host = general(*shape, dtype=dtype)
    check_svd(host, host)
    check_svd(host, host, full_matrices=False)
    check("svdvals", host)


@full_only
@pytest.mark.parametrize("dtype", TYPES)
def test_hermitian_svd(dtype):
    """A zero eigenvalue has no sign, and must not take its vector with it."""
    for whole in definite(2, 4, 4, dtype=dtype) - 2 * np.eye(4, dtype=dtype), np.diag([1, 0, -3]).astype(dtype):
        check_svd(with_junk(whole, False), whole, hermitian=True)


@pytest.mark.parametrize("call", calls("""
    matmul(s, s[0].T); matrix_transpose(s); diagonal(s); diagonal(s, offset=-1); trace(s); trace(s, offset=1, dtype="f")
    outer(s[0, 0], s[1, :, 0]); cross(s[..., :3], s[0, 0, 1:]); cross(s, s[0] ** 2, axis=-2); tensordot(s, s[0])
    tensordot(s, s, axes=((0, 2), (0, 2))); vecdot(s, s[0], axis=-2); vector_norm(s, axis=(0, 2), keepdims=True, ord=1)
"""))  # fmt: skip
@full_only
def test_products_and_diagonals(call):
    host = counting(2, 3, 4, dtype=np.float64)
    for linalg in tl.linalg, np.linalg:
        assert_near(*(eval(f"m.{call}", {"m": m, "s": s}) for m, s in ((linalg, tl.asarray(host)), (np.linalg, host))))


@pytest.mark.parametrize("name", SQUARE + ANY_SHAPE)
def test_numpys_functions_run_on_the_device(name):
    x = tl.asarray(definite(3, 3))
    for pair in zip(parts(getattr(np.linalg, name)(x)), parts(getattr(tl.linalg, name)(x)), strict=True):
        assert_same(*pair)


def test_numpys_arguments_arrive():
    a, b = general(3, 3), general(3)
    x = tl.asarray(a)
    assert_near(np.linalg.solve(a, b=tl.asarray(b)), np.linalg.solve(a, b))
    assert_near(np.linalg.eigvalsh(x, "U"), np.linalg.eigvalsh(a, "U"))
    assert_near(np.linalg.svd(x, False, False), np.linalg.svdvals(a))
    assert_near(np.linalg.qr(a=x, mode="r"), np.linalg.qr(a, "r"))


@pytest.mark.parametrize("call", calls("""
    lstsq(a[:, :2], a[0], 1e-9); pinv(a, 0.6, True); pinv(a, rtol=None); matrix_rank(a, 1.2); matrix_rank(A=a, rtol=0.6)
    cond(a, 1); norm(a, 1, 0, True); matrix_norm(a, ord="nuc"); matrix_power(a, -2); multi_dot([a[0], a, a, a[1]])
    tensorsolve(a, a[0], (0,)); tensorinv(a, 1)
"""))  # fmt: skip
@full_only
def test_numpys_arguments_arrive_at_the_compositions(call):
    host = general(3, 3)
    assert_near(*(eval(f"np.linalg.{call}", {"np": np, "a": a}) for a in (tl.asarray(host), host)))


def test_results_pickle():
    result = tl.linalg.slogdet(general(3, 3))
    assert pickle.loads(pickle.dumps(result)) == result


@full_only
@pytest.mark.parametrize("dtype", DTYPES)
def test_result_types(dtype):
    host = np.eye(2, dtype=dtype)
    numpys = host.astype(np.float32) if dtype == np.float16 else host  # which NumPy refuses
    for name in SQUARE + ANY_SHAPE:
        hosts_like(getattr(tl.linalg, name)(host), getattr(np.linalg, name)(numpys))
    for other in np.float32, np.complex64, np.int8:
        assert_near(tl.linalg.solve(host, np.ones(2, other)), np.linalg.solve(numpys, np.ones(2, other)))


@full_only
@pytest.mark.parametrize("name", SQUARE + ANY_SHAPE)
def test_views_give_what_a_dense_array_does(name):
    whole = counting(2, 3, 3, dtype=np.float64) % 5 + 12 * np.eye(3)
    host, function = whole + whole.mT, getattr(tl.linalg, name)
    expected = [np.asarray(each) for each in parts(function(host))]
    for x in layouts(host):
        for ours, dense in zip(parts(function(x)), expected, strict=True):
            assert_near(ours, dense)
    for ours, dense in zip(parts(function(tl.broadcast_to(host, (3, 2, 3, 3)))), expected, strict=True):
        assert_near(ours, np.stack([dense] * 3))


@full_only
def test_solve_takes_views():
    a, b = counting(2, 3, 3, dtype=np.float64) % 5 + 12 * np.eye(3), counting(2, 3, 2, dtype=np.float64)
    for x, y in zip(layouts(a), layouts(b), strict=True):
        assert_near(tl.linalg.solve(x, y), np.linalg.solve(a, b))
    spread = tl.broadcast_to(a[0], a.shape), tl.broadcast_to(b[0, :, :1], b.shape)
    assert_near(tl.linalg.solve(*spread), np.linalg.solve(*map(np.asarray, spread)))


@pytest.mark.parametrize("side", [1, pytest.param(3, marks=full_only)])
@pytest.mark.parametrize("name", SQUARE + ANY_SHAPE)
def test_results_and_input_share_nothing(name, side):
    host = definite(2, side, side)
    x, function = tl.asarray(host), getattr(tl.linalg, name)
    for each in parts(function(x)):
        each[...] = 7
    assert_same(x, host)
    found = parts(function(x))
    x[...] = 7
    for ours, expected in zip(found, parts(function(host)), strict=True):
        assert_same(ours, expected)


@pytest.mark.parametrize("shape", [(0, 0), (2, 0, 0), (0, 3, 3), (2, 0, 1, 1)])
def test_empty_squares(shape):
    host = np.ones(shape)
    for name in SQUARE:
        check(name, host)
    check("svd", host, hermitian=True)
    check("solve", host, np.ones(shape[-1]))
    check("solve", host, np.ones((shape[-1], 2)))


@pytest.mark.parametrize("shape", [(0, 0), (3, 0), (2, 0, 3), (0, 3, 2)])
def test_empty_rectangles(shape):
    host = np.ones(shape)
    for mode in "reduced", "complete", "r", "raw":
        check("qr", host, mode)
    for full_matrices in False, True:
        check("svd", host, full_matrices)
    check("svdvals", host)


def test_no_right_hand_sides():
    check("solve", general(3, 3), np.ones((3, 0)))
    check("solve", general(3, 3), np.ones((0, 3, 2)))


def test_the_error_is_numpys_own():
    assert tl.linalg.LinAlgError is LinAlgError


@pytest.mark.parametrize("name", [*SQUARE, *ANY_SHAPE, "solve"])
def test_a_wrong_shape_is_a_linalg_error(name):
    more = [[1.0, 2.0]] if name == "solve" else []
    cases = dict.fromkeys([(), (2,)], "too few axes")
    if name not in ANY_SHAPE:
        cases |= dict.fromkeys([(2, 3), (4, 3, 2), (0, 2)], "not square")
    for shape, words in cases.items():
        with refused(LinAlgError):
            getattr(np.linalg, name)(np.ones(shape), *more)
        with refused(LinAlgError, name, shape, words):
            getattr(tl.linalg, name)(np.ones(shape), *more)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("solve(a, 1.0)", ValueError, "solve"),
        ("solve(a, [1, 2, 3])", ValueError, "2 rows"),
        ("solve([a, a], [a, a, a])", ValueError, "do not broadcast"),
        ("qr(a, 'thin')", ValueError, "qr: mode 'thin'"),
        ("eigh(a, 'X')", ValueError, "eigh: UPLO 'X'"),
        ("eigvalsh(a, '')", ValueError, "eigvalsh: UPLO ''"),
        ("svd(a[:1], hermitian=True)", LinAlgError, "not square"),
        ("inv(a.astype(str))", TypeError, "not a type"),
        ("outer(a, a[0])", ValueError, "not both vectors"),
        ("cross(a, a)", ValueError, "length 3"),
        ("cross([1, 2, 3], [1, 2, 3], axis=1)", IndexError, "axis 1"),
        ("matrix_transpose(a[0])", ValueError, "fewer than 2 axes"),
    ],
)
def test_other_errors_have_numpys_classes(call, error, words):
    with refused(error):
        eval(f"np.linalg.{call}", {"np": np, "a": np.eye(2)})
    with refused(error, words) as caught:
        eval(f"tl.linalg.{call}", {"tl": tl, "a": np.eye(2)})
    assert (caught.type is LinAlgError) == (error is LinAlgError)


def test_errors_name_the_first_bad_matrix():
    host = definite(2, 3, 2, 2)
    host[1, 1:] = [[1, 2], [2, 4]]
    for call, fault in (
        (tl.linalg.inv, "is singular"),
        (lambda a: tl.linalg.solve(a, np.ones((4, 1, 1, 2, 3))), "is singular"),
        (tl.linalg.cholesky, "is not positive definite"),
    ):
        with refused(LinAlgError, "matrix (1, 1) of the stack", fault):
            call(host)
        with refused(LinAlgError, "the matrix", fault):
            call(host[1, 1])
    check("inv", host[0])


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("name", SPECTRA)
def test_a_spectrum_needs_finite_numbers(name, value):
    host = definite(2, 3, 2, 2)
    host[1, 2, 1, 0] = value
    with refused(LinAlgError, "matrix (1, 2) of the stack", "NaN or an infinity"):
        getattr(tl.linalg, name)(host)


@pytest.mark.parametrize("name", ["inv", "det", "cholesky", "qr", "solve"])
def test_nan_stays_in_its_own_matrix(name):
    host, more = definite(3, 2, 2), [np.ones(2)] if name == "solve" else []
    expected = parts(getattr(np.linalg, name)(host, *more))
    host[1, 1, 0] = np.nan
    for ours, clean in zip(parts(getattr(tl.linalg, name)(host, *more)), expected, strict=True):
        assert_within(np.asarray(ours)[::2], clean[::2])
        assert np.isnan(np.asarray(ours)[1]).any()


def test_infinity_gives_numpys_limits():
    for name in "inv", "det", "slogdet", "cholesky":
        check(name, np.array([[np.inf, 1], [1, 1]]))


def test_slogdet_of_singular_matrices():
    sign, logarithm = tl.linalg.slogdet(np.array([[[0, 0], [0, 0]], [[0, 1], [0, 3]], [[0, 1], [2, 0]]], float))
    assert sign.tolist() == [0, 0, -1]
    assert_near(logarithm, np.array([-np.inf, -np.inf, np.log(2)]))


@full_only
def test_slogdet_goes_where_det_overflows():
    check("slogdet", np.diag([1e200, -1e200, 1e200]))


@full_only
def test_the_upper_factor_is_conjugated():
    assert_near(tl.linalg.cholesky([[4, 2j], [-2j, 10]], upper=True), np.array([[2, 1j], [0, 3]]))
