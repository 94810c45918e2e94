/* What the sorts share. They move a key's bits unchanged, and compare the unsigned integer that order_of makes of them.
 * Rows lie end to end, and each has fewer than 2^32 keys.
 *
 *   ELEMENT, ELEMENT_BYTES   the bits of a key
 *   KEY_INFINITY             those of infinity if keys are floats, and otherwise 0
 *   KEY_BOOL                 any bits but 0 are equal
 *   HAS_PAYLOAD              32 bits move with each key */

typedef ELEMENT Key;
#if ELEMENT_BYTES == 8
#define ORDER ulong
#else
#define ORDER uint
#endif
typedef ORDER Order;

#define KEY_SIGN ((Order)1 << (8 * ELEMENT_BYTES - 1))
#define KEY_BITS (KEY_SIGN | (KEY_SIGN - 1))

INLINE Order order_of(Key key, Ordering by)
{
#if KEY_INFINITY
    const Order size = key & (KEY_SIGN - 1);
    return size > KEY_INFINITY ? KEY_BITS : (key & KEY_SIGN ? KEY_SIGN - size : KEY_SIGN + size) ^ (Order)by.flip;
#else
    return ((KEY_BOOL ? key != 0 : key) ^ (Order)by.flip) - (Order)by.least;
#endif
}

/* With no `payload`, a key carries its position. A payload that `widens` is stored as i64. */
typedef struct {
    global const Key *keys;
    global const uint *payload;
    global Key *keys_out;
    global uint *payload_out;
    uint widens;
} SortBuffers;

#define SORT_PARAMETERS                                                                         \
    global const Key *restrict keys, global const uint *restrict payload, global Key *keys_out, \
        global uint *payload_out, uint widens
#define SORT_BUFFERS ((SortBuffers){keys, payload, keys_out, payload_out, widens})

/* `row` is where the key's row starts. */
INLINE uint payload_of(SortBuffers buffers, index_t row, uint position)
{
    return buffers.payload ? buffers.payload[row + position] : position;
}

INLINE void store_payload(SortBuffers buffers, index_t i, uint payload)
{
    if (buffers.widens)
        ((global long *)buffers.payload_out)[i] = payload;
    else
        buffers.payload_out[i] = payload;
}

/* Puts the key at one position of a row, with its payload, at another. */
INLINE void move_key(SortBuffers buffers, index_t row, uint from, uint to)
{
    buffers.keys_out[row + to] = buffers.keys[row + from];
    if (HAS_PAYLOAD)
        store_payload(buffers, row + to, payload_of(buffers, row, from));
}
