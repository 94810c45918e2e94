#include "elementwise/special_reference.h"

#include <math.h>

long double reference_erfcx(long double x)
{
    long double square = x * x;
    return expl(square) * (1 + fmal(x, x, -square)) * erfcl(x);
}

/* Where a monotonic function has this value, between 0 and 30, by bisecting the logarithm. */
static long double solve(long double (*f)(long double), long double value)
{
    long double low = 0x1p-1100L, high = 30;
    for (int step = 0; step < 80; step++) {
        long double middle = sqrtl(low * high);
        *((f(middle) < value) == (f(0) < f(1)) ? &low : &high) = middle;
    }
    return low;
}

long double reference_erfinv(long double y)
{
    return copysignl(fabsl(y) < 0.5 ? solve(erfl, fabsl(y)) : solve(erfcl, 1 - fabsl(y)), y);
}

long double reference_erfcinv(long double c)
{
    return c < 0.5 ? solve(erfcl, c) : reference_erfinv(1 - c);
}

long double reference_digamma(long double x)
{
    long double steps = 0, far = x + 400, z = 1 / (far * far);
    for (int k = 399; k >= 0; k--)
        steps += 1 / (x + k);
    return logl(far) - 1 / (2 * far) - z / 12 + z * z / 120 - z * z * z / 252 - steps;
}

long double reference_gammainc(long double a, long double x, bool upper)
{
    bool is_upper = x > a && x > 0.25;
    long double rest = 1;
    for (int n = 2000; n > 0; n--)
        rest = is_upper ? x - a + 2 * n - 1 + n * (a - n) / rest : 1 + x * rest / (a + n);
    long double tail = powl(x, a) * expl(-x) / tgammal(a) * (is_upper ? 1 / rest : rest / a);
    return upper == is_upper ? tail : 1 - tail;
}

long double reference_scaled_i(int order, long double x)
{
    long double sum = 1;
    for (int k = 1000; k > 0; k--)
        sum = 1 + sum * x * x / (4 * k * (k + order));
    return sum * (order ? x / 2 : 1) * expl(-x);
}

/* The trapezoidal rule, on the integral of exp(-x (cosh t - 1)) cosh(order t). */
long double reference_scaled_k(int order, long double x)
{
    long double step = x < 1 ? 0x1p-3L : 0x1p-6L, sum = 0.5, term = 1;
    for (int k = 1; term > 1e-30L; k++) {
        long double half = sinhl(k * step / 2);
        term = expl(-2 * x * half * half) * coshl(order * k * step);
        sum += term;
    }
    return sum * step;
}
