#include "factor/residuals.h"

#include <criterion/logging.h>

#include "backend/traits.h"
#include "factor/specimens.h"
#include "harness/expect.h"

/* Checking a complete Q takes the cube of its side. */
enum { LONGEST_COMPLETE = 320, MOST_INPUTS = 8, MOST_REPORTS = 4 };

const setup CRAMPED = {"cramped",           .kernels = TLF_KERNELS_GPU, .group_size = 32,
                       .local_bytes = 2560, .compute_units = 1,         .general = true};

static struct {
    tlf_scope *scope;
    tlf_dtype type;
    factor_problem problem;
    specimens stack;
    placement inputs[MOST_INPUTS];
    int input_count, failures;
    long double unit, worst; /* n epsilon, and the greatest ratio so far */
    const char *worst_text;
} now;

static input_layout chosen_layout;

void use_layout(input_layout layout)
{
    chosen_layout = layout;
}

static tensor begin(const char *name, tlf_dtype type, factor_problem problem, int64_t columns, specimen_form form,
                    unsigned kinds)
{
    extent shape = DIMS(problem.count, problem.rows, columns);
    name_case("%s of %s %s, %s", name, tlf_dtype_name(type), extent_text(shape), input_layout_name(chosen_layout));
    now = (typeof(now)){tlf_scope_open(),
                        type,
                        problem,
                        specimens_of(type, shape, form, kinds),
                        .unit = fmaxl(problem.rows, columns) * step_error(type),
                        .worst_text = "nothing"};
    return now.stack.matrices;
}

static void end(void)
{
    for (int i = 0; i < now.input_count; i++)
        expect_intact(&now.inputs[i]);
    cr_log_info("%s: %.2Lf for %s", case_name(), now.worst, now.worst_text);
    tlf_scope_close(now.scope);
    scratch_clear();
}

static tlf_array *input(tensor x)
{
    cr_assert_lt(now.input_count, MOST_INPUTS);
    tlf_array *array = (now.inputs[now.input_count++] = place(x, chosen_layout)).array;
    poison_pool(x);
    poison_pool(tensor_zeros(x.type, DIMS(now.problem.count, width_of(x))));
    poison_pool(tensor_zeros(TLF_BOOL, DIMS(now.problem.count)));
    return array;
}

/* Ends the test unless the result has this type, and this shape after the stack's axis. */
static tensor result(const tlf_array *x, tlf_dtype type, extent each)
{
    extent shape = {each.rank + 1, {now.problem.count, each.dims[0], each.dims[1]}};
    cr_assert_not_null(x, "%s: %s", case_name(), tlf_error_message());
    cr_assert_eq(tlf_dtype_of(x), type, "%s: a result is %s", case_name(), tlf_dtype_name(tlf_dtype_of(x)));
    cr_assert_str_eq(extent_text(extent_of(x)), extent_text(shape), "%s: a result has shape %s, expected %s",
                     case_name(), extent_text(extent_of(x)), extent_text(shape));
    return to_host(x);
}

static const char *about(const char *what, int64_t matrix)
{
    return text("%s, in matrix %lld (%s)", what, (long long)matrix, specimen_name(now.stack.kinds[matrix]));
}

static void judge(const char *what, int64_t matrix, long double error, long double size)
{
    long double ratio = error == 0 ? 0 : error / (size * now.unit);
    if (ratio > now.worst) {
        now.worst = ratio;
        now.worst_text = about(what, matrix);
    }
    if (!(ratio <= MOST_RATIO) && now.failures++ < MOST_REPORTS)
        cr_expect_fail("%s: the ratio is %.3Lg for %s", case_name(), ratio, about(what, matrix));
}

static void demand(const char *what, int64_t matrix, bool holds)
{
    if (!holds && now.failures++ < MOST_REPORTS)
        cr_expect_fail("%s: it is not so that %s", case_name(), about(what, matrix));
}

static void judge_product(const char *what, int64_t matrix, tensor left, tensor right)
{
    tensor a = tensor_row(now.stack.matrices, matrix);
    judge(what, matrix, matrix_distance(a, matrix_product(left, right)), matrix_norm(a));
}

static void judge_orthonormal(const char *what, int64_t matrix, tensor q)
{
    tensor identity = matrix_identity(q.type, width_of(q), width_of(q));
    judge(what, matrix, matrix_distance(identity, matrix_product(matrix_adjoint(q), q)), 1);
}

static bool is_triangular(tensor x, bool upper, bool unit_diagonal)
{
    return matrix_distance(x, matrix_triangle(x, upper, unit_diagonal)) == 0;
}

/* ---- Systems ---- */

/* Right-hand sides whose solutions are about 1, whatever the scale of the matrices. */
static tensor sides_for(tensor a, tlf_system system)
{
    extent each = DIMS(now.problem.rows, now.problem.columns);
    tensor b = tensor_zeros(a.type, DIMS(now.problem.count, each.dims[0], each.dims[1]));
    for (int64_t i = 0; i < now.problem.count; i++) {
        tensor exact = matrix_product(matrix_in_system(tensor_row(a, i), system), tensor_random(a.type, each));
        for (int64_t k = 0; k < exact.size; k++)
            b.values[i * exact.size + k] = number_round(exact.values[k], a.type);
    }
    return b;
}

/* |b - A x| / (|A| |x|), for each column apart. */
static void judge_solutions(const char *what, tensor a, tlf_system system, const tlf_array *answer, tensor b)
{
    int64_t n = height_of(b);
    tensor solutions = result(answer, a.type, DIMS(n, width_of(b)));
    for (int64_t i = 0; i < now.problem.count; i++) {
        tensor matrix = matrix_in_system(tensor_row(a, i), system), x = tensor_row(solutions, i);
        tensor found = matrix_product(matrix, x), wanted = tensor_row(b, i);
        long double norm = matrix_norm(matrix);
        for (int64_t j = 0; j < width_of(b); j++)
            judge(what, i, matrix_distance(matrix_part(found, 0, j, n, 1), matrix_part(wanted, 0, j, n, 1)),
                  norm * matrix_norm(matrix_part(x, 0, j, n, 1)));
    }
}

void check_solve(tlf_dtype type, factor_problem problem)
{
    tensor a = begin("solve", type, problem, problem.rows, GENERAL, INVERTIBLE);
    tlf_array *matrices = input(a), *packed, *pivots;
    judge_solutions("inv", a, TLF_SYSTEM_PLAIN, tlf_inv(matrices),
                    tensor_broadcast(matrix_identity(type, problem.rows, problem.rows), a.shape));
    EXPECT_OK(tlf_lu_factor(matrices, &packed, &pivots));
    for (tlf_system system = TLF_SYSTEM_PLAIN; system <= TLF_SYSTEM_ADJOINT; system++) {
        tensor b = sides_for(a, system);
        tlf_array *sides = input(b);
        if (system == TLF_SYSTEM_PLAIN)
            judge_solutions("solve", a, system, tlf_solve(matrices, sides), b);
        judge_solutions(text("lu_solve, system %d", system), a, system, tlf_lu_solve(packed, pivots, sides, system), b);
    }
    end();
}

/* A random triangle's inverse grows exponentially with its side, and would overflow. So these keep the sizes of the
 * specimens' rows, but have most of that on the diagonal. */
static tensor triangles_like(tensor a, bool upper, bool unit_diagonal)
{
    int64_t n = width_of(a);
    tensor triangles = tensor_random(a.type, a.shape);
    for (int64_t row = 0; row < a.size / n; row++) {
        long double size = unit_diagonal ? 1 : matrix_norm((tensor){a.type, EXTENT(n, 1), n, a.values + row * n, NULL});
        for (int64_t i = row % n, j = 0; j < n; j++) {
            number *z = &triangles.values[row * n + j];
            *z = i == j ? (unit_diagonal ? 1 : *z) : (i < j) == upper ? *z / sqrtl(n) : 0;
            *z = number_round(*z * size, a.type);
        }
    }
    return triangles;
}

void check_triangular(tlf_dtype type, factor_problem problem)
{
    static unsigned turn;
    tensor a = begin("solve_triangular", type, problem, problem.rows, GENERAL, INVERTIBLE);
    for (int i = 0; i < 3; i++, turn++) {
        tlf_triangular_opts opts = {sizeof opts, turn & 1, turn & 2, turn % 3};
        tensor triangles = triangles_like(a, opts.upper, opts.unit_diagonal), b = sides_for(triangles, opts.system);
        tlf_array *given =
            input(only_triangle(triangles, opts.upper, opts.unit_diagonal ? DIAGONAL_UNREAD : DIAGONAL_READ));
        judge_solutions(text("upper %d, unit %d, system %d", opts.upper, opts.unit_diagonal, opts.system), triangles,
                        opts.system, tlf_solve_triangular(given, input(b), &opts), b);
    }
    end();
}

void check_cholesky(tlf_dtype type, factor_problem problem)
{
    static unsigned turn;
    int64_t n = problem.rows;
    tlf_hermitian_opts opts = {sizeof opts, .upper = turn++ & 1};
    tensor a = begin(opts.upper ? "upper cholesky" : "cholesky", type, problem, n, POSITIVE_DEFINITE, MAY_BE_DEFINITE);
    tlf_array *matrices = input(only_triangle(a, opts.upper, DIAGONAL_REAL_PARTS));
    tensor factors = result(tlf_cholesky(matrices, &opts), type, DIMS(n, n)), b = sides_for(a, TLF_SYSTEM_PLAIN);
    for (int64_t i = 0; i < problem.count; i++) {
        tensor l = opts.upper ? matrix_adjoint(tensor_row(factors, i)) : tensor_row(factors, i);
        demand("the factor is triangular", i, is_triangular(l, false, false));
        for (int64_t k = 0; k < n; k++)
            demand("the diagonal is positive", i, creall(ENTRY(l, k, k)) > 0 && cimagl(ENTRY(l, k, k)) == 0);
        judge_product("A - L L^H", i, l, matrix_adjoint(l));
    }
    tlf_array *given = input(only_triangle(factors, opts.upper, DIAGONAL_READ));
    judge_solutions("cho_solve", a, TLF_SYSTEM_PLAIN, tlf_cho_solve(given, input(b), &opts), b);
    end();
}

/* ---- Elimination ---- */

static void judge_packed_lu(int64_t matrix, tensor packed, tensor pivots)
{
    int64_t m = height_of(packed), k = pivots.size;
    tensor l = matrix_triangle(matrix_part(packed, 0, 0, m, k), false, true);
    tensor u = matrix_triangle(matrix_part(packed, 0, 0, k, width_of(packed)), true, false);
    long double largest = 0; /* a complex pivot is chosen by the sum of its parts' sizes */
    for (int64_t i = 0; i < l.size; i++)
        largest = fmaxl(largest, cabsl(l.values[i]) / (is_complex(l.type) ? sqrtl(2) : 1));
    demand("each pivot is the largest in its column", matrix, largest <= 1 + 4 * step_error(l.type));
    for (int64_t step = k - 1; step >= 0; step--) {
        int64_t other = (int64_t)creall(pivots.values[step]);
        cr_assert(other >= step && other < m, "%s: %s is out of range", case_name(), about("a pivot", matrix));
        matrix_swap_rows(l, step, other);
    }
    judge_product("A - P L U, packed", matrix, l, u);
}

static void judge_lu(int64_t matrix, tensor rows, tensor l, tensor u)
{
    tensor moved = tensor_zeros(l.type, l.shape);
    bool *is_taken = scratch(rows.size);
    for (int64_t i = 0; i < rows.size; i++) {
        int64_t row = (int64_t)creall(rows.values[i]);
        cr_assert(row >= 0 && row < rows.size && !is_taken[row], "%s: %s", case_name(),
                  about("no permutation", matrix));
        is_taken[row] = true;
        for (int64_t j = 0; j < width_of(l); j++)
            ENTRY(moved, i, j) = ENTRY(l, row, j);
    }
    demand("L and U are triangular", matrix, is_triangular(l, false, true) && is_triangular(u, true, false));
    judge_product("A - P L U", matrix, moved, u);
}

/* A determinant's error grows with the condition number, so only those that are safe from that are compared. */
static void judge_determinants(const tlf_array *matrices)
{
    tlf_array *sign, *logarithm;
    EXPECT_OK(tlf_slogdet(matrices, &sign, &logarithm));
    tensor signs = result(sign, now.type, RANK_0), logarithms = result(logarithm, real_type(now.type), RANK_0);
    tensor determinants = result(tlf_det(matrices), now.type, RANK_0);
    for (int64_t i = 0; i < now.problem.count; i++) {
        specimen_kind kind = now.stack.kinds[i];
        if (!((FAR_FROM_SINGULAR | EXACTLY_SINGULAR) >> kind & 1))
            continue;
        number phase;
        long double exact = matrix_slogdet(tensor_row(now.stack.matrices, i), &phase);
        if (phase == 0) {
            demand("the determinant is 0", i,
                   determinants.values[i] == 0 && signs.values[i] == 0 && creall(logarithms.values[i]) == -INFINITY);
            continue;
        }
        judge("the sign", i, cabsl(signs.values[i] - phase), 1);
        judge("the logarithm", i, cabsl(logarithms.values[i] - exact), 1 + fabsl(exact) / now.problem.rows);
        if (kind != NEAR_OVERFLOW && kind != NEAR_UNDERFLOW)
            judge("det", i, cabsl(determinants.values[i] - phase * expl(exact)), expl(exact));
    }
}

void check_lu(tlf_dtype type, factor_problem problem)
{
    int64_t m = problem.rows, n = problem.columns, k = m < n ? m : n;
    tlf_array *matrices = input(begin("lu", type, problem, n, GENERAL, EVERY_KIND)), *out[5];
    EXPECT_OK(tlf_lu_factor(matrices, &out[0], &out[1]));
    EXPECT_OK(tlf_lu(matrices, &out[2], &out[3], &out[4]));
    tensor packed = result(out[0], type, DIMS(m, n)), pivots = result(out[1], TLF_I32, DIMS(k));
    tensor rows = result(out[2], TLF_I32, DIMS(m));
    tensor l = result(out[3], type, DIMS(m, k)), u = result(out[4], type, DIMS(k, n));
    for (int64_t i = 0; i < problem.count; i++) {
        judge_packed_lu(i, tensor_row(packed, i), tensor_row(pivots, i));
        judge_lu(i, tensor_row(rows, i), tensor_row(l, i), tensor_row(u, i));
    }
    if (m == n)
        judge_determinants(matrices);
    end();
}

/* ---- Orthogonal factors ---- */

static void judge_qr(const tlf_array *matrices, int64_t k, bool complete)
{
    tlf_array *q, *r;
    EXPECT_OK(tlf_qr(matrices, &q, &r, TLF_OPTS(tlf_orthogonal_opts, .complete = complete)));
    tensor qs = result(q, now.type, DIMS(now.problem.rows, k)), rs = result(r, now.type, DIMS(k, now.problem.columns));
    for (int64_t i = 0; i < now.problem.count; i++) {
        demand("R is triangular", i, is_triangular(tensor_row(rs, i), true, false));
        judge_product(complete ? "A - Q R, complete" : "A - Q R", i, tensor_row(qs, i), tensor_row(rs, i));
        judge_orthonormal(complete ? "I - Q^H Q, complete" : "I - Q^H Q", i, tensor_row(qs, i));
    }
}

static void judge_packed_qr(int64_t matrix, tensor packed, tensor scales)
{
    tensor a = tensor_row(now.stack.matrices, matrix), x = matrix_triangle(packed, true, false);
    tensor vectors = matrix_in_system(matrix_triangle(packed, false, true), TLF_SYSTEM_TRANSPOSED);
    for (int64_t step = scales.size - 1; step >= 0; step--)
        matrix_reflect(x, &ENTRY(vectors, step, 0), scales.values[step]);
    judge("A less the reflections of R", matrix, matrix_distance(a, x), matrix_norm(a));
}

void check_qr(tlf_dtype type, factor_problem problem)
{
    int64_t m = problem.rows, n = problem.columns, k = m < n ? m : n;
    tlf_array *matrices = input(begin("qr", type, problem, n, GENERAL, EVERY_KIND)), *out[2];
    judge_qr(matrices, k, false);
    if (m != n && m <= LONGEST_COMPLETE)
        judge_qr(matrices, m, true);
    EXPECT_OK(tlf_qr_factor(matrices, &out[0], &out[1]));
    tensor packed = result(out[0], type, DIMS(m, n)), scales = result(out[1], type, DIMS(k));
    for (int64_t i = 0; i < problem.count; i++)
        judge_packed_qr(i, tensor_row(packed, i), tensor_row(scales, i));
    end();
}

/* ---- Spectra ---- */

/* No value moves by more than the matrix does, whose 2-norm is the largest of them. */
static void judge_values(const char *what, int64_t matrix, tensor got, tensor wanted, bool is_reversed)
{
    long double size = fmaxl(cabsl(wanted.values[0]), cabsl(wanted.values[wanted.size - 1]));
    for (int64_t i = 0; i < got.size; i++)
        judge(what, matrix, cabsl(got.values[i] - wanted.values[is_reversed ? got.size - 1 - i : i]), size);
}

static void judge_known_values(int64_t matrix, tensor values, bool is_falling)
{
    tensor known = tensor_row(now.stack.spectra, matrix);
    for (int64_t i = 1; i < values.size; i++)
        demand("the values are in order", matrix,
               creall(values.values[i] - values.values[i - 1]) * (is_falling ? -1 : 1) >= 0);
    if (!is_nan(known.values[0]))
        judge_values("the known spectrum", matrix, values, known, is_falling);
}

void check_eigh(tlf_dtype type, factor_problem problem)
{
    static unsigned turn;
    int64_t n = problem.rows;
    tlf_hermitian_opts opts = {sizeof opts, .upper = turn++ & 1};
    tensor a = begin(opts.upper ? "upper eigh" : "eigh", type, problem, n, HERMITIAN, EVERY_KIND);
    tlf_array *out[3];
    EXPECT_OK(tlf_eigh(input(only_triangle(a, opts.upper, DIAGONAL_REAL_PARTS)), &out[0], &out[1], &opts));
    opts.upper = !opts.upper;
    EXPECT_OK(tlf_eigh(input(only_triangle(a, opts.upper, DIAGONAL_REAL_PARTS)), &out[2], NULL, &opts));
    tensor values = result(out[0], real_type(type), DIMS(n)), vectors = result(out[1], type, DIMS(n, n));
    tensor alone = result(out[2], real_type(type), DIMS(n));
    for (int64_t i = 0; i < problem.count; i++) {
        tensor w = tensor_row(values, i), v = tensor_row(vectors, i);
        judge_product("A - V W V^H", i, matrix_times_diagonal(v, w), matrix_adjoint(v));
        judge_orthonormal("I - V^H V", i, v);
        judge_known_values(i, w, false);
        judge_known_values(i, tensor_row(alone, i), false);
        judge_values("the values alone", i, tensor_row(alone, i), w, false);
    }
    end();
}

static void judge_svd(const tlf_array *matrices, tensor alone, bool complete)
{
    int64_t m = now.problem.rows, n = now.problem.columns, k = width_of(alone);
    tlf_array *out[3];
    EXPECT_OK(tlf_svd(matrices, &out[0], &out[1], &out[2], TLF_OPTS(tlf_orthogonal_opts, .complete = complete)));
    tensor us = result(out[0], now.type, DIMS(m, complete ? m : k)), values = result(out[1], alone.type, DIMS(k));
    tensor vhs = result(out[2], now.type, DIMS(complete ? n : k, n));
    for (int64_t i = 0; i < now.problem.count; i++) {
        tensor u = tensor_row(us, i), s = tensor_row(values, i), vh = tensor_row(vhs, i);
        judge_product("A - U S V^H", i, matrix_times_diagonal(matrix_part(u, 0, 0, m, k), s),
                      matrix_part(vh, 0, 0, k, n));
        judge_orthonormal(complete ? "I - U^H U, complete" : "I - U^H U", i, u);
        judge_orthonormal(complete ? "I - V^H V, complete" : "I - V^H V", i, matrix_adjoint(vh));
        demand("no value is negative", i, !signbit(creall(s.values[k - 1])));
        judge_known_values(i, s, true);
        judge_known_values(i, tensor_row(alone, i), true);
        judge_values("the values alone", i, tensor_row(alone, i), s, false);
    }
}

void check_svd(tlf_dtype type, factor_problem problem)
{
    int64_t m = problem.rows, n = problem.columns;
    tlf_array *matrices = input(begin("svd", type, problem, n, GENERAL, EVERY_KIND)), *values;
    EXPECT_OK(tlf_svd(matrices, NULL, &values, NULL, NULL));
    tensor alone = result(values, real_type(type), DIMS(m < n ? m : n));
    judge_svd(matrices, alone, false);
    if (m != n && m <= LONGEST_COMPLETE && n <= LONGEST_COMPLETE)
        judge_svd(matrices, alone, true);
    end();
}

/* A residual does not show that every value was found. The trace does, in part. */
static void judge_eigenpairs(int64_t matrix, tensor values, tensor vectors)
{
    tensor a = tensor_row(now.stack.matrices, matrix);
    judge("A V - V W", matrix, matrix_distance(matrix_product(a, vectors), matrix_times_diagonal(vectors, values)),
          matrix_norm(a) * matrix_norm(vectors));
    number excess = 0;
    for (int64_t j = 0; j < values.size; j++) {
        tensor v = matrix_part(vectors, 0, j, values.size, 1);
        judge("a vector's length", matrix, fabsl(sqrtl(creall(matrix_product(matrix_adjoint(v), v).values[0])) - 1), 1);
        excess += values.values[j] - ENTRY(a, j, j);
    }
    judge("the trace", matrix, cabsl(excess), matrix_norm(a));
}

/* Only a normal matrix has values that are sure to be accurate, so those without vectors are of Hermitian ones. */
void check_eig(tlf_dtype type, factor_problem problem)
{
    int64_t n = problem.rows;
    tlf_dtype complex_type = needs_f64(type) ? TLF_C128 : TLF_C64;
    tlf_array *out[2];
    EXPECT_OK(tlf_eig(input(begin("eig", type, problem, n, GENERAL, EVERY_KIND)), &out[0], &out[1]));
    tensor values = result(out[0], complex_type, DIMS(n)), vectors = result(out[1], complex_type, DIMS(n, n));
    for (int64_t i = 0; i < problem.count; i++)
        judge_eigenpairs(i, tensor_row(values, i), tensor_row(vectors, i));
    end();

    EXPECT_OK(tlf_eig(input(begin("eig alone", type, problem, n, HERMITIAN, (1 << RANDOM) - 1)), &out[0], NULL));
    values = result(out[0], complex_type, DIMS(n));
    for (int64_t i = 0; i < problem.count; i++) {
        sort_numbers(tensor_row(values, i));
        judge_known_values(i, tensor_row(values, i), false);
    }
    end();
}
