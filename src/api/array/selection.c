#include "api/array/selection.h"

#include <inttypes.h>

#include <tilefire/tilefire.h>

#include "api/common/nonzero.h"
#include "api/common/notes.h"
#include "api/common/operands.h"
#include "engine/scope.h"
#include "engine/transfer.h"

static bool check_range(const tlf_array *indices, int axis, int64_t length)
{
    uint64_t farthest, highest;
    if (array_is_empty(indices))
        return true;
    if (!noted_maximum(indices, NOTED_DISTANCE, &farthest))
        return false;
    if (farthest < (uint64_t)length)
        return true;
    if (!read_integer(tlf_max(indices, TLF_ALL_AXES, NULL), &highest))
        return false;
    return FAIL(TLF_ERROR_INDEX, "index %s%" PRIu64 " is out of range for axis %d, of length %" PRId64,
                highest == farthest ? "" : "-", farthest + (highest != farthest), axis, length);
}

static tlf_array *index_offsets(const tlf_array *indices, int64_t length, int64_t stride)
{
    tlf_array *wide = tlf_cast(indices, TLF_I64);
    wide = tlf_where(tlf_signbit(wide), tlf_add(wide, tlf_int(wide, length)), wide);
    return tlf_mul(wide, tlf_int(wide, stride));
}

/* The mask covers the axes of `x` from `axis` on. */
static tlf_array *mask_offsets(const tlf_array *mask, const tlf_array *x, const layout *from, int axis)
{
    shape covered = mask->shape;
    layout placed = {0};
    for (int i = 0; i < covered.rank; i++) {
        if (covered.dims[i] != x->shape.dims[axis + i])
            return FAIL_NULL(TLF_ERROR_INDEX, "a mask of shape %s does not match shape %s at axis %d",
                             SHAPE_TEXT(&mask->shape), SHAPE_TEXT(&x->shape), axis + i);
        placed.strides[i] = from->strides[axis + i];
    }
    axes_merge(&covered, (layout *[]){&placed}, 1);

    tlf_array *positions = noted_nonzero(mask), *offsets = NULL;
    for (int i = 0; i < covered.rank; i++) {
        tlf_array *term = tlf_mul(coordinates_of(positions, &covered, i), tlf_int(mask, placed.strides[i]));
        offsets = i ? tlf_add(offsets, term) : term;
    }
    return offsets;
}

static int axes_taken(const tlf_subscript *entry)
{
    if (entry->kind == TLF_SUBSCRIPT_ARRAY && entry->array->dtype == TLF_BOOL)
        return entry->array->shape.rank;
    return entry->kind != TLF_SUBSCRIPT_NEW_AXIS && entry->kind != TLF_SUBSCRIPT_ELLIPSIS;
}

/* Finds how many axes no subscript names. */
static bool check_subscripts(const tlf_array *x, int count, const tlf_subscript *subscripts, int *unnamed)
{
    int ellipses = 0;
    int64_t taken = 0;
    for (const tlf_subscript *entry = subscripts; entry < subscripts + count; entry++) {
        if (entry->kind < TLF_SUBSCRIPT_AT || entry->kind > TLF_SUBSCRIPT_ELLIPSIS)
            return FAIL(TLF_ERROR_VALUE, "%d is not a kind of subscript", (int)entry->kind);
        if (entry->kind == TLF_SUBSCRIPT_ARRAY && !array_check_context(x, entry->array, "indices"))
            return false;
        if (entry->kind == TLF_SUBSCRIPT_ARRAY && dtype_is_inexact(entry->array->dtype))
            return FAIL(TLF_ERROR_INDEX, "the indices are %s, and must be integers or bool",
                        DTYPES[entry->array->dtype].name);
        ellipses += entry->kind == TLF_SUBSCRIPT_ELLIPSIS;
        taken += axes_taken(entry);
    }
    if (ellipses > 1)
        return FAIL(TLF_ERROR_INDEX, "an ellipsis may be given once, not %d times", ellipses);
    if (taken > x->shape.rank)
        return FAIL(TLF_ERROR_INDEX, "%" PRId64 " axes are indexed, and shape %s has %d", taken, SHAPE_TEXT(&x->shape),
                    x->shape.rank);
    *unnamed = x->shape.rank - (int)taken;
    return true;
}

static bool add_offsets(selection *out, tlf_array *term)
{
    if (term && out->offsets) {
        shape joint = out->offsets->shape;
        if (!shape_broadcast(&joint, &term->shape))
            return FAIL(TLF_ERROR_INDEX, "indices of shapes %s and %s do not broadcast",
                        SHAPE_TEXT(&out->offsets->shape), SHAPE_TEXT(&term->shape));
        term = tlf_add(out->offsets, term);
    }
    out->offsets = term;
    return term != NULL;
}

static bool append_axes(selection *out, const view *from, int axis, int count)
{
    for (int end = axis + count; axis < end; axis++)
        if (!axes_insert(&out->shape, &out->layout, out->shape.rank, from->shape.dims[axis],
                         from->layout.strides[axis]))
            return false;
    return true;
}

static bool apply_subscript(selection *out, const tlf_array *x, view *from, int axis, const tlf_subscript *entry)
{
    switch (entry->kind) {
    case TLF_SUBSCRIPT_AT:
        return axes_select(&from->shape, &from->layout, axis, entry->start);
    case TLF_SUBSCRIPT_RANGE:
        return axes_slice(&from->shape, &from->layout, axis, entry->start, entry->stop, entry->step) &&
               append_axes(out, from, axis, 1);
    case TLF_SUBSCRIPT_NEW_AXIS:
        return axes_insert(&out->shape, &out->layout, out->shape.rank, 1, 0);
    default:
        if (entry->array->dtype == TLF_BOOL)
            return add_offsets(out, mask_offsets(entry->array, x, &from->layout, axis));
        out->may_repeat = true;
        return add_offsets(out, index_offsets(entry->array, x->shape.dims[axis], from->layout.strides[axis]));
    }
}

/* Gives the offsets' axes their place among the others. */
static bool place_offsets(selection *out, int first)
{
    shape aligned = out->offsets->shape;
    for (int i = 0; i < aligned.rank; i++)
        if (!axes_insert(&out->shape, &out->layout, first + i, aligned.dims[i], 0))
            return false;
    while (first + aligned.rank < out->shape.rank)
        aligned.dims[aligned.rank++] = 1;
    out->offsets = tlf_reshape(out->offsets, aligned.rank, aligned.dims);
    return out->offsets && shape_check(&out->shape);
}

/* These checks wait for the device, so they come last. */
static bool check_ranges(const tlf_array *x, int count, const tlf_subscript *subscripts, int unnamed)
{
    int axis = 0;
    for (const tlf_subscript *entry = subscripts; entry < subscripts + count; entry++) {
        if (entry->kind == TLF_SUBSCRIPT_ARRAY && entry->array->dtype != TLF_BOOL &&
            !check_range(entry->array, axis, x->shape.dims[axis]))
            return false;
        axis += entry->kind == TLF_SUBSCRIPT_ELLIPSIS ? unnamed : axes_taken(entry);
    }
    return true;
}

bool select_by_subscripts(selection *out, const tlf_array *x, const layout *from, int count,
                          const tlf_subscript *subscripts)
{
    int unnamed, axis = 0;
    if (!check_subscripts(x, count, subscripts, &unnamed))
        return false;
    *out = (selection){0};
    view narrowed = {NULL, x->dtype, x->shape, *from};

    /* The axes of index arrays stand where those do if arrays and plain indices are one run, and otherwise first. */
    int runs = 0, first = 0;
    bool in_run = false;
    for (const tlf_subscript *entry = subscripts; entry < subscripts + count; entry++) {
        bool picks = entry->kind == TLF_SUBSCRIPT_AT || entry->kind == TLF_SUBSCRIPT_ARRAY;
        if (picks && !in_run)
            first = runs++ ? 0 : out->shape.rank;
        in_run = picks;

        bool is_ellipsis = entry->kind == TLF_SUBSCRIPT_ELLIPSIS;
        if (!(is_ellipsis ? append_axes(out, &narrowed, axis, unnamed)
                          : apply_subscript(out, x, &narrowed, axis, entry)))
            return false;
        axis += is_ellipsis ? unnamed : axes_taken(entry);
    }
    out->layout.offset = narrowed.layout.offset;
    return append_axes(out, &narrowed, axis, x->shape.rank - axis) &&
           (!out->offsets || (place_offsets(out, first) && check_ranges(x, count, subscripts, unnamed)));
}

bool select_along_axis(selection *out, const tlf_array *x, const layout *from, int axis, const tlf_array *indices)
{
    if (!shape_axis(&x->shape, &axis) || !array_check_context(x, indices, "indices") ||
        !check_integers(indices, "the indices"))
        return false;
    if (indices->shape.rank != x->shape.rank)
        return FAIL(TLF_ERROR_VALUE, "the indices have rank %d, and the array %d", indices->shape.rank, x->shape.rank);
    shape lines = x->shape;
    lines.dims[axis] = 1;
    *out = (selection){.shape = lines, .may_repeat = true};
    if (!shape_broadcast(&out->shape, &indices->shape))
        return FAIL(TLF_ERROR_INDEX, "indices of shape %s do not match shape %s beside axis %d",
                    SHAPE_TEXT(&indices->shape), SHAPE_TEXT(&x->shape), axis);
    out->offsets = tlf_add(scoped(array_positions(x->context, &lines, from)),
                           index_offsets(indices, x->shape.dims[axis], from->strides[axis]));
    return out->offsets && check_range(indices, axis, x->shape.dims[axis]);
}
