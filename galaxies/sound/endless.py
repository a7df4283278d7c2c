"""The source that composes as it plays: a drone, and over it a few voices that each come round in their own time."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.geometry.sizes import close_scale
from galaxies.show.show import Show
from galaxies.sound.decoding import silence
from galaxies.sound.feed import Piece, PieceStream, Playing
from galaxies.sound.synthesiser import Note, Reverb, strike, swell
from galaxies.sound.tracks import RATE, MusicalKey, Tags, frequency

_TAGS = Tags("Endless", "Galaxies")
_BLOCK = 2**15  # Samples.
_CLOSE = 4, 16  # Pixels a cell at 1080p, between which the eye comes in among the cells.

# Chords, from the brightest to the darkest. Each differs from the last by one note, and none has a semitone.
_MODES = (0, 2, 4, 7, 9), (0, 2, 5, 7, 9), (0, 2, 5, 7, 10), (0, 3, 5, 7, 10), (0, 3, 5, 8, 10)
_MODES_OF_SCENES = 0, 0, 1, 2, 3, 3
_ROOT_MOVES = 5, 7, 5, 7, 2, 10, 3, 9  # Semitones. Most keep all of the chord but one note.
_LOWEST_ROOT = 40  # A MIDI note.
_LONGEST_HARMONY = 150, 230  # Seconds, after which it moves on even if the scene does not.
_BETWEEN_MOVES = 4  # Seconds, from one voice's move to a new chord until the next one's.

# The middle note of each voice, and whether it is struck. Otherwise it swells.
_VOICES = (55, False), (60, False), (64, False), (68, False), (73, False), (67, True), (74, True), (81, True)
_PERIODS, _RANGE = (20, 60), 5  # Seconds, and the semitones that a voice may stray from its middle.
_DRONE = 44  # Seconds. Each overlaps half of the last.
_BETWEEN_LULLS, _LULL = (170, 330), (16, 28)  # Seconds.

_REVERB_SECONDS, _DRY, _WET = 10, 0.58, 0.7  # Seconds, and two gains.
_LEVEL, _COMPRESSION = (
    0.0062,
    0.5,
)  # A mean square, and the power by which louder and quieter passages are brought to it.
_LEVEL_WINDOW = 9  # Seconds over which the level is judged.


class ShowState(NamedTuple):
    """What the music knows of the show."""

    name: str | None
    closeness: float  # 0 from far off, and 1 among the cells.
    purple: float  # The share of the life that is living purple.


def show_state(show: Show) -> ShowState:
    universe, view = show.universe, show.camera.view
    far, near = (math.log(close_scale(side, view.size)) for side in _CLOSE)
    closeness = float(np.interp(math.log(view.cell_sides[1] / view.block + 1e-9), (far, near), (0, 1)))
    purple = universe.purple_population / max(1, universe.population) if universe.purple_living else 0
    return ShowState(show.autopilot.scene, closeness, purple)


@dataclass
class _Voice:
    middle: int
    is_struck: bool
    period: float
    due: float
    note: int
    pan: float


class Composer:
    """A maker of music that never repeats. Keep `scene` up to date."""

    def __init__(self, rng: np.random.Generator, scene: ShowState) -> None:
        self.scene, self._rng = scene, rng
        self._done, self._power, self._gain = 0, _LEVEL / 2, 0.0
        self._notes: list[tuple[int, Note, float]] = []  # With the sample at which each begins, and its level.
        self._root = _LOWEST_ROOT + int(rng.integers(12))
        self._change_harmony(0)
        self._moved_at = -math.inf
        self._drone_due, self._lull_from = -_DRONE / 2, rng.uniform(*_BETWEEN_LULLS)
        self._lull_until = self._lull_from + rng.uniform(*_LULL)
        # One period from each part of the range, so that no two keep step.
        shares = (rng.permutation(len(_VOICES)) + rng.uniform(0.2, 0.8, len(_VOICES))) / len(_VOICES)
        periods = (_PERIODS[0] * (_PERIODS[1] / _PERIODS[0]) ** shares).tolist()
        self._voices = [
            _Voice(*kind, period, rng.uniform(0, 0.8 * period), self._nearest(kind[0]), rng.uniform(-0.6, 0.6))
            for kind, period in zip(_VOICES, periods, strict=True)
        ]

    def pieces(self) -> PieceStream:
        reverb = Reverb(self._rng, _REVERB_SECONDS, _BLOCK)
        while True:
            self._compose_until((self._done + _BLOCK) / RATE)
            dry = silence(_BLOCK)
            for start, note, level in self._notes:
                dry += np.float32(level) * note.samples(self._done - start, _BLOCK)
            self._done += _BLOCK
            self._notes = [
                (start, note, level) for start, note, level in self._notes if start + note.length > self._done
            ]
            yield Piece(self._evened(_DRY * dry + _WET * reverb.echoes_of(dry)), Playing(0, _TAGS, self._key))

    @property
    def _key(self) -> MusicalKey:
        darkening = (self.scene.purple > 0.02) + (self.scene.purple > 0.3)
        return MusicalKey(self._root, _MODES[min(self._mode + darkening, len(_MODES) - 1)])

    def _compose_until(self, end: float) -> None:
        rng = self._rng
        if self.scene.name != self._scene_name or end > self._harmony_until:
            self._change_harmony(end)
        if end > self._lull_until:
            self._lull_from = end + rng.uniform(*_BETWEEN_LULLS)
            self._lull_until = self._lull_from + rng.uniform(*_LULL)
        while self._drone_due < end:
            self._add_drone(self._drone_due)
            self._drone_due += _DRONE / 2
        for voice in self._voices:
            if voice.due < end:
                if voice.due < self._lull_from:
                    self._sound(voice)
                voice.due += voice.period * rng.uniform(0.96, 1.04)

    def _change_harmony(self, now: float) -> None:
        """Choose the next root and mode, and a tone for them. The voices follow one by one."""
        rng = self._rng
        self._root = _LOWEST_ROOT + (self._root - _LOWEST_ROOT + int(rng.choice(_ROOT_MOVES))) % 12
        self._mode, self._dullness = int(rng.choice(_MODES_OF_SCENES)), rng.uniform(1.3, 2.3)
        self._scene_name, self._harmony_until = self.scene.name, now + rng.uniform(*_LONGEST_HARMONY)

    def _add_drone(self, start: float) -> None:
        """Add the root's overtones, with a different few of them standing out each time."""
        rng, pitch = self._rng, frequency(self._root)
        focus, has_fifth = rng.uniform(1.5, 3.4), 7 in self._key.steps
        partials = {
            harmonic: harmonic**-0.7 * (0.2 / harmonic**0.25 + math.exp(-(((math.log2(harmonic) - focus) / 0.55) ** 2)))
            for harmonic in ((1, 2, 3, 4, 6, 8, 12, 16) if has_fifth else (1, 2, 4, 8, 16))
        }
        is_in_lull = self._lull_from < start + _DRONE / 2 < self._lull_until + _DRONE / 8
        level = (0.2 - 0.08 * self.scene.closeness) * (0.4 if is_in_lull else rng.uniform(0.75, 1))
        self._add(start, swell(rng, pitch, _DRONE, partials, beat=0.22), level)

    def _sound(self, voice: _Voice) -> None:
        """Add a voice's note, changed a little from the last time."""
        rng, closeness = self._rng, self.scene.closeness
        if (in_chord := self._nearest(voice.note)) != voice.note:
            if voice.due < self._moved_at + _BETWEEN_MOVES:
                return
            voice.note, self._moved_at = in_chord, voice.due
        elif rng.random() < 0.3:
            voice.note = self._nearest(voice.middle + int(rng.integers(-_RANGE, _RANGE + 1)))
        voice.pan = float(np.clip(voice.pan + rng.normal(0, 0.2), -0.7, 0.7))
        pitch, dullness = frequency(voice.note), self._dullness + rng.normal(0, 0.2)
        level = rng.uniform(0.6, 1) * (0.6 + 0.4 * closeness) * min(1, (330 / pitch) ** 0.6)
        partials = {harmonic: harmonic**-dullness for harmonic in (1, 2, 3, 4, 6) if harmonic * pitch < 4000}
        if not voice.is_struck:
            self._add(voice.due, swell(rng, pitch, rng.uniform(11, 22), partials, 0.35, voice.pan), 0.12 * level)
            return
        start, note = voice.due, voice.note
        for _ in range(rng.choice((1, 1, 2, 3))):  # Others may answer it, more softly, from nearby.
            tone = strike(rng, frequency(note), rng.uniform(2, 3.2), dict(partials.items()), 0.03, voice.pan)
            self._add(start, tone, 0.12 * level)
            start, level = start + rng.uniform(1.1, 3), 0.7 * level
            note = self._nearest(note + int(rng.choice((-5, -3, -2, 2, 3, 5))))

    def _nearest(self, note: int) -> int:
        """Return the note of the chord that is nearest to `note`."""
        key = self._key
        return next(note + away for away in (0, -1, 1, -2, 2) if (note + away - key.root) % 12 in key.steps)

    def _add(self, start: float, note: Note, level: float) -> None:
        self._notes.append((round(start * RATE), note, level))

    def _evened(self, samples: Floats) -> Floats:
        """Ride the level gently, so that no passage is lost in a quiet room or startles in it."""
        self._power += (float(np.mean(samples**2)) - self._power) * _BLOCK / (_LEVEL_WINDOW * RATE)
        last, self._gain = self._gain, (_LEVEL / (self._power + 0.1 * _LEVEL)) ** _COMPRESSION
        samples *= np.linspace(last, self._gain, _BLOCK, dtype=np.float32)[:, None]
        return samples
