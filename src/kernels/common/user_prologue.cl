/* What comes before users' functions and combiners: see compiler/user_text.h. Only the device's traits precede it. */

#pragma OPENCL FP_CONTRACT OFF
#if HAS_F64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define HAS_USER_CODE 1
#if IS_SIMULATOR /* as INLINE is */
#define TLF_INLINE static
#else
#define TLF_INLINE static inline __attribute__((always_inline))
#endif

/* Where the library has math functions of its own, users' code gets them too, for their speed and for the same bits.
 * They are declared here, and defined once their files have been read. Vectors keep the driver's. */
#if IS_CPU && HAS_F64 && defined(__clang__)
#define TLF_OWN_MATH 1
#define TLF_OVERLOAD TLF_INLINE __attribute__((overloadable))

// clang-format off
#define TLF_HEAD_1(T, name) TLF_OVERLOAD T name(T a)
#define TLF_HEAD_2(T, name) TLF_OVERLOAD T name(T a, T b)
#define TLF_PASS_1(T, name, to) TLF_HEAD_1(T, name) { return to(a); }
#define TLF_PASS_2(T, name, to) TLF_HEAD_2(T, name) { return to(a, b); }
#define TLF_WIDTHS(PASS, T, name, to) \
    PASS(T##2, name, to) PASS(T##3, name, to) PASS(T##4, name, to) PASS(T##8, name, to) PASS(T##16, name, to)
#define TLF_DECLARE(HEAD, PASS, name, drivers) \
    HEAD(float, name); HEAD(double, name); TLF_WIDTHS(PASS, float, name, drivers) TLF_WIDTHS(PASS, double, name, drivers)

#define TLF_DECLARE_1(name, drivers) TLF_DECLARE(TLF_HEAD_1, TLF_PASS_1, name, drivers)
#define TLF_DECLARE_2(name, drivers) TLF_DECLARE(TLF_HEAD_2, TLF_PASS_2, name, drivers)
#define TLF_DEFINE_1(name, for_f32, for_f64) TLF_PASS_1(float, name, for_f32) TLF_PASS_1(double, name, for_f64)
#define TLF_DEFINE_2(name, for_f32, for_f64) TLF_PASS_2(float, name, for_f32) TLF_PASS_2(double, name, for_f64)
// clang-format on
#endif
