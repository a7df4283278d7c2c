"""A film's output: what the player plays, mixed into blocks of samples."""

from typing import NamedTuple

import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.sound.decoding import silence
from galaxies.sound.feed import Feed
from galaxies.sound.player import Player
from galaxies.sound.tracks import RATE

_BLOCK = 2048  # Samples.


class Fades(NamedTuple):
    """The part of the sound that a film has, and the length of the fade at each of its ends. All are in seconds."""

    start: float
    end: float
    fading_in: float = 0
    fading_out: float = 0


class Soundtrack:
    """The `Output` of a film."""

    def __init__(self, player: Player, fades: Fades | None = None) -> None:
        self._player, self._fades = player, fades
        self._done = self._last_count = 0
        self._feed: Feed | None = None
        self._ringing = silence(0)
        self._gains = 0.0, 0.0
        self._earlier_gains: tuple[float, float] | None = None

    def until(self, seconds: float) -> list[Floats]:
        """Return the sound from the last call up to `seconds`, in blocks of [sample, channel]."""
        blocks = []
        while (count := min(_BLOCK, round(seconds * RATE) - self._done)) > 0:
            self._player.advance(self, self._last_count / RATE)
            blocks.append(self._faded(self._mixed(count)))
            self._done, self._last_count = self._done + count, count
        return blocks

    def play(self, feed: Feed | None) -> None:
        self._feed = feed

    def play_chime(self, chime: Floats) -> None:
        self._ringing = _padded(self._ringing, len(chime)) + chime

    def set_gains(self, music: float, chimes: float) -> None:
        self._gains = music, chimes

    def _mixed(self, count: int) -> Floats:
        music = silence(count)
        if self._feed:
            music = self._feed.samples(self._feed.position, count)
            self._feed.position += count
        chimes, self._ringing = _padded(self._ringing[:count], count), self._ringing[count:]
        gains = np.linspace(self._earlier_gains or self._gains, self._gains, count, dtype=np.float32)
        self._earlier_gains = self._gains
        return music * gains[:, :1] + chimes * gains[:, 1:]

    def _faded(self, block: Floats) -> Floats:
        if not (fades := self._fades):
            return block
        time = np.arange(self._done, self._done + len(block))[:, None] / RATE
        for inside, length in (time - fades.start, fades.fading_in), (fades.end - time, fades.fading_out):
            if length and inside.min() < length:
                block = block * (np.sin(np.pi / 2 * (inside / length).clip(0, 1)) ** 2).astype(np.float32)
        return block


def _padded(samples: Floats, count: int) -> Floats:
    return np.concatenate((samples, silence(count - len(samples))))
