"""Our entry in the list of programs in ~/.xscreensaver, and the page that describes our settings.

The list is one value, in which `\\n` ends an entry and a backslash continues a line. `selected` counts in it from 0.
"""

import re
import shlex
import shutil
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from galaxies.launchers.description import SCREENSAVER
from galaxies.light.palettes import PALETTES
from galaxies.scenes.built_in import SCENES
from galaxies.settings.table import CAMERA_STYLES, SHOT_KINDS

PAGES = "/usr/share/xscreensaver/config/"

_PROGRAMS = re.compile(r"^[ \t]*[*.]?programs[ \t]*:((?:.*\\\r?\n)*[^\r\n]*)", re.MULTILINE | re.IGNORECASE)
_SELECTED = re.compile(r"^(selected:\s*)([0-9]{1,9})", re.MULTILINE)
_END_OF_ENTRY = "\\n"
_DESCRIPTION = (
    "Conway's Game of Life, seen as a galaxy. From far off it passes for a telescope picture; "
    "close up, every cell obeys the rule."
)


def preferences_file() -> Path:
    return Path.home() / ".xscreensaver"


def is_in_use() -> bool:
    return preferences_file().exists() or bool(shutil.which("xscreensaver"))


def missing_list(text: str) -> str:
    """Return what must be added to `text` for it to have a list. XScreenSaver then appends the system's programs."""
    if _PROGRAMS.search(text):
        return ""
    return "\nprograms:\n" if text else "programs:\n"


def with_entry(text: str, program: Path) -> str:
    """Return `text` with our entry last, so that the selected one stays so. An existing entry keeps its settings."""
    path = shlex.quote(str(program))
    # XScreenSaver disables an entry unless its first word, quotes and all, names a program.
    command = path if path == str(program) else f"env {path}"
    command = command.replace("\\", "\\\\")
    ours = f'\\\n\t\t   "Galaxies" \t{command} --root\t    '
    entries = _entries(text)
    place = _place_of_ours(entries)
    if place is None:
        entries.insert(len(entries) - _is_blank(entries[-1]), ours)
    elif f" {_words(command)} " not in f" {_words(entries[place])} ":
        entries[place] = ours
    return _with_entries(text, entries)


def without_entry(text: str) -> str:
    """Return `text` without our entry, and with `selected` renumbered to match."""
    entries = _entries(text)
    if (place := _place_of_ours(entries)) is None:
        return text
    number = sum(not _is_blank(entry) for entry in entries[:place])

    def renumbered(selected: re.Match[str]) -> str:
        chosen = int(selected[2])
        return f"{selected[1]}{-1 if chosen == number else chosen - (chosen > number)}"

    return _SELECTED.sub(renumbered, _with_entries(text, entries[:place] + entries[place + 1 :]))


def page() -> bytes:
    """Return the XML of our page in XScreenSaver's settings."""
    root = Element("screensaver", name=SCREENSAVER, _label="Galaxies")
    SubElement(root, "command", arg="--root")
    for flag, label, names in (
        ("scene", "Begin with the usual scene", SCENES),
        ("palette", "Drifting palettes", PALETTES),
        ("camera", "The usual camera", CAMERA_STYLES),
        ("shot", "Shots of every kind", SHOT_KINDS),
    ):
        choice = SubElement(root, "select", id=flag)
        SubElement(choice, "option", id=f"usual-{flag}", _label=label)
        for name in names:
            SubElement(choice, "option", {"arg-set": f"--{flag} {name}"}, id=f"{flag}-{name}", _label=name)
    ends = {"_low-label": "Slow", "_high-label": "Fast", "low": "1", "high": "60", "default": "15"}
    SubElement(root, "number", ends, id="speed", type="slider", arg="--speed %", _label="Speed")
    for flag, label in (
        ("--names", "Show captions"),
        ("--no-mute", "Play music"),
        ("--eco on", "Save power"),
    ):
        SubElement(root, "boolean", {"arg-set": flag}, id=flag.split()[0].lstrip("-"), _label=label)
    SubElement(root, "_description").text = _DESCRIPTION
    indent(root)
    return tostring(root, "UTF-8", xml_declaration=True) + b"\n"


def _entries(text: str) -> list[str]:
    programs = _PROGRAMS.search(text)
    return re.split(r"(?<!\\)\\n", programs[1]) if programs else []


def _with_entries(text: str, entries: list[str]) -> str:
    programs = _PROGRAMS.search(text)
    return text[: programs.start(1)] + _END_OF_ENTRY.join(entries) + text[programs.end(1) :] if programs else text


def _place_of_ours(entries: list[str]) -> int | None:
    return next((place for place, entry in enumerate(entries) if f"/{SCREENSAVER}" in entry), None)


def _words(entry: str) -> str:
    """Return the words of `entry` on one line, however it has been wrapped."""
    return " ".join(re.sub(r"\\\r?\n", " ", entry).split())


def _is_blank(entry: str) -> bool:
    return not _words(entry)
