"""Sparse arrays as triplets. Whatever an array is made from passes through here, unless it is compressed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

from numpy.typing import DTypeLike

import tilefire as tl

from .._binding.arguments import Ints
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._runtime.device import Device, DeviceLike, resolve
from .arguments import Shape, as_indices, as_shape, device_among, is_scipys, length_for, plane
from .base import sparray
from .matrix import Matrix


def is_shape(given: object) -> bool:
    return isinstance(given, tuple) and all(hasattr(n, "__index__") and not getattr(n, "ndim", 0) for n in given)


def check_shape(made: Shape, asked: Ints | None) -> None:
    if asked is not None and as_shape(asked) != made:
        raise ValueError(f"an array of shape {made} was given for shape {as_shape(asked)}")


def _check_range(indices: Array, name: str, length: int, count: int) -> None:
    if indices.size != count:
        raise ValueError(f"there are {indices.size} {name} indices for {count} values")
    for index in tl.stack([indices.min(), indices.max()]).tolist() if count else ():
        if not 0 <= index < length:
            raise ValueError(f"{name} index {index} is out of range for {length} {name}s")


def _checked(data: Any, coords: Any, shape: Ints | None, dtype: DTypeLike | None, device: Device) -> coo_array:
    values = tl.asarray(data, dtype, device=device)
    if values.ndim != 1:
        raise ValueError(f"the values have shape {values.shape}, and must be a vector")
    indices = [as_indices(each, "indices", device) for each in coords]
    shape = as_shape(map(length_for, indices) if shape is None else shape)
    if len(indices) != len(shape):
        raise ValueError(f"there are indices for {len(indices)} axes, and the shape is {shape}")
    for each, name, length in zip(indices, ("row", "column")[-len(shape) :], shape, strict=True):
        _check_range(each, name, length, values.size)
    return coo_array._new(shape, indices, values)


def _read(given: Any, shape: Ints | None, dtype: DTypeLike | None, device: Device | None) -> coo_array:
    if is_scipys(given) or isinstance(given, sparray):
        check_shape(given.shape, shape)
        given = given.tocoo()
        given, shape = (given.data, given.coords), given.shape
    if is_shape(given):
        check_shape(as_shape(given), shape)
        given, shape = ([], [[]] * len(given)), given
    if not isinstance(given, tuple):
        dense = tl.asarray(given, dtype, device=device)
        check_shape(as_shape(dense.shape), shape)
        return coo_array._of_matrix(Matrix.from_dense(tl.atleast_2d(dense)), dense.shape)
    if len(given) != 2:
        raise TypeError(f"a tuple of {len(given)} is neither a shape nor (data, (row, col))")
    return _checked(given[0], given[1], shape, dtype, device or device_among(*given))


class coo_array(sparray):
    """A sparse array as a list of triplets, each a row, a column and a value, in any order. Duplicates add up.

    `arg1` is `(data, (row, col))`, a dense array, a sparse one of ours or of SciPy's, or a shape. The indices are
    checked and copied. Values that are on the device already are shared, unless `copy`. Without a `shape`, it is the
    smallest that holds the entries.
    """

    format = "coo"
    _coords: tuple[Array, ...]
    _data: Array
    # Found at the first use: the places row by row, and which triplet is at each, unless they are in that order.
    _sorted: tuple[Matrix, Array | None] | None

    def __init__(
        self,
        arg1: object,
        shape: Ints | None = None,
        dtype: DTypeLike | None = None,
        copy: bool = False,
        *,
        device: DeviceLike | None = None,
    ) -> None:
        vars(self).update(vars(_read(arg1, shape, dtype, None if device is None else resolve(device))))
        if copy:
            self._data = self._data.copy()

    @classmethod
    def _new(cls, shape: Shape, coords: Sequence[Array], data: Array) -> Self:
        """Of indices that are known to be in range."""
        made = cls.__new__(cls)
        made._shape, made._data, made._sorted = shape, data, None
        made._coords = tuple(data._array(lib.tlf_read_only(each.astype(tl.int32))) for each in coords)
        return made

    @classmethod
    def _of_matrix(cls, matrix: Matrix, shape: Shape) -> Self:
        made = cls._new(shape, (matrix.entry_rows(), matrix.indices)[-len(shape) :], matrix.values)
        made._sorted = matrix, None
        return made

    @classmethod
    def _of(cls, a: sparray) -> Self:
        if a.format == "csc":
            return cls._of(a.T)._transposed()
        return cls._of_matrix(a._by_rows().copy(), a.shape)

    def _with_data(self, data: Array) -> Self:
        made = type(self).__new__(type(self))
        vars(made).update(vars(self), _data=data)
        return made

    def _transposed(self) -> Self:
        return self._new(self._shape[::-1], self._coords[::-1], self._data)

    def _parts(self) -> tuple[Any, ...]:
        return self._data, self._coords

    def _selected(self, keep: Array) -> Self:
        kept = tl.flatnonzero(keep)
        return self._new(self._shape, [each[kept] for each in self._coords], self._data[kept])

    def _by_rows(self) -> Matrix:
        if self._sorted is None:
            shape, by_row = plane(self._shape), tl.argsort(self.row)
            offsets = tl.searchsorted(self.row[by_row], tl.arange(shape[0] + 1, dtype=tl.int32, device=self.device))
            self._sorted = Matrix.from_rows(shape, offsets, self.col[by_row], by_row), by_row
        places, order = self._sorted
        # The indices are in range, and clipping them saves the wait for a check.
        return places.with_values(self._data if order is None else self._data.take(order, mode="clip"))

    def _canonical(self) -> Matrix:
        if self._sorted is None:
            return Matrix.from_triplets(plane(self._shape), self.row, self.col, self._data)
        return super()._canonical()

    @property
    def data(self) -> Array:
        """The value of each triplet. They can be written to, or replaced by as many of any type."""
        return self._data

    @data.setter
    def data(self, values: Any) -> None:
        values = as_array(values, self._data).to_device(self.device)
        if values.shape != self._data.shape:
            raise ValueError(f"the values have shape {values.shape}, and must be a vector of {self.nnz}")
        self._data = values

    @property
    def coords(self) -> tuple[Array, ...]:
        """The index of each triplet along each axis, as read-only int32."""
        return self._coords

    @property
    def row(self) -> Array:
        """The row of each triplet. In an array with one axis, it is 0."""
        return self._coords[0] if self.ndim == 2 else tl.zeros_like(self.col)

    @property
    def col(self) -> Array:
        """The column of each triplet."""
        return self._coords[-1]

    @property
    def has_canonical_format(self) -> bool:
        """Whether the triplets are in row-major order, without duplicates."""
        keys = self.row.astype(tl.int64) * self._shape[-1] + self.col
        return bool((keys[1:] > keys[:-1]).all())

    def sum_duplicates(self) -> None:
        """Puts the triplets in row-major order, and adds up those that share a place."""
        vars(self).update(vars(self._of_matrix(self._canonical(), self._shape)))

    def eliminate_zeros(self) -> None:
        """Removes the triplets whose value is zero."""
        vars(self).update(vars(self._selected(self._data)))
