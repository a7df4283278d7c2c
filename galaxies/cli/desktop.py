"""`galaxies desktop`: the launcher entry and the system's screensaver."""

from galaxies import system
from galaxies.cli.flags import Parser
from galaxies.launchers import linux, macos, windows
from galaxies.launchers.installation import Installation
from galaxies.text import printable

_LAUNCHER_FILES = {"linux": linux.launcher_files, "macos": macos.launcher_files, "windows": windows.launcher_files}


def build_parser() -> Parser:
    description = "Add Galaxies to your launcher and your system's screensavers, or take it out. It needs no root."
    parser = Parser("desktop", "install|remove", description)
    parser.add_argument(
        "action", choices=("install", "remove"), metavar="install|remove", help="either can be run twice"
    )
    return parser


def main(words: list[str]) -> None:
    action = build_parser().parse_args(words).action
    installation = Installation(_LAUNCHER_FILES[system.FAMILY](), tell=lambda line: print(printable(line)))
    if action == "install":
        installation.install()
    else:
        installation.remove()
