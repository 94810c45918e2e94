/* Who shares a storage, the pool's accounts, and pinned memory. */
#include <string.h>

#include "backend/traits.h"
#include "harness/expect.h"

DEVICE_TEST(memory, views_count_and_lazy_results_do_not)
{
    tlf_array *x = tlf_empty(fixture, TLF_I16, 2, (int64_t[]){3, 5});
    EXPECT_KIND(x, TLF_I16, DIMS(3, 5));
    cr_expect_eq(tlf_view_count(tlf_neg(x)), 1);
    cr_expect_eq(tlf_view_count(x), 1);

    tlf_array *row = tlf_select(x, 0, 1);
    cr_expect(tlf_view_count(x) == 2 && tlf_view_count(row) == 2);
    tlf_release(x);
    cr_expect(tlf_view_count(row) == 1 && tlf_storage_size(row) == 15);
    cr_expect(tlf_view_count(NULL) == 0 && tlf_storage_size(NULL) == 0);
}

DEVICE_TEST(memory, trimming_frees_the_pool_and_nothing_else)
{
    tlf_array *kept = ARRAY(TLF_U8, DIMS(3), 1, 2, 3);
    tlf_release(tlf_empty(fixture, TLF_U8, 1, (int64_t[]){100}));
    tlf_release(tlf_empty(fixture, TLF_U8, 1, (int64_t[]){1000}));
    tlf_stats before = stats_of(fixture);
    cr_expect(before.buffers_in_use == 1 && before.buffers_pooled == 2 && before.bytes_pooled == 1100);

    EXPECT_OK(tlf_trim(fixture));
    tlf_stats after = stats_of(fixture);
    cr_expect(after.buffers_in_use == 1 && after.buffers_pooled == 0 && after.bytes_pooled == 0);
    EXPECT_ARRAY(kept, TLF_U8, DIMS(3), 1, 2, 3);
}

DEVICE_TEST(memory, pinned_memory_carries_transfers_and_outlives_its_context)
{
    enum { BYTES = 5000 };
    tlf_context *other = open_uncached();
    context_traits(other)->staged_bytes = 64; /* so that anything else of this size would be staged */
    unsigned char *from = tlf_pinned_alloc(other, BYTES), *to = tlf_pinned_alloc(other, BYTES);
    cr_assert(from && to, "%s", tlf_error_message());
    cr_expect_eq((uintptr_t)from % 16, 0);
    for (int i = 0; i < BYTES; i++)
        from[i] = (unsigned char)(i % 251);
    tlf_array *x = tlf_from_host(other, TLF_U8, 1, (int64_t[]){BYTES - 1}, from + 1);
    EXPECT_OK(tlf_to_host(x, to, BYTES));
    tlf_release(x);
    tlf_close(other);
    cr_expect_eq(memcmp(from + 1, to, BYTES - 1), 0);
    tlf_pinned_free(from);
    tlf_pinned_free(to);
    tlf_pinned_free(NULL);

    cr_expect_null(tlf_pinned_alloc(fixture, SIZE_MAX));
    EXPECT_ERROR(TLF_ERROR_MEMORY, "pinned_alloc", "largest allocation");
}
