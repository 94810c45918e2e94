/* A file that is written beside its path, and takes its place only when it is whole and on the disk. */
#ifndef TILEFIRE_CORE_DRAFT_H
#define TILEFIRE_CORE_DRAFT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct draft {
    const char *path; /* as the caller gave it */
    char target[PATH_MAX], temporary[PATH_MAX + 64];
    FILE *stream;
} draft;

bool draft_open(draft *file, const char *path);
bool draft_write(draft *file, const void *data, size_t bytes);

/* Puts the file in place if it is `whole`, and otherwise removes it. */
bool draft_close(draft *file, bool whole);

#endif
