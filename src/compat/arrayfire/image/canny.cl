/* A stencil's body: keeps a magnitude that is above both of those where the gradient's line crosses the ring of its
 * neighbours. Each crossing lies between a side's neighbour and a corner's. The border is NaN, which no magnitude is
 * above, and every pixel on the image's rim has a corner there. */

const T dx = slopes_x[here], dy = slopes_y[here];
const bool is_steep = fabs(dy) > fabs(dx), is_rising = (dx < 0) == (dy < 0);
const T lean = is_steep ? fabs(dx / dy) : fabs(dy / dx);

const T side_ahead = is_steep ? at(1, 0) : at(0, 1);
const T side_behind = is_steep ? at(-1, 0) : at(0, -1);
const T corner_ahead = is_rising ? at(1, 1) : is_steep ? at(1, -1) : at(-1, 1);
const T corner_behind = is_rising ? at(-1, -1) : is_steep ? at(-1, 1) : at(1, -1);

const T ahead = (1 - lean) * side_ahead + lean * corner_ahead;
const T behind = (1 - lean) * side_behind + lean * corner_behind;
const bool is_peak = (at(0, 0) > ahead) && (at(0, 0) > behind);
return is_peak ? at(0, 0) : 0;
