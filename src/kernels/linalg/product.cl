/* What the products' kernels share. A group computes one tile of one matrix, or of one part of its sums:
 *
 *                      | right  |
 *                      |========|  TILE_DEPTH terms, which are one step
 *                      |        |
 *     left  ----+--+-- +--------+
 *               |==|   |  tile  |  TILE_ROWS
 *           ----+--+-- +--------+
 *                     TILE_COLUMNS
 *
 * The generated load is the *ending*, which makes an element of the output from an element of the product.
 *
 *   FACTOR       the type of both factors
 *   SUM          the type that the terms are added in. Integers are unsigned there, so that they wrap
 *   PRODUCT      the type of the product. PRODUCT_PACK is the plain bits of a pack of it
 *   LOGICAL      the factors are bools
 *   INEXACT      ... or floats, real or complex
 *   COMPLEX      ... or complex
 *   BATCH_RANK   axes that count the matrices
 *   PIXEL        if it is defined, the right factor is the patches of images of this type */

typedef SUM Sum;
typedef JOIN(FACTOR, _stored) Factor;
typedef JOIN(PRODUCT, _stored) Product;
typedef union {
    PRODUCT_PACK bits;
    Product lane[LANES];
} ProductPack;

#define sum_of(factor) ((Sum)JOIN(decode_, FACTOR)(factor))

#ifdef PIXEL
typedef JOIN(PIXEL, _stored) RightFactor;
#define sum_of_right(pixel) ((Sum)JOIN(decode_, PIXEL)(pixel))
#else
typedef Factor RightFactor;
#define sum_of_right sum_of
#endif

/* A CPU without a fused multiply-add would take very long to imitate one. */
#if IS_CPU
#define FUSED(a, b, c) mad(a, b, c)
#else
#define FUSED(a, b, c) fma(a, b, c)
#endif

#if LOGICAL
#define MULTIPLY_ADD(a, b, c) ((a) & (b) | (c))
#elif COMPLEX
#define MULTIPLY_ADD(a, b, c) FUSED((a).yy, (Sum)(-(b).y, (b).x), FUSED((a).xx, b, c))
#elif INEXACT
#define MULTIPLY_ADD FUSED
#else
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#endif

typedef struct {
    BatchAxis axes[BATCH_RANK];
} Batch;

#define PRODUCT_PARAMETERS                                                                                         \
    SOURCE_PARAMETERS, ProductSizes sizes, Batch batch, FactorStrides left_strides, FactorStrides right_strides,   \
        global const Factor *restrict left, global const RightFactor *restrict right, global Stored *restrict out, \
        global Product *restrict kept
#define WORK(number) work_of(number, sizes, batch, left_strides, right_strides)

/* One factor, as a tile sees it. */
typedef struct {
    FactorStrides strides; /* of its own matrix */
    index_t first_line, lines;
} Side;

typedef struct {
    Side left, right;
    index_t first_term, end_term;
    index_t start; /* where its matrix starts among those of all the parts */
} Work;

/* Rows of tiles that go across together, so that the groups at work share their reads in the cache. */
#define BAND (TILE_COLUMNS > TILE_ROWS ? 16u : 8u)

INLINE Work work_of(index_t number, ProductSizes sizes, Batch batch, FactorStrides left, FactorStrides right)
{
    const uint tile = take_digit(&number, sizes.tiles);
    const index_t start = number * sizes.rows * sizes.columns;
    UNROLLED (back, BATCH_RANK) {
        const BatchAxis axis = batch.axes[BATCH_RANK - 1 - back];
        const index_t coordinate = take_digit(&number, axis.length);
        left.offset += coordinate * axis.left_stride;
        right.offset += coordinate * axis.right_stride;
    }
    const uint down = (sizes.rows - 1) / TILE_ROWS + 1, across = (sizes.columns - 1) / TILE_COLUMNS + 1;
    const uint top = tile / (BAND * across) * BAND, height = min(BAND, down - top), within = tile - top * across;
    return (Work){{left, (index_t)(top + within % height) * TILE_ROWS, sizes.rows},
                  {right, (index_t)(within / height) * TILE_COLUMNS, sizes.columns},
                  number * sizes.span,
                  min(number * sizes.span + sizes.span, sizes.terms),
                  start};
}

INLINE index_t place_of(Side side, index_t line, index_t term)
{
    return side.strides.offset + line * side.strides.line + term * side.strides.term;
}
