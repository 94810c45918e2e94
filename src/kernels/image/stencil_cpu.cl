/* An item takes a tile at a time. It copies the rows of the tile's input into the cache, with their borders, and
 * computes each row of results as soon as the last row that it needs is there. */

#if TILED
INLINE void fill_row(In *row, const Input *input, Point start, uint count)
{
    const Point size = input->field.size;
    const Point line = {folded_back(start.z, size.z), folded_back(start.y, size.y), 0};
    const index_t base = flatten(input->image, line, size), width = lies_in(line, size) ? size.x : 0;
    for (size_t k = 0; k < count;) {
        const index_t x = start.x + k;
        if (x < width && x + LANES <= width) {
            const index_t packs = min((index_t)(count - k + LANES - 1), width - x) / LANES;
            for (index_t p = 0; p < packs; p++, k += LANES) {
                expect_pack(&input->source, base + x + p * LANES + (TILE_Y > 1 ? width : TILE_X));
                const Pack pack = load_pack(&input->source, base + x + p * LANES);
                FOR_LANES (l)
                    row[k + l] = pack.lane[l];
            }
        } else {
            const index_t stands_for = folded_back(x, size.x);
            row[k++] = stands_for < width ? load(&input->source, base + stands_for) : input->fill;
        }
    }
}
#endif

#define STRETCH 256 /* results that are computed before any is stored */

/* A batch of one leaves the loop over the row for the compiler to turn into vectors, which it does well if there is no
 * loop inside. */
INLINE void compute_row(Target target, Around start, Given given, uint width)
{
    index_t i = flatten(start.input->image, start.result, start.input->field.results);
    for (size_t x = 0; x < width; x += STRETCH, i += STRETCH) {
        const size_t count = min(width - x, (size_t)STRETCH);
        Out results[STRETCH] __attribute__((aligned(64)));
#if BATCH == 1 && IS_CPU
#pragma clang loop vectorize_width(LANES)
#endif
        for (size_t k = 0; k < count; k += BATCH) {
            Around around = start;
            around.result.x += x + k;
            around.staged += TILED ? x + k : 0;
            apply(results + k, BATCH, around, given);
        }
        size_t k = 0;
        for (; k + LANES <= count; k += LANES) {
            OutPack pack;
            FOR_LANES (l)
                pack.lane[l] = results[k + l];
            store_pack(target, i + k, pack);
        }
#pragma unroll 1
        for (; k < count; k++)
            store(target, i + k, results[k]);
    }
}

KERNEL stencil(SOURCE_PARAMETERS, Field field, In fill, global Stored *restrict out GIVEN_PARAMETERS, index_t count,
               index_t span)
{
#if TILED
    In tile[STAGED_Z * STAGED_Y * STAGED_X + LANES]; /* a row's last pack may run over, into one that is filled later */
#endif
    Input input = {SOURCE, field, fill};
    const Point lag = {TILED ? TAPS_Z(field) - 1 : 0, TILED ? TAPS_Y(field) - 1 : 0, TAPS_X(field) - 1};
    const index_t start = get_global_id(0) * span;
    for (index_t number = start; number < min(start + span, count); number++) {
        const Point first = enter_tile(&input, number);
        const Point size = {min(field.results.z - first.z, (index_t)TILE_Z),
                            min(field.results.y - first.y, (index_t)TILE_Y),
                            min(field.results.x - first.x, (index_t)TILE_X)};
        for (index_t z = 0; z < size.z + lag.z; z++) {
            for (index_t y = 0; y < size.y + lag.y; y++) {
                Around around = {&input, plus(first, (Point){z - lag.z, y - lag.y, 0})};
#if TILED
                fill_row(tile + (z * STAGED_Y + y) * STAGED_X, &input,
                         plus(plus(first, field.origin), (Point){z, y, 0}), size.x + lag.x);
                if (z < lag.z || y < lag.y)
                    continue;
                around.staged = tile + ((z - lag.z) * STAGED_Y + y - lag.y) * STAGED_X;
#else
                around.interior = is_interior(&field, first);
#endif
                compute_row((Target){out}, around, GIVEN, size.x);
            }
        }
    }
}
