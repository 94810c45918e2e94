#include "backend/opencl/linalg/product.h"

#define GPU_FILES(step) \
    PRODUCT_FILES, embedded_patches_cl, step, embedded_staging_cl, embedded_ending_cl, embedded_product_gpu_cl

static const kernel_files FILES[] = {
    [STEP_CPU] = {"product", .picks = true,
                  .texts = {PRODUCT_FILES, embedded_patches_cl, embedded_blocks_cpu_cl, embedded_ending_cl,
                            embedded_product_cpu_cl}},
    [STEP_PLAIN] = {"product", .picks = true, .texts = {GPU_FILES(embedded_step_plain_cl)}},
    [STEP_MMA] = {"product", .picks = true, .texts = {GPU_FILES(embedded_step_mma_cl)}},
};

static const struct {
    const char *name;
    int lanes;
} VECTORS[] = {
    [TLF_U32] = {"uint16", 16}, [TLF_U64] = {"ulong8", 8}, [TLF_F32] = {"float16", 16},
    [TLF_F64] = {"double8", 8}, [TLF_C64] = {"float2", 1}, [TLF_C128] = {"double2", 1},
};

/* The columns that lie side by side in an item's sums. */
static int result_lanes(const product_tile *tile, tlf_dtype summed)
{
    if (tile->step == STEP_CPU)
        return VECTORS[summed].lanes;
    return (int)min64(16 / DTYPES[summed].size, tile->step == STEP_MMA ? 2 : tile->item_columns);
}

static bool loads_packs(const product *job, const factor *x, int64_t lines, int64_t lanes)
{
    return factor_is_aligned(x, &job->batch, lanes) && (lies_along_terms(x) ? job->terms : lines) % lanes == 0;
}

static void define_staging(launch *call, const product *job, const product_tiling *tiling)
{
    const product_tile *tile = &tiling->tile;
    int64_t size = DTYPES[job->left.dtype].size,
            shares = max64(tile->rows, tile->columns) * tile->depth / call->group_size;
    int64_t lanes = min64(min64(16 / size, tile->step == STEP_MMA ? 8 : 4), shares);
    bool is_any = tiling->is_small, is_matrix = !is_any && !job->windows;
    launch_define(call, "HALVES", job->left.dtype == TLF_F16);
    launch_define(call, "FACTOR_LANES", lanes);
    launch_define_text(call, "FACTOR_PACK", bits_name(lanes * size));
    launch_define(call, "LEFT_ALONG_TERMS", is_any || lies_along_terms(&job->left));
    launch_define(call, "RIGHT_ALONG_TERMS", is_matrix && lies_along_terms(&job->right));
    launch_define(call, "LEFT_LANES", !is_any && loads_packs(job, &job->left, job->rows, lanes) ? lanes : 1);
    launch_define(call, "RIGHT_LANES", is_matrix && loads_packs(job, &job->right, job->columns, lanes) ? lanes : 1);
    launch_define(call, "WHOLE_CHANNELS", !is_any && job->windows && job->windows->channels % tile->depth == 0);
}

static WindowAxis window_axis(const patch_axis *along, int64_t pixel_stride)
{
    return (WindowAxis){along->patches, along->image, pixel_stride, along->stride, along->dilation, along->padding};
}

bool launch_tiled(tlf_context *context, const product *job, const product_tiling *tiling, const product_ending *ending,
                  product_alarm alarm)
{
    const product_tile *tile = &tiling->tile;
    tlf_dtype summed = sum_type(job->left.dtype);
    launch call;
    product_begin(&call, context, &FILES[tile->step], job, tiling, ending, result_lanes(tile, summed));
    launch_define(&call, "ITEM_ROWS", tile->item_rows);
    launch_define(&call, "ITEM_COLUMNS", tile->item_columns);
    if (alarm.word)
        launch_define(&call, "IS_RESERVE", 1);
    if (job->windows)
        launch_define_text(&call, "PIXEL", DTYPES[job->right.dtype].kernel_name);
    if (tile->step == STEP_CPU)
        launch_define_text(&call, "VECTOR", VECTORS[summed].name);
    else
        define_staging(&call, job, tiling);

    const image_windows *windows = job->windows ? job->windows : &(const image_windows){.channels = 0};
    LAUNCH_ADD_STRUCT(&call, Windows,
                      {windows->channels, windows->grid.x.window, window_axis(&windows->grid.y, windows->row_stride),
                       window_axis(&windows->grid.x, windows->column_stride)});
    return product_run(&call, tiling_count(tiling, job), alarm);
}
