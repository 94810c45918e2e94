#include "backend/opencl/elementwise/statement.h"

#include <string.h>

#include "backend/opencl/compiler/expression_text.h"
#include "backend/opencl/runtime/pool.h"
#include "kernels/common/statement_words.h"

_Static_assert((int)OP_COUNT <= STEP_LOAD && STEP_CAST + TLF_C128 < STEP_CODE(0, 1), "two steps have one code");
_Static_assert((int)MAX_NODES <= GENERAL_VALUES && TLF_MAX_RANK <= GENERAL_RANK, "an expression may not fit");

static int scalar_words(tlf_dtype dtype)
{
    return (DTYPES[dtype].computed_size + 3) / 4;
}

int statement_words(const expression *flat)
{
    int rank = flat->shape.rank,
        words = HEADER_WORDS + rank - 1 + flat->node_count + 2 + (flat->leaf_count + 1) * (1 + rank);
    for (int i = 0; i < flat->scalar_count; i++)
        words += scalar_words(flat->scalars[i].dtype);
    return words;
}

static void add_word(recording *out, int64_t word)
{
    out->words[out->word_count++] = (uint32_t)word;
}

static int slot_of(recording *out, const buffer *memory)
{
    cl_mem handle = buffer_handle(memory);
    for (int slot = 0; slot < out->buffer_count; slot++)
        if (out->buffers[slot] == handle)
            return slot;
    out->buffers[out->buffer_count] = handle;
    return out->buffer_count++;
}

static void add_layout(recording *out, const layout *placed, int rank)
{
    add_word(out, placed->offset);
    for (int axis = 0; axis < rank; axis++)
        add_word(out, placed->strides[axis]);
}

static void add_node(recording *out, const expression *in, const node *n)
{
    if (n->op == OP_LEAF) {
        const leaf *input = &in->leaves[n->operands[0]];
        add_word(out, input->is_position ? STEP_POSITION
                                         : STEP(STEP_CODE(STEP_LOAD, n->dtype), 0, slot_of(out, input->buffer), 0, 0));
        add_layout(out, &input->layout, in->shape.rank);
    } else if (n->op == OP_SCALAR) {
        add_word(out, STEP_CODE(STEP_SCALAR, n->dtype));
        memcpy(&out->words[out->word_count], &in->scalars[n->operands[0]].value, 4 * (size_t)scalar_words(n->dtype));
        out->word_count += (uint32_t)scalar_words(n->dtype);
    } else {
        tlf_dtype working = held_type(in->nodes[n->operands[OPERATORS[n->op].arity - 1]].dtype);
        int halvings = __builtin_ctz((unsigned)(DTYPES[held_type(n->dtype)].size / DTYPES[n->dtype].size));
        add_word(out, STEP(STEP_CODE(n->op == OP_CAST ? STEP_CAST + n->dtype : n->op, working), halvings,
                           n->operands[0], n->operands[1], n->operands[2]));
    }
}

static int sum_of(const map_job *job)
{
    return !job->sums                   ? NO_SUM
           : job->out->dtype == TLF_F32 ? SUM_F32
           : job->out->dtype == TLF_F64 ? SUM_F64
                                        : SUM_INTEGERS;
}

void statement_write(recording *out, const map_job *job)
{
    const expression *in = job->in;
    int start = (int)out->word_count, last = in->node_count - 1, target = slot_of(out, job->out->buffer);
    add_word(out, job->size);
    add_word(out, 0);
    for (int axis = 1; axis < in->shape.rank; axis++)
        add_word(out, in->shape.dims[axis]);
    for (int i = 0; i <= last; i++)
        add_node(out, in, &in->nodes[i]);
    if (job->table)
        add_word(out, STEP(STEP_CODE(STEP_GATHER, job->out->dtype), 0, slot_of(out, job->table), last++, 0));
    if (!job->sums) {
        add_word(out, STEP(STEP_CODE(STEP_STORE, job->out->dtype), 0, target, last, 0));
        add_layout(out, &job->out->layout, in->shape.rank);
    }
    out->words[start + 1] = (uint32_t)HEADER((int)out->word_count - start, in->shape.rank, sum_of(job), target);
}
