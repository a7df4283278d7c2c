"""`galaxies desktop`: the launcher entry and the system's screensaver."""

from argparse import BooleanOptionalAction

from galaxies import system
from galaxies.cli.flags import Parser
from galaxies.launchers import linux, macos, windows
from galaxies.launchers.installation import Installation
from galaxies.system.wallpaper.starting import check_for_wallpaper
from galaxies.text import printable

_LAUNCHER_FILES = {"linux": linux.launcher_files, "macos": macos.launcher_files, "windows": windows.launcher_files}


def build_parser() -> Parser:
    description = "Add Galaxies to your launcher and your system's screensavers, or take it out. It needs no root."
    parser = Parser("desktop", "install|remove", description)
    parser.add_argument(
        "action", choices=("install", "remove"), metavar="install|remove", help="either can be run twice"
    )
    parser.add_argument("--wallpaper", action=BooleanOptionalAction, help="also start the wallpaper at log-in")
    return parser


def main(words: list[str]) -> None:
    arguments, launcher = build_parser().parse_args(words), _LAUNCHER_FILES[system.FAMILY]()
    installation = Installation(launcher, tell=lambda line: print(printable(line)))
    if arguments.action == "remove":
        installation.remove()
        return
    if arguments.wallpaper:
        check_for_wallpaper()
    installation.install(arguments.wallpaper)
