"""Random numbers and their engines, against Philox's known answer and SciPy's distributions."""

import ctypes as ct
from concurrent.futures import ThreadPoolExecutor

import arrayfire as af
import numpy as np
import pytest
from checks import DEVICE_TYPES, assert_same, full_only, refused, u32
from layer import c, dtype_of, read
from scipy import stats

ENGINES = [af.RANDOM_ENGINE.PHILOX, af.RANDOM_ENGINE.THREEFRY, af.RANDOM_ENGINE.MERSENNE_GP11213]


@pytest.mark.parametrize("kind", ENGINES)
def test_every_engine_is_philox(kind):
    engine = af.Random_Engine(kind, 0)
    assert c.af_random_engine_get_type(engine.engine) == kind.value
    # Philox4x32-10 of a counter and a key of zeros.
    assert_same(af.randu(4, dtype=af.Dtype.u32, engine=engine), u32([0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]))


@pytest.mark.parametrize(("draw", "distribution"), [(af.randu, "uniform"), (af.randn, "norm")])
def test_distributions_and_seeds(draw, distribution):
    af.set_seed(2**63 + 5)
    first, second = read(draw(50, 40, 2)), read(draw(50, 40, 2))
    assert (af.get_seed(), first.shape, first.dtype) == (2**63 + 5, (50, 40, 2, 1), np.float32)
    assert stats.kstest(first.ravel(), distribution).pvalue > 1e-3
    assert abs(np.corrcoef(first.ravel(), second.ravel())[0, 1]) < 0.1

    engine = af.Random_Engine(seed=1)
    assert (read(draw(50, 40, 2, engine=engine)) != first).mean() > 0.99
    c.af_random_engine_set_seed(ct.byref(engine.engine), 2**63 + 5)
    assert c.af_random_engine_get_seed(engine.engine) == 2**63 + 5
    assert_same((draw(50, 40, 2, engine=engine), draw(50, 40, 2, engine=engine)), (first, second))


@full_only
def test_b8_and_complex_numbers():
    af.set_seed(1)
    flags = af.randu(4000, dtype=af.Dtype.b8).to_ndarray().view(np.uint8)
    assert flags.max() == 1 and 0.45 < flags.mean() < 0.55
    z = af.randu(4000, dtype=af.Dtype.c32).to_ndarray()
    assert min(stats.kstest(part, "uniform").pvalue for part in (z.real, z.imag)) > 1e-3
    assert abs(np.corrcoef(z.real, z.imag)[0, 1]) < 0.1


def test_result_types():
    assert [dtype_of(c.af_randu(1, (0,), dtype)) for dtype in DEVICE_TYPES] == DEVICE_TYPES


def test_a_retained_engine_shares_its_state():
    first = af.Random_Engine(seed=3)
    second = af.Random_Engine(engine=ct.c_void_p(c.af_retain_random_engine(first.engine)))
    first.set_seed(8)
    first.set_type(af.RANDOM_ENGINE.MERSENNE_GP11213)
    del first
    assert (second.get_seed(), c.af_random_engine_get_type(second.engine)) == (8, 300)


def test_each_thread_has_a_default_engine():
    def change():
        engine = af.get_default_random_engine()
        seeds = [engine.get_seed()]
        af.set_seed(4)
        c.af_set_default_random_engine_type(af.RANDOM_ENGINE.THREEFRY)
        return [*seeds, engine.get_seed()], c.af_random_engine_get_type(engine.engine)

    af.set_seed(9)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(change).result() == ([0, 4], 200)
    assert (af.get_seed(), c.af_random_engine_get_type(c.af_get_default_random_engine())) == (9, 100)


def test_refusals():
    with refused(af.ERR.TYPE, "s32"):
        c.af_randn(1, (3,), "i")
    with refused(af.ERR.ARG, 7):
        c.af_create_random_engine(7, 0)
