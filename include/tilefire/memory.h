/* Memory beneath the arrays: who shares it, the pool, and host memory that transfers quickly. */
#ifndef TILEFIRE_MEMORY_H
#define TILEFIRE_MEMORY_H

#include <tilefire/error.h>

/* How many arrays are views of x's storage, `x` among them. If it is 1, a write to `x` shows nowhere else. Lazy results
 * do not count, since they never see a write, and nor does tlf_retain, which makes no new array. 0 for NULL. */
TLF_API int tlf_view_count(const tlf_array *x);

/* Whether both are views of one storage. They need not have an element in common. */
TLF_API bool tlf_shares_storage(const tlf_array *a, const tlf_array *b);

/* The elements in x's whole storage, from whose start tlf_offset counts. 0 for NULL. */
TLF_API int64_t tlf_storage_size(const tlf_array *x);

/* Gives the driver back the memory that the context keeps for reuse. Lazy results that alone keep larger inputs alive
 * are evaluated first. */
TLF_API tlf_status tlf_trim(tlf_context *context);

/* Host memory that the device reads and writes directly, so that tlf_from_host and tlf_to_host copy it only once. It is
 * aligned for any element type, and keeps its context alive. Any thread may free it, and NULL is accepted. */
TLF_API void *tlf_pinned_alloc(tlf_context *context, size_t bytes);
TLF_API void tlf_pinned_free(void *memory);

#endif
