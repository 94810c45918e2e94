/* Gathers and scatters by integer arrays of every type, in every place among the subscripts. */
#include "array/index_reference.h"
#include "harness/random.h"
#include "harness/sweep.h"

enum { GET, SET, OPERATION_COUNT };
enum { INDEX_TYPE_COUNT = TLF_U64 - TLF_I8 + 1 };
enum { ELEMENTS, ROWS, COLUMNS, ADJACENT, APART, ALONG_AXIS, PATH_COUNT };

/* In a pattern, `a` and `b` are the arrays, `:` is a whole axis and `r` a reversed one. Many indices into a short axis
 * repeat, so that the order of the writes shows. */
static const struct problem {
    int path;
    const char *pattern;
    extent shape, indices[2];
} problems[] = {
    {ELEMENTS, "a", EXTENT(1000), {EXTENT(333)}},
    {ELEMENTS, "a", EXTENT(7), {EXTENT(1025)}},
    {ELEMENTS, "a", EXTENT(50000), {EXTENT(70001)}},
    {ELEMENTS, "a", EXTENT(1), {EXTENT(70001)}},
    {ELEMENTS, "a", EXTENT(5), {{0}}},
    {ELEMENTS, "a", EXTENT(5), {EXTENT(0)}},
    {ROWS, "a:", EXTENT(23, 37), {EXTENT(31)}},
    {ROWS, "a:", EXTENT(100, 3), {EXTENT(20, 11)}},
    {ROWS, "a:", EXTENT(5, 9001), {EXTENT(7)}},
    {ROWS, "a:", EXTENT(5, 0), {EXTENT(7)}},
    {COLUMNS, ":a", EXTENT(19, 41), {EXTENT(53)}},
    {COLUMNS, ":a", EXTENT(3001, 5), {EXTENT(9)}},
    {COLUMNS, ":a", EXTENT(0, 5), {EXTENT(9)}},
    {ADJACENT, "rab:", EXTENT(3, 5, 6, 7), {EXTENT(8, 1), EXTENT(9)}},
    {ADJACENT, "ab", EXTENT(120, 127), {EXTENT(30001), EXTENT(30001)}},
    {APART, ":arb", EXTENT(3, 5, 6, 7), {EXTENT(4, 11), EXTENT(11)}},
    {APART, "a:b", EXTENT(9, 300, 4), {EXTENT(101), EXTENT(1)}},
    {ALONG_AXIS, ":a", EXTENT(17, 29), {EXTENT(17, 40)}},
    {ALONG_AXIS, "a:", EXTENT(100, 301), {EXTENT(77, 301)}},
    {ALONG_AXIS, ":a:", EXTENT(3, 10, 5), {EXTENT(1, 12, 5)}},
};

static bool admits(const trial *t)
{
    return t->operation == GET || t->layout != BROADCAST;
}

static tensor random_indices(tlf_dtype type, extent shape, int64_t length)
{
    int64_t low = (int64_t)fmaxl(-length, lowest_of(type)), high = (int64_t)fminl(length - 1, highest_of(type));
    tensor indices = tensor_zeros(type, shape);
    for (int64_t i = 0; i < indices.size; i++)
        indices.values[i] = low + random_below(high - low + 1);
    return indices;
}

/* The subscripts of a problem, and the positions that they pick. */
typedef struct request {
    int count, axis;
    tlf_subscript subscripts[4];
    tensor positions;
} request;

static request request_for(const trial *t, const struct problem *p)
{
    request r = {0};
    tensor indices[2] = {0};
    for (; p->pattern[r.count]; r.count++) {
        char letter = p->pattern[r.count];
        r.subscripts[r.count] = (tlf_subscript)TLF_RANGE(TLF_EDGE, TLF_EDGE, letter == 'r' ? -1 : 1);
        if (letter == 'a' || letter == 'b') {
            tensor *values = &indices[letter - 'a'];
            *values = random_indices(TLF_I8 + t->option, p->indices[letter - 'a'], p->shape.dims[r.count]);
            tlf_array *array = letter == 'a' ? trial_input(*values, t->layout)->array : to_device(*values);
            r.subscripts[r.count] = (tlf_subscript)TLF_BY(array);
            r.axis = r.count;
        }
    }
    r.positions = p->path == ALONG_AXIS ? positions_along_axis(p->shape, r.axis, indices[0])
                                        : positions_picked(p->shape, r.count, r.subscripts, indices);
    return r;
}

static void check(const trial *t, const struct problem *p)
{
    trial_begin(t, p->shape,
                text("%s [%s] by %s %s", t->operation == GET ? "get" : "set", p->pattern,
                     tlf_dtype_name(TLF_I8 + t->option), extent_text(p->indices[0])));
    tensor x = tensor_random(t->type, p->shape);
    placement *input = trial_input(x, t->layout);
    request r = request_for(t, p);
    const tlf_array *indices = r.subscripts[r.axis].array;
    if (t->operation == GET) {
        tensor expected = reference_get(x, r.positions);
        poison_pool(expected);
        EXPECT_TENSOR(p->path == ALONG_AXIS ? tlf_take_along_axis(input->array, r.axis, indices)
                                            : tlf_get(input->array, r.count, r.subscripts),
                      expected);
    } else {
        tensor values = tensor_random(t->type, r.positions.shape);
        tlf_array *source = trial_input(values, t->layout)->array;
        EXPECT_OK(p->path == ALONG_AXIS ? tlf_put_along_axis(input->array, r.axis, indices, source)
                                        : tlf_set(input->array, r.count, r.subscripts, source));
        placement_written(input, reference_set(x, r.positions, values));
    }
    trial_end();
}

static void run(const trial *t)
{
    for (const struct problem *p = problems; p < problems + COUNT_OF(problems); p++)
        if (p->path == t->path && affordable(2 * (extent_size(p->shape) + extent_size(p->indices[0]))))
            check(t, p);
}

static const sweep picks = {
    .operation_count = OPERATION_COUNT,
    .option_count = INDEX_TYPE_COUNT,
    .path_count = PATH_COUNT,
    .quick = BY_OPERATION,
    .untiled = true,
    .admits = admits,
    .run = run,
};

UNTILED_SWEEP(index, picks)
