"""tl.fft against numpy.fft, and against scipy.fft for what NumPy lacks."""

import inspect
import itertools

import numpy as np
import pytest
from numpy.exceptions import AxisError
from spectra import NORMS, assert_near, noise
from support import DTYPES, assert_same, counting, full_only, layouts, refused, scattered

import tilefire as tl

ONE_AXIS = ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"]
ANY_AXES = ["fftn", "ifftn", "rfftn", "irfftn"]
TWO_AXES = ["fft2", "ifft2", "rfft2", "irfft2"]
SCIPYS = ["hfftn", "ihfftn", "hfft2", "ihfft2"]


def input_for(name, *shape):
    return noise(*shape, dtype=np.float32 if name.startswith(("rfft", "ihfft")) else np.complex64)


def oracle(name):
    return getattr(pytest.importorskip("scipy.fft") if name in SCIPYS else np.fft, name)


def check(name, host, *arguments, **keywords):
    x = tl.asarray(host)
    expected = oracle(name)(host, *arguments, **keywords)
    assert_near(getattr(tl.fft, name)(x, *arguments, **keywords), expected, (name, arguments, keywords))
    assert_same(x, host)


@pytest.mark.parametrize("name", ONE_AXIS)
def test_lengths_axes_and_norms(name):
    host = input_for(name, 5, 6, 7)
    check(name, host)
    for n, axis in itertools.product((None, 1, 4, 9, 16), (0, 1, -1)):
        check(name, host, n, axis)
    for n, norm in itertools.product((None, 9), NORMS):
        check(name, host, n=n, norm=norm)
    check(name, host, np.int8(3), np.int64(-2))


@pytest.mark.parametrize("name", ANY_AXES + TWO_AXES + SCIPYS)
def test_several_axes(name):
    host = input_for(name, 5, 6, 7)
    for norm in NORMS:
        check(name, host, norm=norm)
    for s, axes in [
        (None, None), (None, (2, 0)), (None, [1]), ((4, 9), (0, 1)), ((4, 9), (-1, -3)), ((-1, 3), (0, 2)),
        ((3, -1), (0, 2)), ((2, 1, 8), (1, 2, 0)), (np.array([3, 4]), np.array([1, 0])),
    ]:  # fmt: skip
        check(name, host, s, axes)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("name", ANY_AXES)
def test_forms_that_numpy_still_takes(name):
    host = input_for(name, 5, 6, 7)
    check(name, host, (4, 9))
    check(name, host, (None, 4), (0, 1))
    check(name, host, (4, None), (0, 1))


@pytest.mark.parametrize("name", ANY_AXES)
def test_an_axis_that_is_listed_twice(name):
    host = input_for(name, 5, 6)
    check(name, host, axes=(0, 0, 1))
    check(name, host, axes=(1, 1))
    check(name, host, (3, 8, 4), (0, 0, 1))


def test_no_axes_give_a_complex_copy():
    x = tl.asarray(noise(2, 3))
    copy = tl.fft.fftn(x, axes=())
    x[...] = 0
    assert_same(copy, noise(2, 3).astype(np.complex64))
    assert_same(tl.fft.ifftn(np.float32(2)), np.complex64(2))


@pytest.mark.parametrize("name", ONE_AXIS + ANY_AXES)
def test_views_and_lazy_input(name):
    host = scattered(6, 10)
    if input_for(name, 1).dtype.kind == "c":
        host = host + 1j * host[::-1]
    function, expected = getattr(tl.fft, name), oracle(name)(host)
    for x in layouts(host):
        assert_near(function(x), expected)
    assert_near(function(tl.broadcast_to(host[0], host.shape)), oracle(name)(np.tile(host[0], (6, 1))))
    assert_near(function(host), expected)


@pytest.mark.parametrize("name", ONE_AXIS + ANY_AXES)
def test_a_result_ignores_later_writes(name):
    host = input_for(name, 3, 4)
    x = tl.asarray(host)
    result = getattr(tl.fft, name)(x)
    x[...] = 0
    assert_near(result, oracle(name)(host))


@pytest.mark.parametrize("name", ONE_AXIS)
def test_empty_input(name):
    check(name, input_for(name, 0, 4))
    empty = input_for(name, 3, 0)
    result, expected = getattr(tl.fft, name)(empty, 4), oracle(name)(empty, 4)
    assert_same(result, np.zeros_like(expected))


@pytest.mark.parametrize(
    "dtype", [each if each.char in "hfFd" else pytest.param(each, marks=full_only) for each in DTYPES]
)
def test_types(dtype):
    host = abs(scattered(3, 8)).astype(dtype)
    wide = host.astype(np.float32 if dtype == np.float16 else dtype if dtype.kind in "fc" else np.float64)
    for name in ONE_AXIS + ANY_AXES:
        if dtype.kind != "c" or not name.startswith(("rfft", "ihfft")):
            assert_near(getattr(tl.fft, name)(host), oracle(name)(wide), name)


def test_the_imaginary_part_of_bin_0_is_ignored():
    assert tl.fft.irfft(np.complex64([4 + 3j, 2j]), 4).tolist() == [1, 0, 1, 2]
    assert tl.fft.irfft(np.complex64([5 + 1j, 2, 7]), 1).tolist() == [5]
    for n in (2, 3, 8, 15, 37, 74):
        assert_near(tl.fft.irfft(np.complex64([n + 1000j]), n), np.ones(n, np.float32))


def test_lengths_follow_the_axes_and_not_the_array():
    assert tl.fft.rfftn(noise(4, 2), s=(4, 2), axes=(1, 0)).shape == (2, 4)
    check("rfftn", noise(4, 2), s=(4, 2), axes=(1, 0))


@pytest.mark.parametrize("axes", [(0, 1), (0, 2), (2, 1)])
def test_two_of_three_axes_in_fortran_order(axes):
    check("fft2", np.asfortranarray(noise(4, 5, 6, dtype=np.complex64)), axes=axes)


@full_only
def test_ones_have_one_frequency():
    expected = np.zeros((1208, 1208), np.complex64)
    expected[0, 0] = expected.size
    assert_near(tl.fft.fft2(tl.ones(expected.shape, tl.float32)), expected)


@pytest.mark.parametrize("name", ONE_AXIS + ANY_AXES + TWO_AXES + SCIPYS)
def test_out(name):
    host = input_for(name, 3, 4)
    function, expected = getattr(tl.fft, name), oracle(name)(host)
    out = tl.zeros(expected.shape[::-1], expected.dtype).T
    assert function(host, None, -1 if name in ONE_AXIS else (0, 1), None, out) is out
    assert_near(out, expected)
    with refused(TypeError, expected.dtype, "int32"):
        function(host, out=tl.zeros(expected.shape, tl.int32))
    with refused(ValueError, expected.shape, (3, 9)):
        function(host, out=tl.zeros((3, 9), expected.dtype))
    with refused(TypeError, "list"):
        function(host, out=[])


def test_out_may_be_the_input_wider_or_taller():
    host = noise(3, 4, dtype=np.complex64)
    x, wide = tl.asarray(host), tl.zeros((3, 4), tl.complex128)
    assert_near(tl.fft.fft(x[:1], out=wide).astype(tl.complex64), np.fft.fft(host[[0, 0, 0]]))
    with refused(ValueError, (3, 1), (3, 4)):
        tl.fft.fft(x, 1, out=wide)
    assert tl.fft.fft(x, out=x) is x
    assert_near(x, np.fft.fft(host))


def test_a_host_input_goes_to_the_device_of_out(other_device):
    out = tl.zeros((0, 4), tl.complex64, device=other_device)
    assert tl.fft.fft(noise(0, 4), out=out) is out


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("fft(x, 0)", ValueError, "fft length 0 1"),
        ("hfft(x, -1)", ValueError, "hfft length -1 1"),
        ("fft(x, 2**40)", ValueError, f"fft {2**40}"),
        ("fft(x, 2.0)", TypeError, "float"),
        ("ifft(x[:, :0])", ValueError, "ifft 0"),
        ("irfft(x[:, :1])", ValueError, "irfft"),
        ("irfft(x[:, :0])", ValueError, "irfft"),
        ("fft(x, axis=2)", AxisError, "fft 2"),
        ("rfft(x, 3, -3)", AxisError, "rfft -3"),
        ("fft(x, axis=2**32)", AxisError, f"{2**32}"),
        ("fft(x[0, 0])", AxisError, "fft rank 0"),
        ("fft(x, norm='none')", ValueError, "fft 'none' 'ortho'"),
        ("ihfft(x, norm=[])", ValueError, "ihfft norm"),
        ("hfftn(x, norm='Ortho')", ValueError, "hfftn 'Ortho'"),
        ("rfft(x + 1j)", TypeError, "rfft complex"),
        ("ihfft(x + 1j)", TypeError, "complex"),
        ("rfftn(x + 1j)", TypeError, "rfftn complex"),
        ("fftn(x, (2,), (0, 1))", ValueError, "fftn 1 2"),
        ("fft2(x, (2,))", ValueError, "fft2 1 2"),
        ("fftn(x, (0, 2), (0, 1))", ValueError, "fftn 0 1"),
        ("fftn(x, (-2, 2), (0, 1))", ValueError, "fftn -2 1"),
        ("fftn(x[:0], (-1, 2), (0, 1))", ValueError, "fftn 0 1"),
        ("fftn(x, (2.5, 2), (0, 1))", TypeError, "float"),
        ("fftn(x, (1, 2, 3))", AxisError, "fftn 3 2"),
        ("fftn(x, axes=(0, 2))", AxisError, "fftn 2"),
        ("fftn(x, (-1,), (2,))", AxisError, "2"),
        ("fft2(x[0])", AxisError, ""),
        ("rfftn(x, axes=())", IndexError, "rfftn"),
        ("irfftn(x[0, 0])", IndexError, "irfftn"),
        ("fftshift(x, 2)", AxisError, "2"),
        ("fftfreq(0)", ZeroDivisionError, "fftfreq 0"),
        ("fftfreq(4, 0)", ZeroDivisionError, ""),
        ("fftfreq(-1)", ValueError, "fftfreq -1"),
        ("rfftfreq(2.0)", ValueError, "rfftfreq 2.0"),
        ("fftfreq(4, dtype='i')", ValueError, "fftfreq int32"),
        ("next_fast_len(-1)", ValueError, "next_fast_len -1"),
        ("next_fast_len(2**62 + 1)", ValueError, "next_fast_len 2^62"),
        ("next_fast_len(2.0)", TypeError, "float"),
    ],
)
def test_refusals(call, error, words):
    with refused(error, *words.split()):
        eval(call, {**vars(tl.fft), "x": tl.ones((3, 4), tl.float32)})


@pytest.mark.parametrize("name", ["fftfreq", "rfftfreq"])
def test_frequencies(name, other_device):
    ours, numpys = getattr(tl.fft, name), getattr(np.fft, name)
    for n, d in itertools.product((1, 2, 7, np.int16(10)), (1, 0.3, -2.0, np.float32(0.1))):
        assert_same(ours(n, d), numpys(n, d))
    assert_same(ours(7, d=0.3, dtype=tl.float32), numpys(7, 0.3).astype(np.float32))
    assert_same(ours(7, tl.asarray(0.3)), numpys(7, 0.3))
    assert ours(3, device=other_device).device is other_device


@pytest.mark.parametrize("name", ["fftshift", "ifftshift"])
def test_shifts(name):
    host, ours, numpys = counting(3, 4, 5), getattr(tl.fft, name), getattr(np.fft, name)
    for x in layouts(host):
        for axes in (None, 0, (-1, 1), (2, 2), ()):
            assert_same(ours(x, axes), numpys(host, axes))
    assert_same(ours(host[:0]), host[:0])
    assert ours(np.int32(3)).tolist() == 3


def test_fast_lengths():
    scipys = pytest.importorskip("scipy.fft")
    for target, real in itertools.product([*range(300), 10**6 + 1, 2**40 + 1], (False, True)):
        assert tl.fft.next_fast_len(target, real) == scipys.next_fast_len(target, real), (target, real)


def test_numpys_functions_stay_on_the_device():
    assert set(np.fft.__all__) <= set(tl.fft.__all__)
    host = noise(4, 6)
    for name in ONE_AXIS + ANY_AXES + TWO_AXES:
        function, arguments = getattr(np.fft, name), (5, 0) if name in ONE_AXIS else ((5, 3), (1, 0))
        assert_near(function(tl.asarray(host)), function(host), name)
        assert_near(function(tl.asarray(host), *arguments, "ortho"), function(host, *arguments, "ortho"), name)
    out = tl.zeros((4, 6), tl.complex64)
    assert np.fft.fft(a=host, norm=None, out=out) is out
    assert_near(out, np.fft.fft(host))
    assert_same(np.fft.ifftshift(np.fft.fftshift(tl.asarray(host), 1), axes=1), host)


def test_scipys_functions_reach_ours():
    scipys, host = pytest.importorskip("scipy.fft"), noise(4, 6)
    for name in [*ONE_AXIS, *ANY_AXES, *TWO_AXES, *SCIPYS, "fftshift", "ifftshift"]:
        assert_near(getattr(scipys, name)(tl.asarray(host)), getattr(scipys, name)(host), name)
    assert_same(scipys.fftfreq(5, 0.5, xp=tl), np.fft.fftfreq(5, 0.5))


def test_scipys_hints_change_nothing():
    host = noise(4, 6)
    x = tl.asarray(host)
    for name in ONE_AXIS + ANY_AXES + TWO_AXES + SCIPYS:
        function = getattr(tl.fft, name)
        assert_same(function(x, overwrite_x=True, workers=-1), function(x))
    assert_same(x, host)


def test_every_function_is_described():
    assert [name for name in tl.fft.__all__ if not inspect.getdoc(getattr(tl.fft, name))] == []


@pytest.mark.parametrize("n", [257, 514])
def test_the_ends_of_a_real_spectrum_are_real(n):
    x = noise(3, n, dtype=np.float32)
    for transform in (tl.fft.rfft, tl.fft.fft):
        assert not np.asarray(transform(x))[:, [0, n // 2 * (n % 2 == 0)]].imag.any()


def test_a_real_transform_overflows_no_sooner_than_its_result():
    x = np.zeros(16, np.float32)
    x[0] = 3e38
    assert_same(tl.fft.rfft(x), np.full(9, 3e38, np.complex64))
