/* The statements that the general kernel runs, as words of 32 bits. The host and the device both read this file.
 *
 * A statement is a header, the dims of every axis but the first, and then its steps. A step is one word, and those that
 * read or write memory are followed by a layout: an offset, and a stride for each axis. */
#ifndef TILEFIRE_KERNELS_COMMON_STATEMENT_WORDS_H
#define TILEFIRE_KERNELS_COMMON_STATEMENT_WORDS_H

enum { GENERAL_VALUES = 64, GENERAL_RANK = 16, MOST_TERMS = 1024 };

/* The header is the number of elements, and then these bytes. A statement that sums adds up its last step, and writes
 * that to the start of `buffer`. */
enum { HEADER_WORDS = 2 };
#define HEADER(words, rank, sum, buffer) ((words) | (rank) << 8 | (sum) << 16 | (buffer) << 24)
#define WORDS_OF(header) ((header)&255)
#define RANK_OF(header) ((header) >> 8 & 255)
#define SUM_OF(header) ((header) >> 16 & 255)
#define BUFFER_OF(header) ((header) >> 24)
enum { NO_SUM, SUM_INTEGERS, SUM_F32, SUM_F64 };

/* What a step can do besides the operators of core/operators.h, whose numbers are lower, and what its operands are. */
enum {
    STEP_LOAD = 224, /* a buffer */
    STEP_POSITION,   /* none, but it has a layout */
    STEP_SCALAR,     /* none; the value follows */
    STEP_GATHER,     /* a buffer, and the step that gave the place */
    STEP_STORE,      /* a buffer, and the step that gave the result */
    STEP_CAST,       /* plus the type that it casts to; the step that it casts */
};

/* `dtype` is the type that the step works in. An integer result has that type's width, halved `halvings` times. */
#define STEP_CODE(action, dtype) ((dtype) << 8 | (action))
#define STEP(code, halvings, a, b, c) ((code) | (halvings) << 12 | (a) << 14 | (b) << 20 | (unsigned)(c) << 26)
#define CODE_OF(step) ((step)&4095)
#define ACTION_OF(step) ((step)&255)
#define SPARE_BITS_OF(step) (64 - (64 >> ((step) >> 12 & 3)))
#define OPERAND_OF(step, k) ((step) >> (14 + 6 * (k)) & 63)

#endif
