"""Kernels of the user's own."""

from collections.abc import Mapping

import numpy as np

from .._binding import abi
from .._binding.arguments import Ints, c_string, int64s
from .._binding.library import last_error, lib
from .._engine.dtypes import dtype_code
from .._engine.handle import Handle
from .._engine.operands import ArrayLike, operand, pointers_to
from .device import DeviceLike, resolve

__all__ = ["Kernel"]


def _define(name: str, value: object) -> abi.Define:
    text = str(int(value) if isinstance(value, bool) else value)
    return abi.Define(c_string(name, "define"), None if value is None else c_string(text, name))


class Kernel:
    """The kernel `name` in some OpenCL C, built with `defines`, through the caches of the library's own.

    A define of None is 1. A source that does not compile raises ValueError, with the compiler's log.
    """

    __slots__ = ("__weakref__", "_as_parameter_", "_like")
    _release = lib.tlf_kernel_release  # kept here because the module's names may be gone when the interpreter exits

    def __init__(
        self, source: str, name: str, *, defines: Mapping[str, object] | None = None, device: DeviceLike | None = None
    ) -> None:
        device = resolve(device)
        entries = [_define(key, value) for key, value in (defines or {}).items()]
        listed = (abi.Define * len(entries))(*entries)
        kernel = lib.tlf_kernel_build(device, c_string(source, "source"), c_string(name, "name"), len(listed), listed)
        if not kernel:
            raise last_error()
        self._as_parameter_ = kernel
        self._like = Handle(lib.tlf_zeros(device, dtype_code(np.uint8), 0, None), device)

    def __del__(self) -> None:
        if hasattr(self, "_as_parameter_"):
            self._release(self._as_parameter_)

    def _argument(self, value: ArrayLike) -> Handle:
        if isinstance(value, (np.ndarray, list)):
            raise TypeError("a kernel's writes would not reach a host array or a list; give it tl.asarray of that")
        if isinstance(value, Handle) and value._is_scalar:  # as a read-only view, so that no kernel changes it
            return Handle(lib.tlf_broadcast_to(value, 0, None), value.device)
        return operand(value.item() if isinstance(value, np.number) else value, self._like)

    def __call__(self, *arguments: ArrayLike, grid: Ints, group: Ints | None = None) -> None:
        """Queues the kernel on `grid` work-items in 1 to 3 dimensions, in groups of `group`, which must divide it.

        An array fills a global pointer, and the KParam after it if there is one. A number fills a scalar, or gives a
        local pointer its size in bytes.
        """
        items, sides = int64s(grid, "grid"), None if group is None else int64s(group, "group")
        if sides is not None and len(sides) != len(items):
            raise ValueError(f"the grid {grid} and the group {group} differ in their number of dimensions")
        handles = [self._argument(value) for value in arguments]
        lib.tlf_kernel_run(self, len(items), items, sides, len(handles), pointers_to(handles))
