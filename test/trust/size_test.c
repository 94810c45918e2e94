/* Arrays past 32-bit indices, in the full suite; and what is past a limit. */
#include <string.h>

#include "harness/expect.h"

static tlf_array *at(const tlf_array *vector, int64_t first, int64_t count)
{
    return tlf_slice(vector, 0, first, first + count, 1);
}

static tlf_scope *next_scope(tlf_scope *scope)
{
    tlf_scope_close(scope);
    return tlf_scope_open();
}

/* Ones, but for 3 at `far` and 2 at the end. */
static void check_past(int64_t boundary)
{
    const int64_t rows = 1 << 16 | 1, columns = boundary >> 16 | 1, count = rows * columns, far = boundary + 4;
    const tlf_device_info *device = tlf_context_device(fixture);
    if (!suite_is_full() || device->max_array_bytes < (uint64_t)(2 * count) ||
        device->memory_bytes < (uint64_t)(4 * count))
        cr_skip_test("only in the full suite, on a device with room");
    tlf_array *x = tlf_ones(fixture, TLF_U8, 1, &count), *places = ARRAY(TLF_I64, DIMS(2), far, -1);
    EXPECT_OK(tlf_set(x, TLF_INDEX(TLF_BY(places)), ARRAY(TLF_U8, DIMS(2), 3, 2)));
    EXPECT_ARRAY(tlf_take(x, 0, ARRAY(TLF_I64, DIMS(3), 4, far, count - 1)), TLF_U8, DIMS(3), 1, 3, 2);
    EXPECT_SCALAR(tlf_sum(x, TLF_ALL_AXES, NULL), TLF_U64, count + 3);
    EXPECT_SCALAR(tlf_argmax(x, TLF_ALL_AXES, NULL), TLF_I64, far);
    EXPECT_ARRAY(tlf_nonzero(tlf_greater(x, tlf_int(x, 1))), TLF_I64, DIMS(1, 2), far, count - 1);

    tlf_scope *scope = tlf_scope_open();
    tlf_array *doubled = tlf_add(x, x);
    EXPECT_OK(tlf_eval(doubled));
    EXPECT_ARRAY(at(doubled, far - 1, 3), TLF_U8, DIMS(3), 2, 6, 2);
    EXPECT_SCALAR(tlf_sum(doubled, TLF_ALL_AXES, NULL), TLF_U64, 2 * (count + 3));

    scope = next_scope(scope);
    tlf_array *running = tlf_scan(x, TLF_SUM, 0, TLF_OPTS(tlf_scan_opts, .dtype = TLF_U8));
    EXPECT_ARRAY(at(running, far - 1, 3), TLF_U8, DIMS(3), 4, 7, 8);
    EXPECT_ARRAY(at(running, count - 1, 1), TLF_U8, DIMS(1), (count + 3) % 256);

    scope = next_scope(scope);
    tlf_array *turned = tlf_transpose(tlf_reshape(x, 2, (int64_t[]){rows, columns}), NULL);
    int64_t moved_to = far % columns * rows + far / columns;
    EXPECT_SCALAR(tlf_argmax(turned, TLF_ALL_AXES, NULL), TLF_I64, moved_to);
    EXPECT_SCALAR(tlf_sum(turned, TLF_ALL_AXES, NULL), TLF_U64, count + 3);

    scope = next_scope(scope);
    tlf_array *peaks = tlf_rolling(tlf_cast(x, TLF_F16), TLF_MAX, 0, 2, 0, 1, NULL);
    EXPECT_ARRAY(at(peaks, far - 1, 5), TLF_F16, DIMS(5), 1, 3, 3, 3, 1);
    EXPECT_SCALAR(tlf_count_nonzero(tlf_equal(peaks, tlf_int(x, 1)), TLF_ALL_AXES, NULL), TLF_I64, count - 4);
    tlf_scope_close(scope);
}

FULL_TEST(size, past_two_to_the_31)
{
    check_past(1LL << 31);
}

FULL_TEST(size, past_two_to_the_32)
{
    check_past(1LL << 32);
}

DEVICE_TEST(size, what_is_past_a_limit_is_refused_before_any_work)
{
    const int64_t huge = 1LL << 40, ones[TLF_MAX_RANK + 1] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    const int64_t too_long = (int64_t)tlf_context_device(fixture)->max_array_bytes + 1;
    tlf_array *x = filled(TLF_U8, DIMS(2, 2), 1), *deepest = tlf_zeros(fixture, TLF_U8, TLF_MAX_RANK, ones);
    tlf_array *tall = tlf_broadcast_to(tlf_select(x, 0, 0), 3, (int64_t[]){huge, 1, 2});
    tlf_array *wide = tlf_swap_axes(tall, 0, 1);
    EXPECT_REFUSED(tlf_zeros(fixture, TLF_U8, TLF_MAX_RANK + 1, ones), TLF_ERROR_VALUE, "zeros", "17", "16");
    EXPECT_REFUSED(tlf_expand_dims(deepest, 0), TLF_ERROR_VALUE, "expand_dims", "16");
    EXPECT_REFUSED(tlf_empty(fixture, TLF_U8, 2, (int64_t[]){huge, huge}), TLF_ERROR_VALUE, "empty", "2^63");
    EXPECT_REFUSED(tlf_add(tall, wide), TLF_ERROR_VALUE, "add", "2^63");
    EXPECT_REFUSED(tlf_tile(x, 2, (int64_t[]){huge, huge}), TLF_ERROR_VALUE, "tile", "2^63");
    EXPECT_REFUSED(tlf_pad(x, 2, (int64_t[]){INT64_MAX, 0}, (int64_t[]){1, 0}, TLF_BORDER_EDGE), TLF_ERROR_VALUE, "pad",
                   "2^63");
    EXPECT_REFUSED(tlf_empty(fixture, TLF_U8, 1, &too_long), TLF_ERROR_MEMORY, "empty", "largest allocation");
    EXPECT_REFUSED(tlf_copy(tall), TLF_ERROR_MEMORY, "copy", "largest allocation");

    char *source = memset(scratch((1 << 20) + 2), ' ', (1 << 20) + 1);
    EXPECT_REFUSED(tlf_stencil(x, source, 1, ones, NULL), TLF_ERROR_VALUE, "stencil", "1 MiB");
}
