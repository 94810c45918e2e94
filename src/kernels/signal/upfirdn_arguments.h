/* What the launcher tells the polyphase kernel. The input is (outer, length, inner). */

#define POLYPHASE_FIELDS(X)                                               \
    X(index_t, length);                                                   \
    X(index_t, taps);                                                     \
    X(index_t, depth); /* the taps of one phase: taps / up, rounded up */ \
    X(index_t, down);                                                     \
    X(index_t, extension);                                                \
    X(Divisor, up);                                                       \
    X(Divisor, out_length);                                               \
    X(Divisor, inner);
ARGUMENT_STRUCT(Polyphase, POLYPHASE_FIELDS)
