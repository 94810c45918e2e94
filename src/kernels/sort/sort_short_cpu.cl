/* An item sorts `span` short rows. A key's place is the number of keys that go before it, and 16 keys count theirs at
 * once, with no branch to mispredict.
 *
 *   LONGEST   the most keys in a row */

typedef JOIN(ORDER, 16) Orders;
#define COUNT(truths) (-convert_int16(truths))

KERNEL sort_short(Ordering by, index_t length, SORT_PARAMETERS, index_t rows, index_t span)
{
    const int16 lanes = (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const index_t end = min((get_global_id(0) + 1) * span, (size_t)rows) * length;
    Order orders[LONGEST] = {0};
    for (index_t row = get_global_id(0) * span * length; row < end; row += length) {
        for (uint i = 0; i < length; i++)
            orders[i] = order_of(keys[row + i], by);
        for (uint first = 0; first < length; first += 16) {
            const uint count = min((uint)length - first, 16u);
            const Orders own = vload16(0, orders + first);
            int16 before = 0;
            for (uint i = 0; i < first; i++)
                before += COUNT(orders[i] <= own);
            for (int l = 0; l < count; l++)
                before += l < lanes ? COUNT(orders[first + l] <= own) : COUNT(orders[first + l] < own);
            for (uint i = first + count; i < length; i++)
                before += COUNT(orders[i] < own);

            int places[16];
            vstore16(before, 0, places);
            for (uint l = 0; l < count; l++)
                move_key(SORT_BUFFERS, row, first + l, places[l]);
        }
    }
}
