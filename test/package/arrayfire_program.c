/* A program written for ArrayFire's C API, which knows nothing of Tilefire. */
#include <stdio.h>

#include <arrayfire.h>

int main(void)
{
    const float values[] = {1, 2, 3, 4, 5, 6};
    const dim_t dims[] = {2, 3};
    af_array matrix = NULL, squares = NULL, sums = NULL;
    float columns[3];
    double total;
    if (af_create_array(&matrix, values, 2, dims, f32) || af_mul(&squares, matrix, matrix, false) ||
        af_sum(&sums, squares, 0) || af_get_data_ptr(columns, sums) || af_sum_all(&total, NULL, squares)) {
        char *message;
        af_get_last_error(&message, NULL);
        fprintf(stderr, "%s\n", message);
        af_free_host(message);
        return 1;
    }
    printf("column sums: %g %g %g\ntotal: %g\n", columns[0], columns[1], columns[2], total);
    printf("bad dim: %d\n", (int)af_sum(&sums, squares, 4));
    return af_release_array(matrix) || af_release_array(squares) || af_release_array(sums);
}
