#include "backend/array.h"
#include "backend/elementwise.h"
#include "backend/opencl/launch/elements.h"
#include "backend/opencl/launch/tuning.h"
#include "kernels/array/embedded.h"
#include "kernels/array/transpose_arguments.h"
#include "kernels/common/kparam.h"

#define TRANSPOSE_FILES embedded_kparam_h, embedded_transpose_arguments_h, embedded_transpose_cl
static const kernel_files TRANSPOSE_GPU = {"transpose", .texts = {TRANSPOSE_FILES, embedded_transpose_gpu_cl}};
static const kernel_files TRANSPOSE_CPU = {"transpose",
                                           .texts = {TRANSPOSE_FILES, embedded_turn_cl, embedded_transpose_cpu_cl}};

enum {
    LEAST_MATRIX = 256, /* elements; in a smaller one, gathering wastes less than a tile does */
    CACHED_SHARE = 4,   /* of a large array: so much stays in the cache, and is not worth a program of its own */
    LEAST_FITTED = 1 << 18,
    TILE_ELEMENTS = 4096,
    SKINNY_BYTES = 256, /* of a fitted tile, for each unit of the tuned width */
    CPU_BLOCK = 16,
    CPU_RUN_BYTES = 1024, /* of an output row, in one tile */
    CPU_SKINNY_SIDE = 512,
    CPU_SIDE = 64,
};

typedef struct tile_shape {
    int64_t width, height;
} tile_shape;

/* Gathers every axis but two into a KParam, and returns their number, at least 1. */
static int batch_axes(KParam *batch, const shape *dims, const layout *placed, int first, int second)
{
    int rank = 0;
    *batch = (KParam){.offset = placed->offset, .dims = {1}};
    for (int axis = 0; axis < dims->rank; axis++) {
        if (axis != first && axis != second && dims->dims[axis] > 1) {
            batch->dims[rank] = dims->dims[axis];
            batch->strides[rank++] = placed->strides[axis];
        }
    }
    return (int)max64(rank, 1);
}

static void begin(launch *call, tlf_context *context, const view *in, bool conjugate, int batch_rank)
{
    const device_traits *traits = context_traits(context);
    launch_begin(call, context, traits->gpu_shape ? &TRANSPOSE_GPU : &TRANSPOSE_CPU,
                 max64(shape_size(&in->shape), buffer_reach(in->buffer, in->dtype)), launch_plain_group(traits));
    elements_define(call, in->dtype);
    launch_define(call, "CONJUGATE", conjugate);
    launch_define(call, "BATCH_RANK", batch_rank);
}

/* A GPU group takes one tile, and a CPU item a batch of them. */
static bool run_tiles(launch *call, const char *kernel, int64_t tiles, int64_t tile_bytes)
{
    return call->traits->gpu_shape ? launch_run(call, kernel, tiles)
                                   : launch_run_spans(call, kernel, tiles, launch_batch(call, tiles, tile_bytes));
}

/* A skinny matrix gets a tile that holds its short side exactly. That side is then a constant of the program, which
 * is worth building only for a large array. Returns false if the tile would be too stubby to read whole sectors. */
static bool fit_skinny(launch *call, tile_shape *tile, tile_shape matrix, const view *in, int64_t most_area)
{
    int64_t elements = shape_size(&in->shape), side = min64(matrix.width, matrix.height);
    call->tile = tile_width(call->traits, TUNE_TRANSPOSE_SKINNY, elements);
    int64_t area = min64(most_area, call->tile * SKINNY_BYTES / DTYPES[in->dtype].size);
    if (elements < LEAST_FITTED || side * 32 >= area)
        return false;
    int64_t length = floor_pow2(area * 4 / 3 / side);
    *tile = side == matrix.width ? (tile_shape){side, min64(length, matrix.height)}
                                 : (tile_shape){min64(length, matrix.width), side};
    return true;
}

static tile_shape define_gpu_tile(launch *call, const view *in, int64_t rows, int64_t columns)
{
    int size = DTYPES[in->dtype].size;
    int64_t area = min64(TILE_ELEMENTS, floor_pow2(call->traits->local_bytes / 2 / size));
    tile_shape tile;
    if (!fit_skinny(call, &tile, (tile_shape){columns, rows}, in, area)) {
        /* Writes that start within a cache line cost most, so ragged rows get tiles that are narrow and tall. */
        bool ragged = rows * size % 64 != 0;
        call->tile = tile_width(call->traits, ragged ? TUNE_TRANSPOSE_RAGGED : TUNE_TRANSPOSE, rows * columns);
        tile = (tile_shape){call->tile, min64(area / call->tile, ragged && rows > 1024 ? 128 : 64)};
    }
    launch_define(call, "TX", tile.width);
    launch_define(call, "TY", tile.height);
    return tile;
}

static tile_shape define_cpu_tile(launch *call, const view *in, int64_t rows, int64_t columns)
{
    int size = DTYPES[in->dtype].size;
    if (min64(rows, columns) < CPU_BLOCK) {
        launch_define(call, "SKINNY", 1);
        return (tile_shape){CPU_SKINNY_SIDE, CPU_SKINNY_SIDE};
    }
    tile_shape tile = {max64(call->traits->private_bytes / CPU_RUN_BYTES / 2, CPU_BLOCK), CPU_RUN_BYTES / size};
    launch_define(call, "WIDTH", tile.width);
    launch_define(call, "HEIGHT", tile.height);
    launch_define(call, "STREAMING", launch_streams(call, shape_size(&in->shape) * size));
    return tile;
}

/* The input runs fastest along axis `across`, and the output along the last. */
static bool transpose(tlf_context *context, buffer *out, const view *in, int across, bool conjugate)
{
    int down = in->shape.rank - 1, size = DTYPES[in->dtype].size;
    int64_t rows = in->shape.dims[down], columns = in->shape.dims[across];
    layout dense = layout_dense(&in->shape);
    KParam from, to;
    batch_axes(&to, &in->shape, &dense, across, down);

    launch call;
    begin(&call, context, in, conjugate, batch_axes(&from, &in->shape, &in->layout, across, down));
    tile_shape tile =
        call.traits->gpu_shape ? define_gpu_tile(&call, in, rows, columns) : define_cpu_tile(&call, in, rows, columns);
    const Matrix matrix = {
        .rows = rows,
        .columns = columns,
        .row_stride = in->layout.strides[down],
        .column_stride = in->layout.strides[across],
        .out_stride = dense.strides[across],
        .across = ceil_div(columns, tile.width),
        .down = ceil_div(rows, tile.height),
        .width = tile.width,
        .height = tile.height,
    };

    launch_add_part(&call, in->buffer, out->used_bytes);
    launch_add_buffer(&call, out);
    LAUNCH_ADD_STRUCT(&call, Matrix, matrix);
    launch_add_bytes(&call, &from, sizeof from);
    launch_add_bytes(&call, &to, sizeof to);
    return run_tiles(&call, "transpose", shape_size(&in->shape) / (rows * columns) * matrix.across * matrix.down,
                     min64(tile.width, columns) * min64(tile.height, rows) * size);
}

static bool copy_untiled(tlf_context *context, buffer *out, view in, bool conjugate)
{
    expression elements, conjugated;
    if (!conjugate)
        in.dtype = dtype_of_bits(DTYPES[in.dtype].size);
    expression_of_view(&elements, &in);
    conjugate = conjugate && expression_join(&conjugated, OP_CONJ, in.dtype, &in.shape, &elements);
    view dense = {out, in.dtype, in.shape, layout_dense(&in.shape)};
    bool queued = launch_map(context, &dense, conjugate ? &conjugated : &elements);
    if (conjugate)
        expression_release(&conjugated);
    expression_release(&elements);
    return queued;
}

bool launch_copy(tlf_context *context, buffer *out, const view *in, bool conjugate)
{
    view merged = *in;
    axes_merge(&merged.shape, (layout *[]){&merged.layout}, 1);
    conjugate = conjugate && DTYPES[in->dtype].kind == KIND_COMPLEX;

    int across = layout_fastest_axis(&merged.layout, &merged.shape), last = merged.shape.rank - 1;
    bool turns = across != last && merged.layout.strides[last] != 0 &&
                 merged.shape.dims[across] * merged.shape.dims[last] >= LEAST_MATRIX &&
                 shape_size(&merged.shape) >= context_traits(context)->large_size / CACHED_SHARE;
    if (!turns)
        return copy_untiled(context, out, merged, conjugate);
    return transpose(context, out, &merged, across, conjugate) ||
           RETRY_NARROWER(context, launch_copy(context, out, in, conjugate));
}

bool launch_transpose_in_place(tlf_context *context, const view *square, bool conjugate)
{
    /* Exchanging rows and columns is the same job whichever is which, so call the closer ones columns. */
    int last = square->shape.rank - 1, size = DTYPES[square->dtype].size;
    const int64_t *strides = &square->layout.strides[last - 1], side = square->shape.dims[last];
    bool swapped = abs64(strides[0]) < abs64(strides[1]);

    launch call;
    KParam batch;
    begin(&call, context, square, conjugate && DTYPES[square->dtype].kind == KIND_COMPLEX,
          batch_axes(&batch, &square->shape, &square->layout, last - 1, last));
    launch_define(&call, "IN_PLACE", 1);
    int64_t tile = CPU_SIDE;
    if (call.traits->gpu_shape) {
        tile = min64(tile_width(call.traits, TUNE_TRANSPOSE_IN_PLACE, side), 64);
        while (2 * tile * (tile + 1) * size > call.traits->local_bytes)
            tile /= 2;
        launch_define_tile(&call, (int)tile);
    }
    launch_define(&call, call.traits->gpu_shape ? "TY" : "SIDE", tile);

    int64_t tiles = ceil_div(side, tile), distances = tiles / 2 + 1;
    launch_add_buffer(&call, square->buffer);
    call.moved_bytes = 2 * shape_size(&square->shape) * DTYPES[square->dtype].size;
    LAUNCH_ADD_STRUCT(&call, Square,
                      {.side = side,
                       .row_stride = strides[swapped],
                       .column_stride = strides[!swapped],
                       .tiles = tiles,
                       .distances = distances});
    launch_add_bytes(&call, &batch, sizeof batch);
    return run_tiles(&call, "transpose_in_place", shape_size(&square->shape) / (side * side) * tiles * distances,
                     min64(tile, side) * min64(tile, side) * size) ||
           RETRY_NARROWER(context, launch_transpose_in_place(context, square, conjugate));
}
