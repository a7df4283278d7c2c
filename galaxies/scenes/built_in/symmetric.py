"""A kaleidoscope and a mandala. Life keeps any symmetry that it is given, so they need only be sown symmetrically."""

import numpy as np

from galaxies.geometry.arrays import NO_CELLS, Array, Cells, Mask
from galaxies.scenes.built_in.fields import clouds, hot_core
from galaxies.scenes.stage import SLOW_TENDING, TENDING_GENERATIONS, Script, Stage, bell, sower_for

_LINES, _LINE_CELLS = 0.12, (12, 40)  # Sown at a time, to a thousand cells; and their shortest and longest.
_ROOMY = 1000  # Cells. Life's embers have a size of their own, so a smaller mandala has to be plainer.


class Mirrors:
    """A way to tend one slice of a field and copy it to the others, exactly to the cell."""

    def __init__(self, stage: Stage, diagonals: bool) -> None:
        self._stage, self._sower, self._diagonals = stage, sower_for(stage), diagonals
        # The mirrors are those of the largest square in the middle, and so may lie between cells or through them.
        self._corner = np.array(((stage.long - stage.short) // 2, 0))
        self._mirror_sums = 2 * self._corner + stage.short - 1  # Of a cell's place and its image's.
        self.slice = (stage.x >= 0) & (stage.y >= 0) & ((stage.y <= stage.x) | (not diagonals))
        # For each column and row of cells, the patch that holds it or its image in the slice.
        self._across, self._down = (
            np.maximum(np.arange(side), total - np.arange(side)) // stage.patch
            for side, total in zip((stage.long, stage.short), self._mirror_sums, strict=True)
        )

    def sow(self, cells: Cells) -> None:
        if self._diagonals:
            cells = np.concatenate((cells, (cells - self._corner)[:, ::-1] + self._corner))
        flips = np.ndindex(2, 2)
        self._stage.sow(np.concatenate([np.where(flip, self._mirror_sums - cells, cells) for flip in flips]))

    def tend(self, field: Array, generations: int = TENDING_GENERATIONS) -> Script:
        for _ in range(generations // TENDING_GENERATIONS):
            if (weeds := self._sower.weeds(field)) is not None:
                self._weed(weeds)
            for cells in self._sower.seeds(field * self.slice, self._stage.generation):
                yield
                self.sow(cells)
                yield

    def _weed(self, patches: Mask) -> None:
        stage = self._stage
        weeds = (patches & self.slice)[:, self._across][self._down]
        if self._diagonals:
            square = weeds[:, self._corner[0] :][:, : stage.short]
            square |= square.T.copy()
        stage.erase(weeds)


def kaleidoscope(stage: Stage) -> Script:
    """Draw straight lines, which Life unfolds into lace, in two mirrors along the veins of slowly changing wings."""
    mirrors = Mirrors(stage, diagonals=False)
    x, y = np.abs(stage.x) / stage.reach, np.abs(stage.y)
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    # Four great wings, and lesser ones on one of the mirrors.
    wings = 0.7 * bell(angle - stage.between(0.45, 0.8), stage.between(0.4, 0.62))
    lesser = stage.between(0.3, 0.68) * bell(angle - np.pi / 2 * stage.rng.integers(2), 0.26)
    span, arcs_across = 0.2 + np.maximum(wings, lesser), stage.between(2.2, 3.1)
    to_plane = radius / span
    swirls = stage.noise(0.55), stage.noise(0.55)
    shading = clouds(stage) * bell(to_plane**6, 1.3)
    core, veins = hot_core(stage, np.hypot(stage.x, stage.y), 25), stage.between(4.5, 6)
    while True:
        turned = stage.generation / 900
        swirl = float(np.cos(turned)) * swirls[0] + float(np.sin(turned)) * swirls[1]
        # Each arc is sharp on its outer side, and trails a veil inward.
        within = (stage.generation / 2000 - arcs_across * to_plane - 0.13 * swirl) % 1
        arcs = bell(within - 0.07, 0.05) + 0.11 * bell(within - 0.1, 0.25)
        rays = bell(np.sin(veins * angle + 2 * to_plane - 0.25 * swirl), 0.11)
        lace = shading * (arcs + 0.4 * rays) * np.minimum(1.3 * to_plane, 1)
        gilding = 7 * bell(to_plane - 0.95 - 0.05 * swirl, 0.011 / span) * (0.6 + 0.4 * np.tanh(swirl))
        mirrors.sow(_lines(stage, lace * mirrors.slice))
        yield from mirrors.tend(core + 0.85 * lace + gilding, SLOW_TENDING)


def mandala(stage: Stage) -> Script:
    """Grow rings of petals round a burning core, in eight-fold symmetry. They brighten in turn."""
    mirrors = Mirrors(stage, diagonals=True)
    radius, angle = np.hypot(stage.x, stage.y), np.arctan2(stage.y, stage.x)
    shading, core = np.sqrt(clouds(stage)), hot_core(stage, radius, 29)
    is_roomy = stage.short > _ROOMY
    petals = int(stage.rng.choice((4, 8, 8, 12))) if is_roomy else int(stage.rng.choice((4, 8)))
    outer = int(stage.rng.choice((12, 16, 16, 20))) if is_roomy else 8
    rings = [
        (0.42, 0.3, _petals(angle, petals, stage.between(0.3, 0.9))),
        (0.66, stage.between(0.25, 0.36), _petals(angle + np.pi / petals, petals, stage.between(0.3, 0.9))),
        (0.88, stage.between(0.12, 0.24), _petals(angle + np.pi / outer * stage.rng.integers(2), outer, 0.6)),
    ]
    if is_roomy and petals < 12 and stage.rng.random() < 0.7:  # A small fire burns inside each of the middle petals.
        off_petal = np.mod(angle, 2 * np.pi / petals) - np.pi / petals
        core += hot_core(stage, np.hypot(radius - 0.52, radius * off_petal), 15.5)
    while True:
        field = core.copy()
        for tips, depth, outline in rings:
            swell = float(np.sin(stage.generation / 220 - 8 * tips))  # It passes outward, from ring to ring.
            within = tips - depth * outline - radius
            edge = bell(within, 0.011 + 0.012 * outline) * (1.1 - 0.4 * outline)
            veil = 0.07 * (within > 0) * bell(within, 0.07 * (1.1 - outline))
            gilding = 7 * max(0, swell) ** 2 * bell(within, 0.008)
            field += shading * (edge + veil) + gilding
        yield from mirrors.tend(field, SLOW_TENDING)


def _lines(stage: Stage, field: Array) -> Cells:
    lines = [NO_CELLS]
    for place in sower_for(stage).places(field, _LINES):
        length = int(stage.rng.integers(*_LINE_CELLS))
        lines.append(place + np.outer(np.arange(length) - length // 2, stage.rng.permutation(2)))
    return np.concatenate(lines)


def _petals(angle: Array, count: int, fullness: float) -> Array:
    """Return the outline of a ring of pointed petals: 0 at their tips, and 1 where they meet."""
    aside = np.abs((count * angle / np.pi + 1) % 2 - 1)
    return np.asarray(fullness * aside**3 + (1 - fullness) * aside**0.8)
