#include "backend/opencl/launch/tuning.h"

#include "backend/runtime.h"
#include "platform/cpu.h"

#define NEVER INT64_MAX

/* The least extent at which each kernel takes a width of 32, 64, 128 and 256; below them all it takes 16. The widest
 * is the best that scripts/bench finds on an H100 and an H200 (docs/speed.md). Smaller outputs get a tile that they can
 * fill. */
static const int64_t THRESHOLDS[][4] = {
    [TUNE_REDUCE_ROWS] = {128, 512, 1024, 2048},
    [TUNE_REDUCE_SHORT_LINES] = {128, 256, 512, 1024},
    [TUNE_REDUCE_COLUMNS] = {49, 1024, NEVER, NEVER},
    [TUNE_SCAN_ROWS] = {513, 1025, 1 << 18, 1 << 22},
    [TUNE_SCAN_COLUMNS] = {1 << 13, 1 << 14, 1 << 16, NEVER}, /* any sooner, and the groups are too few */
    [TUNE_SCAN_FEW_COLUMNS] = {17, 33, 65, NEVER},
    [TUNE_ROLLING_ROWS] = {1, 1, 273, 1089}, /* a tile of 17 for each item should hold a few windows */
    [TUNE_ROLLING_LONG] = {1, 1, NEVER, NEVER},
    [TUNE_ROLLING_COLUMNS] = {17, NEVER, NEVER, NEVER},
    [TUNE_STENCIL] = {17, 256, 1024, NEVER},
    [TUNE_TRANSPOSE] = {1024, 1 << 20, NEVER, NEVER},
    [TUNE_TRANSPOSE_RAGGED] = {1024, NEVER, NEVER, NEVER},
    [TUNE_TRANSPOSE_SKINNY] = {1, NEVER, NEVER, NEVER},
    [TUNE_TRANSPOSE_IN_PLACE] = {17, 2048, NEVER, NEVER},
    [TUNE_UNWRAP] = {64, 256, 512, 1024},
    [TUNE_WRAP] = {17, 256, 512, 1024},
};

int built_in_width(tuned_kernel kernel, int64_t extent)
{
    int width = NARROWEST_TILE;
    for (int step = 0; step < COUNT_OF(THRESHOLDS[kernel]) && extent >= THRESHOLDS[kernel][step]; step++)
        width *= 2;
    return width;
}

int64_t built_in_width_end(tuned_kernel kernel, int64_t extent)
{
    for (int step = 0; step < COUNT_OF(THRESHOLDS[kernel]); step++)
        if (extent < THRESHOLDS[kernel][step])
            return THRESHOLDS[kernel][step];
    return NEVER;
}

int tile_width(const device_traits *traits, tuned_kernel kernel, int64_t extent)
{
    int width = traits->tile ? traits->tile : NARROWEST_TILE * traits->tuned.of[kernel][octave_of(extent)];
    return (int)min64(width ? width : built_in_width(kernel, extent), traits->group_size);
}

void context_tune(tlf_context *context, tuned_kernel kernel, int64_t extent, int64_t end, int width)
{
    for (int octave = octave_of(extent); octave < octave_of(end ? end : INT64_MAX); octave++) {
        bool alike = built_in_width(kernel, INT64_C(1) << octave) == built_in_width(kernel, extent);
        context_traits(context)->tuned.of[kernel][octave] = (uint8_t)(alike ? width / NARROWEST_TILE : 0);
    }
}

static bool is_any(const device *target)
{
    (void)target;
    return true;
}

static bool is_amd_with_avx512(const device *target)
{
    return target->traits.is_cpu && host_cpu().is_amd && host_cpu().has_avx512;
}

/* The first row that applies is taken. */
static const struct {
    bool (*applies)(const device *target);
    int streams;
} STREAMS[] = {
    {is_amd_with_avx512, 3}, /* Zen 5 sums one stream twice as fast as eight, and follows three rows best */
    {is_any, 8},             /* measured on Xeons, and on EPYCs without AVX-512 */
};

int core_streams(const device *target)
{
    int row = 0;
    while (!STREAMS[row].applies(target))
        row++;
    return STREAMS[row].streams;
}
