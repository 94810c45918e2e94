"""A transform is the conjugate of its inverse on conjugated input, which makes hfft of irfft, and ihfft of rfft."""

from .._binding.library import lib
from .._engine.array import Array
from .arguments import Norm


def conjugated(x: Array) -> Array:
    """It is lazy, so a transform that reads it takes no further pass."""
    return x._array(lib.tlf_conj(x)) if x.dtype.kind == "c" else x


def opposite(norm: Norm) -> Norm:
    """The norm that scales an inverse as `norm` scales a transform. An unknown one is left for its error."""
    if norm is None or norm == "backward":
        return "forward"
    return "backward" if norm == "forward" else norm
