/* Files and folders. Paths are UTF-8. A function that fails returns false or NULL, and errno says why. */
#ifndef TILEFIRE_PLATFORM_FILES_H
#define TILEFIRE_PLATFORM_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { PATH_BYTES = 4096 };

/* For reading bytes. No program that this one starts inherits it. */
FILE *file_open(const char *path);

/* From the stream's position; -1 for a pipe or the like, whose length is not known. */
int64_t file_bytes_left(FILE *stream);

/* As file_open, but only a plain file that no other user could have written. This counts as a use of it. */
FILE *file_open_private(const char *path);

bool file_exists(const char *path);
bool file_remove(const char *path);

/* It is the user's alone. */
bool folder_make(const char *path);

typedef struct listed_file {
    const char *name;
    int64_t bytes;
    int64_t used; /* when it was last written, or opened by file_open_private; only the order means anything */
} listed_file;

/* Calls `visit` for each thing in the folder, without following links. */
void folder_list(const char *path, void (*visit)(void *state, listed_file found), void *state);

/* The length of a path's folder, with its last separator; 0 if it names none. */
int path_folder_length(const char *path);

/* These two write up to PATH_BYTES. The second gives "" if the user has no place for caches. */
bool path_make_absolute(char *absolute, const char *path);
bool path_of_user_caches(char *path);

#endif
