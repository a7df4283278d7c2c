"""The key of each bundled track. The composer writes in it, and the chimes ring in it."""

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from galaxies.folders import bundled


@dataclass(frozen=True)
class MusicalKey:
    root: int  # A MIDI note number.
    steps: tuple[int, ...]  # Semitones above the root, within one octave.

    def note(self, degree: int) -> int:
        octave, step = divmod(degree, len(self.steps))
        return self.root + 12 * octave + self.steps[step]


_MAJOR_PENTATONIC = (0, 2, 4, 7, 9)
_MINOR_PENTATONIC = (0, 3, 5, 7, 10)

KEYS = {
    "first-light": MusicalKey(50, _MAJOR_PENTATONIC),
    "carrier-wave": MusicalKey(45, _MINOR_PENTATONIC),
    "solar-wind": MusicalKey(53, (0, 2, 5, 7, 10)),
    "far-bells": MusicalKey(52, _MINOR_PENTATONIC),
    "the-long-orbit": MusicalKey(48, _MINOR_PENTATONIC),
    "slow-pulsar": MusicalKey(47, _MINOR_PENTATONIC),
    "ice-rings": MusicalKey(56, _MAJOR_PENTATONIC),
    "redshift": MusicalKey(43, (0, 2, 5, 7, 10)),
}

# With no thirds it is neither major nor minor, so it quarrels least with unknown music.
NEUTRAL = MusicalKey(50, (0, 2, 5, 7))


@lru_cache(maxsize=4)
def is_ours(track: Path) -> bool:
    return Path(os.path.realpath(track)).parent == bundled("music")


def key_of(track: Path | None) -> MusicalKey:
    return KEYS.get(track.stem, NEUTRAL) if track and is_ours(track) else NEUTRAL


def frequency(note: float) -> float:
    return float(440 * 2 ** ((note - 69) / 12))
