"""NumPy's ufuncs on arrays: each runs as the function of its name here, or is refused. None runs on the host."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

import tilefire as tl

from .._engine.array import Array, as_array
from .._engine.handle import Handle
from .._engine.operands import OPERAND_TYPES, available, folding_type, stored

# What `reduce` and `accumulate` are, for the ufuncs that have them here.
_REDUCTIONS: dict[np.ufunc, str] = {
    np.add: "sum", np.multiply: "prod", np.minimum: "min", np.maximum: "max", np.fmin: "nanmin", np.fmax: "nanmax",
    np.logical_and: "all", np.logical_or: "any",
}  # fmt: skip
_SCANS = (np.add, np.multiply, np.minimum, np.maximum)

# What NumPy's `@=` passes, for a matrix and for a vector. They are the axes that a product takes anyway.
_IN_PLACE_AXES = ([(-2, -1)] * 3, [(-1,), (-2, -1), (-1,)])

_WEAK = (int, float, complex)


def lacking(name: str) -> TypeError:
    return TypeError(f"Tilefire has no {name}. To run it on the host, copy the array there with numpy.asarray")


def _refuse_the_rest(name: str, keywords: dict[str, Any]) -> None:
    for keyword in keywords:
        if keyword not in ("order", "subok"):  # which change no value
            raise lacking(f"{name} with {keyword}=")


def _in_loop_types(like: Handle, ufunc: np.ufunc, inputs: Sequence[Any], dtype: Any, casting: Any) -> list[Array]:
    """The inputs, cast to the types in which NumPy would compute them for a result of `dtype`."""
    given = [each if type(each) in _WEAK else as_array(each, like) for each in inputs]
    types = tuple(type(each) if type(each) in _WEAK else each.dtype for each in given)
    signature = (None,) * ufunc.nin + (dtype,) * ufunc.nout
    loop = ufunc.resolve_dtypes(types + (None,) * ufunc.nout, signature=signature, casting=casting)
    return [
        tl.asarray(each, available(wanted, like.device), device=None if isinstance(each, Array) else like.device)
        for each, wanted in zip(given, loop, strict=False)
    ]


def _call(like: Handle, ufunc: np.ufunc, inputs: Sequence[Any], outs: Sequence[Any], keywords: dict[str, Any]) -> Any:
    name = ufunc.__name__
    function: Callable[..., Any] | None = getattr(tl, name, None)
    if ufunc is np.divmod:
        function = lambda a, b: (tl.floor_divide(a, b), tl.remainder(a, b))  # noqa: E731
    if function is None:
        raise lacking(f"numpy.{name}")
    dtype, casting, mask = (
        keywords.pop("dtype", None),
        keywords.pop("casting", "same_kind"),
        keywords.pop("where", True),
    )
    if ufunc is np.matmul and keywords.get("axes") in _IN_PLACE_AXES:
        del keywords["axes"]
    axis = {"axis": keywords.pop("axis")} if "axis" in keywords else {}
    _refuse_the_rest(f"numpy.{name}", keywords)

    if dtype is not None or casting != "same_kind":
        inputs = _in_loop_types(like, ufunc, inputs, dtype, casting)
    elif not any(isinstance(each, Handle) for each in inputs):  # only `out` or `where` says which device
        inputs = _in_loop_types(like, ufunc, inputs, None, casting)
    results = function(*inputs, **axis)

    delivered = []
    for result, out in zip(results if ufunc.nout > 1 else [results], outs, strict=True):
        if mask is not True:
            if out is not None and np.can_cast(result.dtype, out.dtype, casting):
                result = result.astype(out.dtype, copy=False)
            # Without `out`, NumPy leaves the other elements unspecified.
            result = tl.where(mask, result, result if out is None else out)
        delivered.append(stored(result, out, broadcast=ufunc.signature is None, casting=casting))
    return tuple(delivered) if ufunc.nout > 1 else delivered[0]


def _fold(like: Handle, ufunc: np.ufunc, method: str, x: Any, out: Any, keywords: dict[str, Any]) -> Any:
    name = f"numpy.{ufunc.__name__}.{method}"
    if ufunc not in (_REDUCTIONS if method == "reduce" else _SCANS):
        raise lacking(name)
    x, op, dtype = as_array(x, like), _REDUCTIONS[ufunc], keywords.pop("dtype", None)
    options = {"axis": keywords.pop("axis", 0 if x.ndim else None)}
    if op in ("sum", "prod"):
        options["dtype"] = folding_type(x, dtype, out)
    elif dtype is not None:
        x = x.astype(dtype, copy=False)
    keepdims = keywords.pop("keepdims", False)
    _refuse_the_rest(name, {key: value for key, value in keywords.items() if (key, value is True) != ("where", True)})
    scan: Callable[..., Array] = tl.scan
    return stored(
        getattr(tl, op)(x, keepdims=keepdims, **options) if method == "reduce" else scan(x, op, **options), out
    )


def dispatch(like: Handle, ufunc: np.ufunc, method: str, inputs: Sequence[Any], keywords: dict[str, Any]) -> Any:
    """`Array.__array_ufunc__`."""
    outs = keywords.pop("out", (None,) * ufunc.nout)
    if not all(each is None or isinstance(each, OPERAND_TYPES) for each in (*inputs, *outs)):
        return NotImplemented  # which gives a library of larger arrays, such as Dask, its turn
    if getattr(np, ufunc.__name__, None) is not ufunc:
        raise lacking(f"ufunc {ufunc.__name__!r}")
    if method in ("reduce", "accumulate"):
        return _fold(like, ufunc, method, inputs[0], outs[0], keywords)
    if method == "outer":
        first, second = (as_array(each, like) for each in inputs)
        inputs = first[(...,) + (None,) * second.ndim], second
    elif method != "__call__":
        raise lacking(f"numpy.{ufunc.__name__}.{method}")
    return _call(like, ufunc, inputs, outs, keywords)
