/* The number of builds does not follow the user's program: a kernel is built only for work that pays for it. */
#include "backend/traits.h"
#include "harness/expect.h"
#include "harness/random.h"
#include "harness/system/process.h"

static uint64_t builds(void)
{
    return stats_of(fixture).builds;
}

static tlf_array *total(const tlf_array *x)
{
    return tlf_sum(x, TLF_ALL_AXES, NULL);
}

DEVICE_TEST(first_use, small_statements_share_two_programs)
{
    fixture_specialise(false);
    tlf_array *x = to_device(tensor_counting(TLF_I32, DIMS(20, 30))), *y = filled(TLF_F32, DIMS(30), 2);
    EXPECT_SCALAR(total(tlf_cast(tlf_greater(x, tlf_int(x, 99)), TLF_F32)), TLF_F32, 500);
    EXPECT_OK(tlf_assign(tlf_slice(x, 1, 0, TLF_EDGE, 3), tlf_neg(tlf_select(y, 0, 1))));
    EXPECT_ARRAY(tlf_slice(tlf_sum(tlf_mul(tlf_cast(x, TLF_F32), y), TLF_AXIS(0), NULL), 0, 0, 2, 1), TLF_F32, DIMS(2),
                 -80, 11440);
    EXPECT_ARRAY(tlf_slice(tlf_select(tlf_copy(tlf_swap_axes(x, 0, 1)), 0, 1), 0, 0, 2, 1), TLF_I32, DIMS(2), 1, 31);
    EXPECT_ARRAY(tlf_sum(tlf_reshape(y, 2, (int64_t[]){2, 15}), TLF_AXIS(1), NULL), TLF_F32, DIMS(2), 30, 30);
    cr_expect_eq(builds(), 2);
}

static tlf_array *polynomial(const tlf_array *x)
{
    return tlf_add(tlf_mul(tlf_sub(x, tlf_real(x, 0.3)), x), tlf_real(x, 0.7));
}

/* Evaluates a polynomial until the context has a kernel for it, checks that no bit has changed, and returns how often.
 */
static int uses_until_specialised(tlf_context *context)
{
    context_traits(context)->compute_units = 1;
    tlf_scope *scope = tlf_scope_open();
    random_restart(1);
    tlf_array *x = tlf_to_context(to_device(tensor_random(TLF_F32, DIMS(20000))), context);
    tensor first = to_host(polynomial(x));
    int uses = 1;
    for (; stats_of(context).builds + stats_of(context).cache_loads == 1 && uses < 1000; uses++)
        EXPECT_TENSOR(polynomial(x), first);
    tlf_scope_close(scope);
    return uses;
}

DEVICE_TEST(first_use, repeated_work_earns_a_kernel_and_sooner_once_that_is_on_disk)
{
    skip_if_small();
    int uses[2];
    for (int process = 0; process < 2; process++) {
        tlf_context *context = tlf_open(TLF_OPTS(tlf_open_opts, .cache_dir = test_folder()));
        uses[process] = uses_until_specialised(context);
        cr_expect(process == 0 || stats_of(context).builds == 0);
        tlf_close(context);
    }
    cr_expect(uses[0] > 25 && uses[0] < 100 && uses[1] < uses[0] / 8, "%d and %d uses", uses[0], uses[1]);
    remove_test_folder();
}

DEVICE_TEST(first_use, tiny_work_never_does)
{
    skip_if_small();
    fixture_specialise(false);
    tlf_array *x = filled(TLF_F32, DIMS(100), 1), *y = filled(TLF_F32, DIMS(100), 0);
    for (int step = 0; step < 10000; step++) {
        tlf_scope *scope = tlf_scope_open();
        EXPECT_OK(tlf_assign(y, polynomial(x)));
        tlf_scope_close(scope);
    }
    cr_expect_eq(builds(), 1);
}

DEVICE_TEST(first_use, large_work_does_at_once)
{
    skip_if_small();
    fixture_specialise(false);
    tlf_array *x = filled(TLF_F32, DIMS(1 << 17), 1);
    EXPECT_OK(tlf_eval(polynomial(tlf_slice(x, 0, 0, 9, 1))));
    EXPECT_OK(tlf_eval(polynomial(x)));
    cr_expect_eq(builds(), 2);
}

DEVICE_TEST(first_use, the_idlest_program_makes_room_unless_a_kernel_holds_it)
{
    fixture_specialise(true);
    context_traits(fixture)->most_programs = 3;
    tlf_kernel *held = tlf_kernel_build(fixture, "kernel void one(global float *x) { *x = 1; }", "one", 0, NULL);
    tlf_array *x = ARRAY(TLF_F32, DIMS(1), -2);
    const struct {
        tlf_array *(*operation)(const tlf_array *);
        double result;
        uint64_t builds;
    } uses[] = {{tlf_neg, 2, 2},   {tlf_square, 4, 3}, {tlf_neg, 2, 3},
                {tlf_sign, -1, 4}, {tlf_neg, 2, 4},    {tlf_square, 4, 5}};
    for (int i = 0; i < COUNT_OF(uses); i++) {
        EXPECT_ARRAY(uses[i].operation(x), TLF_F32, DIMS(1), uses[i].result);
        cr_expect_eq(builds(), uses[i].builds, "use %d", i);
    }
    EXPECT_OK(tlf_kernel_run(held, 1, (int64_t[]){1}, NULL, 1, &x));
    EXPECT_ARRAY(x, TLF_F32, DIMS(1), 1);
    tlf_kernel_release(held);
}
