"""Stencils: a few lines of OpenCL C that give each element from its neighbours."""

import re
from collections.abc import Mapping
from typing import Literal, TypeAlias

import numpy as np

from .._binding import abi
from .._binding.arguments import Ints, as_tuple, c_string, choice, int64s
from .._binding.library import lib
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike, check_target, operand, weak

__all__ = ["stencil"]

Mode: TypeAlias = Literal["constant", "nearest", "reflect", "mirror", "wrap"]


def border(mode: str) -> int:
    return choice(mode, "mode", abi.SCIPY_BORDERS)


def filled(struct: type[abi.Sized], cval: complex, x: Array, **fields: object) -> abi.Sized:
    """Options for a constant border of exactly `cval`. They keep that alive."""
    fill = weak(cval, x, "cval")
    options = struct(exact_fill=fill._as_parameter_, **fields)
    options.owner = fill
    return options


def _axes_read(body: str) -> int | None:
    """How many arguments the first at() has."""
    code = re.sub(r"//[^\n]*|/\*.*?(?:\*/|\Z)", " ", body, flags=re.S)
    call = re.search(r"\bat\s*\(", code)
    depth = count = 1
    for mark in code[call.end() :] if call else "":
        depth += (mark == "(") - (mark == ")")
        count += mark == "," and depth == 1
        if depth == 0:
            return count
    return None


def stencil(
    x: ArrayLike,
    body: str,
    radius: Ints,
    *,
    mode: Mode = "constant",
    out: Array | None = None,
    cval: complex = 0,
    params: Mapping[str, ArrayLike] | None = None,
) -> Array:
    """Runs `body` at each element: OpenCL C that returns one T, the type of `x`, from its neighbours.

        stencil(u, "return at(0) + k * (at(-1) - 2 * at(0) + at(1));", 1, params={"k": 0.25}, out=u)

    `at` has an offset for each of the last 1 to 3 axes, and the axes before those are a batch. `radius` is the
    largest offset, or one for each axis. `mode` is SciPy's name for the border, and `cval` what a constant one holds.

    `params` are names for the body, whose values can change without a new build. A number has the type of T, or beside
    integers is a long or a float. An array is a pointer to its elements in row-major order, where `here` is this
    element's position. `out` may be `x`, and if its type is wider than T, the body returns that type.
    """
    x = as_array(x, out)
    radii = as_tuple(radius)
    if not isinstance(radius, (tuple, list)) and len(radii) == 1:
        radii *= _axes_read(body) or 1
    values = {name: operand(v.item() if isinstance(v, np.number) else v, x) for name, v in (params or {}).items()}
    entries = [abi.Parameter(c_string(name, "parameter"), value._as_parameter_) for name, value in values.items()]
    options = filled(
        abi.StencilOptions,
        cval,
        x,
        border=border(mode),
        parameter_count=len(entries),
        parameters=(abi.Parameter * len(entries))(*entries),
    )
    arguments = x, c_string(body, "body"), len(radii), int64s(radii, "radius"), options
    if out is None:
        return x._result(lib.tlf_stencil(*arguments))
    lib.tlf_stencil_into(check_target(out, "stencil: out"), *arguments)
    return out
