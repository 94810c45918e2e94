"""Where the time goes: a record of a device's kernels, builds and transfers."""

import dataclasses
import itertools
from typing import Any, NoReturn, Self

from .._binding import abi
from .._binding.arguments import Path, c_string
from .._binding.library import last_error, lib, take_text
from .device import DeviceLike, resolve

__all__ = ["Profile", "ProfileRow", "profile"]


@dataclasses.dataclass(frozen=True)
class ProfileRow:
    """All the work of one name and tile width.

    `activity` is "kernel", "library" (BLAS or LAPACK), "transfer" or "build". A kernel's name ends with the operators
    that were fused into it. `bytes` is what it was given to read and to write, and `share` compares its speed with that
    of a copy. Each of those and `tile` is 0 where it does not apply.
    """

    name: str
    activity: str
    tile: int
    count: int
    seconds: float
    bytes: int
    share: float


class Profile:
    """What a device did in a `with` block: see `profile`. Print it after the block, for a table."""

    __slots__ = ("_device", "_pointer")
    _release = lib.tlf_profile_release  # kept here because the module's names may be gone when the interpreter exits

    def __init__(self, device: DeviceLike | None = None) -> None:
        self._pointer: Any = None
        self._device = resolve(device)

    def __enter__(self) -> Self:
        if self._pointer:
            raise ValueError("a Profile records one block; call tilefire.profile() for another")
        self._pointer = lib.tlf_profile_start(self._device)
        if not self._pointer:
            raise last_error()
        return self

    def __exit__(self, *error: object) -> None:
        lib.tlf_profile_stop(self._pointer)

    def __del__(self) -> None:
        self._release(self._pointer)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Profile cannot be copied or pickled; take its rows")

    def _recorded(self) -> Any:
        if not self._pointer:
            raise ValueError("nothing has been recorded; write `with tilefire.profile() as p:`")
        return self._pointer

    def __str__(self) -> str:
        return take_text(lib.tlf_profile_table(self._recorded())).rstrip()

    @property
    def rows(self) -> list[ProfileRow]:
        """By activity, and then the longest first."""
        str(self)  # fails until the block has ended
        pointers = itertools.takewhile(bool, (lib.tlf_profile_row_at(self._pointer, i) for i in itertools.count()))
        return [
            ProfileRow(
                row.name.decode(), abi.ACTIVITIES[row.activity], row.tile, row.count, row.seconds, row.bytes, row.share
            )
            for row in (pointer.contents for pointer in pointers)
        ]

    @property
    def kernels(self) -> list[ProfileRow]:
        """Those of `rows` that are kernels."""
        return [row for row in self.rows if row.activity == "kernel"]

    def save(self, path: Path) -> None:
        """Writes each piece of work on a timeline, as a JSON file that Perfetto opens."""
        lib.tlf_profile_save(self._recorded(), c_string(path, "path"))


def profile(device: DeviceLike | None = None) -> Profile:
    """Records what every thread does on a device during a `with` block, which waits for it at both ends.

        with tl.profile() as p:
            total = float(tl.sum(x * x))
        print(p)
        p.save("trace.json")

    A lazy result runs only when it is read or given to `eval`, so do that inside the block.
    """
    return Profile(device)
