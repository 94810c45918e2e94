/* Looks many values up in one table, through a tree whose nodes have four entries. A GPU pays for each load that its
 * items scatter, whatever the size, and this takes half as many as a binary search does.
 *
 * Level 0 is the table, and each level above has the last entry of each node below. A level is padded with the table's
 * last entry, and the root comes first.
 *
 *   RIGHT   equal entries come before a value */

typedef struct __attribute__((aligned(sizeof(Sought) < 4 ? 4 * sizeof(Sought) : 16))) {
    Sought entries[4];
} Node;

INLINE index_t nodes_in(int level, index_t length)
{
    return ((length - 1) >> 2 * level >> 2) + 1;
}

/* An item makes one node. */
KERNEL plant_tree(global const Sought *restrict table, index_t length, int root, global Node *restrict tree)
{
    index_t number = get_global_id(0);
    int level = root;
    for (; level >= 0 && number >= nodes_in(level, length); level--)
        number -= nodes_in(level, length);
    if (level < 0)
        return;
    Node node;
    UNROLLED (k, 4)
        node.entries[k] = table[min((4 * (ulong)number + k + 1) << 2 * level, (ulong)length) - 1];
    tree[get_global_id(0)] = node;
}

/* An item looks up one value. */
KERNEL search_tree(SOURCE_PARAMETERS, global const Node *restrict tree, index_t length, int root,
                   global long *restrict out, index_t size)
{
    const Source source = SOURCE;
    const index_t i = get_global_id(0);
    if (i >= size)
        return;
    const In x = load(&source, i);
    index_t at = 0;
    for (int level = root; level >= 0; tree += nodes_in(level--, length)) {
        at = min(at, nodes_in(level, length) - 1);
        const Node node = tree[at];
        at *= 4;
        UNROLLED (k, 4)
            at += comes_before(ENTRY(node.entries, k), x, RIGHT);
    }
    out[i] = min(at, length);
}
