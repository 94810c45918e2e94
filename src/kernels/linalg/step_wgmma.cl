/* Hopper's wgmma: four warps add to 64 rows and WIDTH columns of f32, from 16 terms of 16 bits in local memory, while
 * they go on with other work. The driver's compiler refuses these instructions, so they are written as comments, which
 * compiler/retarget.c uncovers.
 *
 * A tile is blocks of 64 by 64, which lie the way that the factor does. Rows of a block are 128 bytes, and their pieces
 * of 16 are swizzled: piece p of row r is at p ^ (r % 8).
 *
 *   PLANES   1 for f16; or 3, for the bf16 parts that split.cl makes of an f32 */

#define PARTS (COMPLEX ? 2 : 1) /* a complex product is done as a real one, twice as wide and twice as deep */
#define WIDTH (TILE_COLUMNS * (COMPLEX + 1))
#define BLOCK_BYTES 8192

/* The descriptors are operands 0 and 1, so that their numbers do not depend on the width. */
#define FIRST_32                                                               \
    "%2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, " \
    "%18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33"
#define SECOND_32                                                                      \
    "%34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, " \
    "%50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65"
#define NEXT_64                                                                                      \
    "%66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, "               \
    "%82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, "               \
    "%98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, %112, %113, " \
    "%114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127, %128, %129"
#define SUMS_4(d) "+f"((d)[0]), "+f"((d)[1]), "+f"((d)[2]), "+f"((d)[3])
#define SUMS_16(d) SUMS_4(d), SUMS_4(d + 4), SUMS_4(d + 8), SUMS_4(d + 12)
#define SUMS_32(d) SUMS_16(d), SUMS_16(d + 16)

#if WIDTH == 64
#define SHAPE "m64n64k16"
#define REGISTERS FIRST_32
#define SUMS(d) SUMS_32(d)
#elif WIDTH == 128
#define SHAPE "m64n128k16"
#define REGISTERS FIRST_32 ", " SECOND_32
#define SUMS(d) SUMS_32(d), SUMS_32(d + 32)
#else
#define SHAPE "m64n256k16"
#define REGISTERS FIRST_32 ", " SECOND_32 ", " NEXT_64
#define SUMS(d) SUMS_32(d), SUMS_32(d + 32), SUMS_32(d + 64), SUMS_32(d + 96)
#endif

#if PLANES == 1
#define TYPES ".f32.f16.f16"
#else
#define TYPES ".f32.bf16.bf16"
#endif

#define TRANSPOSES_0 "1"
#define TRANSPOSES_1 "0"
#define HOPPER "//HOPPER "
#define WGMMA(d, left, right, adds)                                                                                  \
    asm volatile(HOPPER "wgmma.mma_async.sync.aligned." SHAPE TYPES " {" REGISTERS "}, %0, %1, " adds                \
                        ", 1, 1, " JOIN(TRANSPOSES_, LEFT_ALONG_TERMS) ", " JOIN(TRANSPOSES_, RIGHT_ALONG_TERMS) ";" \
                 : "+l"(left), "+l"(right), SUMS(d))

#define BEGIN_WGMMA() asm volatile(HOPPER "wgmma.fence.sync.aligned;" ::: "memory")
#define COMMIT_WGMMA() asm volatile(HOPPER "wgmma.commit_group.sync.aligned;" ::: "memory")
#define AWAIT_ALL_WGMMA(d) asm volatile(HOPPER "wgmma.wait_group.sync.aligned 0;" : SUMS(d)::"memory")
#define AWAIT_EARLIER_WGMMA() asm volatile(HOPPER "wgmma.wait_group.sync.aligned 1;" ::: "memory")

/* In units of 16 bytes: where a slice starts, how far apart blocks are, and how far apart eights of rows are. */
INLINE ulong describe(uint tile, bool along_terms, uint slice)
{
    const ulong start = ((tile & 0x3ffff) + slice * (along_terms ? 32 : 2048)) / 16, swizzled = 1;
    return start | (ulong)(along_terms ? 1 : BLOCK_BYTES / 16) << 16 | (ulong)(1024 / 16) << 32 | swizzled << 62;
}

/* One step of one plane of each factor. The sums start afresh unless it `adds`. */
INLINE void multiply(float *sums, uint left_tile, uint right_tile, bool adds)
{
    UNROLLED (slice, 4) {
        ulong left = describe(left_tile, LEFT_ALONG_TERMS, slice),
              right = describe(right_tile, RIGHT_ALONG_TERMS, slice);
        if (adds || slice > 0)
            WGMMA(sums, left, right, "1");
        else
            WGMMA(sums, left, right, "0");
    }
}

/* The finished tile is put in local memory, in the product's type. The ending takes it from there in whole rows. */
#define RESULT_PITCH (TILE_COLUMNS + 8 / PARTS)
#define RESULT_BYTES (TILE_ROWS * RESULT_PITCH * sizeof(Product))
#define RESULT_PACKS (TILE_ROWS * TILE_COLUMNS / LANES / GROUP)
typedef local const Product *Results;

INLINE void put_results(local Product *results, const float *sums, float scale)
{
    const uint lane = get_local_id(0) % 32, row = get_local_id(0) / 32 * 16 + lane / 4;
    UNROLLED (k, WIDTH / 4) {
        local Product *to = results + (row + k % 2 * 8) * RESULT_PITCH + (k / 2 * 8 + lane % 4 * 2) / PARTS;
        const float2 pair = (float2)(sums[2 * k], sums[2 * k + 1]) * scale;
        if (sizeof(Product) == 2)
            *(local uint *)to = as_uint((ushort2)(encode_f16(pair.x), encode_f16(pair.y)));
        else
            *(local float2 *)to = pair;
    }
}

INLINE uint2 take_results(Results results, uint number, Sum *sums)
{
    const uint first = (number * GROUP + get_local_id(0)) * LANES, row = first / TILE_COLUMNS,
               column = first % TILE_COLUMNS;
    const ProductPack pack = {*(local const PRODUCT_PACK *)(results + row * RESULT_PITCH + column)};
    FOR_LANES (l)
        sums[l] = JOIN(decode_, PRODUCT)(pack.lane[l]);
    return (uint2)(row, column);
}
