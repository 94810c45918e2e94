#include "api/fft/roots.h"

#include "backend/fft.h"
#include "engine/scope.h"

tlf_array *unit_roots(const tlf_array *exponents, int64_t order, tlf_dtype dtype)
{
    expression in;
    if (!exponents || !array_input(exponents, TLF_I64, "unit_roots", &in))
        return NULL;
    tlf_array *roots = scoped(array_new(exponents->context, dtype, &exponents->shape));
    bool queued = roots && launch_unit_roots(roots->context, array_buffer(roots), dtype, &in, order);
    expression_release(&in);
    return queued ? roots : NULL;
}
