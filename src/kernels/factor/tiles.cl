/* Small matrices in local memory. A group holds a tile for each of its teams, and they go through the same steps
 * together. The whole group moves the tiles in and out, so that neighbours touch neighbouring memory however small a
 * team is. No result depends on the size of a team.
 *
 *   ROOM    the Numbers in all of a group's tiles
 *   ROWS... if defined, the fields of Tasks from `rows` on, so that the compiler knows them */

#if GROUP > 1
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)
#else
#define SYNC()
#endif

/* On a CPU, GPU-shaped kernels compile much sooner with their loops whole. */
#if defined(ROWS) && ROWS <= PANEL && !(IS_CPU && GROUP > 1)
#define IS_KNOWN 1
#define UNROLLED_IF_KNOWN _Pragma("unroll")
#else
#define IS_KNOWN 0
#define UNROLLED_IF_KNOWN
#endif

typedef struct {
    Tasks tasks;
    local Number *room, *tile, *spare;
    uint rows, columns, extra, lane, lanes;
    index_t matrix, part;
    bool reports; /* it is a matrix's first part. Teams past the end repeat the last task, and store nothing */
} Work;

#define AT(i, j) work->tile[(i) * (uint)work->tasks.pitch + (j)]

/* Loops over what is this lane's in a range. */
#define FOR_OWN(i, first, end) for (uint i = (first) + work->lane; i < (end); i += work->lanes)

/* The same for a rectangle, in two loops. As many lanes lie across it as its width can use, and the rest go down.
 * The outer loop leaves that split in `shift`, for the inner one. */
#define FOR_OWN_COLUMNS(j, first, end)                                                 \
    for (uint shift = min(32 - clz((uint)((end) - (first)-1)), 31 - clz(work->lanes)), \
              j = (first) + (work->lane & ((1u << shift) - 1));                        \
         j < (end); j += 1u << shift)
#define FOR_OWN_ROWS(i, end)                                                   \
    UNROLLED_IF_KNOWN for (uint top = 0, i = work->lane >> shift; top < (end); \
                           top += work->lanes >> shift, i += work->lanes >> shift) if (i < (end))

/* Takes column k, times a factor, from this lane's rows of column j. The compiler cannot move a load above a store, so
 * several rows are loaded before any is stored. */
#define TAKE_FROM_OWN_ROWS(j, k, factor, first, end) \
    take_from_rows(work, j, k, factor, (first) + (work->lane >> shift), end, work->lanes >> shift)

/* The product is rounded, as the multiplier in it was. So a row of small integers that is a multiple of another nearly
 * always cancels exactly, and the matrix is seen to be singular. */
INLINE Number less_rounded_product(Number sum, Number a, Number b)
{
    const Number product = times(a, b);
    return sum - product;
}

INLINE void take_from_rows(const Work *work, uint j, uint k, Number factor, uint first, uint end, uint step)
{
    for (; first + 3 * step < end; first += 4 * step) {
        Number x[4];
        UNROLLED (u, 4)
            x[u] = less_rounded_product(AT(first + u * step, j), AT(first + u * step, k), factor);
        UNROLLED (u, 4)
            AT(first + u * step, j) = x[u];
    }
#pragma nounroll
    for (; first < end; first += step)
        AT(first, j) = less_rounded_product(AT(first, j), AT(first, k), factor);
}

INLINE index_t task_number(const Tasks *tasks, uint team)
{
    return (index_t)get_group_id(0) * (GROUP / (uint)tasks->lanes) + team;
}

INLINE Work work_of(Tasks tasks, local Number *room)
{
#ifdef ROWS
    tasks = (Tasks){tasks.count, tasks.parts, ROWS, COLUMNS, EXTRA, PITCH, SPARE, SIZE, TEAM};
#endif
    const uint lanes = tasks.lanes, team = (uint)get_local_id(0) / lanes;
    const index_t number = task_number(&tasks, team);
    index_t matrix = min(number, tasks.count - 1);
    const index_t part = take_digit(&matrix, tasks.parts);
    local Number *tile = room + team * (uint)tasks.size;
    return (Work){tasks,      room,          tile,        tile + tasks.spare,
                  tasks.rows, tasks.columns, tasks.extra, (uint)get_local_id(0) % lanes,
                  lanes,      matrix,        part,        part == 0 && number < tasks.count};
}

#define BEGIN_WORK           \
    local Number room[ROOM]; \
    const Work own = work_of(tasks, room), *work = &own

/* A rectangle of a tile. In part p, it stands for what starts at (p * down, p * across) of a matrix. */
typedef struct {
    uint top, left, rows, columns, down, across;
} Region;

typedef struct {
    uint in_room;
    index_t in_block;
    bool is_inside, is_own;
} Spot;

/* Element e of the region in all the group's tiles. A region that every part has is the first part's own. */
INLINE Spot spot_of(const Work *work, Region region, Block block, uint e)
{
    const uint area = region.rows * region.columns, team = e / area, i = e % area / region.columns;
    const uint j = e % area % region.columns;
    const index_t number = task_number(&work->tasks, team);
    index_t matrix = min(number, work->tasks.count - 1);
    const index_t part = take_digit(&matrix, work->tasks.parts);
    const index_t row = part * region.down + i, column = part * region.across + j;
    return (Spot){team * (uint)work->tasks.size + (region.top + i) * (uint)work->tasks.pitch + region.left + j,
                  place_in(block, matrix, row, column), row < block.rows && column < block.columns,
                  number < work->tasks.count && (part == 0 || region.down || region.across)};
}

#define FOR_REGION(e, region)                                                                                  \
    _Pragma("unroll 4") for (uint e = get_local_id(0); e < GROUP / work->lanes * region.rows * region.columns; \
                             e += GROUP)

/* What lies outside the matrix is 0. */
INLINE void read_region(const Work *work, Region region, global const Number *data, Block block)
{
    FOR_REGION (e, region) {
        const Spot spot = spot_of(work, region, block, e);
        work->room[spot.in_room] = spot.is_inside ? data[spot.in_block] : NUMBER(0);
    }
}

INLINE void write_region(const Work *work, Region region, global Number *data, Block block)
{
    FOR_REGION (e, region) {
        const Spot spot = spot_of(work, region, block, e);
        if (spot.is_inside && spot.is_own)
            data[spot.in_block] = work->room[spot.in_room];
    }
}

/* Ones where a row's number is `first` more than a column's. */
INLINE void write_identity(const Work *work, Region region, index_t first)
{
    FOR_OWN_COLUMNS (j, 0, region.columns)
        FOR_OWN_ROWS (i, region.rows)
            AT(region.top + i, region.left + j) = NUMBER(i == first + j);
}
