"""The few OpenCL calls that a program sharing objects with the library would make."""

import contextlib
import ctypes as ct
import time

import numpy as np
from layer import c

OPENCL = ct.CDLL("libOpenCL.so.1")
READ_WRITE = 1


def call(name, *arguments, result=ct.c_int):
    """Every number goes as a word, which suits handles, sizes and flags alike."""
    function = OPENCL[name]
    function.restype = result
    return function(*(ct.c_void_p(value) if isinstance(value, int) else value for value in arguments))


def ask(name, handle, question, kind=ct.c_void_p):
    answer = kind()
    assert call(name, handle, question, ct.sizeof(answer), ct.byref(answer), None) == 0
    return answer.value


def references(memory):
    return ask("clGetMemObjectInfo", memory, 0x1105, ct.c_uint)


def size_of(memory):
    return ask("clGetMemObjectInfo", memory, 0x1102, ct.c_size_t)


def assert_references(memory, count):
    """A driver may hold a reference of its own until a moment after the last command has finished."""
    c.af_sync(-1)
    for _ in range(1000):
        if references(memory) <= count:
            break
        time.sleep(0.01)
    assert references(memory) == count


def write(memory, host):
    data = host.tobytes("F")
    assert call("clEnqueueWriteBuffer", c.afcl_get_queue(False), memory, True, 0, len(data), data, 0, None, None) == 0


def contents(memory, like):
    host = np.empty_like(like, order="F")
    arguments = memory, True, 0, host.nbytes, host.ctypes.data, 0, None, None
    assert call("clEnqueueReadBuffer", c.afcl_get_queue(False), *arguments) == 0
    return host


@contextlib.contextmanager
def buffer_of(host):
    """A buffer with one reference, which is all that it must have at the end."""
    memory = call("clCreateBuffer", c.afcl_get_context(False), READ_WRITE, host.nbytes, None, None, result=ct.c_void_p)
    write(memory, host)
    yield memory
    assert_references(memory, 1)
    release(memory)


def retained(memory):
    assert call("clRetainMemObject", memory) == 0
    return memory


def release(memory):
    assert call("clReleaseMemObject", memory) == 0
