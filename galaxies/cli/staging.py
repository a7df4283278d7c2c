"""The flags that the show and `render` share, and the plan that they make."""

import os
from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from galaxies import folders
from galaxies.cli.flags import SWITCH, Parser, add_pattern, add_universe_flags, chosen_board
from galaxies.clock import ticks
from galaxies.director.scenes import SCENES
from galaxies.errors import GalaxiesError, UsageError
from galaxies.files import check_writable
from galaxies.patterns.catalogue import find_pattern
from galaxies.show.settings import DEFAULT_SPEED, DEFAULT_VOLUME, LOOKS, Picture, Sound
from galaxies.sound.playlist import find_tracks
from galaxies.store import values
from galaxies.text import excerpt
from galaxies.ui.keys import key_named
from galaxies.ui.timetable import Press
from galaxies.views.plan import Plan

_PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".gif", ".tif", ".tiff")


def add_staging_flags(parser: Parser) -> None:
    add_pattern(parser)
    universe = parser.add_argument_group("the universe")
    add_universe_flags(universe)
    universe.add_argument("--cell", type=values.whole(1, 256), metavar="PX", help="pixels a cell (2 at 1080p)")
    universe.add_argument(
        "--speed", type=values.number(0.1, 1000), metavar="N", help=f"generations a second ({DEFAULT_SPEED})"
    )
    universe.add_argument("--paused", action=SWITCH, help="start paused")
    universe.add_argument("--autopilot", action=SWITCH, help="stage one scene after another (on)")
    universe.add_argument(
        "--scene", type=values.one_of(SCENES), metavar="NAME", help=f"the first scene: {', '.join(SCENES)}"
    )
    universe.add_argument(
        "--press",
        type=_press,
        action="append",
        metavar="TIME:KEY",
        help="press a key, as in 5:G or 1m:ctrl+z; repeatable",
    )

    picture = parser.add_argument_group("the picture")
    picture.add_argument("--size", type=values.size, metavar="WxH", help="in pixels")
    picture.add_argument("--fps", type=values.number(1, 240), metavar="N", help="frames a second (30)")
    picture.add_argument("--look", type=values.one_of(LOOKS), metavar="NAME", help=", ".join(LOOKS))
    picture.add_argument("--flame", action=SWITCH, help="streaks of fire over the cells")
    names = ", ".join(path.stem for path in _bundled_backgrounds())
    picture.add_argument("--background", metavar="black|NAME|FILE|DIR", help=f"NAME is one of {names}")

    sound = parser.add_argument_group("the sound")
    sound.add_argument("--music", type=values.path, metavar="PATH", help="your own file, folder or .m3u")
    sound.add_argument("--volume", type=values.whole(0, 100), metavar="0..100", help=f"({DEFAULT_VOLUME})")
    sound.add_argument("--mute", action=SWITCH, help="start at volume 0")
    sound.add_argument("--chimes", action=SWITCH, help="soft notes for what happens on screen")
    parser.add_argument("--report", type=values.file_to_write, metavar="FILE", help="write figures as JSON on exit")


def plan_from(arguments: Namespace, last_background: str | None = None) -> Plan:
    if arguments.pattern and arguments.scene:
        raise UsageError("--scene and a PATTERN are both openings; give one of them")
    if arguments.report:
        check_writable(arguments.report)
    dimensions, edges = chosen_board(arguments)
    background, gallery = _backgrounds(arguments.background)
    is_black = (arguments.background or "").lower() == "black"
    if not background and not is_black:
        background = next((path for path in gallery if str(path.absolute()) == last_background), None)
    volume = DEFAULT_VOLUME if arguments.volume is None else arguments.volume
    return Plan(
        pattern=find_pattern(arguments.pattern) if arguments.pattern is not None else None,
        dimensions=dimensions,
        wrap=edges == "wrap" if edges else None,
        rule=arguments.rule[0] if arguments.rule else None,
        cell=arguments.cell,
        speed=arguments.speed or DEFAULT_SPEED,
        paused=bool(arguments.paused),
        autopilot=arguments.autopilot,
        scene=arguments.scene,
        seed=arguments.rng,
        picture=Picture(arguments.look or LOOKS[0], bool(arguments.flame), background, gallery),
        pick_background=background is None and not is_black,
        sound=Sound(0 if arguments.mute else volume, bool(arguments.chimes)),
        tracks=tuple(find_tracks(arguments.music or folders.bundled("music"))),
        presses=tuple(arguments.press or ()),
    )


def _press(word: str) -> Press:
    time, colon, key = word.partition(":")
    if not colon or not (name := key_named(key)):
        raise ArgumentTypeError(f"must be TIME:KEY with a key like G, space, up or ctrl+z, not {excerpt(word)}")
    return Press(ticks(values.duration(time)), name)


def _bundled_backgrounds() -> list[Path]:
    return folders.files_in(folders.bundled("backgrounds"), _PICTURE_SUFFIXES)


def _backgrounds(choice: str | None) -> tuple[Path | None, list[Path]]:
    """The picture to start with, if one is named, and those that `?` chooses from."""
    ours = {path.stem: path for path in _bundled_backgrounds()}
    if choice is None or choice.lower() in ("black", *ours):
        return ours.get((choice or "").lower()), list(ours.values())
    path = values.path(choice or ".")
    if not choice or not os.path.exists(path):
        raise GalaxiesError(
            f"--background: there is no file or folder {choice}; the names are black, {', '.join(ours)}"
        )
    if not path.is_dir():
        return path, [path, *ours.values()]
    if gallery := folders.files_in(path, _PICTURE_SUFFIXES):
        return None, gallery
    raise GalaxiesError(f"--background: {path} holds no pictures")
