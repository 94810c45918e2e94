/* Array handles, as the operations see them. An array made here is in no scope: the operation releases it, or hands
 * it to `deliver`. */
#ifndef TILEFIRE_ENGINE_ARRAY_H
#define TILEFIRE_ENGINE_ARRAY_H

#include <tilefire/scope.h>

#include "core/error.h"
#include "engine/storage.h"

/* The head of something that a handle owns, and that so lasts as long as its scope. Views do not inherit it. */
typedef struct attachment {
    void (*release)(struct attachment *);
} attachment;

struct tlf_array {
    atomic_int references;
    storage *storage;
    tlf_context *context; /* the storage's */
    tlf_dtype dtype;      /* the storage's, unless the view takes a part or reinterprets the bytes */
    bool is_read_only;    /* and so is every view of it */
    shape shape;
    layout layout;
    weak_number weak; /* the value of a weak scalar; other arrays have no dtype here */
    attachment *attached;

    tlf_array *next_in_scope;
    _Atomic(tlf_array **) link_in_scope; /* what points to this array, or NULL if it is in no scope */
};

static inline bool array_is_empty(const tlf_array *x)
{
    return shape_size(&x->shape) == 0;
}

/* Whether a write to `x`, which is writable, replaces all of its storage. */
static inline bool array_is_whole(const tlf_array *x)
{
    return x->dtype == x->storage->dtype && shape_size(&x->shape) == x->storage->size;
}

static inline bool array_has_f64(const tlf_array *x)
{
    return context_traits(x->context)->has_f64;
}

/* Fails unless `other`, which a message calls `what`, is on the context of `x`. */
bool array_check_context(const tlf_array *x, const tlf_array *other, const char *what);

/* Checks a caller's type and dims, and that they can be stored. TLF_DTYPE_AUTO becomes `usual`, or what stands in. */
bool array_plan(shape *out, tlf_dtype *dtype, tlf_context *context, tlf_dtype usual, int rank, const int64_t *dims);

/* Row-major, with any contents. Until the array is shared, `array_buffer` is where to write them. */
tlf_array *array_new(tlf_context *context, tlf_dtype dtype, const shape *dims);

static inline buffer *array_buffer(const tlf_array *fresh)
{
    return fresh->storage->buffer;
}

/* These three take over the expression, the buffer or the reference, even if they fail. */
tlf_array *array_lazy(tlf_context *context, expression *pending);
tlf_array *array_of_view(tlf_context *context, const view *elements);
tlf_array *array_of_vector(storage *shared);

/* As array_lazy, but when it is stored, its axes will lie in memory as they do in these layouts of its shape. */
tlf_array *array_lazy_like(tlf_context *context, expression *pending, const layout *layouts, int count);

/* Lazy i64: the place that the layout gives each element, which is at least 0. */
tlf_array *array_positions(tlf_context *context, const shape *dims, const layout *placed);

/* Another handle on the storage of `x`. */
tlf_array *array_alias(const tlf_array *x, const shape *dims, const layout *placed);
tlf_array *array_read_only(const tlf_array *x, const shape *dims, const layout *placed);

/* A view of the real parts of a complex array, or with `imaginary`, of the others. */
tlf_array *array_part(const tlf_array *x, bool imaginary);

/* Row-major, evaluated, and with storage of its own. */
tlf_array *array_copy(const tlf_array *x);

/* `dims` has as many elements as `x`. A view where one fits, and otherwise a copy. */
tlf_array *array_reshape(const tlf_array *x, const shape *dims);

/* Releases `x`, which may be NULL, and returns NULL. */
tlf_array *array_discard(tlf_array *x);

/* Frees an array that has no references and is in no scope. */
void array_free(tlf_array *x);

/* The elements in memory, evaluated if need be. The caller releases the view's buffer. */
bool array_view(const tlf_array *x, view *out);

/* The same as an expression of one leaf, which the caller releases. */
bool array_leaf(const tlf_array *x, expression *out);

/* The elements as an expression, evaluated if a view of them cannot be one, or if that is cheaper than computing them
 * again. The caller releases it. The second is for a caller that will broadcast it `over` a shape, and may
 * leave folds waiting in it. */
bool array_expression(const tlf_array *x, expression *out);
bool array_expression_over(const tlf_array *x, const shape *over, expression *out);

/* The same as `dtype`, and ready for the named kernel to read. */
bool array_input(const tlf_array *x, tlf_dtype dtype, const char *kernel, expression *out);

/* A buffer that starts with the elements in row-major order, which the caller releases. There is at least one. */
buffer *array_packed(const tlf_array *x);

/* Ends a public call that makes an array: puts it in the thread's scope, or names `operation` in the error. */
tlf_array *deliver(const char *operation, tlf_array *result);

/* Ends one that was handed a NULL context. */
static inline tlf_array *refuse_null_context(const char *operation)
{
    conclude_null(operation, "context");
    return NULL;
}

#endif
