"""einsum and einsum_path, against NumPy's. The elements are whole, so results are exact in any order."""

import gc
import itertools
import math
import string
import weakref

import numpy as np
import pytest
from support import DTYPES, assert_same, full_only, layouts, refused, scattered

import tilefire as tl

LENGTHS = dict(zip("abhijklpqrsAB", (2, 3, 2, 3, 5, 4, 7, 2, 3, 2, 3, 4, 2), strict=True))
A, B, C = scattered(3, 5), scattered(5, 4), scattered(4, 2)


def operands_for(subscripts, lengths=LENGTHS, dtype=np.float32):
    terms = subscripts.replace(" ", "").partition("->")[0].split(",")
    return [scattered(*map(lengths.get, term), reach=2 + i % 2, dtype=dtype) for i, term in enumerate(terms)]


def check(subscripts, *hosts, **options):
    assert_same(tl.einsum(subscripts, *hosts, **options), np.einsum(subscripts, *hosts, **options))


FORMS = """
    i i-> ij ji ij->i ij->j ii ii->i iij->ji iji iii->i jAb bAa
    i,i i,j i,i->i ij,ij-> ij,ji-> ij,ij->j ij,j i,ij ij,jk ij,jk->ki ji,kj->ik ij,kj->kij ij,kl->ljki ij,kl->i ii,ij->j
    bij,bjk->bik bij,bjk->ikb ibj,kjb->bki bhqj,bhkj->bhqk bhqk,bkhj->bqhj ijk,kjl->il ijk,kj->i ijk,j->ki ijk,ik->j
    ijk,jl->ilk aij,bj->bia ,i ,-> i,,i ij,jk,kl i,i,i ij,jk,ki i,ij,j bi,bj,bij->b i,j,k pi,qj,ijkl,rk,sl->pqrs
"""


@pytest.mark.parametrize("subscripts", [*FORMS.split(), "", "->", " i j , j k -> k i "])
def test_forms(subscripts):
    check(subscripts, *operands_for(subscripts))


@pytest.mark.parametrize(
    ("subscripts", "shapes"),
    [
        ("ij,jk->ik", [(2, 1), (3, 1)]), ("ij,ij->ij", [(1, 3), (2, 1)]), ("bij,bjk->bik", [(1, 2, 3), (4, 3, 2)]),
        ("ii,i->i", [(1, 1), (3,)]), ("ij,jk", [(1, 1), (1, 1)]), ("...i,...i", [(3, 1, 2), (2, 2)]),
        ("i...j,j...->...i", [(2, 3, 1, 4), (4, 5)]), ("...", [(2, 3)]), ("...,...", [(), (2,)]),
        ("ba...", [(2, 3, 4)]), ("i->...i", [(3,)]), ("...i->i", [(3,)]), ("...ij,jk->k...i", [(2, 3, 4), (4, 5)]),
        ("ij,jk", [(3, 0), (0, 4)]), ("ij,jk", [(0, 3), (3, 4)]), ("i,i", [(0,), (1,)]), ("ii->i", [(0, 0)]),
        ("ij->j", [(0, 2)]), ("...ij,...jk", [(2,) + (1,) * 13 + (2, 3), (1,) * 13 + (2, 3, 2)]),
        ("i...i", [(3, 2, 3)]),
    ],
)  # fmt: skip
def test_broadcasts_and_empty_axes(subscripts, shapes):
    check(subscripts, *(scattered(*shape) for shape in shapes))


def test_a_sum_of_nothing_reads_nothing():
    check("i,j->j", np.ones(0, np.float32), np.float32([np.nan, np.inf]))


@pytest.mark.parametrize("subscripts", ["ijk,kjl->li", "iij,jk->ki", "bij,bkj->bik", "ijk,ik->j"])
def test_views_and_lazy_inputs(subscripts):
    hosts = operands_for(subscripts)
    for a, b in itertools.product(*(list(layouts(host)) for host in hosts)):
        assert_same(tl.einsum(subscripts, a, b), np.einsum(subscripts, *hosts))
    for axis in range(3):
        part = hosts[0].take([0], axis)
        wide = [xp.broadcast_to(part, hosts[0].shape) for xp in (tl, np)]
        assert_same(tl.einsum(subscripts, wide[0], hosts[1]), np.einsum(subscripts, wide[1], hosts[1]))


def disguised(host, rng):
    """An array equal to `host`, with its axes in any order in memory, and some reversed, stepped or offset."""
    order = rng.permutation(host.ndim)
    steps = rng.choice([1, 1, 1, 1, -1, 2], host.ndim)
    key = (*(slice(None, None, step) for step in steps), ...)
    room = np.full((2, *(np.array(host.shape, int)[order] * abs(steps))), 99, host.dtype)
    room[1, ...][key] = host.transpose(order)
    x = tl.asarray(room) if rng.random() < 0.8 else tl.asarray(room - 1) + 1
    return tl.transpose(x[1, ...][key], np.argsort(order))


def random_call(rng, choices, most_operands):
    lengths = {letter: rng.choice(choices) for letter in "abcdAB"}
    batch = rng.integers(1, 4, rng.integers(3) * (rng.random() < 0.3))
    terms, hosts = [], []
    for _ in range(rng.integers(1, most_operands + 1)):
        own = {letter: 1 if rng.random() < 0.1 else length for letter, length in lengths.items()}
        term = list(rng.choice(list(own), rng.integers(5), replace=rng.random() < 0.3))
        shape = [own[letter] for letter in term]
        if len(batch) and rng.random() < 0.7:
            term.insert(place := rng.integers(len(term) + 1), "...")
            shape[place:place] = batch[rng.integers(len(batch) + 1) :]
        terms.append("".join(term))
        hosts.append(rng.integers(-1, 2, shape).astype(np.float32))
    subscripts = ",".join(terms)
    if rng.random() < 0.8:
        kept = [letter for letter in lengths if letter in subscripts and rng.random() < 0.5]
        subscripts += "->" + "".join(rng.permutation([*kept, "..."]))
    return subscripts, hosts


def check_random_calls(seed, count, choices, most_operands):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        subscripts, hosts = random_call(rng, choices, most_operands)
        options = {"optimize": rng.choice(["greedy", "optimal"]), "order": rng.choice(list("KKKCF"))}
        result = tl.einsum(subscripts, *(disguised(host, rng) for host in hosts), **options)
        np.testing.assert_array_equal(np.asarray(result), np.einsum(subscripts, *hosts), subscripts, strict=True)


def test_random_subscripts():
    check_random_calls(0, 300, [1, 2, 2, 3, 3], 4)


@full_only
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_more_random_subscripts(seed):
    check_random_calls(seed, 700, [0, *[1, 2, 2, 3, 3, 4, 5] * 5], 7)


@full_only
@pytest.mark.parametrize(
    "subscripts",
    ["ijk,pj->ipk", "ijk,pj->pik", "aji,bjk->abik", "aji,kjb->kiba", "ijk,j->ik", "bhij,bhkj->bhik", "ijk,kjl->li"],
)
def test_matrices_that_are_large_enough_to_stay_in_place(subscripts):
    rng = np.random.default_rng(0)
    hosts = operands_for(subscripts, LENGTHS | {"i": 33, "j": 17, "k": 37, "l": 19, "p": 11})
    check(subscripts, *hosts)
    for _ in range(4):
        assert_same(tl.einsum(subscripts, *(disguised(host, rng) for host in hosts)), np.einsum(subscripts, *hosts))


@full_only
def test_the_most_axes():
    lengths, shared = dict.fromkeys(string.ascii_letters, 2), string.ascii_uppercase[:14]
    for subscripts in (f"{shared}ij,{shared}jk->{shared}ik", f"{shared}ij,{shared}j->{shared}i", f"{shared}ij,j"):
        check(subscripts, *operands_for(subscripts, lengths))


def test_the_search_avoids_too_many_axes():
    first, second = "abcdefghi", "jklmnopqr"
    subscripts = f"{first},{second},{first},{second}->"
    hosts = operands_for(subscripts, dict.fromkeys(string.ascii_letters, 2))
    check(subscripts, *hosts)
    with refused(ValueError, "step 0", "18 axes", 16):
        tl.einsum(subscripts, *hosts, optimize=["einsum_path", (0, 1), (0, 1), (0, 1)])


def test_many_operands():
    turn = np.float32([[0, 1], [-1, 0]])
    chain = [each for i in range(51) for each in (turn, [i, i + 1])]
    assert_same(tl.einsum(*chain), np.linalg.matrix_power(turn, 51))
    assert_same(tl.einsum(",".join("i" * 256), *[np.float32([1, -1, 0])] * 256), np.float32(2))


def test_the_list_form():
    for arguments in [
        (A, [0, 1], B, [1, 2]), (A, (27, 1), B, np.array([1, 26]), [26, 27]), (A, [51, 0]), (A, [..., 3], [3, ...]),
        (A, [0, 1], []), (np.float32(2), []),
    ]:  # fmt: skip
        assert_same(tl.einsum(*arguments), np.einsum(*arguments))
    with refused(ValueError, "index 'B'") as caught:
        tl.einsum(A, [0, 1], A, [1, 2])
    assert '"AB,BC"' in caught.value.__notes__[0]


def test_views_can_be_written_through():
    x = tl.zeros((3, 3), tl.float32)
    tl.einsum("ii->i", x)[...] = 1
    tl.einsum("ji", x, order="C")[2, 0] = 5
    assert_same(x, np.float32([[1, 0, 5], [0, 1, 0], [0, 0, 1]]))


@pytest.mark.parametrize(("subscripts", "shapes"), [("ij->i", [(3, 1)]), ("->", [()]), ("i,j->i", [(3,), (1,)])])
def test_other_results_are_not_views(subscripts, shapes):
    arrays = [tl.asarray(np.ones(shape, np.float32)) for shape in shapes]
    result = tl.einsum(subscripts, *arrays)
    arrays[0][...] = 7
    assert np.all(np.asarray(result) == 1)
    assert isinstance(result, tl.Scalar) == (result.ndim == 0)


def test_a_view_keeps_shared_memory_alive(cpu):
    host = np.ones((2, 2), np.float32)
    alive, diagonal = weakref.ref(host), tl.einsum("ii->i", tl.share_host(host, device=cpu))
    del host
    gc.collect()
    assert alive() is not None
    assert diagonal.shape == (2,)


def test_result_types():
    empties = [tl.zeros(0, dtype) for dtype in DTYPES]  # with no results there is nothing to build
    for three in itertools.product(empties, repeat=3):
        assert tl.einsum("i,i,i->i", *three).dtype == np.result_type(*(x.dtype for x in three))
    assert tl.einsum("i,->i", empties[-4], 2.0).dtype == np.float64


def test_bools_and_integers_keep_their_type():
    check("ij->j", A > 6)
    check("ij,jk", A > 4, B > 4)
    check("ij,jk", A.astype(np.int32) * 2**27, B.astype(np.int32))


@full_only
@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "i8", "f2", "f8", "c8"])
def test_other_types(dtype):
    for subscripts in ("ij->i", "ij,ij", "ij,jk,kl", "i,j", "ijk,kjl->l", "ij,jk"):
        hosts = operands_for(subscripts, dtype=np.int64)
        check(
            subscripts,
            *((x * (1 + 2j) if dtype == "c8" else x * 37 if dtype == "i1" else x).astype(dtype) for x in hosts),
        )


@full_only
def test_float16_is_rounded_once():
    big, small = np.full((2, 300), 200, np.float16), np.full((2, 2), 2.0**-14, np.float16)
    path = ["einsum_path", (0, 1), (0, 1)]  # whose first product is far past float16
    assert_same(tl.einsum("ij,kj,kl", big, big, small, optimize=path), np.full((2, 2), 24e6 / 2**14, np.float16))
    assert_same(tl.einsum("i->", np.ones(5000, np.float16)), np.float16(5000))


def test_out():
    for out in (tl.zeros((3, 4), tl.float32), tl.zeros((4, 3), tl.float32).T, np.zeros((3, 4), np.float32)):
        assert tl.einsum("ij,jk", A, B, out=out) is out
        np.testing.assert_array_equal(np.asarray(out), A @ B)
    x = tl.asarray(square := scattered(4, 4))
    assert_same(tl.einsum("ij->ji", x, out=x), square.T)
    assert_same(tl.einsum("ij,kj", x, x, out=x), square.T @ square)
    assert_same(tl.einsum("i,i->i", A[0, :1], A[0, :1], out=x[0]), np.full(4, A[0, 0] ** 2))


def test_dtype_and_out_choose_the_working_type():
    hundreds = np.int8([100, 100])
    assert_same(tl.einsum("i,i", hundreds, hundreds, dtype=np.int32), np.int32(20000))
    assert_same(tl.einsum("i,i", hundreds, hundreds, out=tl.zeros((), tl.int32)), np.int32(20000))
    assert_same(tl.einsum("i", hundreds, dtype=np.int32), np.int32([100, 100]))
    check("ij,jk", A / 2, B, dtype=np.int32, casting="unsafe")


@pytest.mark.parametrize("order", ["C", "F", "A", "f"])
@pytest.mark.parametrize("layout", ["C", "F"])
def test_order(order, layout):
    for subscripts in ("bij,bjk->ibk", "ij,ij->ji", "ijk->ki"):
        hosts = [np.asarray(host, order=layout) for host in operands_for(subscripts)]
        result, expected = (xp.einsum(subscripts, *hosts, order=order) for xp in (tl, np))
        assert_same(result, expected)
        assert result.strides == expected.strides


@pytest.mark.parametrize(
    "optimize",
    [
        False, None, "greedy", "optimal", ("greedy", 10), ["optimal", 1e30], ("optimal", 0),
        ["einsum_path", (0, 2), (0, 1)], ["einsum_path", (0, 1, 2)], ("einsum_path", [1], [2, 0], [1, 0]),
    ],
)  # fmt: skip
def test_optimize(optimize):
    assert_same(tl.einsum("ij,jk,kl", A, B, C, optimize=optimize), A @ B @ C)
    path, _ = tl.einsum_path("ij,jk,kl", A, B, C, optimize=optimize)
    assert_same(tl.einsum("ij,jk,kl", A, B, C, optimize=path), np.einsum("ij,jk,kl", A, B, C, optimize=path))


def costs(terms, output, lengths, steps):
    """The multiply-adds of a path, and the elements of its largest intermediate result."""
    terms, total, sizes = [set(term) for term in terms], 0, [0]
    for step in steps:
        both = set().union(*(terms.pop(position) for position in sorted(step, reverse=True)))
        terms.append(both & set(output).union(*terms))
        total += math.prod(map(lengths.get, both))
        sizes.append(math.prod(map(lengths.get, terms[-1])))
    return total, max(sizes[:-1])


def planned(terms, output, lengths, optimize):
    shaped = [np.broadcast_to(0, [lengths[letter] for letter in term]) for term in terms]
    return costs(
        terms, output, lengths, tl.einsum_path(f"{','.join(terms)}->{output}", *shaped, optimize=optimize)[0][1:]
    )


@pytest.mark.parametrize("seed", range(8))
def test_no_path_is_cheaper_than_the_optimal_one(seed):
    rng = np.random.default_rng(seed)
    lengths = {letter: int(rng.integers(2, 30)) for letter in "abcdefgh"}
    owners = {letter: rng.choice(5, rng.integers(2, 4), replace=False) for letter in lengths}
    terms = ["".join(letter for letter in lengths if i in owners[letter]) for i in range(5)]
    paths = itertools.product(*(itertools.combinations(range(count), 2) for count in (5, 4, 3, 2)))
    every = [costs(terms, "ab", lengths, steps) for steps in paths]
    assert planned(terms, "ab", lengths, True)[0] == min(every)[0]
    limit = min(largest for _, largest in every)
    assert planned(terms, "ab", lengths, ("optimal", limit)) == min(each for each in every if each[1] <= limit)


@pytest.mark.parametrize("count", [6, 14, 40])
@pytest.mark.parametrize("optimize", [True, "greedy", "optimal"])
def test_a_shuffled_chain_starts_from_its_vector(count, optimize):
    letters = string.ascii_letters[:count]
    terms = np.random.default_rng(count).permutation([letters[i : i + 2] for i in range(count)])
    assert planned(terms, "a", dict.fromkeys(letters, 100), optimize) == ((count - 1) * 100**2, 100)


def test_einsum_path():
    path, report = tl.einsum_path("...ij,jk,kl", tl.asarray(A[None]), B, C.tolist())
    assert path == ["einsum_path", (1, 2), (0, 1)]
    assert all(part in report for part in ("...ij,jk,kl->...il", "70,", "10 elements", "jk,kl->jl", "...ij,jl->...il"))
    for arguments in (("ij", A), (A, [0, 1], B, [1, 2])):
        assert tl.einsum_path(*arguments)[0] == np.einsum_path(*arguments)[0]


def test_through_numpy(other_device):
    x, out = tl.asarray(A), tl.zeros((4, 3), tl.float32)
    assert_same(np.einsum("ij,jk,kl", x, B, C, optimize="greedy", order="F"), A @ B @ C)
    assert np.einsum(A, [0, 1], B, [1, 2], [2, 0], out=out, casting="no") is out
    assert_same(out, (A @ B).T)
    assert np.einsum_path("ij,jk", x, B)[0] == ["einsum_path", (0, 1)]
    elsewhere = tl.asarray(B, device=other_device)
    assert np.einsum("ij,jk", A[:0], elsewhere).device is other_device
    with refused(ValueError, "another context"):
        np.einsum("ij,jk", x, elsewhere)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ("'ij,jk', A, C", ValueError, ["index 'j'", "5 in operand 0", "4 in operand 1"]),
        ("'i,i,i', [1], [1, 2], [1, 2, 3]", ValueError, ["index 'i'", "2 in operand 1", "3 in operand 2"]),
        ("'...,...', A, B", ValueError, ['axis -2 of "..."', "operand 0", "operand 1"]),
        ("'ii', A[:1]", ValueError, ["index 'i'", "1 and 5", "operand 0"]),
        ("'ij,j', A, B", ValueError, ["operand 1", (5, 4), '"j"', "rank 1"]),
        ("'i...jk', A", ValueError, ["operand 0", "rank 3 or more"]),
        ("'i' * 10**6, A", ValueError, ["operand 0", "rank 1000000"]),
        ("'ij,jk', A", ValueError, ["2 operands", "has 1"]),
        ("'ij', A, B", ValueError, ["1 operand,", "has 2"]),
        ("'ij->k', A", ValueError, ["index 'k'", "no operand"]),
        ("'ij->ii', A", ValueError, ["index 'i'", "twice"]),
        ("'...j->j', A", ValueError, ["operand 0", "output"]),
        ("'ij,j1', A, B", ValueError, ["'1'", "position 4", "operand 1"]),
        ("'ij\\N{RIGHTWARDS ARROW}ji', A", ValueError, ["'\N{RIGHTWARDS ARROW}' (U+2192)", "position 2", "operand 0"]),
        ("'ij->\\xa0ji', A", ValueError, ["U+00A0", "the output"]),
        ("'\\N{HORIZONTAL ELLIPSIS}j', A", ValueError, ["U+2026"]),
        ("'\\U0001d456j', A", ValueError, ["U+1D456"]),
        ("'\\ud800j', A", ValueError, ["U+D800"]),
        ("'ij\\n', A", ValueError, ["0x0A"]),
        ("'ij\\0k', A", ValueError, ["NUL"]),
        ("'i..j', A", ValueError, ["'.'", "position 1"]),
        ("'...i...', A", ValueError, ["position 4", "second"]),
        ("'ij-ji', A", ValueError, ["'-'", '"->"']),
        ("'ij->i->i', A", ValueError, ["position 5", "second output"]),
        ("'ij->i,j', A", ValueError, ["','", "second output"]),
        ("'abcdefghi,jklmnopqr', *[np.ones((1,) * 9)] * 2", ValueError, ["18 axes", 16]),
        ("','.join(['...', *string.ascii_letters]), np.ones((1,) * 13), *[[1]] * 52", ValueError, ["'Z'", 64]),
        ("',' * 256, *[1] * 257", ValueError, [257, 256]),
        ("", ValueError, ["subscripts"]),
        ("'i'", ValueError, ["operands, 0"]),
        ("A, [0, 52]", ValueError, ["operand 0", 52, 51]),
        ("A, [0, 1], [-1]", ValueError, ["the output", -1]),
        ("A, 'ij'", TypeError, ["operand 0", "integers"]),
        ("'ij', A, dtype=int", TypeError, ["operand 0", "float32", "safe", "int64"]),
        ("'ij,j', A, [1] * 5, casting='no'", TypeError, ["operand 0", "'no'"]),
        ("'ij', A, casting='any'", ValueError, ["casting"]),
        ("'ij', A, out=tl.zeros((3, 5), tl.int8)", TypeError, ["float32", "int8"]),
        ("'ij', A, out=tl.zeros((2, 3, 5))", ValueError, [(3, 5), (2, 3, 5)]),
        ("'ij', A, out=[]", TypeError, ["list"]),
        ("'ij', A, order='Z'", ValueError, ["order 'Z'"]),
        ("'ij', A, optimize='fast'", ValueError, ["'fast'", "'greedy'"]),
        ("'ij', A, optimize=3", TypeError, ["optimize"]),
        ("'ij', A, optimize=('greedy', -1)", ValueError, ["memory limit -1"]),
        ("'ij,jk', A, B, optimize=[(0, 1)]", TypeError, ["einsum_path"]),
        ("'ij,jk', A, B, optimize=['einsum_path', 0]", TypeError, ["step"]),
        ("'ij,jk', A, B, optimize=['einsum_path']", ValueError, ["leaves 2"]),
        ("'ij,jk', A, B, optimize=['einsum_path', ()]", ValueError, ["step 0", "0 operands"]),
        ("'ij,jk', A, B, optimize=['einsum_path', (0, 2)]", ValueError, ["step 0", "position 2"]),
        ("'ij,jk', A, B, optimize=['einsum_path', (1, 1)]", ValueError, ["position 1 twice"]),
        ("'ij,jk', A, B, optimize=['einsum_path', (0, 1), (0, 1)]", ValueError, ["step 1"]),
    ],
)
def test_refusals(arguments, error, words):
    with refused(error, *words):
        eval(f"tl.einsum({arguments})")
