"""`galaxies`: the show."""

import os
from argparse import SUPPRESS, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from galaxies import __version__, folders, system
from galaxies.cli import values
from galaxies.cli.config import read_config
from galaxies.cli.flags import SWITCH, Parser
from galaxies.cli.staging import add_staging_flags, plan_from
from galaxies.errors import UsageError
from galaxies.show.plan import Plan
from galaxies.show.remembered import Store
from galaxies.text import excerpt
from galaxies.views.window.options import WindowOptions

_OTHER_COMMANDS = """other commands, each with its own --help:
  galaxies run [PATTERN]       run a pattern in the terminal
  galaxies render -o OUT       make a picture or a film
  galaxies info PATTERN        find out what a pattern is
  galaxies patterns            list the named patterns

Press F1 in the show for its keys. Defaults for these flags go in"""

_REMEMBERED = ("volume", "look", "background", "chimes")
_OPENINGS = ("pattern", "scene", "dimensions", "rule", "rng")
# A flag on the left, given on the command line, sets aside the config file's word on the others.
_OVERRULES = {"pattern": ("scene",), "windowed": ("mini",), "volume": ("mute",), "resume": ("scene", "rng")}


def build_parser() -> Parser:
    description = "A glowing Game of Life universe, with a soundtrack."
    parser = Parser("", "[PATTERN] [options]", description, f"{_OTHER_COMMANDS}\n{folders.config_file()}")
    parser.add_argument("--version", action="version", version=f"galaxies {__version__}")
    window = parser.add_argument_group("the window")
    window.add_argument("--windowed", action=SWITCH, help="a resizable window, not full screen")
    window.add_argument("--mini", action=SWITCH, help="a small window, always on top")
    window.add_argument("--display", type=values.whole(0, 99), metavar="N", help="which monitor, from 0")
    add_staging_flags(parser)
    unattended = parser.add_argument_group("unattended viewing")
    unattended.add_argument("--resume", action=SWITCH, help="carry on with the last universe")
    unattended.add_argument("--sleep", type=values.duration, metavar="TIME", help="fade out and quit, as in 45m")
    unattended.add_argument("--quit-after", type=values.duration, metavar="TIME", help="quit with no fade")
    unattended.add_argument("--screensaver", action=SWITCH, help="silent; any key, click or movement ends it")
    unattended.add_argument("--root", "-root", action="store_true", help=SUPPRESS)
    unattended.add_argument("--window-id", "-window-id", type=_window_id, help=SUPPRESS)
    return parser


def main(words: list[str]) -> None:
    parser = build_parser()
    given = parser.parse_args(words)
    if given.resume and (clash := next((name for name in _OPENINGS if getattr(given, name) is not None), None)):
        flag = "a PATTERN" if clash == "pattern" else f"--{clash}"
        raise UsageError(f"--resume carries on with the last universe, so it cannot take {flag}")
    config = read_config(folders.config_file(), parser)
    arguments = _with_config(given, config)
    store = Store() if arguments.rng is None else None
    remembered = store.load_preferences() if store else {}
    _recall(arguments, given, remembered, config)

    options = _window_options(arguments, given, remembered)
    if options.screensaver and given.volume is None:
        arguments.mute = True
    plan = plan_from(arguments)
    if plan.pick_background and (last := Path(remembered.get("background", ""))) in map(
        Path.absolute, plan.picture.gallery
    ):
        plan.picture.background = next(path for path in plan.picture.gallery if path.absolute() == last)
        plan = replace(plan, pick_background=False)
    if store and arguments.resume and all(getattr(given, name) is None for name in _OPENINGS):
        plan = _resumed(plan, store)

    from galaxies.views.window.keeper import Keeper
    from galaxies.views.window.loop import run_window

    # A screensaver runs unbidden, once on each monitor, and must not replace what the viewer left.
    known = remembered | ({"volume": 0} if arguments.mute else {})
    keeper = Keeper(store, known, _rememberable(config)) if store and not options.screensaver else None
    run_window(plan, options, keeper)


def _with_config(given: Namespace, config: dict[str, Any]) -> Namespace:
    flags = {name: value for name, value in vars(given).items() if value is not None}
    overruled = {name for flag, names in _OVERRULES.items() if flags.get(flag) for name in names}
    return Namespace(**(vars(given) | {name: config[name] for name in config.keys() - overruled} | flags))


def _rememberable(config: dict[str, Any]) -> dict[str, Any]:
    return {name: config[name] for name in _REMEMBERED if name in config}


def _recall(arguments: Namespace, given: Namespace, remembered: dict[str, Any], config: dict[str, Any]) -> None:
    """What was in use last time beats the config file, unless the file has been changed since."""
    for name in _REMEMBERED:
        is_newly_configured = name in config and config[name] != remembered.get("config", {}).get(name)
        if name not in remembered or getattr(given, name) is not None or is_newly_configured:
            continue
        value = remembered[name]
        # A configured folder stays the gallery, and a picture that has gone is forgotten.
        is_folder = name == "background" and os.path.isdir(os.path.expanduser(config.get(name, "")))
        if name != "background" or (not is_folder and (value == "black" or os.path.isfile(value))):
            setattr(arguments, name, value)


def _resumed(plan: Plan, store: Store) -> Plan:
    if saved := store.load_show():
        return replace(plan, resumed=saved.universe(), autopilot=plan.autopilot and saved.autopilot)
    return replace(plan, warnings=("There is no saved universe to resume, so this is a fresh one",))


def _window_options(arguments: Namespace, given: Namespace, remembered: dict[str, Any]) -> WindowOptions:
    host = arguments.window_id
    if host is None and (lent := system.xscreensaver_window()):
        try:
            host = _window_id(lent)
        except ArgumentTypeError as error:
            raise UsageError(f"XSCREENSAVER_WINDOW {error}") from None
    is_screensaver = bool(arguments.screensaver or arguments.root or host is not None)
    is_windowed = arguments.windowed or (arguments.size and arguments.windowed is None)
    position = remembered.get("mini_position")
    return WindowOptions(
        shape="full screen"
        if is_screensaver
        else "mini"
        if arguments.mini
        else "windowed"
        if is_windowed
        else "full screen",
        size=arguments.size,
        display=arguments.display or 0,
        fps=arguments.fps,
        mini_position=(position[0], position[1]) if position and given.display is None else None,
        screensaver=is_screensaver,
        host_window=host,
        quit_after=arguments.quit_after,
        sleep=arguments.sleep,
        report=arguments.report,
    )


def _window_id(word: str) -> int:
    try:
        return int(word.strip().partition(" ")[0], 0)
    except ValueError:
        raise ArgumentTypeError(f"must be a window id like 0x1a00007, not {excerpt(word)}") from None
