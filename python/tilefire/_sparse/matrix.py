"""Ownership of a C sparse matrix, and the library's operations on it. Every format comes down to this one."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from numpy.typing import DTypeLike

import tilefire as tl

from .._binding import abi
from .._binding.library import last_error, lib
from .._engine.array import Array
from .._engine.dtypes import dtype_code
from .._runtime.device import Device

_times_dense = lib.tlf_sparse_times_dense.bare


class Matrix:
    """Owns one `tlf_sparse`, which is stored by rows. Its places never change, and its values can be written."""

    _release = lib.tlf_sparse_release.bare  # kept here because the module's names may be gone at exit

    def __init__(self, pointer: Any, device: Device) -> None:
        if not pointer:
            raise last_error()
        self._as_parameter_ = pointer
        self.device = device

    def __del__(self) -> None:
        if hasattr(self, "_as_parameter_"):
            self._release(self._as_parameter_)

    @staticmethod
    def from_rows(shape: tuple[int, int], offsets: Array, indices: Array, values: Array) -> Matrix:
        return Matrix(lib.tlf_sparse_from_rows(*shape, offsets, indices, values), values.device)

    @staticmethod
    def from_triplets(shape: tuple[int, int], rows: Array, columns: Array, values: Array) -> Matrix:
        return Matrix(lib.tlf_sparse_from_triplets(*shape, rows, columns, values), values.device)

    @staticmethod
    def from_dense(x: Array) -> Matrix:
        return Matrix(lib.tlf_sparse_from_dense(x), x.device)

    @cached_property
    def shape(self) -> tuple[int, int]:
        rows, columns = lib.tlf_sparse_dims(self)[:2]
        return rows, columns

    @cached_property
    def offsets(self) -> Array:
        return Array(lib.tlf_sparse_offsets(self), self.device)

    @cached_property
    def indices(self) -> Array:
        return Array(lib.tlf_sparse_indices(self), self.device)

    @cached_property
    def values(self) -> Array:
        return Array(lib.tlf_sparse_values(self), self.device)

    def entry_rows(self) -> Array:
        return Array(lib.tlf_sparse_entry_rows(self), self.device)

    def keys(self) -> Array:
        """The row-major position of each entry in the dense matrix."""
        return self.entry_rows().astype(tl.int64) * self.shape[1] + self.indices

    def to_dense(self) -> Array:
        return Array(lib.tlf_sparse_to_dense(self), self.device)

    def with_values(self, values: Array) -> Matrix:
        return Matrix(lib.tlf_sparse_with_values(self, values), self.device)

    def copy(self) -> Matrix:
        return self.with_values(self.values.copy())

    def canonical(self) -> Matrix:
        return Matrix(lib.tlf_sparse_canonical(self), self.device)

    def transpose(self) -> Matrix:
        return Matrix(lib.tlf_sparse_transpose(self), self.device)

    def take_rows(self, rows: Array) -> Matrix:
        return Matrix(lib.tlf_sparse_take_rows(self, rows), self.device)

    def select(self, keep: Array) -> Matrix:
        return Matrix(lib.tlf_sparse_select(self, keep), self.device)

    def without_zeros(self) -> Matrix:
        """This very matrix if it stores no zero, which is usual, and takes one pass to learn."""
        tl.eval(self.values)
        return self if self.values.all() else self.select(self.values)

    def align(self, other: Matrix) -> tuple[Matrix, Matrix]:
        first, second = abi.SPARSE(), abi.SPARSE()
        lib.tlf_sparse_align(self, other, first, second)
        return Matrix(first, self.device), Matrix(second, self.device)

    def fold_rows(self, op: str, dtype: DTypeLike | None = None) -> Array:
        """The stored values of each row, reduced."""
        options = abi.ReduceOptions(dtype=dtype_code(dtype))
        return Array(lib.tlf_reduce_segments(self.values, self.offsets, abi.KEYED_OPS[op], 0, options), self.device)

    def times_dense(self, x: Array) -> Array:
        return Array(_times_dense(self._as_parameter_, x._as_parameter_), self.device, None, x._rank)

    def times_sparse(self, other: Matrix) -> Matrix:
        return Matrix(lib.tlf_sparse_times_sparse(self, other), self.device)
