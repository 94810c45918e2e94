"""A page for each public name of the package, and pages that list them by topic.

A topic is a public module, or for the names of `tilefire` itself, the private package that defines them. Its sections
are the source files, so a new name needs nothing but its docstring.
"""

import functools
import inspect
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import markup
from markup import directive, heading, table
from python_names import Name, modules
from signatures import signature
from sphinx.application import Sphinx
from sphinx.util import logging

import tilefire

logger = logging.getLogger(__name__)

Names = dict[str, Name]

# In the sidebar's order. A package that is not here follows them, under its own name.
_TITLES = {
    "_engine": "Arrays and types", "_array": "Creating and arranging", "_io": "In and out",
    "_elementwise": "Elementwise functions", "_fold": "Reductions and statistics", "_sort": "Sorting and counting",
    "_linalg": "Products", "_polynomial": "Polynomials", "_image": "Images", "_functional": "Applying functions",
    "_interop": "Other libraries", "_runtime": "Devices and kernels",
}  # fmt: skip

# In a sentence these mean a parameter, and not the function of that name.
_COMMON_PARAMETERS = ("where", "dtype", "size")


def link_to(path: str, text: str) -> str:
    return f":py:obj:`{text} <{path}>`"


def _links(some: Iterable[Name]) -> str:
    return "\n".join(link_to(each.path, each.last) for each in some)


def _parameters(value: Any) -> list[str]:
    try:
        return list(inspect.signature(value).parameters)
    except (TypeError, ValueError):
        return []


def _linker(names: Names, near: str, unlinked: Iterable[str] = ()) -> markup.Linker:
    """Looks for a name in `near`, and then in what holds that."""
    scopes = [near.rsplit(".", count)[0] + "." for count in range(near.count(".") + 1)] + [""]

    def link(code: str) -> str:
        path = next((scope + code for scope in scopes if scope + code in names), None)
        return link_to(path, code) if path and code not in unlinked else markup.literal(code)

    return link


def _module(each: Name) -> str:
    return each.owner.rpartition(".")[0] if each.is_member else each.owner


def _is_numpys(each: Name) -> bool:
    return each.original.startswith("numpy.")


def _prose(names: Names, each: Name, text: str) -> str:
    """A parameter is no link, though a function has its name."""
    unlinked = [*_parameters(each.value), *_COMMON_PARAMETERS, each.last]
    is_in_class = "." in getattr(each.value, "__qualname__", ".")  # or else a function that also serves as a method
    near = each.path if inspect.isclass(each.value) else each.owner if is_in_class else _module(each)
    return markup.prose(text, _linker(names, near, unlinked), "python")


def _summary(names: Names, each: Name) -> str:
    if each.original:
        return f"Another name for {link_to(each.original, each.original)}."
    return _prose(names, each, markup.first_sentence(each.description))


def _listing(names: Names, some: list[Name]) -> str:
    rows = [(link_to(each.path, each.last), _summary(names, each)) for each in some if not _is_numpys(each)]
    numpys = _links(filter(_is_numpys, some))
    return table(rows, "names") + (f"\n\nThese are NumPy's own objects: {numpys}" if numpys else "")


def _declaration(names: Names, each: Name) -> str:
    if _is_numpys(each):
        address = f"https://numpy.org/doc/stable/search.html?q={each.original}"
        return directive(f"py:data:: {each.path}", f"This is NumPy's own `{each.original} <{address}>`__.")
    if each.original:
        return directive(f"py:data:: {each.path}", _summary(names, each), _prose(names, each, each.description))
    if inspect.isclass(each.value):
        kind = "exception" if issubclass(each.value, BaseException) else "class"
    elif each.is_member:
        kind = "method" if callable(each.value) else "property"
    elif inspect.isroutine(each.value) or isinstance(each.value, (tilefire.ufunc, functools.partial)):
        kind = "function"
    else:
        return directive(f"py:data:: {each.path}", _prose(names, each, each.description))
    module = _module(each)
    return directive(f"auto{kind}:: {module}::{each.path.removeprefix(module + '.')}")


def _notes(names: Names, each: Name) -> Iterator[str]:
    if _is_numpys(each) or each.original:
        return
    if isinstance(each.value, tilefire.ufunc):
        yield f"It is a {link_to('tilefire.ufunc', 'ufunc')}, and has the keywords and the methods of one."
    if aliases := [link_to(other.path, other.path) for other in names.values() if other.original == each.path]:
        yield f"It is also {' and '.join(aliases)}."
    if inspect.isclass(each.value):
        for other in names.values():
            if not other.original and any(other.value is base for base in each.value.__mro__[1:]):
                yield f"It has the members of {link_to(other.path, other.path)}."
        for base in each.value.__bases__:
            if base.__module__.startswith("numpy"):
                yield f"Its other members are those of NumPy's {markup.literal(base.__name__)}."
        yield _listing(names, [other for other in names.values() if other.owner == each.path])


def _topic(each: Name) -> str:
    return _module(each) if _module(each) != "tilefire" else [*each.source.split("."), "_engine"][1]


def _title(topic: str) -> str:
    if topic in modules():
        return topic.replace("tilefire.", "tl.")
    return _TITLES.get(topic) or topic.replace("_", " ").strip().capitalize()


def _section_title(source: str) -> str:
    return "Constants" if source == "tilefire" else source.rpartition(".")[2].replace("_", " ").strip().capitalize()


def _introduction(names: Names, module: str, near: str) -> str:
    text = "" if module == "tilefire" else inspect.getdoc(sys.modules[module]) or ""
    return markup.prose(text, _linker(names, near, _COMMON_PARAMETERS), "python")


def _write_name(folder: Path, names: Names, each: Name) -> None:
    if not each.description and not each.original:
        logger.warning(f"{each.path} has no description, in {each.source}")
    trail = ["/python/index", f"/python/{_topic(each)}", *[f"/python/{each.owner}"] * each.is_member]
    blocks = [_declaration(names, each), *_notes(names, each)]
    if not each.is_member and not each.original and not inspect.isclass(each.value):
        blocks += [directive("rubric:: About its group"), _introduction(names, each.source, each.owner)]
    markup.write_leaf(folder / f"{each.path}.rst", trail, each.path.removeprefix("tilefire."), *blocks)


def _overview(names: Names, topic: str, some: list[Name]) -> Iterator[str]:
    near = topic if topic in modules() else "tilefire"
    if topic in modules():
        yield directive(f"py:module:: {topic}")
        yield _introduction(names, topic, near)
    sections = defaultdict(list)
    for each in some:
        sections["" if each.original and near != "tilefire" else each.source].append(each)
    for source, section in sorted(sections.items(), key=lambda item: (item[0] != topic, not item[0], -len(item[1]))):
        if source != topic and len(sections) > 1:
            yield heading(_section_title(source) or "From elsewhere", "-")
        if source not in (topic, ""):
            yield _introduction(names, source, near)
        yield _listing(names, section)


def write(source: Path, names: Names) -> None:
    folder, topics = source / "python", defaultdict(list)
    for each in sorted(names.values(), key=lambda each: (each.owner, each.last.lower())):
        _write_name(folder, names, each)
        if not each.is_member:
            topics[_topic(each)].append(each)
    in_order = {topic: topics[topic] for topic in [*_TITLES, *topics] if topic in topics}
    for topic, some in in_order.items():
        markup.write_page(folder / f"{topic}.rst", heading(_title(topic)), *_overview(names, topic, some))
    rows = [(f":doc:`{topic}`", _links(some)) for topic, some in in_order.items()]
    markup.write_page(
        folder / "index.rst",
        heading("Python names"),
        ":doc:`/docs/python` gives the rules that all of these share.",
        table(rows, "names"),
        markup.contents(in_order),
    )


def connect(app: Sphinx, names: Names) -> None:
    """Gives autodoc each docstring as reStructuredText, and each signature in short."""

    def docstring(_app: Sphinx, _kind: str, path: str, _value: Any, _options: Any, lines: list[str]) -> None:
        lines[:] = [*_prose(names, names[path], names[path].description).splitlines(), ""]

    def call(_app: Sphinx, kind: str, path: str, *_: Any) -> tuple[str, str] | None:
        if kind in ("property", "exception"):
            return None
        return signature(names[path].value, kind == "method" and _takes_self(names, names[path]))

    app.connect("autodoc-process-docstring", docstring)
    app.connect("autodoc-process-signature", call)


def _takes_self(names: Names, each: Name) -> bool:
    return not isinstance(inspect.getattr_static(names[each.owner].value, each.last), (staticmethod, classmethod))
