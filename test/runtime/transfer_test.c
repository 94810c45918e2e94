#include <string.h>

#include "backend/traits.h"
#include "harness/expect.h"
#include "harness/random.h"

static unsigned char *random_bytes(int64_t count)
{
    unsigned char *bytes = scratch((size_t)count);
    for (int64_t i = 0; i < count; i++)
        bytes[i] = (unsigned char)random_bits();
    return bytes;
}

static void expect_bytes(const tlf_array *x, const unsigned char *expected, int64_t count)
{
    unsigned char *got = scratch((size_t)count + 1);
    cr_assert_eq(tlf_to_host(x, got, (size_t)count), TLF_OK, "%s", tlf_error_message());
    cr_expect(memcmp(got, expected, (size_t)count) == 0 && got[count] == 0, "%lld bytes", (long long)count);
}

DEVICE_TEST(transfer, passes_through_pinned_memory_in_pieces)
{
    skip_if_small(); /* the simulator is not safe for threads */
    context_traits(fixture)->staged_bytes = 1000;
    const int64_t counts[] = {3999, 4000, 4001, 8000, 100003};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        unsigned char *bytes = random_bytes(counts[i]);
        tlf_array *x = tlf_from_host(fixture, TLF_U8, 1, &counts[i], bytes);
        expect_bytes(x, bytes, counts[i]);
        expect_bytes(tlf_slice(x, 0, 3, TLF_EDGE, 1), bytes + 3, counts[i] - 3);
    }
}

FULL_TEST(transfer, copies_any_array_to_another_context)
{
    tlf_context *other = open_uncached();
    tlf_array *x = ARRAY(TLF_I16, DIMS(2, 3), 1, 2, 3, 4, 5, 6),
              *moved = tlf_to_context(tlf_swap_axes(tlf_neg(x), 0, 1), other);
    cr_expect_eq(tlf_context_of(moved), other);
    EXPECT_ARRAY(moved, TLF_I16, DIMS(3, 2), -1, -4, -2, -5, -3, -6);
    EXPECT_TENSOR(tlf_to_context(tlf_slice(x, 0, 0, 0, 1), other), tensor_zeros(TLF_I16, DIMS(0, 3)));
    EXPECT_REFUSED(tlf_assign(x, moved), TLF_ERROR_VALUE, "assign", "another context");

    context_traits(other)->has_f64 = false;
    if (fixture_has(TLF_F64))
        EXPECT_REFUSED(tlf_to_context(tlf_cast(x, TLF_F64), other), TLF_ERROR_TYPE, "to_context", "f64");
    tlf_close(other);
}

DEVICE_TEST(transfer, copies_more_than_one_piece_to_another_context)
{
    skip_if_small();
    int64_t count = (33 << 20) + 5;
    unsigned char *bytes = random_bytes(count);
    tlf_context *other = open_uncached();
    tlf_array *x = tlf_slice(tlf_from_host(fixture, TLF_U8, 1, &count, bytes), 0, 1, TLF_EDGE, 1);
    expect_bytes(tlf_to_context(x, other), bytes + 1, count - 1);
    tlf_close(other);
}
