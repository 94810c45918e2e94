/* A tour of the library: small jobs that between them launch every kernel. They use neither Criterion nor the fixture,
 * so any thread or child may run them. Other tests show that their answers are right; the same bits come every time. */
#ifndef TEST_TRUST_TOUR_H
#define TEST_TRUST_TOUR_H

#include <tilefire/tilefire.h>

typedef struct tour_inputs {
    tlf_context *context;
    tlf_array *matrix, *lazy; /* f32, square; the second is not evaluated */
    tlf_array *line;          /* f32, long enough to take several tiles */
    tlf_array *keys;          /* i32, as long, in short runs of small numbers */
    const char *folder;       /* for files */
} tour_inputs;

/* The arrays belong to the open scope, and are NULL if that failed. */
tour_inputs tour_prepare(tlf_context *context, const char *folder);

typedef struct tour_stop {
    const char *name;
    tlf_array *(*run)(const tour_inputs *in);
} tour_stop;

extern const tour_stop TOUR[];
extern const int TOUR_LENGTH;

/* A hash of an array's type, dims and elements, or of a stop's result; 0 if anything failed. */
uint64_t digest_of(const tlf_array *x);
uint64_t tour_visit(const tour_stop *stop, const tour_inputs *in);

#endif
