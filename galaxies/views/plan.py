"""Making a plan from the settings, by finding and reading every file that they name."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PIL import Image, ImageOps

from galaxies.camera.camera import Bookmark
from galaxies.clock import ticks
from galaxies.errors import GalaxiesError, UsageError
from galaxies.geometry.arrays import NO_CELLS
from galaxies.geometry.view import Point
from galaxies.life.pattern import Pattern
from galaxies.life.rules.rule import LIFE, Rule
from galaxies.life.snapshots import LayerCopy
from galaxies.life.universe import Universe
from galaxies.light.palettes import Palette, find_palette
from galaxies.light.photos import PICTURE_SUFFIXES
from galaxies.light.silhouette import read_silhouette
from galaxies.paint.lettering import legible, lettering
from galaxies.patterns.catalogue import find_pattern, is_named
from galaxies.patterns.reading import SUFFIXES
from galaxies.scenes.built_in import SCENES
from galaxies.scenes.forms import FormScene
from galaxies.scenes.own import Function, OwnScene, SceneFile, SceneFunction
from galaxies.scenes.scene_run import SceneState
from galaxies.settings import values
from galaxies.settings.table import BLACK, DRIFT, Settings, Source
from galaxies.show.opening import Opening
from galaxies.sound.finding import NO_MUSIC, Music, find_music
from galaxies.system import folders
from galaxies.text import excerpt
from galaxies.ui.key_script import Press
from galaxies.ui.keys import key_named

Found = TypeVar("Found")


@dataclass(frozen=True)
class Pictures:
    """The pictures that a value of the background setting stands for."""

    paths: tuple[Path, ...] = ()  # Those that `?` chooses from.
    folder: Path | None = None  # The folder that they are in, if one was named.
    first: Path | None = None
    drifts: bool = False


@dataclass(frozen=True)
class Plan:
    """The settings of a show, with every file that they name found and read."""

    settings: Settings = field(default_factory=Settings)
    pattern: Pattern | None = None
    pace: int = 1  # Times the speed, while that pattern shows.
    pattern_files: tuple[Path, ...] = ()  # For a gallery.
    scenes: tuple[str, ...] = ()  # A single scene only opens the show. Several are all that it plays.
    own_scenes: tuple[OwnScene, ...] = ()  # Those of them that are the viewer's.
    palette: Palette | None = None  # None drifts.
    pictures: Pictures = field(default_factory=Pictures)
    music: Music = NO_MUSIC
    presses: tuple[Press, ...] = ()
    warnings: tuple[str, ...] = ()

    # For a resumed universe.
    resumed: LayerCopy | None = None
    scene_state: SceneState | None = None
    view: Bookmark | None = None
    is_fixed: bool = False  # Scenes keep to its board.
    is_viewers_own: bool = False  # It is the viewer's own pattern or drawing.

    # For a window. The config file's palette and pictures stay in its menu, whatever has been chosen since.
    own_palette: Palette | None = None
    own_pictures: Pictures | None = None
    lists_drawings: bool = False

    last_generation: int | None = None  # For a film.

    @property
    def rule(self) -> Rule:
        return (self.settings.rule and self.settings.rule[0]) or (self.pattern and self.pattern.rule) or LIFE

    @property
    def is_on_the_plane(self) -> bool:
        if self.resumed:
            return self.resumed.beyond is not None
        return bool(self.opening and self.opening.is_on_the_plane)

    @property
    def opening(self) -> Opening | None:
        """How the pattern is to be placed, if there is one."""
        return Opening.of(self.pattern, self.settings) if self.pattern else None

    @property
    def keeps_still(self) -> bool:
        """Whether the camera stands still, unless it is told otherwise."""
        return bool(self.settings.cell or self.settings.board_size or self.settings.paused or self.is_fixed)

    @property
    def board_size(self) -> Point | None:
        """The width and height, if the settings or the pattern's file give them."""
        board = self.pattern and self.pattern.board
        return self.settings.board_size or ((board.width, board.height) if board else None)

    def inputs(self) -> Iterator[tuple[str, Path]]:
        """Yield every file that the show may read, with what the user would call it."""
        pattern, settings = self.settings.pattern, self.settings
        if isinstance(pattern, str) and (pattern == "-" or os.path.isfile(pattern)):
            yield "PATTERN", Path(pattern)
        yield from (("PATTERN", file) for file in self.pattern_files)
        yield from (("--scene", scene.path) for scene in self.own_scenes if isinstance(scene, SceneFile))
        named = ("--shape", settings.shape), ("--music", settings.music)
        yield from ((flag, path) for flag, path in named if isinstance(path, Path))
        yield from (("--music", track.path) for track in self.music.tracks)
        yield from (("--background", picture) for picture in self.pictures.paths)
        if self.palette and self.palette.source:
            yield "--palette", Path(self.palette.source)
        yield "the config file", folders.config_file()


def plan_from(settings: Settings) -> Plan:
    """Return the plan for `settings`.

    Raises GalaxiesError if a file cannot be used, or if they contradict each other.
    """
    presses = tuple(_press(settings, *press) for press in settings.press)
    scenes = _scenes(settings)
    is_form = any(isinstance(scene, FormScene) for scene in scenes)
    if is_form and settings.is_given("autopilot") and not settings.autopilot:
        raise UsageError("--no-autopilot cannot go with --words or --shape, as it is the autopilot that grows them")
    if is_form:
        settings = replace(settings, hold=True, autopilot=settings.autopilot if settings.resume else True)
    pictures, lost_pictures = _found(settings, "background", find_pictures)
    palette, lost_palette = _found(settings, "palette", find_palette)
    files = _pattern_files(settings.pattern)
    life = None if files else settings.pattern
    life = find_pattern(life, keeps_tree=True) if isinstance(life, str) else life
    pattern, universe = (None, life) if isinstance(life, Universe) else (life, None)
    if universe and (settings.dimensions or settings.edges or settings.rule):
        raise UsageError("a Universe has its own dimensions, edges and rule")
    if universe:
        settings = replace(settings, dimensions=(universe.height, universe.width))
    if not (pattern or files) and settings.is_given("edges") and settings.edges == "none":
        if scenes:
            opening = "--words" if settings.words else "--shape" if settings.shape else "--scene"
            raise UsageError(f"--unbounded cannot go with {opening}, as scenes need a board to fill")
        pattern = Pattern(NO_CELLS)
    with settings.blaming("music"):
        music = find_music(settings.music if isinstance(settings.music, Path) else folders.bundled("music"))
    if settings.is_given("music") and settings.listens:
        raise UsageError("--music cannot go with --listen or --listen-to, as Galaxies is then silent")
    return Plan(
        replace(settings, volume=0) if settings.mute else settings,
        pattern,
        pace=Opening.of(pattern, settings).pace if pattern and not settings.is_given("speed") else 1,
        pattern_files=files,
        scenes=tuple(scene if isinstance(scene, str) else scene.name for scene in scenes),
        own_scenes=tuple(scene for scene in scenes if not isinstance(scene, str)),
        palette=palette,
        pictures=pictures,
        music=music,
        presses=presses,
        warnings=(*lost_pictures, *lost_palette, *([f"Left out {music.loss}"] if music.loss else [])),
        resumed=universe.copy_layers() if universe else None,
        is_fixed=bool(universe),
    )


def form_scene_of(form: str | Image.Image) -> FormScene:
    """Return the scene for some words, or for a shape. Raises UsageError."""
    if isinstance(form, str):
        return FormScene("words", text := legible(form), partial(lettering, text))
    return FormScene("shape", form, partial(ImageOps.contain, form))


def find_pictures(choice: str) -> Pictures:
    """Return the pictures for a background's name, file or folder. Raises GalaxiesError."""
    ours = {path.stem: path for path in folders.bundled_backgrounds()}
    if choice.lower() in (DRIFT, BLACK, *ours):
        return Pictures(tuple(ours.values()), first=ours.get(choice.lower()), drifts=choice.lower() == DRIFT)
    path = values.path(choice or ".").absolute()
    if not choice or not os.path.exists(path):
        raise GalaxiesError(f"there is no file or folder {choice}; the names are {DRIFT}, black, {', '.join(ours)}")
    if not path.is_dir():
        return Pictures((path, *ours.values()), first=path)
    if pictures := folders.files_in(path, PICTURE_SUFFIXES):
        return Pictures(tuple(pictures), path, drifts=True)
    raise GalaxiesError(f"{path} holds no pictures")


def _pattern_files(argument: object) -> tuple[Path, ...]:
    """Return the files of a PATTERN that is a folder. A name in the catalogue is never taken for one."""
    if not (isinstance(argument, str) and os.path.isdir(argument)) or is_named(argument):
        return ()
    if files := folders.files_in(Path(argument), SUFFIXES):
        return tuple(files)
    raise GalaxiesError(f"{argument} holds no pattern files")


def _found(settings: Settings, name: str, find: Callable[[str], Found]) -> tuple[Found, list[str]]:
    """Return what a setting names, and any warning. A remembered choice must not keep the show from starting."""
    if settings.sources.get(name) is Source.REMEMBERED:
        try:
            return find(getattr(settings, name)), []
        except GalaxiesError as error:
            return find(DRIFT), [f"Left out your {name}: {error}"]
    with settings.blaming(name):
        return find(getattr(settings, name)), []


def _press(settings: Settings, time: float, key: str) -> Press:
    if not (name := key_named(key)):
        raise UsageError(f"{settings.origin('press')}: {values.EXPECTED_PRESS}, not {excerpt(key)}")
    return Press(ticks(time), name)


def _scenes(settings: Settings) -> list[str | OwnScene]:
    openings = [
        settings.origin(name) for name in ("scene", "words", "shape") if getattr(settings, name) not in (None, ())
    ]
    if len(openings := openings + ["a PATTERN"] * (settings.pattern is not None)) > 1:
        raise UsageError(f"{openings[0]} and {openings[1]} are both openings; give one of them")
    if settings.words is not None:
        with settings.blaming("words"):
            return [form_scene_of(settings.words)]
    if settings.shape:
        with settings.blaming("shape"):
            return [form_scene_of(read_silhouette(settings.shape))]
    with settings.blaming("scene"):
        scenes = [_scene(scene, settings.is_given("scene")) for scene in settings.scene]
    taken = Counter(SCENES.keys())
    for place, scene in enumerate(scenes):
        if isinstance(scene, SceneFunction):
            scenes[place] = replace(scene, namesakes=taken[scene.name])
            taken[scene.name] += 1
    return scenes


def _scene(scene: str | Function, is_given: bool) -> str | OwnScene:
    if callable(scene):
        return SceneFunction(scene)
    if not values.is_scene_file(scene):
        if scene.lower() not in SCENES:
            raise UsageError(f"must be a .py file or one of {', '.join(SCENES)}, not {excerpt(scene)}")
        return scene.lower()
    # Taken from the working folder, a name in the config file would run whatever happened to lie there.
    path = values.path(scene) if is_given else folders.config_file().parent / values.path(scene)
    if not os.path.isfile(path):
        raise GalaxiesError(f"there is no file {path}")
    return SceneFile(path)
