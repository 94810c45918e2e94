"""lfilter, sosfilt and their states, against SciPy.

A program is built for each type and order, so the quick tests keep to float64, and to one or two sections.
"""

import numpy as np
import pytest
from support import assert_same, full_only, layouts, refused, scattered

import tilefire as tl

signal = pytest.importorskip("scipy.signal")

B, A = signal.butter(2, 0.2)
SOS = signal.cheby1(4, 1, 0.3, output="sos")
LONG = 70_001  # long enough for a carry of three levels, with a ragged end at each


def noise(*shape, dtype=np.float64):
    real, imaginary = np.random.default_rng(shape).standard_normal((2, *shape))
    return (real + 1j * imaginary if np.dtype(dtype).kind == "c" else real).astype(dtype)


def assert_near(actual, expected, ulps=100):
    """Within so many roundings of the largest result, and with NaN and infinity in the same places."""
    if isinstance(expected, tuple):
        assert isinstance(actual, tuple)
        for pair in zip(actual, expected, strict=True):
            assert_near(*pair, ulps)
        return
    assert isinstance(actual, tl.Array)
    slack = ulps * np.finfo(expected.dtype).eps * np.abs(expected[np.isfinite(expected)]).max(initial=0)
    np.testing.assert_allclose(np.asarray(actual), expected, rtol=0, atol=slack, strict=True)


def compare(name, *arguments, ulps=100, **options):
    with np.errstate(all="ignore"):
        expected = getattr(signal, name)(*arguments, **options)
    assert_near(getattr(tl.signal, name)(*arguments, **options), expected, ulps)


def state_shape(shape, axis, order):
    return tuple(order if i == axis % len(shape) else length for i, length in enumerate(shape))


@pytest.mark.parametrize(
    ("shape", "axis"),
    [((1,), 0), ((300,), -1), ((LONG,), 0), ((3, 9001), 1), ((9001, 3), 0), ((2, 4100, 9), 1), ((700, 5), 1)],
)
def test_any_axis_with_and_without_a_state(shape, axis):
    x = noise(*shape)
    compare("lfilter", B, A, x, axis)
    compare("lfilter", B * 3, A * 3, x, axis, noise(*state_shape(shape, axis, 2)))
    compare("sosfilt", SOS, x, axis)
    compare("sosfilt", SOS, x, axis, noise(2, *state_shape(shape, axis, 2)))


def test_views_and_lazy_inputs():
    host, zi = scattered(4, 5, 33, dtype=np.float64), scattered(2, 4, 2, 33, dtype=np.float64)
    for x, state in zip(layouts(host), layouts(zi), strict=True):
        assert_near(tl.signal.sosfilt(SOS, x, 1, state), signal.sosfilt(SOS, host, 1, zi))
        assert_near(tl.signal.lfilter(B, A, x, 1, state[1]), signal.lfilter(B, A, host, 1, zi[1]))


@full_only
def test_large_views_are_read_in_place():
    host = scattered(3, LONG, dtype=np.float64)
    for x in layouts(host):
        assert_near(tl.signal.sosfilt(SOS, x), signal.sosfilt(SOS, host))
    assert_near(
        tl.signal.sosfilt(SOS, tl.broadcast_to(tl.asarray(host[0]), host.shape))[2], signal.sosfilt(SOS, host[0])
    )


def test_short_lines_get_the_same_numbers_as_in_scipy():
    """Its build may fuse a product with a sum, which changes nothing where the products are exact."""
    x, sos = noise(3, 500), [[1, 2, 1, 1, -0.5, 0.25], [0.5, -1, 2, 1, 1, 0.5]]
    assert_same(tl.signal.sosfilt(sos, x), signal.sosfilt(sos, x))
    assert_same(tl.signal.lfilter(sos[0][:3], sos[0][3:], x), signal.lfilter(sos[0][:3], sos[0][3:], x))


def test_lines_may_share_a_state():
    compare("lfilter", B, A, noise(3, 20), zi=noise(1, 2))


def test_blocks_give_what_the_whole_does():
    x, state, blocks = tl.asarray(noise(LONG)), np.zeros((2, 2)), []
    for start, stop in ((0, 1), (1, 1), (1, 30_000), (30_000, LONG)):
        y, state = tl.signal.sosfilt(SOS, x[start:stop], zi=state)
        blocks.append(y)
    assert_near(tl.concat(blocks), signal.sosfilt(SOS, noise(LONG)))


def test_the_same_bits_each_time():
    x = tl.asarray(noise(LONG))
    assert len({np.asarray(tl.signal.sosfilt(SOS, x)).tobytes() for _ in range(5)}) == 1


def test_empty_signals():
    assert_same(tl.signal.sosfilt(SOS, np.zeros((0, 4))), np.zeros((0, 4)))
    for a in (A, [1.0]):
        y, final = tl.signal.lfilter(B, a, np.zeros((3, 0)), zi=[[1.0, 2.0]])
        assert_same(y, np.zeros((3, 0)))
        assert_same(final, np.array([[1.0, 2.0]] * 3))


def test_a_numerator_alone_keeps_nan_near():
    assert_same(tl.signal.lfilter([0.5, 0.5], [1], [2, np.nan, 4, 6, 8]), np.array([1, np.nan, np.nan, 5, 7]))
    compare("lfilter", [0.5, 0.5], 4, noise(2), zi=[3.0])
    compare("lfilter", [3.0], [2.0], noise(5), zi=np.zeros(0))


@pytest.mark.parametrize("length", [3, 200])
def test_a_long_numerator(length):
    compare("lfilter", noise(50), A, noise(length))
    compare("lfilter", noise(50), A, noise(length), zi=noise(49))


@full_only
@pytest.mark.parametrize("a", [[2.0], A])
@pytest.mark.parametrize("axis", range(4))
def test_a_long_numerator_on_any_axis(a, axis):
    shape = (5, 3, 4, 6)
    compare("lfilter", noise(40), a, noise(*shape), axis, noise(*state_shape(shape, axis, 39)))


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_nan_and_infinity_reach_only_what_follows(bad):
    x = noise(2, LONG)
    x[0, 40_000] = bad
    compare("sosfilt", SOS, x, zi=np.zeros((2, 2, 2)))
    compare("lfilter", [1, 1, 1], [1, -0.3, -0.2], x)  # which keeps an infinity for ever


def test_nan_in_a_later_section_stays_out_of_earlier_ones():
    compare("sosfilt", SOS, noise(LONG), zi=[[1, 2], [np.nan, 0]])


def test_integrators_are_exact_on_whole_numbers():
    x = scattered(LONG, dtype=np.float64)
    assert_same(tl.signal.lfilter([1], [1, -1, 0], x), x.cumsum())
    assert_same(tl.signal.lfilter([1], [1, -2, 1], x), x.cumsum().cumsum())


@pytest.mark.parametrize("a", [[1, -2, 0.5], [1, -1.001, 0], [1, -1.9, 1.0002], [1, -1e200, 0]])
def test_unstable_filters(a):
    x = np.zeros(LONG)
    x[-2000] = 1e-300
    compare("lfilter", [1], a, x, ulps=1000)
    assert not np.asarray(tl.signal.lfilter([1], a, x))[:-2000].any()


def test_an_unstable_filter_undoes_an_exact_convolution():
    x, a = scattered(LONG, dtype=np.float64), [1, -3, 1]
    assert_same(tl.signal.lfilter([1], a, np.convolve(x, a)[:LONG]), x)


def errors_against_long_double(name, coefficients, dtype):
    """Our error and SciPy's, for noise, for noise on a constant, and for a tone that the filter may remove."""
    coefficients = [np.asarray(each, dtype) for each in coefficients]
    hiss = noise(3_000_000)  # many times what any of the filters remembers, or the errors would be a matter of luck
    for x in (hiss, 1 + hiss / 100, np.sin(0.7 * np.arange(len(hiss))) + hiss / 100):
        arguments = [*coefficients, x.astype(dtype)]
        exact = getattr(signal, name)(*(each.astype(np.longdouble) for each in arguments))
        yield [np.linalg.norm(np.asarray(getattr(each, name)(*arguments)) - exact) for each in (tl.signal, signal)]


NARROW = [
    ("sosfilt", [signal.butter(4, 0.001, output="sos")], np.float64),
    ("lfilter", signal.iirnotch(0.01, 3000), np.float64),
    pytest.param("lfilter", signal.iirnotch(0.01, 3000), np.float32, marks=full_only),
    pytest.param("lfilter", signal.butter(8, 0.01), np.float64, marks=full_only),
    pytest.param("lfilter", signal.butter(8, 0.15), np.float32, marks=full_only),
    *(
        pytest.param("sosfilt", [sos], dtype, marks=full_only)
        for dtype in (np.float32, np.float64)
        for sos in (
            signal.butter(8, 0.001, output="sos"),
            signal.butter(8, 0.001, "high", output="sos"),
            signal.ellip(4, 1, 80, [0.01, 0.0102], "band", output="sos"),
        )
    ),
]


@pytest.mark.skipif(np.finfo(np.longdouble).eps > 1e-18, reason="long double is no wider than double")
@pytest.mark.parametrize(("name", "coefficients", "dtype"), NARROW)
def test_narrow_filters_are_as_accurate_as_a_plain_loop(name, coefficients, dtype):
    for ours, scipys in errors_against_long_double(name, coefficients, dtype):
        assert ours <= 2 * scipys


@full_only
@pytest.mark.parametrize("order", [1, 5, 20, 64, 65, 700])
def test_any_order(order):
    a = np.append(1, noise(order) / (2 * order))
    length = 300_000 if order <= 64 else 2000
    compare("lfilter", noise(order + 1), a, noise(length, 2), 0, noise(order, 2))


@full_only
def test_many_sections():
    sos = np.tile(signal.iirnotch(0.3, 5), (19, 1, 1)).reshape(19, 6)
    compare("sosfilt", sos, noise(2, LONG), zi=noise(19, 2, 2))


@full_only
@pytest.mark.parametrize("given", "fdFD")
@pytest.mark.parametrize("dtype", "hfdFD")
def test_result_types(given, dtype):
    turn = np.exp(0.4j * np.arange(3)) if given in "FD" else np.ones(3)
    x = (noise(LONG, dtype=dtype) if dtype != "h" else scattered(LONG, dtype=dtype))[: LONG if given == dtype else 50]
    sos = (SOS * np.tile(turn, 2)).astype(given)
    compare("sosfilt", sos, x, zi=noise(2, 2, dtype="f"))
    compare("sosfilt", sos, x[:50], zi=noise(2, 2, dtype="D"))
    compare("lfilter", 2j * sos[0, :3], (1 + 1j) * sos[0, 3:], x[:50])
    compare("lfilter", sos[0, :3], sos[0, 3:4], x[:50], zi=noise(2, dtype="f"))


def test_integers_become_floats():
    assert_same(tl.signal.lfilter([1, 0, 0], [2, -2], [2, 4, 6]), np.array([1.0, 3, 6]))


def test_steady_states():
    for b, a in ((B, A), ([1, 2, 3], [2]), ([1], [4, 2, 1]), ([1j, 2], [2, 1j]), (np.float32(B), np.float32(A))):
        compare("lfilter_zi", b, a)
    assert_same(tl.signal.lfilter_zi([1], [0, 4, 2, 1]), tl.signal.lfilter_zi([1], [4, 2, 1]))
    for sos in (SOS, 2 * SOS, SOS.astype(np.float32), [[1, 2, 1, 1, 0, 0]]):
        compare("sosfilt_zi", np.asarray(sos))
    with refused(np.linalg.LinAlgError, "pole at 1"):
        tl.signal.lfilter_zi([1], [1, -1])


def test_states_from_the_past():
    compare("lfiltic", [1, 2, 3], [2, 1], [1.0, 2, 3], [4.0])
    compare("lfiltic", B, A, [1.0, 2])
    compare("lfiltic", B, A, [], [1.0, 2, 3])
    x = noise(30)
    y = tl.signal.lfilter(B, A, x)
    assert_near(
        tl.signal.lfilter(B, A, x[20:], zi=tl.signal.lfiltic(B, A, y[19::-1], x[19::-1]))[0], np.asarray(y)[20:]
    )


@pytest.mark.parametrize("padtype", ["odd", "even", "constant", None])
@pytest.mark.parametrize("padlen", [None, 0, 39])
def test_both_ways(padtype, padlen):
    compare("filtfilt", B, A, noise(40, 3), 0, padtype, padlen)
    compare("sosfiltfilt", SOS, noise(2, 40), -1, padtype, padlen)


def test_both_ways_with_an_odd_order_and_on_views():
    sos, host = signal.butter(3, 0.3, output="sos"), scattered(3, 30, 2, dtype=np.float64)
    for x in layouts(host):
        assert_near(tl.signal.sosfiltfilt(sos, x, 1), signal.sosfiltfilt(sos, host, 1))


def test_the_padding_of_integers_does_not_wrap():
    x = np.arange(250, 0, -10, dtype=np.uint8)
    assert_near(tl.signal.filtfilt(B, A, x), signal.filtfilt(B, A, x.astype(float)))


@full_only
@pytest.mark.parametrize("dtype", "fdD")
def test_both_ways_on_a_long_signal(dtype):
    compare("sosfiltfilt", SOS.astype(dtype), noise(3 * LONG, dtype=dtype))
    compare("filtfilt", noise(9), 1, noise(LONG, dtype=dtype))


@pytest.mark.parametrize("irlen", [None, 20, 60])
def test_gustafssons_method(irlen):
    compare("filtfilt", B, A, noise(100), method="gust", irlen=irlen)


@full_only
@pytest.mark.parametrize("irlen", [None, 40])
def test_gustafssons_method_on_other_axes_and_types(irlen):
    compare("filtfilt", B, A, noise(2, 100, 3), 1, method="gust", irlen=irlen)
    compare("filtfilt", B, A, noise(100, dtype="D"), method="gust", irlen=irlen)
    compare("filtfilt", np.float32(B), np.float32(A), noise(100, dtype="f"), method="gust", irlen=irlen)
    compare("filtfilt", [3.0], [2.0], noise(100), method="gust", irlen=irlen)


@full_only
def test_gustafssons_method_on_a_complex_filter_has_no_direction():
    """SciPy drops the imaginary parts of this problem's matrix, so it is no reference here."""
    b, a, x = B * 1j, A * [1, 1j, -1], noise(100)
    backwards = np.asarray(tl.signal.filtfilt(b, a, x[::-1], method="gust"))
    assert_near(tl.signal.filtfilt(b, a, x, method="gust"), backwards[::-1])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        ("lfilter([], A, x)", ValueError, ["b has shape (0,)"]),
        ("lfilter(B, [A], x)", ValueError, ["a has shape (1, 3)"]),
        ("lfilter(['1'], A, x)", TypeError, ["b is of"]),
        ("lfilter(B, [0, 1], x)", ValueError, ["lfilter", "a[0] is 0"]),
        ("lfilter(B, [1] * 65537, x)", ValueError, ["65537", "65536"]),
        ("lfilter(B, A, x, 2)", np.exceptions.AxisError, ["axis 2"]),
        ("lfilter(B, A, 1.0)", np.exceptions.AxisError, ["axis -1"]),
        ("lfilter(B, A, x, zi=[1.0, 2])", ValueError, ["(2)", "(3, 2)"]),
        ("lfilter(B, A, x, zi=[[1.0]])", ValueError, ["(1, 1)", "(3, 2)"]),
        ("sosfilt(SOS[:, :5], x)", ValueError, ["(2, 5)", "6"]),
        ("sosfilt(SOS[:0], x)", ValueError, ["0 sections"]),
        ("sosfilt(SOS.repeat(2049, 0), x)", ValueError, ["4098", "4096"]),
        ("sosfilt(2 * SOS, x)", ValueError, ["section 0", "start with 1"]),
        ("sosfilt(SOS, x, zi=x[None, :, :2])", ValueError, ["(1, 3, 2)", "(2, 3, 2)"]),
        ("lfilter_zi(B, [0, 0])", ValueError, ["denominator is 0"]),
        ("lfiltic(B, [0, 1], [1])", ValueError, ["a[0] is 0"]),
        ("lfiltic(B, A, x)", ValueError, ["(3, 9)", "vectors"]),
        ("filtfilt(B, A, x)", ValueError, ["9 elements", "padlen", "9"]),
        ("filtfilt(B, A, x, padtype='wrap')", ValueError, ["'wrap'", "'odd'"]),
        ("filtfilt(B, A, x, method='best')", ValueError, ["'best'", "'gust'"]),
        ("filtfilt(B, A, x, method='gust', irlen=0)", ValueError, ["irlen 0"]),
        ("sosfiltfilt(SOS, x)", ValueError, ["padlen", "15"]),
    ],
)
def test_errors(call, error, words):
    with refused(error, *words):
        eval(call, vars(tl.signal) | {"B": B, "A": A, "SOS": SOS, "x": np.ones((3, 9))})
