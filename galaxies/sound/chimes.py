"""Chimes: a few soft notes in the key of the track, each with a cause that can be seen."""

from dataclasses import dataclass

import numpy as np

from galaxies.geometry.arrays import Floats
from galaxies.settings.table import LiveSettings
from galaxies.show.events import Cue, EventLog, EventReader
from galaxies.sound.synthesiser import strike
from galaxies.sound.tracks import RATE, MusicalKey, frequency

CHIME_SECONDS = 4.5
_GAP = 1.0  # Seconds between chimes, at least.
_GAP_BEFORE_FLARE = (2.0, 6.0)  # Seconds, drawn from this range.
_LONGEST_WAIT = 3.0  # Seconds for which a rare cue waits its turn.
_PEAK = 0.085  # Notes a second apart add up to less than the room that the music leaves them.
_MIDDLE_C = 60
_GLIDE = 0.35  # Seconds.


@dataclass(frozen=True)
class _Timbre:
    """The timbre and envelope of one kind of chime."""

    partials: tuple[tuple[float, float], ...]  # Ratio to the pitch, and level.
    attack: float
    decay: float
    octave: int
    level: float = 1.0
    glide: int = 0  # Octaves from which the note slides home.


_GLASS = _Timbre(((1, 1), (2, 0.22), (4, 0.07)), attack=0.012, decay=1.1, octave=1)
# Purple is hollow, slower to speak, and beats against itself.
_REED = ((1, 1), (1.008, 0.6), (3, 0.3), (5, 0.08))
_TIMBRES = {
    ("stamp", False): _GLASS,
    ("flare", False): _Timbre(_GLASS.partials, attack=0.04, decay=1.3, octave=1, level=0.6),
    ("birth", False): _Timbre(_GLASS.partials, attack=0.02, decay=1.4, octave=1, level=0.85),
    ("birth", True): _Timbre(_REED, attack=0.12, decay=1.3, octave=0, level=0.8),
    ("pulse", False): _Timbre(((1, 1), (2, 0.45), (3, 0.15)), attack=0.05, decay=1.3, octave=0),
    ("stamp", True): _Timbre(_REED, attack=0.09, decay=1.2, octave=0),
    ("flare", True): _Timbre(_REED, attack=0.16, decay=1.2, octave=0, level=0.7),
    ("pulse", True): _Timbre(_REED, attack=0.12, decay=1.3, octave=-1),
    ("death", True): _Timbre(_REED, attack=0.2, decay=1.4, octave=-1, glide=1),
    ("waking", True): _Timbre(_REED, attack=0.25, decay=1.4, octave=1, glide=-1),
}


class Chimes:
    """The choice of which of the show's cues ring, and when."""

    def __init__(self, settings: LiveSettings, events: EventLog, rng: np.random.Generator) -> None:
        self._settings, self._cues, self._rng = settings, EventReader(events, Cue), rng
        self._rang_at = -_LONGEST_WAIT
        self._flare_gap = 0.0
        self._waiting: tuple[Cue, float] | None = None

    def next_chime(self, now: float, key: MusicalKey, is_silent: bool) -> Floats | None:
        """Read the show's cues, and return any chime to start at `now` seconds, as [sample, channel]."""
        # Births are cued only for the endless music, of which they are part.
        cues = [cue for cue in self._cues.unread() if self._settings.now.chimes or cue.kind == "birth"]
        if is_silent:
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
        return chime(ready[0], key)


def chime(cue: Cue, key: MusicalKey) -> Floats:
    """Synthesise the note for a cue. Its height on the screen sets the pitch, and its place across it the pan."""
    timbre = _TIMBRES[cue.kind, cue.purple]
    degree = 0 if timbre.glide else round((1 - cue.y) * (len(key.steps) + 2))
    pitch = frequency(key.note(degree) + 12 * (timbre.octave + round((_MIDDLE_C - key.root) / 12 - 0.2)))
    pan, rng = 0.8 * (2 * cue.x - 1), np.random.default_rng(cue.time)
    tone = strike(rng, pitch, timbre.decay, dict(timbre.partials), timbre.attack, pan, CHIME_SECONDS).samples()
    if timbre.glide:  # It is played faster or slower at first.
        places = np.arange(len(tone))
        bent = places - _GLIDE * RATE * (2.0**timbre.glide - 1) * np.expm1(places / (-_GLIDE * RATE))
        tone = np.column_stack([np.interp(bent, places, channel) for channel in tone.T]).astype(np.float32)
        tone *= np.minimum(1, (len(tone) - places[:, None]) / RATE, dtype=np.float32)
    return tone * np.float32(_PEAK * timbre.level / np.hypot(*tone.T).max())
