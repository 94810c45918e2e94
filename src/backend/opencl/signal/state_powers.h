/* Powers of a cascade's state matrix, which takes its state one step on when the input is 0. */
#ifndef TILEFIRE_OPENCL_SIGNAL_STATE_POWERS_H
#define TILEFIRE_OPENCL_SIGNAL_STATE_POWERS_H

#include "backend/signal.h"

/* A sum of three doubles, from the largest to the smallest. */
typedef struct triple {
    double high, middle, low;
} triple;

/* A complex state counts as a real one of twice the length, with each real part before its imaginary one. */
typedef struct state_power {
    int states, states_in_section;
    triple *entries, *spare; /* row by row */
    void *memory;
} state_power;

static inline int cascade_parts(const cascade *filter)
{
    return DTYPES[filter->dtype].kind == KIND_COMPLEX ? 2 : 1;
}

static inline int cascade_real_states(const cascade *filter)
{
    return filter->sections * filter->order * cascade_parts(filter);
}

/* Starts at the first power. If it succeeds, the caller frees `memory`. */
bool state_power_open(state_power *power, const cascade *filter);
void state_power_square(state_power *power);

/* Whether a state can be carried through this power in the type `real`. It cannot if an entry overflows, or if a
 * section grows so much that only exact cancellation, step by step, could keep the results in bounds. */
bool state_power_is_tame(const state_power *power, tlf_dtype real);

/* The largest entry by which a section's state bears on itself. Those between sections also hold their gains. */
double state_power_growth(const state_power *power);

/* Writes the entries column by column, each as two numbers that `real` holds. */
void state_power_split(const state_power *power, tlf_dtype real, double *pairs);

#endif
