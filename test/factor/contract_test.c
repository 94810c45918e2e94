/* What the factorisations promise beside accuracy: errors, shapes, types, and the same bits every time. */
#include <tilefire/opencl.h>

#include "backend/traits.h"
#include "factor/residuals.h"
#include "factor/specimens.h"
#include "harness/expect.h"
#include "harness/system/faults.h"

typedef enum factor_function {
    SOLVE,
    SOLVE_TRIANGULAR,
    LU_SOLVE,
    CHO_SOLVE, /* these take right-hand sides */
    INV,
    CHOLESKY,
    DET,
    SLOGDET,
    LU_FACTOR,
    LU,
    QR_FACTOR,
    QR,
    EIGH,
    EIG,
    SVD, /* these refuse NaN */
    FUNCTION_COUNT
} factor_function;

static const struct {
    const char *name;
    int results;
} FUNCTIONS[FUNCTION_COUNT] = {
    {"solve", 1},   {"solve_triangular", 1}, {"lu_solve", 1}, {"cho_solve", 1}, {"inv", 1}, {"cholesky", 1}, {"det", 1},
    {"slogdet", 2}, {"lu_factor", 2},        {"lu", 3},       {"qr_factor", 2}, {"qr", 2},  {"eigh", 2},     {"eig", 2},
    {"svd", 3},
};

typedef struct factor_outcome {
    tlf_status status;
    tlf_array *results[3];
} factor_outcome;

static factor_outcome outcome_of(tlf_array *x)
{
    return (factor_outcome){x ? TLF_OK : tlf_error_code(), {x}};
}

static tlf_array *no_swaps(const tlf_array *a)
{
    extent shape = a && tlf_rank(a) > 1 ? extent_of(a) : DIMS(1, 1);
    shape.rank--;
    tensor pivots = tensor_zeros(TLF_I32, shape);
    for (int64_t i = 0; i < pivots.size; i++)
        pivots.values[i] = i % shape.dims[shape.rank - 1];
    return to_device(pivots);
}

/* `wanted` has a bit for each of several results. A slot starts with something that the call has to replace. */
static factor_outcome invoke(factor_function f, const tlf_array *a, const tlf_array *pivots, const tlf_array *b,
                             unsigned wanted)
{
    factor_outcome out = {0};
    tlf_array **slots[3] = {0};
    for (int i = 0; i < FUNCTIONS[f].results; i++)
        if (wanted >> i & 1)
            *(slots[i] = &out.results[i]) = (tlf_array *)&out;
    tlf_error_clear();
    switch (f) {
    case SOLVE:
        return outcome_of(tlf_solve(a, b));
    case SOLVE_TRIANGULAR:
        return outcome_of(tlf_solve_triangular(a, b, NULL));
    case LU_SOLVE:
        return outcome_of(tlf_lu_solve(a, pivots, b, TLF_SYSTEM_PLAIN));
    case CHO_SOLVE:
        return outcome_of(tlf_cho_solve(a, b, NULL));
    case INV:
        return outcome_of(tlf_inv(a));
    case CHOLESKY:
        return outcome_of(tlf_cholesky(a, NULL));
    case DET:
        return outcome_of(tlf_det(a));
    default:
        out.status = f == SLOGDET     ? tlf_slogdet(a, slots[0], slots[1])
                     : f == LU_FACTOR ? tlf_lu_factor(a, slots[0], slots[1])
                     : f == LU        ? tlf_lu(a, slots[0], slots[1], slots[2])
                     : f == QR_FACTOR ? tlf_qr_factor(a, slots[0], slots[1])
                     : f == QR        ? tlf_qr(a, slots[0], slots[1], NULL)
                     : f == EIGH      ? tlf_eigh(a, slots[0], slots[1], NULL)
                     : f == EIG       ? tlf_eig(a, slots[0], slots[1])
                                      : tlf_svd(a, slots[0], slots[1], slots[2], NULL);
        return out;
    }
}

static factor_outcome call_for(factor_function f, const tlf_array *a, const tlf_array *b, unsigned wanted)
{
    return invoke(f, a, f == LU_SOLVE ? no_swaps(a) : NULL, b, wanted);
}

static factor_outcome call(factor_function f, const tlf_array *a, const tlf_array *b)
{
    factor_outcome out = call_for(f, a, b, ~0u);
    cr_assert_eq(out.status, TLF_OK, "%s: %s: %s", case_name(), FUNCTIONS[f].name, tlf_error_message());
    return out;
}

static void expect_failure(factor_function f, const tlf_array *a, const tlf_array *b, tlf_status code,
                           const char *words)
{
    factor_outcome out = call_for(f, a, b, ~0u);
    cr_expect(out.status == code && !out.results[0] && !out.results[1] && !out.results[2], "%s: %s gave status %d",
              case_name(), FUNCTIONS[f].name, out.status);
    EXPECT_ERROR(code, FUNCTIONS[f].name, words);
}

/* Every function takes these. */
static tensor benign(tlf_dtype type, int64_t count, int64_t n)
{
    return specimens_of(type, DIMS(count, n, n), POSITIVE_DEFINITE, 1 << WELL_CONDITIONED).matrices;
}

static tensor with_shape(tensor x, extent shape)
{
    cr_assert_eq(x.size, extent_size(shape));
    x.shape = shape;
    return x;
}

/* ---- On every method ---- */

/* A side of 66 is too long for the chip. */
static void on_methods_of(const char *name, void (*body)(tlf_dtype type, int64_t n))
{
    skip_if_small();
    fixture_open(setup_named(name));
    for (int i = 0; i <= suite_is_full(); i++) {
        tlf_dtype type = i ? fixture_type(TLF_C128) : TLF_F32;
        body(type, 6);
        if (context_traits(fixture)->gpu_shape || suite_is_full())
            body(type, 66);
    }
    fixture_close();
}

/* PoCL keeps a process's first build options, so with both shapes in one, the kernels would be built a second time. */
#define ON_EACH_METHOD(name, body)          \
    Test(contract, name##_on_cpu_shapes)    \
    {                                       \
        on_methods_of("cpu_general", body); \
    }                                       \
    Test(contract, name##_on_gpu_shapes)    \
    {                                       \
        on_methods_of("gpu_general", body); \
    }

/* Nothing that is done to a row and a column of zeros makes them anything else. */
static void set_row_and_column(tensor x, int64_t place, number on_diagonal)
{
    for (int64_t i = 0; i < width_of(x); i++)
        ENTRY(x, i, place) = ENTRY(x, place, i) = i == place ? on_diagonal : 0;
}

static void check_first_unfit(tlf_dtype type, int64_t n)
{
    tlf_array *b = to_device(tensor_random(type, DIMS(n, 9)));
    const int64_t places[] = {0, n / 2, n - 1};
    for (int i = 0; i < COUNT_OF(places); i++) {
        name_case("%s of side %lld, with a fault at %lld", tlf_dtype_name(type), (long long)n, (long long)places[i]);
        tensor a = benign(type, 6, n);
        set_row_and_column(tensor_row(a, 3), places[i], 0);
        set_row_and_column(tensor_row(a, 5), 0, 0);
        tlf_array *stack = to_device(with_shape(a, DIMS(2, 3, n, n)));
        for (factor_function f = SOLVE; f <= INV; f++)
            expect_failure(f, stack, b, TLF_ERROR_LINALG, "matrix (1, 0) of the stack is singular");
        expect_failure(CHOLESKY, stack, b, TLF_ERROR_LINALG, "matrix (1, 0) of the stack is not positive definite");
        expect_failure(SOLVE, to_device(tensor_row(a, 3)), b, TLF_ERROR_LINALG, "the matrix is singular");

        set_row_and_column(tensor_row(a, 2), places[i], -1);
        expect_failure(CHOLESKY, to_device(a), b, TLF_ERROR_LINALG, "matrix (2) of the stack is not positive definite");
    }
}

ON_EACH_METHOD(an_error_names_the_first_unfit_matrix, check_first_unfit)

static bool has_nan(tensor x)
{
    for (int64_t i = 0; i < x.size; i++)
        if (is_nan(x.values[i]))
            return true;
    return false;
}

/* Matrix 1 has a NaN in its corner, matrix 2 has nothing else, and matrix 3 has an infinity on its diagonal. */
static void check_not_finite(tlf_dtype type, int64_t n)
{
    name_case("%s of side %lld", tlf_dtype_name(type), (long long)n);
    tensor a = benign(type, 5, n);
    tlf_array *clean = to_device(a), *b = to_device(tensor_random(type, DIMS(n)));
    ENTRY(tensor_row(a, 3), n / 2, n / 2) = INFINITY;
    for (factor_function f = EIGH; f <= SVD; f++)
        expect_failure(f, to_device(a), b, TLF_ERROR_LINALG, "matrix (3) of the stack holds a NaN or an infinity");
    ENTRY(tensor_row(a, 1), n - 1, 0) = NAN;
    for (int64_t i = 0; i < n * n; i++)
        tensor_row(a, 2).values[i] = NAN;
    tlf_array *spoilt = to_device(a);
    for (factor_function f = EIGH; f <= SVD; f++)
        expect_failure(f, spoilt, b, TLF_ERROR_LINALG, "matrix (1) of the stack holds a NaN or an infinity");

    for (factor_function f = SOLVE; f <= QR; f++) {
        factor_outcome wanted = call(f, clean, b), got = call(f, spoilt, b);
        bool has_spread[2] = {false};
        for (int i = 0; i < FUNCTIONS[f].results; i++) {
            tensor x = to_host(got.results[i]), unspoilt = to_host(wanted.results[i]);
            expect_same(FUNCTIONS[f].name, tensor_row(x, 0), tensor_row(unspoilt, 0));
            expect_same(FUNCTIONS[f].name, tensor_row(x, 4), tensor_row(unspoilt, 4));
            has_spread[0] |= has_nan(tensor_row(x, 1));
            has_spread[1] |= has_nan(tensor_row(x, 2));
        }
        cr_expect(has_spread[0] && has_spread[1], "%s: %s loses a NaN", case_name(), FUNCTIONS[f].name);
    }
}

ON_EACH_METHOD(nan_and_infinity_stay_in_their_own_matrix, check_not_finite)

/* Values that are found without vectors come another way, and the tests of accuracy have those. */
static void check_same_bits(tlf_dtype type, int64_t n)
{
    name_case("%s of side %lld", tlf_dtype_name(type), (long long)n);
    tensor matrices = benign(type, 2, n);
    tlf_array *a = to_device(matrices), *b = to_device(tensor_random(type, DIMS(2, n, 3)));
    for (factor_function f = SOLVE; f <= SVD; f++) {
        factor_outcome first = call(f, a, b);
        for (int i = 0; i < FUNCTIONS[f].results; i++) {
            bool is_values = f >= EIGH && i == (f == SVD);
            tensor wanted = to_host(first.results[i]);
            poison_pool(wanted);
            factor_outcome again = call_for(f, a, b, is_values ? ~0u : 1u << i);
            expect_tensor(text("result %d of %s", i, FUNCTIONS[f].name), again.results[i], wanted);
        }
        if (FUNCTIONS[f].results > 1)
            EXPECT_OK(call_for(f, a, b, 0).status);
    }
}

ON_EACH_METHOD(a_result_has_the_same_bits_again_and_without_the_others, check_same_bits)

/* The solutions are compared with those of each system by itself. */
static void check_broadcasting(tlf_dtype type, int64_t n)
{
    name_case("%s of side %lld", tlf_dtype_name(type), (long long)n);
    tensor a = benign(type, 2, n), b = tensor_random(type, DIMS(3, n, 2));
    tlf_array *matrices = to_device(with_shape(a, DIMS(2, 1, n, n))), *sides = to_device(b);
    tlf_array *repeated = tlf_broadcast_to(matrices, 4, (int64_t[]){2, 3, n, n});
    tlf_array *vector = to_device(with_shape(matrix_part(tensor_row(b, 0), 0, 0, n, 1), DIMS(n)));
    for (factor_function f = SOLVE; f <= CHO_SOLVE; f++) {
        tensor wanted = tensor_within(tensor_zeros(type, DIMS(2, 3, n, 2)), 0);
        tensor of_vector = tensor_within(tensor_zeros(type, DIMS(2, 1, n)), 0);
        for (int64_t i = 0; i < 6; i++) {
            tensor x = to_host(call(f, to_device(tensor_row(a, i / 3)), to_device(tensor_row(b, i % 3))).results[0]);
            long double slack = 10 * step_error(type) * matrix_norm(x);
            for (int64_t k = 0; k < x.size; k++) {
                wanted.values[i * x.size + k] = x.values[k];
                wanted.slack[i * x.size + k] = slack;
            }
            for (int64_t k = 0; i % 3 == 0 && k < n; k++) {
                of_vector.values[i / 3 * n + k] = ENTRY(x, k, 0);
                of_vector.slack[i / 3 * n + k] = slack;
            }
        }
        expect_tensor(FUNCTIONS[f].name, call(f, matrices, sides).results[0], wanted);
        expect_tensor(FUNCTIONS[f].name, call(f, repeated, sides).results[0], wanted);
        expect_tensor(FUNCTIONS[f].name, call(f, matrices, vector).results[0], of_vector);
    }
}

ON_EACH_METHOD(stacks_of_systems_broadcast, check_broadcasting)

/* Fails each OpenCL call and host allocation in turn, from an empty pool. */
static void check_faults(factor_function f, tlf_dtype type, int64_t n)
{
    tlf_array *a = to_device(benign(type, 1, n)), *b = to_device(tensor_random(type, DIMS(n))), *pivots = no_swaps(a);
    tensor wanted = to_host(call(f, a, b).results[0]);
    uint64_t in_use = stats_of(fixture).bytes_in_use;
    const char *failed = "";
    for (int64_t at = 1; failed; at++) {
        tlf_trim(fixture);
        tlf_scope *scope = tlf_scope_open();
        fault_arm((fault){at, .status = CL_OUT_OF_RESOURCES});
        factor_outcome out = invoke(f, a, pivots, b, ~0u);
        failed = fault_disarm();
        name_case("%s of side %lld, when call %lld (%s) fails", FUNCTIONS[f].name, (long long)n, (long long)at,
                  failed ? failed : "none");
        if (out.status == TLF_OK)
            expect_tensor("the result", out.results[0], wanted);
        else
            cr_assert(failed && (out.status == TLF_ERROR_MEMORY || out.status == TLF_ERROR_DEVICE), "%s: %s",
                      case_name(), tlf_error_message());
        tlf_scope_close(scope);
        cr_assert_leq(stats_of(fixture).bytes_in_use, in_use, "%s: memory is left in use", case_name());
    }
}

/* What is tested is the host's code, and a GPU takes long to allocate. */
static void check_each_with_faults(const setup *chosen, tlf_dtype type, int64_t n)
{
    skip_if_quick();
    skip_if_small();
    fixture_open(chosen);
    if (!context_traits(fixture)->is_cpu)
        cr_skip_test("only on a CPU");
    for (factor_function f = SOLVE; f <= SVD; f++)
        check_faults(f, type, n);
    fixture_close();
}

Test(contract, small_matrices_survive_each_failure_of_the_system)
{
    check_each_with_faults(setup_named("cpu_general"), TLF_F32, 6);
    check_each_with_faults(setup_named("gpu_general"), TLF_C64, 6);
}

Test(contract, blocked_methods_survive_each_failure_of_the_system)
{
    check_each_with_faults(&CRAMPED, TLF_F32, 18);
}

/* ---- Whatever the method ---- */

static void open_plain(void)
{
    fixture_open(setup_named(suite_is_small() ? "gpu_general" : "cpu_general"));
}

Test(contract, null_is_an_error_and_is_passed_along, .init = open_plain, .fini = fixture_close)
{
    tlf_array *a = to_device(benign(TLF_F32, 1, 2));
    for (factor_function f = SOLVE; f <= SVD; f++) {
        if (FUNCTIONS[f].results > 1) {
            expect_failure(f, NULL, a, TLF_ERROR_VALUE, "NULL");
            continue;
        }
        cr_expect_null(call_for(f, NULL, a, 1).results[0], "%s", FUNCTIONS[f].name);
        cr_expect(f > CHO_SOLVE || !call_for(f, a, NULL, 1).results[0], "%s", FUNCTIONS[f].name);
    }
    cr_expect_null(tlf_lu_solve(a, NULL, a, TLF_SYSTEM_PLAIN));
    cr_expect_eq(tlf_qr(tlf_inv(tlf_select(a, 1, 0)), NULL, NULL, NULL), TLF_ERROR_VALUE);
    EXPECT_ERROR(TLF_ERROR_VALUE, "inv", "not square");
}

Test(contract, shapes_and_options_are_checked, .init = open_plain, .fini = fixture_close)
{
    tlf_array *a = to_device(benign(TLF_F32, 2, 3)), *line = filled(TLF_F32, DIMS(3), 1);
    for (factor_function f = SOLVE; f <= SVD; f++) {
        expect_failure(f, line, line, TLF_ERROR_VALUE, "(3)");
        if (f <= SLOGDET || f == EIGH || f == EIG)
            expect_failure(f, filled(TLF_F32, DIMS(3, 2), 1), line, TLF_ERROR_VALUE, "(3, 2) are not square");
    }
    for (factor_function f = SOLVE; f <= CHO_SOLVE; f++) {
        expect_failure(f, a, filled(TLF_F32, DIMS(2, 3), 1), TLF_ERROR_VALUE, "3 rows, and the right-hand sides 2");
        expect_failure(f, a, filled(TLF_F32, DIMS(3, 3, 1), 1), TLF_ERROR_VALUE, "do not broadcast");
        expect_failure(f, a, filled(TLF_F32, RANK_0, 1), TLF_ERROR_VALUE, "right-hand sides");
    }
    tlf_array *one = filled(TLF_F32, RANK_0, 1), *pivots = no_swaps(a);
    for (factor_function f = EIGH; f <= SVD; f++)
        expect_failure(f, tlf_broadcast_to(one, 2, (int64_t[]){TLF_MAX_SPECTRUM + 1, TLF_MAX_SPECTRUM + 1}), NULL,
                       TLF_ERROR_VALUE, "more than 20000 values");
    EXPECT_REFUSED(tlf_det(tlf_broadcast_to(one, 2, (int64_t[]){1 << 16, 1 << 16})), TLF_ERROR_VALUE, "det", "2^31");
    EXPECT_REFUSED(tlf_lu_solve(a, pivots, line, 3), TLF_ERROR_VALUE, "lu_solve", "system 3");
    EXPECT_REFUSED(tlf_solve_triangular(a, line, TLF_OPTS(tlf_triangular_opts, .system = 3)), TLF_ERROR_VALUE,
                   "solve_triangular", "system 3");
    EXPECT_REFUSED(tlf_lu_solve(a, tlf_select(pivots, 0, 0), line, 0), TLF_ERROR_VALUE, "lu_solve", "need (2, 3)");
    for (int outside = -1; outside <= 3; outside += 4) {
        cr_expect_null(tlf_lu_solve(a, ARRAY(TLF_I32, DIMS(2, 3), 0, 1, 2, 0, outside, 2), line, 0));
        EXPECT_ERROR(TLF_ERROR_INDEX, "lu_solve", "outside 0 to 2");
    }
}

Test(contract, empty_matrices_have_factors, .init = open_plain, .fini = fixture_close)
{
    tlf_array *none = filled(TLF_F32, DIMS(0, 3, 3), 0), *points = filled(TLF_F32, DIMS(2, 0, 0), 0), *x, *y, *z;
    for (factor_function f = SOLVE; f <= SVD; f++) {
        factor_outcome of_none = call(f, none, none), of_points = call(f, points, points);
        for (int i = 0; i < FUNCTIONS[f].results; i++) {
            cr_expect_eq(to_host(of_none.results[i]).shape.dims[0], 0, "%s", FUNCTIONS[f].name);
            cr_expect_eq(to_host(of_points.results[i]).shape.dims[0], 2, "%s", FUNCTIONS[f].name);
        }
    }
    EXPECT_ARRAY(tlf_det(points), TLF_F32, DIMS(2), 1, 1);
    EXPECT_OK(tlf_slogdet(points, &x, &y));
    EXPECT_ARRAY(x, TLF_F32, DIMS(2), 1, 1);
    EXPECT_ARRAY(y, TLF_F32, DIMS(2), 0, 0);

    tlf_array *thin = filled(TLF_F32, DIMS(2, 0), 0);
    const tlf_orthogonal_opts *complete = TLF_OPTS(tlf_orthogonal_opts, .complete = true);
    EXPECT_KIND(tlf_solve(filled(TLF_F32, DIMS(2, 2), 0), thin), TLF_F32, DIMS(2, 0));
    EXPECT_OK(tlf_qr(thin, &x, &y, complete));
    EXPECT_ARRAY(x, TLF_F32, DIMS(2, 2), 1, 0, 0, 1);
    EXPECT_KIND(y, TLF_F32, DIMS(2, 0));
    EXPECT_OK(tlf_svd(thin, &x, &y, &z, complete));
    EXPECT_ARRAY(x, TLF_F32, DIMS(2, 2), 1, 0, 0, 1);
    EXPECT_KIND(y, TLF_F32, DIMS(0));
    EXPECT_KIND(z, TLF_F32, DIMS(0, 0));
    EXPECT_OK(tlf_lu(thin, &x, &y, &z));
    EXPECT_ARRAY(x, TLF_I32, DIMS(2), 0, 1);
    EXPECT_KIND(y, TLF_F32, DIMS(2, 0));
}

Test(contract, other_types_are_computed_as_floats, .init = open_plain, .fini = fixture_close)
{
    skip_if_quick();
    tlf_dtype usual = fixture_type(TLF_F64);
    EXPECT_ARRAY(tlf_inv(ARRAY(TLF_F16, DIMS(2, 2), 0, 2, 4, 0)), TLF_F32, DIMS(2, 2), 0, 0.25, 0.5, 0);
    EXPECT_SCALAR(tlf_det(ARRAY(TLF_I8, DIMS(2, 2), 0, 100, 100, 0)), usual, -10000);
    EXPECT_SCALAR(tlf_det(ARRAY(TLF_BOOL, DIMS(2, 2), 1, 1, 0, 1)), usual, 1);
    EXPECT_TENSOR(tlf_solve(ARRAY(usual, DIMS(1, 1), 2), ARRAY(TLF_C64, DIMS(1), 2 + 4 * I)),
                  TENSOR(fixture_type(TLF_C128), DIMS(1), 1 + 2 * I));
}

/* ---- Answers that are known ---- */

static void check_known_answers(const char *name)
{
    fixture_open(setup_named(name));
    tlf_array *x, *y;
    EXPECT_OK(tlf_slogdet(ARRAY(TLF_F32, DIMS(3, 2, 2), 0, 0, 0, 0, 0, 1, 0, 3, 0, 1, 2, 0), &x, &y));
    EXPECT_ARRAY(x, TLF_F32, DIMS(3), 0, 0, -1);
    EXPECT_TENSOR(y, tensor_within(TENSOR(TLF_F32, DIMS(3), -INFINITY, -INFINITY, logl(2)), 1e-6));

    /* Of equal pivots, the first is taken. */
    EXPECT_OK(tlf_lu_factor(ARRAY(TLF_F32, DIMS(3, 2), 1, 1, -2, 2, 2, 2), &x, &y));
    EXPECT_ARRAY(x, TLF_F32, DIMS(3, 2), -2, 2, -1, 4, -0.5, 0.5);
    EXPECT_ARRAY(y, TLF_I32, DIMS(2), 1, 2);

    /* A reflector has LAPACK's sign. */
    EXPECT_OK(tlf_qr_factor(ARRAY(TLF_F32, DIMS(2, 1), 3, 4), &x, &y));
    EXPECT_TENSOR(x, tensor_within(TENSOR(TLF_F32, DIMS(2, 1), -5, 0.5), 1e-6));
    EXPECT_TENSOR(y, tensor_within(TENSOR(TLF_F32, DIMS(1), 1.6), 1e-6));

    /* The ends of the range: sums of these overflow, and those are subnormal. */
    EXPECT_OK(tlf_svd(ARRAY(TLF_F32, DIMS(2, 2, 2), 2e38, 2e38, -2e38, 2e38, 0, 0x3p-140, 0x4p-140, 0), NULL, &x, NULL,
                      NULL));
    EXPECT_TENSOR(x,
                  tensor_within(TENSOR(TLF_F32, DIMS(2, 2), 2e38 * sqrt(2), 2e38 * sqrt(2), 0x4p-140, 0x3p-140), 1e-6));
    EXPECT_OK(tlf_eigh(ARRAY(TLF_F32, DIMS(2, 2, 2), 2e38, 0, 2e38, -2e38, 0, 0, 0x3p-140, 0), &x, NULL, NULL));
    EXPECT_TENSOR(
        x, tensor_within(TENSOR(TLF_F32, DIMS(2, 2), -2e38 * sqrt(2), 2e38 * sqrt(2), -0x3p-140, 0x3p-140), 1e-6));

    if (!suite_is_quick()) {
        x = tlf_cholesky(ARRAY(TLF_C64, DIMS(2, 2), 4, 2 * I, -2 * I, 10), TLF_OPTS(tlf_hermitian_opts, .upper = true));
        EXPECT_TENSOR(x, tensor_within(TENSOR(TLF_C64, DIMS(2, 2), 2, I, 0, 3), 1e-6));
    }
    fixture_close();
}

Test(contract, small_answers_are_known_on_cpu_shapes)
{
    check_known_answers("cpu_general");
}

Test(contract, small_answers_are_known_on_gpu_shapes)
{
    check_known_answers("gpu_general");
}
