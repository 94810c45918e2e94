"""NumPy's functions that make, view, join, index and write arrays, each run in both libraries.

A call must give NumPy's values, types, views and errors, and leave its operands as NumPy does.
"""

import re

import numpy as np
import pytest
from support import DTYPES, assert_close, assert_same, calls, counting, full_only, refused, scattered

import tilefire as tl
from tilefire._binding.library import lib

OPERANDS = {
    "t": counting(2, 3, 4), "m": scattered(3, 4, dtype=np.int32), "q": counting(3, 3), "tall": counting(8, 2),
    "v": np.int32([3, 0, -1, 4, 0]), "e": counting(0, 3), "z": np.array(5, np.int32), "i": np.int64([2, 0, 1, 2]),
    "f": np.float32([0.5, 2, 8]), "b": np.bool([1, 0, 1, 1]), "u": np.uint8([[1, 128, 77], [255, 0, 150]]),
}  # fmt: skip

# These take any type for t, m, q, tall, v, e and z.
MOVES = """
    ravel(m.T, "F"); ravel(t.transpose(1, 2, 0), "K"); ravel(m.T, "A"); ravel(m, "a"); reshape(t, (4, -1), "F")
    rollaxis(t, 2); rollaxis(t, 0, 3); rollaxis(t, 0, -1); rollaxis(t, 1, 2); flipud(m); fliplr(t); rot90(m)
    rot90(t, 2, (2, 0)); rot90(t, -1, (1, 2)); rot90(m, 4); atleast_3d(z, v, m, t); atleast_3d(e); hsplit(m, 2)
    hsplit(v, [1, 9]); vsplit(t, 2); dsplit(t, [3]); dstack([m, m]); dstack((v, v)); dstack([t, t[..., :1]])
    block([[m, q], [v[:2], v]]); block([[[z]], [[v[0]]]]); block([v, z, v]); block(m); block([t, t]); block([[e], [q]])
    r_[v, z, v]; r_["1", m, q]; r_["0,2", v, v]; r_["0,2,0", v, v]; r_["0,3,1", v, v]; r_["0,3,-2", m, m]; c_[v, v]
    c_[m, v[:3]]; c_[z, z]; resize(m, (5, 5)); resize(m, 3); resize(e, (2, 2)); resize(z, 3); resize(v, (0, 2))
    resize(v, ()); delete(m, 1); delete(m, -1, 1); delete(m, s_[1:3], 1); delete(m, s_[::-2], 1); delete(v, s_[3:1])
    delete(t, i, 2); delete(m, b, 1); delete(v, []); delete(v, i[0]); delete(z, 0); delete(v, [[0], [-1]])
    insert(v, 2, z); insert(v, -1, v); insert(m, 1, v[:3], 1); insert(m, [1], q, 1); insert(m, 4, q[:2], 1)
    insert(v, i, v[:4]); insert(m, [4, -4, 0], q, 1); insert(v, s_[::2], z); insert(v, [], z); insert(e, 0, z, 0)
    insert(t, i[0], m[:2], 1); trim_zeros(v[1:]); trim_zeros(v[1:], "f"); trim_zeros(v[1:], "B")
    trim_zeros(v[1:2], "b"); trim_zeros(v[:0]); take(m, [-14, 20], mode="wrap"); take(m, [[-9, 9]], 1, mode="clip")
    take(v, b); take(z, 0, 0); take(v, 1); take(v, []); take(m, i, 1, empty_like(m)); compress(b, m, 1); compress(b, m)
    compress([0, 2], m, 0); compress([1, 0, 0, 0, 0], m, 0); extract(m, m); extract(b, t); choose(i, m)
    choose(i[:, None], [v, z, v[::-1]]); choose(i * 3, t.reshape(6, 4), mode="wrap")
    choose(i * 3 - 1, [*v], mode="clip"); choose(1, [z, v[0]]); choose(i, [m[0], m[1], m[2], z, z]); choose(4, v)
    select([b, ~b[::-1]], [m, t], z); select([z != z], [z], v[0]); diagflat(m[:2, :2], -1); tril(v); triu(v, 1)
    tile(A=v, reps=(2, 1)); repeat(z, 2, 0); repeat(v[:4], b); repeat(v[:0], []); roll(a=m, shift=1); argwhere(z)
    argwhere(v[1]); nonzero(a=m); flatnonzero(z); meshgrid(v, m, z); meshgrid(v, i, sparse=True)
    meshgrid(v, i, copy=False, indexing="ij"); meshgrid(v); zeros_like(a=m, shape=2); ones_like(m, shape=(2, 1))
    full_like(m.T, v[:3]); pad(m, 1, constant_values=(z, v[0])); pad(m, i[:2], constant_values=q[:2, :2])
    pad(e, 1, constant_values=q[0, :2]); pad(m, [[1], [2]], "edge"); pad(z, 2); pad(m, 0, "empty"); shape(t)
    shape([v, v]); ndim(z); size(t); size(t, -1); put(m, [0, -1, 5], v[:2]); put(m.T, i, t)
    put(m.T, [-1, 13], z, "wrap"); put(v, [-3, 9], v, "clip"); put(z, 0, v); put(v, [1], e); put(m.T, -2, z)
    putmask(m, m != 0, v); putmask(m.T, m, z); putmask(q, q, q.T); place(m, m, v); place(m.T, m, z)
    place(v[1:2], v[1:2], e); copyto(m, v[:4]); copyto(m, z, where=b); copyto(v, v[None, ::-1])
    copyto(m, t[1], where=False); fill_diagonal(m, z); fill_diagonal(q, v[:2]); fill_diagonal(tall, v, wrap=True)
    fill_diagonal(tall, v); fill_diagonal(t[:, :2, :2], v); fill_diagonal(e, z); fill_diagonal(tall.T, v, True)
"""

OTHERS = """
    arange(stop=3); arange(start=1, stop=4); arange(1, 4, None); arange(-3, 3, 0.5, dtype=int); arange(0.5, 5, 1.5, "i")
    linspace(0, 1, 5, False); linspace(0, 1, 5, retstep=True); linspace(0, 1, 1, retstep=True); linspace(f, 9, 4)
    linspace(v, m[:, :1], 3, axis=-1); linspace(f, -f, 5, False, True, int, 1); linspace(f[0], f[1], 3)
    linspace(f, 1, 0); linspace([1j, 2], 3, 3); linspace(0, 5e-324 * 2, 9, retstep=True); linspace(True, 2, 3)
    linspace(np.float32(1), 2, 3); logspace(0, 3, 4); logspace(f, 2, 3, False, 2); logspace(0, 2, 3, base=f, axis=1)
    logspace(0, f[:2], 3, base=q[:, :1]); logspace(0, 4, 5, base=2, dtype=int); geomspace(1, 1000, 4)
    geomspace(-8, -f, 3, axis=1); geomspace(1j, 1000j, 4); geomspace(f, 64, 3, False, "f"); geomspace(2, 3, 1)
    geomspace(2, 3, 0); geomspace(1, 1j, 3); identity(3, "i"); eye(N=2, M=3, k=1, order="F"); tri(3); tri(2, 4, 1, bool)
    tri(-1); vander(v); vander(f, 4, True); vander(v, 0); vander(b, 2); vander(v[:0], 2); indices((2, 3))
    indices((2, 1), "f", True); indices(()); ix_(i, b, [1]); ix_([]); mgrid[1:4]; mgrid[0:1:5j]; mgrid[:2, 1:2:0.25]
    mgrid[-1:1:3j, 5:0:-2]; ogrid[:2, 0:1:1j]; ogrid[:3]; mgrid[:z, :2]; mgrid[np.float32(0) : 2, :2]; mgrid[:2,]
    r_[1:4, 0, 0:1:3j]; r_[f, 1.5, 2]; r_[v, 7]; r_[:3]; r_[1, True]; c_[1:3, 4:6]; r_[[1, 2], f]; diag_indices(2, 3)
    diag_indices_from(q); tril_indices(3); tril_indices(3, -1, 2); triu_indices(0); triu_indices(2, 1, 4)
    tril_indices_from(m, 1); triu_indices_from(m); mask_indices(3, triu, 1); concatenate([v, f], dtype="f")
    concatenate([v, f], 0, zeros_like(f, shape=8)); concatenate([f, 1.0], None); append(f, 1.0)
    concatenate([f, f], dtype="i", casting="unsafe"); stack(arrays=[v, v], axis=1, dtype="d"); hstack([v, 1], dtype="f")
    vstack(tup=[v, v], casting="no"); append(arr=m, values=q, axis=1); split(ary=v, indices_or_sections=[2])
    block([1, f]); diff(v, 1, 0, 7, [1, 2]); ediff1d(m); ediff1d(f, [1, 2], 9); ediff1d(z, to_begin=v); repeat(v, 2.0)
    insert(v, 1, 2.7); choose(b, [1.5, f[0]]); choose(i, [10, 20, 30, 40, 50]); choose(i, [1, 2, 3], zeros_like(i, "d"))
    select([b], [u[0, 0]], 7); select([v > 0, v < 0], [v, 0.5]); select([[True, False]], [[1, 2]])
    unravel_index(i + 5, (2, 4), "F"); unravel_index(7, (2, 2, 2)); unravel_index(u, 256); unravel_index(0, ())
    ravel_multi_index((i, 1), (3, 2), order="F"); ravel_multi_index(m[:2], (3, 2), ("wrap", "clip"))
    ravel_multi_index((1, 2), (3, 4)); ravel_multi_index([v], 2, "clip"); copyto(f, 2); copyto(v, 2.5, "unsafe")
    copyto(u, 7, where=[True, False, True]); copyto(f, [1, 2, 3]); put(u, 1, 200); putmask(v, v > 0, 2.5)
    place(f, [1, 0, 1], [7, 9]); fill_diagonal(q, [1.5, 2]); shape([[1, 2]]); ndim(3); size([]); packbits(m)
    packbits(t % 3, 1); packbits(t % 3 == 0, -1, "little"); packbits(z); packbits(e, 0); packbits(e, 1)
    packbits(tall.T & 2, 1); unpackbits(u); unpackbits(u, 0, bitorder="little"); unpackbits(u, 1, 11)
    unpackbits(u, 1, -3); unpackbits(u, 0, 20); unpackbits(u[0, 0]); unpackbits(u[:0], 1); unpackbits(u, count=0)
    pad(m, (2, 3), "maximum"); pad(m, 2, "minimum", stat_length=(1, 2)); pad(t, 1, "mean")
    pad(f, 2, "mean", stat_length=9); pad(m, 1, "median", stat_length=[(2, 3), (4, 1)])
    pad(m, (4, 2), "linear_ramp", end_values=(8, -4)); pad(f, 4, "linear_ramp")
    pad(m, (11, 9), "reflect", reflect_type="odd"); pad(m[:1], 2, "reflect", reflect_type="odd")
    pad(m, (2, 14), "symmetric", reflect_type="odd"); pad(v, 3, "reflect", reflect_type="even")
    pad(e, [(0,), (1,)], "mean"); pad(m, (1, 2), mark_ends, mark=7); pad(b, 1, "maximum"); full((2, 5), v, order="F")
    geomspace(f, f * 4, 3); vander(f * 1j, 9); packbits(t.T, 0); ravel_multi_index((i[:0], i[:0]), (1, 1))
"""

REFUSED = """
    zeros(2, order="K"); zeros(2, order=1); ravel(m, "X"); reshape(m, 12, "K"); arange(); linspace(0, 1, 2.0)
    linspace(0, 1, axis=1); geomspace(f - 2, 1); geomspace(1, 0); vander(m); vander(v, -1); indices([-1]); ix_(m)
    diag_indices_from(m); tril_indices_from(t); rollaxis(t, 0, 4); rollaxis(t, 3); fliplr(v); flipud(z); rot90(v)
    rot90(t, 1, (0, -3)); rot90(t, 1, (0, 1, 2)); hsplit(z, 1); vsplit(v, 1); dsplit(m, 1); block([])
    block([m, (1, 2)]); block([[1], 2]); block([[m], [q]]); r_[v, "0"]; r_["x", v]; concatenate([f], dtype="i")
    stack([v, i[0] + v], casting="no"); concatenate([v], out=v, dtype="i"); concatenate([v, v], out=v); resize(v, -1)
    delete(v, 5); delete(v, [-6, 0]); delete(v, b); delete(v, [0.5, 1]); delete(e, 0, 0); delete(v, True)
    insert(v, 6, 0); insert(v, [0, 6], 0); insert(v, [[1, 2]], 0); insert(v, [0, 1], [1, 2, 3]); trim_zeros(v, "x")
    ediff1d(v, 0.5); take(v, 5); take(v, f); take(v, 0, mode="x"); take(e, [0], 0, mode="wrap")
    take(e, [0], 0, mode="clip"); compress(b, m, 0); compress(m, m); choose(i, [1, 2]); choose(-1, [1, 2])
    choose(f, [1, 2]); choose(i, []); choose(i, tall); select([v], [v]); select([b], []); select([], [])
    unravel_index(8, (2, 4)); unravel_index(-1, 3); unravel_index(f, 9); ravel_multi_index((i, i), (3, 2))
    ravel_multi_index((i,), (3, 3)); ravel_multi_index([i], 0, "wrap"); put(m.T, 12, 0); put(v, -6, 0); put(e, 0, 1)
    put([1], 0, 0); putmask(v, b, 0); putmask(v, v, v * 0.5); place(v, v, []); place(v, b, 1); copyto(v, 0.5)
    copyto(u, 300); copyto(v, m); copyto(v, 1, where=v); copyto(v, 1, where=b); copyto([1], z); fill_diagonal(v, 0)
    fill_diagonal(t, 0); packbits(f); packbits(v, 1); packbits(v, bitorder="x"); unpackbits(v); unpackbits(u, count=-49)
    pad(e, 1, "mean"); pad(v, 1, "maximum", stat_length=0); pad(v, 1, "mean", end_values=1)
    pad(v, 1, "mean", stat_length=-1); pad(v, 1, "other"); size(m, 2); shape([v, i])
"""

# Older versions refuse these, or read them otherwise.
SINCE_2_4 = """
    pad(t, {1: 2, -1: (0, 1)}); size(t, (0, 2)); trim_zeros(pad(m, 2)); trim_zeros(pad(t, 1), "f", (0, -1))
    trim_zeros(z); trim_zeros(m * 0, axis=1); insert(v[:4], b, 9); put_along_axis(m, i[:3], z, None)
"""


def mark_ends(line, widths, axis, options):
    line[: widths[0]], line[-widths[1] :] = options["mark"] + axis, line[widths[0]]


class Names(dict):
    """The operands, and then the names of a library."""

    def __init__(self, library, operands):
        super().__init__(operands, np=np, mark_ends=mark_ends, int=int, bool=bool)
        self.library = library

    def __missing__(self, name):
        return getattr(self.library, name)


def shares(result, operands):
    """The names of the operands that `result` is a view of."""
    if isinstance(result, tl.Array):
        return [name for name, x in operands.items() if result.size and lib.tlf_shares_storage(result, x)]
    return [name for name, x in operands.items() if np.shares_memory(result, x)]


def assert_agrees(ours, numpys, arrays, hosts):
    if isinstance(numpys, (tuple, list)):
        assert isinstance(ours, (tuple, list))
        for pair in zip(ours, numpys, strict=True):
            assert_agrees(*pair, arrays, hosts)
    elif isinstance(numpys, (np.ndarray, np.generic)):
        assert type(ours) is (tl.Array if isinstance(numpys, np.ndarray) else tl.Scalar)
        assert all(ours.device is x.device for x in arrays.values())
        assert shares(ours, arrays) == shares(numpys, hosts)
        assert_same(ours, numpys)
    else:
        np.testing.assert_equal((ours, type(ours)), (numpys, type(numpys)))


def stepped(x):
    """An equal view, with gaps and in reverse."""
    return np.flip(np.stack([np.flip(x)] * 2, -1))[..., 1]


def lazy(x):
    return x.astype(x.dtype)


def check(call, library=tl, form=lambda x: x, dtype=np.int32, device=None):
    used = {name: x for name, x in OPERANDS.items() if re.search(rf'\b{name}\b(?!")', call)}
    hosts = {name: x.astype(dtype if x.dtype == np.int32 else x.dtype) for name, x in used.items()}
    arrays = {name: form(tl.asarray(x, device=device)) for name, x in hosts.items()}
    hosts = {name: form(x) for name, x in hosts.items()}
    ours, numpys = eval(call, {}, Names(library, arrays)), eval(call, {}, Names(np, hosts))
    if call.startswith(("logspace", "geomspace")) and numpys.dtype.kind != "i":
        assert_close(ours, numpys, ulps=16)  # a power magnifies the rounding of its exponent
    else:
        assert_agrees(ours, numpys, arrays, hosts)
    for name, x in arrays.items():
        assert_same(x, hosts[name])


@pytest.mark.parametrize("call", calls(MOVES)[::6])
def test_a_sample(call):
    check(call)


@full_only
@pytest.mark.parametrize("call", calls(MOVES) + calls(OTHERS))
def test_calls(call):
    check(call)
    check(call, form=stepped)
    check(call, form=lazy)


@full_only
@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_every_type(dtype):
    for call in calls(MOVES):
        check(call, dtype=dtype)


@full_only
@pytest.mark.parametrize("call", [call for call in calls(MOVES) if not re.match(r"[rc]_|shape\(\[", call)])
def test_by_numpys_names(call):
    check(call, library=np)


@full_only
def test_host_values_follow_the_arrays_to_their_device(other_device):
    for call in calls(MOVES) + calls(OTHERS):
        check(call, device=other_device)


@full_only
@pytest.mark.parametrize("call", calls(REFUSED))
def test_refusals(call):
    with pytest.raises((TypeError, ValueError, IndexError, OverflowError)) as numpys:
        eval(call, {}, Names(np, {name: x.copy() for name, x in OPERANDS.items()}))
    arrays = {name: tl.asarray(x) for name, x in OPERANDS.items()}
    with pytest.raises(numpys.type):
        eval(call, {}, Names(tl, arrays))
    for name, x in arrays.items():
        assert_same(x, OPERANDS[name])


@full_only
@pytest.mark.skipif(np.lib.NumpyVersion(np.__version__) < "2.4.0", reason="NumPy is older")
@pytest.mark.parametrize("call", calls(SINCE_2_4))
def test_newer_calls(call):
    check(call)


@pytest.mark.parametrize("order", "CFAK")
@pytest.mark.parametrize("shape", [None, (5, 2, 3), (2, 5)])
@pytest.mark.parametrize("axes", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_the_order_in_memory(order, shape, axes):
    host = OPERANDS["t"].transpose(axes)
    ours, numpys = (np.ones_like(x, None, order, shape=shape) for x in (tl.asarray(host), host))
    assert ours.strides == numpys.strides


@pytest.mark.parametrize("call", calls("zeros((2, 3), ; ones((2, 3), ; empty((2, 3), ; full((2, 3), 1, ; eye(2, 3, 0,"))
def test_like_and_column_major(call, other_device):
    for library in (tl, np):
        x = eval(f"{call} 'i', 'F', like=like)", {}, Names(library, {"like": tl.zeros(1, device=other_device)}))
        assert (x.device, x.strides) == (other_device, (4, 8))


@full_only
def test_packing_the_hosts_memory_at_an_odd_address(cpu):
    host = (scattered(200_001) > 0)[1:]
    packed, expected = tl.packbits(tl.share_host(host, device=cpu)), np.packbits(host)
    host[:] = False
    assert_same(packed, expected)


def test_a_matrix_is_refused_with_the_reason():
    with refused(ValueError, "numpy.matrix"):
        tl.r_["r", 1, 2]
