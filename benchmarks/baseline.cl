/* What the library is compared with: copies, a transpose that uses no local memory, and the least kernel.
 * Every size is a power of two, so nothing here checks a bound.
 *
 * STREAMING: 1 on a CPU, where stores that bypass the cache save reading the target first. */

#ifndef STREAMING
#define STREAMING 0
#endif

#if STREAMING && defined(__clang__)
#define STORE_STREAMING(value, address) __builtin_nontemporal_store(value, address)
#else
#define STORE_STREAMING(value, address) (*(address) = (value))
#endif

/* For GPUs: neighbouring items move neighbouring 16 bytes, and issue all their loads before the first store. */
static void copy_interleaved(global float4 *restrict target, global const float4 *restrict source, uint depth)
{
    uint width = get_local_size(0), first = get_group_id(0) * width * depth + get_local_id(0);
    float4 values[4];
    for (uint i = 0; i < depth; i++)
        values[i] = source[first + i * width];
    for (uint i = 0; i < depth; i++)
        target[first + i * width] = values[i];
}

kernel void copy_16(global float4 *restrict target, global const float4 *restrict source)
{
    copy_interleaved(target, source, 1);
}

kernel void copy_32(global float4 *restrict target, global const float4 *restrict source)
{
    copy_interleaved(target, source, 2);
}

kernel void copy_64(global float4 *restrict target, global const float4 *restrict source)
{
    copy_interleaved(target, source, 4);
}

/* For CPUs: each item moves a chunk of `floats`, a cache line at a time. */
kernel void copy_chunk(global float16 *restrict target, global const float16 *restrict source, uint floats)
{
    size_t lines = floats / 16, first = get_global_id(0) * lines;
    for (size_t i = first; i < first + lines; i++)
        target[i] = source[i];
}

kernel void stream_chunk(global float16 *restrict target, global const float16 *restrict source, uint floats)
{
    size_t lines = floats / 16, first = get_global_id(0) * lines;
    for (size_t i = first; i < first + lines; i++)
        STORE_STREAMING(source[i], target + i);
}

/* Neighbouring items write neighbouring floats, and so read a whole row apart. */
kernel void transpose_untiled(global float *restrict target, global const float *restrict source)
{
    uint x = get_global_id(0), y = get_global_id(1), side = get_global_size(0);
    target[y * side + x] = source[x * side + y];
}

kernel void do_nothing(global float *target, global const float *source)
{
}
