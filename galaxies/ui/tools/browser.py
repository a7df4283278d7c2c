"""The pattern browser: the catalogue and the user's saved patterns, narrowed by typing."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from galaxies import folders
from galaxies.errors import GalaxiesError
from galaxies.life.kinds import classify
from galaxies.life.pattern import Pattern
from galaxies.patterns.catalogue import CATALOGUE, Entry, plain_name
from galaxies.patterns.reading import SUFFIXES, read_pattern

_LONGEST_TEXT = 200
_MOVES = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
_QUICK_EFFORT = 260
_LARGEST_CLASSIFIED = 20_000


def typed(text: str, key: str) -> str:
    """A line of text after one more key."""
    if key == "backspace":
        return text[:-1]
    character = " " if key == "space" else key
    return (text + character)[:_LONGEST_TEXT] if len(character) == 1 and character.isprintable() else text


@dataclass(frozen=True)
class Details:
    pattern: Pattern | None  # None if its file cannot be read.
    kind: str
    description: str


@dataclass(frozen=True)
class Item:
    name: str
    source: Entry | Path

    @cached_property
    def details(self) -> Details:
        """A saved pattern is read and run only when it comes into sight."""
        if isinstance(self.source, Entry):
            return Details(self.source.pattern, self.source.kind, self.source.description)
        try:
            pattern = read_pattern(self.source)
            is_small = pattern.population <= _LARGEST_CLASSIFIED
            kind = classify(Pattern(pattern.cells, rule=pattern.rule), _QUICK_EFFORT).kind if is_small else "large"
        except GalaxiesError as error:
            return Details(None, "unreadable", str(error))
        return Details(pattern, kind, f"Saved as {folders.abbreviated(self.source)}")

    def matches(self, query: str) -> bool:
        about = f"{self.source.kind} {self.source.description}" if isinstance(self.source, Entry) else "saved"
        return all(plain_name(word) in plain_name(self.name + about) for word in query.split())


class Browser:
    def __init__(self) -> None:
        saved = [Item(path.name, path) for path in folders.files_in(folders.patterns_folder(), (*SUFFIXES, ""))]
        self._all = self.items = saved + [Item(entry.name, entry) for entry in CATALOGUE]
        self.query = ""
        self.selected = 0

    def press(self, key: str) -> None:
        if key in _MOVES:
            self.selected = max(0, min(len(self.items) - 1, self.selected + _MOVES[key]))
        elif (query := typed(self.query, key)) != self.query:
            self.query, self.selected = query, 0
            matching = (item for item in self._all if item.matches(query))
            self.items = sorted(matching, key=lambda item: not plain_name(item.name).startswith(plain_name(query)))
