/* What the examples need to know about a path, and POSIX and Windows answer in different ways. */
#ifndef BINARIZE_PATHS_H
#define BINARIZE_PATHS_H

#include <stdbool.h>

/* The path with its symbolic links followed, or NULL if there is no such file. The caller frees it. */
char *path_resolve(const char *path);

/* Whether both exist, and are one file or one folder. */
bool paths_lead_to_one_place(const char *a, const char *b);

/* Whether one folder would take these for the same name. */
bool paths_spell_one_name(const char *a, const char *b);

#endif
