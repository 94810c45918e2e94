/* What a profile calls a variant. */
#include <string.h>

#include "backend/opencl/compiler/variant.h"
#include "core/combiners.h"
#include "core/row_folds.h"
#include "core/timeline.h"

static void append(char *name, const char *mark, const char *word)
{
    size_t used = strlen(name), room = WORK_NAME_BYTES - sizeof ", ...";
    if (used + strlen(mark) + strlen(word) <= room)
        snprintf(name + used, WORK_NAME_BYTES - used, "%s%s", mark, word);
    else if (name[used - 1] != '.')
        snprintf(name + used, WORK_NAME_BYTES - used, ", ...");
}

/* NULL for a node that does no arithmetic. */
static const char *operation_of(const variant *wanted, const node *n)
{
    if (n->op == OP_CALL)
        return node_is_state(n) ? NULL : wanted->called[n->operands[1]]->name;
    if (n->op == OP_FOLD)
        return COMBINERS[fold_combiner(n).id].name;
    return n->op >= OP_CAST ? OPERATORS[n->op].name : NULL;
}

static const char *combiner_of(const variant *wanted)
{
    const load_signature *load = &wanted->load;
    const node *last = load->node_count ? &load->nodes[load->node_count - 1] : NULL;
    if (last && node_is_state(last))
        return wanted->called[last->operands[1]]->name;
    for (const define *d = wanted->defines; d < wanted->defines + wanted->define_count; d++)
        for (combiner_id id = 0; id < COMBINE_USER; id++)
            if (d->name == COMBINERS[id].define)
                return COMBINERS[id].name;
    return NULL;
}

void variant_name(char *name, const variant *wanted, const char *kernel)
{
    const char *files = wanted->files->name, *folding = combiner_of(wanted);
    const char *first = kernel && strstr(kernel, files) ? kernel : files;
    snprintf(name, WORK_NAME_BYTES, "%s", first);
    if (folding)
        append(name, " ", folding);
    if (kernel && kernel != first)
        append(name, ", ", kernel);
    if (wanted->files->is_users)
        append(name, " of ", wanted->called[0]->name);

    const node *nodes = wanted->load.nodes;
    const char *mark = ": ";
    for (const node *n = nodes; n < nodes + wanted->load.node_count; n++) {
        const char *operation = operation_of(wanted, n);
        const node *earliest = nodes;
        while (operation && operation_of(wanted, earliest) != operation)
            earliest++;
        if (operation && earliest == n) {
            append(name, mark, operation);
            mark = ", ";
        }
    }
}
