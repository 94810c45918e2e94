"""An orthonormal basis that grows by one vector at a time, as in Arnoldi's and Lanczos's methods."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tilefire as tl

from ..._engine.array import Array
from ..._runtime.device import Device
from .systems import inner


class Basis:
    """Its vectors are rows. They are orthonormal under the inner product `vdot(x, weight(y))`."""

    def __init__(
        self,
        shape: tuple[int, int],
        dtype: np.dtype[Any],
        device: Device,
        weight: Callable[[Array], Array] | None = None,
    ) -> None:
        self.vectors = tl.zeros(shape, dtype, device=device)
        self._weight = weight or (lambda x: x)
        self._epsilon = float(np.finfo(dtype).eps)

    def extend(self, count: int, w: Array) -> NDArray[Any]:
        """Puts the part of `w` that is new after the first `count` vectors, and gives `w` in terms of them all.

        The last coefficient is the norm of that part. It is 0 if the part is only rounding, and then the new vector is
        of no use. This waits for the device once.

        Classical Gram-Schmidt is two products, however many vectors there are. Done twice, it is as orthogonal as the
        modified method, which takes a launch for each.
        """
        earlier = self.vectors[:count]
        coefficients = tl.zeros(count, earlier.dtype, device=earlier.device)
        for _ in range(2 if count else 0):
            shares = (earlier @ self._weight(w).conj()).conj()
            coefficients, w = coefficients + shares, w - shares @ earlier
            tl.eval(w)
        norm = tl.sqrt(abs(inner(w, self._weight(w))))
        self.vectors[count] = w / norm
        column = np.asarray(tl.concat([coefficients, norm[None]]))
        if abs(column[-1]) <= self._epsilon * np.linalg.norm(column):
            column[-1] = 0
        return column.astype(np.result_type(column, np.float64))

    def combine(self, weights: NDArray[Any]) -> Array:
        """A sum of the first vectors for each row of weights."""
        factors = tl.asarray(np.ascontiguousarray(weights, self.vectors.dtype), device=self.vectors.device)
        return factors @ self.vectors[: weights.shape[-1]]
