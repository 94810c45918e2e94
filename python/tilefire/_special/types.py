"""Ufuncs that compute in the types that SciPy's do: float32 if that is the operands' common type, and else float64."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from .._binding.library import Function
from .._elementwise.common_type import arrays_of, with_common_type
from .._engine.array import Array, apply
from .._engine.ufunc import ufunc


def _as_floats(name: str, values: tuple[Any, ...], takes_complex: bool) -> list[Array]:
    given, common = with_common_type(*values)
    if common.kind == "c" and not takes_complex:
        raise TypeError(f"{name}: {common} is not a real type")
    return arrays_of(common if common.char in "fFD" else float, *given)


def special(
    name: str, evaluate: Callable[..., Array], nin: int, description: str | None, takes_complex: bool
) -> ufunc[Array]:
    def typed(*values: Any) -> Array:
        return evaluate(*_as_floats(name, values, takes_complex))

    return ufunc(name, typed, nin, description=description, home="tilefire.special")


def builtin(name: str, function: Function, description: str, takes_complex: bool = False) -> ufunc[Array]:
    """The ufunc that is one function of the C library."""
    return special(name, functools.partial(apply, function), len(function.argtypes), description, takes_complex)


def composed(takes_complex: bool = False) -> Callable[[Callable[..., Array]], ufunc[Array]]:
    """Makes a ufunc of a function of arrays, which all have the type of the result."""
    return lambda f: special(f.__name__, f, f.__code__.co_argcount, inspect.getdoc(f), takes_complex)
