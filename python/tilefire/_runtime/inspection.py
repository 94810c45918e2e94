"""What the Array API standard lets a program ask of a namespace."""

from typing import Any

import numpy as np

from .._binding import abi
from .._engine.dtypes import DTYPES, complex128, float16, float64, int64
from .._engine.operands import available
from .._engine.promotion import Kind, isdtype
from .._engine.protocols import API_VERSIONS
from .device import Device, DeviceLike, default_device, devices, resolve

__all__ = ["__array_api_version__", "__array_namespace_info__"]

__array_api_version__ = API_VERSIONS[-1]


class NamespaceInfo:
    """The capabilities, devices and types of Tilefire."""

    def capabilities(self) -> dict[str, Any]:
        """The optional parts of the standard, and the most axes that an array can have."""
        return {"boolean indexing": True, "data-dependent shapes": True, "max dimensions": abi.MAX_RANK}

    def default_device(self) -> Device:
        """As `tilefire.default_device`."""
        return default_device()

    def devices(self) -> tuple[Device, ...]:
        """An open Device for each of `tilefire.devices`, the same at every call. One of them is the default."""
        default = default_device()
        usable = (info.index for info in devices() if not info.unusable)
        return tuple(default if index == default.id else Device(index) for index in usable)

    def default_dtypes(self, *, device: DeviceLike | None = None) -> dict[str, np.dtype[Any]]:
        """The types of arrays that are not given one."""
        device = resolve(device)
        usual = {"real floating": float64, "complex floating": complex128, "integral": int64, "indexing": int64}
        return {kind: available(np.dtype(dtype), device) for kind, dtype in usual.items()}

    def dtypes(
        self, *, device: DeviceLike | None = None, kind: Kind | tuple[Kind, ...] | None = None
    ) -> dict[str, np.dtype[Any]]:
        """The standard's types that the device has, by name. The standard does not know float16."""
        device = resolve(device)
        present = [dtype for dtype in DTYPES.values() if dtype != float16 and available(dtype, device) == dtype]
        return {dtype.name: dtype for dtype in present if kind is None or isdtype(dtype, kind)}


def __array_namespace_info__() -> NamespaceInfo:
    """An object that describes this namespace."""
    return NamespaceInfo()
