"""The command's flags as keywords."""

import difflib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, TypedDict

from galaxies.director.scenes.own import Function
from galaxies.errors import KeywordError

File = str | os.PathLike[str]
Time = float | str  # Seconds, or as in "15m".


class StagingKeywords(TypedDict, total=False):
    dimensions: tuple[int, int]  # Rows and columns.
    rule: str
    rng: int
    edges: Literal["dead", "wrap", "none"]
    periodic: bool
    unbounded: bool
    cell: int
    speed: float
    paused: bool
    autopilot: bool
    scene: File | Function | Sequence[File | Function]
    words: str
    shape: File
    hold: bool
    scene_time: Time
    press: str | Sequence[str]
    size: tuple[int, int] | str  # Width and height.
    fps: float
    look: str
    palette: File
    camera: Literal["glide", "cuts", "still"]
    names: bool
    flame: bool
    painter: Literal["auto", "gl", "software"]
    background: File
    music: File
    shuffle: bool
    react: int
    volume: int
    mute: bool
    chimes: bool
    report: File
    force: bool


class RenderKeywords(StagingKeywords, total=False):
    duration: Time
    generations: int
    timelapse: float
    start: Time
    loop: bool


class PlayKeywords(StagingKeywords, total=False):
    windowed: bool
    mini: bool
    display: int | Literal["all"]
    eco: Literal["auto", "on", "off"]
    resume: bool
    sleep: Time
    quit_after: Time
    screensaver: bool


class PictureKeywords(TypedDict, total=False):
    size: tuple[int, int] | str
    cell: int
    look: str
    palette: File
    background: File
    flame: bool


def words_for(keywords: Mapping[str, object], known: Mapping[str, object]) -> list[str]:
    """As they would be typed. None counts as not given."""
    for name in keywords:
        if name not in known:
            close = difflib.get_close_matches(name.lower(), known, n=1)
            advice = f"did you mean {close[0]}?" if close else f"the keywords are {', '.join(known)}"
            raise KeywordError(f"there is no keyword {name!r}; {advice}")
    given = {name: value for name, value in keywords.items() if value is not None}
    return [word for name, value in given.items() for word in _typed(name, value, is_switch=known[name] is bool)]


def _typed(name: str, value: object, is_switch: bool) -> Iterator[str]:
    flag = name.replace("_", "-")
    if is_switch:
        if value not in (True, False):
            raise KeywordError(f"{name} must be True or False, not {value!r}")
        if value or name not in ("periodic", "unbounded", "loop"):  # These have no opposite.
            yield f"--{flag}" if value else f"--no-{flag}"
    elif isinstance(value, str) or not isinstance(value, Iterable):
        yield f"--{flag}={text_of(value)}"
    elif name == "dimensions":
        yield from (f"--{flag}", *map(str, value))
    elif name == "press":
        yield from (f"--{flag}={key}" for key in value)
    else:
        yield f"--{flag}={'x'.join(map(str, value))}"


def text_of(value: object) -> str:
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)
