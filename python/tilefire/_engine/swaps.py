"""Keeping `numpy.random.shuffle` from losing rows.

It asks no array but NumPy's own for help, and just runs `x[i], x[j] = x[j], x[i]`. Rows are views, so that would copy
one over the other. A Python statement that does so has the same effect on NumPy's arrays, and is left alone.
"""

import dis
from types import FrameType

from .._binding.library import lib
from .handle import Handle

_STORE_SUBSCRIPT = dis.opmap["STORE_SUBSCR"]


def is_subscript_statement(caller: FrameType | None) -> bool:
    """Whether the innermost Python code is itself running `x[key] = value`, and has not called compiled code."""
    return caller is None or caller.f_code.co_code[caller.f_lasti] == _STORE_SUBSCRIPT


def refuse_swap_of_views(x: Handle, row: Handle) -> None:
    """Fails if `row` is a view of `x`, and a third view exists that may be waiting to take its place."""
    if lib.tlf_shares_storage(x, row) and lib.tlf_view_count(x) - isinstance(x._owner, Handle) > 2:
        raise TypeError(
            "swapping rows through their views, as numpy.random's shuffle does, would lose some; shuffle with "
            "tilefire.random.shuffle, or assign a copy() of the row"
        )
