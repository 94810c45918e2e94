"""What programs take from `numpy.lib`."""

from . import stride_tricks as stride_tricks

__all__ = ["stride_tricks"]
