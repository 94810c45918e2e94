"""How other libraries find their way to an array. The work is in the modules that each method names."""

from collections.abc import Callable, Collection, Mapping, Sequence
from types import ModuleType
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

import tilefire as tl

from .._binding.library import lib
from .memory import Memory

API_VERSIONS = ("2021.12", "2022.12", "2023.12", "2024.12", "2025.12")


class Protocols(Memory):
    """The part of Array that answers Python's `copy` and `pickle`, NumPy, Matplotlib, DLPack and the Array API."""

    __slots__ = ()
    __array_priority__ = 100.0  # By this, Dask picks whose functions to call when chunks are of several types.

    def __copy__(self) -> Self:
        return type(self)(lib.tlf_cast(self, lib.tlf_dtype_of(self)), self._device)

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the elements as a NumPy array, and opens on the reader's default device."""
        return tl._unpickle, (self.__array__(), self._is_scalar)  # type: ignore[attr-defined]

    def __sizeof__(self) -> int:
        """Counts the elements, which is how Dask weighs moving a chunk."""
        return super().__sizeof__() + self.nbytes

    def to_numpy(self) -> NDArray[Any]:
        """A copy on the host. Matplotlib looks for this method, and without it takes a matrix for a list of rows."""
        return self.__array__()

    def __array_namespace__(self, /, *, api_version: str | None = None) -> ModuleType:
        if api_version is not None and api_version not in API_VERSIONS:
            raise ValueError(f"api_version {api_version!r} is not one of {', '.join(API_VERSIONS)}")
        return tl

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, /, *inputs: Any, **keywords: Any) -> Any:
        return tl._interop.numpy_functions.dispatch_ufunc(ufunc, method, inputs, keywords)

    def __array_function__(
        self, func: Callable[..., Any], types: Collection[type], args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> Any:
        return tl._interop.numpy_functions.dispatch(self, func, types, args, kwargs)

    def __dlpack_device__(self, /) -> tuple[int, int]:
        return tl._interop.dlpack.place_of(self)

    def __dlpack__(
        self,
        /,
        *,
        stream: object = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        return tl._interop.dlpack.export(self, stream, max_version, dl_device, copy)
