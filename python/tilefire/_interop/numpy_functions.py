"""NumPy's functions and ufuncs on arrays. Each runs as the one of its name here or is refused, and none on the host."""

import functools
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import numpy as np

import tilefire as tl

from .._engine.absent import REASONS
from .._engine.array import as_array
from .._engine.handle import Handle
from .._engine.operands import OPERAND_TYPES, holds_arrays
from .._fold.phases import unwrap_phases

# NumPy's modules, as its functions name them, and ours.
_MODULES = {
    "numpy": "", "numpy.fft": "fft", "numpy.linalg": "linalg", "numpy.lib.stride_tricks": "lib.stride_tricks",
    "numpy.lib.scimath": "emath", "numpy.polynomial.polynomial": "polynomial.polynomial",
}  # fmt: skip

# NumPy's functions that come here only through `like=`, and make an array on its device.
CREATORS = frozenset((
    "arange", "array", "asanyarray", "asarray", "ascontiguousarray", "asfortranarray", "empty", "eye", "frombuffer",
    "fromfile", "fromfunction", "fromiter", "fromstring", "full", "genfromtxt", "identity", "loadtxt", "ones",
    "require", "tri", "zeros",
))  # fmt: skip


def _qr(a: Any, mode: Any = "reduced") -> Any:
    shortened: Any = "e" if mode == "economic" else mode
    return tl.linalg.qr(a, shortened)


def _is_numeric(value: Any) -> bool:
    return holds_arrays(value) or np.asarray(value).dtype.kind in "biufc"


def _broadcast_arrays(*args: Any, subok: bool = False) -> tuple[Any, ...]:
    """Only shapes meet here, so what a device cannot hold stays NumPy's. Matplotlib gives None beside its numbers."""
    given = [as_array(each, *args) if _is_numeric(each) else np.asanyarray(each) for each in args]
    shape = np.broadcast_shapes(*(each.shape for each in given))
    return tuple(
        np.broadcast_to(each, shape, subok) if not isinstance(each, Handle) or each.shape != shape else tl.asarray(each)
        for each in given
    )


# Where NumPy's function does not mean quite what ours of that name does.
_ADAPTED: dict[Callable[..., Any], Callable[..., Any]] = {
    np.unwrap: unwrap_phases, np.linalg.qr: _qr, np.broadcast_arrays: _broadcast_arrays,
}  # fmt: skip


def _lacking(name: str) -> TypeError:
    reason = f": {REASONS[name]}" if name in REASONS else ""
    return TypeError(f"Tilefire has no {name}{reason}. To run it on the host, copy the array there with numpy.asarray")


def _find(path: str) -> Any:
    found: Any = tl
    for name in filter(None, path.split(".")):
        found = getattr(found, name, None)
    return found


def _given(keywords: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in keywords.items() if value is not np._NoValue}


@functools.cache
def counterpart(function: Callable[..., Any]) -> Callable[..., Any] | None:
    home = _MODULES.get(function.__module__)
    return _ADAPTED.get(function) or (None if home is None else _find(f"{home}.{function.__name__}"))


def dispatch(
    like: Handle, function: Callable[..., Any], types: Collection[type], args: Sequence[Any], kwargs: Mapping[str, Any]
) -> Any:
    """`Array.__array_function__`."""
    if not all(issubclass(each, (Handle, np.ndarray)) for each in types):
        return NotImplemented  # which gives a library of larger arrays, such as Dask, its turn
    ours = counterpart(function)
    if ours is None:
        raise _lacking(f"{function.__module__}.{function.__name__}")
    return ours(*args, **_given(kwargs), **({"like": like} if function.__name__ in CREATORS else {}))


def dispatch_ufunc(function: np.ufunc, method: str, inputs: Sequence[Any], keywords: dict[str, Any]) -> Any:
    """`Array.__array_ufunc__`. SciPy's special functions are ufuncs too."""
    outs = keywords.get("out", ())
    operands = (inputs[0], *inputs[2:]) if method in ("at", "reduceat") else inputs
    if not all(each is None or isinstance(each, OPERAND_TYPES) for each in (*operands, *outs)):
        return NotImplemented
    name = function.__name__
    is_numpys = getattr(np, name, None) is function
    is_scipys = getattr(sys.modules.get("scipy.special"), name, None) is function
    ours = _find(name) if is_numpys else _find(f"special.{name}") if is_scipys else None
    if ours is None:
        raise _lacking(f"numpy.{name}" if is_numpys else f"ufunc {name!r}")
    if outs and method not in ("__call__", "outer"):
        keywords["out"] = outs[0]
    return getattr(ours, method)(*inputs, **_given(keywords))
