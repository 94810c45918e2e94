"""Looks for cliffs: the share of copy across aspect ratios, element sizes, alignments and windows."""

import argparse
import concurrent.futures
import dataclasses
import functools
import json
import math
import multiprocessing
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from timing import Copy, finished, side_for

import tilefire as tl

DTYPES = ("uint8", "int16", "float32", "float64", "complex128")
WIDTHS = (16, 32, 64, 128, 256)
SIDES = (1, 2, 3, 7, 16, 33, 100, 256, 1001, 4096)
WINDOWS = ((2, 1), (2, 2), (3, 1), (3, 2), (5, 1), (8, 1), (8, 8), (17, 1), (32, 4))  # with a stride
CLIFF = 0.4


@dataclasses.dataclass(frozen=True)
class Case:
    family: str
    dtype: str
    shape: tuple[int, ...]
    offset: int = 0  # in elements, from an aligned address
    window: tuple[int, int] = (1, 1)

    def __str__(self) -> str:
        window = f", window {self.window[0]} by {self.window[1]}" if self.family == "unwrap" else ""
        return f"{self.family}, {self.dtype}, {' x '.join(map(str, self.shape))}{window}{', +1' * self.offset}"

    def input(self, data: Any) -> Any:
        return data[self.offset : self.offset + math.prod(self.shape)].reshape(self.shape)


def last_patch(x: np.ndarray, case: Case) -> np.ndarray:
    window, stride = case.window
    top, left = ((side - window) // stride * stride for side in x.shape[-2:])
    return x[-1, top : top + window, left : left + window].ravel()


@dataclasses.dataclass(frozen=True)
class Family:
    run: Callable[[tl.Array, Case], tl.Array]
    end: Callable[[np.ndarray, Case], Any]  # the last elements of the result, by NumPy
    has_tile: bool = True


def total(line: np.ndarray) -> Any:
    return line.sum(dtype=np.result_type(line, np.float64))


FAMILIES = {
    "sum of rows": Family(lambda x, _: x.sum(axis=1), lambda x, _: total(x[-1])),
    "sum of columns": Family(lambda x, _: x.sum(axis=0), lambda x, _: total(x[:, -1])),
    "scan of rows": Family(lambda x, _: tl.cumsum(x, axis=1), lambda x, _: total(x[-1])),
    "scan of columns": Family(lambda x, _: tl.cumsum(x, axis=0), lambda x, _: total(x[:, -1])),
    "transpose": Family(lambda x, _: tl.ascontiguousarray(x.T), lambda x, _: x[-999:, -1]),
    "unwrap": Family(lambda x, case: tl.unwrap(x, case.window[0], stride=case.window[1]), last_patch),
    "add a row": Family(lambda x, _: x + x[:1], lambda x, _: x[-1, -999:] + x[0, -999:], has_tile=False),
    "add a column": Family(lambda x, _: x + x[:, :1], lambda x, _: x[-1, -999:] + x[-1, 0], has_tile=False),
}


def cases_of(family: str, dtype: str, array_bytes: int) -> Iterator[Case]:
    """Each has an input or a result of about `array_bytes`, and neither is larger."""
    size = np.dtype(dtype).itemsize
    widened = np.zeros(1, dtype).sum().itemsize
    if family == "unwrap":
        for window, stride in WINDOWS:
            pixels = array_bytes // size * stride**2 // window**2
            odd = math.isqrt(pixels // 3) - 1 | 1
            for shape, offset in (((1, math.isqrt(pixels), math.isqrt(pixels)), 0), ((3, odd, odd), 1)):
                yield Case(family, dtype, shape, offset, (window, stride))
            per_image = max(32 * 32, (((32 - window) // stride + 1) * window) ** 2)
            yield Case(family, dtype, (array_bytes // size // per_image, 32, 32), 0, (window, stride))
        return

    def counted(length: int) -> int:
        return array_bytes // (widened if "scan" in family else max(size, -(-widened // length) * ("sum" in family)))

    for side in SIDES[family == "transpose" :]:  # a vector's transpose is a view
        for is_wide in (False, True):
            is_folded = is_wide == ("columns" in family)
            other = counted(side if is_folded else array_bytes) // side
            for offset in (0, 1) if side in (3, 256, 4096) else (0,):
                yield Case(family, dtype, (side, other) if is_wide else (other, side), offset)


def random_data(device: tl.Device, dtype: str, array_bytes: int) -> tl.Array:
    count = array_bytes // np.dtype(dtype).itemsize + 1
    return finished(tl.random.default_rng(1).integers(0, 100, count, dtype=tl.uint8, device=device).astype(dtype))


def run(case: Case, x: tl.Array) -> tl.Array:
    return finished(FAMILIES[case.family].run(x, case))


def run_queued(case: Case, x: tl.Array, times: int) -> None:
    """As the copy is timed, so that Python's own time is hidden behind the device's."""
    for _ in range(times):
        tl.eval(FAMILIES[case.family].run(x, case))
    tl.sync(x.device)


def compile_ahead(family: str, dtype: str, tile: int | None, array_bytes: int) -> None:
    data = random_data(tl.Device(tile=tile), dtype, array_bytes)
    for case in cases_of(family, dtype, array_bytes):
        run(case, case.input(data))


def expected_end(host: np.ndarray, case: Case) -> np.ndarray:
    return np.atleast_1d(FAMILIES[case.family].end(case.input(host), case))


def measure(case: Case, data: dict[int | None, tl.Array], expected: np.ndarray, copy: Copy) -> dict[str, Any]:
    """`data` holds the same numbers for the library's own choice, None, and for each width that is forced."""
    calls, launched = {}, {}
    for tile, each in data.items():
        calls[tile] = functools.partial(run_queued, case, case.input(each), copy.queued)
        result = run(case, case.input(each))
        launched[tile] = tl.stats(each.device)["last_tile"]
        np.testing.assert_allclose(np.asarray(result.reshape(-1)[-expected.size :]), expected, 1e-5, err_msg=str(case))
    moved = case.input(data[None]).nbytes + result.nbytes
    del result
    seconds, speed = copy.race(calls, budget=0.015 * len(calls))
    shares = {tile: copy.queued * moved / each / speed for tile, each in seconds.items()}
    by_width = {launched[tile]: share for tile, share in shares.items() if tile}
    return {
        **dataclasses.asdict(case),
        "case": str(case),
        "tile": launched[None],
        "share_of_copy": shares[None],
        "share_by_width": by_width,
    }


def summarise(rows: list[dict[str, Any]]) -> None:
    print(f"\n{'Least and median share of copy':32}" + "".join(f"{dtype:>12}" for dtype in DTYPES))
    for family in dict.fromkeys(row["family"] for row in rows):
        cells = [[r["share_of_copy"] for r in rows if (r["family"], r["dtype"]) == (family, each)] for each in DTYPES]
        print(f"{family:32}" + "".join(f"{min(c):7.0%}{np.median(c):5.0%}" if c else f"{'-':>12}" for c in cells))
    print(f"{sum(row['share_of_copy'] < CLIFF for row in rows)} of {len(rows)} cases are under {CLIFF:.0%}.")
    if swept := [row for row in rows if row["tile"] in row["share_by_width"]]:
        near = sum(row["share_by_width"][row["tile"]] >= 0.95 * max(row["share_by_width"].values()) for row in swept)
        print(f"The width picked is within 5% of the best in {near} of {len(swept)} cases.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="TEXT", help="families whose name contains this")
    parser.add_argument("--dtypes", nargs="+", default=DTYPES, choices=DTYPES)
    parser.add_argument("--widths", nargs="+", default=(), choices=DTYPES, help="also force each tile width on these")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the results there")
    options = parser.parse_args()
    families = [family for family in FAMILIES if options.only in family]
    if not families:
        parser.error(f"no family's name contains {options.only!r}: they are {', '.join(FAMILIES)}")

    device = tl.default_device()
    elements = side_for(device) ** 2
    array_bytes = elements * (4 if device.info.is_gpu else 1)
    dtypes = [dtype for dtype in options.dtypes if device.info.has_f64 or np.dtype(dtype).itemsize < 8]
    print(f"{device.info.name}, driver {device.info.driver}; arrays of {array_bytes >> 20} MiB")

    def tiles(family: str, dtype: str) -> tuple[int | None, ...]:
        return (None, *WIDTHS) if dtype in options.widths and FAMILIES[family].has_tile else (None,)

    if device.info.is_gpu:  # compiling takes far longer than measuring, so other processes fill the disk cache first
        jobs = [(f, dtype, tile, array_bytes) for dtype in dtypes for f in families for tile in tiles(f, dtype)]
        workers = max(1, min(os.cpu_count() or 1, device.info.memory_bytes // (5 * array_bytes)))
        with concurrent.futures.ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
            list(pool.map(compile_ahead, *zip(*jobs, strict=True)))

    copy, rows = Copy(device, elements // 2), []
    for dtype in dtypes:
        cases = [case for family in families for case in cases_of(family, dtype, array_bytes)]
        data = {
            tile: random_data(tl.Device(tile=tile, memory_limit=5 * array_bytes, separate=True), dtype, array_bytes)
            for tile in {tile for family in families for tile in tiles(family, dtype)}
        }
        with concurrent.futures.ThreadPoolExecutor() as threads:
            ends = list(threads.map(functools.partial(expected_end, np.asarray(data[None])), cases))
        for case, end in zip(cases, ends, strict=True):
            rows.append(measure(case, {tile: data[tile] for tile in tiles(case.family, dtype)}, end, copy))
            print(f"{case!s:72}{rows[-1]['share_of_copy']:5.0%}", flush=True)
    summarise(rows)
    if options.json:
        options.json.write_text(json.dumps({"device": device.info.name, "driver": device.info.driver, "rows": rows}))


if __name__ == "__main__":
    main()
