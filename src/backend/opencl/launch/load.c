#include "backend/opencl/launch/load.h"

#include <string.h>

int pack_lanes(const device_traits *traits, int64_t element_bytes)
{
    return (int)clamp64((traits->gpu_shape ? 16 : 64) / element_bytes, 1, 16);
}

int64_t load_reach(const expression *in)
{
    int64_t reach = shape_size(&in->shape);
    for (const leaf *input = in->leaves; input < in->leaves + in->leaf_count; input++)
        reach = max64(reach, layout_bounds(&input->layout, &in->shape).last);
    return reach;
}

bool layout_keeps_alignment(const layout *placed, const shape *dims, int lanes)
{
    bool keeps = placed->offset % lanes == 0;
    int64_t dense = 1;
    for (int axis = dims->rank - 1; axis >= 0 && keeps; dense *= dims->dims[axis--])
        keeps = (placed->strides[axis] - dense) % lanes == 0;
    return keeps;
}

leaf_access load_access(const leaf *input, const shape *dims)
{
    int64_t step = input->layout.strides[dims->rank - 1];
    if (input->is_position)
        return ACCESS_POSITION;
    return step == 1 ? ACCESS_ADJACENT : step == 0 ? ACCESS_CONSTANT : step == -1 ? ACCESS_REVERSED : ACCESS_STEPPED;
}

void load_define(launch *call, const expression *in, int lanes, bool aligned)
{
    load_define_beside(call, in, lanes, aligned, NULL);
}

void load_define_beside(launch *call, const expression *in, int lanes, bool aligned, const layout *beside)
{
    const shape *dims = &in->shape;
    /* A CPU, and small work, gain too little from alignment to pay for more variants. */
    aligned = aligned && call->traits->gpu_shape && shape_size(dims) >= call->traits->large_size;

    load_signature *load = &call->variant.load;
    load->lanes = (uint8_t)lanes;
    load->node_count = (uint8_t)in->node_count;
    memcpy(load->nodes, in->nodes, (size_t)in->node_count * sizeof *in->nodes);
    for (int i = 0; i < in->leaf_count; i++) {
        load->access[i] = (uint8_t)load_access(&in->leaves[i], dims);
        if (load->access[i] == ACCESS_ADJACENT && aligned && layout_keeps_alignment(&in->leaves[i].layout, dims, lanes))
            load->access[i] = ACCESS_ALIGNED;
        call->gathers |= load->access[i] == ACCESS_STEPPED;
    }

    variant_set_calls(&call->variant, in->calls, in->call_count);

    bool gives_states = node_is_state(&in->nodes[in->node_count - 1]);
    launch_define_text(call, "IN", gives_states ? "tlf_State" : DTYPES[expression_dtype(in)].kernel_name);
    launch_define(call, "LANES", lanes);
    launch_define(call, "RANK", dims->rank);
    launch_define(call, "LEAF_SLOTS", max64(in->leaf_count + (beside != NULL), 1));
    launch_define(call, "WHOLE_PACKS",
                  dims->rank == 1 || lanes == 1 || (aligned && dims->dims[dims->rank - 1] % lanes == 0));
}

static void append_layout(launch *call, const layout *placed, int rank)
{
    launch_append_index(call, placed->offset);
    for (int axis = 0; axis < rank; axis++)
        launch_append_index(call, placed->strides[axis]);
}

void load_add_arguments(launch *call, const expression *in)
{
    load_add_arguments_beside(call, in, NULL);
}

void load_add_arguments_beside(launch *call, const expression *in, const layout *beside)
{
    for (int i = 0; i < in->leaf_count; i++)
        launch_add_part(call, in->leaves[i].buffer,
                        layout_distinct(&in->leaves[i].layout, &in->shape) * DTYPES[in->leaves[i].dtype].size);
    for (int i = 0; i < in->scalar_count; i++)
        launch_add_bytes(call, &in->scalars[i].value, DTYPES[in->scalars[i].dtype].computed_size);

    launch_add_empty(call);
    for (int axis = 0; axis < in->shape.rank; axis++)
        launch_append_divisor(call, in->shape.dims[axis]);
    for (int i = 0; i < in->leaf_count; i++)
        append_layout(call, &in->leaves[i].layout, in->shape.rank);
    if (beside || in->leaf_count == 0)
        append_layout(call, beside ? beside : &(const layout){0}, in->shape.rank);
}

void store_define(launch *call, tlf_dtype dtype, int64_t size, bool aligned, bool mirrored)
{
    int64_t lanes = call->variant.load.lanes, pack_bytes = lanes * DTYPES[dtype].size;
    launch_define_text(call, "OUT", DTYPES[dtype].kernel_name);
    launch_define(call, "MIRRORED", mirrored);
    if (aligned && !(mirrored && size % lanes)) {
        launch_define_text(call, "OUT_PACK", bits_name(pack_bytes));
        /* On Intel's CPUs, a gather instruction that follows a streaming store takes five to ten times as long. */
        bool may_stream = pack_bytes >= 16 && !call->gathers;
        launch_define(call, "STREAMING", may_stream && launch_streams(call, size * DTYPES[dtype].size));
    }
}

void map_store_begin(launch *call, const view *out, const expression *in, int lanes)
{
    bool strided = out->layout.offset != 0 || !layout_is_dense(&out->layout, &in->shape);
    bool steps = strided && out->layout.strides[in->shape.rank - 1] != 1;
    bool aligned = !strided || (!steps && layout_keeps_alignment(&out->layout, &in->shape, lanes));
    const layout *beside = strided ? &out->layout : NULL;
    load_define_beside(call, in, lanes, true, beside);
    store_define(call, out->dtype, shape_size(&in->shape), aligned && !out->buffer->is_loosely_aligned, false);
    if (strided) {
        launch_define(call, "STRIDED", 1);
        launch_define(call, "STEPS", steps);
    }
    load_add_arguments_beside(call, in, beside);
}

void kind_define(launch *call, tlf_dtype dtype)
{
    launch_define(call, "IN_FLOAT", DTYPES[dtype].kind == KIND_FLOAT);
    launch_define(call, "IN_COMPLEX", DTYPES[dtype].kind == KIND_COMPLEX);
}

void fold_define(launch *call, const combiner *fold)
{
    launch_define(call, COMBINERS[fold->id].define, 1);
    launch_define(call, "STATE_BYTES", combiner_state_bytes(fold));
    launch_define(call, "ORDERED", fold->is_ordered);
    kind_define(call, fold->input);
    launch_define(call, "SKIP_NAN", fold->skip_nan && dtype_is_inexact(fold->input));
}

void fold_add_arguments(launch *call, const combiner *fold, fold_extent extent)
{
    tlf_dtype real = DTYPES[fold->input].real;
    element ddof = real == TLF_F64 ? (element){.f64 = {fold->ddof}} : (element){.f32 = {(float)fold->ddof}};
    launch_add_index(call, extent.length);
    launch_add_index(call, extent.inner);
    launch_add_bytes(call, &ddof, DTYPES[real].computed_size);
}
