/* What every program starts with: indices, fast division, and the tools for templates.
 *
 *   WIDE           indices have 64 bits. Otherwise the launcher has shown that every one is below 2^31.
 *   HAS_F64, HAS_PTX, IS_CPU, IS_SIMULATOR   the device's traits (backend/traits.h)
 *   LANES          elements in a pack: what one item loads or stores at once
 *   GROUP          items in a work-group; 1 in CPU-shaped kernels
 *   TX             the tile width of a GPU-shaped kernel */

#pragma OPENCL FP_CONTRACT OFF
#if HAS_F64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

/* Oclgrind cannot run the marker that LLVM leaves where it inlines a function that returns a struct. */
#if IS_SIMULATOR
#define INLINE static
#else
#define INLINE static inline __attribute__((always_inline))
#endif
#define OUTLINE static __attribute__((noinline)) /* too long to compile once for every lane */

/* The work of a kernel, in a function that has no barriers and no local memory. PoCL compiles three copies
 * of a kernel, and one of a function that it calls. */
#if IS_CPU
#define BODY OUTLINE
#else
#define BODY INLINE
#endif

/* Intel's CPU driver would vectorize across items even where a group has one, which can take it minutes. */
#if defined(cl_intel_vec_len_hint) && GROUP == 1
#define KERNEL kernel __attribute__((reqd_work_group_size(1, 1, 1), intel_vec_len_hint(1))) void
#else
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
#endif

/* On a CPU, GPU-shaped kernels are slow anyway, and compile much sooner with their loops whole. */
#if IS_CPU && GROUP > 1
#define UNROLLED(i, count) _Pragma("nounroll") for (uint i = 0; i < (count); i++)
#else
#define UNROLLED(i, count) _Pragma("unroll") for (uint i = 0; i < (count); i++)
#endif
#define FOR_LANES(lane) UNROLLED (lane, LANES)

/* The same, left as a loop for a CPU's compiler to turn into vectors. No lane may depend on another. That
 * cannot be promised of a user's code, whose arrays all the lanes would share. */
#if HAS_USER_CODE
#define AS_VECTORS _Pragma("clang loop vectorize(enable) vectorize_width(LANES) unroll(disable)")
#else
#define AS_VECTORS _Pragma("clang loop vectorize(assume_safety) vectorize_width(LANES) unroll(disable)")
#endif
#define EACH_LANE(lane) AS_VECTORS for (size_t lane = 0; lane < LANES; lane++)

/* Indices are unsigned, and a negative stride or coordinate is its value modulo 2^32 or 2^64. So sums come out
 * right, and one comparison tests both ends of a range. */
#if WIDE
typedef ulong index_t;
typedef long offset_t;

typedef struct {
    index_t value;
} Divisor;

INLINE index_t divide(index_t n, Divisor by)
{
    return n / by.value;
}
#else
typedef uint index_t;
typedef int offset_t;

/* Granlund and Montgomery's division by an invariant integer; the host works out the constants. */
typedef struct {
    index_t value, multiplier, shift;
} Divisor;

INLINE index_t divide(index_t n, Divisor by)
{
#if HAS_PTX
    return (mul_hi(n, by.multiplier) + n) >> by.shift;
#else
    return ((uint)((ulong)n * by.multiplier >> 32) + n) >> by.shift;
#endif
}
#endif

/* Takes the last digit off `n` and returns it. */
INLINE index_t take_digit(index_t *n, Divisor base)
{
    const index_t whole = *n;
    *n = divide(whole, base);
    return whole - *n * base.value;
}

/* The device's half of a struct that the launcher fills in by name. The host's is in launch/launch.h. */
#define DECLARE_FIELD(Type, name) Type name
#define ARGUMENT_STRUCT(Name, LIST) \
    typedef struct {                \
        LIST(DECLARE_FIELD)         \
    } Name;

/* Fails the build if a type is larger than the host, which sized its buffers and groups, took it to be. */
#define ASSERT_FITS(Type, bytes) typedef char Type##_is_larger_than_the_host_allows[sizeof(Type) <= (bytes) ? 1 : -1]

/* Plain bits, by their size in bytes. */
typedef uchar bytes1;
typedef ushort bytes2;
typedef uint bytes4;
typedef ulong bytes8;
typedef uint4 bytes16;
typedef uint8 bytes32;
typedef uint16 bytes64;

/* A store that need not read the cache line first, where the compiler has one and STREAMING asks for it. */
#if STREAMING && defined(__clang__)
#define STREAM(value, pointer) __builtin_nontemporal_store(value, pointer)
#else
#define STREAM(value, pointer) (*(pointer) = (value))
#endif

/* For a CPU loop that does too much between loads to keep many in flight. The address need not be valid. Mesa, which
 * alone has the first of these two names without the second, ends the process since it cannot put one in SPIR-V. */
#if IS_CPU && defined(__clang__) && !(defined(__SPIR64__) && !defined(__SPIR__))
#define PREFETCH(pointer) __builtin_prefetch((const void *)(size_t)(pointer), 0, 2)
#else
#define PREFETCH(pointer)
#endif
#define PREFETCH_BYTES 4096 /* how early */
