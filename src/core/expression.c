#include "core/expression.h"

#include <stddef.h>
#include <string.h>

#include "core/integers.h"

enum {
    SPARE_NODES = 2,
    ARGUMENT_BYTES = 1024 - 160, /* the least that OpenCL promises, less the most that a kernel adds */
};

static void start(expression *out, const shape *dims)
{
    out->shape = *dims;
    out->node_count = out->leaf_count = out->scalar_count = out->call_count = 0;
    out->repeats_work = false;
    out->fold_length = 0;
}

static void retain_inputs(const expression *e)
{
    for (int i = 0; i < e->leaf_count; i++)
        buffer_retain(e->leaves[i].buffer);
    for (int i = 0; i < e->call_count; i++)
        user_code_retain(e->calls[i].code);
}

static void start_leaf(expression *out, const shape *dims, leaf only)
{
    start(out, dims);
    out->leaves[out->leaf_count++] = only;
    out->nodes[out->node_count++] = (node){.op = OP_LEAF, .dtype = (uint8_t)only.dtype};
    retain_inputs(out);
}

void expression_of_view(expression *out, const view *elements)
{
    start_leaf(out, &elements->shape, (leaf){elements->buffer, elements->dtype, .layout = elements->layout});
}

void expression_of_positions(expression *out, const shape *dims, const layout *placed)
{
    start_leaf(out, dims, (leaf){NULL, TLF_I64, *placed, .is_position = true});
}

void expression_of_scalar(expression *out, tlf_dtype dtype, element value)
{
    static atomic_uint_fast64_t made;
    start(out, &(shape){0});
    out->scalars[out->scalar_count++] = (scalar){value, dtype, atomic_fetch_add(&made, 1)};
    out->nodes[out->node_count++] = (node){.op = OP_SCALAR, .dtype = (uint8_t)dtype};
}

void expression_borrow(expression *out, const expression *e)
{
    memcpy(out, e, offsetof(expression, leaves) + (size_t)e->leaf_count * sizeof(leaf));
    memcpy(out->scalars, e->scalars, (size_t)e->scalar_count * sizeof(scalar));
}

void expression_copy(expression *out, const expression *e)
{
    expression_borrow(out, e);
    retain_inputs(out);
}

void expression_release(expression *e)
{
    while (e->leaf_count > 0)
        buffer_release(e->leaves[--e->leaf_count].buffer);
    while (e->call_count > 0)
        user_code_release(e->calls[--e->call_count].code);
}

static bool same_elements(const leaf *a, const leaf *b, const shape *dims)
{
    return a->buffer == b->buffer && a->is_position == b->is_position && a->dtype == b->dtype &&
           a->fold_stride == b->fold_stride && layout_equal(&a->layout, &b->layout, dims);
}

/* Each of these four finds its like in `e`, or adds it, and returns its number; -1 if there is no room. */

static int intern_leaf(expression *e, const leaf *wanted)
{
    for (int i = 0; i < e->leaf_count; i++)
        if (same_elements(&e->leaves[i], wanted, &e->shape))
            return i;
    if (e->leaf_count == MAX_LEAVES)
        return -1;
    e->leaves[e->leaf_count] = *wanted;
    return e->leaf_count++;
}

static int intern_scalar(expression *e, const scalar *wanted)
{
    for (int i = 0; i < e->scalar_count; i++)
        if (e->scalars[i].identity == wanted->identity)
            return i;
    if (e->scalar_count == MAX_SCALARS)
        return -1;
    e->scalars[e->scalar_count] = *wanted;
    return e->scalar_count++;
}

static int intern_call(expression *e, const user_call *wanted)
{
    for (int i = 0; i < e->call_count; i++)
        if (memcmp(e->calls[i].code->hash, wanted->code->hash, sizeof wanted->code->hash) == 0 &&
            memcmp(e->calls[i].types, wanted->types, sizeof wanted->types) == 0)
            return i;
    bool could_clash = false;
    for (int i = 0; i < e->call_count; i++)
        could_clash |= wanted->code->hides_names && e->calls[i].code->hides_names;
    if (e->call_count == MAX_CALLS || could_clash)
        return -1;
    e->calls[e->call_count] = *wanted;
    return e->call_count++;
}

static int intern_node(expression *e, const node *wanted)
{
    for (int i = 0; i < e->node_count; i++)
        if (memcmp(&e->nodes[i], wanted, sizeof *wanted) == 0)
            return i;
    if (e->node_count == MAX_NODES)
        return -1;
    e->nodes[e->node_count] = *wanted;
    return e->node_count++;
}

/* Adds those of the `wanted` nodes of `operand` that `e` lacks, and returns where the last is; -1 if there is no room.
 */
static int absorb(expression *e, const expression *operand, uint64_t wanted)
{
    uint8_t renumbered[MAX_NODES] = {0};
    int at = -1;
    for (int i = 0; i < operand->node_count; i++) {
        if (!(wanted >> i & 1))
            continue;
        node next = operand->nodes[i];
        if (node_folds(&next)) {
            if (e->fold_length && e->fold_length != operand->fold_length)
                return -1;
            e->fold_length = operand->fold_length;
        }
        int input = 0;
        if (next.op == OP_LEAF) {
            leaf wide = operand->leaves[next.operands[0]];
            wide.layout = layout_broadcast(&wide.layout, &operand->shape, &e->shape);
            next.operands[0] = (uint8_t)(input = intern_leaf(e, &wide));
        } else if (next.op == OP_SCALAR) {
            next.operands[0] = (uint8_t)(input = intern_scalar(e, &operand->scalars[next.operands[0]]));
        } else if (next.op == OP_CALL) {
            next.operands[1] = (uint8_t)(input = intern_call(e, &operand->calls[next.operands[1]]));
        }
        for (int k = 0; k < OPERATORS[next.op].arity; k++)
            next.operands[k] = renumbered[next.operands[k]];
        at = input < 0 ? -1 : intern_node(e, &next);
        if (at < 0)
            break;
        renumbered[i] = (uint8_t)at;
    }
    return at;
}

void expression_extract(expression *out, const expression *e, int last)
{
    uint64_t wanted = UINT64_C(1) << last;
    for (int i = last; i >= 0; i--)
        for (int k = 0; wanted >> i & 1 && k < OPERATORS[e->nodes[i].op].arity; k++)
            wanted |= UINT64_C(1) << e->nodes[i].operands[k];
    start(out, &e->shape);
    out->repeats_work = e->repeats_work;
    absorb(out, e, wanted);
}

int expression_count(const expression *e, operator_id op)
{
    int count = 0;
    for (int i = 0; i < e->node_count; i++)
        count += e->nodes[i].op == op;
    return count;
}

static bool end_with(expression *out, node result)
{
    if (out->node_count == MAX_NODES)
        return false;
    out->nodes[out->node_count++] = result;
    if (!expression_fits(out))
        return false;
    retain_inputs(out);
    return true;
}

bool expression_join(expression *out, operator_id op, tlf_dtype dtype, const shape *dims, const expression *operands)
{
    node result = {.op = (uint8_t)op, .dtype = (uint8_t)dtype};
    start(out, dims);
    for (int i = 0; i < OPERATORS[op].arity; i++) {
        int at = absorb(out, &operands[i], UINT64_MAX);
        if (at < 0)
            return false;
        result.operands[i] = (uint8_t)at;
        out->repeats_work |= operands[i].repeats_work;
    }
    return end_with(out, result);
}

bool expression_call(expression *out, const user_call *call, int output, tlf_dtype dtype, const shape *dims,
                     const expression *operands)
{
    int list = 0;
    start(out, dims);
    for (int i = 0; i < call->code->inputs.count; i++) {
        int at = absorb(out, &operands[i], UINT64_MAX);
        list = i && at >= 0 ? intern_node(out, &(node){OP_PAIR, TLF_BOOL, {(uint8_t)list, (uint8_t)at}}) : at;
        if (list < 0)
            return false;
        out->repeats_work |= operands[i].repeats_work;
    }
    int number = intern_call(out, call);
    return number >= 0 &&
           end_with(out, (node){OP_CALL, (uint8_t)dtype, {(uint8_t)list, (uint8_t)number, (uint8_t)output}});
}

void expression_cast(expression *e, tlf_dtype dtype)
{
    if (expression_dtype(e) == dtype)
        return;
    e->nodes[e->node_count] = (node){OP_CAST, (uint8_t)dtype, {(uint8_t)(e->node_count - 1)}};
    e->node_count++;
}

bool expression_fits(const expression *e)
{
    int axes = 1;
    for (int axis = 0; axis < e->shape.rank; axis++)
        axes += e->shape.dims[axis] != 1;
    /* With 64-bit indices: a pointer, an offset and strides for each leaf, and a dim for each axis. */
    int bytes = e->leaf_count * 8 * (2 + axes) + axes * 8 + e->scalar_count * (int)sizeof(element);
    return bytes <= ARGUMENT_BYTES && e->node_count <= MAX_NODES - SPARE_NODES &&
           (!e->fold_length || expression_count(e, OP_FOLD) <= MAX_FOLDS);
}

bool expression_reads_exposed(const expression *e)
{
    for (int i = 0; i < e->leaf_count; i++)
        if (e->leaves[i].buffer && e->leaves[i].buffer->exposed)
            return true;
    return false;
}

int64_t expression_orphaned_bytes(const expression *e)
{
    int64_t bytes = 0;
    for (int i = 0; i < e->leaf_count; i++) {
        const buffer *memory = e->leaves[i].buffer;
        bool counts = memory && memory->orphaned;
        for (int earlier = 0; earlier < i && counts; earlier++)
            counts = e->leaves[earlier].buffer != memory;
        bytes += counts ? memory->bytes : 0;
    }
    return bytes;
}

int expression_cost(const expression *e)
{
    int cost = 0;
    for (int i = 0; i < e->node_count; i++)
        cost += OPERATORS[e->nodes[i].op].cost;
    for (const leaf *input = e->leaves; input < e->leaves + e->leaf_count; input++)
        cost += input->buffer && !layout_repeats(&input->layout, &e->shape) ? COST_READ : 0;
    return cost;
}

int expression_widest_leaf(const expression *e)
{
    int64_t widest = 0;
    for (int i = 0; i < e->leaf_count; i++)
        widest = max64(widest, e->leaves[i].is_position ? 0 : DTYPES[e->leaves[i].dtype].size);
    return widest ? (int)widest : DTYPES[expression_dtype(e)].size;
}
