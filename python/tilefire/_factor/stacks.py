"""Stacks of matrices as arguments and results."""

from collections.abc import Sequence

from numpy.linalg import LinAlgError

from .._binding import abi
from .._binding.library import Function
from .._elementwise.logic import isfinite
from .._engine.array import Array, as_array

# The library only reads its options, so those of the quickest calls are made once. Each pair is indexed by a bool.
BY_UPPER = abi.HermitianOptions(upper=False), abi.HermitianOptions(upper=True)
BY_COMPLETE = abi.OrthogonalOptions(complete=False), abi.OrthogonalOptions(complete=True)


def require_finite(operation: str, *arrays: Array) -> None:
    """SciPy's `check_finite`. It waits for the device."""
    for x in arrays:
        if x.dtype.kind in "fc" and not isfinite(x).all():
            raise ValueError(f"{operation}: the array of shape {x.shape} holds a NaN or an infinity")


def matrices(operation: str, a: object, check_finite: bool = False, *, square: bool = True) -> Array:
    """`a` on the device. The library would call a wrong shape a ValueError, and NumPy calls it a LinAlgError."""
    x = as_array(a)
    shape = x.shape
    if len(shape) < 2:
        raise LinAlgError(f"{operation}: shape {shape} has too few axes; matrices need at least 2")
    if square and shape[-1] != shape[-2]:
        raise LinAlgError(f"{operation}: the matrices of shape {shape} are not square")
    if check_finite:
        require_finite(operation, x)
    return x


def factors(function: Function, a: Array, wanted: Sequence[bool], *options: abi.Sized) -> list[Array]:
    """Calls a C function that has a slot for each result, and gives those that are `wanted`."""
    slots = [abi.ARRAY() if is_wanted else None for is_wanted in wanted]
    function(a, *slots, *options)
    return [a._result(slot) for slot in slots if slot is not None]
