/* What both shapes of stencil share: borders, and the way to a result's neighbours. The input and the output are each
 * (images, z, y, x). A later file says what is computed, by defining
 *
 *   GIVEN_PARAMETERS, Given, GIVEN           the kernel's last parameters, a struct of them, and its value
 *   apply(results, count, around, given)     the first `count` of BATCH results, or all of them, from tap()
 *
 *   SPAN_Z, _Y, _X   the most taps along each axis
 *   EXACT            ... and there are just so many
 *   TILE_Z, _Y, _X   the results in a tile
 *   TILED            a tile's input and its halo are staged: in local memory, or on a CPU in the cache
 *   BATCH            results that are computed together: BATCH_STEP apart along BATCH_AXIS */

enum { Z, Y, X };

#define TAPS_Z(field) (EXACT ? SPAN_Z : (field).taps.z)
#define TAPS_Y(field) (EXACT ? SPAN_Y : (field).taps.y)
#define TAPS_X(field) (EXACT ? SPAN_X : (field).taps.x)

#define STAGED_Z (TILE_Z + SPAN_Z - 1)
#define STAGED_Y (TILE_Y + SPAN_Y - 1)
#define STAGED_X (TILE_X + SPAN_X - 1)

INLINE Point plus(Point a, Point b)
{
    return (Point){a.z + b.z, a.y + b.y, a.x + b.x};
}

INLINE bool lies_in(Point point, Point size)
{
    return point.z < size.z && point.y < size.y && point.x < size.x;
}

INLINE index_t flatten(index_t image, Point point, Point size)
{
    return ((image * size.z + point.z) * size.y + point.y) * size.x + point.x;
}

INLINE Point batch_offset(uint l)
{
    const index_t distance = l * BATCH_STEP;
    return (Point){BATCH_AXIS == Z ? distance : 0, BATCH_AXIS == Y ? distance : 0, BATCH_AXIS == X ? distance : 0};
}

/* One image of the input, with the border that surrounds it. */
typedef struct {
    Source source;
    Field field;
    In fill;
    index_t image;
} Input;

INLINE In load_anywhere(const Input *input, Point point)
{
    const Point size = input->field.size;
    point = (Point){folded_back(point.z, size.z), folded_back(point.y, size.y), folded_back(point.x, size.x)};
    return lies_in(point, size) ? load(&input->source, flatten(input->image, point, size)) : input->fill;
}

/* Finds a tile's image, and returns its first result. */
INLINE Point enter_tile(Input *input, index_t tile)
{
    const index_t x = take_digit(&tile, input->field.tiles_x), y = take_digit(&tile, input->field.tiles_y);
    const index_t z = take_digit(&tile, input->field.tiles_z);
    input->image = tile;
    return (Point){z * TILE_Z, y * TILE_Y, x * TILE_X};
}

/* Whether no tap of the tile lies in the border. */
INLINE bool is_interior(const Field *field, Point first)
{
    const Point corner = plus(first, field->origin);
    return lies_in(corner, field->size) &&
           lies_in(plus(corner, (Point){STAGED_Z - 1, STAGED_Y - 1, STAGED_X - 1}), field->size);
}

#if GROUP == 1
#define STAGE private
#else
#define STAGE local
#endif

/* The surroundings of a batch's first result. */
typedef struct {
    const Input *input;
    Point result;
    STAGE const In *staged; /* its first tap */
    bool interior;
} Around;

INLINE In tap(Around around, uint l, Point which)
{
#if TILED
    const uint step = BATCH_STEP * (BATCH_AXIS == X ? 1 : BATCH_AXIS == Y ? STAGED_X : STAGED_Y * STAGED_X);
    return (around.staged + ((which.z * STAGED_Y + which.y) * STAGED_X + which.x))[l * step];
#else
    const Input *input = around.input;
    const Point point = plus(plus(around.result, input->field.origin), plus(which, batch_offset(l)));
    return around.interior ? load(&input->source, flatten(input->image, point, input->field.size))
                           : load_anywhere(input, point);
#endif
}
