"""Every distribution against SciPy's. The seeds are fixed, so each check gives one verdict for ever."""

import math

import numpy as np
import pytest
from support import FULL, calls, full_only

import tilefire as tl
from tilefire._random import basic

stats = pytest.importorskip("scipy.stats")
special = pytest.importorskip("scipy.special")

COUNT = 400_000 if FULL else 20_000
LEVEL = 1e-5

# Cells that narrow towards both tails, where a sampler's faults are most often found.
TAIL = np.array([1e-4, 1e-3, 1e-2])
SHARES = np.concatenate([TAIL, np.linspace(0.025, 0.975, 39), 1 - TAIL[::-1]])


def fit(values, cdf, edges):
    """The p-value of Pearson's test, on the cells that end at these edges."""
    ordered = np.sort(np.asarray(values))
    assert not np.isnan(ordered[-1])
    edges = np.unique(np.asarray(edges).astype(ordered.dtype))
    below = cdf(edges.astype(float))
    kept = (below * len(ordered) >= 20) & ((1 - below) * len(ordered) >= 20)
    observed = np.diff(np.searchsorted(ordered, edges[kept], "right"), prepend=0, append=len(ordered))
    assert len(observed) > 1
    return stats.chisquare(observed, np.diff(below[kept], prepend=0, append=1) * len(ordered)).pvalue


def fit_to(values, law):
    """The edges are quantiles of the values, since SciPy's own are slow or wrong at the extremes. Those at which a
    float has lost its digits are left out."""
    values = np.asarray(values)
    edges = np.quantile(values, SHARES, method="lower")
    if values.dtype.kind == "f":
        limits = np.finfo(values.dtype)
        edges = edges[(abs(edges) > limits.tiny) & (abs(edges) < limits.max) & (abs(edges - 1) > 1e3 * limits.eps)]
    else:
        edges = edges[edges < 2**63 - 1024]
    return fit(values, law.cdf, edges)


class Law:
    """For a distribution that SciPy lacks, or cannot compute at such parameters."""

    def __init__(self, cdf):
        self.cdf = cdf


def zipf(a):
    return Law(lambda k: (special.zeta(a) - special.zeta(a, k + 1)) / (special.zeta(a) - special.zeta(a, 2.0**63)))


def logser(p):
    """Beyond the first terms, the sum is an integral."""
    rate, first = -math.log1p(p - 1), np.arange(1, 10_001)
    sums = np.cumsum(p**first / first)

    def cdf(k):
        rest = special.exp1(rate * 10_000.5) - special.exp1(rate * (np.maximum(k, 10_000) + 0.5))
        return (sums[np.minimum(k, 10_000).astype(int) - 1] + rest) / -math.log1p(-p)

    return Law(cdf)


def cases(text, marks=()):
    return [pytest.param(*line.split(" ~ "), marks=marks, id=line.split(" ~ ")[0]) for line in calls(text)]


QUICK = """
    gamma(2.5, 3) ~ gamma(2.5, scale=3); standard_gamma(0.3) ~ gamma(0.3); chisquare(3) ~ chi2(3)
    poisson(3) ~ poisson(3); poisson(14.1) ~ poisson(14.1); exponential(2) ~ expon(0, 2)
    negative_binomial(2.5, 0.3) ~ nbinom(2.5, 0.3)
"""
USUAL = """
    uniform(-1, 3) ~ uniform(-1, 4); normal(1, 2) ~ norm(1, 2); standard_exponential() ~ expon()
    rayleigh(2) ~ rayleigh(0, 2); weibull(1.7) ~ weibull_min(1.7); pareto(2.5) ~ lomax(2.5); power(3) ~ powerlaw(3)
    gumbel(1, 2) ~ gumbel_r(1, 2); laplace(1, 2) ~ laplace(1, 2); logistic(1, 2) ~ logistic(1, 2)
    standard_cauchy() ~ cauchy(); triangular(-1, 0, 3) ~ triang(0.25, -1, 4); triangular(2, 2, 3) ~ triang(0, 2, 1)
    lognormal(1, 0.5) ~ lognorm(0.5, 0, math.e); wald(2, 3) ~ invgauss(2 / 3, 0, 3); standard_gamma(1) ~ expon()
    standard_gamma(0.999) ~ gamma(0.999); standard_gamma(1e-3) ~ gamma(1e-3); standard_gamma(1e5) ~ gamma(1e5)
    beta(2, 5) ~ beta(2, 5); beta(0.5, 0.5) ~ beta(0.5, 0.5); beta(1e-3, 2e-3) ~ beta(1e-3, 2e-3); f(3, 7) ~ f(3, 7)
    standard_t(2.5) ~ t(2.5); noncentral_chisquare(0.5, 3) ~ ncx2(0.5, 3); noncentral_chisquare(4, 300) ~ ncx2(4, 300)
    noncentral_chisquare(2, 0) ~ chi2(2); noncentral_f(3, 7, 2) ~ ncf(3, 7, 2); vonmises(0, 2) ~ vonmises(2)
    vonmises(0, 0.2) ~ vonmises(0.2); vonmises(3, 0) ~ uniform(-math.pi, math.tau)
    vonmises(0, 1e-9) ~ uniform(-math.pi, math.tau); vonmises(0, 1e9) ~ norm(0, 1e-9 ** 0.5)
    poisson(0.01) ~ poisson(0.01); poisson(9.99) ~ poisson(9.99); poisson(10) ~ poisson(10); poisson(1e4) ~ poisson(1e4)
    poisson(2**30) ~ poisson(2**30); binomial(1, 0.3) ~ binom(1, 0.3); binomial(19, 0.5) ~ binom(19, 0.5)
    binomial(20, 0.5) ~ binom(20, 0.5); binomial(100, 0.87) ~ binom(100, 0.87); binomial(100, 0.95) ~ binom(100, 0.95)
    binomial(10**12, 3e-12) ~ poisson(3); binomial(10**12, 4e-11) ~ poisson(40)
    binomial(2**30, 0.25) ~ binom(2**30, 0.25); negative_binomial(0.01, 0.01) ~ nbinom(0.01, 0.01)
    negative_binomial(1e4, 0.9) ~ nbinom(1e4, 0.9); geometric(0.3) ~ geom(0.3); geometric(1e-12) ~ geom(1e-12)
    zipf(2) ~ zipf(2); zipf(9) ~ zipf(9); zipf(1.1) ~ zipf(1.1); zipf(1 + 2**-20) ~ zipf(1 + 2**-20)
    logseries(0.01) ~ logser(0.01); logseries(0.9) ~ logser(0.9); logseries(1 - 2**-20) ~ logser(1 - 2**-20)
    hypergeometric(7, 12, 5) ~ hypergeom(19, 7, 5); hypergeometric(12, 7, 15) ~ hypergeom(19, 12, 15)
    hypergeometric(20, 20, 20) ~ hypergeom(40, 20, 20); hypergeometric(300, 100, 90) ~ hypergeom(400, 300, 90)
    hypergeometric(100, 300, 310) ~ hypergeom(400, 100, 310); hypergeometric(10**8, 3 * 10**8, 100) ~ binom(100, 0.25)
    hypergeometric(5, 10**9, 5 * 10**8) ~ binom(5, 0.5)
    hypergeometric(10**8, 10**8, 10**8) ~ norm(5e7 - 0.5, 1.25e7 ** 0.5)
"""
# Their spread is less than a float32 can show.
IN_DOUBLE = """
    standard_gamma(1e12) ~ norm(1e12, 1e6); standard_gamma(1e22) ~ norm(1e22, 1e11)
    beta(1e-3, 1e12) ~ gamma(1e-3, 0, 1e-12); beta(1e12, 1e12) ~ norm(0.5, 8e12 ** -0.5); standard_t(1e15) ~ norm()
    standard_t(0.01) ~ t(0.01); f(0.01, 0.01) ~ f(0.01, 0.01); noncentral_chisquare(1, 1e21) ~ norm(1e21, 4e21 ** 0.5)
    wald(1e9, 1e-3) ~ levy(0, 1e-3); wald(1, 1e12) ~ norm(1, 1e-6); weibull(0.01) ~ weibull_min(0.01)
    pareto(1e15) ~ expon(0, 1e-15); power(1e-3) ~ powerlaw(1e-3); poisson(1e15) ~ norm(1e15, 1e15 ** 0.5)
    poisson(9e18) ~ norm(9e18, 3e9); binomial(2**62, 0.5) ~ norm(2.0**61, 2.0**30)
    binomial(10**12, 1 - 2**-35) ~ Law(lambda k: poisson(1e12 * 2**-35).sf(1e12 - k - 1))
    hypergeometric(10**17, 10**17, 10**17) ~ norm(5e16, 1.25e16 ** 0.5); logseries(1 - 2**-50) ~ logser(1 - 2**-50)
    vonmises(0, 1e30) ~ norm(0, 1e-15)
"""


def drawn(call, count=COUNT):
    return np.asarray(eval(f"tl.random.default_rng(list(b'{call}')).{call[:-1]}, size={count})".replace("(, ", "(")))


def law_of(text):
    return eval(text, vars(stats) | {"math": math, "zipf": zipf, "logser": logser, "Law": Law})


@pytest.mark.parametrize(("call", "law"), cases(QUICK) + cases(USUAL + IN_DOUBLE, full_only))
def test_values_follow_their_law(call, law):
    assert fit_to(drawn(call), law_of(law)) > LEVEL


@pytest.fixture
def single_precision(monkeypatch):
    """As on a device without float64."""
    monkeypatch.setattr(basic, "float_type", lambda dtype, _: np.dtype(dtype or np.float32))


@full_only
@pytest.mark.parametrize(("call", "law"), cases(QUICK + USUAL))
def test_values_follow_their_law_in_float32(call, law, single_precision):
    values = drawn(call)
    assert values.dtype in (np.float32, np.int64)
    assert fit_to(values, law_of(law)) > LEVEL


@full_only
@pytest.mark.parametrize(
    ("call", "law"),
    cases("""
        standard_gamma(2.5) ~ gamma(2.52); standard_gamma(1e-3) ~ gamma(1.03e-3)
        standard_gamma(1e12) ~ norm(1e12, 1.02e6); standard_gamma(2000) ~ norm(2000, 2000 ** 0.5)
        standard_t(60) ~ norm(); beta(1e-3, 2e-3) ~ beta(1e-3, 2.1e-3); poisson(1e15) ~ norm(1e15 + 5e5, 1e15 ** 0.5)
        poisson(1000) ~ norm(999.5, 1000 ** 0.5); poisson(20) ~ binom(500, 0.04)
        binomial(10**12, 3e-12) ~ poisson(3.03); hypergeometric(1000, 1000, 100) ~ binom(100, 0.5); zipf(2) ~ zipf(2.02)
        vonmises(0, 20) ~ norm(0, 20 ** -0.5 * 0.99); vonmises(0, 1e9) ~ norm(0, 0.98e9 ** -0.5 * 1.01)
        logseries(0.9) ~ logser(0.903)
    """),
)
def test_the_check_notices_a_law_that_is_slightly_off(call, law):
    assert fit_to(drawn(call), law_of(law)) < LEVEL


@full_only
def test_huge_counts_have_random_last_digits():
    rng = tl.random.default_rng(1)
    for values in rng.poisson(9e18, COUNT), rng.binomial(2**62 + 1, 0.7, COUNT):
        assert stats.chisquare(np.bincount(np.asarray(values) % 64)).pvalue > LEVEL


@full_only
@pytest.mark.parametrize("tiny", [1e-9, 1e-300, 1e-320])
def test_beta_of_tiny_shapes_is_a_coin(tiny):
    values = np.asarray(tl.random.default_rng(2).beta(tiny, 3 * tiny, COUNT))
    assert np.all((values >= 0) & (values <= 1))
    assert stats.binomtest(int(np.sum(values > 0.5)), COUNT, 0.25).pvalue > LEVEL


@full_only
def test_each_element_follows_its_own_parameters():
    rng, means = tl.random.default_rng(3), np.array([0.5, 40, 9, 1e6, 10])
    for values, laws in [
        (rng.poisson(tl.asarray(means), (COUNT, 5)), map(stats.poisson, means)),
        (rng.gamma(means, size=(COUNT, 5)), map(stats.gamma, means)),
        (rng.binomial([5, 500], [0.9, 0.2], (COUNT, 2)), [stats.binom(5, 0.9), stats.binom(500, 0.2)]),
        (rng.integers([-3, 10], [4, 1000], (COUNT, 2)), [stats.randint(-3, 4), stats.randint(10, 1000)]),
    ]:
        columns = np.asarray(values).T
        assert min(map(fit_to, columns, laws)) > LEVEL
        assert stats.spearmanr(columns[0], columns[1]).pvalue > LEVEL


@full_only
def test_vectors_have_the_right_margins():
    rng, chances, colours = tl.random.default_rng(4), [0.1, 0.25, 0.05, 0.4, 0.2], [30, 5, 200, 65, 100]
    alpha = [0.01, 2, 0.5, 7]
    for values, total, laws in [
        (rng.multinomial(60, chances, COUNT), 60, [stats.binom(60, p) for p in chances]),
        (rng.multivariate_hypergeometric(colours, 90, COUNT), 90, [stats.hypergeom(400, n, 90) for n in colours]),
        (rng.dirichlet(alpha, COUNT), 1, [stats.beta(a, sum(alpha) - a) for a in alpha]),
        (rng.dirichlet([1e-3, 2e-3], COUNT), 1, [stats.beta(1e-3, 2e-3), stats.beta(2e-3, 1e-3)]),
    ]:
        columns = np.asarray(values).T
        np.testing.assert_allclose(columns.sum(0), total, rtol=1e-15)
        assert min(map(fit_to, columns, laws)) > LEVEL


@full_only
def test_multinomial_counts_have_the_right_joint_law():
    rows, seen = np.unique(
        tl.random.default_rng(5).multinomial(4, [0.2, 0.3, 0.1, 0.4], COUNT).tolist(), axis=0, return_counts=True
    )
    assert stats.chisquare(seen, stats.multinomial(4, [0.2, 0.3, 0.1, 0.4]).pmf(rows) * COUNT).pvalue > LEVEL


@full_only
@pytest.mark.parametrize("method", ["svd", "eigh", "cholesky"])
def test_every_projection_of_a_normal_vector_is_normal(method):
    mean, cov = np.array([1, -2, 0.5]), np.array([[4, 1, -1], [1, 2, 0.3], [-1, 0.3, 1]])
    values = np.asarray(tl.random.default_rng(6).multivariate_normal(mean, cov, COUNT, method=method))
    for way in np.array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 0, 2], [0, 1, -1]]):
        assert fit_to(values @ way, stats.norm(mean @ way, math.sqrt(way @ cov @ way))) > LEVEL
