"""How bright a picture will be, judged without painting it, and the gain that keeps it from glaring."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from galaxies.caches import Caches
from galaxies.geometry.arrays import Array, Floats
from galaxies.geometry.view import View, pixel_ratio
from galaxies.light.nebula.maps import blurred
from galaxies.light.nebula.picture import SWELLING_FROM, Map, SkyPicture
from galaxies.light.nebula.shapes import bead_fill

_LIMIT = 0.21  # A mean brightness that is never reached.
_LIMIT_WITH_BACKGROUND = 0.23
_KNEE = 0.8  # The share of the limit at which gain begins to fall.
_GAINS, _GIVING_WAY = np.linspace(0, 1, 65), 2
_WARMING = 0.5
_SAMPLES = 40, 25
_MOST_CELLS = 4000  # Of more beads or stars than this, only some are looked at.
_KNOT_AREA, _STAR_WINGS = 6.0, 1.3  # The light in each shape.
_LUMA = np.array((0.32, 0.38, 0.3), np.float32) / 255  # Between the eye's weights and a plain mean, to suit both.


class Gains(NamedTuple):
    """The gains and levels for a `SkyPicture`, and the factors, `warming`, by which to multiply its haze's tint."""

    warming: Floats
    gain: float
    soft_gain: float
    level: float
    responsive_level: float


def gains(picture: SkyPicture, background: float, warmth: Sequence[float], cached: Caches) -> Gains:
    """Return the gains that keep a picture from glaring, at the brighter end of the beads' easing.

    Haze and glow give way sooner, so that cells stay clear. Evenly dimmed, a core that fills the picture would turn
    grey, so the haze leans towards `warmth` as it gives way.
    """
    (soft, tinted, haze), sharp = _soft_light(picture, cached), _sharp_light(picture, cached)
    limit = max(_LIMIT / 2, min(_LIMIT, _LIMIT_WITH_BACKGROUND - background))
    easy, room = _KNEE * limit, (1 - _KNEE) * limit
    gain, level = 1.0, soft + sharp
    if level > easy:
        level = easy + room * math.tanh((level - easy) / room)
        gain = float(np.interp(level, _GAINS * (sharp + soft * _GAINS**_GIVING_WAY), _GAINS))
    soft_gain = gain**_GIVING_WAY
    warming = np.array(warmth, np.float32) ** (_WARMING * (1 - soft_gain))
    level -= gain * soft_gain * float((tinted * (1 - warming)) @ _LUMA)
    swelling = float(_LUMA @ np.maximum(gain * soft_gain * haze - SWELLING_FROM, 0).sum(axis=1)) / haze.shape[1]
    return Gains(warming, gain, soft_gain, level, swelling + gain * sharp)


def _sharp_light(picture: SkyPicture, cached: Caches) -> float:
    """Return the mean brightness of the beads, stars and knots."""
    view, tones = picture.view, picture.star_tones
    stars = cached("star light", (view, picture.stars, tones.ends[1].tobytes()), lambda: _star_light(picture))
    return (_bead_light(picture) + tones.strength * stars + _knot_light(picture)) / math.prod(view.size)


def _soft_light(picture: SkyPicture, cached: Caches) -> tuple[float, Floats, Floats]:
    """Return the mean brightness of haze and glow, the mean colour of the tinted part, and samples of the haze."""
    view, glow = picture.view, picture.glow
    x, y = cached("sampled places", view, lambda: view.places(*(_sample_points() * np.array(view.size, np.float32)).T))
    hazes = picture.haze_before, picture.haze
    before, now = cached("haze samples", (view, hazes), lambda: _samples([*map(_smoothed, hazes)], x, y, view.corner))
    untinted = before[:3] + picture.haze_blend * (now[:3] - before[:3])
    tinted = untinted * np.array(picture.haze_tint, np.float32)[:, None]
    haze = light = tinted + np.array(picture.haze_highlights, np.float32)[:, None] / 255 * untinted * untinted
    if glow:
        (whole,) = cached("glow samples", (view, glow), lambda: _samples([glow], x, y, (glow.left, glow.top)))
        uncovered = 1 - picture.glow_strength / 255 * whole[3]
        light, tinted = haze * uncovered + picture.glow_strength * whole[:3], tinted * uncovered
    return float(_LUMA @ light.sum(axis=1)) / len(x), tinted.sum(axis=1) / len(x), haze


@lru_cache(maxsize=2)
def _smoothed(haze: Map) -> Map:
    """Return a blurred haze, as samples of the haze itself would make the gain tremble as the camera moves."""
    channels = haze.image[::4, ::4].transpose(2, 0, 1).astype(np.float32, order="C")
    return replace(haze, image=blurred(channels, 2, False).transpose(1, 2, 0).round().astype(np.uint8, order="C"))


def _samples(maps: Sequence[Map], x: Array, y: Array, corner: tuple[float, float]) -> list[Floats]:
    """Return the bytes of each map at some places, as [channel, place]. The maps must cover the same box."""
    box, (rows, columns, _) = maps[0], maps[0].image.shape
    inside = (x >= corner[0]) & (x < corner[0] + box.width) & (y >= corner[1]) & (y < corner[1] + box.height)
    row = np.floor((y - box.top) * (rows / box.height)).astype(np.intp) % rows
    column = np.floor((x - box.left) * (columns / box.width)).astype(np.intp) % columns
    texels = (light.image.reshape(-1, 4).take(row * columns + column, axis=0) for light in maps)
    return [np.multiply(samples.T, inside, dtype=np.float32, order="C") for samples in texels]


def _bead_light(picture: SkyPicture) -> float:
    beads, pose = picture.beads, picture.view.pose
    if not len(beads.shade):
        return 0
    some = _sample_indices(len(beads.shade))
    in_view = _share_in_view(picture.view, beads.x.take(some), beads.y.take(some))
    counts = np.bincount(beads.shade.take(some), in_view, 256)
    light = float(max(picture.bead_tones.ends @ _LUMA @ counts))
    return light * len(beads.shade) / len(some) * pose.cell_area * bead_fill(pose)


def _star_light(picture: SkyPicture) -> float:
    """Return the total light of the stars in view, at full strength."""
    stars, view = picture.stars, picture.view
    if not len(stars.kind):
        return 0
    some = _sample_indices(len(stars.kind))
    light = (picture.star_tones.ends[1] @ _LUMA).take(stars.kind[some]) * stars.brightness[some]
    light = light @ _share_in_view(view, stars.x[some], stars.y[some])
    return float(light) * len(stars.kind) / len(some) * _STAR_WINGS * pixel_ratio(view.size) ** 2


def _knot_light(picture: SkyPicture) -> float:
    knots, view = picture.knots, picture.view
    if not len(knots.now):
        return 0
    area = (
        float(knots.now @ _share_in_view(view, knots.x, knots.y)) * _KNOT_AREA * knots.spread**2 * view.pose.cell_area
    )
    return area * picture.knot_strength * float(picture.knot_colours[0, 0] @ _LUMA)


def _sample_indices(count: int) -> Array:
    """Return a sample of the indices below `count`. It is uneven, as every nth would fall in step with a pattern."""
    return np.arange(count) if count <= _MOST_CELLS else (_picks() * count).astype(np.intp)


def _share_in_view(view: View, x: Floats, y: Floats) -> Floats:
    """Return how much of the cell at each place is in the picture."""
    (across, down), (width, height) = view.pixels(x, y), view.size
    sideways, upright = np.minimum(across, width - across), np.minimum(down, height - down)
    return (sideways / view.pose.scale + 0.5).clip(0, 1) * (upright / view.pose.scale + 0.5).clip(0, 1)


@cache
def _picks() -> Array:
    return (np.arange(_MOST_CELLS) + np.random.default_rng(0).random(_MOST_CELLS)) / _MOST_CELLS


@cache
def _sample_points() -> Floats:
    """Return a jittered grid over a picture of size 1, which no regular pattern can slip through."""
    places = np.indices(_SAMPLES).reshape(2, -1)
    return ((places + np.random.default_rng(0).random(places.shape)).T / _SAMPLES).astype(np.float32)
