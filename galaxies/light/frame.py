"""The immutable `Frame`, and its parts. A painter sees nothing else."""

from typing import NamedTuple

from galaxies.geometry.view import Point
from galaxies.light.backdrops import Backdrops
from galaxies.light.flame import Flame
from galaxies.light.flat import FlatCells
from galaxies.light.nebula.picture import SkyPicture


class SkyLayer(NamedTuple):
    """A picture of the sky, and how much of the frame it is. While two dissolve, they have different slots."""

    picture: SkyPicture
    share: float
    slot: int
    is_former: bool = False  # Of the last scene, which has stopped.
    is_moving: bool = False  # Its view will be another in the next frame.
    background: Backdrops = Backdrops()  # The pictures that turn with this sky.


class Ripple(NamedTuple):
    """A ring round the place where a stamp landed, in pixels."""

    centre: Point
    radius: int
    colour: tuple[int, ...]


class Glint(NamedTuple):
    """A point of light for a struck note or a stamp."""

    centre: Point
    colour: tuple[int, int, int]
    strength: float  # 1 for the loudest note.


class Frame(NamedTuple):
    """All that decides a picture. Equal frames paint equal pictures, so an unchanged one need not be painted again.

    The sky is added to the backdrops. Flat cells keep their exact colours, so there the brighter of the two shows.
    Flame, ripples and glints are added, and then the whole is dimmed to `brightness`.
    """

    size: Point
    life: FlatCells | tuple[SkyLayer, ...]
    backdrops: Backdrops
    flame: Flame | None
    ripples: tuple[Ripple, ...]
    brightness: float = 1.0
    glints: tuple[Glint, ...] = ()

    @property
    def view_layers(self) -> tuple[SkyLayer, ...]:
        """The layers of the sky, of which a flat look has none."""
        return () if isinstance(self.life, FlatCells) else self.life
