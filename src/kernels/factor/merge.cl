/* Cuppen's divide and conquer, for the eigenvalues and vectors of a real symmetric tridiagonal matrix whose largest
 * elements are about 1 or more. Cut where an off-diagonal element is e, a block is its two halves plus a matrix of rank
 * one. In the basis of the halves' vectors it is D + |e| z z^T, whose eigenvalues are the roots of
 *
 *     1 / |e| + sum of z^2 / (d - x),
 *
 * one after each pole d. The kernels run in the order that they have here, on all the blocks of one size at once. They
 * give the matrix by which the halves' vectors are to be multiplied. */

#define PADDING ((Real)0x1p60f) /* an eigenvalue beyond any other */
#define NO_POLE UINT_MAX

typedef JOIN(REAL, 2) Pole; /* d and z. One that is deflated has a z of 0, and d is an eigenvalue already */
typedef JOIN(REAL, 2) Root; /* the nearer pole, and the distance from it, which their sum would round away */

typedef struct {
    Real cosine, sine; /* of the turn that moved its z to the next pole. With a cosine of 0, its z was negligible */
    Real weight;       /* the z for which the roots are exact */
    uint source, next, rank;
} Link;
ASSERT_FITS(Link, LINK_BYTES);

#define no_real() ((Real)0)
#define add_reals(a, b) ((a) + (b))
DEFINE_COLLECTIVES(reals, Real, no_real, add_reals)

/* The off-diagonal element that comes before a place in a block. */
INLINE Real coupling(Blocks job, global const Real *off_diagonal, index_t block, index_t place)
{
    const index_t i = take_digit(&block, job.blocks) * job.size.value + place;
    return i > 0 && i < job.length ? off_diagonal[block * (job.length - 1) + i - 1] : 0;
}

/* Every kernel but two has an item for each place of each block, whose first place is `start` in the lists. */
#define BEGIN_PLACE                                                 \
    const index_t number = get_global_id(0), size = job.size.value; \
    if (number >= count)                                            \
        return;                                                     \
    const index_t block = divide(number, job.size), start = block * size, own = number - start

/* Writes the lower triangles of the smallest blocks, less what the cuts at their ends take. */
KERNEL cut_blocks(Blocks job, index_t count, global const Real *diagonal, global const Real *off_diagonal,
                  global Real *blocks)
{
    BEGIN_PLACE;
    index_t matrix = block;
    const index_t i = take_digit(&matrix, job.blocks) * size + own;
    const Real before = coupling(job, off_diagonal, block, own), after = coupling(job, off_diagonal, block, own + 1);
    const Real cut = (own == 0 ? fabs(before) : 0) + (own == size - 1 ? fabs(after) : 0);
    const Real middle = i < job.length ? diagonal[matrix * job.length + i] - cut : PADDING;
    for (index_t j = 0; j < size; j++)
        blocks[number * size + j] = j == own ? middle : j + 1 == own ? before : 0;
}

/* z is the last row of the first half's vectors, and the first row of the second's. */
KERNEL sort_poles(Blocks job, index_t count, global const Real *off_diagonal, global const Real *restrict values,
                  global const Real *vectors, global Pole *sorted, global Link *links)
{
    BEGIN_PLACE;
    const index_t side = size / 2;
    const Real d = values[number], z = vectors[(start + side) * side + own - side];
    uint rank = 0;
#pragma unroll 8
    for (uint j = 0; j < size; j++)
        rank += (values[start + j] < d) | (values[start + j] == d & j < own);
    sorted[start + rank] = (Pole)(d, own >= side && coupling(job, off_diagonal, block, side) < 0 ? -z : z);
    links[start + rank].source = own;
}

/* An item goes through a block. It drops each z that is negligible, and where two poles are as good as equal, turns
 * their vectors so that the second has all of their z. The poles that remain are well apart. */
KERNEL deflate(Blocks job, index_t count, global const Real *off_diagonal, global const Pole *restrict sorted,
               global Pole *restrict poles, global Link *restrict links)
{
    const index_t block = get_global_id(0), size = job.size.value, start = block * size;
    if (start >= count)
        return;
    const Real strength = fabs(coupling(job, off_diagonal, block, size / 2));
    uint kept = NO_POLE, last = NO_POLE; /* the latest pole that is sure to remain, and the one that may */
    Pole held = 0;
#pragma unroll 4
    for (uint j = 0; j < size; j++) {
        Pole pole = sorted[start + j];
        const Real tolerance = 2 * EPSILON * fmax(fmax(strength, (Real)1), fabs(pole.x));
        const Real gap = pole.x - held.x, square = held.y * held.y + pole.y * pole.y;
        const bool is_negligible = strength * fabs(pole.y) <= tolerance;
        if (is_negligible) {
            pole.y = 0;
        } else if (last != NO_POLE && fabs(gap * held.y * pole.y) <= tolerance * square) {
            const Real length = copysign(sqrt(square), pole.y), sine = -held.y / length, shift = gap * sine * sine;
            links[start + last].cosine = pole.y / length;
            links[start + last].sine = sine;
            poles[start + last] = (Pole)(held.x + shift, 0);
            pole = (Pole)(pole.x - shift, length);
        } else {
            kept = last;
        }
        poles[start + j] = pole;
        links[start + j].cosine = !is_negligible;
        links[start + j].sine = 0;
        links[start + j].next = NO_POLE;
        if (!is_negligible) {
            if (kept != NO_POLE)
                links[start + kept].next = j;
            last = j;
            held = pole;
        }
    }
}

INLINE Real distance_to(Root root, Real d)
{
    return (root.x - d) + root.y;
}

/* A team takes a root. The first trial shows which pole is nearer. The rest halve the range of the bits of the distance
 * from that one, which is sure to end on the last bit, however close to the pole the root is. */
KERNEL find_roots(Blocks job, index_t count, global const Real *off_diagonal, global const Pole *poles,
                  global const Link *links, global Root *roots, index_t lanes)
{
    local Real scratch[GROUP];
    const Team team = team_of(lanes, 1);
    const index_t wanted = get_global_id(0) / lanes, number = min(wanted, count - 1), size = job.size.value;
    const index_t block = divide(number, job.size), start = block * size;
    const Real strength = fabs(coupling(job, off_diagonal, block, size / 2));
    const Pole own = poles[number];
    const uint next = links[number].next, terms = own.y != 0 ? size : 0;
    const Real above = next != NO_POLE ? poles[start + next].x : own.x;

    /* The squares of z add up to 2. */
    Root root = (Root)(own.x, next != NO_POLE ? (above - own.x) / 2 : 4 * strength);
    BITS low = 0, high = JOIN(as_, BITS)(root.y), tried = high;
    Real direction = 1;
    for (uint trial = 0; trial < 8 * sizeof(Real); trial++) {
        Real sum = 0;
#pragma unroll 4
        for (uint j = team.rank; j < terms; j += lanes) {
            const Pole pole = poles[start + j];
            sum += pole.y * pole.y / (pole.y != 0 ? distance_to(root, pole.x) : 1);
        }
        const bool is_past = strength * reals_team_reduce(sum, team, scratch) < 1;
        if (trial == 0 && !is_past && next != NO_POLE) {
            root.x = above;
            direction = -1;
        } else if (is_past == (direction > 0)) {
            high = tried;
        } else {
            low = tried;
        }
        tried = high - (high - low) / 2;
        root.y = direction * JOIN(as_, REAL)(tried);
    }
    if (wanted < count && team.rank == 0)
        roots[number] = terms ? (Root)(root.x, direction * JOIN(as_, REAL)(high)) : (Root)(own.x, 0);
}

/* Vectors made from z would not be orthogonal, since the roots are rounded. Gu and Eisenstat's cure is to make them
 * from the z for which those roots are exact. This also puts the eigenvalues in order. */
KERNEL fit_weights(Blocks job, index_t count, global const Pole *restrict poles, global const Root *restrict roots,
                   global Link *links, global Real *values)
{
    BEGIN_PLACE;
    const Pole pole = poles[number];
    const Real value = roots[number].x + roots[number].y;
    Real square = 1;
    uint rank = 0;
#pragma unroll 4
    for (uint j = 0; j < size; j++) {
        const Pole other = poles[start + j];
        const Root root = roots[start + j];
        const Real ratio = distance_to(root, pole.x) / (j == own || other.y == 0 ? 1 : other.x - pole.x);
        square *= other.y != 0 ? ratio : 1;
        rank += (root.x + root.y < value) | (root.x + root.y == value & j < own);
    }
    links[number].weight = pole.y != 0 ? copysign(sqrt(fabs(square)), pole.y) : 0;
    links[number].rank = rank;
    values[start + rank] = value;
}

INLINE Real component(Root root, Real d, Real weight)
{
    return weight / (weight != 0 ? distance_to(root, d) : 1);
}

/* An item writes a column, from its last place to its first, and undoes the turns on the way. */
KERNEL write_vectors(Blocks job, index_t count, global const Pole *restrict poles, global const Root *restrict roots,
                     global const Link *restrict links, global Real *restrict vectors)
{
    BEGIN_PLACE;
    const Root root = roots[number];
    const bool is_deflated = poles[number].y == 0;
    Real square = 0;
#pragma unroll 4
    for (uint j = 0; j < (is_deflated ? 0 : size); j++) {
        const Real x = component(root, poles[start + j].x, links[start + j].weight);
        square = FUSED(x, x, square);
    }

    const Real shrink = is_deflated ? 0 : 1 / sqrt(square);
    global Real *column = vectors + start * size + links[number].rank;
    uint waiting = NO_POLE;
    Real carried = 0;
#pragma unroll 4
    for (uint j = size; j-- > 0;) {
        const Link link = links[start + j];
        const Real x = is_deflated ? j == own : shrink * component(root, poles[start + j].x, link.weight);
        if (link.cosine == 0) {
            column[link.source * size] = x;
            continue;
        }
        if (waiting != NO_POLE)
            column[waiting * size] = link.sine * x + link.cosine * carried;
        carried = link.cosine * x - link.sine * carried;
        waiting = link.source;
    }
    if (waiting != NO_POLE)
        column[waiting * size] = carried;
}
