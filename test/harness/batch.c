#include "harness/batch.h"

#include "harness/expect.h"

/* A row takes a scalar and at least four nodes, of the 16 and 64 that a kernel holds. */
#define ROWS_IN_A_KERNEL 12

static void read_rows(int count, const int *chosen, tlf_array *const *vectors, tensor *results)
{
    tlf_array *row_number = to_device(tensor_counting(TLF_U8, DIMS(count, 1)));
    tlf_array *all = tlf_broadcast_to(vectors[chosen[0]], 2, (int64_t[]){count, tlf_size(vectors[chosen[0]])});
    for (int row = 1; row < count; row++)
        all = tlf_where(tlf_equal(row_number, tlf_int(row_number, row)), vectors[chosen[row]], all);
    tensor got = to_host(all);
    for (int row = 0; row < count; row++)
        results[chosen[row]] = tensor_row(got, row);
}

tensor *to_host_together(int count, tlf_array *const *vectors)
{
    for (int i = 0; i < count; i++)
        cr_assert_not_null(vectors[i], "%s: %s", case_name(), tlf_error_message());

    tensor *results = scratch(count * sizeof *results);
    for (int first = 0; first < count; first++) {
        int chosen[ROWS_IN_A_KERNEL], taken = 0;
        for (int i = first; i < count && taken < ROWS_IN_A_KERNEL && !results[first].values; i++)
            if (tlf_dtype_of(vectors[i]) == tlf_dtype_of(vectors[first]))
                chosen[taken++] = i;
        if (taken > 0)
            read_rows(taken, chosen, vectors, results);
    }
    return results;
}
