"""Tracks that are one pure tone each, so that a recording shows which one was playing."""

import av
import numpy as np

from galaxies.sound.album import Album
from galaxies.sound.playlist import Playlist
from galaxies.sound.tracks import Track
from tests.support.beats import RATE, write_samples


def write_tone(path, pitch, seconds, level=0.5):
    write_samples(path, level * np.sin(2 * np.pi * pitch * np.arange(int(seconds * RATE)) / RATE))


def samples_of(track):
    return np.concatenate(list(Album(Playlist((), False, 0), 0, trims=False).samples_of(Track(track))))


def sound_of(film):
    with av.open(film) as file:
        return np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples * np.hanning(len(samples)))).argmax() * RATE / len(samples)


def heard(samples, block=4096):
    """The pitch, to the nearest 100 Hz, and the peak level of each block."""
    blocks = samples[: len(samples) // block * block].reshape(-1, block)
    return [(round(pitch_of(part), -2), np.abs(part).max()) for part in blocks]
