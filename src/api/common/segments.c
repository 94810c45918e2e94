#include "api/common/segments.h"

#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/nonzero.h"
#include "api/common/operands.h"
#include "backend/fold.h"
#include "engine/scope.h"

bool check_offsets(const tlf_array *offsets, int64_t length, interval *ends)
{
    if (!check_integers(offsets, "the offsets"))
        return false;
    if (offsets->shape.rank != 1 || array_is_empty(offsets))
        return FAIL(TLF_ERROR_VALUE, "the offsets have shape %s, and must be a vector of at least 1",
                    SHAPE_TEXT(&offsets->shape));
    tlf_array *wide = as_type(offsets, TLF_I64),
              *falls = tlf_less(slice_last(wide, 1, TLF_EDGE), slice_last(wide, 0, -1));
    tlf_array *facts[] = {tlf_select(wide, 0, 0), tlf_select(wide, 0, -1),
                          tlf_count_nonzero(falls, TLF_ALL_AXES, NULL)};
    int64_t found[3] = {0}, place = 0;
    if (tlf_to_host(tlf_stack(3, facts, 0), found, sizeof found) != TLF_OK)
        return false;
    *ends = (interval){found[0], found[1]};
    if (found[2] || ends->last < ends->first)
        return tlf_read_int(tlf_argmax(falls, TLF_ALL_AXES, NULL), &place) == TLF_OK &&
               FAIL(TLF_ERROR_VALUE, "offset %" PRId64 " is less than the one before it", place + 1);
    return (ends->first >= 0 && ends->last <= length) ||
           FAIL(TLF_ERROR_VALUE, "offset %" PRId64 " is outside 0 to %" PRId64,
                ends->first < 0 ? ends->first : ends->last, length);
}

tlf_array *segment_lengths(const tlf_array *offsets)
{
    return tlf_sub(slice_last(offsets, 1, TLF_EDGE), slice_last(offsets, 0, -1));
}

tlf_array *offsets_of_lengths(const tlf_array *lengths)
{
    return tlf_scan(tlf_pad(lengths, 1, (int64_t[]){1}, (int64_t[]){0}, TLF_BORDER_CONSTANT), TLF_SUM, 0,
                    TLF_OPTS(tlf_scan_opts, .dtype = TLF_I64));
}

bool read_total(const tlf_array *offsets, int64_t *total)
{
    return tlf_read_int(tlf_select(offsets, 0, -1), total) == TLF_OK;
}

tlf_array *segment_of_each(const tlf_array *offsets, int64_t length)
{
    if (!offsets)
        return NULL;
    return tlf_searchsorted(slice_last(offsets, 1, TLF_EDGE),
                            tlf_arange(offsets->context, offsets->dtype, 0, length, 1), 0,
                            TLF_OPTS(tlf_searchsorted_opts, .right = true));
}

tlf_array *remember(remembered *slot, tlf_array *x)
{
    tlf_array *earlier = NULL;
    if (!x || atomic_compare_exchange_strong(slot, &earlier, tlf_keep(x)))
        return x;
    tlf_release(x);
    return earlier;
}

void segments_forget(segments *parts)
{
    tlf_release(parts->long_ones);
    tlf_release(parts->tiles[0]);
    tlf_release(parts->tiles[1]);
}

static tlf_array *find_long_ones(const tlf_array *offsets)
{
    tlf_array *is_long = tlf_greater(segment_lengths(offsets), tlf_int(offsets, SHORT_SEGMENT));
    return is_long ? nonzero_positions(is_long) : NULL;
}

static tlf_array *find_tiles(tlf_context *context, tiled_segments cut)
{
    tlf_array *tiles = scoped(array_new(context, cut.offset_type, &(shape){2, {segment_tile_count(&cut) + 1, 2}}));
    cut.tiles = tiles ? array_buffer(tiles) : NULL;
    return tiles && launch_segment_tiles(context, &cut) ? tiles : NULL;
}

/* The caller releases the offsets, even if this fails. */
static bool cut_into_tiles(tiled_segments *cut, segments *parts, const combiner *fold, int64_t inner)
{
    tlf_context *context = parts->offsets->context;
    *cut = (tiled_segments){tlf_size(parts->offsets) - 1, parts->length, parts->offsets->dtype,
                            array_packed(parts->offsets), .stride = segment_stride(context, fold, inner)};
    remembered *slot = &parts->tiles[cut->stride < SHORT_SEGMENT];
    const tlf_array *long_ones = parts->long_ones, *tiles = *slot;
    if (!cut->offsets || (!long_ones && !(long_ones = remember(&parts->long_ones, find_long_ones(parts->offsets)))) ||
        (!tiles && !(tiles = remember(slot, find_tiles(context, *cut)))))
        return false;
    cut->tiles = array_buffer(tiles);
    cut->long_count = tlf_size(long_ones);
    cut->long_ones = array_buffer(long_ones);
    return true;
}

/* The result has the later axes of `like`. */
static tlf_array *fold_tiled(segments *parts, const tlf_array *values, const tlf_array *like, const combiner *fold,
                             const picked_rows *picked)
{
    shape dims = like->shape;
    dims.dims[0] = tlf_size(parts->offsets) - 1;
    tlf_array *result = scoped(array_new(like->context, fold->result, &dims));
    if (!result || array_is_empty(result))
        return result;
    int64_t inner = tlf_size(result) / dims.dims[0];
    expression elements;
    if (!array_input(values, fold->input, "segments", &elements))
        return NULL;
    tiled_segments cut;
    bool queued = cut_into_tiles(&cut, parts, fold, inner) &&
                  launch_segments(like->context, array_buffer(result), &elements, &cut, inner, fold, picked);
    buffer_release(cut.offsets);
    expression_release(&elements);
    return queued ? result : NULL;
}

tlf_array *fold_segments(segments *parts, const tlf_array *values, const combiner *fold)
{
    if (values && values->shape.dims[0] == 0) { /* a kernel may read an element that it does not use */
        shape dims = values->shape;
        dims.dims[0] = 1;
        values = tlf_zeros(values->context, values->dtype, dims.rank, dims.dims);
    }
    return values ? fold_tiled(parts, values, values, fold, NULL) : NULL;
}

tlf_array *fold_picked(segments *parts, const tlf_array *weights, const tlf_array *picks, const tlf_array *table,
                       const combiner *fold)
{
    if (!weights || !picks || !(table = as_type(table, fold->input)))
        return NULL;
    if (array_is_empty(weights) || array_is_empty(table)) {
        shape dims = table->shape;
        dims.dims[0] = tlf_size(parts->offsets) - 1;
        return tlf_zeros(table->context, fold->result, dims.rank, dims.dims);
    }
    picked_rows picked = {table->shape.dims[0], array_packed(table), NULL};
    picked.picks = picked.table ? array_packed(picks) : NULL;
    tlf_array *result = picked.picks ? fold_tiled(parts, weights, table, fold, &picked) : NULL;
    buffer_release(picked.picks);
    buffer_release(picked.table);
    return result;
}
