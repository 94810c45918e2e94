#include "backend/opencl/elementwise/general.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "backend/opencl/compiler/expression_text.h"
#include "backend/opencl/compiler/program.h"
#include "backend/opencl/launch/load.h"
#include "core/rearrange.h"
#include "kernels/common/statement_words.h"
#include "kernels/elementwise/embedded.h"

static const kernel_files GENERAL = {"general", .texts = {embedded_statement_words_h, embedded_general_cl}};

/* A build takes about ten times as long as this many launches. The price is set low because work that has been repeated
 * so often tends to go on, and the binary serves later processes too. */
enum { BUILD_IN_LAUNCHES = 4096, COST_INTERPRETED = 96 };

enum {
    BRIEF_STEPS = 4096, /* one group runs so many in about the time that a launch takes */
    GROUPS_PER_UNIT = 8,
};

/* Renting or buying: each use adds what it loses without a kernel, and one is built once those losses reach its price.
 * Interpreting loses nothing while it takes less time than the next launch does. */
static bool has_earned_kernel(tlf_context *context, const expression *flat, const char *kernel, int extra_launches)
{
    int64_t launching = launch_cost(context_traits(context));
    int64_t interpreting = shape_size(&flat->shape) * flat->node_count * COST_INTERPRETED;
    int64_t rent = max64(interpreting - launching, 0) + extra_launches * launching;
    if (rent == 0)
        return false;

    uint64_t key = XXH3_64bits_withSeed(kernel, strlen(kernel), (uint64_t)flat->shape.rank);
    key = XXH3_64bits_withSeed(flat->nodes, (size_t)flat->node_count * sizeof(node), key);
    for (int i = 0; i < flat->leaf_count; i++)
        key =
            XXH3_64bits_withSeed(&(leaf_access){load_access(&flat->leaves[i], &flat->shape)}, sizeof(leaf_access), key);
    return ledger_pay(&context->programs->rents, &context->settings, key, rent, BUILD_IN_LAUNCHES * launching);
}

bool general_can_take(const device_traits *traits, const expression *flat, int64_t reach)
{
    return shape_size(&flat->shape) < traits->large_size && reach < INT32_MAX && flat->node_count < GENERAL_VALUES &&
           flat->call_count == 0 && statement_words(flat) <= TAPE_WORDS;
}

bool general_suits(tlf_context *context, const map_job *job)
{
    return general_can_take(context_traits(context), job->in, job->reach) && !expression_count(job->in, OP_KEEP) &&
           !has_earned_kernel(context, job->in, job->table ? "gather" : "map", 0);
}

bool is_worth_fusing(tlf_context *context, const expression *in, const char *kernel)
{
    expression flat;
    expression_flatten(&flat, in);
    return !general_can_take(context_traits(context), &flat, load_reach(in)) ||
           has_earned_kernel(context, &flat, kernel, 1);
}

#define BIT(dtype) (1U << TLF_##dtype)

/* The functions and the rarer types take long to compile. So there are four programs, each with all that the one before
 * has, and a job takes the first that will do. The special functions take longer still, and are added to that program
 * only for the types that the job applies them to. */
static repertoire repertoire_for(const device_traits *traits, const map_job *job)
{
    enum { FLOATS = BIT(F32) | BIT(F64), RARE = BIT(F16) | BIT(C64) | BIT(C128), ALL = 2 * BIT(C128) - BIT(BOOL) };
    static const repertoire PROGRAMS[] = {
        {ALL & ~RARE, 0, 0}, {ALL & ~RARE, FLOATS, 0}, {ALL, FLOATS, 0}, {ALL, FLOATS | RARE, 0}};
    repertoire needed = repertoire_of(job->in->nodes, job->in->node_count);
    const repertoire *known = PROGRAMS;
    while ((needed.types | 1U << job->out->dtype) & ~known->types || needed.with_functions & ~known->with_functions)
        known++;
    unsigned available = traits->has_f64 ? ALL : ALL & ~(BIT(F64) | BIT(C128));
    return (repertoire){known->types & available, known->with_functions & available, needed.with_special};
}

static uint64_t bits_of(repertoire known)
{
    return known.types | (uint64_t)known.with_functions << 16 | (uint64_t)known.with_special << 32;
}

/* The caller may look at an exposed buffer as soon as the call returns. */
static bool touches_exposed(const map_job *job)
{
    return job->out->buffer->exposed || (job->table && job->table->exposed) || expression_reads_exposed(job->in);
}

static bool is_brief(const map_job *job)
{
    return job->sums || job->size * job->in->node_count <= BRIEF_STEPS;
}

static int64_t group_span(const launch *call, const map_job *job)
{
    if (job->sums)
        return job->size;
    if (!call->traits->gpu_shape)
        return launch_batch(call, job->size, (int64_t)job->in->node_count * (int64_t)sizeof(element));
    return round_up(ceil_div(job->size, (int64_t)call->traits->compute_units * GROUPS_PER_UNIT), call->group_size);
}

static bool launch_alone(tlf_context *context, const map_job *job, repertoire known)
{
    recording only = {0};
    statement_write(&only, job);

    launch call;
    launch_begin(&call, context, &GENERAL, 0, launch_plain_group(context_traits(context)));
    launch_define(&call, "TAPE_WORDS", TAPE_WORDS);
    call.variant.general = known;
    call.touches_exposed = touches_exposed(job);
    uint32_t span = (uint32_t)group_span(&call, job);
    for (int i = 0; i < TAPE_BUFFERS; i++)
        launch_add_bytes(&call, &only.buffers[i], sizeof(cl_mem));
    launch_add_bytes(&call, only.words, sizeof only.words);
    launch_add_bytes(&call, &only.word_count, sizeof only.word_count);
    launch_add_bytes(&call, &span, sizeof span);
    if (!launch_run(&call, "general", ceil_div(job->size, span)))
        return RETRY_NARROWER(context, launch_alone(context, job, known));

    program *proven = is_brief(job) ? program_require(context->programs, &call.variant) : NULL;
    if (proven) {
        tape_use(context, proven->handle, (size_t)call.group_size, bits_of(known));
        program_release(context->programs, proven);
    }
    return true;
}

/* The first statement that needs a program is launched alone, so that it is the one to fail if the build does. */
bool launch_general(tlf_context *context, const map_job *job)
{
    repertoire known = repertoire_for(context_traits(context), job);
    if (!backend_usable() || !queue_admit(context))
        return false;
    recording *held = is_brief(job) && !touches_exposed(job)
                          ? tape_begin(context, bits_of(known), statement_words(job->in), job->in->leaf_count + 2)
                          : NULL;
    if (!held)
        return launch_alone(context, job, known);
    statement_write(held, job);
    tape_end(context);
    return true;
}
