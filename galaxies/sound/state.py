"""What is playing and how loudly. Keys change these values, and the transport follows them."""

from dataclasses import dataclass

from galaxies.settings.table import LiveSettings
from galaxies.sound.tags import Tags, Track

QUIETEST = 1 / 128  # The mixer has no step between this and silence.
_ROOM_FOR_CHIMES = 0.8


@dataclass
class PlayerState:
    settings: LiveSettings
    tracks: tuple[Track, ...] = ()
    paused: bool = False
    skips: int = 0  # How often the next track has been asked for, less the one before.
    playing: Tags | None = None  # The transport fills this in.

    @property
    def loudness(self) -> float:
        """A gain, curved so that each step of the volume sounds about as big as the last."""
        volume = self.settings.now.volume
        return 0.0 if self.paused or not volume else max(QUIETEST, float((volume / 100) ** 1.5))

    @property
    def music_gain(self) -> float:
        """Low enough that even a track at full scale cannot clip when chimes ring over it."""
        return self.loudness * (_ROOM_FOR_CHIMES if self.settings.now.chimes else 1)
