/* The test for overlap, against marking every byte. */
#include "core/overlap.h"
#include "harness/expect.h"
#include "harness/random.h"

enum { BYTES = 4096 };

static view random_view(buffer *memory)
{
    view made = {memory, random_one_in(3) ? TLF_C64 : TLF_F32,
                 .shape = {2, {1 + random_below(5), 1 + random_below(4)}}};
    made.layout = (layout){200 + random_below(20), {(random_below(5) - 2) * 6, random_below(7) - 3}};
    return made;
}

/* Marks the view's bytes, and says whether any was marked already by another. */
static bool mark(char *owners, const view *elements, char owner)
{
    bool meets = false;
    int size = DTYPES[elements->dtype].size;
    extent dims = DIMS(elements->shape.dims[0], elements->shape.dims[1]);
    for (int64_t i = 0; i < extent_size(dims) * size; i++) {
        char *byte = owners +
                     (elements->layout.offset + extent_address(&dims, elements->layout.strides, i / size)) * size +
                     i % size;
        meets |= *byte && *byte != owner;
        *byte = owner;
    }
    return meets;
}

Test(overlap, is_never_missed_and_seldom_imagined)
{
    buffer memory = {.references = 1};
    int apart = 0, found_apart = 0;
    random_restart(1);
    for (int trial = 0; trial < 20000; trial++) {
        view read = random_view(&memory), written = random_view(&memory);
        if (read.dtype != written.dtype)
            (read.dtype == TLF_F32 ? &read : &written)->layout.offset += 210;
        char owners[BYTES] = {0};
        mark(owners, &read, 'r');
        bool meet = mark(owners, &written, 'w');
        expression e;
        expression_of_view(&e, &read);
        overlap found = expression_overlap(&e, &written);
        expression_release(&e);
        cr_assert(!meet || found != OVERLAP_NONE, "trial %d", trial);
        apart += !meet;
        found_apart += found == OVERLAP_NONE;
    }
    cr_expect_gt(found_apart, apart * 3 / 4);
}
