"""Short programs at the places where two array libraries most easily part. Each must end as it does under NumPy."""

import copy
import pickle
import warnings

import numpy as np
import pytest
from support import full_only, refused

import tilefire as tl

START = """
x = np.asarray([[3, 1, 2], [6, 5, 4]], dtype="f4")
z = np.asarray([1 + 2j, 1 - 1j, 3, complex(0, nan), 2j], dtype="c8")
"""

# The answer is the last expression. These build few kernels.
COMMON = """
best = cur = x.sum(); cur -= 5; best, cur
t = x[0, 0]; kept = [t]; t += x[0, 1]; kept + [t]
s = x.sum(); {s: 1}[21], hash(s) == hash(21), str(s), repr(s), f"{s:7.2f}|{s}", round(s), s.is_integer()
s = x[0, 0]; s[...] = 1
s = x[0, 0]; np.add(s, 1, out=s)
s = x[0, 0]; v = s[None]; v += 1; a = np.asarray(s); a += 1; s, v, a
s = x[0, 0]; pickle.loads(pickle.dumps(s)), copy.copy(s), s.astype("f4"), s.real, s[()], s[...], np.copy(s)
a = np.asarray(2, "f4"); b = a; b += 1; a, a + 1, np.where(True, a, a), a[()]
i = np.asarray([1, 0])[0]; x[i][0] = 9; x, [0] * i, i * (7,)
z.real[:2] = 0; z.imag = x[0, 0]; z
z.real += z.imag; z
x.imag[0] = 1
x.imag = 1
x.real[0] = 1; x.conj()[1] = 2; x
y = x.T + 1; y.reshape(-1)[0] = 0; y.ravel()[1] = 0; y.T.ravel()[2] = 0; y
[y.strides for y in (x.T.astype("i4"), np.copy(x.T), x.T.copy(), np.zeros_like(x.T), copy.copy(x.T))]
np.asarray(numpy.ones((2, 3, 4)).transpose(1, 2, 0)).strides
np.broadcast_to(x, (2, 2, 3))[0][0] = 9
b = np.broadcast_to(x, (2, 3)); b += 1
np.broadcast_arrays(x, x[0])[0][0] = 9; x
x == None, x != None, x == "text", x[0, 0] == None
x.sum(axis=2)
np.swapaxes(x, 0, 2**20)
np.moveaxis(x, 2, 0)
np.asarray([1], "u1") + 256
np.asarray([1]) + 2**64
np.asarray([2]) ** numpy.int64(-1)
np.bincount([]), np.bincount([], minlength=2)
np.convolve(x, x)
np.convolve([], [1])
np.ascontiguousarray(x[0, 0]), np.unstack(x[0])
"""

MORE = """
[np.convolve(x[0], x.ravel(), mode) for mode in ("full", "same", "valid")], np.convolve(2, x[0])
[np.correlate(z[:n], z[[4, 1, 0]], mode) for n in (1, 2, 3) for mode in ("full", "same", "valid")]
[np.correlate(x.ravel()[:n], x.ravel()[1:5], "same") for n in (2, 3, 6)], np.correlate(x.ravel(), x[0])
np.convolve(x.ravel(), np.asarray([1, nan, np.inf], "f4")), np.convolve(x[0] > 1, x[0] > 2)
np.unwrap(x * 3), np.unwrap(x * 3, axis=0), np.unwrap(x[0] * 3, 7.0), np.unwrap(x[0] * 3, 7)
np.unwrap(np.asarray([0, 350, 10, 190, 10]), period=360), np.unwrap(np.asarray([0, 4, 1, 6]), period=5)
np.nanargmin(np.asarray([[nan, 1], [nan, 0]], "f4"), axis=0)
np.nanargmax(np.asarray([[nan, -np.inf], [2, nan]], "f4"), axis=0, keepdims=True)
np.asarray([2, 3]) ** np.asarray([1, -1])
np.power(2, np.asarray([1, -1]))
2 ** np.asarray([0, 3]), np.asarray([2.0]) ** np.asarray([-1])
np.average(x, axis=1, weights=np.asarray([1, -1, 0], "f4"))
[np.histogram(y / 7, 13) for y in (x, x.astype("f8"), x.astype("f2"), x.astype("i1") * 7)]
np.histogram(x / 7, 9, range=(0.1, 0.8)), np.histogram(x / 7, 9, range=(x.min() / 7, x.max() / 7))
np.histogram(np.asarray([1, 1 + 2**-22], "f4"), 10)
np.histogram(x, 10, range=(1, 1 + 1e-7))
np.histogram(np.asarray([2**62 + 1], "u8"), np.asarray([0, 2**62 + 1, 2**62 + 2]))[0].sum()
np.linspace(x[0, 0] / 7, x[1, 0], 11)
np.unique(np.asarray([[nan, 1], [nan, 1], [0, 1], [0, 1]], "f4"), axis=0, return_counts=True)
z[:, None] < z, z[:, None] >= z, np.maximum(z[:, None], z), np.fmin(z[:, None], z)
z[:3].max(), z.argmax(), np.nanmin(z), np.nanargmax(z), np.ptp(z[:3]), np.median(z[:3]), np.clip(z, 1, 2)
y = np.concatenate([z, z * 1j, z + nan]); np.sort(y), np.argsort(y, stable=True), np.searchsorted(np.sort(y), y)
np.unique(z), np.isin(z, z[1:4]), np.intersect1d(z, z[1:3]), np.unique(z[[0, 1, 0, 1]].reshape(2, 2), axis=0)
np.clip(x, np.asarray(2.0), 5), np.clip(x.astype("i1"), np.asarray([0, 200, 3]), None)
np.round(np.asarray([15, 25, -15, -26, 127], "i2"), -1), np.round(x / 7, 2), np.round(x * 7, -1), np.round(x[0, 0], 1)
np.quantile(x, 0.5), np.dot(x[0], x[0]), np.trace(x), np.searchsorted(x[1, ::-1], 5), np.cov(x[0]), np.isin(1, x)
"""


def described(value):
    """What a program can see of a result, in a form that does not depend on the library."""
    if isinstance(value, (list, tuple)):
        return [described(each) for each in value]
    if isinstance(value, (tl.Array, np.ndarray, np.generic)):
        host = np.asarray(value) + np.zeros((), value.dtype)  # a zero's sign may differ
        return isinstance(value, (tl.Scalar, np.generic)), host.dtype, host.shape, repr(host.tolist())
    return value


def ending(program, library):
    *statements, last = program.split("; ")
    names = {"np": library, "numpy": np, "nan": np.nan, "copy": copy, "pickle": pickle}
    try:
        exec(START + "\n".join(statements), names)
        try:
            answer = compile(last, "program", "eval")
        except SyntaxError:
            answer = compile(last, "program", "exec")
        return described(eval(answer, names))
    except (ArithmeticError, IndexError, TypeError, ValueError) as error:
        return type(error)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    "program",
    [*COMMON.strip().splitlines(), *(pytest.param(line, marks=full_only) for line in MORE.strip().splitlines())],
)
def test_program(program):
    assert ending(program, tl) == ending(program, np)


@full_only
def test_what_numpy_itself_loses_is_kept():
    assert tl.round(np.float16([700.5, 0.123]), 2).tolist() == [700.5, np.float16(0.12)]
    assert tl.round(np.float32([3e38, np.inf]), 3).tolist() == np.float32([3e38, np.inf]).tolist()
    assert tl.round(np.float32([3e38, np.inf]), -40).tolist() == [0, np.inf]
    assert tl.round([1700000000123456789, -2500, 2**62], -3).tolist() == [1700000000123457000, -2000, round(2**62, -3)]
    assert tl.round(np.uint64([2**64 - 1000]), -2).tolist() == [round(2**64 - 1000, -2)]
    keys = [-1, 2**62 + 1, 2**62 + 2]
    assert tl.searchsorted(np.uint64([2**62, 2**62 + 1, 2**64 - 1]), keys).tolist() == [0, 1, 2]
    assert tl.searchsorted(keys, np.uint64([2**62 + 2, 2**63])).tolist() == [2, 3]


def test_gemm_with_no_alpha_reads_neither_operand():
    spoilt, out = tl.full((2, 2), np.nan, "f4"), tl.ones((2, 2), "f4")
    assert tl.gemm(spoilt, spoilt, out, alpha=0, beta=2).tolist() == [[2, 2], [2, 2]]


@pytest.mark.parametrize("shuffle", [np.random.default_rng(0).shuffle, np.random.RandomState(0).shuffle])
def test_numpys_shuffle_loses_no_row(shuffle):
    rows = np.arange(12, dtype="f4").reshape(6, 2)
    x, vector = tl.asarray(rows), tl.asarray(rows[:, 0])
    with warnings.catch_warnings(action="ignore"):
        with refused(TypeError, "tilefire.random.shuffle"):
            shuffle(x)
        shuffle(vector)
    assert x.tolist() == rows.tolist()
    assert sorted(vector.tolist()) == rows[:, 0].tolist() != vector.tolist()

    x[0], x[1] = x[1], x[0]
    rows[0], rows[1] = rows[1], rows[0]
    assert x.tolist() == rows.tolist()


def test_a_read_only_array_leaves_through_dlpack_with_its_flag():
    x = tl.broadcast_to(tl.asarray([1, 2]), (3, 2))
    capsule = x.__dlpack__(max_version=(1, 0))
    assert tl._interop.dlpack._open(capsule)[1].flags & 1
    with pytest.raises(BufferError):
        x.__dlpack__()
