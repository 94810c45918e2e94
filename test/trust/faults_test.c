/* Each OpenCL call and host allocation is failed in turn. */
#include <string.h>
#include <unistd.h>

#include <tilefire/opencl.h>

#include "backend/traits.h"
#include "harness/expect.h"
#include "harness/system/faults.h"
#include "harness/system/process.h"
#include "kernel_files.h"
#include "trust/tour.h"

/* Running out of memory once is met by a second try, so it is also made to last. At a launch, it is the allocation
 * that a driver has put off. */
static const fault KINDS[] = {
    {.status = CL_MEM_OBJECT_ALLOCATION_FAILURE},
    {.status = CL_MEM_OBJECT_ALLOCATION_FAILURE, .persists = true},
    {.status = CL_OUT_OF_RESOURCES},
};

TestSuite(faults, .init = skip_if_small, .fini = remove_test_folder);

/* The library keeps one spare expression for the process, which this makes sure of. A driver frees late. */
static census settled_census(const census *expected)
{
    tlf_context *context = open_uncached();
    tlf_release(tlf_zeros(context, TLF_U8, 0, NULL));
    tlf_close(context);
    for (int tries = 0; expected && census_now().blocks != expected->blocks && tries < 500; tries++)
        usleep(10000);
    return census_now();
}

static void expect_no_leak(census before)
{
    scratch_clear();
    census after = settled_census(&before);
    cr_expect_eq(after.blocks, before.blocks, "%ld blocks of host memory leaked", after.blocks - before.blocks);
    cr_expect_eq(after.references, before.references, "%ld OpenCL objects leaked",
                 after.references - before.references);
}

/* `attempt` gives a digest, or 0 with an error; `is_sound` looks at what is left after it. */
static void fail_each_call(const char *name, uint64_t (*attempt)(void), uint64_t right, bool (*is_sound)(void),
                           int kinds)
{
    cr_assert(right, "%s: %s", name, tlf_error_message());
    for (const fault *kind = KINDS; kind < KINDS + kinds; kind++) {
        for (fault planned = *kind; ++planned.at;) {
            tlf_error_clear();
            fault_arm(planned);
            uint64_t got = attempt();
            const char *failed = fault_disarm();
            tlf_status code = tlf_error_code();
            bool is_reported = code == TLF_ERROR_MEMORY || code == TLF_ERROR_DEVICE;
            cr_assert(got == right || (got == 0 && failed && is_reported), "%s, call %ld (%s) of kind %ld: %s", name,
                      planned.at, failed, kind - KINDS, got ? "a wrong answer" : tlf_error_message());
            cr_assert(is_sound(), "%s, after call %ld (%s) of kind %ld: %s", name, planned.at, failed, kind - KINDS,
                      tlf_error_message());
            cr_assert(failed || planned.at > 1, "%s made no call", name);
            if (!failed)
                break;
        }
    }
}

static tour_inputs inputs;
static const tour_stop *stop;
static uint64_t answer, inputs_digest, inputs_bytes;

static uint64_t digest_of_inputs(void)
{
    return digest_of(inputs.matrix) + digest_of(inputs.line) + digest_of(inputs.keys);
}

/* From an empty pool, so that each buffer is really made. */
static uint64_t visit(void)
{
    tlf_trim(fixture);
    return tour_visit(stop, &inputs);
}

static bool left_all_as_it_was(void)
{
    return stats_of(fixture).bytes_in_use == inputs_bytes && digest_of_inputs() == inputs_digest && visit() == answer;
}

static void prepare_tour(const char *folder)
{
    inputs = tour_prepare(fixture, folder);
    inputs_digest = digest_of_inputs();
    inputs_bytes = stats_of(fixture).bytes_in_use;
}

#define FILE_ENTRY(name) {#name, name, false},
static struct {
    const char *name, *text;
    bool is_built;
} files[] = {EACH_KERNEL_FILE(FILE_ENTRY)};

static void note_files(const char *source)
{
    for (int i = 0; i < COUNT_OF(files); i++)
        files[i].is_built |= strstr(source, files[i].text) != NULL;
}

Test(faults, in_every_kernel)
{
    skip_if_quick();
    const char *folder = test_folder();
    census before = settled_census(NULL);
    watch_sources(note_files);
    bool has_ptx = false;
    static const char *const SETUPS[] = {"cpu", "gpu", "cpu_general"};
    for (int shape = 0; shape < COUNT_OF(SETUPS); shape++) {
        fixture_open(setup_named(SETUPS[shape]));
        has_ptx = context_traits(fixture)->has_ptx;
        context_traits(fixture)->staged_bytes = shape ? 0 : 16 << 10;
        prepare_tour(folder);
        for (stop = TOUR; stop < TOUR + TOUR_LENGTH; stop++)
            fail_each_call(stop->name, visit, answer = visit(), left_all_as_it_was, COUNT_OF(KINDS));
        fixture_close();
    }
    expect_no_leak(before);

    /* Templates are written out with other names in them. The rest are for large arrays on NVIDIA's GPUs. */
    static const char *const EXCUSED[] = {"_operators", "special_", "row_fold_cl", "scan_blocks", "mma", "split"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        bool is_excused = !has_ptx && strstr(files[i].name, "look_back");
        for (int k = 0; k < COUNT_OF(EXCUSED); k++)
            is_excused |= strstr(files[i].name, EXCUSED[k]) != NULL;
        cr_expect(files[i].is_built || is_excused, "the tour never builds %s", files[i].name);
    }
}

Test(faults, in_clblast)
{
    skip_if_quick();
    const char *folder = test_folder();
    census before = settled_census(NULL);
    fixture_open(setup_named("cpu_general"));
    context_traits(fixture)->products = TLF_PRODUCTS_CLBLAST;
    prepare_tour(folder);
    for (stop = TOUR; strcmp(stop->name, "matmul") != 0;)
        stop++;
    fail_each_call(stop->name, visit, answer = visit(), left_all_as_it_was, COUNT_OF(KINDS));
    fixture_close();
    expect_no_leak(before);
}

static const char *cache_dir;
static bool is_unsound;

/* The same context then tries again, so a build that failed must say why, and leave nothing stuck. */
static uint64_t open_and_build(void)
{
    static const char SOURCE[] = "kernel void twice(global int *x) { x[get_global_id(0)] *= 2; }";
    tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = cache_dir));
    tlf_context *adopted =
        context ? tlf_opencl_open(tlf_opencl_queue(context), TLF_OPTS(tlf_open_opts, .cache_dir = cache_dir)) : NULL;
    uint64_t digests[2] = {0};
    for (int round = 0; adopted && round < 2 && !digests[0]; round++) {
        if (round == 1) {
            fault_disarm();
            is_unsound |= tlf_error_code() != TLF_ERROR_MEMORY && tlf_error_code() != TLF_ERROR_DEVICE;
        }
        tlf_array *x = tlf_from_host(adopted, TLF_I32, 1, (int64_t[]){2}, (int32_t[]){3, 4});
        tlf_kernel *kernel = tlf_kernel_build(adopted, SOURCE, "twice", 0, NULL);
        digests[round] = tlf_kernel_run(kernel, 1, (int64_t[]){2}, NULL, 1, &x) == TLF_OK ? digest_of(x) : 0;
        tlf_kernel_release(kernel);
        tlf_release(x);
        is_unsound |= round == 1 && !digests[1];
    }
    tlf_close(adopted);
    tlf_close(context);
    return digests[0] | digests[1];
}

static bool could_try_again(void)
{
    return !is_unsound;
}

static bool left_the_cache_sound(void)
{
    return open_and_build() == answer && !is_unsound;
}

Test(faults, in_opening_and_building)
{
    skip_if_quick();
    const char *folder = test_folder();
    census before = settled_census(NULL);
    cache_dir = "off";
    fail_each_call("from source", open_and_build, answer = open_and_build(), could_try_again, 2);
    cache_dir = folder;
    fail_each_call("from the disk", open_and_build, open_and_build(), left_the_cache_sound, 2);
    expect_no_leak(before);
}

typedef struct listing {
    fault planned;
    bool failed;
    int count;
    device_traits traits;
} listing;

static int list_and_try_again(void *argument)
{
    listing *run = argument;
    fault_arm(run->planned);
    tlf_close(tlf_open(NULL));
    run->failed = fault_disarm();
    tlf_context *context = tlf_open(NULL);
    if (context)
        run->traits = *context_traits(context);
    run->count = tlf_device_count();
    return !context;
}

Test(faults, in_listing_the_devices)
{
    skip_if_quick();
    listing *clean = shared_memory(sizeof *clean), *run = shared_memory(sizeof *run);
    cr_assert_eq(in_child(list_and_try_again, clean), 0);
    for (int at = 1; at == 1 || run->failed; at++) {
        *run = (listing){.planned = {at, .status = CL_OUT_OF_HOST_MEMORY}};
        cr_assert_eq(in_child(list_and_try_again, run), 0, "after call %d", at);
        cr_assert(run->count == clean->count && run->traits.has_f64 == clean->traits.has_f64 &&
                      run->traits.group_size == clean->traits.group_size &&
                      run->traits.local_bytes == clean->traits.local_bytes &&
                      run->traits.gpu_shape == clean->traits.gpu_shape,
                  "after call %d, the devices differ", at);
    }
}
