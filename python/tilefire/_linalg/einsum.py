"""Sums of products in Einstein's notation. The library reads the subscripts and chooses the order."""

import ctypes
import string
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from .._binding import abi
from .._binding.arguments import INT64_MAX, as_int, bounded, c_string, choice, rank_and_dims
from .._binding.library import lib
from .._engine.array import Array, computed
from .._engine.dtypes import dtype_code
from .._engine.handle import Handle
from .._engine.operands import available, device_of, pointers_to, stored, upload
from .._runtime.device import Device

__all__ = ["einsum", "einsum_path"]

Optimize: TypeAlias = bool | str | Sequence[Any] | None
Casting: TypeAlias = Literal["no", "equiv", "safe", "same_kind", "unsafe"]

_LETTERS = string.ascii_uppercase + string.ascii_lowercase  # in the order of an implicit output
_PATH_MARK = "einsum_path"


def _letters(indices: Iterable[Any], owner: str) -> str:
    """The subscripts that a list of the list form stands for."""
    try:
        return "".join(
            "..." if each is ... else _LETTERS[bounded(each, f"einsum: in {owner}, index", 0, len(_LETTERS) - 1)]
            for each in indices
        )
    except TypeError:
        raise TypeError(f"einsum: the indices of {owner} must be a list of integers and Ellipsis") from None


def _split(arguments: Sequence[Any]) -> tuple[bytes, Sequence[Any]]:
    """The subscripts and the operands, from either form of call."""
    if arguments and isinstance(arguments[0], (str, bytes)):
        text, values = arguments[0], arguments[1:]
    elif len(arguments) < 2:
        raise ValueError("einsum: give subscripts and then the operands, or each operand and then its list of indices")
    else:
        lists = arguments[1::2]
        values = arguments[: 2 * len(lists) : 2]
        text = ",".join(_letters(indices, f"operand {i}") for i, indices in enumerate(lists))
        if len(arguments) % 2:
            text += "->" + _letters(arguments[-1], "the output")
    return c_string(text.encode(errors="surrogatepass") if isinstance(text, str) else text, "einsum: the text"), values


def _explain_letters(error: ValueError, arguments: Sequence[Any], subscripts: bytes) -> None:
    """The library's messages name letters, which a caller of the list form has not seen."""
    if not isinstance(arguments[0], (str, bytes)):
        error.add_note(f'The lists were read as "{subscripts.decode():.200}": 0 to 25 are A to Z, and 26 to 51 a to z.')


def _path_numbers(steps: Iterable[Any]) -> list[int]:
    numbers = []
    for step in steps:
        if not isinstance(step, Iterable):
            raise TypeError(f"einsum: a step of the path is {step!r}, and must be a tuple of positions")
        positions = [as_int(each, "einsum: position") for each in step]
        numbers += [len(positions), *positions]
    return numbers


def _planning(optimize: Optimize) -> abi.EinsumOptions:
    match optimize:
        case None | bool() | np.bool():
            return abi.EinsumOptions()
        case str():
            return abi.EinsumOptions(search=choice(optimize, "einsum: optimize", abi.SEARCHES))
        case [str(mark), *steps] if mark == _PATH_MARK:
            numbers = _path_numbers(steps)
            return abi.EinsumOptions(path_length=len(numbers), path=(ctypes.c_int * len(numbers))(*numbers))
        case [str(name), limit] if isinstance(limit, Real):
            if not float(limit) >= 0:
                raise ValueError(f"einsum: the memory limit {limit} must be at least 0")
            options = _planning(name)
            options.memory_limit = max(int(min(float(limit), INT64_MAX)), 1)  # to the library, 0 is no limit
            return options
    raise TypeError(
        f"einsum: optimize is {optimize!r:.200}, and must be a bool, a name, (name, memory limit) "
        f"or [{_PATH_MARK!r}, step, ...]"
    )


def _working_type(arrays: Sequence[Array], dtype: DTypeLike | None, out: object, casting: Casting) -> np.dtype[Any]:
    """As in NumPy, `out` has a say in the type unless `dtype` is given."""
    if dtype is None:
        outs = [out] if isinstance(out, (Handle, np.ndarray)) else []
        wanted = np.result_type(*(each.dtype for each in (*arrays, *outs)))
    else:
        wanted = np.dtype(dtype)
    for i, x in enumerate(arrays):
        if not np.can_cast(x.dtype, wanted, casting):
            raise TypeError(f"einsum: operand {i} is {x.dtype}, which the rule {casting!r} does not cast to {wanted}")
    return available(wanted, arrays[0].device) if dtype is None else wanted


def einsum(
    *operands: Any,
    out: Array | None = None,
    dtype: DTypeLike | None = None,
    order: Literal["K", "C", "F", "A"] | None = "K",
    casting: Casting = "safe",
    optimize: Optimize = False,
) -> Array:
    """Multiplies arrays whose axes are named by letters, and sums over the letters that the output lacks.

        einsum("bqd,bkd->bqk", queries, keys)
        einsum(queries, [0, 1, 3], keys, [0, 2, 3], [0, 1, 2])  # the same, with numbers from 0 to 51

    A letter that is repeated in one operand takes a diagonal. "..." stands for the axes that have no letter, which
    broadcast, as do axes of length 1. Without "->", the output has the axes of "..." and then the letters that appear
    once, in alphabetical order with capitals first. One operand with nothing to sum gives a view.

    The operands are cast to `dtype`, which by default is the common type of them and `out`, if `casting` allows that.
    `order` is the result's layout in memory, and "K" is whichever needs no copy.

    The operands are multiplied in pairs, in an order that is chosen to save work, even if `optimize` is False. It may
    also be "greedy" or "optimal", a pair of such a name and the most elements that an intermediate result should have,
    or a path from `einsum_path`.
    """
    subscripts, values = _split(operands)
    device = device_of(*values, out)
    arrays = [each if isinstance(each, Array) else Array(upload(each, device), device) for each in values]
    options = None if type(optimize) is bool and order == "K" else _planning(optimize)
    if options is not None:
        options.order = choice("K" if order is None else str(order).upper(), "einsum: order", abi.ORDERS)
    if arrays and (dtype is not None or out is not None or casting != "safe"):
        options = options or abi.EinsumOptions()
        options.dtype = dtype_code(_working_type(arrays, dtype, out, casting))

    try:
        result = computed(lib.tlf_einsum(subscripts, len(arrays), pointers_to(arrays), options), device)
    except ValueError as error:
        _explain_letters(error, operands, subscripts)
        raise
    if out is not None:
        return stored(result, out, broadcast=result.ndim == getattr(out, "ndim", None), casting=casting)
    if not result._is_scalar and lib.tlf_shares_storage(result, arrays[0]):
        result._owner = arrays[0][...].base
    return result


def _stand_in(value: Any, device: Device) -> Handle:
    """An array of the same shape, for which nothing is sent to the device."""
    zero = Handle(lib.tlf_zeros(device, dtype_code(bool), 0, None), device)
    shape = value.shape if isinstance(value, Handle) else np.shape(value)
    return Handle(lib.tlf_broadcast_to(zero, *rank_and_dims(shape)), device)


def einsum_path(*operands: Any, optimize: Optimize = True) -> tuple[list[Any], str]:
    """The order that `einsum` takes for the same arguments, and a table of its steps and their costs.

    The order is a list such as ["einsum_path", (1, 2), (0, 1)], which `einsum` takes as `optimize`. Each step names two
    positions in the list of operands. Those leave the list, and their product joins it at the end.
    """
    subscripts, values = _split(operands)
    device = device_of(*values)
    arrays = [_stand_in(each, device) for each in values]
    path, report = (ctypes.c_int * (3 * max(len(arrays) - 1, 0)))(), ctypes.c_void_p()
    try:
        lib.tlf_einsum_path(subscripts, len(arrays), pointers_to(arrays), path, report, _planning(optimize))
        steps: Iterable[tuple[int, ...]] = zip(path[1::3], path[2::3], strict=True) if len(path) else [(0,)]
        return [_PATH_MARK, *steps], ctypes.string_at(report).decode()
    except ValueError as error:
        _explain_letters(error, operands, subscripts)
        raise
    finally:
        lib.tlf_free(report)
