"""Devices: listing them, opening them, and the default one."""

import dataclasses
import itertools
import threading
import weakref
from typing import Any, Literal, NoReturn, Self

from .._binding import abi
from .._binding.arguments import OpenCLObject, Path, as_int, as_uint64, c_string, choice, opencl_handle
from .._binding.library import last_error, lib

__all__ = ["Device", "DeviceInfo", "default_device", "devices", "set_default_device", "stats", "sync", "trim"]


@dataclasses.dataclass(frozen=True)
class DeviceInfo:
    """What the driver says of a device."""

    index: int
    name: str
    platform: str
    driver: str
    memory_bytes: int
    max_array_bytes: int
    compute_units: int
    is_gpu: bool
    is_cpu: bool
    has_f64: bool
    is_discrete: bool
    unusable: str | None  # why it cannot be opened


def _describe(pointer: Any) -> DeviceInfo:
    if not pointer:
        raise last_error()

    def read(name: str) -> Any:
        value = getattr(pointer.contents, name)
        return value.decode(errors="replace") if isinstance(value, bytes) else value

    return DeviceInfo(*(read(field.name) for field in dataclasses.fields(DeviceInfo)))


class Device:
    """An open device, with a queue, a memory pool and compiled kernels of its own: a `tlf_context`.

    `which` is an index, "gpu", "cpu", part of a name, or PyOpenCL's in-order queue to work on. An argument left out is
    read from its TILEFIRE_ variable, and the default device is the best one. Arrays mix only if they have the same
    Device object. It closes when it and its arrays are gone.
    """

    __slots__ = ("__weakref__", "_as_parameter_", "info")
    _close = lib.tlf_close  # kept here because the module's names may be gone when the interpreter exits

    def __init__(
        self,
        which: int | str | OpenCLObject | None = None,
        *,
        cache_dir: Path | None = None,
        memory_limit: int | None = None,
        kernels: Literal["gpu", "cpu"] | None = None,
        tile: int | None = None,
        products: Literal["tiled", "clblast", "openblas"] | None = None,
    ) -> None:
        options = abi.OpenOptions(
            cache_dir=None if cache_dir is None else c_string(cache_dir, "cache_dir"),
            memory_limit=as_uint64(memory_limit or 0, "memory_limit"),
            kernels=0 if kernels is None else choice(kernels, "kernels", abi.KERNELS),
            tile=as_int(tile or 0, "tile"),
            products=0 if products is None else choice(products, "products", abi.PRODUCTS),
        )
        if hasattr(which, "int_ptr"):
            context = lib.tlf_opencl_open(opencl_handle(which, "CommandQueue"), options)
        else:
            options.device = None if which is None else c_string(str(which), "device")
            context = lib.tlf_open(options)
        if not context:
            raise last_error()
        self._as_parameter_ = context
        self.info = _describe(lib.tlf_context_device(context))
        with _lock:
            _open[next(_serials)] = self

    def __del__(self) -> None:
        if hasattr(self, "_as_parameter_"):
            self._close(self._as_parameter_)

    # A second owner of the context would close it twice.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Device belongs to one process and cannot be pickled; send its info.index")

    def __repr__(self) -> str:
        return f"<tilefire.Device {self.info.index}: {self.info.name}>"


_default: Device | None = None
_spares: dict[int, Device] = {}  # by index: see one_for_each
_open: weakref.WeakValueDictionary[int, Device] = weakref.WeakValueDictionary()
_serials = itertools.count()
_lock = threading.RLock()


def devices() -> list[DeviceInfo]:
    """Every device of every OpenCL platform. `Device(info.index)` opens one."""
    return [_describe(lib.tlf_device_at(index)) for index in range(lib.tlf_device_count())]


def default_device() -> Device:
    """The device of new arrays that are not given one. It is opened at first use."""
    global _default
    if _default is None:
        with _lock:
            _default = _default or Device()
    return _default


def set_default_device(device: Device) -> None:
    """Makes `device` the default in every thread. Arrays that exist stay where they are."""
    global _default
    device = resolve(device)
    with _lock:
        _default = device


def open_devices() -> list[Device]:
    """Every Device that is alive, with the default first and then the oldest."""
    with _lock:
        return sorted(_open.values(), key=lambda device: device is not _default)


def one_for_each(index: int) -> Device:
    """The Device that stands for this hardware where only an index is known: the default, or one kept for that."""
    if default_device().info.index == index:
        return default_device()
    with _lock:
        if index not in _spares:
            _spares[index] = Device(index)
        return _spares[index]


def resolve(device: Device | None) -> Device:
    """What a `device=` argument means."""
    if device is None:
        return default_device()
    if not isinstance(device, Device):
        raise TypeError(f"device must be a Device, such as Device('cpu'), and not {device!r}")
    return device


def sync(device: Device | None = None) -> None:
    """Waits until the device has finished all work launched so far. Lazy arrays stay lazy: see `eval`."""
    lib.tlf_sync(resolve(device))


def trim(device: Device | None = None) -> None:
    """Gives the driver back the memory that the device keeps for reuse, so that other programs can have it."""
    lib.tlf_trim(resolve(device))


def stats(device: Device | None = None) -> dict[str, int]:
    """The device's counters.

    `builds` counts programs compiled from source, `cache_loads` those read from the disk instead, and `launches`
    kernels. `bytes_in_use` is what arrays hold, `peak_bytes` the most that it has been, and `bytes_pooled` what is
    kept for reuse; `buffers_in_use` and `buffers_pooled` count the buffers in each. `last_tile` is the tile width of
    the latest launch, or 0.
    """
    counters = abi.Stats()
    lib.tlf_get_stats(resolve(device), counters)
    return {name: getattr(counters, name) for name, *_ in counters._fields_}
