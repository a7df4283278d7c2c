"""`galaxies`: the show."""

from argparse import SUPPRESS, ArgumentTypeError, Namespace
from dataclasses import replace

from galaxies import __version__, folders, system
from galaxies.cli import defaults
from galaxies.cli.config import read_config
from galaxies.cli.flags import SWITCH, Parser
from galaxies.cli.staging import add_staging_flags, plan_from
from galaxies.errors import GalaxiesError, UsageError
from galaxies.store import values
from galaxies.store.store import Store
from galaxies.text import excerpt
from galaxies.views.plan import Plan
from galaxies.views.window.options import Shape, WindowOptions

_OTHER_COMMANDS = """other commands, each with its own --help:
  galaxies run [PATTERN]       run a pattern in the terminal
  galaxies render -o OUT       make a picture or a film
  galaxies info PATTERN        find out what a pattern is
  galaxies patterns            list the named patterns

Press F1 in the show for its keys. Defaults for these flags go in"""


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
    given = _checked(parser, words)
    config = read_config(folders.config_file(), parser)
    arguments = defaults.with_config(given, config)
    store = Store() if arguments.rng is None else None
    remembered = store.load_preferences() if store else {}
    vars(arguments).update(defaults.recalled(remembered, given, config))

    options = _window_options(arguments, remembered.get("mini_position") if given.display is None else None)
    if options.screensaver and given.volume is None:
        arguments.mute = True
    try:
        plan = plan_from(arguments, last_background=remembered.get("background"))
    except GalaxiesError as error:
        key = str(error).partition(":")[0].removeprefix("--")
        if key in config and getattr(given, key) is None:
            raise GalaxiesError(f"{folders.config_file()}: key '{key}':{str(error).partition(':')[2]}") from None
        raise
    if store and arguments.resume:
        plan = _resumed(plan, store)

    from galaxies.views.window.keeper import Keeper
    from galaxies.views.window.loop import run_window

    # A screensaver runs unbidden, once on each monitor, and must not replace what the viewer left.
    known = defaults.unchosen(config) | remembered | ({"volume": 0} if arguments.mute else {})
    keeper = Keeper(store, known, defaults.rememberable(config)) if store and not options.screensaver else None
    run_window(plan, options, keeper)


def _checked(parser: Parser, words: list[str]) -> Namespace:
    given, unknown = parser.parse_known_args(words)
    if unknown:
        hint = "" if unknown[0].startswith("-") else "; a command (run, render, info, patterns) must come first"
        parser.error(f"unrecognized arguments: {' '.join(unknown)}{hint}")
    for name in ("pattern", "scene", "dimensions", "rule", "rng") if given.resume else ():
        if getattr(given, name) is not None:
            flag = "a PATTERN" if name == "pattern" else f"--{name}"
            raise UsageError(f"--resume carries on with the last universe, so it cannot take {flag}")
    return given


def _resumed(plan: Plan, store: Store) -> Plan:
    if saved := store.load_show():
        return replace(plan, resumed=saved.universe(), autopilot=plan.autopilot is not False and saved.autopilot)
    return replace(plan, warnings=("There is no saved universe to resume, so this is a fresh one",))


def _window_options(arguments: Namespace, position: list[int] | None) -> WindowOptions:
    host = arguments.window_id
    if host is None and (lent := system.xscreensaver_window()):
        try:
            host = _window_id(lent)
        except ArgumentTypeError as error:
            raise UsageError(f"XSCREENSAVER_WINDOW {error}") from None
    is_screensaver = bool(arguments.screensaver or arguments.root or host is not None)
    shape: Shape = "full screen"
    if not is_screensaver and arguments.mini:
        shape = "mini"
    elif not is_screensaver and (arguments.size if arguments.windowed is None else arguments.windowed):
        shape = "windowed"
    return WindowOptions(
        shape=shape,
        size=arguments.size,
        display=arguments.display or 0,
        fps=arguments.fps,
        mini_position=(position[0], position[1]) if position else None,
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
