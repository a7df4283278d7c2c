"""`galaxies`: the show."""

from argparse import SUPPRESS, ArgumentTypeError

from galaxies import __version__
from galaxies.cli.flags import Parser, add_groups, add_pattern
from galaxies.errors import UsageError
from galaxies.settings.table import WINDOW_GROUPS, names_in
from galaxies.system import folders
from galaxies.system.video import xscreensaver_window
from galaxies.text import excerpt

_DESCRIPTION = """A glowing Game of Life universe, with a soundtrack.
It needs no options: Enter opens its menu, and Esc quits."""
_OTHER_COMMANDS = """other commands, each with its own --help:
  galaxies run [PATTERN]       run a pattern in the terminal
  galaxies render -o OUT       make a picture or a film
  galaxies info PATTERN        find out what a pattern is
  galaxies patterns            list the named patterns
  galaxies desktop install     add it to your launcher and screensavers
  galaxies send KEY...         press keys in the running show

Press F1 in the show for its keys. Defaults for these flags go in"""


def build_parser() -> Parser:
    parser = Parser("", "[PATTERN] [options]", _DESCRIPTION, f"{_OTHER_COMMANDS}\n{folders.config_file()}")
    parser.add_argument("--version", action="version", version=f"galaxies {__version__}")
    add_pattern(parser, takes_folder=True)
    add_groups(parser, WINDOW_GROUPS, leading=("mini", "windowed", "music", "mute", "sleep", "words"))
    parser.add_argument("--root", "-root", action="store_true", help=SUPPRESS)
    parser.add_argument("--window-id", "-window-id", type=_window_id, help=SUPPRESS)
    return parser


def main(words: list[str]) -> None:
    arguments, unknown = (parser := build_parser()).parse_known_args(words)
    if unknown:
        hint = "" if unknown[0].startswith("-") else "; a command, such as run or render, must come first"
        parser.error(f"unrecognized arguments: {' '.join(unknown)}{hint}")
    host = _xscreensaver_host() if arguments.window_id is None else arguments.window_id
    if arguments.root or host is not None:
        arguments.screensaver = True
    settings = parser.settings_of(arguments, names_in(WINDOW_GROUPS))

    from galaxies.views.window.start import play

    play(settings, host)


def _xscreensaver_host() -> int | None:
    """Return the id of the window that XScreenSaver has lent, if any."""
    try:
        return _window_id(lent) if (lent := xscreensaver_window()) else None
    except ArgumentTypeError as error:
        raise UsageError(f"XSCREENSAVER_WINDOW {error}") from None


def _window_id(word: str) -> int:
    try:
        return int(word.strip().partition(" ")[0], 0)
    except ValueError:
        raise ArgumentTypeError(f"must be a window id like 0x1a00007, not {excerpt(word)}") from None
