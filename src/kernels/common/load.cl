/* The load that most kernels read through. To them an expression is a dense array: load(i) is element i, and
 * load_pack(i) the LANES elements from there. The host writes the expression as lists:
 *
 *   INPUTS(X)    X(type, name) for each kernel parameter that it needs: leaf0, leaf1... and then scalar0, scalar1...
 *   LEAVES(X)    X(number, stored type, access, bits of one fetch) for each leaf, which is an array that it reads
 *   NODES        statements that compute `result` from one element of each leaf: element0, element1...
 *   KEPT(X)      X(node, value, type, leaf, bits of a pack) for each value that is to be stored besides the result
 *   FOLDS(X)     the same for each value that row_folds.cl folds; NODES finds the outcome in the Source. The values
 *                of these two lists are the *taps*: they come out of the load beside its result
 *
 *   IN           the result's type, which for a user's combiner is its State
 *   HAS_FUNCTIONS  it applies an operator of COST_FUNCTION, or a user's
 *   MULTIPLIES_COMPLEX   it has a product of complex numbers
 *   RANK         axes that are left after merging
 *   LEAF_SLOTS   the number of layouts, at least 1: the leaves', and then perhaps the kernel's own, BESIDE them
 *   WHOLE_PACKS  no pack runs past the end of the last axis */

typedef IN In;

#define BESIDE (LEAF_SLOTS - 1)

#define TAPS(X) \
    KEPT(X)     \
    FOLDS(X)
#define TAP_FIELD(n, value, T, number, Bits) T tap##n;
#define TAP_LANES(n, value, T, number, Bits) T tap##n[LANES];
#define TAP_VALUE(n, value, T, number, Bits) , value
#define TAP_TO_LANE(n, value, T, number, Bits) pack.tap##n[l] = value;
#define COPY_TAP(n, value, T, number, Bits) pack.tap##n[l] = straddling[l].tap##n;
#define FOLD_FIELD(n, value, T, number, Bits) T fold##n;

typedef struct {
    In result;
    TAPS(TAP_FIELD)
} Loaded;

typedef struct {
    In lane[LANES];
    TAPS(TAP_LANES)
} Pack;

typedef struct {
    Divisor dims[RANK];
    struct {
        index_t offset, strides[RANK];
    } leaves[LEAF_SLOTS];
} Geometry;

/* A kernel takes SOURCE_PARAMETERS first, and gathers them with `const Source source = SOURCE;`. */
#define INPUT_PARAMETER(Type, name) Type name,
#define INPUT_FIELD(Type, name) Type name;
#define INPUT_NAME(Type, name) name,
#define SOURCE_PARAMETERS INPUTS(INPUT_PARAMETER) Geometry geometry
#define SOURCE_ARGUMENTS INPUTS(INPUT_NAME) geometry
#define SOURCE ((Source){SOURCE_ARGUMENTS})

typedef struct {
    INPUTS(INPUT_FIELD)
    Geometry geometry;
    FOLDS(FOLD_FIELD)
} Source;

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

/* How the elements of a pack lie in a leaf. A leaf of positions has no data: its element is the place itself. */
enum { ALIGNED, ADJACENT, REVERSED, CONSTANT, STEPPED, POSITION };

#define READ_ELEMENT(n, Type, access, Bits) \
    const Type element##n = access == POSITION ? (Type)place.at[n] : source->leaf##n[place.at[n]];

INLINE Loaded load_element(const Source *source, index_t i)
{
    const Place place = locate(&source->geometry, i);
    LEAVES(READ_ELEMENT)
    NODES
    return (Loaded)
    {
        result TAPS(TAP_VALUE)
    };
}

#define load(source, i) load_element(source, i).result

/* One fetch for each access. Only a CPU can load a vector from any address. */
// clang-format off
#define FOR_PIECES(p, pack) UNROLLED (p, sizeof(pack) / sizeof(pack.bits[0]))
#define FETCH_ALIGNED(pack, data, at, step, Bits) FOR_PIECES (p, pack) pack.bits[p] = ((global const Bits *)(data + at))[p];
#if IS_CPU && GROUP == 1
#define FETCH_ADJACENT(pack, data, at, step, Bits) \
    { typedef Bits __attribute__((aligned(1), may_alias)) Loose; FETCH_ALIGNED(pack, data, at, step, Loose) }
#else
#define FETCH_ADJACENT(pack, data, at, step, Bits) FOR_LANES (l) pack.lane[l] = (data + at)[l];
#endif
#define FETCH_REVERSED(pack, data, at, step, Bits) FOR_LANES (l) pack.lane[l] = *(data + at - l);
#define FETCH_CONSTANT(pack, data, at, step, Bits) FOR_LANES (l) pack.lane[l] = data[at];
#define FETCH_STEPPED(pack, data, at, step, Bits) FOR_LANES (l) pack.lane[l] = data[at + l * step];
#define FETCH_POSITION(pack, data, at, step, Bits) FOR_LANES (l) pack.lane[l] = at + l * step;
// clang-format on

#define READ_PACK(n, Type, access, Bits)                \
    union {                                             \
        Type lane[LANES];                               \
        Bits bits[LANES * sizeof(Type) / sizeof(Bits)]; \
    } pack##n;                                          \
    FETCH_##access(pack##n, source->leaf##n, place.at[n], source->geometry.leaves[n].strides[RANK - 1], Bits)

/* A CPU's compiler makes vectors of a long loop body sooner, and more surely, than of its unrolled copies. Of complex
 * products it makes them in no other way, and only if their parts are moved one by one. */
#if (HAS_FUNCTIONS || MULTIPLIES_COMPLEX) && IS_CPU && GROUP == 1
#define COMPUTE_LANES EACH_LANE
#else
#define COMPUTE_LANES FOR_LANES
#endif

#if MULTIPLIES_COMPLEX && IS_CPU && GROUP == 1 && HAS_F64 && defined(__clang__)
#define HAS_TYPE(x, Type) __builtin_types_compatible_p(__typeof__(x), Type)
#define COPY_PARTS(Part, to, from) \
    UNROLLED (p, 2)                \
    ((Part *)&(to))[p] = ((const Part *)&(from))[p]
#define COPY_LANE(to, from)           \
    if (HAS_TYPE(to, float2))         \
        COPY_PARTS(float, to, from);  \
    else if (HAS_TYPE(to, double2))   \
        COPY_PARTS(double, to, from); \
    else                              \
        to = from
#else
#define COPY_LANE(to, from) to = from
#endif
#define TAKE_LANE(n, Type, access, Bits) \
    Type element##n;                     \
    COPY_LANE(element##n, pack##n.lane[l]);

INLINE Pack load_pack(const Source *source, index_t i)
{
    const Place place = locate(&source->geometry, i);
    Pack pack;
    if (holds_whole_pack(&source->geometry, place)) {
        LEAVES(READ_PACK)
        COMPUTE_LANES (l) {
            LEAVES(TAKE_LANE)
            NODES
            COPY_LANE(pack.lane[l], result);
            TAPS(TAP_TO_LANE)
        }
    } else {
        Loaded straddling[LANES]; /* apart from `pack`, which an index unknown to the compiler would keep in memory */
#pragma unroll(LANES <= 4 ? LANES : 1)
        for (uint l = 0; l < LANES; l++)
            straddling[l] = load_element(source, i + l);
        FOR_LANES (l) {
            pack.lane[l] = straddling[l].result;
            TAPS(COPY_TAP)
        }
    }
    return pack;
}

#define PREFETCH_LEAF(n, Type, access, Bits) PREFETCH(source->leaf##n + place.at[n]);

/* Says that the pack at `i`, which may be past the end, will be wanted soon. */
INLINE void expect_pack(const Source *source, index_t i)
{
    const Place place = locate(&source->geometry, i);
    LEAVES(PREFETCH_LEAF)
}
