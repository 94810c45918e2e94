"""Reductions over runs: stretches of neighbours, along one axis, whose keys are equal."""

from typing import Literal, SupportsIndex, TypeAlias

from numpy.typing import DTypeLike

from .._binding import abi
from .._binding.arguments import as_axis, choice
from .._binding.library import lib
from .._engine.array import Array, as_arrays, results
from .._engine.dtypes import dtype_code
from .._engine.operands import ArrayLike

__all__ = ["reduce_by_key"]

Op: TypeAlias = Literal[
    "sum", "prod", "min", "max", "count", "mean", "var", "std", "argmin", "argmax", "any", "all", "count_nonzero"
]


def reduce_by_key(
    keys: ArrayLike,
    values: ArrayLike,
    op: Op,
    *,
    axis: SupportsIndex = -1,
    skip_nan: bool = False,
    dtype: DTypeLike | None = None,
    ddof: float = 0,
) -> tuple[Array, Array]:
    """(keys, results): the key of each run of equal keys, and `values` with `axis` reduced to a result for each.

    `keys` is a vector as long as that axis, in which NaN equals NaN. `op` is the name of a reduction, such as "sum",
    "std" or "count_nonzero", or else "count", of the values that are not skipped. "argmin" and "argmax" give places
    along the whole axis. To gather all the values of a key into one run, use `sort_by_key` first.
    """
    keys, values = as_arrays(keys, values)
    code = choice(op, "op", abi.KEYED_OPS)
    options = abi.ReduceOptions(skip_nan=skip_nan, dtype=dtype_code(dtype), ddof=ddof)
    run_keys, reduced = results(lib.tlf_reduce_by_key, keys, values, code, as_axis(axis), options=options)
    return run_keys, reduced
