"""Our twin of each module of `numpy.polynomial`. They differ only in a prefix and a recurrence."""

import functools
import inspect
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from .._engine.array import Array, as_array
from .._engine.operands import available, device_of
from .._io.transfer import asarray
from .bases import BASES
from .functions import FOR_POINTS, polyvalfromroots


def _by_host(numpys: Callable[..., Any]) -> Callable[..., Any]:
    def function(*args: Any, **kwargs: Any) -> Any:
        device = device_of(*args, *kwargs.values())

        def on_host(value: Any) -> Any:
            return value.__array__()[()] if isinstance(value, Array) else value

        def on_device(result: Any) -> Array:
            return asarray(result, available(result.dtype, device), device=device)

        results = numpys(*map(on_host, args), **{name: on_host(value) for name, value in kwargs.items()})
        return tuple(map(on_device, results)) if isinstance(results, tuple) else on_device(results)

    function.__doc__ = "NumPy's function of this name, which runs on the host. Its result is copied to the device."
    return function


def _function(prefix: str, name: str, numpys: Callable[..., Any]) -> Callable[..., Any]:
    job = name.removeprefix(prefix)
    if job == "valfromroots":
        return polyvalfromroots
    if job in FOR_POINTS:
        function: Any = functools.partial(FOR_POINTS[job], BASES[prefix])
        function.__doc__ = FOR_POINTS[job].__doc__
    elif job == "weight":  # NumPy's is arithmetic alone, so it runs where its argument is
        function = lambda x: numpys(as_array(x))  # noqa: E731
        function.__doc__ = "The weight under which the basis is orthogonal, at each element of `x`."
    else:
        function = _by_host(numpys)
        function.__signature__ = inspect.signature(numpys)
    function.__name__ = function.__qualname__ = name
    return function  # type: ignore[no-any-return]


def module_of(series: Any, name: str) -> Any:
    """Makes `tilefire.polynomial.<name>` for this class, so that it can be imported."""
    numpys = getattr(np.polynomial, name)
    module: Any = ModuleType(f"tilefire.polynomial.{name}", f"Functions of the coefficients of a `{series.__name__}`.")
    module.__all__ = list(numpys.__all__)
    for each in numpys.__all__:
        value = series if each == series.__name__ else getattr(numpys, each)
        is_function = callable(value) and value is not series
        setattr(module, each, _function(series._prefix, each, value) if is_function else value)
    sys.modules[module.__name__] = module
    return module
