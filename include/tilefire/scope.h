/* Who releases an array. A new one belongs to the calling thread's innermost open scope, or to the caller if
 * no scope is open. Every function here accepts NULL. */
#ifndef TILEFIRE_SCOPE_H
#define TILEFIRE_SCOPE_H

#include <tilefire/error.h>

/* Belongs to the thread that opened it, which must also close it. */
typedef struct tlf_scope tlf_scope;

/* Opens a scope inside any that this thread has open. It owns the arrays that are made until it closes. */
TLF_API tlf_scope *tlf_scope_open(void);

/* Releases the scope's arrays, after closing any scope still open inside it. */
TLF_API void tlf_scope_close(tlf_scope *scope);

/* Takes `x` out of its scope, if it is in one: the caller now releases it. Returns `x`. */
TLF_API tlf_array *tlf_keep(tlf_array *x);

/* Adds a reference, which the caller releases. Returns `x`. */
TLF_API tlf_array *tlf_retain(tlf_array *x);

/* Drops a reference. Dropping the last one also takes `x` out of its scope. */
TLF_API void tlf_release(tlf_array *x);

/* Keeps `x`, releases the array in `*slot` unless that is `x`, and puts `x` there. A NULL `x` is stored too, and its
 * error returned, so a failure inside a loop reaches the check after it. */
TLF_API tlf_status tlf_replace(tlf_array **slot, tlf_array *x);

#endif
