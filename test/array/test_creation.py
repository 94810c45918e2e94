"""Arrays from rules."""

import numpy as np
import pytest
from support import DTYPES, assert_close, assert_same, counting, full_only

import tilefire as tl

MATRICES = counting(2, 3, 4)

# Each runs as it is in both libraries.
CALLS = [
    "zeros((2, 3))",
    "zeros(0)",
    "ones(3, 'int32')",
    "ones(())",
    "full((2, 3), 2.5)",
    "full(3, 2**63 - 1)",
    "full(3, 2**64 - 1)",
    "full(3, True)",
    "full(3, 1 - 2j)",
    "full(3, np.int32(7))",
    "full(3, 2.75, 'int32')",
    "full((2, 3), [1, 2, 3], 'int32')",
    "zeros_like(MATRICES)",
    "ones_like(MATRICES, 'float64')",
    "full_like(MATRICES, 7)",
    "arange(5)",
    "arange(7, -8, -3)",
    "arange(3, 3)",
    "arange(2**63 - 4, 2**63 - 1)",
    "arange(np.int64(4), dtype='float64')",
    "arange(0.5, 2, 0.1)",
    "arange(3.0)",
    "linspace(0, 1, 5)",
    "linspace(2, -2, 8, endpoint=False)",
    "linspace(3, 4, 1)",
    "linspace(3, 4, 0)",
    "linspace(1j, 4 - 1j, 5)",
    "eye(3)",
    "eye(3, 4, k=-1)",
    "diag(MATRICES[0, 0], 1)",
    "diag(MATRICES[0], -1)",
    "tril(MATRICES)",
    "tril(MATRICES, k=-1)",
    "triu(MATRICES, 2)",
]


@full_only
@pytest.mark.parametrize("call", CALLS)
def test_as_in_numpy(call):
    assert_same(eval(f"tl.{call}"), eval(f"np.{call}"))


def test_linspace_ends_exactly():
    x = tl.linspace(0.1, 0.7)
    assert_close(x, np.linspace(0.1, 0.7), ulps=2)
    assert (float(x[0]), float(x[-1])) == (0.1, 0.7)


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_shapes_and_types(dtype):
    x = tl.empty((2, 3), dtype)
    made = [x, tl.empty_like(x), tl.zeros_like(x), tl.ones_like(x), tl.full_like(x, True), tl.eye(2, 3, dtype=dtype)]
    assert {(each.shape, each.dtype) for each in made} == {((2, 3), dtype)}


@pytest.mark.parametrize("indexing", ["xy", "ij"])
def test_meshgrid(indexing):
    vectors = counting(2), counting(3)
    grids = tl.meshgrid(*vectors, indexing=indexing)
    for grid, expected in zip(grids, np.meshgrid(*vectors, indexing=indexing), strict=True):
        assert_same(grid, expected)
    assert tl.meshgrid() == ()


def test_diag_embed():
    assert_same(tl.diag_embed(MATRICES[0], -1), [np.diag(row, -1) for row in MATRICES[0]])


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("zeros(-1)", ValueError),
        ("zeros(2.0)", TypeError),
        ("zeros((2**40, 2**40))", ValueError),
        ("zeros(2**50)", MemoryError),
        ("zeros(1, 'U3')", TypeError),
        ("full(1, 300, 'uint8')", OverflowError),
        ("arange(0, 1, 0)", ValueError),
        ("arange(tl.inf)", ValueError),
        ("linspace(0, 1, -1)", ValueError),
        ("linspace(0, 1j, dtype='float32')", TypeError),
        ("meshgrid([1], indexing='yx')", ValueError),
        ("diag(MATRICES)", ValueError),
    ],
)
def test_refusals(call, error):
    with pytest.raises(error):
        eval(f"tl.{call}")
