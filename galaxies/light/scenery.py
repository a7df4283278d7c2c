"""The look, the palette and the background. The last two change with the scene, unless the viewer has chosen them."""

from collections import deque
from itertools import cycle

import numpy as np

from galaxies.light.backgrounds import Backgrounds
from galaxies.light.looks import LOOKS, Look
from galaxies.light.palettes import ORIGINAL, PALETTES, Palette
from galaxies.settings.table import LiveSettings

# Which scenes, in turn, have the original colours. However their lengths vary, that is over a third of the time.
_HAS_ORIGINAL = (True, False, True, False, False)


class Scenery:
    """The present look, palette and backgrounds of a show."""

    def __init__(
        self, settings: LiveSettings, palette: Palette | None, backgrounds: Backgrounds, rng: np.random.Generator
    ) -> None:
        self.settings, self.chosen_palette, self.backgrounds = settings, palette, backgrounds
        self.palettes = [*PALETTES.values(), *([palette] if palette and palette.source else [])]
        self._rng = rng
        self._turns = cycle(_HAS_ORIGINAL)
        self._to_come: deque[Palette] = deque()
        self._of_scene = ORIGINAL

    @property
    def look(self) -> Look:
        return LOOKS[self.settings.now.look]

    @property
    def sky_palette(self) -> Palette:
        """The palette of the nebula look: the viewer's choice, or else the scene's."""
        return self.chosen_palette or self._of_scene

    @property
    def palette(self) -> Palette:
        """The palette that is showing. The flat looks are for reading cells by, so their colours never drift."""
        return self.sky_palette if self.look.glows else self.look.palette or self.chosen_palette or ORIGINAL

    def scene_begins(self, is_first: bool) -> None:
        """Move on to the next scene's palette and background."""
        self._of_scene = ORIGINAL if next(self._turns) else self._next_palette()
        if not is_first:
            self.backgrounds.change_with_scene(self.sky_palette.backgrounds)

    def scenes_end(self) -> None:
        """Go back to the original colours, which the viewer's own universe has."""
        self._of_scene = ORIGINAL

    def _next_palette(self) -> Palette:
        if not self._to_come:
            others = [palette for palette in PALETTES.values() if palette not in (ORIGINAL, self._of_scene)]
            self._to_come.extend(others[index] for index in self._rng.permutation(len(others)))
        return self._to_come.popleft()
