"""The Array API standard, against array-api-strict."""

import inspect
import itertools
import math

import numpy as np
import pytest
from support import assert_alike, calls, counting, full_only, outcome, read_together, refused, scattered

import tilefire as tl

strict = pytest.importorskip("array_api_strict")

OWN = ("strict", "Strict", "Device", "ModuleType", "__version__")
NAMES = [name for name in strict.__all__ if name not in ("fft", "linalg") and not any(word in name for word in OWN)]
FUNCTIONS = [name for name in NAMES if inspect.isfunction(getattr(strict, name))]
ELEMENTWISE = [name for name in FUNCTIONS if getattr(strict, name).__module__.endswith("_elementwise_functions")]
TYPES = list(strict.__array_namespace_info__().dtypes())
KINDS = ["bool", "signed integer", "unsigned integer", "integral", "real floating", "complex floating", "numeric"]


def type_name(dtype):
    return str(dtype).rpartition(".")[2]


def assert_takes_the_same_calls(ours, theirs):
    """Ours may have further parameters, and may take more of them by position."""
    have, wanted = inspect.signature(ours), inspect.signature(theirs).parameters.values()
    required = [each.name for each in wanted if each.default is each.empty and each.kind is not each.VAR_POSITIONAL]
    positional = [each.name for each in wanted if each.kind <= each.POSITIONAL_OR_KEYWORD]
    have.bind(*required)
    have.bind(*positional)
    have.bind_partial(**{each.name: None for each in wanted if each.kind is each.POSITIONAL_OR_KEYWORD})
    for each in wanted:
        if each.kind is each.POSITIONAL_OR_KEYWORD and ours is not tl.clip:  # whose bounds have two names each
            assert list(have.parameters).index(each.name) == positional.index(each.name), ours
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            assert have.parameters[each.name].kind is not each.POSITIONAL_ONLY, ours
            if isinstance(each.default, (int, float, str)):
                assert have.parameters[each.name].default == each.default, (ours, each.name)


def test_the_revision_is_the_newest():
    assert tl.__array_api_version__ == strict.__array_api_version__
    x = tl.ones(1)
    assert x.__array_namespace__() is x.__array_namespace__(api_version="2021.12") is tl
    with refused(ValueError, "2020.10"):
        x.__array_namespace__(api_version="2020.10")


def test_every_name_is_there():
    assert [name for name in NAMES if not hasattr(tl, name)] == []
    assert {*strict.fft.__all__} - {*tl.fft.__all__} == set()
    assert {*strict.linalg.__all__} - {*tl.linalg.__all__} == set()
    members = {name for name in dir(strict.ones(1)) if name.startswith("__") or name[0] != "_"}
    assert members - {*dir(tl.Array), "__dict__", "__annotations__", "__buffer__", "__release_buffer__"} == set()


def test_signatures():
    for name in FUNCTIONS:
        assert_takes_the_same_calls(getattr(tl, name), getattr(strict, name))
    for ours, theirs in (tl.fft, strict.fft), (tl.linalg, strict.linalg):
        for name in theirs.__all__:
            assert_takes_the_same_calls(getattr(ours, name), getattr(theirs, name))
    for name in ("__array_namespace__", "__dlpack__", "__dlpack_device__", "to_device"):
        assert_takes_the_same_calls(getattr(tl.ones(1), name), getattr(strict.ones(1), name))


def test_inspection():
    ours, theirs = tl.__array_namespace_info__(), strict.__array_namespace_info__()
    assert ours.capabilities() == theirs.capabilities() | {"max dimensions": 16}
    assert tl.zeros((1,) * 16).ndim == 16
    assert ours.default_device() is tl.ones(1).device
    assert ours.default_device() in ours.devices()
    assert ours.devices() == ours.devices()
    assert [device.info for device in ours.devices()] == tl.devices()
    for kind in (None, *KINDS, ("bool", "real floating")):
        assert ours.dtypes(kind=kind) == {name: getattr(tl, name) for name in theirs.dtypes(kind=kind)}
    assert ours.default_dtypes() == {kind: type_name(dtype) for kind, dtype in theirs.default_dtypes().items()}


@pytest.mark.parametrize("name", TYPES)
def test_questions_about_types(name):
    ours, theirs = getattr(tl, name), getattr(strict, name)
    assert [tl.isdtype(ours, kind) for kind in KINDS] == [strict.isdtype(theirs, kind) for kind in KINDS]
    if name != "bool":
        question = "iinfo" if "int" in name else "finfo"
        for field, value in vars(getattr(strict, question)(theirs)).items():
            for asked in (ours, tl.ones(1, ours)):
                answer = getattr(getattr(tl, question)(asked), field)
                expected = np.dtype(type_name(value)) if field == "dtype" else value
                assert (answer, type(answer)) == (expected, type(expected))
    for other in TYPES:
        common = outcome(strict.result_type, theirs, getattr(strict, other))
        if common is not TypeError:  # where the standard leaves it open
            assert tl.result_type(tl.ones(1, ours), getattr(tl, other)) == type_name(common)
            assert tl.can_cast(ours, getattr(tl, other)) == strict.can_cast(theirs, getattr(strict, other))
    for number in (True, 1, 1.0, 1j):
        common = outcome(strict.result_type, theirs, number)
        assert common is TypeError or tl.result_type(ours, number) == type_name(common)


@full_only
@pytest.mark.parametrize("name", ELEMENTWISE)
def test_elementwise_types_at_rank_0(name):
    count = 2 if "x2" in inspect.signature(getattr(strict, name)).parameters else 1
    # The reference lets 1j be ordered, which the standard leaves open.
    numbers = [True, 1, 1.0] + ([] if name.startswith(("less", "greater", "min", "max")) else [1j])
    compared = 0
    for given in itertools.product(TYPES + numbers if count == 2 else TYPES, repeat=count):

        def call(xp, given=given):
            return getattr(xp, name)(*(xp.ones((), dtype=getattr(xp, t)) if type(t) is str else t for t in given))

        with np.errstate(all="ignore"):
            expected = outcome(call, strict)
        if not isinstance(expected, type):
            assert (call(tl).dtype.name, call(tl).shape) == (type_name(expected.dtype), ()), given
            compared += 1
    assert compared


@full_only
def test_special_values():
    """Every pair of them, for the functions whose results the standard spells out exactly."""
    specials = np.array([0.0, -0.0, 1.0, -1.0, 2.0, -2.0, math.inf, -math.inf, math.nan])
    a, b = (grid.ravel() for grid in np.meshgrid(specials, specials))
    cases = dict.fromkeys(("add", "multiply", "divide", "floor_divide", "remainder", "pow", "nextafter"), (a, b))
    cases |= dict.fromkeys(("abs", "negative", "round", "trunc"), (a,))
    ours = read_together([getattr(tl, name)(*map(tl.asarray, given)) for name, given in cases.items()], np.float64)
    for (name, given), actual in zip(cases.items(), ours, strict=True):
        with np.errstate(all="ignore"):
            expected = np.from_dlpack(getattr(strict, name)(*map(strict.asarray, given)))
        np.testing.assert_array_equal(actual, expected, name)
        np.testing.assert_array_equal(np.signbit(actual[actual == 0]), np.signbit(expected[expected == 0]), name)


# m is a matrix, v a vector with ties, i indices into either, and s has rank 0.
CALLS = calls("""
    arange(2, 11, 3); asarray([[1, 2.5]]); empty((0, 3)); empty_like(m[:0, :]); eye(2, 3, k=1); full((2,), True)
    full_like(m, 3); linspace(0, 1, 4, endpoint=False); meshgrid(v, v, indexing="ij"); ones((), dtype=xp.int8)
    ones_like(s); tril(m, k=-1); triu(m, k=1); zeros(2); zeros_like(m, dtype=xp.bool); from_dlpack(m)
    astype(m, xp.int32); broadcast_arrays(s, m); broadcast_to(v, (2, 5)); broadcast_shapes((2, 1), (3,))
    take(m, i, axis=1); take_along_axis(v, i); matmul(v, v); matrix_transpose(m); tensordot(m, m); vecdot(m, m)
    concat([m, m], axis=None); expand_dims(m, axis=(0, -1)); flip(m); flip(s); moveaxis(m, 0, -1); repeat(s, 2)
    permute_dims(m, (1, 0)); reshape(s, (1, -1)); roll(m, 2); squeeze(m[:1, :], axis=0); stack([s, s]); tile(v, (2, 1))
    unstack(m, axis=1); unstack(v); argmax(m, keepdims=True); argmin(s); nonzero(m); count_nonzero(m, axis=0)
    searchsorted(xp.sort(v), 2.0, side="right"); where(m > 0, m, 0.5); unique_all(v); unique_counts(v)
    unique_inverse(s); unique_values(v[:1]); isin(i, 2); argsort(v, descending=True); sort(m, axis=0)
    cumulative_sum(v, include_initial=True); cumulative_prod(m, axis=1); max(m, axis=()); min(s); mean(m, axis=0)
    prod(v[:0]); std(v, correction=1); sum(xp.astype(i, xp.uint8)); var(m, keepdims=True); all(v[:0]); any(s)
    diff(v, n=2, prepend=v); clip(m, min=-1, max=s)
""")


def test_every_function_has_a_case():
    asked = {"can_cast", "finfo", "iinfo", "isdtype", "result_type", "__array_namespace_info__"}
    assert {*FUNCTIONS} - {*ELEMENTWISE, *asked, *(call.partition("(")[0] for call in CALLS)} == set()


@pytest.mark.parametrize("call", CALLS)
def test_behaviour(call):
    hosts = {"m": scattered(3, 4), "v": np.float32([2, 7, 2, -1, 0]), "i": np.array([2, 0, -1]), "s": np.float32(3)}
    assert_alike(
        *(eval(f"xp.{call}", {"xp": xp} | {k: xp.asarray(v) for k, v in hosts.items()}) for xp in (tl, strict))
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda x, copy: tl.asarray(x, copy=copy),
        lambda x, copy: tl.reshape(x, (3, 2), copy=copy),
        lambda x, copy: tl.from_dlpack(x, copy=copy),
        lambda x, copy: tl.astype(x, x.dtype, copy=bool(copy)),
    ],
)
@pytest.mark.parametrize("copy", [None, False, True])
def test_only_a_copy_ignores_later_writes(make, copy):
    x = tl.asarray(counting(2, 3))
    made = make(x, copy)
    x[...] = 0
    assert made.tolist()[0][0] == (1 if copy else 0)


def test_a_copy_that_is_needed_and_forbidden(other_device):
    x = tl.asarray(counting(2, 3))
    for call in (
        lambda: tl.asarray(x, dtype=tl.float32, copy=False),
        lambda: tl.asarray(x, device=other_device, copy=False),
        lambda: tl.asarray([1, 2], copy=False),
        lambda: tl.reshape(x.T, (6,), copy=False),
        lambda: tl.from_dlpack(x, device=other_device, copy=False),
    ):
        with refused(ValueError, "copy"):
            call()
