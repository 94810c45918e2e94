"""scikit-learn, with array API dispatch, against itself on NumPy's arrays."""

import functools

import numpy as np
import pytest
from support import full_only

import tilefire as tl

sklearn = pytest.importorskip("sklearn")

from sklearn import datasets, metrics, preprocessing  # noqa: E402

PIXELS, LABELS = datasets.load_digits(return_X_y=True)
GUESSES = np.where(np.arange(len(LABELS)) % 3, LABELS, np.roll(LABELS, 1))


def check(function, *hosts):
    expected = function(*hosts)
    launches = tl.stats()["launches"]
    with sklearn.config_context(array_api_dispatch=True):
        actual = function(*map(tl.asarray, hosts))
    assert isinstance(actual, tl.Array if isinstance(expected, np.ndarray) else float)
    np.testing.assert_allclose(np.asarray(actual), expected, rtol=1e-10, atol=1e-12, strict=True)
    assert tl.stats()["launches"] > launches


@full_only
@pytest.mark.parametrize("name", ["StandardScaler", "MinMaxScaler", "MaxAbsScaler", "Normalizer"])
def test_scalers(name):
    check(lambda fitted, other: getattr(preprocessing, name)().fit(fitted).transform(other), PIXELS, PIXELS[:301])


@full_only
@pytest.mark.parametrize("name", ["linear_kernel", "rbf_kernel", "polynomial_kernel", "cosine_similarity"])
def test_pairwise_kernels(name):
    check(getattr(metrics.pairwise, name), PIXELS / 16, PIXELS[:77] / 16)


@pytest.mark.parametrize(
    "metric",
    [
        metrics.accuracy_score,
        pytest.param(metrics.mean_squared_error, marks=full_only),
        pytest.param(metrics.r2_score, marks=full_only),
        pytest.param(functools.partial(metrics.f1_score, average="macro"), marks=full_only),
    ],
)
def test_metrics(metric):
    check(metric, LABELS, GUESSES)
