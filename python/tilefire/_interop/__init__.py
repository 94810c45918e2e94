"""NumPy's dispatch, DLPack, and buffers shared with other libraries."""

from . import dlpack as dlpack
from . import numpy_functions as numpy_functions
