"""What the viewer has chosen to see. Keys change these values, and the lighting follows them."""

from dataclasses import dataclass

from galaxies.light.backgrounds import Backgrounds
from galaxies.light.looks import Look
from galaxies.light.palettes import ORIGINAL
from galaxies.light.palettes.palette import Palette
from galaxies.light.scenery import Scenery


@dataclass
class PictureSettings:
    look: Look
    flame: bool
    scenery: Scenery
    names: bool = False  # Captions for scenes and objects.
    react: int = 0  # How strongly the light follows the music, from 0 to 100.

    @property
    def backgrounds(self) -> Backgrounds:
        return self.scenery.backgrounds

    @property
    def palette(self) -> Palette:
        """The flat looks are for reading cells by, so their colours never drift."""
        if self.look.glows:
            return self.scenery.palette
        return self.look.palette or self.scenery.chosen_palette or ORIGINAL
