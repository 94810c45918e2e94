#include "api/common/notes.h"

#include <tilefire/tilefire.h>

#include "api/common/nonzero.h"
#include "api/common/operands.h"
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
        if (learnt.has_largest)
            *notes = (storage_notes){notes->writes, true, learnt.largest, notes->nonzero};
        if (learnt.nonzero && !notes->nonzero)
            notes->nonzero = storage_retain(learnt.nonzero);
    }
    pthread_mutex_unlock(&shared->lock);
}

bool noted_largest(const tlf_array *x, uint64_t *largest)
{
    if (!backend_usable())
        return false;
    bool is_whole = layout_covers(&x->layout, &x->shape, x->storage->size);
    storage_notes notes = recall(x->storage);
    storage_release(notes.nonzero);
    *largest = notes.largest;
    if (is_whole && notes.has_largest)
        return true;
    if (!read_integer(tlf_max(as_type(x, TLF_U64), TLF_ALL_AXES, NULL), largest))
        return false;
    if (is_whole)
        remember(x->storage, (storage_notes){notes.writes, true, *largest, NULL});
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
