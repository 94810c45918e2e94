"""Sparse arrays, with the names and meanings of `scipy.sparse`."""

from typing import TYPE_CHECKING

from .._engine.absent import refuse as _refuse
from .._sparse.arguments import issparse
from .._sparse.base import sparray
from .._sparse.blocks import block_array, block_diag, hstack, kron, kronsum, vstack
from .._sparse.compressed import csc_array, csr_array
from .._sparse.coordinates import coo_array
from .._sparse.diagonals import diags_array, eye_array, find, tril, triu
from .._sparse.elementwise import SparseEfficiencyWarning
from . import linalg

__all__ = [
    "csr_array", "csc_array", "coo_array", "sparray", "issparse", "diags_array", "eye_array", "kron", "kronsum",
    "hstack", "vstack", "block_array", "block_diag", "tril", "triu", "find", "SparseEfficiencyWarning", "linalg",
]  # fmt: skip

if not TYPE_CHECKING:  # to which a __getattr__ would make any name one of ours

    def __getattr__(name: str) -> object:
        _refuse("scipy.sparse", "module 'tilefire.sparse'", name)
