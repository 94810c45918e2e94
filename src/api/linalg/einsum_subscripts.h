/* The subscripts of an einsum, read and checked against its operands. */
#ifndef TILEFIRE_API_LINALG_EINSUM_SUBSCRIPTS_H
#define TILEFIRE_API_LINALG_EINSUM_SUBSCRIPTS_H

#include <tilefire/einsum.h>

#include "engine/array.h"

/* Indices are numbered as they first appear. Each axis of "..." is one too. */
enum { MAX_INDICES = 64 };
typedef uint64_t index_set;

/* The index of each axis of an array. */
typedef struct index_list {
    int count;
    uint8_t at[TLF_MAX_RANK];
} index_list;

typedef struct einsum_equation {
    int operand_count, index_count;
    char letters[MAX_INDICES];    /* '.' for an axis of "..." */
    int64_t lengths[MAX_INDICES]; /* after broadcasting */
    index_list output, inputs[TLF_EINSUM_MAX_OPERANDS];
} einsum_equation;

/* There are from 1 to TLF_EINSUM_MAX_OPERANDS operands. */
bool einsum_read(einsum_equation *out, const char *subscripts, int count, tlf_array *const *operands);

static inline index_set index_bit(int index)
{
    return (index_set)1 << index;
}

static inline index_set indices_of(const index_list *list)
{
    index_set set = 0;
    for (int i = 0; i < list->count; i++)
        set |= index_bit(list->at[i]);
    return set;
}

static inline void index_append(index_list *list, int index)
{
    list->at[list->count++] = (uint8_t)index;
}

/* Where the index first is in the list, or -1. */
static inline int index_find(const index_list *list, int index)
{
    for (int i = 0; i < list->count; i++)
        if (list->at[i] == index)
            return i;
    return -1;
}

static inline shape shape_of_indices(const einsum_equation *equation, const index_list *list)
{
    shape dims = {.rank = list->count};
    for (int i = 0; i < list->count; i++)
        dims.dims[i] = equation->lengths[list->at[i]];
    return dims;
}

#endif
