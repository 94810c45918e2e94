"""`python -m tilefire` lists the OpenCL devices. Its commands are `doctor`, `tune` and `arrayfire`."""

import argparse
import math
import sys
from pathlib import Path

import tilefire as tl
from tilefire._binding.library import PATH
from tilefire._doctor.listing import list_devices, tuning_line
from tilefire._doctor.report import examine

_BAR = 30
_WIDTHS = (16, 32, 64, 128, 256)
_NO_WIDTHS = "runs CPU-shaped kernels, which have no tile widths"


def _draw_bar(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(
            f"[{'#' * (_BAR * done // total):.<{_BAR}}] {done * 100 // total}%", end="\r", file=sys.stderr, flush=True
        )


def _time_cell(step: tl.TuneStep, width: int) -> str:
    if width not in step.ms:
        return "-"
    ms = step.ms[width]
    return "wrong" if math.isnan(ms) else f"{ms:#.3g}".rstrip(".") + f" {step.spread_ms[width] / ms:5.1%}"


def _verdict(step: tl.TuneStep) -> str:
    if step.challenger is None:
        return f"{step.best} stays"
    gain = f"{step.gain:.1%}, spread {step.gain_spread:.1%}"
    if step.best == step.built_in:
        return f"{step.best} stays; in fresh rounds {step.challenger} saved {gain}"
    return f"{step.best} replaces {step.built_in}: it saves {gain}"


def _show_step(step: tl.TuneStep) -> None:
    cells = "".join(f" {_time_cell(step, width):>14}" for width in _WIDTHS)
    print(f"[{step.done:2}/{step.total}] {step.kernel:20}{step.extent:>11,}{cells}  {_verdict(step)}", flush=True)
    _draw_bar(step.done, step.total)


def _tune(seconds: float | None) -> None:
    device = tl.default_device()
    tuning = tl.tuning(device)
    if not tuning.has_widths:
        print(f"There is nothing to tune: {device.info.name} {_NO_WIDTHS}.")
        print("With TILEFIRE_KERNELS=gpu it runs the GPU-shaped ones, and this command tunes those.")
        return
    if not tuning.path:
        raise ValueError("there is no cache folder to keep the winners in; set TILEFIRE_CACHE_DIR to one")
    print(f"Tuning {device.info.name}")
    print("Each width has its median time in ms and its spread, or `wrong` if it gave another result.")
    print(f"{'':8}{'kernel':20}{'size':>11}{''.join(f'{width:15}' for width in _WIDTHS)}", flush=True)
    _draw_bar(0, 1)
    steps = tl.tune(device, seconds=seconds, progress=_show_step)
    if not steps or steps[-1].done < steps[-1].total:
        print("Time ran out. The kernels built so far are cached, so another run gets further.")
    if steps:
        changed = sum(step.best != step.built_in for step in steps)
        print(f"{changed} of {len(steps)} steps replaced the built-in width. The winners are stored in {tuning.path}")


def _list_widths() -> None:
    device = tl.default_device()
    tuning = tl.tuning(device)
    print(f"{device.info.name}\n{tuning_line(device)}")
    if tuning.widths:
        print(f"{'kernel':20}{'sizes':>28}{'stored':>8}{'built in':>10}")
    elif tuning.state == "in use":
        print("No width replaces a built-in one.")
    for each in tuning.widths:
        sizes = f"{each.least:,} " + ("or more" if each.most is None else f"to {each.most:,}")
        print(f"{each.kernel:20}{sizes:>28}{each.width:8}{each.built_in:10}")
    if not tuning.has_widths:
        print(f"This device {_NO_WIDTHS}.")


def _arrayfire_folder() -> Path:
    home = Path(PATH).absolute().parent
    for folder in (home / "arrayfire", home / "tilefire/arrayfire", home):  # in a wheel, an installation or a build
        if (folder / "libaf.so.3").exists():
            return folder
    raise FileNotFoundError(f"there is no libaf.so.3 with {PATH}")


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tilefire", description="Lists the OpenCL devices. TILEFIRE_DEVICE chooses the default."
    )
    parser.add_argument("--version", action="version", version=f"Tilefire {tl.__version__}")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("arrayfire", help="print the folder of libaf.so.3 and libafopencl.so.3, for LD_LIBRARY_PATH")
    commands.add_parser("doctor", help="list the drivers, check each family against NumPy, and report on both")
    tune = commands.add_parser("tune", help="find the default device's best tile widths")
    either = tune.add_mutually_exclusive_group()
    either.add_argument("--seconds", type=float, help="start no more work after this long (default 100)")
    either.add_argument("--list", action="store_true", help="list the stored widths, and time nothing")
    options = parser.parse_args()
    is_tuning = options.command == "tune" and not options.list
    try:
        if is_tuning:
            _tune(options.seconds)
        elif options.command == "tune":
            _list_widths()
        elif options.command == "doctor":
            sys.exit(0 if examine() else 1)
        elif options.command == "arrayfire":
            print(_arrayfire_folder())
        else:
            list_devices()
    except (RuntimeError, ValueError, MemoryError, OSError) as error:
        sys.exit(f"tilefire: {error}")
    except KeyboardInterrupt:
        sys.exit("tilefire: interrupted" + ("; the winners so far are stored" if is_tuning else ""))


if __name__ == "__main__":
    main()
