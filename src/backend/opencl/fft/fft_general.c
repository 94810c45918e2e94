/* The launchers of the two kernels that take any length: kernels/fft/fft_cpu.cl and fft_general_gpu.cl. */
#include "backend/opencl/fft/pass.h"

static const kernel_files CPU = {"fft", .texts = {PASS_FILES, embedded_turn_cl}, .generate = write_butterflies,
                                 .after_generated = {embedded_stages_cl, embedded_lanes_cpu_cl, embedded_fft_cpu_cl}};
static const kernel_files GPU = {"fft", .texts = {PASS_FILES}, .generate = write_butterflies,
                                 .after_generated = {embedded_stages_cl, embedded_fft_general_gpu_cl}};

enum { WRITTEN_RADIX = 8, VECTOR_BYTES = 64 };

static bool add_stages(launch *call, const fft_pass *pass, pass_tables *tables)
{
    factors radices = split_evenly(pass->places.length, WRITTEN_RADIX);
    uint64_t packed = packed_radices(&radices);
    launch_define(call, "WRITTEN_RADIX", WRITTEN_RADIX);
    launch_define(call, "LARGEST_PRIME", LARGEST_PRIME);
    butterflies_define(call, (2 << WRITTEN_RADIX) - 1);
    bool added = pass_add_arguments(call, pass, table_in_place(pass->context, pass->dtype, &radices), tables);
    launch_add_bytes(call, &packed, sizeof packed);
    return added;
}

/* Lines too long for that many lanes take half as many, which is still faster than a second pass. */
static int64_t longest_on_cpu(const device_traits *traits, tlf_dtype dtype, bool across, int64_t local_bytes)
{
    (void)dtype, (void)across, (void)local_bytes;
    return traits->private_bytes / VECTOR_BYTES;
}

static bool launch_on_cpu(const fft_pass *pass, int64_t local_bytes)
{
    (void)local_bytes;
    const Pass *places = &pass->places;
    int64_t room = context_traits(pass->context)->private_bytes, size = DTYPES[pass->dtype].size;
    int64_t point_bytes = places->length * 2 * VECTOR_BYTES <= room ? 2 * VECTOR_BYTES : VECTOR_BYTES;
    int64_t side = point_bytes / size;
    launch call;
    pass_tables tables;
    pass_begin(&call, pass, &CPU, 1, (int)side, true);
    launch_define(&call, "LONGEST", room / point_bytes);
    launch_define(&call, "STREAMING", 1);
    launch_define_text(&call, "MASK", pass->dtype == TLF_C64 ? "uint" : "ulong");
    bool added = add_stages(&call, pass, &tables);
    bool is_in_place = pass->in->leaf_count && pass->in->leaves[0].buffer == pass->out;
    launch_add_index(&call, !is_in_place && launch_streams(&call, places->lines * places->length * size));
    int64_t span = side * launch_batch(&call, ceil_div(places->lines, side), side * places->length * size);
    return pass_end(&tables, added && launch_run_spans(&call, "fft", places->lines, span));
}

const fft_kernel FFT_CPU = {longest_on_cpu, launch_on_cpu};

static int64_t longest_on_gpu(const device_traits *traits, tlf_dtype dtype, bool across, int64_t local_bytes)
{
    (void)across, (void)local_bytes;
    return floor_pow2(traits->local_bytes / 2 / DTYPES[dtype].size - traits->group_size);
}

static bool launch_on_gpu(const fft_pass *pass, int64_t local_bytes)
{
    const device_traits *traits = context_traits(pass->context);
    const Pass *places = &pass->places;
    int64_t room = longest_on_gpu(traits, pass->dtype, false, local_bytes), length = ceil_pow2(places->length);
    int64_t lines = clamp64(min64(room, (int64_t)traits->group_size * WRITTEN_RADIX) / length, 1, traits->group_size);

    launch call;
    pass_tables tables;
    pass_begin(&call, pass, &GPU, traits->group_size, 1, true);
    launch_define(&call, "TILE", room + traits->group_size);
    bool added = add_stages(&call, pass, &tables);
    launch_add_index(&call, traits->group_size / lines);
    launch_add_index(&call, reads_across(places));
    return pass_end(&tables, added && launch_run(&call, "fft", ceil_div(places->lines, lines))) ||
           RETRY_NARROWER(pass->context, launch_on_gpu(pass, local_bytes));
}

const fft_kernel FFT_GENERAL_GPU = {longest_on_gpu, launch_on_gpu};
