/* Arithmetic that reads the same for real and complex numbers. Sums, and products with a Real, need no function.
 *
 *   REAL      float or double
 *   COMPLEX   a Number is two of those */

typedef REAL Real;

#define EPSILON (sizeof(Real) == 4 ? (Real)0x1p-23f : (Real)0x1p-52f)
/* A sum of squares that is above this has lost nothing that matters to underflow. */
#define LEAST_SQUARE JOIN(LEAST_SQUARE_, REAL)
#define LEAST_SQUARE_float 0x1p-100f
#define LEAST_SQUARE_double 0x1p-968

/* A CPU without the instruction would imitate fma slowly, so there the compiler is only allowed to fuse. */
#if IS_CPU
#pragma OPENCL FP_CONTRACT ON
#define FUSED(a, b, c) ((a) * (b) + (c))
#else
#define FUSED(a, b, c) fma(a, b, c)
#endif

#if COMPLEX
typedef JOIN(REAL, 2) Number;
typedef JOIN(REAL, 4) Pair;
#define NUMBER(x) ((Number)((Real)(x), (Real)0))
#define RE(z) ((z).x)
#define IM(z) ((z).y)

INLINE Number conjugate(Number a)
{
    return (Number)(a.x, -a.y);
}

INLINE Number plus_product(Number sum, Number a, Number b)
{
    return (Number)(FUSED(a.x, b.x, FUSED(-a.y, b.y, sum.x)), FUSED(a.x, b.y, FUSED(a.y, b.x, sum.y)));
}

/* Smith's method, which forms no square. */
INLINE Number quotient(Number a, Number b)
{
    if (fabs(b.y) > fabs(b.x)) {
        a = (Number)(a.y, -a.x);
        b = (Number)(b.y, -b.x);
    }
    const Real slope = b.y / b.x;
    return (Number)(a.x + a.y * slope, a.y - a.x * slope) / (b.x + b.y * slope);
}
#else
typedef Real Number;
typedef JOIN(REAL, 2) Pair;
#define NUMBER(x) ((Real)(x))
#define RE(z) (z)
#define IM(z) ((Real)0)
#define conjugate(a) (a)
#define plus_product(sum, a, b) FUSED(a, b, sum)
#define quotient(a, b) ((a) / (b))
#endif

INLINE Number times(Number a, Number b)
{
    return COMPLEX ? plus_product(NUMBER(-0.0f), a, b) : a * b;
}

INLINE Number less_product(Number sum, Number a, Number b)
{
    return plus_product(sum, -a, b);
}

INLINE Real squared(Number a)
{
    return COMPLEX ? FUSED(RE(a), RE(a), IM(a) * IM(a)) : RE(a) * RE(a);
}

/* A cheap size, and the one by which LAPACK chooses pivots. */
INLINE Real taxicab(Number a)
{
    return COMPLEX ? fabs(RE(a)) + fabs(IM(a)) : fabs(RE(a));
}

/* A NaN is the best pivot, so that it is not mistaken for a column of zeros. */
INLINE Real merit_as_pivot(Number a)
{
    return isnan(taxicab(a)) ? INFINITY : taxicab(a);
}

/* A column of zeros has nothing to eliminate. */
INLINE Number multiplier(Number a, Number pivot)
{
    return taxicab(pivot) == 0 ? NUMBER(0) : quotient(a, pivot);
}

/* Householder's reflector I - scale v v^H, whose adjoint turns a vector into (beta, 0, 0...). The first element of v is
 * 1, and the others are the vector's times `shrink`. The signs are LAPACK's. */
typedef struct {
    Number scale, shrink;
    Real beta;
} Reflector;

/* From the vector's first element, and the sum of the squares of the rest. */
INLINE Reflector reflector_of(Number first, Real rest)
{
    const Real total = squared(first) + rest, beta = -copysign(sqrt(total), RE(first));
    if (total < LEAST_SQUARE || (rest < LEAST_SQUARE && IM(first) == 0))
        return (Reflector){NUMBER(0), NUMBER(0), RE(first)};
    return (Reflector){(NUMBER(beta) - first) / beta, quotient(NUMBER(1), first - NUMBER(beta)), beta};
}

/* The multiple of v that the adjoint takes from another vector, given that one's first element, and the inner product
 * of the rests of the two vectors. */
INLINE Number reflected_part(Reflector h, Number first, Number inner)
{
    return times(conjugate(h.scale), plus_product(first, conjugate(h.shrink), inner));
}

INLINE index_t place_in(Block block, index_t matrix, index_t row, index_t column)
{
    return block.offset + matrix * block.matrix + row * block.row + column * block.column;
}
