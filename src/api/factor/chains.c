/* Products of many matrices: powers of one, and chains of several. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "api/factor/stacks.h"

/* Puts a product in `*slot`, and lets go of what was there, so that a long loop holds only a few matrices. */
static bool multiply_into(tlf_array **slot, const tlf_array *left, const tlf_array *right)
{
    tlf_array *product = tlf_matmul(left, right);
    bool made = tlf_eval(product) == TLF_OK;
    tlf_release(*slot);
    *slot = product;
    return made;
}

static tlf_array *matrix_power(const tlf_array *a, int64_t power)
{
    matrix_stack stack;
    if (!stack_read_square(&stack, a, a->dtype))
        return NULL;
    if (power == 0)
        return unstacked(&stack, identities(stack.matrices, stack.rows, stack.rows));
    if (power == 1)
        return tlf_copy(a);

    tlf_array *square = power < 0 ? tlf_inv(a) : unstacked(&stack, stack.matrices), *result = NULL;
    for (uint64_t bits = power < 0 ? -(uint64_t)power : (uint64_t)power; square; bits /= 2) {
        if (bits % 2 &&
            !(result ? multiply_into(&result, result, square) : (result = as_type(square, square->dtype)) != NULL))
            return NULL;
        if (bits == 1)
            return result;
        if (!multiply_into(&square, square, square))
            return NULL;
    }
    return NULL;
}

tlf_array *tlf_matrix_power(const tlf_array *a, int64_t power)
{
    return a ? COMPOSE("matrix_power", matrix_power(a, power)) : NULL;
}

/* Of the product of a run of the matrices: its fewest multiplications, and the last matrix of its left factor. */
typedef struct chain_run {
    double cost;
    int split;
} chain_run;

typedef struct matrix_chain {
    int count;
    tlf_array *const *matrices;
    tlf_dtype dtype;
    int64_t sides[TLF_MAX_CHAIN + 1]; /* matrix i is sides[i] by sides[i + 1] */
    chain_run *runs;                  /* by first * count + last, and the other way round */
} matrix_chain;

static bool read_chain(matrix_chain *chain)
{
    const tlf_array *first = chain->matrices[0];
    chain->dtype = first->dtype;
    for (int i = 0; i < chain->count; i++) {
        const tlf_array *x = chain->matrices[i];
        bool is_vector = x->shape.rank == 1 && (i == 0 || i == chain->count - 1);
        if (!array_check_context(first, x, "matrices"))
            return false;
        if (x->shape.rank != 2 && !is_vector)
            return FAIL(TLF_ERROR_VALUE, "operand %d has shape %s, and must be a matrix, or at either end a vector", i,
                        SHAPE_TEXT(&x->shape));
        int64_t rows = is_vector && i == 0 ? 1 : x->shape.dims[0];
        if (i > 0 && rows != chain->sides[i])
            return FAIL(TLF_ERROR_VALUE, "operand %d has %" PRId64 " rows, and the one before it %" PRId64 " columns",
                        i, rows, chain->sides[i]);
        chain->sides[i] = rows;
        chain->sides[i + 1] = is_vector && i > 0 ? 1 : last_dim(x);
        chain->dtype = dtype_available(dtype_promote(chain->dtype, x->dtype), array_has_f64(x));
    }
    return true;
}

/* The best split of a run follows from those of the shorter runs within it. */
static void plan_chain(matrix_chain *chain)
{
    int count = chain->count;
    for (int first = count - 1; first >= 0; first--)
        for (int last = first; last < count; last++) {
            chain_run best = {first == last ? 0 : INFINITY, first};
            double area = (double)chain->sides[first] * (double)chain->sides[last + 1];
            for (int split = first; split < last; split++) {
                double cost = chain->runs[first * count + split].cost + chain->runs[last * count + split + 1].cost +
                              area * (double)chain->sides[split + 1];
                if (cost < best.cost)
                    best = (chain_run){cost, split};
            }
            chain->runs[first * count + last] = chain->runs[last * count + first] = best; /* so both reads are rows */
        }
}

static tlf_array *product_of_run(const matrix_chain *chain, int first, int last)
{
    if (first == last)
        return as_type(chain->matrices[first], chain->dtype);
    int split = chain->runs[first * chain->count + last].split;
    tlf_array *left = product_of_run(chain, first, split),
              *right = left ? product_of_run(chain, split + 1, last) : NULL;
    bool made = multiply_into(&left, left, right);
    tlf_release(right);
    return made ? left : NULL;
}

static tlf_array *multi_dot(int count, tlf_array *const *matrices)
{
    if (count < 2 || count > TLF_MAX_CHAIN)
        return FAIL_NULL(TLF_ERROR_VALUE, "a count of %d matrices is outside 2 to %d", count, TLF_MAX_CHAIN);
    if (!matrices)
        return FAIL_NULL(TLF_ERROR_VALUE, "the list of matrices is NULL");
    matrix_chain chain = {.count = count, .matrices = matrices};
    if (!read_chain(&chain) || !(chain.runs = host_alloc((size_t)count * (size_t)count * sizeof *chain.runs)))
        return NULL;
    plan_chain(&chain);
    tlf_array *product = product_of_run(&chain, 0, count - 1);
    free(chain.runs);
    return product;
}

tlf_array *tlf_multi_dot(int count, tlf_array *const *matrices)
{
    for (int i = 0; matrices && count <= TLF_MAX_CHAIN && i < count; i++)
        if (!matrices[i])
            return NULL;
    return COMPOSE("multi_dot", multi_dot(count, matrices));
}
