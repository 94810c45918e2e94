"""Opening a pickled array."""

import multiprocessing
from typing import Any

from numpy.typing import NDArray

import tilefire as tl

from .array import Array


class Unopened(Array):
    """Stands for an array that could not reach the device, and raises that error when it is used."""

    __slots__ = ("_error",)

    def __init__(self, error: Exception) -> None:
        self._error = error

    def __getattribute__(self, name: str) -> Any:
        if name == "__class__":
            return Unopened
        raise object.__getattribute__(self, "_error")

    def __repr__(self) -> str:
        """A pool prints a result that it cannot send, and dies if that fails too."""
        return f"<an array that did not open: {object.__getattribute__(self, '_error')}>"

    def __del__(self) -> None:
        pass


def unpickle(host: NDArray[Any], is_scalar: bool) -> Array:
    """A pool's worker dies if it cannot unpickle its task, and the parent then waits for ever. So in a worker an error,
    such as that of OpenCL after a fork, is put off until the task uses the array. From there it reaches the parent."""
    try:
        x = tl.asarray(host)
        return x[()] if is_scalar else x
    except (RuntimeError, MemoryError, TypeError, ValueError) as error:
        if multiprocessing.parent_process() is None:
            raise
        return Unopened(error)


unpickle.__module__, unpickle.__qualname__ = "tilefire", "_unpickle"  # so that pickles outlast any move of the function
