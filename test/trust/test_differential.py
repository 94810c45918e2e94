"""Random short programs of views, writes, scalars, in-place operators and mixed types, run under NumPy and Tilefire.

After each statement the two must agree on any error, and on what kind of thing each name holds. Values are compared
only now and then, so that most results are still lazy when they are used or their inputs are written to. They are
small whole numbers, which makes every answer exact, and a program ends if that stops being so.
"""

import os
import random
import re
import warnings

import numpy as np
import pytest
from support import FULL

import tilefire as tl

NAMES = "abcd"

# Each word in capitals stands for any one of its rows. NumPy does not say how the results of UNORDERED lie in memory,
# which decides whether a later reshape is a view, so those are copied.
GRAMMAR = {
    "STATEMENT": """
        X = VIEW; X = VIEW; X = VALUE; X = VALUE; X = X; X = FOLD; X = (UNORDERED).copy(); X OP= OPERAND; X OP= OPERAND
        X[KEY] = OPERAND; X[KEY] = OPERAND; X[KEY] OP= OPERAND; X[PICK] = NUMBER; X[PICK] += 1; VIEW[...] = OPERAND
        X.real = OPERAND; X[0], X[-1] = X[-1], X[0]; np.FUNCTION(X, OPERAND, out=X); X.reshape(-1)[N] = NUMBER
    """,
    "VIEW": """
        X[KEY]; X[KEY]; X[KEY]; X.T; X.reshape(-1); X.ravel(); X.reshape(2, -1); X.real; X.imag; X.swapaxes(0, AXIS)
        np.broadcast_to(X, (2, *X.shape)); np.asarray(X); np.asarray(X, TYPE); np.expand_dims(X, AXIS); X.conj()
        X.astype(TYPE, copy=False); np.ascontiguousarray(X); np.atleast_2d(X)
    """,
    "VALUE": """
        X OP OPERAND; X OP OPERAND; NUMBER OP X; X COMPARE OPERAND; np.FUNCTION(X, OPERAND); -X; X.astype(TYPE)
        X.copy(); np.copy(X); np.where(X COMPARE NUMBER, X, OPERAND); np.zeros_like(X); np.clip(X, N, 3); X.flatten()
        X**2
    """,
    "FOLD": "X.sum(); X.max(); X.argmin(); X.any(); X[X.argmax() % 2]; np.count_nonzero(X)",
    "UNORDERED": """
        X.sum(AXIS); X.min(AXIS, keepdims=True); X.cumsum(AXIS); np.sort(X, AXIS); X[PICK]; np.concatenate([X, X])
        np.roll(X, N); X @ X.T; np.diff(X)
    """,
    "OPERAND": "X; X; X[KEY]; NUMBER; NUMBER; FOLD",
    "KEY": "N; SLICE; SLICE; N, N; SLICE, SLICE; SLICE, N; ..., N; ...; (); None; ..., SLICE",
    "SLICE": ":; 1:; :-1; ::-1; ::2; :2",
    "PICK": "[0, -1]; :, [1, 0, 1]; X COMPARE NUMBER",
    "NUMBER": "0; 1; 2; -3; 2.0; True; 300; numpy.int8(2); numpy.float32(3)",
    "OP": "+; +; -; *; //; %; &",
    "COMPARE": "<; >=; ==",
    "FUNCTION": "add; maximum; subtract; logical_or",
    "TYPE": "'?'; 'u1'; 'i2'; 'i4'; 'i8'; 'f2'; 'f4'; 'f8'; 'c8'",
    "N": "0; 1; -1; 2",
    "AXIS": "0; 1; -1",
    "X": "; ".join(NAMES),
}
ROWS = {word: re.split(r"\s*[;\n]\s*", rows.strip()) for word, rows in GRAMMAR.items()}

# The two differences of the manual that these programs reach: an array of one element for one element, and an empty
# mask of the wrong shape.
DOCUMENTED = r"with a sequence|only 0-dimensional arrays|a mask of shape \(0"


def expand(text, rng):
    return re.sub(r"(?<![.\w])[A-Z]+\b|(?<=np\.)[A-Z]+\b", lambda word: expand(rng.choice(ROWS[word[0]]), rng), text)


def first_arrays(rng):
    for shape in [(4, 4), (4, 4), (4,), rng.choice([(2, 4, 4), (4, 1), (), (0, 4)])]:
        values = np.reshape([rng.randrange(6) for _ in range(np.prod(shape, dtype=int))], shape)
        dtype = np.dtype(eval(expand("TYPE", rng)))
        yield np.array(values * (1 - 2j) if dtype.kind == "c" else values).astype(dtype)


def error_of(statement, names):
    """Whether it fails. Where a statement has two faults, either library may name either."""
    try:
        exec(statement, names)
    except (ArithmeticError, IndexError, TypeError, ValueError, AttributeError) as error:
        return error


def is_exact(value):
    size = np.abs(np.asarray(value, complex))
    return np.all(size < 40) and np.all(np.round(value) == value)


def kind_of(value):
    return isinstance(value, (np.generic, tl.Scalar)), value.dtype, value.shape


def run_program(seed):
    rng = random.Random(seed)
    hosts = dict(zip(NAMES, first_arrays(rng), strict=True))
    numpys = {"np": np, "numpy": np} | hosts
    ours = {"np": tl, "numpy": np} | {name: tl.asarray(host) for name, host in hosts.items()}
    listing = [f"{name}: {host.dtype} {host.shape}" for name, host in hosts.items()]

    for step in range(25, -1, -1):
        statement = expand("STATEMENT", rng)
        try:
            with warnings.catch_warnings(action="error"):
                expected = error_of(statement, numpys)
        except Warning:  # of a lost imaginary part, a division by zero or the like
            return
        if not all(is_exact(numpys[name]) for name in NAMES):
            return
        error = error_of(statement, ours)
        if re.search(DOCUMENTED, str(expected)) and "," in statement.split("=")[0]:
            return  # the first of two assignments went ahead here
        if (error is None) != (expected is None) and re.search(DOCUMENTED, str(error or expected)):
            return
        listing.append(f"{statement}  # {expected or error or ''}")
        assert (error is None) == (expected is None), "\n".join(listing)
        for name in NAMES:
            assert kind_of(ours[name]) == kind_of(numpys[name]), "\n".join([*listing, name])
            if step == 0 or rng.random() < 0.15:
                assert ours[name].tolist() == numpys[name].tolist(), "\n".join([*listing, name])


FIRST_SEED = 1000 * int(os.environ.get("TILEFIRE_TEST_SEED", "0"))


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + (300 if FULL else 1)))
def test_program(seed):
    run_program(seed)
