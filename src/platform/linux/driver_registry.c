/* The places that either of the two common loaders reads: Khronos's, and ocl-icd. */
#include "platform/driver_registry.h"

#include <ctype.h>
#include <dirent.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/process.h"

enum { MAX_FILES = 32, NAME_BYTES = 256 };

static bool is_registration(const char *name)
{
    const char *extension = strrchr(name, '.');
    return extension && strcmp(extension, ".icd") == 0;
}

/* Its first line is the library, without the blanks or the byte order mark that an editor may have put around it. */
static void visit_file(driver_visitor *visit, const char *path)
{
    char text[DRIVER_PATH_BYTES];
    FILE *file = fopen(path, "r");
    text[file ? fread(text, 1, sizeof text - 1, file) : 0] = '\0';
    if (file)
        fclose(file);
    char *library = text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    library += strspn(library, " \t\r\n");
    size_t length = strcspn(library, "\r\n");
    while (length > 0 && isspace((unsigned char)library[length - 1]))
        length--;
    library[length] = '\0';
    visit(library, path);
}

static void visit_file_in(driver_visitor *visit, const char *folder, const char *name)
{
    char path[DRIVER_PATH_BYTES];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path)
        visit_file(visit, path);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* False if it is not a folder that can be read. */
static bool visit_folder(driver_visitor *visit, const char *path)
{
    char names[MAX_FILES][NAME_BYTES];
    size_t count = 0;
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; count < MAX_FILES && (entry = readdir(folder));)
        if (is_registration(entry->d_name))
            count += snprintf(names[count], NAME_BYTES, "%s", entry->d_name) < NAME_BYTES;
    closedir(folder);
    qsort(names, count, NAME_BYTES, compare_names);
    for (size_t i = 0; i < count; i++)
        visit_file_in(visit, path, names[i]);
    return true;
}

/* OCL_ICD_VENDORS stands in for the usual folder. It may be a folder, one registration, or a library. */
void driver_registry_visit(driver_visitor *visit)
{
    const char *moved = environment_get("OPENCL_VENDOR_PATH"), *chosen = environment_get("OCL_ICD_VENDORS");
    const char *usual = moved ? moved : "/etc/OpenCL/vendors";
    driver_registry_visit_variable(visit, ":");
    if (visit_folder(visit, chosen ? chosen : usual) || !chosen)
        return;
    if (!is_registration(chosen))
        visit(chosen, "OCL_ICD_VENDORS");
    else if (strchr(chosen, '/') || access(chosen, F_OK) == 0)
        visit_file(visit, chosen);
    else
        visit_file_in(visit, usual, chosen);
}
