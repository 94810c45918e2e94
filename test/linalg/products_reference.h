/* Sums of products, term by term, with the error that summing them in order allows. */
#ifndef TEST_LINALG_PRODUCTS_REFERENCE_H
#define TEST_LINALG_PRODUCTS_REFERENCE_H

#include "array/move_reference.h"

/* Of one type and one rank, at least 2. Leading axes broadcast. */
tensor reference_matmul(tensor a, tensor b);

/* (B, C, H, W) and (F, C / groups, h, w). The window in `p` is not read. */
tensor reference_conv2d(tensor images, tensor filters, patching p);

#endif
