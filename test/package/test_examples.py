"""Runs the short examples in the folder $EXAMPLES, against answers worked out by hand or by SciPy."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import fft


def heated_plate():
    """Takes no steps: with insulated edges, each one only scales the plate's cosine waves."""
    plate = np.zeros((240, 360))
    plate[90:170, 80:160], plate[20:80, 220:280] = 100, 80
    down, across = (2 * np.cos(np.pi * np.arange(side) / side) - 2 for side in plate.shape)
    return fft.idctn(fft.dctn(plate) * (1 + 0.2 * np.add.outer(down, across)) ** 2000)


class Examples(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_example(self, name, *arguments, **settings):
        command, env = [Path(os.environ["EXAMPLES"], name), *arguments], os.environ | settings
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, check=False)

    def printed_by(self, name):
        result = self.run_example(name)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def test_moving_average(self):
        self.assertEqual(
            self.printed_by("moving_average").splitlines(),
            [
                "Reading   12.0  14.0  19.0     -  16.0     -     -  11.0  10.0  15.0",
                "Average      -  13.0  15.0  16.5  17.5     -     -     -  10.5  12.0",
            ],
        )

    def test_group_scan(self):
        self.assertEqual(
            self.printed_by("group_scan").splitlines(),
            [
                "The quick brown fox jumps over the lazy dog",
                "111 22222 33333 444 55555 6666 777 8888 999",
                "  each line   starts again",
                "  1111 2222   333333 44444",
                "at one",
                "11 222",
            ],
        )

    def test_heat(self):
        plate = heated_plate()
        hottest, mean = re.fullmatch(r"After 2000 steps: hottest (\S+), mean (\S+)\n", self.printed_by("heat")).groups()
        self.assertAlmostEqual(float(hottest), plate.max(), delta=0.01)
        self.assertAlmostEqual(float(mean), (80 * 80 * 100 + 60 * 60 * 80) / (240 * 360), delta=0.01)

        with Image.open(self.folder / "heat.png") as image:
            levels = np.asarray(image.convert("L"))
        # Rounding may put a pixel on either side of a stripe's edge.
        stripe, highest = np.maximum(plate - 0.001, 0) // 5, (plate + 0.001) // 5
        certain = stripe == highest
        self.assertGreater(certain.mean(), 0.999)
        np.testing.assert_array_equal(levels[certain], np.where(stripe % 2, 0, 255)[certain])

    def test_heat_names_an_unwritable_output(self):
        result = self.run_example("heat", "no/such/folder.png")
        self.assertEqual(result.returncode, 1)
        self.assertIn("heat: cannot write no/such/folder.png", result.stderr)

    def test_each_says_why_it_has_no_device(self):
        for name in ("group_scan", "heat", "moving_average"):
            with self.subTest(name):
                result = self.run_example(name, TILEFIRE_DEVICE="no such device")
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertRegex(result.stderr, f"^{name}: .*no such device")


if __name__ == "__main__":
    unittest.main()
