"""Checks that no #include points up a layer or into another family's private header.

usage: scripts/layers.py [ROOT]
"""

import os
import re
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

FAMILIES = ("array", "elementwise", "fold", "sort", "random", "image", "linalg", "factor", "fft", "signal", "sparse")

CORE = ("core/*", "platform/*")
DEVICE = (
    *CORE,
    *(f"backend/{name}.h" for name in ("runtime", "traits", "widths", "foreign", "user_kernel", "profiling")),
)
LAUNCHERS = tuple(f"backend/{family}.h" for family in FAMILIES)
RUNTIME = (*DEVICE, "backend/opencl/runtime/*")
COMPILER = (*RUNTIME, "backend/opencl/compiler/*", "kernels/common/*", "kernels/functions/*")
LAUNCH = (*COMPILER, "backend/opencl/launch/*")
API = (*DEVICE, "engine/*", "api/common/*")

# For each folder of src/, the headers of src/ that its files may include.
MAY_INCLUDE: dict[str, tuple[str, ...]] = {
    "platform": ("platform/*",),
    **{f"platform/{system}": ("platform/*",) for system in ("posix", "linux", "macos", "windows")},
    "core": CORE,
    "kernels/common": (),
    "kernels/functions": (),
    "backend": DEVICE,
    "backend/opencl/runtime": RUNTIME,
    "backend/opencl/compiler": COMPILER,
    "backend/opencl/launch": LAUNCH,
    "backend/opencl": (*DEVICE, "backend/opencl/*"),
    "engine": (*DEVICE, *LAUNCHERS, "engine/*"),
    "api/common": (*API, *LAUNCHERS),
    "api/runtime": (*API, "api/runtime/*"),
    "api/io": (*API, "api/io/*"),
}
for family in FAMILIES:
    MAY_INCLUDE[f"kernels/{family}"] = ()
    MAY_INCLUDE[f"backend/opencl/{family}"] = (*LAUNCH, *LAUNCHERS, f"backend/opencl/{family}/*", f"kernels/{family}/*")
    MAY_INCLUDE[f"api/{family}"] = (*API, f"backend/{family}.h", f"api/{family}/*")
MAY_INCLUDE["api/image"] += ("backend/linalg.h",)  # a convolution is a product
MAY_INCLUDE["api/signal"] += ("backend/fft.h",)  # to plan for the transforms' costs

LAYERS = {folder.split("/")[0] for folder in MAY_INCLUDE}

# These see the public headers alone.
CLIENTS = ("include", "src/compat", "examples", "benchmarks")


def private_includes(source: Path, src: Path) -> Iterator[tuple[int, str]]:
    """The library's own headers that a file includes, each with its line, as paths from `src`."""
    for number, line in enumerate(source.read_text().splitlines(), 1):
        if match := re.match(r'\s*#\s*include\s*["<](.+?)[">]', line):
            beside = source.parent / match[1]
            header = os.path.relpath(beside if beside.exists() else src / match[1], src)
            if header.split("/")[0] in LAYERS:
                yield number, header


def faults(root: Path) -> Iterator[str]:
    src = root / "src"
    if not root.is_dir():
        yield f"there is no folder {root}"
    for source in sorted({path for top in ("src", *CLIENTS) for path in (root / top).rglob("*.[ch]")}):
        name, folder = source.relative_to(root), os.path.relpath(source.parent, src)
        allowed = () if any(name.is_relative_to(client) for client in CLIENTS) else MAY_INCLUDE.get(folder)
        if allowed is None:
            yield f"{name}: src/{folder} has no row in scripts/layers.py"
            continue
        for number, header in private_includes(source, src):
            if not any(fnmatchcase(header, pattern) for pattern in allowed):
                yield f"{name}:{number}: {name.parent} may not include {header}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1])) or None)
