/* Smoothing that keeps edges: the bilateral filter, mean shift and anisotropic diffusion. */
#include <float.h>
#include <math.h>

#include "embedded.h"
#include "image/pixels.h"

static tlf_array *apply_stencil(const tlf_array *images, const char *body, int64_t radius, int count,
                                const tlf_parameter *parameters)
{
    return tlf_stencil(
        images, body, 2, (int64_t[]){radius, radius},
        TLF_OPTS(tlf_stencil_opts, .border = TLF_BORDER_EDGE, .parameter_count = count, .parameters = parameters));
}

static int64_t radius_for(float sigma)
{
    return (int64_t)fminf(fmaxf(1.5f * sigma, 1), 0x1p60f);
}

static tlf_array *bilateral(const tlf_array *images, float spatial_sigma, float chromatic_sigma)
{
    if (!check_images(images))
        return NULL;
    spatial_sigma = fminf(spatial_sigma, 11.5f);
    int64_t radius = radius_for(spatial_sigma);
    const tlf_parameter parameters[] = {{"radius", tlf_int(images, radius)},
                                        {"spatial_rate", tlf_real(images, gaussian_rate(spatial_sigma))},
                                        {"chromatic_rate", tlf_real(images, gaussian_rate(chromatic_sigma))}};
    return apply_stencil(promoted(images), embedded_bilateral_cl, radius, COUNT_OF(parameters), parameters);
}

af_err af_bilateral(af_array *out, af_array in, float spatial_sigma, float chromatic_sigma, bool is_color)
{
    (void)is_color;
    return GIVE(out, bilateral(operand(in), spatial_sigma, chromatic_sigma));
}

/* A window may wander any distance from its pixel, so this is a kernel and not a stencil. */
static tlf_array *seek_modes(tlf_array *images, int64_t radius, float chromatic_sigma, unsigned iterations,
                             bool is_color)
{
    enum { GROUP = 64 };
    int64_t pixels = tlf_size(images) / (is_color ? 3 : 1);
    tlf_array *modes = tlf_empty(call_context(), tlf_dtype_of(images), RANK, shape_of(images).axes);
    tlf_array *arguments[] = {modes,
                              images,
                              tlf_int(images, pixels),
                              tlf_int(images, length_of(images, 0)),
                              tlf_int(images, length_of(images, 1)),
                              tlf_int(images, radius),
                              tlf_real(images, chromatic_sigma * chromatic_sigma),
                              tlf_int(images, iterations)};
    const tlf_define defines[] = {{"T", tlf_dtype_of(images) == TLF_F64 ? "double" : "float"},
                                  {"CHANNELS", is_color ? "3" : "1"}};
    tlf_kernel *kernel =
        tlf_kernel_build(call_context(), embedded_mean_shift_cl, "mean_shift", COUNT_OF(defines), defines);
    tlf_kernel_run(kernel, 1, (int64_t[]){(pixels + GROUP - 1) / GROUP * GROUP}, (int64_t[]){GROUP},
                   COUNT_OF(arguments), arguments);
    tlf_kernel_release(kernel);
    return modes;
}

static tlf_array *mean_shift(const tlf_array *images, float spatial_sigma, float chromatic_sigma, unsigned iterations,
                             bool is_color)
{
    if (!CHECK(spatial_sigma >= 0 && chromatic_sigma >= 0, AF_ERR_ARG,
               "the sigmas are %g and %g, and neither may be below 0", spatial_sigma, chromatic_sigma) ||
        !check_range(iterations, 1, UINT32_MAX, "the count of iterations") || !check_images(images) ||
        !CHECK(!is_color || length_of(images, 2) == 3, AF_ERR_SIZE,
               "the image has dims %s, and dim 2, the channels, must be 3", DIMS_TEXT(shape_of(images))))
        return NULL;
    return as_type(seek_modes(promoted(images), radius_for(spatial_sigma), chromatic_sigma, iterations, is_color),
                   tlf_dtype_of(images));
}

af_err af_mean_shift(af_array *out, af_array in, float spatial_sigma, float chromatic_sigma, unsigned iterations,
                     bool is_color)
{
    return GIVE(out, mean_shift(operand(in), spatial_sigma, chromatic_sigma, iterations, is_color));
}

/* For each image, the squared gradient at which the flow is much reduced. It is above 0 even if the image is flat. */
static tlf_array *edge_scales(const tlf_array *images, double conductance)
{
    tlf_array *squares = filled(shape_of(images), tlf_dtype_of(images), 0);
    for (int dim = 0; dim < 2; dim++)
        if (length_of(images, dim) > 1)
            squares = tlf_add(squares, tlf_square(tlf_gradient(images, AXIS(dim), 1)));
    tlf_array *scales = tlf_mul(tlf_mean(squares, EACH_IMAGE), tlf_real(images, 2 * conductance * conductance));
    return tlf_maximum(scales, tlf_real(images, FLT_MIN));
}

static tlf_array *diffuse(const tlf_array *given, float timestep, float conductance, unsigned iterations,
                          af_flux_function flux, af_diffusion_eq equation)
{
    if (!check_images(given) || !check_positive(conductance, "the conductance") ||
        !check_range(iterations, 1, UINT32_MAX, "the count of iterations") ||
        !check_range(flux, AF_FLUX_DEFAULT, AF_FLUX_EXPONENTIAL, "flux function") ||
        !check_range(equation, AF_DIFFUSION_DEFAULT, AF_DIFFUSION_MCDE, "diffusion equation"))
        return NULL;
    tlf_array *images = tlf_copy(promoted(given));
    bool by_curvature = equation == AF_DIFFUSION_MCDE;
    for (unsigned i = 0; i < iterations && all_well(); i++) {
        tlf_scope *scope = tlf_scope_open();
        const tlf_parameter parameters[] = {
            {"scales", edge_scales(images, conductance)},
            {"image_size", tlf_full(call_context(), TLF_I64, 0, NULL, length_of(images, 0) * length_of(images, 1))},
            {"timestep", tlf_real(images, timestep)},
            {"by_curvature", tlf_int(images, by_curvature)},
            {"is_quadratic", tlf_int(images, flux == AF_FLUX_QUADRATIC && !by_curvature)}};
        tlf_assign(images, apply_stencil(images, embedded_diffusion_cl, 1, COUNT_OF(parameters), parameters));
        tlf_scope_close(scope);
    }
    return images;
}

af_err af_anisotropic_diffusion(af_array *out, af_array in, float timestep, float conductance, unsigned iterations,
                                af_flux_function flux, af_diffusion_eq equation)
{
    return GIVE(out, diffuse(operand(in), timestep, conductance, iterations, flux, equation));
}
