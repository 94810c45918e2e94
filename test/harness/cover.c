/* A greedy search in the manner of AETG: each combination still missing gets the best of many random rows. */
#include "harness/cover.h"

#include <stdlib.h>

#include "harness/random.h"

/* So many that a combination with no admitted row among them can be taken to have none. */
#define CANDIDATES 1000

/* One required combination outweighs all the optional pairs of a row. */
#define REQUIRED_WEIGHT (COVER_FACTORS * COVER_FACTORS)

typedef struct search {
    const cover_goal *goal;
    int set_count;
    int sets[COVER_SETS];   /* the required sets and all pairs, those with most combinations first */
    bool *seen[COVER_SETS]; /* by set and combination */
} search;

static void *checked(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

static int combination_count(const cover_goal *goal, int set)
{
    int count = 1;
    for (int factor = 0; factor < COVER_FACTORS; factor++)
        if (set >> factor & 1)
            count *= goal->level_counts[factor];
    return count;
}

static bool *seen_flag(const search *state, int set, const cover_row *row)
{
    int combination = 0;
    for (int factor = COVER_FACTORS - 1; factor >= 0; factor--)
        if (set >> factor & 1)
            combination = combination * state->goal->level_counts[factor] + row->levels[factor];
    return &state->seen[set][combination];
}

static cover_row random_row_with(const cover_goal *goal, int set, int combination)
{
    cover_row row;
    for (int factor = 0; factor < COVER_FACTORS; factor++) {
        int count = goal->level_counts[factor];
        if (set >> factor & 1) {
            row.levels[factor] = combination % count;
            combination /= count;
        } else {
            row.levels[factor] = (int)random_below(count);
        }
    }
    return row;
}

static int gain_of(const search *state, const cover_row *row)
{
    int gain = 0;
    for (int i = 0; i < state->set_count; i++)
        if (!*seen_flag(state, state->sets[i], row))
            gain += state->goal->required[state->sets[i]] ? REQUIRED_WEIGHT : 1;
    return gain;
}

static bool find_row(const search *state, int set, int combination, cover_row *best)
{
    int best_gain = 0;
    for (int i = 0; i < CANDIDATES; i++) {
        cover_row row = random_row_with(state->goal, set, combination);
        int gain = gain_of(state, &row);
        if (gain > best_gain && state->goal->admits(&row, state->goal->subject)) {
            best_gain = gain;
            *best = row;
        }
    }
    return best_gain > 0;
}

/* The largest set fixes how many rows there must be, and the smaller ones then mostly fit into those. */
static void track(search *state, int set)
{
    int count = combination_count(state->goal, set), slot = state->set_count++;
    for (; slot > 0 && combination_count(state->goal, state->sets[slot - 1]) < count; slot--)
        state->sets[slot] = state->sets[slot - 1];
    state->sets[slot] = set;
    state->seen[set] = checked(calloc(count, sizeof(bool)));
}

cover_row *cover(const cover_goal *goal, int *row_count)
{
    search state = {.goal = goal};
    int most_rows = 0;
    for (int set = 1; set < COVER_SETS; set++) {
        if (goal->required[set] || __builtin_popcount(set) == 2) {
            track(&state, set);
            most_rows += combination_count(goal, set);
        }
    }

    cover_row *rows = checked(calloc(most_rows, sizeof *rows));
    *row_count = 0;
    for (int i = 0; i < state.set_count; i++) {
        int set = state.sets[i], count = goal->required[set] ? combination_count(goal, set) : 0;
        for (int combination = 0; combination < count; combination++) {
            cover_row *row = &rows[*row_count];
            if (state.seen[set][combination] || !find_row(&state, set, combination, row))
                continue;
            for (int j = 0; j < state.set_count; j++)
                *seen_flag(&state, state.sets[j], row) = true;
            ++*row_count;
        }
    }
    for (int set = 0; set < COVER_SETS; set++)
        free(state.seen[set]);
    return rows;
}
