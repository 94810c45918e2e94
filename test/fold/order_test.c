/* A fold's bits do not depend on whether its input was stored, nor on which kernel read it. */
#include "backend/traits.h"
#include "harness/expect.h"
#include "harness/random.h"

enum { SUM, CUMSUM, VAR, ROLLING_SUM, SUM_BY_KEY, FOLD_COUNT };
enum { TRANSPOSED, NARROW_LEAF, WIDE_LEAF, TWO_LEAVES, INPUT_COUNT };

/* The same lazy f32 whenever the random numbers start from the same point. */
static tlf_array *lazy_input(int kind, extent shape)
{
    tlf_dtype leaf = kind == NARROW_LEAF ? TLF_I8 : kind == WIDE_LEAF ? TLF_I64 : TLF_F32;
    tlf_array *x = tlf_cast(to_device(tensor_random(leaf, shape)), TLF_F32);
    if (kind == TRANSPOSED)
        x = tlf_swap_axes(x, 0, 1);
    return tlf_mul(x, kind == TWO_LEAVES ? to_device(tensor_random(TLF_F32, shape)) : tlf_real(x, 0.3));
}

static tensor folded(int fold, const tlf_array *x, int axis)
{
    if (fold == SUM_BY_KEY) {
        tlf_array *keys = filled(TLF_I32, DIMS(tlf_dims(x)[axis]), 0);
        return to_host(tlf_scan_by_key(keys, x, TLF_SUM, axis, NULL));
    }
    return to_host(fold == SUM      ? tlf_sum(x, TLF_AXIS(axis), NULL)
                   : fold == VAR    ? tlf_var(x, TLF_AXIS(axis), NULL)
                   : fold == CUMSUM ? tlf_scan(x, TLF_SUM, axis, NULL)
                                    : tlf_rolling(x, TLF_SUM, axis, 700, 3, 1, NULL));
}

static void expect_same_stored_or_not(int fold, int kind, extent shape, int axis)
{
    name_case("fold %d of input %d, %s along axis %d", fold, kind, extent_text(shape), axis);
    tlf_scope *scope = tlf_scope_open();
    tlf_array *x = lazy_input(kind, shape);
    tensor lazily = folded(fold, x, axis);
    EXPECT_OK(tlf_eval(x));
    expect_same("once stored", folded(fold, x, axis), lazily);
    tlf_scope_close(scope);
}

KERNEL_TEST(order, storing_the_input_changes_no_bit)
{
    static const int64_t SIDES[] = {3, 37, 600, 9001};
    for (int fold = 0; fold < (suite_is_quick() ? 1 : FOLD_COUNT); fold++) {
        for (int kind = 0; kind < (suite_is_quick() ? WIDE_LEAF : INPUT_COUNT); kind++) {
            expect_same_stored_or_not(fold, kind, DIMS(2, 9001), kind != TRANSPOSED);
            for (int trial = 0; trial < (suite_is_full() ? 4 : 0); trial++) {
                extent shape = DIMS(SIDES[random_below(4)], SIDES[random_below(3)]);
                if (extent_size(shape) < 1 << 20)
                    expect_same_stored_or_not(fold, kind, shape, (int)random_below(2));
            }
        }
    }
}

/* At first the input is stored by the general kernel. After enough uses the fold reads it, in one launch fewer. */
DEVICE_TEST(order, earning_a_kernel_changes_no_bit)
{
    skip_if_small();
    fixture_specialise(false);
    context_traits(fixture)->compute_units = 1;
    tlf_array *bytes = to_device(tensor_random(TLF_I8, DIMS(300, 301)));
    tensor first = {0};
    uint64_t launches[2] = {0};
    for (int use = 0; use < 100; use++) {
        uint64_t before = stats_of(fixture).launches;
        tensor sums = folded(SUM, tlf_mul(tlf_cast(bytes, TLF_F32), tlf_real(bytes, 0.3)), 1);
        launches[use > 0] = stats_of(fixture).launches - before;
        first = use ? first : sums;
        expect_same("a later sum", sums, first);
    }
    cr_expect_eq(launches[1], launches[0] - 1);
}
