#include "backend/opencl/compiler/ledger.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backend/opencl/compiler/disk_cache.h"
#include "core/integers.h"

enum { LOADS_PER_BUILD = 16 };

/* Returns what had been paid before. */
static int64_t add_rent(ledger *book, uint64_t key, int64_t rent, int64_t price)
{
    account *row = book->rows[key % LEDGER_ROWS];
    size_t way = 0;
    pthread_mutex_lock(&book->lock);
    while (way < LEDGER_WAYS - 1 && row[way].key != key)
        way++;
    int64_t paid = row[way].key == key ? row[way].paid : 0;
    memmove(row + 1, row, way * sizeof *row);
    row[0] = (account){key, min64(paid + rent, price)};
    pthread_mutex_unlock(&book->lock);
    return paid;
}

bool ledger_pay(ledger *book, const settings *chosen, uint64_t key, int64_t rent, int64_t price)
{
    int64_t before = add_rent(book, key, rent, price), now = before + rent, loading = price / LOADS_PER_BUILD;
    bool buys = before < price && now >= price, could_load = before < loading && now >= loading;
    if (!buys && !could_load)
        return before == price;

    char name[32];
    cache_entry receipt;
    snprintf(name, sizeof name, "%" PRIx64, key);
    cache_entry_locate(&receipt, chosen, "kernels", "receipt", name);
    unsigned char *found = cache_entry_read(&receipt, &(size_t){0});
    bool is_paid = buys || found;
    if (found)
        add_rent(book, key, price, price);
    else if (buys && *receipt.path)
        cache_entry_write(&receipt, (const unsigned char *)name, strlen(name));
    free(found);
    return is_paid;
}
