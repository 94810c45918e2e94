/* The host's half of kernels/linalg/product.cl and ending.cl. */
#include "backend/opencl/linalg/product.h"
#include "core/rearrange.h"

enum { USUAL_BATCH_RANK = 2 }; /* fewer axes are made up to this many, to share a variant */

static const char *const SLOTS[MAX_SCALARS] = {"scalar0",  "scalar1",  "scalar2",  "scalar3", "scalar4",  "scalar5",
                                               "scalar6",  "scalar7",  "scalar8",  "scalar9", "scalar10", "scalar11",
                                               "scalar12", "scalar13", "scalar14", "scalar15"};

bool lies_along_terms(const factor *x)
{
    return x->term_stride != 0 && (x->line_stride == 0 || abs64(x->term_stride) <= abs64(x->line_stride));
}

bool factor_is_aligned(const factor *x, const shape *batch, int64_t lanes)
{
    bool along_terms = lies_along_terms(x);
    int64_t starts = x->matrices.offset | (along_terms ? x->line_stride : x->term_stride);
    for (int axis = 0; axis < batch->rank; axis++)
        starts |= x->matrices.strides[axis];
    return (along_terms ? x->term_stride : x->line_stride) == 1 && starts % lanes == 0;
}

static int64_t reach_of(const product *job, const product_tiling *tiling, const product_ending *ending)
{
    bool in_planes = tiling->tile.step == STEP_WGMMA;
    int64_t factors = max64(buffer_reach(job->left.buffer, in_planes ? TLF_F16 : job->left.dtype),
                            buffer_reach(job->right.buffer, in_planes ? TLF_F16 : job->right.dtype));
    int64_t results = max64(load_reach(&ending->elements), buffer_reach(ending->out.buffer, ending->out.dtype));
    int64_t windows = job->windows ? patch_grid_reach(&job->windows->grid) : 0;
    return max64(max64(factors, results), max64(windows, tiling->span * tiling->parts));
}

static void define_ending(launch *call, const product *job, const product_ending *ending, const expression *flat,
                          const layout *placed, int slot)
{
    const leaf *own = &ending->elements.leaves[ending->leaf];
    int lanes = call->variant.load.lanes, last = flat->shape.rank - 1;
    bool aligned = job->columns % lanes == 0 && flat->shape.dims[last] % lanes == 0 && placed->strides[last] == 1 &&
                   layout_keeps_alignment(placed, &flat->shape, lanes) && !ending->out.buffer->is_loosely_aligned &&
                   lanes * DTYPES[ending->out.dtype].size <= 64;
    store_define(call, ending->out.dtype, 0, aligned, false);
    launch_define(call, "PACKS_ALIGN", aligned);
    launch_define_text(call, "PRODUCT", DTYPES[own->dtype].kernel_name);
    launch_define_text(call, "PRODUCT_SLOT", SLOTS[slot]);
    launch_define_text(call, "PRODUCT_PACK", bits_name((int64_t)lanes * DTYPES[own->dtype].size));
    launch_define(call, "KEEPS", own->buffer != NULL);
    launch_define(call, "IS_BARE", flat->node_count == 1);
}

static void define_tiles(launch *call, const product *job, const product_tile *tile)
{
    tlf_dtype dtype = job->left.dtype;
    launch_define_text(call, "FACTOR", DTYPES[dtype].kernel_name);
    launch_define_text(call, "SUM", DTYPES[sum_type(dtype)].kernel_name);
    launch_define(call, "LOGICAL", dtype == TLF_BOOL);
    launch_define(call, "INEXACT", dtype_is_inexact(dtype));
    launch_define(call, "COMPLEX", DTYPES[dtype].kind == KIND_COMPLEX);
    launch_define(call, "BATCH_RANK", max64(job->batch.rank, USUAL_BATCH_RANK));
    launch_define(call, "TILE_ROWS", tile->rows);
    launch_define(call, "TILE_COLUMNS", tile->columns);
    launch_define(call, "TILE_DEPTH", tile->depth);
}

static void add_batch(launch *call, const product *job)
{
    launch_add_empty(call);
    for (int axis = 0; axis < job->batch.rank; axis++)
        launch_append_BatchAxis(call, (BatchAxis){job->batch.dims[axis], job->left.matrices.strides[axis],
                                                  job->right.matrices.strides[axis]});
    for (int axis = job->batch.rank; axis < USUAL_BATCH_RANK; axis++)
        launch_append_BatchAxis(call, (BatchAxis){1, 0, 0});
}

void product_begin(launch *call, tlf_context *context, const kernel_files *files, const product *job,
                   const product_tiling *tiling, const product_ending *ending, int lanes)
{
    expression flat;
    layout placed = ending->out.layout;
    int slot = ending_with_slot(&flat, ending);
    expression_merge_axes_beside(&flat, &placed);

    launch_begin(call, context, files, reach_of(job, tiling, ending), tile_group_size(&tiling->tile));
    load_define_beside(call, &flat, lanes, false, &placed);
    define_ending(call, job, ending, &flat, &placed, slot);
    define_tiles(call, job, &tiling->tile);

    load_add_arguments_beside(call, &flat, &placed);
    LAUNCH_ADD_STRUCT(call, ProductSizes, {job->rows, job->columns, job->terms, tiling->span, tiling->tiles});
    add_batch(call, job);
    LAUNCH_ADD_STRUCT(call, FactorStrides, {job->left.matrices.offset, job->left.line_stride, job->left.term_stride});
    LAUNCH_ADD_STRUCT(call, FactorStrides,
                      {job->right.matrices.offset, job->right.line_stride, job->right.term_stride});
    launch_add_buffer(call, job->left.buffer);
    launch_add_buffer(call, job->right.buffer);
    launch_add_buffer(call, ending->out.buffer);
    launch_add_buffer(call, ending->elements.leaves[ending->leaf].buffer);
}

bool product_run(launch *call, int64_t groups, product_alarm alarm)
{
    launch_add_buffer(call, alarm.word);
    launch_add_bytes(call, &alarm.ticket, sizeof alarm.ticket);
    return launch_run(call, "product", groups);
}
