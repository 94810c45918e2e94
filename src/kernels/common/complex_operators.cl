/* The operators on complex numbers: a template, as integer_operators.cl is. Special values are those of C's Annex G.
 * The inverse functions use Kahan's formulas, which keep the sign of zero along their branch cuts. */

#define T $
#define R $_real
#define PI CONSTANT_$(M_PI)
#define LN2 CONSTANT_$(M_LN2)
#define VAST (sizeof(R) == 4 ? 0x1p24f : 0x1p53f) /* 1 is lost beside it */

INLINE bool has_nan_$(T a)
{
    return a.x != a.x || a.y != a.y;
}

INLINE bool same_$(T a, T b)
{
    return (SAME(a.x, b.x) && SAME(a.y, b.y)) || (has_nan_$(a) && has_nan_$(b));
}

INLINE T mul_$(T a, T b)
{
    return (T)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* Smith's, which squares nothing and so does not overflow early. */
INLINE T div_$(T a, T b)
{
    if (b.x == 0 && b.y == 0)
        return a / (R)0;
    if (fabs(b.x) < fabs(b.y)) {
        a = (T)(a.y, -a.x);
        b = (T)(b.y, -b.x);
    }
    const R ratio = b.y / b.x;
    return (T)(a.x + a.y * ratio, a.y - a.x * ratio) / (b.x + b.y * ratio);
}

INLINE T reciprocal_$(T a)
{
    return div_$((T)(1, 0), a);
}

#if IS_CPU && HAS_F64
/* A CPU driver's hypot is a slow call. Parts whose squares would overflow or lose digits are scaled by a power of 2. */
INLINE R abs_$(T a)
{
    const R large = sizeof(R) == 4 ? 0x1p50 : 0x1p450, step = sizeof(R) == 4 ? 0x1p90 : 0x1p700;
    const R x = INSTRUCTION(R, fabs, (a.x)), y = INSTRUCTION(R, fabs, (a.y)), larger = x > y ? x : y;
    const R in = larger > large ? 1 / step : larger < 1 / large ? step : 1;
    const R out = larger > large ? step : larger < 1 / large ? 1 / step : 1;
    const R length = INSTRUCTION(R, sqrt, (x * in * (x * in) + y * in * (y * in))) * out;
    return (x == INFINITY) | (y == INFINITY) ? INFINITY : length;
}
#else
INLINE R abs_$(T a)
{
    return isinf(a.x) || isinf(a.y) ? (R)INFINITY : hypot(a.x, a.y);
}
#endif

INLINE R larger_part_$(T a)
{
    return fmax(fabs(a.x), fabs(a.y));
}

/* Scaled so that |a| neither overflows nor loses digits. */
INLINE R safe_scale_$(T a)
{
    return larger_part_$(a) > 1 ? 0.25f : VAST * VAST;
}

INLINE T sign_$(T a)
{
    if (isinf(a.x) != isinf(a.y))
        return isinf(a.x) ? (T)(sign(a.x), 0) : (T)(0, sign(a.y));
    a *= safe_scale_$(a);
    return a.x == 0 && a.y == 0 ? (T)(0, 0) : a / abs_$(a);
}

OUTLINE T sqrt_$(T a)
{
    if (isinf(a.y) || (a.x == 0 && a.y == 0))
        return (T)(fabs(a.y), a.y);
    const T scaled = a * safe_scale_$(a);
    const R large = sqrt((fabs(scaled.x) + abs_$(scaled)) / 2) / sqrt(safe_scale_$(a));
    const R small = fabs(a.y) / large / 2;
    return a.x >= 0 ? (T)(large, copysign(small, a.y)) : (T)(small, copysign(large, a.y));
}

OUTLINE T turn_$(R angle)
{
    return (T)(cos(angle), sin(angle));
}

/* A large power is applied in halves, since its product with a cosine may be finite where it is not. */
OUTLINE T exp_$(T a)
{
    if (isinf(a.x) && !isfinite(a.y))
        return a.x < 0 ? (T)(0, 0) : (T)(a.x, NAN);
    if (a.y == 0)
        return (T)(exp(a.x), a.y);
    return a.x > 80 ? turn_$(a.y) * exp(a.x / 2) * exp(a.x / 2) : turn_$(a.y) * exp(a.x);
}

OUTLINE T exp2_$(T a)
{
    if (isinf(a.x))
        return exp_$(a * LN2);
    if (a.y == 0)
        return (T)(exp2(a.x), a.y);
    return a.x > 80 ? turn_$(a.y * LN2) * exp2(a.x / 2) * exp2(a.x / 2) : turn_$(a.y * LN2) * exp2(a.x);
}

OUTLINE T expm1_$(T a)
{
    if (!(fabs(a.x) < 1))
        return exp_$(a) - (T)(1, 0);
    const T turn = turn_$(a.y);
    const R chord = turn_$(a.y / 2).y;
    return (T)(expm1(a.x) * turn.x - 2 * chord * chord, exp(a.x) * turn.y);
}

OUTLINE T sigmoid_$(T a)
{
    const T small = exp_$(a.x < 0 ? a : -a);
    return div_$(a.x < 0 ? small : (T)(1, 0), small + (T)(1, 0));
}

OUTLINE T log_$(T a)
{
    const R large = larger_part_$(a), small = fabs(a.x) < fabs(a.y) ? a.x : a.y, angle = atan2(a.y, a.x);
    if (large > 0.5f && large < 2 && a.x == a.x && a.y == a.y)
        return (T)(log1p((large - 1) * (large + 1) + small * small) / 2, angle);
    const R scale = large > VAST || large < 1 / VAST ? safe_scale_$(a) : 1;
    return (T)(log(abs_$(a * scale)) - log(scale), angle);
}

OUTLINE T log1p_$(T a)
{
    if (fabs(a.x) < 0.5f && fabs(a.y) < 0.5f)
        return (T)(log1p(a.x * (2 + a.x) + a.y * a.y) / 2, atan2(a.y, 1 + a.x));
    return log_$((T)(1 + a.x, a.y));
}

/* Small whole powers multiply, which is exact where the result can be. */
OUTLINE T pow_$(T a, T b)
{
    if (b.x == 0 && b.y == 0)
        return (T)(1, 0);
    if (a.x == 0 && a.y == 0)
        return b.x > 0 ? (T)(0, 0) : (T)(NAN, NAN);
    if (b.y != 0 || b.x != trunc(b.x) || fabs(b.x) >= 100)
        return exp_$(mul_$(b, log_$(a)));
    const uint count = (uint)fabs(b.x);
    T power = a;
    for (int bit = 30 - (int)clz(count); bit >= 0; bit--) {
        power = mul_$(power, power);
        power = count >> bit & 1 ? mul_$(power, a) : power;
    }
    if (b.x > 0)
        return power;
    return isfinite(power.x) && isfinite(power.y) ? reciprocal_$(power) : exp_$(b.x * log_$(a));
}

/* (cosh x, sinh x) times `factor`, part by part. A zero times anything is zero. */
OUTLINE T hyperbolic_$(R x, T factor)
{
    const T signs = (T)(1, copysign((R)1, x));
    const R root = exp(fabs(x) / 2);
    const T product = fabs(x) > 80 ? signs * factor * root * (root / 2) : (T)(cosh(x), sinh(x)) * factor;
    if (x == 0 && factor.y != factor.y)
        return (T)(factor.x, x);
    return (T)(factor.x == 0 ? factor.x : product.x, factor.y == 0 ? signs.y * factor.y : product.y);
}

INLINE T cosh_$(T a)
{
    return isinf(a.x) && !isfinite(a.y) ? (T)(INFINITY, NAN) : hyperbolic_$(a.x, turn_$(a.y));
}

INLINE T sinh_$(T a)
{
    return isinf(a.x) && !isfinite(a.y) ? (T)(a.x, NAN) : hyperbolic_$(a.x, turn_$(a.y).yx).yx;
}

OUTLINE T tanh_$(T a)
{
    if (a.y == 0 || a.x == 0)
        return a.y == 0 ? (T)(tanh(a.x), a.y) : (T)(a.x, tan(a.y));
    const T turn = turn_$(a.y);
    if (isinf(a.x) || (fabs(a.x) > 22 && isfinite(a.y)))
        return (T)(sign(a.x), isfinite(a.y) ? 4 * turn.x * turn.y * exp(-2 * fabs(a.x)) : copysign((R)0, a.y));
    const R odd = sinh(a.x);
    return (T)(odd * cosh(a.x), turn.x * turn.y) / (odd * odd + turn.x * turn.x);
}

/* Far from the origin, both arcs have the imaginary size log |2a|. */
OUTLINE T asin_$(T a)
{
    if (larger_part_$(a) > VAST)
        return (T)(a.x == 0 ? a.x : atan2(a.x, fabs(a.y)), copysign(log_$(a).x + LN2, a.y));
    const T below = sqrt_$((T)(1 - a.x, -a.y)), above = sqrt_$((T)(1 + a.x, a.y));
    return (T)(a.x == 0 ? a.x : atan2(a.x, below.x * above.x - below.y * above.y),
               asinh(below.x * above.y - below.y * above.x));
}

OUTLINE T acos_$(T a)
{
    if (larger_part_$(a) > VAST)
        return (T)(fabs(log_$(a).y), -copysign(log_$(a).x + LN2, a.y));
    const T below = sqrt_$((T)(1 - a.x, -a.y)), above = sqrt_$((T)(1 + a.x, a.y));
    return (T)(a.x == 0 ? PI / 2 : 2 * atan2(below.x, above.x), asinh(above.x * below.y - above.y * below.x));
}

INLINE T acosh_$(T a)
{
    const T arc = acos_$(a);
    return (T)(fabs(arc.y), copysign(arc.x, a.y));
}

OUTLINE T atanh_$(T a)
{
    if (a.x == 0)
        return (T)(a.x, atan(a.y));
    if (a.x != a.x && !isinf(a.y))
        return (T)(NAN, NAN);
    if (larger_part_$(a) > VAST)
        return (T)(copysign(isinf(a.x) || isinf(a.y) ? 0 : reciprocal_$(a / 2).x / 2, a.x),
                   a.y != a.y ? a.y : copysign(PI / 2, a.y));
    const R x = fabs(a.x);
    if (x == 1 && fabs(a.y) < 1 / VAST) /* the square of y may underflow */
        return (T)(a.x * (LN2 - log(fabs(a.y))) / 2, copysign(a.y == 0 ? 0 : PI / 4, a.y));
    return (T)(copysign(log1p(4 * x / ((1 - x) * (1 - x) + a.y * a.y)) / 4, a.x),
               atan2(2 * a.y, (1 - x) * (1 + x) - a.y * a.y) / 2);
}

#undef T
#undef R
#undef PI
#undef LN2
#undef VAST
