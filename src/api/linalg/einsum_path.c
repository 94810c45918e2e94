#include "api/linalg/einsum_path.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/common/options.h"

/* The optimal search tries 3^n / 2 splits: some thousands for the first of these, and 2 million for the second. */
enum { OPTIMAL_BY_DEFAULT = 8, OPTIMAL_ON_REQUEST = 14 };

typedef struct path_search {
    einsum_plan *plan;
    const einsum_equation *equation;
    int most_for_optimal;
    double memory_limit;
} path_search;

/* Nodes that are yet to be multiplied. */
typedef struct node_list {
    int count;
    int at[TLF_EINSUM_MAX_OPERANDS];
} node_list;

double einsum_volume(const einsum_equation *equation, index_set indices)
{
    double volume = 1;
    for (; indices && volume < 1e200; indices &= indices - 1)
        volume *= (double)equation->lengths[__builtin_ctzll(indices)];
    return volume;
}

static void list_operands(node_list *out, int count)
{
    for (out->count = 0; out->count < count; out->count++)
        out->at[out->count] = out->count;
}

/* Returns the position that the node had. */
static int remove_node(node_list *list, int node_id)
{
    int position = 0;
    while (position < list->count - 1 && list->at[position] != node_id)
        position++;
    memmove(&list->at[position], &list->at[position + 1], (size_t)(--list->count - position) * sizeof *list->at);
    return position;
}

static int add_step(einsum_plan *plan, int first, int second, index_set kept)
{
    int node_id = plan->operand_count + plan->step_count;
    plan->steps[plan->step_count][0] = first < second ? first : second;
    plan->steps[plan->step_count++][1] = first < second ? second : first;
    plan->indices[node_id] = kept;
    return node_id;
}

/* How far an intermediate result is past the limits, or 0. Too many axes are worse than any number of elements. */
static double excess_of(const path_search *search, index_set indices)
{
    if (__builtin_popcountll(indices) > TLF_MAX_RANK)
        return 1e250;
    return search->memory_limit > 0 ? fmax(einsum_volume(search->equation, indices) - search->memory_limit, 0) : 0;
}

/* The best way to multiply some of a group's nodes, which are the bits of its place in a table. */
typedef struct subset_product {
    index_set all, kept;
    double excess, cost;
    unsigned part; /* one operand of the last step, and the rest is the other */
} subset_product;

static void choose_split(const path_search *search, subset_product *table, unsigned subset)
{
    subset_product *best = &table[subset];
    best->excess = best->cost = INFINITY;
    unsigned rest = subset & (subset - 1); /* leaving one node out meets each split once */
    for (unsigned part = rest; part; part = (part - 1) & rest) {
        const subset_product *a = &table[part], *b = &table[subset ^ part];
        double excess = a->excess + b->excess, cost = a->cost + b->cost;
        if (excess > best->excess || (excess == best->excess && cost >= best->cost))
            continue;
        cost += einsum_volume(search->equation, a->kept | b->kept);
        if (excess < best->excess || cost < best->cost)
            *best = (subset_product){best->all, best->kept, excess, cost, part};
    }
    best->excess += excess_of(search, best->kept);
}

static int add_subset_steps(einsum_plan *plan, const node_list *group, const subset_product *table, unsigned subset)
{
    unsigned part = table[subset].part;
    if (!part)
        return group->at[__builtin_ctz(subset)];
    int first = add_subset_steps(plan, group, table, subset ^ part);
    int second = add_subset_steps(plan, group, table, part);
    return add_step(plan, first, second, table[subset].kept);
}

/* Dynamic programming over subsets: which indices a product keeps does not depend on the order within it. */
static bool join_optimally(const path_search *search, const node_list *group, index_set outside)
{
    unsigned whole = (1U << group->count) - 1;
    subset_product *table = host_alloc((whole + 1) * sizeof *table);
    if (!table)
        return false;
    memset(table, 0, (whole + 1) * sizeof *table);
    for (unsigned subset = 1; subset <= whole; subset++)
        table[subset].all = table[subset & (subset - 1)].all | search->plan->indices[group->at[__builtin_ctz(subset)]];
    for (unsigned subset = 1; subset <= whole; subset++) {
        table[subset].kept = table[subset].all & (outside | table[whole ^ subset].all);
        if (subset & (subset - 1))
            choose_split(search, table, subset);
    }
    add_subset_steps(search->plan, group, table, whole);
    free(table);
    return true;
}

/* What the greedy search knows of a pair. In each field, from the first, less is better. */
typedef struct pair_score {
    double excess;
    bool is_outer; /* the two share no index */
    double growth; /* in elements */
    double cost;
} pair_score;

static bool is_better(const pair_score *a, const pair_score *b)
{
    if (a->excess != b->excess)
        return a->excess < b->excess;
    if (a->is_outer != b->is_outer)
        return b->is_outer;
    return a->growth != b->growth ? a->growth < b->growth : a->cost < b->cost;
}

/* The indices that a pair must keep even if both have them. */
static index_set needed_by_a_third(const einsum_plan *plan, const node_list *group, index_set outside)
{
    index_set once = 0, twice = 0;
    for (int i = 0; i < group->count; i++) {
        index_set own = plan->indices[group->at[i]];
        outside |= twice & own;
        twice |= once & own;
        once |= own;
    }
    return outside;
}

static index_set kept_by_pair(index_set a, index_set b, index_set needed)
{
    return (a ^ b) | (a & b & needed);
}

static pair_score score_pair(const path_search *search, int first, int second, index_set needed)
{
    const einsum_equation *equation = search->equation;
    index_set a = search->plan->indices[first], b = search->plan->indices[second], kept = kept_by_pair(a, b, needed);
    double growth = einsum_volume(equation, kept) - einsum_volume(equation, a) - einsum_volume(equation, b);
    return (pair_score){excess_of(search, kept), a && b && !(a & b), growth, einsum_volume(equation, a | b)};
}

/* A step changes the score of no pair that it leaves, so each is worked out once. That of places i and j, for j below
 * i, is at [i * width + j]. A product takes the place of one of its operands, and the last node takes the other's. */
static bool join_greedily(const path_search *search, node_list *group, index_set outside)
{
    einsum_plan *plan = search->plan;
    int width = group->count;
    pair_score *scores = host_alloc((size_t)width * (size_t)width * sizeof *scores);
    if (!scores)
        return false;
    for (int low = -1, high = -1; group->count > 1;) {
        index_set needed = needed_by_a_third(plan, group, outside);
        int best = width;
        for (int i = 1; i < group->count; i++)
            for (int j = 0; j < i; j++) {
                if (low < 0 || i == low || j == low || i == high || j == high)
                    scores[i * width + j] = score_pair(search, group->at[i], group->at[j], needed);
                if (is_better(&scores[i * width + j], &scores[best]))
                    best = i * width + j;
            }
        low = best % width;
        high = best / width;
        int first = group->at[low], second = group->at[high];
        group->at[low] =
            add_step(plan, first, second, kept_by_pair(plan->indices[first], plan->indices[second], needed));
        group->at[high] = group->at[--group->count];
    }
    free(scores);
    return true;
}

/* Adds the steps that make one node of the group, and leaves that first in it. `outside` is what later steps need. */
static bool join(const path_search *search, node_list *group, index_set outside)
{
    einsum_plan *plan = search->plan;
    if (group->count < 2)
        return true;
    if (group->count == 2)
        add_step(plan, group->at[0], group->at[1],
                 kept_by_pair(plan->indices[group->at[0]], plan->indices[group->at[1]], outside));
    else if (group->count <= search->most_for_optimal ? !join_optimally(search, group, outside)
                                                      : !join_greedily(search, group, outside))
        return false;
    group->at[0] = plan->operand_count + plan->step_count - 1;
    return true;
}

/* Moves the nodes that a step of the caller's names from `left` to `group`. The path has `room` numbers from there. */
static bool take_group(node_list *group, node_list *left, const int *step, int room, int number)
{
    if (step[0] < 1 || step[0] > left->count)
        return FAIL(TLF_ERROR_VALUE, "step %d of the path takes %d operands, outside 1 to %d", number, step[0],
                    left->count);
    if (step[0] >= room)
        return FAIL(TLF_ERROR_VALUE, "the path ends within step %d", number);
    for (group->count = 0; group->count < step[0]; group->count++) {
        int position = step[1 + group->count];
        if (position < 0 || position >= left->count)
            return FAIL(TLF_ERROR_VALUE, "step %d of the path has position %d, outside 0 to %d", number, position,
                        left->count - 1);
        for (int i = 0; i < group->count; i++)
            if (step[1 + i] == position)
                return FAIL(TLF_ERROR_VALUE, "step %d of the path has position %d twice", number, position);
        group->at[group->count] = left->at[position];
    }
    for (int i = 0; i < group->count; i++)
        remove_node(left, group->at[i]);
    return true;
}

static bool follow_path(const path_search *search, node_list *left, const int *path, int length)
{
    for (int at = 0, number = 0; at < length; at += 1 + path[at], number++) {
        node_list group;
        if (!take_group(&group, left, &path[at], length - at, number))
            return false;
        index_set outside = indices_of(&search->equation->output);
        for (int i = 0; i < left->count; i++)
            outside |= search->plan->indices[left->at[i]];
        if (!join(search, &group, outside))
            return false;
        left->at[left->count++] = group.at[0];
    }
    return left->count == 1 || FAIL(TLF_ERROR_VALUE, "the path leaves %d operands, and must leave 1", left->count);
}

static void start_plan(einsum_plan *plan, const einsum_equation *equation, tlf_array *const *operands)
{
    plan->operand_count = equation->operand_count;
    plan->step_count = 0;
    index_set seen = 0, needed = indices_of(&equation->output);
    for (int i = 0; i < plan->operand_count; i++) {
        index_set own = 0;
        for (int axis = 0; axis < equation->inputs[i].count; axis++)
            if (operands[i]->shape.dims[axis] != 1)
                own |= index_bit(equation->inputs[i].at[axis]);
        needed |= seen & own;
        seen |= own;
        plan->indices[i] = own;
    }
    for (int i = 0; i < plan->operand_count; i++)
        plan->indices[i] &= needed;
}

bool einsum_plan_path(einsum_plan *out, const einsum_equation *equation, tlf_array *const *operands,
                      const tlf_einsum_opts *options)
{
    static const int MOST_FOR_OPTIMAL[] = {
        [TLF_SEARCH_AUTO] = OPTIMAL_BY_DEFAULT, [TLF_SEARCH_GREEDY] = 0, [TLF_SEARCH_OPTIMAL] = OPTIMAL_ON_REQUEST};
    if ((unsigned)options->search > TLF_SEARCH_OPTIMAL)
        return FAIL(TLF_ERROR_VALUE, "search %d is outside 0 to %d", (int)options->search, TLF_SEARCH_OPTIMAL);
    if (options->memory_limit < 0)
        return FAIL(TLF_ERROR_VALUE, "memory_limit %" PRId64 " is below 0", options->memory_limit);
    if (!check_list(options->path_length, options->path, "numbers in the path"))
        return false;

    path_search search = {out, equation, MOST_FOR_OPTIMAL[options->search], (double)options->memory_limit};
    node_list all;
    start_plan(out, equation, operands);
    list_operands(&all, equation->operand_count);
    return options->path ? follow_path(&search, &all, options->path, options->path_length)
                         : join(&search, &all, indices_of(&equation->output));
}

void einsum_write_path(const einsum_plan *plan, int *path)
{
    node_list left;
    list_operands(&left, plan->operand_count);
    for (int step = 0; step < plan->step_count; step++, path += 3) {
        path[0] = 2;
        path[2] = remove_node(&left, plan->steps[step][1]); /* the later one first, so that the other does not move */
        path[1] = remove_node(&left, plan->steps[step][0]);
        left.at[left.count++] = plan->operand_count + step;
    }
}
