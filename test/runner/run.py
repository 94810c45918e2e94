"""Runs the tests family by family, and prints the time and the builds of each. scripts/test calls this.

A family is a folder of test/. It has up to three parts: a C program, some Python files, and a script named `run`.
Nearly all of their time goes to compiling kernels, so the number of programs that a family builds has a budget.
"""

import argparse
import os
import re
import subprocess
import sys
import time
import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
ROOT = TESTS.parent
BUDGET: dict[str, int] = tomllib.loads((TESTS / "budget.toml").read_text())

# So that the cores have other work while the last tests of one part run.
PARTS_AT_ONCE = 2

# Oclgrind's reports, and those of a leak as a test's process ends, do not reach an exit status.
REPORT = re.compile(r"ERROR: \w+Sanitizer|: runtime error: |^\s+Kernel: |OCLGRIND FATAL ERROR", re.MULTILINE)

# In the last line from Criterion, pytest or a script, if any test ran.
SOME_RAN = re.compile(r"Tested: [1-9]|\b[1-9]\d* passed")
PYTEST_FOUND_NOTHING = 5

# The other tests in Python take float64 for granted.
SINGLE_PRECISION = TESTS / "trust" / "test_single_precision.py"


@dataclass
class Part:
    family: str
    language: str
    command: list[str | Path]
    environment: dict[str, str]


@dataclass
class Outcome:
    part: Part
    passed: bool
    output: str
    seconds: float  # of processor time, children included
    programs: dict[str, str]  # by the hash of each, the first test that built it


def prepend(environment: dict[str, str], variable: str, path: str | Path) -> dict[str, str]:
    """The environment with one more entry at the front of a list of paths."""
    return environment | {variable: ":".join(filter(None, [str(path), environment.get(variable)]))}


def python_part(family: str, build: Path, workers: int, options: list[str]) -> Part:
    folder, environment = TESTS / family, os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command: list[str | Path] = [
        sys.executable,
        "-B",
        "-m",
        "pytest",
        "--quiet",
        "--override-ini",
        f"testpaths={folder}",
    ]
    if workers > 1:
        command += ["-p", "xdist", "--numprocesses", str(workers), "--dist", "loadfile"]
    if family == "arrayfire":  # PyPI's arrayfire package drives the layer, and Tilefire's own is not imported
        return Part(
            family,
            "Python",
            [*command, "--confcutdir", folder, *options],
            prepend(environment, "LD_LIBRARY_PATH", build),
        )
    environment["TILEFIRE_LIBRARY"] = str(build / "libtilefire.so")
    return Part(family, "Python", [*command, *options], prepend(environment, "PYTHONPATH", ROOT / "python"))


def single_precision_parts(family: str, build: Path, options: list[str]) -> list[Part]:
    """What stands for a family's tests in Python on a device without f64: the one test there that has its name."""
    if f"def test_{family}(" not in SINGLE_PRECISION.read_text():
        return []
    part = python_part(family, build, 1, [f"{SINGLE_PRECISION}::test_{family}", *options])
    part.environment["TILEFIRE_TEST_FULL"] = "1"
    return [part]


def parts_of(family: str, chosen: argparse.Namespace) -> list[Part]:
    folder, build, parts = TESTS / family, chosen.build, []
    if (folder / "run").exists():
        return [] if chosen.languages else [Part(family, "shell", [folder / "run", build], dict(os.environ))]
    # No more than the cores: each takes GPU memory, and tests that run together may both compile a program.
    workers = max(chosen.jobs // min(len(chosen.families), PARTS_AT_ONCE), 1)
    languages = chosen.languages or ["c", "python"]
    if "c" in languages and any(folder.glob("*_test.c")):
        command = [build / "test" / f"{family}_tests", "--jobs", str(workers), *chosen.options]
        parts.append(Part(family, "C", command, dict(os.environ)))
    if "python" in languages and chosen.without_f64:
        parts += single_precision_parts(family, build, chosen.options)
    elif "python" in languages and any(folder.glob("test_*.py")):
        parts.append(python_part(family, build, workers, chosen.options))
    return parts


def run(part: Part, build: Path, counts_builds: bool, subfolder: str = "") -> Outcome:
    logs = build / "logs" / subfolder
    logs.mkdir(parents=True, exist_ok=True)
    output_file, build_log = (logs / f"{part.family}-{part.language}.{kind}" for kind in ("txt", "builds"))
    build_log.write_text("")
    environment = part.environment | {"TILEFIRE_TEST_BUILD_LOG": str(build_log)}
    if counts_builds:  # by its name alone, since LD_PRELOAD cannot hold a path with a space
        environment = prepend(prepend(environment, "LD_LIBRARY_PATH", build / "test"), "LD_PRELOAD", "libbuild_log.so")

    with output_file.open("w") as sink:
        process = subprocess.Popen(part.command, cwd=ROOT, env=environment, stdout=sink, stderr=sink)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    output = output_file.read_text(errors="replace")
    programs = dict(line.split(" ", 1) for line in reversed(build_log.read_text().splitlines()))
    found_nothing = part.language == "Python" and process.returncode == PYTEST_FOUND_NOTHING
    passed = (process.returncode == 0 or found_nothing) and not REPORT.search(output)
    return Outcome(part, passed, output, usage.ru_utime + usage.ru_stime, programs)


def run_all(parts: list[Part], chosen: argparse.Namespace) -> list[Outcome]:
    outcomes = []
    with ThreadPoolExecutor(min(PARTS_AT_ONCE, chosen.jobs)) as pool:
        try:
            futures = [pool.submit(run, part, chosen.build, bool(chosen.builds), chosen.logs) for part in parts]
            for future in as_completed(futures):
                outcomes.append(outcome := future.result())
                if chosen.options or not outcome.passed:
                    print(outcome.output)
                verdict, last_line = "ok" if outcome.passed else "FAILED", outcome.output.strip().rpartition("\n")[2]
                print(f"{verdict:7}{outcome.part.family:12}{outcome.part.language:7}{last_line}", flush=True)
        finally:
            pool.shutdown(cancel_futures=True)
    return outcomes


def report(family: str, outcomes: list[Outcome], has_budget: bool) -> bool:
    """Prints a family's row, and returns whether it kept to its budget."""
    programs = {text: test for outcome in outcomes for text, test in outcome.programs.items()}
    seconds = sum(outcome.seconds for outcome in outcomes)
    print(f"{family:12}{seconds:12.0f}{len(programs) or '-':>8}{BUDGET[family] if has_budget else '-':>8}")
    if not has_budget or len(programs) <= BUDGET[family]:
        return True
    print("  That is over the budget in test/budget.toml. These tests build the most:")
    for test, count in Counter(programs.values()).most_common(8):
        print(f"  {count:5}  {test}")
    return False


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/test")
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--jobs", type=int, required=True)
    parser.add_argument("--language", action="append", default=[], dest="languages")
    parser.add_argument("--builds", choices=["count", "check"])
    parser.add_argument("--logs", default="")
    parser.add_argument("--without-f64", action="store_true")
    parser.add_argument("--option", action="append", default=[], dest="options")
    parser.add_argument("families", nargs="*", default=list(BUDGET))
    chosen = parser.parse_args()
    if chosen.options and len(chosen.languages) != 1:
        sys.exit("say either --c or --python before options for Criterion or pytest")
    with_tests = {path.parent.name for pattern in ("*/*_test.c", "*/test_*.py") for path in TESTS.glob(pattern)}
    if unlisted := with_tests - set(BUDGET):
        sys.exit(f"test/budget.toml has no row for {', '.join(sorted(unlisted))}")
    if unknown := [family for family in chosen.families if family not in BUDGET]:
        sys.exit(f"there is no family '{unknown[0]}'; there are: {', '.join(BUDGET)}")
    return chosen


def main() -> int:
    chosen, start = read_arguments(), time.monotonic()
    families = sorted(set(chosen.families), key=lambda family: -BUDGET[family])  # the longest first
    parts = [part for family in families for part in parts_of(family, chosen)]
    # A process's first build takes half a second more on PoCL, and each C test is a process. So Python's go first,
    # and leave their programs in the driver's cache.
    parts.sort(key=lambda part: part.language == "C")
    if not parts:
        sys.exit(f"there are no such tests of {', '.join(families)}")
    outcomes = run_all(parts, chosen)
    if all(outcome.passed and not SOME_RAN.search(outcome.output) for outcome in outcomes):
        sys.exit("no test ran; check the options, and add --full for a test that the quick suite skips")

    print(f"\n{'family':12}{'CPU seconds':>12}{'builds':>8}{'budget':>8}")
    failed = []
    for family in BUDGET:
        own = [outcome for outcome in outcomes if outcome.part.family == family]
        if own and not (report(family, own, chosen.builds == "check") and all(outcome.passed for outcome in own)):
            failed.append(family)
    verdict = f"FAILED: {', '.join(failed)}" if failed else "All passed"
    logs = chosen.build / "logs" / chosen.logs
    print(f"\n{verdict}, after {time.monotonic() - start:.0f} s. The output is in {logs}.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
