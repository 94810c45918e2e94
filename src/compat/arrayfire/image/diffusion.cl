/* A stencil's body: one step of Perona and Malik's diffusion, or of Whitaker and Xue's by modified curvature. Flow
 * crosses each of a pixel's four sides, and is held back by the gradient there. That has a part across the side, and
 * one along it, which is the mean of the central differences of the two pixels that share it. */

const T centre = at(0, 0), dx = at(0, 1) - at(0, -1), dy = at(1, 0) - at(-1, 0);
const T across[4] = {at(0, -1) - centre, at(0, 1) - centre, at(-1, 0) - centre, at(1, 0) - centre};
const T along[4] = {(dy + (at(1, -1) - at(-1, -1))) / 4, (dy + (at(1, 1) - at(-1, 1))) / 4,
                    (dx + (at(-1, 1) - at(-1, -1))) / 4, (dx + (at(1, 1) - at(1, -1))) / 4};
const T scale = scales[here / image_size];

T flow = 0, uphill = 0, downhill = 0;
for (int side = 0; side < 4; side++) {
    const T rise = across[side], square = rise * rise + along[side] * along[side];
    const T weight = is_quadratic != 0 ? 1 / (1 + square / scale) : exp(-square / scale);
    flow += weight * (by_curvature != 0 ? rise / sqrt(square + 1e-10f) : rise);
    uphill += rise > 0 ? rise * rise : 0;
    downhill += rise < 0 ? rise * rise : 0;
}
return centre + timestep * (by_curvature != 0 ? flow * sqrt(flow > 0 ? uphill : downhill) : flow);
