/* Moves SIDE lines between memory and the lanes of a CPU's vectors. A run is SIDE points that are neighbours in memory.
 * Where those belong to one line, SIDE runs are transposed in registers. Where they belong to SIDE lines, a run is a
 * Point as soon as its parts are dealt apart. Whatever is left moves a point at a time. */

#define RUNS_AHEAD 4 /* how early a run is fetched, along a line and across lines */
#define ROWS_AHEAD 16

typedef Lanes __attribute__((aligned(sizeof(Real)), may_alias)) LooseLanes;
typedef Real __attribute__((may_alias)) Lane;

#define ZIP_4(i, side) i, i + side, i + 1, i + 1 + side
#define ZIP_8(i, side) ZIP_4(i, side), ZIP_4(i + 2, side)
#define ZIP_16(i, side) ZIP_8(i, side), ZIP_8(i + 4, side)

/* The inverse of DEAL: one half of a Point's lanes, as they lie in memory. */
#ifdef __clang__
#define ZIP(z, upper) __builtin_shufflevector((z).x, (z).y, JOIN(ZIP_, SIDE)(upper * SIDE / 2, SIDE))
#else
#define ZIP(z, upper) shuffle2((z).x, (z).y, (JOIN(MASK, SIDE))(JOIN(ZIP_, SIDE)(upper * SIDE / 2, SIDE)))
#endif

/* A pack of the input, as the one or two vectors that it is. A processor follows too few streams by itself, so it is
 * told of the pack that is `ahead`. */
OUTLINE void read_pack(const Job *job, index_t at, index_t ahead, Lanes *to)
{
    UNROLLED (i, 2 / POINT_ELEMENTS)
        expect_pack(&job->source, at + ahead + i * SIDE / 2);
    const union {
        Pack pack;
        Lanes vectors[2 / POINT_ELEMENTS];
    } loaded = {load_pack(&job->source, at)};
    UNROLLED (i, 2 / POINT_ELEMENTS)
        to[i] = loaded.vectors[i];
}

/* If the input is real, its second vector is `gap` elements on. */
INLINE void read_run(const Job *job, index_t at, index_t gap, index_t ahead, Lanes *run)
{
    UNROLLED (i, POINT_ELEMENTS)
        read_pack(job, at + i * gap, ahead, run + i);
}

OUTLINE void read_singly(const Job *job, const Line *lines, uint q, Point *z)
{
#pragma nounroll
    for (uint l = 0; l < SIDE; l++) {
        const Complex one = read_raw(job, lines[l], lines[l].first_in + q * job->pass.span.value);
        ((Lane *)z)[l] = one.x;
        ((Lane *)z)[SIDE + l] = one.y * job->sign;
    }
}

/* Gives the number of points that it has read: whole runs, of which the last overlaps the one before. */
INLINE uint read_along(const Job *job, const Line *lines, uint count, global const ushort *places, Point *x)
{
    count = min((index_t)count, job->pass.available / POINT_ELEMENTS);
    if (count < SIDE)
        return 0;
    for (uint next = 0; next < count; next += SIDE) {
        const uint first = min(next, count - SIDE);
        Lanes runs[SIDE][2];
        for (uint l = 0; l < SIDE; l++)
            read_run(job, lines[l].from + first * POINT_ELEMENTS, SIDE, RUNS_AHEAD * SIDE * POINT_ELEMENTS, runs[l]);
#pragma nounroll
        for (uint upper = 0; upper < 2; upper++) {
            Lanes parts[SIDE];
            UNROLLED (l, SIDE)
                parts[l] = runs[l][upper];
            TURN(Lanes, SIDE, parts)
            UNROLLED (q, SIDE / 2)
                x[places[first + upper * SIDE / 2 + q]] = entering(job, POINT(parts[2 * q], parts[2 * q + 1]));
        }
    }
    return count;
}

INLINE uint read_across(const Job *job, const Line *lines, uint count, global const ushort *places, Point *x)
{
    const index_t inner = job->pass.inner.value, span = job->pass.span.value, step = POINT_ELEMENTS * inner;
    const bool is_zipped = IN_COMPLEX || inner == 1;
    index_t at = lines[0].from + lines[0].first_in * step, last = 0;
    for (uint l = 0; l < SIDE; l++) {
        if (lines[l].from + lines[l].first_in * step != at + l * (is_zipped ? POINT_ELEMENTS : 1))
            return 0;
        last = max(last, lines[l].first_in);
    }
    uint q = 0;
    for (; q < count && last + q * span < job->pass.available / POINT_ELEMENTS; q++, at += span * step) {
        Lanes run[2];
        read_run(job, at, is_zipped ? SIDE : inner, ROWS_AHEAD * span * step, run);
        const Point dealt = POINT(DEAL(Lanes, SIDE, run[0], run[1], 0), DEAL(Lanes, SIDE, run[0], run[1], 1));
        x[places[q]] = entering(job, is_zipped ? dealt : POINT(run[0], run[1]));
    }
    return q;
}

/* Point q of each line goes to x[places[q]]. */
INLINE void read_lines(const Job *job, const Line *lines, uint count, global const ushort *places, Point *x)
{
    const index_t span = job->pass.span.value;
    index_t first = lines[0].first_in;
    for (uint l = 1; l < SIDE; l++)
        first = min(first, lines[l].first_in);
    uint q = span * job->pass.inner.value == 1 ? read_along(job, lines, count, places, x)
                                               : read_across(job, lines, count, places, x);
    for (; q < count && (first + q * span) * POINT_ELEMENTS < job->pass.available; q++)
        read_singly(job, lines, q, &x[places[q]]);
    for (; q < count; q++)
        x[places[q]] = POINT(0, 0);
}

INLINE void write_vector(global Real *to, Lanes vector, bool streams)
{
    if (streams && (size_t)to % sizeof vector == 0)
        STREAM(vector, (global Lanes *)to);
    else
        *(global LooseLanes *)to = vector;
}

/* These two write the first `count` points, which every line keeps, or else none. They say how many. */
INLINE uint write_along(const Job *job, const Line *lines, uint count, const Point *x, bool streams)
{
    if (count < SIDE / 2)
        return 0;
    for (uint next = 0; next < count; next += SIDE / 2) {
        const uint first = min(next, count - SIDE / 2);
        Lanes parts[SIDE];
        UNROLLED (q, SIDE / 2) {
            const Point z = leaving(job, x[first + q]);
            parts[2 * q] = z.x;
            parts[2 * q + 1] = z.y;
        }
        TURN(Lanes, SIDE, parts)
        UNROLLED (l, SIDE)
            write_vector(job->out + 2 * (size_t)(lines[l].to + lines[l].first_out + first), parts[l], streams);
    }
    return count;
}

INLINE uint write_across(const Job *job, const Line *lines, uint count, const Point *x, bool streams)
{
    const index_t inner = job->pass.inner.value, first = lines[0].to + lines[0].first_out * inner;
    for (uint l = 1; l < SIDE; l++)
        if (lines[l].to + lines[l].first_out * inner != first + l)
            return 0;
    for (uint q = 0; q < count; q++) {
        global Real *to = job->out + 2 * (size_t)(first + q * job->pass.done.value * inner);
        const Point z = leaving(job, x[q]);
        write_vector(to, ZIP(z, 0), streams);
        write_vector(to + SIDE, ZIP(z, 1), streams);
    }
    return count;
}

INLINE void write_lines(const Job *job, const Line *lines, uint count, const Point *x, bool streams)
{
    const index_t done = job->pass.done.value, kept = job->pass.kept;
    index_t first = lines[0].first_out, last = first;
    for (uint l = 1; l < SIDE; l++) {
        first = min(first, lines[l].first_out);
        last = max(last, lines[l].first_out);
    }
    const uint whole = last < kept ? min((index_t)count, (kept - last + done - 1) / done) : 0;
    uint q = job->pass.stored_as != AS_COMPLEX   ? 0
             : done * job->pass.inner.value == 1 ? write_along(job, lines, whole, x, streams)
                                                 : write_across(job, lines, whole, x, streams);
    for (; q < count && first + q * done < kept; q++) {
        const Point z = leaving(job, x[q]);
#pragma nounroll
        for (uint l = 0; l < SIDE; l++)
            write_raw(job, lines[l], lines[l].first_out + q * done,
                      (Complex)(((const Lane *)&z)[l], ((const Lane *)&z)[SIDE + l]));
    }
}
