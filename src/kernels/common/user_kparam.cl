/* What a user's kernel has besides the KParam itself. */

static inline long kparam_size(KParam layout)
{
    long size = 1;
    for (int axis = 0; axis < KPARAM_AXES; axis++)
        size *= layout.dims[axis];
    return size;
}

/* Where in its buffer an array keeps element `i`, counted in row-major order. */
static inline long kparam_at(KParam layout, long i)
{
    long place = layout.offset;
#pragma unroll
    for (int axis = KPARAM_AXES - 1; axis > 0; axis--) {
        if (axis < layout.rank) {
            place += i % layout.dims[axis] * layout.strides[axis];
            i /= layout.dims[axis];
        }
    }
    return place + i * layout.strides[0];
}
