/* An item takes `span` sorted blocks, and slides the window through each. The window is a set of ranks in its block.
 * One rank enters and one leaves at each step, so the quantile is at most a member or two from where it was.
 *
 * The set is a tree of bits. Level 0 has one for each rank, and each level above has one for each word below that is
 * not 0. So the next member is found in a few steps, however far off it is. */

#define MOST_LEVELS 6

typedef struct {
    global ulong *levels[MOST_LEVELS];
    uint height;
    uint count;
    uint cursor, below; /* a rank, and how many members are less */
} Window;

INLINE Window empty_window(global ulong *words, index_t length)
{
    Window window = {0};
    do {
        length = (length + 63) / 64;
        window.levels[window.height++] = words;
        for (index_t i = 0; i < length; i++)
            *words++ = 0;
    } while (length > 1);
    return window;
}

INLINE void enter(Window *window, uint rank)
{
    window->count++;
    window->below += rank < window->cursor;
    for (uint level = 0; level < window->height; level++, rank /= 64)
        window->levels[level][rank / 64] |= 1ul << rank % 64;
}

INLINE void leave(Window *window, uint rank)
{
    window->count--;
    window->below -= rank < window->cursor;
    bool is_empty = true;
    for (uint level = 0; level < window->height; level++, rank /= 64)
        is_empty = !(window->levels[level][rank / 64] &= ~((ulong)is_empty << rank % 64));
}

INLINE uint first_bit(ulong word, bool upwards)
{
    return upwards ? popcount(~word & (word - 1)) : 63 - clz(word);
}

/* The first member from `rank` on, in one direction. There must be one. */
INLINE uint member_from(const Window *window, uint rank, bool upwards)
{
    uint level = 0;
    ulong word;
    while (!(word = window->levels[level][rank / 64] & (upwards ? ~0ul << rank % 64 : ~0ul >> (63 - rank % 64)))) {
        rank = rank / 64 + (upwards ? 1 : -1);
        level++;
    }
    rank = rank / 64 * 64 + first_bit(word, upwards);
    while (level--)
        rank = rank * 64 + first_bit(window->levels[level][rank], upwards);
    return rank;
}

/* Moves the cursor to the member that has so many below it. */
INLINE void seek(Window *window, uint below)
{
    for (; window->below > below; window->below--)
        window->cursor = member_from(window, window->cursor - 1, false);
    window->cursor = member_from(window, window->cursor, true);
    for (; window->below < below; window->below++)
        window->cursor = member_from(window, window->cursor + 1, true);
}

BODY void slide(global const Real *restrict sorted, global const uint *restrict origins, index_t block, Blocks cut,
                Quantile wanted, global uint *restrict ranks, global ulong *restrict words, global Real *restrict line)
{
    uint numbers = 0; /* NaN is sorted last, so their ranks are below this */
    for (index_t rank = 0; rank < cut.length.value; rank++) {
        ranks[origins[rank]] = rank;
        numbers += sorted[rank] == sorted[rank];
    }

    Window window = empty_window(words, cut.length.value);
    Range held = {0, 0};
    Between place;
    uint placed_among = 0;
    const Range outputs = outputs_of(block, cut);
    for (index_t i = outputs.first; i < outputs.end; i++) {
        const Range next = window_of(i, block, cut);
        for (; held.end < next.end; held.end++)
            if (ranks[held.end] < numbers)
                enter(&window, ranks[held.end]);
        for (; held.first < next.first; held.first++)
            if (ranks[held.first] < numbers)
                leave(&window, ranks[held.first]);
        if (window.count < wanted.min_count) {
            line[i] = NAN;
            continue;
        }
        if (window.count != placed_among)
            place = place_among(placed_among = window.count, wanted);
        seek(&window, place.rank);
        const uint above = place.fraction > 0 ? member_from(&window, window.cursor + 1, true) : window.cursor;
        line[i] = value_between(sorted[window.cursor], sorted[above], place.fraction);
    }
}

/* Each item has a block's length of `ranks`, and `tree_words` of `trees`. */
KERNEL quantile_long(global const Real *sorted, global const uint *origins, Blocks cut, Quantile wanted,
                     global uint *ranks, global ulong *trees, index_t tree_words, global Real *out, index_t blocks,
                     index_t span)
{
    const size_t item = get_global_id(0), length = cut.length.value;
    for (size_t number = item * span; number < min((item + 1) * span, (size_t)blocks); number++)
        slide(sorted + number * length, origins + number * length, number % cut.in_line, cut, wanted,
              ranks + item * length, trees + item * tree_words, out + number / cut.in_line * cut.line_length.value);
}
