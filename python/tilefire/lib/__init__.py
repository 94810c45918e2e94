"""What programs take from `numpy.lib`."""

from .. import emath as scimath
from . import stride_tricks as stride_tricks

__all__ = ["scimath", "stride_tricks"]
