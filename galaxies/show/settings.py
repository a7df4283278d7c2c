"""What the viewer has chosen to see and hear. Keys change these values; painter and jukebox follow them."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from galaxies.clock import LONG_AGO

DARK_LOOKS = ("nebula", "classic", "ghost", "contrast")
LOOKS = (*DARK_LOOKS, "plain")
DEFAULT_SPEED = 15
TOP_SPEED = 60
DEFAULT_VOLUME = 60


@dataclass
class Picture:
    look: str = "nebula"
    flame: bool = False
    background: Path | None = None
    gallery: list[Path] = field(default_factory=list)
    previous_background: Path | None = None
    background_changed_at: int = LONG_AGO

    def change_background(self, background: Path | None, now: int) -> None:
        if background != self.background:
            self.previous_background, self.background = self.background, background
            self.background_changed_at = now

    def another_background(self, rng: np.random.Generator) -> Path | None:
        others = [path for path in self.gallery if path != self.background]
        return others[rng.integers(len(others))] if others else None


@dataclass
class Sound:
    volume: int = DEFAULT_VOLUME
    chimes: bool = False
    paused: bool = False
    skips: int = 0  # How often the next track has been asked for.
