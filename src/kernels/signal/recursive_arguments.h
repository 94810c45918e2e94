/* What the launchers tell the kernels of recursive filters. */

/* Lines of (outer, length, inner), cut into `chunks` of `span` elements, of which the last may have fewer. A track is
 * one chunk of one line, and the `count` tracks are numbered as (outer, chunks, inner). */
#define TRACKS_FIELDS(X)                                                                   \
    X(index_t, length);                                                                    \
    X(index_t, span);                                                                      \
    X(index_t, count);                                                                     \
    X(index_t, lie_across); /* memory is best walked from track to track, not along one */ \
    X(Divisor, chunks);                                                                    \
    X(Divisor, inner);
ARGUMENT_STRUCT(Tracks, TRACKS_FIELDS)

/* One level of the carry. Its parts are (outer, count, inner, states), and `fan` of them in a row make a whole. */
#define CARRY_LEVEL_FIELDS(X)                                           \
    X(index_t, count);                                                  \
    X(index_t, fan);                                                    \
    X(index_t, wholes);     /* in all lines together */                 \
    X(index_t, per_group);  /* the wholes that one group takes */       \
    X(index_t, power_at);   /* where the table has the parts' matrix */ \
    X(index_t, part_words); /* 1 for plain numbers, and 2 for pairs */  \
    X(index_t, whole_words);                                            \
    X(index_t, descends);                                               \
    X(Divisor, wholes_in_line);                                         \
    X(Divisor, inner);                                                  \
    X(Divisor, states);                                                 \
    X(Divisor, states_in_section);
ARGUMENT_STRUCT(CarryLevel, CARRY_LEVEL_FIELDS)
