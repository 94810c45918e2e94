"""scikit-learn, with array API dispatch, against itself on NumPy's arrays."""

import functools

import numpy as np
import pytest
from support import full_only

import tilefire as tl

sklearn = pytest.importorskip("sklearn")

from sklearn import datasets, decomposition, discriminant_analysis, linear_model, metrics, preprocessing  # noqa: E402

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


# Some pixels are blank in every image, and the directions that they leave would be arbitrary.
FEATURES = PIXELS[:, PIXELS.std(axis=0) > 1] / 16


@full_only
@pytest.mark.parametrize("solver", ["full", "covariance_eigh", "randomized"])
@pytest.mark.parametrize("whiten", [False, True])
def test_pca(solver, whiten):
    def fitted(x):
        options = {"power_iteration_normalizer": "QR", "random_state": 0}  # the default, LU, is for NumPy alone
        return decomposition.PCA(5, svd_solver=solver, whiten=whiten, **options).fit(x)

    check(lambda x, other: fitted(x).transform(other), FEATURES, FEATURES[:301])
    check(lambda x: fitted(x).explained_variance_ratio_, FEATURES)
    check(lambda x, scores: fitted(x).inverse_transform(scores), FEATURES, FEATURES[:9, :5])
    check(lambda x: fitted(x).score_samples(x), FEATURES)


@full_only
@pytest.mark.parametrize("count", [None, 0.9, "mle"])
def test_pca_chooses_how_many_components(count):
    check(lambda x: decomposition.PCA(count, svd_solver="full").fit_transform(x), FEATURES[:200, :12])


@full_only
@pytest.mark.filterwarnings("ignore:Using Array API dispatch.*solver='svd'")
@pytest.mark.parametrize("solver", ["auto", "svd"])
@pytest.mark.parametrize("targets", [LABELS * 1.0, np.stack([LABELS, GUESSES], axis=1) * 1.0], ids=["one", "two"])
def test_ridge(solver, targets):
    check(lambda x, y: linear_model.Ridge(2, solver=solver).fit(x, y).predict(x[:301]), FEATURES, targets)
    weights = LABELS + 1.0
    check(lambda x, y, w: linear_model.Ridge(2, solver=solver).fit(x, y, w).score(x, y), FEATURES, targets, weights)


@full_only
@pytest.mark.parametrize("labels", [LABELS, LABELS % 2], ids=["ten", "two"])
@pytest.mark.parametrize("method", ["predict", "predict_proba", "decision_function", "transform"])
def test_linear_discriminant_analysis(method, labels):
    def answer(x, y):
        found = getattr(discriminant_analysis.LinearDiscriminantAnalysis().fit(x, y), method)(x[:301])
        return abs(found) if method == "transform" else found  # whose signs are those of singular vectors

    check(answer, FEATURES, labels)
