"""Ufuncs as objects, and the keywords of reductions, against NumPy."""

import pickle

import numpy as np
import pytest
from support import assert_alike, assert_same, calls, full_only, layouts, refused, scattered

import tilefire as tl

HOSTS = {
    "m": scattered(5, 7, dtype=np.int64), "f": scattered(5, 7), "keep": scattered(5, 7) > -3,
    "g": np.where(scattered(5, 7) > 4, np.float32("nan"), scattered(5, 7)), "small": np.uint8([200, 100, 7]),
}  # fmt: skip

QUICK = calls("""
    add.reduce(m); add.reduce(m, None, initial=3, where=keep); maximum.reduce(m, 1, keepdims=True, initial=5)
    bitwise_xor.reduce(m, (0, 1)); bitwise_and.reduce(m[:0]); subtract.reduce(m, 1); floor_divide.reduce(m * m + 1)
    add.accumulate(m, 1); bitwise_or.accumulate(m, 1); subtract.accumulate(m); remainder.accumulate(m * m + 1)
    add.reduceat(m, [0, 2, 6], 1); maximum.reduceat(m, [3, 1, 1, 4]); bitwise_xor.reduceat(m, [1, 6], -1)
    subtract.reduceat(m, [0, 4, 2], 1); add.reduceat(m, []); multiply.outer(m[0], m); divmod(m, 3)
    sum(m, 0, None, None, True, 2, keep[0]); min(m, 1, initial=0, where=keep); max(m[:0], 0, initial=4)
    any(m, 0, where=keep); all(m, where=keep); clip(m, a_min=0, a_max=3); where(keep); add(m, 1, order="F").strides
""")
FULL = calls("""
    add.reduce(small); add.reduce(small, dtype="B"); add.accumulate(small); add.reduceat(small, [0, 2])
    logical_and.reduce(f, 1); logical_or.reduce(f, initial=False); logical_xor.reduce(f); logical_xor.accumulate(keep)
    logical_or.accumulate(f); fmax.accumulate(g, 1); fmin.reduce(g); fmin.reduceat(g, [0, 3]); hypot.reduce(f, None)
    logaddexp.reduce(f + 20, 1, where=keep); logaddexp.accumulate(f + 20); divide.reduce(m * m + 1); equal.reduce(keep)
    power.reduce(small[1:] % 4, initial=2, where=[False, True]); hypot.reduce(f[0, 0]); bitwise_or.reduce(m, ())
    prod(f[:2], initial=2); nansum(g, 1, initial=1, where=keep); nanmax(g, 0, initial=-1); nanprod(g[0], where=keep[0])
    mean(f, 1, where=keep); mean(m, where=keep); nanmean(g, where=keep); var(f, 1, where=keep); add.reduce(keep)
    nanvar(g, where=keep); var(f, 0, mean=f[:1]); nanstd(g, 1, mean=f[:, :1]); var(g, where=g == g)
    add(small, 1, dtype="f"); less(m, 2.5, casting="unsafe"); sqrt(small, dtype="d"); clip(m, 0, 3, dtype="f")
    matmul(f, f, axes=[(0, 1), (1, 0), (1, 0)]); vecdot(f, f, axis=0, keepdims=True); array_equiv(m[0], m[:1])
    std(m, where=keep, ddof=1)
""")


@pytest.mark.parametrize("call", [*QUICK, *(pytest.param(call, marks=full_only) for call in FULL)])
def test_results_are_numpys_by_either_name(call):
    arrays, expected = {name: tl.asarray(host) for name, host in HOSTS.items()}, eval(f"np.{call}", {"np": np} | HOSTS)
    for module in (tl, np):
        assert_alike(eval(f"np.{call}", {"np": module} | arrays), expected)


def test_out_and_where():
    x = tl.asarray(host := HOSTS["m"])
    out, quotient = tl.zeros_like(x), tl.zeros_like(x)
    assert tl.add(x, 1, out, where=x > 0) is out
    assert_same(out, np.where(host > 0, host + 1, 0))
    assert tl.divmod(x, 3, out=(quotient, None))[0] is quotient
    assert_same(quotient, host // 3)
    assert x.sum(0, out=out[0]).tolist() == out[0].tolist() == host.sum(0).tolist()
    assert type(tl.negative(x[0, 0], out=...)) is tl.Array


AT = [
    ("add", [0, 0, -1, 3, 0], 2), ("add", ([1, 1, 4], [2, 2, 0]), [1, 2, 3]), ("add", (slice(1, 3), [6, 6]), 1),
    ("add", (1, 2), 5), ("add", [], 1), ("add", HOSTS["keep"], 1), ("subtract", [2, 2], 1), ("add", [0, 0], 0.75),
    ("bitwise_xor", ([0] * 5, [0, 1, 0, 0, 1]), [1, 2, 4, 8, 16]), ("floor_divide", [3, 3, 0], 2),
    ("maximum", [1, 1], [[0], [5]]), ("negative", [1, 1, 2], None),
]  # fmt: skip


@pytest.mark.parametrize(("name", "key", "b"), AT, ids=range(len(AT)))
def test_at(name, key, b):
    expected, operands = HOSTS["m"].copy(), [] if b is None else [b]
    getattr(np, name).at(expected, key, *operands)
    for module, x in ((tl, tl.asarray(HOSTS["m"])), (np, tl.asarray(HOSTS["m"].T.copy()).T)):
        getattr(module, name).at(x, key, *operands)
        assert_same(x, expected)


@full_only
@pytest.mark.parametrize("bins", [10, 10**6])
def test_add_at_is_accurate_and_repeats_its_bits(bins):
    rng = np.random.default_rng(bins)
    places, values = rng.integers(0, bins, 100_000), rng.random(100_000, np.float32)
    results = [tl.zeros(bins, tl.float32) for _ in range(3)]
    for x in results:
        tl.add.at(x, places, values)
        assert_same(x, results[0])
    np.testing.assert_allclose(np.asarray(results[0]), np.bincount(places, values, bins), rtol=1e-6)


@full_only
def test_add_at_leaves_the_rest_alone():
    x = tl.asarray(np.float32([-0.0, 1, np.inf]))
    tl.add.at(x, [1, 1], [np.nan, 1])
    assert str(x.tolist()) == "[-0.0, nan, inf]"


@full_only
def test_methods_take_any_view():
    for x in layouts(host := HOSTS["m"]):
        assert_same(tl.bitwise_xor.accumulate(x, 1), np.bitwise_xor.accumulate(host, 1))
        assert_same(tl.add.reduceat(x, [1, 3]), np.add.reduceat(host, [1, 3]))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (tl.add, TypeError, "2 to 3"),
        (lambda x: tl.add(x, x, x, out=x), TypeError, "both"),
        (lambda x: tl.add(x, x, axis=0), TypeError, "axis"),
        (lambda x: tl.add(x, x, out=x, where=x), TypeError, "bool"),
        (lambda x: tl.add(x, 0.5, out=x), TypeError, "float"),
        (tl.sin.reduce, ValueError, "two arrays"),
        (lambda x: tl.subtract.reduce(x, None), ValueError, "one axis"),
        (lambda x: tl.subtract.reduce(x[:0]), ValueError, "no identity"),
        (lambda x: x.max(where=x > 0), ValueError, "initial"),
        (lambda x: tl.add.reduceat(x, [5]), IndexError, "0 to 4"),
        (lambda x: tl.add.at(x, [0, 5], 1), IndexError, "5"),
        (lambda x: tl.add.at(x, [0]), ValueError, "1 more"),
        (lambda x: tl.add.at(HOSTS["m"], [0], x[0]), TypeError, "would not be changed"),
    ],
)
def test_refusals_change_nothing(call, error, words):
    x = tl.asarray(HOSTS["m"])
    with refused(error, words):
        call(x)
    assert_same(x, HOSTS["m"])


def test_a_ufunc_describes_itself():
    assert (repr(tl.abs), tl.add.nargs, tl.add.__doc__[:9]) == ("<ufunc 'absolute'>", 3, "`x1 + x2`")
    assert "ff->f" in tl.add.types
    assert "OO->O" not in tl.add.types
    assert pickle.loads(pickle.dumps(tl.add)) is tl.add
    assert isinstance(tl.erf, tl.ufunc)


@full_only
@pytest.mark.parametrize(
    ("name", "start", "value", "count"),
    [
        ("multiply", np.float32(0), 2, 200),
        ("multiply", np.float32(2**100), 0.5, 160),
        ("add", np.float16(-6e4), 4e4, 2),
    ],
)
def test_at_stays_in_range_where_its_steps_do(name, start, value, count):
    host, x = np.array([start, 1], start.dtype), tl.array([start, 1], start.dtype)
    for library, target in (np, host), (tl, x):
        getattr(library, name).at(target, [0] * count, start.dtype.type(value))
    assert_same(x, host)
