"""What the viewer has chosen to hear. Keys change these values, and the transport follows them."""

from dataclasses import dataclass


@dataclass
class SoundSettings:
    volume: int
    chimes: bool = False
    paused: bool = False
    skips: int = 0  # How often the next track has been asked for, less the one before.
    title: str | None = None  # Of the track that is playing, which the transport fills in.
