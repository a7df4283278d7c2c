"""Checks a caption against `classify`, from the cells in its ring and not from what the captioner believes."""

import numpy as np

from galaxies import Pattern, Universe
from galaxies.geometry.arrays import cells_of
from galaxies.life.analysis.kinds import classify
from galaxies.life.plane.tiles import Plane
from galaxies.life.rules.rule import LIFE
from galaxies.patterns.species import pattern_of
from galaxies.ui.captions import Caption

_SLACK = 0.01  # Cells.


class CaptionChecker:
    def __init__(self) -> None:
        self._verdicts: dict[tuple[str, bytes], bool] = {}

    def is_right(self, caption: Caption, universe: Universe) -> bool:
        """Strangers may stray into the corners of a ring, so only the box of what is named is taken."""
        sighting, species = caption.sighting, caption.sighting.species
        x, y, radius = sighting.circle(universe.generation)
        named = sighting.cells(universe.generation)
        (left, top), (right, bottom) = named.min(axis=0) - 1, named.max(axis=0) + 2
        alive = universe.alive.take(range(top, bottom), axis=0, mode="wrap")
        cells = cells_of(alive.take(range(left, right), axis=1, mode="wrap"))
        if not len(cells) or np.hypot(*(cells + np.array((left - x, top - y)) + 0.5).T).max() > radius + _SLACK:
            return False
        key = species.name, cells.tobytes()
        if key not in self._verdicts:
            behaviour = classify(Pattern(cells))
            is_such = (behaviour.kind, behaviour.period) == (species.kind, species.period)
            self._verdicts[key] = is_such and _comes_to(Pattern(cells), pattern_of(species.name), species.period)
        return self._verdicts[key]


def _comes_to(seen: Pattern, known: Pattern, period: int) -> bool:
    shapes = {_shape(side.turned(quarters)) for side in (known, known.flipped()) for quarters in range(4)}
    plane = Plane(LIFE, seen.cells)
    for _ in range(period):
        if _shape(Pattern(plane.cells())) in shapes:
            return True
        plane.step()
    return False


def _shape(pattern: Pattern) -> frozenset[tuple[int, int]]:
    return frozenset((x, y) for x, y in pattern.shape().tolist())
