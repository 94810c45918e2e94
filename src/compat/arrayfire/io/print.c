/* Arrays, devices and memory as text. The functions that print do so only when they have all of it. */
#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>

#include "common/devices.h"
#include "common/sparse.h"

enum { USUAL_PRECISION = 4, MOST_PRECISION = 100 };

/* Text in the making, in the C locale. */
typedef struct printout {
    FILE *out;
    char *text;
    size_t length;
    locale_t plain, callers;
} printout;

static bool printout_open(printout *sheet)
{
    *sheet = (printout){0};
    sheet->out = all_well() ? open_memstream(&sheet->text, &sheet->length) : NULL;
    if (!CHECK(sheet->out, AF_ERR_NO_MEM, "the host has no room for the text"))
        return false;
    sheet->plain = newlocale(LC_ALL_MASK, "C", NULL);
    sheet->callers = uselocale(sheet->plain);
    return true;
}

/* The text, which the caller frees, or NULL if the call has failed. */
static char *printout_close(printout *sheet)
{
    uselocale(sheet->callers);
    if (sheet->plain)
        freelocale(sheet->plain);
    bool is_whole = !ferror(sheet->out);
    if (CHECK(fclose(sheet->out) == 0 && is_whole, AF_ERR_NO_MEM, "the host has no room for the text") && all_well())
        return sheet->text;
    free(sheet->text);
    return NULL;
}

static bool print(char *text)
{
    bool printed =
        text && CHECK(fputs(text, stdout) >= 0 && fflush(stdout) == 0, AF_ERR_RUNTIME, "could not print: %m");
    free(text);
    return printed;
}

static void write_element(FILE *out, const char *element, tlf_dtype type, int precision)
{
    number value = decode(element, type);
    int width = precision + 6;
    if (TYPES[type].kind == COMPLEX)
        fprintf(out, "(%.*f,%.*f) ", precision, value.real, precision, value.imaginary);
    else if (TYPES[type].kind == FLOATING)
        fprintf(out, "%*.*f ", width, precision, value.real);
    else if (TYPES[type].kind == SIGNED)
        fprintf(out, "%*" PRId64 " ", width, (int64_t)value.bits);
    else
        fprintf(out, "%*" PRIu64 " ", width, value.bits);
}

/* A line for each row, or for each column, and an empty one after each matrix and each stack of them. */
static void write_elements(FILE *out, const tlf_array *x, int precision, bool by_rows)
{
    x = by_rows ? tlf_swap_axes(x, AXIS(0), AXIS(1)) : x;
    x = tlf_dtype_of(x) == TLF_F16 ? tlf_cast(x, TLF_F32) : x;
    size_t size = tlf_dtype_size(tlf_dtype_of(x)), bytes = (size_t)tlf_size(x) * size;
    char *elements = allocate(bytes);
    if (elements && tlf_to_host(x, elements, bytes) == TLF_OK)
        for (int64_t i = 0; i < tlf_size(x); i++) {
            write_element(out, elements + (size_t)i * size, tlf_dtype_of(x), precision);
            for (int64_t dim = 0, period = 1; dim < dims_used(x) && (i + 1) % (period *= length_of(x, (int)dim)) == 0;
                 dim++)
                fputc('\n', out);
        }
    free(elements);
}

static void write_dense(FILE *out, const tlf_array *x, int precision, bool by_rows)
{
    fprintf(out, "%s\n", DIMS_TEXT(shape_of(x)));
    if (tlf_size(x) > 0)
        write_elements(out, x, precision, by_rows);
    else
        fputs("<empty>\n", out);
}

static void write_sparse(FILE *out, const char *name, sparse_array a, int precision, bool by_rows)
{
    static const char *const STORAGES[] = {
        [AF_STORAGE_CSR] = "CSR", [AF_STORAGE_CSC] = "CSC", [AF_STORAGE_COO] = "COO"};
    static const char *const PARTS[] = {"Values", "RowIdx", "ColIdx"};
    const tlf_array *parts[] = {a.values, a.rows, a.columns};
    fprintf(out, "Storage Format : AF_STORAGE_%s\n%s\n", STORAGES[a.storage], DIMS_TEXT(a.dims));
    for (int i = 0; i < COUNT_OF(parts); i++) {
        fprintf(out, "%s: %s\n", name, PARTS[i]);
        write_dense(out, along(parts[i], AXIS(0)), precision, by_rows);
    }
}

static char *array_text(const char *name, af_array in, int precision, bool by_rows)
{
    printout sheet;
    if (!outline(in) || !CHECK_GIVEN(name, "the name") || !check_range(precision, 0, MOST_PRECISION, "precision") ||
        !printout_open(&sheet))
        return NULL;
    fprintf(sheet.out, "%s\n", name);
    if (is_sparse(in))
        write_sparse(sheet.out, name, sparse_operand(in), precision, by_rows);
    else
        write_dense(sheet.out, operand(in), precision, by_rows);
    return printout_close(&sheet);
}

af_err af_array_to_string(char **text, const char *name, af_array in, int precision, bool by_rows)
{
    return CALL(CHECK_PLACE(text) && (*text = array_text(name, in, precision, by_rows)));
}

af_err af_print_array_gen(const char *name, af_array in, int precision)
{
    return CALL(print(array_text(name, in, precision, true)));
}

af_err af_print_array(af_array in)
{
    return CALL(print(array_text("No Name Array", in, USUAL_PRECISION, true)));
}

/* The active device's number is in brackets. */
static char *devices_text(bool verbose)
{
    printout sheet;
    if (!printout_open(&sheet))
        return NULL;
    fprintf(sheet.out, "Tilefire %s, as ArrayFire v%s (OpenCL)\n", tlf_version(), AF_VERSION);
    const tlf_device_info *info;
    for (int device = 0; device < device_count() && (info = device_info(device)); device++) {
        fprintf(sheet.out, device == device_active() ? "[%d] " : "-%d- ", device);
        fprintf(sheet.out, "%s: %s, %" PRIu64 " MB", info->platform, info->name, info->memory_bytes >> 20);
        if (verbose)
            fprintf(sheet.out, ", driver %s, %s double precision", info->driver, info->has_f64 ? "with" : "no");
        fputc('\n', sheet.out);
    }
    return printout_close(&sheet);
}

af_err af_info_string(char **text, bool verbose)
{
    return CALL(CHECK_PLACE(text) && (*text = devices_text(verbose)));
}

af_err af_info(void)
{
    return CALL(print(devices_text(false)));
}

static char *memory_text(const char *title, int device)
{
    printout sheet;
    tlf_stats now = {.size = sizeof now};
    if (tlf_get_stats(device_context(device), &now) != TLF_OK || !printout_open(&sheet))
        return NULL;
    fprintf(sheet.out,
            "%s\nin use: %" PRIu64 " bytes in %" PRIu64 " buffers\npooled: %" PRIu64 " bytes in %" PRIu64 " buffers\n",
            title ? title : "", now.bytes_in_use, now.buffers_in_use, now.bytes_pooled, now.buffers_pooled);
    return printout_close(&sheet);
}

af_err af_print_mem_info(const char *title, int device)
{
    return CALL(print(memory_text(title, device)));
}
