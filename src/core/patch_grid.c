#include "core/patch_grid.h"

#include <inttypes.h>

#include "core/error.h"
#include "core/integers.h"

/* With values this small, no sum or product of two of them overflows. */
#define LARGEST_VALUE INT32_MAX
#define LARGEST_SIDE (INT64_MAX / 2)

#define PAIR "%" PRId64 "x%" PRId64

static bool check_pair(const char *what, const int64_t *pair, int64_t least, int64_t most)
{
    if (pair[0] < least || pair[0] > most || pair[1] < least || pair[1] > most)
        return FAIL(TLF_ERROR_VALUE, "%s " PAIR " is outside %" PRId64 " to %" PRId64, what, pair[0], pair[1], least,
                    most);
    return true;
}

bool patch_grid_plan(patch_grid *grid, const int64_t *image, const int64_t *window, const tlf_patch_opts *opts)
{
    int64_t stride[2], dilation[2], padded[2], span[2];
    for (int i = 0; i < 2; i++) {
        stride[i] = opts->stride[i] ? opts->stride[i] : 1;
        dilation[i] = opts->dilation[i] ? opts->dilation[i] : 1;
    }
    if (!check_pair("image", image, 0, LARGEST_SIDE) || !check_pair("window", window, 1, LARGEST_VALUE) ||
        !check_pair("padding", opts->padding, 0, LARGEST_VALUE) || !check_pair("stride", stride, 1, LARGEST_VALUE) ||
        !check_pair("dilation", dilation, 1, LARGEST_VALUE))
        return false;

    patch_axis axes[2];
    for (int i = 0; i < 2; i++) {
        padded[i] = image[i] + 2 * opts->padding[i];
        span[i] = dilation[i] * (window[i] - 1) + 1;
        axes[i] = (patch_axis){image[i],         window[i],   stride[i],
                               opts->padding[i], dilation[i], (padded[i] - span[i]) / stride[i] + 1};
    }
    if (span[0] > padded[0] || span[1] > padded[1]) {
        if (span[0] == window[0] && span[1] == window[1])
            return FAIL(TLF_ERROR_VALUE, "window " PAIR " is larger than the padded image " PAIR, window[0], window[1],
                        padded[0], padded[1]);
        return FAIL(TLF_ERROR_VALUE, "window " PAIR ", dilated to " PAIR ", is larger than the padded image " PAIR,
                    window[0], window[1], span[0], span[1], padded[0], padded[1]);
    }

    *grid = (patch_grid){.y = axes[0], .x = axes[1], .taps = window[0] * window[1], .columns = opts->columns};
    if (__builtin_mul_overflow(grid->y.patches, grid->x.patches, &grid->patches))
        return FAIL(TLF_ERROR_VALUE, PAIR " patches are more than 2^63 - 1", grid->y.patches, grid->x.patches);
    return true;
}

static int64_t axis_reach(const patch_axis *axis)
{
    return max64(axis->image + 2 * axis->padding, max64(axis->stride, axis->dilation));
}

int64_t patch_grid_reach(const patch_grid *grid)
{
    return max64(axis_reach(&grid->y), axis_reach(&grid->x));
}
