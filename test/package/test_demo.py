"""Runs the demo, named by $BINARIZE, on real files. scikit-image is the oracle."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps
from skimage import data
from skimage.filters import threshold_sauvola

WINDOW = 25
PAGE = data.page()


def agreement(paper, grey):
    """The share of pixels that match. The border is left out: scikit-image mirrors the page there."""
    expected = grey > threshold_sauvola(grey, window_size=WINDOW, k=0.2, r=128)
    inner = (slice(WINDOW // 2, -(WINDOW // 2)),) * 2
    return np.mean(paper[inner] == expected[inner])


class Demo(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.output = self.folder / "demo.png"

    def run_demo(self, *arguments):
        command = [os.environ["BINARIZE"], *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def save(self, pixels, name="a page, 100%s $real.png", mode=None, **options):
        image = Image.fromarray(pixels)
        (image.convert(mode) if mode else image).save(self.folder / name, **options)
        return self.folder / name

    def binarize(self, *arguments):
        """Returns where the demo found paper, and what it printed."""
        result = self.run_demo(*arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        with Image.open(self.output) as image:
            levels = np.asarray(image.convert("L"))
        self.assertLessEqual(set(np.unique(levels)), {0, 255})
        return levels == 255, result.stdout

    def assert_refused(self, reason, *arguments):
        before = self.contents()
        result = self.run_demo(*arguments)
        self.assertEqual(result.returncode, 1)
        self.assertIn(str(arguments[-1]), result.stderr)
        self.assertIn(reason, result.stderr)
        self.assertEqual(result.stdout, "")
        self.assertEqual(self.contents(), before)

    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def test_agrees_with_scikit_image(self):
        paper, _ = self.binarize(self.save(PAGE))
        self.assertGreaterEqual(agreement(paper, PAGE), 0.995)

    def test_stays_exact_when_the_table_wraps(self):
        large = np.tile(PAGE, (6, 4))
        self.assertGreater(np.sum(large.astype(np.int64) ** 2), 2**32)
        paper, _ = self.binarize(self.save(large))
        self.assertGreaterEqual(agreement(paper, large), 0.9999)

    def test_finds_what_it_drew(self):
        paper, printed = self.binarize()
        self.assertGreater(paper.mean(), 0.85)
        self.assertIn("Lines:  16\n", printed)
        self.assertAlmostEqual(float(re.search(r"Noise: +(\S+)", printed)[1]), 4, delta=0.3)

        _, printed = self.binarize(self.save(np.rot90(paper)))
        self.assertIn("Lines:  16, running vertically\n", printed)

    def test_every_kind_of_png_gives_the_same_result(self):
        expected, _ = self.binarize(self.save(PAGE))
        kinds = [(PAGE, mode) for mode in ("P", "LA", "RGB", "RGBA")] + [(PAGE.astype(np.uint16) * 257, None)]
        for pixels, mode in kinds:
            with self.subTest(mode=mode):
                np.testing.assert_array_equal(self.binarize(self.save(pixels, mode=mode))[0], expected)

    def test_transparency_is_white_paper(self):
        ink = PAGE < 60
        black_on_clear = np.dstack([np.zeros_like(PAGE), 255 * ink.astype(np.uint8)])
        self.assertGreater(np.mean(self.binarize(self.save(black_on_clear))[0] == ~ink), 0.999)
        for mode in ("L", "P"):
            with self.subTest(mode=mode):
                path = self.save((~ink).astype(np.uint8), mode=mode, transparency=1)
                self.assertGreater(np.mean(self.binarize(path)[0] == ~ink), 0.999)

    def test_jpeg(self):
        for mode in ("L", "RGB", "CMYK"):
            with self.subTest(mode=mode):
                paper, _ = self.binarize(self.save(PAGE, "page.jpg", mode, quality=98))
                self.assertGreaterEqual(agreement(paper, PAGE), 0.99)

    def test_exif_orientation(self):
        exif = Image.Exif()
        for name, orientation in [("page.jpg", turn) for turn in range(1, 9)] + [("page.png", 6)]:
            with self.subTest(name=name, orientation=orientation):
                exif[ExifTags.Base.Orientation] = orientation
                # Orientations from 5 on swap the sides, so every upright page has one shape.
                path = self.save(PAGE.T if orientation >= 5 else PAGE, name, exif=exif)
                with Image.open(path) as image:
                    upright = np.asarray(ImageOps.exif_transpose(image))
                self.assertGreaterEqual(agreement(self.binarize(path)[0], upright), 0.995)

    def test_the_name_chooses_the_format(self):
        page = self.save(PAGE)
        expected, _ = self.binarize(page)
        for name, kind in (("a.jpg", ("JPEG", "L")), ("b.png.JpEg", ("JPEG", "L")), ("c[1].jpg.PNG", ("PNG", "1"))):
            with self.subTest(name):
                self.assertEqual(self.run_demo(page, name).returncode, 0)
                with Image.open(self.folder / name) as image:
                    self.assertEqual((image.format, image.mode), kind)
                    np.testing.assert_array_equal(np.asarray(image.convert("L")) > 127, expected)
        for name in ("out.gif", "out", "png", "out.png.bak", "folder.png/out"):
            with self.subTest(name):
                self.assert_refused("must end in .png, .jpg or .jpeg", page, name)

    def test_the_input_is_never_the_output(self):
        page = self.save(PAGE, "demo.png")
        (self.folder / "soft.png").symlink_to(page)
        (self.folder / "hard.png").hardlink_to(page)
        for name in ("demo.png", "./demo.png", page, "soft.png", "hard.png"):
            with self.subTest(name):
                self.assert_refused("same file as the input", name)
                self.assert_refused("same file as the input", "demo.png", name)

    def test_replacing_an_output_keeps_its_link_and_its_privacy(self):
        private = self.folder / "private.png"
        private.touch(0o600)
        self.output.symlink_to(private)
        self.binarize(self.save(PAGE))
        self.assertTrue(self.output.is_symlink())
        self.assertEqual(private.stat().st_mode & 0o777, 0o600)

    def test_pages_smaller_than_the_window(self):
        for shape in ((1, 1), (1, 40), (40, 1), (5, 7)):
            with self.subTest(shape=shape):
                paper, printed = self.binarize(self.save(np.full(shape, 200, np.uint8)))
                np.testing.assert_array_equal(paper, np.ones(shape, bool))
                self.assertIn("Lines:  0\n", printed)

    def test_bad_files_are_named(self):
        self.assert_refused("No such file", "missing.png")
        self.assert_refused("directory", self.folder)
        png, jpeg = self.save(PAGE).read_bytes(), self.save(PAGE, "page.jpg").read_bytes()
        progressive = self.save(PAGE, "page.jpg", progressive=True).read_bytes()
        contents = [b"", b"text"]
        for whole in (png, jpeg, progressive):
            half = len(whole) // 2
            contents += [whole[:100], whole[:half], whole[:-40], whole[:half] + whole[half + 2000 :]]
        for content in contents:
            with self.subTest(size=len(content)):
                (self.folder / "bad").write_bytes(content)
                self.assert_refused("cannot read", "bad")

    def test_an_unwritable_output_is_named(self):
        self.assert_refused("cannot write", self.save(PAGE), "no/such/folder.png")
        (self.folder / "folder.png").mkdir()
        self.assert_refused("not a regular file", self.save(PAGE), "folder.png")


if __name__ == "__main__":
    unittest.main()
