"""`galaxies-app` and `galaxies-screensaver`: the show as a desktop starts it, with no terminal to complain in."""

import re
import sys
from contextlib import suppress
from typing import Literal

from galaxies import system
from galaxies.cli.main import main
from galaxies.errors import GalaxiesError
from galaxies.system import folders, win32
from galaxies.system.files import write_atomically
from galaxies.system.libraries import prepare_libraries
from galaxies.text import printable
from galaxies.views import console

# As Windows starts a .scr: /s to show, /p HANDLE to preview, /c or nothing for its settings.
_REQUEST = re.compile(r"[/-](?P<letter>[a-z])(?:[: ]\s*(?P<window>\S+))?", re.IGNORECASE)
_SETTINGS_MESSAGE = (
    "The screensaver keeps the palette, camera and background that you last chose in the menu of Galaxies (Enter).\n\n"
    "Everything else is set in\n{path}"
)
_FIRST_CONFIG = """\
# Defaults for Galaxies and its screensaver. `galaxies --help` lists them all. Remove a # to use one.
# display = 0
# scene-time = "10m"
# speed = 10
# eco = "on"
"""


def app() -> int:
    """Run the show, with any error in a message box, and return the exit status."""
    return main(complain=_complain_in_a_box)


def screensaver() -> int:
    """Run the screensaver, or on Windows do what its arguments ask, and return the exit status."""
    words = sys.argv[1:]
    request = _REQUEST.fullmatch(" ".join(words) or "/c") if system.FAMILY == "windows" else None
    if not request:
        return main(["--screensaver", *words])
    match request["letter"].lower():
        case "s":
            return main(["--screensaver"], complain=_complain_in_a_box)
        case "p":
            return main([f"--window-id={request['window'] or 0}"])
        case "c":
            _offer_settings()
    return 0


def _offer_settings() -> None:
    path = folders.config_file()
    if _message_box(_SETTINGS_MESSAGE.format(path=path), "info", ("Close", "Open that file")) == 1:
        try:
            if not path.exists():
                write_atomically(path, _FIRST_CONFIG.encode())
            win32.edit_as_text(path)
        except (GalaxiesError, OSError) as error:
            _complain_in_a_box(str(error))


def _complain_in_a_box(problem: str) -> None:
    console.complain(problem)
    _message_box(printable(problem), "error", ("Close",))


def _message_box(text: str, kind: Literal["info", "error"], buttons: tuple[str, ...]) -> int | None:
    """Show a message box, and return the index of the button that was pressed, or None if there is no display."""
    prepare_libraries()
    import pygame

    with suppress(pygame.error):
        return pygame.display.message_box("Galaxies", text, kind, buttons=buttons, escape_button=0)
    return None
