/* Lists of indices, for bindings that cannot lay out af_index_t themselves. */
#include <stdlib.h>

#include "common/dims.h"

af_seq af_make_seq(double begin, double end, double step)
{
    return (af_seq){begin, end, step};
}

static af_index_t *new_indexers(void)
{
    af_index_t *indices = allocate(RANK * sizeof *indices);
    for (int dim = 0; indices && dim < RANK; dim++)
        indices[dim] = (af_index_t){.idx.seq = af_span, .isSeq = true};
    return indices;
}

af_err af_create_indexers(af_index_t **indices)
{
    return CALL(CHECK_PLACE(indices) && (*indices = new_indexers()));
}

af_err af_release_indexers(af_index_t *indices)
{
    free(indices);
    return AF_SUCCESS;
}

static bool set(af_index_t *indices, dim_t dim, af_index_t index)
{
    return CHECK_GIVEN(indices, "the list of indices") && check_range(dim, 0, RANK - 1, "dim") &&
           put(&indices[dim], &index, sizeof index);
}

af_err af_set_array_indexer(af_index_t *indices, af_array array, dim_t dim)
{
    return CALL(operand(array) && set(indices, dim, (af_index_t){.idx.arr = array}));
}

af_err af_set_seq_indexer(af_index_t *indices, const af_seq *sequence, dim_t dim, bool is_batch)
{
    return CALL(CHECK_GIVEN(sequence, "the sequence") &&
                set(indices, dim, (af_index_t){{.seq = *sequence}, true, is_batch}));
}

af_err af_set_seq_param_indexer(af_index_t *indices, double begin, double end, double step, dim_t dim, bool is_batch)
{
    return CALL(set(indices, dim, (af_index_t){{.seq = {begin, end, step}}, true, is_batch}));
}
