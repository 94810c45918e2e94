/* What lies beyond the ends of an axis.
 *
 *   BORDER   a tlf_border */

enum { BORDER_CONSTANT, BORDER_EDGE, BORDER_SYMMETRIC, BORDER_REFLECT, BORDER_WRAP };

/* The coordinate that this one stands for. Past a constant border there is none, and it stays out of range. */
INLINE index_t folded_back(index_t coordinate, index_t size)
{
    if (coordinate < size || BORDER == BORDER_CONSTANT)
        return coordinate;
    if (BORDER == BORDER_EDGE)
        return (offset_t)coordinate < 0 ? 0 : size - 1;
    const offset_t period = BORDER == BORDER_WRAP                     ? size
                            : BORDER == BORDER_SYMMETRIC || size == 1 ? 2 * size
                                                                      : 2 * size - 2;
    const offset_t rest = (offset_t)coordinate % period;
    const index_t phase = rest < 0 ? rest + period : rest;
    return phase < size ? phase : period - phase - (BORDER == BORDER_SYMMETRIC || size == 1);
}
