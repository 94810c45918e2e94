"""Error messages, and every function given NULL or empty arrays."""

import ctypes as ct
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor

import arrayfire as af
import numpy as np
import pytest
from checks import SPAN, cache_directory, counting, f32, full_only, handles, refused, s32, sequences, u32
from declared import CONSTANTS, FUNCTIONS, RETURNS
from layer import c, is_pointer, last_error, raw, read, take_text, to_c, upload
from opencl_calls import buffer_of, retained


def fail(dim):
    x = upload(counting(3))
    assert raw.af_flip(ct.byref(ct.c_void_p()), x.arr, dim) == af.ERR.ARG.value


def test_the_last_error_lasts_until_it_is_read():
    fail(7)
    af.init()
    message, length = ct.c_void_p(), ct.c_longlong()
    raw.af_get_last_error(None, None)
    raw.af_get_last_error(ct.byref(message), ct.byref(length))
    text = take_text(message)
    assert (text, length.value, last_error()) == ("af_flip: dim 7 is outside 0 to 3", len(text), "")


def test_each_thread_has_a_last_error():
    fail(7)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(last_error).result() == ""
        pool.submit(fail, 8).result()
        assert "dim 7" in last_error()
        assert "dim 8" in pool.submit(last_error).result()


def test_the_package_raises_the_message():
    with pytest.raises(RuntimeError, match=r"af_add: dims \[\d 1 1 1\] and \[\d 1 1 1\] do not broadcast"):
        upload(counting(3)) + upload(counting(4))


def test_each_code_has_its_own_meaning():
    meanings = [raw.af_err_to_string(code) for name, code in CONSTANTS.items() if name.startswith("AF_ERR_")]
    assert len(set(meanings)) == len(meanings) == 21
    assert (raw.af_err_to_string(0), raw.af_err_to_string(12345)) == (b"Success", b"An unknown error")


# Where NULL is allowed: anything to be freed, and these.
OPTIONAL = {
    ("af_meanvar", "weights"),
    ("af_get_kernel_cache_directory", "path"),
    ("af_print_mem_info", "title"),
    ("afcl_add_device_context", "queue"),
    *(("af_device_mem_info", name) for name in FUNCTIONS["af_device_mem_info"]),
    *(("af_sparse_get_info", name) for name in ("values", "row_indices", "column_indices", "storage")),
    *((function, "imaginary") for function in FUNCTIONS),
}
FREEING = [name for name in FUNCTIONS if name.startswith(("af_free_", "af_release_", "af_delete_"))]
SWEPT = [
    name
    for name, parameters in FUNCTIONS.items()
    if RETURNS[name] == "af_err" and name not in FREEING and any(map(is_pointer, parameters.values()))
]

# What undoes a function that gives something other than an array.
UNDOING = {
    "af_alloc_host": c.af_free_host,
    "af_alloc_pinned": c.af_free_pinned,
    "af_alloc_device": c.af_free_device,
    "af_alloc_device_v2": c.af_free_device_v2,
    "af_create_event": c.af_delete_event,
    "af_create_indexers": c.af_release_indexers,
    "af_create_random_engine": c.af_release_random_engine,
    "af_retain_random_engine": c.af_release_random_engine,
    "af_array_to_string": c.af_free_host,
    "af_info_string": c.af_free_host,
}
NUMBERS = {"bytes": 4, "size": 3, "source": 1, "least": 0, "retain": 0, "overrides_environment": 0, "y": 1, "z": 2}
NUMBERS |= {"w": 3} | dict.fromkeys(["x", "dim", "device", "px", "py", "offset", "border", "index"], 0)

# What the functions of images need instead.
NUMBERS |= {"method": 0, "standard": 601, "connectivity": 4, "thresholds": 0, "sobel_size": 3, "is_color": 0}
NUMBERS |= {"measure": 0, "feature_dim": 0}
IMAGE_SAMPLES = {
    **dict.fromkeys(["af_rgb2gray", "af_rgb2hsv", "af_hsv2rgb", "af_rgb2ycbcr", "af_ycbcr2rgb"], f32([[[1, 1, 1]]])),
    **dict.fromkeys(["af_transform", "af_transform_v2", "af_transform_coordinates"], f32(np.eye(3))),
    "af_canny": counting(5, 5),
    "af_regions": np.array([True]),
    "af_confidence_cc": f32([0]),
    "af_hamming_matcher": u32([1]),
}


def particular(function, name, host):
    """What transforms, interpolation, solves and sparse arrays need in place of the usual argument, if anything."""
    if "fft" in function and name == "in":
        cube = np.tile(host, (2, 2, 2))
        return cube if function.endswith("r2c") else cube.astype(np.complex64)
    if name == "sparse" or (function, name) == ("af_sparse_convert_to", "in"):
        return c.af_create_sparse_array_from_dense(host, af.STORAGE.COO)
    if function == "af_create_sparse_array":
        return {"row_indices": s32(0 * host), "column_indices": s32(0 * host), "storage": af.STORAGE.COO}.get(name)
    return {
        ("af_create_sparse_array_from_ptr", "storage"): af.STORAGE.COO,
        ("af_solve_lu", "pivots"): s32(host),
        ("af_convolve2_gradient_nn", "paddings"): (0, 0),
        ("af_convolve2_gradient_nn", "npaddings"): 2,
    }.get((function, name), {"dim0": 0, "properties": 0}.get(name))


class ValidCall:
    """Arguments that a function accepts when its arrays have one element, chosen by their types and names."""

    def __init__(self, function, host):
        self.function, self.host = function, u32(host) if "_bit" in function else host
        self.host = IMAGE_SAMPLES.get(function, self.host) if host.size else self.host
        self.arrays, self.results = [], []
        self.folder = tempfile.TemporaryDirectory()
        self.engine, self.event = af.Random_Engine(), c.af_create_event()
        self.arguments = {name: self.choose(name, kind) for name, kind in FUNCTIONS[function].items()}

    def array(self, host):
        self.arrays.append(upload(host))
        return self.arrays[-1]

    def choose(self, name, kind):
        if (value := particular(self.function, name, self.host)) is not None:
            return self.array(value) if isinstance(value, np.ndarray) else value
        if kind == "af_array":
            return self.array(u32(self.host) if name in ("keys", "indices", "lengths") else self.host)
        if name == "arrays":
            return handles(self.array(self.host))
        if kind == "af_array*":
            self.results.append(af.Array())
            return self.results[-1]
        if name == "key":
            return b"key"
        if name == "path" and "_array" in self.function:
            path = os.fsencode(f"{self.folder.name}/arrays")
            c.af_save_array(b"key", self.host, path, False)
            return path
        if name == "path":
            return ct.create_string_buffer(cache_directory(), 4096)
        return {
            "af_dtype": "F" if "complex" in self.function else "f",
            "af_random_engine": self.engine.engine,
            "af_random_engine*": ct.pointer(ct.c_void_p(self.engine.engine.value)),
            "af_random_engine_type": 100,
            "af_event": self.event,
            "af_seq*": sequences(SPAN)[1],
            "af_index_t*": af.index._Index4().pointer,
            "dim_t*": (1, 1, 1, 1),
            "size_t*": ct.pointer(ct.c_size_t(4096)),
            "cl_device_id": c.afcl_get_device_id(),
            "cl_context": c.afcl_get_context(False),
            "cl_command_queue": c.afcl_get_queue(False),
        }.get(kind, ct.create_string_buffer(64) if is_pointer(kind) else NUMBERS.get(name, 1))

    def run(self, **changes):
        arguments = self.arguments | changes
        code = getattr(raw, self.function)(*map(to_c, arguments.values(), FUNCTIONS[self.function].values()))
        if code == 0 and self.function in UNDOING:
            UNDOING[self.function](ct.cast(next(iter(arguments.values())), ct.POINTER(ct.c_void_p))[0])
        for x in self.arrays:
            af.unlock_array(x)
        c.af_delete_event(self.event)
        self.folder.cleanup()
        return code


@full_only
@pytest.mark.sweep
@pytest.mark.parametrize("function", SWEPT)
def test_null_for_each_pointer(function):
    with buffer_of(f32([1])) as memory:
        valid = {"memory": memory} if function == "af_device_array" else {}
        code = ValidCall(function, f32([1])).run(**{name: retained(value) for name, value in valid.items()})
        # The device that the library opened is not one that a program may delete.
        assert code == (af.ERR.DEVICE.value if function == "afcl_delete_device_context" else 0), last_error()

        for name, kind in FUNCTIONS[function].items():
            if is_pointer(kind):
                call = ValidCall(function, f32([1]))
                code = call.run(**valid | {name: None})
                if (function, name) in OPTIONAL:
                    assert code == 0, name
                    continue
                assert code == (af.ERR.INVALID_ARRAY if kind == "af_array" else af.ERR.ARG).value, name
                assert last_error().startswith(f"{function}: "), name
                assert not any(x.arr for x in call.results), name


@pytest.mark.sweep
def test_null_is_nothing_to_free():
    assert [getattr(raw, function)(None) for function in FREEING] == [0] * 8


@pytest.mark.sweep
def test_null_inside_a_list():
    x, indices = upload(f32([1])), ct.create_string_buffer(32)
    for function, *arguments in [
        (c.af_eval_multiple, 2, handles(x, af.Array())),
        (c.af_join_many, 0, 2, handles(x, af.Array())),
        (c.af_index_gen, x, 1, indices),
        (c.af_assign_gen, x, 1, indices, x),
    ]:
        with refused(af.ERR.INVALID_ARRAY):
            function(*arguments)


# An element to pick, a window to place or a mask to apply is needed by these, or their other arguments ask for one.
NEED_ELEMENTS = {
    *("af_get_scalar", "af_write_array", "af_moddims", "af_topk", "af_max_ragged", "af_convolve2_nn"),
    *("af_min_all", "af_max_all", "af_min_all_array", "af_max_all_array", "af_imin_all", "af_imax_all"),
    "af_convolve2_gradient_nn",
    *("af_unwrap", "af_wrap", "af_wrap_v2", "af_erode", "af_erode3", "af_dilate", "af_dilate3"),
    *(
        "af_resize",
        "af_scale",
        "af_translate",
        "af_skew",
        "af_transform",
        "af_transform_v2",
        "af_transform_coordinates",
    ),
    *("af_bilateral", "af_mean_shift", "af_anisotropic_diffusion", "af_inverse_deconv", "af_iterative_deconv"),
    *("af_dog", "af_canny", "af_regions", "af_confidence_cc", "af_moments_all"),
    *("af_match_template", "af_nearest_neighbour", "af_hamming_matcher"),
}


@full_only
@pytest.mark.sweep
@pytest.mark.parametrize("function", [name for name in SWEPT if "af_array" in FUNCTIONS[name].values()])
def test_empty_arrays(function):
    call = ValidCall(function, np.ones((0, 0), np.float32))
    code = call.run()
    assert code in ((af.ERR.ARG.value, af.ERR.SIZE.value) if function in NEED_ELEMENTS else (0,)), last_error()
    for result in call.results if code == 0 else []:
        assert read(c.af_sparse_convert_to(result, af.STORAGE.DENSE)).size <= 1


# These take a sparse array for their first. So do the queries of dims and type, and the functions named for them.
TAKE_SPARSE = {"af_add", "af_sub", "af_mul", "af_div", "af_matmul", "af_gemm", "af_cast", "af_eval", "af_copy_array"}
TAKE_SPARSE |= {"af_retain_array", "af_print_array", "af_print_array_gen", "af_array_to_string"}
TAKE_SPARSE |= {f"af_get_{what}" for what in ("dims", "type", "elements", "numdims", "backend_id", "device_id")}
TAKE_SPARSE |= {name for name in FUNCTIONS if name.startswith(("af_is_", "af_sparse_"))}
TAKE_SPARSE -= {"af_is_linear", "af_is_owner", "af_is_locked_array"}


@full_only
@pytest.mark.sweep
@pytest.mark.parametrize("function", [name for name in SWEPT if name not in TAKE_SPARSE])
def test_a_sparse_array_is_never_read_as_a_dense_one(function):
    sparse = c.af_create_sparse_array_from_dense(f32([1]), af.STORAGE.CSR)
    for name, kind in FUNCTIONS[function].items():
        if kind == "af_array":
            assert ValidCall(function, f32([1])).run(**{name: sparse}) == af.ERR.ARG.value, name
            assert "sparse" in last_error(), name
