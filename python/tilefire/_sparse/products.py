"""Matrix products in which a factor is sparse."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import tilefire as tl

from .arguments import issparse
from .elementwise import is_number, operand

if TYPE_CHECKING:
    from .base import sparray


def _check_factors(a: Any, b: Any) -> None:
    if is_number(a) or is_number(b):
        raise ValueError("matmul: a number is not a matrix; use *")
    if max(a.ndim, b.ndim) > 2 or a.shape[-1] != b.shape[0]:
        raise ValueError(f"matmul: shape {a.shape} cannot be multiplied by shape {b.shape}")


def _times_sparse(a: sparray, b: sparray) -> Any:
    if a.format == "csc" and b.ndim == 2:
        return _times_sparse(b.T.tocsr(), a.T).T
    right = b._by_rows() if b.ndim == 2 else b._by_rows().transpose()
    product = a._by_rows().times_sparse(right).without_zeros()
    if a.ndim == b.ndim:
        return tl.sparse.csr_array._new(product) if a.ndim == 2 else product.to_dense()[0, 0]
    row = product if a.ndim == 1 else product.transpose()
    return tl.sparse.coo_array._of_matrix(row, row.shape[1:])


def matmul(a: sparray, other: object) -> Any:
    if (b := operand(other, a)) is None:
        return NotImplemented
    _check_factors(a, b)
    if issparse(b):
        return _times_sparse(a, b)
    product = a._by_rows().times_dense(b)
    return product if a.ndim == 2 else product[0]


def reflected_matmul(b: sparray, other: object) -> Any:
    if (a := operand(other, b)) is None:
        return NotImplemented
    _check_factors(a, b)
    if issparse(a):
        return _times_sparse(a, b)
    return matmul(b.T, a) if a.ndim == 1 else matmul(b.T, a.T).T
