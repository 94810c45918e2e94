"""Counts the bright objects in a photograph, and measures each one. It needs Pillow to read a photograph."""

import argparse
import sys
from pathlib import Path

import numpy as np

import tilefire as tl
from tilefire import ndimage

BLUR = 1.0  # the sigma that quiets the grain, in pixels
LEVELS = 256  # among which the threshold is chosen


def read_photograph(path: Path) -> tl.Array:
    """Its brightness, whatever its colours and depth."""
    from PIL import Image

    try:
        with Image.open(path) as picture:
            return tl.asarray(np.asarray(picture.convert("F")))
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        sys.exit(f"count_objects: cannot read {path}: {error}")


def sample_scene() -> tl.Array:
    """Five washers on a grainy table, which is lit so unevenly that its right side is brighter than the first one."""
    y, x = tl.indices((240, 320), tl.float32, sparse=True)
    scene = 0.4 * x + 8 * tl.asarray(np.random.default_rng(0).standard_normal((240, 320), np.float32))
    for row, column, radius in [(50, 60, 30), (60, 200, 20), (130, 270, 25), (170, 140, 35), (190, 50, 15)]:
        distance = tl.hypot(y - row, x - column)
        scene += tl.where((distance < radius) & (distance > radius / 3), np.float32(80), 0)
    return scene


def threshold(image: tl.Array) -> tl.Array:
    """Otsu's: the level that parts the pixels into two classes with the most variance between them."""
    counts, edges = tl.histogram(image, LEVELS)
    below, sums = counts.cumsum(), (counts * tl.arange(LEVELS)).cumsum()
    share = below / image.size
    between = (sums[-1] * share - sums) ** 2 / (share * (1 - share))
    best = tl.where((below > 0) & (below < image.size), between, 0).argmax()
    return tl.maximum(edges[best + 1], image.min())  # so that nothing in a blank picture is above it


def find_mask(image: tl.Array, widest: int) -> tl.Array:
    # What a square wider than any object fits under is the background, and the top-hat takes it away.
    even = ndimage.white_tophat(ndimage.gaussian_filter(image, BLUR), widest + 1)
    return ndimage.binary_opening(ndimage.binary_fill_holes(even > threshold(even)), iterations=2)


def report(image: tl.Array, mask: tl.Array, least_area: int) -> None:
    labels, count = ndimage.label(mask)
    numbers = tl.arange(1, count + 1)
    areas = ndimage.sum_labels(mask, labels, numbers)
    numbers, areas = numbers[areas >= least_area], areas[areas >= least_area]

    boxes = ndimage.find_objects(labels)
    centres = ndimage.center_of_mass(mask, labels, numbers)
    radii = ndimage.maximum(ndimage.distance_transform_edt(tl.pad(mask, 1))[1:-1, 1:-1], labels, numbers)
    levels = ndimage.mean(image, labels, numbers)

    print(f"{len(numbers)} object{'s' * (len(numbers) != 1)}")
    print("    row  column  height   width    area  radius   level")
    for number, (row, column), area, radius, level in zip(
        numbers.tolist(), centres, areas.tolist(), radii.tolist(), levels.tolist(), strict=True
    ):
        height, width = (side.stop - side.start for side in boxes[number - 1])
        print(f"{row:7.1f} {column:7.1f} {height:7} {width:7} {area:7.0f} {radius:7.1f} {level:7.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="count_objects", description=__doc__)
    parser.add_argument("photograph", type=Path, nargs="?", help="default: a sample scene")
    parser.add_argument("--dark", action="store_true", help="the objects are darker than their background")
    parser.add_argument("--widest", type=int, metavar="PIXELS", help="of an object; default: a third of the picture")
    parser.add_argument("--least-area", type=int, default=50, metavar="PIXELS", help="default: %(default)s")
    options = parser.parse_args()
    if options.widest is not None and options.widest < 1:
        parser.error(f"--widest {options.widest} is below 1")

    try:
        image = sample_scene() if options.photograph is None else read_photograph(options.photograph)
        mask = find_mask(-image if options.dark else image, options.widest or min(image.shape) // 3)
        report(image, mask, options.least_area)
    except (ValueError, RuntimeError, MemoryError) as error:
        sys.exit(f"count_objects: {error}")


if __name__ == "__main__":
    main()
