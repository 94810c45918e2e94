"""Times matrix products, convolution and einsum beside CuPy and PyTorch on a GPU, and NumPy on a CPU."""

from typing import Any

import numpy as np
from contest import Library, Work, gpu_peers, main

import tilefire as tl


def matmul(_module: Any, a: Any, b: Any) -> Any:
    return a @ b


def square(side: int, dtype: str, peers: str = Work.peers) -> Work:
    return Work(f"{side}, {dtype}", dtype, ((side, side),) * 2, matmul, peers)


def einsum(name: str, subscripts: str, *shapes: tuple[int, ...]) -> Work:
    def form(module: Any, *inputs: Any) -> Any:
        options = {"optimize": True} if module.__name__ in ("cupy", "numpy") else {}
        return module.einsum(subscripts, *inputs, **options)

    return Work(f"einsum, {name}", "float32", shapes, form)


def conv2d(module: Any, images: Any, filters: Any) -> Any:
    return (module if module is tl else module.nn.functional).conv2d(images, filters, padding=1)


def layer(module: Any, x: Any, weights: Any, bias: Any) -> Any:
    return (x @ weights + bias).clip(0, None)


def works(on_gpu: bool) -> list[Work]:
    floats = ("float32", "float64", "complex64", "complex128")
    if not on_gpu:
        return [
            *(square(side, dtype) for side in (1024, 2048) for dtype in floats),
            square(512, "int32"),
            einsum("attention scores", "bhqd,bhkd->bhqk", *[(4, 8, 256, 64)] * 2),
            einsum("a chain of three", "ij,jk,kl->il", (1024, 128), (128, 1024), (1024, 512)),
            einsum("four-index transform", "pi,qj,ijkl,rk,sl->pqrs", *[(40, 40)] * 2, (40,) * 4, *[(40, 40)] * 2),
        ]
    return [
        *(square(4096, dtype) for dtype in ("float16", *floats)),
        *(square(4001, dtype) for dtype in ("float16", "float32", "float64")),
        square(2048, "int32", peers="CuPy"),
        square(1000, "float32"),
        Work("4096 of 64 x 64", "float32", ((4096, 64, 64),) * 2, matmul),
        Work("64 x 2^19 by its transpose", "float32", ((64, 1 << 19),), lambda _, x: x @ x.T),
        Work("4096, float16, bias and ReLU", "float16", ((4096, 4096), (4096, 4096), (4096,)), layer),
        Work("conv2d 32 x 64 x 56 x 56, 3 x 3", "float32", ((32, 64, 56, 56), (64, 64, 3, 3)), conv2d, "PyTorch"),
        einsum("attention scores", "bhqd,bhkd->bhqk", *[(8, 16, 1024, 64)] * 2),
        einsum("a chain of three", "ij,jk,kl->il", (4096, 512), (512, 4096), (4096, 2048)),
        einsum("four-index transform", "pi,qj,ijkl,rk,sl->pqrs", *[(64, 64)] * 2, (64,) * 4, *[(64, 64)] * 2),
    ]


def peers(on_gpu: bool) -> dict[str, Library]:
    return gpu_peers() if on_gpu else {"NumPy": Library(np, np.asarray)}


if __name__ == "__main__":
    main(__doc__, works, peers)
