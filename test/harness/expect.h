/* Checks whose failures say enough to reproduce them. A test carries on after one fails. */
#ifndef TEST_HARNESS_EXPECT_H
#define TEST_HARNESS_EXPECT_H

#include "harness/fixture.h"

/* Names the case that the following checks belong to. case_name adds the fixture's setup. */
__attribute__((format(printf, 1, 2))) void name_case(const char *format, ...);
const char *case_name(void);

const char *number_text(number x, tlf_dtype type);

/* Compare type, dims and values, and report the first wrong element. `what` says what is being compared. */
void expect_same(const char *what, tensor got, tensor expected);
void expect_tensor(const char *what, const tlf_array *got, tensor expected);

#define EXPECT_TENSOR(x, expected) expect_tensor(#x, x, expected)
#define EXPECT_ARRAY(x, type, shape, ...) expect_tensor(#x, x, TENSOR(type, shape, __VA_ARGS__))
#define EXPECT_SCALAR(x, type, value) expect_tensor(#x, x, TENSOR(type, RANK_0, value))

#define EXPECT_OK(call) cr_expect_eq(call, TLF_OK, "%s: %s: %s", case_name(), #call, tlf_error_message())

/* Looks at the handle alone, so a lazy array costs no build. */
#define EXPECT_KIND(x, type, shape) expect_kind(#x, x, type, shape)
void expect_kind(const char *what, const tlf_array *got, tlf_dtype type, extent shape);

void expect_row_major(const tlf_array *x);
void expect_nothing_in_use(void);

/* The thread's error has this code, starts with "operation: ", and contains each of the strings that follow. */
#define EXPECT_ERROR(code, operation, ...) expect_error(code, operation, (const char *[]){__VA_ARGS__, NULL})
void expect_error(tlf_status code, const char *operation, const char *const *mentions);

/* `call`, which returns an array or a status, fails with such an error, and launches and holds nothing. */
#define EXPECT_REFUSED(call, code, operation, ...)                                                             \
    do {                                                                                                       \
        tlf_stats before_call = stats_of(fixture);                                                             \
        tlf_error_clear();                                                                                     \
        expect_no_trace(#call, (call) == _Generic((call), tlf_array * : NULL, default : (code)), before_call); \
        EXPECT_ERROR(code, operation, __VA_ARGS__);                                                            \
    } while (0)
void expect_no_trace(const char *call, bool failed, tlf_stats before);

#endif
