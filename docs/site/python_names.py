"""The public names of the package, found by walking it, and what its source says of each."""

import ast
import dataclasses
import functools
import importlib
import inspect
import itertools
import pkgutil
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import numpy as np
from sphinx.ext.autodoc.mock import mock  # type: ignore[attr-defined]

import tilefire

OPTIONAL_PACKAGES = ["dask", "distributed"]


@dataclasses.dataclass
class Name:
    path: str  # such as tilefire.Array.sum
    value: Any
    source: str  # the module that defines it, or its class
    description: str = ""
    is_member: bool = False
    original: str = ""  # the path of the name that this is another for, here or in NumPy

    @property
    def owner(self) -> str:
        return self.path.rpartition(".")[0]

    @property
    def last(self) -> str:
        return self.path.rpartition(".")[2]


def is_ours(value: Any) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    return str(module).partition(".")[0] == "tilefire"


def listed(owner: object) -> list[str]:
    """The public names of a module or a class."""
    exported = None if owner is tilefire else getattr(owner, "__all__", None)  # the package's leaves out `eval`
    return [name for name in exported or dir(owner) if not name.startswith("_")]


@functools.cache
def modules() -> dict[str, ModuleType]:
    """The public ones, by path. Each is imported by the package, or is a file that it leaves to the user."""
    with mock(OPTIONAL_PACKAGES):
        for each in pkgutil.walk_packages(tilefire.__path__, "tilefire."):
            if "._" not in each.name:
                importlib.import_module(each.name)

    def within(path: str, module: ModuleType) -> Iterator[tuple[str, ModuleType]]:
        yield path, module
        for name, value in sorted(vars(module).items()):
            if isinstance(value, ModuleType) and value.__name__ == f"{path}.{name}" and not name.startswith("_"):
                yield from within(f"{path}.{name}", value)

    return dict(within("tilefire", tilefire))


@functools.cache
def _statements(module: str) -> list[ast.stmt]:
    """A module that is made at run time has none."""
    return ast.parse(inspect.getsource(sys.modules[module])).body if "__file__" in vars(sys.modules[module]) else []


@functools.cache
def _definitions(module: str) -> dict[str, ast.stmt]:
    found: dict[str, ast.stmt] = {}
    for statement in _statements(module):
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            found[statement.name] = statement
        elif isinstance(statement, (ast.Assign, ast.AnnAssign)):
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            names = [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
            found |= dict.fromkeys(names, statement)
    return found


@functools.cache
def _sources() -> list[ModuleType]:
    return [module for name, module in sorted(sys.modules.items()) if name.startswith("tilefire.")]


def _source(name: str, value: Any, owner: ModuleType) -> str:
    holders = [module for module in _sources() if name in vars(module) and vars(module)[name] is value]
    defining = [module for module in holders if name in _definitions(module.__name__)]
    exporting = [module for module in holders if name in getattr(module, "__all__", ())]
    return (defining or exporting or [owner])[0].__name__


@functools.cache
def type_aliases() -> dict[str, str]:
    """The text of each, for signatures that use one that is not public."""
    return {
        name: ast.unparse(statement.value)
        for module in _sources()
        for name, statement in _definitions(module.__name__).items()
        if isinstance(statement, ast.AnnAssign) and statement.value and ast.unparse(statement.annotation) == "TypeAlias"
    }


def _docstring(value: Any) -> str:
    """Not one from outside the package, nor a base class's, nor one that Python makes of a class's fields."""
    if isinstance(value, functools.partial):
        return inspect.cleandoc(vars(value).get("__doc__") or "")
    if not isinstance(value, functools.cached_property) and not is_ours(
        value.fget if isinstance(value, property) else value
    ):
        return ""
    text = (inspect.getdoc(value) if inspect.isroutine(value) else inspect.cleandoc(value.__doc__ or "")) or ""
    return "" if inspect.isclass(value) and text.startswith(f"{value.__name__}(") else text


def _described(name: str, source: str) -> str:
    """What has no docstring of its own, such as a constant, is described by a string after its assignment."""
    for statement, following in itertools.pairwise(_statements(source)):
        match following:
            case ast.Expr(ast.Constant(str(text))) if statement is _definitions(source).get(name):
                return inspect.cleandoc(text)
    return ""


def _numpys(path: str, value: Any) -> str:
    """Its path in NumPy, if it is NumPy's own object."""
    theirs = "numpy" + path.removeprefix("tilefire")
    found: object = np
    for name in theirs.split(".")[1:]:
        found = getattr(found, name, ...)
    return theirs if found is value or (type(value) is float and repr(found) == repr(value)) else ""


def _members(owner: Name, public: list[Any]) -> Iterator[Name]:
    """Methods and properties, but not those of a public base. A class's own description covers its fields."""
    for base in owner.value.__mro__:
        if not is_ours(base) or (base is not owner.value and any(base is each for each in public)):
            continue
        for name in vars(base):
            if name.startswith("_") and name != "__call__":
                continue
            value = getattr(owner.value, name, None)  # those that are left out on purpose raise AttributeError
            if inspect.isroutine(value) and is_ours(value) or isinstance(value, (property, functools.cached_property)):
                yield Name(f"{owner.path}.{name}", value, owner.source, _docstring(value), is_member=True)


def _mark_aliases(names: list[Name]) -> None:
    """The original has the object's own name, if any does."""
    originals: dict[int, Name] = {}
    for each in sorted(names, key=lambda each: each.last != getattr(each.value, "__name__", None)):
        original = originals.setdefault(id(each.value), each)
        if each.original or not is_ours(each.value):
            continue
        if isinstance(each.value, ModuleType):
            each.original = each.value.__name__
        elif original is not each:
            each.original = original.path


def public_names() -> dict[str, Name]:
    names = []
    for path, module in modules().items():
        for name in listed(module):
            if f"{path}.{name}" not in modules():
                value = getattr(module, name)
                source, numpys = _source(name, value, module), _numpys(f"{path}.{name}", value)
                description = "" if numpys else _described(name, source) or _docstring(value)
                names.append(Name(f"{path}.{name}", value, source, description, original=numpys))
    _mark_aliases(names)
    classes = [each for each in names if inspect.isclass(each.value) and not each.original]
    members = [member for each in classes for member in _members(each, [other.value for other in classes])]
    members = [each for each in members if each.last != "__call__" or each.description]
    return {each.path: each for each in names + sorted(members, key=lambda each: each.path.lower())}
