"""Elementwise functions as objects, with NumPy's keywords and methods."""

from __future__ import annotations

import functools
import importlib
import inspect
from collections.abc import Callable, Sequence
from typing import Any, Generic, Literal, SupportsIndex, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike

import tilefire as tl

from .._binding.arguments import Ints
from .._binding.library import Function
from .array import Array, apply, as_array
from .operands import WEAK, ArrayLike, available, device_of, stored

__all__ = ["ufunc"]

Result = TypeVar("Result")

_KEYWORDS = {"where": True, "casting": "same_kind", "order": "K", "dtype": None, "subok": True}


class ufunc(Generic[Result]):
    """An elementwise function. Its operands broadcast, and its result is lazy.

    A call takes these keywords, and `out` also by position:

    - `out`: an array to write the result to, or a tuple with one for each result.
    - `where`: a mask of the elements of `out` to write.
    - `dtype`: the type of the result, to which the operands are cast first.
    - `casting`: which casts are allowed on the way in and out. The default is "same_kind".
    - `order`: "C" or "F" for a result that lies so in memory. By default it lies as the operands do.

    A function of two operands also has the methods `reduce`, `accumulate`, `reduceat` and `outer`, and any has `at`.
    The attributes `nin`, `nout`, `nargs`, `identity` and `signature` mean what they do in NumPy.
    """

    def __init__(
        self,
        name: str,
        evaluate: Callable[..., Result],
        nin: int,
        nout: int = 1,
        *,
        description: str | None,
        home: str = "tilefire",
        identity: complex | None = None,
        fold: str | None = None,
        is_associative: bool = False,
        signature: str | None = None,
    ) -> None:
        # `home` is the public module that has it. `fold` names the library's reduction by it, if there is one.
        self.__name__, self.__doc__, self._home = name, description, home
        self.nin, self.nout, self.nargs = nin, nout, nin + nout
        self.identity, self.signature = identity, signature
        self.__signature__ = _signature(nin, getattr(evaluate, "__kwdefaults__", None) or {})
        self._evaluate, self._fold, self._is_associative = evaluate, fold, is_associative or fold is not None

    def __repr__(self) -> str:
        return f"<ufunc {self.__name__!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _find, (self._home, self.__name__)

    @property
    def _twin(self) -> np.ufunc | None:
        """NumPy's function of this name, which knows the types that it computes in."""
        twin = getattr(np, self.__name__, None)
        return twin if isinstance(twin, np.ufunc) else None

    @property
    def types(self) -> list[str]:
        """The types that it computes in, by NumPy's letters: "ff->f" takes two float32 and gives one."""
        listed = self._twin.types if self._twin else [f"{c * self.nin}->{c * self.nout}" for c in "fd"]
        return [each for each in listed if not set(each) & set("gGmMO")]

    @property
    def ntypes(self) -> int:
        """The length of `types`."""
        return len(self.types)

    def resolve_dtypes(
        self, dtypes: tuple[Any, ...], *, signature: Any = None, casting: Any = None, reduction: bool = False
    ) -> tuple[np.dtype[Any], ...]:
        """The types of the operands and results in a call with these `dtypes`, of which the results' may be None."""
        if self._twin:
            given = {"signature": signature, "casting": casting}
            return self._twin.resolve_dtypes(dtypes, reduction=reduction, **{k: v for k, v in given.items() if v})
        if signature and signature[-1] is not None:
            return (np.dtype(signature[-1]),) * self.nargs
        operands = [each() if isinstance(each, type) else each for each in dtypes if each is not None]
        common = np.result_type(*operands)
        return (np.result_type(common, np.float16),) * self.nargs

    def __call__(self, *operands: ArrayLike | None, **options: Any) -> Result:
        if not options and len(operands) == self.nin:
            return self._evaluate(*operands)
        if not self.nin <= len(operands) <= self.nargs:
            raise TypeError(f"{self.__name__} takes {self.nin} to {self.nargs} arrays, and was given {len(operands)}")
        if len(operands) > self.nin:
            if "out" in options:
                raise TypeError(f"{self.__name__}: out is given both by position and by name")
            options["out"] = (*operands[self.nin :], *[None] * (self.nargs - len(operands)))
        return cast("Result", self._call(operands[: self.nin], **options))

    def _call(
        self,
        inputs: Sequence[Any],
        out: Any = None,
        where: Any = True,
        casting: Any = "same_kind",
        order: Literal["C", "F", "A", "K"] = "K",
        dtype: DTypeLike | None = None,
        subok: bool = True,
        **core: Any,
    ) -> Any:
        if core and not self.signature:
            raise TypeError(f"{self.__name__} has no keyword {next(iter(core))!r}")
        outs = (None,) * self.nout if out is None or out is ... else out if isinstance(out, tuple) else (out,)
        if len(outs) != self.nout:
            raise ValueError(f"{self.__name__} has {self.nout} results, and out has {len(outs)} arrays")
        found: Any = self._evaluate(*self._operands(inputs, (*outs, where), dtype, casting), **core)

        delivered = []
        for result, target in zip(found if self.nout > 1 else [found], outs, strict=True):
            if where is not True:
                result = _masked(result, where, target, casting)
            if target is None and (out is ... or (order in ("C", "F") and result.ndim)):
                result = tl.asarray(result, order=order)
            delivered.append(stored(result, target, broadcast=not self.signature, casting=casting))
        return tuple(delivered) if self.nout > 1 else delivered[0]

    def _operands(self, inputs: Sequence[Any], beside: Sequence[Any], dtype: Any, casting: Any) -> Sequence[Any]:
        """On the device of the call, and in the types that NumPy would compute in for a result of `dtype`."""
        given = [each if type(each) in WEAK else as_array(each, *inputs, *beside) for each in inputs]
        if dtype is None and casting == "same_kind" and any(isinstance(each, Array) for each in given):
            return given
        device = device_of(*given, *beside)
        types = tuple(each.dtype if isinstance(each, Array) else type(each) for each in given)
        signature = (None,) * self.nin + (dtype,) * self.nout
        loop = self.resolve_dtypes(types + (None,) * self.nout, signature=signature, casting=casting)
        return [
            tl.asarray(each, available(wanted, device), device=None if isinstance(each, Array) else device)
            for each, wanted in zip(given, loop, strict=False)
        ]

    def _binary(self, method: str) -> ufunc[Array]:
        if (self.nin, self.nout) != (2, 1) or self.signature:
            raise ValueError(f"{self.__name__}.{method} needs an elementwise function of two arrays, with one result")
        return cast("ufunc[Array]", self)

    def reduce(
        self,
        array: ArrayLike,
        axis: Ints | None = 0,
        dtype: DTypeLike | None = None,
        out: Array | None = None,
        keepdims: bool = False,
        initial: ArrayLike | None = None,
        where: ArrayLike = True,
    ) -> Array:
        """Combines the elements along the axes, starting from `initial` if that is given.

        A function that is not associative, such as `power`, takes one axis, and a step for each element along it.
        """
        return tl._fold.by_ufunc.reduce(self._binary("reduce"), array, axis, dtype, out, keepdims, initial, where)

    def accumulate(
        self, array: ArrayLike, axis: SupportsIndex = 0, dtype: DTypeLike | None = None, out: Array | None = None
    ) -> Array:
        """The `reduce` of the elements up to each one along an axis."""
        return tl._fold.by_ufunc.accumulate(self._binary("accumulate"), array, axis, dtype, out)

    def reduceat(
        self,
        array: ArrayLike,
        indices: ArrayLike,
        axis: SupportsIndex = 0,
        dtype: DTypeLike | None = None,
        out: Array | None = None,
    ) -> Array:
        """The `reduce` from each index up to the next, or the end. If the next is no greater, just that element."""
        return tl._fold.by_runs.reduceat(self._binary("reduceat"), array, indices, axis, dtype, out)

    def outer(self, A: ArrayLike, B: ArrayLike, /, **options: Any) -> Result:
        """The function of every element of `A` with every element of `B`. The result has the axes of both."""
        if self.nin != 2 or self.signature:
            raise ValueError(f"{self.__name__}.outer needs an elementwise function of two arrays")
        first, second = as_array(A, B), as_array(B, A)
        return self(first[(...,) + (None,) * second.ndim], second, **options)

    def at(self, a: Array, indices: Any, b: ArrayLike | None = None, /) -> None:
        """As `a[indices] = function(a[indices], b)`, but an element is changed as often as it is named.

        The same call always gives the same bits. It waits for the device.
        """
        if self.nout != 1 or self.signature or self.nin != 1 + (b is not None):
            raise ValueError(f"{self.__name__}.at takes an array, its indices, and {self.nin - 1} more operands")
        tl._fold.by_runs.at(cast("ufunc[Array]", self), a, indices, b)


def _signature(nin: int, own_keywords: dict[str, Any]) -> inspect.Signature:
    parameter = inspect.Parameter
    names = ["x"] if nin == 1 else [f"x{i + 1}" for i in range(nin)]
    return inspect.Signature(
        [parameter(name, parameter.POSITIONAL_ONLY) for name in names]
        + [parameter("out", parameter.POSITIONAL_OR_KEYWORD, default=None)]
        + [parameter(name, parameter.KEYWORD_ONLY, default=value) for name, value in (_KEYWORDS | own_keywords).items()]
    )


def _find(module: str, name: str) -> Any:
    return getattr(importlib.import_module(module), name)


def _masked(result: Array, mask: ArrayLike, out: Any, casting: Any) -> Array:
    """Without `out`, NumPy leaves the other elements open."""
    mask = checked_mask(mask, result)
    if out is not None and np.can_cast(result.dtype, out.dtype, casting):
        result = result.astype(out.dtype, copy=False)
    return tl.where(mask, result, result if out is None else out)


def checked_mask(where: ArrayLike, beside: Array) -> Array:
    mask = as_array(where, beside)
    if mask.dtype != bool and hasattr(where, "dtype"):
        raise TypeError(f"where is an array of {mask.dtype}, and must be of bool")
    return mask.astype(bool, copy=False)


def builtin(name: str, function: Function, description: str, **traits: Any) -> ufunc[Array]:
    """The ufunc that is one function of the C library."""
    return ufunc(name, functools.partial(apply, function), len(function.argtypes), description=description, **traits)


def composed(nout: int = 1, **traits: Any) -> Callable[[Callable[..., Result]], ufunc[Result]]:
    """Makes a ufunc of a function of operands, which may be anything that is like an array."""
    return lambda function: ufunc(
        function.__name__, function, function.__code__.co_argcount, nout, description=inspect.getdoc(function), **traits
    )
