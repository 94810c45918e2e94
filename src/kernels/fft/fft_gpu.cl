/* A pass of one length. A team of items holds a line in its registers, and takes it through up to four stages of
 * Stockham's algorithm. Between stages, the points change hands through local memory.
 *
 *   global --read--> butterflies --put--> tile --take--> twiddles, butterflies ... --write--> global
 *
 * Neighbouring items must touch neighbouring addresses. So where lines lie side by side in memory, the items are seated
 * across the lines, and otherwise along one. They may change seats at the first exchange, which is a free transpose.
 *
 *   RADIX1... RADIX4   their product is the length; those that are not needed are 1
 *   TEAM, LINES        items for a line, and lines for a group
 *   HELD               the most points that an item holds in any stage
 *   PITCH              from one line to the next in the tile
 *   READS_ACROSS, WRITES_ACROSS
 *   IS_LATER           there has been an earlier pass
 *   TANGLES, UNTANGLES, STORED_AS   the fields of the Pass, as constants */

#define LENGTH (RADIX1 * RADIX2 * RADIX3 * RADIX4)
#define LAST_RADIX (RADIX4 > 1 ? RADIX4 : RADIX3 > 1 ? RADIX3 : RADIX2 > 1 ? RADIX2 : RADIX1)

/* The first stage writes with a stride of its radix, which must be odd to reach every bank. */
#define PADDED(place) (RADIX1 % 2 ? (place) : (place) + (place) / RADIX1)

/* In round b of a stage, an item has butterfly j, whose points are v[b * radix] on. */
#define EACH_ROUND(b, radix) UNROLLED (b, (LENGTH / radix + TEAM - 1) / TEAM)
#define HAS_BUTTERFLY(j, radix) (LENGTH / radix % TEAM == 0 || (j) < LENGTH / radix)

typedef struct {
    uint line, item;
} Seat;

INLINE Seat seat_of(bool across)
{
    const uint id = get_local_id(0);
    return across ? (Seat){id % LINES, id / LINES} : (Seat){id / TEAM, id % TEAM};
}

INLINE void read_points(const Job *job, Line line, Seat seat, Point *v)
{
    EACH_ROUND(b, RADIX1)
    {
        const uint j = seat.item + b * TEAM;
        UNROLLED (r, RADIX1)
            v[b * RADIX1 + r] = read_point(job, line, (HAS_BUTTERFLY(j, RADIX1) ? j : 0) + r * (LENGTH / RADIX1));
    }
}

/* Looking up a root for each point would take longer than loading it. The root is the product of one for the butterfly
 * and one for the point's place in it, and the team shares those. */
INLINE void share_roots(const Job *job, Line line, Seat seat, local Point *shared)
{
    for (uint r = seat.item; r < RADIX1; r += TEAM)
        shared[r * LINES + seat.line] = root(job->roots, job->pass.shift, line.k * r * (LENGTH / RADIX1));
}

INLINE void turn_points(const Job *job, Line line, Seat seat, local const Point *shared, Point *v)
{
    EACH_ROUND(b, RADIX1)
    {
        const uint j = seat.item + b * TEAM;
        const Point own = root(job->roots, job->pass.shift, HAS_BUTTERFLY(j, RADIX1) ? line.k * j : 0);
        UNROLLED (r, RADIX1)
            v[b * RADIX1 + r] = times(v[b * RADIX1 + r], r ? times(own, shared[r * LINES + seat.line]) : own);
    }
}

/* Root r * k of order done * radix is twiddles[r * done + k]. */
INLINE void run_stage(global const Complex *restrict twiddles, Seat seat, uint radix, uint done, Point *v)
{
    EACH_ROUND(b, radix)
    {
        const uint j = seat.item + b * TEAM;
        if (HAS_BUTTERFLY(j, radix)) {
            UNROLLED (r, radix)
                if (r && done > 1)
                    v[b * radix + r] = times(v[b * radix + r], twiddles[r * done + j % done]);
            butterfly(v + b * radix, radix);
        }
    }
}

INLINE void put_points(local Point *tile, Seat seat, uint radix, uint done, const Point *v)
{
    EACH_ROUND(b, radix)
    {
        const uint j = seat.item + b * TEAM, k = j % done;
        local Point *first = tile + seat.line * PITCH + PADDED((j - k) * radix + k);
        if (HAS_BUTTERFLY(j, radix))
            UNROLLED (r, radix)
                first[PADDED(r * done)] = v[b * radix + r];
    }
}

INLINE void take_points(local const Point *tile, Seat seat, uint radix, Point *v)
{
    EACH_ROUND(b, radix)
    {
        const uint j = seat.item + b * TEAM;
        local const Point *first = tile + seat.line * PITCH + PADDED(j);
        if (HAS_BUTTERFLY(j, radix))
            UNROLLED (r, radix)
                v[b * radix + r] = first[PADDED(r * (LENGTH / radix))];
    }
}

INLINE void write_points(const Job *job, Line line, Seat seat, const Point *v)
{
    EACH_ROUND(b, LAST_RADIX)
    {
        const uint j = seat.item + b * TEAM;
        if (HAS_BUTTERFLY(j, LAST_RADIX))
            UNROLLED (r, LAST_RADIX)
                write_point(job, line, j + r * (LENGTH / LAST_RADIX), v[b * LAST_RADIX + r]);
    }
}

INLINE void untangle_tile(const Job *job, Line line, Seat seat, local const Point *tile)
{
    local const Point *points = tile + seat.line * PITCH;
    UNROLLED (b, LENGTH / 2 / TEAM + 1) {
        const uint k = seat.item + b * TEAM, mirror = k ? LENGTH - k : 0;
        if (k <= LENGTH / 2)
            write_untangled(job, line, k, LENGTH, near_root(job->roots, k), points[PADDED(k)], points[PADDED(mirror)]);
    }
}

/* The global fence is for a pass that works in place. */
#define NEXT_STAGE(from_seat, last_radix, radix, done)               \
    put_points(tile, from_seat, last_radix, (done) / last_radix, v); \
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);             \
    take_points(tile, writer, radix, v);                             \
    run_stage(twiddles, writer, radix, done, v);

KERNEL fft(JOB_PARAMETERS, global const Complex *restrict twiddles)
{
    local Point tile[RADIX2 > 1 || UNTANGLES ? LINES * PITCH : 1], shared[IS_LATER ? LINES * RADIX1 : 1];
    Job job = JOB;
    job.pass.length = LENGTH;
    job.pass.tangles = TANGLES;
    job.pass.stored_as = STORED_AS;
    const Seat reader = seat_of(READS_ACROSS), writer = seat_of(WRITES_ACROSS);
    const Line from = line_at(&job.pass, get_group_id(0) * LINES + reader.line);
    Point v[HELD];

    read_points(&job, from, reader, v);
#if IS_LATER
    share_roots(&job, from, reader, shared);
    barrier(CLK_LOCAL_MEM_FENCE);
    turn_points(&job, from, reader, shared, v);
#endif
    run_stage(twiddles, reader, RADIX1, 1, v);
#if RADIX2 > 1
    NEXT_STAGE(reader, RADIX1, RADIX2, RADIX1)
#else
    barrier(CLK_GLOBAL_MEM_FENCE);
#endif
#if RADIX3 > 1
    barrier(CLK_LOCAL_MEM_FENCE);
    NEXT_STAGE(writer, RADIX2, RADIX3, RADIX1 * RADIX2)
#endif
#if RADIX4 > 1
    barrier(CLK_LOCAL_MEM_FENCE);
    NEXT_STAGE(writer, RADIX3, RADIX4, RADIX1 * RADIX2 * RADIX3)
#endif

    const Line to = line_at(&job.pass, get_group_id(0) * LINES + writer.line);
#if UNTANGLES
    barrier(CLK_LOCAL_MEM_FENCE);
    put_points(tile, writer, LAST_RADIX, LENGTH / LAST_RADIX, v);
    barrier(CLK_LOCAL_MEM_FENCE);
    untangle_tile(&job, to, writer, tile);
#else
    write_points(&job, to, writer, v);
#endif
}
