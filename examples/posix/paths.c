#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "../paths.h"

char *path_resolve(const char *path)
{
    return realpath(path, NULL);
}

bool paths_lead_to_one_place(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool paths_spell_one_name(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}
