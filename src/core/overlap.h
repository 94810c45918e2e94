/* Whether an expression reads what a write would change. */
#ifndef TILEFIRE_CORE_OVERLAP_H
#define TILEFIRE_CORE_OVERLAP_H

#include "core/expression.h"

/* From the most harmless to the least. */
typedef enum overlap {
    OVERLAP_NONE,
    OVERLAP_IN_STEP, /* each element is read only for the position that is written there */
    OVERLAP_ANY,     /* or too tangled to tell */
} overlap;

/* Neither is empty. */
overlap expression_overlap(const expression *e, const view *written);

#endif
