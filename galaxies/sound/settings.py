"""What the viewer has chosen to hear. Keys change these values, and the transport follows them."""

from dataclasses import dataclass

from galaxies.sound.tags import Tags, Track


@dataclass
class SoundSettings:
    volume: int
    chimes: bool = False
    shuffle: bool = False
    tracks: tuple[Track, ...] = ()
    paused: bool = False
    skips: int = 0  # How often the next track has been asked for, less the one before.
    playing: Tags | None = None  # The transport fills this in.
