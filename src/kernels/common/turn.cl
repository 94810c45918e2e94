/* The transpose of `side` vectors of `side` elements, in a CPU's registers. Dealing the elements into even and odd ones
 * rotates each one's address by a bit, and half a turn swaps its row with its column. */

#define EVERY_OTHER_4(i) i, i + 2, i + 4, i + 6
#define EVERY_OTHER_8(i) EVERY_OTHER_4(i), EVERY_OTHER_4(i + 8)
#define EVERY_OTHER_16(i) EVERY_OTHER_8(i), EVERY_OTHER_8(i + 16)

/* LLVM makes three instructions of the portable form, and one of its own. */
#ifdef __clang__
#define DEAL(Vector, side, a, b, parity) __builtin_shufflevector(a, b, JOIN(EVERY_OTHER_, side)(parity))
#else
#define DEAL(Vector, side, a, b, parity) (parity ? (Vector)((a).odd, (b).odd) : (Vector)((a).even, (b).even))
#endif

#define TURN(Vector, side, lines)                                                        \
    UNROLLED (round, side == 16 ? 4 : side == 8 ? 3 : 2) {                               \
        Vector dealt[side];                                                              \
        UNROLLED (r, side / 2) {                                                         \
            dealt[r] = DEAL(Vector, side, lines[2 * r], lines[2 * r + 1], 0);            \
            dealt[r + side / 2] = DEAL(Vector, side, lines[2 * r], lines[2 * r + 1], 1); \
        }                                                                                \
        UNROLLED (r, side)                                                               \
            lines[r] = dealt[r];                                                         \
    }
