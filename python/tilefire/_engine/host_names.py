"""NumPy's names that have nothing to do with where an array lives, and so are NumPy's own objects.

A device raises no floating-point errors, so `errstate` and `seterr` govern only the host's numbers.
"""

from numpy import (
    False_,
    ScalarType,
    True_,
    base_repr,
    binary_repr,
    dtype,
    dtypes,
    errstate,
    euler_gamma,
    format_float_positional,
    format_float_scientific,
    geterr,
    index_exp,
    issubdtype,
    iterable,
    little_endian,
    mintypecode,
    ndindex,
    promote_types,
    s_,
    sctypeDict,
    seterr,
    typecodes,
    typename,
)

__all__ = [
    "False_", "ScalarType", "True_", "base_repr", "binary_repr", "dtype", "dtypes", "errstate", "euler_gamma",
    "format_float_positional", "format_float_scientific", "geterr", "index_exp", "issubdtype", "iterable",
    "little_endian", "mintypecode", "ndindex", "promote_types", "s_", "sctypeDict", "seterr", "typecodes", "typename",
]  # fmt: skip
