"""Matrices that are known by their products, and sums and products of those."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import Any, Self, TypeAlias, cast

import numpy as np
from numpy.typing import DTypeLike

import tilefire as tl

from ..._binding.arguments import Ints, as_tuple
from ..._engine.array import Array
from ..._runtime.device import Device
from ..arguments import as_sparse, device_among, is_scipys, issparse
from ..elementwise import is_number

Product: TypeAlias = Callable[[Array], Any]


class LinearOperator:
    """A matrix of this `shape`, given by functions that multiply by it.

    `matvec` takes a vector on the device and gives the product, and `rmatvec` does so for the conjugate transpose.
    `matmat` and `rmatmat` take matrices, and by default go column by column. Without a `dtype`, it is that of a product
    with zeros. A subclass instead defines `_matvec` or `_matmat`, and perhaps `_rmatvec`, `_rmatmat` or `_adjoint`, and
    calls `super().__init__(dtype, shape)`.

    Operators combine by `+`, `-`, `@` and `**`, and with numbers by `*` and `/`.
    """

    ndim = 2
    shape: tuple[int, int]
    dtype: Any
    _device: Device | None = None  # if it holds arrays
    __array_ufunc__ = None  # so that NumPy's operators give way to ours

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        return cast("Self", super().__new__(_OfFunctions if cls is LinearOperator else cls))

    def __init__(self, dtype: DTypeLike | None, shape: Ints) -> None:
        lengths = as_tuple(shape)
        if len(lengths) != 2 or min(lengths) < 0:
            raise ValueError(f"LinearOperator: {lengths} is not the shape of a matrix")
        self.shape, self.dtype = (lengths[0], lengths[1]), None if dtype is None else np.dtype(dtype)

    def _defines(self, name: str) -> bool:
        return name in vars(self) or getattr(type(self), name) is not getattr(LinearOperator, name)

    def _matvec(self, x: Array) -> Any:
        if not self._defines("_matmat"):
            raise NotImplementedError("a LinearOperator needs a matvec or a matmat")
        return self._matmat(x.reshape(-1, 1))

    def _rmatvec(self, x: Array) -> Any:
        if self._defines("_rmatmat"):
            return self._rmatmat(x.reshape(-1, 1))
        if self._defines("_adjoint"):
            return self._adjoint().matvec(x)
        raise NotImplementedError("this LinearOperator has no rmatvec, which multiplies by its conjugate transpose")

    def _matmat(self, x: Array) -> Any:
        return tl.stack([self.matvec(column) for column in x.T], 1)

    def _rmatmat(self, x: Array) -> Any:
        return tl.stack([self.rmatvec(column) for column in x.T], 1)

    def _adjoint(self) -> LinearOperator:
        return _composed(self.shape[::-1], self.dtype, self._backward, self._forward, self)

    def _apply(self, product: Product, given: object, shape: tuple[int, ...], is_vector: bool) -> Array:
        """Checks what goes into a product with a matrix of that shape, and what comes out."""
        x = given if isinstance(given, Array) else tl.asarray(given, device=self._device)
        if x.shape[:1] != shape[1:] or not (x.shape[1:] in ((), (1,)) if is_vector else x.ndim == 2):
            kind = "vector" if is_vector else "matrix"
            raise ValueError(f"an operator of shape {shape} cannot be applied to a {kind} of shape {x.shape}")
        y = product(x)
        y = y if isinstance(y, Array) else tl.asarray(y, device=x.device)
        wanted = (shape[0], *x.shape[1:])
        return y if y.shape == wanted else y.reshape(wanted)

    def matvec(self, x: object) -> Array:
        """The product with a vector, or with a matrix of one column."""
        return self._apply(self._matvec, x, self.shape, True)

    def rmatvec(self, x: object) -> Array:
        """As `matvec`, by the conjugate transpose."""
        return self._apply(self._rmatvec, x, self.shape[::-1], True)

    def matmat(self, X: object) -> Array:
        """The product with a dense matrix."""
        return self._apply(self._matmat, X, self.shape, False)

    def rmatmat(self, X: object) -> Array:
        """As `matmat`, by the conjugate transpose."""
        return self._apply(self._rmatmat, X, self.shape[::-1], False)

    def _forward(self, x: Array) -> Array:
        return self.matvec(x) if x.shape[1:] in ((), (1,)) else self.matmat(x)

    def _backward(self, x: Array) -> Array:
        return self.rmatvec(x) if x.shape[1:] in ((), (1,)) else self.rmatmat(x)

    def adjoint(self) -> LinearOperator:
        """The conjugate transpose."""
        return self._adjoint()

    def transpose(self) -> LinearOperator:
        """The transpose."""

        def conjugated(product: Product) -> Product:
            return lambda x: product(x.conj()).conj()

        return _composed(self.shape[::-1], self.dtype, conjugated(self._backward), conjugated(self._forward), self)

    H, T = property(adjoint), property(transpose)

    def dot(self, x: Any) -> Any:
        """The product with a dense array, or the operator that is the product with a number or another operator."""
        if is_number(x):
            dtype = np.result_type(_type_of(self), getattr(x, "dtype", x))
            return _composed(
                self.shape, dtype, lambda v: self._forward(v) * x, lambda v: self._backward(v) * x.conjugate(), self
            )
        if not (isinstance(x, LinearOperator) or issparse(x) or is_scipys(x)):
            return self._forward(x if isinstance(x, Array) else tl.asarray(x, device=self._device))
        b = as_operator(x, self._device)
        if self.shape[1] != b.shape[0]:
            raise ValueError(f"an operator of shape {self.shape} cannot be multiplied by one of shape {b.shape}")
        shape, dtype = (self.shape[0], b.shape[1]), np.result_type(_type_of(self), _type_of(b))
        return _composed(
            shape, dtype, lambda v: self._forward(b._forward(v)), lambda v: b._backward(self._backward(v)), self, b
        )

    def __call__(self, x: object) -> Any:
        return self.dot(x)

    def __mul__(self, x: object) -> Any:
        return self.dot(x)

    def __rmul__(self, x: Any) -> Any:
        if is_number(x):
            return self.dot(x)
        if issparse(x) or is_scipys(x):
            return as_operator(x, self._device).dot(self)
        return self.transpose().dot((x if isinstance(x, Array) else tl.asarray(x, device=self._device)).T).T

    def __matmul__(self, x: object) -> Any:
        return NotImplemented if is_number(x) else self.dot(x)

    def __rmatmul__(self, x: object) -> Any:
        return NotImplemented if is_number(x) else self.__rmul__(x)

    def __truediv__(self, x: Any) -> Any:
        return self.dot(1 / x) if is_number(x) else NotImplemented

    def __neg__(self) -> Any:
        return self.dot(-1)

    def __add__(self, b: object) -> Any:
        if not isinstance(b, LinearOperator):
            return NotImplemented
        if self.shape != b.shape:
            raise ValueError(f"operators of shapes {self.shape} and {b.shape} cannot be added")
        return _composed(
            self.shape,
            np.result_type(_type_of(self), _type_of(b)),
            lambda v: self._forward(v) + b._forward(v),
            lambda v: self._backward(v) + b._backward(v),
            self,
            b,
        )

    def __sub__(self, b: object) -> Any:
        return self + -b if isinstance(b, LinearOperator) else NotImplemented

    def __pow__(self, p: int) -> LinearOperator:
        if self.shape[0] != self.shape[1] or operator.index(p) < 0:
            raise ValueError(f"an operator of shape {self.shape} has no power {p}")

        def repeated(product: Product) -> Product:
            return lambda x: functools.reduce(lambda v, _: product(v), range(p), x.copy())

        return _composed(self.shape, self.dtype, repeated(self._forward), repeated(self._backward), self)

    def __repr__(self) -> str:
        return f"<LinearOperator of {self.dtype} with shape {self.shape}>"


class _OfFunctions(LinearOperator):
    """What a call of LinearOperator itself makes."""

    def __init__(
        self,
        shape: Ints,
        matvec: Product | None,
        rmatvec: Product | None = None,
        matmat: Product | None = None,
        dtype: DTypeLike | None = None,
        rmatmat: Product | None = None,
    ) -> None:
        super().__init__(dtype, shape)
        given = {"_matvec": matvec, "_rmatvec": rmatvec, "_matmat": matmat, "_rmatmat": rmatmat}
        vars(self).update({name: function for name, function in given.items() if function is not None})
        self.dtype = _type_of(self)


def _type_of(a: LinearOperator) -> Any:
    """If it was not given, the narrowest type of vector lets it show."""
    if a.dtype is None:
        a.dtype = a.matvec(tl.zeros(a.shape[1], tl.int8, device=a._device)).dtype
    return a.dtype


def _composed(
    shape: Ints, dtype: DTypeLike, forward: Product, backward: Product, *parts: LinearOperator
) -> LinearOperator:
    """Of products that take vectors and matrices alike."""
    made = _OfFunctions(shape, forward, backward, forward, dtype, backward)
    made._device = next((each._device for each in parts if each._device), None)
    return made


def _of_matrix(a: Any) -> LinearOperator:
    """A sparse matrix, and at the first need its conjugate transpose, are put in rows once and not for each product."""
    if a.ndim != 2:
        raise ValueError(f"aslinearoperator: shape {a.shape} is not a matrix's")

    def ready(matrix: Any) -> Any:
        matrix = matrix.tocsr() if issparse(matrix) else matrix
        tl.eval(matrix.data if issparse(matrix) else matrix)
        return matrix

    forward, backward = functools.cache(lambda: ready(a)), functools.cache(lambda: ready(a.T.conj()))
    made = _composed(a.shape, a.dtype, lambda x: forward() @ x, lambda x: backward() @ x)
    made._device = a.device
    return made


def as_operator(A: Any, device: Device | None) -> LinearOperator:
    """A matrix from the host goes to `device`."""
    if isinstance(A, LinearOperator):
        _type_of(A)
        return A
    if issparse(A) or is_scipys(A):
        return _of_matrix(as_sparse(A, device or device_among()))
    if isinstance(A, (Array, np.ndarray)):
        return _of_matrix(tl.atleast_2d(A if isinstance(A, Array) else tl.asarray(A, device=device)))
    if not hasattr(A, "shape") or not hasattr(A, "matvec"):
        raise TypeError(f"a {type(A).__name__} is neither a matrix nor an object with a shape and a matvec")
    return _OfFunctions(A.shape, A.matvec, getattr(A, "rmatvec", None), dtype=getattr(A, "dtype", None))


def aslinearoperator(A: object) -> LinearOperator:
    """The operator of a dense or sparse matrix, from the device or the host, or of an object with `shape` and `matvec`.

    It may hold a copy of the matrix, so make another after writing to that.
    """
    return as_operator(A, None)
