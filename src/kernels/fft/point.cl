/* The arithmetic of a transform's points, which the generated butterflies are written in. Every rounding is spelt out,
 * so that the expression that a kernel reads through cannot change one.
 *
 *   REAL   float or double
 *   SIDE   lines that a CPU transforms side by side, one in each lane of a vector; otherwise 1 */

typedef REAL Real;
typedef JOIN(REAL, 2) Complex;

#if SIDE > 1
typedef JOIN(REAL, SIDE) Lanes;
typedef struct {
    Lanes x, y;
} Point;
#define POINT(x, y) ((Point){(Lanes)(x), (Lanes)(y)})
#else
typedef Real Lanes;
typedef Complex Point;
#define POINT(x, y) ((Point)(x, y))
#endif

/* A CPU without the instruction would imitate fma slowly, so there the compiler is only allowed to fuse. */
#if IS_CPU
#pragma OPENCL FP_CONTRACT ON
#define FUSED(a, b, c) ((a) * (b) + (c))
#else
#define FUSED(a, b, c) fma(a, b, c)
#endif

INLINE Point point_of(Complex z)
{
    return POINT(z.x, z.y);
}

INLINE Point plus(Point a, Point b)
{
    return POINT(a.x + b.x, a.y + b.y);
}

INLINE Point minus(Point a, Point b)
{
    return POINT(a.x - b.x, a.y - b.y);
}

INLINE Point times(Point a, Point b)
{
    return POINT(FUSED(a.x, b.x, -(a.y * b.y)), FUSED(a.x, b.y, a.y * b.x));
}

INLINE Point conjugate(Point a)
{
    return POINT(a.x, -a.y);
}

/* a times -i */
INLINE Point turned(Point a)
{
    return POINT(a.y, -a.x);
}

INLINE Point scaled(Point a, Real factor)
{
    return POINT(a.x * factor, a.y * factor);
}

INLINE Point plus_scaled(Point sum, Point a, Real factor)
{
    return POINT(FUSED(a.x, (Lanes)factor, sum.x), FUSED(a.y, (Lanes)factor, sum.y));
}

/* exp(-2 pi i e / order), from a table that has 2^shift fine steps and then the coarse ones. A fine step is stored less
 * 1, so that it adds almost nothing to the coarse step's error. */
INLINE Complex root(global const Complex *table, uint shift, ulong e)
{
    const uint steps = 1u << shift;
    const Complex fine = table[(uint)e & (steps - 1)], coarse = table[steps + (uint)(e >> shift)];
    return coarse +
           (Complex)(FUSED(coarse.x, fine.x, -(coarse.y * fine.y)), FUSED(coarse.x, fine.y, coarse.y * fine.x));
}

/* The same where the shift is 0. */
INLINE Point near_root(global const Complex *table, uint e)
{
    return point_of(table[1 + e]);
}

/* n real numbers are transformed as m = n / 2 complex ones. Between conjugates, this takes points k and m - k of the
 * real transform to those of the complex one, given root k of order n. */
INLINE void tangle(Point *low, Point *high, Point root_k)
{
    const Point even = plus(*low, conjugate(*high)), odd = turned(times(minus(*low, conjugate(*high)), root_k));
    *low = plus(even, odd);
    *high = conjugate(minus(even, odd));
}

/* The way back is the same but for a factor of 2, which goes first so that nothing overflows before the result does. */
INLINE void untangle(Point *low, Point *high, Point root_k)
{
    *low = scaled(*low, 0.5f);
    *high = scaled(*high, 0.5f);
    tangle(low, high, root_k);
}
