/* Values between the points of an even grid, along one dim or two. */
#include "common/interpolate.h"

/* Along `dim`, element i lies at start + i * step. */
typedef struct grid_axis {
    const tlf_array *positions;
    int dim;
    double start, step;
} grid_axis;

static bool is_double(const tlf_array *x)
{
    return tlf_dtype_of(x) == TLF_F64 || tlf_dtype_of(x) == TLF_C128;
}

static bool check_grid_axis(const tlf_array *x, grid_axis grid)
{
    const tlf_array *p = grid.positions;
    return CHECK(type_of(x)->kind >= FLOATING && type_of(p)->kind == FLOATING && is_double(x) == is_double(p),
                 AF_ERR_ARG, "values of %s and positions of %s are not floats of one precision", type_of(x)->name,
                 type_of(p)->name) &&
           check_range(grid.dim, 0, RANK - 1, "dim") && CHECK(grid.step != 0, AF_ERR_ARG, "the grid's step is 0");
}

static bool check_batches(const tlf_array *x, const tlf_array *positions, sample_points points)
{
    bool match = true;
    for (int dim = 0; dim < RANK; dim++)
        match &=
            points.along[AXIS(dim)] || length_of(positions, dim) == 1 || length_of(positions, dim) == length_of(x, dim);
    return CHECK(match, AF_ERR_SIZE, "positions of dims %s do not broadcast over values of dims %s",
                 DIMS_TEXT(shape_of(positions)), DIMS_TEXT(shape_of(x)));
}

static tlf_array *as_indices(grid_axis grid)
{
    tlf_array *p = promoted(grid.positions);
    return grid.start == 0 && grid.step == 1 ? p : tlf_div(tlf_sub(p, tlf_real(p, grid.start)), tlf_real(p, grid.step));
}

static tlf_array *approximate(const tlf_array *x, int count, const grid_axis *grid, af_interp_type method,
                              float off_grid)
{
    sample_points points = {{NULL}};
    tlf_array *is_inside = NULL;
    for (int i = 0; i < count; i++) {
        if (!check_grid_axis(x, grid[i]) ||
            !CHECK(!points.along[AXIS(grid[i].dim)], AF_ERR_ARG, "dim %d is given twice", grid[i].dim) ||
            !check_same_dims(shape_of(grid[0].positions), shape_of(grid[i].positions)))
            return NULL;
        const tlf_array *p = points.along[AXIS(grid[i].dim)] = as_indices(grid[i]);
        tlf_array *fits = tlf_logical_and(tlf_greater_equal(p, tlf_int(p, 0)),
                                          tlf_less_equal(p, tlf_int(p, length_of(x, grid[i].dim) - 1)));
        is_inside = i > 0 ? tlf_logical_and(is_inside, fits) : fits;
    }
    if (!check_interpolation(method) || tlf_size(x) == 0 || tlf_size(is_inside) == 0)
        return filled(NO_ELEMENTS, tlf_dtype_of(x), 0);
    return check_batches(x, is_inside, points)
               ? tlf_where(is_inside, interpolate(x, points, method), tlf_real(x, off_grid))
               : NULL;
}

static tlf_array *along_one(af_array in, af_array positions, int dim, double start, double step, af_interp_type method,
                            float off_grid)
{
    return approximate(operand(in), 1, &(grid_axis){operand(positions), dim, start, step}, method, off_grid);
}

af_err af_approx1(af_array *out, af_array in, af_array positions, af_interp_type method, float off_grid)
{
    return GIVE(out, along_one(in, positions, 0, 0, 1, method, off_grid));
}

af_err af_approx1_v2(af_array *out, af_array in, af_array positions, af_interp_type method, float off_grid)
{
    return CALL(give_into(out, along_one(in, positions, 0, 0, 1, method, off_grid)));
}

af_err af_approx1_uniform(af_array *out, af_array in, af_array positions, int dim, double start, double step,
                          af_interp_type method, float off_grid)
{
    return GIVE(out, along_one(in, positions, dim, start, step, method, off_grid));
}

af_err af_approx1_uniform_v2(af_array *out, af_array in, af_array positions, int dim, double start, double step,
                             af_interp_type method, float off_grid)
{
    return CALL(give_into(out, along_one(in, positions, dim, start, step, method, off_grid)));
}

static tlf_array *along_two(af_array in, grid_axis first, grid_axis second, af_interp_type method, float off_grid)
{
    return approximate(operand(in), 2, (grid_axis[]){first, second}, method, off_grid);
}

static grid_axis by_index(af_array positions, int dim)
{
    return (grid_axis){operand(positions), dim, 0, 1};
}

af_err af_approx2(af_array *out, af_array in, af_array positions0, af_array positions1, af_interp_type method,
                  float off_grid)
{
    return GIVE(out, along_two(in, by_index(positions0, 0), by_index(positions1, 1), method, off_grid));
}

af_err af_approx2_v2(af_array *out, af_array in, af_array positions0, af_array positions1, af_interp_type method,
                     float off_grid)
{
    return CALL(give_into(out, along_two(in, by_index(positions0, 0), by_index(positions1, 1), method, off_grid)));
}

af_err af_approx2_uniform(af_array *out, af_array in, af_array positions0, int dim0, double start0, double step0,
                          af_array positions1, int dim1, double start1, double step1, af_interp_type method,
                          float off_grid)
{
    return GIVE(out, along_two(in, (grid_axis){operand(positions0), dim0, start0, step0},
                               (grid_axis){operand(positions1), dim1, start1, step1}, method, off_grid));
}

af_err af_approx2_uniform_v2(af_array *out, af_array in, af_array positions0, int dim0, double start0, double step0,
                             af_array positions1, int dim1, double start1, double step1, af_interp_type method,
                             float off_grid)
{
    return CALL(give_into(out, along_two(in, (grid_axis){operand(positions0), dim0, start0, step0},
                                         (grid_axis){operand(positions1), dim1, start1, step1}, method, off_grid)));
}
