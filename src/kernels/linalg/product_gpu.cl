/* The tiled product. A step's file gives the arithmetic, and cuts a step into SLICES. Nothing waits for what it has
 * just asked for: while an item multiplies one slice, it reads the next from local memory, the next step's tiles are
 * going into the other half of that, and those of the step after are on their way from global memory.
 *
 *   IS_RESERVE   it runs only if `alarm` holds the `ticket`: see split.cl */

typedef struct {
    Term left[TILE_SIZE(TILE_ROWS, LEFT_ALONG_TERMS)] __attribute__((aligned(16)));
    Term right[TILE_SIZE(TILE_COLUMNS, RIGHT_ALONG_TERMS)] __attribute__((aligned(16)));
} Tiles;

typedef struct {
    Loading left[LOADS(TILE_ROWS, LEFT_LANES)];
    RightLoading right[LOADS(TILE_COLUMNS, RIGHT_LANES)];
} Held;

INLINE void fetch_step(Held *held, const Work *work, const Windows *windows, global const Factor *left,
                       global const RightFactor *right, index_t first)
{
    fetch(held->left, LEFT_FORM, left, work->left, first, work->end_term);
#ifdef PIXEL
    fetch_patches(held->right, windows, right, work->right, first, work->end_term);
#else
    fetch(held->right, RIGHT_FORM, right, work->right, first, work->end_term);
#endif
}

INLINE void put_step(local Tiles *tiles, const Held *held)
{
    put(tiles->left, LEFT_FORM, held->left);
#ifdef PIXEL
    put_patches(tiles->right, held->right);
#else
    put(tiles->right, RIGHT_FORM, held->right);
#endif
}

KERNEL product(PRODUCT_PARAMETERS, Windows windows, global const ulong *alarm, ulong ticket)
{
    local Tiles tiles[2];
#if IS_RESERVE
    if (*alarm != ticket)
        return;
#endif
    const Work work = WORK(get_group_id(0));
    Sum sums[ITEM_ROWS * ITEM_COLUMNS];
    UNROLLED (k, ITEM_ROWS * ITEM_COLUMNS)
        sums[k] = 0;

    Held held;
    fetch_step(&held, &work, &windows, left, right, work.first_term);
    put_step(tiles, &held);
    fetch_step(&held, &work, &windows, left, right, work.first_term + TILE_DEPTH);
    barrier(CLK_LOCAL_MEM_FENCE);
    Fragments now = read_fragments(tiles->left, tiles->right, 0);

    uint turn = 0;
#pragma unroll 1
    for (index_t first = work.first_term; first < work.end_term; first += TILE_DEPTH) {
        UNROLLED (slice, SLICES - 1) {
            const Fragments next = read_fragments(tiles[turn].left, tiles[turn].right, slice + 1);
            multiply(sums, &now);
            now = next;
        }
        turn ^= 1;
        put_step(tiles + turn, &held);
        fetch_step(&held, &work, &windows, left, right, first + 2 * TILE_DEPTH);
        barrier(CLK_LOCAL_MEM_FENCE);
        const Fragments next = read_fragments(tiles[turn].left, tiles[turn].right, 0);
        multiply(sums, &now);
        now = next;
    }

    Sum results[ITEM_ROWS * ITEM_COLUMNS]; /* the ending's loop may keep these in memory, which `sums` must never be */
    UNROLLED (k, ITEM_ROWS * ITEM_COLUMNS)
        results[k] = sums[k];
    end_tile(SOURCE, &work, results, out, kept);
}
