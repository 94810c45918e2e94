#include "fold/combine_reference.h"

const reducer reducers[FOLD_KINDS] = {
    {"sum", tlf_sum, .takes_dtype = true},
    {"prod", tlf_prod, .takes_dtype = true},
    {"min", tlf_min, .orders = true},
    {"max", tlf_max, .orders = true},
    {"argmin", tlf_argmin, .orders = true},
    {"argmax", tlf_argmax, .orders = true},
    {"count_nonzero", .call = tlf_count_nonzero},
    {"any", .call = tlf_any},
    {"all", .call = tlf_all},
    {"mean", tlf_mean, .takes_dtype = true},
    {"var", tlf_var, .takes_dtype = true},
    {"std", tlf_std, .takes_dtype = true},
};

/* The type that the input is cast to. */
static tlf_dtype working_type(fold_kind kind, tlf_dtype type, tlf_dtype asked)
{
    if (asked != TLF_DTYPE_AUTO)
        return asked;
    if (is_inexact(type) || !reducers[kind].takes_dtype)
        return type;
    if (kind == FOLD_SUM || kind == FOLD_PROD)
        return is_unsigned(type) ? TLF_U64 : TLF_I64;
    return fixture_type(TLF_F64);
}

static tlf_dtype result_type(fold_kind kind, tlf_dtype working)
{
    if (kind == FOLD_ARGMIN || kind == FOLD_ARGMAX || kind == FOLD_COUNT_NONZERO)
        return TLF_I64;
    if (kind == FOLD_ANY || kind == FOLD_ALL)
        return TLF_BOOL;
    return kind == FOLD_VAR || kind == FOLD_STD ? real_type(working) : working;
}

typedef struct fold {
    fold_kind kind;
    tlf_dtype type;
    bool skip_nan;
    int64_t seen, count; /* with and without what was skipped */
    int64_t nonzero, inexact_factors, position;
    number value;          /* the sum, the product, the extreme, or for a variance the mean */
    long double magnitude; /* the sum of |x|, or for a variance of |x|^2 */
    long double m2;
} fold;

static bool seeks_minimum(fold_kind kind)
{
    return kind == FOLD_MIN || kind == FOLD_ARGMIN;
}

static fold fold_start(fold_kind kind, tlf_dtype type, bool skip_nan)
{
    fold f = {.kind = kind, .type = type, .skip_nan = skip_nan, .value = kind == FOLD_PROD};
    if (reducers[kind].orders && skip_nan && is_inexact(type))
        f.value = NAN;
    else if (reducers[kind].orders)
        f.value = seeks_minimum(kind) ? highest_of(type) : lowest_of(type);
    if (reducers[kind].orders && is_complex(type))
        f.value = complex_of(creall(f.value), creall(f.value));
    return f;
}

static bool is_new_extreme(const fold *f, number x)
{
    if (f->count == 1 || is_nan(f->value))
        return f->count == 1;
    return is_nan(x) || (seeks_minimum(f->kind) ? is_less(x, f->value) : is_less(f->value, x));
}

static void fold_add(fold *f, number x)
{
    f->seen++;
    if (f->skip_nan && is_nan(x))
        return;
    f->count++;
    f->nonzero += x != 0;
    if (reducers[f->kind].orders) {
        if (is_new_extreme(f, x)) {
            f->value = x;
            f->position = f->seen - 1;
        }
    } else if (!is_inexact(f->type)) {
        uint64_t a = number_bits(f->value), b = number_bits(x);
        f->value = number_wrap(f->kind == FOLD_PROD ? a * b : a + b, f->type);
    } else if (f->kind == FOLD_PROD) {
        f->value *= x;
        f->inexact_factors += x * x != 1 && x * x != -1;
    } else if (f->kind == FOLD_VAR || f->kind == FOLD_STD) {
        number from_old_mean = x - f->value;
        f->value += from_old_mean / f->count;
        f->m2 += creall(from_old_mean * conjl(x - f->value));
        f->magnitude += creall(x * conjl(x));
    } else {
        f->value += x;
        f->magnitude += fabsl(creall(x)) + fabsl(cimagl(x));
    }
}

typedef struct estimate {
    number value;
    long double error;
} estimate;

/* Pairwise summation rounds once for each level of its tree, and a few dozen times in the runs at its leaves. */
static long double pairwise_error(const fold *f)
{
    return step_error(f->type) * (16 + 64 - __builtin_clzll(f->seen + 1));
}

/* Chan, Golub and LeVeque: an updating formula loses the data's condition number, and not its square. */
static estimate variance_of(const fold *f, double ddof)
{
    long double relative = pairwise_error(f), divisor = fmaxl(f->count - ddof, 0);
    long double error = relative * (sqrtl(f->m2 * f->magnitude) + relative * f->magnitude);
    return (estimate){f->count ? f->m2 / divisor : NAN, error / divisor};
}

static estimate root_of(estimate square)
{
    long double x = creall(square.value), root = sqrtl(x);
    return (estimate){root, fmaxl(sqrtl(x + square.error) - root, root - sqrtl(fmaxl(x - square.error, 0)))};
}

static estimate fold_result(const fold *f, double ddof)
{
    switch (f->kind) {
    case FOLD_SUM:
        return (estimate){f->value, pairwise_error(f) * f->magnitude};
    case FOLD_PROD:
        return (estimate){f->value, 2 * step_error(f->type) * f->inexact_factors * cabsl(f->value)};
    case FOLD_ARGMIN:
    case FOLD_ARGMAX:
        return (estimate){f->position, 0};
    case FOLD_COUNT_NONZERO:
        return (estimate){f->nonzero, 0};
    case FOLD_ANY:
        return (estimate){f->nonzero > 0, 0};
    case FOLD_ALL:
        return (estimate){f->nonzero == f->count, 0};
    case FOLD_MEAN:
        return (estimate){f->value / (long double)f->count, pairwise_error(f) * f->magnitude / f->count};
    case FOLD_VAR:
        return variance_of(f, ddof);
    case FOLD_STD:
        return root_of(variance_of(f, ddof));
    default:
        return (estimate){f->value, 0};
    }
}

static void fold_write(const fold *f, double ddof, tensor *result, int64_t position)
{
    estimate answer = fold_result(f, ddof);
    result->values[position] = answer.value;
    if (is_inexact(result->type) && !reducers[f->kind].orders) {
        long double size = fabsl(creall(answer.value)) + fabsl(cimagl(answer.value));
        result->slack[position] = answer.error + storage_error(result->type, size);
    }
}

bool axes_include(tlf_axes axes, int axis, int rank)
{
    return axes & (TLF_ALL_AXES | TLF_AXIS(axis) | TLF_AXIS(axis - rank));
}

tensor reference_reduce(fold_kind kind, tensor x, tlf_axes axes, const tlf_reduce_opts *opts)
{
    x = tensor_cast(x, working_type(kind, x.type, opts->dtype));

    /* An index of x has one part over the kept axes and one over the reduced. */
    extent kept = x.shape, reduced = x.shape, shape = {0};
    int64_t strides[TLF_MAX_RANK] = {0}, stride = 1;
    for (int axis = x.shape.rank - 1; axis >= 0; axis--) {
        strides[axis] = stride;
        stride *= x.shape.dims[axis];
    }
    for (int axis = 0; axis < x.shape.rank; axis++) {
        bool goes = axes_include(axes, axis, x.shape.rank);
        (goes ? &kept : &reduced)->dims[axis] = 1;
        if (!goes || opts->keepdims)
            shape.dims[shape.rank++] = kept.dims[axis];
    }

    tensor result = tensor_within(tensor_zeros(result_type(kind, x.type), shape), 0);
    int64_t length = extent_size(reduced);
    for (int64_t i = 0; i < result.size; i++) {
        int64_t first = extent_address(&kept, strides, i);
        fold f = fold_start(kind, x.type, opts->skip_nan);
        for (int64_t j = 0; j < length; j++)
            fold_add(&f, x.values[first + extent_address(&reduced, strides, j)]);
        fold_write(&f, opts->ddof, &result, i);
    }
    return result;
}

/* `keys` is a vector, or NULL for one run. */
static bool starts_run(const tensor *keys, int64_t along, int64_t before)
{
    if (!keys || before < 0 || before == keys->size)
        return false;
    return keys->values[along] != keys->values[before] &&
           !(is_nan(keys->values[along]) && is_nan(keys->values[before]));
}

/* Positions count along the whole axis. */
static void write_in_run(fold f, double ddof, int64_t start, int direction, tensor *result, int64_t position)
{
    f.position = start + direction * f.position;
    fold_write(&f, ddof, result, position);
}

tensor reference_scan(fold_kind kind, const tensor *keys, tensor x, int axis, const tlf_scan_opts *opts)
{
    x = tensor_cast(x, working_type(kind, x.type, opts->dtype));
    axis += axis < 0 ? x.shape.rank : 0;
    int64_t length = x.shape.dims[axis];
    int direction = opts->reverse ? -1 : 1;

    tensor result = tensor_within(tensor_zeros(result_type(kind, x.type), x.shape), 0);
    for (int64_t line = 0; line * length < x.size; line++) {
        fold f = fold_start(kind, x.type, opts->skip_nan);
        int64_t start = opts->reverse ? length - 1 : 0;
        for (int64_t along = start; along >= 0 && along < length; along += direction) {
            int64_t position = line_position(x.shape, axis, line, along);
            if (starts_run(keys, along, along - direction)) {
                f = fold_start(kind, x.type, opts->skip_nan);
                start = along;
            }
            if (opts->exclusive)
                write_in_run(f, 0, start, direction, &result, position);
            fold_add(&f, x.values[position]);
            if (!opts->exclusive)
                write_in_run(f, 0, start, direction, &result, position);
        }
    }
    return result;
}

tensor reference_run_keys(tensor keys)
{
    tensor firsts = tensor_zeros(keys.type, keys.shape);
    firsts.size = 0;
    for (int64_t i = 0; i < keys.size; i++)
        if (i == 0 || starts_run(&keys, i, i - 1))
            firsts.values[firsts.size++] = keys.values[i];
    firsts.shape = DIMS(firsts.size);
    return firsts;
}

tensor reference_reduce_runs(fold_kind kind, tensor keys, tensor x, int axis, const tlf_reduce_opts *opts)
{
    x = tensor_cast(x, working_type(kind, x.type, opts->dtype));
    extent shape = x.shape;
    shape.dims[axis] = reference_run_keys(keys).size;
    tensor result = tensor_within(tensor_zeros(result_type(kind, x.type), shape), 0);
    for (int64_t line = 0; line * keys.size < x.size; line++) {
        for (int64_t run = 0, along = 0; along < keys.size; run++) {
            fold f = fold_start(kind, x.type, opts->skip_nan);
            int64_t start = along;
            do
                fold_add(&f, x.values[line_position(x.shape, axis, line, along++)]);
            while (along < keys.size && !starts_run(&keys, along, along - 1));
            write_in_run(f, opts->ddof, start, 1, &result, line_position(shape, axis, line, run));
        }
    }
    return result;
}
