/* How an item of a CPU holds a tile: the sums, and a step of each factor, copied so that they are dense and decoded.
 *
 *   VECTOR   LANES sums */

typedef struct {
    Sum sums[TILE_ROWS][TILE_COLUMNS], left[TILE_ROWS][TILE_DEPTH], right[TILE_DEPTH][TILE_COLUMNS];
} Blocks;

#if LOGICAL
#define JOIN_SUMS(a, b) ((a) | (b))
#else
#define JOIN_SUMS(a, b) ((a) + (b))
#endif

typedef VECTOR __attribute__((may_alias)) Vector;
#define VECTORS (ITEM_COLUMNS / LANES)

/* ITEM_ROWS by ITEM_COLUMNS sums stay in registers for a whole step. */
INLINE void multiply(Blocks *blocks, size_t row, size_t column, size_t depth)
{
    Vector sums[ITEM_ROWS][VECTORS];
    UNROLLED (i, ITEM_ROWS)
        UNROLLED (j, VECTORS)
            sums[i][j] = 0;
    for (size_t k = 0; k < depth; k++) {
        const Vector *right = (const Vector *)&blocks->right[k][column];
        UNROLLED (i, ITEM_ROWS) {
            const Vector left = blocks->left[row + i][k];
            UNROLLED (j, VECTORS)
                sums[i][j] = MULTIPLY_ADD(left, right[j], sums[i][j]);
        }
    }
    UNROLLED (i, ITEM_ROWS) {
        Vector *total = (Vector *)&blocks->sums[row + i][column];
        UNROLLED (j, VECTORS)
            total[j] = JOIN_SUMS(total[j], sums[i][j]);
    }
}

typedef const Blocks *Results;
#define RESULT_PACKS (TILE_ROWS * TILE_COLUMNS / LANES)

INLINE uint2 take_results(Results results, uint number, Sum *sums)
{
    const uint row = number * LANES / TILE_COLUMNS, column = number * LANES % TILE_COLUMNS;
    FOR_LANES (l)
        sums[l] = results->sums[row][column + l];
    return (uint2)(row, column);
}
