"""What is installed. This loads the drivers, so it is run as a module, in a process that one of them may crash."""

import sys
import tempfile
from pathlib import Path

import tilefire as tl
from tilefire._binding.drivers import Driver, drivers
from tilefire._binding.library import lib, take_text

from .listing import list_devices

NO_DEVICE = 3  # the exit status


def _advice(driver: Driver) -> str:
    """A process has one C++ library. NumPy loads the system's, which may be older than one that a driver came with."""
    if "libstdc++.so.6: version" not in (driver.failure or "") or not Path(driver.library).is_absolute():
        return ""
    beside = (folder / "libstdc++.so.6" for folder in Path(driver.library).parents)
    own = next((path for path in beside if path.exists() and str(path) not in (driver.failure or "")), None)
    remedy = f"set LD_PRELOAD={own}" if own else "name a newer one in LD_PRELOAD"
    return f"\n     It needs a newer C++ library than was loaded before it; {remedy}"


def _driver_lines(driver: Driver) -> str:
    source = "installed with pip" if driver.source == "tlf_add_driver" else f"named by {driver.source}"
    gave = "1 platform" if driver.platforms == 1 else f"{driver.platforms} platforms"
    state = f"did not load: {driver.failure}" if driver.failure else f"loaded, and gave {gave}"
    return f"  {driver.library or '(no library)'}, {source}\n     {state}{_advice(driver)}"


def _cache_line() -> str:
    folder = take_text(lib.tlf_get_cache_dir(tl.default_device()))
    if folder == "off":
        return "  They are not kept."
    try:
        Path(folder).mkdir(parents=True, exist_ok=True, mode=0o700)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        return f"  They cannot be kept in {folder}: {error.strerror}. Set TILEFIRE_CACHE_DIR to a folder of your own."
    return f"  They are kept in {folder}."


def survey() -> int:
    """Prints it all, and gives the exit status."""
    print("\nDrivers")
    print("\n".join(map(_driver_lines, drivers())) or "  None is registered.")
    print("\nDevices")
    try:
        list_devices()
    except (RuntimeError, ValueError, MemoryError, OSError) as error:
        print(f"  {error}")
        return NO_DEVICE
    print("\nCompiled kernels", _cache_line(), sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(survey())
