"""tilefire.testing."""

import numpy as np
import pytest
from support import refused, run_python

import tilefire as tl
from tilefire import testing


@pytest.mark.parametrize("name", sorted(set(testing.__all__) - {"assert_array_compare", "assert_array_less"}))
def test_each_passes_and_fails(name):
    check, x, y = getattr(testing, name), tl.asarray([1.0, 2.0]), tl.asarray([1.0, 3.0])
    check(x[1], 2.0)
    with refused(AssertionError):
        check(x[1], y[1])
    if name != "assert_approx_equal":
        check(x, [1.0, 2.0])
        with refused(AssertionError):
            check(x, y)


def test_orders_keywords_and_containers():
    x = tl.asarray([1.0, np.nan])
    testing.assert_array_less(x, [2, np.nan])
    testing.assert_array_compare(np.less_equal, x, x)
    testing.assert_equal({"a": [x, x[1]]}, desired={"a": [x, np.nan]})
    with refused(AssertionError, "mine"):
        testing.assert_allclose(x, np.float32([1, np.nan]), err_msg="mine", strict=True)


def test_the_other_names_are_numpys():
    assert tl.testing.assert_raises is np.testing.assert_raises
    assert all(hasattr(testing, name) for name in np.testing.__all__)
    with refused(AttributeError, "tilefire.testing", "absent"):
        testing.absent  # noqa: B018


def test_slow_modules_wait_for_their_first_use():
    code = "import sys, tilefire as tl; print({'numpy.testing', 'numpy.polynomial'} & set(sys.modules), tl.testing)"
    assert run_python("-c", code).stdout.startswith("set() <module 'tilefire.testing'")
