"""Develops exposures into the slow light of a galaxy: core, arms, purple, dust, mist and bulges.

Of the scene, it knows only whether that has a core, arms and gas. Light adds up in linear floats,
and meets the tone curve at the end.
"""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from galaxies.geometry.arrays import Bytes, Floats
from galaxies.geometry.filters import blurred, sampled
from galaxies.light.nebula import colours
from galaxies.light.nebula.bulges import NO_BULGES, SHELLS, Bulges, Core, left_to_the_disc, round_cores
from galaxies.light.nebula.colours import SkyColours
from galaxies.light.nebula.dust import Dust, dust
from galaxies.light.nebula.exposure import ExposureSnapshot
from galaxies.light.nebula.gas import LitGas, clear_of_dust
from galaxies.light.nebula.lamp import lamp, lamp_shape, purple_matrix
from galaxies.light.nebula.maps import clouds, clumps, doubled, edge_fade, softened
from galaxies.light.nebula.soft_light import HazeMaps, shown
from galaxies.light.nebula.stars import CLEAREST

# Cores.
_CROWDED = 0.05  # A lasting share of new cells that only a core has.
_SURROUNDINGS, _STANDING_OUT = 8.5, 1.35  # A spread, and how many times busier than that a core must be.
_MOST_CROWD = 0.0005  # Averaged over the board.
_HEART = 1.3, 60  # A spread and a strength, as each halo has.
_HALOS = (3.4, 175), (8.5, 230)
_MASS_SPREAD, _GREAT_MASS = 3, 0.006  # The crowd, so spread, of a core that has its whole halo.
_SMALL_CORE_BOOST = 1.6  # How much brighter the heart of the smallest core is for having none.
_ROOMY = 80  # Texels a side. On a smaller board, halos shrink.
_FULL_DISC = 0.009  # The share of new cells at which a disc takes half of its halo's light.
_SHADOW_SPREAD, _HALF_LIT = 1.0, 0.0008  # A spread, and the share of new cells in it that shows half of the light.
_PEAK_SPREAD = 4  # Over which the nearest peak is looked for.
_USUAL_PEAK, _FAINTEST_PEAK = 1.7, 0.1
_NUCLEUS, _NUCLEUS_STEEPNESS = 7, 9  # How much brighter a core's very middle is, and how narrow.

# Arms, clusters and ridges.
_NEAR_STIR, _WIDE_STIR = (1.5, 3.0), (6, 1.3)  # Spreads in coarse texels, and strengths.
# Each source has one strength when alone, and gains a second for each unit of stir round it.
_MIST, _LIFE, _YOUNG, _SETTLED = (0.3, 8), (0.9, 26), (40, 620), (0, 7)
_UNEVENNESS = 0.75
_BRIGHTEST_ARMS = 0.085  # Averaged over the board.
_RIDGE_LEVEL, _RIDGE_SLOPE = 0.03, 1100  # The lasting share of new cells from which a ridge glows, and how steeply.
_ARM_SURROUNDINGS, _DROWNING = 5, 0.45  # A spread in texels, and the share of that which a ridge must rise above.
_BRIGHTEST_RIDGE = 2.2
_MOST_GLOW, _FLOOD_GLOW = 0.03, 0.14  # Averaged over the board. The second is more that a flood may have.
_VEINS, _VEIN_WIDTH = 3, 0.16  # The brightness and the width of the fire's veins in a flood.
_FLOOD = 0.018, 0.04  # Shares of new cells, all over the board, between which it all catches fire.

# Developing.
_STRIP_TEXELS, _MOST_STRIPS = 7000, 14
STEPS = 8 + _MOST_STRIPS  # About as many as `develop` takes.
_COARSER = 4  # Wide light is worked out on a grid this much coarser.
_OUTSHONE = 0.1  # Core light that halves the arms, which would otherwise turn it milky.
_BULGE = 0.9  # Core light that is half pale bulge and half golden disc.
_OUTGLOWED = 0.07  # A ridge's glow that halves the arms and the dust. Mixed, orange and blue look purple.
_WHITE_HOT = 1.6  # The glow of a ridge that is half as pale as a core.
_MOTTLE = 0.3
_LIVING_PURPLE = colours.PURPLE_CORE, colours.PURPLE_ARMS, colours.PURPLE_CLUSTERS, colours.PURPLE_CLUSTERS
_DORMANT_PURPLE = (colours.DORMANT_HAZE,) * 4
_SCATTERED = 0.04  # The share of light that gets round any dust.
_THICKEST = 9  # An optical depth.
# How much deeper the dust is to what lies behind it than to the disc's own light, which is all through it.
_HIDING = 2.2
_STARS_IN_DUST = 0.45  # Stars lie partly before the dust, so it dims them less.
_BEFORE_THE_GAS = 0.25  # The share of their light that no dust of a scene's own hides.
_STAR_CLOUDS = 0.3, 6, 1.4, 60  # As `clumps` takes them.
_DISTURBING, _FEW_STARS = 4, 0.004  # Stars shine brightest where many have settled, and little else stirs.
_TOO_MANY_STARS = 0.11  # A share of settled cells that would glare, as under rules that fill space.
_FLOOR = 1e-6  # Keeps products from turning denormal, which is very slow.
_MIST_SPREAD = 3.4  # Texels.
_MIST_ARMS = 1.0, 0.45  # How much of the light of the arms, and of their clusters, lights the mist.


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
    cores: list[Core]  # In coarse texels.


def develop(exposures: ExposureSnapshot, sky: SkyColours) -> Generator[None, None, HazeMaps]:
    """Develop the haze, yielding after each short step."""
    rows, columns = shape = exposures.busy.shape
    disc, clarity = np.zeros((2 * rows, 2 * columns, 4), np.uint8), np.zeros((2 * rows, 2 * columns), np.uint8)
    mist, bulges = np.zeros((-(-rows // 2), -(-columns // 2), 3), np.float32), NO_BULGES
    # There is no life at the start of each scene, when the haze is wanted at once.
    if (exposures.has_core or exposures.has_arms) and (exposures.busy.any() or exposures.calm.any()):
        sources = yield from _sources(exposures)
        # In strips, the fine work stays in the processor's cache.
        height = max(-(-rows // _MOST_STRIPS), _STRIP_TEXELS // columns)
        for top in range(0, rows, height):
            yield
            strip = range(top, min(top + height, rows))
            fine = slice(2 * strip.start, 2 * strip.stop)
            _develop_strip(exposures, sources, sky, strip, disc[fine], clarity[fine])
        yield
        mist, bulges = _mist(exposures, sources, sky, mist.shape[:2]), _bulges(exposures, sources, sky)
    else:
        clarity[:] = 255 / CLEAREST * (doubled(edge_fade(shape), wrap=False) if exposures.staged else 1)
        if not exposures.has_arms:  # Evenly bright stars would look like snow.
            clarity[:] = clarity * np.minimum(clumps(clarity.shape, *_STAR_CLOUDS), CLEAREST)
    lit = np.zeros((*lamp_shape(exposures), 2), np.float32)
    if exposures.sheets:
        yield
        lit = lamp(exposures)
        yield
        clarity[:] = clarity * _past_the_gas(exposures, clarity.shape)
    gas = LitGas(exposures.sheets, lit, sky.gases, purple_matrix(exposures.purple_living))
    return HazeMaps(disc, clarity, mist, bulges, gas)


def _past_the_gas(exposures: ExposureSnapshot, shape: tuple[int, ...]) -> Floats:
    """Return the share of the stars' light that the scene's own dust lets by."""
    (rows, columns), (width, height) = lamp_shape(exposures), exposures.size
    x, y = (np.arange(columns) + 0.5) * width / columns, (np.arange(rows)[:, None] + 0.5) * height / rows
    return _BEFORE_THE_GAS + (1 - _BEFORE_THE_GAS) * blurred(clear_of_dust(exposures.sheets, x, y), 0.6, False, shape)


def _sources(exposures: ExposureSnapshot) -> Generator[None, None, _Sources]:
    wrap, shape = exposures.wrap, exposures.busy.shape
    coarse_shape = tuple(-(-side // _COARSER) for side in shape)
    fine = exposures.busy, exposures.burning, exposures.calm
    busy, burning, calm = blurred(np.stack(fine), 0.6 * _COARSER, wrap, coarse_shape)
    core, sharpening = _core_light(burning * exposures.has_core, busy, wrap)
    yield
    cores = round_cores(core * edge_fade(coarse_shape) ** 2) if exposures.staged else []
    core *= sharpening
    in_disc = left_to_the_disc(cores, coarse_shape)
    yield
    lanes = dust(busy * exposures.has_arms, core, shape, wrap)
    yield
    shine = _shine(busy, calm) if exposures.staged else np.ones_like(calm)
    core, in_disc, stirred, shine = blurred(np.stack((core, in_disc, _stir(busy, calm, wrap), shine)), 0.7, wrap, shape)
    yield
    arms, clusters = _arms_and_clusters(exposures.busy, exposures.calm, stirred, wrap)
    edge = edge_fade(shape) if exposures.staged else np.float32(1)
    fade = edge * edge
    shine *= edge
    share = exposures.has_arms * fade / (1 + (core / _OUTSHONE) ** 2)
    yield
    stain = exposures.stain
    yield
    glow = np.zeros_like(core)
    if exposures.staged and exposures.has_arms:
        glow = _ridges(exposures.busy, wrap) * fade / (1 + (core / _BULGE) ** 2)
    share /= 1 + (glow / _OUTGLOWED) ** 2
    shine /= 1 + core * core / (core + _BULGE)
    core *= fade * in_disc
    core, arms, clusters, glow = (field + _FLOOR for field in (core, arms * share, clusters * share, glow))
    return _Sources(core, arms, clusters, glow, shine, stain, lanes, cores)


def _core_light(burning: Floats, busy: Floats, wrap: bool) -> tuple[Floats, Floats]:
    """Return the golden light of cores, where life is thickest for longest, and the factors that give each a nucleus.

    Maps and spreads are in coarse texels.
    """
    crowd = _crowd(burning, wrap)
    # A small core keeps its light to itself, or a few of them would turn the whole sky brown.
    greatness = np.minimum(blurred(crowd, _MASS_SPREAD, wrap) / _GREAT_MASS, 1)
    core = _HEART[1] * blurred(crowd * (1 + _SMALL_CORE_BOOST * (1 - greatness)), _HEART[0], wrap)
    crowd *= greatness
    room = min(1, max(busy.shape) / _ROOMY) ** 0.7
    for spread, strength in _HALOS:
        # A core lights only the disc round it, so a small galaxy has a small halo.
        disc = (blurred(busy, 0.6 * room * spread, wrap) / _FULL_DISC) ** 2
        core += room**1.5 * strength * blurred(crowd, room * spread, wrap) * disc / (1 + disc)
    # Peaks are evened out, so that a small core burns too. Each is then sharpened, as it would be a plateau.
    peak = _nearest_peak(core, wrap)
    nucleus = _NUCLEUS * (core / peak + 0.01) ** _NUCLEUS_STEEPNESS
    # Where nothing at all lives there is nothing to light, so a shadow stays black however near the fire it is.
    matter = blurred(busy, _SHADOW_SPREAD, wrap)
    return core * np.sqrt(_USUAL_PEAK / (peak + _FAINTEST_PEAK)) * matter / (matter + _HALF_LIT), 1 + nucleus


def _crowd(burning: Floats, wrap: bool) -> Floats:
    """Return how far each place stands out from all round it, as a core does. A fresh soup, crowded all over, has 0."""
    threshold = np.maximum(_CROWDED, _STANDING_OUT * blurred(burning, _SURROUNDINGS, wrap))
    crowd = np.maximum(blurred(burning, 0.8, wrap) - threshold, 0)
    crowd /= max(1, float(crowd.mean()) / _MOST_CROWD)
    return crowd


def _nearest_peak(core: Floats, wrap: bool) -> Floats:
    """Return about the height of the nearest peak: an average in which the brightest places count for far the most."""
    weight = (core + 0.01) ** 4
    average = blurred(weight * core, _PEAK_SPREAD, wrap) / blurred(weight, _PEAK_SPREAD, wrap)
    peak: Floats = np.maximum(1.25 * average, core, dtype=np.float32)
    return peak + 0.02


def _stir(busy: Floats, calm: Floats, wrap: bool) -> Floats:
    """Return how lively the surroundings of each place are, from coarse maps."""
    near, wide = blurred(busy, _NEAR_STIR[0], wrap), blurred(busy + calm, _WIDE_STIR[0], wrap)
    return _NEAR_STIR[1] * near + _WIDE_STIR[1] * wide


def _arms_and_clusters(busy: Floats, calm: Floats, stirred: Floats, wrap: bool) -> tuple[Floats, Floats]:
    """Return the blue light of the arms, and the paler light of the clouds of young stars in them."""

    def lit(source: Floats, strengths: tuple[float, float]) -> Floats:
        return source * (strengths[0] + strengths[1] * stirred)

    busy = softened(busy, wrap)
    arms = lit(stirred, _MIST) + lit(softened(softened(busy + 0.5 * calm, wrap), wrap), _LIFE)
    clusters = lit(busy * busy, _YOUNG) + lit(softened(calm, wrap), _SETTLED)
    # Life can be only so busy, which would leave an arm evenly bright all along.
    clusters *= np.exp(_UNEVENNESS * (clouds(busy.shape, seed=3, slope=1.6, largest=26) - 1 / 3))
    excess = max(1, float((arms + clusters).mean()) / _BRIGHTEST_ARMS)
    arms /= excess
    clusters /= excess
    return arms, clusters


def _ridges(busy: Floats, wrap: bool) -> Floats:
    """Return the glow of the arms' fiercest ridges, where new life lasts but is too narrow to make a core."""
    flooding = float(np.interp(busy.mean(), _FLOOD, (0, 1)))
    height = softened(softened(busy, wrap), wrap) - (1 - flooding) * _DROWNING * blurred(busy, _ARM_SURROUNDINGS, wrap)
    glow = np.minimum(_RIDGE_SLOPE * np.maximum(height - _RIDGE_LEVEL, 0) ** 2, _BRIGHTEST_RIDGE)
    if flooding:  # An even fire would have to be dim, which is brown, so it runs in veins.
        veins = _VEINS / (1 + (clouds(busy.shape, seed=5, slope=2.2, largest=60) / _VEIN_WIDTH) ** 2) ** 2
        glow *= 1 + flooding * (veins - 1)
    glow += (1 - flooding) * blurred(glow, 3, wrap)
    glow /= max(1, float(glow.mean()) / (_MOST_GLOW + flooding * _FLOOD_GLOW))
    return glow


def _develop_strip(
    exposures: ExposureSnapshot, sources: _Sources, sky: SkyColours, rows: range, disc: Bytes, clarity: Bytes
) -> None:
    coarse = sources.core, sources.arms, sources.clusters, sources.glow, sources.shine
    core, arms, clusters, glow, shine = (doubled(field, exposures.wrap, rows) for field in coarse)
    # Stars too faint to be told apart still mottle the light.
    mottle = clumps(core.shape, _MOTTLE, seed=2, slope=0.55, largest=12, first_row=2 * rows.start)
    glow *= mottle
    bulge, white_hot = core * core / (core + _BULGE), glow * glow / (glow + _WHITE_HOT)
    kinds = np.stack((bulge + white_hot, core - bulge, arms * mottle, clusters * mottle * mottle, glow - white_hot))
    light = _coloured(kinds, (sky.core, sky.disc, sky.arms, sky.clusters, sky.ridges))
    if sources.stain is not None:
        purple = _coloured(kinds, (sky.core, *_purples(exposures)))
        light += doubled(sources.stain, exposures.wrap, rows) * (purple - light)
    depth = sources.dust.depth(rows) / (1 + glow / _OUTGLOWED)
    for linear, opacity in zip(light, sky.dust_opacity, strict=True):
        linear *= _SCATTERED + np.exp((-opacity * depth).clip(-_THICKEST, 0))
    for channel, levels in enumerate(shown(light)):
        disc[..., channel] = levels
    disc[..., 3] = -255 * np.expm1(-np.minimum(_HIDING * depth, _THICKEST))
    clarity[:] = 255 / CLEAREST * shine / (1 + _STARS_IN_DUST * depth)


def _mist(exposures: ExposureSnapshot, sources: _Sources, sky: SkyColours, shape: tuple[int, ...]) -> Floats:
    """Return the light of the arms, blurred, as [row, column, channel]. It has no gold, which when faint is mud."""
    kinds = np.stack((_MIST_ARMS[0] * sources.arms, _MIST_ARMS[1] * sources.clusters))
    light = _coloured(kinds, (sky.arms, sky.arms))
    if sources.stain is not None:
        light += sources.stain * (_coloured(kinds, (_purples(exposures)[1],) * 2) - light)
    mist = blurred(light, _MIST_SPREAD, wrap=False, shape=shape)
    mist[:, [0, -1]] = mist[:, :, [0, -1]] = 0  # Its edges run on to the horizon.
    return np.ascontiguousarray(mist.transpose(1, 2, 0))


def _bulges(exposures: ExposureSnapshot, sources: _Sources, sky: SkyColours) -> Bulges:
    if not sources.cores:
        return NO_BULGES
    x, y, radius, peak, roundness = np.array(sources.cores, np.float32).T
    light = np.broadcast_to(sky.shells, (len(x), len(SHELLS), 3))
    if sources.stain is not None:
        stain, (disc, arms, *_) = sampled(sources.stain[..., None], _COARSER * x, _COARSER * y)[0], _purples(exposures)
        light = light + stain[:, None, None] * (np.array((sky.core, disc, disc, arms)) - light)
    across, down = (
        side / -(-texels // _COARSER) for side, texels in zip(exposures.size, sources.core.shape[::-1], strict=True)
    )
    return Bulges(across * x, down * y, across * radius, light * SHELLS[:, 1:]).dimmed(peak * roundness)


def _purples(exposures: ExposureSnapshot) -> tuple[colours.Colour, ...]:
    """Return what stands for the colours of the disc, the arms, the clusters and the ridges, where life is purple."""
    return _LIVING_PURPLE if exposures.purple_living else _DORMANT_PURPLE


def _coloured(kinds: Floats, tints: tuple[colours.Colour, ...]) -> Floats:
    """Return the sum of all kinds of light, each in its tint, as [channel, row, column]."""
    return np.tensordot(np.array(tints, np.float32).T, kinds, axes=1)


def _shine(busy: Floats, calm: Floats) -> Floats:
    """Return the factor by which stars are brighter or dimmer at each place."""
    peace = calm**2 / (calm**2 + (_DISTURBING * busy) ** 2 + _FEW_STARS**2)
    return (1 + (CLEAREST - 1) * peace) / (1 + (calm / _TOO_MANY_STARS) ** 2)
