"""Draws the spectrogram of a WAV file. Time runs to the right, frequency upwards, and louder is brighter.

It needs SciPy to read the sound and Pillow to write the picture.
"""

import argparse
import sys
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.io import wavfile

import tilefire as tl

SEGMENT = 1024  # samples in each spectrum
MOST_COLUMNS = 2000
RANGE = 80  # decibels from white down to black


def read_sound(path: Path) -> tuple[int, NDArray[np.generic]]:
    """The sampling rate, and the samples with a column for each channel."""
    try:
        with warnings.catch_warnings():
            # Recorders add chunks of their own, which are skipped. Any other warning means that samples are missing.
            warnings.simplefilter("error", wavfile.WavFileWarning)
            warnings.filterwarnings("ignore", "Chunk .* not understood")
            rate, samples = wavfile.read(path)
    except Exception as error:  # a damaged header can raise nearly anything
        sys.exit(f"spectrogram: cannot read {path} as a WAV file: {error}")
    if rate < 1:
        sys.exit(f"spectrogram: {path} has a sampling rate of {rate}")
    if len(samples) < SEGMENT:
        sys.exit(f"spectrogram: {path} has {len(samples)} samples, and at least {SEGMENT} are needed")
    return rate, samples.reshape(len(samples), -1)


def draw(samples: tl.Array) -> tl.Array:
    """Grey levels, with a row for each frequency. They are relative to the loudest, so the samples' scale is moot."""
    # Each segment loses its mean, which also removes the offset of 8-bit samples.
    _, _, power = tl.signal.spectrogram(
        samples.T.astype(tl.float32), window="hann", nperseg=SEGMENT, noverlap=SEGMENT // 2
    )
    power = power.mean(axis=0)  # adding the channels' samples instead would cancel sounds of opposite phase

    # A long recording has several segments to a column.
    merged = -(-power.shape[1] // MOST_COLUMNS)
    power = tl.pad(power, ((0, 0), (0, -power.shape[1] % merged)), "edge").reshape(len(power), -1, merged).mean(axis=2)

    loudest = float(power.max())
    if not np.isfinite(loudest):
        raise ValueError("some samples are not finite")
    decibels = 10 * tl.log10(power / (loudest or 1))
    return tl.round(255 * tl.clip(1 + decibels / RANGE, 0, 1)).astype(tl.uint8)[::-1]


def main() -> None:
    parser = argparse.ArgumentParser(prog="spectrogram", description=__doc__)
    parser.add_argument("sound", type=Path, help="a WAV file of integers or floats, with any number of channels")
    parser.add_argument("picture", type=Path, nargs="?", default=Path("spectrogram.png"), help="default: %(default)s")
    paths = parser.parse_args()

    rate, samples = read_sound(paths.sound)
    if paths.picture.exists() and paths.picture.samefile(paths.sound):
        sys.exit(f"spectrogram: cannot write {paths.picture}: it is the same file as the input")
    try:
        levels = np.asarray(draw(tl.asarray(samples, None if samples.dtype.kind in "iu" else tl.float32)))
    except (ValueError, RuntimeError, MemoryError) as error:
        sys.exit(f"spectrogram: cannot draw {paths.sound}: {error}")
    try:
        Image.fromarray(levels).save(paths.picture)
    except (OSError, ValueError, KeyError) as error:
        sys.exit(f"spectrogram: cannot write {paths.picture}: {error}")
    print(f"{paths.picture}: {len(samples) / rate:.2f} s from left to right, 0 to {rate / 2:g} Hz from bottom to top")


if __name__ == "__main__":
    main()
