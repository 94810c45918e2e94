/* Stencils whose body the user has written. */
#include <inttypes.h>
#include <stdlib.h>

#include <tilefire/tilefire.h>

#include "api/common/operands.h"
#include "api/common/options.h"
#include "api/image/guarded_body.h"
#include "api/image/stencil.h"
#include "backend/image.h"
#include "core/source_text.h"
#include "engine/scope.h"
#include "engine/write.h"

static bool read_parameter(stencil_parameter *out, const tlf_array *x, tlf_parameter given)
{
    const tlf_array *value = given.value;
    *out = (stencil_parameter){given.name, computed_type(value->dtype), .is_table = value->shape.rank > 0,
                               .length = tlf_size(value)};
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
        if (!parameters[i].value) {
            char what[300];
            snprintf(what, sizeof what, "value of parameter \"%s\"", name);
            return conclude_null("stencil", what) == TLF_OK;
        }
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
    tlf_dtype result;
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
    *plan = (stencil){STENCIL_BODY,       .result = asked.result, .no_tile = options.no_tile,
                      .body = asked.body, .rank = asked.rank,     .parameter_count = options.parameter_count};

    for (int axis = 0, given = asked.rank - x->shape.rank; axis < x->shape.rank; axis++, given++) {
        int64_t radius = given < 0 ? 0 : asked.radius[given];
        if (radius < 0 || radius > MOST_RADIUS)
            return FAIL(TLF_ERROR_VALUE, "radius %" PRId64 " is outside 0 to %d", radius, MOST_RADIUS);
        axes[axis] = centred_axis(x->shape.dims[axis], 2 * radius + 1);
    }
    bool planned = stencil_set_border(plan, x->dtype, BORDER_OF(options.border, options));
    for (int i = 0; i < options.parameter_count && planned; i++)
        planned = read_parameter(&plan->parameters[i], x, options.parameters[i]);
    return planned;
}

/* Where the body's text does not show that it stays within bounds, the kernel says so, and that is waited for. */
static bool check_strays(const stencil *plan, const tlf_array *strays)
{
    uint32_t flags[STRAY_KINDS];
    if (tlf_to_host(strays, flags, sizeof flags) != TLF_OK)
        return false;
    if (flags[STRAY_NEIGHBOUR])
        return FAIL(TLF_ERROR_INDEX, "the body called at() with an offset past its radius");
    for (int i = 0; i < plan->parameter_count; i++)
        if (flags[STRAY_PARAMETER + i])
            return FAIL(TLF_ERROR_INDEX, "the body read outside the %" PRId64 " elements of parameter \"%s\"",
                        plan->parameters[i].length, plan->parameters[i].name);
    return true;
}

/* Writes to all of `out`, or to a new array if that is NULL, and returns the one that it wrote to. */
static tlf_array *run_guarded(tlf_array *out, stencil *plan, const tlf_array *x, const stencil_axis *axes,
                              bool may_stray)
{
    tlf_array *strays = NULL;
    if (may_stray && !array_is_empty(x)) {
        if (!(strays = scoped(array_new(x->context, TLF_U32, &(shape){1, {STRAY_KINDS}}))))
            return NULL;
        plan->strays = array_buffer(strays);
    }
    if (!out) {
        out = stencil_run(plan, x, x->dtype, axes);
        return out && (!strays || check_strays(plan, strays)) ? out : NULL;
    }

    expression input;
    if (!stencil_open_input(&input, x, x->dtype))
        return NULL;
    stencil_set_axes(plan, axes, x->shape.rank);
    buffer *old = strays ? storage_present_buffer(out->storage) : NULL; /* which a body that strays must leave whole */
    buffer *target = storage_begin_write(out->storage, &(storage_write){.is_whole = true});
    bool written = target && storage_end_write(out->storage, target,
                                               launch_stencil(x->context, target, &input, plan) &&
                                                   (!strays || check_strays(plan, strays)));
    buffer_release(old);
    expression_release(&input);
    return written ? out : NULL;
}

static tlf_array *run_body(tlf_array *out, stencil_request asked)
{
    stencil plan;
    stencil_axis axes[TLF_MAX_RANK];
    bool may_stray;
    char *guarded =
        plan_body(&plan, axes, asked) ? guard_body(&plan, asked.radius, tlf_size(asked.x), &may_stray) : NULL;
    plan.body = guarded;
    out = guarded ? run_guarded(out, &plan, asked.x, axes, may_stray) : NULL;
    free(guarded);
    return out;
}

tlf_array *tlf_stencil(const tlf_array *x, const char *body, int rank, const int64_t *radius,
                       const tlf_stencil_opts *opts)
{
    return x ? COMPOSE("stencil", run_body(NULL, (stencil_request){x, body, rank, radius, opts, x->dtype})) : NULL;
}

/* Whether a kernel's dense output can be the storage of `out`, with no copy. */
static bool takes_a_whole_buffer(const tlf_array *out, tlf_dtype dtype)
{
    return out->dtype == dtype && !array_is_empty(out) && out->layout.offset == 0 && array_is_whole(out) &&
           layout_is_dense(&out->layout, &out->shape) && !storage_is_exposed(out->storage);
}

/* What the body returns: a T, or a wider type if `out` would keep more than that. */
static tlf_dtype returned_type(const tlf_array *x, const tlf_array *out)
{
    if (DTYPES[x->dtype].kind == KIND_COMPLEX)
        return x->dtype;
    if (dtype_is_inexact(out->dtype))
        return dtype_available(dtype_promote(x->dtype, DTYPES[out->dtype].real), array_has_f64(x));
    bool is_wider =
        !dtype_is_inexact(x->dtype) && out->dtype != TLF_BOOL && DTYPES[out->dtype].size >= DTYPES[x->dtype].size;
    return is_wider ? out->dtype : x->dtype;
}

static bool stencil_into(tlf_array *out, stencil_request asked)
{
    const tlf_array *x = asked.x;
    if (!array_check_context(x, out, "output") || !check_writable(out))
        return false;
    if (!shape_equal(&out->shape, &x->shape))
        return FAIL(TLF_ERROR_VALUE, "the output has shape %s, and the input %s", SHAPE_TEXT(&out->shape),
                    SHAPE_TEXT(&x->shape));
    asked.result = returned_type(x, out);
    return takes_a_whole_buffer(out, asked.result) ? run_body(out, asked) != NULL
                                                   : tlf_assign(out, run_body(NULL, asked)) == TLF_OK;
}

tlf_status tlf_stencil_into(tlf_array *out, const tlf_array *x, const char *body, int rank, const int64_t *radius,
                            const tlf_stencil_opts *opts)
{
    return out && x ? COMPOSE_STATUS("stencil_into",
                                     stencil_into(out, (stencil_request){x, body, rank, radius, .opts = opts}))
                    : conclude_null("stencil_into", "array");
}
