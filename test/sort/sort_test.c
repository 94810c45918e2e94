#include "harness/expect.h"
#include "harness/random.h"
#include "sort/order_reference.h"

FULL_TEST(sort, nan_is_last_and_zeros_are_equal)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(6), -NAN, NAN, -INFINITY, INFINITY, -1, 1);
    EXPECT_ARRAY(tlf_sort(x, 0, NULL), TLF_F32, DIMS(6), -INFINITY, -1, 1, INFINITY, NAN, NAN);
    EXPECT_ARRAY(tlf_argsort(x, 0, TLF_OPTS(tlf_sort_opts, .descending = true)), TLF_I64, DIMS(6), 3, 5, 4, 2, 0, 1);
    EXPECT_ARRAY(tlf_argsort(ARRAY(TLF_F32, DIMS(2), 0.0, complex_of(-0.0, 0)), 0, NULL), TLF_I64, DIMS(2), 0, 1);
}

/* Each range takes another number of passes, and lies across zero. */
FULL_TEST(sort, integers_of_a_narrow_range)
{
    skip_if_small();
    for (int bits = 0; bits < 30; bits += 8) {
        tensor x = tensor_zeros(TLF_I32, DIMS(66001));
        for (int64_t i = 0; i < x.size; i++)
            x.values[i] = random_below((1 << bits) + (bits == 8)) - 100;
        const tlf_sort_opts *opts = TLF_OPTS(tlf_sort_opts, .descending = bits % 16);
        EXPECT_TENSOR(tlf_argsort(to_device(x), 0, opts), reference_argsort(x, 0, opts->descending, x.size));
    }
}

DEVICE_TEST(sort, a_vector_of_keys_orders_every_line)
{
    tlf_array *values;
    EXPECT_OK(tlf_sort_by_key(ARRAY(TLF_F32, DIMS(3), 5, 1, 3), ARRAY(TLF_F32, DIMS(3, 2), 1, 2, 3, 4, 5, 6), 0, NULL,
                              &values, NULL));
    EXPECT_ARRAY(values, TLF_F32, DIMS(3, 2), 3, 4, 5, 6, 1, 2);
}

DEVICE_TEST(topk, nan_comes_last_and_k_is_any)
{
    tlf_array *values, *indices;
    EXPECT_OK(tlf_topk(ARRAY(TLF_F32, DIMS(3), NAN, INFINITY, 3), 1, 0, &values, &indices,
                       TLF_OPTS(tlf_topk_opts, .smallest = true)));
    EXPECT_ARRAY(values, TLF_F32, DIMS(1), 3);
    EXPECT_ARRAY(indices, TLF_I64, DIMS(1), 2);

    tensor expected = tensor_zeros(TLF_F32, DIMS(257));
    for (int i = 0; i < 257; i++)
        expected.values[i] = 999 - i;
    EXPECT_OK(tlf_topk(to_device(tensor_counting(TLF_F32, DIMS(1000))), 257, 0, &values, NULL, NULL));
    EXPECT_TENSOR(values, expected);
}

DEVICE_TEST(topk, sifts_ties_and_a_line_of_little_but_nan)
{
    skip_if_small();
    tensor x = tensor_zeros(TLF_F32, DIMS(2, 40003));
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = i % 9001 == 9000 || i == x.size - 1 ? 1 : i < 40003 ? NAN : 0;
    tlf_array *indices;
    EXPECT_OK(tlf_topk(to_device(x), 9, 1, NULL, &indices, NULL));
    EXPECT_TENSOR(indices, reference_argsort(x, 1, true, 9));
}

DEVICE_TEST(sort, refuses_bad_arguments)
{
    tlf_array *x = filled(TLF_F32, DIMS(2, 3), 1), *z = filled(TLF_C64, DIMS(3), 1), *keys = x, *values = x;
    tlf_array *endless = tlf_broadcast_to(filled(TLF_U8, DIMS(1), 1), 1, (int64_t[]){INT64_C(1) << 32});
    EXPECT_REFUSED(tlf_argsort(x, 2, NULL), TLF_ERROR_INDEX, "argsort", "2");
    EXPECT_REFUSED(tlf_sort(endless, 0, NULL), TLF_ERROR_VALUE, "sort", "4294967296", "4294967295");
    EXPECT_REFUSED(tlf_topk(x, 4, 1, NULL, NULL, NULL), TLF_ERROR_VALUE, "topk", "k 4", "0 to 3");
    EXPECT_REFUSED(tlf_sort_by_key(x, z, 0, &keys, &values, NULL), TLF_ERROR_VALUE, "sort_by_key", "(2, 3)", "(3");
    cr_expect(!keys && !values);
}
