"""Generators. Every seed is fixed, so the statistical checks give one verdict for ever."""

import copy

import numpy as np
import pytest
from support import assert_same, full_only

import tilefire as tl

COUNT = 40_000


def test_the_first_block_is_philoxs_published_one():
    assert tl.random.Generator(0).bits(4).tolist() == [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]


def test_a_state_gives_one_stream():
    rng = tl.random.default_rng(2**64 - 1)
    assert tl.random.default_rng(rng) is rng
    first = rng.bits(8).tolist()
    assert rng.state == (2**64 - 1, 0, 2)
    twin = copy.deepcopy(rng)
    assert rng.bits(8).tolist() == twin.bits(8).tolist() != first
    rng.state = (2**64 - 1, 0, 0)
    assert rng.bits(8).tolist() == first
    assert tl.random.Generator(2**64 - 1, stream=1).bits(8).tolist() != first
    assert tl.random.default_rng().state != tl.random.default_rng().state


@full_only
@pytest.mark.parametrize("name", ["random", "standard_normal", "uniform", "normal", "integers"])
def test_the_modules_functions_share_a_generator(name):
    arguments = (100,) if name == "integers" else ()
    tl.random.seed(5)
    expected = getattr(tl.random.Generator(5), name)(*arguments, size=(2, 3))
    assert expected.shape == (2, 3)
    assert_same(getattr(tl.random, name)(*arguments, size=(2, 3)), expected)


def test_uniform():
    unit = np.asarray(tl.random.Generator(1).random(COUNT))
    assert unit.dtype == np.float64
    # Kolmogorov and Smirnov's test, at the level of 0.001.
    assert np.abs(np.sort(unit) - np.linspace(0, 1, COUNT)).max() < 1.95 / COUNT**0.5
    assert_same(tl.random.Generator(1).uniform(-2, 6, COUNT), unit * 8 - 2)


def test_normal():
    unit = np.asarray(tl.random.Generator(2).standard_normal(COUNT))
    # Four standard errors of the first, second and fourth moments.
    for power, moment, variance in [(1, 0, 1), (2, 1, 2), (4, 3, 96)]:
        assert abs(np.mean(unit**power) - moment) < 4 * (variance / COUNT) ** 0.5
    assert_same(tl.random.Generator(2).normal(10, 3, COUNT), unit * 3 + 10)


def test_parameters_broadcast_and_keep_the_type():
    rng = tl.random.Generator(3)
    assert_same(rng.normal([[1], [2]], tl.zeros(3), dtype=tl.float32), np.float32([[1, 1, 1], [2, 2, 2]]))
    assert rng.uniform(np.float64(1), 2, 3, dtype=tl.float16).dtype == tl.float16
    assert type(rng.uniform()) is float
    with pytest.raises(ValueError, match="broadcast"):
        rng.uniform([[0], [1]], 2, size=3)


@pytest.mark.parametrize(
    ("arguments", "options", "values"),
    [
        ((3,), {}, {0, 1, 2}),
        ((-1, 1), {"endpoint": True}, {-1, 0, 1}),
        ((2**63 - 2, 2**63), {}, {2**63 - 2, 2**63 - 1}),
        ((2**64 - 2, 2**64), {"dtype": tl.uint64}, {2**64 - 2, 2**64 - 1}),
        ((2**63 - 1, 2**63 + 1), {"dtype": tl.uint64}, {2**63 - 1, 2**63}),
    ],
)
def test_integers(arguments, options, values):
    assert set(tl.random.Generator(4).integers(*arguments, size=100, **options).tolist()) == values


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("integers(3, 3)", ValueError),
        ("integers(257, dtype=tl.uint8)", ValueError),
        ("integers(None)", TypeError),
        ("integers(2, dtype=tl.float32)", TypeError),
        ("random(3, tl.int32)", TypeError),
        ("normal(0, -1)", ValueError),
    ],
)
def test_refusals(call, error):
    with pytest.raises(error):
        eval(f"tl.random.{call}")
