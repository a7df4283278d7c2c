"""Named patterns, usable wherever a file is."""

import difflib
import os
import re
from dataclasses import dataclass, replace

from galaxies.errors import PatternError
from galaxies.life.behaviour import Kind
from galaxies.life.pattern import Pattern
from galaxies.patterns import apgcodes
from galaxies.patterns.reading import parse_text, read_file
from galaxies.text import excerpt


@dataclass(frozen=True)
class Entry:
    name: str
    kind: Kind
    period: int | None
    description: str
    rle: str

    @property
    def pattern(self) -> Pattern:
        return replace(parse_text(self.rle, self.name), name=self.name, comments=(self.description,))


# fmt: off
CATALOGUE = (
    Entry("block", "still life", 1, "The smallest and commonest still life.", "2o$2o!"),
    Entry("beehive", "still life", 1, "Six cells round a hollow.", "b2o$o2bo$b2o!"),
    Entry("honey-farm", "still life", 1, "Four beehives that are often born together.",
          "6bo$5bobo$5bobo$6bo2$b2o7b2o$o2bo5bo2bo$b2o7b2o2$6bo$5bobo$5bobo$6bo!"),
    Entry("honey-farm-seed", "random", None, "A line of seven that grows into a honey farm.", "7o!"),
    Entry("block-and-beehive", "random", None, "The block destroys the beehive and is left whole.",
          "2o2b2o$2obo2bo$4b2o!"),
    Entry("eater-and-glider", "random", None, "An eater swallows a glider and mends itself.",
          "bo$2bo$3o7$9b2o$9bobo$11bo$11b2o!"),
    Entry("eater-and-spaceship", "random", None, "An eater swallows a lightweight spaceship.",
          "b4o$o3bo$4bo$o2bo10b2o$14bobo$16bo$16b2o!"),
    Entry("blinker", "oscillator", 2, "Three cells that flip between row and column.", "3o!"),
    Entry("pulsar", "oscillator", 3, "A large, four-fold bloom.",
          "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"),
    Entry("octagon", "oscillator", 5, "A ring that breathes in and out.",
          "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!"),
    Entry("koks-galaxy", "oscillator", 8, "Kok's galaxy: four arms that curl and uncurl.",
          "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"),
    Entry("figure-eight", "oscillator", 8, "Two squares that melt into each other.", "3o$3o$3o$3b3o$3b3o$3b3o!"),
    Entry("tumbler", "oscillator", 14, "Two halves that turn each other upside down.",
          "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"),
    Entry("pentadecathlon", "oscillator", 15, "A bar that swells, splits and joins again.",
          "2bo4bo$2ob4ob2o$2bo4bo!"),
    Entry("queen-bee-shuttle", "oscillator", 30, "A queen bee flies to and fro between two blocks.",
          "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"),
    Entry("twin-bees-shuttle", "oscillator", 46, "Two bees fly to and fro side by side.",
          "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!"),
    Entry("glider", "spaceship", 4, "The smallest traveller, on the diagonal.", "bo$2bo$3o!"),
    Entry("three-gliders", "spaceship", 4, "Three gliders in formation.", "bo7bo$2bo7bo$3o5b3o6$bo$2bo$3o!"),
    Entry("lightweight-spaceship", "spaceship", 4, "The smallest ship that flies straight.",
          "o2bo$4bo$o3bo$b4o!"),
    Entry("middleweight-spaceship", "spaceship", 4, "One cell longer, with a spark at its side.",
          "2bo$o3bo$5bo$o4bo$b5o!"),
    Entry("heavyweight-spaceship", "spaceship", 4, "The longest that flies without an escort.",
          "2b2o$o4bo$6bo$o5bo$b6o!"),
    Entry("schick-engine", "spaceship", 12, "Two ships towing a puff of exhaust.",
          "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!"),
    Entry("gosper-gun", "propagator", 30, "Gosper's gun fires a glider every 30 generations.",
          "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"),
    Entry("puffer", "propagator", None, "Two ships escort an engine that leaves a wide trail of smoke.",
          "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"),
    Entry("r-pentomino", "random", None, "Five cells that take 1,103 generations to settle.", "b2o$2o$bo!"),
    Entry("acorn", "random", None, "Seven cells that grow for 5,206 generations.", "bo$3bo$2o2b3o!"),
)
# fmt: on

_ALIASES = {
    "lwss": "lightweight-spaceship",
    "mwss": "middleweight-spaceship",
    "hwss": "heavyweight-spaceship",
    "gosperglidergun": "gosper-gun",
}


def plain_name(name: str) -> str:
    """A name without case, blanks or punctuation, so that "Kok's galaxy" finds koks-galaxy."""
    return re.sub(r"[\s_'\u2019-]", "", name.casefold())


_BY_NAME = {plain_name(entry.name): entry for entry in CATALOGUE}
_BY_NAME |= {alias: _BY_NAME[plain_name(name)] for alias, name in _ALIASES.items()}


def named(name: str) -> Pattern:
    if entry := _BY_NAME.get(plain_name(name)):
        return entry.pattern
    close = difflib.get_close_matches(plain_name(name), _BY_NAME, n=1)
    close = close or [known for known in _BY_NAME if len(name) > 2 and plain_name(name) in known]
    advice = f"did you mean {_BY_NAME[close[0]].name}?" if close else "'galaxies patterns' lists the names"
    raise PatternError(f"no file or pattern is named {excerpt(name)}; {advice}")


def find_pattern(argument: str, keeps_tree: bool = False) -> Pattern:
    """A file, `-` for standard input, a Catagolue code, or a name from the catalogue."""
    if os.path.isfile(argument) or argument == "-":
        return read_file(argument, keeps_tree)
    if apgcodes.CODE.fullmatch(argument):
        return parse_text(argument, argument)
    is_path = any(mark in argument for mark in "./\\")
    return read_file(argument) if is_path else named(argument)
