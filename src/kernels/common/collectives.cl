/* Work-group collectives for OpenCL 1.2, over any combiner. Every item of the group must make each call. `scratch`
 * is local memory for one value an item, and is free again when the call returns, so calls can follow each other.
 *
 * All rest on one primitive, the scan of a team, which has two bodies: one for NVIDIA's warps, and a portable one.
 * Each combines in an order fixed by the team's size, so results repeat. */

/* The items `stride` apart in which this one has place `rank`. A team is the whole group, of any size; or its size
 * and stride are powers of two, and teams tile the group. */
typedef struct {
    uint rank, size, stride;
} Team;

INLINE uint group_size(void)
{
#ifdef GROUP
    return GROUP;
#else
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
#endif
}

INLINE uint group_item(uint x, uint y, uint z)
{
    return x + get_local_size(0) * (y + get_local_size(1) * z);
}

INLINE uint group_rank(void)
{
#ifdef GROUP
    return get_local_id(0);
#else
    return group_item(get_local_id(0), get_local_id(1), get_local_id(2));
#endif
}

INLINE Team whole_group(void)
{
    return (Team){group_rank(), group_size(), 1};
}

INLINE Team team_of(uint size, uint stride)
{
    return (Team){group_rank() >> (31 - clz(stride)) & (size - 1), size, stride};
}

#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)

/* In a group of whole warps, SYNC_WARP is SYNC for what only 32 neighbouring items share, and warp_peers has a bit for
 * each of them whose `value`, of so many bits, equals this item's. Unless HAS_VOTES, `masks` is the warp's own, with a
 * word for each value: they start as 0, and are 0 again after the next SYNC_WARP. */
#if HAS_PTX && GROUP >= 32
#define HAS_VOTES 1
#define SYNC_WARP() asm volatile("bar.warp.sync 0xffffffff;" ::: "memory")

INLINE uint warp_peers(uint value, uint bits, local uint *masks)
{
    uint peers = ~0u;
    UNROLLED (bit, bits) {
        uint alike;
        asm volatile("{ .reg .pred set; setp.ne.u32 set, %1, 0; vote.sync.ballot.b32 %0, set, 0xffffffff;"
                     "@!set not.b32 %0, %0; }"
                     : "=r"(alike)
                     : "r"(value & 1u << bit));
        peers &= alike;
    }
    return peers;
}
#else
#define HAS_VOTES 0
#define SYNC_WARP() SYNC()

INLINE uint warp_peers(uint value, uint bits, local uint *masks)
{
    atomic_or(&masks[value], 1u << group_rank() % 32);
    SYNC();
    const uint peers = masks[value];
    SYNC();
    atomic_and(&masks[value], 0);
    return peers;
}
#endif

/* Hides how a word was made, so that the compiler does not keep its parts in registers of their own. */
#if HAS_PTX
#define SEAL(word) asm volatile("" : "+r"(word))
#else
#define SEAL(word)
#endif

#if HAS_PTX
#define WARP 32u

/* Each word as the item in `lane` of this warp holds it. A group's last warp may be short. */
INLINE void warp_shuffle(uint *words, uint count, uint lane)
{
    const uint present = group_size() % WARP ? group_size() - (group_rank() & -WARP) : WARP;
    const uint mask = present >= WARP ? ~0u : (1u << present) - 1;
    UNROLLED (i, count)
        asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, %2;" : "+r"(words[i]) : "r"(lane), "r"(mask));
}

/* Members that share a warp scan through shuffles. If the team spans several, each leaves its total in scratch, and
 * every member folds those. A team within one warp meets no barrier, so that warp may call alone. */
#define DEFINE_TEAM_SCAN(name, T, identity, combine)                                \
    INLINE T name##_from_lane(T value, uint lane)                                   \
    {                                                                               \
        union {                                                                     \
            T value;                                                                \
            uint words[(sizeof(T) + 3) / 4];                                        \
        } moved = {value};                                                          \
        warp_shuffle(moved.words, (sizeof(T) + 3) / 4, lane);                       \
        return moved.value;                                                         \
    }                                                                               \
    INLINE T name##_team_scan(T value, Team team, local T *scratch, T *total)       \
    {                                                                               \
        const uint lane = group_rank() % WARP, width = max(WARP / team.stride, 1u); \
        const uint place = team.rank & (width - 1);                                 \
        const uint last = min(width, team.size - (team.rank - place)) - 1;          \
        for (uint step = 1; step < min(width, team.size); step *= 2) {              \
            const T earlier = name##_from_lane(value, lane - step * team.stride);   \
            if (place >= step)                                                      \
                value = combine(earlier, value);                                    \
        }                                                                           \
        T before = name##_from_lane(value, lane - team.stride);                     \
        if (place == 0)                                                             \
            before = identity();                                                    \
        if (team.size <= width) {                                                   \
            *total = name##_from_lane(value, lane + (last - place) * team.stride);  \
            return before;                                                          \
        }                                                                           \
        local T *members = scratch + (group_rank() - team.rank * team.stride);      \
        if (place == last)                                                          \
            members[(team.rank - place) * team.stride] = value;                     \
        SYNC();                                                                     \
        T so_far = members[0], earlier = identity();                                \
        for (uint first = width; first < team.size; first += width) {               \
            if (first == team.rank - place)                                         \
                earlier = so_far;                                                   \
            so_far = combine(so_far, members[first * team.stride]);                 \
        }                                                                           \
        SYNC();                                                                     \
        *total = so_far;                                                            \
        return combine(earlier, before);                                            \
    }
#else
#define RAKE 16u

/* One member in RAKE scans that many values, and then one scans their ends. The barriers are few and in no loop,
 * which is the only form that every compiler has got right. */
#define DEFINE_TEAM_SCAN(name, T, identity, combine)                                       \
    INLINE T name##_team_scan(T value, Team team, local T *scratch, T *total)              \
    {                                                                                      \
        local T *members = scratch + (group_rank() - team.rank * team.stride);             \
        const uint rank = team.rank, stride = team.stride, first = rank & -RAKE;           \
        members[rank * stride] = value;                                                    \
        SYNC();                                                                            \
        for (uint k = first + 1; rank == first && k < min(first + RAKE, team.size); k++)   \
            members[k * stride] = combine(members[(k - 1) * stride], members[k * stride]); \
        SYNC();                                                                            \
        for (uint k = RAKE; rank == 0 && k < team.size; k += RAKE) {                       \
            const uint end = (min(k + RAKE, team.size) - 1) * stride;                      \
            members[end] = combine(members[(k - 1) * stride], members[end]);               \
        }                                                                                  \
        SYNC();                                                                            \
        T before = identity();                                                             \
        if (first > 0)                                                                     \
            before = members[(first - 1) * stride];                                        \
        if (rank > first)                                                                  \
            before = combine(before, members[(rank - 1) * stride]);                        \
        *total = members[(team.size - 1) * stride];                                        \
        SYNC();                                                                            \
        return before;                                                                     \
    }
#endif

/* For values of type T, defines
 *
 *   name_team_scan(value, team, scratch, &total)   the fold of the members before this one, and that of them all
 *   name_team_reduce(value, team, scratch)         the fold of them all
 *   name_reduce, name_scan_exclusive, name_scan_inclusive (value, scratch)   over the whole group */
#define DEFINE_COLLECTIVES(name, T, identity, combine)                  \
    DEFINE_TEAM_SCAN(name, T, identity, combine)                        \
    INLINE T name##_team_reduce(T value, Team team, local T *scratch)   \
    {                                                                   \
        T total;                                                        \
        name##_team_scan(value, team, scratch, &total);                 \
        return total;                                                   \
    }                                                                   \
    INLINE T name##_reduce(T value, local T *scratch)                   \
    {                                                                   \
        return name##_team_reduce(value, whole_group(), scratch);       \
    }                                                                   \
    INLINE T name##_scan_exclusive(T value, local T *scratch)           \
    {                                                                   \
        T total;                                                        \
        return name##_team_scan(value, whole_group(), scratch, &total); \
    }                                                                   \
    INLINE T name##_scan_inclusive(T value, local T *scratch)           \
    {                                                                   \
        const T before = name##_scan_exclusive(value, scratch);         \
        return combine(before, value);                                  \
    }

/* For values of type T, defines
 *
 *   name_shuffle(value, from, scratch)      the value of the item whose rank is `from`; each item names its own
 *   name_broadcast(value, from, scratch)    the same where all name one item; its scratch is a single value
 *   name_broadcast_2d, name_broadcast_3d    ... by its local id */
#define DEFINE_EXCHANGES(name, T)                                                   \
    INLINE T name##_shuffle(T value, uint from, local T *scratch)                   \
    {                                                                               \
        scratch[group_rank()] = value;                                              \
        SYNC();                                                                     \
        value = scratch[from];                                                      \
        SYNC();                                                                     \
        return value;                                                               \
    }                                                                               \
    INLINE T name##_broadcast(T value, uint from, local T *scratch)                 \
    {                                                                               \
        if (group_rank() == from)                                                   \
            *scratch = value;                                                       \
        SYNC();                                                                     \
        value = *scratch;                                                           \
        SYNC();                                                                     \
        return value;                                                               \
    }                                                                               \
    INLINE T name##_broadcast_2d(T value, uint x, uint y, local T *scratch)         \
    {                                                                               \
        return name##_broadcast(value, group_item(x, y, 0), scratch);               \
    }                                                                               \
    INLINE T name##_broadcast_3d(T value, uint x, uint y, uint z, local T *scratch) \
    {                                                                               \
        return name##_broadcast(value, group_item(x, y, z), scratch);               \
    }
