"""Knots: places where life has just burst out, which flare and fade within a few seconds."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from galaxies.geometry.arrays import Array, Floats, Mask
from galaxies.geometry.filters import blurred
from galaxies.light.nebula import colours
from galaxies.light.nebula.colours import SkyColours, mixed
from galaxies.light.nebula.maps import clouds, edge_fade, place_hash, softened

_BURST = 0.04  # A recent share of new cells that counts as a burst.
_USUAL, _BURNING = 0.15, 330  # How much of a place's usual stir is taken off. A core always burns, and has no knots.
_COARSER = 6  # The usual stir is worked out on a grid this much coarser.
_SHARPNESS = 0.4  # The share of the exposure that is left unblurred.
_FLARING = 36  # Strength for each unit of excess.
_UNEVENNESS = 0.7  # Bursts are much alike, so places differ: most make faint knots, and a few make great ones.
_MOST, _MOST_ON_SMALL_BOARDS = 360, 60  # Texels alight at once.
_TEXELS_A_KNOT = 200
_JITTER = 0.7  # Texels.
_SPREAD, _SPREAD_IN_GAS = 0.52, 0.3  # Of a knot's light, in texels. Beside fine gas, a wide one looks out of focus.


@dataclass(frozen=True, eq=False)
class Knots:
    """Places, with strengths from 0 to 1 a few generations ago and now. `spread` is in cells."""

    x: Floats
    y: Floats
    before: Floats
    now: Floats
    purple: Mask
    spread: float


_NONE = np.empty(0, np.float32)
NO_KNOTS = Knots(_NONE, _NONE, _NONE, _NONE, np.empty(0, bool), spread=1)


@dataclass(frozen=True, eq=False)
class Bursts:
    """The exposures that decide the knots at one moment."""

    recent: Floats
    stir: Floats  # The busy and the recent exposures, added.
    purple: Mask  # Where most of the recent life is.
    wrap: bool
    staged: bool

    def dimmed(self, kept: Floats) -> "Bursts":
        return replace(self, recent=self.recent * kept)

    @cached_property
    def alight(self) -> tuple[Array, Floats]:
        """The indices, in order, of the few texels that have knots, and their strengths from 0 to 1."""
        rows, columns = shape = self.recent.shape
        usual = blurred(self.stir, 3, self.wrap, (-(-rows // _COARSER), -(-columns // _COARSER)))
        usual /= 2
        excess = softened(self.recent, self.wrap)
        excess *= 1 - _SHARPNESS
        excess += _SHARPNESS * self.recent
        excess -= blurred(usual * (_USUAL + _BURNING * usual * usual), 0.55, self.wrap, shape)
        places = np.flatnonzero(excess > _BURST)
        bursts = excess.take(places)
        most = min(_MOST, max(_MOST_ON_SMALL_BOARDS, excess.size // _TEXELS_A_KNOT))
        bursts -= np.partition(bursts, -most)[-most] if len(bursts) > most else _BURST
        strengths = np.minimum(bursts * _flaring(shape).take(places), 1)
        if self.staged:
            strengths *= edge_fade(shape).take(places)
        return places[strengths > 0], strengths[strengths > 0]

    def strengths_at(self, places: Array) -> Floats:
        """Return the strength at each of `places`, which are in order and hold all that are alight."""
        strengths = np.zeros(len(places), np.float32)
        strengths[places.searchsorted(self.alight[0])] = self.alight[1]
        return strengths


@lru_cache(maxsize=2)
def knot_colours(sky: SkyColours, heat: float, purple: float) -> Floats:
    """Return the colours of knots, as [rim or heart, is it purple, channel]."""
    ordinary = mixed(*sky.knot, heat), sky.knot_heart
    stained = [mixed(colours.DORMANT, living, purple) for living in (colours.PURPLE_KNOT, colours.PURPLE_HEART)]
    return np.array((ordinary, stained), np.float32).swapaxes(0, 1)


def knots(before: Bursts, now: Bursts, texel: int, has_arms: bool) -> Knots:
    """Return the knots that are alight at either of two moments. `texel` is in cells a side."""
    places = np.union1d(before.alight[0], now.alight[0])
    row, column = np.divmod(places, now.recent.shape[1])
    # Each lies a fixed way off the middle of its texel, so that no grid shows.
    hashes = place_hash(column.astype(np.int32), row.astype(np.int32))
    x = ((column + 0.5 + _JITTER * ((hashes & 255) / 255 - 0.5)) * texel).astype(np.float32)
    y = ((row + 0.5 + _JITTER * ((hashes >> 24) / 255 - 0.5)) * texel).astype(np.float32)
    purple, spread = now.purple.take(places), _SPREAD if has_arms else _SPREAD_IN_GAS
    return Knots(x, y, before.strengths_at(places), now.strengths_at(places), purple, spread * texel)


@lru_cache(maxsize=2)
def _flaring(shape: tuple[int, ...]) -> Floats:
    return _FLARING * np.exp(_UNEVENNESS * clouds(shape, seed=4, slope=1.6, largest=12))
