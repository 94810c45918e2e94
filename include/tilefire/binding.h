/* For bindings to other languages, where each call costs more than the work in it. Each of these does in one call what
 * takes several, and means just the same. */
#ifndef TILEFIRE_BINDING_H
#define TILEFIRE_BINDING_H

#include <tilefire/index.h>

/* Such as tlf_add. */
typedef tlf_array *tlf_binary_function(const tlf_array *a, const tlf_array *b);

/* function(x, number), with the number as a weak scalar; or with `number_first`, function(number, x). */
TLF_API tlf_array *tlf_with_int(tlf_binary_function *function, const tlf_array *x, int64_t number, bool number_first);
TLF_API tlf_array *tlf_with_real(tlf_binary_function *function, const tlf_array *x, double number, bool number_first);

/* x = function(x, operand), by the rules of NumPy's `x += operand`: the result must have the shape of `x`, and a type
 * of the same kind or of an earlier one among bool, unsigned, signed, float and complex. */
TLF_API tlf_status tlf_update(tlf_binary_function *function, tlf_array *x, const tlf_array *operand);

/* As tlf_get, but never a view: later writes to either do not reach the other. */
TLF_API tlf_array *tlf_get_value(const tlf_array *x, int count, const tlf_subscript *subscripts);

#endif
