/* What both shapes of `run_tracks` share. That kernel filters each track from its state in `starts`, or from 0 if that
 * is NULL. Without `out`, it only puts each track's last state in `ends`. With `out`, it stores the results there, and
 * `ends`, which may be NULL, gets the last state of each line.
 *
 *   SECTIONS, ORDER   of the cascade
 *   ADDS_STATE_LAST   see `cascade` in backend/signal.h
 *   STEPS             the elements of a track that are moved at once */

#define STATES (SECTIONS * ORDER)

#define TRACK_PARAMETERS                                                                         \
    SOURCE_PARAMETERS, global const In *restrict coefficients, global const In *restrict starts, \
        global In *restrict ends, global In *restrict out, Tracks tracks

typedef struct {
    index_t first, count; /* its elements, which lie `inner` apart */
    index_t end_at;       /* where its last state goes */
    bool keeps_end;
} Track;

/* A number past the last gives the last track, so that idle items need no test before they read. */
INLINE Track track_numbered(Tracks tracks, index_t number, bool stores)
{
    index_t outer = min(number, tracks.count - 1);
    const index_t column = take_digit(&outer, tracks.inner), chunk = take_digit(&outer, tracks.chunks);
    Track track;
    track.first = (outer * tracks.length + chunk * tracks.span) * tracks.inner.value + column;
    track.count = min(tracks.span, tracks.length - chunk * tracks.span);
    track.end_at = (stores ? outer * tracks.inner.value + column : number) * STATES;
    track.keeps_end = number < tracks.count && (!stores || chunk == tracks.chunks.value - 1);
    return track;
}

/* One step of the transposed direct form II, through every section. */
INLINE Sample advance(Sample *state, global const In *restrict coefficients, Sample x)
{
    UNROLLED (section, SECTIONS) {
        global const In *b = coefficients + section * 2 * (ORDER + 1), *a = b + ORDER + 1;
        Sample *z = state + section * ORDER;
        const Sample y = plus(z[0], times(b[0], x));
        UNROLLED (k, ORDER) {
            const Sample fed = times(b[k + 1], x), returned = times(a[k + 1], y);
            if (k + 1 == ORDER)
                z[k] = minus(fed, returned);
            else
                z[k] = ADDS_STATE_LAST ? plus(minus(fed, returned), z[k + 1]) : minus(plus(z[k + 1], fed), returned);
        }
        x = y;
    }
    return x;
}
