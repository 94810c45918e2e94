/* How a step's tiles go from global memory, through registers, into local memory, and how an item's sums come out.
 * Lines past the end repeat the last one, since their results are dropped. Terms past the end are zeros.
 *
 *   LEFT_ALONG_TERMS, RIGHT_ALONG_TERMS   neighbouring items load neighbouring terms, and not neighbouring lines
 *   LEFT_LANES, RIGHT_LANES               elements in one load: FACTOR_LANES, which are FACTOR_PACK as bits, or 1
 *   WHOLE_CHANNELS                        no step of a convolution goes past the last channel */

typedef struct {
    uint lines, lanes;
    bool along_terms;
} Form;

#define LEFT_FORM ((Form){TILE_ROWS, LEFT_LANES, LEFT_ALONG_TERMS})
#define RIGHT_FORM ((Form){TILE_COLUMNS, RIGHT_LANES, RIGHT_ALONG_TERMS})
#define LOADS(lines, lanes) (((lines)*TILE_DEPTH / (lanes) + GROUP - 1) / GROUP) /* of one item */

typedef union {
    Factor lane[FACTOR_LANES];
    FACTOR_PACK bits;
} Loading;

/* The line and the term, in the tile, at which an item's load starts. In a thin tile, several items do the same one. */
INLINE uint2 spot_of(Form form, uint load)
{
    const uint pitch = form.along_terms ? TILE_DEPTH : form.lines, size = form.lines * TILE_DEPTH;
    const uint own = (uint)get_local_id(0) * form.lanes % size, earlier = load * GROUP * form.lanes;
    const uint2 spot = (uint2)(own / pitch + earlier / pitch, own % pitch + earlier % pitch);
    return form.along_terms ? spot : spot.yx;
}

INLINE void fetch(Loading *held, Form form, global const Factor *data, Side side, index_t first, index_t end)
{
    UNROLLED (k, LOADS(form.lines, form.lanes)) {
        const uint2 spot = spot_of(form, k);
        const index_t line = min(side.first_line + spot.x, side.lines - (form.along_terms ? 1 : form.lanes));
        global const Factor *from = data + place_of(side, line, first + spot.y);
        if (form.lanes > 1)
            held[k].bits = first + spot.y < end ? *(global const FACTOR_PACK *)from : (FACTOR_PACK)0;
        else
            held[k].lane[0] = first + spot.y < end ? *from : (Factor)0;
    }
}

INLINE void put(local Term *tile, Form form, const Loading *held)
{
    UNROLLED (k, LOADS(form.lines, form.lanes)) {
        const uint2 spot = spot_of(form, k), along = form.along_terms ? (uint2)(0, 1) : (uint2)(1, 0);
        local Term *to = tile + tile_place(form.lines, form.along_terms, spot.x, spot.y);
        const uint stride = tile_place(form.lines, form.along_terms, along.x, along.y);
        if (form.lanes > 1 && stride == 1 && sizeof(Term) == sizeof(Factor))
            *(local FACTOR_PACK *)to = held[k].bits;
        else
            UNROLLED (l, form.lanes)
                to[l * stride] = term_of(held[k].lane[l]);
    }
}

#ifdef PIXEL
typedef RightFactor RightLoading;

INLINE void fetch_patches(RightFactor *held, const Windows *windows, global const RightFactor *pixels, Side side,
                          index_t first, index_t end)
{
    UNROLLED (k, LOADS(TILE_COLUMNS, 1)) {
        const uint2 spot = spot_of(RIGHT_FORM, k);
        const Pixel corner = corner_of(windows, side, min(side.first_line + spot.x, side.lines - 1));
        const Pixel tap = tap_of(windows, side, WHOLE_CHANNELS ? first : first + spot.y);
        const bool exists = is_in_image(windows, corner, tap) & ((WHOLE_CHANNELS ? first : first + spot.y) < end);
        const index_t place = corner.offset + tap.offset + (WHOLE_CHANNELS ? spot.y * side.strides.term : 0);
        held[k] = exists ? pixels[place] : (RightFactor)0;
    }
}

INLINE void put_patches(local Term *tile, const RightFactor *held)
{
    UNROLLED (k, LOADS(TILE_COLUMNS, 1)) {
        const uint2 spot = spot_of(RIGHT_FORM, k);
        tile[tile_place(TILE_COLUMNS, false, spot.x, spot.y)] = term_of_right(held[k]);
    }
}
#else
typedef Loading RightLoading;
#endif

typedef const Sum *Results;
#define RESULT_PACKS (ITEM_ROWS * ITEM_COLUMNS / LANES)

INLINE uint2 take_results(Results results, uint number, Sum *sums)
{
    FOR_LANES (l)
        sums[l] = results[number * LANES + l];
    return (uint2)(row_of(number * LANES / ITEM_COLUMNS), column_of(number * LANES % ITEM_COLUMNS));
}
