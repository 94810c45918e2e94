/* The circular functions and their inverses: a template. An angle is cut into whole quarter turns and a rest of at most
 * pi / 4, whose sine or cosine is a polynomial. Each inverse is the angle of a point. */

#if OWN_FUNCTIONS
#define T $
#define ANGLE_RANGE BY_TYPE(INFINITY, 0x1p22) /* of reduce_angle */

/* The rest of a positive angle, and its number of quarter turns, which is right modulo 4.
 *
 * An f32 is turned into turns in double. Its product with each piece of the constant is exact, so whole turns can be
 * dropped as they arise, whatever its size. An f64 has pieces of pi / 2 taken from it (Cody and Waite). */
INLINE T reduce_angle_$(T x, T *quarters)
{
    if (sizeof(T) == 4) {
        double turns = -0.0;
#pragma unroll
        for (int i = 0; i < 5; i++) {
            turns += x * TURNS_IN_A_RADIAN[i];
            turns -= __builtin_rint(turns);
        }
        const double whole = __builtin_rint(4 * turns);
        *quarters = whole;
        return (turns - whole / 4 + x * TURNS_IN_A_RADIAN[5]) * (2 * M_PI);
    }
    const T k = *quarters = rint_$(x * M_2_PI);
    const DoubleDouble rest = exact_sum(x - k * HALF_PI_PIECES[0] - k * HALF_PI_PIECES[1], k * -HALF_PI_PIECES[2]);
    return rest.high + (rest.low - k * HALF_PI_PIECES[3]);
}

/* sin(x + shift pi / 2), for a positive x. */
INLINE T shifted_sine_$(T x, int shift)
{
    T quarters;
    const T r = reduce_angle_$(x, &quarters), z = r * r;
    const T sine = r + r * z * FITTED(SIN, z), cosine = 1 + z * FITTED(COS, z);
    const $_word quadrant = bits_of_$(quarters + 1.5f * LEAST_WHOLE) + shift;
    return from_bits_$(bits_of_$(quadrant & 1 ? cosine : sine) ^ (quadrant & 2) << (8 * sizeof(T) - 2));
}

/* f(x) for an odd function, from f(|x|). */
INLINE T as_odd_$(T result, T x)
{
    return from_bits_$(bits_of_$(result) ^ (bits_of_$(x) & bits_of_$(-0.0f)));
}

/* Only the driver has enough digits of pi for a huge f64. `usual` serves the rest, given x and its `size`. */
#define DEFINE_CIRCULAR(name, driver, usual)                                       \
    SELDOM_NEEDED T far_##name(T x)                                                \
    {                                                                              \
        return fabs_$(x) < ANGLE_RANGE ? x : driver(x);                            \
    }                                                                              \
    INLINE T name(T x)                                                             \
    {                                                                              \
        const T far = BY_TYPE(NAN, far_##name(x)), size = fabs_$(x), near = usual; \
        return size < ANGLE_RANGE ? near : far;                                    \
    }

DEFINE_CIRCULAR(sin_$, sin, as_odd_$(shifted_sine_$(size, 0), x))
DEFINE_CIRCULAR(cos_$, cos, shifted_sine_$(size, 1))
DEFINE_CIRCULAR(tan_$, tan, as_odd_$(shifted_sine_$(size, 0) / shifted_sine_$(size, 1), x))

/* The angle of (x, y), for a y that is not negative. It is measured from the nearest axis or diagonal, so that one
 * division gives a tangent of at most 1/2. The point must not be the origin, and |x| + y may not overflow. */
INLINE T angle_of_$(T x, T y)
{
    const T run = fabs_$(x), side = copysign_$(1, x);
    const bool is_steep = y > 2 * run, is_shallow = 2 * y <= run;
    const T across = (is_steep ? 0 : y) - (is_shallow ? 0 : run), along = (is_steep ? 0 : run) + (is_shallow ? 0 : y);
    const T eighths = 2 - side * ((is_steep ? (T)0 : 1) + (is_shallow ? (T)1 : 0));
    const T t = side * across / along, z = t * t;
    return eighths * HIGH_PART(QUARTER_PI) + (t + (t * z * FITTED(ATAN, z) + eighths * LOW_PART(QUARTER_PI)));
}

INLINE T atan_$(T x)
{
    return unless_nan_$(copysign_$(angle_of_$(1, fabs_$(x)), x), x, x);
}

INLINE T asin_$(T x)
{
    const T size = fabs_$(x), result = copysign_$(angle_of_$(fabs_$(sqrt_$((1 - x) * (1 + x))), size), x);
    return size <= 1 ? result : NAN;
}

INLINE T acos_$(T x)
{
    const T result = angle_of_$(x, sqrt_$((1 - x) * (1 + x)));
    return fabs_$(x) <= 1 ? result : NAN;
}

/* Two infinities lie on a diagonal, and two zeros on the x axis. */
INLINE T atan2_$(T y, T x)
{
    const T run = fabs_$(x), rise = fabs_$(y), shrink = (run > 1) & (rise > 1) ? 0.25f : 1;
    const T safe_run = run * shrink, safe_rise = rise * shrink, slope = rise == 0 ? 0 : (T)1;
    const T angle = angle_of_$(copysign_$(run == rise ? 1 : safe_run, x), run == rise ? slope : safe_rise);
    return unless_nan_$(copysign_$(angle, y), x, y);
}

#undef DEFINE_CIRCULAR
#undef ANGLE_RANGE
#undef T
#endif
