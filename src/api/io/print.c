#include <stdlib.h>
#include <string.h>

#include <tilefire/print.h>

#include "api/common/options.h"
#include "api/io/element_text.h"
#include "core/integers.h"
#include "core/source_text.h"
#include "engine/array.h"

enum { MOST_SHOWN = 1 << TLF_MAX_RANK }; /* so the ends of every axis can always be shown, and all fit one view */

typedef struct page {
    tlf_print_opts options;
    tlf_dtype dtype;
    shape whole, shown;
    const char *elements; /* the next one to write */
    int field;            /* the width of the widest */
    FILE *out;
    int column;
} page;

static bool settle(int *option, const char *name, int usual, int most)
{
    if (*option < 0 || *option > most)
        return FAIL(TLF_ERROR_VALUE, "%s %d is outside 0 to %d", name, *option, most);
    *option = *option ? *option : usual;
    return true;
}

static bool plan(page *sheet, const tlf_array *x, const tlf_print_opts *opts)
{
    *sheet = (page){.dtype = x->dtype, .whole = x->shape, .shown = x->shape};
    tlf_print_opts *options = &sheet->options;
    int part = DTYPES[DTYPES[x->dtype].real].size;
    if (!options_read(options, sizeof *options, opts) ||
        !settle(&options->digits, "digits", part == 8 ? 8 : 2 + part, 17) ||
        !settle(&options->threshold, "threshold", 1000, MOST_SHOWN) || !settle(&options->edge, "edge", 3, MOST_SHOWN) ||
        !settle(&options->width, "width", 80, INT32_MAX) || !settle(&options->indent, "indent", 0, 1000))
        return false;
    for (int64_t edge = options->edge; shape_size(&x->shape) > options->threshold; edge--) {
        for (int axis = 0; axis < x->shape.rank; axis++)
            sheet->shown.dims[axis] = min64(x->shape.dims[axis], 2 * edge);
        if (shape_size(&sheet->shown) <= MOST_SHOWN)
            break;
    }
    return true;
}

/* An abbreviated axis is two in the view: which end, and the place in it. */
static void *fetch_shown(const page *sheet, const tlf_array *x)
{
    shape dims = {0};
    layout placed = {.offset = x->layout.offset};
    for (int axis = 0; axis < x->shape.rank; axis++) {
        int64_t length = x->shape.dims[axis], run = sheet->shown.dims[axis], stride = x->layout.strides[axis];
        if (run < length) {
            run /= 2;
            axes_insert(&dims, &placed, dims.rank, 2, (length - run) * stride);
        }
        if (run > 1)
            axes_insert(&dims, &placed, dims.rank, run, stride);
    }
    size_t bytes = (size_t)shape_size(&dims) * (size_t)DTYPES[x->dtype].size;
    tlf_array *ends = array_alias(x, &dims, &placed);
    void *elements = ends ? host_alloc(bytes) : NULL;
    error_begin_inner_calls();
    if (elements && tlf_to_host(ends, elements, bytes) != TLF_OK) {
        free(elements);
        elements = NULL;
    }
    error_end_inner_calls();
    tlf_release(ends);
    return elements;
}

/* Rows are a line apart, and anything larger two. A row's elements share lines. */
static void write_separator(page *sheet, int axis, int next_width)
{
    int below = sheet->shown.rank - 1 - axis;
    if (below == 0 && sheet->column + next_width + 3 <= sheet->options.width) {
        sheet->column += fprintf(sheet->out, ", ");
        return;
    }
    sheet->column = sheet->options.indent + axis + 1;
    fprintf(sheet->out, ",%s%*s", below > 1 ? "\n\n" : "\n", sheet->column, "");
}

static void write_axis(page *sheet, int axis)
{
    if (axis == sheet->shown.rank) {
        sheet->column += fprintf(sheet->out, "%*s", sheet->field,
                                 element_format(sheet->elements, sheet->dtype, sheet->options.digits).text);
        sheet->elements += DTYPES[sheet->dtype].size;
        return;
    }
    int64_t count = sheet->shown.dims[axis], gap = count < sheet->whole.dims[axis] ? count / 2 : -1;
    sheet->column += fprintf(sheet->out, "[");
    for (int64_t i = 0; i < count; i++) {
        if (i == gap) {
            write_separator(sheet, axis, 3);
            sheet->column += fprintf(sheet->out, "...");
        }
        if (i > 0) /* the last needs room for the brackets that may follow it */
            write_separator(sheet, axis, sheet->field + (i == count - 1 ? axis : 0));
        write_axis(sheet, axis + 1);
    }
    fputc(']', sheet->out);
}

static char *write_page(page *sheet)
{
    text_stream stream;
    for (int64_t i = 0; i < shape_size(&sheet->shown); i++) {
        element_text next =
            element_format(sheet->elements + i * DTYPES[sheet->dtype].size, sheet->dtype, sheet->options.digits);
        sheet->field = (int)max64(sheet->field, (int64_t)strlen(next.text));
    }
    sheet->column = sheet->options.indent;
    sheet->out = text_open(&stream) ? stream.out : NULL;
    if (sheet->out)
        write_axis(sheet, 0);
    return text_close(&stream);
}

static char *to_text(const tlf_array *x, const tlf_print_opts *opts)
{
    page sheet;
    if (!plan(&sheet, x, opts))
        return NULL;
    if (array_is_empty(x)) {
        sheet.whole = sheet.shown = (shape){.rank = 1};
        return write_page(&sheet);
    }
    void *elements = fetch_shown(&sheet, x);
    sheet.elements = elements;
    char *text = elements ? write_page(&sheet) : NULL;
    free(elements);
    return text;
}

char *tlf_to_text(const tlf_array *x, const tlf_print_opts *opts)
{
    char *text = x ? to_text(x, opts) : NULL;
    conclude("to_text", text || !x);
    return text;
}

static bool print(FILE *stream, const tlf_array *x, const tlf_print_opts *opts)
{
    if (!stream)
        return FAIL(TLF_ERROR_VALUE, "the stream is NULL");
    char *text = to_text(x, opts);
    bool written = text && (fprintf(stream, "%s %s\n%s\n", DTYPES[x->dtype].name, SHAPE_TEXT(&x->shape), text) >= 0 ||
                            fail_on_file("write to", "the stream"));
    free(text);
    return written;
}

tlf_status tlf_print(FILE *stream, const tlf_array *x, const tlf_print_opts *opts)
{
    return x ? conclude("print", print(stream, x, opts)) : conclude_null("print", "array");
}
