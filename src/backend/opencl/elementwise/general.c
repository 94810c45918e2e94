#include "backend/opencl/elementwise/general.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "backend/opencl/compiler/expression_text.h"
#include "backend/opencl/compiler/program.h"
#include "backend/opencl/launch/load.h"
#include "core/rearrange.h"
#include "kernels/elementwise/embedded.h"
#include "kernels/elementwise/general_arguments.h"

static const kernel_files GENERAL = {"general", {embedded_general_arguments_h, embedded_general_cl}};

_Static_assert((int)OP_COUNT <= STEP_LOAD && STEP_CAST + TLF_C128 < STEP_CODE(0, 1), "two steps have one code");
_Static_assert((int)MAX_LEAVES == GENERAL_LEAVES && (int)MAX_SCALARS == GENERAL_SCALARS, "an expression may not fit");

/* A build takes about ten times as long as this many launches. The price is set low because work that has been repeated
 * so often tends to go on, and the binary serves later processes too. */
enum { BUILD_IN_LAUNCHES = 4096, COST_INTERPRETED = 96 };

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

static bool can_interpret(const device_traits *traits, const expression *flat, int64_t reach)
{
    return shape_size(&flat->shape) < traits->large_size && flat->shape.rank <= GENERAL_RANK &&
           flat->node_count + 2 <= GENERAL_STEPS && !launch_is_wide(traits, reach);
}

bool general_suits(tlf_context *context, const map_job *job)
{
    return can_interpret(context_traits(context), &job->in, job->reach) &&
           !has_earned_kernel(context, &job->in, job->table ? "gather" : "map", 0);
}

bool is_worth_fusing(tlf_context *context, const expression *in, const char *kernel)
{
    expression flat = *in;
    expression_merge_axes(&flat);
    return !can_interpret(context_traits(context), &flat, load_reach(in)) ||
           has_earned_kernel(context, &flat, kernel, 1);
}

#define BIT(dtype) (1U << TLF_##dtype)

/* The functions and the rarer types take long to compile. So there are four programs, each with all that the one before
 * has, and a job takes the first that will do. */
static repertoire repertoire_for(const device_traits *traits, const map_job *job)
{
    enum { FLOATS = BIT(F32) | BIT(F64), RARE = BIT(F16) | BIT(C64) | BIT(C128), ALL = 2 * BIT(C128) - BIT(BOOL) };
    static const repertoire PROGRAMS[] = {{ALL & ~RARE, 0}, {ALL & ~RARE, FLOATS}, {ALL, FLOATS}, {ALL, FLOATS | RARE}};
    repertoire needed = repertoire_of(job->in.nodes, job->in.node_count);
    const repertoire *known = PROGRAMS;
    while ((needed.types | 1U << job->out.dtype) & ~known->types || needed.with_functions & ~known->with_functions)
        known++;
    unsigned available = traits->has_f64 ? ALL : ALL & ~(BIT(F64) | BIT(C128));
    return (repertoire){known->types & available, known->with_functions & available};
}

static int code_of(const expression *in, const node *n)
{
    if (n->op == OP_LEAF)
        return in->leaves[n->operands[0]].is_position ? STEP_POSITION : STEP_CODE(STEP_LOAD, n->dtype);
    if (n->op == OP_SCALAR)
        return STEP_CODE(STEP_SCALAR, n->dtype);
    tlf_dtype working = held_type(in->nodes[n->operands[OPERATORS[n->op].arity - 1]].dtype);
    return STEP_CODE(n->op == OP_CAST ? STEP_CAST + n->dtype : n->op, working);
}

static void add_steps(launch *call, const map_job *job)
{
    Steps steps = {0};
    Step *next = steps.at;
    for (const node *n = job->in.nodes; n < job->in.nodes + job->in.node_count; n++)
        *next++ = (Step){(uint16_t)code_of(&job->in, n), n->dtype, {n->operands[0], n->operands[1], n->operands[2]}};
    uint8_t dtype = (uint8_t)job->out.dtype;
    if (job->table)
        *next++ = (Step){(uint16_t)STEP_CODE(STEP_GATHER, dtype), dtype, {(uint8_t)(job->in.node_count - 1)}};
    *next = (Step){STEP_STORE, dtype, {0}};
    launch_add_bytes(call, &steps, sizeof steps);
}

/* Axes of length 1 fill up the rank. */
static void add_geometry(launch *call, const map_job *job)
{
    const expression *in = &job->in;
    launch_add_empty(call);
    for (int axis = 0; axis < GENERAL_RANK; axis++)
        launch_append_divisor(call, axis < in->shape.rank ? in->shape.dims[axis] : 1);
    for (int i = 0; i <= GENERAL_LEAVES; i++) {
        const layout *placed = i < in->leaf_count ? &in->leaves[i].layout : &job->out.layout;
        launch_append_index(call, placed->offset);
        for (int axis = 0; axis < GENERAL_RANK; axis++)
            launch_append_index(call, axis < in->shape.rank ? placed->strides[axis] : 0);
    }
}

bool launch_general(tlf_context *context, const map_job *job)
{
    const expression *in = &job->in;
    launch call;
    launch_begin(&call, context, &GENERAL, job->reach, launch_plain_group(context_traits(context)));
    call.variant.general = repertoire_for(call.traits, job);

    element scalars[GENERAL_SCALARS] = {0};
    for (int i = 0; i < in->scalar_count; i++)
        scalars[i] = in->scalars[i].value;
    for (int i = 0; i < GENERAL_LEAVES; i++)
        launch_add_buffer(&call, i < in->leaf_count ? in->leaves[i].buffer : NULL);
    launch_add_buffer(&call, job->table);
    launch_add_buffer(&call, job->out.buffer);
    launch_add_bytes(&call, scalars, sizeof scalars);
    add_steps(&call, job);
    add_geometry(&call, job);
    int64_t span = launch_span(&call, job->size, (int64_t)in->node_count * (int64_t)sizeof(element));
    return launch_run_spans(&call, "general", job->size, span) || RETRY_NARROWER(context, launch_general(context, job));
}
