/* The powers of a narrow filter's matrix rise to some large size K before they decay, and a plain loop over the signal
 * is then wrong by about K roundings. Repeated squaring is wrong by about K^3 of its own. So it is done with three
 * times the precision, and is good for any filter that the loop can run. */
#include "backend/opencl/signal/state_powers.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "core/error.h"

#define MOST_GROWTH 0x1p64

/* Adds to `sum`, and returns what the rounding lost. */
static inline double add_exactly(double *sum, double term)
{
    double before = *sum, taken = (*sum += term) - before;
    return (before - (*sum - taken)) + (term - taken);
}

/* The words of `sum` may then overlap, until it is tidied. */
static inline void add_product(triple *sum, triple a, triple b)
{
    double first = a.high * b.high, left = a.high * b.middle, right = a.middle * b.high;
    const double second_order[] = {add_exactly(&sum->high, first), fma(a.high, b.high, -first), left, right};
    sum->low += fma(a.high, b.middle, -left) + fma(a.middle, b.high, -right) +
                (a.high * b.low + a.middle * b.middle + a.low * b.high);
    for (int i = 0; i < 4; i++)
        sum->low += add_exactly(&sum->middle, second_order[i]);
}

/* The second round is for a sum whose high and middle words cancel. */
static void tidy(triple *sum)
{
    for (int round = 0; round < 2; round++) {
        sum->low = add_exactly(&sum->middle, sum->low);
        sum->middle = add_exactly(&sum->high, sum->middle);
    }
    sum->low = add_exactly(&sum->middle, sum->low);
}

/* A value in the filter is a linear function of the state: a row of `states` entries for each of its parts. This adds
 * one such value, times a coefficient and a sign, to another. */
static void add_weighted(triple *sum, const triple *value, const double *weight, double sign, int parts, int states)
{
    for (int part = 0; part < parts; part++)
        for (int j = 0; j < states; j++) {
            triple *entry = &sum[part * states + j];
            add_product(entry, (triple){.high = sign * weight[0]}, value[part * states + j]);
            if (parts == 2)
                add_product(entry, (triple){.high = (part ? sign : -sign) * weight[1]}, value[(1 - part) * states + j]);
            tidy(entry);
        }
}

/* Sets a value that is 0 to the element of the state that starts at `at`. */
static void select_state(triple *value, int at, int parts, int states)
{
    for (int part = 0; part < parts; part++)
        value[part * states + at + part].high = 1;
}

/* Takes the step that the kernel's `advance` takes, on functions of the state. */
static void trace_step(state_power *power, const cascade *filter, triple *x, triple *y)
{
    int parts = cascade_parts(filter), states = power->states, order = filter->order;
    size_t value_bytes = (size_t)(parts * states) * sizeof(triple);
    for (int section = 0; section < filter->sections; section++) {
        const double *b = filter->coefficients + section * 2 * (order + 1) * parts, *a = b + (order + 1) * parts;
        int first = section * power->states_in_section;
        memset(y, 0, value_bytes);
        select_state(y, first, parts, states);
        add_weighted(y, x, b, 1, parts, states);
        for (int k = 1; k <= order; k++) {
            triple *next = power->entries + (first + (k - 1) * parts) * states;
            if (k < order)
                select_state(next, first + k * parts, parts, states);
            add_weighted(next, x, b + k * parts, 1, parts, states);
            add_weighted(next, y, a + k * parts, -1, parts, states);
        }
        memcpy(x, y, value_bytes);
    }
}

bool state_power_open(state_power *power, const cascade *filter)
{
    int parts = cascade_parts(filter), states = cascade_real_states(filter);
    size_t matrix = (size_t)states * (size_t)states, value = (size_t)parts * (size_t)states;
    size_t bytes = 2 * (matrix + value) * sizeof(triple);
    triple *memory = host_alloc(bytes);
    if (!memory)
        return false;
    memset(memory, 0, bytes);
    *power = (state_power){states, filter->order * parts, memory, memory + matrix, memory};
    trace_step(power, filter, memory + 2 * matrix, memory + 2 * matrix + value);
    return true;
}

/* Beyond this, the row is 0, since no section depends on a later one. */
static int row_end(const state_power *power, int row)
{
    return (row / power->states_in_section + 1) * power->states_in_section;
}

void state_power_square(state_power *power)
{
    int states = power->states;
    triple *factor = power->entries, *square = power->spare;
    memset(square, 0, (size_t)states * (size_t)states * sizeof *square);
    for (int i = 0; i < states; i++) {
        for (int k = 0, last = row_end(power, i); k < last; k++)
            for (int j = 0, end = factor[i * states + k].high != 0 ? row_end(power, k) : 0; j < end; j++)
                add_product(&square[i * states + j], factor[i * states + k], factor[k * states + j]);
        for (int j = 0, end = row_end(power, i); j < end; j++)
            tidy(&square[i * states + j]);
    }
    power->entries = square;
    power->spare = factor;
}

double state_power_growth(const state_power *power)
{
    double growth = 0;
    for (int i = 0; i < power->states; i++)
        for (int end = row_end(power, i), j = end - power->states_in_section; j < end; j++)
            growth = fmax(growth, fabs(power->entries[i * power->states + j].high));
    return growth;
}

bool state_power_is_tame(const state_power *power, tlf_dtype real)
{
    for (int i = 0; i < power->states * power->states; i++)
        if (!(fabs(power->entries[i].high) <= (real == TLF_F32 ? FLT_MAX : DBL_MAX)))
            return false;
    return state_power_growth(power) <= MOST_GROWTH;
}

void state_power_split(const state_power *power, tlf_dtype real, double *pairs)
{
    for (int j = 0; j < power->states; j++)
        for (int i = 0; i < power->states; i++, pairs += 2) {
            triple entry = power->entries[i * power->states + j];
            pairs[0] = nearest_float(entry.high, real);
            pairs[1] = nearest_float((entry.high - pairs[0]) + entry.middle, real);
        }
}
