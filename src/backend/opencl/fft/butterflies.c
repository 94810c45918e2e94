/* A butterfly is straight-line code in the words of kernels/fft/point.cl. Its values are z0, z1..., and here a value is
 * its number. A radix with two factors is a small two-dimensional transform, and a prime is a direct sum. */
#include "backend/opencl/fft/butterflies.h"

#include <stdarg.h>

#include "backend/opencl/fft/tables.h"
#include "platform/formats.h"

static const char RADIX_SET[] = "RADIX_SET";

typedef struct listing {
    FILE *out;
    int count;
} listing;

static PRINTF_LIKE(2, 3) int value(listing *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(code->out, "    const Point z%d = ", code->count);
    vfprintf(code->out, format, arguments);
    fputs(";\n", code->out);
    va_end(arguments);
    return code->count++;
}

/* A number from -1 to 1 as an integer times a power of two, which no locale changes and every compiler folds. */
#define CONSTANT "(Real)%lldL * 0x1p-62f"

static long long scaled_up(long double x)
{
    return (long long)(x * 0x1p62L);
}

static int rotated(listing *code, int z, int exponent, int order)
{
    if (4 * exponent % order == 0) {
        for (int quarters = 4 * exponent / order; quarters > 0; quarters--)
            z = value(code, "turned(z%d)", z);
        return z;
    }
    exact_root w = root_of_unity(exponent, order);
    return value(code, "times(z%d, POINT(" CONSTANT ", " CONSTANT "))", z, scaled_up(w.x), scaled_up(w.y));
}

/* Outputs q and -q share their products, since the cosine is even and the sine is odd. */
static void odd_prime(listing *code, int *z, int radix)
{
    int sums[LARGEST_RADIX], differences[LARGEST_RADIX], origin = z[0];
    for (int r = 1; 2 * r < radix; r++) {
        sums[r] = value(code, "plus(z%d, z%d)", z[r], z[radix - r]);
        differences[r] = value(code, "minus(z%d, z%d)", z[r], z[radix - r]);
        z[0] = value(code, "plus(z%d, z%d)", z[0], sums[r]);
    }
    for (int q = 1; 2 * q < radix; q++) {
        int even = origin, odd = 0;
        for (int r = 1; 2 * r < radix; r++) {
            exact_root w = root_of_unity(q * r % radix, radix);
            even = value(code, "plus_scaled(z%d, z%d, " CONSTANT ")", even, sums[r], scaled_up(w.x));
            odd = r == 1 ? value(code, "scaled(z%d, " CONSTANT ")", differences[r], scaled_up(-w.y))
                         : value(code, "plus_scaled(z%d, z%d, " CONSTANT ")", odd, differences[r], scaled_up(-w.y));
        }
        z[q] = value(code, "plus(z%d, turned(z%d))", even, odd);
        z[radix - q] = value(code, "minus(z%d, turned(z%d))", even, odd);
    }
}

/* One that shares no prime with the other if there is one, and otherwise the nearest to the square root. */
static int first_factor(int radix)
{
    int best = 1;
    for (int factor = 2; factor * factor <= radix; factor++) {
        if (radix % factor == 0 && gcd64(factor, radix / factor) == 1)
            return factor;
        best = radix % factor ? best : factor;
    }
    return best;
}

static void transform(listing *code, int *z, int radix);

/* Factors with no common prime need no roots between them, by Good's mapping. Others take Cooley and Tukey's. */
static void composite(listing *code, int *z, int rows, int columns) /* NOLINT(misc-no-recursion) */
{
    int radix = rows * columns, grid[LARGEST_RADIX / 2][LARGEST_RADIX / 2] = {{0}}, column[LARGEST_RADIX] = {0};
    bool coprime = gcd64(rows, columns) == 1;
    for (int j = 0; j < columns; j++) {
        for (int i = 0; i < rows; i++)
            column[i] = z[(i * columns + j * (coprime ? rows : 1)) % radix];
        transform(code, column, rows);
        for (int i = 0; i < rows; i++)
            grid[i][j] = coprime ? column[i] : rotated(code, column[i], i * j, radix);
    }
    for (int i = 0; i < rows; i++)
        transform(code, grid[i], columns);
    for (int k = 0; k < radix; k++)
        z[k] = grid[k % rows][coprime ? k % columns : k / rows];
}

static void transform(listing *code, int *z, int radix) /* NOLINT(misc-no-recursion): at most five deep */
{
    int rows = first_factor(radix);
    if (rows > 1) {
        composite(code, z, rows, radix / rows);
    } else if (radix == 2) {
        int sum = value(code, "plus(z%d, z%d)", z[0], z[1]);
        z[1] = value(code, "minus(z%d, z%d)", z[0], z[1]);
        z[0] = sum;
    } else {
        odd_prime(code, z, radix);
    }
}

static void write_butterfly(FILE *out, int radix)
{
    listing code = {out, 0};
    int z[LARGEST_RADIX] = {0};
    fprintf(out, "INLINE void butterfly%d(Point *v)\n{\n", radix);
    for (int r = 0; r < radix; r++)
        z[r] = value(&code, "v[%d]", r);
    transform(&code, z, radix);
    for (int r = 0; r < radix; r++)
        fprintf(out, "    v[%d] = z%d;\n", r, z[r]);
    fputs("}\n", out);
}

void butterflies_define(launch *call, uint64_t set)
{
    launch_define(call, RADIX_SET, (int64_t)set);
}

void write_butterflies(FILE *out, const variant *wanted)
{
    const define *set = wanted->defines;
    while (set->name != RADIX_SET)
        set++;
    for (int radix = 2; radix <= LARGEST_RADIX; radix++)
        if (set->number >> radix & 1)
            write_butterfly(out, radix);
    fputs("#define RADICES(X)", out);
    for (int radix = 2; radix <= LARGEST_RADIX; radix++)
        if (set->number >> radix & 1)
            fprintf(out, " X(%d)", radix);
    fputs("\n#define RUN_BUTTERFLY(n) if (radix == n) butterfly##n(v);\n"
          "INLINE void butterfly(Point *v, uint radix) { RADICES(RUN_BUTTERFLY) }\n",
          out);
}
