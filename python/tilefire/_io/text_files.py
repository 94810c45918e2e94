"""Text as NumPy's readers take it. They are given lines and never a name, which they would fetch if it were a URL."""

import codecs
import contextlib
import errno
import importlib
import itertools
import os
from collections.abc import Iterable, Iterator
from typing import IO, Any, AnyStr, TypeAlias

from .._binding.arguments import Path
from .paths import as_text, is_path

Text: TypeAlias = Path | Iterable[str] | Iterable[bytes]

# The module whose `open` reads each.
_COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".lzma": "lzma"}
_ADVICE = "give the file's encoding, such as 'utf-16' for a spreadsheet's Unicode text, or 'cp1252' for its CSV"


def without_mark(line: AnyStr) -> AnyStr:
    """The start of a text, less any byte order mark. To `genfromtxt` that would spoil a number, and give NaN."""
    if isinstance(line, bytes):
        return without_mark(line.removeprefix(codecs.BOM_UTF8).decode("latin1")).encode("latin1")
    if "\0" in line:
        raise ValueError(f"the text has NUL characters, so it is UTF-16 or is not text; {_ADVICE}")
    return line.removeprefix("\ufeff")


class _Lines:
    """Lines that still show where they are from, in NumPy's warnings."""

    def __init__(self, lines: Iterable[Any], source: object) -> None:
        self._lines, self._source = iter(lines), source

    def __iter__(self) -> Iterator[Any]:
        return itertools.chain(map(without_mark, itertools.islice(self._lines, 1)), self._lines)

    def __str__(self) -> str:
        return str(self._source)


def _open(path: str, encoding: str | None) -> IO[str]:
    if "://" in path and not os.path.exists(path):
        raise FileNotFoundError(errno.ENOENT, "Tilefire reads local files, and fetches no URL", path)
    module = importlib.import_module(_COMPRESSIONS.get(os.path.splitext(path)[1], "io"))
    file: IO[str] = module.open(path, "rt", encoding="latin1" if encoding == "bytes" else encoding or "utf-8")
    return file


@contextlib.contextmanager
def lines_of(source: Text, encoding: str | None) -> Iterator[Any]:
    """The lines at a path, which may be compressed, or those of an open file or a list."""
    try:
        with _open(as_text(source), encoding) if is_path(source) else contextlib.nullcontext(source) as lines:
            yield _Lines(lines, source)  # type: ignore[arg-type]
    except UnicodeDecodeError as error:
        error.reason += f"; {_ADVICE}"
        raise
