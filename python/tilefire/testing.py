"""The assertions of `numpy.testing`, for arrays on a device. Each copies its arrays to the host, and compares there.

The other names of `numpy.testing`, such as `assert_raises`, are here too, and are NumPy's own.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy.testing as _numpys

from ._engine.array import Array

__all__ = [
    "assert_allclose", "assert_almost_equal", "assert_approx_equal", "assert_array_almost_equal",
    "assert_array_almost_equal_nulp", "assert_array_compare", "assert_array_equal", "assert_array_less",
    "assert_array_max_ulp", "assert_equal",
]  # fmt: skip


def _on_host(value: Any) -> Any:
    if isinstance(value, Array):
        return value._element() if value._is_scalar else value.__array__()
    if isinstance(value, dict):
        return {key: _on_host(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return (list if isinstance(value, list) else tuple)(map(_on_host, value))
    return value


def _assertion(numpys: Callable[..., Any], claim: str) -> Callable[..., Any]:
    @functools.wraps(numpys, assigned=("__name__", "__qualname__"))
    def check(*args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True  # pytest then shows the caller's line
        return numpys(*_on_host(args), **_on_host(kwargs))

    check.__doc__ = f"Raises AssertionError unless {claim}."
    return check


assert_allclose = _assertion(_numpys.assert_allclose, "each element is within `atol + rtol * abs(desired)`")
assert_almost_equal = _assertion(_numpys.assert_almost_equal, "numbers or arrays agree to `decimal` places")
assert_approx_equal = _assertion(_numpys.assert_approx_equal, "two numbers agree to so many `significant` digits")
assert_array_almost_equal = _assertion(_numpys.assert_array_almost_equal, "the elements agree to `decimal` places")
assert_array_almost_equal_nulp = _assertion(
    _numpys.assert_array_almost_equal_nulp, "the elements differ by at most `nulp` spacings of the larger"
)
assert_array_compare = _assertion(_numpys.assert_array_compare, "`comparison` holds for each pair of elements")
assert_array_equal = _assertion(_numpys.assert_array_equal, "the shapes and elements are equal, where NaN equals NaN")
assert_array_less = _assertion(_numpys.assert_array_less, "each element of `x` is below that of `y`")
assert_array_max_ulp = _assertion(_numpys.assert_array_max_ulp, "the elements are at most `maxulp` floats apart")
assert_equal = _assertion(_numpys.assert_equal, "two values are equal, looking inside lists, tuples and dicts")


def __getattr__(name: str) -> Any:
    if name not in _numpys.__all__:
        raise AttributeError(f"module 'tilefire.testing' has no attribute {name!r}")
    return getattr(_numpys, name)
