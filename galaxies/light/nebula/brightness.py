"""How bright a picture will be, judged without painting it, and the gain that keeps it from glaring."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from galaxies.caches import Caches
from galaxies.geometry.arrays import Array, Floats
from galaxies.geometry.filters import blurred
from galaxies.geometry.sizes import pixel_ratio
from galaxies.geometry.view import View
from galaxies.light.nebula.gas import gas_light, shining, sketch_at
from galaxies.light.nebula.picture import SWELLING_FROM, SkyPicture
from galaxies.light.nebula.points import Placed, placed_beads, placed_knots, placed_stars
from galaxies.light.nebula.shapes import bead_light
from galaxies.light.nebula.soft_light import HazeMaps, air, shown, starlight
from galaxies.light.nebula.stars import Stars

_LIMIT = 0.225  # A mean brightness that is never reached.
_LIMIT_WITH_BACKGROUND = 0.238
_KNEE = 0.88  # The share of the limit at which gain begins to fall.
_GAINS, _SOFT_GAIN_POWER = np.linspace(0, 1, 65), 2
_ADAPTING = 0.25  # Seconds.
_LAGS = 0.0004, 0.025  # The least and the most by which a gain may lag.
_SAMPLES = 32, 20
_MOST_CELLS = 2500  # Of more beads or stars than this, only some are looked at.
_KNOT_AREA, _STAR_WINGS = 6.0, 1.3  # The light in each shape.
_LUMA = np.array((0.32, 0.38, 0.3), np.float32) / 255  # Between the eye's weights and a plain mean, to suit both.


class Gains(NamedTuple):
    """The gains and levels for a `SkyPicture`."""

    gain: float
    soft_gain: float
    level: float
    responsive_level: float


class Adaptation:
    """Eases a picture's gains, as an eye adapts. They are judged only now and then, and each step would show."""

    def __init__(self) -> None:
        self._gain, self._time = 1.0, -math.inf

    def apply(self, picture: SkyPicture, now: float) -> SkyPicture:
        """Return `picture` with its gains eased from the last one's. A great change, as at a cut, comes at once."""
        lag = (self._gain - picture.gain) * math.exp(-abs(now - self._time) / _ADAPTING)
        is_easing = _LAGS[0] < abs(lag) and abs(self._gain - picture.gain) < _LAGS[1] * picture.gain
        self._gain, self._time = picture.gain + is_easing * lag, now
        return picture._replace(gain=self._gain, soft_gain=self._gain**_SOFT_GAIN_POWER) if is_easing else picture


def gains(picture: SkyPicture, background: float, cached: Caches) -> Gains:
    """Return the gains that keep a picture from glaring, at the brighter end of the beads' easing.

    Haze and glow give way sooner, so that cells stay clear.
    """
    (soft, haze), sharp = _soft_light(picture, cached), _sharp_light(picture, cached)
    limit = max(_LIMIT / 2, min(_LIMIT, _LIMIT_WITH_BACKGROUND - background))
    easy, room = _KNEE * limit, (1 - _KNEE) * limit
    gain, level = 1.0, soft + sharp
    if level > easy:
        level = easy + room * math.tanh((level - easy) / room)
        gain = float(np.interp(level, _GAINS * (sharp + soft * _GAINS**_SOFT_GAIN_POWER), _GAINS))
    soft_gain = gain**_SOFT_GAIN_POWER
    swelling = float(_LUMA @ np.maximum(gain * soft_gain * haze - SWELLING_FROM, 0).mean(axis=1))
    return Gains(gain, soft_gain, level, swelling + gain * sharp)


def _sharp_light(picture: SkyPicture, cached: Caches) -> float:
    """Return the mean brightness of the beads, stars and knots. Embers are too faint to count."""
    key = picture.view, picture.handover, picture.stars, picture.star_tones.ends[1].tobytes()
    stars = cached("star light", key, lambda: _star_light(picture))
    return (_bead_light(picture) + stars + _knot_light(picture)) / math.prod(picture.view.size)


def _soft_light(picture: SkyPicture, cached: Caches) -> tuple[float, Floats]:
    """Return the mean brightness of haze and glow, and samples of the haze."""
    view, glow, hazes = picture.view, picture.glow, (picture.haze_before, picture.haze)
    across, down = (_sample_points() * np.array(view.size, np.float32)).T
    x, y = cached("sampled places", view, lambda: view.places(across, down))

    def samples(haze: HazeMaps) -> Floats:
        (left, top), board = view.corner, view.board
        disc = _nearest(_smoothed(haze), x % board.width / board.width, y % board.height / board.height)
        disc *= (x >= left) & (x < left + board.width) & (y >= top) & (y < top + board.height)
        sheets = (
            (
                sheet,
                sketch_at(sheet, *view.crossing(sheet.height, across, down)[:2]),
                shining(haze.gas, sheet, view, picture.handover.gas, across, down),
            )
            for sheet in haze.gas.back_to_front(view)
        )
        return shown(gas_light(haze.gas, sheets, starlight(disc, air(haze, view, picture.handover, across, down)))[0])

    before, now = cached("haze samples", (view, picture.handover, hazes), lambda: [*map(samples, hazes)])
    haze = light = before + picture.haze_blend * (now - before)
    if glow:
        rows, columns = (y - glow.top) / glow.height, (x - glow.left) / glow.width
        over = _nearest(glow.image, columns, rows) * picture.handover.glow.at(view.cell_side(view.project(x, y)[2]))
        over *= (np.minimum(rows, columns) >= 0) & (np.maximum(rows, columns) < 1)
        light = haze * (1 - over[3] / 255) + over[:3]
    return float(_LUMA @ light.mean(axis=1)), haze


@lru_cache(maxsize=4)
def _smoothed(haze: HazeMaps) -> Floats:
    """Return a blurred disc, as samples of the disc itself would make the gain tremble as the camera moves."""
    channels = haze.disc[::4, ::4].transpose(2, 0, 1).astype(np.float32, order="C")
    return blurred(channels, 2, False).transpose(1, 2, 0)


def _nearest(image: Array, across: Array, down: Array) -> Floats:
    """Return an image at some places, which are shares of its sides, as [channel, place]."""
    rows, columns, _ = image.shape
    row, column = (
        (share * side).clip(0, side - 1).astype(np.intp) for share, side in ((down, rows), (across, columns))
    )
    return image[row, column].T.astype(np.float32)


def _bead_light(picture: SkyPicture) -> float:
    if not (count := len(picture.beads.shade)):
        return 0
    beads = picture.beads.only(_sample_indices(count))
    placed = placed_beads(beads, picture.view, picture.handover.beads)
    areas = bead_light(placed.size, picture.beads_tile) * _seen(placed, picture.view)
    return float(max(picture.bead_tones.ends @ _LUMA @ np.bincount(beads.shade, areas, 256))) * count / len(areas)


def _star_light(picture: SkyPicture) -> float:
    stars, view = picture.stars, picture.view
    if not (count := len(stars.kind)):
        return 0
    some = _sample_indices(count)
    stars = Stars(stars.x[some], stars.y[some], stars.kind[some], stars.brightness[some])
    seen = _seen(placed_stars(stars, view, picture.handover.stars), view)
    light = float((picture.star_tones.ends[1] @ _LUMA).take(stars.kind) @ seen)
    return light * count / len(some) * _STAR_WINGS * pixel_ratio(view.size) ** 2


def _knot_light(picture: SkyPicture) -> float:
    if not len(picture.knots.now):
        return 0
    placed = placed_knots(picture.knots, picture.view, picture.handover.knots)
    area = float(picture.knots.now @ (placed.size**2 * _seen(placed, picture.view))) * _KNOT_AREA
    return area * float(picture.knot_colours[0, 0] @ _LUMA)


def _sample_indices(count: int) -> Array:
    """Return a sample of the indices below `count`. It is uneven, as every nth would fall in step with a pattern."""
    return np.arange(count) if count <= _MOST_CELLS else (_picks() * count).astype(np.intp)


def _seen(points: Placed, view: View) -> Array:
    """Return the strength of each point, times how much of it is in the picture."""
    (across, down, size, strength), (width, height) = points, view.size
    sideways, upright = np.minimum(across, width - across), np.minimum(down, height - down)
    return strength * (sideways / size + 0.5).clip(0, 1) * (upright / size + 0.5).clip(0, 1)


@cache
def _picks() -> Array:
    return (np.arange(_MOST_CELLS) + np.random.default_rng(0).random(_MOST_CELLS)) / _MOST_CELLS


@cache
def _sample_points() -> Floats:
    """Return a jittered grid over a picture of size 1, which no regular pattern can slip through."""
    places = np.indices(_SAMPLES).reshape(2, -1)
    return ((places + np.random.default_rng(0).random(places.shape)).T / _SAMPLES).astype(np.float32)
