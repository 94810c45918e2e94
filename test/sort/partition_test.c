#include "harness/expect.h"
#include "harness/random.h"
#include "sort/order_reference.h"

/* Between each wanted position and the next lie the elements that a sort puts there, in any order. */
static void expect_parted(tensor got, tensor sorted, int count, const int64_t *kth)
{
    int64_t length = sorted.shape.dims[1], wrong = 0;
    tensor resorted = reference_reorder(got, 1, reference_argsort(got, 1, false, length));
    for (int64_t i = 0; i < got.size; i++) {
        wrong += goes_before(resorted.values[i], sorted.values[i], false) ||
                 goes_before(sorted.values[i], resorted.values[i], false);
        for (int k = 0; k < count; k++) {
            int64_t at = i / length * length + (kth[k] + length) % length;
            wrong += (i <= at && goes_before(sorted.values[at], got.values[i], false)) ||
                     (i >= at && goes_before(got.values[i], sorted.values[at], false));
        }
    }
    cr_expect_eq(wrong, 0, "%s: elements are out of place", case_name());
}

static void expect_partitions(tensor x, int count)
{
    int64_t length = x.shape.dims[1], kth[40];
    for (int k = 0; k < count; k++)
        kth[k] = random_one_in(4) ? -random_below(2) : random_below(2 * length) - length;
    name_case("%s, at %d positions", extent_text(x.shape), count);
    tensor sorted = reference_reorder(x, 1, reference_argsort(x, 1, false, length));
    expect_parted(to_host(tlf_partition(to_device(x), count, kth, 1)), sorted, count, kth);
    if (!suite_is_quick())
        expect_parted(reference_reorder(x, 1, to_host(tlf_argpartition(to_device(x), count, kth, -1))), sorted, count,
                      kth);
}

DEVICE_TEST(partition, puts_the_wanted_elements_in_place)
{
    for (int count = 1; count <= 16; count *= 2)
        expect_partitions(sample_to_order(TLF_F32, DIMS(3, 128 + 37 * count)), count);
}

FULL_TEST(partition, each_width_of_key_and_any_count_of_positions)
{
    skip_if_small();
    const tlf_dtype types[] = {TLF_BOOL, TLF_I8, TLF_F16, TLF_U32, TLF_I64, fixture_type(TLF_F64), TLF_C64};
    for (int i = 0; i < COUNT_OF(types); i++)
        for (int count = 0; count < 40; count = 3 * count + 1)
            expect_partitions(sample_to_order(types[i], DIMS(2, 4500 + count)), count + 26 * (count == 13 && i % 2));
}

FULL_TEST(partition, lines_with_patterns)
{
    skip_if_small();
    enum { LENGTH = 20011 };
    tensor x = tensor_zeros(TLF_F32, DIMS(5, LENGTH)); /* of which the last stays all equal */
    for (int i = 0; i < LENGTH; i++) {
        x.values[i] = i;
        x.values[LENGTH + i] = -i;
        x.values[2 * LENGTH + i] = i < LENGTH / 2 ? i : LENGTH - i;
        x.values[3 * LENGTH + i] = i % 2 ? NAN : i % 3;
    }
    for (int count = 1; count <= 16; count += 5)
        expect_partitions(x, count);
}

DEVICE_TEST(partition, refuses_bad_arguments)
{
    tlf_array *x = filled(TLF_F32, DIMS(2, 3), 1);
    EXPECT_REFUSED(tlf_partition(x, 2, (int64_t[]){0, -4}, 1), TLF_ERROR_VALUE, "partition", "kth -4", "length 3");
    EXPECT_REFUSED(tlf_argpartition(x, 1, (int64_t[]){0}, 2), TLF_ERROR_INDEX, "argpartition", "2");
    EXPECT_REFUSED(tlf_partition(x, 1, NULL, 0), TLF_ERROR_VALUE, "partition", "positions");
}
