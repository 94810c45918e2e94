/* Where a pass finds its points and leaves them. An axis too long for one kernel takes several passes, each a step of
 * Stockham's algorithm with a large radix, `length`. There are then `span` lines on each axis, and line j
 *
 *   reads    point q from place j + q * span,
 *   turns    it by root q * k of order done * length, where k = j % done,
 *   writes   point q of its transform to place (j - k) * length + k + q * done.
 *
 * With one pass, span and done are 1. The last pass writes the places that it read, so it may work in place. An inverse
 * is a transform between conjugates: its `sign` is -1.
 *
 *   IN_COMPLEX   otherwise two neighbours on the axis make a point
 *   PACKS_PAIRS  ... and they are a pack
 *   IS_RAGGED    a place may be past `available` or `kept` */

#define POINT_ELEMENTS (IN_COMPLEX ? 1 : 2)

#define JOB_PARAMETERS \
    SOURCE_PARAMETERS, global Real *out, Pass pass, Real sign, Real scale, global const Complex *restrict roots
#define JOB ((Job){SOURCE, out, pass, sign, scale, roots})

typedef struct {
    Source source;
    global Real *out;
    Pass pass;
    Real sign, scale;
    global const Complex *restrict roots;
} Job;

typedef struct {
    index_t from, to;            /* where its axis starts in the input and in the output */
    index_t first_in, first_out; /* the places of its first point */
    index_t k;
    bool exists; /* otherwise it repeats the last line */
} Line;

INLINE Line line_at(const Pass *pass, index_t number)
{
    index_t outer = min(number, pass->lines - 1);
    const index_t i = take_digit(&outer, pass->inner), j = take_digit(&outer, pass->span);
    index_t block = j;
    const index_t k = take_digit(&block, pass->done), slice = outer * pass->inner.value;
    return (Line){slice * pass->available + i,
                  slice * pass->kept * (pass->stored_as == AS_PAIR ? 2 : 1) + i,
                  j,
                  (j - k) * pass->length + k,
                  k,
                  number < pass->lines};
}

/* It loads something even in the padding, since loads that are under no branch can all be in flight at once. */
INLINE In read_element(const Job *job, Line line, index_t place)
{
    const bool is_padding = IS_RAGGED && place >= job->pass.available;
    const In element = load(&job->source, line.from + (is_padding ? 0 : place) * job->pass.inner.value);
    return is_padding ? (In)0 : element;
}

/* As it is in the input. */
INLINE Complex read_raw(const Job *job, Line line, index_t place)
{
#if IN_COMPLEX
    return read_element(job, line, place);
#elif PACKS_PAIRS
    const bool is_padding = IS_RAGGED && 2 * place >= job->pass.available;
    const Pack pair = load_pack(&job->source, line.from + (is_padding ? 0 : 2 * place));
    return is_padding ? (Complex)0 : (Complex)(pair.lane[0], pair.lane[1]);
#else
    return (Complex)(read_element(job, line, 2 * place), read_element(job, line, 2 * place + 1));
#endif
}

INLINE void write_raw(const Job *job, Line line, index_t place, Complex z)
{
    const index_t inner = job->pass.inner.value;
    if (!line.exists || (IS_RAGGED && place >= job->pass.kept))
        return;
    if (job->pass.stored_as == AS_COMPLEX) {
        ((global Complex *)job->out)[line.to + place * inner] = z;
    } else if (job->pass.stored_as == AS_REAL) {
        job->out[line.to + place * inner] = z.x;
    } else {
        job->out[line.to + 2 * place * inner] = z.x;
        job->out[line.to + (2 * place + 1) * inner] = z.y;
    }
}

INLINE Point entering(const Job *job, Point z)
{
    return POINT(z.x, z.y * job->sign);
}

/* Adding zero keeps the conjugate of a real number from having an imaginary part of -0. */
INLINE Point leaving(const Job *job, Point z)
{
    return POINT(z.x * job->scale, FUSED(z.y, (Lanes)(job->scale * job->sign), (Lanes)0));
}

#if SIDE == 1
/* Points k and m - k of the transform whose inverse holds real data in pairs. The spectrum's two ends are real. */
INLINE void read_tangled(const Job *job, Line line, index_t k, index_t m, Point root_k, Point *low, Point *high)
{
    *low = entering(job, read_raw(job, line, k));
    *high = entering(job, read_raw(job, line, m - k));
    if (k == 0)
        (*low).y = (*high).y = 0;
    tangle(low, high, root_k);
}

INLINE Point read_point(const Job *job, Line line, uint q)
{
    Point z, mirror;
    if (IN_COMPLEX && job->pass.tangles)
        read_tangled(job, line, q, job->pass.length, near_root(job->roots, q), &z, &mirror);
    else
        z = entering(job, read_raw(job, line, line.first_in + q * job->pass.span.value));
    return z;
}

INLINE void write_point(const Job *job, Line line, uint q, Point z)
{
    write_raw(job, line, line.first_out + q * job->pass.done.value, leaving(job, z));
}

/* From points k and (m - k) % m of a transform of pairs. */
INLINE void write_untangled(const Job *job, Line line, index_t k, index_t m, Point root_k, Point low, Point high)
{
    untangle(&low, &high, root_k);
    write_raw(job, line, k, leaving(job, low));
    if (2 * k < m)
        write_raw(job, line, m - k, leaving(job, high));
}
#endif
