"""What the window was asked to do, apart from the show in it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from galaxies.director.view import Point

Shape = Literal["full screen", "windowed", "mini"]


@dataclass(frozen=True)
class WindowOptions:
    shape: Shape = "full screen"
    size: Point | None = None
    display: int = 0
    covers_all_monitors: bool = False
    is_follower: bool = False  # The sky of a further monitor.
    eco: str = "off"
    fps: float | None = None
    mini_position: Point | None = None
    screensaver: bool = False
    host_window: int | None = None  # Another program's window to draw in.
    quit_after: float | None = None
    sleep: float | None = None
    report: Path | None = None
