"""Compiles the programs that amdgcn_jobs.py has left, and prints what each kernel uses. scripts/amdgcn runs this."""

import argparse
import hashlib
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

KERNELS = Path(__file__).resolve().parents[1] / "src" / "kernels"
TARGETS = {"gfx90a": 64, "gfx1030": 32}  # with the lanes of each
MOST_LOCAL_BYTES = 64 << 10
OPTIONS = ["-cl-std=CL1.2", "-w", "-cl-fp32-correctly-rounded-divide-sqrt", "-O3", "-D__OPENCL_VERSION__=120"]

# Files for CPUs, for NVIDIA's GPUs and for users' kernels, and templates, which are written out with other names.
EXCUSED = re.compile(
    r"_cpu|turn|tallies|mma|split|look_back|scan_blocks|user_|_builtin|_operators|row_fold\.|functions/"
)

HEADING = """\
The kernels that Tilefire would write for one of AMD's GPUs, as scripts/amdgcn compiles them. None of them was run.
{clang}

local    bytes of local memory for a group
vgpr     vector registers for an item, and sgpr, scalar registers for a wave
spills   vector registers that were spilled to memory. Scalar ones spill into lanes of vector ones, and are not counted
scratch  bytes of memory for an item, which holds its spills and any arrays that could not be kept in registers
"""


@dataclass(frozen=True)
class Usage:
    local_bytes: int
    vector_registers: int
    scalar_registers: int
    spills: int
    scratch_bytes: int


@dataclass(frozen=True)
class Row:
    job: str
    kernel: str
    usages: tuple[Usage, ...]  # for each target

    @property
    def local_bytes(self) -> int:
        return max(usage.local_bytes for usage in self.usages)

    def __str__(self) -> str:
        cells = (f"{u.vector_registers:9}{u.scalar_registers:5}{u.spills:7}{u.scratch_bytes:8}" for u in self.usages)
        return f"{self.job:32}{self.kernel:24}{self.local_bytes:6}{''.join(cells)}"


def read_usages(assembly: str) -> dict[str, Usage]:
    """By kernel, from the YAML that ends a listing."""
    usages = {}
    for entry in re.split(r"^  - ", assembly.partition("amdhsa.kernels:")[2], flags=re.MULTILINE)[1:]:
        fields = dict(re.findall(r"^ {0,4}\.(\w+): +(\S+)$", entry, re.MULTILINE))
        names = "group_segment_fixed_size vgpr_count sgpr_count vgpr_spill_count private_segment_fixed_size"
        if fields:
            usages[fields["name"]] = Usage(*(int(fields[name]) for name in names.split()))
    return usages


def compile_for(target: str, source: Path, chosen: argparse.Namespace) -> dict[str, Usage]:
    """A listing is kept under a hash of its preprocessed text, so only programs that have changed take much time."""
    command = [chosen.clang, "--target=amdgcn-amd-amdhsa", f"-mcpu={target}", *OPTIONS, "-S"]
    command += [f"--rocm-device-lib-path={chosen.libraries}"]
    text = subprocess.run([*command, "-E", "-P", source], check=True, capture_output=True, text=True).stdout
    digest = hashlib.sha256(repr((chosen.version, command, text)).encode()).hexdigest()
    listing = chosen.folder / "listings" / f"{digest[:16]}.s"
    if not listing.exists():
        subprocess.run([*command, source, "-o", listing], check=True, capture_output=True, text=True)
    return read_usages(listing.read_text())


def rows_of(source: Path, chosen: argparse.Namespace) -> list[Row] | str:
    """Or why there are none."""
    try:
        found = [compile_for(target, source, chosen) for target in TARGETS]
    except subprocess.CalledProcessError as error:
        return f"{source} does not compile:\n{error.stderr}"
    rows = [Row(source.stem.partition(" ")[2], name, tuple(each[name] for each in found)) for name in found[0]]
    return rows or f"{source} has no kernel"


def unreached_files(sources: list[Path]) -> list[str]:
    texts = [source.read_text() for source in sources]
    files = {str(path.relative_to(KERNELS)): path.read_text() for path in sorted(KERNELS.glob("*/*.cl"))}
    return [name for name, own in files.items() if not EXCUSED.search(name) and not any(own in text for text in texts)]


def print_table(title: str, rows: list[Row]) -> None:
    targets = "".join(f"{f'{target}, {lanes} lanes':>29}" for target, lanes in TARGETS.items())
    print(f"\n{f'{title}: {len(rows)}':62}{targets if rows else ''}".rstrip())
    if rows:
        print(
            f"{'job':32}{'kernel':24}{'local':>6}" + f"{'vgpr':>9}{'sgpr':>5}{'spills':>7}{'scratch':>8}" * len(TARGETS)
        )
        print(*rows, sep="\n")


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/amdgcn")
    parser.add_argument("--clang", required=True)
    parser.add_argument("--libraries", required=True)
    parser.add_argument("--jobs", type=int, required=True)
    parser.add_argument("--all-files", action="store_true")
    parser.add_argument("folder", type=Path)
    chosen = parser.parse_args()
    chosen.version = subprocess.check_output([chosen.clang, "--version"], text=True).splitlines()[0]
    return chosen


def main() -> int:
    chosen = read_arguments()
    sources = sorted((chosen.folder / "sources").glob("*.cl"))
    (chosen.folder / "listings").mkdir(exist_ok=True)
    with ThreadPoolExecutor(chosen.jobs) as pool:
        results = list(pool.map(lambda source: rows_of(source, chosen), sources))
    rows = [row for result in results if isinstance(result, list) for row in result]
    too_large = [row for row in rows if row.local_bytes > MOST_LOCAL_BYTES]

    print(HEADING.format(clang=chosen.version), end="")
    print_table("Kernels with more than 64 KiB of local memory", too_large)
    print_table("Kernels that spill", [row for row in rows if any(usage.spills for usage in row.usages)])
    print_table(f"All kernels, of {len(sources)} programs", rows)

    faults = [result for result in results if isinstance(result, str)]
    faults += [f"{row.kernel} has too much local memory for {row.job}" for row in too_large]
    faults += [f"no job reaches {name}" for name in unreached_files(sources) if chosen.all_files]
    for fault in faults:
        print(fault, file=sys.stderr)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
