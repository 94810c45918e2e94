"""What the formats share. The work is in the modules that each method names."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import DTypeLike

import tilefire as tl

from .._binding.arguments import Ints, axis_indices, choice
from .._engine.absent import Absent
from .._engine.array import Array
from .._engine.operands import stored
from .._runtime.device import Device
from . import elementwise, indexing, products, reductions
from .arguments import Format, Shape, as_shape, plane
from .matrix import Matrix

if TYPE_CHECKING:
    from .compressed import csc_array, csr_array
    from .coordinates import coo_array

Sparse = TypeVar("Sparse", bound="sparray")

_MOST_PRINTED = 50


def _keeping_zeros(name: str) -> Callable[[sparray], sparray]:
    """The method for a function that gives 0 at 0."""

    def method(self: sparray) -> sparray:
        return self._map(getattr(tl, name))

    method.__name__, method.__qualname__ = name, f"sparray.{name}"
    method.__doc__ = f"`tilefire.{name}` of each element."
    return method


class sparray(ABC):
    """The base of `csr_array`, `csc_array` and `coo_array`, which behave as SciPy's do.

    `format` is "csr", "csc" or "coo". `*` is elementwise and `@` is the matrix product. Dense results are arrays on the
    device. An array has two axes, or one, as a single row does.
    """

    format: ClassVar[Format]
    _shape: Shape
    __array_ufunc__ = None  # so that NumPy's operators give way to ours

    @classmethod
    @abstractmethod
    def _of(cls, a: sparray) -> Self:
        """A copy in this format."""

    @abstractmethod
    def _with_data(self, data: Array) -> Self:
        """The same places, with these values."""

    @abstractmethod
    def _by_rows(self) -> Matrix:
        """It may share values with this array, and may have several entries at a place."""

    @abstractmethod
    def _transposed(self) -> sparray:
        """Of a matrix. It shares the values."""

    @abstractmethod
    def _parts(self) -> tuple[Any, ...]:
        """The constructor's first argument."""

    @abstractmethod
    def sum_duplicates(self) -> None:
        """Sorts the entries, and adds up those that share a place."""

    def _canonical(self) -> Matrix:
        return self._by_rows().canonical()

    def _map(self, function: Callable[[Array], Array]) -> Self:
        """For a function that is not linear, and so must see each place's whole value."""
        summed = self._with_data(self.data)
        summed.sum_duplicates()
        return summed._with_data(function(summed.data))

    @property
    @abstractmethod
    def data(self) -> Array:
        """The stored values. They can be written to, or replaced by as many of any type."""

    @data.setter
    @abstractmethod
    def data(self, values: Any) -> None: ...

    @property
    def shape(self) -> Shape:
        """The length of each axis."""
        return self._shape

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self._shape)

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of the values."""
        return self.data.dtype

    @property
    def device(self) -> Device:
        """The device that holds the entries."""
        return self.data.device

    @property
    def nnz(self) -> int:
        """The number of stored entries, with any zeros and duplicates among them."""
        return self.data.size

    size = nnz

    # Conversions

    def asformat(self, format: Format | None, copy: bool = False) -> sparray:
        """The array in that format, or for None in its own. It is this very array if it can be, unless `copy`."""
        classes: dict[Format, type[sparray]] = {
            "csr": tl.sparse.csr_array, "csc": tl.sparse.csc_array, "coo": tl.sparse.coo_array,
        }  # fmt: skip
        return self._as(choice(format or self.format, "format", classes), copy)

    def _as(self, cls: type[Sparse], copy: bool) -> Sparse:
        if not isinstance(self, cls):
            return cls._of(self)
        return self.copy() if copy else self

    def tocsr(self, copy: bool = False) -> csr_array:
        """The array, stored by rows. Duplicate triplets add up."""
        return self._as(tl.sparse.csr_array, copy)

    def tocsc(self, copy: bool = False) -> csc_array:
        """The array, stored by columns. Duplicate triplets add up."""
        return self._as(tl.sparse.csc_array, copy)

    def tocoo(self, copy: bool = False) -> coo_array:
        """The array as triplets, in the order of its entries."""
        return self._as(tl.sparse.coo_array, copy)

    def toarray(self, order: Any = None, out: Array | None = None) -> Array:
        """The dense array, on the device. It is row-major unless `order` is "F"."""
        return stored(tl.asarray(self._canonical().to_dense().reshape(self._shape), order=order), out)

    todense = toarray

    def to_scipy(self) -> Any:
        """A copy on the host, as SciPy's array of the same format and entries. `get` is CuPy's name for this."""
        cls = getattr(import_module("scipy.sparse"), f"{self.format}_array")

        def fetched(part: Any) -> Any:
            return tuple(map(fetched, part)) if isinstance(part, tuple) else np.asarray(part)

        return cls(fetched(self._parts()), self._shape)

    get = to_scipy

    def astype(self, dtype: DTypeLike, casting: Any = "unsafe", copy: bool = True) -> Self:
        """The array in another type, which `casting` must allow. Duplicates add up first."""
        if np.dtype(dtype) == self.dtype:
            return self.copy() if copy else self
        return self._map(lambda data: data.astype(dtype, casting=casting))

    def copy(self) -> Self:
        """A copy with values of its own."""
        return self._with_data(self.data.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._parts(), self._shape)

    def __array__(self, dtype: object = None, copy: object = None) -> NoReturn:
        raise TypeError("a sparse array does not become dense by itself; call its toarray(), or to_scipy() for SciPy's")

    def __bool__(self) -> bool:
        if plane(self._shape) != (1, 1):
            raise ValueError(f"the truth of a sparse array of shape {self._shape} is ambiguous; use count_nonzero()")
        return bool(self.toarray())

    def __repr__(self) -> str:
        return f"<{self.format}_array of {self.dtype} with shape {self._shape} and {self.nnz} stored entries>"

    def __str__(self) -> str:
        triplets = self.tocoo()
        *coords, values = (np.asarray(each[:_MOST_PRINTED]) for each in (*triplets.coords, triplets.data))
        lines = [f"  {tuple(map(int, place))}\t{value!s}" for value, *place in zip(values, *coords, strict=True)]
        return "\n".join([repr(self), *lines, *["  ..."] * (self.nnz > _MOST_PRINTED)])

    # Rearranging

    def transpose(self, axes: Ints | None = None, copy: bool = False) -> sparray:
        """Rows and columns exchanged, at no cost: CSR becomes CSC. It shares the values, unless `copy`."""
        if axes is not None and axis_indices(axes, self.ndim) != list(reversed(range(self.ndim))):
            raise ValueError(f"transpose: axes {axes} do not reverse those of a sparse array")
        source = self.copy() if copy else self
        return source._transposed() if self.ndim == 2 else source

    @property
    def T(self) -> sparray:
        """As `transpose`."""
        return self.transpose()

    def reshape(self, *shape: Any, order: Any = "C", copy: bool = False) -> coo_array:
        """A copy with the same elements in another shape, of which one length may be -1."""
        nothing = np.broadcast_to(False, self._shape)
        return indexing.reshaped(self, as_shape(nothing.reshape(*shape).shape), order)

    def __getitem__(self, key: object) -> Any:
        return indexing.subscript(self, key)

    def __setitem__(self, key: object, value: object) -> NoReturn:
        raise TypeError("the places of a sparse array's entries are fixed; write to its data, or add another array")

    def __iter__(self) -> Iterator[Any]:
        by_rows = self.tocsr()
        return (by_rows[row].tocsr() if self.ndim == 2 else by_rows[row] for row in range(self._shape[0]))

    def nonzero(self) -> tuple[Array, ...]:
        """The indices, along each axis, of the entries that are not zero."""
        triplets = (self.tocsr() if self.format == "csc" else self).tocoo(copy=True)
        triplets.eliminate_zeros()
        return tuple(each.copy() for each in triplets.coords)

    def diagonal(self, k: SupportsIndex = 0) -> Array:
        """The dense diagonal that is `k` places above the main one."""
        return reductions.diagonal(self, k)

    # Reductions

    def trace(self, offset: SupportsIndex = 0) -> Array:
        """The sum of a diagonal."""
        return self.diagonal(offset).sum()

    def sum(self, axis: Ints | None = None, dtype: DTypeLike | None = None, out: Array | None = None) -> Array:
        """The sum of all the elements, or the dense sums along an axis."""
        return stored(reductions.total(self, axis, dtype), out)

    def mean(self, axis: Ints | None = None, dtype: DTypeLike | None = None, out: Array | None = None) -> Array:
        """As `sum`, over the number of elements, which counts the zeros."""
        return stored(reductions.mean(self, axis, dtype), out)

    def max(self, axis: Ints | None = None, out: None = None, *, explicit: bool = False) -> Any:
        """The largest element, or a `coo_array` of those along an axis. With `explicit`, only stored ones count."""
        return reductions.extreme(self, "max", axis, out, explicit)

    def min(self, axis: Ints | None = None, out: None = None, *, explicit: bool = False) -> Any:
        """The smallest element, or a `coo_array` of those along an axis. With `explicit`, only stored ones count."""
        return reductions.extreme(self, "min", axis, out, explicit)

    def count_nonzero(self, axis: Ints | None = None) -> Array:
        """The number of elements that are not zero, in all or along an axis."""
        return reductions.total(self._map(lambda data: data != 0), axis, None)

    # Products

    def __matmul__(self, other: object) -> Any:
        if type(other) is Array and len(self._shape) == 2:
            return self._by_rows().times_dense(other)
        return products.matmul(self, other)

    def __rmatmul__(self, other: object) -> Any:
        return products.reflected_matmul(self, other)

    def dot(self, other: object) -> Any:
        """`self @ other`, or with a number, `self * other`."""
        return self * other if elementwise.is_number(other) else self @ other

    # Elementwise operations

    def multiply(self, other: object) -> Any:
        """`self * other`, which broadcasts. It is sparse even if `other` is dense."""
        return self * other

    def maximum(self, other: object) -> Any:
        """The larger of each two elements. It is dense if `other` is a dense array."""
        return elementwise.combine(tl.maximum, self, other)

    def minimum(self, other: object) -> Any:
        """The smaller of each two elements. It is dense if `other` is a dense array."""
        return elementwise.combine(tl.minimum, self, other)

    def power(self, n: complex | Array, dtype: DTypeLike | None = None) -> Self:
        """Each stored element, in the type `dtype`, to the power of a number that is not 0."""
        if not elementwise.is_number(n) or n == 0:
            raise NotImplementedError("power: the exponent must be a number other than 0; use toarray() for any other")
        return self._map(lambda data: tl.asarray(data, dtype) ** n)

    def conj(self, copy: bool = True) -> Self:
        """The complex conjugate. That of a real array is the array itself, unless `copy`."""
        if self.dtype.kind == "c":
            return self._with_data(self.data.conj())
        return self.copy() if copy else self

    conjugate = conj

    @property
    def real(self) -> Self:
        """The real part, which shares the values."""
        return self._with_data(self.data.real)

    @property
    def imag(self) -> Self:
        """The imaginary part, which shares the values."""
        return self._with_data(self.data.imag)

    sqrt, sign, expm1, log1p = map(_keeping_zeros, ("sqrt", "sign", "expm1", "log1p"))
    sin, tan, arcsin, arctan = map(_keeping_zeros, ("sin", "tan", "arcsin", "arctan"))
    sinh, tanh, arcsinh, arctanh = map(_keeping_zeros, ("sinh", "tanh", "arcsinh", "arctanh"))
    ceil, floor, rint, trunc = map(_keeping_zeros, ("ceil", "floor", "rint", "trunc"))
    deg2rad, rad2deg = map(_keeping_zeros, ("deg2rad", "rad2deg"))

    def __neg__(self) -> Self:
        return self._with_data(-self.data)

    def __abs__(self) -> Self:
        return self._map(tl.abs)

    def __round__(self, ndigits: int = 0) -> Self:
        return self._map(lambda data: data.round(ndigits))

    def __pow__(self, n: complex | Array) -> Self:
        return self.power(n)

    def __add__(self, other: object) -> Any:
        return elementwise.add(tl.add, self, other)

    __radd__ = __add__

    def __sub__(self, other: object) -> Any:
        return elementwise.add(elementwise.difference, self, other)

    def __rsub__(self, other: object) -> Any:
        return elementwise.add(lambda x, y: elementwise.difference(y, x), self, other)

    def __mul__(self, other: Any) -> Any:
        return elementwise.multiply(self, other)

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        return elementwise.divide(self, other)

    def __imul__(self, other: Any) -> Any:
        if not elementwise.is_number(other):
            return NotImplemented
        self.data *= other
        return self

    def __itruediv__(self, other: Any) -> Any:
        if not elementwise.is_number(other):
            return NotImplemented
        self.data /= other
        return self

    def __eq__(self, other: object) -> Any:
        return elementwise.combine(tl.equal, self, other)

    def __ne__(self, other: object) -> Any:
        return elementwise.combine(tl.not_equal, self, other)

    def __lt__(self, other: object) -> Any:
        return elementwise.combine(tl.less, self, other)

    def __le__(self, other: object) -> Any:
        return elementwise.combine(tl.less_equal, self, other)

    def __gt__(self, other: object) -> Any:
        return elementwise.combine(tl.greater, self, other)

    def __ge__(self, other: object) -> Any:
        return elementwise.combine(tl.greater_equal, self, other)

    tobsr, todia, todok, tolil, resize, setdiag = (Absent("scipy.sparse.sparray") for _ in range(6))
