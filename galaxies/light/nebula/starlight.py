"""Develops exposures into the slow light of a galaxy: core, arms, purple and dust.

Nothing here knows what the scene is. Light adds up in linear floats and meets the tone curve at the end.
"""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from galaxies.life.arrays import Bytes, Floats
from galaxies.light.nebula import colours
from galaxies.light.nebula.arms import arms_and_clusters, ridges, stir
from galaxies.light.nebula.blur import blurred, doubled
from galaxies.light.nebula.colours import SkyColours
from galaxies.light.nebula.core import core_light
from galaxies.light.nebula.dust import Dust, dust
from galaxies.light.nebula.edge import edge_fade
from galaxies.light.nebula.noise import clumps
from galaxies.light.nebula.stars import CLEAREST

_STRIP_TEXELS, _MOST_STRIPS = 7000, 16
STEPS = 6 + _MOST_STRIPS  # At least as many as `develop` takes.
_COARSER = 4  # Wide light is worked out on a grid this much coarser.
_OUTSHONE = 0.1  # Core light that halves the arms, which would otherwise turn it milky.
_BULGE = 0.9  # Core light that is half pale bulge and half golden disc.
_OUTGLOWED = 0.07  # A ridge's glow that halves the arms and the dust. Mixed, orange and blue look purple.
_WHITE_HOT = 1.6  # The glow of a ridge that is half as pale as a core.
_MOTTLE = 0.3
_STAIN_SPREAD = 3.6  # Texels.
_LEAST_PURPLE = 1e-3
_LIVING_PURPLE = colours.PURPLE_CORE, colours.PURPLE_ARMS, colours.PURPLE_CLUSTERS, colours.PURPLE_CLUSTERS
_DORMANT_PURPLE = (colours.DORMANT_HAZE,) * 4
_SCATTERED = 0.04  # The share of light that gets round any dust.
_THICKEST = 9  # An optical depth.
_STARS_IN_DUST = 0.45  # Stars lie partly before the dust, so it dims them less.
_DISTURBING, _FEW_STARS = 4, 0.004  # Stars shine brightest where many have settled, and little else stirs.
_TOO_MANY_STARS = 0.11  # A share of settled cells that would glare, as under rules that fill space.
# The tone curve divides by these: a constant, the channel itself, which lets the brightest places bleach, and the
# highest channel, which keeps the hue.
_SHOULDER, _BLEACHING, _HUE_KEEPING = 0.56, 0.8, 0.12
_FLOOR = 1e-6  # Keeps products from turning denormal, which is very slow.
_BLACK = 0.022  # Shown levels below this are cut off, so that the sky is truly black.


@dataclass(frozen=True, eq=False)
class Plate:
    """The exposures at one moment."""

    busy: Floats
    burning: Floats
    calm: Floats
    purple: Floats
    purple_living: bool
    wrap: bool
    staged: bool


@dataclass(frozen=True, eq=False)
class _Sources:
    """Each kind of light, with the texels of the exposures."""

    core: Floats
    arms: Floats
    clusters: Floats
    glow: Floats
    shine: Floats  # Of stars.
    stain: Floats | None
    dust: Dust


def develop(plate: Plate, sky: SkyColours) -> Generator[None, None, Bytes]:
    """Works in short steps. Returns [row, column] of red, green and blue as shown, and how clearly stars show."""
    rows, columns = plate.busy.shape
    image = np.zeros((2 * rows, 2 * columns, 4), np.uint8)
    if not (plate.busy.any() or plate.calm.any()):  # As at the start of each scene, when it is wanted at once.
        image[..., 3] = 255 / CLEAREST * (doubled(edge_fade((rows, columns)), wrap=False) if plate.staged else 1)
        return image
    sources = yield from _sources(plate)
    # In strips, the fine work stays in the processor's cache.
    height = max(-(-rows // _MOST_STRIPS), _STRIP_TEXELS // columns)
    for top in range(0, rows, height):
        yield
        strip = range(top, min(top + height, rows))
        _develop_strip(plate, sources, sky, strip, image[2 * strip.start : 2 * strip.stop])
    return image


def _sources(plate: Plate) -> Generator[None, None, _Sources]:
    wrap, shape = plate.wrap, plate.busy.shape
    coarse_shape = tuple(-(-side // _COARSER) for side in shape)
    busy, burning, calm = blurred(np.stack((plate.busy, plate.burning, plate.calm)), 0.6 * _COARSER, wrap, coarse_shape)
    core = core_light(burning, busy, wrap)
    yield
    lanes = dust(busy, core, shape, wrap)
    yield
    shine = _shine(busy, calm) if plate.staged else np.ones_like(calm)
    core, stirred, shine = blurred(np.stack((core, stir(busy, calm, wrap), shine)), 0.7, wrap, shape)
    yield
    arms, clusters = arms_and_clusters(plate.busy, plate.calm, stirred, wrap)
    edge = edge_fade(shape) if plate.staged else np.float32(1)
    fade = edge * edge
    shine *= edge
    share = fade / (1 + (core / _OUTSHONE) ** 2)
    yield
    stain = _stain(plate)
    yield
    glow = ridges(plate.busy, wrap) * fade / (1 + (core / _BULGE) ** 2) if plate.staged else np.zeros_like(core)
    share /= 1 + (glow / _OUTGLOWED) ** 2
    core, arms, clusters, glow = (field + _FLOOR for field in (core * fade, arms * share, clusters * share, glow))
    return _Sources(core, arms, clusters, glow, shine, stain, lanes)


def _develop_strip(plate: Plate, sources: _Sources, sky: SkyColours, rows: range, image: Bytes) -> None:
    coarse = sources.core, sources.arms, sources.clusters, sources.glow, sources.shine
    core, arms, clusters, glow, shine = (doubled(field, plate.wrap, rows) for field in coarse)
    # Stars too faint to be told apart still mottle the light.
    mottle = clumps(core.shape, _MOTTLE, seed=2, slope=0.55, largest=12, first_row=2 * rows.start)
    glow *= mottle
    bulge, white_hot = core * core / (core + _BULGE), glow * glow / (glow + _WHITE_HOT)
    kinds = np.stack((bulge + white_hot, core - bulge, arms * mottle, clusters * mottle * mottle, glow - white_hot))
    light = _coloured(kinds, (sky.core, sky.disc, sky.arms, sky.clusters, sky.ridges))
    if sources.stain is not None:
        purple = _coloured(kinds, (sky.core, *(_LIVING_PURPLE if plate.purple_living else _DORMANT_PURPLE)))
        light += doubled(sources.stain, plate.wrap, rows) * (purple - light)
    depth = sources.dust.depth(rows) / (1 + glow / _OUTGLOWED)
    for linear, opacity in zip(light, sky.dust_opacity, strict=True):
        linear *= _SCATTERED + np.exp((-opacity * depth).clip(-_THICKEST, 0))
    shoulder = _SHOULDER + _HUE_KEEPING * light.max(axis=0)
    for channel, linear in enumerate(light):
        shown = np.sqrt(linear / (shoulder + _BLEACHING * linear)) * (255 * (1 + _BLACK)) - 255 * _BLACK
        image[..., channel] = shown.clip(0, 255)
    image[..., 3] = 255 / CLEAREST * shine / (1 + _STARS_IN_DUST * depth + bulge)


def _coloured(kinds: Floats, tints: tuple[colours.Colour, ...]) -> Floats:
    """The sum of all kinds of light, each in its tint, as [channel, row, column]."""
    return np.tensordot(np.array(tints, np.float32).T, kinds, axes=1)


def _shine(busy: Floats, calm: Floats) -> Floats:
    peace = calm**2 / (calm**2 + (_DISTURBING * busy) ** 2 + _FEW_STARS**2)
    return (1 + (CLEAREST - 1) * peace) / (1 + (calm / _TOO_MANY_STARS) ** 2)


def _stain(plate: Plate) -> Floats | None:
    """How much of the light is purple, from 0 to 1."""
    if plate.purple.max() < _LEAST_PURPLE:
        return None
    # Somewhat less than all the life there is, so that a place that is mostly purple looks wholly so.
    purple, life = blurred(np.stack((plate.purple, 1.5 * plate.busy + 0.8 * plate.calm)), _STAIN_SPREAD, plate.wrap)
    return np.minimum(purple / (life + _LEAST_PURPLE), 1)
