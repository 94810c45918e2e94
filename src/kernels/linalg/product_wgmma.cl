/* The product on Hopper's tensor cores. Each half of a group takes 64 of the tile's 128 rows. The factors are 16 bits
 * wide and aligned, so they are copied straight into local memory, some steps ahead, in a ring of STAGES.
 *
 * An f32 is three planes of bf16: high, middle and low. Of their nine products, six matter. They go in from the least
 * up, so that the small ones are not lost. The tensor cores truncate as they add, so each step starts from zero and is
 * added outside. */

#define PLANE_BYTES ((TILE_ROWS + WIDTH) / 64 * BLOCK_BYTES)
#define STAGE_BYTES (PLANES * PLANE_BYTES)
#define STAGES (196608 / STAGE_BYTES < 4 ? 196608 / STAGE_BYTES : 4)
#define AHEAD (PLANES == 1 ? STAGES - 2 : STAGES - 1) /* with f16, one more stage is still being read */

/* An item copies one piece of 16 bytes in every 32 rows. Unless the tile `is_whole`, what lies past an edge becomes
 * zeros. */
INLINE void copy_tile(uint tile, global const ushort *data, Side side, index_t plane, uint lines, uint line_parts,
                      bool along_terms, index_t first, index_t end, bool is_whole)
{
    const uint row = get_local_id(0) / 8, piece = get_local_id(0) % 8;
    const index_t line_stride = along_terms ? side.strides.line : 1, term_stride = along_terms ? 1 : side.strides.term;
    const index_t own_line = side.first_line * line_parts + (along_terms ? row : piece * 8);
    const index_t own_term = first * PARTS + (along_terms ? piece * 8 : row);
    data += (index_t)(side.strides.offset + own_line * line_stride + own_term * term_stride);
    tile += row * 128 + ((piece ^ row) & 7) * 16;
    UNROLLED (k, lines / 32) {
        const uint line = k / 2 * 64 + (along_terms ? k % 2 * 32 : 0), term = along_terms ? 0 : k % 2 * 32;
        const offset_t lines_left = side.lines * line_parts - own_line - line,
                       terms_left = end * PARTS - own_term - term;
        const uint count = min(along_terms ? terms_left : lines_left, (offset_t)8);
        const uint bytes = lines_left > 0 && terms_left > 0 ? 2 * count : 0;
        UNROLLED (p, PLANES) {
            const uint to = tile + p * PLANE_BYTES + k * 4096;
            global const ushort *from = data + (offset_t)(line * line_stride + term * term_stride + p * plane);
            if (is_whole)
                asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(from) : "memory");
            else
                asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(to), "l"(from), "r"(bytes)
                             : "memory");
        }
    }
}

typedef struct {
    global const ushort *left, *right;
    index_t left_plane, right_plane;
} Planes;

INLINE void copy_tiles(uint stage, const Work *work, Planes planes, index_t first, bool is_whole)
{
    copy_tile(stage, planes.left, work->left, planes.left_plane, TILE_ROWS, 1, LEFT_ALONG_TERMS, first, work->end_term,
              is_whole);
    copy_tile(stage + TILE_ROWS / 64 * BLOCK_BYTES, planes.right, work->right, planes.right_plane, WIDTH, PARTS,
              RIGHT_ALONG_TERMS, first, work->end_term, is_whole);
}

INLINE void copy_step(uint ring, const Work *work, Planes planes, uint step)
{
    const uint stage = ring + step % STAGES * STAGE_BYTES;
    const index_t first = work->first_term + (index_t)step * TILE_DEPTH;
    if (work->left.first_line + TILE_ROWS <= work->left.lines &&
        work->right.first_line + TILE_COLUMNS <= work->right.lines && first + TILE_DEPTH <= work->end_term)
        copy_tiles(stage, work, planes, first, true);
    else if (first < work->end_term)
        copy_tiles(stage, work, planes, first, false);
    asm volatile("cp.async.commit_group;" ::: "memory");
}

INLINE void copy_first_steps(uint ring, Work work, Planes planes)
{
    UNROLLED (step, AHEAD)
        copy_step(ring, &work, planes, step);
}

INLINE void multiply_tile(float *sums, uint ring, Work work, Planes planes)
{
    float step_sums[WIDTH / 2] = {0};
    const uint steps = (work.end_term - work.first_term - 1) / TILE_DEPTH + 1;
#pragma unroll 1
    for (uint step = 0; step < steps; step++) {
        asm volatile("cp.async.wait_group %0; fence.proxy.async.shared::cta;" ::"n"(AHEAD - 1) : "memory");
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint stage = ring + step % STAGES * STAGE_BYTES;
        const uint rows = stage + get_local_id(0) / 128 * BLOCK_BYTES, columns = stage + TILE_ROWS / 64 * BLOCK_BYTES;

        /* The copies start as early as they can without leaving the tensor cores idle. */
#if PLANES == 1
        copy_step(ring, &work, planes, step + AHEAD);
        BEGIN_WGMMA();
        multiply(sums, rows, columns, true);
        COMMIT_WGMMA();
        AWAIT_EARLIER_WGMMA();
#else
        const uint middle = PLANE_BYTES, low = 2 * PLANE_BYTES;
        BEGIN_WGMMA();
        multiply(step_sums, rows + low, columns, false);
        copy_step(ring, &work, planes, step + AHEAD);
        BEGIN_WGMMA();
        multiply(step_sums, rows, columns + low, true);
        multiply(step_sums, rows + middle, columns + middle, true);
        multiply(step_sums, rows + middle, columns, true);
        multiply(step_sums, rows, columns + middle, true);
        multiply(step_sums, rows, columns, true);
        COMMIT_WGMMA();
        AWAIT_ALL_WGMMA(step_sums);
        UNROLLED (k, WIDTH / 2)
            sums[k] += step_sums[k];
#endif
    }
#if PLANES == 1
    AWAIT_ALL_WGMMA(sums);
#endif
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* A compute unit has room for one group, so that stays, and takes tile after tile. Where the results fit in the later
 * stages, the next tile's first steps are on their way during the ending. */
#define OVERLAPS (RESULT_BYTES <= (STAGES - AHEAD) * STAGE_BYTES)

KERNEL product(PRODUCT_PARAMETERS, index_t left_plane, index_t right_plane, index_t count, global const ulong *alarm,
               ulong ticket)
{
    local uchar memory[STAGES * STAGE_BYTES + 1024] __attribute__((aligned(16)));
    if (PLANES > 1 && *alarm == ticket)
        return;
    const Planes planes = {(global const ushort *)left, (global const ushort *)right, left_plane, right_plane};
    const uint lead = -(uint)(size_t)memory % 1024,
               ring = (uint)(size_t)memory + lead; /* the swizzle follows the address */
    local Product *results = (local Product *)(memory + lead + (OVERLAPS ? AHEAD * STAGE_BYTES : 0));

    copy_first_steps(ring, WORK(get_group_id(0)), planes);
#pragma unroll 1
    for (index_t number = get_group_id(0), next; number < count; number = next) {
        const Work work = WORK(number);
        next = number + get_num_groups(0);
        float sums[WIDTH / 2] = {0};
        multiply_tile(sums, ring, work, planes);
        if (OVERLAPS && next < count)
            copy_first_steps(ring, WORK(next), planes);
        put_results(results, sums, PLANES == 1 ? 1 : 1 / (SPLIT_SCALE * SPLIT_SCALE));
        barrier(CLK_LOCAL_MEM_FENCE);
        end_tile(SOURCE, &work, results, out, kept);
        if (!OVERLAPS && next < count) {
            barrier(CLK_LOCAL_MEM_FENCE);
            copy_first_steps(ring, WORK(next), planes);
        }
    }
}
