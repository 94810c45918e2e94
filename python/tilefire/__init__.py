"""N-dimensional arrays on any OpenCL device, with NumPy's semantics.

    import tilefire as tl

    x = tl.linspace(0, 1, 1_000_000, dtype=tl.float32)
    error = tl.sum((tl.sin(x) - x) ** 2)  # one pass over the elements, with no temporary
    print(float(error))

This is a namespace of the Python Array API standard, with NumPy's names beside the standard's. NumPy's own functions
work on its arrays too, and stay on the device.

`tl.eval` and `tl.signal` are public too. They are not in `__all__`, so that `import *` does not hide Python's own.
"""

from importlib import import_module as _import_module
from math import e as e
from math import inf as inf
from math import nan as nan
from math import pi as pi
from typing import TYPE_CHECKING

from . import _fold as _fold
from . import _interop as _interop
from . import _io as _io
from . import emath as emath
from . import exceptions as exceptions
from . import fft as fft
from . import lib as lib
from . import linalg as linalg
from . import ndimage as ndimage
from . import opencl as opencl
from . import random as random
from . import signal as signal
from . import sparse as sparse
from . import special as special
from . import typing as typing
from ._array.arranging import *
from ._array.bits import *
from ._array.blocks import *
from ._array.choosing import *
from ._array.creation import *
from ._array.editing import *
from ._array.extents import *
from ._array.grids import *
from ._array.indexing import *
from ._array.iterators import *
from ._array.matrices import *
from ._array.padding import *
from ._array.spacing import *
from ._array.stacking import *
from ._array.stride_tricks import *
from ._array.views import *
from ._array.writing import *
from ._binding import interrupts as _interrupts  # noqa: F401
from ._binding.library import lib as _lib
from ._elementwise.arithmetic import *
from ._elementwise.closeness import *
from ._elementwise.composites import *
from ._elementwise.functions import *
from ._elementwise.logic import *
from ._elementwise.numbers import *
from ._elementwise.windows import *
from ._engine.absent import refuse as _refuse
from ._engine.array import *
from ._engine.exports import exported as _exported
from ._engine.host_names import *
from ._engine.pickles import unpickle as _unpickle  # noqa: F401
from ._engine.promotion import *
from ._engine.scalar import *
from ._engine.scalar_types import *
from ._engine.ufunc import *
from ._fold import by_runs as _by_runs  # noqa: F401
from ._fold.columns import *
from ._fold.keyed import *
from ._fold.reductions import *
from ._fold.rolling import *
from ._fold.scans import *
from ._fold.statistics import *
from ._functional.applying import *
from ._functional.vectorize import *
from ._image.calculus import *
from ._image.convolution import *
from ._image.filters import *
from ._image.patches import *
from ._image.stencil import *
from ._interop.cupy_names import *
from ._interop.dlpack import *
from ._io.npy import *
from ._io.printing import *
from ._io.readers import *
from ._io.transfer import *
from ._linalg.einsum import *
from ._linalg.products import *
from ._polynomial.fitting import *
from ._polynomial.powers import *
from ._runtime.custom import *
from ._runtime.device import *
from ._runtime.inspection import *
from ._runtime.kernel import *
from ._runtime.profiling import *
from ._runtime.timing import *
from ._runtime.tuning import *
from ._sort.histograms import *
from ._sort.interpolation import *
from ._sort.quantiles import *
from ._sort.sets import *
from ._sort.sorting import *

__version__: str = _lib.tlf_version().decode()

newaxis = None

if TYPE_CHECKING:  # to which a __getattr__ would make any name one of ours
    from . import polynomial as polynomial
    from . import testing as testing
else:
    del TYPE_CHECKING
    _LAZY = ("polynomial", "testing")  # NumPy's are slow to import, so these wait for their first use

    def __getattr__(name: str) -> object:
        if name in _LAZY:
            return _import_module(f"{__name__}.{name}")
        _refuse("numpy", "module 'tilefire'", name)

    __all__ = _exported([*globals(), *_LAZY])
