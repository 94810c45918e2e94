/* Users' combiners, against a plain loop. They compose maps of integers, which is exact, and shows any change of order.
 */
#include <stdlib.h>

#include "harness/expect.h"
#include "harness/random.h"

/* y -> gain * y + value, modulo 2^32. The gains are odd, so that no element is ever forgotten. */
#define AFFINE "gain = a.gain * b.gain; value = a.value * b.gain + b.value;"
#define LIFT "gain = 2 * x + 1; value = x ^ y;"
#define SPARE_FIELDS ", ulong c, ulong d, ulong e, ulong f, ulong g, ulong h"
#define SPARE_ZEROS "c = d = e = f = g = h = 0;"

typedef enum kind { ORDERED, LARGEST, COMMUTING } kind;

static tlf_combiner *combiner_of(kind which)
{
    tlf_combiner_opts opts = {sizeof opts, .inputs = "uint x, uint y", .state = "uint gain, uint value", .lift = LIFT,
                              .finish = "value"};
    if (which == ORDERED)
        return tlf_combiner_new(AFFINE, "gain = 1; value = 0;", &opts);
    if (which == COMMUTING)
        return tlf_combiner_new(
            "a + b", "0",
            TLF_OPTS(tlf_combiner_opts, .inputs = opts.inputs, .state = "uint sum", .lift = "x ^ y", .commutes = true));
    opts.state = "uint gain, uint value" SPARE_FIELDS;
    opts.lift = LIFT SPARE_ZEROS "h = x;";
    return tlf_combiner_new(AFFINE SPARE_ZEROS "h = a.h + b.h;", "gain = 1; value = 0;" SPARE_ZEROS, &opts);
}

typedef struct trial {
    int64_t outer, length, inner;
    bool exclusive, reverse;
} trial;

enum { KEY = 0x5bd1e995 };

/* Fills in the scan, and the reduction. */
static void fold_plainly(kind which, trial t, const uint32_t *x, uint32_t *scanned, uint32_t *reduced)
{
    for (int64_t line = 0; line < t.outer * t.inner; line++) {
        uint32_t value = 0;
        for (int64_t step = 0; step < t.length; step++) {
            int64_t at =
                (line / t.inner * t.length + (t.reverse ? t.length - 1 - step : step)) * t.inner + line % t.inner;
            uint32_t next = value * (which == COMMUTING ? 1 : 2 * x[at] + 1) + (x[at] ^ KEY);
            scanned[at] = t.exclusive ? value : next;
            value = next;
        }
        reduced[line] = value;
    }
}

static void expect_words(const char *what, const tlf_array *got, const uint32_t *expected, int64_t count)
{
    uint32_t *words = calloc((size_t)count + 1, sizeof *words);
    EXPECT_OK(tlf_to_host(got, words, (size_t)count * sizeof *words));
    cr_expect_eq(tlf_size(got), count);
    int64_t at = 0;
    while (at < count && words[at] == expected[at])
        at++;
    cr_expect_eq(at, count, "%s: element %lld of the %s is wrong", case_name(), (long long)at, what);
    free(words);
}

static void check(kind which, trial t)
{
    name_case("combiner %d of (%lld, %lld, %lld), exclusive %d, reverse %d", which, (long long)t.outer,
              (long long)t.length, (long long)t.inner, t.exclusive, t.reverse);
    int64_t size = t.outer * t.length * t.inner, lines = t.outer * t.inner;
    uint32_t *x = calloc((size_t)(2 * size + lines), sizeof *x), *scanned = x + size, *reduced = scanned + size;
    for (int64_t i = 0; i < size; i++)
        x[i] = (uint32_t)random_below(INT64_C(1) << 32);
    fold_plainly(which, t, x, scanned, reduced);

    tlf_scope *scope = tlf_scope_open();
    tlf_combiner *folding = combiner_of(which);
    tlf_array *values = tlf_from_host(fixture, TLF_U32, 3, TLF_LIST(int64_t, t.outer, t.length, t.inner), x);
    tlf_array *inputs[] = {values, tlf_int(values, KEY)};
    const tlf_scan_opts *form = TLF_OPTS(tlf_scan_opts, .exclusive = t.exclusive, .reverse = t.reverse);
    expect_words("scan", tlf_scan_with(folding, 2, inputs, 1, form), scanned, size);
    if (!t.reverse)
        expect_words("reduction", tlf_reduce_with(folding, 2, inputs, TLF_AXIS(1), NULL), reduced, lines);
    tlf_combiner_release(folding);
    tlf_scope_close(scope);
    free(x);
}

KERNEL_TEST(combiner, keeps_the_order)
{
    check(ORDERED, (trial){3, suite_is_small() ? 301 : 70001, 1, false, false});
    if (fixture_setup()->kernels == TLF_KERNELS_GPU)
        check(ORDERED, (trial){1, suite_is_small() ? 1101 : 9001, 3, false, false});
}

UNTILED_TEST(combiner, keeps_the_order_in_any_shape)
{
    static const trial TRIALS[] = {
        {1, 2000003, 1, false, false}, {1, 300001, 1, true, true},   {501, 1001, 1, false, false},
        {9001, 7, 1, true, false},     {2, 100003, 3, false, false}, {1, 20011, 36, false, true},
        {3, 5003, 100, false, false},  {2, 3, 9001, false, false},   {5, 1, 4, false, false},
        {4, 0, 3, false, false},
    };
    skip_if_small();
    for (kind which = ORDERED; which <= COMMUTING; which++)
        for (size_t i = 0; i < sizeof TRIALS / sizeof *TRIALS; i++)
            check(which, TRIALS[i]);
}

DEVICE_TEST(combiner, refusals)
{
    tlf_array *x = ARRAY(TLF_U32, DIMS(2), 1, 2), *inputs[] = {x, x};
    tlf_combiner *folding = combiner_of(ORDERED);
    EXPECT_REFUSED(tlf_scan_with(folding, 1, inputs, 0, NULL), TLF_ERROR_TYPE, "combiner", "2 inputs", "given 1");
    EXPECT_REFUSED(tlf_scan_with(folding, 2, NULL, 0, NULL), TLF_ERROR_VALUE, "combiner", "NULL");
    EXPECT_REFUSED(tlf_reduce_with(folding, 2, inputs, TLF_ALL_AXES, TLF_OPTS(tlf_reduce_opts, .skip_nan = true)),
                   TLF_ERROR_VALUE, "combiner", "skip_nan");
    EXPECT_REFUSED(tlf_reduce_with(NULL, 2, inputs, TLF_ALL_AXES, NULL), TLF_ERROR_VALUE, "reduce_with", "combiner");
    tlf_combiner_release(folding);
    tlf_combiner_release(NULL);
}
