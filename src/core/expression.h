/* An elementwise computation that has not been run: a short program whose nodes each use earlier ones, and whose
 * last node is the result. It is a value of fixed size, so joining two never allocates and never recurses.
 *
 * An expression holds a reference to each of its leaves' buffers, and to the code that it calls, until
 * expression_release. */
#ifndef TILEFIRE_CORE_EXPRESSION_H
#define TILEFIRE_CORE_EXPRESSION_H

#include "core/buffer.h"
#include "core/number.h"
#include "core/operators.h"
#include "core/user_code.h"

enum { MAX_NODES = 64, MAX_LEAVES = 8, MAX_SCALARS = 16, MAX_FOLDS = 4, MAX_CALLS = 4 };

/* The output of a call that is a combiner's whole state. Such a node can only be the last, and its dtype means nothing.
 */
enum { ALL_OUTPUTS = UINT8_MAX };

typedef struct node {
    uint8_t op;                     /* an operator_id */
    uint8_t dtype;                  /* of its value */
    uint8_t operands[MAX_OPERANDS]; /* earlier nodes; for a leaf or a scalar, its number */
} node;

typedef struct leaf {
    buffer *buffer;
    tlf_dtype dtype;
    layout layout;       /* over the expression's shape */
    bool is_position;    /* it has no buffer: an element is the i64 place that the layout gives it, at least 0 */
    int64_t fold_stride; /* along the axis that the expression's folds run along, which is none of its shape's */
} leaf;

typedef struct scalar {
    element value;
    tlf_dtype dtype;
    uint64_t identity; /* copies share it. Matching by value would make the kernel depend on the values. */
} scalar;

typedef struct expression {
    shape shape;
    int node_count, leaf_count, scalar_count, call_count;
    bool repeats_work;   /* some of its operations have been run before, for another result */
    int64_t fold_length; /* 0 unless one of its nodes folds */
    user_call calls[MAX_CALLS];
    node nodes[MAX_NODES];
    leaf leaves[MAX_LEAVES];
    scalar scalars[MAX_SCALARS];
} expression;

static inline tlf_dtype expression_dtype(const expression *e)
{
    return (tlf_dtype)e->nodes[e->node_count - 1].dtype;
}

static inline bool node_folds(const node *n)
{
    return n->op == OP_FOLD || n->op == OP_PRODUCT;
}

static inline bool node_is_state(const node *n)
{
    return n->op == OP_CALL && n->operands[2] == ALL_OUTPUTS;
}

/* Whether it only reads one buffer. */
static inline bool expression_is_plain(const expression *e)
{
    return e->node_count == 1 && e->leaf_count == 1 && !e->leaves[0].is_position;
}

void expression_of_view(expression *out, const view *elements);
void expression_of_positions(expression *out, const shape *dims, const layout *placed);
void expression_of_scalar(expression *out, tlf_dtype dtype, element value);

void expression_copy(expression *out, const expression *e);
void expression_release(expression *e);

/* A copy that holds no references, and so lasts only as long as `e` does. */
void expression_borrow(expression *out, const expression *e);

/* What the node `last` needs of `e`, with nothing in it twice. It borrows its leaves. */
void expression_extract(expression *out, const expression *e, int last);

int expression_count(const expression *e, operator_id op);

/* Applies `op` to operands that have been cast to its types and that broadcast to `dims`. False, with no error
 * and nothing to release, if the result is more than one kernel can take. */
bool expression_join(expression *out, operator_id op, tlf_dtype dtype, const shape *dims, const expression *operands);

/* The same for one output of a call. */
bool expression_call(expression *out, const user_call *call, int output, tlf_dtype dtype, const shape *dims,
                     const expression *operands);

/* Room is kept for two casts of any joined expression. */
void expression_cast(expression *e, tlf_dtype dtype);

/* Whether one kernel can take it, with room left for the kernel's own arguments. */
bool expression_fits(const expression *e);

/* Whether the caller could change a leaf at any time, so that it cannot wait. */
bool expression_reads_exposed(const expression *e);

/* The bytes that would be freed if nothing else waited to read the leaves. */
int64_t expression_orphaned_bytes(const expression *e);

/* What one element costs, in the units of an operator's cost. A leaf that is broadcast stays in the cache, and is free.
 */
int expression_cost(const expression *e);

/* The widest element that is read; that of the result if none is. */
int expression_widest_leaf(const expression *e);

#endif
