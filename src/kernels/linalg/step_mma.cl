/* The inner step on NVIDIA's tensor cores, for f16, f64 and c128. A warp has 8 * ITEM_ROWS rows and 4 * ITEM_COLUMNS
 * columns, and one instruction adds to 16 rows and 8 columns of those. Lane 4g + t holds rows g and g + 8 of that, and
 * columns 2t and 2t + 1. A tile lies in local memory the way that its factor lies in global memory.
 *
 *   HALVES   the factors are f16 */

typedef Factor Term;
#define term_of(factor) (factor)
#define term_of_right term_of

#define SLICE_DEPTH (HALVES ? 16 : 4)
#define SLICES (TILE_DEPTH / SLICE_DEPTH)

#define TILE_SIZE(lines, along_terms) ((lines)*TILE_DEPTH)

/* The lanes that are served together read one piece from each of several rows. The pieces of a row are swizzled, so
 * that those lie in different banks. */
INLINE uint tile_place(uint lines, bool along_terms, uint line, uint term)
{
    const uint row = along_terms ? line : term, column = along_terms ? term : line;
    const uint pitch = along_terms ? TILE_DEPTH : lines, banks = 128 / sizeof(Term);
    const uint piece = HALVES ? 8 : COMPLEX && !along_terms ? 2 : 4;
    return row * pitch + (column ^ row / max(banks / pitch, 1u) % (min(pitch, banks) / piece) * piece);
}

#define LANE ((uint)get_local_id(0) % 32)
#define WARPS_ACROSS (TILE_COLUMNS / (4 * ITEM_COLUMNS))
#define WARP_ROW ((uint)get_local_id(0) / 32 / WARPS_ACROSS * (8 * ITEM_ROWS))
#define WARP_COLUMN ((uint)get_local_id(0) / 32 % WARPS_ACROSS * (4 * ITEM_COLUMNS))

INLINE uint row_of(uint i)
{
    return WARP_ROW + 8 * i + LANE / 4;
}

INLINE uint column_of(uint j)
{
    return WARP_COLUMN + j / 2 * 8 + LANE % 4 * 2 + j % 2;
}

#if HALVES
typedef uint2 Fragment; /* of 8 lines by 16 terms */

/* Each lane names one row of one of four blocks of 8 by 8. */
INLINE void read_pair(Fragment *pair, local const Term *tile, uint lines, bool along_terms, uint line, uint slice)
{
    line += LANE / 8 % 2 * 8 + (along_terms ? LANE % 8 : 0);
    const uint term = slice * 16 + LANE / 16 * 8 + (along_terms ? 0 : LANE % 8);
    const uint address = (uint)(size_t)(tile + tile_place(lines, along_terms, line, term));
    uint a, b, c, d;
    if (along_terms)
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(a), "=r"(b), "=r"(c), "=r"(d)
                     : "r"(address)
                     : "memory");
    else
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(a), "=r"(b), "=r"(c), "=r"(d)
                     : "r"(address)
                     : "memory");
    pair[0] = (uint2)(a, c);
    pair[1] = (uint2)(b, d);
}

INLINE void add_block(Sum *upper, Sum *lower, Fragment a0, Fragment a1, Fragment b)
{
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9},"
        "{%0, %1, %2, %3};"
        : "+f"(upper[0]), "+f"(upper[1]), "+f"(lower[0]), "+f"(lower[1])
        : "r"(a0.x), "r"(a1.x), "r"(a0.y), "r"(a1.y), "r"(b.x), "r"(b.y));
}
#else
typedef Term Fragment; /* of 8 lines by 4 terms */

INLINE void read_pair(Fragment *pair, local const Term *tile, uint lines, bool along_terms, uint line, uint slice)
{
    UNROLLED (k, 2)
        pair[k] = tile[tile_place(lines, along_terms, line + 8 * k + LANE / 4, slice * 4 + LANE % 4)];
}

INLINE double4 real_block(double4 sums, double a0, double a1, double b)
{
    double c0 = sums.s0, c1 = sums.s1, c2 = sums.s2, c3 = sums.s3;
    asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+d"(c0), "+d"(c1), "+d"(c2), "+d"(c3)
        : "d"(a0), "d"(a1), "d"(b));
    return (double4)(c0, c1, c2, c3);
}

INLINE void add_block(Sum *upper, Sum *lower, Fragment a0, Fragment a1, Fragment b)
{
#if COMPLEX
    double8 c = (double8)(upper[0], upper[1], lower[0], lower[1]);
    c.even = real_block(c.even, a0.x, a1.x, b.x);
    c.odd = real_block(c.odd, a0.x, a1.x, b.y);
    c.even = real_block(c.even, a0.y, a1.y, -b.y);
    c.odd = real_block(c.odd, a0.y, a1.y, b.x);
#else
    const double4 c = real_block((double4)(upper[0], upper[1], lower[0], lower[1]), a0, a1, b);
#endif
    upper[0] = c.lo.lo, upper[1] = c.lo.hi, lower[0] = c.hi.lo, lower[1] = c.hi.hi;
}
#endif

typedef struct {
    Fragment left[ITEM_ROWS], right[ITEM_COLUMNS / 2];
} Fragments;

INLINE Fragments read_fragments(local const Term *left, local const Term *right, uint slice)
{
    Fragments read;
    UNROLLED (k, ITEM_ROWS / 2)
        read_pair(read.left + 2 * k, left, TILE_ROWS, LEFT_ALONG_TERMS, WARP_ROW + 16 * k, slice);
    UNROLLED (k, ITEM_COLUMNS / 4)
        read_pair(read.right + 2 * k, right, TILE_COLUMNS, RIGHT_ALONG_TERMS, WARP_COLUMN + 16 * k, slice);
    return read;
}

INLINE void multiply(Sum *sums, const Fragments *read)
{
    UNROLLED (i, ITEM_ROWS / 2) {
        UNROLLED (j, ITEM_COLUMNS / 2) {
            Sum *upper = sums + 2 * i * ITEM_COLUMNS + 2 * j;
            add_block(upper, upper + ITEM_COLUMNS, read->left[2 * i], read->left[2 * i + 1], read->right[j]);
        }
    }
}
