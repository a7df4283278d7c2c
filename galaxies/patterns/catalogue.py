"""Named patterns, usable wherever a file is."""

import difflib
import os
import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path

from galaxies.errors import PatternError
from galaxies.life.analysis.behaviour import Kind
from galaxies.life.pattern import Pattern
from galaxies.patterns.formats import apgcodes
from galaxies.patterns.reading import parse_text, read_file
from galaxies.text import excerpt, plain_name

_KINDS: dict[str, Kind] = {
    "still life": "still life",
    "reaction": "random",
    "oscillator": "oscillator",
    "spaceship": "spaceship",
    "gun": "propagator",
    "puffer": "propagator",
    "rake": "propagator",
    "spacefiller": "propagator",
    "methuselah": "random",
}


@dataclass(frozen=True)
class Entry:
    """A named pattern and the facts about it, as in catalogue.toml."""

    name: str
    family: str
    description: str
    rle: str
    discoverer: str | None = None
    year: int | None = None
    period: int | None = None
    # The tests prove these, which the description may mention.
    stride: list[int] | None = field(default=None, hash=False)
    gain: int | None = None
    lifespan: int | None = None
    remains: int | None = None

    @property
    def kind(self) -> Kind:
        return _KINDS[self.family]

    @property
    def credit(self) -> str:
        by, when = f" by {self.discoverer}" * bool(self.discoverer), f" in {self.year}" * bool(self.year)
        return f"Found{by}{when}." if by or when else ""

    @property
    def summary(self) -> str:
        return f"{self.description} {self.credit}".strip()

    @property
    def label(self) -> str:
        return f"{self.family} p{self.period}" if self.period and self.period > 1 else self.family

    @property
    def pattern(self) -> Pattern:
        pattern = parse_text(self.rle, self.name)
        return replace(pattern, name=self.name, author=self.discoverer or "", comments=(self.description,))

    def matches(self, query: str) -> bool:
        """Return whether a search for `query` finds this entry.

        A query that names a family or a kind finds only those. Otherwise each word must be somewhere in the entry.
        """
        if (sort := plain_name(query).removesuffix("s")) in map(plain_name, (*_KINDS, *_KINDS.values())):
            return sort in (plain_name(self.family), plain_name(self.kind))
        about = plain_name(f"{self.name}|{self.label}|{self.kind}|{self.summary}")
        return all(plain_name(word) in about for word in query.split())


_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
CATALOGUE = tuple(Entry(name, **facts) for name, facts in _TABLE.items())

_ALIASES = {
    "lwss": "lightweight-spaceship",
    "mwss": "middleweight-spaceship",
    "hwss": "heavyweight-spaceship",
    "gosperglidergun": "gosper-gun",
    "simkinglidergun": "simkin-gun",
    "eater1": "eater",
}


_BY_NAME = {plain_name(entry.name): entry for entry in CATALOGUE}
_BY_NAME |= {alias: _BY_NAME[plain_name(name)] for alias, name in _ALIASES.items()}


def is_named(argument: str) -> bool:
    """Return whether an argument is one of the catalogue's names, and not a path."""
    return not _is_path(argument) and plain_name(argument) in _BY_NAME


def named(name: str) -> Pattern:
    """Return the catalogue's pattern called `name`, or raise a PatternError that suggests the closest name."""
    if entry := _BY_NAME.get(plain_name(name)):
        return entry.pattern
    close = difflib.get_close_matches(plain_name(name), _BY_NAME, n=1)
    close = close or [known for known in _BY_NAME if len(name) > 2 and plain_name(name) in known]
    advice = f"did you mean {_BY_NAME[close[0]].name}?" if close else "'galaxies patterns' lists the names"
    raise PatternError(f"no file or pattern is named {excerpt(name)}; {advice}")


def find_pattern(argument: str, keeps_tree: bool = False) -> Pattern:
    """Return the pattern in a file, standard input (`-`), a Catagolue code or the catalogue, as `argument` says."""
    if os.path.isfile(argument) or argument == "-":
        return read_file(argument, keeps_tree)
    if apgcodes.CODE.fullmatch(argument):
        return parse_text(argument, argument)
    return read_file(argument, keeps_tree) if _is_path(argument) else named(argument)


def _is_path(argument: str) -> bool:
    return any(mark in argument for mark in "./\\")
