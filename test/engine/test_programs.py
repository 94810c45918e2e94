"""Random programs that mix lazy results with writes through views. Nobody should be able to tell what was lazy."""

import pytest

pytest.importorskip("hypothesis")

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from support import assert_same, counting, full_only

import tilefire as tl

LENGTH = 24

# Every distinct expression is a kernel, so steps come from this pool, and all have one type and one axis. `a` and `b`
# are arrays or views, which may overlap, and `i` and `j` windows of one length. `p` and `q` are results that may still
# be lazy. They are written to and read, but never built on, which would make the pool endless.
STEPS = [
    "p = a + 1",
    "q = a[i] - b[j]",
    "p = q[...]",
    "q = p[1:]",
    "a = b[...]",
    "b = a.copy()",
    "a, b = b, a",
    "a[i] = 7",
    "a[i] = b[j]",
    "a[i] = a[::-1][j]",
    "a[i] += b[j]",
    "a[::2] = n",
    "a[[n, 3, -1]] = n",
    "a[b > n] = 0",
    "a.reshape(4, 6)[n % 4] = n",
    "a[: len(p)] = p",
    "p[:1] = n",
    "q[...] = n",
    "evaluate(p)",
    "check('p')",
    "check('q')",
]

windows = st.integers(1, LENGTH).flatmap(
    lambda length: st.tuples(*[st.integers(0, LENGTH - length).map(lambda start: slice(start, start + length))] * 2)
)
programs = st.lists(st.tuples(st.sampled_from(STEPS), windows, st.integers(4, LENGTH - 2)), min_size=8, max_size=40)


@full_only
@settings(max_examples=200)
@given(programs)
def test_programs(program):
    numpys = {name: counting(LENGTH) * np.int32(scale) for name, scale in zip("abpq", (1, -3, 5, 7), strict=True)}
    ours = {name: tl.asarray(host) for name, host in numpys.items()}

    def check(name):
        assert_same(ours[name], numpys[name])

    for step, (i, j), n in program:
        given = {"i": i, "j": j, "n": n}
        exec(step, given | {"evaluate": tl.eval, "check": check}, ours)
        exec(step, given | {"evaluate": id, "check": id}, numpys)
    for name in "abpq":
        check(name)
