/* The tuner's decision, on made-up times. */
#include <math.h>

#include <criterion/criterion.h>

#include "api/runtime/verdict.h"
#include "harness/random.h"

enum { BUILT_IN = 2, FASTER = 4, STEPS = 1000 };

/* How a made-up device disturbs its times. Each is a share of the true time. */
typedef struct disturbance {
    double jitter; /* the scale of a delay to each sample, whose tail is so heavy that it has no variance */
    double drift;  /* the most by which a whole round is slowed */
} disturbance;

static round_times made_up(int rounds, const double *true_ms, disturbance noise)
{
    round_times times = {.rounds = rounds};
    for (int round = 0; round < rounds; round++) {
        double slowing = 1 + random_between(0, noise.drift);
        for (int i = 0; i < WIDTH_COUNT; i++)
            times.ms[i][round] = true_ms[i] * slowing * (1 + noise.jitter * (pow(random_between(1e-9, 1), -0.5) - 1));
    }
    return times;
}

static int choose(const double *true_ms, disturbance noise)
{
    round_times heat = made_up(HEAT_ROUNDS, true_ms, noise);
    int challenger = winning_width(&heat, BUILT_IN);
    double finalists[WIDTH_COUNT] = {[BUILT_IN] = true_ms[BUILT_IN]};
    finalists[challenger] = true_ms[challenger];
    round_times final = made_up(FINAL_ROUNDS, finalists, noise);
    return winning_width(&final, BUILT_IN);
}

/* In how many of the steps `width` is chosen, when one width saves `gain` and the rest are equal. */
static int times_chosen(int width, double gain, disturbance noise)
{
    const double true_ms[WIDTH_COUNT] = {1, 1, 1, 1, 1 - gain};
    int count = 0;
    for (int step = 0; step < STEPS; step++)
        count += choose(true_ms, noise) == width;
    return count;
}

Test(verdict, a_time_is_the_median_and_half_the_distance_between_the_quartiles)
{
    const round_times times = {5, {{4, 1000, 1, 3, 2}, {2, 500, 0.5, 1.5, 1}}};
    estimate ms = time_of_width(&times, 0), gain = gain_of_width(&times, 1, 0);
    cr_expect(ms.median == 3 && ms.spread == 1);
    cr_expect(gain.median == 0.5 && gain.spread == 0);
    ms = time_of_width(&(round_times){4, {{8, 2, 6, 4}}}, 0);
    cr_expect(ms.median == 5 && ms.spread == 1.5);
}

Test(verdict, without_noise_the_fastest_timed_width_wins_if_it_saves_2_percent)
{
    const disturbance none = {0};
    cr_expect_eq(choose((double[]){0.9, 0.8, 1, 0, 0.85}, none), 1);
    cr_expect_eq(choose((double[]){0, 0.985, 1, 1.5, 0}, none), BUILT_IN);
    cr_expect_eq(choose((double[]){0.5, 1, 0, 1, 1}, none), BUILT_IN, "there is nothing to compare with");
}

Test(verdict, equal_widths_almost_never_change_under_heavy_tailed_noise)
{
    random_restart(1);
    const disturbance noises[] = {{0.02, 0}, {0.2, 0}, {0.2, 3}, {2, 1}};
    for (int i = 0; i < COUNT_OF(noises); i++)
        cr_expect_geq(times_chosen(BUILT_IN, 0, noises[i]), STEPS * 98 / 100, "under noise %d", i);
}

Test(verdict, a_clear_gain_is_found)
{
    random_restart(2);
    cr_expect_geq(times_chosen(FASTER, 0.03, (disturbance){0.01, 0}), STEPS * 95 / 100, "on a quiet device");
    cr_expect_geq(times_chosen(FASTER, 0.03, (disturbance){0.01, 1}), STEPS * 95 / 100, "when whole rounds are slow");
    cr_expect_geq(times_chosen(FASTER, 0.4, (disturbance){0.2, 1}), STEPS * 95 / 100, "on a busy device");
}

Test(verdict, a_gain_within_the_spread_is_seldom_taken)
{
    random_restart(3);
    cr_expect_leq(times_chosen(FASTER, 0.05, (disturbance){1, 0}), STEPS * 3 / 100);
}
