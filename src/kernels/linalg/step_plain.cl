/* The inner step for any GPU and any type. An item keeps ITEM_ROWS by ITEM_COLUMNS sums in registers, and for each term
 * reads a piece of a column and a piece of a row. Its rows, and its columns, come in runs of 16 bytes that are spread
 * over the tile, so that neighbouring items read neighbouring runs. */

typedef Sum Term;
#define term_of sum_of
#define term_of_right sum_of_right

#define RUN(count) ((count) * sizeof(Term) < 16 ? (count) : 16 / (uint)sizeof(Term))
#define SLICES TILE_DEPTH
#define TILE_SIZE(lines, along_terms) (TILE_DEPTH * ((lines) + 16 / (uint)sizeof(Term)))

/* The padding spreads the stores of a factor that lies along its terms over the banks. */
INLINE uint tile_place(uint lines, bool along_terms, uint line, uint term)
{
    return term * (TILE_SIZE(lines, along_terms) / TILE_DEPTH) + line;
}

INLINE uint row_of(uint i)
{
    const uint run = RUN(ITEM_ROWS), item = get_local_id(0) / (TILE_COLUMNS / ITEM_COLUMNS);
    return (i / run * (TILE_ROWS / ITEM_ROWS) + item) * run + i % run;
}

INLINE uint column_of(uint j)
{
    const uint run = RUN(ITEM_COLUMNS), item = get_local_id(0) % (TILE_COLUMNS / ITEM_COLUMNS);
    return (j / run * (TILE_COLUMNS / ITEM_COLUMNS) + item) * run + j % run;
}

typedef struct {
    Term left[ITEM_ROWS], right[ITEM_COLUMNS];
} Fragments;

#define READ_RUNS(to, count, from, line_of)                                             \
    UNROLLED (r, count / RUN(count)) {                                                  \
        typedef struct __attribute__((aligned(RUN(count) * sizeof(Term)), may_alias)) { \
            Term lane[RUN(count)];                                                      \
        } Run;                                                                          \
        const Run run = *(local const Run *)(from + line_of(r * RUN(count)));           \
        UNROLLED (l, RUN(count))                                                        \
            to[r * RUN(count) + l] = run.lane[l];                                       \
    }

INLINE Fragments read_fragments(local const Term *left, local const Term *right, uint slice)
{
    Fragments read;
    READ_RUNS(read.left, ITEM_ROWS, left + tile_place(TILE_ROWS, 0, 0, slice), row_of)
    READ_RUNS(read.right, ITEM_COLUMNS, right + tile_place(TILE_COLUMNS, 0, 0, slice), column_of)
    return read;
}

INLINE void multiply(Sum *sums, const Fragments *read)
{
    UNROLLED (i, ITEM_ROWS)
        UNROLLED (j, ITEM_COLUMNS)
            sums[i * ITEM_COLUMNS + j] = MULTIPLY_ADD(read->left[i], read->right[j], sums[i * ITEM_COLUMNS + j]);
}
