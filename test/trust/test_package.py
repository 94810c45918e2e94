"""The package against the headers and the manual."""

import ctypes
import inspect
import re

import pytest
from support import ROOT

import tilefire as tl
from tilefire._binding import abi

HEADERS = "".join(path.read_text() for path in sorted((ROOT / "include/tilefire").glob("*.h")))
PUBLIC = {name: value for name, value in vars(tl).items() if not name.startswith("_")}

SCALARS = {
    "void": None, "bool": ctypes.c_bool, "int": ctypes.c_int, "int64_t": ctypes.c_int64, "uint64_t": ctypes.c_uint64,
    "size_t": ctypes.c_size_t, "double": ctypes.c_double, "tlf_axes": ctypes.c_uint64,
}  # fmt: skip


def declared_kind(declaration):
    """What a C declaration is passed as. Any other name is an enum's."""
    return "pointer" if re.search(r"\*|\bcl_", declaration) else SCALARS.get(declaration.split()[0], ctypes.c_int)


def ctypes_kind(given):
    if given in (ctypes.c_void_p, ctypes.c_char_p) or hasattr(given, "contents"):
        return "pointer"
    return ctypes.c_int if given is abi.Status else given


def test_prototypes_match_the_headers():
    for names, types in abi.PROTOTYPES.items():
        for name in names.split():
            result, arguments = re.search(rf"TLF_API ([\w *]+)\btlf_{name}\(([^)]*)\)", HEADERS).groups()
            declared = [result, *([] if arguments == "void" else arguments.split(","))]
            assert list(map(ctypes_kind, types)) == list(map(declared_kind, declared)), name


@pytest.mark.parametrize(
    ("name", "struct"),
    {
        "open_opts": abi.OpenOptions, "linspace_opts": abi.LinspaceOptions, "meshgrid_opts": abi.MeshgridOptions,
        "patch_opts": abi.PatchOptions, "print_opts": abi.PrintOptions, "reduce_opts": abi.ReduceOptions,
        "scan_opts": abi.ScanOptions, "transpose_opts": abi.TransposeOptions, "stats": abi.Stats,
        "device_info": abi.DeviceInfo, "subscript": abi.Subscript, "rng": abi.Rng,
        "rolling_opts": abi.RollingOptions, "stencil_opts": abi.StencilOptions, "parameter": abi.Parameter,
        "convolve_opts": abi.ConvolveOptions, "filter_opts": abi.FilterOptions, "define": abi.Define,
        "sort_opts": abi.SortOptions, "topk_opts": abi.TopkOptions, "searchsorted_opts": abi.SearchsortedOptions,
        "unique_opts": abi.UniqueOptions, "quantile_opts": abi.QuantileOptions, "conv2d_opts": abi.Conv2dOptions,
    }.items(),
)  # fmt: skip
def test_structs_match_the_headers(name, struct):
    body = re.sub(r"/\*.*?\*/", "", re.search(rf"struct tlf_{name} {{(.*?)}}", HEADERS, re.S)[1], flags=re.S)
    declared = []
    for line in body.split(";")[:-1]:
        for field, count in re.findall(r"(\w+)(?:\[(\d)\])?(?:,|$)", line):
            declared.append((field, declared_kind(line) * int(count) if count else declared_kind(line)))
    fields = [*(abi.Sized._fields_ if issubclass(struct, abi.Sized) else []), *struct._fields_]
    assert [(field, ctypes_kind(given)) for field, given in fields] == declared


@pytest.mark.parametrize(("prefix", "codes"), [("TLF", abi.KEYED_OPS), ("TLF_QUANTILE", abi.QUANTILE_METHODS)])
def test_enums_match_the_headers(prefix, codes):
    assert [name for name, code in codes.items() if f" {prefix}_{name.upper()} = {code}," not in HEADERS] == []


def test_the_version_is_the_headers():
    assert f'#define TLF_VERSION "{tl.__version__}"' in HEADERS


def test_every_public_name_is_documented():
    manual = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", (ROOT / "docs/python.md").read_text()))))
    assert {*PUBLIC, *tl.random.__all__} - manual == set()
    members = [*PUBLIC.items(), *inspect.getmembers(tl.Array), *inspect.getmembers(tl.random.Generator)]
    assert [name for name, value in members if inspect.isfunction(value) and name[0] != "_" and not value.__doc__] == []


def examples():
    """Each block of Python, with the block of text that follows it directly, if there is one."""
    for page in ("README.md", "docs/python.md", "docs/interop.md", "docs/windows.md", "docs/kernels.md"):
        blocks = re.findall(r"```python\n(.*?)```(?:\s*```text\n(.*?)```)?", (ROOT / page).read_text(), re.S)
        for number, block in enumerate(blocks, 1):
            yield pytest.param(*block, id=f"{page}-{number}")


@pytest.mark.parametrize(("code", "printed"), list(examples()))
def test_examples_print_what_the_pages_say(code, printed, capsys, tmp_path, monkeypatch):
    for module in re.findall(r"^(?:import|from) (\w+)", code, re.M):
        pytest.importorskip(module)
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out == printed
