"""Shapes, types and errors against NumPy's, and the ways to seed, save and split a generator."""

import copy
import pickle
import warnings

import numpy as np
import pytest
from support import assert_same, calls, full_only, outcome, refused

import tilefire as tl

# Parameters that are in range.
USUAL = {
    "beta": (2, 3), "binomial": (9, 0.5), "chisquare": (2,), "exponential": (2,), "f": (2, 3), "gamma": (2, 3),
    "geometric": (0.5,), "gumbel": (2, 3), "hypergeometric": (5, 6, 3), "laplace": (2, 3), "logistic": (2, 3),
    "lognormal": (2, 3), "logseries": (0.5,), "negative_binomial": (2, 0.5), "noncentral_chisquare": (2, 3),
    "noncentral_f": (2, 3, 4), "normal": (2, 3), "pareto": (2,), "poisson": (2,), "power": (2,), "rayleigh": (2,),
    "standard_gamma": (2,), "standard_t": (2,), "triangular": (0, 1, 2), "uniform": (1, 2), "vonmises": (2, 3),
    "wald": (2, 3), "weibull": (2,), "zipf": (2,), "integers": (2, 9),
}  # fmt: skip


def kind(result):
    """An error's class, or a result's shape and type, and whether it is a scalar."""
    if isinstance(result, type):
        return IndexError if result is np.exceptions.AxisError else result
    if type(result) in (bool, int, float):
        return type(result)
    is_scalar = isinstance(result, tl.Scalar) or np.isscalar(result)
    return np.asarray(result).shape, np.asarray(result).dtype, is_scalar


def kinds(call, make="default_rng"):
    """Ours and NumPy's. `call` takes a generator and its library."""
    with warnings.catch_warnings(action="ignore"):
        return [kind(outcome(call, getattr(xp.random, make)(0), xp)) for xp in (tl, np)]


@full_only
@pytest.mark.parametrize("name", USUAL)
def test_parameters_and_size_give_numpys_shape_and_type(name):
    first, *rest = USUAL[name]
    for shape, size in [
        ((), None),
        ((), ()),
        ((), 0),
        ((3,), None),
        ((3, 1), (2, 3, 2)),
        ((0,), None),
        ((3,), 2),
        ((), -1),
    ]:
        ours, numpys = kinds(lambda rng, xp: getattr(rng, name)(xp.full(shape, first), *rest, size=size))  # noqa: B023
        assert ours == numpys, (shape, size)


@full_only
@pytest.mark.parametrize("name", sorted(USUAL.keys() - {"integers"}))
def test_the_same_parameters_are_refused(name):
    for place, usual in enumerate(USUAL[name]):
        is_count = name == "hypergeometric" or (name, place) == ("binomial", 0)
        for odd in (-1, 0, 1, 20) if is_count else (-1.0, 0.0, 1.0, 2.5, 1e19, np.nan):
            for wrap in (lambda xp, x: x, lambda xp, x: xp.asarray([usual, x])):  # noqa: B023

                def call(rng, xp):
                    return getattr(rng, name)(*USUAL[name][:place], wrap(xp, odd), *USUAL[name][place + 1 :])  # noqa: B023

                ours, numpys = kinds(call)
                assert ours == numpys, (place, odd)


CALLS = """
    choice(5); choice(5, ()); choice(5, (2, 3)); choice([1.5, 2]); choice([1.5, 2], ()); choice(xp.ones((2, 3), "f"))
    choice(xp.ones((2, 3), "f"), (4, 5), axis=1); choice(0, 0); choice([], 0); choice(0); choice([]); choice(2.5)
    choice(3, 4, False); choice(3, -1); choice(3, (1, 2), False); choice(2, p=[0.5, 0.6]); choice(2, p=[1.5, -0.5])
    choice(2, p=xp.asarray([1, np.nan])); choice(3, p=[0.5, 0.5]); choice(2, 2, False, [1, 0])
    choice(2, p=[[0.5, 0.5]]); choice(2, 0, p=[0.5, 0.5]); choice(2, p=[1, 0]); choice(2, None, False, [1, 0])
    choice(xp.ones(2), axis=1); permutation(0); permutation(-1); permutation(2.5); permutation([1.5, 2])
    permutation(xp.ones((0, 2))); permuted([[1, 2]], axis=0); permuted(xp.ones((2, 0)), axis=1); permuted([1], axis=1)
    permuted([1], out=xp.ones(2, int)); integers(0, 0, 0); integers(2.5); integers(0, 1e3, 2); integers([1.5], 4)
    integers([3, 4], 4); integers(2, size=2, dtype=bool); integers([3, 4], 4, endpoint=True); integers(257, dtype="B")
    integers([256, 1], dtype="B"); integers([257], dtype="B"); integers(xp.asarray([-1]), 3, dtype="B")
    integers([0, 2**63], 2**64, dtype="L"); integers(0, [2**64, 1], dtype="L"); integers(xp.asarray([0], "B"))
    integers(xp.asarray([1], "B"), 1000); integers([1, 2], size=2, dtype=bool); integers([2], dtype="f")
    binomial(1e3, 0.5); binomial(2**63, 0.5); normal(1j); uniform(0, np.inf); uniform([0], np.inf); uniform([2], 1)
    random(out=xp.ones(3)); random(3, "f", xp.ones(3, "f")); random(out=xp.ones(3, "f")); random(2, out=xp.ones(3))
    random(()); standard_normal(out=xp.ones((2, 2))); standard_exponential(2, "f", "inv"); standard_exponential(2, "e")
    standard_cauchy(); standard_gamma([1, 2], out=xp.ones((3, 2))); standard_gamma([1, 2], out=xp.ones(3))
    standard_gamma(1, 2, int); multinomial(3, [0.2, 0.2]); multinomial(3, [1]); multinomial(3, []); multinomial(3, 0.5)
    multinomial(-1, [1]); multinomial(3, [0.5, 0.5], 0); multinomial([3, 4], [0.5, 0.5], 3)
    multinomial([[3], [4]], xp.full((3, 4), 0.25)); multinomial([3, 4], [0.5, 0.5], (3, 2))
    multinomial(3, [0.6, 0.6, 0]); multinomial(3, xp.asarray([0.6, 0.6, 0])); multinomial(3, [0.5, np.nan])
    multinomial(3, [-0.1, 1]); dirichlet([1, 2]); dirichlet([1, 2], (3, 0)); dirichlet([]); dirichlet([[1]])
    dirichlet([-1, 1]); multivariate_hypergeometric([3, 4], 7, (2, 1)); multivariate_hypergeometric([3, 4], 8)
    multivariate_hypergeometric([], 0); multivariate_hypergeometric([1.5], 0); multivariate_hypergeometric([-1, 3], 1)
    multivariate_hypergeometric([2], 1, method="x"); multivariate_hypergeometric(xp.asarray([2, 1]), 1, method="count")
    multivariate_hypergeometric([2**62] * 4, 1); multivariate_normal([0, 0], xp.eye(2))
    multivariate_normal([0, 0], xp.eye(2), (3, 0)); multivariate_normal([0], xp.eye(2))
    multivariate_normal([0, 0], xp.ones((2, 2)), 3, "raise"); multivariate_normal([0, 0], [[1, 2], [2, 1]], 3, "raise")
    multivariate_normal([0, 0], [[1, 2], [2, 1]], 3, "raise", method="eigh")
    multivariate_normal([0], [[1]], method="x"); multivariate_normal([0, 0], [[1, 2], [2, 1]], method="cholesky")
    multivariate_normal([0], [[1]], check_valid="x")
"""
LEGACY_CALLS = """
    rand(); rand(2, 3); randn(); randn(2, 0); random_sample(2); randint(5); randint(2, 5, (2, 2), "b"); randint(0)
    tomaxint(2); random_integers(1); random_integers(2, 2, 3); uniform(2, 1); choice(3, 2, False); permutation(3)
    normal(0, -1)
"""


@full_only
@pytest.mark.parametrize(
    ("make", "text"),
    [*(("default_rng", text) for text in calls(CALLS)), *(("RandomState", text) for text in calls(LEGACY_CALLS))],
)
def test_calls_end_as_numpys_do(make, text):
    ours, numpys = kinds(lambda rng, xp: eval(f"rng.{text}", {"rng": rng, "xp": xp, "np": np}), make)
    assert ours == numpys


@full_only
@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("gamma(0)", 0), ("standard_gamma(np.inf)", np.inf), ("gamma(np.nan)", np.nan), ("weibull(0)", 0),
        ("binomial(2**62 + 1, 1)", 2**62 + 1), ("binomial(9, 0)", 0), ("binomial(0, 0.5)", 0), ("geometric(1)", 1),
        ("geometric(1e-300)", 2**63 - 1), ("negative_binomial(3, 1)", 0), ("zipf(np.inf)", 1), ("logseries(0)", 1),
        ("hypergeometric(0, 0, 0)", 0), ("hypergeometric(40, 30, 70)", 40), ("hypergeometric(40, 0, 30)", 30),
        ("vonmises(1, np.inf)", 1), ("wald(2, np.inf)", 2), ("noncentral_chisquare(1, np.nan)", np.nan),
        ("dirichlet([0, 2])", [0, 1]), ("dirichlet([0, 0])", [0, 0]), ("poisson(0)", 0),
        ("multinomial(7, [0, 0, 1, 0, 0])", [0, 0, 7, 0, 0]),
        ("multinomial(7, [0, 0])", [0, 7]), ("multivariate_hypergeometric([3, 0, 4], 7)", [3, 0, 4]),
    ],
)  # fmt: skip
def test_a_degenerate_law_gives_its_one_value(text, value):
    values = np.asarray(eval(f"tl.random.default_rng(0).{text[:-1]}, size=50)"))
    np.testing.assert_array_equal(values, np.broadcast_to(value, values.shape))


@full_only
def test_a_covariance_that_is_not_one_warns():
    with pytest.warns(RuntimeWarning, match="semidefinite"):
        tl.random.multivariate_normal([0, 0], [[1, 2], [2, 1]])
    tl.random.multivariate_normal([0, 0, 0], np.full((3, 3), 1e3 / 7), check_valid="raise", dtype=tl.float32)


@full_only
def test_results_are_on_the_device_of_the_parameters(other_device):
    rng, x = tl.random.default_rng(0), tl.ones(1, device=other_device)
    made = [rng.gamma(2, x), rng.integers(x), rng.choice(1, 2, p=x), rng.permutation(x), rng.multinomial(2, x)]
    assert {each.device for each in [*made, rng.poisson([1.0], device=other_device)]} == {other_device}


def test_single_draws_are_pythons_numbers():
    rng = tl.random.RandomState(0)
    assert (rng.rand() < 1) + (rng.rand() < 1) == 2
    assert 2 ** (20 * rng.randint(5, 6)) == 1 << 100
    assert (tl.ones(2, tl.float32) * rng.rand()).dtype == tl.float32


@full_only
def test_lists_of_arrays_stay_on_the_device(monkeypatch):
    rng, x = tl.random.default_rng(0), tl.ones(3, int)
    monkeypatch.setattr(tl.Array, "__array__", None)
    assert {draw([x, x]).shape for draw in (rng.permutation, rng.normal, rng.poisson, rng.integers)} == {(2, 3)}
    assert rng.choice([x, x]).shape == (3,)


def test_a_message_names_the_parameter():
    with refused(ValueError, "beta", "b = -2.0", "above 0"):
        tl.random.beta(1, -2)


def first_bits(rng):
    return tuple(rng.bits(4).tolist())


SEEDS = """
    5; [5, 6]; np.array([6, 5]); 2**100; 2**100 + 1; SeedSequence(5).spawn(1)[0]; PCG64(5); PCG64(5).jumped()
    MT19937(5); SFC64(5); Philox(5); PCG64DXSM(5); np.random.default_rng(6); np.random.RandomState(6)
    Philox4x32(5).jumped()
"""


def test_each_seed_has_numbers_of_its_own():
    def all_bits(make):
        return [first_bits(make(eval(seed, vars(tl.random) | {"np": np}))) for seed in calls(SEEDS)]

    bits = all_bits(tl.random.default_rng)
    assert bits == all_bits(tl.random.Generator) == all_bits(tl.random.RandomState)
    assert len(set(bits)) == len(bits)
    for same in np.uint8(5), tl.asarray(5), tl.random.SeedSequence(5):
        assert first_bits(tl.random.Generator(seed=same)) == bits[0]
    assert [outcome(tl.random.default_rng, bad) for bad in (-1, [-1], 1.5)] == [ValueError, ValueError, TypeError]


def test_children_differ_and_repeat():
    def family():
        parent = tl.random.default_rng(1)
        children = [*parent.spawn(2), *parent.spawn(1), *tl.random.Generator(1, stream=1).spawn(1)]
        return [first_bits(each) for each in (parent, *children, *children[0].spawn(2))]

    assert family() == family()
    assert len(set(family())) == 7


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda rng: pickle.loads(pickle.dumps(rng))])
def test_a_copy_goes_on_alike_and_apart(duplicate):
    for rng in tl.random.RandomState(), (generator := tl.random.default_rng()):
        first_bits(rng)
        twin = duplicate(rng)
        assert first_bits(rng) == first_bits(twin) != first_bits(twin)
    assert first_bits(duplicate(generator).spawn(1)[0]) == first_bits(generator.spawn(1)[0])


def test_a_bit_generator_holds_the_state():
    rng = tl.random.default_rng(2)
    saved, twin = rng.bit_generator.state, tl.random.Generator(copy.copy(rng.bit_generator))
    first = first_bits(tl.random.Generator(rng.bit_generator))
    assert first_bits(twin) == first != (second := first_bits(rng))
    rng.bit_generator.state = saved
    assert rng.bytes(15) == np.uint32(first).tobytes()[:15]
    assert tl.random.Philox4x32(2).advance(1).random_raw(2).tolist() == np.uint32(second).view(np.uint64).tolist()
    with refused(ValueError, "PCG64"):
        rng.bit_generator.state = np.random.PCG64().state


@pytest.mark.parametrize("legacy", [True, False])
def test_the_shared_state_can_be_put_back(legacy):
    tl.random.seed([1, 2])
    saved, first = tl.random.get_state(legacy), first_bits(tl.random)
    tl.random.set_state(saved)
    assert first_bits(tl.random) == first == first_bits(tl.random.RandomState([1, 2]))
    tl.random.set_bit_generator(own := tl.random.Philox4x32(3))
    assert tl.random.get_bit_generator() is own
    assert_same(tl.random.rand(3), tl.random.default_rng(3).random(3))
    with refused(ValueError, "MT19937"):
        tl.random.set_state(np.random.get_state(legacy))
