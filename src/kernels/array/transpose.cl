/* What both shapes of transpose share. They move bits, so one variant serves every type of a size.
 *
 *   ELEMENT      an unsigned type of that size, which is ELEMENT_BYTES
 *   CONJUGATE    flip the sign of the element's second half
 *   BATCH_RANK   axes besides the two that are exchanged; at least 1 */

typedef ELEMENT Element;

#if !CONJUGATE
#define conjugated(x) (x)
#elif ELEMENT_BYTES == 8
#define conjugated(x) ((x) ^ (1ul << 63))
#else
#define conjugated(x) ((x) ^ (uint4)(0, 0, 0, 1u << 31))
#endif

INLINE index_t batch_offset(const KParam *batch, index_t matrix)
{
    index_t offset = batch->offset;
    UNROLLED (back, BATCH_RANK - 1) {
        const index_t dim = batch->dims[BATCH_RANK - 1 - back];
        offset += matrix % dim * (index_t)batch->strides[BATCH_RANK - 1 - back];
        matrix /= dim;
    }
    return offset + matrix * (index_t)batch->strides[0];
}

/* Two tiles that mirror each other, by the corner of one. */
typedef struct {
    index_t matrix, top, left;
    bool exists;
} Pair;

/* Tile row i meets the tile columns from i to half way round, which makes each pair once; but with an even number
 * of tiles, those exactly half way would meet twice. */
INLINE Pair pair_of(index_t number, Square square, uint tile_side)
{
    const index_t tiles = square.tiles.value;
    const index_t distance = take_digit(&number, square.distances), i = take_digit(&number, square.tiles);
    const index_t j = i + distance < tiles ? i + distance : i + distance - tiles;
    return (Pair){number, i * tile_side, j * tile_side, 2 * distance != tiles || i < j};
}
