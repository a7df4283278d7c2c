"""The palette and the background. Each changes with the scene, unless the viewer has chosen one."""

from collections import deque
from itertools import cycle

import numpy as np

from galaxies.light.backgrounds import Backgrounds
from galaxies.light.palettes import ORIGINAL, PALETTES
from galaxies.light.palettes.palette import Palette

# Which scenes, in turn, have the original colours. However their lengths vary, that is over a third of the time.
_HAS_ORIGINAL = (True, False, True, False, False)


class Scenery:
    def __init__(self, palette: Palette | None, backgrounds: Backgrounds, rng: np.random.Generator) -> None:
        self.chosen_palette, self.backgrounds = palette, backgrounds
        self.palettes = [*PALETTES.values(), *([palette] if palette and palette.source else [])]
        self._rng = rng
        self._turns = cycle(_HAS_ORIGINAL)
        self._to_come: deque[Palette] = deque()
        self._of_scene = ORIGINAL

    @property
    def palette(self) -> Palette:
        return self.chosen_palette or self._of_scene

    def scene_begins(self, is_first: bool) -> None:
        self._of_scene = ORIGINAL if next(self._turns) else self._another()
        if not is_first:
            self.backgrounds.drift_on(self.palette.backgrounds)

    def scenes_end(self) -> None:
        """The viewer's own universe has the original colours."""
        self._of_scene = ORIGINAL

    def _another(self) -> Palette:
        if not self._to_come:
            others = [palette for palette in PALETTES.values() if palette not in (ORIGINAL, self._of_scene)]
            self._to_come.extend(others[index] for index in self._rng.permutation(len(others)))
        return self._to_come.popleft()
