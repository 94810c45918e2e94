"""Devices: listing them, opening each once, and choosing the default."""

import dataclasses
import os
import threading
import weakref
from collections.abc import Hashable
from contextvars import ContextVar
from typing import Any, Literal, NamedTuple, NoReturn, Self, TypeAlias

import numpy as np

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


def _spelled(which: object) -> str:
    """An index or a name, as the library reads it."""
    if isinstance(which, str):
        return which.strip()
    if isinstance(which, bool) or not isinstance(which, (int, np.integer)):
        raise TypeError(f"a device is a Device, an index, or a name such as 'gpu', and not a {type(which).__name__}")
    if not 0 <= which < lib.tlf_device_count():  # or the library would look for the digits in the devices' names
        listed = ", ".join(f"{info.index} ({info.name})" for info in devices())
        raise ValueError(f"device {which} matches no device; there are: {listed or 'none'}")
    return str(which)


def _settings(options: abi.OpenOptions, kernels: str | None, products: str | None) -> tuple[str, ...]:
    """What a device would be opened with now, as text: each argument, or else its variable."""
    variable = os.environ.get
    folder = os.fsdecode(options.cache_dir or variable("TILEFIRE_CACHE_DIR", ""))
    return (
        folder.lower() if folder.lower() in ("", "off") else os.path.abspath(folder),
        str(options.memory_limit or variable("TILEFIRE_MEMORY_LIMIT", "")),
        str(options.tile or variable("TILEFIRE_TILE", "")),
        kernels or variable("TILEFIRE_KERNELS", "").lower(),
        products or variable("TILEFIRE_PRODUCTS", "").lower(),
    )


class Device:
    """An open device, with its queue, its memory pool and its compiled kernels: a `tlf_context`.

    `which` is an index, "gpu", "cpu", part of a name, or PyOpenCL's in-order queue to work on. Without it, this is the
    device that the program has made the default, or else the one that TILEFIRE_DEVICE names, or else the best. A
    setting that is left out is read from its TILEFIRE_ variable, at each call.

    The same hardware with the same settings gives the same object, unless `separate` asks for a new one. Arrays mix
    only if they have the same object. A device that was asked for by index or name alone stays open, and any other
    closes when it and its arrays are gone.

    Within `with device:` it is the default, for the current thread or asyncio task alone.
    """

    __slots__ = ("__weakref__", "_as_parameter_", "info")
    _as_parameter_: Any
    info: DeviceInfo
    _close = lib.tlf_close  # kept here because the module's names may be gone when the interpreter exits

    def __new__(
        cls,
        which: "DeviceLike | OpenCLObject | None" = None,
        *,
        cache_dir: Path | None = None,
        memory_limit: int | None = None,
        kernels: Literal["gpu", "cpu"] | None = None,
        tile: int | None = None,
        products: Literal["tiled", "clblast", "openblas"] | None = None,
        separate: bool = False,
    ) -> "Device":
        options = abi.OpenOptions(
            cache_dir=None if cache_dir is None else c_string(cache_dir, "cache_dir"),
            memory_limit=as_uint64(memory_limit or 0, "memory_limit"),
            kernels=0 if kernels is None else choice(kernels, "kernels", abi.KERNELS),
            tile=as_int(tile or 0, "tile"),
            products=0 if products is None else choice(products, "products", abi.PRODUCTS),
        )
        is_plain = not (cache_dir or memory_limit or kernels or tile or products or separate)
        if which is None:
            selection = _selection.get()
            which = selection.device if selection else _chosen
        if isinstance(which, Device):
            if is_plain:
                return which
            which = which.id
        settings = object() if separate else _settings(options, kernels, products)

        if hasattr(which, "int_ptr"):
            queue = opencl_handle(which, "CommandQueue")
            key = ("queue", queue, settings)
            with _lock:
                return _open.get(key) or _open.setdefault(key, cls._owning(lib.tlf_opencl_open(queue, options)))

        given = "" if which is None else _spelled(which)
        name = given or os.environ.get("TILEFIRE_DEVICE", "")
        with _lock:
            device = _by_name.get((name, settings)) or _open.get((name, settings))
            if device is None:
                # The library tells which hardware a name means only by opening it. A duplicate closes at once.
                options.device = c_string(given, "device")
                opened = cls._owning(lib.tlf_open(options))
                device = _open.setdefault((str(opened.id), settings), opened)
            if is_plain:
                _by_name[name, settings] = device
            return device

    @classmethod
    def _owning(cls, context: Any) -> Self:
        if not context:
            raise last_error()
        device = object.__new__(cls)
        device._as_parameter_ = context
        device.info = _describe(lib.tlf_context_device(context))
        return device

    def __del__(self) -> None:
        if hasattr(self, "_as_parameter_"):
            self._close(self._as_parameter_)

    @property
    def id(self) -> int:
        """The index of its hardware in `tilefire.devices`."""
        return self.info.index

    def use(self) -> None:
        """Makes this the default of the current thread or asyncio task, until the end of any `with` block around it."""
        selection = _selection.get()
        _selection.set(_Selection(self, selection.outer if selection else None))

    def synchronize(self) -> None:
        """As `tilefire.sync`."""
        lib.tlf_sync(self)

    def __enter__(self) -> Self:
        _selection.set(_Selection(self, _selection.get()))
        return self

    def __exit__(self, *error: object) -> None:
        selection = _selection.get()
        _selection.set(selection.outer if selection else None)

    # A second owner of the context would close it twice.
    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Device belongs to one process and cannot be pickled; send its id")

    def __repr__(self) -> str:
        return f"<tilefire.Device {self.id}: {self.info.name}>"


DeviceLike: TypeAlias = Device | int | np.integer[Any] | str


class _Selection(NamedTuple):
    """A `with` block's device, and what to go back to. Threads share a Device, so that cannot hold this itself."""

    device: Device
    outer: "_Selection | None"


# The default is the first of these that is set.
_selection: ContextVar[_Selection | None] = ContextVar("tilefire_device", default=None)
_chosen: Device | None = None  # by set_default_device
_first: Device | None = None  # by the environment, at first use

# Every live Device, by its index as text, or its queue, and its settings.
_open: weakref.WeakValueDictionary[Hashable, Device] = weakref.WeakValueDictionary()
# This keeps devices open, so that `device=1` in a loop does not compile its kernels again each time.
_by_name: dict[Hashable, Device] = {}
_lock = threading.RLock()


def devices() -> list[DeviceInfo]:
    """Every device of every OpenCL platform. `Device(info.index)` opens one."""
    return [_describe(lib.tlf_device_at(index)) for index in range(lib.tlf_device_count())]


def default_device() -> Device:
    """The device of new arrays that are not given one.

    It is that of the innermost `with` block or `Device.use`, or else that of `set_default_device`. Failing those, it is
    what `Device()` gave at first use.
    """
    global _first
    if selection := _selection.get():
        return selection.device
    if device := _chosen or _first:
        return device
    _first = Device("")  # the empty name leaves it to the environment, whatever another thread has chosen meanwhile
    return _first


def set_default_device(device: DeviceLike) -> None:
    """Makes `device` the default in every thread that has not selected its own. Arrays stay where they are."""
    global _chosen
    _chosen = resolve(device)


def open_devices() -> list[Device]:
    """Every Device that is alive, with the default first and then the oldest."""
    selection = _selection.get()
    default = selection.device if selection else _chosen or _first
    with _lock:
        return sorted(_open.values(), key=lambda device: device is not default)


def resolve(device: DeviceLike | None) -> Device:
    """What a `device=` argument means."""
    if device is None:
        return default_device()
    return device if isinstance(device, Device) else Device(device)


def sync(device: DeviceLike | None = None) -> None:
    """Waits until the device has finished all work launched so far. Lazy arrays stay lazy: see `eval`."""
    lib.tlf_sync(resolve(device))


def trim(device: DeviceLike | None = None) -> None:
    """Gives the driver back the memory that the device keeps for reuse, so that other programs can have it."""
    lib.tlf_trim(resolve(device))


def stats(device: DeviceLike | None = None) -> dict[str, int]:
    """The device's counters.

    `builds` counts programs compiled from source, `cache_loads` those read from the disk instead, and `launches`
    kernels. `bytes_in_use` is what arrays hold, `peak_bytes` the most that it has been, and `bytes_pooled` what is
    kept for reuse; `buffers_in_use` and `buffers_pooled` count the buffers in each. `last_tile` is the tile width of
    the latest launch, or 0.
    """
    counters = abi.Stats()
    lib.tlf_get_stats(resolve(device), counters)
    return {name: getattr(counters, name) for name, *_ in counters._fields_}
