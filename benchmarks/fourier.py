"""Times Fourier transforms and filters beside CuPy and PyTorch on a GPU, and SciPy with all its workers on a CPU."""

import importlib
import math
from typing import Any

import numpy as np
import scipy.fft
import scipy.signal
from contest import Form, Library, Work, gpu_peers, main

LOW_PASS = scipy.signal.butter(8, 0.1, output="sos")


def transform(name: str) -> Form:
    return lambda module, x: getattr(module.fft, name)(x)


def scipys(module: Any, package: str) -> Any:
    """CuPy keeps SciPy's names apart."""
    if module.__name__ == "cupy":
        return importlib.import_module(f"cupyx.scipy.{package}")
    return getattr(module, package)


def power(module: Any, frames: Any, window: Any) -> Any:
    return abs(module.fft.rfft(frames * window)) ** 2


def convolve(module: Any, image: Any, weights: Any) -> Any:
    """The peers are told their fastest method, and ours has to choose."""
    signal = scipys(module, "signal")
    return (signal.convolve if module.__name__ == "tilefire" else signal.fftconvolve)(image, weights, "same")


def sosfilt(module: Any, x: Any) -> Any:
    sections = LOW_PASS.astype(x.dtype)
    return scipys(module, "signal").sosfilt(module.asarray(sections) if module.__name__ == "cupy" else sections, x)


def transforms(dtype: str, size: int, prime_lines: int, cube: int) -> list[Work]:
    side, real = math.isqrt(size), np.finfo(dtype).dtype.name
    lines = [(size >> 10, 1024), (size >> 12, 4096), (size >> 10, 1000), (prime_lines, 1009)]
    return [
        *(Work(f"{count} lines of {n}, {dtype}", dtype, ((count, n),), transform("fft")) for count, n in lines),
        Work(f"One line of 2^{size.bit_length() - 1}, {dtype}", dtype, ((size,),), transform("fft")),
        Work(f"fft2 of {side}^2, {dtype}", dtype, ((side, side),), transform("fft2")),
        Work(f"rfft2 of {side}^2, {real}", real, ((side, side),), transform("rfft2")),
        Work(f"fftn of {cube}^3, {dtype}", dtype, ((cube,) * 3,), transform("fftn")),
    ]


def works(on_gpu: bool) -> list[Work]:
    size, prime_lines, cube, side, samples = (
        (1 << 26, 16384, 512, 4096, 24) if on_gpu else (1 << 22, 4096, 160, 2048, 22)
    )
    frames, only_scipys = (size >> 10, 1024), "CuPy SciPy"
    return [
        *transforms("complex64", size, prime_lines, cube),
        *transforms("complex128", size, prime_lines, cube),
        Work(f"rfft of {frames[0]} lines of 1024", "float32", (frames,), transform("rfft")),
        Work("abs(rfft(frames * window))**2", "float32", (frames, (1024,)), power),
        Work(f"63 x 63 convolution of {side}^2", "float32", ((side, side), (63, 63)), convolve, only_scipys),
        Work(f"sosfilt of 2^{samples}, 4 sections", "float32", ((1 << samples,),), sosfilt, only_scipys),
        Work(f"{size >> 10} lines of the prime 251", "complex64", ((size >> 10, 251),), transform("fft")),
        Work(
            f"dct of {frames[0]} lines of 1024", "float32", (frames,), lambda m, x: scipys(m, "fft").dct(x), only_scipys
        ),
    ]


def peers(on_gpu: bool) -> dict[str, Library]:
    return dict(reversed(gpu_peers().items())) if on_gpu else {"SciPy": Library(scipy, np.asarray)}


if __name__ == "__main__":
    with scipy.fft.set_workers(-1):
        main(__doc__, works, peers)
