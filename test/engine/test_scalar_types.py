"""The types by name, which stand for NumPy's."""

import pickle

import numpy as np
import pytest
from support import assert_same, refused

import tilefire as tl
from tilefire._engine.scalar_types import __all__ as NAMES
from tilefire.exceptions import AxisError
from tilefire.typing import NDArray

ABSTRACT = NAMES[NAMES.index("generic") :]


@pytest.mark.parametrize("name", [name for name in NAMES if name not in ABSTRACT])
def test_a_type_serves_wherever_numpys_does(name):
    ours, numpys = getattr(tl, name), getattr(np, name)
    assert ours == numpys == ours == np.dtype(numpys) == ours
    assert {ours: 1}[numpys] == 1
    assert np.dtype(ours).type is type(ours(1)) is type(ours()) is numpys
    assert np.ones(1, ours).dtype == tl.ones(1, ours).dtype == np.result_type(ours, bool) == numpys
    assert pickle.loads(pickle.dumps(ours)) is ours
    assert ours != tl.number
    assert tl.isdtype(ours, numpys)
    assert tl.isdtype(np.dtype(numpys), ("bool", ours))
    for kind in ABSTRACT:
        expected = issubclass(numpys, getattr(np, kind))
        assert tl.issubdtype(ours, getattr(tl, kind)) == np.issubdtype(numpys, getattr(tl, kind)) == expected
        assert isinstance(numpys(1), getattr(tl, kind)) == expected
        assert isinstance(tl.ones((), ours)[()], getattr(tl, kind)) == expected
    assert not isinstance(tl.ones(1, ours), ours)


def test_a_call_casts_an_array_on_its_device():
    x = tl.asarray([1.5, 200])
    assert_same(tl.uint8(x), np.uint8([1, 200]))
    assert_same(tl.float32([1, 2]), np.float32([1, 2]))
    assert (type(tl.uint8(x)), type(tl.int32(x[0]))) == (tl.Array, tl.Scalar)
    assert tl.float64("1.5") == 1.5
    with refused(OverflowError, 300):
        tl.uint8(300)


def test_annotations_and_errors_import_as_numpys_do():
    assert NDArray[tl.float64].__origin__ is tl.ndarray[tuple[int], tl.dtype[tl.float64]].__origin__ is tl.Array
    assert AxisError is np.exceptions.AxisError
