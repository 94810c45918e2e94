/* What Python does not reach of the functions in test_vector_products.py, and enough of the rest for the sanitizers. */
#include "harness/expect.h"

DEVICE_TEST(vector_products, small_cases)
{
    tlf_array *a = ARRAY(TLF_F32, DIMS(2, 2), 1, 2, 3, 4), *v = ARRAY(TLF_F32, DIMS(2), 1, 10);
    EXPECT_ARRAY(tlf_inner(a, v), TLF_F32, DIMS(2), 21, 43);
    EXPECT_ARRAY(tlf_matvec(a, v), TLF_F32, DIMS(2), 21, 43);
    EXPECT_ARRAY(tlf_vecmat(v, a), TLF_F32, DIMS(2), 31, 42);
    EXPECT_SCALAR(tlf_vdot(a, tlf_swap_axes(a, 0, 1)), TLF_F32, 29);
    EXPECT_ARRAY(tlf_kron(v, a), TLF_F32, DIMS(2, 4), 1, 2, 10, 20, 3, 4, 30, 40);
}

DEVICE_TEST(vector_products, cross_along_a_leading_axis)
{
    tlf_array *columns = ARRAY(TLF_F32, DIMS(3, 2), 1, 0, 0, 2, 0, 0), *z = ARRAY(TLF_F32, DIMS(3), 0, 0, 1);
    EXPECT_ARRAY(tlf_cross(columns, z, 0), TLF_F32, DIMS(3, 2), 0, 2, -1, 0, 0, 0);
    EXPECT_REFUSED(tlf_cross(columns, z, 1), TLF_ERROR_INDEX, "cross", "axis 1");
}
