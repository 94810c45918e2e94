"""The library through ctypes, for what the `arrayfire` package does not reach or wraps wrongly.

`raw` has C's signatures. `c` is the same with less to write: the parameters that a call leaves out are its leading
results, which it returns; an error is an exception; NumPy's arrays are uploaded; and a tuple is a list of dim_t.
"""

import ctypes as ct
import functools
import types

import arrayfire as af
import numpy as np
from declared import FUNCTIONS, RETURNS

# In the order of af_dtype. The package knows neither of the last two.
DTYPES = [np.dtype(code) for code in "fFdD?iIBlLhHeb"]


class Seq(ct.Structure):
    _fields_ = [("begin", ct.c_double), ("end", ct.c_double), ("step", ct.c_double)]


class Refusal(Exception):
    """Its arguments are the code and the message."""


PLAIN_TYPES = {
    "void": None,
    "bool": ct.c_bool,
    "unsigned": ct.c_uint,
    "float": ct.c_float,
    "double": ct.c_double,
    "size_t": ct.c_size_t,
    "dim_t": ct.c_longlong,
    "long long": ct.c_longlong,
    "unsigned long long": ct.c_ulonglong,
    "af_seq": Seq,
    "const char *": ct.c_char_p,
}


def is_pointer(kind):
    return kind.endswith("*") or kind.startswith("cl_") or kind in ("af_array", "af_event", "af_random_engine")


def c_type(kind):
    return PLAIN_TYPES.get(kind, ct.c_void_p if is_pointer(kind) else ct.c_int)


def type_code(dtype):
    return DTYPES.index(np.dtype(dtype))


def adopt(handle):
    """The package's array, which will release the handle."""
    x = af.Array()
    x.arr = ct.c_void_p(handle)
    return x


def upload(host):
    """NumPy's axes are the dims, in the same order."""
    host = np.asfortranarray(host)
    return c.af_create_array(host.ctypes.data, host.ndim, host.shape, host.dtype)


def dtype_of(x):
    return DTYPES[c.af_get_type(x)]


def read(x):
    """Always with four axes."""
    host = np.empty(c.af_get_dims(x), dtype_of(x), order="F")
    c.af_get_data_ptr(host.ctypes.data, x)
    return host


def take_text(address):
    text = ct.string_at(address).decode()
    c.af_free_host(address)
    return text


def last_error():
    message = ct.c_void_p()
    raw.af_get_last_error(ct.byref(message), None)
    return take_text(message)


def to_c(value, kind):
    if isinstance(value, af.Array):
        return ct.byref(value.arr) if kind == "af_array*" else value.arr
    if isinstance(value, tuple):
        return (ct.c_longlong * len(value))(*value)
    if kind == "af_dtype" and not isinstance(value, int):
        return type_code(value)
    return value.value if isinstance(value, af.library._Enum) else value


def call(name, *arguments):
    kinds = list(FUNCTIONS[name].values())
    result_kinds = [kind[:-1] for kind in kinds[: len(kinds) - len(arguments)]]
    places = [c_type(kind)() for kind in result_kinds]
    arguments = [upload(value) if isinstance(value, np.ndarray) else value for value in arguments]
    code = getattr(raw, name)(*map(ct.byref, places), *map(to_c, arguments, kinds[len(places) :]))
    if code:
        raise Refusal(code, last_error())
    results = [adopt(x.value) if kind == "af_array" else x.value for x, kind in zip(places, result_kinds, strict=True)]
    return results[0] if len(results) == 1 else tuple(results)


def load():
    library = ct.CDLL(af.backend.get()._name)
    for name, parameters in FUNCTIONS.items():
        getattr(library, name).argtypes = [c_type(kind) for kind in parameters.values()]
        getattr(library, name).restype = c_type(RETURNS[name])
    return library


def watch(library):
    """Notes each function that succeeds, in `called`."""

    def note(result, function, _arguments):
        if RETURNS[function.__name__] != "af_err" or result == 0:
            called.add(function.__name__)
        return result

    for name in FUNCTIONS:
        getattr(library, name).errcheck = note


raw = load()
c = types.SimpleNamespace(**{name: functools.partial(call, name) for name in FUNCTIONS})
called = set()
watch(raw)
watch(af.backend.get())
