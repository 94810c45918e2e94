"""Python and NumPy values as operands of the C library, by NumPy 2's rules."""

import math
import sys
from collections.abc import Sequence
from ctypes import c_double
from itertools import chain
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

import tilefire as tl

from .._binding import abi
from .._binding.arguments import INT64_MAX, UINT64_MAX, axis_list, rank_and_dims
from .._binding.library import Function, lib
from .._runtime.device import Device, DeviceLike, default_device, resolve
from .dtypes import DTYPES, dtype_code
from .handle import Handle

ArrayLike: TypeAlias = Handle | NDArray[Any] | np.generic | complex | Sequence[Any]
"""For annotations: an `Array`, or a NumPy array, a number or a sequence, which is copied to the device."""
AnyHandle = TypeVar("AnyHandle", bound=Handle)

# What an operator takes. Anything else gets its turn, through NotImplemented.
OPERAND_TYPES = (Handle, int, float, complex, np.ndarray, np.number, np.bool, list, tuple, range)

WEAK = (int, float, complex)  # the types that give way to an array's

_DEEPEST = 17  # one more than the most axes, so that a list which holds itself is an error and no loop

_COMPARISONS = (
    lib.tlf_equal, lib.tlf_not_equal, lib.tlf_less, lib.tlf_less_equal, lib.tlf_greater, lib.tlf_greater_equal,
)  # fmt: skip


def available(dtype: np.dtype[Any], device: Device) -> np.dtype[Any]:
    """`dtype`, or on a device without double precision, the nearest that it has."""
    return dtype if device.info.has_f64 else np.dtype({"d": "f", "D": "F"}.get(dtype.char, dtype))


def promoted(x: Handle, *others: DTypeLike) -> np.dtype[Any]:
    """The common type of `x` and `others`, as far as its device has that."""
    return available(np.result_type(x.dtype, *others), x.device)


def folding_type(x: Handle, dtype: DTypeLike | None, out: object) -> DTypeLike | None:
    """The type to sum or multiply `x` in, if not the usual one. As in NumPy, a float `out` has a say."""
    if dtype is None and isinstance(out, (Handle, np.ndarray)) and out.dtype.kind in "fc":
        return promoted(x, out.dtype)
    return dtype


def check_plain(value: object) -> None:
    """Refuses those of NumPy's arrays that mean more than their elements."""
    if isinstance(value, np.ma.MaskedArray):
        raise TypeError("a masked array would lose its mask on the device; give its filled() or its data")
    if isinstance(value, np.matrix):
        raise TypeError("numpy.matrix gives * another meaning; give numpy.asarray of it")


def to_numpy(value: object, device: Device, dtype: DTypeLike | None = None) -> NDArray[Any]:
    """`value` on the host, in a type that the library has."""
    check_plain(value)
    host = np.asarray(value, dtype)
    wanted = DTYPES[dtype_code(host.dtype)]
    if dtype is None and not hasattr(value, "dtype"):
        # Python's floats name no precision, so they take the device's.
        wanted = available(wanted, device)
    return np.asarray(host, wanted)


def memory_order(x: Handle | NDArray[Any]) -> list[int]:
    """The axes, from the one that strides furthest. Those that stride nowhere keep their places."""
    strides = x.strides
    long = [axis for axis, length in enumerate(x.shape) if length > 1 and strides[axis]]
    moved = dict(zip(long, sorted(long, key=lambda axis: -abs(strides[axis])), strict=True))
    return [moved.get(axis, axis) for axis in range(x.ndim)]


def unpermuted(x: Handle, order: Sequence[int]) -> Any:
    """A pointer to the view of `x` whose axis `order[i]` is its axis i."""
    return lib.tlf_permute(x, len(order), axis_list(np.argsort(order).tolist()))


def first_within(value: object) -> object:
    """The first entry of lists within lists, which as a rule shows whether they hold arrays, and where."""
    for _ in range(_DEEPEST):
        if not isinstance(value, (list, tuple)) or not value:
            break
        value = value[0]
    return value.base if isinstance(value, tl.flatiter) else value


def holds_arrays(value: object) -> bool:
    """Whether NumPy would have to fetch from a device to read it. A long list takes less time than that reading."""
    level = [value]
    for _ in range(_DEEPEST):
        types = set(map(type, level))
        if any(issubclass(each, (Handle, tl.flatiter)) for each in types):
            return True
        if not any(issubclass(each, (list, tuple)) for each in types):
            break
        level = list(chain.from_iterable(each for each in level if isinstance(each, (list, tuple))))
    return False


def _assembled(value: Any, device: Device, dtype: DTypeLike | None) -> Handle:
    if isinstance(value, (list, tuple)):
        return tl.stack([tl.asarray(each, dtype, device=device) for each in value])
    return tl.asarray(value.copy() if isinstance(value, tl.flatiter) else value, dtype, device=device)


def upload(value: object, device: Device, dtype: DTypeLike | None = None) -> Any:
    """A pointer to a copy of `value` on the device, for a Handle to take over. Its axes keep their order in memory."""
    if type(value) is not np.ndarray and holds_arrays(value):
        whole = _assembled(value, device, dtype)
        return lib.tlf_cast(whole, dtype_code(whole.dtype))
    host = to_numpy(value, device, dtype)
    if host.flags.c_contiguous:
        return lib.tlf_from_host(device, dtype_code(host.dtype), *rank_and_dims(host.shape), host.ctypes.data)
    order = memory_order(host)
    return unpermuted(Handle(upload(np.ascontiguousarray(host.transpose(order)), device), device), order)


def pointers_to(handles: Sequence[Handle]) -> Any:
    """A C array of them, which does not keep them alive."""
    return (abi.ARRAY * len(handles))(*(each._as_parameter_ for each in handles))


def device_of(*values: object) -> Device:
    """Host values go to the first array among them, if there is one."""
    return next((value._device for value in values if isinstance(value, Handle)), None) or default_device()


def device_for(device: DeviceLike | None, *values: object) -> Device:
    """Where a function with the keyword `device` makes its array: there, or else beside `values`, such as `like`."""
    return device_of(*values) if device is None else resolve(device)


def _weak(number: complex, like: Handle, function: Function | None) -> Handle:
    if isinstance(number, float):
        pointer = lib.tlf_real(like, number)
    elif not isinstance(number, int):
        pointer = lib.tlf_complex(like, number.real, number.imag)
    elif -INT64_MAX - 1 <= number <= INT64_MAX:
        pointer = lib.tlf_int(like, number)
    elif 0 < number <= UINT64_MAX:
        pointer = lib.tlf_uint(like, number)
    elif abs(number) <= sys.float_info.max and (like.dtype.kind in "fc" or function is lib.tlf_div):
        pointer = lib.tlf_real(like, float(number))
    elif function in _COMPARISONS:
        # It lies beyond every element, as its nearest float might not.
        pointer = lib.tlf_real(like, math.inf if number > 0 else -math.inf)
    else:
        raise OverflowError(f"{number} does not fit 64 bits")
    return Handle(pointer, like._device)


def operand(value: object, like: Handle, function: Function | None = None) -> Handle:
    """`value` on the device of `like`, for use beside it in `function`.

    Python's numbers are weak: they take the other operand's type. NumPy's scalars keep their own, as does a bool.
    Both travel as kernel arguments, so neither waits for a transfer.
    """
    if isinstance(value, Handle):
        return value
    if type(value) is float:
        return Handle(lib.tlf_real.bare(like._as_parameter_, c_double(value)), like._device, None, 0)
    if isinstance(value, (bool, np.bool, np.number)):  # first, because np.float64 is a float and a bool an int
        scalar = np.asarray(value)
        code = dtype_code(scalar.dtype)
        return Handle(lib.tlf_cast(_weak(scalar.item(), like, None), code), like._device)
    if isinstance(value, (int, float, complex)):
        return _weak(value, like, function)
    return Handle(upload(value, like._device), like._device)


def operands(values: Sequence[object], function: Function | None = None, out: object = None) -> list[Handle]:
    """All of `values` on one device: that of `out`, if none of them has one."""
    # The last array, because `where` starts with a condition, whose type has no say in the result.
    like = next((value for value in reversed(values) if isinstance(value, Handle)), None)
    if like is None:
        device = device_of(out)
        like = Handle(lib.tlf_zeros(device, dtype_code(bool), 0, None), device)
    return [operand(value, like, function) for value in values]


def assigned(value: object, target: Handle) -> Handle:
    """`value`, for writing into `target`. A list is read in the target's type, so its integers stay exact."""
    if isinstance(value, (list, tuple, range)):
        return Handle(upload(value, target._device, target.dtype), target._device)
    return operand(value, target)


def check_target(x: AnyHandle, operation: str) -> AnyHandle:
    """`x`, if it is an array on a device, which a write would reach."""
    if not isinstance(x, Handle) or x._is_scalar:
        raise TypeError(f"{operation}: a {type(x).__name__} is not an Array, and would not be changed")
    return x


def weak(value: Any, like: Handle, name: str) -> Handle:
    """A weak scalar, even of a number that has a type."""
    number = value.item() if getattr(value, "ndim", None) == 0 else value
    if not isinstance(number, (int, float, complex)):
        raise TypeError(f"{name} must be a number, and not a {type(value).__name__}")
    return operand(+number, like)  # which turns a bool into an int


def stored(
    result: AnyHandle, out: AnyHandle | None, *, broadcast: bool = False, casting: Any = "same_kind"
) -> AnyHandle:
    """What `out=` and the in-place operators do with a result. Assignment is more lenient on both type and shape."""
    if out is None:
        return result
    if not isinstance(out, (Handle, np.ndarray)) or getattr(out, "_is_scalar", False):
        raise TypeError(f"out is a {type(out).__name__}, and must be an array")
    if not np.can_cast(result.dtype, out.dtype, casting):
        raise TypeError(f"a result of {result.dtype} cannot be stored in place in {out.dtype}")
    shape, room = result.shape, out.shape
    if shape != room:
        repeats = len(shape) <= len(room) and all(n in (1, m) for n, m in zip(shape[::-1], room[::-1], strict=False))
        if not (broadcast and repeats):
            raise ValueError(f"a result of shape {shape} cannot be stored in place in shape {room}")
    if isinstance(out, Handle):
        lib.tlf_assign(out, result)
    else:
        out[...] = result.__array__()
    return out
