"""Sparse arrays beside SciPy's. The values are small whole numbers, so every sum is exact."""

import copy
import pickle
import warnings

import numpy as np
import pytest
from support import DTYPES, assert_same, calls, full_only, layouts, refused, run_python, scattered

import tilefire as tl
from tilefire.sparse import coo_array, csc_array, csr_array

scipy_sparse = pytest.importorskip("scipy.sparse")

FORMATS = ["csr", *(pytest.param(name, marks=full_only) for name in ("csc", "coo"))]


def untidy(lengths, columns, format="csr", dtype=np.float32):
    """SciPy's array with rows of these lengths: unsorted, with duplicates and stored zeros."""
    offsets = np.cumsum([0, *lengths], dtype=np.int32)
    rng = np.random.default_rng([columns, *lengths])
    indices = rng.integers(0, max(columns, 1), offsets[-1], np.int32)
    values = rng.integers(-3, 4, offsets[-1]).astype(dtype)
    return scipy_sparse.csr_array((values, indices, offsets), (len(lengths), columns)).asformat(format)


def ours(theirs):
    return getattr(tl.sparse, f"{theirs.format}_array")(theirs)


def assert_matches(actual, expected):
    """A sparse result has SciPy's format if we have that, and a dense one is on the device."""
    if isinstance(expected, tuple):
        for pair in zip(actual, expected, strict=True):
            assert_matches(*pair)
        return
    if scipy_sparse.issparse(expected):
        assert actual.format == expected.format or expected.format in ("dia", "bsr")
        actual, expected = actual.to_scipy().toarray(), expected.toarray()
    else:
        assert isinstance(actual, tl.Array)
    np.testing.assert_allclose(np.asarray(actual), np.asarray(expected), rtol=1e-6, atol=1e-6, strict=True)


def check(expression, format="csr", dtype=np.float32):
    """Evaluates it with SciPy's arrays and with ours. `h` stays on the host."""
    sparse = {
        "a": untidy([3, 0, 12, 1, 0], 7, format, dtype),
        "b": untidy([0, 4, 2, 6, 0], 7, format, dtype),
        "c": untidy([2, 0, 5, 1, 1, 0, 3], 7, "csc", dtype),
    }
    dense = {"d": scattered(5, 7, dtype=dtype), "x": scattered(7, dtype=dtype), "y": scattered(5, dtype=dtype)}
    common = {"h": dense["d"], "np": np}
    names = {name: ours(each) for name, each in sparse.items()} | {name: tl.asarray(x) for name, x in dense.items()}
    actual = eval(expression, {"sparse": tl.sparse, **names, **common})
    for name, each in sparse.items():
        assert_same(names[name].data, each.data)
    with warnings.catch_warnings(action="ignore"):
        expected = eval(expression, {"sparse": scipy_sparse, **sparse, **dense, **common})
    assert_matches(actual, expected)


COMMON = calls("""
    a.toarray(); a.T; a.tocsc(); a.tocoo(); a.tocoo().tocsr(); a @ x; y @ a; a @ d.T; h.T @ a; a @ c; a.T @ b
    a + b; a - b; a * b; 2 * a; a * d; h * a; a + d; a.sum(); a.sum(0); a.sum(axis=-1); a[1:4]; a[[4, -3, 2]]
    sparse.kron(a, b, 'csr'); sparse.eye_array(3, 5, k=1, dtype='f'); sparse.diags_array([x, x[1:]], offsets=[0, -1])
""")

RARER = calls("""
    a.tocsr(); a.copy(); a.toarray('F'); a.astype('i'); a.transpose((1, 0)); a.reshape(7, 5); a.reshape(-1)
    a.reshape((1, 35), order='F'); a @ h[0]; a @ h.T; d.T @ a; a.dot(x); a.dot(2); a @ x[:, None]; a @ b.T
    -a; abs(a); a**2; a.power(3); abs(a).sqrt(); a.sign(); round(a); a.conj(); a.real; a.imag; a + 0; 0 - a
    sum([a, b]); d - a; h - a; a - d; h + a; a + x; d * a; a * x; a * y[:, None]; a[[2]] * d; a * a[[2]]
    a[:, [1]] * b[[3]]; a.multiply(b); a * x[0]; a / (abs(d) + 1); a.tocsr() + b.tocsc(); a.tocsc() * b.tocoo()
    a.maximum(b); a.minimum(b); a.maximum(0); a.minimum(2); a.maximum(d); a != b; a < b; a > b; a > 1; a != 0
    a == 2; a >= 1; a == d; d < a; h < a; a.mean(); a.mean(0); a.mean(1); a.sum((0, 1)); a.sum(1, 'd'); a.max()
    a.min(); a.max(0); a.min(1); a.max(1, explicit=True); (-abs(a)).max(explicit=True); a.count_nonzero(1)
    a.diagonal(); a.diagonal(2); a.diagonal(-3); a.diagonal(9); a.trace(); a.trace(1); a.nonzero(); sparse.find(a)
    sparse.tril(a); sparse.triu(a, 1, 'csr'); sparse.tril(h, -1); sparse.kronsum(c, a @ a.T); sparse.kron(h, a, 'csc')
    sparse.hstack([a, b]); sparse.vstack([a, b]); sparse.vstack([a, c], 'csr', 'd'); sparse.hstack([a, h])
    sparse.block_diag([a, c, h]); sparse.block_array([[a, None], [c, b.T]]); sparse.eye_array(4)
    sparse.diags_array(x); sparse.diags_array(x, offsets=-2); sparse.diags_array(d, offsets=[0, 1, 2, -1, -2])
    sparse.diags_array([1, -2, 1], offsets=[-1, 0, 1], shape=(4, 6)); sparse.diags_array([1, 2], dtype=None)
    sparse.csr_array(d); sparse.csc_array(h); sparse.coo_array(d, dtype='i'); sparse.csr_array((3, 4))
    sparse.csc_array(a); sparse.coo_array(a); sparse.csr_array([[0, 1], [2, 0]]); sparse.csr_array(x)
    sparse.coo_array(x) @ x; sparse.coo_array(x).sum()
""")

INDEXING = calls("""
    a[2]; a[-1]; a[:, 3]; a[2, 3]; a[2, -1]; a[::-2]; a[3:1]; a[:]; a[..., 2:5]; a[1:, ::-3]; a[:, [6, 0, 0]]
    a[[0, 2], 1:]; a[y > 0]; a[:, x > 0]; a[[0, 2, 2], [1, 6, -2]]; a[np.ix_([2, 0], [1, 4, 3])]; a[2, 1:5]
    a[[0, 2], 1]; a[[]]; a[:, 4:4]; a[d > 0]; a[2][3]; a[2][1:4]; a[2] * 2; a[2] + b[3]; a[2].max(); tuple(a)
    a[:, ::-1]; a[:, 1::2]; a[:, 5:0:-2]; a[:, -9::-1]; a[:, 2::99]; a[:, []]; a[[1]][:, [3, 3]]; a[[3]][:, [6, 0]]
    a[np.array([[0, 2], [3, 2]]), 1]; a[2, np.array([[0, 6], [3, 1]])]; a[np.array([[0], [2]]), 1]
""")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("expression", COMMON)
def test_common_operations(expression, format):
    check(expression, format)


@full_only
@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("expression", RARER)
def test_rarer_operations(expression, format):
    check(expression, format)


@full_only
@pytest.mark.parametrize("format", ["csr", "csc"])
@pytest.mark.parametrize("expression", INDEXING)
def test_indexing(expression, format):
    check(expression, format)


@full_only
@pytest.mark.parametrize("dtype", [each for each in DTYPES if each.char in "?bLdF"], ids=str)
def test_types(dtype):
    for expression in calls(
        "a.toarray(); a @ x; a @ c; a + b; a - b; a * b; a.tocsr().diagonal(); a[2, 3]; (a + b).sum(1)"
    ):
        check(expression, dtype=dtype)


@full_only
@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0), (4, 3)])
@pytest.mark.parametrize("format", FORMATS)
def test_arrays_without_entries(shape, format):
    theirs = scipy_sparse.coo_array(shape, dtype=np.float32).asformat(format)
    for expression in calls("""
        a.toarray(); a @ np.ones(a.shape[1], 'f'); a @ a.T; a + a; a.sum(0); a.sum(); a.tocsr()[:2]; a.tocsc()
        a.diagonal(); sparse.kron(a, a).toarray().astype('f'); sparse.vstack([a, a]); a * np.ones(a.shape, 'f')
    """):
        actual = eval(expression, {"a": ours(theirs), "np": np, "sparse": tl.sparse})
        assert_matches(actual, eval(expression, {"a": theirs, "np": np, "sparse": scipy_sparse}))


@full_only
def test_a_huge_row_among_empty_ones():
    theirs = untidy([0] * 700 + [40_001, 1, 0, 257] + [0] * 300, 903)
    assert_same(ours(theirs) @ scattered(903), theirs @ scattered(903))
    a, x = ours(theirs) / 7, tl.asarray(scattered(903) / 3)
    assert_same(a @ x, np.asarray(a @ x))


@full_only
def test_columns_cost_nothing_unless_they_have_entries():
    last = 2**31 - 2
    a = csr_array((np.float32([1, 2, 3]), ([0, 1, 1], [0, 5, last])), (2, last + 1))
    for key, expected in [
        ([last, 7, 0, last], [[0, 0, 1, 0], [3, 0, 0, 3]]),
        (slice(None, None, -last // 2), [[0, 0, 1], [3, 0, 0]]),
        (slice(5, None, 10**20), [[0], [2]]),
    ]:
        assert a[:, key].toarray().tolist() == a.T[key].T.toarray().tolist() == expected


@full_only
def test_a_column_times_a_row_costs_only_their_entries():
    n = 10**6
    places = np.arange(0, n, 1000)
    row = coo_array((np.full(1000, 2, np.float32), (places,)), (n,))
    column = row.reshape(n, 1)
    for product in (column * row, row * column, row.reshape(1, n) * column):
        assert (product.shape, product.nnz, float(product.sum())) == ((n, n), 10**6, 4e6)


@full_only
def test_views_as_values_and_as_factors():
    theirs = untidy([3, 0, 12, 1], 7)
    for data, x, matrix in zip(layouts(theirs.data), layouts(scattered(7)), layouts(scattered(7, 3)), strict=True):
        a = csr_array((data, theirs.indices, theirs.indptr), theirs.shape)
        assert_same(a @ x, theirs @ scattered(7))
        assert_same(a @ matrix, theirs @ scattered(7, 3))
        assert_same(csr_array(matrix).toarray(), scattered(7, 3))


@pytest.mark.parametrize("format", ["csr", "csc", "coo"])
def test_entries_survive_scipy_and_pickles(format):
    theirs = untidy([3, 0, 12, 1, 0], 7, format)
    a = ours(theirs)
    for back in (each.to_scipy() for each in (a, pickle.loads(pickle.dumps(a)), copy.deepcopy(a))):
        assert (back.format, back.shape) == (format, (5, 7))
        for name in ("data", "row", "col") if format == "coo" else ("data", "indices", "indptr"):
            np.testing.assert_array_equal(getattr(back, name), getattr(theirs, name), strict=True)
    assert repr(a) == f"<{format}_array of float32 with shape (5, 7) and 16 stored entries>"


@full_only
def test_other_sources(other_device):
    theirs = untidy([3, 0, 12, 1, 0], 7)
    for source in (theirs.tolil(), theirs.todia(), scipy_sparse.csc_matrix(theirs), ours(theirs)):
        for cls in (csr_array, csc_array, coo_array):
            a = cls(source, device=other_device)
            assert a.device is (a + theirs).device is (a @ scattered(7)).device is other_device
            assert_same(a.toarray(), theirs.toarray())
    assert str(csr_array([[0, 2]])).endswith("\n  (0, 1)\t2")


@full_only
def test_many_duplicates_add_up():
    rng = np.random.default_rng(0)
    triplets = scattered(90_000), (rng.integers(0, 30, 90_000), rng.integers(0, 70, 90_000))
    a = csr_array(triplets)
    assert (a.nnz, coo_array(triplets).nnz) == (2100, 90_000)
    assert_same(a.toarray(), scipy_sparse.csr_array(triplets).toarray())


@full_only
def test_duplicate_bools_combine_by_or():
    a = coo_array(([True] * 256 + [False, True, False], ([0] * 259, [0] * 256 + [1, 1, 2])))
    assert_same(a.tocsr().data, [True, True, False])
    assert_same(a @ np.ones(3, bool), [True])


@pytest.mark.parametrize("format", FORMATS)
def test_data_can_be_written_and_replaced(format):
    theirs, x = untidy([3, 0, 12, 1, 0], 7, format), scattered(7)
    a = ours(theirs)
    transposed, kept, product = a.T, a.copy(), a @ x
    a.data[:] = tl.asarray(2 * theirs.data)
    a *= 2
    assert_same(transposed.T @ x, 4 * theirs @ x)
    a.data = -theirs.data
    assert_same(a @ x, -theirs @ x)
    for each in (kept @ x, product):
        assert_same(each, theirs @ x)
    with refused(ValueError, "(3", 16):
        a.data = x[:3]
    with refused(ValueError, "read-only"):
        (a.col if format == "coo" else a.indices)[0] = 99
    with refused(ValueError, "read-only"):
        (a.col if format == "coo" else a.indices).flags.writeable = True


@full_only
@pytest.mark.parametrize("format", FORMATS)
def test_tidying_in_place(format):
    theirs = untidy([3, 0, 12, 1, 0], 7, format)
    a = ours(theirs)
    assert not a.has_canonical_format
    for method in ("sort_indices", "eliminate_zeros", "sum_duplicates")[format == "coo" :]:
        getattr(a, method)(), getattr(theirs, method)()
        assert a.nnz == theirs.nnz
        assert_same(a.tocoo().col, theirs.tocoo().col)
        assert_matches(a, theirs)
    assert a.has_canonical_format


def test_sums_that_cancel_are_not_stored():
    a = csr_array(np.array([[1, 1], [1, -1]], np.float32))
    assert ((a @ a).nnz, (a - a).nnz) == (2, 0)


@full_only
def test_results_that_are_not_sparse_warn():
    for expression in calls("a == b; a <= b; a == 0; a < 1; a.maximum(1)"):
        with pytest.warns(tl.sparse.SparseEfficiencyWarning):
            check(expression)


@pytest.mark.parametrize(
    ("expression", "error", "words"),
    [
        ("csr_array((v, i(0, 3), i(0, 1, 2)), (2, 3))", ValueError, "index 3 is out of range"),
        ("csr_array((v, i(0, -1), i(0, 1, 2)), (2, 3))", ValueError, "index -1 is out of range"),
        ("csr_array((v, i(0, 1), i(0, 2, 1, 2)), (3, 3))", ValueError, "less than the one before"),
        ("csr_array((v, i(0, 1), i(0, 1, 3)), (2, 3))", ValueError, "offset 3"),
        ("csr_array((v, i(0, 1), i(0, 2)), (2, 3))", ValueError, "offsets"),
        ("csc_array((v, i(0, 2), i(0, 1, 2)), (2, 2))", ValueError, "index 2 is out of range"),
        ("coo_array((v, (i(0, 2), i(0, 1))), (2, 3))", ValueError, "row index 2 is out of range for 2 rows"),
        ("csr_array((v, (i(0, 1), i(-1, 1))), (2, 3))", ValueError, "column index -1"),
        ("coo_array((v, (i(0), i(0, 1))), (2, 3))", ValueError, "1 row indices for 2 values"),
        ("coo_array((v, (v, v)))", TypeError, "must be integers"),
        ("coo_array(([], ([], [])))", ValueError, "shape"),
        ("csr_array((2, 2**31))", ValueError, "2147483648"),
        ("csr_array(np.ones((2, 2, 2)))", ValueError, "one axis or two"),
        ("csr_array(a, shape=(3, 3))", ValueError, "shape (2, 3)"),
        ("a @ v", ValueError, "(2, 3)"),
        ("a @ tl.asarray(v)", ValueError, "(2, 3)"),
        ("a @ 2", ValueError, "use *"),
        ("a + a.T", ValueError, "(3, 2)"),
        ("a + 1", NotImplementedError, "toarray"),
        ("a**0", NotImplementedError, "toarray"),
        ("a[2]", IndexError, "index 2"),
        ("a[0, 0, 0]", IndexError, "too many"),
        ("a[0.5]", IndexError, "0.5"),
        ("a.__setitem__((0, 0), 1)", TypeError, "fixed"),
        ("a.sum(2)", np.exceptions.AxisError, "axis 2"),
        ("bool(a)", ValueError, "ambiguous"),
        ("np.asarray(a)", TypeError, "toarray"),
        ("a.asformat('lil')", ValueError, "'csr'"),
        ("a.tolil()", AttributeError, "CSR, CSC and COO"),
        ("tl.sparse.csr_matrix", AttributeError, "csr_array"),
        ("linalg.spsolve", AttributeError, "iterative"),
        ("vstack([a, a.T])", ValueError, "3 and 2 columns"),
        ("diags_array([v], offsets=[0], shape=(3, 3))", ValueError, "needs 3"),
    ],
)
def test_errors(expression, error, words):
    names = {"a": ours(untidy([1, 2], 3)), "v": scattered(2), "i": lambda *x: np.int32(x), "np": np, "tl": tl}
    with refused(error, words):
        eval(expression, vars(tl.sparse) | names)


@full_only
def test_scipy_is_not_imported():
    code = "import sys; from tilefire.sparse.linalg import cg; sys.exit('scipy' in sys.modules)"
    assert run_python("-c", code).returncode == 0
