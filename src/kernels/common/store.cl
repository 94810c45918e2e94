/* The dense output of a kernel.
 *
 *   OUT         its type
 *   OUT_PACK    the plain bits of one pack, if every pack that is stored is aligned
 *   STREAMING   those packs go past the cache
 *   MIRRORED    element i goes to the far end, at last - i */

typedef OUT Out;
typedef JOIN(OUT, _stored) Stored;
#define encode JOIN(encode_, OUT)

typedef struct {
    global Stored *data;
    index_t last;
} Target;

typedef struct {
    Out lane[LANES];
} OutPack;

INLINE void store(Target target, index_t i, Out value)
{
#if MIRRORED
    i = target.last - i;
#endif
    target.data[i] = encode(value);
}

INLINE void store_pack(Target target, index_t i, OutPack values)
{
#ifdef OUT_PACK
    union {
        Stored lane[LANES];
        OUT_PACK bits;
    } pack;
#else
    struct {
        Stored lane[LANES];
    } pack;
#endif

#if MIRRORED
    global Stored *to = target.data + (target.last - i - (LANES - 1));
    FOR_LANES (l)
        pack.lane[l] = encode(values.lane[LANES - 1 - l]);
#else
    global Stored *to = target.data + i;
    FOR_LANES (l)
        pack.lane[l] = encode(values.lane[l]);
#endif

#ifdef OUT_PACK
    STREAM(pack.bits, (global OUT_PACK *)to);
#else
    FOR_LANES (l)
        to[l] = pack.lane[l];
#endif
}
