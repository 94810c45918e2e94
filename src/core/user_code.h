/* An elementwise function or a combiner that a user has written. It never changes, and is counted, since lazy results
 * outlive the caller's handle. To an expression, a combiner is the function that lifts its inputs into a state. */
#ifndef TILEFIRE_CORE_USER_CODE_H
#define TILEFIRE_CORE_USER_CODE_H

#include <stdatomic.h>

#include "core/dtype.h"

enum { MAX_USER_INPUTS = 16, MAX_USER_OUTPUTS = 8, MAX_LETTERS = 4, MAX_STATE_BYTES = 64, LONGEST_USER_NAME = 63 };

typedef struct user_parameter {
    char name[LONGEST_USER_NAME + 1];
    tlf_dtype dtype; /* TLF_DTYPE_AUTO if its type is a letter, */
    int letter;      /* which has this place among the code's */
} user_parameter;

typedef struct user_parameters {
    int count;
    user_parameter at[MAX_USER_INPUTS];
} user_parameters;

/* The last three are a combiner's, whose body is its lift. Without that, its inputs are its fields. */
typedef enum user_piece {
    PIECE_PREAMBLE,
    PIECE_BODY,
    PIECE_IDENTITY,
    PIECE_COMBINE,
    PIECE_FINISH,
    PIECE_COUNT
} user_piece;

typedef struct user_code {
    atomic_int references;
    uint64_t hash[2]; /* of all that follows */
    char name[LONGEST_USER_NAME + 1];
    char letters[MAX_LETTERS + 1];
    user_parameters inputs, outputs, result; /* a combiner's outputs are its fields, and it has one result */
    bool commutes;
    bool hides_names; /* its preamble has macros with arguments, which may declare names that cannot be renamed */
    char *pieces[PIECE_COUNT]; /* NULL for one that it lacks */
} user_code;

/* The code, with a type for each of its letters. */
typedef struct user_call {
    user_code *code;
    uint8_t types[MAX_LETTERS];
} user_call;

/* A copy of `parsed`, which starts as all zeros and has no pieces yet, with copies of these. */
user_code *user_code_new(const user_code *parsed, const char *const pieces[PIECE_COUNT]);
void user_code_release(user_code *code);

static inline void user_code_retain(user_code *code)
{
    atomic_fetch_add(&code->references, 1);
}

static inline bool is_combiner(const user_code *code)
{
    return code->result.count > 0;
}

static inline tlf_dtype user_type(const user_call *call, const user_parameter *of)
{
    return of->dtype ? of->dtype : (tlf_dtype)call->types[of->letter];
}

/* The size of a struct of its outputs, rounded up to a power of two, and to at least 4. */
int user_state_bytes(const user_call *call);

#endif
