"""The list of devices, as the commands print it."""

import tilefire as tl

_IGNORED = {"damaged": "is damaged, or others can write to it", "newer": "is from a later release"}


def tuning_line(device: tl.Device) -> str:
    """Whether the device is tuned, or why its tuning is ignored."""
    tuning = tl.tuning(device)
    if tuning.state in _IGNORED:
        remedy = "`python -m tilefire tune` replaces it" if tuning.has_widths else "it can be deleted"
        return f"tuning ignored: {tuning.path} {_IGNORED[tuning.state]}; {remedy}"
    return f"tuned: {tuning.path}" if tuning.state == "in use" else "not tuned"


def _row(info: tl.DeviceInfo, is_default: bool) -> str:
    kind = "GPU" if info.is_gpu else "CPU" if info.is_cpu else "accelerator"
    facts = [kind, f"{info.compute_units} compute units", f"{info.memory_bytes / 2**30:.1f} GiB"]
    facts += [] if info.has_f64 else ["no float64"]
    try:
        tuning = tuning_line(tl.Device(info.index))
    except (RuntimeError, ValueError) as error:
        tuning = str(error)
    return (
        f"{'*' if is_default else ' '} {info.index}  {info.name}{' (default)' if is_default else ''}\n"
        f"     {', '.join(facts)}; {info.platform}, driver {info.driver}\n"
        f"     {tuning}"
    )


def list_devices() -> None:
    """Prints them all, and marks the default. It raises if there is none."""
    default = None
    try:
        default = tl.default_device().info.index
    finally:  # the list is still what the user needs to mend a setting
        for info in tl.devices():
            print(_row(info, info.index == default))
