"""Tracks of one pure tone or of known beats, so that a recording shows what was playing and when."""

import wave

import numpy as np

RATE = 44_100


def write_tone(path, pitch, seconds, level=0.5):
    write_samples(path, level * np.sin(2 * np.pi * pitch * np.arange(int(seconds * RATE)) / RATE))


def write_samples(path, samples):
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((32767 * samples.clip(-1, 1)).astype("<i2").tobytes())


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples * np.hanning(len(samples)))).argmax() * RATE / len(samples)


def heard(samples, block=4096):
    """The pitch, to the nearest 100 Hz, and the peak level of each block."""
    blocks = samples[: len(samples) // block * block].reshape(-1, block)
    return [(round(pitch_of(part), -2), np.abs(part).max()) for part in blocks]


def write_beats(path, times, seconds, pitch=70, drone=0.0, level=0.6):
    """A drum at known moments, with a tick at its start, over any hum."""
    time = np.arange(int(seconds * RATE)) / RATE
    samples = drone * (np.sin(2 * np.pi * 110 * time) + 0.3 * np.sin(2 * np.pi * 1650 * time))
    since = time[: RATE // 4]
    drum = np.sin(2 * np.pi * pitch * since) * np.exp(-since / 0.06)
    drum += 0.3 * np.sin(2 * np.pi * 3000 * since) * np.exp(-since / 0.01)
    for start in times:
        part = samples[round(start * RATE) :][: len(drum)]
        part += level * drum[: len(part)]
    write_samples(path, samples)


def onsets(values, rate, above):
    """The seconds at which some values rise past a level, after a quarter of a second below it."""
    places = np.flatnonzero(np.asarray(values) > above)
    return places[np.diff(places, prepend=-rate) > rate / 4] / rate
