#include "backend/opencl/fft/pass.h"

#include "core/rearrange.h"

static const kernel_files TANGLE = {"tangle", .texts = {PASS_FILES, embedded_tangle_cl}};
static const kernel_files ROOTS = {"unit_roots", .texts = {embedded_point_cl, embedded_roots_cl}};

static void define_points(launch *call, tlf_dtype dtype, int side)
{
    launch_define_text(call, "REAL", dtype == TLF_C64 ? "float" : "double");
    launch_define(call, "SIDE", side);
}

void pass_begin(launch *call, const fft_pass *pass, const kernel_files *files, int group_size, int side, bool general)
{
    const Pass *places = &pass->places;
    bool is_real = expression_dtype(pass->in) != pass->dtype;
    bool packs_pairs = is_real && !general && places->inner == 1 && places->available % 2 == 0;
    int64_t points = places->span * places->length, outer = places->lines / (places->span * places->inner);
    int64_t reach = max64(load_reach(pass->in), 2 * outer * (max64(points, places->kept) + 1) * places->inner);

    launch_begin(call, pass->context, files, reach, group_size);
    load_define(call, pass->in, side > 1 ? side : packs_pairs ? 2 : 1, packs_pairs);
    kind_define(call, expression_dtype(pass->in));
    define_points(call, pass->dtype, side);
    launch_define(call, "PACKS_PAIRS", packs_pairs);
    launch_define(call, "IS_RAGGED",
                  general || places->kept < points ||
                      places->available < (is_real ? 2 * points : points + places->tangles));
}

static void add_real(launch *call, tlf_dtype dtype, double value)
{
    element converted = dtype == TLF_C64 ? (element){.f32 = {(float)value}} : (element){.f64 = {value}};
    launch_add_bytes(call, &converted, DTYPES[dtype].size / 2);
}

/* The roots serve either the tangle or a later pass, and no launch has both. */
static bool add_job(launch *call, const fft_pass *pass, pass_tables *tables)
{
    Pass places = pass->places;
    int64_t order = places.length * (places.tangles || places.untangles ? 2 : places.done);
    bool has_roots = order > places.length;
    tables->roots = has_roots ? table_of_roots(pass->context, pass->dtype, order) : NULL;
    places.shift = roots_shift(order);

    load_add_arguments(call, pass->in);
    launch_add_buffer(call, pass->out);
    LAUNCH_ADD_STRUCT(call, Pass, places);
    add_real(call, pass->dtype, pass->inverse ? -1 : 1);
    add_real(call, pass->dtype, pass->scale);
    launch_add_buffer(call, tables->roots);
    return tables->roots || !has_roots;
}

bool pass_add_arguments(launch *call, const fft_pass *pass, buffer *twiddles, pass_tables *tables)
{
    *tables = (pass_tables){NULL, twiddles};
    bool added = twiddles && add_job(call, pass, tables);
    launch_add_buffer(call, twiddles);
    return added;
}

bool pass_end(pass_tables *tables, bool queued)
{
    buffer_release(tables->roots);
    buffer_release(tables->twiddles);
    return queued;
}

bool launch_tangle(const fft_pass *pass)
{
    fft_pass one_axis = *pass;
    one_axis.places.span = 1; /* for the reach */
    one_axis.places.lines /= pass->places.span;

    launch call;
    pass_tables tables = {NULL, NULL};
    pass_begin(&call, &one_axis, &TANGLE, launch_plain_group(context_traits(pass->context)), 1, true);
    int64_t count = pass->places.lines, span = launch_span(&call, count, 4 * (int64_t)DTYPES[pass->dtype].size);
    return pass_end(&tables,
                    add_job(&call, pass, &tables) && launch_run_spans(&call, "tangle_spectrum", count, span)) ||
           RETRY_NARROWER(pass->context, launch_tangle(pass));
}

bool launch_unit_roots(tlf_context *context, buffer *out, tlf_dtype dtype, const expression *exponents, int64_t order)
{
    expression flat;
    expression_flatten(&flat, exponents);
    buffer *table = table_of_roots(context, dtype, order);
    if (!table)
        return false;

    launch call;
    launch_begin(&call, context, &ROOTS, load_reach(&flat), launch_plain_group(context_traits(context)));
    load_define(&call, &flat, 1, false);
    define_points(&call, dtype, 1);
    load_add_arguments(&call, &flat);
    launch_add_buffer(&call, out);
    launch_add_buffer(&call, table);
    launch_add_bytes(&call, &order, sizeof order);
    launch_add_index(&call, roots_shift(order));
    int64_t count = shape_size(&flat.shape);
    bool queued = launch_run_spans(&call, "unit_roots", count, launch_span(&call, count, DTYPES[dtype].size));
    buffer_release(table);
    return queued || RETRY_NARROWER(context, launch_unit_roots(context, out, dtype, exponents, order));
}
