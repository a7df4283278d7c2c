"""What the viewer has chosen to see. Keys change these values, and the lighting follows them."""

from dataclasses import dataclass

from galaxies.light.backgrounds import Backgrounds
from galaxies.light.looks import Look


@dataclass
class PictureSettings:
    look: Look
    flame: bool
    backgrounds: Backgrounds
