"""`galaxies`: the show."""

from argparse import SUPPRESS, ArgumentTypeError, Namespace
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from galaxies import __version__, folders
from galaxies.cli.flags import Parser
from galaxies.cli.scenes import likeness_of
from galaxies.cli.staging import add_staging_flags, inputs_of, offering, plan_from
from galaxies.director.scenes.likeness import Likeness
from galaxies.errors import UsageError
from galaxies.light.palettes import DRIFT
from galaxies.overwriting import refuse_to_overwrite
from galaxies.store.autosaver import Remembering
from galaxies.store.config import read_config
from galaxies.store.options import Group
from galaxies.store.resolving import Remembered, Resolved, rememberable, resolve
from galaxies.store.store import Store
from galaxies.store.universes import SavedShow
from galaxies.store.values import EVERY_MONITOR
from galaxies.system.video import xscreensaver_window
from galaxies.text import excerpt
from galaxies.views.plan import Plan
from galaxies.views.report import Report, check_report_path
from galaxies.views.streams import libraries_hushed
from galaxies.views.window.options import Shape, WindowOptions

_DESCRIPTION = """A glowing Game of Life universe, with a soundtrack.
It needs no options: Enter opens its menu, and Esc quits."""
_OTHER_COMMANDS = """other commands, each with its own --help:
  galaxies run [PATTERN]       run a pattern in the terminal
  galaxies render -o OUT       make a picture or a film
  galaxies info PATTERN        find out what a pattern is
  galaxies patterns            list the named patterns
  galaxies desktop install     add it to your launcher and screensavers

Press F1 in the show for its keys. Defaults for these flags go in"""


def build_parser() -> Parser:
    parser = Parser("", "[PATTERN] [options]", _DESCRIPTION, f"{_OTHER_COMMANDS}\n{folders.config_file()}")
    parser.add_argument("--version", action="version", version=f"galaxies {__version__}")
    add_staging_flags(parser, tuple(Group), leading=("mini", "windowed", "music", "mute", "sleep", "words"))
    parser.add_argument("--root", "-root", action="store_true", help=SUPPRESS)
    parser.add_argument("--window-id", "-window-id", type=_window_id, help=SUPPRESS)
    return parser


def main(words: list[str]) -> None:
    run(words, {})


def run(words: list[str], brought: Mapping[str, object]) -> Report:
    """`brought` has what Python can give and words cannot: a pattern or universe, and scenes that are functions."""
    given = _checked(build_parser(), words, brought)
    host = _host_window(given)
    flags = vars(given) | ({"screensaver": True} if given.root or host is not None else {})
    config = read_config(folders.config_file())
    unremembered = resolve(flags, config)
    store = Store() if unremembered["rng"] is None else None
    preferences = store.load_preferences() if store else {}
    saved = store.load_show() if store and unremembered["resume"] else None
    remembered = [Remembered(preferences, preferences.get("config", {}))]
    if saved:
        # A screensaver that stood still would burn the screen.
        pace = saved.pace | ({"paused": False} if unremembered["screensaver"] else {})
        remembered.append(Remembered(pace, saved.config))
    options = resolve(flags, config, remembered)

    plan = replace(plan_from(given, options, preferences.get("first_background")), lists_drawings=True)
    plan = offering(plan, options, unremembered)
    if store and options["resume"]:
        plan = _resumed(plan, saved, options)
    if options["report"]:
        refuse_to_overwrite({"--report": options["report"]}, inputs_of(given, options, plan))
        check_report_path(options["report"], options["force"])

    from galaxies.views.window.loop import run_window

    remembering = None
    # A screensaver runs unbidden, once on each monitor, and must not replace what the viewer left.
    if not options["screensaver"]:
        remembering = Remembering(
            store,
            known=rememberable(resolve({}, config).values) | preferences | _stand_ins(plan, options),
            config=rememberable(config),
            passing=("volume",) if options["mute"] else (),
            resumed_owner=saved.owner if saved and plan.resumed else None,
            likeness=next((scene for scene in plan.own_scenes if isinstance(scene, Likeness)), None),
        )
    with libraries_hushed():
        return run_window(plan, _window_options(options, host, preferences.get("mini_position")), remembering)


def _stand_ins(plan: Plan, options: Resolved) -> dict[str, object]:
    """What is used in the place of a choice for now, and must not be remembered as one."""
    stand_ins: dict[str, object] = {}
    if not plan.palette and options["palette"].lower() != DRIFT:
        stand_ins["palette"] = DRIFT
    if plan.drifting_background and not plan.folder and options["background"].lower() != DRIFT:
        stand_ins["background"] = DRIFT
    return stand_ins


def _checked(parser: Parser, words: list[str], brought: Mapping[str, object]) -> Namespace:
    given, unknown = parser.parse_known_args(words)
    vars(given).update(brought)
    if unknown:
        hint = "" if unknown[0].startswith("-") else "; a command, such as run or render, must come first"
        parser.error(f"unrecognized arguments: {' '.join(unknown)}{hint}")
    for name in ("pattern", "words", "shape", "dimensions", "edges", "rule", "rng") if given.resume else ():
        if getattr(given, name) is not None:
            flag = "a PATTERN" if name == "pattern" else f"--{name}"
            raise UsageError(f"--resume carries on with the last universe, so it cannot take {flag}")
    return given


def _resumed(plan: Plan, saved: SavedShow | None, options: Resolved) -> Plan:
    if saved:
        view = None if options.is_flag("cell") else saved.view
        plan = replace(plan, resumed=saved.layers(), view=view, is_fixed=saved.is_fixed, is_viewers=bool(saved.owner))
        return _with_scene(plan, saved)
    warning = "There is no saved universe to resume, so this is a fresh one"
    return replace(plan, warnings=(*plan.warnings, warning))


def _with_scene(plan: Plan, saved: SavedShow) -> Plan:
    """Words and shapes are stored. A scene file is code, and runs only if `--scene` names it again."""
    moment = saved.moment
    if plan.scenes:
        name = next((name for name in plan.scenes if moment and Path(name).name == Path(moment.scene).name), None)
        if not (moment and name):
            raise UsageError("--resume carries on with the last universe, so --scene must name the scene that it had")
        return replace(plan, moment=replace(moment, scene=name))
    if moment and saved.form:
        return replace(plan, moment=moment, own_scenes=(likeness_of(saved.form),), hold=True)
    return replace(plan, moment=moment)


def _host_window(given: Namespace) -> int | None:
    if given.window_id is not None or not (lent := xscreensaver_window()):
        return given.window_id
    try:
        return _window_id(lent)
    except ArgumentTypeError as error:
        raise UsageError(f"XSCREENSAVER_WINDOW {error}") from None


def _window_options(options: Resolved, host: int | None, position: list[int] | None) -> WindowOptions:
    is_windowed = options["size"] if options["windowed"] is None else options["windowed"]
    shape: Shape = "mini" if options["mini"] else "windowed" if is_windowed else "full screen"
    shape = "full screen" if options["screensaver"] else shape
    wants_all = options["display"] == EVERY_MONITOR
    if wants_all and shape != "full screen" and options.is_flag("display"):
        if any(options.is_flag(name) and options[name] for name in ("mini", "windowed", "size")):
            raise UsageError("--display all fills every monitor, so it cannot go with --mini, --windowed or --size")
        shape = "full screen"
    return WindowOptions(
        shape=shape,
        size=options["size"],
        display=0 if wants_all else options["display"],
        covers_all_monitors=wants_all and shape == "full screen" and host is None,
        # A seed promises the same run, plugged in or not.
        eco="off" if options["eco"] == "auto" and options["rng"] is not None else options["eco"],
        fps=options["fps"],
        mini_position=(position[0], position[1]) if position and not options.is_flag("display") else None,
        screensaver=options["screensaver"],
        host_window=host,
        quit_after=options["quit_after"],
        sleep=options["sleep"],
        report=options["report"],
    )


def _window_id(word: str) -> int:
    try:
        return int(word.strip().partition(" ")[0], 0)
    except ValueError:
        raise ArgumentTypeError(f"must be a window id like 0x1a00007, not {excerpt(word)}") from None
