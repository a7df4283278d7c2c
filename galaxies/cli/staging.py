"""The flags that the show and `render` share, and the plan that they make."""

import os
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from galaxies import folders
from galaxies.cli.flags import Parser, add_edge_flags, add_option, add_pattern, chosen_board
from galaxies.cli.scenes import scenes_from
from galaxies.clock import ticks
from galaxies.director.scenes.likeness import Likeness
from galaxies.director.scenes.own import SceneFile
from galaxies.errors import GalaxiesError, UsageError
from galaxies.life.arrays import NO_CELLS
from galaxies.life.pattern import Pattern
from galaxies.life.universe import Universe
from galaxies.light.backdrops import is_ours
from galaxies.light.looks import LOOKS
from galaxies.light.palettes import DRIFT, find_palette
from galaxies.light.photos import PICTURE_SUFFIXES
from galaxies.patterns.catalogue import find_pattern
from galaxies.sound.finding import find_music
from galaxies.store import values
from galaxies.store.option import EDGES
from galaxies.store.options import GROUPS, OPTIONS, Group
from galaxies.store.resolving import Resolved, Source
from galaxies.text import excerpt
from galaxies.ui.keys import key_named
from galaxies.ui.timetable import Press
from galaxies.views.plan import Plan

Found = TypeVar("Found")


def add_staging_flags(parser: Parser, groups: tuple[Group, ...], leading: tuple[str, ...] = ()) -> None:
    """The `leading` options come first in the help, and not in their own groups."""
    add_pattern(parser)
    first = parser.add_argument_group("all that most people want")
    for name in leading:
        add_option(first, OPTIONS[name])
    names = ", ".join(path.stem for path in folders.bundled_backgrounds())
    for group in groups:
        flags = parser.add_argument_group(group.value)
        for option in GROUPS[group]:
            if option is EDGES:
                add_edge_flags(flags)
            elif option.name not in leading:
                add_option(flags, replace(option, help=option.help.format(backgrounds=names)))
        if group is Group.UNIVERSE:
            pressing = "press a key, as in 5:G or 1m:ctrl+z; repeatable"
            flags.add_argument("--press", type=_press, action="append", metavar="TIME:KEY", help=pressing)


def plan_from(given: Namespace, options: Resolved, first_background: str | None = None) -> Plan:
    """`given` has what only the command line can say: the pattern and the keys to press."""
    scenes, own_scenes = scenes_from(options, has_pattern=given.pattern is not None)
    is_likeness = any(isinstance(scene, Likeness) for scene in own_scenes)
    if is_likeness and options.is_flag("autopilot") and not options["autopilot"]:
        raise UsageError("--no-autopilot cannot go with --words or --shape, as it is the autopilot that grows them")
    dimensions, edges = chosen_board(Namespace(**options.values))
    (background, gallery, folder), lost_background = _found(options, "background", _backgrounds)
    palette, lost_palette = _found(options, "palette", find_palette)
    drifts = not background and options["background"].lower() != "black"
    if drifts:
        background = next((path for path in gallery if first_background in (path.stem, str(path.absolute()))), None)
    life = find_pattern(given.pattern, keeps_tree=True) if isinstance(given.pattern, str) else given.pattern
    pattern, universe = (None, life) if isinstance(life, Universe) else (life, None)
    if universe and (dimensions or edges or options["rule"]):
        raise UsageError("a Universe has its own dimensions, edges and rule")
    if not pattern and options.is_flag("edges") and edges == "none":
        if scenes:
            opening = f"--{scenes[0]}" if is_likeness else "--scene"
            raise UsageError(f"--unbounded cannot go with {opening}, as scenes need a board to fill")
        pattern = Pattern(NO_CELLS)
    with options.using("music") as path:
        music = find_music(path or folders.bundled("music"))
    return Plan(
        pattern=pattern,
        resumed=universe.copy_layers() if universe else None,
        is_fixed=bool(universe),
        dimensions=(universe.width, universe.height) if universe else dimensions,
        edges=edges,
        rule=options["rule"][0] if options["rule"] else None,
        cell=options["cell"],
        speed=options["speed"],
        paused=options["paused"],
        autopilot=True if is_likeness and not options["resume"] else options["autopilot"],
        scenes=scenes,
        own_scenes=own_scenes,
        hold=options["hold"] or is_likeness,
        scene_time=options["scene_time"],
        seed=options["rng"],
        look=LOOKS[options["look"]],
        palette=palette,
        camera=options["camera"],
        names=options["names"],
        flame=options["flame"],
        painter=options["painter"],
        background=background,
        gallery=tuple(gallery),
        folder=folder,
        drifting_background=drifts,
        volume=0 if options["mute"] else options["volume"],
        chimes=options["chimes"],
        music=music,
        shuffle=options["shuffle"],
        react=options["react"],
        presses=tuple(given.press or ()),
        warnings=(*lost_background, *lost_palette, *([f"Left out {music.loss}"] if music.loss else [])),
    )


def offering(plan: Plan, options: Resolved, configured: Resolved) -> Plan:
    """The config file's own palette and pictures stay in the menu, whatever has been chosen since."""
    if configured["palette"] != options["palette"]:
        with suppress(GalaxiesError):
            plan = replace(plan, own_palette=find_palette(configured["palette"]))
    if configured["background"] != options["background"]:
        with suppress(GalaxiesError):
            _, gallery, folder = _backgrounds(configured["background"])
            if not all(map(is_ours, gallery)):
                plan = replace(plan, own_gallery=tuple(gallery), own_folder=folder)
    return plan


def inputs_of(given: Namespace, options: Resolved, plan: Plan) -> Iterator[tuple[str, Path]]:
    """Every file that the show may read, with what the user would call it."""
    if isinstance(given.pattern, str) and (given.pattern == "-" or os.path.isfile(given.pattern)):
        yield "PATTERN", Path(given.pattern)
    yield from (("--scene", scene.path) for scene in plan.own_scenes if isinstance(scene, SceneFile))
    if options["shape"]:
        yield "--shape", options["shape"]
    if options["music"]:
        yield "--music", options["music"]
    yield from (("--music", track.path) for track in plan.music.tracks)
    yield from (("--background", picture) for picture in plan.gallery)
    if plan.palette and plan.palette.source:
        yield "--palette", Path(plan.palette.source)
    yield "the config file", folders.config_file()


def _press(word: str) -> Press:
    time, colon, key = word.partition(":")
    if not colon or not (name := key_named(key)):
        raise ArgumentTypeError(f"must be TIME:KEY with a key like G, space, up or ctrl+z, not {excerpt(word)}")
    return Press(ticks(values.duration(time)), name)


def _found(options: Resolved, name: str, find: Callable[[str], Found]) -> tuple[Found, list[str]]:
    """With any warning. A choice that was only remembered must not keep the show from starting."""
    if options.sources[name] is Source.REMEMBERED:
        try:
            return find(options[name]), []
        except GalaxiesError as error:
            return find(DRIFT), [f"Left out your {name}: {error}"]
    with options.using(name) as choice:
        return find(choice), []


def _backgrounds(choice: str) -> tuple[Path | None, list[Path], Path | None]:
    """The picture to keep to, if one is named; those that `?` chooses from; and their folder, if one is named."""
    ours = {path.stem: path for path in folders.bundled_backgrounds()}
    if choice.lower() in (DRIFT, "black", *ours):
        return ours.get(choice.lower()), list(ours.values()), None
    path = values.path(choice or ".").absolute()
    if not choice or not os.path.exists(path):
        raise GalaxiesError(f"there is no file or folder {choice}; the names are {DRIFT}, black, {', '.join(ours)}")
    if not path.is_dir():
        return path, [path, *ours.values()], None
    if gallery := folders.files_in(path, PICTURE_SUFFIXES):
        return None, gallery, path
    raise GalaxiesError(f"{path} holds no pictures")
