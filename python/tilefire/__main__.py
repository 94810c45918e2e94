"""`python -m tilefire` lists the OpenCL devices, `tune` tunes the default one, and `arrayfire` finds that layer."""

import argparse
import math
import sys
from pathlib import Path

import tilefire as tl
from tilefire._binding.library import PATH

_BAR = 30
_IGNORED = {"damaged": "is damaged, or others can write to it", "newer": "is from a later release"}


def _tuning_line(device: tl.Device) -> str:
    tuning = tl.tuning(device)
    if tuning.state in _IGNORED:
        return f"tuning ignored: {tuning.path} {_IGNORED[tuning.state]}; `python -m tilefire tune` replaces it"
    return f"tuned: {tuning.path}" if tuning.state == "in use" else "not tuned"


def _row(info: tl.DeviceInfo, is_default: bool) -> str:
    kind = "GPU" if info.is_gpu else "CPU" if info.is_cpu else "accelerator"
    facts = [kind, f"{info.compute_units} compute units", f"{info.memory_bytes / 2**30:.1f} GiB"]
    facts += [] if info.has_f64 else ["no float64"]
    try:
        tuning = _tuning_line(tl.Device(info.index))
    except (RuntimeError, ValueError) as error:
        tuning = str(error)
    return (
        f"{'*' if is_default else ' '} {info.index}  {info.name}{' (default)' if is_default else ''}\n"
        f"     {', '.join(facts)}; {info.platform}, driver {info.driver}\n"
        f"     {tuning}"
    )


def _list_devices() -> None:
    default = None
    try:
        default = tl.default_device().info.index
    finally:  # the list is still what the user needs to mend a setting
        for info in tl.devices():
            print(_row(info, info.index == default))


def _draw_bar(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(
            f"[{'#' * (_BAR * done // total):.<{_BAR}}] {done * 100 // total}%", end="\r", file=sys.stderr, flush=True
        )


def _show_step(step: tl.TuneStep) -> None:
    gain = step.ms[step.built_in] / step.ms[step.best] - 1
    notes = [f"{gain:.0%} faster than {step.built_in}"] if step.best != step.built_in else []
    notes += [f"{width} gave another result" for width, ms in step.ms.items() if math.isnan(ms)]
    line = f"[{step.done:2}/{step.total}] {step.kernel:20}{step.extent:>12,}{step.best:7}  {'; '.join(notes)}"
    print(line.rstrip(), flush=True)
    _draw_bar(step.done, step.total)


def _tune(seconds: float | None) -> None:
    device = tl.default_device()
    if not tl.tuning(device).path:
        raise ValueError("there is no cache folder to keep the winners in; set TILEFIRE_CACHE_DIR to one")
    print(f"Tuning {device.info.name}")
    if device.info.is_cpu and not device.info.is_gpu:
        print("A CPU's own kernels have no tile width, so this matters only with TILEFIRE_KERNELS=gpu.")
    print(f"{'':8}{'kernel':20}{'size':>12}{'width':>7}", flush=True)
    _draw_bar(0, 1)
    steps = tl.tune(device, seconds=seconds, progress=_show_step)
    if not steps or steps[-1].done < steps[-1].total:
        print("Time ran out. The kernels built so far are cached, so another run gets further.")
    if steps:
        print(f"The winners are stored in {tl.tuning(device).path}")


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
    tune = commands.add_parser("tune", help="find the default device's best tile widths")
    tune.add_argument("--seconds", type=float, help="start no more work after this long (default 100)")
    options = parser.parse_args()
    try:
        if options.command == "tune":
            _tune(options.seconds)
        elif options.command == "arrayfire":
            print(_arrayfire_folder())
        else:
            _list_devices()
    except (RuntimeError, ValueError, MemoryError, OSError) as error:
        sys.exit(f"tilefire: {error}")
    except KeyboardInterrupt:
        sys.exit("tilefire: interrupted" + ("; the winners so far are stored" if options.command == "tune" else ""))


if __name__ == "__main__":
    main()
