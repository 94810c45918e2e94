"""Loads the C library, and turns its errors into exceptions."""

import ctypes
import os
import sys
from pathlib import Path
from typing import Any, TypeAlias

from numpy.exceptions import AxisError
from numpy.linalg import LinAlgError

from . import abi

Function: TypeAlias = Any  # one of those in `lib`

_NAME = {"win32": "tilefire.dll", "darwin": "libtilefire.dylib"}.get(sys.platform, "libtilefire.so")
PATH = os.environ.get("TILEFIRE_LIBRARY") or str(Path(__file__).parents[1] / _NAME)

_EXCEPTIONS = {1: ValueError, 2: TypeError, 3: IndexError, 4: MemoryError, 7: LinAlgError}
_FILE_ERROR = 6
_BY_CAUSE: dict[int, type[Exception]] = {abi.CAUSES["axis"]: AxisError, abi.CAUSES["overflow"]: OverflowError}

# By the library that could not be loaded.
_ADVICE = {"libOpenCL": "install the OpenCL loader (Debian and Ubuntu: apt install ocl-icd-libopencl1)"}
_USUAL_ADVICE = f"install the package with pip, or set TILEFIRE_LIBRARY to a built {_NAME}"
if sys.platform == "win32":  # whose message does not say which library is missing
    _USUAL_ADVICE += "; it also needs OpenCL.dll, which comes with a GPU's driver"


def last_error() -> BaseException:
    """The exception for the call that has just failed on this thread."""
    code, message = lib.tlf_error_code(), lib.tlf_error_message().decode(errors="backslashreplace")
    if code == _FILE_ERROR:
        return OSError(lib.tlf_error_errno(), message)  # which picks the subclass, such as FileNotFoundError
    cause = lib.tlf_error_cause()
    if cause == abi.CAUSES["interrupt"]:
        return KeyboardInterrupt()
    return _BY_CAUSE.get(cause, _EXCEPTIONS.get(code, RuntimeError))(message)


def _check_status(status: Any, _function: object, _arguments: object) -> Any:
    if status.value:
        raise last_error()


def _load() -> Any:
    try:
        library, bare = ctypes.CDLL(PATH), ctypes.CDLL(PATH)
    except OSError as error:
        advice = next((text for name, text in _ADVICE.items() if str(error).startswith(name)), _USUAL_ADVICE)
        raise ImportError(f"{error}; {advice}") from None

    for names, (result, *arguments) in abi.PROTOTYPES.items():
        for name in names.split():
            function = getattr(library, f"tlf_{name}", None)
            if function is None:
                raise ImportError(f"{PATH} has no tlf_{name}, so it is not this release's library; {_USUAL_ADVICE}")
            function.restype, function.argtypes = result, arguments
            if result is abi.Status:
                function.errcheck = _check_status
            function.bare = bare[f"tlf_{name}"]
            function.bare.restype = ctypes.c_int if result is abi.Status else result
    return library


# A function that gives a status raises by itself. A pointer is checked by the object that takes it over.
#
# Checking the arguments is half of a call's time. So each function has a twin, `bare`, which checks nothing and raises
# nothing. It is for the paths that loops take, and is given only pointers, bytes, small ints and ctypes' own numbers.
lib = _load()


def take_text(pointer: int | None) -> str:
    """The text that a C function has just returned for its caller to free."""
    if not pointer:
        raise last_error()
    try:
        return ctypes.string_at(pointer).decode(errors="replace")
    finally:
        lib.tlf_free(pointer)
