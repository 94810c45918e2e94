/* A pack of tallies for a CPU, kept as a vector for each word of a Tally. So moving lanes is vector code for any
 * combiner. A state that is one float is combined as a vector too, and any other in a loop for the compiler to turn
 * into vectors.
 *
 *   WORD   uint or ulong: as wide as the combiner's arithmetic */

typedef JOIN(WORD, LANES) Words;
#define WORDS ((sizeof(Tally) + sizeof(WORD) - 1) / sizeof(WORD))

#if defined(COMBINE_VECTORS) && defined(__clang__) && IN_FLOAT && !(WIDE && COUNTED)
#define IS_VECTOR 1
typedef State StateVector __attribute__((ext_vector_type(LANES)));
#endif

typedef union {
    Words all;
    WORD lane[LANES];
#if IS_VECTOR
    StateVector states;
#endif
} WordPack;

typedef struct {
    WordPack word[WORDS];
} Tallies;

typedef union {
    WORD word[WORDS];
    Tally tally;
} TallyWords;

INLINE Tally lane_of(const Tallies *pack, size_t l)
{
    TallyWords one;
    UNROLLED (w, WORDS)
        one.word[w] = pack->word[w].lane[l];
    return one.tally;
}

INLINE void set_lane(Tallies *pack, size_t l, Tally tally)
{
    TallyWords one = {{0}};
    one.tally = tally;
    UNROLLED (w, WORDS)
        pack->word[w].lane[l] = one.word[w];
}

INLINE Words lane_numbers(void)
{
    WordPack numbers;
    FOR_LANES (l)
        numbers.lane[l] = l;
    return numbers.all;
}

INLINE Tallies repeated(Tally tally)
{
    Tallies pack;
    set_lane(&pack, 0, tally);
    UNROLLED (w, WORDS)
        pack.word[w].all = pack.word[w].lane[0];
    return pack;
}

/* `chosen` where `number` is at least `least`, and `other` elsewhere. */
INLINE Tallies where_at_least(Words number, Words least, Tallies chosen, Tallies other)
{
    UNROLLED (w, WORDS)
        chosen.word[w].all = number >= least ? chosen.word[w].all : other.word[w].all;
    return chosen;
}

/* Lane l gets what lane from[l] has, modulo LANES. */
INLINE Tallies moved(Tallies pack, Words from)
{
    UNROLLED (w, WORDS)
        pack.word[w].all = shuffle(pack.word[w].all, from);
    return pack;
}

#if IS_VECTOR
INLINE Tallies tallies_of(Pack values)
{
    StateVector x;
    FOR_LANES (l)
        x[l] = values.lane[l];
    Tallies pack;
#if COUNTED
    pack.word[1].all = x == x ? (Words)1 : (Words)0;
    x = x == x ? x : (StateVector)identity();
#endif
    pack.word[0].states = x;
    return pack;
}

INLINE Tallies merge_lanes(Tallies a, Tallies b)
{
    a.word[0].states = COMBINE_VECTORS(a.word[0].states, b.word[0].states);
#if COUNTED
    a.word[1].all += b.word[1].all;
#endif
    return a;
}

INLINE OutPack results_of(Tallies pack, Folded folded, Window window)
{
#if COUNTED
    const JOIN(uint, LANES) counts = __builtin_convertvector(pack.word[1].all, JOIN(uint, LANES));
    const StateVector enough =
        __builtin_convertvector(counts, Words) < (Words)window.min_count ? (StateVector)NAN : pack.word[0].states;
    const StateVector values = AVERAGES ? enough / __builtin_convertvector(counts, StateVector) : enough;
#else
    const StateVector values =
        AVERAGES ? pack.word[0].states / (Real)(window.before + window.after + 1) : pack.word[0].states;
#endif
    OutPack results;
    FOR_LANES (l)
        results.lane[l] = values[l];
    return results;
}
#else
INLINE Tallies tallies_of(Pack values)
{
    Tallies pack;
    EACH_LANE (l)
        set_lane(&pack, l, tally_of(values.lane[l]));
    return pack;
}

INLINE Tallies merge_lanes(Tallies a, Tallies b)
{
    EACH_LANE (l)
        set_lane(&a, l, merge(lane_of(&a, l), lane_of(&b, l)));
    return a;
}

INLINE OutPack results_of(Tallies pack, Folded folded, Window window)
{
    OutPack results;
    EACH_LANE (l)
        results.lane[l] = result_of(lane_of(&pack, l), folded, window);
    return results;
}
#endif
