/* Timed pieces of work, and their totals by name: what a profile holds. */
#ifndef TILEFIRE_CORE_TIMELINE_H
#define TILEFIRE_CORE_TIMELINE_H

#include <tilefire/profile.h>

enum { WORK_NAME_BYTES = 128, MOST_SPANS = 1 << 20 };

typedef struct timed_work {
    tlf_activity activity;
    int tile;
    int64_t bytes;
    double start, seconds; /* by clock_seconds */
    char name[WORK_NAME_BYTES];
    bool is_first; /* a kernel's first launch, before which a driver may finish compiling it */
} timed_work;

typedef struct timeline_span {
    const tlf_profile_row *row;
    int64_t bytes;
    double start, seconds;
} timeline_span;

typedef struct timeline {
    struct timeline *next; /* among those that a context is filling */
    double start, end;
    tlf_profile_row **rows;
    timeline_span *spans;
    int row_count, span_count;
    bool lacks_work; /* there was no memory for some, or the driver would not time it */
} timeline;

void timeline_add(timeline *record, const timed_work *work);

/* Puts the rows in order, and compares each with a copy, which moves so many bytes a second. */
void timeline_close(timeline *record, double copy_speed);

void timeline_free(timeline *record);

#endif
