"""Finding the best tile widths for a device."""

import ctypes
import dataclasses
import math
import os
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

from .._binding import abi
from .._binding.library import last_error, lib
from .device import Device, DeviceLike, resolve

__all__ = ["TuneStep", "TunedWidth", "Tuning", "tune", "tuning"]

_ENDLESS = 2**63 - 1


@dataclasses.dataclass(frozen=True)
class TuneStep:
    """One kernel timed at one size. `ms` has each width that it can take, with NaN for one whose result differed.

    A time is a median, and its entry in `spread_ms` is half of the distance between the quartiles. A width that beat
    the built-in one is the `challenger`, and met it again in fresh rounds. There it saved the share `gain` of the time,
    with a spread of `gain_spread`.
    """

    done: int
    total: int
    kernel: str
    extent: int
    built_in: int
    best: int
    ms: dict[int, float]
    spread_ms: dict[int, float] = dataclasses.field(default_factory=dict)
    challenger: int | None = None
    gain: float = 0.0
    gain_spread: float = 0.0


@dataclasses.dataclass(frozen=True)
class TunedWidth:
    """A width that tuning chose for one kernel, at the sizes from `least` to `most`, or with None, from `least` on."""

    kernel: str
    least: int
    most: int | None
    width: int
    built_in: int


@dataclasses.dataclass(frozen=True)
class Tuning:
    """`state` is "none", "in use", or why the file was ignored: "damaged" or "newer". No cache means no path.

    `widths` lists what is stored. `has_widths` is false if the device runs CPU-shaped kernels, which use none of it.
    Two tunings are equal if their states and paths are.
    """

    state: str
    path: Path | None
    widths: tuple[TunedWidth, ...] = dataclasses.field(default=(), compare=False)
    has_widths: bool = dataclasses.field(default=True, compare=False)


def _read_step(step: abi.TuneStep) -> TuneStep:
    ms = {16 << i: each for i, each in enumerate(step.ms) if each}
    spread_ms = {16 << i: each for i, each in enumerate(step.spread_ms) if step.ms[i]}
    final = (step.challenger or None, step.gain, step.gain_spread)
    return TuneStep(
        step.done, step.total, step.kernel.decode(), step.extent, step.built_in, step.best, ms, spread_ms, *final
    )


def _read_widths(device: Device) -> tuple[TunedWidth, ...]:
    count = ctypes.c_int()
    while True:  # until they all fit, since another thread may be tuning
        found = (abi.TunedWidth * count.value)()
        lib.tlf_get_tuned_widths(device, found, len(found), count)
        if count.value <= len(found):
            break
    return tuple(
        TunedWidth(
            each.kernel.decode(), each.least, None if each.most == _ENDLESS else each.most, each.width, each.built_in
        )
        for each in found[: count.value]
    )


def tune(
    device: DeviceLike | None = None,
    *,
    seconds: float | None = None,
    progress: Callable[[TuneStep], object] | None = None,
) -> list[TuneStep]:
    """Times the tile widths for up to `seconds`, by default 100, and keeps the winners for this device and driver.

    `progress` is called after each step. If it raises, the steps so far are kept. A device that runs CPU-shaped
    kernels has no widths, and gives no steps.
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


def tuning(device: DeviceLike | None = None) -> Tuning:
    """What the device made of its tuning file when it was opened, or since `tune`."""
    device = resolve(device)
    text = lib.tlf_get_tuning_path(device)
    if not text:
        raise last_error()
    path = os.fsdecode(ctypes.string_at(text))
    lib.tlf_free(text)
    state = abi.TUNING_STATES[lib.tlf_get_tuning_state(device)]
    return Tuning(state, Path(path) if path else None, _read_widths(device), lib.tlf_has_widths(device))
