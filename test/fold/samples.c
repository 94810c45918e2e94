#include "fold/samples.h"

#include "harness/random.h"

/* Odd integers never multiply to 0. Floats are units but for a few, so that no order of multiplying overflows. */
static number factor(tlf_dtype type, int64_t length)
{
    if (type == TLF_BOOL)
        return !random_one_in(length + 1);
    if (!is_inexact(type))
        return number_wrap(random_bits() | 1, type);
    number unit = random_one_in(2) ? 1 : -1;
    if (is_complex(type) && random_one_in(2))
        unit *= I;
    if (random_one_in(length / 8))
        unit *= 1 + random_number(type) / 8;
    return number_round(unit, type);
}

/* A few elements, anywhere in the run, stand out from the rest, and often tie. */
static number contender(tlf_dtype type, int64_t length)
{
    long double low = is_inexact(type) ? -8 : lowest_of(type), high = is_inexact(type) ? 8 : highest_of(type);
    if (random_one_in(2 + length / 8))
        return random_one_in(2) ? high - random_below(3) : low + random_below(3);
    return fminl(fmaxl(creall(random_number(type)), low + 3), high - 3);
}

/* Only one part of a complex number is set, since either makes it true. */
static number truth(tlf_dtype type, bool value)
{
    if (!value)
        return is_inexact(type) && random_one_in(2) ? -0.0L : 0;
    if (is_inexact(type))
        return is_complex(type) && random_one_in(2) ? complex_of(0, 0.25) : -0.25;
    return number_wrap(1ULL << random_below(8 * (int64_t)tlf_dtype_size(type)), type);
}

/* Away from zero, so that a variance by sums of squares would cancel. */
static number measurement(tlf_dtype type)
{
    if (type == TLF_BOOL)
        return random_number(type);
    return is_inexact(type) ? number_round(100 + random_number(type), type) : 100 + random_below(28);
}

static number sample(fold_kind kind, tlf_dtype type, int64_t length)
{
    if (type == TLF_BOOL && reducers[kind].orders)
        kind = kind == FOLD_MIN || kind == FOLD_ARGMIN ? FOLD_ALL : FOLD_ANY;
    switch (kind) {
    case FOLD_SUM:
    case FOLD_MEAN:
        return random_number(type);
    case FOLD_PROD:
        return factor(type, length);
    case FOLD_COUNT_NONZERO:
        return truth(type, random_one_in(2));
    case FOLD_ANY:
        return truth(type, random_one_in(length + 1));
    case FOLD_ALL:
        return truth(type, !random_one_in(length + 1));
    case FOLD_VAR:
    case FOLD_STD:
        return measurement(type);
    default:
        return contender(type, length);
    }
}

tensor sample_for(fold_kind kind, tlf_dtype type, extent shape, int64_t length)
{
    tensor x = tensor_zeros(type, shape);
    for (int64_t i = 0; i < x.size; i++)
        x.values[i] = sample(kind, type, length);
    return x;
}

void sprinkle_nan(tensor x, int64_t spacing)
{
    for (int64_t i = 0; i < x.size && is_inexact(x.type); i++)
        if (random_one_in(spacing))
            x.values[i] = is_complex(x.type) && random_one_in(2) ? complex_of(1, NAN) : NAN;
}

tlf_dtype unusual_type_for(fold_kind kind, tlf_dtype type)
{
    if (is_complex(type))
        return fixture_type(type == TLF_C64 ? TLF_C128 : TLF_C64);
    if (is_inexact(type) || kind > FOLD_PROD)
        return fixture_type(type == TLF_F32 ? TLF_F64 : TLF_F32);
    return is_signed(type) ? TLF_U16 : TLF_I32;
}
