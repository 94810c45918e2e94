"""Times operators of the user's own beside the built-in ones and CuPy's, and spreadsheet columns beside pandas."""

import functools
import importlib
import types
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from contest import Library, Work, main

import tilefire as tl

GELU = "y = 0.5f * x * (1 + tanh(0.7978846f * (x + 0.044715f * x * x * x)));"
gelu = tl.elementwise("T x", "T y", GELU)
squared_gap = tl.elementwise("T a, T b", "T c", "c = (a - b) * (a - b);")
total, ordered_total = tl.combiner("a + b", 0, commutes=True), tl.combiner("a + b", 0)
extent = tl.combiner(
    "low = fmin(a.low, b.low); high = fmax(a.high, b.high);",
    "low = T_HIGHEST; high = T_LOWEST;",
    state="T low, T high",
    lift="low = high = x;",
    finish="high - low",
    commutes=True,
)


def plain_gelu(xp: Any, x: Any) -> Any:
    return 0.5 * x * (1 + xp.tanh(0.7978846 * (x + 0.044715 * x * x * x)))


@functools.cache
def cupys(kind: str, *arguments: str) -> Any:
    return getattr(importlib.import_module("cupy"), kind)(*arguments)


def cupy_gelu(x: Any) -> Any:
    return cupys("ElementwiseKernel", "T x", "T y", GELU)(x)


def cupy_sum(x: Any, axis: int | None = None) -> Any:
    return cupys("ReductionKernel", "T x", "T y", "x", "a + b", "y = a", "0")(x, axis=axis)


def by_side(ours: Callable[..., Any], plain: Callable[..., Any], cupy: Callable[..., Any] | None) -> Callable[..., Any]:
    """`plain` takes a module, and serves for the built-in operators and for the reference."""

    def form(side: Any, *inputs: Any) -> Any:
        if side is tl:
            return ours(*inputs)
        return cupy(*inputs) if cupy and side.__name__ == "cupy" else plain(getattr(side, "xp", side), *inputs)

    return form


def own_operators(is_gpu: bool) -> list[Work]:
    side = 8192 if is_gpu else 4096
    rows: list[tuple[str, int, Any, Any, Any]] = [
        ("gelu", 1, gelu, plain_gelu, cupy_gelu),
        (
            "gelu(1.5 a + 0.25) + b",
            2,
            lambda a, b: gelu(1.5 * a + 0.25) + b,
            lambda xp, a, b: plain_gelu(xp, 1.5 * a + 0.25) + b,
            lambda a, b: cupy_gelu(1.5 * a + 0.25) + b,
        ),
        (
            "sum of squared gaps",
            2,
            lambda a, b: squared_gap(a, b).sum(),
            lambda xp, a, b: xp.sum((a - b) * (a - b)),
            lambda a, b: cupys("ElementwiseKernel", "T a, T b", "T c", "c = (a - b) * (a - b)")(a, b).sum(),
        ),
        ("range", 1, extent.reduce, lambda xp, x: xp.ptp(x), None),
        ("running sum", 1, ordered_total.scan, lambda xp, x: xp.cumsum(x, 1), None),
        ("running sum of columns", 1, lambda x: ordered_total.scan(x, axis=0), lambda xp, x: xp.cumsum(x, 0), None),
    ]
    for name, folding in (("sum", total), ("ordered sum", ordered_total)):
        for axis, what in ((1, "rows"), (0, "columns")):
            ours, cupy = functools.partial(folding.reduce, axis=axis), functools.partial(cupy_sum, axis=axis)
            rows.append((f"{name} of {what}", 1, ours, lambda xp, x, axis=axis: xp.sum(x, axis), cupy))
    return [
        Work(
            f"{name}, {peer}",
            "float32",
            ((side, side),) * count,
            by_side(*forms),
            peer,
            digest=lambda x: x.ravel()[-64:],
        )
        for name, count, *forms in rows
        for peer in ("built-in", "CuPy")[: 1 + is_gpu]
    ]


def with_gaps(*columns: np.ndarray) -> list[np.ndarray]:
    return [np.where(x > 2, np.nan, x) for x in columns]


def columns() -> list[Work]:
    rows: dict[str, tuple[Any, Any]] = {
        "ewm mean": (lambda x, _: tl.ewm(x, span=20).mean(), lambda x, _: x.ewm(span=20).mean()),
        "ewm mean, recursive": (
            lambda x, _: tl.ewm(x, span=20, adjust=False).mean(),
            lambda x, _: x.ewm(span=20, adjust=False).mean(),
        ),
        "ewm std": (lambda x, _: tl.ewm(x, span=20).std(), lambda x, _: x.ewm(span=20).std()),
        "forward fill": (lambda x, _: tl.ffill(x), lambda x, _: x.ffill()),
        "mean of the 20 before": (
            lambda x, _: tl.rolling(x, 20, min_count=5, closed="left").mean(),
            lambda x, _: x.rolling(20, 5, closed="left").mean(),
        ),
        "rolling cov": (lambda x, y: tl.rolling(x, 20, min_count=5).cov(y), lambda x, y: x.rolling(20, 5).cov(y)),
        "rolling corr": (lambda x, y: tl.rolling(x, 20, min_count=5).corr(y), lambda x, y: x.rolling(20, 5).corr(y)),
    }

    def form(ours: Any, theirs: Any) -> Callable[..., Any]:
        return by_side(ours, lambda _, *inputs: theirs(*(pd.Series(x, copy=False) for x in inputs)).to_numpy(), None)

    return [
        Work(name, "float64", ((1 << 23,),) * 2, form(*forms), "pandas", with_gaps, lambda x: x[-64:], 1e-10)
        for name, forms in rows.items()
    ]


def peers(is_gpu: bool) -> dict[str, Library]:
    built_in = types.SimpleNamespace(xp=tl, __name__="built-in", __version__=tl.__version__)
    found = {"built-in": Library(built_in, tl.asarray, sync=tl.sync, evaluate=tl.eval)}
    if is_gpu:
        cupy = importlib.import_module("cupy")
        found["CuPy"] = Library(cupy, cupy.asarray, cupy.asnumpy, cupy.cuda.runtime.deviceSynchronize)
    host = types.SimpleNamespace(xp=np, __name__="pandas", __version__=pd.__version__)
    return {**found, "pandas": Library(host, np.asarray)}


if __name__ == "__main__":
    main(__doc__, lambda is_gpu: own_operators(is_gpu) + columns(), peers)
