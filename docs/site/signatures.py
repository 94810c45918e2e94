"""Signatures as the source has them, since the value of an annotation such as ArrayLike runs to a page."""

import ast
import inspect
import re
import textwrap
from typing import Any

from python_names import type_aliases

import tilefire

# Shorter to read, or public in place of a private base. Python's bool must not become a link to ours.
_SPELLINGS = {
    "SupportsIndex": "int", "Basic": "Generator | RandomState", "Handle": "Array",
    "builtins.bool": "~builtins.bool", "bool": "~builtins.bool", "ArrayLike": "~tilefire.ArrayLike",
}  # fmt: skip


def _replaced(code: str, texts: dict[str, str]) -> str:
    return re.sub(r"'[^']*'|(?<![\w.])[\w.]+(?![\w.:=])", lambda word: texts.get(word[0], word[0]), code)


def _annotation(node: ast.expr) -> str:
    """An alias that is not public is written out."""
    private = {name: text for name, text in type_aliases().items() if not hasattr(tilefire, name)}
    code = str(node.value) if isinstance(node, ast.Constant) else ast.unparse(node)
    while (longer := _replaced(code, private)) != code:
        code = longer
    return _replaced(code, _SPELLINGS)


def _definition(function: Any) -> ast.FunctionDef | None:
    """None for a ufunc, and for a function that is made at run time."""
    if hasattr(function, "__signature__"):
        return None
    try:
        found = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return None
    return found if isinstance(found, ast.FunctionDef) else None


def signature(value: Any, takes_self: bool) -> tuple[str, str]:
    """The parameters, and the type of the result."""
    is_class = inspect.isclass(value)
    if is_class and issubclass(value, (tilefire.Array, tilefire.ufunc)):  # the package makes these
        return "", ""
    definition = (_definition(value.__init__) or _definition(value.__new__)) if is_class else _definition(value)
    if definition is None:
        bare = [each.replace(annotation=each.empty) for each in inspect.signature(value).parameters.values()]
        return str(inspect.Signature(bare[takes_self:])), ""
    if takes_self or is_class or inspect.ismethod(value):
        del (definition.args.posonlyargs or definition.args.args)[:1]
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg) and node.annotation:
            node.annotation = ast.Name(_annotation(node.annotation))
    constants = vars(inspect.getmodule(value))
    for place, default in enumerate(definition.args.defaults):
        if isinstance(default, ast.Name) and isinstance(constant := constants.get(default.id), (int, float, tuple)):
            definition.args.defaults[place] = ast.Name(repr(constant))
    result = _annotation(definition.returns) if definition.returns and not is_class else ""
    return f"({ast.unparse(definition.args)})", result
