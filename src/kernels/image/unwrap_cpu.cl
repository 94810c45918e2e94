/* An item writes `batch` successive patches. It gathers their runs in a small buffer, with vector copies that may
 * overshoot because the next run overwrites the excess, and empties that a whole cache line at a time.
 *
 *   RUNS, TAPS   the sides of a small window, whose loops would cost more than its copies
 *   CHUNK_BITS   the plain bits of one vector copy */

#define LINE (64 / sizeof(Element))
#define CHUNK (sizeof(CHUNK_BITS) / sizeof(Element))
#define PIECE (2048 / sizeof(Element)) /* the buffer is emptied at this many elements, and takes as many more */

typedef CHUNK_BITS __attribute__((aligned(1), may_alias)) ChunkBits;
typedef bytes64 __attribute__((may_alias)) CacheLine;

INLINE Element pixel(global const Element *in, const Images *images, index_t image, index_t y, index_t x)
{
    const bool inside = y < images->height && x < images->width;
    return inside ? in[image + y * images->row_stride + x * images->column_stride] : (Element)0;
}

/* The buffer stands for the output from the aligned address `to`. Its first `foreign` elements are another item's. */
typedef struct {
    Element *buffer;
    global Element *to;
    size_t foreign, used;
} Writer;

INLINE void flush(Writer *writer)
{
    size_t done = 0;
    if (writer->foreign) {
        for (done = writer->foreign; done < LINE; done++)
            writer->to[done] = writer->buffer[done];
        writer->foreign = 0;
    }
    for (; done + LINE <= writer->used; done += LINE)
        STREAM(*(CacheLine *)(writer->buffer + done), (global CacheLine *)(writer->to + done));
    *(CacheLine *)writer->buffer = *(CacheLine *)(writer->buffer + done);
    writer->to += done;
    writer->used -= done;
}

INLINE void copy_run(Element *to, global const Element *from, size_t count)
{
    size_t k = 0;
#pragma unroll 1
    do
        *(ChunkBits *)(to + k) = *(global const ChunkBits *)(from + k);
    while ((k += CHUNK) < count);
}

INLINE void copy_patches(Element *to, global const Element *from, const Sweep *sweep, offset_t run_step, size_t count)
{
#ifdef RUNS
#define FOR_EACH_RUN(r) UNROLLED (r, RUNS)
    const size_t taps = TAPS;
#else
#define FOR_EACH_RUN(r) for (size_t r = 0; r < runs; r++)
    const size_t runs = sweep->runs.value, taps = sweep->taps.value;
#endif
    const size_t patch_step = sweep->patch_step;
#pragma unroll 1
    for (; count > 0; count--, from += patch_step) {
        FOR_EACH_RUN (r) {
            copy_run(to, from + (long)r * run_step, taps);
            to += taps;
        }
    }
}

/* Whether `count` adjacent taps from `x`, and the overshoot, lie in the image. */
INLINE bool copies_freely(const Images *images, index_t x, index_t count)
{
    return x < images->width && count + CHUNK <= images->width - x;
}

/* Any run: long, in the padding, or with gaps. */
INLINE void write_run(Writer *writer, global const Element *in, const Images *images, const Sweep *sweep, index_t image,
                      index_t y, index_t x, bool adjacent)
{
    for (index_t left = sweep->taps.value; left > 0;) {
        index_t count = min(left, (index_t)PIECE);
        Element *to = writer->buffer + writer->used;
        if (adjacent && y < images->height && copies_freely(images, x, 1)) {
            count = min(count, images->width - x - (index_t)CHUNK);
            copy_run(to, in + (image + y * images->row_stride + x), count);
        } else {
            count = adjacent && y < images->height ? min(count, (index_t)CHUNK) : count;
#pragma unroll 1
            for (index_t k = 0; k < count; k++)
                to[k] = pixel(in, images, image, y, x + k * sweep->tap_step);
        }
        left -= count, x += count * sweep->tap_step;
        if ((writer->used += count) >= PIECE)
            flush(writer);
    }
}

KERNEL unwrap(global const Element *restrict in, global Element *restrict out, Images images, Sweep sweep,
              index_t batch)
{
    Element buffer[2 * PIECE + LINE] __attribute__((aligned(64)));
    const index_t runs = sweep.runs.value, taps = sweep.taps.value, buffer_patches = PIECE / (runs * taps);
    const bool adjacent = sweep.tap_step == 1 && images.column_stride == 1;
    index_t number = get_global_id(0) * batch, left = min(batch, sweep.lines * sweep.patches.value - number);
    const index_t start = number * runs * taps;
    Writer writer = {buffer, out + (start - start % LINE), start % LINE, start % LINE};

    for (index_t patch = take_digit(&number, sweep.patches); left > 0; patch = 0, number++) {
        const LineStart line = line_of(&images, &sweep, number);
        const bool whole_patches = adjacent && buffer_patches > 0 && line.y < images.height &&
                                   line.y + (runs - 1) * sweep.dilation_y < images.height;
        while (patch < sweep.patches.value && left > 0) {
            const index_t x = line.x + patch * sweep.patch_step;
            index_t count = 1;
            if (whole_patches && copies_freely(&images, x, taps)) {
                count = min(min(left, sweep.patches.value - patch), buffer_patches);
                count = min(count, (images.width - x - taps - (index_t)CHUNK) / sweep.patch_step + 1);
                copy_patches(buffer + writer.used, in + (line.image + line.y * images.row_stride + x), &sweep,
                             (offset_t)(sweep.dilation_y * images.row_stride), count);
                if ((writer.used += count * runs * taps) >= PIECE)
                    flush(&writer);
            } else {
                for (index_t r = 0; r < runs; r++)
                    write_run(&writer, in, &images, &sweep, line.image, line.y + r * sweep.dilation_y, x, adjacent);
            }
            patch += count, left -= count;
        }
    }
    for (size_t k = writer.foreign; k < writer.used; k++)
        writer.to[k] = buffer[k];
}
