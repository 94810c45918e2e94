/* The cosine and sine transforms against their definitions, and what Python cannot ask of them. */
#include <math.h>

#include <tilefire/dct.h>

#include "harness/expect.h"
#include "harness/layout.h"

typedef tlf_array *line_transform(const tlf_array *x, int type, int axis, const tlf_dct_opts *opts);

static line_transform *const TRANSFORMS[] = {tlf_dct, tlf_dst}, *const INVERSES[] = {tlf_idct, tlf_idst};

/* What element j counts for in result k, by the table in the header. */
static long double coefficient(bool is_sine, int type, int64_t n, int64_t j, int64_t k)
{
    long double from = j + (type % 2 == 0 ? 0.5L : is_sine), to = k + (type > 2 ? 0.5L : is_sine);
    long double angle = acosl(-1) * from * to / (long double)(type > 1 ? n : is_sine ? n + 1 : n - 1);
    bool once = is_sine ? type == 3 && j == n - 1 : (type % 2 == 1 && j == 0) || (type == 1 && j == n - 1);
    return (once ? 1 : 2) * (is_sine ? sinl(angle) : cosl(angle));
}

/* Lets each element be off by 8 of f32's epsilons of the largest. */
static tensor with_slack(tensor x)
{
    long double largest = 0;
    for (int64_t i = 0; i < x.size; i++)
        largest = fmaxl(largest, cabsl(x.values[i]));
    x.slack = scratch((size_t)x.size * sizeof *x.slack);
    for (int64_t i = 0; i < x.size; i++)
        x.slack[i] = 8 * 0x1p-23L * largest;
    return x;
}

static tensor reference_transform(tensor x, bool is_sine, int type, int axis)
{
    tensor y = tensor_zeros(x.type, x.shape);
    int64_t n = x.shape.dims[axis];
    for (int64_t line = 0; line < x.size / n; line++)
        for (int64_t k = 0; k < n; k++)
            for (int64_t j = 0; j < n; j++)
                y.values[line_position(x.shape, axis, line, k)] +=
                    coefficient(is_sine, type, n, j, k) * x.values[line_position(x.shape, axis, line, j)];
    return with_slack(y);
}

static void check_every_type(tlf_dtype dtype, extent dims, input_layout layout)
{
    tensor x = tensor_random(dtype, dims);
    placement input = place(x, layout);
    for (int sine = 0; sine < 2; sine++)
        for (int type = 1; type <= 4; type++)
            for (int axis = 0; axis < 2; axis++) {
                name_case("%s of type %d along axis %d of %s %s", sine ? "dst" : "dct", type, axis,
                          input_layout_name(layout), tlf_dtype_name(dtype));
                tlf_array *y = TRANSFORMS[sine](input.array, type, axis, NULL);
                EXPECT_TENSOR(y, reference_transform(x, sine, type, axis));
                EXPECT_TENSOR(INVERSES[sine](y, type, axis, NULL), with_slack(x));
            }
    expect_intact(&input);
}

Test(dct, matches_the_definitions_in_every_layout)
{
    /* The methods have no kernels of their own, and specialising each of their steps would build hundreds. */
    fixture_open(&(setup){"general", .general = true});
    for (input_layout layout = 0; layout < LAYOUT_COUNT; layout++)
        if (!suite_is_small() || layout == STEPPED)
            check_every_type(layout == CROPPED ? TLF_C64 : TLF_F32, DIMS(7, 10), layout);
    if (!suite_is_small())
        check_every_type(TLF_F32, DIMS(37, 74), REVERSED); /* lengths with a large prime factor are never padded */
    fixture_close();
}

DEVICE_TEST(dct, lists_may_be_left_out)
{
    tlf_array *x = to_device(tensor_random(TLF_F32, DIMS(2, 4, 6)));
    tlf_array *by_steps = tlf_dst(tlf_dst(x, 2, 2, TLF_OPTS(tlf_dct_opts, .length = 8)), 2, 1, NULL);
    EXPECT_TENSOR(tlf_dstn(x, 2, 2, NULL, TLF_OPTS(tlf_dctn_opts, .lengths = (int64_t[]){0, 8})), to_host(by_steps));
    EXPECT_TENSOR(tlf_idctn(x, 2, 0, NULL, NULL), to_host(x));
}

DEVICE_TEST(dct, refuses_bad_arguments)
{
    tlf_array *x = filled(TLF_F32, DIMS(1, 5), 1);
    EXPECT_REFUSED(tlf_dct(x, 5, 1, NULL), TLF_ERROR_VALUE, "dct", "type 5", "1 to 4");
    EXPECT_REFUSED(tlf_idct(x, 1, 0, NULL), TLF_ERROR_VALUE, "idct", "length 1", "2 to");
    EXPECT_REFUSED(tlf_dst(x, 2, 2, NULL), TLF_ERROR_INDEX, "dst", "axis 2");
    EXPECT_REFUSED(tlf_idst(x, 2, 1, TLF_OPTS(tlf_dct_opts, .length = -1)), TLF_ERROR_VALUE, "idst", "length -1");
    EXPECT_REFUSED(tlf_dct(x, 2, 1, TLF_OPTS(tlf_dct_opts, .length = INT64_MAX)), TLF_ERROR_VALUE, "dct", "2147483648");
    EXPECT_REFUSED(tlf_dct(x, 2, 1, TLF_OPTS(tlf_dct_opts, .norm = (tlf_fft_norm)3)), TLF_ERROR_VALUE, "dct", "norm 3");
    EXPECT_REFUSED(tlf_dct(x, 2, 1, TLF_OPTS(tlf_dct_opts, .ends = (tlf_dct_ends)3)), TLF_ERROR_VALUE, "dct", "ends 3");
    EXPECT_REFUSED(tlf_dctn(x, 2, -1, NULL, NULL), TLF_ERROR_VALUE, "dctn", "-1");
    EXPECT_REFUSED(tlf_idctn(x, 2, 3, NULL, NULL), TLF_ERROR_INDEX, "idctn", "-3");
    EXPECT_REFUSED(tlf_dstn(x, 2, 2, ((int[]){1, -1}), NULL), TLF_ERROR_VALUE, "dstn", "axis 1", "twice");
    cr_expect_null(tlf_idstn(NULL, 2, 1, NULL, NULL));
}
