/* Calls the collectives back to back on one scratch. Result k of item i goes to out[k * items + i]. */

#define NAMED(suffix) JOIN(JOIN(group_, T), suffix)
#define EMIT(value) *out = (value), out += get_num_groups(0) * group_size()

kernel void builtin(global const T *in, global T *out, local T *scratch, local uint *votes)
{
    const uint item = get_group_id(0) * group_size() + group_rank();
    const uint x = get_local_size(0) - 1, y = get_local_size(1) / 2, z = get_local_size(2) / 2;
    const T value = in[item];
    out += item;

    EMIT(NAMED(_shuffle)(value, (group_rank() * 7 + 3) % group_size(), scratch));
    EMIT(NAMED(_broadcast)(value, x, scratch));
    EMIT(NAMED(_broadcast_2d)(value, x, y, scratch));
    EMIT(NAMED(_broadcast_3d)(value, x, y, z, scratch));
#if ARITHMETIC
    EMIT(NAMED(_add_reduce)(value, scratch));
    EMIT(NAMED(_add_scan_inclusive)(value, scratch));
    EMIT(NAMED(_add_scan_exclusive)(value, scratch));
    EMIT(NAMED(_min_reduce)(value, scratch));
    EMIT(NAMED(_min_scan_inclusive)(value, scratch));
    EMIT(NAMED(_min_scan_exclusive)(value, scratch));
    EMIT(NAMED(_max_reduce)(value, scratch));
    EMIT(NAMED(_max_scan_inclusive)(value, scratch));
    EMIT(NAMED(_max_scan_exclusive)(value, scratch));
    EMIT(group_any(value == 0, votes));
    EMIT(group_all(value != 0, votes));
#endif
}

/* Maps t -> t * x + y, composed: the order of the operands shows in the result. */
#define unchanged() ((uint2)(1, 0))

INLINE uint2 compose(uint2 first, uint2 second)
{
    return (uint2)(first.x * second.x, first.y * second.x + second.y);
}

DEFINE_COLLECTIVES(affine, uint2, unchanged, compose)

/* With no `size`, the team is the whole group. */
kernel void teams(global const uint2 *in, global uint2 *out, local uint2 *scratch, uint size, uint stride)
{
    const Team team = size ? team_of(size, stride) : whole_group();
    uint2 total;
    const uint2 before = affine_team_scan(in[group_rank()], team, scratch, &total);
    out[2 * group_rank()] = before;
    out[2 * group_rank() + 1] = total;
}
