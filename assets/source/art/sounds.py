"""Synthesise the games' effects as WAV files, and their music as Ogg Vorbis."""

import subprocess
import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]
Partials = Sequence[tuple[float, float]]

RATE = 22050
# Each partial is a multiple of the pitch, and an amplitude.
BELL: Partials = [(1, 1), (2, 0.25), (4.01, 0.12), (5.4, 0.04)]
FLUTE: Partials = [(1, 1), (2, 0.15), (3, 0.08)]
SQUARE: Partials = [(n, 1 / n) for n in (1, 3, 5, 7)]


def hertz(note: float) -> float:
    """The pitch of a MIDI note."""
    return float(440 * 2 ** ((note - 69) / 12))


def envelope(count: int, decay: float) -> Samples:
    """Starts and ends at zero, so that nothing clicks."""
    along = np.linspace(0, 1, count)
    attack = np.minimum(np.arange(count) / (0.004 * RATE), 1)
    return np.asarray(attack * np.exp(-decay * along) * (1 - along**4))


def tone(
    note: float, seconds: float, voice: Partials, glide: float = 0, decay: float = 4
) -> Samples:
    """A note that slides by `glide` semitones."""
    count = int(seconds * RATE)
    pitch = np.geomspace(hertz(note), hertz(note + glide), count)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    heard = [(n, level) for n, level in voice if n * pitch.max() < RATE / 2]
    mixed = sum(level * np.sin(n * phase) for n, level in heard)
    return np.asarray(mixed * envelope(count, decay))


def noise(seconds: float, dullness: int) -> Samples:
    white = np.random.default_rng(dullness).normal(size=int(seconds * RATE))
    dull = np.convolve(white, np.hanning(dullness + 2), "same")
    return np.asarray(dull / dull.std() * envelope(len(dull), 5))


def arrange(parts: Sequence[tuple[float, Samples]], seconds: float) -> Samples:
    """Each part at its time. What runs past the end comes round, so music loops."""
    mix = np.zeros(round(seconds * RATE))
    for start, part in parts:
        mix[(round(start * RATE) + np.arange(len(part))) % len(mix)] += part
    return mix


def run(notes: Sequence[int], gap: float, ring: float, voice: Partials) -> Samples:
    parts = [(i * gap, tone(note, ring, voice)) for i, note in enumerate(notes)]
    return arrange(parts, len(notes) * gap + ring)


def song(
    melody: str,
    roots: Sequence[int],
    figure: Sequence[int],
    beat: float,
    lead: Partials,
) -> Samples:
    """A MIDI note or a `.` for each beat, over `figure` played from each bar's root."""
    notes = [(i, int(word)) for i, word in enumerate(melody.split()) if word != "."]
    bass = [root + step for root in roots for step in figure]
    parts = [(i * beat, tone(note, 3 * beat, lead)) for i, note in notes]
    parts += [(i * beat, 0.5 * tone(n, 3 * beat, FLUTE)) for i, n in enumerate(bass)]
    dry = arrange(parts, len(bass) * beat)
    return dry + 0.25 * np.roll(dry, round(1.5 * beat * RATE))


def write(path: Path, samples: Samples, peak: float) -> None:
    scaled = samples / np.abs(samples).max() * peak * 32767
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(scaled.astype("<i2").tobytes())


def build(folder: Path) -> None:
    effects = {
        "pick": run([84, 91], 0.06, 0.3, BELL),
        "light": run([72, 76, 79, 84], 0.05, 0.5, BELL),
        "win": run([72, 76, 79, 84, 79, 84, 88], 0.1, 0.7, BELL),
        "lose": run([67, 63, 60, 55], 0.2, 0.6, FLUTE),
        "hoot": run([67, 64], 0.16, 0.25, FLUTE),
        "jump": tone(60, 0.14, SQUARE, glide=14, decay=2),
        "cast": tone(91, 0.18, SQUARE, glide=-22) + 0.2 * noise(0.18, 3),
        "hit": tone(50, 0.25, SQUARE, glide=-14) + 0.5 * noise(0.25, 12),
        "knock": tone(55, 0.09, FLUTE, glide=-7, decay=7) + 0.2 * noise(0.09, 20),
        "poof": noise(0.35, 16),
    }
    for name, samples in effects.items():
        write(folder / f"{name}.wav", samples, 0.35)

    music = {
        "woodland": song(
            "74 . 78 81 . 78  79 . 83 86 . 83  81 . 78 74 . 78  76 . . 69 . . "
            "74 . 78 81 . 86  83 . 79 86 . 83  81 . 76 73 . 76  74 . . . . .",
            [50, 55, 50, 45, 50, 55, 45, 50],
            [0, 7, 12, 16, 12, 7],
            0.33,
            FLUTE,
        ),
        "duel": song(
            "69 . 72 76 . 74 72 .  69 . 72 77 . 76 72 .  71 . 74 79 . 77 74 .  76 . 71 68 . 71 76 . "
            "81 . 76 72 . 76 81 .  81 . 77 72 . 77 81 .  79 . 74 71 . 74 79 .  80 . . 76 . . 71 .",
            [45, 41, 43, 40] * 2,
            [0, 0, 12, 0, 7, 0, 12, 7],
            0.19,
            SQUARE,
        ),
        "dungeon": song(
            "74 . . 77 . 76 74 .  70 . . 74 . 72 70 .  67 . . 70 . 74 76 .  73 . . 69 . . . . "
            "81 . . 77 . 76 74 .  82 . . 77 . 74 70 .  79 . 76 . 74 . 70 .  69 . . 73 . . 76 .",
            [38, 34, 43, 45] * 2,
            [12, 19, 24, 19, 12, 19, 24, 19],
            0.3,
            BELL,
        ),
        "attic": song(
            "83 . 79  84 . 81  83 79 76  78 . .  79 . 83  88 . 84  83 78 75  76 . .",
            [52, 57, 52, 47, 52, 57, 47, 52],
            [0, 7, 12],
            0.6,
            BELL,
        ),
        "bluebird": song(
            "86 91 95  96 . 91  93 90 86  91 . .  86 91 95  100 . 96  98 93 90  91 . .",
            [55, 60, 62, 55] * 2,
            [0, 7, 16],
            0.4,
            BELL,
        ),
    }
    for name, samples in music.items():
        plain = folder / f"{name}.wav"
        write(plain, samples, 0.25)
        subprocess.run(["oggenc", "--quiet", "--serial=1", plain], check=True)
        plain.unlink()
