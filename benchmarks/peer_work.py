"""The work that peers.py times, as each library would write it. A form takes the library's module and the inputs."""

import dataclasses
import functools
import importlib
from collections.abc import Callable
from typing import Any

import numpy as np

Form = Callable[..., Any]
Forms = dict[str, Form | list[Form]]  # by the names of the libraries that share them

ALL = "Tilefire PyTorch CuPy NumPy"
EVERYDAY = "everyday"


@dataclasses.dataclass(frozen=True)
class Work:
    name: str
    shape: tuple[int, ...]
    forms: Forms
    inputs: int = 1
    as_columns: tuple[str, ...] = ()  # libraries that are handed the transpose, which is made before the timing
    group: str = ""  # a word by which --only selects several rows
    more_inputs: Callable[[np.random.Generator], list[np.ndarray]] = lambda _: []  # of which each library gets a copy
    moved: int = 0  # the bytes that it must move, where that is not the size of its inputs and its result
    is_random: bool = False  # so that only the spread of the results can be compared

    def forms_of(self, library: str) -> list[Form]:
        found = [form for names, form in self.forms.items() if library in names.split()]
        return [each for form in found for each in (form if isinstance(form, list) else [form])]


def ndimage(module: Any) -> Any:
    return importlib.import_module("cupyx.scipy.ndimage" if module.__name__ == "cupy" else "scipy.ndimage")


@functools.cache
def fused(cupy: Any, function: Form) -> Any:
    return cupy.fuse(kernel_name="fused")(functools.partial(function, cupy))


def elementwise(function: Form) -> Forms:
    return {ALL: function, "CuPy": lambda cupy, *inputs: fused(cupy, function)(*inputs)}


def summed(axis: int | None) -> Forms:
    return {ALL: lambda _, x: x.sum(axis)}


def scanned(axis: int) -> Forms:
    return {ALL: lambda module, x: module.cumsum(x, axis)}


TRANSPOSED: Forms = {
    "Tilefire CuPy NumPy": lambda module, x: module.ascontiguousarray(x.T),
    "PyTorch": lambda _, x: x.T.contiguous(),
}


def unwrapped(side: int) -> Forms:
    return {
        "Tilefire": lambda tl, x: tl.unwrap(x, side),
        "CuPy NumPy": lambda module, x: module.lib.stride_tricks.sliding_window_view(x, (side, side)).copy(),
        "PyTorch": [
            lambda torch, x: torch.nn.functional.unfold(x[None, None], side).mT,
            lambda _, x: x.unfold(0, side, 1).unfold(1, side, 1).contiguous(),
        ],
    }


def wrapped(image: int, side: int) -> Forms:
    return {
        "Tilefire": lambda tl, x: tl.wrap(x, (image, image), side),
        "PyTorch": lambda torch, x: torch.nn.functional.fold(x[None], (image, image), side),
    }


def rolled(op: str, window: int, on_gpu: bool) -> Forms:
    pool, filter_name = ("max_pool1d", "maximum_filter1d") if op == "max" else ("avg_pool1d", "uniform_filter1d")
    forms: Forms = {
        "Tilefire": lambda tl, x: getattr(tl.rolling(x, window), op)(),
        "Bottleneck": lambda bn, x: getattr(bn, f"move_{op}")(x, window),
        "CuPy SciPy": lambda module, x: getattr(ndimage(module), filter_name)(x, window, origin=(window - 1) // 2),
    }
    if on_gpu or window < 100:  # it reads each window whole, which takes a CPU many seconds
        forms["PyTorch"] = lambda torch, x: getattr(torch.nn.functional, pool)(x[None, None], window, 1)
    return forms


BOX = " + ".join(f"at({dy}, {dx})" for dy in (-1, 0, 1) for dx in (-1, 0, 1))
BLURRED: Forms = {
    "Tilefire": lambda tl, x: tl.stencil(x, f"return ({BOX}) * (1.0f / 9);", 1),
    "PyTorch": lambda torch, x: torch.nn.functional.avg_pool2d(x[None, None], 3, 1, 1),
    "SciPy": lambda scipy, x: ndimage(scipy).correlate(x, [[1 / 9] * 3] * 3, mode="constant"),
    "CuPy": lambda cupy, x: ndimage(cupy).correlate(x, cupy.full((3, 3), 1 / 9, "float32"), mode="constant"),
}
SORTED: Forms = {"Tilefire CuPy NumPy": lambda module, x: module.sort(x), "PyTorch": lambda _, x: x.sort().values}


def softmax(module: Any, x: Any) -> Any:
    e = module.exp(x - x.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


def layer_norm(module: Any, x: Any) -> Any:
    centred = x - x.mean(axis=1, keepdims=True)
    return centred / module.sqrt((centred**2).mean(axis=1, keepdims=True) + 1e-5)


def add_halves(_: Any, x: Any) -> Any:
    h = x.shape[1] // 2
    x[:, :h] += x[:, h:]
    return x


def put_one(_: Any, x: Any, places: Any) -> Any:
    x[places] = 1.0
    return x


@functools.cache
def generator(module: Any) -> Any:
    return module.random.default_rng(1)


def normal(count: int, on_gpu: bool) -> Forms:
    return {
        "Tilefire CuPy NumPy": lambda module: generator(module).standard_normal(count, dtype=module.float32),
        "CuPy": lambda cupy: cupy.random.standard_normal(count, dtype=cupy.float32),
        "PyTorch": lambda torch: torch.randn(count, device="cuda" if on_gpu else "cpu"),
    }


def everyday_works(n: int, on_gpu: bool) -> list[Work]:
    """Work that writes to an array has its own, in `more_inputs`, since all the rows share the other inputs."""
    size, few, rows = n // 4, n // 16, (n // 4096, 1024)
    work = functools.partial(Work, group=EVERYDAY)

    def floats(rng: np.random.Generator, shape: int | tuple[int, ...]) -> np.ndarray:
        return rng.random(shape, dtype=np.float32) - 0.5

    def scanned_down(columns: int) -> Forms:
        """PyTorch gives each column to one thread of a GPU, which takes seconds when there are few."""
        return {"Tilefire CuPy": scanned(0)[ALL]} if on_gpu and columns < 1000 else scanned(0)

    return [
        work(
            "softmax of N/4, rows of 1024", rows, {"Tilefire CuPy NumPy": softmax, "PyTorch": lambda _, x: x.softmax(1)}
        ),
        work(
            "layer norm of N/4, rows of 1024",
            rows,
            {"Tilefire CuPy NumPy": layer_norm, "PyTorch": lambda torch, x: torch.nn.functional.layer_norm(x, (1024,))},
        ),
        work(
            "x[:, :h] += x[:, h:] of N/4",
            rows,
            {ALL: add_halves},
            0,
            more_inputs=lambda rng: [floats(rng, rows)],
            moved=6 * size,
        ),
        work(
            "take of N/16, at random",
            (size,),
            {ALL: [lambda _, x, places: x[places], lambda module, x, places: module.take(x, places)]},
            more_inputs=lambda rng: [rng.integers(0, size, few)],
            moved=16 * few,
        ),
        work(
            "put of one value, N/16 at random",
            (size,),
            {ALL: put_one},
            0,
            more_inputs=lambda rng: [floats(rng, size), rng.integers(0, size, few)],
            moved=12 * few,
        ),
        work(
            "searchsorted of K in N/256",
            (size if on_gpu else few,),
            {ALL: lambda module, x, table: module.searchsorted(table, x)},
            more_inputs=lambda rng: [np.sort(floats(rng, n // 256))],
        ),
        work(
            "weighted bincount, N/16 in 1000",
            (few,),
            {ALL: lambda module, weights, bins: module.bincount(bins, weights, 1000)},
            more_inputs=lambda rng: [rng.integers(0, 1000, few)],
        ),
        work("random normal, N/4", (size,), normal(size, on_gpu), 0, is_random=True),
        *(work(f"scan of N/4, down {k} columns", (size // k, k), scanned_down(k)) for k in (7, 100, 5000)),
        work("scan of N/4, along rows of 7", (size // 7, 7), scanned(1)),
        work("sum of N/4, rows of 100", (size // 100, 100), summed(1)),
    ]


def works(s: int, on_gpu: bool) -> list[Work]:
    """The sizes are those of scripts/bench."""
    n, part = s * s, s // (2 if on_gpu else 4)
    return [
        Work("sum of N", (n,), summed(None)),
        Work("argmax of N", (n,), {ALL: lambda _, x: x.argmax()}, group=EVERYDAY),
        Work("variance of N", (n,), {ALL: lambda _, x: x.var()}),
        Work("sum of S x S, contiguous axis", (s, s), summed(1)),
        Work("sum of S x S, strided axis", (s, s), summed(0)),
        Work("sum of N/4 x 4, short axis", (n // 4, 4), summed(1)),
        Work("sum of N/4 x 4, long axis", (n // 4, 4), summed(0)),
        Work("sum((a - b)^2), N/2 each", (n // 2,), elementwise(lambda module, a, b: module.sum((a - b) ** 2)), 2),
        Work("a * b + c, N/4 each", (n // 4,), elementwise(lambda _, a, b, c: a * b + c), 3),
        Work("scan of N", (n,), scanned(0)),
        Work("scan of S x S, contiguous axis", (s, s), scanned(1)),
        Work("scan of S x S, strided axis", (s, s), scanned(0)),
        Work("transpose S x S", (s, s), TRANSPOSED),
        Work("transpose (S-1) x (S+1)", (s - 1, s + 1), TRANSPOSED),
        Work("transpose N/4 x 3", (n // 4, 3), TRANSPOSED),
        Work("unwrap 3x3 of (S/4)^2", (s // 4,) * 2, unwrapped(3), group=EVERYDAY),
        *(Work(f"unwrap {k}x{k} of (S/{d})^2", (s // d,) * 2, unwrapped(k)) for k, d in ((8, 8), (17, 32))),
        Work("wrap of the 8x8 patches", ((s // 8 - 7) ** 2, 64), wrapped(s // 8, 8), as_columns=("PyTorch",)),
        *(
            Work(f"rolling {op} of N/4, window {window}", (n // 4,), rolled(op, window, on_gpu))
            for op in ("max", "mean")
            for window in (20, 1000)
        ),
        Work("3x3 stencil of S x S", (s, s), BLURRED),
        Work("sort of K", (part * part,), SORTED, group=EVERYDAY),
        Work("matmul M x M", (part // 2,) * 2, {ALL: lambda _, a, b: a @ b}, 2),
        *everyday_works(n, on_gpu),
    ]
