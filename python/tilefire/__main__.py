"""`python -m tilefire` lists the OpenCL devices, and marks the default."""

import argparse
import sys

import tilefire as tl


def _row(info: tl.DeviceInfo, is_default: bool) -> str:
    kind = "GPU" if info.is_gpu else "CPU" if info.is_cpu else "accelerator"
    facts = [kind, f"{info.compute_units} compute units", f"{info.memory_bytes / 2**30:.1f} GiB"]
    facts += [] if info.has_f64 else ["no float64"]
    return (
        f"{'*' if is_default else ' '} {info.index}  {info.name}{' (default)' if is_default else ''}\n"
        f"     {', '.join(facts)}; {info.platform}, driver {info.driver}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m tilefire", description="Lists the OpenCL devices. TILEFIRE_DEVICE chooses the default."
    )
    parser.add_argument("--version", action="version", version=f"Tilefire {tl.__version__}")
    parser.parse_args()

    default, problem = None, None
    try:
        default = tl.default_device().info.index
    except (RuntimeError, ValueError) as error:  # the list is still what the user needs to mend a setting
        problem = f"tilefire: {error}"
    for info in tl.devices():
        print(_row(info, info.index == default))
    sys.exit(problem)


if __name__ == "__main__":
    main()
