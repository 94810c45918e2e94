#include "api/linalg/einsum_report.h"

#include <math.h>

#include "core/source_text.h"

static void write_list(FILE *out, const einsum_equation *equation, const index_list *list)
{
    for (int i = 0; i < list->count; i++) {
        char letter = equation->letters[list->at[i]];
        if (letter != '.')
            fputc(letter, out);
        else if (i == 0 || equation->letters[list->at[i - 1]] != '.')
            fputs("...", out);
    }
}

static void write_set(FILE *out, const einsum_equation *equation, index_set indices)
{
    char letters[MAX_INDICES + 1] = "", *end = letters;
    bool has_ellipsis = false;
    for (; indices; indices &= indices - 1) {
        char letter = equation->letters[__builtin_ctzll(indices)];
        if (letter == '.')
            has_ellipsis = true;
        else
            *end++ = letter;
    }
    fprintf(out, "%s%s", has_ellipsis ? "..." : "", letters);
}

static void write_node(FILE *out, const einsum_equation *equation, const einsum_plan *plan, int node_id)
{
    if (node_id < plan->operand_count)
        write_list(out, equation, &equation->inputs[node_id]);
    else if (node_id == plan->operand_count + plan->step_count - 1)
        write_list(out, equation, &equation->output);
    else
        write_set(out, equation, plan->indices[node_id]);
}

static double step_cost(const einsum_equation *equation, const einsum_plan *plan, int step)
{
    return einsum_volume(equation, plan->indices[plan->steps[step][0]] | plan->indices[plan->steps[step][1]]);
}

static void write_summary(FILE *out, const einsum_equation *equation, const einsum_plan *plan)
{
    index_set all = 0;
    fputs("Subscripts:            ", out);
    for (int i = 0; i < plan->operand_count; i++) {
        all |= indices_of(&equation->inputs[i]);
        write_list(out, equation, &equation->inputs[i]);
        fputs(i + 1 < plan->operand_count ? "," : "->", out);
    }
    write_list(out, equation, &equation->output);
    if (plan->step_count == 0) {
        fputs("\nWith one operand, there is nothing to multiply.", out);
        return;
    }

    double cost = 0, largest = 0;
    for (int step = 0; step < plan->step_count; step++) {
        cost += step_cost(equation, plan, step);
        if (step + 1 < plan->step_count)
            largest = fmax(largest, einsum_volume(equation, plan->indices[plan->operand_count + step]));
    }
    fprintf(out, "\nMultiply-adds:         %.6g, where one loop over every index would take %.6g", cost,
            einsum_volume(equation, all) * plan->step_count);
    fprintf(out, "\nLargest intermediate:  %.6g elements", largest);
}

static void write_steps(FILE *out, const einsum_equation *equation, const einsum_plan *plan)
{
    fprintf(out, "\n\n%4s  %13s  %13s  %s", "Step", "Multiply-adds", "Elements", "Product");
    for (int step = 0; step < plan->step_count; step++) {
        int made = plan->operand_count + step;
        fprintf(out, "\n%4d  %13.6g  %13.6g  ", step, step_cost(equation, plan, step),
                einsum_volume(equation, plan->indices[made]));
        write_node(out, equation, plan, plan->steps[step][0]);
        fputc(',', out);
        write_node(out, equation, plan, plan->steps[step][1]);
        fputs("->", out);
        write_node(out, equation, plan, made);
    }
}

char *einsum_report(const einsum_equation *equation, const einsum_plan *plan)
{
    text_stream stream;
    if (text_open(&stream)) {
        write_summary(stream.out, equation, plan);
        if (plan->step_count > 0)
            write_steps(stream.out, equation, plan);
    }
    return text_close(&stream);
}
