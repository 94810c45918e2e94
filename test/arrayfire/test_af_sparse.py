"""Sparse arrays, against SciPy."""

import ctypes as ct
import itertools

import arrayfire as af
import numpy as np
import pytest
from checks import LAYOUTS, assert_near, assert_same, f32, full_only, noise, refused, s32, scattered
from layer import c, dtype_of, take_text, upload
from opencl_calls import buffer_of, retained
from scipy import sparse

DENSE, CSR, CSC, COO = range(4)
NONE, TRANS, CTRANS, CONJ = 0, 1, 2, 4
ON_DEVICE, ON_HOST = 0, 1
each_storage = pytest.mark.parametrize("storage", [CSR, CSC, COO])


def mostly_zeros(rows, columns, dtype="f", seed=0):
    """Its second row and column are empty."""
    x = noise(rows, columns, dtype=dtype, seed=seed) * (scattered(rows, columns, seed=seed) > 1)
    x[1, :] = x[:, 1] = 0
    return x


def parts_of(x, storage):
    """The values, the row indices and the column indices."""
    lines = sparse.csr_array(x) if storage == CSR else sparse.csc_array(x)
    rows, columns = {CSR: (lines.indptr, lines.indices), CSC: (lines.indices, lines.indptr), COO: lines.tocoo().coords}[
        storage
    ]
    return lines.data, s32(rows), s32(columns)


def stored(x, storage=CSR):
    return c.af_create_sparse_array(*x.shape, *parts_of(x, storage), storage)


def assert_stored(actual, x, storage):
    *parts, found = c.af_sparse_get_info(actual)
    assert (found, c.af_get_dims(actual)) == (storage, (*x.shape, 1, 1))
    for part, expected in zip(parts, parts_of(x, storage), strict=True):
        assert_near(part, expected)


def test_the_package_multiplies():
    x, vector = mostly_zeros(7, 5), noise(5)
    a = af.create_sparse(*map(upload, parts_of(x, CSR)), 7, 5)
    assert_near(af.matmul(a, upload(vector)), (x * vector).sum(axis=1))


@full_only
@each_storage
@pytest.mark.parametrize("x", [mostly_zeros(7, 5), mostly_zeros(3, 9, "F"), np.zeros((3, 2), np.float32)])
def test_conversions(x, storage):
    a = c.af_create_sparse_array_from_dense(x, storage)
    assert_stored(a, x, storage)
    assert_same((c.af_sparse_to_dense(a), c.af_sparse_convert_to(a, DENSE)), (x, x))
    for source, target in itertools.product([a, x], [CSR, CSC, COO]):
        assert_stored(c.af_sparse_convert_to(source, target), x, target)


@full_only
def test_parts_are_kept_as_given_and_repeats_add_up():
    parts = f32([1, 2, 4]), s32([2, 0, 2]), s32([1, 1, 1])
    a = c.af_create_sparse_array(3, 2, *parts, COO)
    assert_same((c.af_sparse_get_values(a), c.af_sparse_get_row_idx(a), c.af_sparse_get_col_idx(a)), parts)
    assert (c.af_sparse_get_nnz(a), c.af_sparse_get_storage(a)) == (3, COO)
    assert_same(c.af_sparse_to_dense(a), f32([[0, 2], [0, 0], [0, 5]]))


@full_only
@each_storage
def test_from_pointers(storage):
    x = mostly_zeros(7, 5)
    parts = parts_of(x, storage)

    def create(pointers, source):
        return c.af_create_sparse_array_from_ptr(7, 5, len(parts[0]), *pointers, x.dtype, storage, source)

    assert_stored(create([part.ctypes.data for part in parts], ON_HOST), x, storage)
    with buffer_of(parts[0]) as values, buffer_of(parts[1]) as rows, buffer_of(parts[2]) as columns:
        a = create(map(retained, (values, rows, columns)), ON_DEVICE)
    assert_stored(a, x, storage)


@full_only
@each_storage
def test_a_write_to_a_part_changes_no_sparse_array(storage):
    x = mostly_zeros(7, 5)
    given = list(map(upload, parts_of(x, storage)))
    a = c.af_create_sparse_array(7, 5, *given, storage)
    copy, nine = c.af_retain_array(a), s32([9])
    for part in [*given, *c.af_sparse_get_info(a)[:3], c.af_sparse_get_row_idx(stored(x, storage))]:
        c.af_write_array(part, nine.ctypes.data, 4, ON_HOST)
    del a
    assert_stored(copy, x, storage)


@full_only
@pytest.mark.parametrize("columns", [1, 3])
@pytest.mark.parametrize("dtype", "fF")
def test_products(dtype, columns):
    x = mostly_zeros(7, 5, dtype)
    for form, left in {NONE: x, TRANS: x.T, CTRANS: x.T.conj(), CONJ: x.conj()}.items():
        b = noise(left.shape[1], columns, dtype=dtype)
        assert_near(c.af_matmul(stored(x), b, form, NONE), left @ b)
        assert_near(c.af_matmul(stored(x), b.T, form, TRANS), left @ b)


@full_only
@pytest.mark.parametrize("layout", LAYOUTS)
def test_views(layout):
    x, b = f32(np.round(4 * mostly_zeros(7, 5))), noise(5, 2)
    parts = [LAYOUTS[layout](part[:, None]) for part in parts_of(x, CSR)]
    for a in [c.af_create_sparse_array(7, 5, *parts, CSR), c.af_sparse_convert_to(LAYOUTS[layout](x), CSR)]:
        assert_near(c.af_matmul(a, LAYOUTS[layout](b), NONE, NONE), x @ b)


@full_only
def test_gemm():
    x, b, before = mostly_zeros(7, 5), noise(5, 3), noise(7, 3)
    for out, alpha, beta in [(af.Array(), 2, 5), (upload(before), 2, 3), (upload(np.nan * before), 1, 0)]:
        expected = alpha * x @ b + (beta * before if out.arr else 0)
        c.af_gemm(out, NONE, NONE, ct.byref(ct.c_float(alpha)), stored(x), b, ct.byref(ct.c_float(beta)))
        assert_near(out, expected)


@full_only
@each_storage
def test_arithmetic_with_dense_arrays(storage):
    x, dense = mostly_zeros(7, 5), noise(7, 5, dtype="F")
    a = stored(x, storage)
    assert_near(c.af_add(a, dense, False), x + dense)
    assert_near(c.af_sub(a, dense, False), x - dense)
    assert_near(c.af_sub(dense, a, False), dense - x)
    assert_stored(c.af_mul(dense, a, False), x * dense, storage)
    assert_stored(c.af_div(a, dense, False), x / dense, storage)
    assert_stored(c.af_mul(a, f32([3]), False), 3 * x, storage)


@full_only
@each_storage
def test_sums_keep_their_zeros(storage):
    x, y = mostly_zeros(7, 5), mostly_zeros(7, 5, seed=1)
    assert_stored(c.af_add(stored(x, storage), stored(y), False), x + y, storage)
    difference = c.af_sub(stored(x, storage), stored(x, storage), False)
    assert_same(c.af_sparse_get_values(difference), np.zeros(np.count_nonzero(x), np.float32))


@full_only
def test_what_any_array_can_do():
    x = f32([[0, 1.5], [2, 0]])
    a = stored(x)
    c.af_eval(a)
    assert (c.af_is_sparse(a), c.af_get_elements(a), dtype_of(a), c.af_get_device_id(a)) == (True, 4, x.dtype, 0)
    assert_stored(c.af_copy_array(a), x, CSR)
    assert_stored(c.af_cast(a, "F"), x.astype("F"), CSR)
    text = take_text(c.af_array_to_string(b"a", a, 1, True))
    assert " ".join(text.split()) == (
        "a Storage Format : AF_STORAGE_CSR [2 2 1 1] a: Values [2 1 1 1] 1.5 2.0 "
        "a: RowIdx [3 1 1 1] 0 1 2 a: ColIdx [2 1 1 1] 1 0"
    )


@full_only
def test_dims_that_no_dense_array_could_have():
    side = 2**31 - 1
    a = c.af_create_sparse_array(side, side, noise(1, dtype="F"), s32([side - 1]), s32([0]), COO)
    assert c.af_get_dims(a) == (side, side, 1, 1)


@full_only
@pytest.mark.parametrize(
    ("storage", "rows", "columns"),
    [
        (CSR, [0, 1, 2], [0, 3]),
        (CSR, [0, 1, 2], [-1, 0]),
        (CSR, [0, 3, 2], [0, 1]),
        (CSR, [0, 1, 9], [0, 1]),
        (CSC, [0, 2], [0, 1, 2, 2]),
        (COO, [0, 2], [0, 1]),
        (COO, [0, 1], [-1, 1]),
    ],
)
def test_indices_out_of_range(storage, rows, columns):
    with refused(af.ERR.ARG):
        c.af_create_sparse_array(2, 3, f32([1, 2]), s32(rows), s32(columns), storage)


@full_only
def test_refusals():
    x = mostly_zeros(4, 4)
    a, (values, rows, columns) = stored(x), parts_of(x, CSR)
    for error, function, *arguments in [
        (af.ERR.SIZE, c.af_create_sparse_array, 5, 4, values, rows, columns, CSR),
        (af.ERR.ARG, c.af_create_sparse_array, 4, 4, values, f32(rows), columns, CSR),
        (af.ERR.ARG, c.af_create_sparse_array, 4, 4, values, rows, columns, DENSE),
        (af.ERR.TYPE, c.af_create_sparse_array_from_dense, s32(x), CSR),
        (af.ERR.SIZE, c.af_create_sparse_array_from_dense, noise(2, 2, 2), CSR),
        (af.ERR.ARG, c.af_sparse_to_dense, x),
        (af.ERR.ARG, c.af_matmul, x, a, NONE, NONE),
        (af.ERR.ARG, c.af_matmul, stored(x, COO), x, NONE, NONE),
        (af.ERR.SIZE, c.af_matmul, a, noise(5), NONE, NONE),
        (af.ERR.BATCH, c.af_matmul, a, noise(4, 1, 2), NONE, NONE),
        (af.ERR.DIFF_TYPE, c.af_matmul, a, noise(4, dtype="F"), NONE, NONE),
        (af.ERR.SIZE, c.af_add, a, noise(4, 3), False),
        (af.ERR.NOT_SUPPORTED, c.af_mul, a, a, False),
        (af.ERR.NOT_SUPPORTED, c.af_div, x, a, False),
        (af.ERR.TYPE, c.af_cast, a, "i"),
    ]:
        with refused(error):
            function(*arguments)
