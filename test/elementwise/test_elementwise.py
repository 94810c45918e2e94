"""Each elementwise name and operator reaches the right function, and gives NumPy's type."""

import itertools
import math
import operator
from unittest import mock

import numpy as np
import pytest
from support import DTYPES, assert_same, full_only, outcome, read_together

import tilefire as tl

FLOAT_UNARY = """
    negative positive square reciprocal abs sign floor ceil trunc round isnan isinf isfinite signbit logical_not
    sqrt rsqrt cbrt exp exp2 expm1 log log2 log10 log1p sigmoid sin cos tan asin acos atan sinh cosh tanh asinh acosh
    atanh erf erfc gamma lgamma"""
FLOAT_BINARY = """
    add subtract multiply divide floor_divide remainder pow minimum maximum equal not_equal less less_equal greater
    greater_equal logical_and logical_or logical_xor atan2 hypot logaddexp copysign"""
INTEGER_BINARY = "bitwise_and bitwise_or bitwise_xor bitwise_left_shift bitwise_right_shift"
UNARY = [*FLOAT_UNARY.split(), "real", "imag", "conj", "bitwise_invert"]
BINARY = [*FLOAT_BINARY.split(), *INTEGER_BINARY.split(), "nextafter"]


def from_math(function):
    return np.vectorize(lambda x: math.nan if x < 0 and x % 1 == 0 else function(x))


# What NumPy lacks: the values, and a function of NumPy's with the same types.
BEYOND_NUMPY = {
    "rsqrt": (lambda x: 1 / np.sqrt(x), np.sqrt),
    "sigmoid": (lambda x: 1 / (1 + np.exp(-x)), np.exp),
    "erf": (np.vectorize(math.erf), np.cbrt),
    "erfc": (np.vectorize(math.erfc), np.cbrt),
    "gamma": (from_math(math.gamma), np.cbrt),
    "lgamma": (from_math(math.lgamma), np.cbrt),
}


def check_by_value(names, dtype, *hosts):
    arrays = [tl.asarray(host) for host in hosts]
    results = read_together([getattr(tl, name)(*arrays) for name in names], dtype)
    for name, result in zip(names, results, strict=True):
        reference = BEYOND_NUMPY[name][0] if name in BEYOND_NUMPY else getattr(np, name)
        with np.errstate(all="ignore"):
            # OpenCL allows its least accurate functions 16 rounding errors. It sets no bound for lgamma.
            np.testing.assert_allclose(result, reference(*hosts), rtol=1e-13, err_msg=name)


@full_only
def test_unary_functions_of_floats():
    x = np.array([-2.5, -0.75, 0.125, 0.5, 1.5, 3.75, np.inf, np.nan])
    check_by_value(FLOAT_UNARY.split(), np.float64, x)


def test_binary_functions_of_floats():
    x = np.array([-2.5, -0.75, 0.0, 0.5, 1.5, 3.75, 0.0, 7.0])
    y = np.array([2.0, -0.75, 0.0, -3.0, 0.0, 1.25, 2.0, 4.0])
    check_by_value(FLOAT_BINARY.split(), np.float64, x, y)
    assert_same(tl.nextafter(tl.asarray(x), tl.asarray(y)), np.nextafter(x, y))


def test_functions_of_bits():
    x, y = np.int32([-77, 12, 5, 1 << 20]), np.int32([3, 10, 0, 6])
    check_by_value(INTEGER_BINARY.split(), np.int32, x, y)
    assert_same(tl.bitwise_invert(x), ~x)


@full_only
def test_parts_of_complex_numbers():
    z = np.complex64([3 + 4j, -5 - 12j])
    x = tl.asarray(z)
    parts = [tl.real(x), tl.imag(x), tl.conj(x), x.real, x.imag, x.conj(), 2j * x]
    np.testing.assert_array_equal(read_together(parts, z.dtype), [z.real, z.imag, z.conj()] * 2 + [2j * z])


def test_numpy_names_are_the_same_functions():
    aliases = """absolute conjugate mod power true_divide bitwise_not invert left_shift right_shift arcsin arccos arctan
        arctan2 arcsinh arccosh arctanh"""
    for alias in aliases.split():
        assert getattr(np, getattr(tl, alias).__name__) is getattr(np, alias)
    assert (tl.concatenate, tl.amin, tl.amax) == (tl.concat, tl.min, tl.max)


ARITHMETIC = "add sub mul truediv floordiv mod pow and or xor lshift rshift"
COMPARISONS = "eq ne lt le gt ge"


@full_only
def test_operators_forward_and_reflected():
    x, y = np.int32([7, 2, 3, 1]), np.int32([2, 5, 3, 4])
    a, b = tl.asarray(x), tl.asarray(y)
    binary = [getattr(operator, f"__{name}__") for name in f"{ARITHMETIC} {COMPARISONS}".split()]

    def everything(x, y):
        forward, reflected = [op(x, y) for op in binary], [op(3, y) for op in binary]
        return [*forward, *reflected, -x, +x, ~x, abs(y - x), *divmod(x, y), *divmod(9, y)]

    np.testing.assert_array_equal(read_together(everything(a, b), np.float64), everything(x, y))


@full_only
@pytest.mark.parametrize("name", ARITHMETIC.split())
def test_operators_in_place(name):
    op = getattr(operator, f"__i{name}__")
    host = np.array([7, 2, 3, 12], np.float32 if name == "truediv" else np.int32)
    x = tl.asarray(host)
    view = x[1:]
    assert op(view, 2) is view
    op(host[1:], 2)
    assert_same(x, host)


def test_in_place_follows_same_kind_casting():
    for target, value in itertools.product(DTYPES, [*(np.ones(0, dtype) for dtype in DTYPES), True, 1, 1.5, 1j]):
        refused = isinstance(outcome(operator.iadd, np.ones(0, target), value), type)
        result = outcome(operator.iadd, tl.ones(0, target), value)
        assert result is TypeError if refused else result.dtype == target, (target, value)


def test_in_place_cannot_grow_its_target():
    x = tl.asarray(np.int32([1, 2, 3]))
    with pytest.raises(ValueError, match=r"\(1, 3\)"):
        x += tl.ones((1, 3), tl.int32)
    assert x.tolist() == [1, 2, 3]


@pytest.mark.parametrize("left", [np.float32([1, 2]), np.float32(2), np.float64(2), np.array(2), np.True_, [1, 2]])
def test_numpy_on_the_left_defers(left):
    for op in (operator.add, operator.mul, operator.lt, operator.eq):
        result = op(left, tl.ones(2, tl.float32))
        assert isinstance(result, tl.Array)
        assert result.dtype == op(left, np.ones(2, np.float32)).dtype


def test_other_types_get_their_turn():
    class Other:
        def __radd__(self, _):
            return "reflected"

    x = tl.ones(2)
    assert x + Other() == "reflected"
    assert (operator.eq(x, None).shape, operator.eq(x, mock.ANY)) == ((2,), True)
    for op in (operator.mul, operator.imul, operator.lt):
        with pytest.raises(TypeError):
            op(x, None)


@full_only
def test_integers_of_64_bits_stay_exact():
    assert (tl.asarray([1, -1]) + (2**63 - 2)).tolist() == [2**63 - 1, 2**63 - 3]
    assert (tl.asarray([0, 1]) + -(2**63)).tolist() == [-(2**63), 1 - 2**63]
    assert (tl.asarray([0, 1], tl.uint64) + (2**64 - 2)).tolist() == [2**64 - 2, 2**64 - 1]
    assert (tl.asarray([0, 1], tl.uint64) + np.uint64(2**64 - 2)).tolist() == [2**64 - 2, 2**64 - 1]


@full_only
def test_integers_beyond_64_bits():
    x = tl.asarray([0, 2**64 - 1], tl.uint64)
    results = read_together([x < 2**64, x == 2**64, x > -(2**70), x / 2**70, x.astype(float) * 2**70], np.float64)
    np.testing.assert_array_equal(results, [[1, 1], [0, 0], [1, 1], [0, 2**-6], [0, 2.0**134]])
    for number in (2**64, -(2**63) - 1):
        with pytest.raises(OverflowError, match=str(number)):
            x + number


@full_only
def test_clip():
    host = np.uint8([0, 3, 100, 255])
    x, limits = tl.asarray(host), np.uint8([9, 1, 9, 200])
    bounds = [(2, 50), (None, 50), (2, None), (None, None), (-1, 300), (None, 300), (-1, None), (limits, 99), (50, 2)]
    results = [tl.clip(x, *pair) for pair in bounds] + [x.clip(max=4)]
    assert {result.dtype for result in results} == {tl.dtype(tl.uint8)}
    expected = [np.minimum(np.maximum(host.astype(int), -1 if a is None else a), b or 999) for a, b in bounds]
    np.testing.assert_array_equal(read_together(results, np.uint8), [*expected, [0, 3, 4, 4]])


@full_only
def test_functions_take_host_values():
    assert_same(tl.add(1, 2.5), np.float64(3.5))
    assert_same(tl.where([True, False], 1, np.int8([5, 6])), np.int8([1, 6]))
    assert tl.add(2.5, np.float32(1)).dtype == tl.float32
    with pytest.raises(TypeError, match="not a type"):
        tl.add("1", 2)


def test_round_and_astype_methods():
    x = tl.asarray(np.float32([0.5, 1.5, -2.7]))
    assert_same(x.round().astype(tl.int8), np.int8([0, 2, -3]))
    assert tl.astype(x, tl.float32, copy=False) is x
    assert x.astype(tl.float32) is not x


# Result types. A lazy result has its type at once, so these build nothing.

SCALARS = [True, 3, 2.5, 1j, *(dtype.type(1) for dtype in DTYPES)]


def result_type(function, *operands):
    with np.errstate(all="ignore"):
        result = outcome(function, *operands)
    if isinstance(result, type):
        return TypeError if issubclass(result, TypeError) else ValueError
    return result.dtype


def check_type(name, *hosts):
    reference = BEYOND_NUMPY[name][1] if name in BEYOND_NUMPY else getattr(np, name)
    expected = result_type(reference, *hosts)
    operands = [tl.ones(1, host.dtype) if isinstance(host, np.ndarray) else host for host in hosts]
    assert str(result_type(getattr(tl, name), *operands)) == str(expected), hosts


@pytest.mark.parametrize("name", UNARY)
def test_types_of_unary_functions(name):
    for dtype in DTYPES:
        # For bool, NumPy's round gives f16. The others gave floats for bool and integers until NumPy 2.1.
        if name in ("round", "floor", "ceil", "trunc") and dtype.kind in "biu":
            assert getattr(tl, name)(tl.ones(1, dtype)).dtype == dtype
        else:
            check_type(name, np.ones(1, dtype))


@full_only
@pytest.mark.parametrize("name", BINARY)
def test_types_of_binary_functions(name):
    arrays = [np.ones(1, dtype) for dtype in DTYPES]
    for first, second in itertools.product(arrays, arrays):
        check_type(name, first, second)
    for array, scalar in itertools.product(arrays, SCALARS):
        check_type(name, array, scalar)
        check_type(name, scalar, array)


def test_types_of_where_and_clip():
    for dtype, scalar in itertools.product(DTYPES, SCALARS):
        check_type("where", np.ones(1, bool), np.ones(1, dtype), scalar)
        if dtype.kind != "c" and not np.iscomplexobj(scalar):
            check_type("clip", np.ones(1, dtype), scalar, scalar)
            check_type("clip", np.ones(1, dtype), None, scalar)


def test_weak_integers_must_fit():
    for dtype, number in itertools.product(DTYPES, [-129, -1, 128, 256, 2**31, 2**63, 2**64, -(2**63) - 1]):
        for name in ("add", "divide", "equal") if dtype.kind != "b" else ("add",):
            check_type(name, np.ones(1, dtype), number)
