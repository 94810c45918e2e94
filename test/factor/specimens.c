#include "factor/specimens.h"

#include <stdlib.h>

#include "harness/random.h"

enum { MIXING_REFLECTORS = 6, WILKINSON_SIDE = 21 };

const char *specimen_name(specimen_kind kind)
{
    static const char *const NAMES[SPECIMEN_KINDS] = {
        "well conditioned",  "diagonal",        "clustered",        "repeated values", "near overflow",
        "near underflow",    "nearly singular", "half rank",        "random",          "graded",
        "steeply graded",    "zero columns",    "repeated columns", "all ones",        "all zeros",
        "second difference", "glued Wilkinson"};
    return NAMES[kind];
}

static int by_real_part(const void *a, const void *b)
{
    long double x = creall(*(const number *)a), y = creall(*(const number *)b);
    return (x > y) - (x < y);
}

void sort_numbers(tensor list)
{
    qsort(list.values, list.size, sizeof *list.values, by_real_part);
}

/* There is room for a sum of a thousand such numbers. */
static long double near_overflow(tlf_dtype type)
{
    return needs_f64(type) ? 0x1p1012L : 0x1p116L;
}

/* The rounding error of such a number is the least normal one. */
static long double near_underflow(tlf_dtype type)
{
    return (needs_f64(type) ? 0x1p-1022L : 0x1p-126L) / step_error(type);
}

/* From 1 at the first of `length` places down to `least` at the last. */
static long double falling(long double least, int64_t i, int64_t length)
{
    return length > 1 ? powl(least, (long double)i / (length - 1)) : 1;
}

static long double spectral_value(specimen_kind kind, specimen_form form, tlf_dtype type, int64_t i, int64_t length)
{
    long double about_one = exp2l(random_between(-0.5, 0.5));
    switch (kind) {
    case CLUSTERED:
        return 1 + i * step_error(type);
    case REPEATED:
        return 0.75L + 0.25L * (i % 3);
    case NEAR_OVERFLOW:
        return about_one * near_overflow(type);
    case NEAR_UNDERFLOW:
        return about_one * near_underflow(type);
    case NEARLY_SINGULAR: /* rounding must leave it invertible, or definite */
        return falling(10 * step_error(type) * (form == POSITIVE_DEFINITE ? length : 1), i, length);
    case HALF_RANK:
        return i % 2 ? 0 : about_one;
    default:
        return about_one;
    }
}

/* Multiplies `x` on the left by a random unitary matrix, which depends on `seed` alone. */
static tensor mixed(tensor x, uint64_t seed)
{
    random_restart(seed);
    for (int turn = 0; turn < MIXING_REFLECTORS; turn++) {
        tensor v = tensor_random(x.type, DIMS(height_of(x), 1));
        matrix_reflect(x, v.values, 2 / creall(matrix_product(matrix_adjoint(v), v).values[0]));
    }
    for (int64_t i = 1; i < height_of(x); i++)
        matrix_swap_rows(x, i, random_below(i + 1));
    return x;
}

static tensor from_spectrum(specimen_kind kind, specimen_form form, tensor like, tensor spectrum)
{
    tensor x = tensor_zeros(like.type, like.shape);
    for (int64_t i = 0; i < spectrum.size; i++) {
        long double size = spectral_value(kind, form, x.type, i, spectrum.size);
        ENTRY(x, i, i) = form != POSITIVE_DEFINITE && random_one_in(2) ? -size : size;
        spectrum.values[i] = form == GENERAL ? size : ENTRY(x, i, i);
    }
    sort_numbers(spectrum);
    if (kind == DIAGONAL)
        return x;
    uint64_t left = random_bits(), right = form == GENERAL ? random_bits() : left;
    return matrix_adjoint(mixed(matrix_adjoint(mixed(x, left)), right));
}

static number wilkinson_element(tlf_dtype type, int64_t i, int64_t j)
{
    int64_t place = (i > j ? i : j) % WILKINSON_SIDE;
    return i == j ? llabs(place - WILKINSON_SIDE / 2) : llabs(i - j) > 1 ? 0 : place ? 1 : sqrtl(step_error(type));
}

static number element_of(specimen_kind kind, specimen_form form, tensor base, int64_t i, int64_t j)
{
    int64_t diagonals = height_of(base) + width_of(base) - 1;
    switch (kind) {
    case GRADED:
        return ENTRY(base, i, j) * falling(step_error(base.type), i + j, diagonals);
    case STEEPLY_GRADED:
        return ENTRY(base, i, j) * falling(near_underflow(base.type), diagonals - 1 - i - j, diagonals);
    case ZERO_COLUMNS:
        return j % 3 == 0 || (form != GENERAL && i % 3 == 0) ? 0 : ENTRY(base, i, j);
    case REPEATED_COLUMNS:
        return ENTRY(base, form == GENERAL ? i : i / 3, j / 3);
    case ALL_ONES:
        return 1;
    case ALL_ZEROS:
        return 0;
    case SECOND_DIFFERENCE:
        return i == j ? 2 : llabs(i - j) == 1 ? -1 : 0;
    case GLUED_WILKINSON:
        return wilkinson_element(base.type, i, j);
    default:
        return ENTRY(base, i, j);
    }
}

static long double known_value(specimen_kind kind, tensor x, int64_t i, int64_t length)
{
    if (kind == SECOND_DIFFERENCE && height_of(x) == width_of(x))
        return 2 - 2 * cosl(acosl(-1) * (i + 1) / (length + 1));
    return kind == ALL_ONES && i == length - 1 ? sqrtl(x.size) : kind == ALL_ONES || kind == ALL_ZEROS ? 0 : NAN;
}

static void mirror_lower_triangle(tensor x)
{
    for (int64_t i = 0; i < height_of(x); i++)
        for (int64_t j = 0; j <= i; j++)
            ENTRY(x, j, i) = i == j ? creall(ENTRY(x, i, i)) : conjl(ENTRY(x, i, j));
}

static void fill(tensor x, tensor spectrum, specimen_kind kind, specimen_form form)
{
    tensor base = kind < RANDOM               ? from_spectrum(kind, form, x, spectrum)
                  : form == POSITIVE_DEFINITE ? from_spectrum(WELL_CONDITIONED, form, x, spectrum)
                                              : tensor_random(x.type, x.shape);
    if (form != GENERAL)
        mirror_lower_triangle(base);
    for (int64_t i = 0; i < height_of(x); i++)
        for (int64_t j = 0; j < width_of(x); j++)
            ENTRY(x, i, j) = number_round(element_of(kind, form, base, i, j), x.type);
    for (int64_t i = 0; kind >= RANDOM && i < spectrum.size; i++)
        spectrum.values[i] = known_value(kind, x, i, spectrum.size);
}

specimens specimens_of(tlf_dtype type, extent shape, specimen_form form, unsigned kinds)
{
    static specimen_kind turn;
    int64_t count = shape.dims[0], length = shape.dims[1] < shape.dims[2] ? shape.dims[1] : shape.dims[2];
    specimens made = {tensor_zeros(type, shape), tensor_zeros(real_type(type), DIMS(count, length)),
                      scratch(count * sizeof *made.kinds)};
    for (int64_t i = 0; i < count; i++) {
        bool is_random = i == 0 && kinds >> RANDOM & 1;
        for (bool is_found = is_random; !is_found; is_found = kinds >> turn & 1)
            turn = (turn + 1) % SPECIMEN_KINDS;
        made.kinds[i] = is_random ? RANDOM : turn;
        fill(tensor_row(made.matrices, i), tensor_row(made.spectra, i), made.kinds[i], form);
    }
    return made;
}

tensor only_triangle(tensor stack, bool upper, diagonal_use diagonal)
{
    tensor x = tensor_zeros(stack.type, stack.shape);
    long double imaginary_nan = is_complex(x.type) ? NAN : 0;
    for (int64_t place = 0; place < x.size; place++) {
        int64_t i = place / width_of(x) % height_of(x), j = place % width_of(x);
        number z = stack.values[place];
        if (i == j ? diagonal == DIAGONAL_UNREAD : (i < j) != upper)
            z = complex_of(NAN, imaginary_nan);
        x.values[place] = i == j && diagonal == DIAGONAL_REAL_PARTS ? complex_of(creall(z), imaginary_nan) : z;
    }
    return x;
}
