"""The report. Each part is written out as it is known, so that a driver that crashes leaves all before it."""

import os
import platform
import signal
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import numpy as np

import tilefire as tl
from tilefire._binding.drivers import Driver, drivers
from tilefire._binding.library import PATH

from . import checks
from .listing import list_devices

_SETTINGS = ("TILEFIRE_", "OCL_ICD_", "OPENCL_", "POCL_", "CL_CONFIG_", "OPENBLAS_", "RUSTICL_")
_SETTINGS_BY_NAME = ("LD_LIBRARY_PATH", "LD_PRELOAD", "CUDA_VISIBLE_DEVICES")
_MOST_SECONDS = 300
_MOST_LINES = 20


def _say(text: str) -> None:
    print(text.encode(errors="backslashreplace").decode(), flush=True)


def _system_name() -> str:
    try:
        return f"{platform.platform()}, {platform.freedesktop_os_release()['PRETTY_NAME']}"
    except OSError:
        return platform.platform()


def _show_versions() -> None:
    _say(f"Tilefire {tl.__version__}, from {PATH}")
    _say(f"Python {platform.python_version()}, from {sys.executable}")
    _say(f"NumPy {np.__version__}\n{_system_name()}")
    for name, value in sorted(os.environ.items()):
        if name.startswith(_SETTINGS) or name in _SETTINGS_BY_NAME:
            _say(f"{name}={value}")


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


def _show_devices() -> bool:
    try:
        list_devices()
    except (RuntimeError, ValueError, MemoryError, OSError) as error:
        _say(f"  {error}")
        return False
    return True


def _failure(family: str) -> str | None:
    """Each family has a process of its own, since a faulty driver is as likely to crash or hang as to give an error."""
    command = [sys.executable, "-m", checks.__name__, family]
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=_MOST_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return f"It had not finished after {_MOST_SECONDS} s."
    if done.returncode == 0:
        return None
    ending = f"signal {-done.returncode} ({signal.strsignal(-done.returncode)})" if done.returncode < 0 else None
    last_lines = done.stderr.strip().splitlines()[-_MOST_LINES:]
    return "\n".join([*last_lines, f"It ended with {ending or f'status {done.returncode}'}."])


def _check(family: str) -> bool:
    start = time.perf_counter()
    failure = _failure(family)
    _say(f"  {'FAIL' if failure else 'ok':6}{family:12}{time.perf_counter() - start:5.1f} s")
    if failure:
        _say(textwrap.indent(failure, " " * 8))
    return not failure


def examine() -> bool:
    """Prints the report, and tells whether every family works on the default device."""
    _show_versions()
    _say("\nDrivers")
    _say("\n".join(map(_driver_lines, drivers())) or "  None is registered.")
    _say("\nDevices")
    if not _show_devices():
        _say("\nNo check could be run.")
        return False
    _say("\nChecks against NumPy, on the default device")
    failed = [family for family in checks.CHECKS if not _check(family)]
    _say(f"\nThese failed: {', '.join(failed)}. Put all of the above in a bug report." if failed else "\nAll is well.")
    return not failed
