"""Arrays as text. Only the elements that are shown leave the device.

The print options are NumPy's own, so one setting governs the arrays of both libraries.
"""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy import get_printoptions, printoptions, set_printoptions
from numpy.typing import NDArray

from .._binding.arguments import bounded
from .._engine.array import Array, as_array
from .._engine.operands import ArrayLike

__all__ = [
    "array2string", "array_repr", "array_str", "get_printoptions", "printoptions", "set_printoptions", "to_text",
]  # fmt: skip

_DEFAULTS = {
    "precision": 8, "threshold": 1000, "edgeitems": 3, "linewidth": 75, "suppress": False, "nanstr": "nan",
    "infstr": "inf", "sign": "-", "formatter": None, "floatmode": "maxprec", "legacy": False,
}  # fmt: skip


def _corners(shape: tuple[int, ...], edge: int) -> Iterator[tuple[slice, ...]]:
    ends = (slice(edge), slice(-edge, None))
    return itertools.product(*(ends if length > 2 * edge else (slice(None),) for length in shape))


def _shown(x: Any, threshold: int | None = None, edgeitems: int | None = None) -> tuple[NDArray[Any], int]:
    """A host array and a threshold that NumPy prints as it would `x`. One element stands for each run left out."""
    options = get_printoptions()
    threshold = options["threshold"] if threshold is None else threshold
    if not isinstance(x, Array) or x.size <= threshold:
        return np.asanyarray(x), threshold
    edge = max(options["edgeitems"] if edgeitems is None else edgeitems, 1)  # NumPy shows the last in any case
    host = np.zeros([min(length, 2 * edge + 1) for length in x.shape], x.dtype)
    for corner in _corners(x.shape, edge):
        host[corner] = x[corner].__array__()
    return host, 0


def array2string(
    a: ArrayLike,
    max_line_width: int | None = None,
    precision: int | None = None,
    suppress_small: bool | None = None,
    separator: str = " ",
    prefix: str = "",
    *,
    formatter: Any = None,
    threshold: int | None = None,
    edgeitems: int | None = None,
    sign: Any = None,
    floatmode: Any = None,
    suffix: str = "",
    legacy: Any = None,
) -> str:
    """The text that `numpy.array2string` gives. Whatever is None comes from the print options."""
    host, threshold = _shown(a, threshold, edgeitems)
    return np.array2string(
        host, max_line_width, precision, suppress_small, separator, prefix, formatter=formatter, threshold=threshold,
        edgeitems=edgeitems, sign=sign, floatmode=floatmode, suffix=suffix, legacy=legacy,
    )  # fmt: skip


def array_str(
    a: ArrayLike, max_line_width: int | None = None, precision: int | None = None, suppress_small: bool | None = None
) -> str:
    """What `str` gives for NumPy's copy of `a`, which has no commas."""
    host, threshold = _shown(a)
    with printoptions(threshold=threshold, formatter=get_printoptions()["formatter"]):
        return np.array_str(host, max_line_width, precision, suppress_small)


def array_repr(
    arr: ArrayLike, max_line_width: int | None = None, precision: int | None = None, suppress_small: bool | None = None
) -> str:
    """What `repr` gives for NumPy's copy of `arr`."""
    options: Any = get_printoptions()
    if options.get("override_repr"):
        return str(options["override_repr"](arr))
    host, threshold = _shown(arr)
    with printoptions(threshold=threshold, formatter=options["formatter"]):
        text = np.array_repr(host, max_line_width, precision, suppress_small)
    elements, has_shape, rest = text.rpartition(f" shape={host.shape}")
    if not (has_shape and isinstance(arr, Array)):
        return text
    # That is the shape of what is shown. The true one is longer, and may need a line of its own.
    ending = f" shape={arr.shape}{rest}"
    fits = len(elements.rpartition("\n")[2] + ending) <= (max_line_width or options["linewidth"])
    return elements + ending if fits else f"{elements.rstrip()}\n     {ending}"


def text_of(x: Any, prefix: str = "") -> str:
    """The elements for `str` and `repr`: the library's text, until a print option is set."""
    options: Any = get_printoptions()
    if all(options[name] == default for name, default in _DEFAULTS.items()):
        return str(x._text(indent=len(prefix)))
    return array2string(x, separator=", ", prefix=prefix)


def to_text(
    x: ArrayLike, /, *, digits: int | None = None, threshold: int = 1000, edge: int = 3, width: int = 80
) -> str:
    """What `str(x)` is by default, with control of the significant digits and the width of a line.

    An array of more than `threshold` elements shows only `edge` of them at each end of an axis.
    """
    given = {"digits": digits, "threshold": threshold, "edge": edge, "width": width}
    # To C, 0 would mean the default.
    options = {name: bounded(value, name, 1, 2**31 - 1) for name, value in given.items() if value is not None}
    return as_array(x)._text(**options)
