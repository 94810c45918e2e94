/* The launcher of kernels/fft/fft_gpu.cl, which is built for one length. */
#include "backend/opencl/fft/pass.h"

static const kernel_files FILES = {"fft", .texts = {PASS_FILES}, .generate = write_butterflies,
                                   .after_generated = {embedded_fft_gpu_cl}};

enum {
    MAX_STAGES = 4,
    USUAL_RADIX = 16, /* more points than this in an item's registers leave room for too few items */
    BANK_BYTES = 128, /* one row of local memory's banks */
    LEAST_RUN = 64,   /* the bytes of neighbouring lines that keep memory near its full speed */
};

typedef struct team_plan {
    factors radices;
    int64_t team, lines, pitch;
    bool reads_across, writes_across;
} team_plan;

/* Padding and the shared roots add less than a quarter to the points. The size of a group plays no part, so that a
 * launch which is tried again with fewer items keeps the same passes. */
static int64_t longest(const device_traits *traits, tlf_dtype dtype, bool across, int64_t local_bytes)
{
    (void)traits;
    int64_t points = min64(local_bytes / DTYPES[dtype].size * 4 / 5, LONGEST_PASS);
    return points / (across ? LEAST_RUN / DTYPES[dtype].size : 1);
}

/* A short line that is read along takes two stages even so, because one item alone would read part of a sector. */
static factors choose_radices(int64_t length, bool across, int group_size)
{
    int64_t most = !across && length <= USUAL_RADIX ? 4 : USUAL_RADIX;
    factors radices = split_evenly(length, most);
    if (radices.count > MAX_STAGES || length > radices.of[0] * group_size)
        radices = split_evenly(length, LARGEST_RADIX);
    return radices;
}

/* Lines start so far apart in the banks that the items which reach the tile together meet different ones. */
static int64_t pitch_of(const team_plan *plan, int64_t length, int64_t size)
{
    int64_t first = plan->radices.of[0], padded = length + (first % 2 ? 0 : length / first), banks = BANK_BYTES / size;
    int64_t apart = plan->reads_across ? max64(banks / plan->lines, 1) : plan->team;
    return padded + (apart % banks + banks - padded % banks) % banks;
}

static int64_t local_points(const team_plan *plan, const Pass *places)
{
    return plan->lines * (plan->pitch + (places->done > 1 ? plan->radices.of[0] : 0));
}

static team_plan plan_teams(const device_traits *traits, const fft_pass *pass, int64_t local_bytes)
{
    const Pass *places = &pass->places;
    int64_t length = places->length, size = DTYPES[pass->dtype].size, group = traits->group_size;
    team_plan plan = {choose_radices(length, reads_across(places), traits->group_size),
                      .reads_across = reads_across(places)};
    plan.writes_across = plan.radices.count == 1 ? plan.reads_across : places->done * places->inner >= LEAST_ACROSS;
    plan.team = length / plan.radices.of[0];

    /* On an H200, twice the least run makes columns of 512 c64 14% faster, and those of c128 8% slower. */
    int64_t wanted_across = LEAST_RUN / size * (pass->dtype == TLF_C64 ? 2 : 1);
    plan.lines =
        plan.reads_across ? max64(floor_pow2(group / plan.team), wanted_across) : max64(group / 2 / plan.team, 1);
    for (;; plan.lines /= 2) {
        plan.pitch = pitch_of(&plan, length, size);
        if (plan.lines == 1 || (local_points(&plan, places) * size <= local_bytes && plan.lines <= group &&
                                plan.lines * length <= group * LARGEST_RADIX))
            break;
    }
    while (plan.team * plan.lines > group)
        plan.team = ceil_div(plan.team, 2);
    return plan;
}

static void define_teams(launch *call, const team_plan *plan, const Pass *places)
{
    static const char *const NAMES[MAX_STAGES] = {"RADIX1", "RADIX2", "RADIX3", "RADIX4"};
    int64_t held = 1;
    uint64_t set = 0;
    for (int i = 0; i < MAX_STAGES; i++) {
        int64_t radix = i < plan->radices.count ? plan->radices.of[i] : 1;
        launch_define(call, NAMES[i], radix);
        held = max64(held, radix * ceil_div(places->length / radix, plan->team));
        set |= UINT64_C(1) << radix;
    }
    butterflies_define(call, set);
    launch_define(call, "HELD", held);
    launch_define(call, "TEAM", plan->team);
    launch_define(call, "LINES", plan->lines);
    launch_define(call, "PITCH", plan->pitch);
    launch_define(call, "READS_ACROSS", plan->reads_across);
    launch_define(call, "WRITES_ACROSS", plan->writes_across);
    launch_define(call, "IS_LATER", places->done > 1);
    launch_define(call, "TANGLES", places->tangles);
    launch_define(call, "UNTANGLES", places->untangles);
    launch_define(call, "STORED_AS", places->stored_as);
}

static bool launch_teams(const fft_pass *pass, int64_t local_bytes)
{
    team_plan plan = plan_teams(context_traits(pass->context), pass, local_bytes);
    launch call;
    pass_tables tables;
    pass_begin(&call, pass, &FILES, (int)(plan.team * plan.lines), 1, false);
    define_teams(&call, &plan, &pass->places);
    bool added = pass_add_arguments(&call, pass, table_by_stage(pass->context, pass->dtype, &plan.radices), &tables);
    return pass_end(&tables, added && launch_run(&call, "fft", ceil_div(pass->places.lines, plan.lines))) ||
           RETRY_NARROWER(pass->context, launch_teams(pass, local_bytes));
}

const fft_kernel FFT_GPU = {longest, launch_teams};
