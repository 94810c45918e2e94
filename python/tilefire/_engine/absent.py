"""What NumPy and SciPy have and Tilefire leaves out on purpose, and why. Asking for one of these gives the reason."""

from typing import NoReturn

_STRINGS = "a device holds numbers, and not strings or bytes"
_DATES = "a device holds numbers, and not dates or times; give them as integers"
_RECORDS = "a device holds numbers, and not records; give an array for each field"
_OBJECTS = "a device holds numbers, and not Python's objects"
_MASKED = "masked arrays are not supported; give where= a mask, or use NaN and the functions that skip it"
_MATRIX = "numpy.matrix gives * another meaning; use arrays, and @ for their product"
_EXTENDED = "no device has more than double precision"
_HOST_MEMORY = "it works on an array's memory from the host, where that is not; copy it there with numpy.asarray"
_NUMPY_ITSELF = "it is about NumPy itself; import numpy for it"
_SPARSE_MATRIX = "SciPy's sparse matrices give * another meaning; use its arrays, such as csr_array and diags_array"
_SPARSE_FORMATS = "the sparse formats are CSR, CSC and COO; make any other with SciPy, and give it to csr_array"
_SPARSE_PLACES = "the places of a sparse array's entries are fixed; make another, as by adding a diags_array"
_SPARSE_FACTORS = "there is no sparse factorisation; use an iterative solver, such as cg or gmres"

# By the owner's name in NumPy or SciPy, and then by the reason.
_NAMES = {
    "numpy": {
        _STRINGS: "bytes_ char character flexible str_ strings",
        _DATES: "busday_count busday_offset busdaycalendar datetime64 datetime_as_string datetime_data is_busday "
        "isnat timedelta64",
        _RECORDS: "fromregex rec recarray record void",
        _OBJECTS: "frompyfunc object_",
        _MASKED: "ma",
        _MATRIX: "asmatrix bmat matrix",
        _EXTENDED: "clongdouble complex256 float128 longdouble",
        _HOST_MEMORY: "ctypeslib memmap nditer nested_iters",
        _NUMPY_ITSELF: "core f2py get_include getbufsize geterrcall info setbufsize seterrcall show_config "
        "show_runtime test",
    },
    "numpy.ndarray": {
        _RECORDS: "getfield setfield",
        _HOST_MEMORY: "ctypes data",
    },
    "scipy.ndimage": {
        "a device cannot call Python for each window; write the function for tilefire.stencil, or reduce a "
        "sliding_window_view": "generic_filter generic_filter1d vectorized_filter",
        "a device cannot call Python for each element; compute the coordinates as an array, for map_coordinates": (
            "geometric_transform"
        ),
        "it goes through the labels one by one on the host; use the measurements, or sort_by_key and reduce_by_key": (
            "labeled_comprehension value_indices"
        ),
        "it has only the Euclidean one, distance_transform_edt": "distance_transform_bf distance_transform_cdt",
        "its result follows the order of one sequential queue": "watershed_ift",
    },
    "scipy.sparse": {
        _SPARSE_MATRIX: "bmat coo_matrix csc_matrix csr_matrix diags eye identity isspmatrix isspmatrix_coo "
        "isspmatrix_csc isspmatrix_csr spdiags spmatrix",
        _SPARSE_FORMATS: "bsr_array bsr_matrix dia_array dia_matrix dok_array dok_matrix isspmatrix_bsr isspmatrix_dia "
        "isspmatrix_dok isspmatrix_lil lil_array lil_matrix",
    },
    "scipy.sparse.sparray": {
        _SPARSE_FORMATS: "tobsr todia todok tolil",
        _SPARSE_PLACES: "resize setdiag",
    },
    "scipy.sparse.linalg": {
        _SPARSE_FACTORS: "SuperLU factorized inv spilu splu spsolve spsolve_triangular use_solver",
    },
}

REASONS = {
    f"{owner}.{name}": reason
    for owner, reasons in _NAMES.items()
    for reason, names in reasons.items()
    for name in names.split()
}

# By the kind of a dtype.
TYPE_REASONS = {
    "S": _STRINGS, "U": _STRINGS, "T": _STRINGS, "m": _DATES, "M": _DATES, "V": _RECORDS, "O": _OBJECTS,
    "f": _EXTENDED, "c": _EXTENDED,
}  # fmt: skip


def refuse(owner: str, ours: str, name: str) -> NoReturn:
    """For a `__getattr__`. `owner` is NumPy's or SciPy's name for what we call `ours`."""
    reason = REASONS.get(f"{owner}.{name}")
    raise AttributeError(f"Tilefire has no {name}: {reason}" if reason else f"{ours} has no attribute {name!r}")


class Absent:
    """An attribute of a class that gives its reason. A `__getattr__` there would slow every other lookup."""

    def __init__(self, theirs: str = "numpy.ndarray") -> None:
        self._theirs = theirs

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type | None = None) -> NoReturn:
        refuse(self._theirs, "the array", self._name)
