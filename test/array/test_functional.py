"""Functions that apply a Python function, against NumPy."""

import math

import numpy as np
import pytest
from support import assert_alike, calls, full_only, refused, scattered

import tilefire as tl
from tilefire._functional.applying import _TAKE_AN_AXIS

HOSTS = {"v": scattered(7), "m": scattered(3, 4), "t": scattered(2, 3, 4), "i": scattered(7, dtype=np.int8)}

QUICK = calls("""
    apply_along_axis(lambda a, k, by: a[:k] * by, 1, t, 2, by=3); piecewise(v, [v < 0, v > 2], [-1, 2.5, 7])
    fromfunction(lambda i, j, k: i * k + j, (2, 3), dtype="f4", k=10)
""")
MORE = calls("""
    apply_along_axis(lambda a: a[0] + a[-1], -1, m); apply_along_axis(lambda a: a[:, None] * a[:2], 1, t)
    apply_along_axis(len, 0, m.T); apply_along_axis(lambda a: [1, 2.5], 0, m); apply_along_axis(np.sum, 0, v)
    apply_along_axis(lambda a: a.sum(), 0, v); apply_along_axis(len, 1, m[:, :0]); apply_along_axis(np.roll, 0, m, 1)
    apply_over_axes(np.sum, t, [0, -1]); apply_over_axes(np.cumsum, t, 1); apply_over_axes(np.max, v, 0)
    apply_over_axes(np.sum, m, ()); piecewise(v, [v < 0, v < -2], [np.negative, lambda a: a - a.sum()])
    piecewise(v, v > 0, [lambda a, b, c: a * b + c, 9], 2, c=1); piecewise(i, [i > 0], [2.7]); piecewise(v, True, [1])
    piecewise(v[0], [False, True], [1, 2]); piecewise(v[0], v[0] > 99, [1, abs]); piecewise(v, [v > 99], [min])
    piecewise(m, [[True, False, True]], [5]); piecewise(v[:2], [True, False], [[4], 3])
    piecewise(m, np.stack([m > 0, m < 0]), [m.max(), abs]); piecewise(v, [i], [1]); piecewise(v[:0], [v[:0] > 0], [1])
    fromfunction(lambda *a: a, (2, 1, 3)); fromfunction(lambda *a: a, ()); fromfunction(np.equal, (0, 2), dtype=int)
""")


@pytest.mark.parametrize("call", [*QUICK, *(pytest.param(call, marks=full_only) for call in MORE)])
def test_calls_agree_with_numpy(call):
    expected = eval(f"np.{call}", {"np": np} | HOSTS)
    arrays = {name: tl.asarray(host) for name, host in HOSTS.items()}
    for library in (tl, np)[: 1 if call.startswith("from") else 2]:
        actual = eval(f"library.{call}", {"np": np, "library": library} | arrays)
        assert_alike(actual, expected)
        assert not isinstance(actual, tl.Scalar)


@full_only
@pytest.mark.parametrize("name", sorted(_TAKE_AN_AXIS))
def test_a_function_with_an_axis_gives_what_the_loop_would(name):
    ours, numpys = (getattr(library.linalg if name == "norm" else library, name) for library in (tl, np))
    host = HOSTS["t"].astype(float)
    assert_alike(tl.apply_along_axis(ours, 1, host), np.apply_along_axis(numpys, 1, host))


def test_indices_are_lazy_and_can_be_written_to(other_device):
    def corner(i, j):
        return (i + j)[-1, -1]

    assert np.fromfunction(corner, (10**6, 10**6), like=tl.zeros(1, device=other_device)).device is other_device
    assert tl.fromfunction(lambda i, j: i.__iadd__(j), (2, 2), dtype="f4").tolist() == [[0, 1], [1, 2]]


def test_refusals():
    m = tl.asarray(HOSTS["m"])
    with refused(ValueError, "no lines"):
        tl.apply_along_axis(len, 0, m[:, :0])
    with refused(np.exceptions.AxisError):
        tl.apply_along_axis(len, 2, m)
    with refused(ValueError, (3, 4), ()):
        tl.apply_over_axes(lambda a, axis: a[0, 0], m, 0)
    with refused(ValueError, "1 or 2 functions, not 3"):
        tl.piecewise(m, [m > 0], [1, 2, 3])


def test_vectorize(other_device):
    @tl.vectorize(otypes=[float], excluded={"table"})
    def looked_up(n, table):
        """Its own words."""
        assert isinstance(table, tl.Array)
        return table[n]

    n = tl.asarray([[2, 0]], device=other_device)
    found = looked_up(n, table=tl.asarray([5.0, 6, 7]))
    assert (found.tolist(), found.device, looked_up.__doc__) == ([[7, 5]], other_device, "Its own words.")
    assert_alike(tl.vectorize(divmod)(n, [[1], [2]]), np.vectorize(divmod)([[2, 0]], [[1], [2]]))
    assert_alike(tl.vectorize(math.fsum, signature="(n)->()")(n), np.array([2.0]))
    assert_alike(tl.vectorize(lambda a: tl.abs(a) if a < 0 else 0.5)([-1.5, 2]), np.array([1.5, 0.5]))
    with refused(TypeError, "strings"):
        tl.vectorize(str)(n)
