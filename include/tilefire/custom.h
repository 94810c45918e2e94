/* Operators of your own, from a few lines of OpenCL C. They broadcast, read any view, and fuse with the arithmetic
 * around them, as the library's own do. docs/operators.md has examples.
 *
 * Their inputs and outputs are declared as in "T x, T y, float32 scale". A type is one of NumPy's, such as int64, one
 * of OpenCL's, such as long, or a capital letter. A letter stands for the common type of the inputs that have it, which
 * may not be complex, and T_LOWEST and T_HIGHEST are the ends of its range. An input is cast to its type, unless that
 * is of a lower kind, as an integer is than a float. In the text, float16 is a float, and complex64 a float2. */
#ifndef TILEFIRE_CUSTOM_H
#define TILEFIRE_CUSTOM_H

#include <tilefire/reduce.h>
#include <tilefire/scan.h>

/* An elementwise function. It belongs to no context or scope, and any thread may use it. */
typedef struct tlf_function tlf_function;

typedef struct tlf_function_opts {
    size_t size;
    const char *name;     /* an identifier, for errors and profiles */
    const char *preamble; /* functions, constants and macros that the body can use */
} tlf_function_opts;

/* A function of up to 16 `inputs`, of which 8 may be arrays and the rest scalars, to up to 8 `outputs`. The body
 * assigns to the outputs, which start as 0. If there is one, the body may instead return it, or be an expression:
 *
 *     tlf_function_new("T x, T limit", "T y", "x / (1 + fabs(x) / limit)", NULL)
 *
 * The text is copied, and may have up to 1 MiB. */
TLF_API tlf_function *tlf_function_new(const char *inputs, const char *outputs, const char *body,
                                       const tlf_function_opts *opts);

/* Accepts NULL. Lazy results keep what they need of it. */
TLF_API void tlf_function_release(tlf_function *function);

/* How many outputs it has. */
TLF_API int tlf_function_outputs(const tlf_function *function);

/* The lazy result of a function that has one. Text that does not compile for these types is TLF_ERROR_VALUE, with the
 * compiler's log in the message, by the text's own line numbers. */
TLF_API tlf_array *tlf_apply(const tlf_function *function, int count, tlf_array *const *inputs);

/* The same for any function. `outputs` has room for all of its results, and holds NULLs if the call fails. Results that
 * meet in one expression, or in tlf_eval_all, share one run of the body. */
TLF_API tlf_status tlf_apply_all(const tlf_function *function, int count, tlf_array *const *inputs,
                                 tlf_array **outputs);

/* A way to fold many elements into one. It keeps a *state* about some elements, and can combine the states of two
 * neighbouring stretches. It belongs to no context or scope, and any thread may use it. */
typedef struct tlf_combiner tlf_combiner;

typedef struct tlf_combiner_opts {
    size_t size;
    const char *name, *preamble; /* as for a function */
    const char *inputs;          /* default "T x" */
    const char *state;           /* up to 8 fields, in 64 bytes; default "T value" */
    const char *lift;            /* the state of one element, from the inputs; by default they are its fields */
    const char *finish;          /* the result, from the fields; by default the first */
    const char *result;          /* its type; by default that of the field that `finish` names, or else the first's */
    bool commutes;               /* the order of `a` and `b` makes no difference, which makes reductions faster */
} tlf_combiner_opts;

/* `combine` makes a state of `a` and of `b`, which follows it. It must be associative, since the device groups the
 * elements as suits it. `identity` is the state of no elements, which must change no other. These two and `lift` are
 * written as the body of a function whose outputs are the fields. With one field, `a` and `b` are plain numbers:
 *
 *     tlf_combiner_new("a ^ b", "0", NULL)
 *
 * With several they are structs, as in "low = min(a.low, b.low); high = max(a.high, b.high);". */
TLF_API tlf_combiner *tlf_combiner_new(const char *combine, const char *identity, const tlf_combiner_opts *opts);

/* Accepts NULL. */
TLF_API void tlf_combiner_release(tlf_combiner *folding);

/* A reduction and a scan of the inputs, broadcast together. Elements follow each other in row-major order, or in a
 * reverse scan, against it. The options skip_nan, dtype and ddof are refused: those choices are the combiner's. */
TLF_API tlf_array *tlf_reduce_with(const tlf_combiner *folding, int count, tlf_array *const *inputs, tlf_axes axes,
                                   const tlf_reduce_opts *opts);
TLF_API tlf_array *tlf_scan_with(const tlf_combiner *folding, int count, tlf_array *const *inputs, int axis,
                                 const tlf_scan_opts *opts);

#endif
