"""Random numbers, made on the device by Philox 4x32-10, with the names and meanings of `numpy.random`.

One seed gives the same bits, uniform values, integers and permutations on every device. Other values differ by the
rounding of the device's functions. The streams are not NumPy's: `SeedSequence`, `PCG64` and the other bit generators
are NumPy's own classes, and here they only give seeds. The functions are the methods of one shared `RandomState`.
"""

from numpy.random import MT19937, PCG64, PCG64DXSM, SFC64, BitGenerator, Philox, SeedSequence

from ._random.generator import Generator, RandomState, default_rng, philox_of
from ._random.philox import Philox4x32

__all__ = [
    "Generator", "RandomState", "Philox4x32", "default_rng", "get_bit_generator", "set_bit_generator", "SeedSequence",
    "BitGenerator", "MT19937", "PCG64", "PCG64DXSM", "Philox", "SFC64",
    "beta", "binomial", "bits", "bytes", "chisquare", "choice", "dirichlet", "exponential", "f", "gamma", "geometric",
    "get_state", "gumbel", "hypergeometric", "integers", "laplace", "logistic", "lognormal", "logseries", "multinomial",
    "multivariate_normal", "negative_binomial", "noncentral_chisquare", "noncentral_f", "normal", "pareto",
    "permutation", "poisson", "power", "rand", "randint", "randn", "random", "random_integers", "random_sample", "ranf",
    "rayleigh", "sample", "seed", "set_state", "shuffle", "standard_cauchy", "standard_exponential", "standard_gamma",
    "standard_normal", "standard_t", "triangular", "uniform", "vonmises", "wald", "weibull", "zipf",
]  # fmt: skip

# Pickles name the classes by this module, and so outlast a change of the files behind it.
Generator.__module__ = RandomState.__module__ = Philox4x32.__module__ = __name__

_shared = RandomState()


def get_bit_generator() -> Philox4x32:
    """The bit generator behind this module's functions."""
    return _shared._philox


def set_bit_generator(bitgen: Philox4x32 | BitGenerator) -> None:
    """Puts this bit generator behind this module's functions, or if it is NumPy's, one that it seeds."""
    _shared._philox = philox_of(bitgen)


beta = _shared.beta
binomial = _shared.binomial
bits = _shared.bits
bytes = _shared.bytes
chisquare = _shared.chisquare
choice = _shared.choice
dirichlet = _shared.dirichlet
exponential = _shared.exponential
f = _shared.f
gamma = _shared.gamma
geometric = _shared.geometric
get_state = _shared.get_state
gumbel = _shared.gumbel
hypergeometric = _shared.hypergeometric
integers = _shared.integers
laplace = _shared.laplace
logistic = _shared.logistic
lognormal = _shared.lognormal
logseries = _shared.logseries
multinomial = _shared.multinomial
multivariate_normal = _shared.multivariate_normal
negative_binomial = _shared.negative_binomial
noncentral_chisquare = _shared.noncentral_chisquare
noncentral_f = _shared.noncentral_f
normal = _shared.normal
pareto = _shared.pareto
permutation = _shared.permutation
poisson = _shared.poisson
power = _shared.power
rand = _shared.rand
randint = _shared.randint
randn = _shared.randn
random = _shared.random
random_integers = _shared.random_integers
random_sample = ranf = sample = _shared.random_sample
rayleigh = _shared.rayleigh
seed = _shared.seed
set_state = _shared.set_state
shuffle = _shared.shuffle
standard_cauchy = _shared.standard_cauchy
standard_exponential = _shared.standard_exponential
standard_gamma = _shared.standard_gamma
standard_normal = _shared.standard_normal
standard_t = _shared.standard_t
triangular = _shared.triangular
uniform = _shared.uniform
vonmises = _shared.vonmises
wald = _shared.wald
weibull = _shared.weibull
zipf = _shared.zipf
