"""A Python function of numbers, as a function of arrays."""

from typing import Any

import numpy as np

from .._engine.array import Array
from .._engine.operands import available, device_of
from .._io.transfer import asarray

__all__ = ["vectorize"]


class vectorize(np.vectorize):
    """Makes a function of numbers take arrays, by calling it for each element. It is `numpy.vectorize` with transfers.

    Python runs only on the host, so to ask for this is to ask for the host: each call copies its arrays there, and
    its results back. Arguments that are `excluded` are passed as they are. To stay on the device, write the function
    with arrays and `where`, or as a `Kernel`.
    """

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        def on_host(key: int | str, value: Any) -> Any:
            return value.__array__() if isinstance(value, Array) and key not in self.excluded else value

        results = super().__call__(
            *(on_host(*each) for each in enumerate(args)), **{key: on_host(key, each) for key, each in kwargs.items()}
        )
        if results is self:  # it was made without a function, and has now decorated one
            return self
        device = device_of(*args, *kwargs.values())

        def on_device(result: Any) -> Array:
            host = np.asarray(result)
            return asarray(host, available(host.dtype, device), device=device)

        return tuple(map(on_device, results)) if isinstance(results, tuple) else on_device(results)
