"""Finding the best tile widths for a device."""

import ctypes
import dataclasses
import math
import os
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

from .._binding import abi
from .._binding.library import free, last_error, lib
from .device import Device, resolve

__all__ = ["TuneStep", "Tuning", "tune", "tuning"]


@dataclasses.dataclass(frozen=True)
class TuneStep:
    """One kernel timed at one size. `ms` has each width that it can take, with NaN for one whose result differed."""

    done: int
    total: int
    kernel: str
    extent: int
    built_in: int
    best: int
    ms: dict[int, float]


@dataclasses.dataclass(frozen=True)
class Tuning:
    """`state` is "none", "in use", or why the file was ignored: "damaged" or "newer". No cache means no path."""

    state: str
    path: Path | None


def _read_step(step: abi.TuneStep) -> TuneStep:
    ms = {16 << i: each for i, each in enumerate(step.ms) if each}
    return TuneStep(step.done, step.total, step.kernel.decode(), step.extent, step.built_in, step.best, ms)


def tune(
    device: Device | None = None, *, seconds: float | None = None, progress: Callable[[TuneStep], object] | None = None
) -> list[TuneStep]:
    """Times the tile widths for up to `seconds`, by default 100, and keeps the winners for this device and driver.

    `progress` is called after each step. If it raises, the steps so far are kept.
    """
    steps: list[TuneStep] = []
    raised: list[BaseException] = []

    # No exception can pass through C. A function would meet Ctrl-C on entry, but a generator resumes inside its `try`.
    def listen() -> Generator[bool, Any, None]:
        try:
            while True:
                steps.append(_read_step((yield True).contents))
                if progress:
                    progress(steps[-1])
        except GeneratorExit:
            raise
        except BaseException as error:
            raised.append(error)
            yield False

    listener = listen()
    next(listener)
    limit = 0 if seconds is None else seconds or math.ulp(0)  # in C, 0 asks for the default
    lib.tlf_tune(resolve(device), abi.TuneOptions(seconds=limit, progress=abi.TUNE_PROGRESS(listener.send)))
    if raised:
        raise raised[0]
    return steps


def tuning(device: Device | None = None) -> Tuning:
    """What the device made of its tuning file when it was opened, or since `tune`."""
    device = resolve(device)
    text = lib.tlf_get_tuning_path(device)
    if not text:
        raise last_error()
    path = os.fsdecode(ctypes.string_at(text))
    free(text)
    return Tuning(abi.TUNING_STATES[lib.tlf_get_tuning_state(device)], Path(path) if path else None)
