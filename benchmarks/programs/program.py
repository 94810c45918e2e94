"""What describes a program, and how its results are compared with NumPy's."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

Module = Any  # numpy, cupy or tilefire
Array = Any  # an array of that module
Arguments = tuple[Any, ...]  # arrays and Python numbers
Results = tuple[Array, ...]

# The largest error allowed, as a share of the result's largest magnitude. Results of other types must be exact.
TOLERANCES = {"float64": 1e-11, "float32": 2e-5}


@dataclasses.dataclass(frozen=True)
class Program:
    run: Callable[..., Results]  # takes the module and the arguments, which it may overwrite
    make: Callable[..., Arguments]  # takes a NumPy generator and one of the sizes, and makes the arguments on the host
    gpu: tuple[int, ...]
    cpu: tuple[int, ...]
    tiny: tuple[int, ...]
    large: bool = False  # whether it works on arrays of a million elements or more at its CPU size

    @property
    def name(self) -> str:
        return self.run.__name__

    def arguments(self, size: str) -> Arguments:
        """The same numbers in every process, for the size "gpu", "cpu" or "tiny"."""
        return self.make(np.random.default_rng(1), *getattr(self, size))

    def reference(self, size: str) -> Results:
        return self.run(np, *self.arguments(size))


def copied_to(xp: Module, arguments: Arguments) -> Arguments:
    return tuple(xp.array(each) if isinstance(each, np.ndarray) else each for each in arguments)


def checked_error(label: str, results: Sequence[np.ndarray], references: Sequence[np.ndarray]) -> float:
    """The largest error among the results. It raises AssertionError if a shape, a type or a value is wrong."""
    worst = 0.0
    for number, (result, reference) in enumerate(zip(results, references, strict=True)):
        what = f"{label}, result {number}"
        if (result.shape, result.dtype) != (reference.shape, reference.dtype):
            raise AssertionError(f"{what} is {result.dtype} {result.shape}, not {reference.dtype} {reference.shape}")
        error = float(np.abs(result - reference).max() / np.abs(reference).max())
        tolerance = TOLERANCES.get(reference.dtype.name, 0)
        if not error <= tolerance:  # so that a NaN fails too
            raise AssertionError(f"{what} is off by {error:.1e} of its largest value, and {tolerance} is allowed")
        worst = max(worst, error)
    return worst
