/* The frame of every exported function: a scope for temporaries, the handles, and one error.
 *
 * The first failure in a call, this layer's or Tilefire's, is the one that is reported. After it, helpers give NULL or
 * some harmless value, so a body reads as a formula. Only what changes the caller's state must ask `all_well`. */
#ifndef TILEFIRE_COMPAT_CALL_H
#define TILEFIRE_COMPAT_CALL_H

#include <arrayfire.h>
#include <tilefire/tilefire.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Each is the whole of an exported function, and gives its code. `body` is true if it succeeded. */
#define CALL(body) call_end(__func__, call_begin() && (body))
#define GIVE(out, x) CALL(give(out, x))
#define ANSWER(out, value) CALL(PUT(out, value))

bool call_begin(void);
af_err call_end(const char *function, bool succeeded);

void refuse(af_err code, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool all_well(void);

/* Whether the condition holds; if not, the call fails with that code and message. */
#define CHECK(condition, ...) ((condition) || (refuse(__VA_ARGS__), false))
#define CHECK_GIVEN(pointer, what) CHECK(pointer, AF_ERR_ARG, "%s is NULL", what)
#define CHECK_PLACE(pointer) CHECK_GIVEN(pointer, "the place for a result")

static inline bool check_range(long long value, long long least, long long most, const char *what)
{
    return CHECK(value >= least && value <= most, AF_ERR_ARG, "%s %lld is outside %lld to %lld", what, value, least,
                 most);
}

/* Stores a plain result, unless the call has failed. */
#define PUT(out, value) put(out, &(__typeof__(*(out))){value}, sizeof *(out))
bool put(void *out, const void *value, size_t size);

/* malloc, failing the call if there is no room. */
void *allocate(size_t bytes);

/* An af_array. Handles are values: each has a view of its own, so tlf_view_count says if a write would show in another.
 */
typedef struct handle {
    tlf_array *value; /* of rank 4 */
    void *lent;       /* its cl_mem, if the program has that too */
    void *left;       /* a locked one that a write has moved it from, retained until the handle is unlocked or goes */
    struct sparse_array *sparse; /* NULL if it is dense. Otherwise `value` is zeros of the same dims and type */
    bool is_indexed;             /* a part of another array, which sees what `give_into` writes here */
    bool is_b8;                  /* whether `value` is bool or i8; see types.h */
} handle;

/* The handle's array, borrowed, which must be dense. All of one call's must be on one device. */
tlf_array *operand(af_array given);

/* The same for a handle that may be sparse. Only its dims, its type and its device mean anything. */
const tlf_array *outline(af_array given);

/* As operand, for indices, masks and the like, which have no say in whether a result is b8 or s8. */
tlf_array *side_operand(af_array given);

/* Whether i8 stands for b8 in this call, as it does once the call has met b8, unless it has met s8 too. */
bool bytes_are_b8(void);
void meet_type(af_dtype code);

/* That device, or before any operand, the thread's active one. NULL once the call has failed. */
tlf_context *call_context(void);

/* New handles on arrays of rank 4; all or none. */
bool give(af_array *out, const tlf_array *x);
bool give_all(int count, af_array *const *outs, tlf_array *const *results);
bool give_both(af_array *first_out, af_array *second_out, tlf_array *const results[2]);

/* The handle's array if it is dense and nothing else would see a write to it, and otherwise a copy. */
tlf_array *writable(af_array target);

/* Makes `x` the handle's array. */
bool rebind(af_array target, const tlf_array *x);

/* `to` is what a write has made of `from`, and takes on the duty to unlock the buffer that `from` has locked. */
void inherit_lock(handle *to, const handle *from);
void drop_left(handle *held);

/* Gives the handle these values, of its dims and type. They go into its buffer only if the program would see that. */
bool overwrite(af_array target, const tlf_array *values);

/* For a result that the program may bring an array for. If `*out` is NULL, this is `give`. Otherwise that array must
 * have the dims and type of `x`, and takes its values; if it was made by indexing, so does that part of its parent. */
bool give_into(af_array *out, const tlf_array *x);

#endif
