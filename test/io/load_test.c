#include <errno.h>
#include <string.h>

#include "harness/expect.h"
#include "harness/system/process.h"
#include "io/npy_reference.h"

TestSuite(load, .fini = remove_test_folder);

static tlf_array *load(blob file)
{
    return tlf_load(fixture, write_file("x.npy", file));
}

static blob plain_file(int version, tensor x, char order)
{
    return npy_file(version, npy_dictionary(x, order, false), x, order);
}

/* Any dictionary, before the i32 values 0 to 5. */
static blob file_with(const char *dictionary)
{
    return npy_file(strlen(dictionary) < 60000 ? 1 : 2, dictionary, tensor_counting(TLF_I32, DIMS(6)), '<');
}

static blob file_of(const char *descr, const char *shape)
{
    return file_with(text("{'descr': %s, 'fortran_order': False, 'shape': %s, }", descr, shape));
}

DEVICE_TEST(load, every_type_in_every_version_and_byte_order)
{
    for (tlf_dtype type = TLF_BOOL; type <= TLF_C128; type++) {
        for (int i = 0; i < 6 && fixture_has(type); i++) {
            int version = 1 + i / 2;
            name_case("%s, version %d, order %c", tlf_dtype_name(type), version, "<>"[i % 2]);
            tensor x = tensor_random(type, DIMS(3, 5));
            EXPECT_TENSOR(load(plain_file(version, x, "<>"[i % 2])), x);
        }
    }
}

DEVICE_TEST(load, every_kind_of_shape)
{
    static const extent shapes[] = {
        {0},
        EXTENT(0),
        EXTENT(7),
        EXTENT(3, 0, 2),
        EXTENT(2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3),
        EXTENT(300001),
    };
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        tensor x = tensor_random(TLF_I32, shapes[i]);
        EXPECT_TENSOR(load(plain_file(1, x, '>')), x);
    }
}

DEVICE_TEST(load, fortran_order)
{
    tensor stored = tensor_counting(TLF_I32, DIMS(2, 3, 2));
    tlf_array *x = load(npy_file(1, npy_dictionary(stored, '>', true), stored, '>'));
    cr_expect_eq(stats_of(fixture).launches, 0);
    EXPECT_ARRAY(x, TLF_I32, DIMS(2, 3, 2), 0, 6, 2, 8, 4, 10, 1, 7, 3, 9, 5, 11);
    EXPECT_ARRAY(load(file_with("{'descr': '<i4', 'fortran_order': True, 'shape': (2, 3), }")), TLF_I32, DIMS(2, 3), 0,
                 2, 4, 1, 3, 5);
    EXPECT_SCALAR(load(file_with("{'descr': '<i4', 'fortran_order': True, 'shape': (), }")), TLF_I32, 0);
}

DEVICE_TEST(load, dictionaries_as_other_writers_spell_them)
{
    const char *const dictionaries[] = {
        "{'shape': (2, 3), 'fortran_order': False, 'descr': '<i4'}",
        "{\"fortran_order\":False,\"descr\":\"<i4\",\"shape\":(2,3,)}",
        "{ 'descr' : '=i4' , 'shape' : ( 2 , 3 ) , 'fortran_order' : False , }",
        "{'descr': '<i4', 'fortran_order': False, 'shape': (2L, 3L), }", /* from Python 2 */
    };
    for (int i = 0; i < COUNT_OF(dictionaries); i++)
        expect_tensor(dictionaries[i], load(file_with(dictionaries[i])), tensor_counting(TLF_I32, DIMS(2, 3)));
}

DEVICE_TEST(load, a_header_of_up_to_64_kib)
{
    const char *start = "{'descr': '<i4', 'fortran_order': False, 'shape': (6,), }";
    char *dictionary = memset(scratch(70001), ' ', 70000);
    memcpy(dictionary, start, strlen(start) + 1);
    dictionary[strlen(start)] = ' ';
    EXPECT_REFUSED(load(file_with(dictionary)), TLF_ERROR_VALUE, "load", "header", "65536");
    dictionary[65500] = '\0';
    EXPECT_TENSOR(load(file_with(dictionary)), tensor_counting(TLF_I32, DIMS(6)));

    blob endless = file_with(dictionary);
    memset(endless.bytes + 8, 0xff, 4);
    EXPECT_REFUSED(load(endless), TLF_ERROR_VALUE, "load", "4294967295", "65536");
}

DEVICE_TEST(load, refuses_a_file_cut_at_any_byte)
{
    for (int version = 1; version <= 3; version++) {
        blob file = plain_file(version, tensor_counting(TLF_I32, DIMS(2, 3)), '<');
        while (--file.size > 0)
            EXPECT_REFUSED(load(file), TLF_ERROR_VALUE, "load", "x.npy", "cut");
        EXPECT_REFUSED(load(file), TLF_ERROR_VALUE, "load", "x.npy");
    }
}

DEVICE_TEST(load, refuses_foreign_files)
{
    char png[] = "\x89PNG\r\n\x1a\n and some more", zip[] = "PK\3\4 and some more", pickle[] = "\x80\4\x95 and more.";
    EXPECT_REFUSED(load((blob){sizeof png, png}), TLF_ERROR_VALUE, "load", "x.npy", "not a .npy");
    EXPECT_REFUSED(load((blob){sizeof zip, zip}), TLF_ERROR_VALUE, "load", "npz");
    EXPECT_REFUSED(load((blob){sizeof pickle, pickle}), TLF_ERROR_VALUE, "load", "pickle");
    tensor x = tensor_counting(TLF_I32, DIMS(6));
    EXPECT_REFUSED(load(plain_file(7, x, '<')), TLF_ERROR_VALUE, "load", "version", "7");
    EXPECT_REFUSED(load(plain_file(0, x, '<')), TLF_ERROR_VALUE, "load", "version", "0");
}

DEVICE_TEST(load, refuses_types_that_it_lacks)
{
    EXPECT_REFUSED(load(file_of("'|O'", "(6,)")), TLF_ERROR_TYPE, "load", "pickle");
    EXPECT_REFUSED(load(file_of("[('a', '<i4'), ('b', '<f4')]", "(3,)")), TLF_ERROR_TYPE, "load", "structured");
    const char *const types[] = {"<U3", "|S4", "<M8[ns]", "<f16", "<c32", "<i3", "|V4"};
    for (int i = 0; i < COUNT_OF(types); i++)
        EXPECT_REFUSED(load(file_of(text("'%s'", types[i]), "(1,)")), TLF_ERROR_TYPE, "load", types[i]);
}

Test(load, refuses_f64_on_a_device_without_it)
{
    fixture_open(setup_named("gpu_no_ptx_no_f64"));
    EXPECT_REFUSED(load(file_of("'<f8'", "(3,)")), TLF_ERROR_TYPE, "load", "f64");
    fixture_close();
}

DEVICE_TEST(load, refuses_broken_dictionaries)
{
    const char *const dictionaries[] = {
        "",
        "{}",
        "{'descr': '<i4', 'fortran_order': False}",
        "{'descr': '<i4', 'shape': (6,)}",
        "{'fortran_order': False, 'shape': (6,)}",
        "{'descr': '<i4', 'descr': '<i4', 'shape': (6,)}",
        "{'descr': '<i4', 'fortran_order': False, 'shape': (6,), 'extra': 1}",
        "{'descr': '<i4', 'fortran_order': Maybe, 'shape': (6,)}",
        "{'descr': '<i4', 'fortran_order': False, 'shape': (6.0,)}",
        "{'descr': '<i4', 'fortran_order': False, 'shape': (2 3)}",
        "{'descr': '<i4', 'fortran_order': False, 'shape': (6,)",
        "{'descr': '<i4', 'fortran_order': False, 'shape': (6,",
        "{'descr': '<i4",
    };
    for (int i = 0; i < COUNT_OF(dictionaries); i++) {
        cr_expect_null(load(file_with(dictionaries[i])), "%s was read", dictionaries[i]);
        EXPECT_ERROR(TLF_ERROR_VALUE, "load", "x.npy", "header");
    }
}

DEVICE_TEST(load, refuses_an_absurd_shape_before_allocating)
{
    const char *const shapes[] = {
        "(100000000,)",
        "(1000000000000000,)",
        "(4611686018427387904,)", /* its size in bytes wraps to 0 */
        "(4294967296, 4294967296)",
        "(18446744073709551622,)", /* 2^64 + 6 */
        "(-2, -3)",
        "(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 6)",
    };
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        cr_expect_null(load(file_of("'<i4'", shapes[i])), "%s was read", shapes[i]);
        EXPECT_ERROR(TLF_ERROR_VALUE, "load", "x.npy");
    }
    cr_expect_eq(stats_of(fixture).peak_bytes, 0);
}

DEVICE_TEST(load, reports_what_the_system_refuses)
{
    const char *missing = path_of("missing.npy");
    cr_expect(!tlf_load(fixture, missing) && errno == ENOENT);
    EXPECT_ERROR(TLF_ERROR_FILE, "load", "missing.npy", strerror(ENOENT));
    cr_expect(!tlf_load(fixture, test_folder()) && errno == EISDIR);
    EXPECT_ERROR(TLF_ERROR_FILE, "load", test_folder(), strerror(EISDIR));
    EXPECT_REFUSED(tlf_load(fixture, NULL), TLF_ERROR_VALUE, "load", "NULL");
}
