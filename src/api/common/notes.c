#include "api/common/notes.h"

#include <tilefire/tilefire.h>

#include "api/common/nonzero.h"
#include "core/integers.h"
#include "engine/scope.h"
#include "engine/transfer.h"

/* The caller releases `nonzero`. */
static storage_notes recall(storage *shared)
{
    pthread_mutex_lock(&shared->lock);
    storage_notes notes = shared->notes;
    if (notes.nonzero)
        storage_retain(notes.nonzero);
    pthread_mutex_unlock(&shared->lock);
    return notes;
}

/* The owner of an exposed buffer can write to it unseen. */
static void remember(storage *shared, storage_notes learnt)
{
    pthread_mutex_lock(&shared->lock);
    storage_notes *notes = &shared->notes;
    if (notes->writes == learnt.writes && !(shared->buffer && shared->buffer->exposed)) {
        for (int i = 0; i < COUNT_OF(learnt.maxima); i++) {
            notes->maxima[i] = learnt.has_maximum[i] ? learnt.maxima[i] : notes->maxima[i];
            notes->has_maximum[i] |= learnt.has_maximum[i];
        }
        if (learnt.nonzero && !notes->nonzero)
            notes->nonzero = storage_retain(learnt.nonzero);
    }
    pthread_mutex_unlock(&shared->lock);
}

static const tlf_array *measured(const tlf_array *x, noted_measure measure)
{
    if (DTYPES[x->dtype].kind != KIND_SIGNED)
        return x;
    return measure == NOTED_UNSIGNED ? tlf_cast(x, TLF_U64) : tlf_maximum(x, tlf_bitwise_invert(x));
}

bool noted_maximum(const tlf_array *x, noted_measure measure, uint64_t *maximum)
{
    if (!backend_usable())
        return false;
    bool is_whole = x->dtype == x->storage->dtype && layout_covers(&x->layout, &x->shape, x->storage->size);
    storage_notes notes = recall(x->storage);
    storage_release(notes.nonzero);
    if (!is_whole || !notes.has_maximum[measure]) {
        notes = (storage_notes){.writes = notes.writes};
        notes.has_maximum[measure] = true;
        if (!read_integer(tlf_max(measured(x, measure), TLF_ALL_AXES, NULL), &notes.maxima[measure]))
            return false;
        if (is_whole)
            remember(x->storage, notes);
    }
    *maximum = notes.maxima[measure];
    return true;
}

/* Positions are kept only if they take no more memory than the mask does. */
tlf_array *noted_nonzero(const tlf_array *mask)
{
    if (!array_is_whole(mask) || !layout_is_dense(&mask->layout, &mask->shape) || process_is_forked())
        return nonzero_positions(mask);
    storage_notes notes = recall(mask->storage);
    if (notes.nonzero)
        return scoped(array_of_vector(notes.nonzero));
    tlf_array *positions = nonzero_positions(mask);
    if (positions && tlf_size(positions) <= tlf_size(mask) / (int64_t)sizeof(int64_t))
        remember(mask->storage, (storage_notes){notes.writes, .nonzero = positions->storage});
    return positions;
}
