/* What each recent expression has lost by having no kernel of its own. Accounts that were paid up are noted on disk, so
 * that a later process, which only has to load the kernel, asks less. */
#ifndef TILEFIRE_OPENCL_COMPILER_LEDGER_H
#define TILEFIRE_OPENCL_COMPILER_LEDGER_H

#include <pthread.h>

#include "backend/opencl/runtime/settings.h"

enum { LEDGER_ROWS = 256, LEDGER_WAYS = 4 };

typedef struct account {
    uint64_t key;
    int64_t paid;
} account;

typedef struct ledger {
    pthread_mutex_t lock;
    account rows[LEDGER_ROWS][LEDGER_WAYS]; /* each has its most recent account first */
} ledger;

/* Adds `rent` to the account of `key`, which is a hash, and says whether that has reached `price`. */
bool ledger_pay(ledger *book, const settings *chosen, uint64_t key, int64_t rent, int64_t price);

#endif
