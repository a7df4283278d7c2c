"""All that decides one picture of the sky. A painter sees nothing else.

Colours are as shown, from 0 to 255, and sums stop at 255. `points` says where each point of light falls and how strong
it is, and `shapes` what it looks like. With each strength taken from `handover`, a pixel is made in this order:

    light  = soft_gain * gain * shown(gas_light over starlight, of mix(haze_before, haze, haze_blend))
    rise   = swell * max(0, light - SWELLING_FROM)
    light += the background that turns with the sky * max(0, what the gas lets by - HIDING * light / 255)
    glow   = mix(glow_before, glow, glow_blend)
    light  = light * (1 - strength * glow.cover) + soft_gain * gain * strength * glow
    pixel  = any other background + rise + light

    for each ember, then each bead, with c = gain * tones.colours()[shade]:
        pixel += bead_colours(c, strength * bead)
    for each star and far star, with b its strength, and offsets divided by the view's `pixel_ratio`:
        weight = b * star_point + max(0, b - WINGED) * star_wing + max(0, b - SPIKED) * star_spikes
        pixel += gain * tones.colours()[kind] * weight
    for each knot, with k = strength * mix(before, now, knot_blend) * knot:
        pixel  = mix(pixel, gain * mix(rim, heart, k * k), min(1, KNOT_COVER * k))
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from galaxies.geometry.arrays import Bytes, Floats
from galaxies.geometry.view import View
from galaxies.light.nebula.beads import SETTLED_BITS, Beads
from galaxies.light.nebula.far_stars import FarStars
from galaxies.light.nebula.handover import Handover
from galaxies.light.nebula.knots import Knots
from galaxies.light.nebula.soft_light import HazeMaps
from galaxies.light.nebula.stars import Stars

SWELLING_FROM = 24
GLITTER_GROUPS = 16
_GROUPS = (np.arange(256) >> 1) % GLITTER_GROUPS  # They go by a star's colour and glitter.
_DARK = np.zeros((2, 256, 3), np.float32)


class StarTones(NamedTuple):
    """The colours of all 256 kinds of star, left unmixed so that a graphics card can mix them for itself."""

    ends: Floats = _DARK  # Of the easing, as [end, kind, channel].
    blend: float = 1.0
    glitter: tuple[float, ...] = (1.0,) * GLITTER_GROUPS  # A factor for each group.

    def colours(self) -> Floats:
        """Return the mixed colours, as [kind, channel]."""
        factors = np.array(self.glitter, np.float32)
        return _eased(self.ends, self.blend) * factors.take(_GROUPS)[:, None]


class BeadTones(NamedTuple):
    """The colours of all 256 shades of bead, left unmixed as `StarTones` are."""

    ends: Floats = _DARK  # Of the easing, as [end, shade, channel].
    blend: float = 1.0
    boosts: tuple[float, float] = (1.0, 1.0)  # Factors for stirring beads and for settled ones.

    def colours(self) -> Floats:
        """Return the mixed colours, as [shade, channel]."""
        colours = _eased(self.ends, self.blend)
        colours[:SETTLED_BITS] *= self.boosts[0]
        colours[SETTLED_BITS:] *= self.boosts[1]
        return np.minimum(colours, 255, out=colours)


@dataclass(frozen=True, eq=False)
class Glow:
    """An image, [row, column] of red, green, blue and how much it covers, stretched over a box of cells."""

    image: Bytes
    left: float
    top: float
    width: int
    height: int


class SkyPicture(NamedTuple):
    """One picture of the sky, which equals only itself.

    No array is ever written again, and a part that has not changed is the same object as last time. It is a tuple
    because each frame makes a few copies, and those are quick.
    """

    view: View
    handover: Handover
    gain: float
    soft_gain: float
    level: float  # Its mean brightness as it was made, as a share of full scale.
    responsive_level: float  # The part of that which music can swell: the brighter haze, stars and beads.

    far_stars: FarStars
    far_tones: StarTones  # They neither ease nor glitter.

    # Slow light.
    haze_before: HazeMaps
    haze: HazeMaps
    haze_blend: float
    haze_steps: int  # The fewest in which that fade still looks smooth.

    # Quick light.
    knots: Knots
    knot_colours: Floats  # [rim or heart, is it purple, channel].
    knot_blend: float
    glow_before: Glow | None  # A generation ago. It is missing only if `glow` is.
    glow: Glow | None
    glow_blend: float

    stars: Stars
    star_tones: StarTones
    beads: Beads
    bead_tones: BeadTones
    canonical_shades: Bytes  # For each shade, the first that always has the same colour.
    beads_tile: bool  # Whether small beads are squares.
    embers: Beads
    ember_tones: BeadTones

    swell: float = 0.0  # With the music.

    def __eq__(self, other: object) -> bool:
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    def __hash__(self) -> int:
        return id(self)


def _eased(ends: Floats, blend: float) -> Floats:
    start, end = ends
    colours: Floats = start + blend * (end - start)
    return colours
