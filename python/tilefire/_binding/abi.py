"""The C headers, said again for ctypes: constants, structs and the prototype of each function that is used.

test/trust/test_abi.py compares each with its declaration, and finds a struct's by its name.
"""

from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_double,
    c_int,
    c_int64,
    c_size_t,
    c_uint64,
    c_void_p,
    sizeof,
)
from typing import Any

MAX_RANK = 16
EDGE = -(2**63)
ALL_AXES = 1 << 63
NO_AXES = 1 << 61
AT, RANGE, BY_ARRAY, NEW_AXIS, ELLIPSIS = range(1, 6)

CAUSES = {"axis": 1, "overflow": 2, "other context": 3, "interrupt": 4}
KERNELS = {"gpu": 1, "cpu": 2}
PRODUCTS = {"tiled": 1, "clblast": 2, "openblas": 3}
ACTIVITIES = ("kernel", "library", "transfer", "build")
TUNING_STATES = ("none", "in use", "damaged", "newer")
SCANS = {"sum": 1, "prod": 2, "min": 3, "max": 4}
ROLLING_OPS = {**SCANS, "count": 5, "mean": 6, "var": 7, "std": 8}
KEYED_OPS = {**ROLLING_OPS, "argmin": 9, "argmax": 10, "any": 11, "all": 12, "count_nonzero": 13}
QUANTILE_METHODS = {"linear": 0, "lower": 1, "higher": 2, "nearest": 3, "midpoint": 4}
QUANTILE_METHODS |= {
    "inverted_cdf": 5, "averaged_inverted_cdf": 6, "closest_observation": 7, "interpolated_inverted_cdf": 8,
    "hazen": 9, "weibull": 10, "median_unbiased": 11, "normal_unbiased": 12,
}  # fmt: skip
SEARCHES = {"greedy": 1, "optimal": 2}
ORDERS = {"K": 0, "C": 1, "F": 2, "A": 3}
FFT_NORMS = {"backward": 0, "ortho": 1, "forward": 2}
DCT_ENDS = {"by norm": 0, "orthogonal": 1, "plain": 2}
MATRIX_ORDERS = {
    "frobenius": 0, "nuclear": 1, "max singular": 2, "min singular": 3,
    "max column": 4, "min column": 5, "max row": 6, "min row": 7,
}  # fmt: skip
EXTENTS = {"full": 0, "same": 1, "valid": 2}
SCIPY_BORDERS = {"constant": 0, "nearest": 1, "reflect": 2, "mirror": 3, "wrap": 4}
BORDERS = {"constant": 0, "edge": 1, "symmetric": 2, "reflect": 3, "wrap": 4}
OUTSIDES = {"border": 0, "fill": 1, "wrap": 2}
EXTENSIONS = {**BORDERS, "antisymmetric": 5, "antireflect": 6, "smooth": 7, "line": 8}


def axis_bit(axis: int) -> int:
    """TLF_AXIS."""
    return 1 << (31 + axis if -24 <= axis <= 24 else 62)


class OpaqueArray(Structure):
    """With a pointer type of its own, ctypes refuses a stray int where it would take one for a void pointer."""


class OpaqueContext(Structure):
    pass


class OpaqueKernel(Structure):
    pass


class OpaqueFunction(Structure):
    pass


class OpaqueCombiner(Structure):
    pass


class OpaqueProfile(Structure):
    pass


class OpaqueSparse(Structure):
    pass


class Status(c_int):
    """Marks the functions whose result is a tlf_status."""


ARRAY, CONTEXT, KERNEL, INT64S = POINTER(OpaqueArray), POINTER(OpaqueContext), POINTER(OpaqueKernel), POINTER(c_int64)
DOUBLES, SPARSE = POINTER(c_double), POINTER(OpaqueSparse)
FUNCTION, COMBINER, PROFILE = POINTER(OpaqueFunction), POINTER(OpaqueCombiner), POINTER(OpaqueProfile)
SLOT = POINTER(ARRAY)  # where a function with several results puts one


def _fields(**types: Any) -> list[tuple[str, Any]]:
    return list(types.items())


class Sized(Structure):
    """A struct that starts with its own size."""

    _fields_ = _fields(size=c_size_t)

    def __init__(self, **fields: object) -> None:
        super().__init__(size=sizeof(self), **fields)


class OpenOptions(Sized):
    _fields_ = _fields(
        device=c_char_p,
        cache_dir=c_char_p,
        memory_limit=c_uint64,
        kernels=c_int,
        tile=c_int,
        products=c_int,
        profile=c_char_p,
    )


class LinspaceOptions(Sized):
    _fields_ = _fields(exclude_stop=c_bool, working_type=c_int)


class BitsOptions(Sized):
    _fields_ = _fields(lowest_first=c_bool)


class PatchOptions(Sized):
    _fields_ = _fields(stride=c_int64 * 2, padding=c_int64 * 2, dilation=c_int64 * 2, columns=c_bool)


class PrintOptions(Sized):
    _fields_ = _fields(digits=c_int, threshold=c_int, edge=c_int, width=c_int, indent=c_int)


class ReduceOptions(Sized):
    _fields_ = _fields(keepdims=c_bool, skip_nan=c_bool, dtype=c_int, ddof=c_double)


class ScanOptions(Sized):
    _fields_ = _fields(exclusive=c_bool, reverse=c_bool, skip_nan=c_bool, dtype=c_int)


class TransposeOptions(Sized):
    _fields_ = _fields(conjugate=c_bool)


class RollingOptions(Sized):
    _fields_ = _fields(ddof=c_double)


class EwmOptions(Sized):
    _fields_ = _fields(min_count=c_int64, is_recursive=c_bool, ignore_nan=c_bool, is_biased=c_bool)


class FillOptions(Sized):
    _fields_ = _fields(limit=c_int64, reverse=c_bool)


class ConvolveOptions(Sized):
    _fields_ = _fields(border=c_int, fill=c_double, exact_fill=ARRAY)


class FftconvolveOptions(Sized):
    _fields_ = _fields(axes=c_uint64, border=c_int, fill=c_double, exact_fill=ARRAY)


class FilterOptions(Sized):
    _fields_ = _fields(
        fill=c_double, truncate=c_double, exact_fill=ARRAY, origins=INT64S, heights=ARRAY, skip_zeros=c_bool
    )


class SampleOptions(Sized):
    _fields_ = _fields(
        border=c_int, outside=c_int, fill=c_double, exact_fill=ARRAY, has_coefficients=c_bool, dtype=c_int
    )


class LabelOptions(Sized):
    _fields_ = _fields(diagonals=c_bool, structure=POINTER(c_bool))


class DistanceOptions(Sized):
    _fields_ = _fields(spacing=DOUBLES)


class RecursiveOptions(Sized):
    _fields_ = _fields(complex_coefficients=c_bool)


class UpfirdnOptions(Sized):
    _fields_ = _fields(extension=c_int, fill=c_double, exact_fill=ARRAY)


class SortOptions(Sized):
    _fields_ = _fields(descending=c_bool)


class TopkOptions(Sized):
    _fields_ = _fields(smallest=c_bool)


class InterpOptions(Sized):
    _fields_ = _fields(left=ARRAY, right=ARRAY, period=c_double)


class RollingQuantileOptions(Sized):
    _fields_ = _fields(method=c_int)


class SearchsortedOptions(Sized):
    _fields_ = _fields(right=c_bool)


class UniqueOptions(Sized):
    _fields_ = _fields(distinct_nans=c_bool)


class QuantileOptions(Sized):
    _fields_ = _fields(keepdims=c_bool, skip_nan=c_bool, method=c_int, position_type=c_int)


class EinsumOptions(Sized):
    _fields_ = _fields(
        dtype=c_int, order=c_int, search=c_int, memory_limit=c_int64, path_length=c_int, path=POINTER(c_int)
    )


class Conv2dOptions(Sized):
    _fields_ = _fields(
        stride=c_int64 * 2, padding=c_int64 * 2, dilation=c_int64 * 2, scratch_bytes=c_int64, groups=c_int64
    )


class TriangularOptions(Sized):
    _fields_ = _fields(upper=c_bool, unit_diagonal=c_bool, system=c_int)


class HermitianOptions(Sized):
    _fields_ = _fields(upper=c_bool)


class OrthogonalOptions(Sized):
    _fields_ = _fields(complete=c_bool)


class CutoffOptions(Sized):
    _fields_ = _fields(relative=ARRAY, absolute=ARRAY, hermitian=c_bool)


class FftOptions(Sized):
    _fields_ = _fields(length=c_int64, norm=c_int)


class FftnOptions(Sized):
    _fields_ = _fields(lengths=INT64S, norm=c_int)


class DctOptions(Sized):
    _fields_ = _fields(length=c_int64, norm=c_int, ends=c_int)


class DctnOptions(Sized):
    _fields_ = _fields(lengths=INT64S, norm=c_int, ends=c_int)


class Parameter(Structure):
    _fields_ = _fields(name=c_char_p, value=ARRAY)


class StencilOptions(Sized):
    _fields_ = _fields(
        border=c_int,
        fill=c_double,
        parameter_count=c_int,
        parameters=POINTER(Parameter),
        no_tile=c_bool,
        exact_fill=ARRAY,
    )


class Define(Structure):
    _fields_ = _fields(name=c_char_p, value=c_char_p)


class FunctionOptions(Sized):
    _fields_ = _fields(name=c_char_p, preamble=c_char_p)


class CombinerOptions(Sized):
    _fields_ = _fields(
        name=c_char_p,
        preamble=c_char_p,
        inputs=c_char_p,
        state=c_char_p,
        lift=c_char_p,
        finish=c_char_p,
        result=c_char_p,
        commutes=c_bool,
    )


class ProfileRow(Structure):
    _fields_ = _fields(
        name=c_char_p, activity=c_int, tile=c_int, count=c_uint64, seconds=c_double, bytes=c_uint64, share=c_double
    )


class Stats(Sized):
    _fields_ = _fields(
        builds=c_uint64,
        cache_loads=c_uint64,
        launches=c_uint64,
        bytes_in_use=c_uint64,
        bytes_pooled=c_uint64,
        peak_bytes=c_uint64,
        last_tile=c_uint64,
        buffers_in_use=c_uint64,
        buffers_pooled=c_uint64,
    )


class DriverInfo(Structure):
    _fields_ = _fields(library=c_char_p, source=c_char_p, failure=c_char_p, platforms=c_int)


class DeviceInfo(Structure):
    _fields_ = _fields(
        name=c_char_p,
        platform=c_char_p,
        driver=c_char_p,
        memory_bytes=c_uint64,
        max_array_bytes=c_uint64,
        index=c_int,
        compute_units=c_int,
        is_gpu=c_bool,
        is_cpu=c_bool,
        has_f64=c_bool,
        is_discrete=c_bool,
        unusable=c_char_p,
    )


class TuneStep(Structure):
    _fields_ = _fields(
        done=c_int,
        total=c_int,
        kernel=c_char_p,
        extent=c_int64,
        built_in=c_int,
        best=c_int,
        ms=c_double * 5,
        spread_ms=c_double * 5,
        challenger=c_int,
        gain=c_double,
        gain_spread=c_double,
    )


class TunedWidth(Structure):
    _fields_ = _fields(kernel=c_char_p, least=c_int64, most=c_int64, width=c_int, built_in=c_int)


INTERRUPT_CHECK = CFUNCTYPE(c_int)
TUNE_PROGRESS = CFUNCTYPE(c_bool, POINTER(TuneStep))  # which need not take `user`


class TuneOptions(Sized):
    _fields_ = _fields(seconds=c_double, progress=TUNE_PROGRESS, user=c_void_p)


SUBSCRIPT_FORMAT = "iqqqP"  # tlf_subscript, for the struct module


class Rng(Structure):
    _fields_ = _fields(seed=c_uint64, stream=c_uint64, position=c_uint64)


_UNARY = """
    erfcx erfinv erfcinv ndtr log_ndtr ndtri digamma j0 j1 y0 y1 i0 i1 i0e i1e k0 k1 k0e k1e bitwise_count
    binary_exponent
    neg positive square reciprocal abs real_part imag_part conj sign floor ceil trunc round isnan isinf isfinite
    signbit logical_not bitwise_invert sqrt rsqrt exp exp2 expm1 log log2 log10 log1p sigmoid sin cos tan asin acos
    atan sinh cosh tanh asinh acosh atanh cbrt erf erfc gamma lgamma copy contiguous nonzero summed_area_table"""
_BINARY = """
    rel_entr beta betaln gammainc gammaincc gcd ldexp fmod
    add sub mul div floor_div remainder pow minimum maximum equal not_equal less less_equal greater greater_equal
    logical_and logical_or logical_xor bitwise_and bitwise_or bitwise_xor left_shift right_shift atan2 hypot
    logaddexp copysign nextafter fmin fmax from_parts full_like"""
_BOX_FILTERS = "uniform_filter minimum_filter maximum_filter median_filter"
_REDUCTIONS = "sum prod min max argmin argmax count_nonzero any all mean var std"

# Names without their "tlf_", and the result's type followed by those of the arguments.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "version error_message": (c_char_p,),
    "error_code error_cause error_errno device_count driver_count": (c_int,),
    "driver_at": (POINTER(DriverInfo), c_int),
    "add_driver": (Status, c_char_p),
    "free": (None, c_void_p),
    "device_at": (POINTER(DeviceInfo), c_int),
    "open": (CONTEXT, POINTER(OpenOptions)),
    "opencl_open": (CONTEXT, c_void_p, POINTER(OpenOptions)),
    "opencl_queue": (c_void_p, CONTEXT),
    "opencl_share": (ARRAY, CONTEXT, c_void_p, c_int, c_int, INT64S, INT64S, c_int64),
    "opencl_buffer": (Status, ARRAY, POINTER(c_void_p)),
    "close": (None, CONTEXT),
    "context_device": (POINTER(DeviceInfo), CONTEXT),
    "get_cache_dir": (c_void_p, CONTEXT),
    "sync trim": (Status, CONTEXT),
    "set_interrupt_check": (None, INTERRUPT_CHECK),
    "get_stats": (Status, CONTEXT, POINTER(Stats)),
    "tune": (Status, CONTEXT, POINTER(TuneOptions)),
    "has_widths": (c_bool, CONTEXT),
    "get_tuned_widths": (Status, CONTEXT, POINTER(TunedWidth), c_int, POINTER(c_int)),
    "get_tuning_state": (c_int, CONTEXT),
    "get_tuning_path": (c_void_p, CONTEXT),
    "release": (None, ARRAY),
    "from_host share_host": (ARRAY, CONTEXT, c_int, c_int, INT64S, c_void_p),
    "to_context": (ARRAY, ARRAY, CONTEXT),
    "to_host": (Status, ARRAY, c_void_p, c_size_t),
    "eval": (Status, ARRAY),
    "eval_all": (Status, c_int, POINTER(ARRAY)),
    "dtype_of rank view_count": (c_int, ARRAY),
    "is_writable": (c_bool, ARRAY),
    "shares_storage": (c_bool, ARRAY, ARRAY),
    "size offset": (c_int64, ARRAY),
    "dims strides": (INT64S, ARRAY),
    "int diagonal diag tril triu": (ARRAY, ARRAY, c_int64),
    "uint": (ARRAY, ARRAY, c_uint64),
    "real": (ARRAY, ARRAY, c_double),
    "complex": (ARRAY, ARRAY, c_double, c_double),
    _UNARY: (ARRAY, ARRAY),
    _BINARY: (ARRAY, ARRAY, ARRAY),
    "where clip": (ARRAY, ARRAY, ARRAY, ARRAY),
    "cast flip squeeze expand_dims": (ARRAY, ARRAY, c_int),
    "select repeat roll": (ARRAY, ARRAY, c_int, c_int64),
    "sliding_windows": (ARRAY, ARRAY, c_int, c_int64, c_int64),
    "strided": (ARRAY, ARRAY, c_int, INT64S, INT64S),
    "reinterpret": (ARRAY, ARRAY, c_int),
    "read_only": (ARRAY, ARRAY),
    "permute": (ARRAY, ARRAY, c_int, POINTER(c_int)),
    "swap_axes diff": (ARRAY, ARRAY, c_int, c_int),
    "reshape broadcast_to tile": (ARRAY, ARRAY, c_int, INT64S),
    "empty zeros ones": (ARRAY, CONTEXT, c_int, c_int, INT64S),
    "arange eye": (ARRAY, CONTEXT, c_int, c_int64, c_int64, c_int64),
    "arange_real": (ARRAY, CONTEXT, c_int, c_double, c_double, c_double),
    "linspace": (ARRAY, CONTEXT, c_int, c_double, c_double, c_int64, POINTER(LinspaceOptions)),
    "concat stack": (ARRAY, c_int, POINTER(ARRAY), c_int),
    "pad": (ARRAY, ARRAY, c_int, INT64S, INT64S, c_int),
    "pad_with": (ARRAY, ARRAY, c_int, INT64S, INT64S, ARRAY),
    "assign": (Status, ARRAY, ARRAY),
    "get get_value places": (ARRAY, ARRAY, c_int, c_char_p),  # subscripts are packed as bytes, which is much quicker
    "set": (Status, ARRAY, c_int, c_char_p, ARRAY),
    "with_int": (ARRAY, c_void_p, ARRAY, c_int64, c_bool),
    "with_real": (ARRAY, c_void_p, ARRAY, c_double, c_bool),
    "update": (Status, c_void_p, ARRAY, ARRAY),
    "take take_along_axis repeat_each": (ARRAY, ARRAY, c_int, ARRAY),
    "put_along_axis": (Status, ARRAY, c_int, ARRAY, ARRAY),
    _REDUCTIONS: (ARRAY, ARRAY, c_uint64, POINTER(ReduceOptions)),
    "scan": (ARRAY, ARRAY, c_int, c_int, POINTER(ScanOptions)),
    "pack_bits unpack_bits": (ARRAY, ARRAY, c_int, POINTER(BitsOptions)),
    "transpose": (ARRAY, ARRAY, POINTER(TransposeOptions)),
    "transpose_in_place": (Status, ARRAY, POINTER(TransposeOptions)),
    "unwrap": (ARRAY, ARRAY, c_int64, c_int64, POINTER(PatchOptions)),
    "wrap": (ARRAY, ARRAY, c_int64, c_int64, c_int64, c_int64, POINTER(PatchOptions)),
    "rolling": (ARRAY, ARRAY, c_int, c_int, c_int64, c_int64, c_int64, POINTER(RollingOptions)),
    "rolling_cov": (ARRAY, ARRAY, ARRAY, c_int, c_int64, c_int64, c_int64, POINTER(RollingOptions)),
    "rolling_corr": (ARRAY, ARRAY, ARRAY, c_int, c_int64, c_int64, c_int64),
    "ewm": (ARRAY, ARRAY, c_int, c_int, c_double, POINTER(EwmOptions)),
    "fill_forward": (ARRAY, ARRAY, c_int, POINTER(FillOptions)),
    "rolling_quantile": (ARRAY, ARRAY, c_double, c_int, c_int64, c_int64, c_int64, POINTER(RollingQuantileOptions)),
    "stencil": (ARRAY, ARRAY, c_char_p, c_int, INT64S, POINTER(StencilOptions)),
    "stencil_into": (Status, ARRAY, ARRAY, c_char_p, c_int, INT64S, POINTER(StencilOptions)),
    "convolve correlate auto_convolve": (ARRAY, ARRAY, ARRAY, c_int, POINTER(ConvolveOptions)),
    "fftconvolve oaconvolve": (ARRAY, ARRAY, ARRAY, c_int, POINTER(FftconvolveOptions)),
    "convolve_prefers_fft": (Status, ARRAY, ARRAY, c_int, POINTER(c_bool), POINTER(ConvolveOptions)),
    "convolve_separable": (ARRAY, ARRAY, c_int, POINTER(ARRAY), c_int, POINTER(ConvolveOptions)),
    _BOX_FILTERS: (ARRAY, ARRAY, c_int, INT64S, c_int, POINTER(FilterOptions)),
    "gaussian_filter": (ARRAY, ARRAY, c_int, POINTER(c_double), c_int, POINTER(FilterOptions)),
    "lfilter": (ARRAY, ARRAY, c_int, c_int, DOUBLES, c_int, DOUBLES, POINTER(RecursiveOptions)),
    "lfilter_from": (Status, ARRAY, ARRAY, c_int, *[c_int, DOUBLES] * 2, SLOT, SLOT, POINTER(RecursiveOptions)),
    "sosfilt": (ARRAY, ARRAY, c_int, c_int, DOUBLES, POINTER(RecursiveOptions)),
    "sosfilt_from": (Status, ARRAY, ARRAY, c_int, c_int, DOUBLES, SLOT, SLOT, POINTER(RecursiveOptions)),
    "upfirdn": (ARRAY, ARRAY, ARRAY, c_int64, c_int64, c_int, POINTER(UpfirdnOptions)),
    "sobel": (ARRAY, ARRAY, c_int, c_int, c_int, POINTER(FilterOptions)),
    "erode dilate weighted_filter": (ARRAY, ARRAY, ARRAY, c_int, POINTER(FilterOptions)),
    "rank_filter": (ARRAY, ARRAY, c_int, INT64S, c_int64, c_int, POINTER(FilterOptions)),
    "masked_rank_filter": (ARRAY, ARRAY, ARRAY, c_int64, c_int, POINTER(FilterOptions)),
    "map_coordinates": (ARRAY, ARRAY, ARRAY, c_int, POINTER(SampleOptions)),
    "affine_transform": (ARRAY, ARRAY, c_int, DOUBLES, c_int, INT64S, c_int, POINTER(SampleOptions)),
    "sample_grid": (ARRAY, ARRAY, c_int, POINTER(ARRAY), c_int, POINTER(SampleOptions)),
    "spline_filter": (ARRAY, ARRAY, c_uint64, c_int, c_int),
    "label": (Status, ARRAY, SLOT, SLOT, POINTER(LabelOptions)),
    "distance_transform": (Status, ARRAY, SLOT, SLOT, POINTER(DistanceOptions)),
    "gradient": (ARRAY, ARRAY, c_int, c_double),
    "sort argsort": (ARRAY, ARRAY, c_int, POINTER(SortOptions)),
    "sort_by_key": (Status, ARRAY, ARRAY, c_int, SLOT, SLOT, POINTER(SortOptions)),
    "topk": (Status, ARRAY, c_int64, c_int, SLOT, SLOT, POINTER(TopkOptions)),
    "searchsorted": (ARRAY, ARRAY, ARRAY, c_int, POINTER(SearchsortedOptions)),
    "partition argpartition": (ARRAY, ARRAY, c_int, INT64S, c_int),
    "interp": (ARRAY, ARRAY, ARRAY, ARRAY, POINTER(InterpOptions)),
    "unique_all": (Status, ARRAY, SLOT, SLOT, SLOT, SLOT, POINTER(UniqueOptions)),
    "unique_along": (Status, ARRAY, c_int, SLOT, SLOT, SLOT, SLOT, POINTER(UniqueOptions)),
    "isin union intersection histogram matmul dot outer": (ARRAY, ARRAY, ARRAY),
    "bincount histogram_edges": (ARRAY, ARRAY, c_int64),
    "weighted_bincount": (ARRAY, ARRAY, ARRAY, c_int64),
    "weighted_histogram": (ARRAY, ARRAY, ARRAY, ARRAY),
    "scan_by_key": (ARRAY, ARRAY, ARRAY, c_int, c_int, POINTER(ScanOptions)),
    "reduce_by_key": (Status, ARRAY, ARRAY, c_int, c_int, SLOT, SLOT, POINTER(ReduceOptions)),
    "reduce_segments": (ARRAY, ARRAY, ARRAY, c_int, c_int, POINTER(ReduceOptions)),
    "quantile": (ARRAY, ARRAY, c_int, POINTER(c_double), c_uint64, POINTER(QuantileOptions)),
    "median": (ARRAY, ARRAY, c_uint64, POINTER(QuantileOptions)),
    "weighted_mean weighted_var": (ARRAY, ARRAY, ARRAY, c_uint64, POINTER(ReduceOptions)),
    "cov": (ARRAY, ARRAY, c_int, c_double),
    "corrcoef": (ARRAY, ARRAY, c_int),
    "vector_norm": (ARRAY, ARRAY, c_double, c_uint64, POINTER(ReduceOptions)),
    "gemm": (Status, ARRAY, ARRAY, ARRAY, ARRAY, ARRAY),
    "tensordot": (ARRAY, ARRAY, ARRAY, c_int, POINTER(c_int), POINTER(c_int)),
    "vecdot cross": (ARRAY, ARRAY, ARRAY, c_int),
    "inner vdot matvec vecmat kron": (ARRAY, ARRAY, ARRAY),
    "einsum": (ARRAY, c_char_p, c_int, POINTER(ARRAY), POINTER(EinsumOptions)),
    "einsum_path": (Status, c_char_p, c_int, POINTER(ARRAY), POINTER(c_int), POINTER(c_void_p), POINTER(EinsumOptions)),
    "conv2d": (ARRAY, ARRAY, ARRAY, POINTER(Conv2dOptions)),
    "inv det": (ARRAY, ARRAY),
    "solve": (ARRAY, ARRAY, ARRAY),
    "solve_triangular": (ARRAY, ARRAY, ARRAY, POINTER(TriangularOptions)),
    "lu_factor slogdet qr_factor eig": (Status, ARRAY, POINTER(ARRAY), POINTER(ARRAY)),
    "lu": (Status, ARRAY, POINTER(ARRAY), POINTER(ARRAY), POINTER(ARRAY)),
    "lu_solve": (ARRAY, ARRAY, ARRAY, ARRAY, c_int),
    "cholesky": (ARRAY, ARRAY, POINTER(HermitianOptions)),
    "cho_solve": (ARRAY, ARRAY, ARRAY, POINTER(HermitianOptions)),
    "qr": (Status, ARRAY, POINTER(ARRAY), POINTER(ARRAY), POINTER(OrthogonalOptions)),
    "eigh": (Status, ARRAY, POINTER(ARRAY), POINTER(ARRAY), POINTER(HermitianOptions)),
    "svd": (Status, ARRAY, POINTER(ARRAY), POINTER(ARRAY), POINTER(ARRAY), POINTER(OrthogonalOptions)),
    "lstsq": (Status, ARRAY, ARRAY, SLOT, SLOT, SLOT, SLOT, POINTER(CutoffOptions)),
    "pinv matrix_rank": (ARRAY, ARRAY, POINTER(CutoffOptions)),
    "matrix_norm cond tensorinv": (ARRAY, ARRAY, c_int),
    "matrix_power": (ARRAY, ARRAY, c_int64),
    "expm": (ARRAY, ARRAY),
    "multi_dot": (ARRAY, c_int, POINTER(ARRAY)),
    "tensorsolve": (ARRAY, ARRAY, ARRAY),
    "fft ifft rfft irfft": (ARRAY, ARRAY, c_int, POINTER(FftOptions)),
    "fftn ifftn rfftn irfftn": (ARRAY, ARRAY, c_int, POINTER(c_int), POINTER(FftnOptions)),
    "fast_length": (c_int64, c_int64, c_bool),
    "dct idct dst idst": (ARRAY, ARRAY, c_int, c_int, POINTER(DctOptions)),
    "dctn idctn dstn idstn": (ARRAY, ARRAY, c_int, c_int, POINTER(c_int), POINTER(DctnOptions)),
    "sparse_release": (None, SPARSE),
    "sparse_from_rows sparse_from_triplets": (SPARSE, c_int64, c_int64, ARRAY, ARRAY, ARRAY),
    "sparse_from_dense": (SPARSE, ARRAY),
    "sparse_to_dense sparse_offsets sparse_indices sparse_values sparse_entry_rows": (ARRAY, SPARSE),
    "sparse_dims": (INT64S, SPARSE),
    "sparse_count": (c_int64, SPARSE),
    "sparse_with_values sparse_take_rows sparse_select": (SPARSE, SPARSE, ARRAY),
    "sparse_canonical sparse_transpose": (SPARSE, SPARSE),
    "sparse_align": (Status, SPARSE, SPARSE, POINTER(SPARSE), POINTER(SPARSE)),
    "sparse_times_dense": (ARRAY, SPARSE, ARRAY),
    "sparse_times_sparse": (SPARSE, SPARSE, SPARSE),
    "function_new": (FUNCTION, c_char_p, c_char_p, c_char_p, POINTER(FunctionOptions)),
    "function_release": (None, FUNCTION),
    "function_outputs": (c_int, FUNCTION),
    "apply_all": (Status, FUNCTION, c_int, POINTER(ARRAY), POINTER(ARRAY)),
    "combiner_new": (COMBINER, c_char_p, c_char_p, POINTER(CombinerOptions)),
    "combiner_release": (None, COMBINER),
    "reduce_with": (ARRAY, COMBINER, c_int, POINTER(ARRAY), c_uint64, POINTER(ReduceOptions)),
    "scan_with": (ARRAY, COMBINER, c_int, POINTER(ARRAY), c_int, POINTER(ScanOptions)),
    "profile_start": (PROFILE, CONTEXT),
    "profile_stop": (Status, PROFILE),
    "profile_release": (None, PROFILE),
    "profile_row_at": (POINTER(ProfileRow), PROFILE, c_int),
    "profile_table": (c_void_p, PROFILE),
    "profile_save": (Status, PROFILE, c_char_p),
    "kernel_build": (KERNEL, CONTEXT, c_char_p, c_char_p, c_int, POINTER(Define)),
    "kernel_release": (None, KERNEL),
    "kernel_run": (Status, KERNEL, c_int, INT64S, INT64S, c_int, POINTER(ARRAY)),
    "random_bits random_uniform random_normal": (ARRAY, CONTEXT, POINTER(Rng), c_int, c_int, INT64S),
    "random_integers": (ARRAY, CONTEXT, POINTER(Rng), c_int, c_int, INT64S, c_int64, c_int64),
    "random_between": (ARRAY, POINTER(Rng), c_int, INT64S, ARRAY, ARRAY),
    "random_permutation": (ARRAY, CONTEXT, POINTER(Rng), c_int, INT64S, c_int64),
    "random_gamma random_log_gamma random_von_mises": (ARRAY, POINTER(Rng), c_int, c_int, INT64S, ARRAY),
    "random_poisson random_zipf random_log_series": (ARRAY, POINTER(Rng), c_int, c_int, INT64S, ARRAY),
    "random_binomial": (ARRAY, POINTER(Rng), c_int, c_int, INT64S, ARRAY, ARRAY),
    "random_hypergeometric": (ARRAY, POINTER(Rng), c_int, c_int, INT64S, ARRAY, ARRAY, ARRAY),
    "to_text": (c_void_p, ARRAY, POINTER(PrintOptions)),
    "load": (ARRAY, CONTEXT, c_char_p),
    "save": (Status, c_char_p, ARRAY),
}
