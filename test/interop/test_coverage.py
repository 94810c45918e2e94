"""Every public name of NumPy is here with the same parameters, or is left out with a reason."""

import inspect
import operator

import numpy as np
import pytest
from support import refused

import tilefire as tl
from tilefire._engine.absent import REASONS

pytestmark = pytest.mark.skipif(np.lib.NumpyVersion(np.__version__) < "2.4.0", reason="C functions have no signatures")

# NumPy's name for each, and ours.
OWNERS = {
    "numpy": "", "numpy.fft": "fft", "numpy.linalg": "linalg", "numpy.random": "random", "numpy.emath": "emath",
    "numpy.lib.stride_tricks": "lib.stride_tricks", "numpy.ndarray": "Array", "numpy.ufunc": "ufunc",
    "numpy.random.Generator": "random.Generator", "numpy.random.RandomState": "random.RandomState",
}  # fmt: skip

# Parameters that differ on purpose.
OTHER_PARAMETERS = {
    "numpy.unwrap": "its second is the window of patches, if that is an int",
    "numpy.ndarray": "an array is made by a function, and never over a buffer",
    "numpy.einsum_path": "NumPy's has a private one",
    "numpy.finfo": "the standard's takes an array too, and only by position",
    "numpy.iinfo": "likewise",
}


def found(root, path):
    return operator.attrgetter(path)(root) if path else root


def numpys(name):
    return found(np, name[len("numpy.") :])


def public_names(owner):
    return sorted(name for name in getattr(owner, "__all__", None) or dir(owner) if not name.startswith("_"))


NAMES = [(owner, name) for owner in OWNERS for name in public_names(numpys(owner))]


def faults_of(ours, theirs):
    """Ours may have more parameters, and may take more of them by name."""
    try:
        wanted = inspect.signature(theirs).parameters.values()
    except ValueError:
        return
    have = inspect.signature(ours).parameters
    for place, each in enumerate(wanted):
        mine = have.get(each.name)
        if each.name == "self" or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            continue
        if each.kind is each.POSITIONAL_ONLY:
            if place >= len(have) or list(have.values())[place].kind is each.KEYWORD_ONLY:
                yield f"no parameter {place}"
        elif mine is None or mine.kind is mine.POSITIONAL_ONLY:
            yield f"no keyword {each.name}"
        elif each.kind is each.POSITIONAL_OR_KEYWORD and (mine.kind, list(have).index(each.name)) != (each.kind, place):
            yield f"{each.name} is not parameter {place}"
        elif isinstance(each.default, (int, float, str)) and mine.default != each.default:
            yield f"{each.name} is {mine.default!r} by default, and not {each.default!r}"


@pytest.mark.parametrize(("owner", "name"), NAMES)
def test_a_name_is_here_or_has_a_reason(owner, name):
    home, full = found(tl, OWNERS[owner]), f"{owner}.{name}"
    if full in REASONS:
        with refused(AttributeError, name, REASONS[full]):
            getattr(home, name)
        return
    if owner == "numpy.ufunc" and not callable(numpys(full)):
        home = tl.add
    ours, theirs = getattr(home, name), numpys(full)
    if isinstance(theirs, np.ufunc):
        facts = operator.attrgetter("nin", "nout", "identity", "signature")
        assert facts(ours) == facts(theirs)
    elif callable(theirs) and ours is not theirs and full not in OTHER_PARAMETERS:
        assert list(faults_of(ours, theirs)) == []


def test_no_reason_is_given_for_what_numpy_lacks():
    reasons = {name for name in REASONS if name.startswith("numpy.")}
    assert reasons - {f"{owner}.{name}" for owner, name in NAMES} <= {"numpy.complex256", "numpy.float128"}


def test_the_comparison_sees_each_kind_of_difference():
    def theirs(a, /, b, c=1, *, d=2): ...

    assert len(list(faults_of(lambda *, c=1, b: None, theirs))) == 4
    assert list(faults_of(lambda a, b, c=0, d=2: None, theirs)) == ["c is 0 by default, and not 1"]


@pytest.mark.parametrize(
    ("dtype", "word"), [("U3", "strings"), ("M8[s]", "dates"), ("i4,f4", "records"), ("O", "objects")]
)
def test_a_type_that_is_left_out_says_why(dtype, word):
    with refused(TypeError, word):
        tl.zeros(2, dtype)
