"""Tracks that are one pure tone each, so that a recording shows which one was playing."""

import wave

import numpy as np

RATE = 44_100


def write_tone(path, pitch, seconds, level=0.5):
    samples = 32767 * level * np.sin(2 * np.pi * pitch * np.arange(int(seconds * RATE)) / RATE)
    path.parent.mkdir(exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples * np.hanning(len(samples)))).argmax() * RATE / len(samples)


def heard(samples, block=4096):
    """The pitch, to the nearest 100 Hz, and the peak level of each block."""
    blocks = samples[: len(samples) // block * block].reshape(-1, block)
    return [(round(pitch_of(part), -2), np.abs(part).max()) for part in blocks]
