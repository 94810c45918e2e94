/* A stencil reads what its neighbours write, so an output that shares the input's storage is the hard case. */
#include "harness/expect.h"
#include "harness/layout.h"
#include "image/stencil_reference.h"

static const char BODY[] = "return at(-1) + 2 * at(0) + 4 * at(1);";
static const int64_t RADIUS[] = {1};

static tlf_status step_into(tlf_array *out, const tlf_array *x)
{
    return tlf_stencil_into(out, x, BODY, 1, RADIUS, NULL);
}

static tensor stepped(tensor x)
{
    return reference_stencil(x, TENSOR(TLF_I32, DIMS(3), 1, 2, 4), (outside){0});
}

/* Over several tiles, so that one could see what another has written. */
static tensor long_ramp(void)
{
    return tensor_counting(TLF_I32, DIMS(suite_is_small() ? 2101 : 20011));
}

static tensor part_of(tensor x, int64_t start, int64_t stop)
{
    return tensor_of(x.type, DIMS(stop - start), x.values + start, stop - start);
}

FULL_TEST(stencil_into, the_output_may_be_the_input)
{
    tensor x = long_ramp();
    tlf_array *field = to_device(x), *view = tlf_slice(field, 0, 5, 9, 1);
    uint64_t bytes = stats_of(fixture).bytes_in_use, launches = stats_of(fixture).launches;
    for (int step = 0; step < 3; step++) {
        EXPECT_OK(step_into(field, field));
        x = stepped(x);
    }
    cr_expect_eq(stats_of(fixture).launches - launches, 3, "a step should need no copy");
    cr_expect_eq(stats_of(fixture).bytes_in_use, bytes);
    EXPECT_TENSOR(field, x);
    EXPECT_TENSOR(view, part_of(x, 5, 9));
}

FULL_TEST(stencil_into, another_output_leaves_the_input_alone)
{
    tensor x = long_ramp();
    tlf_array *input = to_device(x), *out = filled(TLF_I32, x.shape, -1);
    EXPECT_OK(step_into(out, input));
    EXPECT_TENSOR(out, stepped(x));
    EXPECT_TENSOR(input, x);
}

FULL_TEST(stencil_into, the_output_may_be_a_view_of_the_input)
{
    tensor x = long_ramp();
    tlf_array *field = to_device(x), *backwards = tlf_flip(field, 0);
    EXPECT_OK(step_into(backwards, field));
    EXPECT_TENSOR(backwards, stepped(x));
    EXPECT_OK(step_into(field, backwards));
    EXPECT_TENSOR(field, stepped(stepped(x)));
}

FULL_TEST(stencil_into, the_output_may_overlap_the_input)
{
    for (int shift = -3; shift <= 3; shift += 6) {
        name_case("shift %d", shift);
        tensor x = long_ramp();
        int64_t start = 4, stop = x.size - 4;
        tlf_array *field = to_device(x);
        EXPECT_OK(step_into(tlf_slice(field, 0, start + shift, stop + shift, 1), tlf_slice(field, 0, start, stop, 1)));
        tensor written = stepped(part_of(x, start, stop));
        for (int64_t i = 0; i < written.size; i++)
            x.values[start + shift + i] = written.values[i];
        EXPECT_TENSOR(field, x);
    }
}

FULL_TEST(stencil_into, a_lazy_reader_of_the_output_keeps_the_old_values)
{
    tlf_array *out = ARRAY(TLF_I32, DIMS(3), 1, 2, 3), *negated = tlf_neg(out);
    EXPECT_OK(step_into(out, ARRAY(TLF_I32, DIMS(3), 1, 0, 0)));
    EXPECT_ARRAY(out, TLF_I32, DIMS(3), 2, 1, 0);
    EXPECT_ARRAY(negated, TLF_I32, DIMS(3), -1, -2, -3);

    negated = tlf_neg(out);
    EXPECT_OK(step_into(out, negated));
    EXPECT_ARRAY(out, TLF_I32, DIMS(3), -8, -4, -1);
    EXPECT_ARRAY(negated, TLF_I32, DIMS(3), -2, -1, 0);
}

DEVICE_TEST(stencil_into, a_table_may_be_the_output)
{
    tensor x = long_ramp(), expected = tensor_zeros(TLF_I32, x.shape);
    for (int64_t i = 0; i < x.size; i++)
        expected.values[i] = x.size - 1 - i;
    tlf_array *out = to_device(x), *last = filled(TLF_I32, x.shape, x.size - 1);
    EXPECT_OK(tlf_stencil_into(
        out, last, "return old[at(0) - here];", 1, (int64_t[]){0},
        TLF_OPTS(tlf_stencil_opts, .parameter_count = 1, .parameters = (tlf_parameter[]){{"old", out}})));
    EXPECT_TENSOR(out, expected);
}

FULL_TEST(stencil_into, writes_to_any_layout_and_nowhere_else)
{
    tensor x = tensor_counting(TLF_I32, DIMS(5, 7));
    for (input_layout layout = DENSE; layout < LAYOUT_COUNT; layout++) {
        if (layout == BROADCAST)
            continue;
        name_case("%s", input_layout_name(layout));
        placement out = place(tensor_zeros(TLF_I32, x.shape), layout);
        EXPECT_OK(step_into(out.array, to_device(x)));
        placement_written(&out, stepped(x));
        expect_intact(&out);
    }
}

FULL_TEST(stencil_into, casts_as_an_assignment_does)
{
    tlf_array *out = filled(TLF_F32, DIMS(3), 0);
    EXPECT_OK(step_into(out, ARRAY(TLF_I32, DIMS(3), 1, 0, -1)));
    EXPECT_ARRAY(out, TLF_F32, DIMS(3), 2, -3, -2);
    EXPECT_OK(step_into(filled(TLF_I32, DIMS(0), 0), filled(TLF_I32, DIMS(0), 0)));
}

FULL_TEST(stencil_into, a_refusal_leaves_the_output_alone)
{
    tlf_array *x = ARRAY(TLF_I32, DIMS(3), 1, 2, 3), *one = filled(TLF_I32, DIMS(1), 0);
    tlf_array *repeated = tlf_broadcast_to(one, 1, (int64_t[]){3});
    EXPECT_REFUSED(step_into(x, one), TLF_ERROR_VALUE, "stencil_into", "(3", "(1");
    EXPECT_REFUSED(step_into(repeated, x), TLF_ERROR_VALUE, "stencil_into", "broadcast");
    EXPECT_REFUSED(step_into(NULL, x), TLF_ERROR_VALUE, "stencil_into", "NULL");
    EXPECT_REFUSED(step_into(x, NULL), TLF_ERROR_VALUE, "stencil_into", "NULL");
    EXPECT_REFUSED(tlf_stencil_into(x, x, "return misspelt;", 1, RADIUS, NULL), TLF_ERROR_VALUE, "stencil_into",
                   "misspelt");

    tlf_context *other = open_uncached();
    tlf_array *foreign = tlf_to_context(x, other);
    tlf_close(other);
    EXPECT_REFUSED(step_into(x, foreign), TLF_ERROR_VALUE, "stencil_into", "context");
    EXPECT_ARRAY(x, TLF_I32, DIMS(3), 1, 2, 3);
}
