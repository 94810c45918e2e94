#include "factor/factor_reference.h"

tensor matrix_identity(tlf_dtype type, int64_t rows, int64_t columns)
{
    tensor x = tensor_zeros(type, DIMS(rows, columns));
    for (int64_t i = 0; i < rows && i < columns; i++)
        ENTRY(x, i, i) = 1;
    return x;
}

tensor matrix_part(tensor x, int64_t top, int64_t left, int64_t rows, int64_t columns)
{
    tensor part = tensor_zeros(x.type, DIMS(rows, columns));
    for (int64_t i = 0; i < rows; i++)
        for (int64_t j = 0; j < columns; j++)
            ENTRY(part, i, j) = ENTRY(x, top + i, left + j);
    return part;
}

tensor matrix_in_system(tensor x, tlf_system system)
{
    if (system == TLF_SYSTEM_PLAIN)
        return x;
    tensor turned = tensor_zeros(x.type, DIMS(width_of(x), height_of(x)));
    for (int64_t i = 0; i < height_of(x); i++)
        for (int64_t j = 0; j < width_of(x); j++)
            ENTRY(turned, j, i) = system == TLF_SYSTEM_ADJOINT ? conjl(ENTRY(x, i, j)) : ENTRY(x, i, j);
    return turned;
}

tensor matrix_adjoint(tensor x)
{
    return matrix_in_system(x, TLF_SYSTEM_ADJOINT);
}

tensor matrix_triangle(tensor x, bool upper, bool unit_diagonal)
{
    tensor triangle = tensor_zeros(x.type, x.shape);
    for (int64_t i = 0; i < height_of(x); i++)
        for (int64_t j = 0; j < width_of(x); j++)
            ENTRY(triangle, i, j) = i == j && unit_diagonal ? 1 : i == j || (i < j) == upper ? ENTRY(x, i, j) : 0;
    return triangle;
}

/* Most of the tests' time on the host is spent here, so it avoids the checks in C's own complex product. */
static number sum_of_products(const number *x, const number *y, int64_t length, bool is_real)
{
    long double real = 0, imaginary = 0;
    for (int64_t i = 0; is_real && i < length; i++)
        real += creall(x[i]) * creall(y[i]);
    for (int64_t i = 0; !is_real && i < length; i++) {
        real += creall(x[i]) * creall(y[i]) - cimagl(x[i]) * cimagl(y[i]);
        imaginary += creall(x[i]) * cimagl(y[i]) + cimagl(x[i]) * creall(y[i]);
    }
    return complex_of(real, imaginary);
}

tensor matrix_product(tensor a, tensor b)
{
    tensor c = tensor_zeros(is_complex(a.type) ? a.type : b.type, DIMS(height_of(a), width_of(b)));
    tensor columns = matrix_in_system(b, TLF_SYSTEM_TRANSPOSED);
    for (int64_t i = 0; i < height_of(c); i++)
        for (int64_t j = 0; j < width_of(c); j++)
            ENTRY(c, i, j) = sum_of_products(&ENTRY(a, i, 0), &ENTRY(columns, j, 0), width_of(a), !is_complex(c.type));
    return c;
}

tensor matrix_times_diagonal(tensor x, tensor diagonal)
{
    tensor scaled = tensor_zeros(x.type, x.shape);
    for (int64_t i = 0; i < x.size; i++)
        scaled.values[i] = x.values[i] * diagonal.values[i % diagonal.size];
    return scaled;
}

void matrix_swap_rows(tensor x, int64_t i, int64_t other)
{
    for (int64_t j = 0; j < width_of(x); j++) {
        number displaced = ENTRY(x, i, j);
        ENTRY(x, i, j) = ENTRY(x, other, j);
        ENTRY(x, other, j) = displaced;
    }
}

void matrix_reflect(tensor x, const number *v, number scale)
{
    int64_t rows = height_of(x), columns = width_of(x);
    for (int64_t j = 0; j < columns; j++) {
        number part = 0;
        for (int64_t i = 0; i < rows; i++)
            part += conjl(v[i]) * ENTRY(x, i, j);
        part *= scale;
        for (int64_t i = 0; i < rows; i++)
            ENTRY(x, i, j) -= v[i] * part;
    }
}

long double matrix_norm(tensor x)
{
    long double greatest = 0;
    for (int64_t j = 0; j < width_of(x); j++) {
        long double sum = 0;
        for (int64_t i = 0; i < height_of(x); i++) {
            number z = ENTRY(x, i, j);
            sum += sqrtl(creall(z) * creall(z) + cimagl(z) * cimagl(z));
        }
        greatest = sum > greatest || isnan(sum) ? sum : greatest;
    }
    return greatest;
}

long double matrix_distance(tensor a, tensor b)
{
    tensor difference = tensor_zeros(a.type, a.shape);
    for (int64_t i = 0; i < a.size; i++)
        difference.values[i] = a.values[i] - b.values[i];
    return matrix_norm(difference);
}

long double matrix_slogdet(tensor a, number *sign)
{
    int64_t n = width_of(a);
    tensor x = matrix_part(a, 0, 0, n, n);
    long double logarithm = 0;
    *sign = 1;
    for (int64_t k = 0; k < n; k++) {
        int64_t best = k;
        for (int64_t i = k + 1; i < n; i++)
            best = cabsl(ENTRY(x, i, k)) > cabsl(ENTRY(x, best, k)) ? i : best;
        matrix_swap_rows(x, k, best);
        number pivot = ENTRY(x, k, k);
        if (pivot == 0) {
            *sign = 0;
            return -INFINITY;
        }
        *sign *= (best == k ? pivot : -pivot) / cabsl(pivot);
        logarithm += logl(cabsl(pivot));
        for (int64_t i = k + 1; i < n; i++) {
            number multiple = ENTRY(x, i, k) / pivot;
            for (int64_t j = k + 1; j < n; j++)
                ENTRY(x, i, j) -= multiple * ENTRY(x, k, j);
        }
    }
    return logarithm;
}
