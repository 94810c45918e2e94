/* Prepares a factor for wgmma: rows of 16-bit numbers that start aligned. An item makes four neighbours.
 *
 * An f16 is copied. An f32 is split into three bf16, of 8 bits each, which add up to it exactly. They are scaled
 * up by SPLIT_SCALE, so that the tensor cores keep every bit of a subnormal result. That fails for a number
 * so small that a part underflows, so large that parts could overflow to opposite infinities, or not finite. Such a
 * number raises the alarm, and then the plain kernel does the product. The ticket is new each time, so no alarm needs
 * clearing.
 *
 * A complex number becomes two terms. In the right factor it also becomes two lines, for the product's two parts:
 *
 *     (a  b) ( c  d) = (ac - bd  ad + bc)
 *            (-d  c)
 *
 *   PLANES                     1 or 3
 *   DOWN_PARTS, ACROSS_PARTS   how many rows and columns one number becomes
 *   ALONG_TERMS                a row is a line */

#if IN_COMPLEX
INLINE void load_four(float *values, const Source *source, index_t row, index_t column, index_t columns)
{
    UNROLLED (l, 4) {
        const index_t at = min(column + l, columns - 1);
        const float2 z = load(source, row / DOWN_PARTS * (columns / ACROSS_PARTS) + at / ACROSS_PARTS);
        const uint down = row % DOWN_PARTS, across = l % ACROSS_PARTS;
        const uint term = ALONG_TERMS ? across : down, line = ALONG_TERMS ? down : across;
        values[l] = term == line ? z.x : DOWN_PARTS == ACROSS_PARTS && term ? -z.y : z.y;
    }
}
#else
INLINE void load_four(float *values, const Source *source, index_t row, index_t column, index_t columns)
{
    UNROLLED (l, 4)
        values[l] = load(source, row * columns + min(column + l, columns - 1));
}
#endif

KERNEL split(SOURCE_PARAMETERS, index_t rows, index_t columns, Divisor fours, global ushort4 *restrict planes,
             global ulong *restrict alarm, ulong ticket)
{
    const Source source = SOURCE;
    const index_t item = get_global_id(0), plane = rows * fours.value;
    if (item >= plane)
        return;
    index_t row = item;
    const index_t column = 4 * take_digit(&row, fours);
    float values[4];
    load_four(values, &source, row, column, columns);
#if PLANES == 1
    planes[item] =
        (ushort4)(encode_f16(values[0]), encode_f16(values[1]), encode_f16(values[2]), encode_f16(values[3]));
#else
    float4 rest = (float4)(values[0], values[1], values[2], values[3]) * SPLIT_SCALE;
    if (any(!(fabs(rest) < 0x1p50f) | (fabs(rest) < 0x1p-102f & rest != 0)))
        *alarm = ticket;
    UNROLLED (p, PLANES) {
        const uint4 part = (as_uint4(rest) + 0x8000) >> 16;
        planes[p * plane + item] = convert_ushort4(part);
        rest -= as_float4(part << 16);
    }
#endif
}
