#include "fold/combine_reference.h"
#include "harness/expect.h"

FULL_TEST(keyed, one_long_run_leaves_its_input_alone)
{
    skip_if_small();
    tlf_array *ones = filled(TLF_F32, DIMS(41000), 1);
    tensor expected = tensor_counting(TLF_F32, DIMS(41000));
    for (int64_t i = 0; i < expected.size; i++)
        expected.values[i] += 1;
    EXPECT_TENSOR(tlf_scan_by_key(filled(TLF_I32, DIMS(41000), 7), ones, TLF_SUM, 0, NULL), expected);
    EXPECT_TENSOR(ones, tensor_broadcast(TENSOR(TLF_F32, RANK_0, 1), DIMS(41000)));
}

FULL_TEST(keyed, a_key_that_comes_back_starts_a_new_run)
{
    tlf_array *keys = ARRAY(TLF_I32, DIMS(8), 0, 0, 1, 1, 1, 2, 2, 0), *run_keys, *sums;
    EXPECT_OK(tlf_reduce_by_key(keys, ARRAY(TLF_F32, DIMS(8), 1, 2, NAN, 4, 5, 6, 7, 8), TLF_SUM, 0, &run_keys, &sums,
                                TLF_OPTS(tlf_reduce_opts, .skip_nan = true)));
    EXPECT_ARRAY(run_keys, TLF_I32, DIMS(4), 0, 1, 2, 0);
    EXPECT_ARRAY(sums, TLF_F32, DIMS(4), 3, 9, 13, 8);
}

FULL_TEST(keyed, counts_runs_of_nan_keys)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(5), 0, 0, NAN, NAN, 2), *counts;
    EXPECT_OK(tlf_reduce_by_key(x, x, TLF_COUNT, 0, NULL, &counts, NULL));
    EXPECT_ARRAY(counts, TLF_I64, DIMS(3), 2, 2, 1);
    EXPECT_OK(tlf_reduce_by_key(x, x, TLF_COUNT, 0, NULL, &counts, TLF_OPTS(tlf_reduce_opts, .skip_nan = true)));
    EXPECT_ARRAY(counts, TLF_I64, DIMS(3), 2, 0, 1);
}

FULL_TEST(keyed, each_column_has_its_own_keys)
{
    tlf_array *keys = ARRAY(TLF_I32, DIMS(3, 2), 1, 1, 1, 2, 2, 2), *x = ARRAY(TLF_F32, DIMS(3, 2), 1, 2, 3, 4, 5, 6);
    EXPECT_ARRAY(tlf_scan_by_key(keys, x, TLF_SUM, 0, NULL), TLF_F32, DIMS(3, 2), 1, 2, 4, 4, 5, 10);
}

FULL_TEST(keyed, a_long_sum_stays_accurate)
{
    skip_if_small();
    tlf_array *keys = filled(TLF_I32, DIMS(1 << 23), 0), *sums;
    EXPECT_OK(tlf_reduce_by_key(keys, filled(TLF_F32, DIMS(1 << 23), 0.1F), TLF_SUM, 0, NULL, &sums,
                                TLF_OPTS(tlf_reduce_opts, .skip_nan = true)));
    EXPECT_TENSOR(sums, tensor_within(TENSOR(TLF_F32, DIMS(1), 0.1F * (1 << 23)), 1e-6));
}

DEVICE_TEST(keyed, refuses_bad_arguments)
{
    tlf_array *x = filled(TLF_F32, DIMS(2, 3), 1), *keys = filled(TLF_I32, DIMS(3), 1);
    EXPECT_REFUSED(tlf_scan_by_key(keys, x, TLF_SUM, 0, NULL), TLF_ERROR_VALUE, "scan_by_key", "(3", "(2, 3)");
    EXPECT_REFUSED(tlf_scan_by_key(keys, x, (tlf_op)14, 1, NULL), TLF_ERROR_VALUE, "scan_by_key", "14");
    EXPECT_REFUSED(tlf_scan_by_key(keys, x, TLF_ARGMAX, 1, TLF_OPTS(tlf_scan_opts, .exclusive = true)), TLF_ERROR_VALUE,
                   "scan_by_key", "exclusive");
    EXPECT_REFUSED(tlf_reduce_by_key(x, x, TLF_SUM, 1, NULL, NULL, NULL), TLF_ERROR_VALUE, "reduce_by_key", "(2, 3)");
}
