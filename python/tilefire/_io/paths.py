"""Paths, which are only ever local, and writing to one so that a failure leaves what was there."""

import contextlib
import errno
import os
import stat
import sys
from collections.abc import Iterator
from typing import TypeGuard

from .._binding.arguments import Path, c_string


def is_path(file: object) -> TypeGuard[Path]:
    return isinstance(file, (str, bytes, os.PathLike))


def as_text(path: Path, suffix: str = "") -> str:
    """The path as a string that ends in `suffix`."""
    return os.fsdecode(c_string(path, "path")).removesuffix(suffix) + suffix


def _takes_identity(new: str, old: str) -> bool:
    """Gives `new` the owner, the group and the rights of `old`. False if a rename would still lose something."""
    import shutil

    status = os.stat(old)
    try:
        if sys.platform != "win32":
            os.chown(new, status.st_uid, status.st_gid)
        shutil.copystat(old, new)
    except PermissionError:
        return False
    os.utime(new)
    return status.st_nlink == 1


def _put_in_place(new: str, target: str) -> None:
    with open(new, "r+b") as source:  # Windows flushes only what can be written, and renames only what is closed
        os.fsync(source.fileno())
    if not os.path.exists(target) or _takes_identity(new, target):
        os.replace(new, target)
        return
    with open(new, "rb") as source, open(target, "r+b") as old:
        size = os.fstat(source.fileno()).st_size
        if sys.platform == "linux" and size:
            os.posix_fallocate(old.fileno(), 0, size)  # so that a full disk leaves the old contents
        old.writelines(iter(lambda: source.read(1 << 20), b""))
        old.truncate()
        os.fsync(old.fileno())


def _is_stream(path: str) -> bool:
    """Whether it is a pipe, a terminal or the like. /dev/stdout is one even when it leads to a file."""
    if os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/")):
        return True
    return os.path.exists(path) and not stat.S_ISREG(os.stat(path).st_mode)


@contextlib.contextmanager
def replacing(path: str) -> Iterator[str]:
    """An absolute path to write to, whose file then takes the place of `path` by the rules of `tlf_save`.

    It has the same last part, from which NumPy chooses a compression. NumPy takes no absolute path for a URL.
    """
    import tempfile  # which, like shutil, is slow to import

    if _is_stream(path):
        yield os.path.abspath(path)
        return
    target = os.path.realpath(path)
    if os.path.exists(target) and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    try:
        folder = tempfile.TemporaryDirectory(prefix=".tilefire-", dir=os.path.dirname(target))
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    with folder:
        temporary_file = os.path.join(folder.name, os.path.basename(path))
        yield temporary_file
        _put_in_place(temporary_file, target)
