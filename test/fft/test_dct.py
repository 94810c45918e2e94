"""The cosine and sine transforms against scipy.fft."""

import itertools

import numpy as np
import pytest
from numpy.exceptions import AxisError
from spectra import NORMS, assert_near, noise, relative_error
from support import DTYPES, assert_same, full_only, layouts, refused, scattered

import tilefire as tl

scipys = pytest.importorskip("scipy.fft")

NAMES = ["dct", "idct", "dst", "idst"]
TYPES = [1, 2, 3, 4]
every_transform = pytest.mark.parametrize(("name", "type"), list(itertools.product(NAMES, TYPES)))
every_method = pytest.mark.parametrize(("name", "type"), list(itertools.product(("dct", "dst"), TYPES)))


def check(name, host, *arguments, **keywords):
    x = tl.asarray(host)
    expected = getattr(scipys, name)(host, *arguments, **keywords)
    assert_near(getattr(tl.fft, name)(x, *arguments, **keywords), expected, (host.shape, arguments, keywords))
    assert_same(x, host)


def shortest(name, type):
    return 2 if type == 1 and "dct" in name else 1


@every_method
def test_short_lengths(name, type):
    for n in range(shortest(name, type), 14):
        check(name, noise(5, n), type)
        check(name, noise(5, n), type, norm="ortho")


@every_transform
def test_norms_and_ends(name, type):
    """The method depends on whether the length is even, and on whether it has a large prime factor."""
    for n, norm, orthogonalize in itertools.product((6, 7, 37, 74), NORMS, (None, False, True)):
        check(name, noise(3, n), type, norm=norm, orthogonalize=orthogonalize)


@every_method
def test_cutting_and_padding_along_each_axis(name, type):
    for n, axis in itertools.product((None, 3, 8, 37, 74), (0, 1, -1)):
        check(name, noise(5, 6, 7), type, n, axis)


@every_transform
def test_several_axes(name, type):
    host = noise(5, 6, 7)
    for s, axes in [(None, None), (None, (2, 0)), (None, 1), ((4, 9), None), ((-1, 3), (-1, 0)), (8, 1)]:
        check(name + "n", host, type, s, axes)
    check(name + "n", host, type, norm="ortho")
    check(name + "n", host, type, norm="forward", orthogonalize=True)


def test_the_default_type_and_scipys_hints():
    for name in NAMES:
        check(name, noise(4, 6))
        check(name + "n", noise(4, 6))
        check(name, noise(4, 6), 3, None, 0, "ortho", False, -1, False)
    x = tl.asarray(noise(4, 6))
    tl.fft.dct(x, overwrite_x=True)
    assert_same(x, noise(4, 6))


@every_method
def test_views_and_lazy_input(name, type):
    host, function = scattered(5, 6), getattr(tl.fft, name + "n")
    expected = getattr(scipys, name + "n")(host, type)
    for x in layouts(host):
        assert_near(function(x, type), expected)
    repeated = getattr(scipys, name + "n")(np.tile(host[0], (5, 1)), type)
    assert_near(function(tl.broadcast_to(host[0], host.shape), type), repeated)


@every_method
def test_a_result_has_its_own_elements(name, type):
    for axes in (None, ()):
        host = noise(3, 4)
        x = tl.asarray(host)
        result = getattr(tl.fft, name + "n")(x, type, axes=axes)
        x[...] = 0
        assert_near(result, getattr(scipys, name + "n")(host, type, axes=axes))
        result[...] = 1
        assert_same(x, np.zeros_like(host))


@every_method
def test_axes_keep_their_order_in_memory(name, type):
    x = tl.permute_dims(tl.asarray(noise(3, 4, 5)), (2, 0, 1))
    for axis, n in itertools.product(range(3), (5, 6, 37, 74)):
        y = getattr(tl.fft, name)(x, type, n, axis, "ortho")
        assert tl.permute_dims(y, (1, 2, 0)).strides == tl.zeros(y.shape[1:] + y.shape[:1], y.dtype).strides


@every_method
def test_complex_input(name, type):
    check(name, noise(3, 6, dtype=np.complex64), type)
    check(name + "n", noise(3, 6, dtype=np.complex64), type, (4, 5), norm="ortho")


@pytest.mark.parametrize(
    "dtype", [each if each.char in "hd" else pytest.param(each, marks=full_only) for each in DTYPES]
)
def test_types(dtype):
    for name, type in itertools.product(("dct", "dst"), TYPES):
        check(name + "n", abs(scattered(5, 6)).astype(dtype), type)


def test_empty_input_and_the_extreme_ranks():
    for type in TYPES:
        check("dct", noise(0, 4), type)
        check("dst", noise(3, 0), type, 4)
        check("dctn", noise(*[1] * 14, 3, 4), type, axes=(-2, -1))
    assert_same(tl.fft.dctn(np.float32(3)), np.float32(3))


def test_nan_stays_in_its_line():
    host = noise(4, 6)
    host[1, 2] = np.nan
    for name, type in itertools.product(("dct", "dst"), TYPES):
        assert np.isnan(np.asarray(getattr(tl.fft, name)(host, type))).any(axis=1).tolist() == [0, 1, 0, 0]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("dct(x, 0)", ValueError, "dct type 0 1 4"),
        ("idstn(x, 5)", ValueError, "idstn type 5 1 4"),
        ("dct(x, 2**32 + 2)", ValueError, "dct type"),
        ("dct(x, 'II')", TypeError, "str"),
        ("dst(x, n=0)", ValueError, "dst length 0 1"),
        ("dct(x[:, :0])", ValueError, "dct length 0 1"),
        ("idct(x[:, :1], 1)", ValueError, "idct length 1 2"),
        ("dst(x, 1, 2**30)", ValueError, f"dst {2**30} {2**30 - 1}"),
        ("dct(x, axis=2)", AxisError, "dct 2"),
        ("dct(x[0, 0])", AxisError, "dct rank 0"),
        ("dct(x, norm='unit')", ValueError, "dct 'unit' 'ortho'"),
        ("dctn(x, axes=(0, -2))", ValueError, "dctn 0 twice"),
        ("dctn(x, s=(2,), axes=(0, 1))", ValueError, "dctn 1 2"),
        ("dctn(x, s=(2**31, 2**30))", MemoryError, "dctn"),
    ],
)
def test_refusals(call, error, words):
    with refused(error, *words.split()):
        eval(call, {**vars(tl.fft), "x": tl.ones((3, 4), tl.float32)})


def errors(name, type, host):
    """Ours and SciPy's, against SciPy in a wider type."""
    exact = getattr(scipys, name)(host.astype(np.longdouble), type)
    return [relative_error(getattr(module, name)(host, type), exact) for module in (tl.fft, scipys)]


@full_only
@every_method
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_error_is_within_twice_scipys(name, type, dtype):
    if np.finfo(np.longdouble).eps == np.finfo(dtype).eps:
        pytest.skip("there is no wider type to compare with")
    for n in [*range(shortest(name, type), 131), 255, 256, 257, 1000, 1009, 4095, 4096, 4097, 65537, 3**11, 2**18]:
        ours, theirs = errors(name, type, noise(max(4096 // n, 1), n, dtype=dtype))
        assert ours <= 2 * theirs, n


@full_only
@every_method
@pytest.mark.parametrize("shape", [(512, 300), (301, 511), (20, 8192)])
def test_arrays_that_get_kernels_of_their_own(name, type, shape):
    check(name + "n", noise(*shape), type, norm="ortho")
