"""NumPy's functions on arrays: each runs as its counterpart here, or is refused. None runs on the host."""

import functools
import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from types import ModuleType
from typing import Any

import numpy as np

import tilefire as tl

from .._engine.array import as_array
from .._engine.handle import Handle
from .._engine.operands import folding_type, stored
from . import numpy_forms
from .numpy_ufuncs import lacking

# NumPy's functions, and the parameters that they take by position. "*" stands for any number of them. The counterpart
# has the same name, in numpy_forms or else in the package.
PARAMETERS = {
    "sum prod mean nansum nanprod nanmean": "a axis dtype out keepdims",
    "var std nanvar nanstd": "a axis dtype out ddof keepdims",
    "min max amin amax nanmin nanmax any all ptp": "a axis out keepdims",
    "argmin argmax nanargmin nanargmax": "a axis out",
    "count_nonzero squeeze expand_dims size": "a axis",
    "cumsum cumprod nancumsum nancumprod": "a axis dtype out",
    "cumulative_sum cumulative_prod unique_values unique_counts unique_inverse unique_all": "x",
    "matrix_transpose unstack iscomplexobj isrealobj": "x",
    "median nanmedian": "a axis out overwrite_input keepdims",
    "quantile percentile nanquantile nanpercentile": "a q axis out overwrite_input method keepdims",
    "average": "a axis weights returned",
    "cov": "m y rowvar bias ddof fweights aweights",
    "corrcoef": "x y rowvar",
    "histogram": "a bins range density weights",
    "histogram_bin_edges": "a bins range weights",
    "bincount": "x weights minlength",
    "sort argsort": "a axis kind order",
    "searchsorted": "a v side sorter",
    "unique": "ar return_index return_inverse return_counts axis",
    "isin": "element test_elements assume_unique invert",
    "union1d": "ar1 ar2",
    "intersect1d": "ar1 ar2 assume_unique return_indices",
    "dot outer": "a b out",
    "convolve correlate": "a v mode",
    "unwrap": "p discont axis",
    "vdot inner kron": "a b",
    "cross": "a b axisa axisb axisc axis",
    "tensordot": "a b axes",
    "trace": "a offset axis1 axis2 dtype out",
    "reshape": "a shape order",
    "ravel": "a order",
    "transpose": "a axes",
    "swapaxes": "a axis1 axis2",
    "moveaxis": "a source destination",
    "flip": "m axis",
    "flipud fliplr": "m",
    "diagonal": "a offset axis1 axis2",
    "diag": "v k",
    "tril triu": "m k",
    "broadcast_to": "array shape subok",
    "concatenate stack": "arrays axis out",
    "hstack vstack column_stack": "tup",
    "append": "arr values axis",
    "split array_split": "ary indices_or_sections axis",
    "tile": "A reps",
    "repeat": "a repeats axis",
    "roll": "a shift axis",
    "diff": "a n axis prepend append",
    "pad": "array pad_width mode",
    "take": "a indices axis out mode",
    "take_along_axis": "arr indices axis",
    "put_along_axis": "arr indices values axis",
    "nonzero argwhere flatnonzero shape ndim": "a",
    "unravel_index": "indices shape order",
    "ravel_multi_index": "multi_index dims mode order",
    "clip": "a a_min a_max out",
    "round around": "a decimals out",
    "real imag": "val",
    "nan_to_num": "x copy nan posinf neginf",
    "isclose allclose": "a b rtol atol equal_nan",
    "array_equal": "a1 a2 equal_nan",
    "astype": "x dtype",
    "copy": "a order subok",
    "copyto": "dst src casting where",
    "can_cast": "from_ to casting",
    "zeros_like ones_like": "a dtype order subok shape",
    "empty_like": "prototype dtype order subok shape",
    "full_like": "a fill_value dtype order subok shape",
    "linspace": "start stop num endpoint retstep dtype axis",
    "save": "file arr allow_pickle",
    "where gradient meshgrid broadcast_arrays atleast_1d atleast_2d result_type einsum einsum_path": "*",
}

# The same for numpy.fft, whose counterparts are in our `fft`.
FFT_PARAMETERS = {
    "fft ifft rfft irfft hfft ihfft": "a n axis norm out",
    "fft2 ifft2 rfft2 irfft2 fftn ifftn rfftn irfftn": "a s axes norm out",
    "fftshift ifftshift": "x axes",
}

# The same for numpy.linalg.
LINALG_PARAMETERS = {
    "inv det slogdet cholesky eig eigvals": "a",
    "solve": "a b",
    "qr": "a mode",
    "eigh eigvalsh": "a UPLO",
    "svd": "a full_matrices compute_uv hermitian",
    "svdvals matrix_transpose diagonal trace vector_norm matrix_norm": "x",
    "matmul outer cross tensordot vecdot": "x1 x2",
    "lstsq": "a b rcond",
    "pinv": "a rcond hermitian",
    "matrix_rank": "A tol hermitian",
    "cond": "x p",
    "norm": "x ord axis keepdims",
    "matrix_power": "a n",
    "multi_dot": "arrays",
    "tensorsolve": "a b axes",
    "tensorinv": "a ind",
}

# Those that come here through `like=`, and make an array on its device.
CREATORS = {
    "array": "object dtype",
    "asarray asanyarray": "a dtype order",
    "zeros ones empty": "shape dtype order",
    "full": "shape fill_value dtype order",
    "eye": "N M k dtype order",
    "arange": "*",
}

# Values of NumPy's other parameters that ask for nothing, and parameters that never change a value.
_USUAL = {
    "order": "C", "where": True, "casting": "same_kind", "mode": "raise", "edge_order": 1, "retstep": False,
    "axis": 0, "sorted": True,
}  # fmt: skip
_HINTS = ("subok", "overwrite_input")
_UNSET = np._NoValue


class _Counterpart:
    """One of our functions, called with NumPy's arguments."""

    def __init__(self, name: str, positional: str, is_creator: bool, home: ModuleType) -> None:
        self.name, self.positional, self.is_creator = name, positional.split(), is_creator
        self.function: Callable[..., Any] = getattr(numpy_forms, name, None) or getattr(home, name)
        parameters = inspect.signature(self.function).parameters.values()
        self.unnamed = sum(each.kind is each.POSITIONAL_ONLY for each in parameters)
        self.keywords = {each.name for each in parameters if each.kind is not each.POSITIONAL_ONLY}

    def __call__(self, like: Handle, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        given = dict(kwargs)
        if self.positional != ["*"]:
            if len(args) > len(self.positional):
                raise lacking(f"numpy.{self.name} with {len(args)} arguments")
            given.update(zip(self.positional, args, strict=False))
            args = [given.pop(name) for name in self.positional[: self.unnamed] if name in given]
        out = None if "out" in self.keywords else given.pop("out", None)
        if out is not None and self.name == "trace":  # whose counterpart has no `out` to take a type from
            given["dtype"] = folding_type(as_array(args[0], like), given.get("dtype"), out)
        if self.is_creator:
            given["device"] = like.device

        for name, value in list(given.items()):
            if value is _UNSET or name not in self.keywords:
                is_usual = isinstance(value, (str, int)) and value == _USUAL.get(name)
                if not (is_usual or value is None or value is _UNSET or name in _HINTS):
                    raise lacking(f"numpy.{self.name} with {name}=")
                del given[name]
        return stored(self.function(*args, **given), out, broadcast=self.name == "clip")


@functools.cache
def counterparts() -> dict[Callable[..., Any], _Counterpart]:
    """By NumPy's function. They are looked up at first use, when the package is whole."""
    tables = (
        (PARAMETERS, np, tl),
        (CREATORS, np, tl),
        (FFT_PARAMETERS, np.fft, tl.fft),
        (LINALG_PARAMETERS, np.linalg, tl.linalg),
    )
    return {
        getattr(numpys, name): _Counterpart(name, positional, table is CREATORS, ours)
        for table, numpys, ours in tables
        for names, positional in table.items()
        for name in names.split()
    }


def dispatch(
    like: Handle, function: Callable[..., Any], types: Collection[type], args: Sequence[Any], kwargs: Mapping[str, Any]
) -> Any:
    """`Array.__array_function__`."""
    if not all(issubclass(each, (Handle, np.ndarray)) for each in types):
        return NotImplemented  # which gives a library of larger arrays, such as Dask, its turn
    counterpart = counterparts().get(function)
    if counterpart is None:
        raise lacking(f"{function.__module__}.{function.__name__}")
    return counterpart(like, args, kwargs)
