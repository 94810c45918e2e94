/* The average of the last three days' readings, from a thermometer that missed some days. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <tilefire/tilefire.h>

enum { DAYS = 10, WINDOW = 3, LEAST_READINGS = 2 };

static void print_row(const char *label, const float *values)
{
    printf("%-8s", label);
    for (int day = 0; day < DAYS; day++) {
        if (isnan(values[day]))
            printf("%6s", "-");
        else
            printf("%6.1f", values[day]);
    }
    printf("\n");
}

int main(void)
{
    const float readings[DAYS] = {12, 14, 19, NAN, 16, NAN, NAN, 11, 10, 15}; /* NaN is a gap */
    float averages[DAYS];

    tlf_context *device = tlf_open(NULL);
    tlf_scope *scope = tlf_scope_open();
    tlf_array *series = tlf_from_host(device, TLF_F32, 1, (int64_t[]){DAYS}, readings);
    /* Along axis 0, from WINDOW - 1 days before each day to none after it. */
    tlf_array *smooth = tlf_rolling(series, TLF_MEAN, 0, WINDOW - 1, 0, LEAST_READINGS, NULL);
    tlf_status status = tlf_to_host(smooth, averages, sizeof averages);
    tlf_scope_close(scope);
    tlf_close(device);

    if (status != TLF_OK) {
        fprintf(stderr, "moving_average: %s\n", tlf_error_message());
        return EXIT_FAILURE;
    }
    print_row("Reading", readings);
    print_row("Average", averages);
    return EXIT_SUCCESS;
}
