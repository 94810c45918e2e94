"""Every prototype, struct and constant that the package states for ctypes, against the C headers."""

import ctypes
import re
import subprocess

import pytest
from numpy.linalg import LinAlgError
from support import ROOT

import tilefire as tl
from tilefire._binding import abi, library
from tilefire._engine.dtypes import DTYPES

COMMENT = re.compile(r"/\*.*?\*/", re.S)
HEADERS = "".join(COMMENT.sub("", path.read_text()) for path in ROOT.glob("include/tilefire/*.h"))
ENUMS = set(re.findall(r"enum (tlf_\w+) \{", HEADERS))


def c_name(struct):
    """OpenOptions is tlf_open_opts, and OpaqueArray is tlf_array."""
    name = struct.__name__.removeprefix("Opaque").replace("Options", "Opts")
    return "tlf" + re.sub("[A-Z]", r"_\g<0>", name).lower()


STRUCTS = {
    c_name(value): value
    for value in vars(abi).values()
    if isinstance(value, type) and issubclass(value, ctypes.Structure) and value not in (ctypes.Structure, abi.Sized)
}
TYPES = {
    "void": None, "bool": ctypes.c_bool, "char": ctypes.c_char, "int": ctypes.c_int, "double": ctypes.c_double,
    "int64_t": ctypes.c_int64, "uint64_t": ctypes.c_uint64, "size_t": ctypes.c_size_t, "tlf_axes": ctypes.c_uint64,
    "cl_mem": ctypes.c_void_p, "cl_command_queue": ctypes.c_void_p,
    **dict.fromkeys(ENUMS, ctypes.c_int),
    **STRUCTS,
}  # fmt: skip


def ctype(declaration):
    """The type of a declaration such as `const int64_t *dims`. Text that the caller must free stays a pointer."""
    if declaration.startswith("tlf_interrupt_check *"):
        assert "typedef int tlf_interrupt_check(void);" in HEADERS
        return ctypes.CFUNCTYPE(ctypes.c_int)
    if declaration.strip().startswith("tlf_binary_function *"):
        return ctypes.c_void_p
    if declaration.strip().startswith("const tlf_subscript *"):
        return ctypes.c_char_p
    base = TYPES[declaration.replace("const ", "").replace("*", " ").split()[0]]
    for _ in range(declaration.count("*")):
        if base is ctypes.c_char:
            base = ctypes.c_char_p if "const " in declaration else ctypes.c_void_p
        else:
            base = ctypes.c_void_p if base is None else ctypes.POINTER(base)
    return base


def parameter_types(text):
    return [] if text == "void" else [ctype(parameter) for parameter in text.split(",")]


def test_prototypes():
    for name in " ".join(abi.PROTOTYPES).split():
        result, parameters = re.search(rf"TLF_API ([\w *]+)\btlf_{name}\(([^)]*)\)", HEADERS).groups()
        raises = result == "tlf_status " and name != "error_code"
        function = getattr(library.lib, f"tlf_{name}")
        assert function.restype is (abi.Status if raises else ctype(result)), name
        assert list(function.argtypes) == parameter_types(parameters), name


def test_every_function_that_is_called_has_a_prototype():
    source = "".join(path.read_text() for path in ROOT.glob("python/**/*.py"))
    assert set(re.findall(r"lib\.tlf_(\w+)", source)) - set(" ".join(abi.PROTOTYPES).split()) == set()


def declared_fields(line):
    if callback := re.fullmatch(r"\s*(\w+) \(\*(\w+)\)\((.*), void \*user\)", line):  # which Python leaves out
        return [(callback[2], ctypes.CFUNCTYPE(ctype(callback[1]), *parameter_types(callback[3])))]
    base, names = re.fullmatch(r"\s*((?:const )?\w+) (.*)", line, re.S).groups()
    return [
        (name, ctype(base + stars) * int(count) if count else ctype(base + stars))
        for stars, name, count in re.findall(r"(\**)(\w+)(?:\[(\d+)\])?", names)
    ]


@pytest.mark.parametrize("name", STRUCTS)
def test_structs(name):
    body = re.search(rf"struct {name} \{{(.*?)\}}", HEADERS, re.S)
    declared = [field for line in (body[1].split(";")[:-1] if body else []) for field in declared_fields(line)]
    assert [field for base in STRUCTS[name].__mro__[::-1] for field in vars(base).get("_fields_", [])] == declared


def test_the_packing_of_subscripts():
    body = re.search(r"struct tlf_subscript \{(.*?)\}", HEADERS, re.S)[1]
    types = [ctype for line in body.split(";")[:-1] for _, ctype in declared_fields(line)]
    codes = {ctypes.c_int: "i", ctypes.c_int64: "q", abi.ARRAY: "P"}
    assert "".join(map(codes.get, types)) == abi.SUBSCRIPT_FORMAT


def prefixed(prefix, codes):
    return {f"{prefix}_{name.upper().replace(' ', '_')}": code for name, code in codes.items()}


def dtype_name(dtype):
    return "bool" if dtype.kind == "b" else f"{dtype.kind}{8 * dtype.itemsize}"


def test_constants():
    scipys = {"constant": "constant", "nearest": "edge", "reflect": "symmetric", "mirror": "reflect", "wrap": "wrap"}
    errors = {ValueError: "value", TypeError: "type", IndexError: "index", MemoryError: "memory"}
    errors[LinAlgError] = "linalg"
    subscripts = {"at": abi.AT, "range": abi.RANGE, "array": abi.BY_ARRAY, "new axis": abi.NEW_AXIS}
    groups = [
        ("TLF", {"max rank": abi.MAX_RANK, "edge": abi.EDGE, "all axes": abi.ALL_AXES, "no axes": abi.NO_AXES}),
        ("TLF", {f"axis({axis})": abi.axis_bit(axis) for axis in range(-26, 27)}),
        ("TLF", {dtype_name(dtype): code for code, dtype in DTYPES.items()}),
        ("TLF", abi.KEYED_OPS),
        ("TLF_SUBSCRIPT", {**subscripts, "ellipsis": abi.ELLIPSIS}),
        ("TLF_CAUSE", abi.CAUSES),
        ("TLF_KERNELS", abi.KERNELS),
        ("TLF_TUNING", {state: code for code, state in enumerate(abi.TUNING_STATES)}),
        ("TLF_ACTIVITY", {activity: code for code, activity in enumerate(abi.ACTIVITIES)}),
        ("TLF_QUANTILE", abi.QUANTILE_METHODS),
        ("TLF_SEARCH", abi.SEARCHES),
        ("TLF_ORDER", abi.ORDERS),
        ("TLF_MATRIX", abi.MATRIX_ORDERS),
        ("TLF_FFT", abi.FFT_NORMS),
        ("TLF_DCT_ENDS", abi.DCT_ENDS),
        ("TLF_EXTENT", abi.EXTENTS),
        ("TLF_BORDER", abi.BORDERS),
        ("TLF_OUTSIDE", abi.OUTSIDES),
        ("TLF_BORDER", {scipys[name]: code for name, code in abi.SCIPY_BORDERS.items()}),
        ("TLF_ERROR", {errors[error]: code for code, error in library._EXCEPTIONS.items()}),
        ("TLF_ERROR", {"file": library._FILE_ERROR}),
    ]
    program = "#include <tilefire/tilefire.h>\n" + "".join(
        f'_Static_assert((uint64_t){name} == {value % 2**64}u, "{name}");\n'
        for group in groups
        for name, value in prefixed(*group).items()
    )
    command = ["cc", "-fsyntax-only", "-I", ROOT / "include", "-x", "c", "-"]
    compiler = subprocess.run(command, input=program, capture_output=True, text=True)
    assert compiler.returncode == 0, compiler.stderr


def test_version():
    assert f'#define TLF_VERSION "{tl.__version__}"' in HEADERS
