#include "baseline.h"

#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>

#include <clblast_c.h>

#include "embedded.h"
#include "support.h"

enum { COPY_TRIALS = 15, COPY_PROBES = 61, TRANSPOSE_GROUP_SIZE = 256, HUGE_PAGE = 2 << 20 };

static const copy_form copy_forms[] = {
    {"16 bytes an item, groups of 128", "copy_16", false, 4, 128},
    {"16 bytes an item, groups of 256", "copy_16", false, 4, 256},
    {"16 bytes an item, groups of 512", "copy_16", false, 4, 512},
    {"32 bytes an item, groups of 256", "copy_32", false, 8, 256},
    {"64 bytes an item, groups of 256", "copy_64", false, 16, 256},
    {"chunks of 1 MiB", "copy_chunk", true, 1 << 18, 1},
    {"chunks of 1 MiB, streaming stores", "stream_chunk", true, 1 << 18, 1},
    {"chunks of 64 KiB, streaming stores", "stream_chunk", true, 1 << 14, 1},
};

static void check(cl_int status, const char *action)
{
    if (status != CL_SUCCESS)
        die("OpenCL error %d while %s", status, action);
}

static cl_program build_program(const tlf_context *context)
{
    cl_int status;
    cl_device_id device = tlf_opencl_device(context);
    const char *source = embedded_baseline_cl;
    cl_program program = clCreateProgramWithSource(tlf_opencl_context(context), 1, &source, NULL, &status);
    check(status, "reading the baseline kernels");

    const char *options = tlf_context_device(context)->is_gpu ? "-w" : "-w -DSTREAMING=1";
    if (clBuildProgram(program, 1, &device, options, NULL, NULL) != CL_SUCCESS) {
        char log[8192] = "";
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        die("the baseline kernels do not build:\n%s", log);
    }
    return program;
}

static void CL_CALLBACK free_pages(cl_mem buffer, void *pages)
{
    (void)buffer;
    free(pages);
}

/* On a CPU the library's arrays lie on huge pages, so the copy's do too. */
static cl_mem make_buffer(const tlf_context *context, size_t bytes)
{
    void *pages = NULL;
    if (!tlf_context_device(context)->is_gpu && posix_memalign(&pages, HUGE_PAGE, bytes) == 0)
        madvise(pages, bytes, MADV_HUGEPAGE);
    cl_int status;
    cl_mem_flags flags = CL_MEM_READ_WRITE | (pages ? CL_MEM_USE_HOST_PTR : 0);
    cl_mem buffer = clCreateBuffer(tlf_opencl_context(context), flags, bytes, pages, &status);
    check(status, "allocating the copy's buffers");
    clSetMemObjectDestructorCallback(buffer, free_pages, pages);
    return buffer;
}

static cl_kernel make_kernel(const baseline *base, const char *name)
{
    cl_int status;
    cl_kernel kernel = clCreateKernel(base->program, name, &status);
    check(status, "creating a kernel");
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &base->target), "setting a kernel's target");
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &base->source), "setting a kernel's source");
    return kernel;
}

static void launch(const baseline *base, cl_kernel kernel, cl_uint rank, const size_t *grid, const size_t *group)
{
    check(clEnqueueNDRangeKernel(base->queue, kernel, rank, NULL, grid, group, 0, NULL, NULL), "launching");
}

static double timed(const baseline *base, cl_kernel kernel, cl_uint rank, const size_t *grid, const size_t *group)
{
    double start = now_ms();
    launch(base, kernel, rank, grid, group);
    check(clFinish(base->queue), "waiting for a kernel");
    return now_ms() - start;
}

/* Tries the copy on a cleared target: one that skipped work would make every share look small. */
static void use_copy(baseline *base, const copy_form *form, const float *data)
{
    if (base->copy)
        clReleaseKernel(base->copy);
    base->form = form;
    base->copy = make_kernel(base, form->kernel);
    if (form->for_cpu)
        check(clSetKernelArg(base->copy, 2, sizeof(cl_uint), &form->floats_per_item), "setting the chunk size");

    int64_t count = (int64_t)(base->side * base->side);
    const float blank = -1;
    check(clEnqueueFillBuffer(base->queue, base->target, &blank, sizeof blank, 0, count * sizeof blank, 0, NULL, NULL),
          "clearing the copy's target");
    baseline_copy(base);
    for (int64_t at = count - 1; at >= 0; at -= count / COPY_PROBES)
        if (baseline_target_at(base, at) != data[at])
            die("the copy with %s is wrong at element %lld", form->description, (long long)at);
}

/* By the best single time: a busy moment must not elect a slow copy, which would flatter every share. */
static const copy_form *fastest_copy(baseline *base, const float *data, bool on_cpu)
{
    const copy_form *best = NULL;
    double best_ms = INFINITY;
    for (const copy_form *form = copy_forms; form < copy_forms + COUNT_OF(copy_forms); form++) {
        if (form->for_cpu != on_cpu || form->group_size > base->max_group_size)
            continue;
        use_copy(base, form, data);
        for (int i = 0; i < COPY_TRIALS; i++) {
            double ms = baseline_copy(base);
            if (ms < best_ms) {
                best = form;
                best_ms = ms;
            }
        }
    }
    if (!best)
        die("no copy kernel fits groups of at most %zu items", base->max_group_size);
    return best;
}

void baseline_open(baseline *base, const tlf_context *context, const float *data, int64_t side)
{
    size_t bytes = side * side * sizeof *data;
    *base = (baseline){
        .queue = tlf_opencl_queue(context),
        .program = build_program(context),
        .source = make_buffer(context, bytes),
        .target = make_buffer(context, bytes),
        .side = side,
    };
    check(clGetDeviceInfo(tlf_opencl_device(context), CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof(size_t),
                          &base->max_group_size, NULL),
          "asking for the largest work-group");
    check(clEnqueueWriteBuffer(base->queue, base->source, CL_TRUE, 0, bytes, data, 0, NULL, NULL),
          "filling the copy's source");
    base->transpose = make_kernel(base, "transpose_untiled");
    base->nothing = make_kernel(base, "do_nothing");
    use_copy(base, fastest_copy(base, data, !tlf_context_device(context)->is_gpu), data);
}

void baseline_close(baseline *base)
{
    clReleaseKernel(base->copy);
    clReleaseKernel(base->transpose);
    clReleaseKernel(base->nothing);
    clReleaseMemObject(base->source);
    clReleaseMemObject(base->target);
    clReleaseProgram(base->program);
}

double baseline_copy(const baseline *base)
{
    size_t items = base->side * base->side / base->form->floats_per_item;
    return timed(base, base->copy, 1, &items, &base->form->group_size);
}

double baseline_transpose(const baseline *base, int group_width)
{
    size_t grid[] = {base->side, base->side}, group[] = {group_width, TRANSPOSE_GROUP_SIZE / group_width};
    return timed(base, base->transpose, 2, grid, group);
}

/* A row-major A B is a column-major B A. The library asks for it that way too, so both run the same kernels. */
double baseline_sgemm(const baseline *base, size_t side)
{
    cl_command_queue queue = base->queue;
    double start = now_ms();
    check(CLBlastSgemm(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo, side, side, side, 1, base->source,
                       side * side, side, base->source, 0, side, 0, base->target, 0, side, &queue, NULL),
          "multiplying in CLBlast");
    check(clFinish(queue), "waiting for CLBlast");
    return now_ms() - start;
}

void baseline_bare_launch(const baseline *base)
{
    const size_t one = 1;
    launch(base, base->nothing, 1, &one, &one);
}

float baseline_target_at(const baseline *base, int64_t at)
{
    float value;
    check(
        clEnqueueReadBuffer(base->queue, base->target, CL_TRUE, at * sizeof value, sizeof value, &value, 0, NULL, NULL),
        "reading a result");
    return value;
}
