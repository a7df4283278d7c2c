"""Chimes: a few soft notes in the key of the track, each with a cause that can be seen."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.show.events import Cue, EventLog, EventReader
from galaxies.sound.playlist import PlayerState
from galaxies.sound.tracks import RATE, MusicalKey, frequency, key_of

CHIME_SECONDS = 4.5
_GAP = 1.0  # Seconds between chimes, at least.
_GAP_BEFORE_FLARE = (2.0, 6.0)  # Seconds, drawn from this range.
_LONGEST_WAIT = 3.0  # Seconds for which a rare cue waits its turn.
_PEAK = 0.085  # Notes a second apart add up to less than the room that the music leaves them.
_MIDDLE_C = 60


@dataclass(frozen=True)
class _Voice:
    """The timbre and envelope of one kind of chime."""

    partials: tuple[tuple[float, float], ...]  # Ratio to the pitch, and level.
    attack: float
    decay: float
    octave: int
    level: float = 1.0
    glide: int = 0  # Octaves from which the note slides home.


_GLASS = _Voice(((1, 1), (2, 0.22), (4, 0.07)), attack=0.012, decay=1.1, octave=1)
# Purple is hollow, slower to speak, and beats against itself.
_REED = ((1, 1), (1.008, 0.6), (3, 0.3), (5, 0.08))
_VOICES = {
    ("stamp", False): _GLASS,
    ("flare", False): _Voice(_GLASS.partials, attack=0.04, decay=1.3, octave=1, level=0.6),
    ("pulse", False): _Voice(((1, 1), (2, 0.45), (3, 0.15)), attack=0.05, decay=1.3, octave=0),
    ("stamp", True): _Voice(_REED, attack=0.09, decay=1.2, octave=0),
    ("flare", True): _Voice(_REED, attack=0.16, decay=1.2, octave=0, level=0.7),
    ("pulse", True): _Voice(_REED, attack=0.12, decay=1.3, octave=-1),
    ("death", True): _Voice(_REED, attack=0.2, decay=1.4, octave=-1, glide=1),
    ("waking", True): _Voice(_REED, attack=0.25, decay=1.4, octave=1, glide=-1),
}


class Chimes:
    """The choice of which of the show's cues ring, and when."""

    def __init__(self, state: PlayerState, events: EventLog, rng: np.random.Generator) -> None:
        self._state, self._cues, self._rng = state, EventReader(events, Cue), rng
        self._rang_at = -_LONGEST_WAIT
        self._flare_gap = 0.0
        self._waiting: tuple[Cue, float] | None = None

    def next_chime(self, now: float, track: Path | None) -> Floats | None:
        """Read the show's cues, and return any chime to start at `now` seconds, as [sample, channel]."""
        cues = self._cues.unread()
        if not self._state.settings.now.chimes or self._state.paused:
            self._waiting = None
            return None
        # Purple's death and waking are rare, so they wait their turn. Other cues ring at once or never.
        for cue in cues:
            if cue.kind in ("death", "waking"):
                self._waiting = cue, now
        quiet_for = now - self._rang_at
        ready = [cue for cue in cues if cue.kind != "flare" or quiet_for >= self._flare_gap]
        ready.sort(key=lambda cue: cue.kind == "flare")
        if self._waiting and now - self._waiting[1] < _LONGEST_WAIT:
            ready.insert(0, self._waiting[0])
        if quiet_for < _GAP or not ready:
            return None
        self._rang_at, self._waiting = now, None
        self._flare_gap = self._rng.uniform(*_GAP_BEFORE_FLARE)
        return chime(ready[0], key_of(track))


def chime(cue: Cue, key: MusicalKey) -> Floats:
    """Synthesise the note for a cue. Its height on the screen sets the pitch, and its place across it the pan."""
    voice = _VOICES[cue.kind, cue.purple]
    degree = 0 if voice.glide else round((1 - cue.y) * (len(key.steps) + 2))
    pitch = frequency(key.note(degree) + 12 * (voice.octave + round((_MIDDLE_C - key.root) / 12 - 0.2)))
    time = np.arange(int(CHIME_SECONDS * RATE), dtype=np.float32) / RATE
    bend = 0.35 * (2.0**voice.glide - 1) * (1 - np.exp(time / -0.35))
    phase = 2 * np.pi * pitch * (time + bend)
    tone = np.zeros_like(time)
    for ratio, level in voice.partials:
        tone += level * np.sin(ratio * phase) * np.exp(time * -(ratio**0.6 / voice.decay))
    tone *= (1 - np.exp(time / -voice.attack)) ** 2 * np.minimum(1, CHIME_SECONDS - time)
    tone *= _PEAK * voice.level / np.abs(tone).max()
    angle = np.pi / 2 * (0.1 + 0.8 * cue.x)
    return np.column_stack((tone * float(np.cos(angle)), tone * float(np.sin(angle))))
