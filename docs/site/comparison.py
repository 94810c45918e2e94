"""The tables of docs/coverage.md: which of NumPy's and SciPy's names are here, and why the others are not."""

import inspect
import pkgutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import markup
import numpy
import scipy
from python_names import Name, listed, modules
from python_reference import link_to

import tilefire
from tilefire._engine.absent import REASONS

OWNERS = (
    "numpy", "numpy.ndarray", "numpy.ufunc", "numpy.fft", "numpy.linalg", "numpy.random", "numpy.random.Generator",
    "numpy.random.RandomState", "numpy.emath", "numpy.lib.stride_tricks", "numpy.polynomial", "numpy.testing",
    "scipy.fft", "scipy.linalg", "scipy.signal", "scipy.special", "scipy.ndimage", "scipy.sparse",
    "scipy.sparse.linalg",
)  # fmt: skip

_HERE, _MISSING = "Here", "Missing"


def _ours(owner: str) -> tuple[str, object]:
    path = ".".join(["tilefire", *owner.split(".")[1:]])
    found: object = tilefire
    for name in path.split(".")[1:]:
        found = getattr(found, name, None)
    # Some attributes of a ufunc are not those of its class.
    return path, tilefire.add if found is tilefire.ufunc else found


def _sorted_out(owner: str, names: dict[str, Name]) -> dict[str, list[str]]:
    """The markup for each of its names: under "Here", under "Missing", or under the reason that it is left out."""
    path, ours = _ours(owner)
    path = (names[path].original or path) if path in names else path
    theirs = pkgutil.resolve_name(owner)
    groups: dict[str, list[str]] = defaultdict(list, {_HERE: []})
    for name in sorted(set(listed(theirs)), key=lambda name: (name.lower(), name)):
        if ours is not None and hasattr(ours, name):
            has_page = f"{path}.{name}" in names or f"{path}.{name}" in modules()
            groups[_HERE].append(link_to(f"{path}.{name}", name) if has_page else markup.literal(name))
        elif owner.startswith("numpy") or not inspect.ismodule(getattr(theirs, name)):  # SciPy lists old modules
            groups[REASONS.get(f"{owner}.{name}", _MISSING)].append(markup.literal(name))
    return groups


def _label(group: str) -> str:
    return group if group in (_HERE, _MISSING) else markup.inline(f"Left out: {group}", markup.literal)


def _tables(names: dict[str, Name]) -> Iterator[str]:
    owners = {owner: _sorted_out(owner, names) for owner in OWNERS}
    counts = []
    for owner, groups in owners.items():
        total, here, missing = sum(map(len, groups.values())), len(groups[_HERE]), len(groups[_MISSING])
        counts.append((f":ref:`{owner} <{owner}-names>`", *map(str, (total, here, total - here - missing, missing))))
    yield f"The names are those of NumPy {numpy.__version__} and SciPy {scipy.__version__}."
    yield _embedded(markup.table(counts, "counts", ("", "Names", _HERE, "Left out", _MISSING)))
    for owner, groups in owners.items():
        rows = [(_label(group), "\n".join(some)) for group, some in groups.items() if some]
        yield f"({owner}-names)=\n## {owner}"
        yield _embedded(markup.table(rows, "coverage"))


def _embedded(block: str) -> str:
    return f"```{{eval-rst}}\n{block}\n```"


def write(source: Path, names: dict[str, Name]) -> None:
    with (source / "docs/coverage.md").open("a", encoding="utf-8") as page:
        page.write("\n" + "\n\n".join(_tables(names)) + "\n")
