/* The work that is timed. A new case is a row in workloads.c; a new operation also has a twin in reference.c. */
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include <tilefire/tilefire.h>

enum { MAX_WORKLOADS = 80, MAX_INPUTS = 3 };

typedef struct workload workload;

typedef struct operation {
    const char *family;
    int inputs;
    /* The public call. NULL for the transpose without local memory, which is the benchmark's own kernel. */
    tlf_array *(*run)(const workload *work, tlf_array *const *inputs);
    /* Element `at` of the result, in row-major order. The inputs lie one after another in `data`. */
    double (*expect)(const workload *work, const float *data, int64_t at);
    double tolerance; /* relative */
    /* Turns the inputs into what the operation takes, before the clock starts. May be NULL. */
    void (*prepare)(const workload *work, tlf_array **inputs);
    bool has_no_tile;
    /* For work that is bound by arithmetic: the multiplications and additions in it. Otherwise NULL. */
    double (*flops)(const workload *work);
    bool has_bare_sgemm; /* CLBlast, called directly, takes turns with it */
} operation;

struct workload {
    const char *name;
    const operation *operation;
    int64_t rows,
        columns; /* of each input; for wrap, of the image that it makes; for conv2d, of all its planes stacked */
    int axis;
    int window; /* or the width of a border, or how many top-k takes, or the number of bins */
    struct {
        tlf_array *(*device)(const tlf_array *);
        double (*host)(double);
    } function;
    tlf_op op;
    bool patch_columns;
    bool has_gaps; /* a rolling window need not be whole, so its values are counted */
    bool no_tile;  /* a stencil does without local memory */
    bool headline; /* stands for its family in a quick sweep */
    int probes;    /* fewer than usual, where each one takes the host a pass over the input */
};

/* What the letters in the cases' names stand for. */
typedef struct sizes {
    int64_t side;   /* S, and N is its square */
    int64_t keys;   /* K, to sort */
    int64_t matrix; /* M, the side of a product */
} sizes;

sizes workload_sizes(int64_t side, bool is_gpu);

/* Fills `list` with the cases, and returns how many there are. */
int workloads_list(workload list[MAX_WORKLOADS], const sizes *size);

/* Cuts the inputs of `work` from the start of the vector `data`. They belong to the open scope. */
void workload_inputs(const workload *work, const tlf_array *data, tlf_array *inputs[MAX_INPUTS]);

/* How long that vector must be. */
int64_t workload_reads(const workload *work);

/* The number of patches along an axis of this length. */
static inline int64_t workload_patches(const workload *work, int64_t length)
{
    return length - work->window + 1;
}

/* Where "take of rows" finds each row: an odd step through a power of two visits them all. */
enum { ROW_STEP = 4099 };

/* A new run of keys starts wherever the second input is below this, so runs are about 100 long. */
#define RUN_START_CHANCE 0.01F

/* conv2d's images are square, and are padded so that they keep their size. It makes as many channels as it reads. */
enum { CONV_IMAGES = 8, CONV_CHANNELS = 32 };

#endif
