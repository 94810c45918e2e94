"""Elementwise functions, against NumPy and SciPy."""

import itertools
import math
import operator

import arrayfire as af
import numpy as np
import pytest
from checks import (
    DEVICE_TYPES,
    assert_all_close,
    assert_same,
    assert_types,
    c32,
    counting,
    f32,
    full_only,
    refused,
    s32,
)
from layer import c, dtype_of, upload
from scipy import special

FRACTIONS = f32([0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 0.95])
REALS = f32([-2.5, -1.25, -0.5, 0, 0.5, 1.75, 2.5])
A, B = f32([7, -7, 7.5, -1, 0, 2, 5]), f32([2, 2, -2, -4, 3, 2, 3])
WHOLE_A, WHOLE_B = s32([7, -7, 7, -7, 0, 12, 5]), s32([2, 2, -2, -2, 3, 4, 5])
Z, W = c32([3 + 4j, -1 + 1j, 2j, -6, 1 - 2j, 0.5, 1j]), c32([-4, 2 + 2j, 1, 1 + 1j, 1 - 2j, -3j, 4 - 1j])

# Each group is one kernel.
UNARY = {
    "circular": (FRACTIONS, {af.sin: np.sin, af.cos: np.cos, af.tan: np.tan}),
    "arcs": (FRACTIONS, {af.asin: np.arcsin, af.acos: np.arccos, af.atan: np.arctan, af.atanh: np.arctanh}),
    "hyperbolic": (1 + FRACTIONS, {af.sinh: np.sinh, af.cosh: np.cosh, af.tanh: np.tanh}),
    "areas": (1 + FRACTIONS, {af.asinh: np.arcsinh, af.acosh: np.arccosh}),
    "logarithms": (FRACTIONS, {af.log: np.log, af.log2: np.log2, af.log10: np.log10, af.log1p: np.log1p}),
    "roots": (FRACTIONS, {af.sqrt: np.sqrt, af.rsqrt: lambda x: x**-0.5, af.cbrt: np.cbrt}),
    "exponentials": (REALS, {af.exp: np.exp, af.expm1: np.expm1, af.pow2: np.exp2, af.sigmoid: special.expit}),
    "errors": (REALS, {af.erf: special.erf, af.erfc: special.erfc}),
    "gammas": (4 * FRACTIONS, {af.tgamma: special.gamma, af.lgamma: special.gammaln}),
    "factorial": (counting(7) - 1, {af.factorial: lambda x: f32([1, 1, 2, 6, 24, 120, 720]), af.abs: np.abs}),
    "rounding": (
        REALS,
        {af.trunc: np.trunc, af.floor: np.floor, af.ceil: np.ceil, af.round: lambda x: f32([-3, -1, -1, 0, 1, 2, 3])},
    ),
    "signs": (
        REALS,
        {af.abs: np.abs, af.sign: lambda x: f32(x < 0), af.arg: np.angle, af.real: np.real, af.imag: np.imag},
    ),
    "tests": (
        f32([0, -0.0, 1, np.nan, np.inf, -np.inf, -2]),
        {af.iszero: lambda x: x == 0, af.isnan: np.isnan, af.isinf: np.isinf, af.Array.logical_not: np.logical_not},
    ),
    "whole": (s32(range(7)), {operator.invert: np.invert, af.pow2: lambda x: 2**x, af.conjg: np.conj}),
    "parts": (Z, {af.real: np.real, af.imag: np.imag, af.abs: np.abs, af.arg: np.angle}),
    "complex": (Z, {af.conjg: np.conj, af.exp: np.exp, af.sqrt: np.sqrt, af.cplx: c32}),
}

ORDERS = [operator.lt, operator.le, operator.gt, operator.ge]
EQUALITIES = {operator.eq: np.equal, operator.ne: np.not_equal}
RING = {operator.add: np.add, operator.sub: np.subtract, operator.mul: np.multiply}

BINARY = {
    "arithmetic": (A, B, RING | {operator.truediv: np.divide, operator.mod: np.fmod}),
    "remainder": (A, B, {af.rem: lambda a, b: f32(list(map(math.remainder, a, b))), af.mod: np.fmod}),
    "geometry": (A, B, {af.hypot: np.hypot, af.atan2: np.arctan2}),
    "powers": (1 + FRACTIONS, 5 * FRACTIONS, {af.pow: np.power, af.root: lambda n, x: x ** (1 / n)}),
    "extremes": (np.where(A == 0, np.nan, A), np.where(B == -4, np.nan, B), {af.minof: np.fmin, af.maxof: np.fmax}),
    "comparisons": (A, B, EQUALITIES | {order: order for order in ORDERS}),
    "logic": (
        f32([0, 0, 2, 0.5, -1, 0, 4]),
        f32([0, 3, 0, 0.5, 1, -2, 2]),
        {af.Array.logical_and: np.logical_and, af.Array.logical_or: np.logical_or},
    ),
    "whole": (
        WHOLE_A,
        WHOLE_B,
        RING | {operator.truediv: lambda a, b: s32(a / b), af.mod: np.fmod, af.rem: np.fmod, af.minof: np.minimum},
    ),
    "bits": (
        WHOLE_A,
        abs(WHOLE_B),
        {f: f for f in (operator.and_, operator.or_, operator.xor, operator.lshift, operator.rshift, operator.pow)},
    ),
    "complex": (
        Z,
        W,
        RING
        | {operator.truediv: np.divide}
        | {af.minof: lambda z, w: np.where(abs(z) < abs(w), z, w)}
        | {af.maxof: lambda z, w: np.where(abs(z) > abs(w), z, w)},
    ),
    "complex gaps": (
        np.where(A == 0, np.nan, Z),
        np.where(A == 0, Z, np.nan),
        dict.fromkeys((af.minof, af.maxof), lambda z, w: Z),
    ),
    "magnitudes": (Z, W, EQUALITIES | {f: lambda z, w, f=f: f(abs(z), abs(w)) for f in ORDERS}),
}


@full_only
@pytest.mark.parametrize("group", [*UNARY])
def test_functions_of_one(group):
    host, functions = UNARY[group]
    x = upload(host)
    assert_all_close({ours.__name__: (ours(x), reference(host)) for ours, reference in functions.items()})


@full_only
@pytest.mark.parametrize("group", [*BINARY])
def test_functions_of_two(group):
    a, b, functions = BINARY[group]
    x, y = upload(a), upload(b)
    assert_all_close({ours.__name__: (ours(x, y), reference(a, b)) for ours, reference in functions.items()})


def test_complex_from_parts():
    assert_all_close({"one": (af.cplx(upload(A)), c32(A)), "two": (af.cplx(upload(A), upload(B)), A + 1j * B)})


def test_clamp():
    assert_same(af.clamp(upload(A), upload(B), 6), np.clip(A, B, 6))


@full_only
def test_casts():
    assert_same(af.cast(upload(REALS), af.Dtype.s32), s32(REALS))
    assert_same(af.cast(upload(REALS), af.Dtype.b8), REALS != 0)
    assert_same(c.af_cast(REALS, "e"), REALS.astype("e"))


@full_only
def test_arithmetic_on_truths():
    a, b = np.array([False, False, True, True]), np.array([False, True, False, True])
    x, y = upload(a), upload(b)
    results = {
        "add": (x + y, [0, 1, 1, 2]),
        "sub": (x - y, [0, -1, 1, 0]),
        "shift": (x << y, [0, 0, 1, 2]),
        "invert": (~x, [1, 1, 0, 0]),
    }
    for name, (result, expected) in results.items():
        assert result.to_ndarray().view(np.int8).tolist() == expected, name


@pytest.mark.parametrize("batch", [False, True])
def test_operands_always_broadcast(batch):
    a, b = counting(3, 1, 2), counting(1, 4, 1, 2)
    assert_same(c.af_sub(a, b, batch), a[..., None] - b)
    with refused(af.ERR.SIZE, "af_sub", "[3 1 2 1]", "[2 1 1 1]"):
        c.af_sub(a, counting(2), batch)


def test_the_type_of_two_operands_is_the_higher():
    ladder = "?bBhHiIlLefdFD"
    for a, b in itertools.product(DEVICE_TYPES, repeat=2):
        expected = "D" if a.char + b.char in ("dF", "Fd") else max(a.char, b.char, key=ladder.index)
        x, y = upload(np.ones(2, a)), upload(np.ones(2, b))
        for function in (c.af_add, c.af_sub, c.af_mul, c.af_div, c.af_minof):
            assert dtype_of(function(x, y, False)) == expected, (function.args, a, b)
        assert dtype_of(c.af_lt(x, y, False)) == dtype_of(c.af_or(x, y, False)) == "?"


@pytest.mark.parametrize(
    ("function", "results"),
    [
        (af.sin, "fffffffffefdFD"),
        (af.floor, "fffffffffefd--"),
        (af.abs, "fffffffffefdfd"),
        (af.real, "?bBhHiIlLefdfd"),
        (af.conjg, "?bBhHiIlLefdFD"),
        (af.cplx, "FFFFFFFFFFFDFD"),
        (af.isnan, "??????????????"),
        (operator.invert, "?bBhHiIlL-----"),
    ],
)
def test_the_type_of_one_operand(function, results):
    assert_types(lambda dtype: function(upload(np.ones(2, dtype))), results)


def test_refusals():
    with refused(af.ERR.TYPE, "c32", "f32"):
        c.af_cast(Z, "f")
    with refused(af.ERR.TYPE, "af_cplx2", "complex"):
        c.af_cplx2(Z, Z, False)
    with refused(af.ERR.TYPE, "af_bitand"):
        c.af_bitand(A, B, False)
