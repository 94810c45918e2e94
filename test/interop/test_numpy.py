"""NumPy's own functions on arrays, against the same calls on the host."""

import copy
import operator
import pickle

import numpy as np
import pytest
from support import assert_alike, assert_all_same, assert_same, calls, counting, full_only, refused, scattered

import tilefire as tl
from tilefire._interop.numpy_functions import CREATORS

HOSTS = {
    "m": scattered(3, 4), "v": np.float32([2, 7, 2, -1, 0]), "i": np.array([2, 0, 1]), "s": np.array(3, np.float32),
    "n": np.float32([1.25, np.nan, -np.inf, 2.75, np.inf]), "g": np.float32([2, np.nan, 5, 1, 1]),
}  # fmt: skip

CALLS = calls("""
    sum(m, 0); prod(v); mean(m, axis=0); nansum(g); nanprod(g); nanmean(g); var(m, None, None, None, 1, True); std(v)
    nanvar(g); nanstd(g, ddof=1); min(m, 0); max(m, 0); amin(v); amax(v); nanmin(g); nanmax(g); any(v); all(v); ptp(v)
    argmin(v); argmax(m, keepdims=True); nanargmin(g); nanargmax(g); count_nonzero(m, 0); squeeze(m[:1]); size(m, 1)
    expand_dims(m, 1); cumsum(m); cumprod(m, 1); nancumsum(g); nancumprod(g); cumulative_sum(v); cumulative_prod(v)
    unique_values(v[:1]); unique_counts(v); unique_inverse(v); unique_all(v); unique(v, True, False, True); unstack(m)
    matrix_transpose(m); iscomplexobj(m); isrealobj(m); median(v); nanmedian(g); quantile(v, 0.25); percentile(v, 50)
    nanquantile(g, 0.5); nanpercentile(g, 50, method="lower"); average(v, 0, v); cov(m, None, False); corrcoef(m)
    histogram(v, 4, (0, 8)); histogram_bin_edges(v, 4); bincount(i, None, 5); sort(m, 0); argsort(v, kind="stable")
    searchsorted(np.sort(v), v, "right"); isin(v, [2, 0], invert=True); union1d(v, v); intersect1d(v, v); dot(v, v)
    convolve(v, v); correlate(v, v); unwrap(v)
    outer(v, v); vdot(m, m); inner(m, m); tensordot(m, m); trace(m, 1); reshape(m, (2, -1)); ravel(m.T); transpose(m)
    einsum("ij,kj", m, m, order="C"); einsum_path("ij,kj", m, m)[0]; kron(m, v); cross(m, m[:, :1], axis=0)
    swapaxes(m, 0, 1); moveaxis(m, 0, 1); flip(m); flipud(m); fliplr(m); diagonal(m, 1); diag(v); tril(m); triu(m, 1)
    broadcast_to(v, (2, 5)); concatenate([m, np.ones((1, 4), "f")]); stack([v, v], 1); hstack([s, v]); vstack([v, v])
    column_stack([v, v]); append(m, v); split(m, 2, 1); array_split(v, 3); array_split(v, [1, -1]); tile(v, 2)
    repeat(v, 2); roll(v, 2); diff(v); pad(v, 1, "edge"); take(m, i, 1); take_along_axis(v, i, 0); nonzero(m)
    argwhere(m); flatnonzero(m); shape(m); ndim(m); unravel_index(i, (2, 2)); ravel_multi_index((i, i), (3, 4))
    clip(v, 0, np.float64(3)); round(n, 1); around(v * 10, -1); real(m); imag(m); nan_to_num(n, nan=4); isclose(n, n)
    allclose(n, n, equal_nan=True); array_equal(v, v[1:]); array_equal(n, n, True); astype(m, np.int32); copy(m.T)
    can_cast(m, "d"); zeros_like(m, shape=2); ones_like(m, "i"); empty_like(m[:0]); full_like(m, 2); linspace(s, 5, 3)
    where(m > 0, m, 0.5); where(m); gradient(v); meshgrid(v, i, sparse=True); broadcast_arrays(s, m); atleast_1d(s)
    atleast_2d(s, v); result_type(m, 1j); array([1], ndmin=2, like=m); asarray([1], "f", like=m); zeros(2, like=m)
    asanyarray([1], like=m); ones(2, "i", like=m); empty(0, like=m); full(2, 3, like=m); eye(2, 3, like=m)
    arange(1, 7, 2, like=m)
    sin(v); add(np.ones(5, "f"), v); add(i, 1, dtype="f"); divmod(v, 2); matmul(m, m.T); fmin(g, v); fmax(v, g)
    rint(i); fabs(v); radians(v); degrees(v); add.reduce(m); maximum.accumulate(v); logical_or.reduce(v)
    subtract.outer(v, v); meshgrid(v, v[:2], v); meshgrid(v, v[:2], indexing="ij", copy=False)
""")


@full_only
@pytest.mark.parametrize("call", CALLS)
def test_results_are_numpys_and_on_the_device(call):
    arrays = {name: tl.asarray(host) for name, host in HOSTS.items()}
    assert_alike(*(eval(f"np.{call}", {"np": np} | given) for given in (arrays, HOSTS)))


def test_functions_that_write(tmp_path):
    x = tl.zeros((2, 3), tl.int32)
    np.copyto(x, 7, where=np.array([True, False, True]))
    np.put_along_axis(x, np.array([[1], [0]]), 4, 1)
    np.save(tmp_path / "x", x)
    assert np.load(tmp_path / "x.npy").tolist() == [[7, 4, 7], [4, 0, 7]]
    with refused(TypeError, "float64", "int32"):
        np.copyto(x, 0.5)


def test_like_chooses_the_device(other_device, tmp_path):
    like, path = tl.asarray([1], device=other_device), tmp_path / "numbers.txt"
    path.write_text("1 2 3 4\n")
    arguments = {
        "full": (2, 2), "fromfunction": (np.add, (2, 2)), "frombuffer": (bytes(8),), "fromiter": ([1], int),
        **dict.fromkeys(["fromfile", "genfromtxt", "loadtxt"], (path,)),
    }  # fmt: skip
    for name in CREATORS - {"fromstring"}:
        assert getattr(np, name)(*arguments.get(name, (2,)), like=like).device is other_device, name
    assert np.fromstring("1 2", sep=" ", like=like).device is other_device


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (np.is_busday, "dates"),
        (np.isnat, "dates"),
        (np.frompyfunc(abs, 1, 1), "abs"),
    ],
)
def test_what_is_lacking_does_not_run_on_the_host(call, words):
    with refused(TypeError, "Tilefire has no", words, "numpy.asarray"):
        call(tl.ones((2, 2)))


def test_mixed_operands():
    host = counting(2, 3)
    x = tl.asarray(host)
    assert_same(host + x, host + host)
    assert_same(np.int32(2) * x, 2 * host)
    assert_same(host[0] < x, host[0] < host)
    assert (np.float64(2) * x.astype(tl.float32)).dtype == np.float64
    for use in (x.__add__, x.__getitem__, tl.share_host, tl.zeros_like):
        with refused(TypeError, "mask"):
            use(np.ma.masked_less(host, 2))
    with refused(TypeError, "mask"):
        tl.asarray(np.ma.masked_less(host, 2), copy=False)
    with refused(TypeError, "would not be changed"):
        tl.nan_to_num(host, copy=False)
    with refused(OverflowError, "does not fit"):
        x.astype(tl.float32) + 10**400
    with refused(TypeError, "matrix"):
        x * host.view(np.matrix)


@full_only
def test_rounding_a_complex_number_keeps_the_sign_of_zero():
    assert np.signbit(np.asarray(tl.round(np.complex64([-0.04 + 2j]), 1)).real).all()


@full_only
def test_out():
    host = counting(2, 3)
    x, out = tl.asarray(host), tl.zeros((2, 3), tl.int32)
    assert np.add(x, x, out=out) is out
    assert_same(out, 2 * host)
    assert tl.negative(x[0], out=out) is out
    assert_same(out, -host[[0, 0]])
    np.multiply(x, 3, out=out, where=x > 4)
    assert out.tolist() == [[-1, -2, -3], [-1, 15, 18]]
    np.sum(x, 0, out=out[1])
    assert out.tolist() == [[-1, -2, -3], [5, 7, 9]]


@full_only
@pytest.mark.parametrize("name", ["sum", "nanprod", "mean", "var", "cumsum", "cumulative_sum", "trace", "add.reduce"])
def test_a_wider_out_widens_the_work(name):
    host, function = np.float32([3e38, 3e38, 1]), operator.attrgetter(name)(np)
    host = np.diag(host) if name == "trace" else host
    expected = function(host.astype(np.float64))
    assert_alike(function(tl.asarray(host), out=tl.zeros(expected.shape)), expected)


@full_only
def test_bounds_that_do_not_fit_never_wrap():
    host = np.uint8([1, 200])
    assert_same(tl.asarray(host).clip(np.int64(300)), host.clip(np.int64(300)))
    assert_same(tl.clip(tl.asarray(host), np.int64(300)), np.clip(host, np.int64(300), None))
    bound = np.uint64([2**63])
    assert_same(tl.clip(tl.asarray([2**62 + 1]), max=bound), np.clip([2**62 + 1], None, bound))


def test_each_part_of_a_complex_number_is_treated_alone():
    host = np.complex64([complex(1.25, np.inf), complex(2, np.nan), complex(3, -np.inf), 4.25j])
    for function in (lambda x: np.round(x, 1), lambda x: np.nan_to_num(x, posinf=np.inf)):
        np.testing.assert_array_equal(np.asarray(function(tl.asarray(host))).view("f"), function(host).view("f"))


def test_out_may_be_on_the_host():
    host = original = counting(2, 3)
    host += tl.asarray(host)
    assert host is original
    np.testing.assert_array_equal(host, 2 * counting(2, 3))
    host @= tl.asarray(counting(3, 3))
    np.testing.assert_array_equal(original, 2 * counting(2, 3) @ counting(3, 3))


def test_a_bad_out_is_left_alone():
    x = tl.asarray(counting(2, 3))
    with refused(TypeError, "float64", "int32"):
        np.divide(x, 2, out=x)
    with refused(ValueError, "(3,)", "(2, 3)"):
        tl.sum(x, axis=0, out=x)
    with refused(TypeError, "list"):
        tl.add(x, x, out=[])
    assert_same(x, counting(2, 3))


def test_another_array_type_gets_its_turn():
    class Larger:
        def __array_ufunc__(self, *_, **__):
            return "ufunc"

        def __array_function__(self, *_):
            return "function"

    assert np.add(tl.ones(1), Larger()) == "ufunc"
    assert np.concatenate([tl.ones(1), Larger()]) == "function"


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_copies_and_pickles_have_their_own_elements(duplicate):
    host = counting(3, 4)
    x = tl.asarray(host)
    twins = tuple(map(duplicate, (x.T, x[:0], x[1, 1], x + 1)))
    x[...] = 0
    assert_all_same(twins, (host.T, host[:0], host[1, 1], host + 1))


def test_a_pickle_names_no_private_module_and_no_device(other_device):
    stored = pickle.dumps(tl.asarray([1, 2], device=other_device), protocol=0)
    assert stored.startswith(b"ctilefire\n_unpickle\n")
    assert pickle.loads(stored).device is tl.default_device()
    with refused(TypeError, "send its id"):
        pickle.dumps(other_device)
