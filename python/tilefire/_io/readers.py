"""Tables of text, raw bytes and iterators. Each is NumPy's own reader or writer, and one transfer."""

import contextlib
import warnings
from collections.abc import Iterable, Sequence
from typing import IO, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._binding.arguments import Path
from .._engine.array import Array
from .._engine.operands import ArrayLike, available, device_for
from .._runtime.device import Device, DeviceLike
from .paths import as_text, is_path, replacing
from .text_files import Text, lines_of, without_mark
from .transfer import asarray

__all__ = ["frombuffer", "fromfile", "fromiter", "fromstring", "genfromtxt", "loadtxt", "savetxt"]


def _parsed(host: NDArray[Any], dtype: DTypeLike | None, device: Device) -> Array:
    """Numbers that have no precision of their own, and so take the device's unless `dtype` names one."""
    if host.dtype.names:
        raise TypeError(
            f"a device holds numbers, and not records of {', '.join(host.dtype.names)}; unpack=True gives an array "
            "for each column of a table"
        )
    is_open = dtype is None or dtype is float or dtype is complex
    return asarray(host, available(host.dtype, device) if is_open else None, device=device)


def _columns(host: NDArray[Any] | list[NDArray[Any]], dtype: DTypeLike | None, device: Device) -> Any:
    return [_parsed(each, dtype, device) for each in host] if isinstance(host, list) else _parsed(host, dtype, device)


def loadtxt(
    fname: Text,
    dtype: DTypeLike = float,
    comments: str | Sequence[str] | None = "#",
    delimiter: str | None = None,
    converters: Any = None,
    skiprows: int = 0,
    usecols: int | Sequence[int] | None = None,
    unpack: bool = False,
    ndmin: Any = 0,
    encoding: str | None = None,
    max_rows: int | None = None,
    *,
    quotechar: str | None = None,
    like: object = None,
    device: DeviceLike | None = None,
) -> Any:
    """A table of numbers, from a local path, an open file or some lines. The options are those of `numpy.loadtxt`.

    A file is UTF-8 unless `encoding` says otherwise, and may be compressed as .gz, .bz2 or .xz. With `unpack`, a
    `dtype` that has fields gives a list of columns, each of its own type.
    """
    with lines_of(fname, encoding) as lines:
        host = np.loadtxt(
            lines, dtype, comments, delimiter, converters, skiprows, usecols, unpack, ndmin, encoding, max_rows,
            quotechar=quotechar,
        )  # fmt: skip
    return _columns(host, dtype, device_for(device, like))


def genfromtxt(
    fname: Text,
    dtype: DTypeLike | None = float,
    comments: Any = "#",
    delimiter: str | int | Iterable[int] | None = None,
    skip_header: int = 0,
    skip_footer: int = 0,
    converters: Any = None,
    missing_values: Any = None,
    filling_values: Any = None,
    usecols: Any = None,
    names: Any = None,
    excludelist: Sequence[str] | None = None,
    deletechars: str = " !#$%&'()*+,-./:;<=>?@[\\]^{|}~",
    replace_space: str = "_",
    autostrip: bool = False,
    case_sensitive: Any = True,
    defaultfmt: str = "f%i",
    unpack: bool | None = None,
    usemask: bool = False,
    loose: bool = True,
    invalid_raise: bool = True,
    max_rows: int | None = None,
    encoding: str | None = None,
    *,
    ndmin: Any = 0,
    like: object = None,
    device: DeviceLike | None = None,
) -> Any:
    """As `loadtxt`, for a table with gaps, which become NaN. The options are those of `numpy.genfromtxt`.

    A device has no records and no masked arrays, so `names` needs `unpack`, and `usemask` is refused. It warns if it
    finds no number at all.
    """
    if usemask:
        raise TypeError("genfromtxt: masked arrays are not supported; without usemask, gaps are NaN or filling_values")
    with lines_of(fname, encoding) as lines:
        host = np.genfromtxt(
            lines, dtype, comments, delimiter, skip_header, skip_footer, converters, missing_values, filling_values,
            usecols, names, excludelist, deletechars, replace_space, autostrip, case_sensitive, defaultfmt, unpack,
            usemask, loose, invalid_raise, max_rows, encoding, ndmin=ndmin,
        )  # fmt: skip
    if isinstance(host, np.ndarray) and host.size and host.dtype.kind in "fc" and np.isnan(host).all():
        warnings.warn(f"genfromtxt: every value is NaN; is {delimiter!r} the text's delimiter?", stacklevel=2)
    return _columns(host, dtype, device_for(device, like))


def savetxt(
    fname: Path | IO[Any],
    X: ArrayLike,
    fmt: str | Sequence[str] = "%.18e",
    delimiter: str = " ",
    newline: str = "\n",
    header: str = "",
    footer: str = "",
    comments: str = "# ",
    encoding: str | None = None,
) -> None:
    """Writes a matrix as text with a row on each line, or a vector as a column, as `numpy.savetxt` does.

    A path that ends in .gz, .bz2 or .xz is compressed. A failure leaves what was at the path.
    """
    host = np.asarray(X)
    if not is_path(fname):
        destination: Any = contextlib.nullcontext(fname)
    else:
        destination, encoding = replacing(as_text(fname)), encoding or "utf-8"
    with destination as target:
        np.savetxt(target, host, fmt, delimiter, newline, header, footer, comments, encoding)


def fromfile(
    file: Path | IO[Any],
    dtype: DTypeLike | None = None,
    count: int = -1,
    sep: str = "",
    offset: int = 0,
    *,
    like: object = None,
    device: DeviceLike | None = None,
) -> Array:
    """A vector of the raw elements in a file from byte `offset`, or with `sep`, of the numbers in its text.

    It has at most `count` elements, if that is not negative. They are float64 unless `dtype` says otherwise.
    """
    device = device_for(device, like)
    if sep and is_path(file) and not offset:
        with lines_of(file, None) as lines:
            return fromstring("".join(lines), dtype, count, sep=sep, device=device)
    host = np.fromfile(file, dtype, count, sep, offset)
    return _parsed(host, dtype, device) if sep else asarray(host, device=device)


def frombuffer(
    buffer: Any,
    dtype: DTypeLike | None = None,
    count: int = -1,
    offset: int = 0,
    *,
    like: object = None,
    device: DeviceLike | None = None,
) -> Array:
    """As `fromfile`, of bytes in the host's memory. The result is a copy, where NumPy's is a view."""
    return asarray(np.frombuffer(buffer, dtype, count, offset), device=device_for(device, like))


def fromstring(
    string: str | bytes,
    dtype: DTypeLike | None = float,
    count: int = -1,
    sep: str = "",
    *,
    like: object = None,
    device: DeviceLike | None = None,
) -> Array:
    """A vector of the numbers in a text, which has `sep` between them."""
    if not sep:
        raise ValueError("fromstring: text needs a sep, and frombuffer reads raw bytes")
    text: Any = string
    return _parsed(np.fromstring(without_mark(text), dtype, count, sep=sep), dtype, device_for(device, like))


def fromiter(
    iter: Iterable[Any], dtype: DTypeLike, count: int = -1, *, like: object = None, device: DeviceLike | None = None
) -> Array:
    """A vector of what an iterator gives, or of the first `count` of that. They are collected on the host."""
    return _parsed(np.fromiter(iter, dtype, count), dtype, device_for(device, like))
