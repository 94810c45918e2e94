/* The general kernel gives the bits that a specialised one does, for every row of the operator table. */
#include <math.h>

#include "engine/apply.h"
#include "engine/scope.h"
#include "harness/expect.h"
#include "harness/random.h"

enum { CHOICES = 12 }; /* so many operations fit in one kernel, and so share a build */

typedef struct comparison {
    tlf_dtype type;
    tlf_array *a, *b;
    int count;
    tlf_array *results[CHOICES];
    const char *names;
} comparison;

static number awkward_number(tlf_dtype type)
{
    static const double EDGES[] = {0, -0.0, 1, -1, 2, 7, 8, 33, 64, 0.5, -2.5, 1e-40, 7e4, -3e9, 1e30, INFINITY, NAN};
    if (random_one_in(2) || type == TLF_BOOL)
        return random_number(type);
    double edge = EDGES[random_below(dtype_is_inexact(type) ? COUNT_OF(EDGES) : 9)];
    return dtype_is_inexact(type) ? edge : fabs(edge);
}

static tlf_array *awkward_array(tlf_dtype type)
{
    tensor x = tensor_zeros(type, DIMS(suite_is_small() ? 3 : 500));
    for (int i = 0; i < x.size; i++)
        x.values[i] = awkward_number(type);
    tlf_array *values = to_device(tensor_cast(x, type));
    return DTYPES[type].kind == KIND_SIGNED
               ? tlf_copy(tlf_where(to_device(tensor_random(TLF_BOOL, x.shape)), values, tlf_neg(values)))
               : values;
}

/* One expression, whose row k is result k. */
static tlf_array *stacked(const comparison *c)
{
    tlf_array *row = to_device(tensor_counting(TLF_I32, DIMS(c->count, 1))), *all = c->b;
    for (int k = 0; k < c->count; k++)
        all = tlf_where(tlf_equal(row, tlf_int(row, k)), c->results[k], all);
    return all;
}

static void compare(comparison *c)
{
    name_case("%s, by rows:%s", tlf_dtype_name(c->type), c->names);
    tlf_array *interpreted = stacked(c), *compiled = stacked(c);
    fixture_specialise(true);
    tensor expected = to_host(compiled);
    fixture_specialise(false);
    EXPECT_TENSOR(interpreted, expected);
    c->count = 0;
    c->names = "";
}

static void add(comparison *c, const char *name, tlf_array *result)
{
    c->names = text("%s %s", c->names, name);
    c->results[c->count++] = tlf_cast(result, c->type);
    if (c->count == CHOICES)
        compare(c);
}

static void compare_all(tlf_dtype type)
{
    fixture_specialise(false);
    comparison c = {type, awkward_array(type), awkward_array(type), .names = ""};
    for (operator_id op = OP_CAST + 1; op < OP_COUNT; op++)
        if (OPERATORS[op].text[DTYPES[type].kind] && operator_working_type(op, type) == type)
            add(&c, OPERATORS[op].name, scoped(apply(op, (const tlf_array *[]){c.a, c.b, c.a})));
    for (tlf_dtype other = TLF_BOOL; other <= (suite_is_quick() ? TLF_U64 : TLF_C128); other++)
        if (fixture_has(other))
            add(&c, tlf_dtype_name(other), tlf_cast(c.a, other));
    if (c.count)
        compare(&c);
}

Test(general, gives_the_specialised_bits_for_the_operators)
{
    static const setup native = {"default", .general = true};
    fixture_open(suite_is_small() ? setup_named("gpu_general") : &native);
    for (tlf_dtype type = TLF_BOOL; type <= TLF_C128; type++)
        if (fixture_has(type) && (suite_is_full() || type == TLF_I8 || type == TLF_F32))
            compare_all(type);
    fixture_close();
}
