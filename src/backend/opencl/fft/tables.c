#include "backend/opencl/fft/tables.h"

#include <math.h>
#include <stdlib.h>

#include "backend/opencl/runtime/context.h"
#include "backend/opencl/runtime/status.h"
#include "core/integers.h"

enum { KEPT_TABLES = 64 };
static const long double QUARTER_TURN = 1.570796326794896619231321691639751442L;

/* The angle is first brought within an eighth of a turn, in integers, so the quarter turns are exact. */
exact_root root_of_unity(int64_t exponent, int64_t order)
{
    int64_t quarters = (8 * exponent + order) / (2 * order);
    long double angle = QUARTER_TURN * (long double)(4 * exponent - quarters * order) / (long double)order;
    exact_root w = {cosl(angle), -sinl(angle)};
    while (quarters-- > 0)
        w = (exact_root){w.y, -w.x};
    return w;
}

typedef struct table_request {
    void (*fill)(const struct table_request *wanted, void *entries);
    tlf_dtype dtype;
    int64_t order;
    uint64_t radices;
} table_request;

static void set_entry(const table_request *wanted, void *entries, int64_t i, exact_root w)
{
    if (wanted->dtype == TLF_C64) {
        ((float *)entries)[2 * i] = (float)w.x;
        ((float *)entries)[2 * i + 1] = (float)w.y;
    } else {
        ((double *)entries)[2 * i] = (double)w.x;
        ((double *)entries)[2 * i + 1] = (double)w.y;
    }
}

struct table_cache {
    pthread_mutex_t lock;
    uint64_t uses;
    struct kept_table {
        table_request key;
        buffer *entries;
        uint64_t last_use;
    } tables[KEPT_TABLES];
};

table_cache *table_cache_new(void)
{
    table_cache *cache = host_alloc(sizeof *cache);
    if (cache)
        *cache = (table_cache){.lock = PTHREAD_MUTEX_INITIALIZER};
    return cache;
}

void table_cache_free(table_cache *cache)
{
    if (!cache)
        return;
    for (int i = 0; i < KEPT_TABLES; i++)
        buffer_release(cache->tables[i].entries);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

static buffer *upload(tlf_context *context, const table_request *wanted, int64_t bytes)
{
    void *entries = host_alloc((size_t)bytes);
    if (!entries)
        return NULL;
    wanted->fill(wanted, entries);
    const cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_int status;
    cl_mem handle = clCreateBuffer(context->cl, flags, (size_t)bytes, entries, &status);
    if (pool_relieve(&context->pool, status))
        handle = clCreateBuffer(context->cl, flags, (size_t)bytes, entries, &status);
    free(entries);
    buffer *table = cl_succeeded(status, "make a table of roots") ? pool_adopt(handle, bytes) : NULL;
    if (table)
        table->exposed = false;
    return table;
}

static bool is_same(const table_request *a, const table_request *b)
{
    return a->fill == b->fill && a->dtype == b->dtype && a->order == b->order && a->radices == b->radices;
}

static buffer *require(tlf_context *context, table_request wanted, int64_t bytes)
{
    table_cache *cache = context->tables;
    if (!backend_usable())
        return NULL;
    pthread_mutex_lock(&cache->lock);
    struct kept_table *found = cache->tables;
    for (int i = 1; i < KEPT_TABLES && !is_same(&found->key, &wanted); i++)
        if (is_same(&cache->tables[i].key, &wanted) || cache->tables[i].last_use < found->last_use)
            found = &cache->tables[i];
    if (!found->entries || !is_same(&found->key, &wanted)) {
        buffer_release(found->entries);
        *found = (struct kept_table){wanted, upload(context, &wanted, bytes), 0};
    }
    found->last_use = ++cache->uses;
    buffer *table = buffer_retain(found->entries);
    pthread_mutex_unlock(&cache->lock);
    return table;
}

int roots_shift(int64_t order)
{
    return order <= 2 * LONGEST_PASS ? 0 : __builtin_ctzll((uint64_t)ceil_pow2(order)) / 2;
}

static void fill_roots(const table_request *wanted, void *entries)
{
    int64_t order = wanted->order, steps = INT64_C(1) << roots_shift(order);
    for (int64_t e = 0; e < steps; e++) {
        exact_root fine = root_of_unity(e, order);
        set_entry(wanted, entries, e, (exact_root){fine.x - 1, fine.y});
    }
    for (int64_t e = 0; e < order; e += steps)
        set_entry(wanted, entries, steps + e / steps, root_of_unity(e, order));
}

buffer *table_of_roots(tlf_context *context, tlf_dtype dtype, int64_t order)
{
    int64_t steps = INT64_C(1) << roots_shift(order);
    return require(context, (table_request){fill_roots, dtype, order, 0},
                   (steps + ceil_div(order, steps)) * DTYPES[dtype].size);
}

static table_request for_radices(void (*fill)(const table_request *, void *), tlf_dtype dtype, const factors *radices)
{
    table_request wanted = {fill, dtype, 1, packed_radices(radices)};
    for (int i = 0; i < radices->count; i++)
        wanted.order *= radices->of[i];
    return wanted;
}

static void fill_by_stage(const table_request *wanted, void *entries)
{
    int64_t done = 1;
    set_entry(wanted, entries, 0, (exact_root){1, 0});
    for (uint64_t left = wanted->radices; left; left >>= 8) {
        int64_t order = done * (int64_t)(left & 255);
        for (int64_t i = done; i < order; i++)
            set_entry(wanted, entries, i, root_of_unity(i / done * (i % done), order));
        done = order;
    }
}

buffer *table_by_stage(tlf_context *context, tlf_dtype dtype, const factors *radices)
{
    table_request wanted = for_radices(fill_by_stage, dtype, radices);
    return require(context, wanted, wanted.order * DTYPES[dtype].size);
}

/* A place has a point's digits in the other order. One more point than the length stays where it is. */
static void fill_in_place(const table_request *wanted, void *entries)
{
    int64_t length = wanted->order;
    uint16_t *places = (uint16_t *)((char *)entries + length * DTYPES[wanted->dtype].size);
    for (int64_t place = 0; place < length; place++) {
        int64_t point = 0, digits = place;
        for (uint64_t left = wanted->radices; left; left >>= 8) {
            int64_t radix = positive((int64_t)(left & 255));
            point = point * radix + digits % radix;
            digits /= radix;
        }
        places[point] = (uint16_t)place;
        set_entry(wanted, entries, place, root_of_unity(place, length));
    }
    places[length] = (uint16_t)length;
}

buffer *table_in_place(tlf_context *context, tlf_dtype dtype, const factors *radices)
{
    table_request wanted = for_radices(fill_in_place, dtype, radices);
    return require(context, wanted, wanted.order * DTYPES[dtype].size + (wanted.order + 1) * 2);
}
