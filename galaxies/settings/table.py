"""Every setting, declared once. A declaration gives its flag, its config key, its keyword and any row of the menu."""

import os
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any, Literal, get_args

from galaxies.clock import DEFAULT_SPEED, FASTEST_SPEED, SLOWEST_SPEED
from galaxies.errors import GalaxiesError, UsageError
from galaxies.geometry.boxes import MAX_SIDE, Board
from galaxies.life.open_universe import LAST_GENERATION
from galaxies.life.pattern import Pattern
from galaxies.life.rules.rule import Rule
from galaxies.life.universe import Universe
from galaxies.settings import values
from galaxies.system import folders

DRIFT = "drift"  # A palette or background that changes with each scene.
BLACK = "black"  # No background.
ENDLESS = "endless"  # Music that is composed as it plays.
ShotKind = Literal["whole", "approach", "horizon", "among"]
SHOT_KINDS: tuple[ShotKind, ...] = get_args(ShotKind)
CAMERA_STYLES = ("glide", "cuts", "still")
LOOK_NAMES = ("nebula", "classic", "ghost", "contrast", "plain")
EDGE_SWITCHES = {"periodic": "wrap", "unbounded": "none"}  # Other names for two values of `edges`.


class Group(Enum):
    """A heading of the help."""

    LENGTH = "the length"
    WINDOW = "the window"
    UNIVERSE = "the universe"
    PICTURE = "the picture"
    SOUND = "the sound"
    RESULTS = "the results"
    UNATTENDED = "unattended viewing"


WINDOW_GROUPS = (Group.WINDOW, Group.UNIVERSE, Group.PICTURE, Group.SOUND, Group.RESULTS, Group.UNATTENDED)
FILM_GROUPS = (Group.LENGTH, Group.UNIVERSE, Group.PICTURE, Group.SOUND, Group.RESULTS)


class Source(Enum):
    """The place that a value came from. Each beats those before it."""

    DEFAULT = auto()
    CONFIG = auto()
    REMEMBERED = auto()
    GIVEN = auto()  # As a flag or a keyword.


@dataclass(frozen=True)
class Setting:
    """The declaration of one setting: how it is read, described and remembered."""

    group: Group
    help: str
    read: Callable[[str], Any] | None = None  # Turns text into a value. A switch has none.
    metavar: str | tuple[str, ...] | None = None  # A tuple if it takes several words.
    is_list: bool = False  # `read` returns a tuple, and those of several values are joined.
    remembered: Literal["in preferences", "with the universe"] | None = None
    overrules: tuple[str, ...] = ()  # When it is given, the config file's word on these is set aside.
    menu: str | None = None  # The label of its row, for a switch or a percentage.
    menu_step: int = 10

    def parse(self, given: object) -> Any:
        """Return the value for some text, or for a value of TOML or Python. Raises ArgumentTypeError."""
        if not self.read:
            return bool(given)
        parts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        if self.is_list:
            return tuple(one for part in parts for one in ([part] if callable(part) else self.read(_text(part))))
        if not isinstance(self.metavar, tuple):
            return self.read("x".join(map(_text, parts)))  # A pair is a size.
        if len(parts) != len(self.metavar):
            raise ArgumentTypeError(f"must be {' and '.join(self.metavar)}")
        return tuple(self.read(_text(part)) for part in parts)


def _declare(default: Any, *facts: Any, **more: Any) -> Any:
    """Declare a setting. The arguments after `default` are those of `Setting`."""
    return field(default=default, metadata={"setting": Setting(*facts, **more)})


def _one_of(*names: str) -> tuple[Callable[[str], str], str]:
    return values.one_of(names), "|".join(names)


_PERCENTAGE = values.whole(0, 100), "0..100"
_TIME = values.duration, "TIME"
_FRESH = ("resume",)


# fmt: off
@dataclass(frozen=True)
class Settings:
    """The value of every setting of a show or a film. To add a setting, declare it here."""

    duration: float = _declare(30, Group.LENGTH, "of show time (30s)", *_TIME)
    generations: int | None = _declare(
        None, Group.LENGTH, "N+1 frames, one a generation, 5 a second", values.generations(LAST_GENERATION), "N")
    timelapse: float = _declare(
        1, Group.LENGTH, "seconds of show in each second (1)", values.number(0.01, 100_000), "N")
    start: float = _declare(0, Group.LENGTH, "let this much show pass before the film begins", *_TIME)
    loop: bool = _declare(False, Group.LENGTH, "its end runs into its beginning")

    windowed: bool | None = _declare(
        None, Group.WINDOW, "a resizable window, not full screen", overrules=("mini", "screensaver", "wallpaper"))
    mini: bool = _declare(False, Group.WINDOW, "a small window, always on top", overrules=("screensaver", "wallpaper"))
    display: int | Literal["all"] = _declare(
        0, Group.WINDOW, "which monitor, from 0 (all for a screensaver)", values.monitor, "N|all")
    eco: str = _declare(
        "auto", Group.WINDOW, "spare the battery; auto is on while unplugged", *_one_of("auto", "on", "off"))
    listen: bool | None = _declare(  # None: on if an input is named.
        None, Group.WINDOW, "be silent, and follow whatever the computer is playing", overrules=("listen_to",))
    listen_to: str | None = _declare(
        None, Group.WINDOW, "follow a named input, such as a microphone", str, "NAME", overrules=("listen",))

    dimensions: tuple[int, int] | None = _declare(
        None, Group.UNIVERSE, "the size of the board", values.whole(1, MAX_SIDE), ("ROWS", "COLUMNS"), overrules=_FRESH)
    rule: tuple[Rule, Board | None] | None = _declare(
        None, Group.UNIVERSE, "such as B3/S23 or R5,C0,M1,S34..58,B34..45,NM", values.rule_and_board, overrules=_FRESH)
    rng: int | None = _declare(
        None, Group.UNIVERSE, "the same N gives the same run", values.whole(0), "N", overrules=_FRESH)
    edges: str | None = _declare(
        None, Group.UNIVERSE, "what lies beyond the board", *_one_of("dead", "wrap", "none"), overrules=_FRESH)
    cell: int | None = _declare(
        None, Group.UNIVERSE, "pixels a cell; any board then just fills the picture", values.whole(1, 256), "PX")
    speed: float = _declare(
        DEFAULT_SPEED, Group.UNIVERSE, f"generations a second ({DEFAULT_SPEED})",
        values.number(SLOWEST_SPEED, FASTEST_SPEED), "N", remembered="with the universe")
    paused: bool = _declare(False, Group.UNIVERSE, "start paused", remembered="with the universe")
    autopilot: bool | None = _declare(  # None: on, unless the show opens with something of the viewer's.
        None, Group.UNIVERSE, "stage one scene after another (on)", remembered="with the universe")
    scene: tuple[str | Callable[..., Any], ...] = _declare(
        (), Group.UNIVERSE, "the first scene, or a list to play in turn: a .py file, {scenes}", values.scene_names,
        "NAME[,NAME...]", is_list=True, overrules=("resume", "words", "shape"))
    words: str | None = _declare(
        None, Group.UNIVERSE, "life grows into a greeting", str, "TEXT", overrules=("resume", "scene", "shape"))
    shape: Path | None = _declare(
        None, Group.UNIVERSE, "life grows into a picture's bright parts", values.path, "FILE",
        overrules=("resume", "scene", "words"))
    hold: bool = _declare(False, Group.UNIVERSE, "stay on the first scene")
    scene_time: float | None = _declare(
        None, Group.UNIVERSE, "how long a scene lasts (about 2.5m)", values.duration_from(5), "TIME",
        overrules=("hold",))
    press: tuple[tuple[float, str], ...] = _declare(
        (), Group.UNIVERSE, "press a key, as in 5:G or 1m:ctrl+z; repeatable", values.press, "TIME:KEY", is_list=True)

    shuffle: bool = _declare(
        False, Group.SOUND, "play the tracks in a random order", remembered="in preferences", menu="Shuffle")
    volume: int = _declare(
        60, Group.SOUND, "(60)", *_PERCENTAGE, remembered="in preferences", overrules=("mute",),
        menu="Volume", menu_step=5)
    react: int = _declare(
        40, Group.SOUND, "how strongly the light follows the music (40)", *_PERCENTAGE, remembered="in preferences",
        menu="React to music")
    chimes: bool = _declare(
        False, Group.SOUND, "soft notes for what happens on screen", remembered="in preferences", menu="Chimes")
    music: Path | str | None = _declare(
        None, Group.SOUND, "your own file, folder or playlist; or music composed as it plays", values.path_or(ENDLESS),
        f"PATH|{ENDLESS}", overrules=("listen", "listen_to"))
    mute: bool = _declare(False, Group.SOUND, "start at volume 0")

    size: tuple[int, int] | None = _declare(
        None, Group.PICTURE, "in pixels", values.size, "WxH", overrules=("windowed",))
    fps: float | None = _declare(
        None, Group.PICTURE, "frames a second (30, or 60 with OpenGL)", values.number(1, 240), "N")
    look: str = _declare(
        "nebula", Group.PICTURE, ", ".join(LOOK_NAMES), values.one_of(LOOK_NAMES), "NAME", remembered="in preferences")
    palette: str = _declare(
        DRIFT, Group.PICTURE, "drift, a TOML file or one of {palettes}", str, "NAME|FILE|drift",
        remembered="in preferences")
    background: str = _declare(
        DRIFT, Group.PICTURE, "NAME is one of {backgrounds}", str, "drift|black|NAME|FILE|DIR",
        remembered="in preferences")
    camera: str | None = _declare(
        None, Group.PICTURE, "glide in films and with OpenGL, otherwise cuts", *_one_of(*CAMERA_STYLES),
        remembered="in preferences")
    shot: str = _declare(
        "auto", Group.PICTURE, "keep to one kind of shot, or let the director choose (auto)",
        *_one_of("auto", *SHOT_KINDS), remembered="in preferences")
    names: bool = _declare(
        True, Group.PICTURE, "captions for scenes and objects (on in the window)", remembered="in preferences",
        menu="Captions")
    flame: bool = _declare(False, Group.PICTURE, "streaks of fire over the cells")
    painter: str = _declare(
        "auto", Group.PICTURE, "auto is OpenGL if there is a graphics card", *_one_of("auto", "gl", "software"))

    report: Path | None = _declare(None, Group.RESULTS, "write figures as JSON on exit", values.file_to_write, "FILE")
    force: bool = _declare(False, Group.RESULTS, "let an output replace a file of another kind")

    resume: bool = _declare(
        False, Group.UNATTENDED, "carry on with the last universe", overrules=("scene", "words", "shape", "rng"))
    sleep: float | None = _declare(None, Group.UNATTENDED, "fade out and quit, as in 45m", *_TIME)
    quit_after: float | None = _declare(None, Group.UNATTENDED, "quit with no fade", *_TIME)
    screensaver: bool = _declare(
        False, Group.UNATTENDED, "silent; any key, click or movement ends it", overrules=("wallpaper",))
    wallpaper: bool = _declare(
        False, Group.UNATTENDED, "live behind the desktop's icons; 'galaxies send quit' ends it",
        overrules=("screensaver", "mini", "windowed", "size", "display", "sleep", "quit_after"))
    clock: bool = _declare(
        False, Group.UNATTENDED, "the time of day, small, in a corner", remembered="in preferences", menu="Clock")
    # fmt: on

    pattern: str | Pattern | Universe | None = None  # Text is a name or a file.
    given: Mapping[str, object] = field(default_factory=dict)  # The flags or keywords, before they were parsed.
    sources: Mapping[str, Source] = field(default_factory=dict)

    @classmethod
    def of(cls, given: Mapping[str, object], pattern: str | Pattern | Universe | None = None) -> "Settings":
        """Parse flags or keywords, by their names in the table. None counts as not given. Raises UsageError."""
        given, parsed = {name: value for name, value in given.items() if value is not None}, {}
        for name, value in given.items():
            try:
                parsed[name] = SETTINGS[name].parse(value)
            except ArgumentTypeError as error:
                raise UsageError(f"{flag_of(name)}: {error}") from None
        return cls(**parsed, pattern=pattern, given=given, sources=dict.fromkeys(given, Source.GIVEN))

    @property
    def board_size(self) -> tuple[int, int] | None:
        """The width and height, if `dimensions` or a board in `rule` gives them."""
        if self.dimensions:
            return self.dimensions[1], self.dimensions[0]
        return (board.width, board.height) if self.rule and (board := self.rule[1]) else None

    @property
    def board_edges(self) -> str | None:
        """The edges, if `edges` or a board in `rule` gives them."""
        board = self.rule[1] if self.rule else None
        return self.edges or (board.edges if board else None)

    @property
    def listens(self) -> bool:
        return self.listen_to is not None if self.listen is None else self.listen

    def is_given(self, name: str) -> bool:
        return self.sources.get(name) is Source.GIVEN

    def origin(self, name: str) -> str:
        """Name the place where the user would go to change a value."""
        if self.sources.get(name) is Source.CONFIG:
            return f"{folders.config_file()}: key '{flag_of(name).removeprefix('--')}'"
        return flag_of(name)

    @contextmanager
    def blaming(self, name: str) -> Iterator[None]:
        """Add the origin of the setting `name` to any failure in the block."""
        try:
            yield
        except GalaxiesError as error:
            raise type(error)(f"{self.origin(name)}: {error}") from None


SETTINGS: dict[str, Setting] = {one.name: one.metadata["setting"] for one in fields(Settings) if one.metadata}


class LiveSettings:
    """The settings of a show that is running, which keys and the menu may change."""

    def __init__(self, settings: Settings) -> None:
        self.now = settings

    def change(self, **changes: Any) -> None:
        self.now = replace(self.now, **changes)


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def names_in(groups: Iterable[Group]) -> list[str]:
    return [name for name, setting in SETTINGS.items() if setting.group in groups]


def _text(value: object) -> str:
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)
