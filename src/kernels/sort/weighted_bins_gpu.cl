/* Adds weights into bins with the sums of fixed_point.cl, in three launches: one finds each bin's largest exponent, one
 * adds, and one rounds. A group takes a `span` of the weights. `sums` starts at zero, and has the words of each bin,
 * and then all the exponents.
 *
 *   NUMBER       the type of a bin's number
 *   IN_FLIGHT    weights that an item loads before it needs any
 *   LOCAL_BINS   if not 0, no fewer than the bins: a group works in local memory first */

typedef JOIN(NUMBER, _stored) Number;
#define PASS_PARAMETERS                                                                                           \
    SOURCE_PARAMETERS, global const Number *restrict numbers, global uint *sums, global In *unused, index_t bins, \
        index_t size, index_t span

typedef struct {
    In weight[IN_FLIGHT];
    index_t bin[IN_FLIGHT];
} Terms;

/* Those past the end are zeros, for the last bin that is in use. */
INLINE Terms load_terms(const Source *source, global const Number *numbers, index_t i, index_t end)
{
    Terms terms;
    UNROLLED (k, IN_FLIGHT) {
        const index_t at = min(i + k * GROUP, end - 1);
        const In weight = load(source, at);
        terms.weight[k] = i + k * GROUP < end ? weight : 0;
        terms.bin[k] = JOIN(decode_, NUMBER)(numbers[at]);
    }
    return terms;
}

#define FOR_TERMS(i, end)                                                 \
    for (index_t i = get_group_id(0) * span + get_local_id(0),            \
                 end = min((index_t)get_group_id(0) * span + span, size); \
         i < end; i += GROUP * IN_FLIGHT)
#define FOR_OWN_BINS(bin) for (uint bin = get_local_id(0); bin < bins; bin += GROUP)

#if IN_FLOAT
KERNEL find_exponents(PASS_PARAMETERS)
{
    const Source source = SOURCE;
    global uint *exponents = sums + WORDS * bins;
#if LOCAL_BINS
    local uint found[LOCAL_BINS];
    FOR_OWN_BINS (bin)
        found[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
#else
    global uint *found = exponents;
#endif
    FOR_TERMS (i, end) {
        const Terms terms = load_terms(&source, numbers, i, end);
        UNROLLED (k, IN_FLIGHT)
            atomic_max(found + terms.bin[k], exponent_of(terms.weight[k]));
    }
#if LOCAL_BINS
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN_BINS (bin)
        if (found[bin])
            atomic_max(exponents + bin, found[bin]);
#endif
}
#endif

KERNEL add_weights(PASS_PARAMETERS)
{
    const Source source = SOURCE;
    global const uint *exponents = sums + WORDS * bins;
#if LOCAL_BINS
    local uint words[WORDS * LOCAL_BINS], largest[LOCAL_BINS];
    FOR_OWN_BINS (bin) {
        largest[bin] = exponents[bin];
        UNROLLED (w, WORDS)
            words[w * LOCAL_BINS + bin] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#else
    global const uint *largest = exponents;
#endif
    FOR_TERMS (i, end) {
        const Terms terms = load_terms(&source, numbers, i, end);
        UNROLLED (k, IN_FLIGHT) {
            const uint exponent = largest[terms.bin[k]];
#if IN_FLOAT
            if (exponent == INFINITE_EXPONENT) {
                atomic_or(sums + terms.bin[k] * WORDS, infinite_signs(terms.weight[k]));
                continue;
            }
#endif
            const Fixed term = fixed_of(terms.weight[k], exponent, size);
#if LOCAL_BINS
            add_in_local(words + terms.bin[k], LOCAL_BINS, term);
#else
            add_in_global(sums + terms.bin[k] * WORDS, 1, term);
#endif
        }
    }
#if LOCAL_BINS
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN_BINS (bin) {
        Fixed total;
        UNROLLED (w, WORDS)
            total.word[w] = words[w * LOCAL_BINS + bin];
        add_in_global(sums + bin * WORDS, 1, total);
    }
#endif
}

KERNEL round_sums(global const uint *restrict sums, global In *restrict out, index_t bins, index_t size)
{
    const index_t bin = get_global_id(0);
    if (bin >= bins)
        return;
    Fixed sum;
    UNROLLED (w, WORDS)
        sum.word[w] = sums[bin * WORDS + w];
    out[bin] = value_of(sum, sums[WORDS * bins + bin], size);
}
