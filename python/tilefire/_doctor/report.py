"""The report. It loads no driver itself, and writes out each part as soon as that is known."""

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
from tilefire._binding.library import PATH

from . import checks, survey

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


def _run(*arguments: str, **variables: str) -> tuple[int, str, str]:
    """The status and the output of another Python, and what went wrong in it.

    All that uses a driver runs apart, since a faulty one is as likely to crash or hang as to give an error.
    """
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8:backslashreplace", "PYTHONUNBUFFERED": "1", **variables}
    command = [sys.executable, *arguments]
    try:
        done = subprocess.run(command, capture_output=True, env=environment, timeout=_MOST_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return -1, "", f"It had not finished after {_MOST_SECONDS} s."
    status, (output, errors) = done.returncode, (each.decode(errors="replace") for each in (done.stdout, done.stderr))
    ending = f"signal {-status} ({signal.strsignal(-status)})" if status < 0 else f"status {status}"
    failure = "\n".join([*errors.strip().splitlines()[-_MOST_LINES:], f"It ended with {ending}."])
    return status, "\n".join(output.splitlines()), failure if status else ""


def _registrations() -> list[str]:
    """The library cannot list them without loading them. These are the usual places on Linux."""
    folder = Path(os.environ.get("OCL_ICD_VENDORS") or "/etc/OpenCL/vendors")
    libraries = filter(None, os.environ.get("OCL_ICD_FILENAMES", "").split(os.pathsep))
    return [*libraries, *map(str, sorted(folder.glob("*.icd")))]


def _show_installation() -> bool:
    """After a crash, it tries each driver alone."""
    status, output, failure = _run("-m", survey.__name__)
    _say(output)
    if status not in (0, survey.NO_DEVICE):
        _say(textwrap.indent(failure, "  "))
        for each in _registrations():
            if _run("-c", "import tilefire; tilefire.devices()", OCL_ICD_VENDORS=each, OCL_ICD_FILENAMES="")[0] not in (
                0,
                1,
            ):
                _say(f"  The driver of {each} fails in that way alone. Update it, or remove it.")
    return status == 0


def _check(family: str) -> bool:
    start = time.perf_counter()
    status, output, failure = _run("-m", checks.__name__, family)
    verdict, details = {0: ("ok", ""), checks.ABSENT: ("absent", output)}.get(status, ("FAIL", failure))
    _say(f"  {verdict:8}{family:12}{time.perf_counter() - start:5.1f} s")
    if details:
        _say(textwrap.indent(details, " " * 10))
    return verdict != "FAIL"


def examine() -> bool:
    """Prints the report, and tells whether every family works on the default device."""
    _show_versions()
    if not _show_installation():
        _say("\nNo check could be run.")
        return False
    _say("\nChecks against NumPy, on the default device")
    failed = [family for family in checks.CHECKS if not _check(family)]
    _say(f"\nThese failed: {', '.join(failed)}. Put all of the above in a bug report." if failed else "\nAll is well.")
    return not failed
