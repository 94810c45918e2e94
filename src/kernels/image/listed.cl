/* What stands in for stencil.cl where a window has too many axes, or is too large, for a tile. The input is dense, and
 * has its border around it already. So tap k of any result lies distances[k] past its first tap, and to filters.cl the
 * window is one long row. The load gives each result's first tap, which is how its place is found.
 *
 *   BATCH   results that are computed together. A CPU's are neighbours in a row, and the last batch may run over
 *   EXACT   the number of taps, if the loops over them are to be unrolled; or 0 */

#define TAPS_Z(field) 1
#define TAPS_Y(field) 1
#define TAPS_X(field) (EXACT ? EXACT : (field).taps)

typedef struct {
    index_t z, y, x;
} Point;

typedef struct {
    struct {
        index_t taps;
    } field;
    global const long *distances;
} Input;

typedef struct {
    const Input *input;
    global const JOIN(IN, _stored) * first[GROUP == 1 ? 1 : BATCH];
} Around;

INLINE In tap(Around around, uint l, Point which)
{
    const long distance = around.input->distances[which.x];
    return JOIN(decode_, IN)(GROUP == 1 ? (around.first[0] + distance)[l] : around.first[GROUP == 1 ? 0 : l][distance]);
}

#define FIRST_TAP(source, i) ((source).leaf0 + locate(&(source).geometry, i).at[0])
