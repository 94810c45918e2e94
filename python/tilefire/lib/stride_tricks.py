"""Views of windows, and of any strides, as in `numpy.lib.stride_tricks`."""

from .._array.stride_tricks import as_strided, sliding_window_view

__all__ = ["as_strided", "sliding_window_view"]
