/* The host's half of kernels/factor/condense.cl. */
#include "backend/opencl/factor/matrices.h"

static const kernel_files FILES = {"condense", .picks = true,
                                   .texts = {NUMBER_FILES, embedded_collectives_cl, embedded_condense_cl}};

enum { LINES = 2 * PANEL, LINE_TEAM = 64 };

static bool launch_clearing(tlf_context *context, const condensed *job, const view *workspace, Clearing step,
                            bool extends)
{
    bool is_hermitian = !job->adjoint.buffer, is_turned = !is_hermitian && step.number % 2;
    const view *a = is_turned ? &job->adjoint : &job->matrix,
               *adjoint = is_hermitian || is_turned ? &job->matrix : &job->adjoint;
    int group = context_traits(context)->group_size;
    int64_t lines = max64(step.side - step.row - 1 + step.used, 1);
    step.pitch = columns_of(workspace);
    step.groups = extends ? ceil_div(step.side - step.column, PANEL) : ceil_div(lines, max64(group / LINE_TEAM, 1));

    launch call;
    factor_begin(&call, context, &FILES, a->dtype, REACH_OF(a, workspace), group);
    launch_define(&call, "HERMITIAN", is_hermitian);
    launch_define(&call, "LINES", LINES);
    launch_define(&call, "LINE_TEAM", min64(group, LINE_TEAM));
    LAUNCH_ADD_STRUCT(&call, Clearing, step);
    launch_add_buffer(&call, a->buffer);
    if (extends)
        launch_add_buffer(&call, adjoint->buffer);
    launch_add_buffer(&call, workspace->buffer);
    launch_add_buffer(&call, job->scales);
    launch_add_buffer(&call, extends ? job->diagonal : job->betas);
    return launch_run(&call, extends ? "extend_panels" : "multiply_by_reflector", count_of(a) * step.groups) ||
           RETRY_NARROWER(context, launch_clearing(context, job, workspace, step, extends));
}

/* Takes the panels' terms from what is left of the matrices. Their lines are conjugates. */
static bool catch_up(tlf_context *context, const condensed *job, const view *workspace, int64_t corner)
{
    int64_t rest = rows_of(&job->matrix) - corner;
    view p = view_upto(view_from(*workspace, 0, corner), LINES, rest);
    view q = view_upto(view_from(*workspace, LINES, corner), LINES, rest);
    return subtract_conjugated(context, view_from(job->matrix, corner, corner), view_transposed(p), q, 0) &&
           (!job->adjoint.buffer ||
            subtract_conjugated(context, view_from(job->adjoint, corner, corner), view_transposed(q), p, 0));
}

bool launch_condense(tlf_context *context, const condensed *job)
{
    bool is_hermitian = !job->adjoint.buffer;
    int64_t n = rows_of(&job->matrix), reflectors = is_hermitian ? n - 1 : 2 * n - 1;
    view workspace = scratch_like(context, &job->matrix, 2 * LINES + 3, round_up(n + LINES + 1, 8));
    view first_row = view_upto(job->matrix, 1, n), cleared = view_upto(view_from(workspace, 2 * LINES, 0), 1, n);
    bool queued = workspace.buffer && check_wide_groups(context) && copy_conjugate(context, &cleared, &first_row);
    for (int64_t i = 0; queued && i < reflectors; i++) {
        Clearing step = is_hermitian ? (Clearing){.side = n, i, i + 1, i, reflectors, 2 * i % LINES}
                                     : (Clearing){.side = n, i / 2, (i + 1) / 2, i, reflectors, i % LINES};
        queued = (i == 0 || step.used > 0 || catch_up(context, job, &workspace, step.row)) &&
                 launch_clearing(context, job, &workspace, step, false) &&
                 launch_clearing(context, job, &workspace, step, true);
    }
    buffer_release(workspace.buffer);
    return queued;
}
