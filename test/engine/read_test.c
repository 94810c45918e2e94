/* Reading elements into the caller's own types. */
#include "harness/expect.h"

DEVICE_TEST(read, a_pointer_to_another_type_is_refused)
{
    double real = 7;
    int64_t integer = 7;
    float rows[2][2];
    tlf_array *f32 = filled(TLF_F32, RANK_0, 3), *i64 = filled(TLF_I64, RANK_0, 3), *i32 = filled(TLF_I32, RANK_0, 3);
    EXPECT_REFUSED(tlf_to_host(f32, &real, sizeof real), TLF_ERROR_TYPE, "to_host", "f32", "f64");
    EXPECT_REFUSED(tlf_to_host(i64, &real, sizeof real), TLF_ERROR_TYPE, "to_host", "i64", "f64");
    EXPECT_REFUSED(tlf_to_host(i32, &integer, sizeof integer), TLF_ERROR_TYPE, "to_host", "i32");
    EXPECT_REFUSED(tlf_to_host(i32, rows, sizeof rows), TLF_ERROR_TYPE, "to_host", "i32", "f32");
    cr_expect(real == 7 && integer == 7);
}

DEVICE_TEST(read, parts_bits_and_bytes_are_taken)
{
    float parts[3];
    uint16_t half;
    unsigned char bytes[4];
    EXPECT_OK(tlf_to_host(filled(TLF_C64, RANK_0, 1 + 2 * I), parts, sizeof parts));
    EXPECT_OK(tlf_to_host(filled(TLF_F16, RANK_0, 1), &half, sizeof half));
    EXPECT_OK(tlf_to_host(filled(TLF_I32, RANK_0, -1), bytes, sizeof bytes));
    cr_expect(parts[0] == 1 && parts[1] == 2 && half == 0x3c00 && bytes[3] == 255);
}

DEVICE_TEST(read, one_element_converts_from_every_type)
{
    for (tlf_dtype type = TLF_I8; type <= TLF_C128; type++) {
        if (!fixture_has(type))
            continue;
        number value = is_complex(type) ? -2.5 + I : is_inexact(type) ? -2.5 : is_signed(type) ? -2 : 2;
        tlf_array *x = filled(type, DIMS(1, 1), value);
        double parts[2], real;
        int64_t integer;
        cr_expect(tlf_read_complex(x, parts) == TLF_OK && complex_of(parts[0], parts[1]) == value, "%d", type);
        if (is_complex(type)) {
            EXPECT_REFUSED(tlf_read_real(x, &real), TLF_ERROR_TYPE, "read_real", "imaginary");
            continue;
        }
        cr_expect(tlf_read_real(x, &real) == TLF_OK && real == value, "%d", type);
        cr_expect(tlf_read_int(x, &integer) == TLF_OK && integer == truncl(creall(value)), "%d", type);
    }
}

DEVICE_TEST(read, what_does_not_fit_is_refused)
{
    tlf_array *largest = filled(TLF_U64, RANK_0, UINT64_MAX), *nan = filled(TLF_F32, RANK_0, NAN),
              *two = filled(TLF_U8, DIMS(2), 1);
    uint64_t natural;
    int64_t integer;
    cr_expect(tlf_read_uint(largest, &natural) == TLF_OK && natural == UINT64_MAX);
    EXPECT_REFUSED(tlf_read_int(largest, &integer), TLF_ERROR_VALUE, "read_int", "does not fit");
    EXPECT_REFUSED(tlf_read_int(nan, &integer), TLF_ERROR_VALUE, "read_int", "does not fit");
    EXPECT_REFUSED(tlf_read_uint(two, &natural), TLF_ERROR_VALUE, "read_uint", "(2)");
    EXPECT_REFUSED(tlf_read_real(nan, NULL), TLF_ERROR_VALUE, "read_real", "NULL");
}
