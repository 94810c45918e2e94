"""NumPy's .npy files, and the .npz archives of them. Nothing is ever pickled or unpickled."""

import contextlib
import inspect
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, BinaryIO, cast

import numpy as np

from .._binding.arguments import Path, choice
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, check_plain, device_of, to_numpy
from .._runtime.device import Device, DeviceLike, resolve
from .paths import as_text, is_path, replacing
from .transfer import asarray

__all__ = ["load", "save", "savez", "savez_compressed"]

# Whether writes to the array would have to reach the file.
_WRITES_THROUGH = {
    None: False, "r": False, "readonly": False, "c": False, "copyonwrite": False,
    "r+": True, "readwrite": True, "w+": True, "write": True,
}  # fmt: skip


@contextlib.contextmanager
def _without_pickles() -> Iterator[None]:
    """NumPy's refusal advises `allow_pickle=True`, which would not help."""
    try:
        yield
    except ValueError as error:
        if "allow_pickle" not in str(error) or "max_header_size" in str(error):
            raise
        raise ValueError("load: the array holds pickled objects, which Tilefire never loads") from None


class NpzFile(np.lib.npyio.NpzFile):
    """The arrays of a .npz archive, by name. Each is read and copied to the device whenever it is asked for.

    Strings, dates and records stay NumPy's arrays. `files` lists the names. Close it with `close`, or use it in a
    `with` statement.
    """

    def __init__(self, file: str | BinaryIO, device: Device, max_header_size: int) -> None:
        super().__init__(file, allow_pickle=False, max_header_size=max_header_size)  # type: ignore[arg-type]
        self._device = device

    def __getitem__(self, key: str) -> Any:
        with _without_pickles():
            member = super().__getitem__(key)
        is_numbers = isinstance(member, np.ndarray) and member.dtype.kind in "biufc"
        return asarray(member, device=self._device) if is_numbers else member


def _is_archive(file: str | BinaryIO) -> bool:
    """A pipe is not looked into, since that would take its bytes. An archive cannot be read from one anyway."""
    if isinstance(file, str):
        if not os.path.isfile(file):
            return False
        with open(file, "rb") as opened:
            return opened.read(2) == b"PK"
    if not (hasattr(file, "seekable") and file.seekable()):
        return False
    start = file.read(2)
    file.seek(-len(start), os.SEEK_CUR)
    if not start:
        raise EOFError("load: the file has no more arrays")
    return start == b"PK"


def load(
    file: Path | BinaryIO,
    mmap_mode: str | None = None,
    allow_pickle: bool = False,
    fix_imports: bool = True,
    encoding: str = "ASCII",
    *,
    max_header_size: int = 10000,
    device: DeviceLike | None = None,
) -> Any:
    """The array in a .npy file, or the next in an open one. Of a .npz archive, a mapping that reads arrays on demand.

    It never unpickles, so `allow_pickle`, `fix_imports` and `encoding` have no effect. A device cannot map a file:
    with an `mmap_mode` of "r" or "c" the whole array is read, and "r+" and "w+" are refused. `max_header_size` limits
    the headers of open files and archives. That of a .npy file at a path may have 64 KiB.
    """
    source: Any = as_text(file) if is_path(file) else file
    device = resolve(device)
    if choice(mmap_mode, "load: mmap_mode", _WRITES_THROUGH):
        raise ValueError(f"load: mmap_mode {mmap_mode!r} needs writes to reach the file; load it, and save it again")
    if _is_archive(source):
        return NpzFile(source, device, max_header_size)
    if isinstance(source, str):
        x = Array(lib.tlf_load(device, os.fsencode(source)), device)
    else:
        with _without_pickles():
            host = np.lib.format.read_array(source, allow_pickle=False, max_header_size=max_header_size)
        x = asarray(host, device=device)
    return x._view(lib.tlf_read_only(x)) if mmap_mode in ("r", "readonly") else x


def save(file: Path | BinaryIO, arr: ArrayLike, allow_pickle: bool = True) -> None:
    """Writes .npy data to an open file or to a path, which gets ".npy" added if it lacks that.

    A failure leaves what was at the path. It never pickles, whatever `allow_pickle` says.
    """
    x = as_array(arr)
    if is_path(file):
        lib.tlf_save(os.fsencode(as_text(file, ".npy")), x)
    else:
        np.save(cast("BinaryIO", file), x.__array__())


def _member(value: object) -> object:
    """Labels may go in an archive too. Arrays stay on the device until their turn."""
    check_plain(value)
    if isinstance(value, Array) or np.asarray(value).dtype.kind in "SUmM":
        return value
    return to_numpy(value, device_of())


def _archive(
    write: Callable[..., None], file: Path | BinaryIO, unnamed: Sequence[object], named: Mapping[str, object]
) -> None:
    write = inspect.unwrap(write)  # or NumPy would hand the call back to us
    unnamed, named = [_member(each) for each in unnamed], {name: _member(each) for name, each in named.items()}
    with replacing(as_text(file, ".npz")) if is_path(file) else contextlib.nullcontext(file) as target:
        write(target, *unnamed, **named)


def savez(file: Path | BinaryIO, *args: ArrayLike, allow_pickle: bool = True, **kwds: ArrayLike) -> None:
    """Writes arrays to a .npz archive under their keywords, and those without one as "arr_0", "arr_1" and so on.

    A path gets ".npz" added if it lacks that, and a failure leaves what was there. It never pickles.
    """
    _archive(np.savez, file, args, kwds)


def savez_compressed(file: Path | BinaryIO, *args: ArrayLike, allow_pickle: bool = True, **kwds: ArrayLike) -> None:
    """As `savez`, with each array compressed on the host."""
    _archive(np.savez_compressed, file, args, kwds)
