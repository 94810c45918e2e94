/* The program that the general kernel runs. The host and the device both read this file. */
#ifndef TILEFIRE_KERNELS_ELEMENTWISE_GENERAL_ARGUMENTS_H
#define TILEFIRE_KERNELS_ELEMENTWISE_GENERAL_ARGUMENTS_H

/* With these, the arguments just fit in the 1024 bytes that OpenCL promises. */
enum { GENERAL_STEPS = 64, GENERAL_LEAVES = 8, GENERAL_SCALARS = 16, GENERAL_RANK = 5 };

/* What a step can do besides the operators of core/operators.h, whose numbers are lower, and what its operands are. */
enum {
    STEP_LOAD = 104, /* a leaf */
    STEP_POSITION,   /* a leaf */
    STEP_SCALAR,     /* a scalar */
    STEP_GATHER,     /* the step that gave the place */
    STEP_STORE,      /* none: it stores the step before, and is the last */
    STEP_CAST,       /* plus the type that it casts to; the step that it casts */
};

/* `dtype` is the type that it works in. */
#define STEP_CODE(action, dtype) ((dtype) << 7 | (action))

typedef struct Step {
    unsigned short code;
    unsigned char dtype; /* of its value */
    unsigned char operands[3];
} Step;

typedef struct Steps {
    Step at[GENERAL_STEPS];
} Steps;

#endif
