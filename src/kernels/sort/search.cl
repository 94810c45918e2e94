/* Binary search of ascending elements of the load's type, among which NaN is last.
 *
 *   IN_FLOAT, IN_COMPLEX   the elements' kind. Without either, they are compared as the device compares them */

typedef JOIN(IN, _stored) Sought;
#define ENTRY(table, i) JOIN(decode_, IN)((table)[i])

INLINE bool precedes(In a, In b)
{
#if IN_COMPLEX
    const int a_nans = 2 * (a.x != a.x) + (a.y != a.y), b_nans = 2 * (b.x != b.x) + (b.y != b.y);
    return a_nans != b_nans ? a_nans < b_nans : SAME(a.x, b.x) ? PRECEDES(a.y, b.y) : PRECEDES(a.x, b.x);
#elif IN_FLOAT
    return PRECEDES(a, b);
#else
    return a < b;
#endif
}

/* Whether `entry` counts as coming before `x`; an equal one does if the search is from the `right`. */
INLINE bool comes_before(In entry, In x, bool right)
{
    return right ? !precedes(x, entry) : precedes(entry, x);
}

/* Moves each of `at`, from the start of a line of at least one entry, past those that come before its value. The
 * searches go in step, so that they wait for memory together. */
INLINE void search(index_t *at, const In *values, uint count, global const Sought *table, index_t length, bool right)
{
    for (; length > 1; length -= length / 2)
        UNROLLED (l, count)
            at[l] += (length / 2) & -(index_t)comes_before(ENTRY(table, at[l] + length / 2 - 1), values[l], right);
    UNROLLED (l, count)
        at[l] += comes_before(ENTRY(table, at[l]), values[l], right);
}
