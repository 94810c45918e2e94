"""The OpenCL drivers: the one that the extra `tilefire[cpu]` installs, and the list of all."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from .library import lib


@dataclass(frozen=True)
class Driver:
    """A driver that is registered with the system or was added, as in tlf_driver_info."""

    library: str
    source: str
    failure: str | None
    platforms: int


def _installed_driver() -> Path | None:
    """Intel's package puts its library outside site-packages. Importing importlib.metadata to ask would be slow."""
    for folder in sys.path:
        for record in Path(folder).glob("intel_opencl_rt-*.dist-info/RECORD"):
            for line in record.read_text(encoding="utf-8").splitlines():
                if (name := line.partition(",")[0]).endswith("/libintelocl.so"):
                    return Path(folder, name).resolve()
    return None


def add_installed_driver() -> None:
    """Names the driver of `tilefire[cpu]`, if that is installed. Nothing is loaded until a device is wanted."""
    try:
        path = _installed_driver()
    except OSError:  # a folder that cannot be read holds no package either
        return
    if path:
        lib.tlf_add_driver(os.fsencode(path))


def drivers() -> list[Driver]:
    """All of them, whether or not they load."""
    infos = (lib.tlf_driver_at(index).contents for index in range(lib.tlf_driver_count()))
    return [
        Driver(os.fsdecode(it.library), os.fsdecode(it.source), it.failure and os.fsdecode(it.failure), it.platforms)
        for it in infos
    ]
