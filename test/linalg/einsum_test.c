/* What only C can reach, and what an einsum costs. test_einsum.py compares the values with NumPy's. */
#include <stdlib.h>
#include <string.h>

#include "harness/expect.h"
#include "linalg/products_reference.h"

#define OPERANDS(...) (int)(sizeof((tlf_array *[]){__VA_ARGS__}) / sizeof(tlf_array *)), ((tlf_array *[]){__VA_ARGS__})
#define WITH(...) TLF_OPTS(tlf_einsum_opts, __VA_ARGS__)
#define PATH(...) WITH(.path_length = sizeof((int[]){__VA_ARGS__}) / sizeof(int), .path = (int[]){__VA_ARGS__})

/* It has a shape, and takes no memory. */
static tlf_array *stand_in(int rank, const int64_t *dims)
{
    return tlf_broadcast_to(tlf_zeros(fixture, TLF_F32, 0, NULL), rank, dims);
}

DEVICE_TEST(einsum, products_in_any_order)
{
    tlf_array *a = ARRAY(TLF_F32, DIMS(2, 2), 1, 2, 3, 4), *v = ARRAY(TLF_F32, DIMS(2), 1, 10);
    EXPECT_ARRAY(tlf_einsum("ij,j", OPERANDS(a, v), NULL), TLF_F32, DIMS(2), 21, 43);
    EXPECT_ARRAY(tlf_einsum("ij,jk->ki", OPERANDS(a, a), NULL), TLF_F32, DIMS(2, 2), 7, 15, 10, 22);
    EXPECT_SCALAR(tlf_einsum("ii", OPERANDS(a), NULL), TLF_F32, 5);
    EXPECT_SCALAR(tlf_einsum("i,ij,j", OPERANDS(v, a, v), NULL), TLF_F32, 451);
    EXPECT_SCALAR(tlf_einsum("i,ij,j", OPERANDS(v, a, v), PATH(2, 2, 0, 1, 0, 2, 0, 1)), TLF_F32, 451);
    EXPECT_SCALAR(tlf_einsum("i,ij,j", OPERANDS(v, a, v), WITH(.search = TLF_SEARCH_GREEDY)), TLF_F32, 451);
    EXPECT_ARRAY(tlf_einsum("i,", OPERANDS(v, tlf_int(v, 2)), WITH(.dtype = TLF_F32)), TLF_F32, DIMS(2), 2, 20);
}

DEVICE_TEST(einsum, a_view_launches_nothing)
{
    tlf_array *x = ARRAY(TLF_F32, DIMS(2, 2, 2), 0, 1, 2, 3, 4, 5, 6, 7);
    uint64_t launches = stats_of(fixture).launches;
    tlf_array *diagonal = tlf_einsum("aab->ab", OPERANDS(x), NULL);
    cr_expect(tlf_shares_storage(diagonal, x));
    cr_expect_eq(stats_of(fixture).launches, launches);
    EXPECT_ARRAY(diagonal, TLF_F32, DIMS(2, 2), 0, 1, 6, 7);
}

DEVICE_TEST(einsum, the_output_chooses_the_left_operand)
{
    tensor a = tensor_random(TLF_F32, DIMS(3, 2, 5)), b = tensor_random(TLF_F32, DIMS(3, 5, 4));
    tlf_array *x = to_device(a), *y = to_device(b), *swapped = tlf_einsum("bij,bjk->bki", OPERANDS(x, y), NULL);
    expect_row_major(swapped);
    EXPECT_TENSOR(tlf_swap_axes(swapped, 1, 2), reference_matmul(a, b));
}

/* The product of the views is what the einsum should come to, so it may take no more memory than that did. */
FULL_TEST(einsum, strides_spare_a_copy)
{
    skip_if_small();
    tlf_array *big = filled(TLF_F32, DIMS(6, 40, 50), 1), *thin = filled(TLF_F32, DIMS(2, 40), 1);
    tlf_array *turned = filled(TLF_F32, DIMS(50, 40, 2), 1), *ends = filled(TLF_F32, DIMS(6, 50), 1);
    EXPECT_OK(tlf_eval(tlf_matmul(thin, big)));
    uint64_t limit = stats_of(fixture).peak_bytes + sizeof(float) * tlf_size(big) * 3 / 4;

    EXPECT_TENSOR(tlf_einsum("ijk,pj->ipk", OPERANDS(big, thin), NULL),
                  tensor_broadcast(TENSOR(TLF_F32, RANK_0, 40), DIMS(6, 2, 50)));
    EXPECT_TENSOR(tlf_einsum("kjp,ijk->ip", OPERANDS(turned, big), NULL),
                  tensor_broadcast(TENSOR(TLF_F32, RANK_0, 2000), DIMS(6, 2)));
    EXPECT_TENSOR(tlf_einsum("ijk,ik->j", OPERANDS(big, ends), NULL),
                  tensor_broadcast(TENSOR(TLF_F32, RANK_0, 300), DIMS(40)));
    if (!fixture_setup()->general) /* which stores what a small sum reads */
        cr_expect_lt(stats_of(fixture).peak_bytes, limit);
}

DEVICE_TEST(einsum, the_path_and_its_report)
{
    tlf_array *square = stand_in(2, (int64_t[]){100, 100}), *vector = stand_in(1, (int64_t[]){100});
    int path[6];
    char *report;
    EXPECT_OK(tlf_einsum_path("ij,jk,k", OPERANDS(square, square, vector), path, &report, NULL));
    cr_expect_arr_eq(path, ((int[]){2, 1, 2, 2, 0, 1}), sizeof path);
    cr_expect(strstr(report, "ij,jk,k->i") && strstr(report, "20000") && strstr(report, "jk,k->j"), "%s", report);
    free(report);
    EXPECT_OK(tlf_einsum_path("ij", OPERANDS(square), NULL, NULL, NULL));
    EXPECT_REFUSED(tlf_einsum_path("i", OPERANDS(square), path, &report, NULL), TLF_ERROR_VALUE, "einsum_path", "rank");
    cr_expect_null(report);
}

DEVICE_TEST(einsum, the_most_operands)
{
    enum { MOST = TLF_EINSUM_MAX_OPERANDS };
    tlf_array *operands[MOST + 1];
    char subscripts[2 * MOST] = "";
    for (int i = 0; i < MOST; i++) {
        operands[i] = stand_in(1, (int64_t[]){INT64_MAX});
        subscripts[2 * i] = (char)('a' + i % 26);
        subscripts[2 * i + 1] = i + 1 < MOST ? ',' : 0;
    }
    operands[MOST] = operands[0];
    int path[3 * (MOST - 1)];
    EXPECT_OK(tlf_einsum_path(subscripts, MOST, operands, path, NULL, WITH(.search = TLF_SEARCH_OPTIMAL)));
    EXPECT_OK(
        tlf_einsum_path(subscripts, MOST, operands, NULL, NULL, WITH(.path_length = 3 * (MOST - 1), .path = path)));
    EXPECT_REFUSED(tlf_einsum(subscripts, MOST + 1, operands, NULL), TLF_ERROR_VALUE, "einsum", "257", "256");
}

DEVICE_TEST(einsum, bad_arguments)
{
    tlf_array *v = stand_in(1, (int64_t[]){2}), *huge = stand_in(1, (int64_t[]){INT64_MAX});
    EXPECT_REFUSED(tlf_einsum(NULL, OPERANDS(v), NULL), TLF_ERROR_VALUE, "einsum", "subscripts", "NULL");
    EXPECT_REFUSED(tlf_einsum("i", 1, NULL, NULL), TLF_ERROR_VALUE, "einsum", "operands", "NULL");
    EXPECT_REFUSED(tlf_einsum("", 0, NULL, NULL), TLF_ERROR_VALUE, "einsum", "operands, 0");
    EXPECT_REFUSED(tlf_einsum("i\xe2\x86", OPERANDS(v), NULL), TLF_ERROR_VALUE, "einsum", "byte 0xE2", "position 1");
    EXPECT_REFUSED(tlf_einsum("i,j", OPERANDS(huge, huge), NULL), TLF_ERROR_VALUE, "einsum", "2^63");
    EXPECT_REFUSED(tlf_einsum("i", OPERANDS(v), &(tlf_einsum_opts){0}), TLF_ERROR_VALUE, "einsum", "size");
    EXPECT_REFUSED(tlf_einsum("i", OPERANDS(v), WITH(.dtype = 99)), TLF_ERROR_TYPE, "einsum", "99");
    EXPECT_REFUSED(tlf_einsum("i", OPERANDS(v), WITH(.order = 4)), TLF_ERROR_VALUE, "einsum", "order 4");
    EXPECT_REFUSED(tlf_einsum("i", OPERANDS(v), WITH(.search = -1)), TLF_ERROR_VALUE, "einsum", "search -1");
    EXPECT_REFUSED(tlf_einsum("i", OPERANDS(v), WITH(.memory_limit = -1)), TLF_ERROR_VALUE, "einsum", "memory_limit");
    EXPECT_REFUSED(tlf_einsum("i", OPERANDS(v), WITH(.path_length = 2)), TLF_ERROR_VALUE, "einsum", "path", "NULL");
    EXPECT_REFUSED(tlf_einsum("i,i", OPERANDS(v, v), PATH(2, 0)), TLF_ERROR_VALUE, "einsum", "ends within step 0");
}

DEVICE_TEST(einsum, a_null_operand_passes_its_error_along)
{
    tlf_array *v = stand_in(1, (int64_t[]){2}), *failed = tlf_select(v, 0, 5);
    cr_expect_null(tlf_einsum("i,", OPERANDS(v, failed), NULL));
    cr_expect_eq(tlf_einsum_path("i,", OPERANDS(v, failed), NULL, NULL, NULL), TLF_ERROR_INDEX);
    cr_expect(!tlf_inner(v, failed) && !tlf_vdot(failed, v) && !tlf_kron(v, failed) && !tlf_cross(failed, v, 0) &&
              !tlf_matvec(failed, v) && !tlf_vecmat(failed, v));
    EXPECT_ERROR(TLF_ERROR_INDEX, "select", "5");
}
