"""`galaxies send`: press keys in the running show."""

from argparse import BooleanOptionalAction

from galaxies.cli.flags import Parser
from galaxies.errors import GalaxiesError
from galaxies.system import remote


def build_parser() -> Parser:
    parser = Parser("send", "KEY...", "Press keys in the running show. If there are several, the latest gets them.")
    parser.add_argument("keys", nargs="+", metavar="KEY", help="as for --press, such as j, G, space or up; or quit")
    parser.add_argument("--wallpaper", action=BooleanOptionalAction, help="send them only to the wallpaper, or never")
    return parser


def main(words: list[str]) -> None:
    arguments = build_parser().parse_args(words)
    kind: remote.Kind | None = None if arguments.wallpaper is None else "wallpaper" if arguments.wallpaper else "show"
    if not any(remote.send(show, arguments.keys) for show in remote.running_shows(kind)):
        raise GalaxiesError(f"no {kind or 'show'} is running")
