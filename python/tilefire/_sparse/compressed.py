"""Sparse arrays that are stored by rows or by columns. The second is the first, of the transpose."""

from __future__ import annotations

from typing import Any, Self

from numpy.typing import DTypeLike

import tilefire as tl

from .._binding.arguments import Ints
from .._engine.array import Array, as_array
from .._runtime.device import Device, DeviceLike, resolve
from .arguments import Shape, as_indices, as_shape, as_sparse, device_among, is_scipys, length_for, plane
from .base import sparray
from .coordinates import check_shape, coo_array
from .matrix import Matrix


class Compressed(sparray):
    """What CSR and CSC share. A *line* is a row of the first, and a column of the second."""

    _lines: Matrix

    def __init__(
        self,
        arg1: object,
        shape: Ints | None = None,
        dtype: DTypeLike | None = None,
        copy: bool = False,
        *,
        device: DeviceLike | None = None,
    ) -> None:
        made = self._read(arg1, shape, dtype, None if device is None else resolve(device))
        self._shape, self._lines = made._shape, made._lines.copy() if copy else made._lines

    @classmethod
    def _read(cls, given: Any, shape: Ints | None, dtype: DTypeLike | None, device: Device | None) -> Self:
        if is_scipys(given) and given.format in ("csr", "csc") and given.format != cls.format:
            given = as_sparse(given, device or device_among())
        if isinstance(given, sparray):
            check_shape(given.shape, shape)
            made = given._as(cls, copy=False)
            if device is None or device is made.device:
                return made._with_data(tl.asarray(made.data, dtype))
            given, shape = made._parts(), made.shape
        elif is_scipys(given) and given.format == cls.format:
            check_shape(given.shape, shape)
            given, shape = (given.data, given.indices, given.indptr), given.shape
        if not isinstance(given, tuple) or len(given) != 3:
            return cls._of(coo_array(given, shape, dtype, device=device))

        device = device or device_among(*given)
        indices, offsets = as_indices(given[1], "indices", device), as_indices(given[2], "offsets", device)
        shape = as_shape(cls._oriented((len(offsets[1:]), length_for(indices))) if shape is None else shape)
        values = tl.asarray(given[0], dtype, device=device)
        lines_shape = plane(cls._oriented(shape))
        try:
            return cls._new(Matrix.from_rows(lines_shape, offsets, indices, values), shape)
        except ValueError as error:
            if cls.format == "csc":
                error.add_note("A csc_array is stored as its transpose, whose rows and columns these are.")
            raise

    @classmethod
    def _oriented(cls, shape: Shape) -> Shape:
        """From the array's shape to that of its lines, or back."""
        if cls.format == "csr":
            return shape
        if len(shape) != 2:
            raise ValueError(f"a csc_array has two axes, and cannot have shape {shape}")
        return shape[::-1]

    @classmethod
    def _new(cls, lines: Matrix, shape: Shape | None = None) -> Self:
        made = cls.__new__(cls)
        made._lines, made._shape = lines, shape or cls._oriented(lines.shape)
        return made

    @classmethod
    def _of(cls, a: sparray) -> Self:
        cls._oriented(a.shape)
        source = a if cls.format == "csr" else a.T
        return cls._new((source._canonical() if a.format == "coo" else source._by_rows()).copy(), a.shape)

    def _with_data(self, data: Array) -> Self:
        return self._new(self._lines.with_values(data), self._shape)

    def _parts(self) -> tuple[Any, ...]:
        return self.data, self.indices, self.indptr

    @property
    def data(self) -> Array:
        """The value of each entry. They can be written to, or replaced by as many of any type."""
        return self._lines.values

    @data.setter
    def data(self, values: Any) -> None:
        self._lines = self._lines.with_values(as_array(values, self.data))

    @property
    def indices(self) -> Array:
        """The column of each entry, or in CSC its row, as read-only int32."""
        return self._lines.indices

    @property
    def indptr(self) -> Array:
        """Where the entries of each row start, or in CSC of each column, and where the last end, as read-only int32."""
        return self._lines.offsets

    def _index_steps(self) -> Array:
        return tl.diff(self._lines.keys())

    @property
    def has_sorted_indices(self) -> bool:
        """Whether the indices never fall within a row, or in CSC a column."""
        return bool((self._index_steps() >= 0).all())

    @property
    def has_canonical_format(self) -> bool:
        """Whether the indices are sorted, and no two entries share a place."""
        return bool((self._index_steps() > 0).all())

    def sorted_indices(self) -> Self:
        """A copy with sorted indices. Duplicates stay apart."""
        lines, order = self._lines, tl.argsort(self._lines.keys())
        in_order = Matrix.from_rows(lines.shape, lines.offsets, lines.indices[order], lines.values[order])
        return self._new(in_order, self._shape)

    def sort_indices(self) -> None:
        """As `sorted_indices`, in place."""
        if not self.has_sorted_indices:
            self._lines = self.sorted_indices()._lines

    def sum_duplicates(self) -> None:
        """Sorts the indices, and adds up the entries that share a place."""
        self._lines = self._lines.canonical()

    def eliminate_zeros(self) -> None:
        """Removes the entries whose value is zero."""
        self._lines = self._lines.without_zeros()


class csr_array(Compressed):
    """A sparse array that is stored by rows, which is the format for products and for taking rows.

    `arg1` is `(data, indices, indptr)`, or anything that `coo_array` takes. Row r has the entries from `indptr[r]` up
    to `indptr[r + 1]`, whose indices may come in any order and repeat. Both vectors are checked and copied. Values that
    are on the device already are shared, unless `copy`.
    """

    format = "csr"

    def _by_rows(self) -> Matrix:
        return self._lines

    def _transposed(self) -> csc_array:
        return csc_array._new(self._lines)


class csc_array(Compressed):
    """A sparse array that is stored by columns. It is made as a `csr_array` is, with rows and columns exchanged.

    Each product with a dense array gathers the values by rows, so for many of them call `tocsr` first.
    """

    format = "csc"

    def _by_rows(self) -> Matrix:
        return self._lines.transpose()

    def _transposed(self) -> csr_array:
        return csr_array._new(self._lines)
