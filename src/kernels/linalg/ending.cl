/* Puts a tile's sums through the ending, and stores what comes out. The kernel's own files come first, and give:
 *
 *   Results, take_results(results, number, sums)   gives a pack of sums, and returns its row and column in the tile
 *   RESULT_PACKS                                   how many of those an item has
 *
 *   PRODUCT_SLOT   the scalar of the ending that stands for an element of it
 *   KEEPS          the product itself is stored too
 *   PACKS_ALIGN    every pack lies within a row, and is aligned in the output, whose layout is BESIDE the leaves'
 *   IS_BARE        the ending is the product itself */

#define AT_ONCE \
    (RESULT_PACKS % 4 || IS_BARE ? 1 : LANES > 4 ? 2 : 4) /* so that the ending's loads are in flight together */

typedef struct {
    index_t i;
    uint count;
    OutPack values;
    ProductPack product;
} Ended;

/* A pack outside the matrix is worked out all the same, at a place inside it. */
INLINE Ended end_pack(Source *source, const Work *work, Results results, uint number)
{
    Sum sums[LANES];
    const uint2 spot = take_results(results, number, sums);
    const index_t row = work->left.first_line + spot.x, column = work->right.first_line + spot.y;
    const index_t columns = work->right.lines;
    const bool is_inside = row < work->left.lines && column < columns;
    Ended ended = {work->start + (is_inside ? row * columns + column : 0)};
    ended.count = !is_inside ? 0 : PACKS_ALIGN ? LANES : min(columns - column, (index_t)LANES);
    FOR_LANES (l) {
        source->PRODUCT_SLOT = sums[l];
        ended.product.lane[l] = JOIN(encode_, PRODUCT)(source->PRODUCT_SLOT);
#if IS_BARE /* storing it will round it */
        ended.values.lane[l] = sums[l];
#else
        if (!IS_SIMULATOR || ended.count) /* it would report a race for a value that is thrown away */
            ended.values.lane[l] = load(source, ended.i + (PACKS_ALIGN || l < ended.count ? l : 0));
#endif
    }
    return ended;
}

INLINE void store_ended(const Source *source, Ended ended, Target target, global Product *kept)
{
#if PACKS_ALIGN
    if (ended.count)
        store_pack(target, locate(&source->geometry, ended.i).at[BESIDE], ended.values);
    if (ended.count && KEEPS)
        *(global PRODUCT_PACK *)(kept + ended.i) = ended.product.bits;
#else
    FOR_LANES (l) {
        if (l < ended.count)
            store(target, locate(&source->geometry, ended.i + l).at[BESIDE], ended.values.lane[l]);
        if (l < ended.count && KEEPS)
            kept[ended.i + l] = ended.product.lane[l];
    }
#endif
}

INLINE void end_tile(Source source, const Work *work, Results results, global Stored *out, global Product *kept)
{
#pragma unroll(IS_BARE && !IS_CPU ? RESULT_PACKS : 1)
    for (uint first = 0; first < RESULT_PACKS; first += AT_ONCE) {
        Ended ended[AT_ONCE];
        UNROLLED (k, AT_ONCE)
            ended[k] = end_pack(&source, work, results, first + k);
        UNROLLED (k, AT_ONCE)
            store_ended(&source, ended[k], (Target){out, 0}, kept);
    }
}
