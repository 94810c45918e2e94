"""Elementwise functions of the user's own, against NumPy."""

import copy
import pickle

import numpy as np
import pytest
from support import DTYPES, assert_all_same, assert_same, counting, full_only, layouts, refused, scattered

import tilefire as tl

gap = tl.elementwise("T x, T y", "T z", "z = x > y ? x - y : y - x;", "gap")


def launches_of(result):
    before = tl.stats()["launches"]
    tl.eval(result)
    return tl.stats()["launches"] - before


def test_it_broadcasts_and_fuses_with_its_neighbours():
    host, row = scattered(5, 37), scattered(37)
    result = gap(2 * tl.asarray(host), tl.asarray(row)) + 1
    assert launches_of(result) == 1
    assert_same(result, abs(2 * host - row) + 1)


def test_an_error_comes_from_the_call_and_names_the_line():
    faulty = tl.elementwise("T x", "T y", "T twice = 2 * x;\r\ny = twise;", "doubler")
    with pytest.raises(ValueError, match=r"(?s)doubler: .*does not compile.*doubler:2:5.*twise"):
        faulty(tl.ones(3, tl.float32))


@pytest.mark.parametrize(
    ("inputs", "outputs", "body", "words"),
    [
        ("T x T y", "T z", "x", ["comma", '"x"', '"T"']),
        ("raw T x", "T z", "x", ['"raw"', "not a type"]),
        ("T x, T x", "T z", "x", ['"x"', "twice"]),
        ("T x", "T x", "x", ['"x"', "both"]),
        ("T x", "U z", "x", ["no input", "U"]),
        ("T", "T z", "x", ["name", "must follow"]),
        ("", "T z", "1", ["no name", "inputs"]),
        ("A a, B b, C c, D d, E e", "A z", "a", ["E", "4 letters"]),
        (", ".join(f"T x{i}" for i in range(17)), "T z", "x0", ["more than 16"]),
        ("T x", "T y, T z", "y = x;", ["never assigns", '"z"']),
        ("T x", "T y, T z", "y = z = x; return x;", ["cannot return"]),
        ("T x", "T y", "T twice = 2 * x; twice + 1;", ["never assigns", '"y"']),
        ("T S, T T", "T y", "S", ["T is both a type and a name"]),
        ("T x", "T y", " // nothing", ["empty"]),
        ("T x", "T y", '#include "other.cl"\nx', ["line 1", "includes a file"]),
    ],
)
def test_bad_definitions(inputs, outputs, body, words):
    with refused(ValueError, *words):
        tl.elementwise(inputs, outputs, body)


def test_bad_calls():
    x = tl.ones(3, tl.float32)
    with refused(TypeError, "gap", "2 inputs", "given 1"):
        gap(x)
    with refused(TypeError, "gap", "given 0"):
        gap()
    with refused(TypeError, '"y"', "c64", "complex64"):
        gap(x, x.astype(tl.complex64))
    with refused(TypeError, '"n"', "f32", "i32"):
        tl.elementwise("int32 n", "int32 m", "n")(x)
    with refused(ValueError, "gap", "(3)", "(4)"):
        gap(x, tl.ones(4, tl.float32))
    with refused(ValueError, "1 output", "out has 2"):
        gap(x, x, out=(x, x))
    with refused(ValueError, "a b", "identifier"):
        tl.elementwise("T x", "T y", "x", "a b")
    with refused(TypeError, "body", "bytes"):
        tl.elementwise("T x", "T y", b"x")


@full_only
@pytest.mark.parametrize("dtype", [dtype for dtype in DTYPES if dtype.kind in "iuf"], ids=str)
def test_each_type(dtype):
    a, b = counting(3, 40, dtype=dtype), counting(40, dtype=dtype)[::-1]
    assert_same(gap(tl.asarray(a), b), np.maximum(a, b) - np.minimum(a, b))


@full_only
def test_types_are_promoted_as_numpys_are():
    small = counting(4, dtype=np.int8)
    for other in (2, 2.5, np.float32(2), np.uint8(2), small.astype(np.float16)):
        assert_same(gap(tl.asarray(small), other), abs(small - other))
    assert_same(gap(1, 3.5), np.float64(2.5))
    with refused(OverflowError, 300):
        gap(tl.asarray(small), 300)


@full_only
def test_declared_types():
    z = np.array([1 + 2j, -3j], np.complex64)
    parts = tl.elementwise(
        "complex64 z, int n", "c64 turned, bool bit, half small", "turned = z.yx; bit = n & 256; small = z.y / 3;"
    )
    expected = np.array([2 + 1j, -3], np.complex64), np.array([True, False]), (z.imag / 3).astype(np.float16)
    turned, bit, small = parts(z, np.array([256, 255], np.int16))
    assert_all_same((turned, bit, small), expected)
    assert_same(small.astype(tl.float32) + bit, expected[2].astype(np.float32) + expected[1])


@full_only
def test_any_view_and_any_reader():
    host = scattered(7, 300)
    for x in layouts(host):
        assert_same(gap(x, 1), abs(host - 1))
    x, expected = tl.asarray(host), abs(host - 1)
    assert_same(gap(x, 1)[::-2, 5:], expected[::-2, 5:])
    assert_same(gap(x, 1).sum(), expected.sum())
    assert_same(gap(x, 1)[:, :9].sum(), expected[:, :9].sum())
    assert_same(tl.cumsum(gap(x, 1), axis=0), expected.cumsum(0))
    assert_same(tl.sort(gap(x, 1)), np.sort(expected))
    assert_same(gap(x @ x.T, 1), abs(host @ host.T - 1))
    assert_same(tl.stencil(gap(x, 1), "return at(0);", 1), expected)
    assert_same(gap(x[:0], 1), expected[:0])


@full_only
def test_between_reductions_along_rows():
    host = scattered(600, 512)
    x = tl.asarray(host)
    gaps = gap(x, x.max(axis=1, keepdims=True))
    expected = host.max(axis=1, keepdims=True) - host
    assert_same(gaps - gaps.sum(axis=1, keepdims=True), expected - expected.sum(axis=1, keepdims=True))


@full_only
@pytest.mark.parametrize(
    "body",
    [
        "x < 0 ? -x : x",
        "\ufeffx < 0 ? -x : x; // with a mark, a semicolon and a comment",
        "y = x < 0 ? -x : x",
        "if (x < 0)\r\n    return -x;\r\nreturn x;",
        "y = x; if (x >= 0) return; else y = -x;",
        "#define LANES(v) (v < 0 ? -v : v)\ny = LANES(x);",
        "T both[] = {x, -x}; y = both[x < 0];",
        "for (T left = x * x; left > 0; left -= 2 * y - 1) y++;",
        "y = fabs(x); // a comment that goes on \\",
        "y = sqrt((float2)(x * x, 1)).x;",
    ],
)
def test_each_form_of_body(body):
    host = scattered(1001)
    assert_same(tl.elementwise(" T x ,\n", "T y", body)(host), abs(host))


@full_only
def test_preambles_meet_neither_each_other_nor_the_library():
    def scaler(factor):
        preamble = f"""
            #define RANK {factor}
            typedef struct Pack {{ T lane; }} Pack;
            enum Source {{ ALIGNED = 1, IN }};
            constant int divide[2] = {{0, RANK}}, locate = IN;
            static T load(Pack pack) {{ return pack.lane * divide[ALIGNED] + locate; }}"""
        return tl.elementwise("T result", "T GROUP", "load((Pack){result})", preamble=preamble)

    host = counting(9)
    twice, thrice = scaler(2), scaler(3)
    result = thrice(twice(twice(tl.asarray(host)).astype(tl.float32)))
    assert launches_of(result) == 1
    assert_same(result, (3 * (2 * (2 * host + 2) + 2) + 2).astype(np.float32))
    with pytest.raises(ValueError, match=r"(?s)helped preamble:2:.*missing"):
        tl.elementwise("T x", "T y", "x", "helped", preamble="\nint f(void) { return missing; }")(host)


@full_only
@pytest.mark.parametrize(
    ("preamble", "body"),
    [
        ("T size(T v) { return sqrt(v * v); }", "size(x)"),
        ("#ifndef FLT_RADIX\n#define FLT_RADIX 3\n#endif", "fabs(x) * FLT_RADIX / 2"),
        ("#define K_1 1\n#define K(i) K_##i", "fabs(x) * K(1)"),
        ("typedef struct { T hi; } box;\nT hi(box b) { return ((float2)(0, b.hi)).hi; }", "hi((box){fabs(x)})"),
        ("#define DEFINE(name) T name(T v) { return fabs(v); }\nDEFINE(size)", "size(x)"),
    ],
)
def test_preambles_mean_what_they_would_alone(preamble, body):
    host, size = scattered(9), tl.elementwise("T x", "T y", body, preamble=preamble)
    assert_same(size(host) + size(host.astype(np.float16)), 2 * abs(host))


@full_only
def test_common_mistakes_have_plain_messages():
    x = tl.ones(3, tl.float32)
    with pytest.raises(ValueError, match=r"function:1:3.*redefinition of 'y'"):
        tl.elementwise("T x", "T y", "T y = 2 * x;")(x)
    with pytest.raises(ValueError, match=r"(?s)one type.*function:1:\d+: (error: )?call to 'pow' is ambiguous"):
        tl.elementwise("T x", "T y", "pow(x, 2.5)")(x)


@full_only
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_math_has_the_bits_of_the_built_in_functions(dtype):
    x = tl.asarray(np.linspace(0.1, 9, 1001, dtype=dtype))
    own = tl.elementwise("T x", "T y", "exp(x) * sin(x) + pow(x, x / 3) / sqrt(x)")
    assert_same(own(x), np.asarray(tl.exp(x) * tl.sin(x) + x ** (x / 3) / tl.sqrt(x)))


@full_only
def test_past_what_one_kernel_holds():
    host = scattered(33)
    x, arrays = tl.asarray(host), [tl.asarray(host + i) for i in range(9)]
    for step in range(1, 7):
        x = tl.elementwise("T x", "T y", f"x + {step}")(x)
    assert_same(x, host + 21)

    total = tl.elementwise(", ".join(f"T x{i}" for i in range(9)), "T y", "+".join(f"x{i}" for i in range(9)))
    pairs = [a + b.copy() for a, b in zip(arrays[:8], arrays[1:], strict=True)]
    assert_same(total(*pairs, np.float32(1)), 16 * host + 65)
    with refused(ValueError, "at most 8 arrays"):
        total(*arrays)


@full_only
def test_writing_over_the_inputs():
    swap = tl.elementwise("T a, T b", "T c, T d", "c = b; d = a;")
    x, y = tl.asarray(counting(5)), tl.asarray(-counting(5))
    assert swap(x, y, out=(x, y))[1] is y
    assert_all_same((x, y), (-counting(5), counting(5)))
    gap(x[::-1], 0, out=x)
    assert_same(x, counting(5)[::-1])


def test_copies_are_made_afresh():
    host, row = scattered(5, 37), scattered(37)
    for twin in (pickle.loads(pickle.dumps(gap)), copy.copy(gap)):
        assert repr(twin) == "<tilefire.Elementwise gap>"
        assert_same(twin(2 * tl.asarray(host), tl.asarray(row)) + 1, abs(2 * host - row) + 1)
