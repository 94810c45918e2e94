"""Defines an activation function, shows that it fuses with the arithmetic around it, and times it beside the same
formula in built-in operators.

usage: python own_operator.py [ELEMENTS] [--trace FILE]
"""

import argparse

import tilefire as tl

gelu = tl.elementwise(
    "T x",
    "T y",
    """
    const T inner = 0.7978846f * (x + 0.044715f * x * x * x);
    y = 0.5f * x * (1 + tanh(inner));
    """,
    name="gelu",
)


def built_in_gelu(x: tl.Array) -> tl.Array:
    return 0.5 * x * (1 + tl.tanh(0.7978846 * (x + 0.044715 * x * x * x)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Times an operator of its own beside the built-in ones.")
    parser.add_argument("elements", nargs="?", type=int, default=1 << 24)
    parser.add_argument("--trace", metavar="FILE", help="write a timeline there, for Perfetto")
    options = parser.parse_args()
    if options.elements < 1:
        parser.error("there must be at least 1 element")

    x, skipped = tl.random.default_rng(0).standard_normal((2, options.elements), dtype=tl.float32)
    tl.eval(x, skipped)

    def own() -> tl.Array:
        result: tl.Array = gelu(1.5 * x + 0.25) + skipped
        return result

    def built_in() -> tl.Array:
        return built_in_gelu(1.5 * x + 0.25) + skipped

    print("Own operator:", tl.benchmark(own))
    print("Built-in:    ", tl.benchmark(built_in))
    print("Largest difference:", float(abs(own() - built_in()).max()))
    with tl.profile() as profile:
        tl.eval(own())
    print(f"\n{profile}")
    if options.trace:
        profile.save(options.trace)


if __name__ == "__main__":
    main()
