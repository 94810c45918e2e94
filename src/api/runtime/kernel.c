#include <inttypes.h>
#include <stdlib.h>

#include <tilefire/tilefire.h>

#include "api/common/options.h"
#include "backend/user_kernel.h"
#include "core/integers.h"
#include "core/source_text.h"
#include "engine/scope.h"
#include "engine/write.h"

static bool check_defines(int count, const tlf_define *defines)
{
    if (!check_list(count, defines, "defines"))
        return false;
    for (const tlf_define *d = defines; d < defines + count; d++) {
        const char *value = d->value ? d->value : "";
        if (!source_name_check(d->name, "define") || !source_text_check(value, "value of a define", NULL))
            return false;
        if (strpbrk(value, "\r\n\\") || strstr(value, "/*") ||
            strstr(value, "?"
                          "?/"))
            return FAIL(TLF_ERROR_VALUE, "the value of define %s has a line break, a backslash or a comment", d->name);
    }
    return true;
}

tlf_kernel *tlf_kernel_build(tlf_context *context, const char *source, const char *name, int define_count,
                             const tlf_define *defines)
{
    if (!context) {
        conclude_null("kernel_build", "context");
        return NULL;
    }
    bool wants_collectives = false;
    bool checked = source_text_check(source, "source", &wants_collectives) && source_name_check(name, "kernel") &&
                   check_defines(define_count, defines);
    tlf_kernel *kernel = checked ? kernel_build(context, source, wants_collectives, name, define_count, defines) : NULL;
    conclude("kernel_build", kernel != NULL);
    return kernel;
}

void tlf_kernel_release(tlf_kernel *kernel)
{
    if (kernel)
        kernel_free(kernel);
}

/* One parameter, and the array that fills it. */
typedef struct binding {
    const kernel_parameter *parameter;
    tlf_array *given;
    tlf_array *passed; /* that, or its dense copy */
    bool has_layout;
} binding;

/* The type of a scalar of OpenCL C, or of a vector's parts; TLF_DTYPE_AUTO for a struct or a typedef. */
static tlf_dtype scalar_type(const char *type, bool *is_vector)
{
    static const char *const NAMES[] = {
        [TLF_I8] = "char",  [TLF_I16] = "short",  [TLF_I32] = "int",   [TLF_I64] = "long",
        [TLF_U8] = "uchar", [TLF_U16] = "ushort", [TLF_U32] = "uint",  [TLF_U64] = "ulong",
        [TLF_F16] = "half", [TLF_F32] = "float",  [TLF_F64] = "double"};
    size_t letters = strcspn(type, "0123456789");
    *is_vector = type[letters] != '\0';
    for (tlf_dtype dtype = TLF_I8; dtype <= TLF_F64 && !type[letters + strspn(type + letters, "0123456789")]; dtype++)
        if (strlen(NAMES[dtype]) == letters && strncmp(type, NAMES[dtype], letters) == 0)
            return dtype;
    return TLF_DTYPE_AUTO;
}

static bool refuse_type(const binding *bound, const char *given)
{
    const kernel_parameter *parameter = bound->parameter;
    return FAIL(TLF_ERROR_TYPE, "parameter %s %s%s cannot take %s", parameter->type,
                parameter->kind == TAKES_VALUE ? "" : "*", parameter->name, given);
}

static bool check_elements(const binding *bound)
{
    bool is_vector;
    tlf_dtype declared = scalar_type(bound->parameter->type, &is_vector), given = bound->given->dtype;
    return !declared || declared == DTYPES[given].real || (given == TLF_BOOL && DTYPES[declared].size == 1) ||
           refuse_type(bound, DTYPES[given].name);
}

static bool check_pointer(const binding *bound)
{
    const tlf_array *x = bound->given;
    if (x->weak.dtype)
        return refuse_type(bound, "a number");
    if (bound->has_layout && x->shape.rank > USER_AXES)
        return FAIL(TLF_ERROR_VALUE, "the array for %s has %d axes, and a KParam holds %d", bound->parameter->name,
                    x->shape.rank, USER_AXES);
    return check_elements(bound) && (bound->parameter->kind != TAKES_OUTPUT || check_writable(x));
}

static bool read_local(kernel_argument *out, const binding *bound)
{
    const weak_number *bytes = &bound->given->weak;
    if (!bytes->dtype || dtype_is_inexact(bytes->dtype))
        return FAIL(TLF_ERROR_TYPE, "local parameter %s takes an integer: its size in bytes", bound->parameter->name);
    out->size = (int64_t)bytes->integer;
    return (out->size > 0 && out->size <= INT32_MAX) ||
           FAIL(TLF_ERROR_VALUE, "%" PRId64 " bytes of local memory for %s is outside 1 to 2^31 - 1", out->size,
                bound->parameter->name);
}

static bool read_value(kernel_argument *out, const binding *bound)
{
    bool is_vector;
    const tlf_array *x = bound->given;
    tlf_dtype declared = scalar_type(bound->parameter->type, &is_vector);
    bool is_scalar = declared && !is_vector, is_complex = DTYPES[x->dtype].kind == KIND_COMPLEX;
    if (is_scalar && (is_complex || (dtype_is_inexact(x->dtype) && !dtype_is_inexact(declared))))
        return refuse_type(bound, is_complex ? "a complex number" : "a float");
    if (x->weak.dtype && !is_scalar && !(is_complex && dtype_is_inexact(declared) && declared != TLF_F16))
        return refuse_type(bound, "a number; give an array of its type");
    if (x->weak.dtype && !is_scalar)
        declared = declared == TLF_F32 ? TLF_C64 : TLF_C128;

    if (x->weak.dtype && declared != TLF_F16) {
        element value;
        out->size = DTYPES[declared].size;
        return number_convert(&x->weak, declared, &value) && memcpy(out->value, &value, sizeof value);
    }
    if (is_scalar ? shape_size(&x->shape) != 1
                  : array_is_empty(x) || shape_size(&x->shape) > LARGEST_VALUE / DTYPES[x->dtype].size)
        return FAIL(TLF_ERROR_VALUE, "parameter %s %s is one value, and the array has shape %s", bound->parameter->type,
                    bound->parameter->name, SHAPE_TEXT(&x->shape));
    if (!is_scalar && !check_elements(bound))
        return false;
    x = is_scalar ? tlf_cast(x, declared) : x;
    out->size = tlf_size(x) * (int64_t)tlf_dtype_size(tlf_dtype_of(x));
    return tlf_to_host(x, out->value, sizeof out->value) == TLF_OK;
}

static bool is_pointer(const kernel_parameter *parameter)
{
    return parameter->kind == TAKES_INPUT || parameter->kind == TAKES_OUTPUT;
}

typedef struct call {
    tlf_kernel *kernel;
    int count; /* of parameters, and of both lists */
    binding *bindings;
    kernel_argument *arguments;
} call;

/* A layout comes from the array of the pointer before it, so takes no argument. */
static bool bind(call *run, int count, tlf_array *const *given)
{
    const kernel_parameter *parameters = kernel_parameters(run->kernel, &run->count);
    int wanted = 0;
    for (int i = 0; i < run->count; i++) {
        bool is_layout = parameters[i].kind == TAKES_LAYOUT;
        if (is_layout && (i == 0 || !is_pointer(&parameters[i - 1])))
            return FAIL(TLF_ERROR_VALUE, "KParam %s does not follow a global pointer", parameters[i].name);
        if (parameters[i].kind == TAKES_IMAGE)
            return FAIL(TLF_ERROR_TYPE, "parameter %s is an image or a sampler, which no array can fill",
                        parameters[i].name);
        wanted += !is_layout;
        tlf_array *x = wanted <= count ? given[wanted - 1] : NULL;
        run->bindings[i] =
            (binding){&parameters[i], x, x, i + 1 < run->count && parameters[i + 1].kind == TAKES_LAYOUT};
    }
    return wanted == count ||
           FAIL(TLF_ERROR_VALUE, "%s takes %d arguments, and %d were given", kernel_name(run->kernel), wanted, count);
}

static bool check_arguments(call *run)
{
    int64_t local_bytes = 0;
    for (int i = 0; i < run->count; i++) {
        const binding *bound = &run->bindings[i];
        parameter_kind kind = bound->parameter->kind;
        if (!bound->given->weak.dtype && bound->given->context != kernel_context(run->kernel))
            return FAIL(TLF_ERROR_VALUE, "the array for %s is on another context than the kernel",
                        bound->parameter->name);
        if ((is_pointer(bound->parameter) && !check_pointer(bound)) ||
            (kind == TAKES_LOCAL && !read_local(&run->arguments[i], bound)) ||
            (kind == TAKES_VALUE && !read_value(&run->arguments[i], bound)))
            return false;
        local_bytes += kind == TAKES_LOCAL ? run->arguments[i].size : 0;
    }
    return kernel_check_local(run->kernel, local_bytes);
}

static bool needs_copy(const binding *bound)
{
    const tlf_array *x = bound->given;
    return is_pointer(bound->parameter) && !bound->has_layout &&
           (x->layout.offset || !layout_is_dense(&x->layout, &x->shape));
}

/* Views that both have gaps may interleave, so they are given the benefit of the doubt. */
static bool surely_overlap(const tlf_array *x, const tlf_array *y)
{
    interval a = layout_bounds(&x->layout, &x->shape), b = layout_bounds(&y->layout, &y->shape);
    int64_t x_size = DTYPES[x->dtype].size, y_size = DTYPES[y->dtype].size;
    return a.first * x_size < (b.last + 1) * y_size && b.first * y_size < (a.last + 1) * x_size &&
           (a.last - a.first < shape_size(&x->shape) || b.last - b.first < shape_size(&y->shape));
}

/* A copy is written back whole, over whatever another output wrote there. So one view has only one. */
static bool copy_if_needed(call *run, binding *bound)
{
    const tlf_array *x = bound->given;
    if (!needs_copy(bound))
        return true;
    for (const binding *other = run->bindings; other < run->bindings + run->count; other++) {
        const tlf_array *y = other->given;
        if (other == bound || bound->parameter->kind != TAKES_OUTPUT || other->parameter->kind != TAKES_OUTPUT ||
            x->storage != y->storage || array_is_empty(x) || array_is_empty(y))
            continue;
        if (needs_copy(other) && x->dtype == y->dtype && shape_equal(&x->shape, &y->shape) &&
            layout_equal(&x->layout, &y->layout, &x->shape))
            bound->passed = other < bound ? other->passed : bound->passed;
        else if (surely_overlap(x, y))
            return FAIL(TLF_ERROR_VALUE, "the arrays for %s and %s overlap; make one const, or give both a KParam",
                        bound->parameter->name, other->parameter->name);
    }
    return bound->passed != x || (bound->passed = tlf_copy(x));
}

/* Leaves the array a buffer that no pending result reads. */
static bool prepare_write(tlf_array *x)
{
    if (array_is_empty(x))
        return true;
    buffer *own = storage_begin_change(x->storage);
    return own && storage_end_write(x->storage, own, true);
}

/* No buffer is taken until every output has its own: a storage whose buffer is held would move. */
static bool take_buffers(call *run)
{
    for (binding *bound = run->bindings; bound < run->bindings + run->count; bound++)
        if (!copy_if_needed(run, bound) || (bound->parameter->kind == TAKES_OUTPUT && !prepare_write(bound->passed)))
            return false;
    for (int i = 0; i < run->count; i++) {
        const binding *bound = &run->bindings[i];
        if ((is_pointer(bound->parameter) || bound->parameter->kind == TAKES_LAYOUT) &&
            !array_view(bound->passed, &run->arguments[i].elements))
            return false;
    }
    return true;
}

static bool run_kernel(tlf_kernel *kernel, int rank, const int64_t *items, const int64_t *group, int count,
                       tlf_array *const *given)
{
    kernel_grid grid;
    call run = {.kernel = kernel};
    if (!check_list(count, given, "arguments") || !kernel_plan_grid(&grid, kernel, rank, items, group))
        return false;
    kernel_parameters(kernel, &run.count);
    run.bindings = calloc((size_t)run.count + 1, sizeof *run.bindings);
    run.arguments = calloc((size_t)run.count + 1, sizeof *run.arguments);
    bool queued =
        ((run.bindings && run.arguments) || FAIL(TLF_ERROR_MEMORY, "the host has no room for the arguments")) &&
        bind(&run, count, given) && check_arguments(&run) && take_buffers(&run) &&
        kernel_launch(kernel, &grid, run.arguments);

    for (int i = 0; run.arguments && i < run.count; i++)
        buffer_release(run.arguments[i].elements.buffer);
    for (const binding *bound = run.bindings; queued && bound < run.bindings + run.count; bound++)
        if (bound->parameter->kind == TAKES_OUTPUT && bound->passed != bound->given)
            queued = tlf_assign(bound->given, bound->passed) == TLF_OK;
    free(run.bindings);
    free(run.arguments);
    return queued;
}

tlf_status tlf_kernel_run(tlf_kernel *kernel, int rank, const int64_t *grid, const int64_t *group, int count,
                          tlf_array *const *arguments)
{
    if (!kernel || any_is_null(count, arguments))
        return conclude_null("kernel_run", kernel ? "array" : "kernel");
    return COMPOSE_STATUS("kernel_run", run_kernel(kernel, rank, grid, group, count, arguments));
}
