"""Where the camera stands."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pose:
    x: float  # The place at the middle of the picture, in cells. Cell i spans i to i + 1.
    y: float
    scale: float  # Pixels a cell.
    turn: float = 0.0  # Degrees.
    tilt: float = 0.0  # Degrees from face on.
