"""Tracks with beats at known moments, and finding those again in sound and in light. The tests use it too."""

import wave
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from galaxies.geometry.arrays import Array

RATE = 44_100


def write_samples(path: Path, samples: Array) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((32767 * samples.clip(-1, 1)).astype("<i2").tobytes())


def write_beats(path: Path, times: Iterable[float], seconds: float, drone: float = 0, level: float = 0.6) -> None:
    """A drum at known moments, with a tick at its start, over any hum."""
    time = np.arange(int(seconds * RATE)) / RATE
    samples = drone * (np.sin(2 * np.pi * 110 * time) + 0.3 * np.sin(2 * np.pi * 1650 * time))
    since = time[: RATE // 4]
    drum = np.sin(2 * np.pi * 70 * since) * np.exp(-since / 0.06)
    drum += 0.3 * np.sin(2 * np.pi * 3000 * since) * np.exp(-since / 0.01)
    for start in times:
        part = samples[round(start * RATE) :][: len(drum)]
        part += level * drum[: len(part)]
    write_samples(path, samples)


def onsets(values: Array, rate: float, above: float) -> Array:
    """The seconds at which some values rise past a level, after a quarter of a second below it."""
    places = np.flatnonzero(np.asarray(values) > above)
    return places[np.diff(places, prepend=-rate) > rate / 4] / rate


def lags(beats: Array, times: Array, levels: Array) -> Array:
    """From each beat to the steepest rise of the light within 0.4 s of it."""
    nearby = (np.flatnonzero(np.abs(times[1:] - beat) < 0.4) for beat in beats)
    return np.array([times[1:][near[np.diff(levels)[near].argmax()]] for near in nearby]) - beats
