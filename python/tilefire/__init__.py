"""N-dimensional arrays on any OpenCL device, with NumPy's semantics.

    import tilefire as tl

    x = tl.linspace(0, 1, 1_000_000, dtype=tl.float32)
    error = tl.sum((tl.sin(x) - x) ** 2)  # one pass over the elements, with no temporary
    print(float(error))

This is a namespace of the Python Array API standard, with NumPy's names beside the standard's. NumPy's own functions
work on its arrays too, and stay on the device.
"""

from math import e as e
from math import inf as inf
from math import nan as nan
from math import pi as pi

from . import _arithmetic as _arithmetic
from . import _dlpack as _dlpack
from . import _numpy_functions as _numpy_functions
from . import _numpy_ufuncs as _numpy_ufuncs
from . import opencl as opencl
from . import random as random
from ._arithmetic import *
from ._arranging import *
from ._array import *
from ._closeness import *
from ._creation import *
from ._device import *
from ._dlpack import *
from ._dtypes import *
from ._filters import *
from ._functions import *
from ._histograms import *
from ._indexing import *
from ._inspection import *
from ._kernel import *
from ._keyed import *
from ._library import lib as _lib
from ._logic import *
from ._patches import *
from ._products import *
from ._promotion import *
from ._quantiles import *
from ._reductions import *
from ._rolling import *
from ._scans import *
from ._sets import *
from ._sorting import *
from ._stacking import *
from ._statistics import *
from ._stencil import *
from ._transfer import *
from ._tuning import *
from ._views import *

__version__: str = _lib.tlf_version().decode()

newaxis = None
