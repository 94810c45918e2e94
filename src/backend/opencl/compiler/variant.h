/* A variant: kernel files, and the defines that template them. It is plain bytes, so finding its program formats
 * no text. */
#ifndef TILEFIRE_OPENCL_COMPILER_VARIANT_H
#define TILEFIRE_OPENCL_COMPILER_VARIANT_H

#include <stdio.h>

#include "core/expression.h"

enum { MAX_FILES = 12, MAX_DEFINES = 48 };

struct variant;

/* The texts that follow base.cl, and the load if there is one, in one program. They are known by this struct's address.
 */
typedef struct kernel_files {
    const char *name;
    const char *texts[MAX_FILES];
    const char *for_each_fold[2];                              /* for a load that has folds: see write_fold_instances */
    void (*generate)(FILE *out, const struct variant *wanted); /* text that is not in any file, and follows theirs */
    const char *after_generated[3];
    bool needs_retargeting; /* see retarget.h */
    bool picks;    /* it touches only some of the buffers that it is given, so their sizes say nothing of its speed */
    bool is_users; /* so if it does not compile, that is the fault of the calls */
} kernel_files;

/* Both strings live as long as the process. Without a text, the value is the number. */
typedef struct define {
    const char *name, *text;
    int64_t number;
} define;

/* How a pack lies in a leaf; kernels/common/load.cl has a fetch for each. */
typedef enum leaf_access {
    ACCESS_ALIGNED,
    ACCESS_ADJACENT,
    ACCESS_REVERSED,
    ACCESS_CONSTANT,
    ACCESS_STEPPED,
    ACCESS_POSITION,
} leaf_access;

/* All that the text of a generated load depends on. With no nodes, there is no load. */
typedef struct load_signature {
    uint8_t lanes, node_count;
    uint8_t access[MAX_LEAVES];
    node nodes[MAX_NODES];
} load_signature;

/* Sets of types, with a bit for each: those that a program computes in, the inexact ones for which it has the
 * operators of COST_FUNCTION too, and those of them for which it also has the operators of COST_SPECIAL. */
typedef struct repertoire {
    unsigned types, with_functions, with_special;
} repertoire;

/* Starts as all zeros, padding included. Its key is the bytes from `files` to the last define. */
typedef struct variant {
    const char *opening, *closing; /* a user's text, before and after the files: borrowed, and known by its hashes */
    user_code *called[MAX_CALLS];  /* likewise; NULL after the last */
    const kernel_files *files;
    uint64_t hashes[2][2];
    struct {
        uint64_t hash[2];
        uint8_t types[MAX_LETTERS];
    } calls[MAX_CALLS];
    bool has_no_base;  /* base.cl is left out */
    bool has_own_math; /* the device may get the math functions of kernels/functions, and not its driver's */
    bool is_described; /* its kernels' parameters are wanted */
    load_signature load;
    repertoire general;               /* of the general kernel; other programs have none */
    int define_count, device_defines; /* the first so many describe the device, and come before the calls */
    define defines[MAX_DEFINES];
} variant;

void variant_set_texts(variant *wanted, const char *opening, const char *closing);
void variant_set_calls(variant *wanted, const user_call *calls, int count);

/* The program's whole text, which the caller frees. */
char *variant_source(const variant *wanted);

/* Fills WORK_NAME_BYTES with a name for one of its kernels, or with NULL, for its program. */
void variant_name(char *name, const variant *wanted, const char *kernel);

/* The name in kernels/common/base.cl of so many plain bytes: a power of two, up to 64. */
const char *bits_name(int64_t bytes);

#endif
