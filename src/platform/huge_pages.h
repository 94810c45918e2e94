/* Memory on huge pages, which only Linux gives for the asking. */
#ifndef TILEFIRE_PLATFORM_HUGE_PAGES_H
#define TILEFIRE_PLATFORM_HUGE_PAGES_H

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#define HAS_HUGE_PAGES 1
#else
#define HAS_HUGE_PAGES 0
#endif

#define HUGE_PAGE ((size_t)2 << 20)

/* For free(); NULL if there are none to be had. */
static inline void *huge_pages_new(size_t bytes)
{
    void *pages = NULL;
#if HAS_HUGE_PAGES
    if (posix_memalign(&pages, HUGE_PAGE, bytes) != 0)
        return NULL;
    madvise(pages, bytes, MADV_HUGEPAGE);
#endif
    (void)bytes;
    return pages;
}

#endif
