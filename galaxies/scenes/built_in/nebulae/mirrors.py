"""Tending in mirrors. Life keeps any symmetry that it is given, so it need only be sown symmetrically."""

import numpy as np

from galaxies.geometry.arrays import Array, Cells, Mask
from galaxies.scenes.stage import TENDING_GENERATIONS, Script, Stage, sower_for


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
