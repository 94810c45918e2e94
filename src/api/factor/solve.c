/* Square systems: from the matrices, or from their factors. */
#include <inttypes.h>

#include "api/common/options.h"
#include "api/factor/methods.h"
#include "api/factor/systems.h"

static const char SINGULAR[] = "is singular";

static bool check_system(tlf_system system)
{
    return (unsigned)system <= TLF_SYSTEM_ADJOINT ||
           FAIL(TLF_ERROR_VALUE, "system %d is outside 0 to %d", (int)system, TLF_SYSTEM_ADJOINT);
}

tlf_array *zero_pivots(const tlf_array *triangles)
{
    return tlf_logical_not(tlf_diagonal(triangles, 0));
}

/* `form` is that of `a` itself. */
static tlf_array *substitute(const tlf_array *a, const tlf_array *b, triangle_form form, tlf_system system)
{
    form.is_upper ^= system != TLF_SYSTEM_PLAIN;
    a = system == TLF_SYSTEM_PLAIN ? a : system == TLF_SYSTEM_TRANSPOSED ? transposed(a) : adjoint(a);
    return a && b ? methods_for(TASK_SUBSTITUTE, a)->substitute(a, b, form) : NULL;
}

static tlf_array *in_order(const tlf_array *x, const lu_factors *lu, bool inverse)
{
    return tlf_take_along_axis(x, 1, tlf_expand_dims(row_order(lu->pivots, last_dim(lu->packed), inverse), -1));
}

static tlf_array *solve_factored(const lu_factors *lu, const tlf_array *b, tlf_system system)
{
    const triangle_form l = {.is_unit = true}, u = {.is_upper = true};
    if (system == TLF_SYSTEM_PLAIN)
        return substitute(lu->packed, substitute(lu->packed, in_order(b, lu, false), l, system), u, system);
    return in_order(substitute(lu->packed, substitute(lu->packed, b, u, system), l, system), lu, true);
}

static tlf_array *solve(const tlf_array *a, const tlf_array *b)
{
    linear_systems systems;
    if (!systems_read(&systems, a, b, true))
        return NULL;
    if (array_is_empty(systems.b))
        return systems_answer(&systems, tlf_copy(systems.b));
    a = systems.a.matrices;
    tlf_array *failed, *x = methods_for(TASK_SOLVE, a)->solve(a, systems.b, &failed);
    return x && stack_check(&systems.a, failed, SINGULAR) ? systems_answer(&systems, x) : NULL;
}

tlf_array *tlf_solve(const tlf_array *a, const tlf_array *b)
{
    return a && b ? COMPOSE("solve", solve(a, b)) : NULL;
}

static tlf_array *inv(const tlf_array *a)
{
    matrix_stack stack;
    if (!stack_read_square(&stack, a, factor_type(a)))
        return NULL;
    if (array_is_empty(a))
        return tlf_cast(a, stack.dtype);
    tlf_array *failed, *x = methods_for(TASK_SOLVE, stack.matrices)->solve(stack.matrices, NULL, &failed);
    return x && stack_check(&stack, failed, SINGULAR) ? unstacked(&stack, x) : NULL;
}

tlf_array *tlf_inv(const tlf_array *a)
{
    return a ? COMPOSE("inv", inv(a)) : NULL;
}

/* The answer is `x`, unless the systems' triangles have a 0 on the diagonal. */
static tlf_array *checked_answer(const linear_systems *systems, const tlf_array *x)
{
    return x && stack_check(&systems->a, zero_pivots(systems->a.matrices), SINGULAR) ? systems_answer(systems, x)
                                                                                     : NULL;
}

static tlf_array *solve_triangular(const tlf_array *a, const tlf_array *b, const tlf_triangular_opts *opts)
{
    tlf_triangular_opts options;
    linear_systems systems;
    if (!options_read(&options, sizeof options, opts) || !check_system(options.system) ||
        !systems_read(&systems, a, b, true))
        return NULL;
    if (array_is_empty(systems.b))
        return systems_answer(&systems, tlf_copy(systems.b));
    triangle_form form = {options.upper, options.unit_diagonal};
    tlf_array *x = substitute(systems.a.matrices, systems.b, form, options.system);
    return (form.is_unit ? systems_answer : checked_answer)(&systems, x);
}

tlf_array *tlf_solve_triangular(const tlf_array *a, const tlf_array *b, const tlf_triangular_opts *opts)
{
    return a && b ? COMPOSE("solve_triangular", solve_triangular(a, b, opts)) : NULL;
}

static tlf_array *cho_solve(const tlf_array *factor, const tlf_array *b, const tlf_hermitian_opts *opts)
{
    tlf_hermitian_opts options;
    linear_systems systems;
    if (!options_read(&options, sizeof options, opts) || !systems_read(&systems, factor, b, true))
        return NULL;
    if (array_is_empty(systems.b))
        return systems_answer(&systems, tlf_copy(systems.b));
    const tlf_array *l = options.upper ? adjoint(systems.a.matrices) : systems.a.matrices;
    const triangle_form lower = {0};
    return checked_answer(&systems,
                          substitute(l, substitute(l, systems.b, lower, TLF_SYSTEM_PLAIN), lower, TLF_SYSTEM_ADJOINT));
}

tlf_array *tlf_cho_solve(const tlf_array *factor, const tlf_array *b, const tlf_hermitian_opts *opts)
{
    return factor && b ? COMPOSE("cho_solve", cho_solve(factor, b, opts)) : NULL;
}

/* i32 (count, rows) */
static tlf_array *read_pivots(const matrix_stack *stack, const tlf_array *pivots)
{
    shape dims = stack->batch;
    dims.dims[dims.rank++] = stack->rows;
    if (!array_check_context(stack->matrices, pivots, "pivots") || !check_integers(pivots, "the pivots"))
        return NULL;
    if (!shape_equal(&pivots->shape, &dims))
        return FAIL_NULL(TLF_ERROR_VALUE, "the pivots have shape %s, and the factors need %s",
                         SHAPE_TEXT(&pivots->shape), SHAPE_TEXT(&dims));
    tlf_array *is_outside =
        tlf_logical_or(tlf_less(pivots, tlf_int(pivots, 0)), tlf_greater_equal(pivots, tlf_int(pivots, stack->rows)));
    int64_t any;
    if (tlf_read_int(tlf_any(is_outside, TLF_ALL_AXES, NULL), &any) != TLF_OK)
        return NULL;
    if (any)
        return FAIL_NULL(TLF_ERROR_INDEX, "a pivot is outside 0 to %" PRId64, stack->rows - 1);
    return reshaped(as_type(pivots, TLF_I32), (shape){2, {stack->count, stack->rows}});
}

static tlf_array *lu_solve(const tlf_array *packed, const tlf_array *pivots, const tlf_array *b, tlf_system system)
{
    linear_systems systems;
    if (!check_system(system) || !systems_read(&systems, packed, b, true) ||
        !(pivots = read_pivots(&systems.a, pivots)))
        return NULL;
    if (array_is_empty(systems.b))
        return systems_answer(&systems, tlf_copy(systems.b));
    return checked_answer(&systems, solve_factored(&(lu_factors){systems.a.matrices, pivots}, systems.b, system));
}

tlf_array *tlf_lu_solve(const tlf_array *packed, const tlf_array *pivots, const tlf_array *b, tlf_system system)
{
    return packed && pivots && b ? COMPOSE("lu_solve", lu_solve(packed, pivots, b, system)) : NULL;
}
