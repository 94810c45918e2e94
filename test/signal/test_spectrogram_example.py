"""examples/spectrogram.py, on the kinds of file that users have."""

import runpy
import sys
import wave

import numpy as np
import pytest
from support import ROOT, full_only

wavfile = pytest.importorskip("scipy.io.wavfile")
signal = pytest.importorskip("scipy.signal")
Image = pytest.importorskip("PIL.Image")

RATE = 8192  # which puts the picture's rows 8 Hz apart
TIMES = np.arange(2 * RATE) / RATE
TWO_NOTES = 0.5 * np.sin(2 * np.pi * np.where(TIMES < 1, 800, 2400) * TIMES)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the example in an empty folder, and gives the picture."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["spectrogram.py", *arguments])
        runpy.run_path(str(ROOT / "examples/spectrogram.py"), run_name="__main__")
        with Image.open("spectrogram.png") as picture:
            return np.asarray(picture)

    return run


def write_integers(samples, size):
    """With the standard library, since SciPy does not write 24 bits."""
    whole = np.round(samples * (2 ** (8 * size - 1) - 1) + 128 * (size == 1)).astype("<i8", order="C")
    with wave.open("in.wav", "wb") as file:
        file.setparams((samples.shape[1], size, RATE, 0, "NONE", ""))
        file.writeframes(whole[..., None].view(np.uint8)[..., :size].tobytes())


def assert_shows_two_notes(levels):
    assert levels.shape == (513, 31)
    hertz = 8 * (512 - levels.argmax(axis=0))
    assert (set(hertz[:15]), set(hertz[16:])) == ({800}, {2400})
    assert levels.max() == 255
    assert levels[-2:, :15].max() < 100


def test_the_picture_is_scipys_spectrogram(run, capsys):
    sound = (TWO_NOTES + np.random.default_rng(0).normal(0, 0.01, len(TIMES))).astype(np.float32)
    wavfile.write("in.wav", RATE, sound)
    assert_shows_two_notes(levels := run("in.wav"))
    power = signal.spectrogram(sound.astype(float), window="hann", nperseg=1024, noverlap=512)[2][::-1]
    np.testing.assert_allclose(levels, np.clip(255 + 255 / 8 * np.log10(power / power.max()), 0, 255), atol=0.6)
    assert "2.00 s from left to right, 0 to 4096 Hz" in capsys.readouterr().out


@full_only
@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_integers_in_stereo_of_opposite_phase(run, size):
    write_integers(np.stack([TWO_NOTES, -TWO_NOTES], axis=1), size)
    assert_shows_two_notes(run("in.wav"))


@full_only
def test_silence_and_a_long_recording(run):
    wavfile.write("in.wav", RATE, np.zeros(512 * 4002))
    levels = run("in.wav")
    assert (levels.shape, levels.max()) == ((513, 1334), 0)


def test_a_recorders_own_chunk_is_skipped(run, tmp_path):
    wavfile.write("in.wav", RATE, TWO_NOTES.astype(np.float32))
    body = b"WAVEbext\4\0\0\0note" + (tmp_path / "in.wav").read_bytes()[12:]
    (tmp_path / "in.wav").write_bytes(b"RIFF" + len(body).to_bytes(4, "little") + body)
    assert_shows_two_notes(run("in.wav"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.wav", "cannot read missing.wav"),
        ("text.wav", "cannot read text.wav"),
        ("header.wav", "cannot read header.wav"),
        ("cut.wav", "cannot read cut.wav"),
        ("short.wav", "has 10 samples"),
        ("nan.wav", "not finite"),
        ("in.wav ./in.wav", "the same file"),
        ("in.wav out.unknown", "cannot write out.unknown"),
        ("in.wav no/folder.png", "cannot write no/folder.png"),
    ],
)
def test_it_says_what_is_wrong(run, tmp_path, arguments, message):
    for name, samples in (("in", TWO_NOTES), ("short", TWO_NOTES[:10]), ("nan", TWO_NOTES * np.nan)):
        wavfile.write(f"{name}.wav", RATE, samples.astype(np.float32))
    whole = (tmp_path / "in.wav").read_bytes()
    for name, contents in (("text", b"Not a sound"), ("header", whole[:30]), ("cut", whole[:-4000])):
        (tmp_path / f"{name}.wav").write_bytes(contents)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(SystemExit, match=f"^spectrogram: .*{message}"):
        run(*arguments.split())
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
