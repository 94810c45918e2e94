/* A stencil's body: the mean of a square, whose weights fall with distance, and with difference from its centre. */

const int reach = radius;
T sum = 0, total_weight = 0;
for (int dy = -reach; dy <= reach; dy++) {
    for (int dx = -reach; dx <= reach; dx++) {
        const T difference = at(dy, dx) - at(0, 0);
        const T weight = exp(-spatial_rate * (dx * dx + dy * dy) - chromatic_rate * (difference * difference));
        sum += weight * difference;
        total_weight += weight;
    }
}
return at(0, 0) + sum / total_weight;
