/* One pass of a radix sort, in either shape, is three launches. Each row is cut into chunks. count_digits counts how
 * often each digit occurs in each chunk; a scan along the row's (digit, chunk) turns the counts into places; and
 * move_keys takes each key to the next place of its digit.
 *
 *   DIGIT_BITS   how much of the order one pass sorts by */

#define DIGITS (1u << DIGIT_BITS)

#define PASS_PARAMETERS Ordering by, uint shift, index_t length, Divisor chunks, index_t span

INLINE uint digit_of(Key key, Ordering by, uint shift)
{
    return order_of(key, by) >> shift & (DIGITS - 1);
}

typedef struct {
    index_t row;        /* where its row starts */
    index_t first, end; /* its positions there */
    index_t counts;     /* where its count of digit 0 is; the others follow, `chunks` apart */
} Chunk;

INLINE Chunk chunk_of(index_t number, index_t length, Divisor chunks, index_t span)
{
    const index_t own = take_digit(&number, chunks);
    return (Chunk){number * length, own * span, min((own + 1) * span, length), number * DIGITS * chunks.value + own};
}
