/* The arithmetic of filters, on one element or on a vector of them. No product is fused with a sum, so a filter whose
 * zeros cancel its poles keeps a state of exactly 0.
 *
 *   IN_COMPLEX   elements and weights are complex
 *   VECTORS      a Sample holds LANES elements, with their real and imaginary parts apart
 *   REAL_NAME    float or double */

#if IN_COMPLEX
#define REAL_PART(value) (value).x
#else
#define REAL_PART(value) (value)
#endif

typedef JOIN(IN, _real) Real;
#if VECTORS
typedef JOIN(REAL_NAME, LANES) Part;
#else
typedef Real Part;
#endif

typedef struct {
    Part re;
#if IN_COMPLEX
    Part im;
#endif
} Sample;

#if IN_COMPLEX
#define SAMPLE(re, im) ((Sample){(Part)(re), (Part)(im)})
#define ELEMENT(re, im) ((In)(re, im))
#else
#define SAMPLE(re, im) ((Sample){(Part)(re)})
#define ELEMENT(re, im) (re)
#endif

INLINE Sample sample_of(In value)
{
    return SAMPLE(REAL_PART(value), value.y);
}

#if !VECTORS
INLINE In element_of(Sample x)
{
    return ELEMENT(x.re, x.im);
}
#endif

INLINE Sample plus(Sample a, Sample b)
{
    return SAMPLE(a.re + b.re, a.im + b.im);
}

INLINE Sample minus(Sample a, Sample b)
{
    return SAMPLE(a.re - b.re, a.im - b.im);
}

INLINE Sample times(In weight, Sample x)
{
#if IN_COMPLEX
    return SAMPLE(weight.x * x.re - weight.y * x.im, weight.x * x.im + weight.y * x.re);
#else
    return SAMPLE(weight * x.re, 0);
#endif
}
