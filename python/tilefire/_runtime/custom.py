"""Elementwise functions and combiners of the user's own, which fuse as the built-in ones do."""

import functools
from collections.abc import Sequence
from typing import Any, SupportsIndex

from .._binding import abi
from .._binding.arguments import Ints, as_axis, axis_set, c_string
from .._binding.library import last_error, lib
from .._engine.array import Array, computed
from .._engine.operands import ArrayLike, operands, pointers_to, stored

__all__ = ["Combiner", "Elementwise", "combiner", "elementwise"]


def _encoded(**texts: str | None) -> dict[str, bytes | None]:
    for what, text in texts.items():
        if not isinstance(text, str | None):
            raise TypeError(f"{what} must be a string of OpenCL C, and not a {type(text).__name__}")
    return {what: None if text is None else c_string(text, what) for what, text in texts.items()}


def _spelled(number: float) -> str:
    return str(+number).replace("inf", "INFINITY").replace("nan", "NAN")


class _UserCode:
    """Owns what the C library made of some text. It is pickled and copied as the call that made it."""

    __slots__ = ("_as_parameter_", "_making", "name")
    _release: Any

    def __init__(self, pointer: Any, name: str, making: "functools.partial[Any]") -> None:
        if not pointer:
            raise last_error()
        self._as_parameter_, self.name, self._making = pointer, name, making

    def __del__(self) -> None:
        if hasattr(self, "_as_parameter_"):
            self._release(self._as_parameter_)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._making, ()

    def __repr__(self) -> str:
        return f"<tilefire.{type(self).__name__} {self.name}>"


class Elementwise(_UserCode):
    """A function from `elementwise`."""

    __slots__ = ()
    _release = lib.tlf_function_release

    def __call__(self, *inputs: ArrayLike, out: Array | Sequence[Array | None] | None = None) -> Any:
        """Its lazy result, or a tuple of them. The inputs broadcast, and `out` has an array for each output."""
        count = lib.tlf_function_outputs(self)
        targets = [None] * count if out is None else list(out) if isinstance(out, (tuple, list)) else [out]
        if len(targets) != count:
            raise ValueError(f"{self.name}: it has {count} output{'s' * (count > 1)}, and out has {len(targets)}")
        handles, slots = operands(inputs, out=targets[0]), (abi.ARRAY * count)()
        lib.tlf_apply_all(self, len(handles), pointers_to(handles), slots)
        results = [computed(slot, handles[0].device) for slot in slots]
        results = [stored(result, target, broadcast=True) for result, target in zip(results, targets, strict=True)]
        return tuple(results) if count > 1 else results[0]


def elementwise(
    inputs: str, outputs: str, body: str, name: str = "function", *, preamble: str | None = None
) -> Elementwise:
    """An elementwise function, from a few lines of OpenCL C.

        soft_clip = tl.elementwise("T x, T limit", "T y", "y = x / (1 + fabs(x) / limit);")
        y = soft_clip(2 * x + 1, 3.0)  # one kernel, with no temporary

    A type is one of NumPy's, one of OpenCL's, or a capital letter, which stands for the common type of the inputs that
    have it. The body assigns to the outputs. If there is one, the body may instead return it, or be an expression.
    `preamble` holds functions, constants and macros for it to use, and `name` is for errors and profiles.

    It is compiled at its first call with each set of types. If that fails, a ValueError has the compiler's log.
    """
    texts = _encoded(inputs=inputs, outputs=outputs, body=body)
    options = abi.FunctionOptions(**_encoded(name=name, preamble=preamble))
    making = functools.partial(elementwise, inputs, outputs, body, name, preamble=preamble)
    return Elementwise(lib.tlf_function_new(*texts.values(), options), name, making)


class Combiner(_UserCode):
    """A way to fold arrays, from `combiner`. Its inputs broadcast, and lazy ones are computed on the way in."""

    __slots__ = ()
    _release = lib.tlf_combiner_release

    def reduce(self, *inputs: ArrayLike, axis: Ints | None = None, keepdims: bool = False) -> Array:
        """The fold over some axes, or by default all, in row-major order. That of no elements is the identity's."""
        handles, options = operands(inputs), abi.ReduceOptions(keepdims=keepdims)
        pointer = lib.tlf_reduce_with(self, len(handles), pointers_to(handles), axis_set(axis), options)
        if not pointer:
            raise last_error()
        return computed(pointer, handles[0].device)

    def scan(
        self, *inputs: ArrayLike, axis: SupportsIndex = -1, exclusive: bool = False, reverse: bool = False
    ) -> Array:
        """The running fold along an axis. `exclusive` and `reverse` are as in `tilefire.scan`."""
        handles, options = operands(inputs), abi.ScanOptions(exclusive=exclusive, reverse=reverse)
        pointer = lib.tlf_scan_with(self, len(handles), pointers_to(handles), as_axis(axis), options)
        if not pointer:
            raise last_error()
        return computed(pointer, handles[0].device)


def combiner(
    combine: str,
    identity: str | float,
    name: str = "combiner",
    *,
    inputs: str = "T x",
    state: str = "T value",
    lift: str | None = None,
    finish: str | None = None,
    result: str | None = None,
    commutes: bool = False,
    preamble: str | None = None,
) -> Combiner:
    """A way to reduce and scan, from a few lines of OpenCL C.

        parity = tl.combiner("a ^ b", "0")
        parity.reduce(x, axis=0), parity.scan(x)

    It keeps a `state` about some elements, of up to 8 fields. `combine` makes one of the states `a` and `b`, of which
    `b` is the later, and must be associative. `identity` is the state of no elements. `lift` makes the state of one
    from the `inputs`, which by default are its fields. Each is written as the body of `elementwise` is, with the fields
    as its outputs. With one field, `a` and `b` are numbers, and with several they are structs.

    `finish` gives the result from the fields, and is by default the first. `result` is its type, which is by default
    that of the field that `finish` names, or else the first's. If the order of `a` and `b` makes no difference, say
    that it `commutes`, and reductions are faster.
    """
    identity = _spelled(identity) if isinstance(identity, (int, float)) else identity
    texts = _encoded(combine=combine, identity=identity)
    pieces: dict[str, Any] = {"inputs": inputs, "state": state, "lift": lift, "finish": finish, "result": result}
    pieces |= {"name": name, "preamble": preamble}
    options = abi.CombinerOptions(commutes=commutes, **_encoded(**pieces))
    making = functools.partial(combiner, combine, identity, commutes=commutes, **pieces)
    return Combiner(lib.tlf_combiner_new(*texts.values(), options), name, making)
