"""Lets Ctrl-C end a wait for the device.

The library asks a callback whether to stop waiting. That must run no Python code, because the interpreter would take
the chance to run signal handlers, in the middle of a call that holds locks. So it is put together from built-ins.
"""

import _signal  # type: ignore[import-not-found]  # signal.getsignal is a wrapper in Python
import atexit
import ctypes
import operator
import signal
from itertools import repeat

from . import abi
from .library import lib


def _make_check() -> object:
    """Takes a pending Ctrl-C if its handler is the one that raises. A program's own runs when the wait is over."""
    takers = {id(signal.default_int_handler): ctypes.pythonapi.PyOS_InterruptOccurred}
    handlers = map(id, map(_signal.getsignal, repeat(signal.SIGINT.value)))
    return abi.INTERRUPT_CHECK(map(operator.call, map(takers.get, handlers, repeat(int))).__next__)


_check = _make_check()
lib.tlf_set_interrupt_check(_check)
atexit.register(lib.tlf_set_interrupt_check, abi.INTERRUPT_CHECK())
