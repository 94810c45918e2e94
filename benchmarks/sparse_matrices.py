"""Times sparse products and conjugate gradients beside CuPy on a GPU, and SciPy on a CPU."""

import functools
import importlib
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.sparse
import scipy.sparse.linalg
from contest import OURS, Library, Work, main, sample

import tilefire as tl

STEPS = 200

Maker = Callable[[], Any]  # gives one of SciPy's matrices, so that only the rows that run pay for theirs


def grid(side: int, axes: int) -> Any:
    line = scipy.sparse.diags_array([-1.0, 2.0, -1.0], offsets=[-1, 0, 1], shape=(side, side))
    return functools.reduce(scipy.sparse.kronsum, [line] * axes).tocsr()


def with_rows_of(lengths: np.ndarray) -> Any:
    """A square matrix with entries in random columns. Those that coincide become one."""
    rng, order = np.random.default_rng(1), len(lengths)
    offsets = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    entries = rng.random(offsets[-1], np.float32), rng.integers(0, order, offsets[-1], np.int32)
    matrix = scipy.sparse.csr_array((*entries, offsets), (order, order))
    matrix.sum_duplicates()
    return matrix


def random_rows(order: int) -> Any:
    return with_rows_of(np.random.default_rng(0).poisson(16, order))


def power_law(order: int) -> Any:
    return with_rows_of(np.minimum(1 + 3 * np.random.default_rng(0).pareto(1.2, order), order).astype(int))


def one_huge_row(order: int) -> Any:
    """The first row is nearly full, and the others have two entries."""
    return with_rows_of(np.concatenate([[4 * order], np.full(order - 1, 2)]))


def with_dense(make: Maker, dtype: str, *columns: int) -> Callable[[], list[Any]]:
    def prepare() -> list[Any]:
        matrix = make().astype(dtype)
        return [matrix, sample((matrix.shape[1], *columns), 0).astype(dtype)]

    return prepare


def by_dense(name: str, make: Maker, dtype: str, *columns: int) -> Work:
    title = f"{name} by {f'{columns[0]} columns' if columns else 'a vector'}, {dtype}"
    return Work(title, dtype, (), lambda _, a, x: a @ x, prepare=with_dense(make, dtype, *columns), digest=first_rows)


def squared(name: str, make: Maker) -> Work:
    return Work(
        f"{name} squared, float32",
        "float32",
        (),
        lambda _, a: a @ a,
        prepare=lambda: [make().astype(np.float32)],
        digest=lambda product: first_rows(abs(product).sum(axis=1).ravel()),
    )


def first_rows(result: Any) -> Any:
    return result[:4096]


def conjugate_gradients(module: Any, a: Any, b: Any) -> Any:
    """With no tolerance, every library takes every step. Older CuPy calls it `tol`."""
    package = "cupyx.scipy" if module.__name__ == "cupy" else module.__name__
    cg = importlib.import_module(f"{package}.sparse.linalg").cg
    tolerance = "rtol" if "rtol" in inspect.signature(cg).parameters else "tol"
    return cg(a, b, maxiter=STEPS, atol=0.0, **{tolerance: 0.0})[0]


def works(on_gpu: bool) -> list[Work]:
    def matrices(side: int, order: int) -> dict[str, Maker]:
        return {
            "7-point grid": lambda: grid(side, 3),
            "Random rows": lambda: random_rows(order),
            "Power law": lambda: power_law(order),
            "One huge row": lambda: one_huge_row(order),
        }

    large, middling, small = (
        (matrices(256, 1 << 22), matrices(128, 1 << 21), matrices(100, 1 << 18))
        if on_gpu
        else (matrices(100, 1 << 19), matrices(64, 1 << 17), matrices(60, 1 << 15))
    )
    return [
        *(by_dense(name, make, "float32") for name, make in large.items()),
        by_dense("7-point grid", large["7-point grid"], "float64"),
        *(by_dense(name, middling[name], "float32", n) for name in ("7-point grid", "Power law") for n in (4, 64)),
        *(squared(name, small[name]) for name in ("7-point grid", "Random rows", "Power law")),
        *(
            Work(
                f"{STEPS} steps of cg on 1000^2, {dtype}",
                dtype,
                (),
                conjugate_gradients,
                prepare=with_dense(lambda: grid(1000, 2), dtype),
                digest=first_rows,
                most_error=most_error,
            )
            for dtype, most_error in (("float32", 1e-2), ("float64", 1e-9))
        ),
    ]


def uploader(dense: Callable[[Any], Any], sparse: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda x: sparse(x) if scipy.sparse.issparse(x) else dense(x)


def evaluate(result: Any) -> None:
    tl.eval(result.data if tl.sparse.issparse(result) else result)


def libraries(on_gpu: bool) -> dict[str, Library]:
    """Ours is among them, because it too needs to be told how to take a matrix."""
    ours = Library(tl, uploader(tl.asarray, tl.sparse.csr_array), sync=tl.sync, evaluate=evaluate)
    if not on_gpu:
        return {OURS: ours, "SciPy": Library(scipy, lambda x: x)}
    cupy, sparse = map(importlib.import_module, ("cupy", "cupyx.scipy.sparse"))
    upload = uploader(cupy.asarray, lambda x: sparse.csr_matrix(scipy.sparse.csr_matrix(x)))
    return {OURS: ours, "CuPy": Library(cupy, upload, cupy.asnumpy, cupy.cuda.runtime.deviceSynchronize)}


if __name__ == "__main__":
    main(__doc__, works, libraries)
