/* What Python does not reach of the functions that are composed of factorisations. */
#include <math.h>

#include "harness/expect.h"

static tlf_array *thousandths(const tlf_array *x)
{
    return tlf_cast(tlf_round(tlf_mul(x, tlf_int(x, 1000))), TLF_I32);
}

DEVICE_TEST(composed, null_passes_along)
{
    tlf_array *a = ARRAY(TLF_F32, DIMS(2, 2), 1, 2, 3, 4), *x = a, *rank = a;
    tlf_error_clear();
    cr_expect(!tlf_pinv(NULL, NULL) && !tlf_matrix_rank(NULL, NULL) && !tlf_expm(NULL) && !tlf_matrix_power(NULL, 2));
    cr_expect(!tlf_matrix_norm(NULL, TLF_MATRIX_NUCLEAR) && !tlf_cond(NULL, TLF_MATRIX_NUCLEAR));
    cr_expect(!tlf_tensorsolve(a, NULL) && !tlf_tensorsolve(NULL, a) && !tlf_tensorinv(NULL, 1));
    cr_expect_eq(tlf_error_code(), TLF_OK);
    cr_expect_null(tlf_multi_dot(3, (tlf_array *[]){a, NULL, a}));
    cr_expect_eq(tlf_error_code(), TLF_OK);
    EXPECT_REFUSED(tlf_lstsq(a, NULL, &x, NULL, &rank, NULL, NULL), TLF_ERROR_VALUE, "lstsq", "NULL");
    cr_expect(!x && !rank);
}

DEVICE_TEST(composed, refusals)
{
    tlf_array *a = ARRAY(TLF_F32, DIMS(1, 2), 1, 2), *v = ARRAY(TLF_F32, DIMS(2), 1, 2), *x;
    tlf_array *one = ARRAY(TLF_F32, DIMS(1), 1), *none = tlf_slice(a, 0, 0, 0, 1);
    EXPECT_REFUSED(tlf_matrix_norm(a, (tlf_matrix_order)8), TLF_ERROR_VALUE, "matrix_norm", "order 8", "0 to 7");
    EXPECT_REFUSED(tlf_matrix_norm(v, TLF_MATRIX_FROBENIUS), TLF_ERROR_VALUE, "matrix_norm", "at least 2");
    EXPECT_REFUSED(tlf_cond(a, (tlf_matrix_order)-1), TLF_ERROR_VALUE, "cond", "order -1");
    EXPECT_REFUSED(tlf_cond(a, TLF_MATRIX_MAX_ROW), TLF_ERROR_VALUE, "cond", "not square");
    EXPECT_REFUSED(tlf_cond(none, TLF_MATRIX_MAX_SINGULAR), TLF_ERROR_VALUE, "cond", "empty");
    EXPECT_REFUSED(tlf_expm(a), TLF_ERROR_VALUE, "expm", "not square");
    EXPECT_REFUSED(tlf_matrix_power(a, 1), TLF_ERROR_VALUE, "matrix_power", "not square");
    EXPECT_REFUSED(tlf_pinv(a, TLF_OPTS(tlf_cutoff_opts, .hermitian = true)), TLF_ERROR_VALUE, "pinv", "not square");
    EXPECT_REFUSED(tlf_lstsq(a, one, &x, NULL, NULL, NULL, TLF_OPTS(tlf_cutoff_opts, .relative = v)), TLF_ERROR_VALUE,
                   "lstsq", "cutoffs of shape (2)");
    EXPECT_REFUSED(tlf_multi_dot(2, NULL), TLF_ERROR_VALUE, "multi_dot", "NULL");
    EXPECT_REFUSED(tlf_multi_dot(1, &a), TLF_ERROR_VALUE, "multi_dot", "2 to 1024");
    EXPECT_REFUSED(tlf_multi_dot(3, (tlf_array *[]){a, v, a}), TLF_ERROR_VALUE, "multi_dot", "operand 1");
    EXPECT_REFUSED(tlf_tensorinv(a, 3), TLF_ERROR_VALUE, "tensorinv", "3 axes");
    EXPECT_REFUSED(tlf_tensorsolve(a, one), TLF_ERROR_VALUE, "tensorsolve", "not square");
}

/* Integers, so that a device without f64 has a type to choose. */
DEVICE_TEST(composed, each_result_of_lstsq_alone)
{
    tlf_array *a = ARRAY(TLF_I32, DIMS(6, 2), 3, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0);
    tlf_array *b = ARRAY(TLF_I32, DIMS(6), 6, 1, 0, 2, 0, 0), *out;
    EXPECT_OK(tlf_lstsq(a, b, &out, NULL, NULL, NULL, NULL));
    EXPECT_KIND(out, fixture_type(TLF_F64), DIMS(2));
    EXPECT_ARRAY(thousandths(out), TLF_I32, DIMS(2), 2000, 500);
    EXPECT_OK(tlf_lstsq(a, b, NULL, &out, NULL, NULL, TLF_OPTS(tlf_cutoff_opts, .absolute = tlf_real(a, 2.5))));
    EXPECT_SCALAR(thousandths(out), TLF_I32, 5000);
    const tlf_cutoff_opts *both = TLF_OPTS(tlf_cutoff_opts, .relative = tlf_real(a, 0.9), .absolute = tlf_int(a, 1));
    EXPECT_OK(tlf_lstsq(a, b, NULL, NULL, &out, NULL, both));
    EXPECT_SCALAR(out, TLF_I64, 1);
    EXPECT_OK(tlf_lstsq(a, b, NULL, NULL, NULL, &out, NULL));
    EXPECT_ARRAY(thousandths(out), TLF_I32, DIMS(2), 3000, 2000);
    EXPECT_OK(tlf_lstsq(a, b, NULL, NULL, NULL, NULL, NULL));
}

FULL_TEST(composed, hermitian_least_squares)
{
    tlf_array *a = ARRAY(TLF_F32, DIMS(2, 2), 1, NAN, 0, -4), *b = ARRAY(TLF_F32, DIMS(2), 3, 2), *x, *values;
    EXPECT_OK(tlf_lstsq(a, b, &x, NULL, NULL, &values, TLF_OPTS(tlf_cutoff_opts, .hermitian = true)));
    EXPECT_ARRAY(thousandths(x), TLF_I32, DIMS(2), 3000, -500);
    EXPECT_ARRAY(thousandths(values), TLF_I32, DIMS(2), 4000, 1000);
}

/* These release arrays as they go, which the fixture and the sanitizers check. */
DEVICE_TEST(composed, loops)
{
    tlf_array *swap = ARRAY(TLF_I32, DIMS(2, 2), 0, 1, 1, 0), *v = ARRAY(TLF_I32, DIMS(2), 1, 2);
    EXPECT_ARRAY(tlf_matrix_power(swap, INT64_MAX), TLF_I32, DIMS(2, 2), 0, 1, 1, 0);
    EXPECT_ARRAY(thousandths(tlf_matrix_power(swap, INT64_MIN)), TLF_I32, DIMS(2, 2), 1000, 0, 0, 1000);
    EXPECT_SCALAR(tlf_multi_dot(5, (tlf_array *[]){v, swap, swap, swap, v}), TLF_I32, 4);
    tlf_array *stiff = ARRAY(TLF_I32, DIMS(2, 2), -5000, 5000, 0, 0);
    EXPECT_ARRAY(thousandths(tlf_expm(stiff)), TLF_I32, DIMS(2, 2), 0, 1000, 0, 1000);
}
