#include <stdlib.h>

#include "backend/image.h"
#include "backend/opencl/image/stencil_tiling.h"
#include "backend/opencl/launch/load.h"
#include "core/rearrange.h"
#include "core/source_text.h"
#include "kernels/image/embedded.h"
#include "kernels/image/stencil_arguments.h"

#define TILE_FILES embedded_stencil_arguments_h, embedded_border_cl, embedded_stencil_cl
#define BODY_FILES embedded_store_cl, TILE_FILES, embedded_stencil_body_cl
#define FILTER_FILES COMBINER_FILES, TILE_FILES, embedded_filters_cl

/* By whether the stencil is a filter, and then by whether it is GPU-shaped. */
static const kernel_files STENCILS[2][2] = {
    {{"stencil", .texts = {BODY_FILES, embedded_stencil_cpu_cl}},
     {"stencil", .texts = {BODY_FILES, embedded_stencil_gpu_cl}}},
    {{"filter", .texts = {FILTER_FILES, embedded_stencil_cpu_cl}},
     {"filter", .texts = {FILTER_FILES, embedded_stencil_gpu_cl}}},
};

static const kernel_files LISTED[2] = {
    {"filter", .texts = {COMBINER_FILES, embedded_listed_cl, embedded_filters_cl, embedded_listed_cpu_cl}},
    {"filter", .texts = {COMBINER_FILES, embedded_listed_cl, embedded_filters_cl, embedded_listed_gpu_cl}},
};

static void define_tiling(launch *call, const tiling *tile)
{
    static const char *const SPANS[] = {"SPAN_Z", "SPAN_Y", "SPAN_X"}, *const SIDES[] = {"TILE_Z", "TILE_Y", "TILE_X"};
    for (int axis = Z; axis <= X; axis++) {
        launch_define(call, SPANS[axis], tile->spans[axis]);
        launch_define(call, SIDES[axis], tile->sides[axis]);
    }
    launch_define(call, "EXACT", tile->exact);
    launch_define(call, "TILED", tile->staged);
    launch_define(call, "BATCH", tile->batch);
    launch_define(call, "BATCH_AXIS", tile->batch_axis);
    launch_define(call, "BATCH_STEP", tile->batch_step);
    if (call->traits->gpu_shape)
        launch_define_tile(call, tile->width);
}

static void add_field(launch *call, const stencil *plan, const tiling *tile)
{
    const stencil_axis *z = &plan->axes[Z], *y = &plan->axes[Y], *x = &plan->axes[X];
    const Field field = {
        .size = {z->length, y->length, x->length},
        .results = {z->results, y->results, x->results},
        .taps = {z->taps, y->taps, x->taps},
        .origin = {z->origin, y->origin, x->origin},
        .tiles_z = ceil_div(z->results, tile->sides[Z]),
        .tiles_y = ceil_div(y->results, tile->sides[Y]),
        .tiles_x = ceil_div(x->results, tile->sides[X]),
    };
    LAUNCH_ADD_STRUCT(call, Field, field);
}

/* `selects` among few taps for a rank, which is `fixed` if the loops over them are unrolled. */
static void add_filter(launch *call, const stencil *plan, tlf_dtype dtype, bool selects, bool fixed)
{
    bool averages = plan->kind == STENCIL_FOLD && plan->fold == COMBINE_MEAN;
    fold_define(call,
                &(combiner){.id = plan->kind == STENCIL_FOLD && !averages ? plan->fold : COMBINE_SUM, .input = dtype});
    launch_define(call, "WEIGHTED", plan->kind == STENCIL_WEIGHTS);
    launch_define(call, "SKIPS_BORDER", plan->skips_border);
    launch_define(call, "MASKED", plan->kind == STENCIL_WEIGHTS ? plan->skips_zeros : plan->table != NULL);
    launch_define(call, "RANKED", plan->kind == STENCIL_RANK);
    if (plan->kind == STENCIL_RANK) {
        launch_define(call, "FEW", selects ? FEW_RANKED : 0);
        launch_define(call, "ORDER", fixed ? plan->order : 0);
        launch_define_text(call, "KEY", bits_name(DTYPES[dtype].computed_size));
    } else {
        launch_define(call, "RAISED", plan->has_heights);
        launch_define(call, "AVERAGES", averages);
    }
    launch_add_buffer(call, plan->table);
    launch_add_index(call, plan->order);
}

/* Only with the body's loops unrolled can a CPU's compiler make vectors of a row, and a GPU's share taps within a
 * batch. That pays for plain arithmetic in a loop for each axis. Anything heavier would take minutes to build. */
static bool is_worth_unrolling(const stencil *plan, const device_traits *traits)
{
    static const char *const HEAVY[] = {"exp", "log", "pow", "sin", "cos", "tan"};
    int64_t most_taps = traits->gpu_shape == traits->is_cpu ? 0 : traits->is_cpu ? 441 : 121;
    bool is_plain = source_count_calls(plan->body, "for") <= plan->rank;
    for (int i = 0; i < COUNT_OF(HEAVY); i++)
        is_plain &= source_count_calls(plan->body, HEAVY[i]) == 0;
    bool has_own_hint = strstr(plan->body, "unroll"); /* a loop takes only one */
    return is_plain && !has_own_hint && tap_count(plan) > 1 && tap_count(plan) <= most_taps;
}

static void write_body(FILE *out, const stencil *plan, const device_traits *traits)
{
    fputs("#define PARAMETERS(TILEFIRE_EACH)", out);
    for (const stencil_parameter *p = plan->parameters; p < plan->parameters + plan->parameter_count; p++) {
        const char *type = DTYPES[p->dtype].kernel_name;
        if (p->is_table)
            fprintf(out,
                    " TILEFIRE_EACH(%s, global const %s *, global const %s *, ) TILEFIRE_EACH(tilefire_length_%d, "
                    "long, long, )",
                    p->name, type, type, (int)(p - plan->parameters));
        else
            fprintf(out, p->buffer ? " TILEFIRE_EACH(%s, global const %s *, %s, *)" : " TILEFIRE_EACH(%s, %s, %s, )",
                    p->name, type, type);
    }
    fputs("\n", out);
    fputc('\0', out);

    if (is_worth_unrolling(plan, traits))
        fputs("#define for _Pragma(\"unroll\") for\n", out);
    fputs("BODY_SIGNATURE\n{\n", out);
    source_text_write(out, "stencil", plan->body);
    fputs("return 0;\n}\n", out);
}

/* Returns the text that the launch borrows. */
static char *add_body(launch *call, const stencil *plan)
{
    launch_define(call, "AXES", plan->rank);
    launch_add_buffer(call, plan->strays);
    for (const stencil_parameter *p = plan->parameters; p < plan->parameters + plan->parameter_count; p++) {
        if (p->buffer || p->is_table)
            launch_add_buffer(call, p->buffer ? p->buffer : plan->strays); /* an empty table's stray reads go there */
        else
            launch_add_bytes(call, &p->value, DTYPES[p->dtype].computed_size);
        if (p->is_table)
            launch_add_bytes(call, &p->length, sizeof p->length);
    }

    text_stream text;
    if (text_open(&text))
        write_body(text.out, plan, call->traits);
    char *both = text_close(&text);
    if (both)
        variant_set_texts(&call->variant, both, both + strlen(both) + 1);
    return both;
}

bool launch_stencil(tlf_context *context, buffer *out, const expression *in, const stencil *plan)
{
    const device_traits *traits = context_traits(context);
    tlf_dtype dtype = expression_dtype(in);
    tlf_dtype result = plan->result ? plan->result : dtype;
    int element_bytes = DTYPES[dtype].computed_size;
    tiling tile = stencil_tiling(plan, traits, element_bytes);
    expression flat;
    expression_flatten(&flat, in);

    int64_t size = plan->images, reach = load_reach(in), tiles = tile_count(plan, &tile);
    for (int axis = Z; axis <= X; axis++) {
        size *= plan->axes[axis].results;
        reach = max64(reach, 2 * (plan->axes[axis].length + tile.spans[axis])); /* a mirrored border's period */
    }
    int lanes = traits->gpu_shape
                    ? 1
                    : pack_lanes(traits, max64(max64(expression_widest_leaf(in), element_bytes), DTYPES[result].size));
    bool aligned = !traits->gpu_shape && (plan->axes[X].results % lanes == 0 || plan->axes[X].results == size);

    if (plan->strays && !buffer_clear(plan->strays, STRAY_KINDS * sizeof(uint32_t)))
        return false;

    launch call;
    launch_begin(&call, context, &STENCILS[plan->kind != STENCIL_BODY][traits->gpu_shape], max64(reach, size),
                 launch_plain_group(traits));
    load_define(&call, &flat, lanes, false);
    store_define(&call, result, size, aligned, false);
    define_tiling(&call, &tile);
    launch_define(&call, "BORDER", plan->border);
    load_add_arguments(&call, &flat);
    add_field(&call, plan, &tile);
    launch_add_bytes(&call, &plan->fill, element_bytes);
    launch_add_buffer(&call, out);

    char *text = NULL;
    if (plan->kind != STENCIL_BODY)
        add_filter(&call, plan, dtype, tap_count(plan) <= FEW_RANKED, tile.exact);
    else if (!(text = add_body(&call, plan)))
        return false;
    bool queued =
        traits->gpu_shape
            ? launch_run(&call, "stencil", tiles)
            : launch_run_spans(&call, "stencil", tiles,
                               launch_batch(&call, tiles, size / tiles * element_bytes * min64(tap_count(plan), 1024)));
    free(text);
    return queued || RETRY_NARROWER(context, launch_stencil(context, out, in, plan));
}

bool launch_listed(tlf_context *context, buffer *out, const view *first_taps, const buffer *distances, int64_t taps,
                   const stencil *plan)
{
    const device_traits *traits = context_traits(context);
    expression firsts;
    expression_of_view(&firsts, first_taps);
    int64_t size = shape_size(&firsts.shape), width = firsts.shape.dims[firsts.shape.rank - 1];
    bool selects = plan->kind == STENCIL_RANK && taps <= FEW_RANKED, exact = selects && traits->gpu_shape;
    int64_t batch =
        traits->gpu_shape ? (exact ? 2 : 4) : LISTED_OVERRUN * 4 / max64(DTYPES[first_taps->dtype].computed_size, 4);

    launch call;
    launch_begin(&call, context, &LISTED[traits->gpu_shape], max64(load_reach(&firsts), taps),
                 launch_plain_group(traits));
    load_define(&call, &firsts, 1, false);
    store_define(&call, first_taps->dtype, size, false, false);
    launch_define(&call, "BATCH", batch);
    launch_define(&call, "EXACT", exact ? taps : 0);
    load_add_arguments(&call, &firsts);
    launch_add_buffer(&call, distances);
    launch_add_index(&call, taps);
    launch_add_buffer(&call, out);
    add_filter(&call, plan, first_taps->dtype, selects, exact);
    bool queued;
    if (traits->gpu_shape) {
        launch_add_index(&call, size);
        queued = launch_run(&call, "listed", ceil_div(size, batch * call.group_size));
    } else {
        int64_t batches = ceil_div(width, batch), count = size / width * batches;
        launch_add_index(&call, width);
        launch_add_divisor(&call, batches);
        queued = launch_run_spans(&call, "listed", count, launch_batch(&call, count, batch * min64(taps, 1024)));
    }
    expression_release(&firsts);
    return queued || RETRY_NARROWER(context, launch_listed(context, out, first_taps, distances, taps, plan));
}
