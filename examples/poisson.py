"""Solves Poisson's equation, -laplacian(u) = f, on the unit square or cube with u = 0 at the boundary.

The source f is made from a known u, so the program can print its own error, which falls with the square of the spacing.
"""

import argparse
import functools
import math
import sys

import tilefire as tl
from tilefire.sparse.linalg import cg


def laplacian(points: int, axes: int) -> tl.sparse.sparray:
    """The negative Laplacian on a grid's inner points: second differences along each axis, added up."""
    along_one = tl.sparse.diags_array([-1, 2, -1], offsets=[-1, 0, 1], shape=(points, points)) * (points + 1) ** 2
    return functools.reduce(tl.sparse.kronsum, [along_one] * axes)


def known_problem(points: int, axes: int) -> tuple[tl.Array, tl.Array]:
    """(u, f), where u is the product of g(x) = x (1 - x) exp(x) along each axis, and -g'' / g is (3 + x) / (1 - x)."""
    grid = tl.meshgrid(*[tl.linspace(0, 1, points + 2)[1:-1]] * axes, sparse=True)
    u = tl.asarray(math.prod(x * (1 - x) * tl.exp(x) for x in grid))
    return u.ravel(), (u * sum((3 + x) / (1 - x) for x in grid)).ravel()


def main() -> None:
    parser = argparse.ArgumentParser(prog="poisson", description=__doc__)
    parser.add_argument("points", type=int, nargs="?", default=255, help="along each axis; default: %(default)s")
    parser.add_argument("--axes", type=int, choices=(1, 2, 3), default=2, help="default: %(default)s")
    options = parser.parse_args()
    if options.points < 1:
        parser.error(f"a grid cannot have {options.points} points")

    try:
        matrix = laplacian(options.points, options.axes)
        exact, source = known_problem(options.points, options.axes)
        u, steps_in_vain = cg(matrix, source, rtol=1e-8)
    except (ValueError, RuntimeError, MemoryError) as error:
        sys.exit(f"poisson: {error}")
    if steps_in_vain:
        sys.exit(f"poisson: no solution after {steps_in_vain} steps")
    print(f"{u.size:,} unknowns, {matrix.nnz:,} entries, largest error {abs(u - exact).max():.1e}")


if __name__ == "__main__":
    main()
