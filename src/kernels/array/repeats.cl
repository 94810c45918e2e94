/* Finds the last of each set of equal keys, through a hash table with at least two slots for each key. A slot holds 0,
 * or 1 more than the position of the latest key that has claimed it. Timing decides which slot a key gets, but not
 * which position ends up there. An item takes one key. */

INLINE uint first_slot(long key, uint mask)
{
    return (uint)((ulong)key * 0x9e3779b97f4a7c15ul >> 32) >> clz(mask);
}

KERNEL claim_slots(global const long *keys, volatile global uint *slots, uint count, uint mask)
{
    const uint i = get_global_id(0);
    if (i >= count)
        return;
    for (uint slot = first_slot(keys[i], mask);; slot = (slot + 1) & mask) {
        const uint holder = atomic_cmpxchg(slots + slot, 0, i + 1);
        if (holder == 0)
            return;
        if (keys[holder - 1] == keys[i]) {
            if (holder <= i)
                atomic_max(slots + slot, i + 1);
            return;
        }
    }
}

/* Only the keys that hold no slot change, and only those that hold one are read by other items. */
KERNEL drop_repeats(global long *keys, global const uint *slots, uint count, uint mask)
{
    const uint i = get_global_id(0);
    if (i >= count)
        return;
    uint slot = first_slot(keys[i], mask);
    while (slots[slot] != i + 1 && keys[slots[slot] - 1] != keys[i])
        slot = (slot + 1) & mask;
    if (slots[slot] != i + 1)
        keys[i] = LONG_MIN / 2;
}
