/* A filter that is given as sections of the second order. */
#include <tilefire/tilefire.h>

#include "api/common/options.h"
#include "api/signal/cascade.h"
#include "core/integers.h"
#include "engine/scope.h"

/* More sections in one pass would not fit in registers, and the carry's cost grows with their square. */
enum { MOST_SECTIONS = 4096, SECTIONS_IN_PASS = 8, SECTION_SIZE = 6, LEAD = 3 };

typedef struct section_list {
    int count;
    const double *sos;
    int parts; /* the doubles in a coefficient */
} section_list;

static bool check_sections(section_list given)
{
    if (given.count < 1 || given.count > MOST_SECTIONS)
        return FAIL(TLF_ERROR_VALUE, "there are %d sections, and there must be 1 to %d", given.count, MOST_SECTIONS);
    if (!check_list(given.count, given.sos, "sections"))
        return false;
    for (int i = 0; i < given.count; i++) {
        const double *lead = given.sos + ((ptrdiff_t)i * SECTION_SIZE + LEAD) * given.parts;
        if (lead[0] != 1 || (given.parts == 2 && lead[1] != 0))
            return FAIL(TLF_ERROR_VALUE, "the denominator of section %d must start with 1", i);
    }
    return true;
}

/* Runs `count` of the sections, from `first` on. */
static tlf_array *run_pass(section_list given, int first, int count, tlf_dtype dtype, const tlf_array *x, int axis,
                           const tlf_array *initial, tlf_array **final)
{
    double coefficients[SECTIONS_IN_PASS * SECTION_SIZE * 2] = {0};
    int parts = DTYPES[dtype].kind == KIND_COMPLEX ? 2 : 1;
    for (int i = 0; i < count * SECTION_SIZE; i++)
        for (int part = 0; part < given.parts; part++)
            coefficients[i * parts + part] =
                nearest_float(given.sos[(first * SECTION_SIZE + i) * given.parts + part], DTYPES[dtype].real);
    if (initial && !(initial = tlf_slice(initial, 0, first, first + count, 1)))
        return NULL;
    return cascade_run(&(cascade){dtype, count, 2, coefficients, .adds_state_last = true}, x, axis, initial, final);
}

static tlf_array *sosfilt(section_list given, const tlf_array *x, int axis, const tlf_array *initial, tlf_array **final,
                          const tlf_recursive_opts *opts)
{
    tlf_recursive_opts options;
    if (!options_read(&options, sizeof options, opts) || !shape_axis(&x->shape, &axis))
        return NULL;
    given.parts = options.complex_coefficients ? 2 : 1;
    tlf_dtype dtype = filtered_type(x, initial, options.complex_coefficients);
    if (!check_sections(given) || (initial && !(initial = state_for(x, axis, given.count, 2, initial, dtype))))
        return NULL;

    tlf_array *y = (tlf_array *)x, *finals[MOST_SECTIONS / SECTIONS_IN_PASS];
    int passes = 0;
    for (int first = 0; first < given.count && y; first += SECTIONS_IN_PASS) {
        tlf_array *fed = y;
        y = run_pass(given, first, (int)min64(given.count - first, SECTIONS_IN_PASS), dtype, fed, axis, initial,
                     &finals[passes++]);
        if (fed != x)
            tlf_release(fed);
    }
    if (y && initial)
        *final = passes == 1 ? finals[0] : tlf_concat(passes, finals, 0);
    return y;
}

tlf_array *tlf_sosfilt(const tlf_array *x, int axis, int sections, const double *sos, const tlf_recursive_opts *opts)
{
    section_list given = {sections, .sos = sos};
    return x ? COMPOSE("sosfilt", sosfilt(given, x, axis, NULL, NULL, opts)) : NULL;
}

tlf_status tlf_sosfilt_from(const tlf_array *x, const tlf_array *initial, int axis, int sections, const double *sos,
                            tlf_array **y, tlf_array **final, const tlf_recursive_opts *opts)
{
    section_list given = {sections, .sos = sos};
    results out = {.slots = {y, final}};
    if (!x || !initial)
        return refuse_results("sosfilt", &out);
    return COMPOSE_RESULTS("sosfilt", &out, (out.made[0] = sosfilt(given, x, axis, initial, &out.made[1], opts)));
}
