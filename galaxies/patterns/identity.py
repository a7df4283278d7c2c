"""What some cells are: their behaviour, and their name if they have one in any phase and orientation."""

from functools import cache, partial
from typing import NamedTuple

from galaxies.life.analysis.behaviour import Behaviour
from galaxies.life.analysis.kinds import by_stepping, classify
from galaxies.life.pattern import Pattern
from galaxies.life.plane.tiles import Plane
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.catalogue import CATALOGUE
from galaxies.patterns.species import identify, shape_key
from galaxies.system.other_process import in_other_process

_FIRST_EFFORT, _FULL_EFFORT = 64, 800  # Generations.
_LARGEST_CLASSIFIED, _LARGEST_NAMED, _WIDEST_NAMED = 20_000, 400, 200  # Cells.


class Identity(NamedTuple):
    """A pattern's behaviour, and its name if it is a known one."""

    name: str | None
    behaviour: Behaviour


def identity_of(pattern: Pattern) -> Identity:
    """Name and classify `pattern`. This may take a second or two, so call it from a background job."""
    if pattern.population > _LARGEST_CLASSIFIED or (pattern.rule and 0 in pattern.rule.birth):
        return Identity(None, Behaviour("random", 0, is_certain=False))
    behaviour = _behaviour_of(pattern)
    is_small = 0 < pattern.population <= _LARGEST_NAMED and pattern.box.longer_side <= _WIDEST_NAMED
    if pattern.tree or not is_small or not (pattern.rule or LIFE).is_life:
        return Identity(None, behaviour)
    if species := identify(pattern.cells):
        return Identity(species[0].name, behaviour)
    plane = Plane(LIFE, pattern.cells)
    for _ in range(behaviour.period or 1):
        if name := _names().get(shape_key(plane.cells())):
            return Identity(name, behaviour)
        plane.step()
    return Identity(None, behaviour)


def _behaviour_of(pattern: Pattern) -> Behaviour:
    """Classify `pattern`, in a second process unless a few generations are enough.

    Looking far ahead would make the show stutter, and takes tens of megabytes that Python cannot all give back.
    """
    if not pattern.tree and (behaviour := by_stepping(pattern, _FIRST_EFFORT)).is_certain:
        return behaviour
    return in_other_process(partial(classify, pattern, _FULL_EFFORT))


@cache
def _names() -> dict[bytes, str]:
    names: dict[bytes, str] = {}
    for entry in CATALOGUE:
        for side in (entry.pattern, entry.pattern.flipped()):
            names |= {shape_key(side.turned(quarters).cells): entry.name for quarters in range(4)}
    return names
