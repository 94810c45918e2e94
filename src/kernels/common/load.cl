/* The load that most kernels read through. To them an expression is a dense array: load(i) is element i, and
 * load_pack(i) the LANES elements from there. The host writes the expression as three lists:
 *
 *   LEAVES(X)    X(number, type, access, bytes in a pack) for each array that it reads
 *   SCALARS(X)   X(number, type) for each scalar
 *   NODES        statements that compute `result` from leaf0, leaf1... and source->scalar0...
 *
 *   IN           the result's type
 *   RANK         axes that are left after merging
 *   LEAF_SLOTS   the number of layouts, at least 1: the leaves', and then perhaps the kernel's own, BESIDE them
 *   WHOLE_PACKS  no pack runs past the end of the last axis */

typedef IN In;

#define BESIDE (LEAF_SLOTS - 1)

typedef struct {
    In lane[LANES];
} Pack;

typedef struct {
    Divisor dims[RANK];
    struct {
        index_t offset, strides[RANK];
    } leaves[LEAF_SLOTS];
} Geometry;

/* A kernel takes SOURCE_PARAMETERS first, and gathers them with `const Source source = SOURCE;`. */
#define LEAF_PARAMETER(n, T, access, bytes) global const T##_stored *restrict leaf##n,
#define LEAF_FIELD(n, T, access, bytes) global const T##_stored *leaf##n;
#define LEAF_NAME(n, T, access, bytes) leaf##n,
#define SCALAR_PARAMETER(n, T) T scalar##n,
#define SCALAR_FIELD(n, T) T scalar##n;
#define SCALAR_NAME(n, T) scalar##n,
#define SOURCE_PARAMETERS LEAVES(LEAF_PARAMETER) SCALARS(SCALAR_PARAMETER) Geometry geometry
#define SOURCE ((Source){LEAVES(LEAF_NAME) SCALARS(SCALAR_NAME) geometry})

typedef struct {
    LEAVES(LEAF_FIELD)
    SCALARS(SCALAR_FIELD)
    Geometry geometry;
} Source;

#define LEAF_VALUE(n, T, access, bytes) , T##_stored leaf##n

INLINE In evaluate(const Source *source LEAVES(LEAF_VALUE))
{
    NODES
    return result;
}

typedef struct {
    index_t at[LEAF_SLOTS]; /* where each leaf keeps the element */
    index_t column;         /* its coordinate on the last axis */
} Place;

INLINE Place locate(const Geometry *geometry, index_t i)
{
    Place place;
    UNROLLED (leaf, LEAF_SLOTS)
        place.at[leaf] = geometry->leaves[leaf].offset;
    UNROLLED (back, RANK) {
        const uint axis = RANK - 1 - back;
        const index_t coordinate = axis ? take_digit(&i, geometry->dims[axis]) : i;
        if (back == 0)
            place.column = coordinate;
        UNROLLED (leaf, LEAF_SLOTS)
            place.at[leaf] += coordinate * geometry->leaves[leaf].strides[axis];
    }
    return place;
}

INLINE bool holds_whole_pack(const Geometry *geometry, Place place)
{
    return WHOLE_PACKS || place.column + LANES <= geometry->dims[RANK - 1].value;
}

/* A leaf of positions has no data: its element is the place itself. */
enum { ALIGNED, ADJACENT, REVERSED, CONSTANT, STEPPED, POSITION };
#define LEAF_ELEMENT(n, T, access, bytes) , access == POSITION ? (T##_stored)place.at[n] : source->leaf##n[place.at[n]]

INLINE In load(const Source *source, index_t i)
{
    const Place place = locate(&source->geometry, i);
    return evaluate(source LEAVES(LEAF_ELEMENT));
}

/* The ways that a pack can lie in a leaf. Only a CPU can load a vector from any address. */
// clang-format off
#define FETCH_ALIGNED(pack, data, at, step, Bits) pack.bits = *(global const Bits *)(data + at);
#if IS_CPU && GROUP == 1
#define FETCH_ADJACENT(pack, data, at, step, Bits) \
    { typedef Bits __attribute__((aligned(1), may_alias)) Loose; pack.bits = *(global const Loose *)(data + at); }
#else
#define FETCH_ADJACENT(pack, data, at, step, Bits) FOR_LANES (l) pack.lane[l] = (data + at)[l];
#endif
#define FETCH_REVERSED(pack, data, at, step, Bits) FOR_LANES (l) pack.lane[l] = *(data + at - l);
#define FETCH_CONSTANT(pack, data, at, step, Bits) FOR_LANES (l) pack.lane[l] = data[at];
#define FETCH_STEPPED(pack, data, at, step, Bits) FOR_LANES (l) pack.lane[l] = data[at + l * step];
#define FETCH_POSITION(pack, data, at, step, Bits) FOR_LANES (l) pack.lane[l] = at + l * step;
// clang-format on

#define LEAF_PACK(n, T, access, bytes) \
    union {                            \
        T##_stored lane[LANES];        \
        bytes bits;                    \
    } pack##n;                         \
    FETCH_##access(pack##n, source->leaf##n, place.at[n], source->geometry.leaves[n].strides[RANK - 1], bytes)
#define LEAF_LANE(n, T, access, bytes) , pack##n.lane[l]

INLINE Pack load_pack(const Source *source, index_t i)
{
    const Place place = locate(&source->geometry, i);
    Pack pack;
    if (holds_whole_pack(&source->geometry, place)) {
        LEAVES(LEAF_PACK)
        FOR_LANES (l)
            pack.lane[l] = evaluate(source LEAVES(LEAF_LANE));
    } else {
        In straddling[LANES]; /* apart from `pack`, which an index unknown to the compiler would keep in memory */
#pragma unroll(LANES <= 4 ? LANES : 1)
        for (uint l = 0; l < LANES; l++)
            straddling[l] = load(source, i + l);
        FOR_LANES (l)
            pack.lane[l] = straddling[l];
    }
    return pack;
}

#define LEAF_PREFETCH(n, T, access, bytes) PREFETCH(source->leaf##n + place.at[n]);

/* Says that the pack at `i`, which may be past the end, will be wanted soon. */
INLINE void expect_pack(const Source *source, index_t i)
{
    const Place place = locate(&source->geometry, i);
    LEAVES(LEAF_PREFETCH)
}
