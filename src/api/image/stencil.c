#include "api/image/stencil.h"

#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "backend/image.h"
#include "core/integers.h"
#include "core/source_text.h"
#include "engine/scope.h"
#include "engine/write.h"

bool stencil_set_border(stencil *plan, tlf_dtype dtype, tlf_border border, double fill)
{
    plan->border = border;
    weak_number value = number_of_fill(fill, dtype);
    return border_check(border) && (border != TLF_BORDER_CONSTANT || number_convert(&value, dtype, &plan->fill));
}

bool check_last_axes(const tlf_array *x, int count, int most, const char *what)
{
    if (count < 1 || count > most)
        return FAIL(TLF_ERROR_VALUE, "%s for %d axes, and 1 to %d are taken", what, count, most);
    return count <= x->shape.rank || FAIL(TLF_ERROR_VALUE, "%s for %d axes, and shape %s has %d", what, count,
                                          SHAPE_TEXT(&x->shape), x->shape.rank);
}

bool check_table(const tlf_array *x, const tlf_array *table, const char *what)
{
    int64_t size = shape_size(&table->shape);
    if (table->shape.rank < 1 || table->shape.rank > min64(x->shape.rank, STENCIL_AXES))
        return FAIL(TLF_ERROR_VALUE, "the %s, of shape %s, must have 1 to %d axes, and no more than shape %s has", what,
                    SHAPE_TEXT(&table->shape), STENCIL_AXES, SHAPE_TEXT(&x->shape));
    if (size < 1 || size > MOST_TAPS)
        return FAIL(TLF_ERROR_VALUE, "the %s, of shape %s, must have 1 to %d elements", what, SHAPE_TEXT(&table->shape),
                    MOST_TAPS);
    return array_check_context(x, table, what);
}

tlf_array *flipped(const tlf_array *x)
{
    tlf_array *result = (tlf_array *)x;
    for (int axis = 0; axis < tlf_rank(x); axis++)
        result = tlf_flip(result, axis);
    return result;
}

tlf_dtype smooth_type(const tlf_array *x)
{
    return dtype_is_inexact(x->dtype) ? x->dtype : dtype_available(dtype_promote(x->dtype, TLF_F32), array_has_f64(x));
}

bool table_of(const tlf_array *x, tlf_dtype dtype, buffer **table)
{
    bool is_one = x && x->dtype == dtype && x->layout.offset == 0 && layout_is_dense(&x->layout, &x->shape) &&
                  !storage_is_exposed(x->storage);
    x = is_one ? x : tlf_copy(tlf_cast(x, dtype));
    view elements;
    if (!x || !array_view(x, &elements))
        return false;
    *table = elements.buffer;
    /* A storage of its own keeps the buffer, which that of `x` would not do through a write. */
    return !*table || scoped(array_of_view(x->context, &elements));
}

/* Each element is read many times, so it is computed first, and made row-major if it is transposed. */
static bool open_input(expression *input, const tlf_array *x, tlf_dtype dtype)
{
    if (layout_fastest_axis(&x->layout, &x->shape) != x->shape.rank - 1)
        x = tlf_contiguous(x);
    if (!x || !array_leaf(x, input))
        return false;
    expression_cast(input, dtype);
    return true;
}

tlf_array *stencil_run(stencil *plan, const tlf_array *x, tlf_dtype dtype, const stencil_axis *axes)
{
    shape dims = x->shape;
    for (int axis = 0; axis < dims.rank; axis++)
        dims.dims[axis] = axes[axis].results;
    tlf_array *result = scoped(array_new(x->context, dtype, &dims));
    if (!result || array_is_empty(result))
        return result;
    expression input;
    stencil_set_axes(plan, axes, dims.rank);
    if (!open_input(&input, x, dtype))
        return NULL;
    bool queued = launch_stencil(x->context, array_buffer(result), &input, plan);
    expression_release(&input);
    return queued ? result : NULL;
}

static bool read_parameter(stencil_parameter *out, const tlf_array *x, tlf_parameter given)
{
    const tlf_array *value = given.value;
    *out = (stencil_parameter){given.name, computed_type(value->dtype), .is_table = value->shape.rank > 0};
    if (!value->weak.dtype)
        return array_check_context(x, value, "parameters") && table_of(value, out->dtype, &out->buffer);

    bool is_inexact = dtype_is_inexact(x->dtype) || dtype_is_inexact(value->weak.dtype);
    tlf_dtype beside = is_inexact ? DTYPES[smooth_type(x)].real : value->weak.dtype;
    out->dtype = dtype_promote_weak(computed_type(beside), value->weak.dtype);
    return number_convert(&value->weak, out->dtype, &out->value);
}

static bool check_parameters(int count, const tlf_parameter *parameters)
{
    if (!check_list(count, parameters, "parameters"))
        return false;
    if (count > MAX_PARAMETERS)
        return FAIL(TLF_ERROR_VALUE, "%d parameters are more than the %d that a stencil takes", count, MAX_PARAMETERS);
    for (int i = 0; i < count; i++) {
        const char *name = parameters[i].name;
        if (!source_name_check(name, "parameter"))
            return false;
        if (!parameters[i].value) /* the error that made it NULL, if there is one, stays */
            return tlf_error_code() == TLF_OK && FAIL(TLF_ERROR_VALUE, "parameter \"%s\" has a NULL value", name);
        bool taken = strcmp(name, "T") == 0 || strcmp(name, "at") == 0 || strcmp(name, "here") == 0;
        for (int earlier = 0; earlier < i; earlier++)
            taken |= strcmp(name, parameters[earlier].name) == 0;
        if (taken)
            return FAIL(TLF_ERROR_VALUE, "parameter \"%s\" has a name that is taken", name);
    }
    return true;
}

typedef struct stencil_request {
    const tlf_array *x;
    const char *body;
    int rank;
    const int64_t *radius;
    const tlf_stencil_opts *opts;
} stencil_request;

static bool plan_body(stencil *plan, stencil_axis *axes, stencil_request asked)
{
    const tlf_array *x = asked.x;
    tlf_stencil_opts options;
    if (!options_read(&options, sizeof options, asked.opts) || !source_text_check(asked.body, "body", NULL) ||
        !check_last_axes(x, asked.rank, STENCIL_AXES, "there is a radius") ||
        !check_list(asked.rank, asked.radius, "radii") ||
        !check_parameters(options.parameter_count, options.parameters))
        return false;
    if (!strstr(asked.body, "return"))
        return FAIL(TLF_ERROR_VALUE, "the body has no return statement");
    *plan = (stencil){STENCIL_BODY, .no_tile = options.no_tile, .body = asked.body, .rank = asked.rank,
                      .parameter_count = options.parameter_count};

    for (int axis = 0, given = asked.rank - x->shape.rank; axis < x->shape.rank; axis++, given++) {
        int64_t radius = given < 0 ? 0 : asked.radius[given];
        if (radius < 0 || radius > MOST_RADIUS)
            return FAIL(TLF_ERROR_VALUE, "radius %" PRId64 " is outside 0 to %d", radius, MOST_RADIUS);
        axes[axis] = centred_axis(x->shape.dims[axis], 2 * radius + 1);
    }
    bool planned = stencil_set_border(plan, x->dtype, options.border, options.fill);
    for (int i = 0; i < options.parameter_count && planned; i++)
        planned = read_parameter(&plan->parameters[i], x, options.parameters[i]);
    return planned;
}

static tlf_array *stencil_new(stencil_request asked)
{
    stencil plan;
    stencil_axis axes[TLF_MAX_RANK];
    return plan_body(&plan, axes, asked) ? stencil_run(&plan, asked.x, asked.x->dtype, axes) : NULL;
}

tlf_array *tlf_stencil(const tlf_array *x, const char *body, int rank, const int64_t *radius,
                       const tlf_stencil_opts *opts)
{
    return x ? COMPOSE("stencil", stencil_new((stencil_request){x, body, rank, radius, opts})) : NULL;
}

/* Whether a kernel's dense output can be the storage of `out`, with no copy. */
static bool takes_a_whole_buffer(const tlf_array *out, tlf_dtype dtype)
{
    return out->dtype == dtype && !array_is_empty(out) && out->layout.offset == 0 &&
           shape_size(&out->shape) == out->storage->size && layout_is_dense(&out->layout, &out->shape) &&
           !storage_is_exposed(out->storage);
}

static bool stencil_into(tlf_array *out, stencil_request asked)
{
    const tlf_array *x = asked.x;
    if (!array_check_context(x, out, "output") || !check_writable(out))
        return false;
    if (!shape_equal(&out->shape, &x->shape))
        return FAIL(TLF_ERROR_VALUE, "the output has shape %s, and the input %s", SHAPE_TEXT(&out->shape),
                    SHAPE_TEXT(&x->shape));
    if (!takes_a_whole_buffer(out, x->dtype))
        return tlf_assign(out, stencil_new(asked)) == TLF_OK;

    stencil plan;
    stencil_axis axes[TLF_MAX_RANK];
    expression input;
    if (!plan_body(&plan, axes, asked) || !open_input(&input, x, x->dtype))
        return false;
    stencil_set_axes(&plan, axes, x->shape.rank);
    buffer *target = storage_begin_write(out->storage, true, &input);
    bool written = target && storage_end_write(out->storage, target, launch_stencil(x->context, target, &input, &plan));
    expression_release(&input);
    return written;
}

tlf_status tlf_stencil_into(tlf_array *out, const tlf_array *x, const char *body, int rank, const int64_t *radius,
                            const tlf_stencil_opts *opts)
{
    return out && x ? COMPOSE_STATUS("stencil_into", stencil_into(out, (stencil_request){x, body, rank, radius, opts}))
                    : conclude_null("stencil_into", "array");
}
