"""What some cells are: their behaviour, and their name if they have one in any phase and orientation."""

from functools import cache
from typing import NamedTuple

from galaxies.life.behaviour import Behaviour
from galaxies.life.kinds import classify
from galaxies.life.pattern import Pattern
from galaxies.life.plane import Plane
from galaxies.life.rules import LIFE
from galaxies.patterns.catalogue import CATALOGUE
from galaxies.patterns.species import identify, shape_key

_QUICK_EFFORT = 800
_LARGEST_CLASSIFIED, _LARGEST_NAMED, _WIDEST_NAMED = 20_000, 400, 200  # Cells.


class Identity(NamedTuple):
    name: str | None
    behaviour: Behaviour


def identity_of(pattern: Pattern) -> Identity:
    """It may take a second."""
    if pattern.population > _LARGEST_CLASSIFIED or (pattern.rule and 0 in pattern.rule.birth):
        return Identity(None, Behaviour("random", 0, is_certain=False))
    behaviour = classify(pattern, _QUICK_EFFORT)
    is_small = 0 < pattern.population <= _LARGEST_NAMED and pattern.box.longer_side <= _WIDEST_NAMED
    if pattern.tree or not is_small or (pattern.rule or LIFE).without_centre() != LIFE:
        return Identity(None, behaviour)
    if species := identify(pattern.cells):
        return Identity(species[0].name, behaviour)
    plane = Plane(LIFE, pattern.cells)
    for _ in range(behaviour.period or 1):
        if name := _names().get(shape_key(plane.cells())):
            return Identity(name, behaviour)
        plane.step()
    return Identity(None, behaviour)


@cache
def _names() -> dict[bytes, str]:
    names: dict[bytes, str] = {}
    for entry in CATALOGUE:
        for side in (entry.pattern, entry.pattern.flipped()):
            names |= {shape_key(side.turned(quarters).cells): entry.name for quarters in range(4)}
    return names
