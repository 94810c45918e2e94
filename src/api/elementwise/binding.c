#include <tilefire/tilefire.h>

#include "engine/scope.h"

static bool check_function(tlf_binary_function *function, const char *operation)
{
    return function || conclude(operation, FAIL(TLF_ERROR_VALUE, "the function is NULL")) == TLF_OK;
}

/* Errors are the function's own, and carry its name. */
static tlf_array *with_number(tlf_binary_function *function, const tlf_array *x, tlf_array *number, bool number_first)
{
    tlf_array *result = number_first ? function(number, x) : function(x, number);
    tlf_release(number);
    return result;
}

tlf_array *tlf_with_int(tlf_binary_function *function, const tlf_array *x, int64_t number, bool number_first)
{
    return x && check_function(function, "with_int") ? with_number(function, x, tlf_int(x, number), number_first)
                                                     : NULL;
}

tlf_array *tlf_with_real(tlf_binary_function *function, const tlf_array *x, double number, bool number_first)
{
    return x && check_function(function, "with_real") ? with_number(function, x, tlf_real(x, number), number_first)
                                                      : NULL;
}

static bool check_in_place(const tlf_array *x, const tlf_array *result)
{
    if (DTYPES[result->dtype].kind > DTYPES[x->dtype].kind)
        return FAIL(TLF_ERROR_TYPE, "a result of %s cannot be stored in place in %s", DTYPES[result->dtype].name,
                    DTYPES[x->dtype].name);
    return shape_equal(&result->shape, &x->shape) ||
           FAIL(TLF_ERROR_VALUE, "a result of shape %s cannot be stored in place in shape %s",
                SHAPE_TEXT(&result->shape), SHAPE_TEXT(&x->shape));
}

/* The wider result is let go first, or it would wait to read what is being written. */
static bool update(tlf_array *x, tlf_array *result)
{
    bool fits = check_in_place(x, result);
    if (fits && result->dtype != x->dtype) {
        tlf_array *narrowed = tlf_cast(result, x->dtype);
        tlf_release(result);
        return tlf_assign(x, narrowed) == TLF_OK;
    }
    fits = fits && tlf_assign(x, result) == TLF_OK;
    tlf_release(result);
    return fits;
}

tlf_status tlf_update(tlf_binary_function *function, tlf_array *x, const tlf_array *operand)
{
    tlf_array *result = x && operand && check_function(function, "update") ? function(x, operand) : NULL;
    return result ? COMPOSE_STATUS("update", update(x, result)) : conclude_null("update", "array");
}
