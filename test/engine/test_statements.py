"""Runs of small statements, which share launches and write in place, against NumPy."""

import numpy as np
import pytest
from support import assert_same

import tilefire as tl


def launches_of(work):
    before = tl.stats()["launches"]
    work()
    return tl.stats()["launches"] - before


def region(rng, shape, lengths):
    """Slices of these lengths, where None takes one index."""
    key = []
    for size, length in zip(shape, lengths, strict=True):
        if length is None:
            key.append(int(rng.integers(size)))
            continue
        step = int(rng.choice([step for step in (1, 1, 2, -1) if (length - 1) * abs(step) < size]))
        start = int(rng.integers(size - (length - 1) * abs(step)))
        key.append(
            slice(start, start + length * step, step)
            if step > 0
            else slice(start + length - 1, start - 1 if start else None, -1)
        )
    return tuple(key)


def run_statements(xp, seed, dtype):
    rng = np.random.default_rng(seed)
    shape = (6, 7, 4) if seed % 4 else (40, 30, 9)
    x, held = xp.asarray(rng.integers(-9, 9, shape).astype(dtype)), []
    for _ in range(80):
        lengths = [None if rng.random() < 0.3 else int(rng.choice([rng.integers(1, n + 1), n])) for n in shape]
        target, source = region(rng, shape, lengths), region(rng, shape, lengths)
        kind = rng.integers(7)
        if kind == 0:
            x[target] -= x[source]
        elif kind == 1:
            x[target] = x[source] + 1
        elif kind == 2:
            held.append(x[source] * 2)
        elif kind == 3:
            held.append(1 - x[target])
            x[target] = held[-1]
        elif kind == 4:
            x[target] -= x[source].sum() % 5
        elif kind == 5:
            held.append((x.T % 7).T)
            x[...] = held[-1]
        elif held:
            held.pop(rng.integers(len(held)))
    return [x, *held]


@pytest.mark.parametrize("seed", range(24))
def test_writes_reach_the_array_and_no_earlier_result(seed):
    dtype = ("int64", "float32", "int32")[seed % 3]
    for ours, numpys in zip(run_statements(tl, seed, dtype), run_statements(np, seed, dtype), strict=True):
        assert_same(ours, numpys)


@pytest.mark.parametrize(
    "statement",
    [
        "a += 1",
        "a[1:-1] += b[1:-1]",
        "a[0] = a[5] * 2",
        "a[:, :20] += a[:, 20:]",
        "a[::2] = a[1::2]",
        "a[3, 4] /= a[4, 4]",
        "a[3, 4] -= a[3, :3] @ a[:3, 4]",
        "a[4:, 4:] -= a[4:, 3, None] * a[3, 4:]",
    ],
)
def test_a_statement_is_one_launch_and_copies_nothing(statement):
    device = tl.Device(separate=True)
    host = np.arange(1600, dtype=np.float32).reshape(40, 40)
    names, expected = {name: tl.asarray(host, device=device) for name in "ab"}, {name: host.copy() for name in "ab"}
    tl.eval(names["b"][0, 0] + 1)
    before = tl.stats(device)
    exec(statement, names)
    exec(statement, expected)
    after = tl.stats(device)
    assert after["launches"] - before["launches"] == 1
    assert after["peak_bytes"] - before["peak_bytes"] < 40
    assert_same(names["a"], expected["a"])


def test_a_loop_over_elements_has_fewer_launches_than_statements():
    def fill(table):
        for i in range(2, 500):
            table[i] = (table[i - 1] + table[i - 2]) % 1000 + table[i - 2 : i].sum() % 7
        return table

    table = tl.asarray(np.ones(500, np.int64))
    assert launches_of(lambda: fill(table)) < 200
    assert_same(table, fill(np.ones(500, np.int64)))


def test_a_waiting_statement_comes_before_whatever_reuses_its_memory():
    for _ in range(3):
        x = tl.asarray(np.arange(8, dtype=np.int32))
        y = (x + 1).copy()
        del x
        counts = tl.bincount(y, minlength=8)
        z = (y * 2).copy()
        del y
        tl.asarray(np.zeros(8, np.int32))
        assert (counts.tolist(), z.tolist()) == ([0] + [1] * 8, list(range(2, 18, 2)))
