"""What was asked for, with every file found and every default filled in."""

from dataclasses import dataclass
from pathlib import Path

from galaxies.clock import DEFAULT_SPEED
from galaxies.director.camera import Bookmark
from galaxies.director.performance import Moment
from galaxies.director.scenes.own import OwnScene
from galaxies.director.view import Point
from galaxies.life.pattern import Pattern
from galaxies.life.rules import LIFE, Rule
from galaxies.life.snapshots import LayerCopy
from galaxies.light.looks import NEBULA, Look
from galaxies.light.palettes.palette import Palette
from galaxies.show.opening import Opening
from galaxies.sound.finding import NO_MUSIC, Music
from galaxies.store.options import DEFAULT_REACT, DEFAULT_VOLUME
from galaxies.ui.timetable import Press


@dataclass(frozen=True)
class Plan:
    pattern: Pattern | None = None
    resumed: LayerCopy | None = None
    moment: Moment | None = None  # Of the scene in a resumed universe.
    dimensions: Point | None = None  # Width and height.
    edges: str | None = None  # "dead", "wrap" or "none", if they were chosen.
    last_generation: int | None = None  # Where that is known beforehand.
    rule: Rule | None = None
    cell: int | None = None
    view: Bookmark | None = None
    is_fixed: bool = False  # For a resumed universe: scenes keep to its board.
    speed: float = DEFAULT_SPEED
    paused: bool = False
    autopilot: bool | None = None  # None: on, unless the show opens with something of the viewer's.
    scenes: tuple[str, ...] = ()  # One is only the first. More are all that are played.
    own_scenes: tuple[OwnScene, ...] = ()  # Those of them that are the viewer's.
    hold: bool = False
    scene_time: float | None = None
    seed: int | None = None
    look: Look = NEBULA
    palette: Palette | None = None  # None drifts.
    own_palette: Palette | None = None  # On offer, whichever shows.
    camera: str | None = None
    names: bool = False
    flame: bool = False
    painter: str = "auto"
    background: Path | None = None
    gallery: tuple[Path, ...] = ()
    folder: Path | None = None  # That the gallery is, unless it is ours.
    own_gallery: tuple[Path, ...] = ()  # On offer too, with any folder that it is.
    own_folder: Path | None = None
    drifting_background: bool = False
    volume: int = DEFAULT_VOLUME
    chimes: bool = False
    music: Music = NO_MUSIC
    shuffle: bool = False
    react: int = DEFAULT_REACT
    presses: tuple[Press, ...] = ()
    is_viewers: bool = False  # What is resumed is the viewer's own pattern or drawing.
    lists_drawings: bool = False
    warnings: tuple[str, ...] = ()

    @property
    def chosen_rule(self) -> Rule:
        return self.rule or (self.pattern and self.pattern.rule) or LIFE

    @property
    def is_on_the_plane(self) -> bool:
        if self.resumed:
            return self.resumed.beyond is not None
        return bool(self.opening and self.opening.is_on_the_plane)

    @property
    def opening(self) -> Opening | None:
        return Opening(self.pattern, self.rule, self.dimensions, self.edges, self.cell) if self.pattern else None

    @property
    def keeps_still(self) -> bool:
        """Whether the camera does, unless it is told otherwise."""
        return bool(self.cell or self.chosen_dimensions or self.paused or self.is_fixed)

    @property
    def chosen_dimensions(self) -> Point | None:
        board = self.pattern and self.pattern.board
        return self.dimensions or ((board.width, board.height) if board else None)
