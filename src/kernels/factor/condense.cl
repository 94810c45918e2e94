/* One reflector of the reduction of a square matrix to a tridiagonal or a bidiagonal one. As in LAPACK, the matrix is
 * brought up to date only after many reflectors, by a product. Until then it stands for
 *
 *     M = A - sum of p q^H,   over the lines p and q of two panels.
 *
 * A reflector H = I - scale v v^H clears a row of M beyond a column. M H is M less one more such term, in which q is v
 * and p is scale M v. The first kernel finds H and the products with v, and the second finds p, and the column of M
 * that the reflector has made final. For a bidiagonal matrix that column is cleared next, as a row of the adjoint,
 * which is kept beside the matrix so that both kernels always read along rows.
 *
 *   HERMITIAN   H is applied from both sides, which adds two terms, and the matrix is its own adjoint
 *   LINES       in a panel. They are stored as conjugates
 *   LINE_TEAM   the items that multiply one row by v
 *
 * Each matrix has a workspace of rows of at least side + LINES + 1: the two panels, two that take turns to hold the
 * conjugate of the row to be cleared, and then one for A v, each q^H v, and the reflector's `shrink`. */

#define no_pair() ((Pair)0)
#define add_pairs(a, b) ((a) + (b))
DEFINE_COLLECTIVES(pairs, Pair, no_pair, add_pairs)

typedef struct {
    index_t matrix, group, pitch, first_element;
    global Number *p, *q, *cleared, *next, *products;
} Workspace;

INLINE Workspace workspace_of(Clearing job, global Number *all)
{
    index_t matrix = get_group_id(0);
    const index_t group = take_digit(&matrix, job.groups), pitch = job.pitch;
    const uint turn = job.number % 2, is_adjoint = !HERMITIAN && turn;
    global Number *own = all + matrix * (2 * LINES + 3) * pitch;
    return (Workspace){matrix,
                       group,
                       pitch,
                       matrix * job.side * job.side,
                       own + is_adjoint * LINES * pitch,
                       own + !is_adjoint * LINES * pitch,
                       own + (2 * LINES + turn) * pitch,
                       own + (2 * LINES + !turn) * pitch,
                       own + (2 * LINES + 2) * pitch};
}

/* A team takes a later row of A, or a line q. It reads all that is to be cleared, so it finds H for itself. */
KERNEL multiply_by_reflector(Clearing job, global const Number *a, global Number *workspaces, global Number *scales,
                             global Real *betas)
{
    local Pair scratch[GROUP];
    const Workspace work = workspace_of(job, workspaces);
    const Team team = team_of(LINE_TEAM, 1);
    const index_t line = job.row + 1 + work.group * (GROUP / LINE_TEAM) + get_local_id(0) / LINE_TEAM;
    const bool exists = line < job.side + job.used;
    global const Number *x = !exists           ? work.cleared
                             : line < job.side ? a + work.first_element + line * job.side
                                               : work.q + (line - job.side) * work.pitch;
    const Number first = work.cleared[job.column], first_of_line = x[job.column];
    Number product = NUMBER(0);
    Real rest = 0;
#pragma unroll 8
    for (index_t j = job.column + 1 + team.rank; j < job.side; j += LINE_TEAM) {
        const Number element = work.cleared[j];
        product = plus_product(product, x[j], element);
        rest += squared(element);
    }
    const Pair total = pairs_team_reduce((Pair)(product, NUMBER(rest)), team, scratch);
    const Reflector h = reflector_of(first, RE(total.hi));
    if (exists && team.rank == 0)
        work.products[line] = plus_product(first_of_line, h.shrink, total.lo);
    if (work.group == 0 && get_local_id(0) == 0) {
        work.products[job.side + LINES] = h.shrink;
        scales[work.matrix * job.reflectors + job.number] = h.scale;
        betas[work.matrix * job.reflectors + job.number] = h.beta;
    }
}

INLINE Number vector_at(Clearing job, const Workspace *work, index_t i)
{
    return i == job.column ? NUMBER(1) : times(work->cleared[i], work->products[job.side + LINES]);
}

/* This item's share of v^H M v, and of what the panels take from the first element of M v. The two terms of an earlier
 * reflector have each other's lines. */
INLINE Pair two_sided_terms(Clearing job, const Workspace *work)
{
    global const Number *with_q = work->products + job.side;
    Number form = NUMBER(0), taken = NUMBER(0);
#pragma unroll 4
    for (index_t i = job.column + get_local_id(0); i < job.side; i += GROUP)
        form = plus_product(form, conjugate(vector_at(job, work, i)), work->products[i]);
    for (uint l = get_local_id(0); l < job.used; l += GROUP) {
        form = less_product(form, conjugate(with_q[l ^ 1]), with_q[l]);
        taken = plus_product(taken, conjugate(work->p[l * work->pitch + job.column]), with_q[l]);
    }
    return (Pair)(form, taken);
}

/* A team takes one element, i, of each vector, and shares out the panels' lines. v is kept in the row that it cleared.
 */
KERNEL extend_panels(Clearing job, global Number *a, global const Number *adjoint, global Number *workspaces,
                     global const Number *scales, global Real *diagonal)
{
    local Pair scratch[GROUP];
    const Workspace work = workspace_of(job, workspaces);
    const Team team = team_of(GROUP / PANEL, PANEL);
    const index_t i = job.column + work.group * PANEL + get_local_id(0) % PANEL;
    const bool has_row = i > job.row && i < job.side;
    Number from_product = NUMBER(0), from_column = NUMBER(0);
#pragma unroll 8
    for (uint l = team.rank; l < (has_row ? job.used : 0); l += team.size) {
        const Number p = conjugate(work.p[l * work.pitch + i]);
        from_product = plus_product(from_product, p, work.products[job.side + l]);
        from_column = plus_product(from_column, p, work.q[l * work.pitch + job.column]);
    }
    const Number scale = scales[work.matrix * job.reflectors + job.number];
    const Number old = has_row ? conjugate(adjoint[work.first_element + job.column * job.side + i]) : NUMBER(0);
#if HERMITIAN
    const Pair terms = pairs_reduce(two_sided_terms(job, &work), scratch);
#endif
    const Pair taken = pairs_team_reduce((Pair)(from_product, from_column), team, scratch);
    if (team.rank > 0 || i >= job.side)
        return;

    const index_t added = job.used * work.pitch + i;
    const Number v = vector_at(job, &work, i);
    a[work.first_element + job.row * job.side + i] = v;
    work.q[added] = conjugate(v);
    if (!has_row)
        return;
    Number p = times(scale, work.products[i] - taken.lo), column = old - taken.hi;
#if HERMITIAN
    const Real shift = squared(scale) * RE(terms.lo) / 2;
    p -= v * shift;
    column = less_product(column, v, conjugate(times(scale, work.products[job.column] - terms.hi) - NUMBER(shift)));
    work.p[added + work.pitch] = conjugate(v);
    work.q[added + work.pitch] = conjugate(p);
    if (i == job.column)
        diagonal[work.matrix * job.side + i] = RE(column - p);
#endif
    work.p[added] = conjugate(p);
    work.next[i] = column - p;
}
