#include <tilefire/elementwise.h>

#include "api/apply.h"

static tlf_array *weak(const char *operation, const tlf_array *like, weak_number value)
{
    return like ? deliver(operation, weak_scalar(like->context, value)) : NULL;
}

tlf_array *tlf_int(const tlf_array *like, int64_t value)
{
    return weak("int", like, (weak_number){TLF_I64, .integer = (uint64_t)value});
}

tlf_array *tlf_uint(const tlf_array *like, uint64_t value)
{
    return weak("uint", like, (weak_number){TLF_U64, .integer = value});
}

tlf_array *tlf_real(const tlf_array *like, double value)
{
    return weak("real", like, (weak_number){TLF_F64, .real = value});
}

tlf_array *tlf_complex(const tlf_array *like, double real, double imaginary)
{
    return weak("complex", like, (weak_number){TLF_C128, .real = real, .imaginary = imaginary});
}

tlf_array *tlf_cast(const tlf_array *a, tlf_dtype dtype)
{
    return a ? deliver("cast", apply_cast(a, dtype)) : NULL;
}

tlf_array *tlf_where(const tlf_array *condition, const tlf_array *a, const tlf_array *b)
{
    return condition && a && b ? deliver("where", apply(OP_WHERE, (const tlf_array *[]){condition, a, b})) : NULL;
}

static tlf_array *unary(operator_id op, const tlf_array *a)
{
    return a ? deliver(OPERATORS[op].name, apply(op, &a)) : NULL;
}

static tlf_array *binary(operator_id op, const tlf_array *a, const tlf_array *b)
{
    return a && b ? deliver(OPERATORS[op].name, apply(op, (const tlf_array *[]){a, b})) : NULL;
}

tlf_array *tlf_add(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_ADD, a, b);
}

tlf_array *tlf_sub(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_SUB, a, b);
}

tlf_array *tlf_mul(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_MUL, a, b);
}

tlf_array *tlf_neg(const tlf_array *a)
{
    return unary(OP_NEG, a);
}

tlf_array *tlf_div(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_DIV, a, b);
}

tlf_array *tlf_floor_div(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_FLOOR_DIV, a, b);
}

tlf_array *tlf_remainder(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_REMAINDER, a, b);
}

tlf_array *tlf_abs(const tlf_array *a)
{
    return unary(OP_ABS, a);
}

tlf_array *tlf_sqrt(const tlf_array *a)
{
    return unary(OP_SQRT, a);
}

tlf_array *tlf_minimum(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_MINIMUM, a, b);
}

tlf_array *tlf_maximum(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_MAXIMUM, a, b);
}

tlf_array *tlf_equal(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_EQUAL, a, b);
}

tlf_array *tlf_not_equal(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_NOT_EQUAL, a, b);
}

tlf_array *tlf_less(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_LESS, a, b);
}

tlf_array *tlf_less_equal(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_LESS_EQUAL, a, b);
}

tlf_array *tlf_greater(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_GREATER, a, b);
}

tlf_array *tlf_greater_equal(const tlf_array *a, const tlf_array *b)
{
    return binary(OP_GREATER_EQUAL, a, b);
}
