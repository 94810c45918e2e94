"""Runs the short examples in the folder $EXAMPLES, against answers worked out by hand or by SciPy."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image
from scipy import fft
from skimage import data, metrics

CROP = data.camera()[60:197, 180:281]

# Preloaded, this fills the disk under the working folder alone, so that the OpenCL driver can still write its files.
FULL_DISK = r"""
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t write(int file, const void *bytes, size_t size)
{
    char link[64], path[4096] = "", folder[4096];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (readlink(link, path, sizeof path - 1) > 0 && getcwd(folder, sizeof folder) && strstr(path, folder) == path) {
        errno = ENOSPC;
        return -1;
    }
    return syscall(SYS_write, file, bytes, size);
}
"""


def heated_plate():
    """Takes no steps: with insulated edges, each one only scales the plate's cosine waves."""
    plate = np.zeros((240, 360))
    plate[90:170, 80:160], plate[20:80, 220:280] = 100, 80
    down, across = (2 * np.cos(np.pi * np.arange(side) / side) - 2 for side in plate.shape)
    return fft.idctn(fft.dctn(plate) * (1 + 0.2 * np.add.outer(down, across)) ** 2000)


def denoised(noisy, sigma):
    """Makes no matrix, and takes no bands: SciPy transforms each patch where it lies."""
    waves = fft.dctn(sliding_window_view(noisy.astype(float), (8, 8)), axes=(2, 3), norm="ortho")
    weak = np.abs(waves) < 3 * sigma
    weak[..., 0, 0] = False
    patches = fft.idctn(np.where(weak, 0, waves), axes=(2, 3), norm="ortho")
    total, count = np.zeros((2, *noisy.shape))
    for y, x in np.ndindex(8, 8):
        covered = np.s_[y : y + patches.shape[0], x : x + patches.shape[1]]
        total[covered] += patches[..., y, x]
        count[covered] += 1
    return np.clip(np.round(total / count), 0, 255)


class Examples(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_example(self, name, *arguments, **settings):
        command, env = [Path(os.environ["EXAMPLES"], name), *arguments], os.environ | settings
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, check=False)

    def printed_by(self, name, *arguments):
        result = self.run_example(name, *arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def levels_in(self, name):
        with Image.open(self.folder / name) as image:
            return np.asarray(image.convert("L"))

    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def psnrs_from_denoise(self, *arguments):
        printed = self.printed_by("denoise", *arguments)
        return map(float, re.match(r"PSNR: +(\S+) dB before, (\S+) dB after\n", printed).groups())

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

        levels = self.levels_in("heat.png")
        # Rounding may put a pixel on either side of a stripe's edge.
        stripe, highest = np.maximum(plate - 0.001, 0) // 5, (plate + 0.001) // 5
        certain = stripe == highest
        self.assertGreater(certain.mean(), 0.999)
        np.testing.assert_array_equal(levels[certain], np.where(stripe % 2, 0, 255)[certain])

    def test_heat_names_an_unwritable_output(self):
        result = self.run_example("heat", "no/such/folder.png")
        self.assertEqual(result.returncode, 1)
        self.assertIn("heat: cannot write no/such/folder.png", result.stderr)

    def test_denoise_restores_a_photograph(self):
        clean = data.camera()
        Image.fromarray(clean).save(self.folder / "camera.png")
        printed = self.psnrs_from_denoise("--add-noise", "camera.png")
        noisy, restored = self.levels_in("before.png"), self.levels_in("after.png")
        before, after = (metrics.peak_signal_noise_ratio(clean, levels) for levels in (noisy, restored))
        np.testing.assert_allclose(list(printed), [before, after], atol=0.01)
        self.assertGreater(after, before + 6)
        unclipped = (clean > 80) & (clean < 175)
        self.assertAlmostEqual((noisy - clean.astype(float))[unclipped].std(), 20, delta=0.3)

        # The whole height, so as to cross every seam between bands. The last 7 columns lack some of their patches.
        self.assert_same_picture(restored[:, :193], denoised(noisy[:, :200], 20)[:, :193])

    def test_denoise_takes_a_noisy_picture_as_it_is(self):
        noisy = np.clip(np.random.default_rng(0).normal(CROP, 10), 0, 255).astype(np.uint8)
        Image.fromarray(noisy).save(self.folder / "noisy.png")
        self.assertNotIn("PSNR", self.printed_by("denoise", "--sigma", "10", "noisy.png", "a.png", "b.png"))
        np.testing.assert_array_equal(self.levels_in("a.png"), noisy)
        self.assert_same_picture(self.levels_in("b.png"), denoised(noisy, 10))

    def assert_same_picture(self, found, expected):
        # Rounding may put a wave on either side of the threshold, and a pixel on either side of a half.
        self.assertLessEqual(np.abs(found - expected).max(), 2)
        self.assertGreater((found == expected).mean(), 0.99)

    def test_denoise_sees_the_grey_that_pillow_does(self):
        colour = Image.fromarray(data.astronaut()[: CROP.shape[0], : CROP.shape[1]])
        palette, grey = colour.quantize(16), Image.fromarray(CROP)
        for image, name, options in (
            (colour, "key.png", {"transparency": colour.getpixel((0, 0))}),
            (palette, "key.png", {"transparency": palette.getpixel((0, 0))}),
            (grey, "key.png", {"transparency": grey.getpixel((0, 0))}),
            (Image.merge("RGBA", (*colour.split(), grey)), "alpha.png", {}),
            (colour, "colour.jpg", {}),
        ):
            with self.subTest(name, mode=image.mode):
                image.save(self.folder / name, **options)
                with Image.open(self.folder / name) as saved:
                    on_white = Image.alpha_composite(Image.new("RGBA", saved.size, "white"), saved.convert("RGBA"))
                self.printed_by("denoise", "--sigma", "10", name)
                np.testing.assert_allclose(self.levels_in("before.png"), np.asarray(on_white.convert("L"), int), atol=1)

    def test_denoise_writes_the_formats_that_are_named(self):
        Image.fromarray(CROP).save(self.folder / "in.png")
        self.printed_by("denoise", "--sigma", "10", "in.png", "a.JPG", "b.png")
        with Image.open(self.folder / "a.JPG") as before, Image.open(self.folder / "b.png") as after:
            self.assertEqual((before.format, after.format), ("JPEG", "PNG"))
        self.assertGreater(metrics.peak_signal_noise_ratio(CROP, self.levels_in("a.JPG")), 40)

    def test_bad_outputs_are_refused_before_any_work(self):
        for name in ("before.png", "after.png"):
            Image.fromarray(CROP).save(self.folder / name)
        (self.folder / "soft.png").symlink_to("before.png")
        (self.folder / "hard.png").hardlink_to(self.folder / "after.png")
        old = self.contents()
        for command, message in (
            ("denoise before.png", "before.png: it is the same file as the input"),
            ("denoise after.png", "after.png: it is the same file as the input"),
            ("denoise before.png soft.png new.png", "soft.png: it is the same file as the input"),
            ("denoise after.png new.png hard.png", "hard.png: it is the same file as the input"),
            ("denoise before.png new.png ./new.png", "./new.png: it is the same file as the other output"),
            ("denoise before.png after.png hard.png", "hard.png: it is the same file as the other output"),
            ("denoise before.png new.gif new.png", "new.gif: the name must end in"),
            ("denoise before.png new.png new.gif", "new.gif: the name must end in"),
            ("heat new.gif", "new.gif: the name must end in"),
        ):
            with self.subTest(command):
                result = self.run_example(*command.split(), TILEFIRE_DEVICE="no such device")
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertIn(f"cannot write {message}", result.stderr)
                self.assertEqual(self.contents(), old)

    def test_a_failed_write_leaves_the_old_file_whole(self):
        library = self.folder / "full_disk.so"
        compiler = [os.environ.get("CC", "cc"), "-shared", "-fPIC", "-x", "c", "-", "-o", library]
        subprocess.run(compiler, input=FULL_DISK, text=True, check=True)
        for name in ("in.png", "before.png", "after.png"):
            Image.fromarray(CROP).save(self.folder / name)
        old = self.contents()
        result = self.run_example("denoise", "--sigma", "10", "in.png", LD_PRELOAD=str(library))
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "cannot write before.png: .*No space left")
        self.assertEqual(self.contents(), old)

    def test_denoise_draws_its_own_picture(self):
        before, after = self.psnrs_from_denoise()
        self.assertGreater(after, before + 6)

    def test_denoise_says_what_is_wrong(self):
        Image.new("L", (20, 7)).save(self.folder / "thin.png")
        for arguments, status, message in (
            (["thin.png"], 1, "denoise: unwrap: window 8x8 is larger"),
            (["missing.png"], 1, "denoise: cannot read missing.png"),
            (["--sigma", "much"], 2, "usage: denoise"),
            (["--sigma", "-1"], 2, "usage: denoise"),
            (["thin.png", "only-one.png"], 2, "usage: denoise"),
        ):
            with self.subTest(arguments):
                result = self.run_example("denoise", *arguments)
                self.assertEqual((result.returncode, result.stdout), (status, ""))
                self.assertIn(message, result.stderr)

    def test_each_says_why_it_has_no_device(self):
        for name in ("denoise", "group_scan", "heat", "moving_average"):
            with self.subTest(name):
                result = self.run_example(name, TILEFIRE_DEVICE="no such device")
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertRegex(result.stderr, f"^{name}: .*no such device")


if __name__ == "__main__":
    unittest.main()
